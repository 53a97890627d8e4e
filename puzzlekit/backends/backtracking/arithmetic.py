"""The propagator for result = first operator second, where the operator is *, //, %, **, min or max."""

from . import layout as at
from .domains import SUPPORT, clear_support, clip, ends, has, keep_supported, support
from .layout import Store

FEW_PAIRS = 128


def operate(operator: int, a: int, b: int) -> int:
    if operator == at.TIMES:
        return a * b
    if operator == at.QUOTIENT:
        return a // b
    if operator == at.REMAINDER:
        return a % b
    if operator != at.POWER:
        return min(a, b) if operator == at.LEAST else max(a, b)
    power = 1
    while b:
        power *= a if b & 1 else 1
        b >>= 1
        a *= a if b else 1
    return power


def propagate_operation(store: Store, p: int) -> None:
    operator, result = store[p + at.CONSTANT], store[p + at.RESULT]
    x, y = store[store[p + at.FIRST]], store[store[p + at.FIRST] + at.TERM]
    (a, b), (c, d) = ends(store, x), ends(store, y)
    if b - a < FEW_PAIRS and d - c < FEW_PAIRS and (x == y or (b - a + 1) * (d - c + 1) <= FEW_PAIRS):
        _try_pairs(store, operator, x, y, result)
        return
    low, high = _image(operator, a, b, c, d)
    clip(store, result, low, high)
    for side in range(2):
        own, other = (y, x) if side else (x, y)
        low, high = ends(store, own)
        low = _shave(store, operator, side, low, high, other, result)
        high = _shave(store, operator, side, high, low, other, result)
        clip(store, own, low, high)


def _try_pairs(store: Store, operator: int, x: int, y: int, result: int) -> None:
    firsts = store[at.SCRATCH]
    seconds, results = firsts + SUPPORT, firsts + 2 * SUPPORT
    clear_support(store, firsts, x)
    clear_support(store, seconds, y)
    clear_support(store, results, result)
    (a, b), (c, d) = ends(store, x), ends(store, y)
    for first in range(a, b + 1):
        if not has(store, x, first):
            continue
        for second in range(first if x == y else c, (first if x == y else d) + 1):
            value = operate(operator, first, second)
            if has(store, y, second) and has(store, result, value):
                support(store, firsts, x, first)
                support(store, seconds, y, second)
                support(store, results, result, value)
        store[at.CLOCK] += d - c
    keep_supported(store, firsts, x)
    keep_supported(store, seconds, y)
    keep_supported(store, results, result)


def _shave(store: Store, operator: int, side: int, near: int, far: int, other: int, result: int) -> int:
    """Move one end of an operand towards the other, past values that cannot give the result, in doubling strides."""
    (c, d), (least, most) = ends(store, other), ends(store, result)
    direction, stride, growing = 1 if far > near else -1, 1, True
    while stride and near != far:
        stride = min(stride, abs(far - near))
        reach = near + direction * (stride - 1)
        a, b = min(near, reach), max(near, reach)
        low, high = _image(operator, c, d, a, b) if side else _image(operator, a, b, c, d)
        if high < least or low > most:
            near = reach + direction
        else:
            growing = False
        stride = stride * 2 if growing and stride < 2**61 else stride // 2
        store[at.CLOCK] += 8
    return near


def _image(operator: int, a: int, b: int, c: int, d: int) -> tuple[int, int]:
    """Bounds on the result for a first operand from a to b and a second from c to d, exact for single values."""
    if operator == at.REMAINDER and not a // c == b // c == a // d == b // d:
        return (0, d - 1) if c > 0 else (c + 1, 0)
    if operator == at.POWER and a < 0 and (a != b or c != d):
        peak = max(1, operate(operator, max(-a, b), d))
        return -peak, peak
    # Otherwise the result moves one way in each operand while the other is held, so its extremes are at corners.
    low, high = at.HUGE, -at.HUGE
    for corner in range(4):
        value = operate(operator, b if corner & 1 else a, d if corner & 2 else c)
        low, high = min(low, value), max(high, value)
    return low, high
