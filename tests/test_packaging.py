"""The wheel that is built from the sdist: what it holds, and what it says that it needs."""

import ast
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(package.parent).as_posix(): path
    for package in (ROOT / "puzzlekit", ROOT / "plugins" / "puzzlekit_plugins")
    for path in package.rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
}


def build(target, project, out):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", out / target]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    (built,) = (out / target).iterdir()
    return built


@pytest.mark.slow
def test_the_wheel_holds_the_two_packages_whole_and_the_licence(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path)) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    (project,) = (tmp_path / "unpacked").iterdir()
    with zipfile.ZipFile(build("wheel", project, tmp_path)) as wheel:
        names = wheel.namelist()
    assert {name for name in names if ".dist-info/" not in name} == SOURCES.keys()
    assert {"puzzlekit/py.typed", "puzzlekit_plugins/py.typed"} <= SOURCES.keys()
    assert any(name.endswith("licenses/LICENSE") for name in names)


def imported():
    for name, path in SOURCES.items():
        for node in ast.walk(ast.parse(path.read_bytes())) if name.endswith(".py") else ():
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.slow
def test_the_dependencies_are_just_what_is_imported():
    pytest.importorskip("cpmpy")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    # The rest of the cpmpy extra is solvers, which only CPMpy imports.
    needed = project["dependencies"] + extras["cpsat"] + extras["cluster"] + extras["cpmpy"][:1]
    declared = {re.match(r"[\w-]+", each)[0] for each in needed}
    outside = set(imported()) - sys.stdlib_module_names - {"puzzlekit", "puzzlekit_plugins"}
    owners = metadata.packages_distributions()
    used = {owners[module][0].lower().replace("_", "-") for module in outside}
    assert used | {"font-source-sans-pro"} == declared  # the font is read as data


def test_on_the_newest_python_the_extra_all_asks_for_no_solver_that_lacks_a_wheel():
    needs = [Requirement(line) for line in metadata.requires("puzzlekit-framework")]
    on_newest = {"extra": "all", "python_version": "3.15", "python_full_version": "3.15.0"}
    assert [each.name for each in needs if each.marker and each.marker.evaluate(on_newest)] == ["distributed"]
