"""Put one deduction into words: what follows, the rule that it follows from, and what to check on the board."""

import re
from collections.abc import Sequence

from .deductions import Deduction
from .findings import Supposition
from .wording import Change, Wording, listed, quoted, sentence

QUOTED = 2
"""Of the rules that act through helper variables, the most that are quoted one by one."""
CLAIM_WORDS = 36
"""A conclusion that is longer than this is left to the picture, if it cannot be split."""
BRIEFEST = 2
CAUSES = 3


def deduction(wording: Wording, told: Deduction, is_repeat: bool, is_brief: bool) -> str:
    """A deduction that needs no supposition. It `is_repeat` if one of its technique has just been told."""
    claim = wording.claim(told.changes)
    is_long = len(claim.split()) > CLAIM_WORDS
    if told.form == "rest":
        blank = f"the {len(told.changes):,} marked places stay empty"
        return f"The position already implies that {blank if is_long else claim}."
    if told.form == "piece":
        follows = (
            f"That settles the {len(told.changes)} marked places."
            if len(claim.split()) > CLAIM_WORDS / 2
            else sentence(f"So {claim}")
        )
        return _joined(sentence(_piece(wording, told)), _behind(wording, told), follows)
    detail = "" if is_repeat and told.reason and told.reason.brief else _detail(wording, told, is_repeat or is_brief)
    return _joined(sentence(claim + _because(wording, told, is_repeat)), detail, _behind(wording, told))


def bookkeeping(wording: Wording, told: Sequence[Deduction], brevity: int) -> str:
    """The blanks that a deduction rests on: with their rules, or else only named, or else only marked."""
    if not told:
        return ""
    if not brevity:
        alike: dict[object, list[Deduction]] = {}
        for each in told:
            is_named = not (each.reason and each.reason.brief and each.reason.is_plain)
            alike.setdefault(id(each) if is_named else each.technique, []).append(each)
        clauses = (
            wording.claim(change for each in same for change in each.changes) + _because(wording, same[0], True)
            for same in alike.values()
        )
        return f"Note that {'; and '.join(clauses)}."
    if brevity < BRIEFEST:
        return f"The position already implies that {wording.claim(change for each in told for change in each.changes)}."
    return "The position already rules out the other marked places."


def trial(wording: Wording, told: Deduction, links: range) -> str:
    """Some links of a chain. One that is told in one piece opens with its conclusion, and any other ends with it."""
    variable, left, gone = told.changes[0]
    supposed, claim = wording.claim([Change(variable, tuple(sorted(gone)), ())]), wording.claim(told.changes)
    if len(left) == 1 and len(wording.model._block_of(variable).values(variable)) > 2:
        only = f", its only other choice{'s' * bool(gone[1:])}"
        claim, supposed = (
            (claim, supposed + only) if len(links) == len(told.chain) else (claim + ", its last choice", supposed)
        )
    parts = [f"Still suppose that {supposed}." if links.start else f"Suppose that {supposed}."]
    parts += [_link(wording, told.chain[at]) for at in links]
    if len(links) == len(told.chain):
        return _joined(sentence(claim), *parts)
    return _joined(*parts, f"So {claim}." if links.stop == len(told.chain) else "")


def split(wording: Wording, told: Deduction) -> tuple[str, str]:
    """The words before the cases, and those after them."""
    claim, (variable, _, gone) = wording.claim(told.changes), told.changes[0]
    count, wrong = len(told.cases), wording.has(variable, gone[0])
    if not told.finding:
        opening = f"To see that {claim}, suppose that {wrong}, and try {count} cases."
    elif count == len(told.finding.ways):
        opening = f"To see that {claim}, try all {count} ways {told.finding.words(wording, claim)}."
    else:
        left = "is one way" if count == 1 else f"are {count} ways"
        opening = f"To see that {claim}, suppose that {wrong}. There {left} left {told.finding.words(wording, claim)}."
    if any(not chain or chain[-1].changes for _, chain in told.cases):
        return opening, f"Every way that does not fail agrees, so {claim}."
    return opening, f"Nothing is left to try, so {claim}."


def case(wording: Wording, told: Deduction, number: int, links: range) -> str:
    """Some links of one case of a split."""
    (supposed, chain), (variable, _, gone) = told.cases[number], told.changes[0]
    name = f"{'Way' if told.finding else 'Case'} {number + 1} of {len(told.cases)}"
    parts = [f"{name}, continued." if links.start else f"{name}: suppose that {_supposed(wording, supposed)}."]
    parts += [_link(wording, link) for link in chain[links.start : links.stop]]
    said = {each.variable for each in supposed} | {change.variable for link in chain for change in link.changes}
    if links.stop >= len(chain) and all(link.changes for link in chain) and variable not in said:
        parts.append(f"Then {wording.claim([Change(variable, (), gone)])}.")
    return _joined(*parts)


