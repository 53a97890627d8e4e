"""Take off the number and the label that a worksheet puts beside an equation, such as `(1)`, `Easy -` or `例题:`.

A colon also divides and a dash also subtracts, so the words before one are a label only if they cannot well be a number
of the puzzle. Where they could be either, the line is refused.
"""

import re
import unicodedata
from itertools import pairwise

from puzzlekit.formats import skip_title
from puzzlekit_plugins.arithmetic.digits.characters import SHAPES, TIMES_LETTERS, is_cjk, normalised
from puzzlekit_plugins.arithmetic.digits.lookalikes import has_other_cjk
from puzzlekit_plugins.arithmetic.digits.remainders import with_remainder_signs
from puzzlekit_plugins.arithmetic.digits.settings import SETTING

_OPERAND = rf"(?:[\w(?□`${SHAPES}]|\*\*(?=.*\*\*$))"
_THEN_A_NUMBER = rf"(?![{TIMES_LETTERS}](?:\s+{_OPERAND}|[\d(?□_]))(?={_OPERAND})"
_COUNT = "(?:[0-9]{1,4}|[a-zA-Z]|[ivx]{2,4}|[一二三四五六七八九十]{1,3})"
_NUMBERING = re.compile(
    rf"\s*+(?:(?:{_COUNT}\.|[•◦▪*>\uf0b7])\s++{_THEN_A_NUMBER}"
    rf"|(?:\(?{_COUNT}\)|[\[【]{_COUNT}[\]】])\s*+{_THEN_A_NUMBER}"
    rf"|(?:{_COUNT}、|[①-⒛❶-➓][.、]?)\s*+"
    r"|[0-9]{1,4}[.,;\t](?=[^\W\d_]{2}[^;]*=))"
)
_WORDS = r"[^\W\d_][\w .,'’!]{0,60}"
_BRACKETED = rf"[(\[【]({_WORDS})[)\]】]"
_SEPARATOR = r"\s*+:\s*+|\s++[-–—―]{1,2}\s++|\s*+(?:——|――)\s*+"
_BEFORE = re.compile(rf"\s*+({_WORDS}?(?:\([\w ]{{1,30}}\))?|[0-9]{{1,2}})({_SEPARATOR})")
_AFTER = re.compile(rf"(?<=\S)({_SEPARATOR})({_WORDS})$")
_BRACKETED_BEFORE = re.compile(rf"\s*+{_BRACKETED}(?::|\s*+{_THEN_A_NUMBER})")
_BRACKETED_AFTER = re.compile(rf"(?<=[^\s=+*/^:×÷(-])(?<! [{TIMES_LETTERS}])\s++{_BRACKETED}$")
_NOT_LATIN = r"[^\W\d_\x00-\u02ff\u1e00-\u1eff]"
_CJK_LABELS = "例题|例題|问题|問題|练习|練習|习题|计算|計算|填空|算式|例|問|问|문제|예제"
_ORDINAL = rf"第 ?{_COUNT} ?小?{_NOT_LATIN}"
_USUAL = re.compile(
    r"(?:easy|medium|hard|expert|beginner|advanced|bonus|challenge|classic|puzzle|problem|question|example|exercise"
    rf"|task|level|solve|answer|solution|{_CJK_LABELS}) ?[0-9]*|(?:q|no|nr|ex)\.? ?[0-9]+|{_ORDINAL}",
    re.IGNORECASE,
)
"""Labels that are known without standing out from the equation. Others are known by their case, script or spaces."""
_UNMARKED = re.compile(
    rf"\s*+({_CJK_LABELS}|{_ORDINAL}|[A-Z][a-z]{{2,}}+|Q|No\.)( ?[0-9]{{1,4}}(?=[.)、 ]|[A-Z]{{2}}))?+"
    rf"[.)、]?\s*+{_THEN_A_NUMBER}"
)
_FOREIGN = rf"{_NOT_LATIN}(?:[0-9]{{0,4}}{_NOT_LATIN}){{1,30}}+"
_FOREIGN_BEFORE = re.compile(rf"\s*+{_FOREIGN}(?: ?[0-9]{{1,4}}(?= ?[A-Za-z]))?+\s*+{_THEN_A_NUMBER}")
_FOREIGN_AFTER = re.compile(rf"(?:(?<=[A-Za-z])(?<!\W[{TIMES_LETTERS}]) *+|(?<=[0-9□{SHAPES}]) ++){_FOREIGN}$")
_OPERATOR = re.compile(r"(?<=[^\s=])\s*[-+×÷^]|\s[xX]\s")


def without_labels(line: str) -> str:
    """The equation of a line, which keeps its place. Each label that is taken off is quoted in a note."""
    for _ in range(2):  # a label may have a number before or after it
        if found := _NUMBERING.match(line):
            line = " " * found.end() + line[found.end() :]
        if end := _label_end(line):
            skip_title(line[:end])
            line = " " * end + line[end:]
    if start := _label_start(line):
        skip_title(line[start:])
        return line[:start]
    return line


