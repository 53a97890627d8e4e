"""Polynomials over GF(2) as Python integers: bit k is the coefficient of t^k."""


def square(p: int) -> int:
    """Cross terms cancel, so squaring only spreads the bits apart."""
    return int(f"{p:b}", 4)


def divide(p: int, divisor: int) -> tuple[int, int]:
    """The quotient and the remainder."""
    quotient, size = 0, divisor.bit_length()
    while (shift := p.bit_length() - size) >= 0:
        p ^= divisor << shift
        quotient |= 1 << shift
    return quotient, p


def extended_gcd(p: int, modulus: int) -> tuple[int, int]:
    """The greatest common divisor g, and u with u p ≡ g."""
    other, factor, other_factor = modulus, 1, 0
    while other:
        size = other.bit_length()
        while (shift := p.bit_length() - size) > 0:
            p ^= other << shift
            factor ^= other_factor << shift
        if shift == 0:
            p ^= other
            factor ^= other_factor
        p, other, factor, other_factor = other, p, other_factor, factor
    return p, factor


def fibonacci(index: int, constant: int, modulus: int = 0) -> int:
    """F_index(y) at y = t + constant, where F_0 = 1, F_1 = y and F_(k+1) = y F_k + F_(k-1).

    It doubles the index, by F_(2k-1) = y F_(k-1)², F_2k = F_k² + F_(k-1)² and F_(2k+1) = y F_k².
    """
    before, current = 0, 1
    for bit in f"{index:b}":
        low, high = square(before), square(current)
        if bit == "1":
            before, current = low ^ high, high << 1 ^ high * constant
        else:
            before, current = low << 1 ^ low * constant, low ^ high
        if modulus:
            before, current = divide(before, modulus)[1], divide(current, modulus)[1]
    return current
