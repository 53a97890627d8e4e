"""A test here that takes `kind` runs once for each bundled puzzle that a user's plugin may replace."""

import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
KINDS = sorted(
    name
    for name, module in PROJECT["entry-points"].get("puzzlekit.replaceable", {}).items()
    if module.startswith("puzzlekit_plugins.")
)


def pytest_generate_tests(metafunc):
    if "kind" in metafunc.fixturenames:
        metafunc.parametrize("kind", KINDS)
