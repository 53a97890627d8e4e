"""Each job is a process of its own, since what is tested is what one command leaves for the next."""

import os
import subprocess
import sys

import pytest

from puzzlekit.kernels.cache_files import CacheFiles

KERNEL = """
from puzzlekit.kernels import kernel

def square(x):
    return x * x

@kernel(example=lambda: (1,))
def entry(x):
    return square(x) + 1
"""
JOB = """
import sys
from squares import entry

started = []
sys.addaudithook(lambda event, args: event == "subprocess.Popen" and args[0] == sys.executable and started.append(args))
assert entry.prepare(plain_seconds=60)
print(entry(7), "loaded" if entry._compiled.stats.cache_hits else "compiled", *(args[1][-1] for args in started))
"""
# Modes do not stop root, so these stand in for them. Every process reads `sitecustomize` as it starts.
READ_ONLY = """
import os
makedirs = os.makedirs

def refusing(path, *args, **options):
    if not any(word in str(path) for word in {writable}):
        raise PermissionError(path)
    makedirs(path, *args, **options)

os.makedirs = refusing
"""
CHANGED_NUMBA = """
import sys
if "quick" in sys.orig_argv:
    from numba.core.codegen import CPUCodeLibrary
    del CPUCodeLibrary._optimize_functions
"""


@pytest.fixture
def job(tmp_path):
    (tmp_path / "squares.py").write_text(KERNEL)
    env = {key: value for key, value in os.environ.items() if key not in ("PUZZLEKIT_TIER", "NUMBA_CACHE_DIR")}
    env |= dict.fromkeys(["PYTHONPATH", "TMPDIR", "HOME", "XDG_CACHE_HOME"], str(tmp_path))

    def run(at_start=""):
        (tmp_path / "sitecustomize.py").write_text(at_start)
        return subprocess.check_output([sys.executable, "-B", "-c", JOB], env=env, text=True).strip()

    return run


def zeroed(data):
    """Most of the machine code, which leaves a file that still unpickles."""
    start = data.index(b"\x7fELF" if sys.platform == "linux" else b"square") + 64
    return data[:start] + bytes(2048) + data[start + 2048 :]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "damage"),
    [("nbc", zeroed), ("nbc", lambda data: data[:100]), ("nbi", lambda data: data[:-9] + bytes(9))],
    ids=["zeroed code", "cut code", "zeroed index"],
)
def test_a_damaged_cache_is_made_again(job, tmp_path, ending, damage):
    assert job() == "50 loaded quick"
    (file,) = tmp_path.glob(f"__pycache__/*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [job(), job()] == ["50 loaded quick", "50 loaded"]


@pytest.mark.slow
def test_a_damaged_kernel_of_the_owner_is_not_copied(job, tmp_path):
    job()
    (code,) = tmp_path.glob("__pycache__/*.nbc")
    code.write_bytes(zeroed(code.read_bytes()))
    assert job(READ_ONLY.format(writable=["puzzlekit-"])) == "50 loaded quick"


@pytest.mark.slow
def test_a_numba_that_has_changed_inside_gets_an_ordinary_compile(job):
    assert job(CHANGED_NUMBA) == "50 loaded quick ordinary"


@pytest.mark.slow
def test_a_user_with_no_home_takes_the_owners_kernel_and_keeps_it(job, tmp_path):
    job()
    (code,) = tmp_path.glob("__pycache__/*.nbc")
    code.write_bytes(code.read_bytes() + b"past the end of the pickle")
    CacheFiles(code.parent, "squares.*").write_checksums()
    homeless = READ_ONLY.format(writable=["puzzlekit-"])
    assert [job(homeless), job(homeless)] == ["50 loaded quick", "50 loaded"]
    assert [copy.read_bytes() for copy in tmp_path.glob("puzzlekit-*/*/*.nbc")] == [code.read_bytes()]


@pytest.mark.slow
def test_with_nowhere_to_write_the_command_compiles_for_itself(job):
    assert job(READ_ONLY.format(writable=[])) == "50 compiled"
