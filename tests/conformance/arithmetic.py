"""The built-ins of rule files that work on numbers and that Python lacks."""

import math
from collections.abc import Iterable

# With these bases, the Miller-Rabin test is exact for every 64-bit number.
SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def xor(values: Iterable[int]) -> int:
    total = 0
    for value in values:
        total ^= value
    return total


def mex(values: Iterable[int]) -> int:
    taken = set(values)
    return min(set(range(len(taken) + 1)) - taken)


def is_prime(n: int) -> bool:
    if n <= SMALL_PRIMES[-1]:
        return n in SMALL_PRIMES

    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    return all(
        pow(base, odd, n) == 1 or any(pow(base, odd << k, n) == n - 1 for k in range(twos)) for base in SMALL_PRIMES
    )


def divisors(n: int) -> list[int]:
    if n < 0:
        raise ValueError("divisors() of a negative number")
    if n <= 1:
        return [1] * n
    if is_prime(n):
        return [1, n]

    factor = _proper_factor(n)
    others = divisors(n // factor)
    return sorted({a * b for a in divisors(factor) for b in others})


def _proper_factor(composite: int) -> int:
    """Finds a small factor by trial, and a large one by Pollard's rho."""
    for prime in SMALL_PRIMES:
        if composite % prime == 0:
            return prime

    increment = 0
    factor = composite
    while factor == composite:
        increment += 1
        slow = fast = factor = 1
        while factor == 1:
            slow = (slow**2 + increment) % composite
            fast = ((fast**2 + increment) ** 2 + increment) % composite
            factor = math.gcd(slow - fast, composite)
    return factor
