import numpy as np
import pytest

from puzzlekit import InputError, Model, all_different, check


@pytest.fixture
def latin():
    model = Model()
    cells = model.answer("cells", (3, 3), range(1, 4), given={(0, 0): 1})
    model.rule("row {} has no repeat", all_different(cells, axis=1))
    model.rule("column {} has no repeat", all_different(cells, axis=0))
    return model


@pytest.mark.parametrize(
    ("answer", "status", "broken"),
    [
        ("123/231/312", "correct", []),
        ("132/321/213", "correct", []),
        (".23/231/312", "correct", []),
        ({"cells": np.array([[1, 2, 3], [2, 3, 1], [3, 1, 2]])}, "correct", []),
        ('{"solutions": [{"cells": [[1, 2, 3], [2, 3, 1], [3, 1, 2]]}]}', "correct", []),
        ("12./.../000", "incomplete", []),
        ("[[1, 2, null], [2, 3, 1], [3, 1, 2]]", "incomplete", []),
        ('{"cells": [[null, 2, null], [null, null, null], [null, null, null]]}', "incomplete", []),
        ("1.1/.../...", "wrong", ["row 1 has no repeat: see r1c1, r1c3"]),
        ("2../.../...", "wrong", ["r1c1 is given as 1, but is 2"]),
        (".7./.../...", "wrong", ["r1c2 takes 1 to 3, but is 7"]),
    ],
)
def test_an_answer_is_judged_by_the_rules(latin, answer, status, broken):
    verdict = check(latin, answer=answer)
    assert (verdict.status, verdict.broken) == (status, broken)


@pytest.mark.parametrize(
    ("answer", "status"),
    [("10/01", "correct"), ("#./.#", "correct"), ("x./.x", "correct"), ("#x/x#", "correct"), ("##/..", "wrong")]
    + [(partial, "incomplete") for partial in ("1./.1", "#0/.#", "#x/.#", "#?/.#", "../..")],
)
def test_a_dot_is_empty_only_where_nothing_else_is(answer, status):
    model = Model()
    model.rule("row {} has one", model.answer("cells", (2, 2)).sum(axis=1) == 1)
    assert check(model, answer=answer).status == status


def test_rules_on_helpers_are_judged_by_search():
    model = Model()
    x, half = model.answer("x", 2, range(10)), model.helper("half", 2, range(10))
    model.rule("number {} is even", x == 2 * half)
    assert check(model, answer="4 6").status == "correct"
    assert check(model, answer="4 7").broken == ["number 2 is even: see x 2"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("12/21", "must have 3 rows"),
        ("12q/.../...", "'q' is not a cell"),
        ('{"cell": []}', "did you mean cells"),
        ('{"cells": [[1, 2, 3]]}', "3 by 3"),
        ('{"cells": [[1.5, 2, 3], [1, 2, 3], [1, 2, 3]]}', "whole numbers"),
        ('{"cells": ', "not valid JSON"),
    ],
)
def test_an_unreadable_answer_is_refused(latin, answer, words):
    with pytest.raises(InputError, match=words):
        check(latin, answer=answer)
