"""A puzzle goes through each layer once."""

import gc
import weakref
from collections import Counter

import pytest

import puzzlekit as pk
from puzzlekit.model import evaluator
from puzzlekit.model.lowering import rules
from puzzlekit.puzzle import answers, declaring
from puzzlekit.tasks import loading, viewing
from puzzlekit.web import judging, requests

LAYERS = {
    "read": (loading, "make"),
    "declared": (declaring, "declared"),
    "lowered": (rules, "_program"),
    "verified": (evaluator, "verify"),
    "answered": (answers, "decided_in"),
    "judged": (evaluator.verdicts, "_partial"),
    "drawn": (viewing, "_drawn"),
}
WRONG = "1111/1111/1111/1111"


@pytest.fixture(scope="module", params=["sudoku", "kenken", "lights-out"])
def made(request):
    return pk.generate(request.param, n=4, seed=1)


@pytest.fixture
def passes(monkeypatch):
    counts = Counter()

    def counting(layer, function):
        def counted(*args, **kwargs):
            counts[layer] += 1
            return function(*args, **kwargs)

        return counted

    declaring._frame.cache_clear()
    for layer, (owner, name) in LAYERS.items():
        monkeypatch.setattr(owner, name, counting(layer, getattr(owner, name)))
    return counts


@pytest.mark.parametrize(
    ("args", "layers"),
    [
        (["run"], "read declared lowered verified drawn"),
        (["run", "-o", "x.svg"], "read declared lowered verified drawn"),
        (["check", "--answer", WRONG, "-o", "x.svg"], "read declared answered judged drawn"),
        (["grade"], "read declared lowered verified"),
    ],
)
def test_a_command(made, passes, cli, args, layers):
    cli(args[0], made.puzzle.name, made.text, *args[1:])
    assert passes == Counter(layers.split())


@pytest.mark.parametrize("made", ["sudoku", "kenken"], indirect=True)
@pytest.mark.parametrize(("answer", "layer"), [(WRONG, "judged"), ("..../..../..../....", "verified")])
def test_a_hint(made, passes, cli, answer, layer):
    cli("hint", made.puzzle.name, made.text, "--answer", answer, "-o", "x.svg")
    assert passes == Counter(["read", "declared", "answered", "lowered", layer, "drawn"])


def test_a_move_in_the_browser_is_only_judged(made, passes):
    (values,) = made.solution.values()
    order = requests.RequestBody({"text": made.text, "entries": list(enumerate(values.ravel().tolist()))})
    order.board(type(made.puzzle))
    passes.clear()
    assert judging.judge(type(made.puzzle), order)["won"]
    assert passes == {"judged": 1}


def test_a_model_is_let_go_with_its_block():
    puzzle, other = pk.load("lights-out"), pk.load("lights-out", n=3)
    with declaring.declared_once(puzzle):
        model = weakref.ref(declaring.model_of(puzzle))
        assert declaring.model_of(puzzle) is model() is not declaring.model_of(other)
    gc.collect()
    assert model() is None
