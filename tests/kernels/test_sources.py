import os
import subprocess
import sys

import pytest

ENTRY = """
from puzzlekit.kernels import kernel
from .steps import scaled

@kernel(example=lambda: (1,))
def entry(x):
    return scaled(x)
"""
STEPS = """
from puzzlekit.kernels.primitives import bit_count, bit_length, lowest_bit
from . import sizes

def scaled(x):
    return sizes.FACTOR * (100 * bit_count(x) + 10 * bit_length(x) + lowest_bit(x))
"""
JOB = """
from puzzlekit.kernels.compiler import Build
from parts.entry import entry
compiled = Build(entry).finish()
print(entry(44), compiled(44), len(compiled.stats.cache_hits))
"""


@pytest.mark.slow
def test_the_cache_follows_the_settings_and_a_change_two_modules_away(tmp_path):
    package = tmp_path / "parts"
    package.mkdir()
    for name, text in {"__init__": "", "entry": ENTRY, "steps": STEPS, "sizes": "FACTOR = 1"}.items():
        (package / f"{name}.py").write_text(text)

    def run(checked="0"):
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_BOUNDSCHECK": checked}
        return subprocess.check_output([sys.executable, "-c", JOB], cwd=tmp_path, env=env, text=True).split()

    assert run() == ["362", "362", "0"]
    assert run() == ["362", "362", "1"]
    (package / "sizes.py").write_text("FACTOR = 10")
    assert run() == ["3620", "3620", "0"]
    assert run(checked="1") == ["3620", "3620", "0"]
