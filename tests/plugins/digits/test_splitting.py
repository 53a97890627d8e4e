import pytest

from puzzlekit import InputError
from puzzlekit.formats.records import records
from puzzlekit_plugins.arithmetic.alphametic import Alphametic

COLUMNS = "  AB\n+  C\n----\n  DE"


def read(text):
    """Each puzzle as it is written back, or else the line that its record starts on."""
    found = []
    for record in records(text.splitlines(), Alphametic.split):
        try:
            found.append(Alphametic.read(record.text).write())
        except InputError:
            found.append(record.line)
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My sums\n=======\n# easy\nA+B=C # one\n\n\n2) A-B=C\n", ["A + B = C", "A - B = C"]),
        ("Puzzles\n-------\nA+B=C", ["A + B = C"]),
        ("A+B=C\nA+B\nA++B=C\nSEND MORE MONEY\nA=B", ["A + B = C", 2, 3, 4, "A = B"]),
        (f"A=B\n{COLUMNS}\n\n{COLUMNS}\n====\n\n{COLUMNS}\nB=C", ["A = B", COLUMNS, COLUMNS, COLUMNS, "B = C"]),
        (f"Sum one\n{COLUMNS}\nSum two\n{COLUMNS}", [COLUMNS, COLUMNS]),
        (COLUMNS.replace("\n", "\n\n"), [COLUMNS]),
        ("AB\n+C\n\nA=B", [1, "A = B"]),
        ("base: 8\nA=B\nB=C; base: 9\nBase: 10\nC=D", ["A = B; base: 8", "B = C; base: 9", "C = D"]),
        ("A=B\nleading zeros: yes", ["A = B; leading-zeros: yes"]),
        (f"digits: 1-6\n{COLUMNS}", [f"{COLUMNS}; digits: 1-6"]),
        ("A=B\nB=C\nbase: 8", ["A = B", "B = C", 3]),
        ("digit: 1-6\nA=B", [1, "A = B"]),
        ("base 16\nA=B", [1, "A = B"]),
        ("A+B+\nC+D\n= E\nA=B+\nC\nA+B=\nC+D=E", ["A + B + C + D = E", "A = B + C", 6, "C + D = E"]),
        ('sep=;\n""\npuzzle\nEasy:\nUse the digits 0 to 9\nA=B', ["A = B"]),
        ("Use the digits 1 to 6\nA=B", [1, "A = B"]),
        ("# nothing\n", [1]),
    ],
)
def test_a_file_is_divided_into_puzzles(text, expected):
    assert read(text) == expected


def test_written_puzzles_keep_their_own_options_in_one_file():
    texts = ["A = B; base: 8", f"{COLUMNS}; repeats: yes", COLUMNS, "B = C"]
    assert read("\n\n".join(texts)) == texts
