"""Linear constraints and definitions. Each group of like rows gets the smallest encoding that fits it."""

import itertools

import numpy as np

from puzzlekit.backends.sat import cardinality, circuits, counters
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.grouping import alike
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.backends.sat.sums import Sums, are_narrow, as_number, grouped
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families

_FEW = 6
"""Up to this many flags, a row's prime clauses are listed."""
_UNLIKE, _COUNTED = 5, 200
"""Counts of flags that have this many lengths and bounds between them are encoded together, if none is longer."""


def require(integers: Integers, family: families.Linear, when: Ints) -> None:
    if family.relation == "<=" and object not in (family.coefficients.dtype, family.bounds.dtype):
        rest = ~_require_plain(integers, family, when)
        family, when = family.select(rest), when[rest]
    if (
        len(family) >= _UNLIKE
        and family.relation != "!="
        and object not in (family.coefficients.dtype, family.bounds.dtype)
    ):
        rest = ~_require_counts(integers, family, when)
        family, when = family.select(rest), when[rest]
    if len(family):
        _compare(integers, family, when, np.full(len(family), FALSE))


def reify(integers: Integers, family: families.Reified) -> None:
    """A comparison of one variable is a literal that the variable has already."""
    constants = -family.bounds
    single = (family.coefficients != 0).sum(axis=1) == 1
    single &= are_narrow(integers, family.variables, family.coefficients, constants)
    if single.any():
        integers.set_flags(family.results[single], _single(integers, family.select(single)))
    if not single.all():
        rest = family.select(~single)
        results = integers.flags(rest.results)
        _compare(integers, rest, results, -results)


