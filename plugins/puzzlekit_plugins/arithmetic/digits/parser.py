"""Read equations that are written on a line, by recursive descent.

line    = chain {";" chain}
chain   = sum "=" sum {"=" sum} | product "÷" word "=" word "…" word
sum     = product {("+" | "-") product}
product = signed {("×" | "÷") signed}
signed  = ["+" | "-"] atom ["^" signed | raised digits]
atom    = word | "(" sum ")" | "[" sum "]"
"""

from typing import NoReturn

from puzzlekit import InputError
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import REMAINDER, SUPERSCRIPTS, quoted
from puzzlekit_plugins.arithmetic.digits.remainders import divide, with_remainder_signs
from puzzlekit_plugins.arithmetic.digits.syntax import Chain, Term, Word, Working
from puzzlekit_plugins.arithmetic.digits.tokens import Token, tokens

_CLOSING = {"(": ")", "[": "]"}
_LOWERED = str.maketrans(SUPERSCRIPTS, "0123456789", "⁻")
_LONGEST_SUPERSCRIPT = 9


def read_equations(line: str, working: Working) -> None:
    """Add the equations of a normalised line to the working, with a row for each chain of them."""
    _Parser(tokens(with_remainder_signs(line)), working).line()


class _Parser:
    def __init__(self, listed: list[Token], working: Working) -> None:
        self.waiting = listed[::-1]
        self.working = working

    def line(self) -> None:
        while self.next.text:
            if self.next.text == ";":
                self.waiting.pop()
            else:
                self.chain()

    def chain(self) -> None:
        self.working.rows.append([])
        first, left = self.next, self.sum(0)
        if self.next.text in ("", ";"):
            raise InputError(f"what starts at character {first.column} has no = sign; write it like SEND+MORE=MONEY")
        start = len(self.working.equations)
        while self.next.text in ("=", "=="):
            self.take(" = ")
            right = self.sum(0)
            if self.next.text == REMAINDER:
                self.remainder(left, right, is_alone=len(self.working.equations) == start)
                break
            self.working.equate(left, right)
            left = right
        if self.next.text in _CLOSING.values():
            raise InputError(f"the {self.next.text} at character {self.next.column} closes no bracket")
        if self.next.text not in ("", ";"):
            self.expected("a sign such as + or ×")

    def remainder(self, division: Term, quotient: Term, is_alone: bool) -> None:
        column = self.take(f" {REMAINDER} ").column
        remainder = self.sum(0)
        match division, quotient, remainder:
            case Chain([*signs, "÷"], [*terms, Word() as divisor]), Word() as quotient, Word() as remainder:
                if is_alone and self.next.text in ("", ";"):
                    dividend = Chain(signs, terms) if terms[1:] else terms[0]
                    return divide(self.working, dividend, divisor, quotient, remainder)
        raise InputError(f"the remainder at character {column} must end a division, as in ?? ÷ 6 = 7 r 5")

    def sum(self, depth: int) -> Term:
        signs, terms = ["+"], [self.product(depth)]
        while (sign := self.next.text) in ("+", "-"):
            self.take(f" {sign} ")
            signs.append(sign)
            terms.append(self.product(depth))
        return Chain(signs, terms) if len(terms) > 1 else terms[0]

    def product(self, depth: int) -> Term:
        signs, terms = ["×"], [self.signed(depth)]
        while (sign := self.next.text) in ("×", "÷"):
            self.take(f" {sign} ")
            signs.append(sign)
            terms.append(self.signed(depth))
        return Chain(signs, terms) if len(terms) > 1 else terms[0]

    def signed(self, depth: int) -> Term:
        if depth > limits.EQUATION_NESTING:
            raise InputError(
                f"at character {self.next.column}, brackets and powers are nested "
                f"past the limit of {limits.EQUATION_NESTING}"
            )
        # A plus after another sign is more likely a lost word than a positive number.
        leads = not self.working.rows[-1] or self.working.rows[-1][-1] in (" = ", "(")
        sign = self.take().text if self.next.text == "-" or (leads and self.next.text == "+") else "+"
        term = self.atom(depth)
        if self.next.text == "^":
            self.take()
            term = Chain("^^", [term, self.signed(depth + 1)])
        elif self.next.text.endswith(tuple(SUPERSCRIPTS)):
            term = Chain("^^", [term, self.raised()])
        return Chain("-", [term]) if sign == "-" else term

    def atom(self, depth: int) -> Term:
        token = self.next
        if token.symbols:
            word = self.working.word(token.symbols, token.column)
            self.take(word)
            return word
        if token.text not in _CLOSING:
            self.expected("a number, a word or a blank")
        self.take("(")
        inner = self.sum(depth + 1)
        if self.next.text != _CLOSING[token.text]:
            self.expected(f"{_CLOSING[token.text]} to close the bracket at character {token.column}")
        self.take(")")
        return inner

    def raised(self) -> Term:
        """A raised exponent is decimal in every base, so it is kept as one place."""
        token = self.take()
        digits = token.text.translate(_LOWERED)
        if len(digits) > _LONGEST_SUPERSCRIPT:
            raise InputError(
                f"the power at character {token.column} is past the limit of {limits.EXPRESSION_BITS:,} bits"
            )
        word = Word([digits], [~int(digits)])
        return Chain("-", [word]) if token.text.startswith("⁻") else word

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    def take(self, shown: str | Word | None = None) -> Token:
        token = self.waiting.pop()
        self.working.rows[-1].append(shown or token.text)
        return token

    def expected(self, wanted: str) -> NoReturn:
        column, text, _ = self.next
        found = f"found {quoted(text)} at character {column}" if text else "the line ends"
        raise InputError(f"expected {wanted}, but {found}")
