"""A plugin that extends a bundled one."""

import itertools
from dataclasses import dataclass, field

import pytest

import puzzlekit
from puzzlekit import InputError, all_different, convert, fields, load, load_all
from puzzlekit.testing import check_puzzle
from puzzlekit_plugins.classics.queens import Queens
from puzzlekit_plugins.numbers.sudoku import Sudoku
from puzzlekit_plugins.objects.akari import Akari


class Even(Sudoku):
    """Grey cells are even."""

    evens = fields.Cells("e", "tint")
    example_text = "1.../...1/.1../..1.; evens: .e../e.../..../...."

    def rules(self, model, cells):
        super().rules(model, cells)
        model.rule("{} is even", cells[list(self.evens)] % 2 == 0, each=self.evens)


@dataclass(frozen=True)
class Corners(Sudoku):
    """The corners differ too."""

    extra: tuple[tuple[int, int], ...] = field(default_factory=tuple)

    def declare(self, model):
        super().declare(model)
        model.rule("the corners differ", all_different(model["cells"][:: self.n - 1, :: self.n - 1]))


@dataclass(frozen=True)
class LeftFirst(Queens):
    """The first queen is left of the last."""

    def declare(self, model):
        super().declare(model)
        model.rule("the first queen is left of the last", model["columns"][0] < model["columns"][-1])


def grids():
    return [each["cells"] for each in puzzlekit.solutions(Sudoku(4))]


def test_the_parents_rules_and_its_own_both_hold():
    assert puzzlekit.count(Even(4, evens=[(0, 1), (2, 2)])).count == sum(
        g[0, 1] % 2 == g[2, 2] % 2 == 0 for g in grids()
    )
    assert puzzlekit.count(Corners(4)).count == sum(len(set(g[::3, ::3].ravel())) == 4 for g in grids())
    assert puzzlekit.count(LeftFirst(6)).count == 2


def test_an_unknown_array_is_named():
    with pytest.raises(puzzlekit.ModelError, match="no array 'cells'"):
        puzzlekit.Model()["cells"]


@pytest.mark.parametrize(("kind", "form"), list(itertools.product([Even, Corners], ["tatham", "puzzlink"])))
def test_it_reads_its_parents_links_but_writes_none(kind, form):
    puzzle = load(kind, convert(Sudoku.example(), form))
    assert (type(puzzle), puzzle.givens) == (kind, Sudoku.example().givens)
    with pytest.raises(InputError, match="convert to text or json"):
        convert(puzzle, form)


def test_a_variant_that_the_site_has_may_name_it():
    class Dim(Akari):
        def rules(self, model, bulbs):
            super().rules(model, bulbs)

    class Named(Dim):
        puzzlink = ("dim",)

    class Renamed(Akari):
        pass

    assert convert(Named(1, 1), "puzzlink") == "https://puzz.link/p?dim/1/1/g"
    assert convert(Renamed(1, 1), "puzzlink") == "https://puzz.link/p?akari/1/1/g"


def test_its_text_holds_its_own_fields():
    puzzle = Even.example()
    assert convert(puzzle) == "1...\n...1\n.1..\n..1.\nevens:\n.e..\ne...\n....\n...."
    assert list(load_all(Even, "\n\n".join([convert(puzzle)] * 2))) == [puzzle] * 2
    assert load(Even, convert(puzzle) + "\ndiagonal: yes") == load(Even, convert(puzzle), diagonal=True)
    with pytest.raises(InputError, match="line 7"):
        load(Even, convert(puzzle).replace("e...", "q..."))


def test_a_field_that_the_text_lacks_makes_it_json():
    assert convert(Corners(4)) == convert(Sudoku(4))
    assert load(Corners, convert(Corners(4, extra=((1, 2),)))).extra == ((1, 2),)


def test_rules_that_look_at_the_givens_are_not_shared():
    class Beside(Sudoku):
        def rules(self, model, cells):
            super().rules(model, cells)
            for (row, col), number in self.givens:
                model.rule("its neighbour is greater", cells[row, col + 1] > number)

    assert puzzlekit.count(Beside(4, [((0, 0), 4)])).count == 0
    Beside.rules_ignore_givens, Beside.example_text = True, "3.../..../..../...."
    Beside.__doc__ = "A given is less than its neighbour."
    with pytest.raises(AssertionError, match="must not set rules_ignore_givens"):
        check_puzzle(Beside, timeout=0.1)


def test_it_is_a_sound_plugin_and_generates():
    check_puzzle(Even, timeout=0.1)
    made = puzzlekit.generate(Corners, n=4, seed=1)
    assert len(set(made.solution["cells"][::3, ::3].ravel())) == 4