def define(integers: Integers, family: families.Sum) -> None:
    narrow = are_narrow(integers, family.variables, family.coefficients, family.constants)
    narrow &= ~integers.wide[family.results]
    for sums in grouped(integers, family.variables, family.coefficients, family.constants, narrow):
        results = family.results[sums.rows]
        if not sums.weights or not sums.fits_totalizer(sums.top):
            narrow[sums.rows] = False
            continue
        for same in alike(np.column_stack([integers.low[results], integers.span[results]])):
            values = integers.low[results[same[0]]] + 1 + np.arange(integers.span[results[same[0]]])
            thresholds, places = np.unique(-((sums.base - values) // sums.unit), return_inverse=True)
            if len(values):
                integers.set_order(results[same], sums.reaches(integers, thresholds)[same][:, places])
    for row in np.flatnonzero(~narrow).tolist():
        number = as_number(integers, family.variables[row], family.coefficients[row], family.constants[row])
        integers.set_number(int(family.results[row]), number)


def _require_plain(integers: Integers, family: families.Linear, when: Ints) -> Flags:
    """Encode the commonest rows at once, whatever their lengths: clauses, and at most one of a few. Say which."""
    used, negative = family.variables >= 0, family.coefficients < 0
    is_flag = (integers.low == 0) & (integers.span == 1)
    plain = (is_flag[family.variables] & (abs(family.coefficients) == 1) | ~used).all(axis=1)
    counts, most = used.sum(axis=1), family.bounds + negative.sum(axis=1)
    clause = plain & (most == counts - 1)
    few = plain & (most == 1) & (counts <= cardinality.PAIRWISE) & ~clause

    def literals(rows: Flags) -> Ints:
        flags = integers.flags(family.variables[rows, : counts[rows].max()])
        return np.where((negative | ~used)[rows, : flags.shape[1]], -flags, flags)  # so padding is TRUE

    if clause.any():
        integers.cnf.add_any(-literals(clause), when[clause])
    if few.any():
        cardinality.at_most_one_of_few(integers.cnf, literals(few), counts[few], when[few])
    return np.asarray(clause | few)


def _require_counts(integers: Integers, family: families.Linear, when: Ints) -> Flags:
    """Encode the counts of flags together, if they are of many sorts. Say which rows those are."""
    used, negative = family.variables >= 0, family.coefficients < 0
    is_flag = (integers.low == 0) & (integers.span == 1)
    counts, most = used.sum(axis=1), family.bounds + negative.sum(axis=1)
    chosen: Flags = (is_flag[family.variables] & (abs(family.coefficients) == 1) | ~used).all(axis=1)
    chosen &= (most >= 0) & (most <= counts) & (counts >= 2) & (counts <= _COUNTED)
    needs_a_counter = chosen & (most > 1) & (most < counts - 1)
    if len(np.unique((counts * _COUNTED + most)[needs_a_counter])) < _UNLIKE:
        return np.zeros(len(family), bool)
    used &= chosen[:, None]
    flags, most = integers.flags(family.variables[used]), most[chosen]
    literals = np.where(negative[used], -flags, flags)
    counters.between(integers.cnf, literals, counts[chosen], most * (family.relation == "=="), most, when[chosen])
    return chosen


def _single(integers: Integers, family: families.Reified) -> Ints:
    places = np.nonzero(family.coefficients)
    variables, factors = family.variables[places], family.coefficients[places].astype(np.int64)
    bounds = family.bounds.astype(np.int64)
    if family.relation == "<=":
        reached = integers.at_least(variables, np.where(factors > 0, bounds // factors + 1, -(-bounds // factors)))
        return np.where(factors > 0, -reached, reached)
    equal = np.where(bounds % factors, FALSE, integers.equals(variables, bounds // factors))
    return equal if family.relation == "==" else -equal


def _compare(integers: Integers, family: families.Linear | families.Reified, holds: Ints, fails: Ints) -> None:
    """Each row is true where its literal in `holds` is, and false where its literal in `fails` is."""
    cnf, exact, constants = integers.cnf, family.relation != "<=", -family.bounds
    if family.relation == "!=":
        holds, fails = fails, holds
    narrow = are_narrow(integers, family.variables, family.coefficients, constants)
    for sums in grouped(integers, family.variables, family.coefficients, constants, narrow):
        most, rest = divmod(-sums.base, sums.unit)
        least = most + bool(rest) if exact else 0
        narrow[sums.rows] = _between(integers, sums, least, most, holds[sums.rows], fails[sums.rows])
    if exact and not narrow.all():
        narrow[~narrow] = _same_bits(integers, family.select(~narrow), holds[~narrow], fails[~narrow])
    for row in np.flatnonzero(~narrow).tolist():
        number = as_number(integers, family.variables[row], family.coefficients[row], constants[row])
        true = circuits.is_zero(cnf, number) if exact else circuits.is_negative(cnf, number - 1)
        cnf.clause(-int(holds[row]), true)
        cnf.clause(-int(fails[row]), -true)


def _same_bits(integers: Integers, family: families.Linear | families.Reified, holds: Ints, fails: Ints) -> Flags:
    """Encode the rows that say x == y of wide variables with the same bounds, which need no adder. Say which."""
    cnf, pairs, factors = integers.cnf, family.variables[:, :2], family.coefficients
    if pairs.shape[1] < 2:
        return np.zeros(len(family), bool)
    ends = integers.program.bounds[:, pairs]
    plain: Flags = integers.wide[pairs].all(axis=1) & (ends[..., 0] == ends[..., 1]).all(axis=0) & (family.bounds == 0)
    plain &= ((factors != 0).sum(axis=1) == 2) & (factors[:, 0] == -factors[:, 1]) & (factors[:, 0] != 0)
    listed = np.flatnonzero(plain)
    bits = [[integers.bits(variable) for variable in pair] for pair in pairs[listed].tolist()]
    for same in alike(np.array([len(first) for first, _ in bits])[:, None]):
        rows, (first, second) = listed[same], np.array([bits[row] for row in same.tolist()]).swapaxes(0, 1)
        differs = cnf.fresh(*first.shape)
        for sign in 1, -1:
            cnf.add(-holds[rows, None], sign * first, -sign * second)
            cnf.add(-differs, sign * first, sign * second)
        cnf.add_any(differs, fails[rows])
    return plain


def _between(integers: Integers, sums: Sums, least: int, most: int, holds: Ints, fails: Ints) -> bool:
    """Tie `holds` and `fails` to least <= Σ weight × term <= most, unless that takes an adder."""
    cnf, top, count = integers.cnf, sums.top, len(sums.weights)
    least, most = max(least, 0), min(most, top)
    if least > most or most - least == top:
        cnf.add(-holds if least > most else -fails)
        return True
    if set(sums.spans) == {1} and _on_flags(integers, sums, least, most, holds, fails):
        return True
    if least == most and count <= 2:
        _pair_equals(integers, sums, least, holds, fails)
        return True
    if least + most > top if least else 2 * most > top:
        sums, least, most = sums.mirrored(), top - most, top - least
    thresholds = [each for each in (least, most + 1) if 0 < each <= top]
    if not sums.fits_totalizer(thresholds[-1]):
        return False
    reached = sums.reaches(integers, np.array(thresholds))
    enough, too_much = reached[:, 0] if least else TRUE, reached[:, -1] if most < top else FALSE
    cnf.add(-holds, enough)
    cnf.add(-holds, -too_much)
    cnf.add(-fails, -enough, too_much)
    return True


def _on_flags(integers: Integers, sums: Sums, least: int, most: int, holds: Ints, fails: Ints) -> bool:
    """Encode a sum of flags without a counter, if that can be done."""
    cnf, count = integers.cnf, len(sums.weights)
    must_hold, must_fail = bool((holds != FALSE).any()), bool((fails != FALSE).any())
    if count <= _FEW:
        flags = sums.flags(integers)
        totals = frozenset(map(sum, itertools.product(*((0, weight) for weight in sums.weights))))
        inside = frozenset(total for total in totals if least <= total <= most)
        for allowed, when, needed in ((inside, holds, must_hold), (totals - inside, fails, must_fail)):
            if needed:
                cardinality.one_of(cnf, flags, sums.weights, allowed, when)
        return True
    if sums.top > count or (must_fail and least > 0 and most < count):
        return False
    limits = [(1, most, holds), (-1, count - least, holds)] * must_hold
    limits += [(1, least - 1, fails) if least else (-1, count - most - 1, fails)] * must_fail
    if not all(cardinality.is_simple(limit, count) for _, limit, _ in limits):
        return False
    for sign, limit, when in limits:
        cardinality.at_most(cnf, sign * sums.flags(integers), limit, when)
    return True


def _pair_equals(integers: Integers, sums: Sums, total: int, holds: Ints, fails: Ints) -> None:
    """Each value of one variable calls for one value of the other, if there is another."""

    def term_is(term: int, steps: Ints) -> Ints:
        variables = sums.variables[:, term, None]
        above_low = np.where(sums.rising[:, term, None], steps, sums.spans[term] - steps)
        return integers.equals(variables, integers.low[variables] + above_low)

    for term, span in enumerate(sums.spans):
        steps = np.arange(span + 1)
        own, rests = term_is(term, steps), total - sums.weights[term] * steps
        if len(sums.spans) == 1:
            partner = np.where(rests, FALSE, TRUE)
        else:
            quotients, remainders = np.divmod(rests, sums.weights[1 - term])
            partner = np.where(remainders, FALSE, term_is(1 - term, quotients))
        if (holds != FALSE).any():
            integers.cnf.add(-holds[:, None], -own, partner)
        if not term and (fails != FALSE).any():
            integers.cnf.add(-fails[:, None], -own, -partner)
