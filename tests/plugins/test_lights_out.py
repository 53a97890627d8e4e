import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import InputError, check, convert, count, load, quiet_patterns, solutions, solve
from puzzlekit.render import text
from puzzlekit.tasks.viewing import scenes_of

REACHES = {
    "cross": lambda down, right: abs(down) + abs(right) <= 1,
    "neighbours": lambda down, right: abs(down) + abs(right) == 1,
    "diagonals": lambda down, right: abs(down) == abs(right) <= 1,
    "square": lambda down, right: max(abs(down), abs(right)) <= 1,
    "lines": lambda down, right: not (down and right),
    "000/011/000": lambda down, right: (down, right) in ((0, 0), (0, 1)),
}


@st.composite
def games(draw):
    """A puzzle's text, and what each press does and must add up to, worked out from the rules."""
    mod = draw(st.sampled_from([2, 2, 3, 4, 6]))
    rows, cols = draw(st.sampled_from([(1, 1), (1, 4), (2, 2), *[(3, 2)] * (mod < 5), *[(3, 3), (2, 5)] * (mod < 3)]))
    pattern, torus = draw(st.sampled_from(sorted(REACHES))), draw(st.booleans())
    cells = list(np.ndindex(rows, cols))
    holes = draw(st.sets(st.sampled_from(cells), max_size=min(2, len(cells) - 1)))
    start, target = ({cell: draw(st.integers(0, mod - 1)) for cell in cells} for _ in range(2))
    if not (aimed := draw(st.booleans())):
        target = dict.fromkeys(cells, 0)

    def board(states):
        return "\n".join(
            " ".join("~" if (r, c) in holes else str(states[r, c]) for c in range(cols)) for r in range(rows)
        )

    def changes(press, light):
        turns = list(itertools.product([-1, 0, 1], repeat=2)) if torus else [(0, 0)]
        return any(REACHES[pattern](light[0] - press[0] + a * rows, light[1] - press[1] + b * cols) for a, b in turns)

    written = f"mod: {mod}\ntorus: {torus}\npattern: {pattern}\n{board(start)}" + f"\ntarget:\n{board(target)}" * aimed
    matrix = np.array([[light not in holes and changes(press, light) for press in cells] for light in cells], int)
    needed = np.array([0 if cell in holes else target[cell] - start[cell] for cell in cells]) % mod
    return written, matrix, needed, mod, [range(1 if cell in holes else mod) for cell in cells]


@given(games())
def test_every_variant_agrees_with_brute_force(game):
    written, matrix, needed, mod, choices = game
    puzzle, tried = load("lights-out", written), np.array(list(itertools.product(*choices)))
    expected = tried[(tried @ matrix.T % mod == needed).all(axis=1)].tolist()
    assert sorted(each["presses"].ravel().tolist() for each in solutions(puzzle)) == expected
    result = solve(puzzle, best=True)
    assert (result.count, result.objective) == (len(expected), min(map(sum, expected), default=None))
    if not expected:
        assert result.certificate.shape == puzzle.shape
        assert result.certificate.ravel() @ needed % mod
    assert text(scenes_of(result)[0])
    for form in ("text", "json"):
        assert load("lights-out", convert(puzzle, form)) == puzzle


@pytest.mark.parametrize("method", ["polynomial", "sparse", "dense"])
def test_all_lit(method):
    results = [solve(load("lights-out", n=n), f"elimination:method={method}") for n in (5, 19)]
    assert [(each.count, each.objective, each.optimal) for each in results] == [(4, 15, True), (65_536, 141, True)]


def test_out_of_reach_is_prompt_and_marked():
    result = solve(load("lights-out", n=79))
    assert (result.count, result.optimal, result.stopped) == (2**64, False, False)


def test_any_wiring():
    puzzle = load("lights-out", "Vault door\n1 0 1 1\nbuttons:\nleft: 1, 2\nmiddle: 2 3 4\nright -> r1c4\n")
    assert puzzle == load("lights-out", "1011", buttons="left: 1 2; middle: 2 3 4; right: 4")
    assert load("lights-out", convert(puzzle)) == puzzle
    result = solve(puzzle)
    assert result.solution["presses"].tolist() == [1, 1, 0]
    assert "Press left, middle." in text(scenes_of(result)[0])
    assert check(puzzle, answer="101").status == "wrong"


