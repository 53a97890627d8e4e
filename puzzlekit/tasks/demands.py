"""Turn a rule's sentence, which is a plain statement, into a demand: "r1c1 and r1c2 must not both be shaded".

The sentence may be anyone's, so a verb is changed only where it is surely the verb. Any other sentence is quoted whole.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _third_person(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])ys$", "ies", re.sub(r"(o|ch|ss)s$", r"\1es", f"{verb}s"))


_SURE = {"is": "be", "are": "be", "has": "have", "have": "have", "does": "", "do": ""}
"""Words that are always verbs, and what follows "must" in their place."""
_PLURAL = _words(
    "add agree appear close come contain differ end hold join lie make meet multiply rise see share stand touch"
)
_SINGULAR = _PLURAL | _words(
    "belong branch connect count cover cross divide enter equal exceed fall fit form go increase keep leave match "
    "occur part pass point reach repeat run show start stay stop sum take total turn use visit"
)
_VERBS = {_third_person(verb): verb for verb in _SINGULAR} | {verb: verb for verb in _PLURAL} | _SURE
_BEFORE_A_NOUN = _words("the a an each every no its their any some of to at in by two three four both all")
_ALSO_NOUNS = _words(
    "branch count cover cross end fall form match part pass point repeat rise run start stop sum total turn use visit"
)
_AFTER_A_VERB = (_BEFORE_A_NOUN - {"of"}) | _words("on through along next from with one exactly either straight")
_OPENS_A_CLAUSE = _words("that which who whose if when where unless because while until whenever as")
_JOINS = _words("and or but")
_FORBIDS = _words("no nothing nobody none neither")
_DEMANDS = re.compile(r"\b(must|cannot|can't|may|would|should|shall|needs|(need|has|have) to)\b|^[Nn]o\b.*\bcan\b")


def demand(sentence: str) -> str:
    sentence = sentence.rstrip(". ")
    if _DEMANDS.search(sentence.partition(", as ")[0]):
        return sentence
    if re.search(r"[=<>≤≥≠]", sentence) and not re.search(r"[a-z]{2}", sentence):
        return f"{sentence} must hold"
    cause, _, result = sentence.rpartition(" so ")
    if cause.endswith((",", " and")) and (said := _reworded(result.split(" "), first=0)):
        return f"{cause} so {said}"
    return _reworded(sentence.split(" "), first=1) or f"the rule “{sentence}” must hold"


def _reworded(words: list[str], first: int) -> str | None:
    """Each main clause with its verb changed, or None if there is any doubt. No verb comes before the word `first`."""
    stop = next((at for at, word in enumerate(words) if word.lower() in _OPENS_A_CLAUSE), len(words))
    clauses: list[list[int]] = []
    for at in (at for at in range(first, stop) if _may_be_a_verb(words, at)):
        if clauses and words[at - 1] in _JOINS and words[at] not in _SURE:
            return None  # as in "turns or goes straight", or "has stars and runs of 3"
        if not clauses or _JOINS.intersection(words[clauses[-1][-1] + 1 : at]):
            clauses.append([])
        clauses[-1].append(at)
    verbs = [next((at for at in clause if words[at] in _SURE), clause[0]) for clause in clauses]
    if not verbs or any(_is_doubtful(words, at) for at in verbs) or words[verbs[0] - 1] in ("never", "always", "only"):
        return None
    modal = "may" if words[0].lower() in _FORBIDS else "must"
    return " ".join(words) if all(_change(words, at, modal) for at in reversed(verbs)) else None


def _may_be_a_verb(words: list[str], at: int) -> bool:
    is_letter = words[at - 1] == "A" and words[at].endswith("s")  # as in "A comes first"
    is_noun = at and not is_letter and words[at - 1].lower() in _BEFORE_A_NOUN
    return words[at] in _VERBS and (words[at] in _SURE or not is_noun)


def _is_doubtful(words: list[str], at: int) -> bool:
    """In "row totals agree", the word that could be a verb is a noun. What follows a verb of that sort shows it."""
    after = "".join(words[at + 1 : at + 2])
    is_confirmed = after in _AFTER_A_VERB or any(map(str.isdigit, after))
    return (after == "of" and words[at] not in _SURE) or (_VERBS[words[at]] in _ALSO_NOUNS and not is_confirmed)


def _change(words: list[str], at: int, modal: str) -> bool:
    """Put the modal before the verb, with words such as "not" and "both" between the two. Return whether it can be."""
    verb, stop = _VERBS[words[at]], at + 1
    if not verb and words[stop : stop + 1] != ["not"]:
        return False
    for small in ({"not", "never"}, {"both", "all"}) if verb in ("be", "") else ():
        stop += len(small.intersection(words[stop : stop + 1]))
    words[at:stop] = [modal, *words[at + 1 : stop], *filter(None, [verb])]
    return True
