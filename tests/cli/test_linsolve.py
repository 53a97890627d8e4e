import json
from decimal import Decimal

import numpy as np
import pytest


@pytest.fixture
def run(cli):
    return lambda text, *options: cli("linsolve", "-", *options, stdin=text)


@pytest.mark.parametrize(
    ("text", "options", "status", "expected"),
    [
        ("2 2", "--mod 4", 0, {"rank": None, "particular": [1], "nullspace": [[2]], "orders": [2], "count": 2}),
        ("1 1 1", "--mod 2", 0, {"rank": 1, "nullspace": [[1, 1]], "orders": [2], "count": 2}),
        ("2 1", "--mod 4", 1, {"status": "unsolvable", "particular": None, "certificate": [2], "count": 0}),
        ("2 1", f"--mod {2**61 - 1}", 0, {"particular": [2**60], "count": 1}),
        ("0 0", f"--mod {2**53}", 0, {"count": 2**53}),
        ("0 0", f"--mod {2**53 + 1}", 0, {"count": str(2**53 + 1)}),
        ("1 2 1\n3 4 3/2", "--exact", 0, {"status": "solved", "particular": ["-1/2", "3/4"], "nullspace": []}),
        ("1 2 1\n2 4 3", "--exact", 1, {"certificate": ["-2", "1"], "nullspace": [["-2", "1"]]}),
        ("2 4 1", "", 0, {"rank": 1, "particular": [0.5, 0], "nullspace": [[-2, 1]], "certificate": None}),
        ("2 1", "--mod 3 --timeout 0", 3, {"status": "unknown", "particular": None, "count": None}),
    ],
)
def test_json(run, text, options, status, expected):
    result = run(text, "--json", *options.split())
    assert result.status == status
    assert json.loads(result.out).items() >= expected.items()


@pytest.mark.parametrize("text", ["101 1e-320", "1e300 1e-300", "1e-300 1e300"])
def test_a_solution_that_floats_cannot_hold_is_refused(run, text):
    assert "outside the range" in run(text).err


def test_numbers_of_thousands_of_digits_are_printed(run):
    assert json.loads(run("0 " * 51, "--json", "--mod", str(10**100)).out)["count"] == str(Decimal(10**5000))
    assert "About 1.00×10^5000 solutions" in run("0 " * 51, "--mod", str(10**100)).out
    assert f"x1 = 1/1{'0' * 5000}\n" in run("1e5000 1", "--exact").out


@pytest.mark.parametrize(
    ("text", "options", "lines"),
    [
        (
            "1 2 3 6\n4 5 6 15\n7 8 9 24",
            "",
            [
                "Infinitely many solutions (3 equations, 3 unknowns, rank 2).",
                "x = p + t1·v1",
                "p  = (0,  3, 0)",
                "v1 = (1, -2, 1)   t1 any number",
            ],
        ),
        (
            "2 2",
            "--mod 4",
            ["2 solutions mod 4 (1 equation, 1 unknown).", "x = p + t1·v1", "p  = (1)", "v1 = (2)   t1 from 0 to 1"],
        ),
        (
            "1 2 1\n2 4 3",
            "--exact",
            [
                "No solution (2 equations, 2 unknowns, rank 1).",
                "Add up",
                "  -2 × equation 1",
                "   1 × equation 2",
                "and every unknown cancels, which leaves 0 = 1.",
            ],
        ),
        (
            "1 1\n5 7",
            "--mod 5",
            ["No solution mod 5 (2 equations, 1 unknown, rank 1).", "Equation 2 says 0 ≡ 2 (mod 5)."],
        ),
    ],
)
def test_what_a_person_sees(run, text, options, lines):
    assert [line for line in run(text, *options.split()).out.splitlines() if line] == lines


def test_a_large_nullspace_is_summarised(run):
    shown = run("1 " * 101, "--mod", "3").out
    assert "x = p + t1·v1 + t2·v2 + … + t99·v99" in shown
    assert len(shown.splitlines()) < 10


