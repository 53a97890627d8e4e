import pytest

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.alphametic import Alphametic

PUZZLE = Alphametic.read("TO + GO = OUT")


@pytest.mark.parametrize(
    "text",
    [
        "Answer: 21 + 81 = 102",
        "21 81 102",
        "2180",
        "G = 8, O = 1, T = 2, and U = 0.",
        "{'T': 2, 'O': 1, 'G': 8, 'U': 0}",
        "T→2 O -> 1 G→8 U→0",
        "letter,digit\nG,8\nO,1\nT,2\nU,0",
        "G\tO\tT\tU\n8\t1\t2\t0",
    ],
)
def test_every_way_of_writing_an_answer_reads_alike(text):
    assert PUZZLE.read_answer(text) == {"T": 2, "O": 1, "G": 8, "U": 0}


@pytest.mark.parametrize("text", ["T O 8 0", "G 8 U 0", "TO + 8O = O0T"])
def test_a_letter_in_its_own_place_is_undecided(text):
    assert PUZZLE.read_answer(text) == {"T": None, "O": None, "G": 8, "U": 0}


def test_some_of_the_numbers_are_not_the_digits_in_order():
    with pytest.raises(InputError, match="needs 4 digits"):
        PUZZLE.read_answer("21, 81")
