# The methods and operators of sets and frozensets, and those that the views of a dict share with them.


def remove(members: set, x):
    if x not in members:
        _fail("the set does not have this member", "discard() lets that pass")
    members.discard(x)


def pop(members: set):
    if not members:
        _fail("cannot pop from an empty set", "")
    least = _first_key(members)
    members.discard(least)
    return least


def update(members: set, iterable):
    for x in iterable:
        members.add(x)


def update(members: set, first, second):
    members.update(first)
    members.update(second)


def update(members: set, *iterables):
    for iterable in iterables:
        members.update(iterable)


def difference_update(members: set, iterable):
    for x in list(iterable):
        members.discard(x)


def intersection_update(members: set, iterable):
    members.difference_update(members.difference(iterable))


def symmetric_difference_update(members: set, iterable):
    for x in set(iterable):
        if x in members:
            members.discard(x)
        else:
            members.add(x)


def union(members: set | frozenset, iterable):
    result = members.copy()
    for x in iterable:
        result.add(x)
    return result


def union(members: set | frozenset, first, second):
    return members.union(first).union(second)


def union(members: set | frozenset, *iterables):
    return members.union([x for iterable in iterables for x in iterable])


def intersection(members: set | frozenset, iterable):
    result = _empty_set_like(members)
    for x in iterable:
        if x in members:
            result.add(x)
    return result


def intersection(members: set | frozenset, first, second):
    return members.intersection(first).intersection(second)


def intersection(members: set | frozenset, *iterables):
    result = members.copy()
    for iterable in iterables:
        result = result.intersection(iterable)
    return result


def difference(members: set | frozenset, iterable):
    result = members.copy()
    for x in iterable:
        result.discard(x)
    return result


def difference(members: set | frozenset, first, second):
    return members.difference(first).difference(second)


def difference(members: set | frozenset, *iterables):
    return members.difference([x for iterable in iterables for x in iterable])


def symmetric_difference(members: set | frozenset, iterable):
    result = members.copy()
    for x in set(iterable):
        if x in members:
            result.discard(x)
        else:
            result.add(x)
    return result


def isdisjoint(members: set | frozenset | dict_keys | dict_items, iterable):
    return not any(x in members for x in iterable)


def issubset(members: set | frozenset, iterable):
    return members <= set(iterable)


def issuperset(members: set | frozenset, iterable):
    return all(x in members for x in iterable)


def __or__(a: set | frozenset, b: set | frozenset):
    return a.union(b)


def __and__(a: set | frozenset, b: set | frozenset):
    if len(b) <= len(a):
        return a.intersection(b)
    result = _empty_set_like(a)
    for x in a:
        if x in b:
            result.add(x)
    return result


def __sub__(a: set | frozenset, b: set | frozenset):
    return a.difference(a & b)


def __xor__(a: set | frozenset, b: set | frozenset):
    return a.symmetric_difference(b)


def __or__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return set(a) | set(b)


def __and__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return {x for x in a if x in b}


def __sub__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return {x for x in a if x not in b}


def __xor__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return set(a) ^ set(b)


def __or__(a: dict_keys | dict_items, iterable):
    return a | set(iterable)


def __and__(a: dict_keys | dict_items, iterable):
    return a & set(iterable)


def __sub__(a: dict_keys | dict_items, iterable):
    return a - set(iterable)


def __xor__(a: dict_keys | dict_items, iterable):
    return a ^ set(iterable)


def __ior__(a: set, b: set | frozenset):
    a.update(b)
    return a


def __iand__(a: set, b: set | frozenset):
    a.difference_update(a - b)
    return a


def __isub__(a: set, b: set | frozenset):
    a.difference_update(b)
    return a


def __ixor__(a: set, b: set | frozenset):
    a.symmetric_difference_update(b)
    return a


def __ior__(a: frozenset, b: set | frozenset):
    return a | b


def __iand__(a: frozenset, b: set | frozenset):
    return a & b


def __isub__(a: frozenset, b: set | frozenset):
    return a - b


def __ixor__(a: frozenset, b: set | frozenset):
    return a ^ b


def __le__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return len(a) <= len(b) and all(x in b for x in a)


def __lt__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return len(a) < len(b) and a <= b


def __ge__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return b <= a


def __gt__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return b < a


def __eq__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return len(a) == len(b) and a <= b


def __ne__(a: set | frozenset | dict_keys | dict_items, b: set | frozenset | dict_keys | dict_items):
    return not a == b
