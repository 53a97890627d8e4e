import os
import subprocess
import sys
import tomllib

import pytest

from puzzlekit import InputError, count, load, new, scene_of


@pytest.mark.slow
def test_a_new_package_builds_runs_and_passes_as_it_stands(tmp_path):
    folder = new("My_puzzle", tmp_path)
    assert tomllib.loads((folder / "pyproject.toml").read_text())["project"]["dependencies"] == ["puzzlekit-framework"]

    def python(*args, **env):
        done = subprocess.run(
            [sys.executable, "-m", *args], cwd=folder, env=os.environ | env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("hatchling", "build", "--target", "wheel")
    (wheel,) = (folder / "dist").iterdir()
    assert python("puzzlekit", "check", "my-puzzle", PYTHONPATH=str(wheel)).startswith("Unique")
    assert "3 passed" in python("pytest", "-q")


@pytest.mark.parametrize("name", ["../up", "two words", "9lives", "", "sudoku", "framework", "here"])
def test_a_bad_name_writes_nothing(tmp_path, name):
    (tmp_path / "here").write_text("mine")
    with pytest.raises(InputError):
        new(name, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["none", "puzzle", "legend", "scene", "class"])
def test_a_name_that_python_or_the_template_uses_still_gives_a_working_puzzle(tmp_path, name):
    module = new(name, tmp_path) / f"puzzlekit_{name}" / "__init__.py"
    puzzle = load(str(module), "1../.../...")
    assert (puzzle.name, count(puzzle).count, scene_of(puzzle).rows) == (name, 4, 3)
