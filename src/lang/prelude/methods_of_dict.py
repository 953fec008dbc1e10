# The methods and operators of dicts, defaultdicts and Counters. A Counter's own come first.


def update(counts: Counter, other: dict | defaultdict | Counter):
    for key, count in list(other.items()):
        counts[key] += count


def update(counts: Counter, iterable):
    for key in iterable:
        counts[key] += 1


def subtract(counts: Counter, other: dict | defaultdict | Counter):
    for key, count in list(other.items()):
        counts[key] -= count


def subtract(counts: Counter, iterable):
    for key in iterable:
        counts[key] -= 1


def total(counts: Counter):
    return sum(counts.values())


def most_common(counts: Counter):
    return sorted(counts.items(), key=lambda entry: entry[1], reverse=True)


def most_common(counts: Counter, n):
    return counts.most_common()[: None if n is None else max(n, 0)]


def elements(counts: Counter):
    for key, count in counts.items():
        for _ in range(count):
            yield key


def __pos__(a: Counter):
    return collections.Counter({key: count for key, count in a.items() if count > 0})


def __neg__(a: Counter):
    return collections.Counter({key: -count for key, count in a.items() if count < 0})


def __add__(a: Counter, b: Counter):
    result = a.copy()
    result += b
    return result


def __sub__(a: Counter, b: Counter):
    result = a.copy()
    result -= b
    return result


def __or__(a: Counter, b: Counter):
    result = a.copy()
    result |= b
    return result


def __and__(a: Counter, b: Counter):
    result = a.copy()
    result &= b
    return result


def __iadd__(a: Counter, b: Counter):
    a.update(b)
    return _without_nonpositive(a)


def __isub__(a: Counter, b: Counter):
    a.subtract(b)
    return _without_nonpositive(a)


def __ior__(a: Counter, b: Counter):
    for key, count in b.items():
        if count > a[key]:
            a[key] = count
    return _without_nonpositive(a)


def __iand__(a: Counter, b: Counter):
    for key, count in a.items():
        a[key] = min(count, b[key])
    return _without_nonpositive(a)


def _without_nonpositive(counts):
    for key in [key for key, count in counts.items() if count <= 0]:
        del counts[key]
    return counts


def __le__(a: Counter, b: Counter):
    return all(a[key] <= b[key] for key in a) and all(a[key] <= b[key] for key in b)


def __ge__(a: Counter, b: Counter):
    return b <= a


def __lt__(a: Counter, b: Counter):
    return a <= b and not b <= a


def __gt__(a: Counter, b: Counter):
    return b < a


def __eq__(a: Counter, b: Counter):
    return a <= b and b <= a


def __ne__(a: Counter, b: Counter):
    return not a == b


# Those of all dicts.


def __eq__(a: dict | defaultdict | Counter, b: dict | defaultdict | Counter):
    return dict(a) == dict(b)


def __ne__(a: dict | defaultdict | Counter, b: dict | defaultdict | Counter):
    return not a == b


def __or__(a: dict | defaultdict, b: dict | defaultdict):
    result = a.copy()
    result.update(b)
    return result


def __ior__(a: dict | defaultdict, b):
    a.update(b)
    return a


def update(table: dict | defaultdict, other: dict | defaultdict | Counter):
    for key, value in other.items():
        table[key] = value


def update(table: dict | defaultdict, pairs):
    for key, value in pairs:
        table[key] = value


def setdefault(table: dict | defaultdict | Counter, key, default=None):
    if key not in table:
        table[key] = default
    return table[key]


def pop(table: dict | defaultdict | Counter, key):
    if key not in table:
        _fail("the dict does not have this key", "a second argument gives a default instead")
    value = table[key]
    del table[key]
    return value


def pop(table: dict | defaultdict | Counter, key, default):
    return table.pop(key) if key in table else default


def popitem(table: dict | defaultdict | Counter):
    if not table:
        _fail("cannot pop from an empty dict", "")
    key = _last_key(table)
    return key, table.pop(key)
