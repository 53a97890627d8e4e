"""A test here that takes `kind` runs once for each bundled pencil puzzle, so a new one needs no test of its own."""

from puzzlekit import PencilPuzzle
from tests.gallery import BUNDLED

KINDS = [name for name, kind in BUNDLED.items() if issubclass(kind, PencilPuzzle)]


def pytest_generate_tests(metafunc):
    if "kind" in metafunc.fixturenames:
        metafunc.parametrize("kind", KINDS)