def doubtful_label(line: str) -> str | None:
    """If the start of an equation could be a label or a number, a message that says how to make it plain."""
    if "=" in line and (found := _FOREIGN_BEFORE.match(line)) and _stands_out(found[0].strip(), line[found.end() :]):
        return (
            f"{found[0].strip()} could be a label or part of a number; put a colon after a label, or use Latin letters"
        )
    if "=" not in line or not (found := _BEFORE.match(line)):
        return None
    words, separator, rest = found[1], found[2], line[found.end() :]
    if ":" in separator:
        is_spaced_as_prose = separator.startswith(": ")
        is_long = len(words) > 4 and words.isalpha() and not set(words) <= set(rest)
        if is_spaced_as_prose or (is_long and separator == ":" and "+" in rest.partition("=")[0]):
            return "this colon could end a label or divide; delete the label, or write ÷ or / to divide"
        return None
    # A dash with spaces round it stands out from a sum that is written without any.
    stands_out = re.search(r"\w[-+]\w", rest) and not re.search(r"\s[-+=]", rest) and not rest[0].isdigit()
    if (_USUAL.fullmatch(words) and _has_operator(rest)) or (stands_out and (len(words) > 3 or words.isdigit())):
        return "this dash could end a label or subtract; delete the label, or write the dash without spaces"
    return None


def _label_end(line: str) -> int:
    """Where a label before the equation ends, or 0 if there is none."""
    if SETTING.match(line):
        return 0
    if (found := _BRACKETED_BEFORE.match(line)) and len(found[1]) > 1 and ":" not in found[0]:
        return found.end()
    if (found := _BEFORE.match(line)) and _is_label(found[1], found[2], line[found.end() :]):
        return found.end()
    if (found := _UNMARKED.match(line)) and (found[2] or _stands_out(found[1], line[found.end() :])):
        return found.end()
    if (found := _FOREIGN_BEFORE.match(line)) and _stands_out(found[0].strip(), rest := line[found.end() :]):
        return found.end() if rest[0].isalpha() or found[0].endswith(" ") else 0  # digits may be part of the word
    return 0


def _label_start(line: str) -> int:
    """Where a label after the equation starts, or 0 if there is none."""
    right = line.rindex("=")
    if SETTING.search(line) or with_remainder_signs(normalised(line)) != normalised(line):
        return 0
    if (found := _BRACKETED_AFTER.search(line, right)) and len(found[1]) > 2:
        return found.start()
    if (found := _FOREIGN_AFTER.search(line, right)) and _stands_out(found[0].strip(), line[: found.start()]):
        return found.start()
    if found := _AFTER.search(line, right + 2):
        separator, words, rest = found[1], found[2], line[: found.start()]
        is_spaced_as_prose = ":" not in separator or separator.startswith(": ")
        if is_spaced_as_prose and (_is_phrase(words) or (_has_operator(rest) and _differs_in_case(words, rest))):
            return found.start()
    return 0


def _is_label(words: str, separator: str, rest: str) -> bool:
    """Are the words before a colon or a dash a label?"""
    letters = _letters(rest)
    if _is_phrase(words) or (separator.startswith(":") and _is_capitalised(words) and letters == letters.upper()):
        return True
    if _USUAL.fullmatch(words) and _has_operator(rest):
        return ":" in separator or not (words.isupper() and words.isalpha())
    if not _has_operator(rest.partition("=")[0]) or not words.isalpha():
        return False
    # No one divides by a colon after a word of Chinese, or after one of another script than the rest.
    is_foreign = is_cjk(words[0]) or (letters and _script(words[0]) not in map(_script, set(letters)))
    is_apart = ":" in separator and len(words) > 1 and set(words).isdisjoint(letters)
    return bool(is_foreign and is_apart) or _differs_in_case(words, rest)


def _is_phrase(words: str) -> bool:
    """Are they several words? A word that is spaced out is not, and neither is a product written with x."""
    pieces = words.split()
    return len(pieces) > 1 and max(map(len, pieces)) > 1 and set(pieces).isdisjoint(TIMES_LETTERS)


def _is_capitalised(word: str) -> bool:
    return len(word) > 2 and word.istitle() and not word.isupper()


def _differs_in_case(word: str, equation: str) -> bool:
    """Has the word small letters, beside an equation that has words in capitals or else no letters?"""
    letters = _letters(equation)
    if len(word) < 4 or not (word.islower() or _is_capitalised(word)):
        return False
    if not letters:
        return _is_capitalised(word) or _USUAL.fullmatch(word) is not None
    return letters.isupper() and any(first.isupper() and second.isupper() for first, second in pairwise(equation))


def _stands_out(word: str, equation: str) -> bool:
    """Is a word with no sign after it in a script or a letter case that the equation does not use?"""
    if word.isascii():
        return equation[:2].isupper() and _differs_in_case(word, equation)
    if is_cjk(word[0]):
        return has_other_cjk(word) and not has_other_cjk(_letters(equation))
    # Greek and Cyrillic capitals look like Latin ones, so a word of the puzzle may mix them.
    return not word.isupper() and _script(word[0]) not in map(_script, _letters(equation))


def _has_operator(equation: str) -> bool:
    return _OPERATOR.search(normalised(SETTING.sub("", equation))) is not None


def _letters(equation: str) -> str:
    """Its unknown letters, leaving out those that may be a times sign or say "remainder"."""
    arithmetic = with_remainder_signs(normalised(SETTING.sub("", equation)))
    return "".join(each for each in arithmetic if each.isalpha() and each not in "xх")


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