def test_a_saved_array_is_read(cli, tmp_path):
    np.save(tmp_path / "system.npy", [[2.0, 3, 1], [3, 2, 5]])
    assert cli("linsolve", "system.npy", "--mod", 6).out.endswith("x1 = 5\nx2 = 1\n")


@pytest.mark.parametrize(
    ("options", "message"), [("--mod 0", "from 2 up"), ("--mod 3 --exact", "not both"), ("--timeout -1", "timeout")]
)
def test_bad_options_are_named(run, options, message):
    status, _, err = run("1 2", *options.split())
    assert (status, message in err) == (2, True)


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        "3 1 | 1 0\n5 2 | 0 1",
        "3 1 | 1 0; 5 2 | 0 1",
        "3, 1 | 1, 0\n5, 2 | 0, 1",
        "[[3 1 | 1 0]\n [5 2 | 0 1]]",
        "A = [3 1; 5 2]\nB = [1 0; 0 1]",
        "A = [[3, 1], [5, 2]]\nb = [[1, 0], [0, 1]]",
    ],
)
def test_several_right_sides_invert_a_matrix(run, text):
    inverse = np.array([each["particular"] for each in records(run(text, "--mod", "26", "--json"))]).T
    assert (np.array([[3, 1], [5, 2]]) @ inverse % 26).tolist() == [[1, 0], [0, 1]]


def test_each_right_side_has_its_own_verdict(run):
    result = run("1 1 | 1 2\n2 2 | 3 4", "--json")
    assert (result.status, [each["status"] for each in records(result)]) == (1, ["unsolvable", "solved"])
    assert "\n\nRight side 2 of 2\nInfinitely many" in run("1 1 | 1 2\n2 2 | 3 4").out


@pytest.mark.parametrize("text", ["1 2 | 3\n4 | 5 6", "1 2 | 3 4\n5 6 7 8", "1 2 | 3 4\n5 6 | 7", "\n2 | 1,5"])
def test_right_sides_that_could_be_read_two_ways_are_refused(run, text):
    result = run(text)
    assert (result.status, "line 2" in result.err) == (2, True)


HILBERT = "\n".join(" ".join(f"1/{row + col + 1}" for col in range(14)) + f" | 1/{row + 1}" for row in range(14))


@pytest.mark.parametrize(
    ("text", "particular"),
    [
        ("100000001 100000000 | 1\n100000000 99999999 | 0", [-99999999, 100000000]),
        ("1.00000001 1 | 1e-8\n1 0.99999999 | 0", [-99999999, 100000000]),
        (f"{10**17 + 1} {10**17} | 1\n1 1 | 0", [1, -1]),
        ("1 1 | 0\n1 1.00000000000000000001 | 1", [-1e20, 1e20]),
        (HILBERT, [1] + [0] * 13),
    ],
)
def test_a_rank_in_doubt_is_settled_exactly(run, text, particular):
    (record,) = records(run(text, "--json"))
    assert (record["rank"], record["particular"], "rank_in_doubt" in record) == (len(particular), particular, False)


def test_a_settled_contradiction_is_shown(run):
    shown = run("100000001 100000000 0 | 1\n100000000 99999999 0 | 0\n1 1 0 | 0").out
    assert "No solution (3 equations, 3 unknowns, rank 2)" in shown
    assert "doubt" not in shown


def test_a_rank_that_cannot_be_settled_is_said_to_be_in_doubt(run, monkeypatch):
    (rounded,) = records(run(f"{1 / 3} 1 | 1\n1 3 | 3", "--json"))
    assert (rounded["rank"], rounded["rank_in_doubt"]) == (1, True)
    assert "in doubt" not in run("0.1 0.2 | 1\n0.3 0.6 | 3").out
    monkeypatch.setattr("puzzlekit.limits.EXACT_RANK_ENTRIES", 3)
    assert "The rank is in doubt" in run("100000001 100000000 | 1\n100000000 99999999 | 0").out
