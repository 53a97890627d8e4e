import pytest


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        ("candidates sudoku 1.../..2./..../...3", 0, "6 of 13 places are fixed"),
        ("candidates queens --n 3", 1, "No solution"),
        ("candidates sudoku --n 9 --timeout 0", 3, "ime ran out"),
        ("check sudoku 1.3./3..2/.14./4..1 --needless", 0, "* given 1 at r1c1"),
        ("check sudoku --n 4 --needless", 1, "puzzlekit candidates"),
    ],
)
def test_what_a_setter_is_told(cli, args, status, said):
    ran = cli(*args.split())
    assert ran.status == status
    assert said in ran.out + ran.err


def test_json_and_a_picture(cli, tmp_path):
    (record,) = cli("candidates", "queens", "--n", 4, "--json", "-o", "open.svg").records
    assert record["values"] == {"columns": [[1, 2], [0, 3], [0, 3], [1, 2]]}
    assert (tmp_path / "open.svg").read_text("utf-8").count("•") == 8
