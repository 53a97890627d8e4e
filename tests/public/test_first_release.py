"""One-file plugins that were written for the first release work unchanged."""

from pathlib import Path

import pytest

import puzzlekit
from puzzlekit.testing import check_puzzle

FOLDER = Path(__file__).with_name("first_release")


@pytest.mark.parametrize("name", ["mosaic", "suguru"])
def test_a_plugin_without_typed_fields_still_does_everything(name):
    path = str(FOLDER / f"{name}.py")
    check_puzzle(path, timeout=0.2)
    made = puzzlekit.generate(path, n=4, difficulty="easy", seed=1)
    assert puzzlekit.check(puzzlekit.load(path, made.text), "sat").status == "unique"
