import pytest

from puzzlekit import Cell, InputError, Model, ModelError, all_different, count, predicate, solutions, solve


def sentences(model):
    return [rule.sentence(member) for rule in model._rules for member in range(rule.start, rule.stop)]


def test_a_family_numbers_its_sentences_from_one():
    model = Model()
    cells = model.answer("cells", (1, 2), range(3))
    model.rule("column {} differs", all_different(cells, axis=0))
    model.rule("{} is low", cells < 2)
    model.rule("row {}, column {}", cells < 2)
    model.rule("one {} stays {as it is}", cells[0, 0] < 2)
    model.rule("{} holds {} {or so}", cells[0] == [1, 0], each=[(Cell(0, 0), 1), (Cell(0, 1), 0)])
    model.rule(lambda cell: f"see {cell}", cells[0] < 2, each=[Cell(0, 0), Cell(0, 1)])
    assert sentences(model) == [
        *("column 1 differs", "column 2 differs", "r1c1 is low", "r1c2 is low", "row 1, column 1", "row 1, column 2"),
        *("one {} stays {as it is}", "r1c1 holds 1 {or so}", "r1c2 holds 0 {or so}", "see r1c1", "see r1c2"),
    ]


def test_each_is_any_iterable():
    model = Model()
    model.rule("{} is {}", model.answer("x", 2) == [1, 0], each={"a": 1, "b": 0}.items())
    assert sentences(model) == ["a is 1", "b is 0"]


def test_a_model_and_an_expression_show_what_they_are():
    model = Model()
    x = model.answer("x", (2, 3), range(1, 4), given={(0, 0): 2})
    model.minimise(x.sum())
    assert repr(model) == "<Model of x[2, 3]; 0 rules, 1 given, least cost>"
    assert repr(x.sum(axis=0)) == "<Expr of shape (3,), from 2 to 6>"


def test_givens_and_cells_that_take_no_answer():
    model = Model()
    model.answer("x", 3, (2, 5), given={0: 5}, where=[True, False, True])
    assert sorted(found["x"].tolist() for found in solutions(model)) == [[5, 0, 2], [5, 0, 5]]


def test_a_model_may_grow_after_it_was_solved():
    model = Model()
    x = model.answer("x", (), range(5))
    assert count(model).count == 5
    model.rule("x is small", x < 2)
    assert count(model).count == 2


def test_a_predicate_that_fails_says_on_which_values():
    model = Model()
    model.rule("it divides 6", predicate(lambda x: 6 % x == 0, model.answer("x", (), range(3))))
    with pytest.raises(ModelError, match=r"<lambda>\(0\) raised ZeroDivisionError"):
        solve(model)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda m, x: m.answer("x"), ModelError, "two arrays of variables are named x"),
        (lambda m, x: m.helper("x"), ModelError, "two arrays"),
        (lambda m, x: m.answer("y", 2, range(3, 3)), ModelError, "empty domain"),
        (lambda m, x: m.answer("y", 2, int), ModelError, "finite domain"),
        (lambda m, x: m.answer("y", range(9)), ModelError, "shape"),
        (lambda m, x: m.answer("y", 2, range(2**63)), ModelError, "limit"),
        (lambda m, x: m.answer("y", (10**5, 10**5)), InputError, "limit"),
        (lambda m, x: m.answer("y", 2, given=[(0, 7)]), InputError, "y 1 is given as 7"),
        (lambda m, x: m.answer("y", 2, given=[(0, 0), (0, 1)]), InputError, "both 0 and 1"),
        (lambda m, x: m.answer("y", 2, given=[(2, 0)]), InputError, "outside"),
        (lambda m, x: m.rule("fine", True), ModelError, "plain True"),
        (lambda m, x: m.rule("a sum", x + 1), ModelError, "needs a condition"),
        (lambda m, x: m.rule(x == 1, "backwards"), ModelError, "starts with its sentence"),
        (lambda m, x: m.rule("foreign", Model().answer("z")), ModelError, "another model"),
        (lambda m, x: m.rule("{}", x == 1, each="abc"), ModelError, "3 items"),
        (lambda m, x: m.minimise(x), ModelError, "one number"),
        (lambda m, x: m.minimise("fewest", x.sum()), ModelError, "before its label"),
        (lambda m, x: m.minimise(x[[[(0,), (1,)], [(0,)]]][1, 1]), ModelError, "short group"),
        (lambda m, x: m.minimize(x.sum()), AttributeError, "spelt minimise"),
        (lambda m, x: m.answer("y", 2, range(0, 10**15, 2)), ModelError, "limit"),
        (lambda m, x: m.answer("y", 2, given=[(0.5, 1)]), ModelError, "pairs"),
        (lambda m, x: m.answer("y", given=1), ModelError, "pairs"),
        (lambda m, x: m.answer("y", 2, where=x > 0), ModelError, "fixed Boolean"),
        (lambda m, x: m.answer("y", (2, 2), where=[Cell(0, 1), Cell(1, 1)]), ModelError, "grid.mask"),
    ],
)
def test_a_mistake_is_named_in_the_authors_terms(mistake, error, words):
    model = Model()
    with pytest.raises(error, match=words):
        mistake(model, model.answer("x", 2, range(3)))
