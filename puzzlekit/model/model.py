"""The model: named arrays of variables, their givens, the rules and an objective."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.model.blocks import Block, Ints
from puzzlekit.model.declarations import Shape, Values, declared_block
from puzzlekit.model.expr import Expr, Operand, Origin
from puzzlekit.model.nodes import Variables, as_expr, condition
from puzzlekit.model.places import Groups
from puzzlekit.model.rules import Rule

Givens: TypeAlias = Iterable[tuple[Any, int | str]] | Mapping[Any, int] | Mapping[Any, str]


class _NoGivens(tuple[tuple[Any, int], ...]):
    """The default of `given`. It tells an array that takes no givens from one that happens to have none."""


_NO_GIVENS = _NoGivens()


class Meaning(NamedTuple):
    """What a flat array of helper flags stands for, such as the placements of pieces."""

    name: Callable[[int], str]
    """What a hint calls the thing that one flag stands for."""
    needs: Callable[[], Expr]
    """For each flag, a condition on the answer without which the rules make it false. Only the evaluator asks."""
    ties: range
    """The rule members that tie the flags to the answer."""
    ties_of: Callable[[int], list[int]]
    """Those of them by which one flag, if it is true, decides answers."""
    lack: Callable[[int, int], str | None]
    """Why one of them gives its answer a value, if that is because all its flags are false."""
    owners: Ints
    """For each flag, a number that it shares with its rivals."""


class Model:
    """What a puzzle declares. Every task takes a bare model too."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._rules: list[Rule] = []
        self._patterns: tuple[tuple[str, Rule], ...] = ()
        self._state_patterns: Callable[[Model], None] | None = None
        """It adds more patterns. Only reasoning calls it, so solving never pays for them."""
        self._givens: dict[int, int] = {}
        self._given_to: tuple[tuple[Block, Givens], ...] = ()
        self._meanings: Mapping[str, Meaning] = {}
        self._as_meant: Callable[[dict[int, int]], dict[int, int]] = dict
        """Turns a player's entries into those that are judged, where some marks are harmless."""
        self._objective: Expr | None = None
        self._objective_label = ""
        self._maximise = False
        self._size = 0
        self._origin = Origin()
        # What was lowered and loaded, shared by models that differ only in givens and dropped on any change.
        self._cache: dict[Any, Any] = {}

    def answer(
        self,
        name: str,
        shape: Shape = (),
        domain: Values = bool,
        *,
        given: Givens = _NO_GIVENS,
        where: ArrayLike | None = None,
    ) -> Expr:
        """Declare an array of variables that is part of the solution.

        `domain` is `bool`, whole numbers or names, or nested lists with one of those for each variable.
        `given` has (index, value) pairs. Where the Boolean array `where` is false a cell takes no answer, and is 0.
        """
        variables = self._declare(name, shape, domain, where, is_answer=True)
        if (block := variables.block).domains is not None:  # a cell with only one value is as good as given
            takers = [at for at in range(block.size) if block.where is None or block.where[at]]
            fixed = {block.start + at: block.domains[at][0] for at in takers if not block.domains[at][1:]}
            self._givens = self._givens | fixed
        if given is not _NO_GIVENS:
            self._given_to = (*self._given_to, (variables.block, given))
            self._givens = self._givens | place_givens(variables.block, given)
        return variables

    def helper(self, name: str, shape: Shape = (), domain: Values = bool) -> Expr:
        """Declare variables that the rules need but that are no part of the solution, and never change a count."""
        return self._declare(name, shape, domain, None, is_answer=False)

    def rule(
        self,
        sentence: str | Callable[..., str],
        holds: Operand,
        *,
        each: Iterable[Any] | None = None,
        subject: str | Callable[..., str] | None = None,
    ) -> None:
        """Require a condition, or every one in an array of them.

        In the sentence of an array, `{}` is the member's number counted from 1, or its cell. With `each`, which has an
        item for each member, it is that item, or in turn the parts of a tuple. A function gets the same as arguments.

        `subject` names a member's variables, as "row {}" does, and is filled in like the sentence. Hints use it to say
        "the only place for a 7 in row 3".
        """
        self._rules.append(self._checked(sentence, holds, each, subject, self._rules[-1].stop if self._rules else 0))
        self._cache = {}

    def pattern(
        self, name: str, sentence: str | Callable[..., str], holds: Operand, *, each: Iterable[Any] | None = None
    ) -> None:
        """Teach hints and grades a technique, such as "corner-3": a condition on a few answers that the rules imply.

        The rest is as for `rule`. An item of `each` lists all the clues, or their cells, on which its member rests.
        Solvers never see a pattern, and `check_puzzle` checks that it does follow from the rules.
        """
        if not (isinstance(name, str) and re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", name)):
            raise ModelError('a pattern starts with its name in kebab case, as in model.pattern("corner-3", ...)')
        if (rule := self._checked(sentence, holds, each, None, 0)).stop:
            self._patterns, self._cache = (*self._patterns, (name, rule)), {}

    def _checked(self, sentence: Any, holds: Operand, each: Iterable[Any] | None, subject: Any, start: int) -> Rule:
        if isinstance(sentence, Expr) or not (isinstance(sentence, str) or callable(sentence)):
            raise ModelError('a rule starts with its sentence, as in model.rule("a is less than b", a < b)')
        name = f"the rule {sentence!r}" if isinstance(sentence, str) else "a rule"
        if isinstance(holds, bool | np.bool_):
            raise ModelError(
                f"{name} is a plain {holds}: Python worked it out at once, because it has no variable in it "
                "(a sum of an empty list, or `is` for `==`, does that)"
            )
        if isinstance(subject, Expr) or not (subject is None or isinstance(subject, str) or callable(subject)):
            raise ModelError(f'the subject of {name} is text or a function, as in subject="row {{}}"')
        family = self._own(condition(holds, name), name)
        if each is not None and not isinstance(each, Sequence | Groups):
            each = list(each)
        if each is not None and len(each) != (family.shape or (1,))[0]:
            raise ModelError(f"{name} has conditions of shape {family.shape}, but `each` has {len(each)} items")
        return Rule(sentence, family, start, each, subject)

    def minimise(self, cost: Operand, label: str = "least cost") -> None:
        """Prefer the solutions with the least `cost`. People read `label` before its value."""
        self._aim(cost, label, maximise=False)

    def maximise(self, worth: Operand, label: str = "greatest worth") -> None:
        """Prefer the solutions with the greatest `worth`. People read `label` before its value."""
        self._aim(worth, label, maximise=True)

    def __getitem__(self, name: str) -> Expr:
        """The array of answers or helpers that was declared under a name, as by the puzzle that this one extends."""
        for block in self._blocks:
            if block.name == name:
                return Variables(self._origin, block, block.shape)
        known = [block.name for block in self._blocks]
        raise ModelError(f"the model has no array {name!r}; {nearest(str(name), known)}")

    __iter__ = None  # or Python would iterate by calling `__getitem__` with numbers

    def __repr__(self) -> str:
        arrays = ", ".join(f"{block.name}{list(block.shape) or ''}" for block in self._blocks) or "no variables"
        counts = (len(self._rules), "rule"), (len(self._givens), "given")
        parts = [f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts]
        return f"<Model of {arrays}; {', '.join(filter(None, [*parts, self._objective_label]))}>"

    def __copy__(self) -> "Model":
        return self._with_givens(self._givens)

    def __getstate__(self) -> dict[str, Any]:
        """A loaded solver may not pickle, and is loaded again when it is needed."""
        return vars(self) | {"_cache": {}, "_given_to": (), "_state_patterns": None}

    if not TYPE_CHECKING:  # or a type checker would let every misspelling pass

        def __getattr__(self, name: str) -> NoReturn:
            fix = f"; it is spelt {name[:-2]}se" if name in ("minimize", "maximize") else ""
            raise AttributeError(f"a Model has no attribute {name!r}{fix}", name=name, obj=self)

    def _declare(self, name: str, shape: Shape, domain: Values, where: ArrayLike | None, is_answer: bool) -> Variables:
        if not isinstance(name, str) or not name:
            raise ModelError('variables need a name first, as in model.answer("cells", (4, 4), range(1, 5))')
        if any(block.name == name for block in self._blocks):
            raise ModelError(f"two arrays of variables are named {name}; give each its own name")
        block = declared_block(name, self._size, shape, domain, where, is_answer)
        self._blocks.append(block)
        self._size = block.stop
        self._cache = {}
        return Variables(self._origin, block, block.shape)

    def _aim(self, objective: Operand, label: str, maximise: bool) -> None:
        if isinstance(objective, str):
            raise ModelError('an objective comes before its label, as in model.minimise(x.sum(), "fewest")')
        expr = self._own(as_expr(objective), "the objective")
        if self._objective is not None:
            raise ModelError("a model has one objective; add the two together, with weights")
        if expr.shape:
            raise ModelError(f"the objective is an array of shape {expr.shape}; make it one number, with .sum()")
        if expr._present is not None and not expr._present:
            raise ModelError("the objective is past the end of a short group, where there is no cell")
        self._objective, self._objective_label, self._maximise, self._cache = expr, label, maximise, {}

    def _own(self, expr: Expr, user: str) -> Expr:
        if expr._origin is not None and expr._origin is not self._origin:
            raise ModelError(f"{user} uses a variable from another model; use only what this model's answer() gave")
        return expr

    def _with_givens(self, givens: dict[int, int]) -> "Model":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _blocks=list(self._blocks), _rules=list(self._rules), _givens=givens)
        return twin

    def _block_of(self, variable: int) -> Block:
        return self._blocks[bisect_right(self._blocks, variable, key=lambda block: block.start) - 1]

    def _rule_of(self, member: int) -> Rule:
        return self._rules[bisect_right(self._rules, member, key=lambda rule: rule.start) - 1]


def place_givens(block: Block, given: Givens) -> dict[int, int]:
    """Turn (index, value) pairs into values by variable id."""
    if not isinstance(given, Iterable) or (isinstance(given, np.ndarray) and len(block.shape) != 1):
        raise ModelError(f"the givens of {block.name} are (index, value) pairs, as in [((0, 2), 5)], not {given!r:.60}")
    placed: dict[int, int] = {}
    for pair in given.items() if isinstance(given, Mapping) else given:
        try:
            index, value = pair
            variable, value = block.variable(index), block.number(value)
        except (TypeError, ValueError):
            raise ModelError(f"the givens of {block.name} are (index, value) pairs, but one is {pair!r:.60}") from None
        if variable is None:
            raise InputError(f"the given at {index} is outside {block.name}, which has shape {block.shape}")
        if value not in block.values(variable):
            raise InputError(
                f"{block.place(variable)} is given as {block.shown(value)}, "
                f"but takes {block.describe(block.values(variable))}"
            )
        if placed.setdefault(variable, value) != value:
            both = f"{block.shown(placed[variable])} and {block.shown(value)}"
            raise InputError(f"{block.place(variable)} is given as both {both}")
    return placed
