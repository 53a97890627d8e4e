"""Letters that are typed for a blank or a sign on Chinese, Japanese and Korean keyboards, because they look alike."""

import re

from puzzlekit_plugins.arithmetic.digits.characters import BLANK, is_cjk

_BLANKS = str.maketrans(dict.fromkeys("口囗ロㅁ", BLANK))
_SIGNS = {"ー": "-", "一": "-", "ㅡ": "-", "十": "+"}
_RULE = re.compile(r"\s*+(?:[ーㅡ]{2,}|一{3,})\s*")
_NOT_A_NUMBER = rf"\s\-+×÷*/:^=;{''.join(_SIGNS)}"


def in_fill_in(line: str) -> str:
    """Replace the look-alikes of a fill-in. One for a sign stays a letter where it is plainly part of a word."""
    if line.isascii():
        return line
    if _RULE.fullmatch(line):
        return re.sub(r"\S", "-", line)
    line = line.translate(_BLANKS)
    has_operator = re.search(r"[-+×÷*/^]", line) is not None
    for letter, sign in _SIGNS.items():
        is_in_word = any(map(is_cjk, "".join(re.findall(f"(.?){letter}", line) + re.findall(f"{letter}(.?)", line))))
        if not (is_in_word and (has_operator or "=" not in line)) and _is_always_operator(
            letter, line, "=" not in line
        ):
            line = line.replace(letter, sign)
    return line


def in_alphametic(line: str) -> str:
    """Any letter may be an unknown in an alphametic, so one is a sign only among letters of other scripts."""
    if line.isascii() or has_other_cjk(line) or line != line.translate(_BLANKS):
        return line
    if _RULE.fullmatch(line) and "一" not in line:
        return re.sub(r"\S", "-", line)
    for letter, sign in _SIGNS.items():
        if _is_always_operator(letter, line, may_lead=letter == "ー"):
            line = line.replace(letter, sign)
    return line


def has_other_cjk(line: str) -> bool:
    """Is there a Chinese, Japanese or Korean letter in it that looks like neither a blank nor a sign?"""
    return not line.isascii() and any(is_cjk(each) and each not in _SIGNS for each in set(line.translate(_BLANKS)))


def _is_always_operator(letter: str, line: str, may_lead: bool) -> bool:
    """Does it stand between two numbers every time? In a row of a layout, a sign may lead the line."""
    before = rf"[^{_NOT_A_NUMBER}(]" + ("|^" if may_lead else "")
    return len(re.findall(rf"(?:{before})\s*+{letter}(?=\s*+[^{_NOT_A_NUMBER})])", line)) == line.count(letter)
