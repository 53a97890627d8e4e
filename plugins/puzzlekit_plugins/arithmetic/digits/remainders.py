"""Division with a remainder, such as 47 ÷ 6 = 7 r 5: the ways of writing it, and what it means."""

import re

from puzzlekit_plugins.arithmetic.digits.characters import REMAINDER, SPACED_OUT, TIMES_LETTERS, is_cjk, is_letter
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Condition, Term, Word, Working

_WORDS = "remainder(?: of)?|rem|rest[eo]?|ост(?:аток)?|余り|余数|餘數|あまり|나머지|dư|sisa|[r余餘]"
_NUMBER = r"[^\s=;(),.÷+×^-]"
# A colon after the word has become ÷ by the time that this is used.
_ENDING = re.compile(
    rf"(?<={_NUMBER})(?P<opening>[\s,]{{0,9}}+\(?(?:with (?:a )?)?(?P<word>{_WORDS})[.÷]?+\s{{0,9}}+)"
    rf"(?P<number>(?:{_NUMBER} ?){{1,40}}+)(?P<closing>\)?) *+$",
    re.IGNORECASE,
)


def with_remainder_signs(line: str) -> str:
    """In a normalised line, replace each word for "remainder" with the sign. The numbers keep their places."""
    equations = line.split(";")
    endings = {at: found for at, text in enumerate(equations) if (found := _ending(text))}
    if not endings:
        return line
    signed = [_signed(endings[at]) if at in endings else text for at, text in enumerate(equations)]
    letters = "".join(each for each in "".join(signed) if each.isalpha() and each not in TIMES_LETTERS)
    return ";".join(
        signed[at] if at in endings and _means_remainder(endings[at], letters) else text
        for at, text in enumerate(equations)
    )


def divide(working: Working, dividend: Term, divisor: Word, quotient: Word, remainder: Word) -> None:
    """State a division as the multiplication that checks it. A divisor above the remainder is never 0."""
    working.equate(Chain("++", [Chain("××", [divisor, quotient]), remainder]), dividend)
    bound_remainder(working, remainder, divisor)


def bound_remainder(working: Working, remainder: Word, divisor: Word) -> None:
    sentence = f"the remainder {remainder} is less than the divisor {divisor}"
    working.conditions.append(Condition(sentence, remainder, "<", divisor))


def _ending(equation: str) -> re.Match[str] | None:
    left, equals, right = equation.rpartition("=")
    if "÷" not in left or REMAINDER in right:
        return None
    found = _ENDING.search(equation, len(left + equals))
    return found if found and ("(" in found["opening"]) == bool(found["closing"]) else None


def _signed(ending: re.Match[str]) -> str:
    return ending.string[: ending.start()] + REMAINDER.ljust(len(ending["opening"])) + ending["number"]


def _means_remainder(ending: re.Match[str], letters: str) -> bool:
    """Is it a word for "remainder", and not some letters of the quotient? `letters` are the puzzle's others."""
    word, opening = ending["word"], ending["opening"]
    if not letters or (word.islower() and letters.isupper()) or (is_cjk(word[0]) and not any(map(is_cjk, letters))):
        return True
    left, _, right = ending.string.rpartition("=")
    stands_apart = not opening[0].isalpha() and not opening[-1].isalpha()
    if stands_apart and (len(word) > 1 or not SPACED_OUT.search(left)):
        return True
    # No quotient is longer than its dividend.
    dividend = left.partition("÷")[0]
    is_too_long = not re.search(r"[-+×^]", left) and len("".join(right.split())) > len("".join(dividend.split()))
    neighbours = ending.string[ending.start() - 1], ending["number"][0]
    return is_too_long and word.upper() not in letters.upper() and (stands_apart or not any(map(is_letter, neighbours)))
