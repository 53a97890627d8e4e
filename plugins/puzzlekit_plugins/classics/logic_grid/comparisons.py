"""Work out what a comparison such as "is $2 more than" means: its category, and the values that it allows there."""

from fractions import Fraction
from itertools import product

from puzzlekit import InputError

from .categories import CLOCK, Category, Quantity, quantity, singular
from .grammar import Reading, Relation
from .words import listed, shortened, words_of

_MINUTES = {"minute": 1, "min": 1, "hour": 60}
_PLACES = (("place",), ("step",), ("position",))


class Ambiguous(InputError):
    """A clue that may mean more than one thing."""


def allowed_by(reading: Reading, categories: tuple[Category, ...]) -> tuple[int, frozenset[tuple[int, ...]]]:
    """The category that is compared, and each tuple of its values that the terms may have."""
    relation = reading.relation
    assert relation
    suited = [at for at in sorted(reading.categories) if _suits(categories[at], relation)]
    if not suited:
        raise InputError(_lack(relation))
    measures = {at: each for at in suited if (each := _measure(categories[at], reading))}
    if not measures:
        steps = [(categories[at], abs(min(categories[at].steps, default=Fraction(2)))) for at in suited[:2]]
        samples = listed([shortened(category.difference(step), 24) for category, step in steps], "or")
        given = shortened(" ".join(reading.difference), 24)
        raise InputError(f"{given} is not understood as a difference; the nearest form is an exact one, as {samples}")
    if len(measures) > 1:
        endings = [shortened(f"in {categories[at].name}", 24) for at in measures]
        raise Ambiguous(f"more than one category has an order; end the clue with {listed(endings[:3], 'or')}")
    ((at, (scale, gap)),) = measures.items()
    tuples = product(range(len(scale)), repeat=len(reading.terms))
    return at, frozenset(each for each in tuples if _holds(relation, gap, [scale[k] for k in each]) != reading.negated)


def _suits(category: Category, relation: Relation) -> bool:
    if relation.scale == "place":
        return category.is_in_order
    return category.quantities is not None and (relation.scale == "amount" or _is_age(category))


def _is_age(category: Category) -> bool:
    return singular(words_of(category.name)) == ("age",)


def _lack(relation: Relation) -> str:
    return {
        "place": "the clue needs a category with an order: rising numbers, or one marked as in 'day (ordered): ...'",
        "amount": "'more than' and 'less than' need a category of numbers; for one with an order, write 'after'",
        "age": "'older' and 'younger' need a category of numbers called age; write 'more than' or 'less than'",
    }[relation.scale]


def _measure(category: Category, reading: Reading) -> tuple[list[Fraction], Fraction | None] | None:
    """Where each value lies on the clue's scale, and the gap that it asks for. None if its unit does not fit."""
    places = list(map(Fraction, range(len(category.values))))
    amounts = [each.amount for each in category.quantities or ()]
    by_place = reading.relation is not None and reading.relation.scale == "place"
    if not reading.difference:
        return places if by_place else amounts, None
    if (given := quantity(reading.difference)) is None or given.amount <= 0:
        return None
    if by_place and given.unit in [((), each) for each in _PLACES]:
        return places, given.amount
    if given.unit in (((), ()), ((), singular(words_of(category.name)))):
        if by_place and amounts and category.steps != {1}:
            raise Ambiguous(f"it may count places or units; write '{given.amount} places', or give the unit")
        if category.quantities and category.quantities[0].unit == CLOCK:
            raise Ambiguous("the difference may be one of time; add its unit, as in '2 hours' or '30 minutes'")
        return places if by_place else amounts, given.amount
    gap = _in_unit(given, category)
    return None if gap is None or (by_place and min(category.steps) < 0) else (amounts, gap)


def _in_unit(given: Quantity, category: Category) -> Fraction | None:
    if not category.quantities:
        return None
    unit, (before, after) = category.quantities[0].unit, given.unit
    if unit == CLOCK and not before and len(after) == 1 and after[0] in _MINUTES:
        return given.amount * _MINUTES[after[0]]
    in_years = _is_age(category) and unit == ((), ()) and given.unit == ((), ("year",))
    return given.amount if given.unit == unit or in_years else None


def _holds(relation: Relation, gap: Fraction | None, at: list[Fraction]) -> bool:
    first, *others = at
    gaps = sorted(first - other for other in others)
    if len(gaps) == 2:
        return gaps == [-1, 1] if relation.adjacent else gaps[0] < 0 < gaps[1]
    distance = gaps[0] * relation.sign if relation.sign else abs(gaps[0])
    return distance == 1 if relation.adjacent else distance > 0 if gap is None else distance == gap
