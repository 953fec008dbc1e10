# `functools`.


def reduce(function, iterable):
    source = iter(iterable)
    for first in source:
        return reduce(function, source, first)
    _fail("reduce() of an empty sequence", "give it an initial value")


def reduce(function, iterable, initial):
    total = initial
    for item in iterable:
        total = function(total, item)
    return total


def partial(function, *fixed) -> Callable:
    return lambda *rest: function(*fixed, *rest)


# The compiler itself gives these three their meaning, where they stand as they should.


def cache(function):
    _fail("cache works only as a decorator", "write @cache above the def")


def lru_cache(maxsize=None):
    _fail("lru_cache works only as a decorator", "write @lru_cache(None) above the def")


def cmp_to_key(function):
    _fail("cmp_to_key works only where it is written after 'key='", "")
