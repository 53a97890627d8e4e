"""Read arithmetic that is set in columns: a running calculation, in which any step may be a long multiplication."""

from collections.abc import Sequence

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.digits.layout_rows import Entry, Line, read_blocks
from puzzlekit_plugins.arithmetic.digits.syntax import ZERO, Chain, Row, Term, Word, Working

RULE = "---"


def read_layout(lines: Sequence[Line], working: Working) -> None:
    """Each block of rows works out to the first row under its rule, which the next step goes on from."""
    blocks = read_blocks(lines, working)
    if len(blocks) < 2:
        raise InputError("a column layout needs numbers, a rule of dashes and a result under it", lines[-1][0])
    if len(blocks[-1]) > 1:
        raise InputError("this row comes after the result; put a rule and a result under it", blocks[-1][1].line)
    _refuse_heading(blocks)
    working.layout = "columns"
    at = 0
    while at < len(blocks) - 1:
        if at + 2 < len(blocks) and _is_long_multiplication(*blocks[at : at + 2]):
            _multiply(blocks[at], blocks[at + 1], blocks[at + 2][0], working)
            at += 2
        else:
            if at and len(blocks[at]) > 2 and not blocks[at][1].sign and blocks[at][-1].sign:
                fix = "put an empty line above it, or a sign before it"
                raise InputError(f"this row could start a new puzzle or go on with the last; {fix}", blocks[at][1].line)
            _step(blocks[at], blocks[at + 1][0], working)
            at += 1
    working.rows.append([_unsigned(blocks[-1][0])])


def _step(block: list[Entry], result: Entry, working: Working) -> None:
    first, *rest = block
    if not rest:
        raise InputError("there is only one number above the rule; a step needs two", first.line)
    written = {entry.sign for entry in rest} - {""}
    if written & set("×÷") and written & set("+-"):
        raise InputError("one step both adds and multiplies; put a rule and a result between the two", rest[-1].line)
    for entry in rest:
        if not entry.sign and written - {"+"}:
            raise InputError("this row needs a sign; only an addition may leave signs out", entry.line)
    signs = [entry.sign or "+" for entry in rest]
    words: list[Term] = [_unsigned(first), *(entry.word for entry in rest)]
    working.equate(Chain(["×" if signs[0] in "×÷" else "+", *signs], words), result.word)
    rows: list[Row] = [[sign, entry.word] for sign, entry in zip(signs, rest, strict=True)]
    working.rows += [[first.word], *rows, [RULE]]


def _is_long_multiplication(factors: list[Entry], partials: list[Entry]) -> bool:
    """A + under a product goes on from it, unless its row is moved left or ends in the 0 that holds its place."""
    if len(factors) != 2 or factors[1].sign != "×" or len(factors[1].word.places) < 2 or len(partials) < 2:
        return False
    signs = {entry.sign for entry in partials[1:]}
    if signs != {"+"}:
        return signs <= {"", "+"}
    return any(_shifts(factors, partials) or ()) or all(entry.word.places[-1] == ~0 for entry in partials[1:])


def _multiply(factors: list[Entry], partials: list[Entry], product: Entry, working: Working) -> None:
    top, multiplier = _unsigned(factors[0]), factors[1].word
    digits = [Word([symbol], [place]) for symbol, place in zip(*multiplier, strict=True)][::-1]
    placed = _placed(factors, partials)
    working.rows += [[top], ["×", multiplier], [RULE]]
    for entry, (place, shift) in zip(partials, placed, strict=True):
        working.equate(Chain("××", [top, digits[place].shifted(place - shift)]), entry.word)
        working.rows.append([entry.sign or " ", entry.word, " " * shift])
    for place in sorted(set(range(len(digits))) - {place for place, _ in placed}):
        if digits[place].places != [~0]:
            working.equate(digits[place], ZERO)
    addends = [entry.word.shifted(shift) for entry, (_, shift) in zip(partials, placed, strict=True)]
    working.equate(Chain("+" * len(addends), addends), product.word)
    working.rows.append([RULE])


def _placed(factors: list[Entry], partials: list[Entry]) -> list[tuple[int, int]]:
    """For each partial product, the place of its digit in the multiplier, and how far it is moved left."""
    digits = factors[1].word.places[::-1]
    shifts = _shifts(factors, partials)
    if shifts and any(shifts):
        for at, (entry, shift) in enumerate(zip(partials, shifts, strict=True)):
            if shift not in range(len(digits)) or shift in shifts[:at]:
                raise InputError(
                    "this partial product does not end under a digit of the multiplier of its own", entry.line
                )
        return [(int(shift), int(shift)) for shift in shifts]
    places = [place for place, digit in enumerate(digits) if len(partials) == len(digits) or digit != ~0]
    if len(places) != len(partials):
        raise InputError(
            f"there are {len(partials)} partial products for a multiplier of {len(digits)} digits; "
            "end each under the digit that it belongs to",
            partials[-1].line,
        )
    # Rows that are flush right hold their own zeros. Where nothing lines up, only written zeros can show that.
    flush = shifts is not None or all(entry.word.places[-1] == ~0 for entry in partials[1:])
    return [(place, 0 if flush else place) for place in places]


def _shifts(factors: list[Entry], partials: list[Entry]) -> list[float] | None:
    """By how many places each row ends short of the factors, or None if the layout is not lined up on the right."""
    for wide in (False, True):
        inner, edge = factors[1].edges(wide)
        ends = [entry.edges(wide)[1] for entry in partials]
        if factors[0].edges(wide)[1] == edge == max(ends):
            return [(edge - end) / (edge - inner) for end in ends]
    return None


def _refuse_heading(blocks: list[list[Entry]]) -> None:
    """A title of one word would pass for an addend, but for being the only row that is out of line."""
    first, *rest = blocks[0]
    ends = {entry.edges(False)[1] for entry in [*rest, blocks[1][0]]}
    if len(rest) > 1 and not rest[0].sign and len(ends) == 1 and first.edges(False)[1] not in ends:
        raise InputError("this row is out of line; move it over, or put # before it if it is a title", first.line)


def _unsigned(entry: Entry) -> Word:
    if entry.sign not in ("", "+"):
        raise InputError(f"the first number of a step, or a result, cannot have the sign {entry.sign}", entry.line)
    return entry.word
