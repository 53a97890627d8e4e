import random

import pytest

from puzzlekit import InputError, Model, convert, load
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.fill_in import FillIn


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("（ａ＋Ｂ）＊２＝＝？＿", "(A + B) × 2 = □□"),
        ("[a−b]·c:d=e**2", "(A - B) × C ÷ D = E^2"),
        ("2²+A⁻¹=B", "2² + A⁻¹ = B"),
        ("S E N D + M O R E = M O N E Y", "SEND + MORE = MONEY"),
        ("\ufeff3. A+B=C;  # easy\r\n", "A + B = C"),
        ('"A+B=C",,', "A + B = C"),
        *(
            (form.format("TO+GO=OUT"), "TO + GO = OUT")
            for form in ["{}.", "Solve: {}", "Puzzle 3: {}", "a) {}", "• **{}**", "`{}`", "${}$", "1,{}", "1\t{}"]
        ),
        ("TO,+,GO,=,OUT", "TO + GO = OUT"),
        ("(a) x b = c", "(A) × B = C"),
        ("A+B=C; base=16", "A + B = C; base: 16"),
        ("BASE=1024", "BASE = 1024"),
        ("٣+a=b", "3 + A = B"),
        ("AB x C = DE", "AB × C = DE"),
        ("a X b = c", "A × B = C"),
        ("??x?=??", "□□ × □ = □□"),
        ("□ □ x □ = □ □", "□□ × □ = □□"),
        ("(A+B)x(C+D)=E", "(A + B) × (C + D) = E"),
        ("six+taxi=x", "SIX + TAXI = X"),
        ("S I X + S I X = T E N", "SIX + SIX = TEN"),
        ("1x3+4=127", "1X3 + 4 = 127"),
        ("x x y = z", "X × Y = Z"),
        ("BASE+BALL=GAMES", "BASE + BALL = GAMES"),
        ("BASE:TEN=A", "BASE ÷ TEN = A"),
    ],
)
def test_spellings(text, meant):
    assert Alphametic.read(text).write() == meant
    assert Alphametic.read(meant) == Alphametic.read(text)


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("aß+Aẞ=ss", ["A", "ẞ", "S"]),
        ("é+e\u0301=e", ["É", "E"]),
        ("q\u0303+Q\u0303=q", ["Q\u0303", "Q"]),
        ("σ+ς=Σα", ["Σ", "Α"]),
        ("iki+kırk=İI", ["İ", "K", "I", "R"]),
        ("कि+क=ख", ["कि", "क", "ख"]),
        ("ŉ+ǰ=ﬁ", ["ŉ", "J\u030c", "ﬁ"]),
    ],
)
def test_what_is_one_letter(text, letters):
    puzzle = Alphametic.read(text)
    assert puzzle.working.unknowns == letters
    assert Alphametic.read(puzzle.write()).working.unknowns == letters


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no equation"),
        ("SEND+MORE", "no = sign"),
        ("A++B=C", "found '\\+' at character 3"),
        ("A+B=", "the line ends"),
        ("(A+B=C", "close the bracket at character 1"),
        ("A+B)=C", "character 4 closes no bracket"),
        ("2(A+B)=C", "expected a sign"),
        ("SEND MORE=MONEY", "needs a sign"),
        ("A+1.5=B", "whole numbers"),
        ("A<B=C", "'<'"),
        ("Aⁿ=B", "not a digit, a letter"),
        ("ABxC=DE", "letter or a times sign"),
        ("T A X I = A B", "letter or a times sign"),
        ("- A+B=C", "bullet or a minus"),
        ("AB: A+B=C", "label or divide"),
        ("??+??=1#5", "'#'"),
        ("In base 16\nA+B=C", "line 1: 'In base 16' may be a rule; write a setting as base: 16"),
        ("1+1=2", "nothing to fill in"),
        ("A+B=C\nC+D=E", "line 2: each line is a puzzle"),
        ("A+2=B; base: 2", "not a digit in base 2"),
        ("A=B; base: 37", "from 2 to 36"),
        ("A=B; base: 8; base: 9", "twice"),
        ("A=B; digits: 1-10", "10 is not a digit"),
        ("A=B; digits: 6-1", "backwards"),
        ("A=B; digits: 1,1", "twice"),
        ("A=B; repeats: maybe", "yes or no"),
        ("(" * 5000 + "A" + ")" * 5000 + "=B", "nested"),
        ("A^" * 5000 + "A=B", "nested"),
        ("A" * limits.EQUATION_CHARACTERS + "=B", "characters"),
        ("?" * limits.EQUATION_UNKNOWNS + "=B", "letters and blanks"),
        ("A=" * (limits.EQUATIONS + 1) + "B", "equations"),
    ],
    ids=lambda each: each[:20],
)
def test_errors_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Alphametic.read(text)


def test_the_deepest_nesting_allowed_makes_a_model():
    text = "A"
    for _ in range(limits.EQUATION_NESTING):
        text = f"-(B/C-A/B+C/A-{text}*B/AB+1/C)"
    Alphametic.read(text + "=B").declare(Model())


@pytest.mark.parametrize(
    ("digits", "base", "meant"),
    [
        ("123456", 10, "1-6"),
        ("1 to 3, 7..8", 10, "1-3,7-8"),
        ("0-f", 16, "0-15"),
        ("2,10", 12, "2,10"),
        ("1-9", 10, ""),
    ],
)
def test_digits(digits, base, meant):
    assert FillIn.read("?=?", digits=digits, base=base).digits == meant


@pytest.mark.parametrize("text", ["?+?=??; digits: 1,10", "?+?=??; digits: 10"])
def test_ten_is_not_taken_for_one_and_zero(text):
    with pytest.raises(InputError, match="10 is not a digit"):
        FillIn.read(text)


@pytest.mark.slow
def test_any_text_is_a_puzzle_or_a_clear_error():
    rng = random.Random(1)
    seeds = [
        "AB*C=DE; DE/F=(G-1)^2",
        "? ? x ? = ? ?; digits: 1-6",
        "  AB\nx CD\n----\n EFG\nHIJ\n----\nKLMN",
        " A\n+B\n--\n C",
    ]
    pieces = [*"AxX?_019+-*/^()=;:#. \t\n²⁻ß\u0301我\x00", "\n---\n", "base: 3", "", ""]
    read = 0
    for _ in range(3000):
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 2)] = [rng.choice(pieces)]
        text = "".join(text)
        for each in {text, *(record.text for record in FillIn.split(enumerate(text.split("\n"), 1)))}:
            try:
                puzzle = FillIn.read(each)
            except InputError:
                continue
            assert load(FillIn, convert(puzzle, "json")) == puzzle
            again = FillIn.read(puzzle.write())
            assert (again, list(map(str, again.working.equations))) == (
                puzzle,
                list(map(str, puzzle.working.equations)),
            )
            if (read := read + 1) % 5 == 0:
                puzzle.declare(Model())
    assert read > 300