def search(wording: Wording, told: Deduction) -> str:
    variable, _, gone = told.changes[0]
    others = wording.claim([Change(variable, gone, ())]) if gone else "it has any other value"
    return (
        f"{sentence(wording.claim(told.changes))} Suppose that {others}. "
        "That fails, but only a search shows it, with too many cases to list."
    )


def _supposed(wording: Wording, supposed: Supposition) -> str:
    if not wording.variables(each.variable for each in supposed):
        return f"it is {listed(wording.piece(each.variable) for each in supposed if each.value)}"
    changes = []
    for variable, value, holds in supposed:
        others = [each for each in wording.model._block_of(variable).values(variable) if each != value]
        left = (value,) if holds else tuple(others) if len(others) == 1 else ()
        changes.append(Change(variable, left, () if left else (value,)))
    return wording.claim(changes)


def _link(wording: Wording, link: Deduction) -> str:
    if link.form == "rule" and not link.changes:
        return _ending(wording, link)
    if link.form == "piece":
        return _joined(f"Then {_piece(wording, link)}.", _behind(wording, link))
    if link.form == "last value":
        causes = [wording.has(*each) for each in link.causes]
        why = f"the last choice now that {listed(causes)}" if 0 < len(causes) <= CAUSES else "as the others are taken"
        return f"Then {wording.claim(link.changes)}, {why}."
    if link.reason and link.reason.cases:
        said = f"Then {link.reason.cases(wording, True)}, given that {quoted(wording, link.reason.members)}."
        return _joined(said, _behind(wording, link))
    said = f"Then {wording.claim(link.changes)}{_because(wording, link, is_brief=True)}."
    return _joined(
        said, "" if link.reason and link.reason.brief else _detail(wording, link, is_brief=True), _behind(wording, link)
    )


def _ending(wording: Wording, ending: Deduction) -> str:
    if not (ending.reason and ending.reason.members):
        return _joined("That cannot be.", _detail(wording, ending, is_brief=False))
    broken = (
        f"That breaks the rule{'s' * bool(ending.reason.members[1:])} that {quoted(wording, ending.reason.members)}"
    )
    detail = _detail(wording, ending, is_brief=False)
    is_name = re.match(r"\w\b(?<!A)|\w+\d", detail)
    clause = f": {detail if is_name else detail[0].lower() + detail[1:]}" if detail else "."
    return _joined(broken + clause.replace(": that now ", ": it now ", 1), _behind(wording, ending))


def _piece(wording: Wording, told: Deduction) -> str:
    members = told.reason.members if told.reason else told.members[:1]
    if members and wording.is_tie(members[0]) and len(told.causes) == 1:
        return f"{wording.piece(told.piece)} is the only one that fits, now that {wording.has(*told.causes[0])}"
    return f"{wording.piece(told.piece)} is the only one that fits, given that {quoted(wording, members)}"


def _because(wording: Wording, told: Deduction, is_brief: bool) -> str:
    (variable, left, _), *others = told.changes
    if is_brief and told.reason and told.reason.brief:
        return f", {told.reason.brief(wording, bool(others))}"
    if told.form == "last value":
        rules = f", since {quoted(wording, told.members[: QUOTED + 1])}" if told.members else ""
        return f": that is the only choice left{rules}"
    members = told.reason.members if told.reason else ()
    if told.form == "only place":
        if others or wording.phrase(variable, left, False):
            return f": nothing else can take that choice, and {quoted(wording, members)}"
        if unit := wording.subject(members[0], told.unit):
            return f": it is the only place for {wording.one(variable, left[0])} in {unit}"
        if wording.is_on_board(variable):
            place = f"the only place for {wording.one(variable, left[0])}"
            return f": it is {place} under the rule that {quoted(wording, members)}"
        return f": nothing else can be {wording.value(variable, left[0])}, and {quoted(wording, members)}"
    if not members:
        return ""
    rules = quoted(wording, members)
    # "because r2c2 is lit" would read as something that is so already.
    return f", by the rule that {rules}" if re.match(r"r\d+c\d+ is ", rules) else f", because {rules}"


def _detail(wording: Wording, told: Deduction, is_brief: bool) -> str:
    reason = told.reason
    if not reason or not reason.detail or (is_brief and reason.is_plain):
        return ""
    return reason.detail(wording, len(told.changes) > 1)


def _behind(wording: Wording, told: Deduction) -> str:
    """The other rules that it uses. Those that only tie pieces to the answer go unsaid, and like ones are said once."""
    members = [member for member in told.behind if not wording.is_tie(member)]
    firsts: dict[int, int] = {}  # the first of them in each rule
    for member in members:
        firsts.setdefault(wording.model._rule_of(member).start, member)
    cited = {wording.model._rule_of(member).start for member in told.reason.members} if told.reason else set()
    if members[1:] and len(cited) == 1 and firsts.keys() == cited:
        return "Bear in mind the same rule at the other marked places."
    if len(members) <= QUOTED:
        return f"Bear in mind that {quoted(wording, members)}." if members else ""
    examples = list(firsts.values())[:QUOTED]
    return f"Bear in mind that {quoted(wording, examples)}, and the like at the other marked places."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
