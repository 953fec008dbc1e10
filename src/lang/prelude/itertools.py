# `itertools`. A function that Python makes copy its arguments at once does so too, and then returns a generator.


def count(start=0, step=1):
    number = start
    while True:
        yield number
        number += step


def cycle(iterable):
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object):
    while True:
        yield object


def repeat(object, times):
    for _ in range(times):
        yield object


def accumulate(iterable) -> Iterator:
    return accumulate(iterable, lambda a, b: a + b)


def accumulate(iterable, *, initial) -> Iterator:
    return accumulate(iterable, lambda a, b: a + b, initial=initial)


def accumulate(iterable, func):
    source = iter(iterable)
    for first in source:
        yield from accumulate(source, func, initial=first)
        return


def accumulate(iterable, func, *, initial):
    total = initial
    yield total
    for item in iterable:
        total = func(total, item)
        yield total


def chain(first, second):
    yield from first
    yield from second


def chain(first, second, third):
    yield from first
    yield from second
    yield from third


def chain(*iterables):
    for iterable in iterables:
        yield from iterable


def chain__from_iterable(iterables):
    for iterable in iterables:
        yield from iterable


def compress(data, selectors):
    for item, is_selected in zip(data, selectors):
        if is_selected:
            yield item


def filterfalse(predicate, iterable):
    for item in iterable:
        if (not item) if predicate is None else (not predicate(item)):
            yield item


def takewhile(predicate, iterable):
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate, iterable):
    has_begun = False
    for item in iterable:
        has_begun = has_begun or not predicate(item)
        if has_begun:
            yield item


def starmap(function, iterable):
    for arguments in iterable:
        yield function(*arguments)


def islice(iterable, stop) -> Iterator:
    return islice(iterable, 0, stop)


def islice(iterable, start, stop, step=1):
    first = start or 0
    stride = 1 if step is None else step
    if first < 0 or (stop or 0) < 0 or stride < 1:
        _fail("islice() takes no negative bound, and only a positive step", "")
    if first == 0 and stop == 0:
        return
    for index, item in enumerate(iterable):
        if index >= first and (stop is None or index < stop) and (index - first) % stride == 0:
            yield item
        if stop is not None and index + 1 >= max(first, stop):
            return


def pairwise(iterable):
    source = iter(iterable)
    for earlier in source:
        for later in source:
            yield earlier, later
            earlier = later


def zip_longest(first, second):
    others = iter(second)
    for item in first:
        yield item, next(others, None)
    for other in others:
        yield None, other


def zip_longest(first, second, *, fillvalue):
    others = iter(second)
    for item in first:
        yield item, next(others, fillvalue)
    for other in others:
        yield fillvalue, other


def zip_longest(*iterables, fillvalue=None):
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [list(islice(source, 1)) for source in sources]
        if not any(row):
            return
        yield tuple(taken[0] if taken else fillvalue for taken in row)


def tee(iterable, n=2) -> tuple:
    source = iter(iterable)
    seen = []

    def follow():
        for index in count():
            seen.extend(islice(source, 1 if index == len(seen) else 0))
            if index == len(seen):
                return
            yield seen[index]

    return tuple([follow() for _ in range(n)])


def groupby(iterable) -> Iterator:
    return groupby(iterable, lambda item: item)


def groupby(iterable, key):
    source = iter(iterable)
    # This holds the next item after its key, once that has been looked at.
    ahead = []
    groups_passed = 0

    def has_more():
        if not ahead:
            for item in source:
                ahead.append((key(item), item))
                break
        return bool(ahead)

    # A group has no more items once a later one has been asked for.
    def group(number, wanted):
        while number == groups_passed and has_more() and ahead[0][0] == wanted:
            yield ahead.pop()[1]

    while has_more():
        current = ahead[0][0]
        yield current, group(groups_passed, current)
        groups_passed += 1
        while has_more() and ahead[0][0] == current:
            ahead.pop()


# Combinatorics. All come in the lexicographic order of the indices.


def product(first, second) -> Iterator:
    return _pairs(list(first), list(second))


def product(first, second, third) -> Iterator:
    return ((a, b, c) for (a, b), c in product(product(first, second), third))


def product(*iterables, repeat=1) -> Iterator:
    _refuse_negative(repeat)
    return _products([list(iterable) for iterable in iterables] * repeat)


def _pairs(firsts, seconds):
    for a in firsts:
        for b in seconds:
            yield a, b


def _products(pools):
    if not all(pools):
        return
    indices = [0] * len(pools)
    while True:
        yield tuple(pool[index] for pool, index in zip(pools, indices))
        place = len(pools) - 1
        while place >= 0 and indices[place] == len(pools[place]) - 1:
            indices[place] = 0
            place -= 1
        if place < 0:
            return
        indices[place] += 1


def combinations(iterable, r) -> Iterator:
    _refuse_negative(r)
    return _selections(list(iterable), r, 1)


def combinations_with_replacement(iterable, r) -> Iterator:
    _refuse_negative(r)
    return _selections(list(iterable), r, 0)


def _selections(pool, size, gap):
    # Each index is at least `gap` above the one before it.
    if size > 0 and gap * (size - 1) >= len(pool):
        return
    indices = [gap * place for place in range(size)]
    while True:
        yield tuple(pool[index] for index in indices)
        place = size - 1
        while place >= 0 and indices[place] == len(pool) - 1 - gap * (size - 1 - place):
            place -= 1
        if place < 0:
            return
        indices[place] += 1
        for later in range(place + 1, size):
            indices[later] = indices[later - 1] + gap


def permutations(iterable, r=None) -> Iterator:
    pool = list(iterable)
    _refuse_negative(r or 0)
    return _arrangements(pool, len(pool) if r is None else r)


def _arrangements(pool, size):
    if size > len(pool):
        return
    indices = list(range(len(pool)))
    while True:
        yield tuple(pool[indices[place]] for place in range(size))
        # With the unused indices descending, the next permutation of them all changes one of those in use.
        indices[size:] = indices[size:][::-1]
        place = len(pool) - 2
        while place >= 0 and indices[place] > indices[place + 1]:
            place -= 1
        if place < 0:
            return
        larger = len(pool) - 1
        while indices[larger] < indices[place]:
            larger -= 1
        indices[place], indices[larger] = indices[larger], indices[place]
        indices[place + 1 :] = indices[:place:-1]


def _refuse_negative(size):
    if size < 0:
        _fail("the number of items to take cannot be negative", "")
