"""Each clue is compared with a Python function that says the same, on every way of matching the values."""

import itertools

import pytest

import puzzlekit as pk

NAMES, PETS, PRICES = ("Ann", "Bob", "Cy"), ("cat", "dog", "guinea pig"), (5, 7, 11)
HEAD = "name: Ann, Bob, Cy\npet (keeps): cat, dog, guinea pig\nprice (pays): $5, $7, $11\n"


def ways():
    """For each way of matching, the price that goes with each value, and the price's place in the list."""
    for pets, prices in itertools.product(itertools.permutations(PETS), itertools.permutations(PRICES)):
        cost = dict(zip(NAMES, prices, strict=True)) | dict(zip(pets, prices, strict=True))
        yield tuple(zip(pets, prices, strict=True)), cost, {key: PRICES.index(value) for key, value in cost.items()}


def solved(text):
    puzzle = pk.load("logic-grid", text)
    tables = map(puzzle.table, pk.solutions(puzzle))
    return {tuple((row["pet"], int(row["price"][1:])) for row in table) for table in tables}


MEANINGS = {
    "Ann is dog": lambda c, p: c["Ann"] == c["dog"],
    "3) THE GUINEA PIG isn't Bob.": lambda c, p: c["guinea pig"] != c["Bob"],
    "Whoever keeps a cat does not pay $7": lambda c, p: c["cat"] != 7,
    "Ann's pet is not the cat": lambda c, p: c["Ann"] != c["cat"],
    "Ann sits next to the dog": lambda c, p: abs(p["Ann"] - p["dog"]) == 1,
    "Ann is not next to the dog": lambda c, p: abs(p["Ann"] - p["dog"]) != 1,
    "cat is just left of Bob": lambda c, p: p["cat"] + 1 == p["Bob"],
    "cat is immediately to the right of Bob": lambda c, p: p["cat"] - 1 == p["Bob"],
    "Cy is right of dog": lambda c, p: p["Cy"] > p["dog"],
    "Cy is right before dog": lambda c, p: p["Cy"] + 1 == p["dog"],
    "Cy is not after dog in price": lambda c, p: p["Cy"] <= p["dog"],
    "Cy is before $11": lambda c, p: c["Cy"] < 11,
    "Ann is two places after cat": lambda c, p: p["Ann"] == p["cat"] + 2,
    "Ann pays $4 more than whoever keeps the cat": lambda c, p: c["Ann"] == c["cat"] + 4,
    "Ann is 2 less than Bob": lambda c, p: c["Ann"] == c["Bob"] - 2,
    "Ann does not pay more than Bob": lambda c, p: c["Ann"] <= c["Bob"],
    "dog is between Ann and cat": lambda c, p: min(p["Ann"], p["cat"]) < p["dog"] < max(p["Ann"], p["cat"]),
    "dog is not between Ann and Bob": lambda c, p: p["dog"] != 1 or 1 in (p["Ann"], p["Bob"]),
    "Ann is either dog or $5": lambda c, p: (c["Ann"] == c["dog"]) != (c["Ann"] == 5),
    "Ann either keeps the dog or pays $5": lambda c, p: (c["Ann"] == c["dog"]) != (c["Ann"] == 5),
    "Ann is dog or $5, or both": lambda c, p: c["Ann"] in (c["dog"], 5),
    "Ann keeps the cat or the dog": lambda c, p: c["Ann"] != c["guinea pig"],
    "Either Ann or cat pays $7": lambda c, p: (c["Ann"] == 7) != (c["cat"] == 7),
    "Ann is neither dog nor $5": lambda c, p: c["Ann"] not in (c["dog"], 5),
    "Neither Ann nor the cat pays $7": lambda c, p: 7 not in (c["Ann"], c["cat"]),
    "Of Ann and cat, one is $5 and the other Bob": lambda c, p: (
        c["Ann"] != c["cat"] and {c["Ann"], c["cat"]} == {5, c["Bob"]}
    ),
    "Ann, the dog, and $11 are all different": lambda c, p: len({c["Ann"], c["dog"], 11}) == 3,
}


