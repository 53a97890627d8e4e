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
