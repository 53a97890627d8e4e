import os
import subprocess
import sys
import time

import pytest

KERNEL = """
import numpy as np
from puzzlekit.kernels import kernel

def square(x):
    return x * x

@kernel(example=lambda: (np.zeros(2, np.int64), 1))
def add_squares(state, steps):
    for _ in range(steps):
        state[0] += 1
        state[1] += square(state[0])
"""


@pytest.fixture
def python(tmp_path):
    (tmp_path / "squares.py").write_text(KERNEL)

    def run(code, **settings):
        program = f"import sys, numpy as np\nfrom squares import *\nstate = np.zeros(2, np.int64)\n{code}"
        env = {key: value for key, value in os.environ.items() if key not in ("PUZZLEKIT_TIER", "NUMBA_CACHE_DIR")}
        env |= settings
        done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    return run


def test_a_small_job_never_imports_numba(python):
    code = "add_squares.prepare(); add_squares(state, 3); print(state[1], 'numba' in sys.modules)"
    assert python(code) == ["14", "False"]


def test_with_numba_switched_off_every_job_is_plain(python):
    code = """
from puzzlekit.kernels import pinned, warm
with pinned("compiled"):
    print(add_squares.prepare(plain_seconds=60))
add_squares(state, 3)
print(state[1], len(warm()), "numba" in sys.modules)
"""
    assert python(code, NUMBA_DISABLE_JIT="1") == ["False", "14", "0", "False"]
    assert python(f"import numba; numba.config.DISABLE_JIT = True{code}") == ["False", "14", "0", "True"]


@pytest.mark.slow
def test_state_carries_from_one_tier_to_the_other(python):
    code = "add_squares(state, 2); print(add_squares.prepare(plain_seconds=60)); add_squares(state, 2); print(state[1])"
    assert python(code) == ["True", "30"]


@pytest.mark.slow
def test_a_job_that_ends_before_the_compiler_still_leaves_the_cache(python, tmp_path):
    job = "print(add_squares.prepare(plain_seconds=1))"
    assert python(job) == ["False"]
    for _ in range(600):
        if any(tmp_path.glob("__pycache__/*.nbc")):
            break
        time.sleep(0.1)
    assert python(job) == ["True"]


@pytest.mark.slow
def test_threads_load_a_kernel_once_and_each_keeps_the_tier_that_it_was_told(python):
    code = """
from concurrent.futures import ThreadPoolExecutor
print(add_squares.prepare())
with ThreadPoolExecutor(4) as threads:
    print(*set(threads.map(lambda _: add_squares.prepare(plain_seconds=60), range(4))))
add_squares(plain := [0, 0], 3)
add_squares.prepare(), add_squares(state, 3)
print(plain[1], state[1])
"""
    assert python(code) == ["False", "True", "14", "14"]
