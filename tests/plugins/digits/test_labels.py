import pytest

from puzzlekit import InputError, load
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.fill_in import FillIn

NUMBERS = "(1){}|（12） {}|1){}|①{}|3、{}|(ii) {}|B. {}|[2] {}|（一）{}"
LABELS = (
    "例题：{}|例题{}|例1 {}|第3题：{}|第三题 {}|思考：{}|【例2】{}|例题 - {}|問1. {}"
    "|Easy - {}|Easy — {}|Tricky: {}|Tricky:{}"
    "|EASY: {}|EASY:{}|easy - {}|Very hard - {}|Level 2 – {}|Q1: {}|Q1. {}|Q1 - {}|No. 4: {}|Puzzle 3. {}|[Easy] {}"
    "|(easy) {}|Задача: {}|1. Easy - {}|Easy: 1) {}|Puzzle 1 (easy): {}|{} (easy)|{} - Dudeney|{} - very easy"
    "|第1行{}|第二组{}|思考 {}|Задача {}"
)
SUMS = {"TO+GO=OUT": Alphametic, "TO + GO = OUT": Alphametic, "□6+3□=94": FillIn, "△7÷6=7 r ○": FillIn}


@pytest.mark.parametrize("form", NUMBERS.split("|"))
def test_a_number_is_dropped(form):
    for text, kind in SUMS.items():
        assert kind.read(form.format(text)) == kind.read(text)


@pytest.mark.parametrize("form", LABELS.split("|"))
def test_a_label_is_dropped_and_quoted(form, caplog):
    for text, kind in SUMS.items():
        caplog.clear()
        assert load(kind, form.format(text)) == kind.read(text)
        assert max(form.replace("{}", " ").replace("：", " ").split(), key=len) in caplog.text


@pytest.mark.parametrize(
    "text", ["EASY - SEND + MORE = MONEY", "TRICKY - TO+GO=OUT", "TRICKY:TO+GO=OUT", "3 - TO+GO=OUT"]
)
def test_what_could_be_a_label_or_a_number_is_refused(text):
    with pytest.raises(InputError, match="could end a label"):
        Alphametic.read(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("MONEY - MORE = SEND", "MONEY - MORE = SEND"),
        ("Money - More = Send", "MONEY - MORE = SEND"),
        ("money - more - a = send", "MONEY - MORE - A = SEND"),
        ("SEND = MONEY - MORE", "SEND = MONEY - MORE"),
        ("Send = Money - More", "SEND = MONEY - MORE"),
        ("HARD-EASY+A=B", "HARD-EASY + A = B"),
        ("AB:C+D=E", "AB ÷ C + D = E"),
        ("AB x C - D + A = E", "AB × C - D + A = E"),
        ("A B - C + D = E", "AB - C + D = E"),
        ("(A)**2=B", "(A)^2 = B"),
        ("X = C - Ten", "X = C - TEN"),
        ("3=??:More", "3 = □□ ÷ MORE"),
        ("Two : 3 = ?? / A", "TWO ÷ 3 = □□ ÷ A"),
        ("数学:3=好+学", "数学 ÷ 3 = 好 + 学"),
        ("ΔΩC+DE=FGH", "ΔΩC + DE = FGH"),
        ("(1)x?=?", "(1) × □ = □"),
        ("(AB)*C=D x (ABC)", "(AB) × C = D × (ABC)"),
        ("数学 - 学 + 1 = 好", "数学 - 学 + 1 = 好"),
        ("问题+题=好问", "问题 + 题 = 好问"),
    ],
)
def test_arithmetic_stays_arithmetic(text, meant):
    assert Alphametic.read(text).write() == meant == Alphametic.read(meant).write()


@pytest.mark.parametrize(
    "form", ["思考{}", "Задача{}", "Задача5{}", "Start{}", "Row1{}", "{}答案", "{} 答案", "{}第1行"]
)
def test_a_label_that_touches_a_word_stands_out_by_its_script_or_case(form, caplog):
    assert load(Alphametic, form.format("SEND + MORE = MONEY")) == Alphametic.read("SEND + MORE = MONEY")
    assert form.format("").strip() in caplog.text


def test_a_foreign_word_that_touches_digits_is_refused():
    with pytest.raises(InputError, match="could be a label or part of a number"):
        FillIn.read("思考□6+3□=94")