@pytest.mark.slow
@pytest.mark.parametrize("clue", MEANINGS)
def test_a_clue_means_what_it_says(clue):
    assert solved(HEAD + clue) == {way for way, cost, place in ways() if MEANINGS[clue](cost, place)}


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["not", "never", "probably", "?", "-"])
def test_a_stray_word_is_never_dropped(stray):
    for clue in MEANINGS:
        words = clue.removeprefix("3) ").split()
        for at in range(1, len(words) + 1):
            text = HEAD + " ".join([*words[:at], stray, *words[at:]])
            try:
                pk.load("logic-grid", text)
            except pk.InputError:
                continue
            assert stray == "not", text
            assert solved(text) != solved(HEAD + clue)


@pytest.mark.parametrize(
    ("clue", "said"),
    [
        ("Ann is never the dog", "'Ann is not dog'"),
        ("Ann doesn't love dgo", "'Ann is not dog'"),
        ("Ann is nxt to Bob", "'Ann is next to Bob in price'"),
        ("Ann is not cat or dog", "'Ann is neither cat nor dog'"),
        ("Ann is directly left from Bob", "'Ann is just left of Bob in price'"),
        ("Ann is cat and Bob is dog", "line of its own"),
        ("Ann is cat, not dog", "line of its own"),
        ("Ann is cat or $5", "'or both'"),
        ("Ann is orange", "'colour orange' or 'fruit orange'"),
        ("Ann is before Bob", "'in price' or 'in time'"),
        ("Ann is 2 before Bob in price", "'2 places'"),
        ("Ann is 2 more than Bob", "add its unit"),
        ("Ann is €2 more than Bob", "'$2'"),
        ("Ann is at least $2 more than Bob", "exact"),
        ("Ann is Bob", "never hold"),
        ("Ann is older than Bob", "called age"),
    ],
)
def test_a_refusal_has_the_line_and_a_way_out(clue, said):
    more = "time: 9:00, 9:30, 10:00\ncolour: red, orange, blue\nfruit: fig, orange, pear\n"
    with pytest.raises(pk.InputError) as refusal:
        pk.load("logic-grid", HEAD + more + clue)
    assert refusal.value.line == 7
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("values", "clue", "ann"),
    [
        ("time: 9:00, 9:30, 11:00", "Ann is 2 hours after Bob", "11:00"),
        ("time: 11:30 am, 12:00 pm, 1 pm", "Ann is 60 minutes later than Bob", "1 pm"),
        ("pay: $1,000, $1,500, $3,000", "Ann is $1,500 less than Bob", "$1,500"),
        ("age: 12, 7, 9", "Ann is 3 years older than Bob", "12"),
        ("heat: -5 °C, 0 °C, 2.5 °C", "Ann is 7.5 °C less than Bob", "-5 °C"),
        ("rank: 1st, 2nd, 3rd", "Ann is 2 before Bob", "1st"),
        ("day (ordered): Mon, Tue, Wed", "Ann is 2 days after Bob", "Wed"),
        ("動物: 猫, 犬, 小鳥", "Ann is 小鳥。", "小鳥"),
        ("side: left, not, A", "Ann is not", "not"),
        ("город: Нижний Новгород, Омск, दिल्ली", "ann is НИЖНИЙ  новгород", "Нижний Новгород"),
    ],
)
def test_units_and_scripts(values, clue, ann):
    puzzle = pk.load("logic-grid", f"name: Ann, Bob, Cy\n{values}\n{clue}")
    assert {puzzle.table(each)[0][puzzle.categories[1].name] for each in pk.solutions(puzzle)} == {ann}
    assert pk.load("logic-grid", pk.convert(puzzle)) == puzzle
