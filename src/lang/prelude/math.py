# The part of `math` that needs no floats.

inf = float("inf")
gcd = builtins.gcd
isqrt = builtins.isqrt


def isinf(x):
    return abs(x) == inf


def isfinite(x):
    return abs(x) != inf


def floor(x):
    return int(x)


def ceil(x):
    return int(x)


def trunc(x):
    return int(x)


def lcm(a, b):
    return abs(a // gcd(a, b) * b) if a and b else 0


def lcm(*integers):
    multiple = 1
    for n in integers:
        multiple = lcm(multiple, n)
    return multiple


def prod(iterable, *, start=1):
    product = start
    for factor in iterable:
        product *= factor
    return product


def factorial(n):
    return perm(n, n)


def perm(n):
    return perm(n, n)


def perm(n, k):
    _refuse_negative(n, k)
    ways = 1 if k <= n else 0
    for taken in range(k if ways else 0):
        ways *= n - taken
    return ways


def comb(n, k):
    _refuse_negative(n, k)
    ways = 1 if k <= n else 0
    for taken in range(1, min(k, n - k) + 1):
        # Dividing first keeps every step below the result, so that only a result which is too large overflows.
        common = gcd(ways, taken)
        ways = ways // common * ((n - taken + 1) // (taken // common))
    return ways


def _refuse_negative(n, k):
    if n < 0 or k < 0:
        _fail("the numbers to count with cannot be negative", "")
