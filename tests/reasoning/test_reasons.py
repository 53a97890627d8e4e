"""A step says what to read off the board."""

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.reasoning.techniques import TECHNIQUES


def said(puzzle, answer=None):
    return " ".join(step.sentence for step in pk.explain(puzzle, answer).steps)


def test_a_loop_that_lacks_one_line_is_told_that_line():
    puzzle = pk.load("slitherlink")
    answer = {name: np.where(values == 1, 1, None) for name, values in pk.solve(puzzle).solution.items()}
    answer["horizontal"][0, 0] = None
    (step,) = pk.hint(puzzle, answer).steps
    assert step.facts == (("horizontal", (0, 0), "=", 1),)


def test_an_equation_is_written_out_with_the_digits_that_are_left():
    assert "That now reads 3 × (1|2|4–9) = (1|2|4–9)." in said(
        pk.load("fill-in", "? * ? = ?"), {"digits": [3, None, None]}
    )


def test_the_products_that_still_fit_are_written_out():
    text = said(pk.load("fill-in"))
    assert "Suppose that the 2nd number is 7. Then only 12 × 7 = 84 and 14 × 7 = 98 still fit" in text


def test_a_lone_sum_is_worked_by_columns_and_not_read_off_a_table():
    text = said(pk.load("alphametic", "TO + GO = OUT"))
    assert "in the hundreds column" in text
    assert "still fit" not in text


def test_an_equation_on_many_separate_ranges_is_not_listed():
    model = pk.Model()
    values = pk.stack([model.answer(f"x{at}", (), range(5 * at, 5 * at + 5)) for at in range(20)])
    model.rule("all differ", pk.all_different(values))
    model.rule(
        "the weighted total is least", (values * np.arange(1, 21)).sum() == sum(5 * n * (n + 1) for n in range(20))
    )
    assert pk.grade(model).score < 1


def test_an_implication_names_its_premise():
    model = pk.Model()
    lamps = model.answer("lamps", (1, 2), range(2), given={(0, 0): 1})
    model.rule("the first lamp needs the second", pk.implies(lamps[0, 0], lamps[0, 1]))
    assert said(model) == "r1c2 is 1, because the first lamp needs the second. Already r1c1 is 1."


def test_two_cells_that_must_be_equal_are_no_line():
    model = pk.Model()
    lamps = model.answer("lamps", (1, 2), range(2), given={(0, 0): 0})
    model.rule("the lamps are alike", pk.table(lamps[0], [(0, 0), (1, 1)]))
    assert "line" not in said(model)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["masyu", "kurodoko", "cave", "canal-view", "shimaguni", "nurikabe"])
def test_no_step_of_a_board_without_numbers_is_a_single_or_lacks_a_rule(kind):
    for step in pk.explain(pk.load(kind)).steps:
        assert not step.technique.endswith("single")
        assert "That cannot be" not in step.sentence
        assert len(step.sentence.split()) <= 85


def test_the_manual_has_every_technique(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/reasoning.md").read_text(encoding="utf-8")
    assert [name for name in TECHNIQUES if f"`{name}`" not in manual] == ["pattern"]  # which stands for a kind's own
