# `collections`. The methods of its classes are with those of lists and dicts.

deque = builtins._deque


def Counter():
    return _counter()


def Counter(iterable):
    counts = _counter()
    counts.update(iterable)
    return counts


def defaultdict(default_factory) -> defaultdict:
    return _defaultdict(default_factory)


def defaultdict(default_factory, entries) -> defaultdict:
    table = _defaultdict(default_factory)
    table.update(entries)
    return table
