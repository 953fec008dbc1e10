# `bisect`. A search in a range never builds it, so it can find the answer among 10**18 numbers.


def bisect_left(a: range, x, lo=0, hi=None, *, key=None):
    return _search_range(a, lo, hi, lambda n: not (n if key is None else key(n)) < x)


def bisect_left(a, x, lo=0, hi=None):
    hi = _upper_bound(lo, hi, len(a))
    while lo < hi:
        middle = (lo + hi) // 2
        if a[middle] < x:
            lo = middle + 1
        else:
            hi = middle
    return lo


def bisect_left(a, x, lo=0, hi=None, *, key):
    return _search(lo, _upper_bound(lo, hi, len(a)), lambda index: not key(a[index]) < x)


def bisect_right(a: range, x, lo=0, hi=None, *, key=None):
    return _search_range(a, lo, hi, lambda n: x < (n if key is None else key(n)))


def bisect_right(a, x, lo=0, hi=None):
    hi = _upper_bound(lo, hi, len(a))
    while lo < hi:
        middle = (lo + hi) // 2
        if x < a[middle]:
            hi = middle
        else:
            lo = middle + 1
    return lo


def bisect_right(a, x, lo=0, hi=None, *, key):
    return _search(lo, _upper_bound(lo, hi, len(a)), lambda index: x < key(a[index]))


def bisect(a: range, x, lo=0, hi=None, *, key=None):
    return _search_range(a, lo, hi, lambda n: x < (n if key is None else key(n)))


def bisect(a, x, lo=0, hi=None):
    return bisect_right(a, x, lo, hi)


def bisect(a, x, lo=0, hi=None, *, key):
    return bisect_right(a, x, lo, hi, key=key)


def insort_left(a, x, lo=0, hi=None):
    a.insert(bisect_left(a, x, lo, hi), x)


def insort_left(a, x, lo=0, hi=None, *, key):
    a.insert(bisect_left(a, key(x), lo, hi, key=key), x)


def insort_right(a, x, lo=0, hi=None):
    a.insert(bisect_right(a, x, lo, hi), x)


def insort_right(a, x, lo=0, hi=None, *, key):
    a.insert(bisect_right(a, key(x), lo, hi, key=key), x)


def insort(a, x, lo=0, hi=None):
    insort_right(a, x, lo, hi)


def insort(a, x, lo=0, hi=None, *, key):
    insort_right(a, x, lo, hi, key=key)


def _upper_bound(lo, hi, size):
    if lo < 0:
        _fail("lo cannot be negative", "")
    return size if hi is None else +hi


def _search(lo, hi, is_past):
    while lo < hi:
        middle = lo + (hi - lo) // 2
        if is_past(middle):
            hi = middle
        else:
            lo = middle + 1
    return lo


def _search_range(bounds, lo, hi, is_past):
    start, stop, step = bounds
    size = len(range(start, stop, step))

    def is_past_at(index):
        if index >= size:
            _fail("hi is past the end of the range", "")
        return is_past(start + index * step)

    return _search(lo, _upper_bound(lo, hi, size), is_past_at)
