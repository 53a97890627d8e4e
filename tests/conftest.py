import os
import re
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from puzzlekit.kernels import pinned

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """A run of the whole suite leaves out the slow tests, unless `-m` chooses. A file that is named runs in full."""
    if config.args_source == pytest.Config.ArgsSource.TESTPATHS and not config.option.markexpr:
        config.option.markexpr = "not slow"
    # A shell makes its background jobs ignore Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@cache
def needs_the_slow_extra(path):
    modules = "IPython|distributed|playwright|pypdf|scipy|tests.web.player"
    heavy = rf"(?m)^(?:from |import |pytest.importorskip..)(?:{modules})"
    return re.search(heavy, path.read_text(encoding="utf-8")) is not None


def pytest_ignore_collect(collection_path, config):
    """The quick tests run without the packages that take long to install, so they must not even import them."""
    is_test = collection_path.match("test_*.py")
    return (is_test and config.option.markexpr.endswith("not slow") and needs_the_slow_extra(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by what they use, so that no new one is forgotten."""
    for item in items:
        used = set(item.fixturenames)
        if used & {"browser", "corpus"} or needs_the_slow_extra(item.path):
            item.add_marker("slow")
        if "tier" in used or hasattr(item.module, "pinned"):
            item.add_marker("kernels")


def pytest_sessionstart(session):
    """Before a run on several cores, compile on all of them, or the tests would each crawl along uncompiled."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the many commands that tests start would each parse the package
    if session.config.getoption("numprocesses", None) and not hasattr(session.config, "workerinput"):
        subprocess.run([sys.executable, "-m", "puzzlekit", "warm"], check=True)


@pytest.fixture(params=["plain", "compiled"])
def tier(request):
    """Run a test once in each tier of the kernels."""
    with pinned(request.param):
        yield request.param


@pytest.fixture(scope="session")
def corpus():
    """The folder of public puzzles with known answers, which the project does not ship."""
    if folder := os.environ.get("PUZZLEKIT_CORPUS"):
        return Path(folder)
    pytest.skip("set PUZZLEKIT_CORPUS to a folder of public puzzles")
