import re

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.sat.session import Fact, Session, Switch
from puzzlekit.model.lowering.rules import lower
from puzzlekit.puzzle.declaring import model_of

KINDS = "sudoku kenken futoshiki skyscrapers kakuro binairo akari hitori hashi nonogram slitherlink star-battle"
SMALL = "..../.1../1.43/.31."


def members_of(model):
    members = {}
    for rule in model._rules:
        for member in range(rule.start, rule.stop):
            members.setdefault(rule.sentence(member), []).append(member)
    return members


@pytest.mark.slow
@pytest.mark.parametrize("name", [*KINDS.split(), "alphametic", "fill-in"])
def test_each_step_follows_from_the_rules_that_it_names(name):
    """The SAT solver has only those rules and the earlier facts, and must find no way round the step's own."""
    puzzle = pk.load(name)
    model, told = model_of(puzzle), pk.explain(puzzle)
    members, blocks = members_of(model), {block.name: block for block in model._blocks}
    known = [Fact(*given) for given in model._givens.items()]
    with Session(lower(model), [member for each in members.values() for member in each]) as session:
        for step in told.steps:
            rules = [Switch(member) for rule in step.rules for member in members[rule]]
            for array, index, op, value in step.facts:
                fact = Fact(blocks[array].variable(index), value, op == "=")
                assert session.solve([*rules, *known, fact._replace(equal=not fact.equal)]) is None, step
                known.append(fact)
            assert not re.search(r"carries|cells r\d|digits \d|horizontal|vertical|[][{}]", step.sentence)
    assert told.summary == "That finishes the puzzle."


@pytest.mark.parametrize("name", ["kenken", "futoshiki", "alphametic"])
def test_a_player_with_no_pencil_marks_finishes_by_hints(name):
    puzzle = pk.load(name)
    solution = pk.solve(puzzle).solution
    answer = {array: np.full(values.shape, None) for array, values in solution.items()}
    while steps := pk.hint(puzzle, answer).steps:
        placed = [fact for fact in steps[-1].facts if fact.op == "="]
        assert placed
        assert all(answer[fact.array][fact.index] is None for fact in placed)
        for array, index, op, value in (fact for step in steps for fact in step.facts):
            if op == "=":
                answer[array][index] = value
    assert pk.check(puzzle, answer=answer).status in ("correct", "incomplete")
    assert pk.hint(puzzle, answer).summary == "The puzzle is finished: every rule holds."


def test_a_hidden_single_is_worded_with_its_unit():
    (step,) = pk.hint(pk.load("sudoku", "123./3412/2143/4321")).steps
    assert step.sentence == "r1c4 is 4: it is the only place for a 4 in row 1."
    assert step.involved == tuple(("cells", (0, col)) for col in range(3))


def test_a_sum_is_explained_by_its_columns():
    steps = pk.explain(pk.load("alphametic", "SEND + MORE = MONEY")).steps
    assert any("units column" in step.sentence for step in steps)
    assert not any("SEND" in rule and "MORE" in rule for step in steps for rule in step.rules)


@pytest.mark.parametrize(
    ("answer", "said", "cells"),
    [
        (".1../..../..../....", "column 2 must hold each number once, but 1 comes twice", [(0, 1), (1, 1)]),
        ("..../.2../..../....", "r2c2 is given as 1", [(1, 1)]),
        ("7.../..../..../....", "r1c1 takes 1 to 4", [(0, 0)]),
        (".2../..../..../....", "no solution in which r1c2 is 2", [(0, 1)]),
    ],
)
def test_a_mistake_comes_before_any_step(answer, said, cells):
    told = pk.hint(pk.load("sudoku", SMALL), answer)
    assert (told.status, told.steps) == ("solved", ())
    assert said in told.mistakes[0].sentence
    assert [index for _, index in told.mistakes[0].involved] == cells


def test_entries_that_are_only_wrong_together_are_one_mistake():
    (mistake,) = pk.hint(pk.load("queens", n=6), {"columns": [1, 5, None, None, None, None]}).mistakes
    assert "row 1 is in column 2 and the queen of row 2 is in column 6" in mistake.sentence


def test_two_equal_digits_in_a_row_are_the_conflict():
    told = pk.explain(pk.load("sudoku", "1..1/..2./.3../...."))
    assert told.conflict == ("r1c1 is 1", "r1c4 is 1", "row 1 holds each number once")


@pytest.mark.parametrize(("name", "text"), [("sudoku", "12../...3/...4/..3."), ("alphametic", "AB + AB = AC")])
def test_no_part_of_a_conflict_can_be_spared(name, text):
    puzzle = pk.load(name, text)
    model, conflict = model_of(puzzle), pk.explain(puzzle).conflict
    members = members_of(model)
    meaning = {rule: list(map(Switch, each)) for rule, each in members.items()}
    meaning |= {f"{model._blocks[0].place(at)} is {value}": [Fact(at, value)] for at, value in model._givens.items()}
    with Session(lower(model), [member for each in members.values() for member in each]) as session:
        for spared in (None, *conflict):
            found = session.solve([part for each in conflict if each != spared for part in meaning[each]])
            assert (found is None) == (spared is None)


@pytest.mark.slow
def test_wide_domains_and_long_predicates_are_explained():
    model = pk.Model()
    x, y = model.answer("x", (), range(10**12)), model.answer("y", (), range(10**12))
    z = model.answer("z", (), range(20_000))
    model.rule("they add up", x + y == 10**9)
    model.rule("x is large", x >= 10**9)
    model.rule("z is the root", pk.predicate(lambda value: value * value == 144, z))
    facts = [fact for step in pk.explain(model).steps for fact in step.facts]
    assert sorted((fact.array, fact.value) for fact in facts) == [("x", 10**9), ("y", 0), ("z", 12)]


def test_time_running_out_is_no_verdict():
    told = pk.explain(pk.load("sudoku"), timeout=0)
    assert (told.status, told.conflict) == ("unknown", ())


def test_a_step_that_a_domain_completes_names_the_rule_before_it():
    model = pk.Model()
    model.rule("they differ", pk.all_different(model.answer("x", 3, (2, 70, 131), given={0: 2, 1: 70})))
    (step,) = pk.hint(model).steps
    assert (step.facts, step.rules) == ((("x", (2,), "=", 131),), ("they differ",))
    assert "they differ" in step.sentence