def test_flip_ids_read_back():
    for puzzle in (
        load("lights-out", "101/110"),
        load("lights-out", "10/01", buttons="r1c1: 1 2; r1c2: 2; r2c1: 3; r2c2: 4 1"),
    ):
        assert load("lights-out", convert(puzzle, "tatham")) == puzzle
    with pytest.raises(InputError, match="two states"):
        convert(load("lights-out", mod=3), "tatham")


def test_quiet_patterns_span_the_solutions():
    puzzle = load("lights-out", n=5)
    first, second = (each["presses"] for each in quiet_patterns(puzzle))
    base = solve(puzzle).solution["presses"]
    spanned = {((base + a * first + b * second) % 2).tobytes() for a in (0, 1) for b in (0, 1)}
    assert spanned == {each["presses"].tobytes() for each in solutions(puzzle)}


def test_a_puzzle_keeps_its_own_copy_of_the_board():
    lights = np.eye(3, dtype=np.uint8)
    puzzle = type(load("lights-out"))(lights)
    lights[:] = 0
    assert puzzle == load("lights-out", "100/010/001")


@pytest.mark.parametrize(
    ("written", "options", "words"),
    [
        ("102/000", {}, "give mod"),
        ("101/01/111", {}, "row 2"),
        ("10/01", {"mod": 1}, "at least 2"),
        ("10/01", {"pattern": "11/11"}, "odd sides"),
        ("10/01", {"pattern": "knight"}, "cross, diagonals"),
        ("10/01", {"target": "000/000"}, "in the target"),
        ("10/01", {"buttons": "A: 5"}, "5"),
        ("10/01", {"buttons": "A: 1; A: 2"}, "two buttons called A"),
        ("10/01", {"buttons": "A: 1", "torus": True}, "no torus"),
        ("10/01", {"n": 3}, "has n = 2"),
        (None, {"n": 2000, "pattern": "lines"}, "limit"),
    ],
)
def test_bad_input_names_its_cause(written, options, words):
    with pytest.raises(InputError, match=words):
        solve(load("lights-out", written, **options))


def pairs(path):
    return [tuple(map(int, line.split())) for line in path.read_text().splitlines() if line[:1].isdigit()]


def test_published_nullities(corpus):
    for name, torus in (("nullity", False), ("torus-nullity", True)):
        for n, nullity in pairs(corpus / "lights-out" / f"{name}.txt"):
            assert count(load("lights-out", n=n, torus=torus)).stats["nullity"] == nullity, (name, n)


def test_published_fewest_presses(corpus):
    for n, fewest in pairs(corpus / "lights-out" / "fewest-presses.txt"):
        result = solve(load("lights-out", n=n), best=True)
        assert (result.objective, result.optimal) == (fewest, True), n
    for level in map(json.loads, (corpus / "lights-out" / "handheld-levels.jsonl").read_text().splitlines()):
        assert solve(load("lights-out", "/".join(level["rows"]))).objective == level["computed_min"]


def test_a_vast_board_with_more_states_is_refused_before_it_is_written_out():
    with pytest.raises(InputError, match=r"400,000,000 lights.*limit"):
        solve(load("lights-out", n=20_000, mod=3))


@pytest.mark.parametrize(
    ("lit", "says"), [("799", "too long"), ("7980", "too long"), ("79", "cut short"), ("79g", "'g'")]
)
def test_a_game_id_has_one_bit_for_each_light(lit, says):
    wiring = convert(load("lights-out", n=3), "tatham").partition(",")[0]
    assert load("lights-out", f"{wiring},798").lights.tolist() == [[0, 1, 1], [1, 1, 0], [0, 1, 1]]
    with pytest.raises(InputError, match=says):
        load("lights-out", f"{wiring},{lit}")
