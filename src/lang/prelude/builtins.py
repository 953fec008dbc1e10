# The built-ins that the rule language can express. This directory is the prelude: each file is a module that rule files
# can import, apart from this one and those called methods_of_*, whose functions take their receiver first.
#
# - A function is parsed only when a file uses it. It is found by its `def` line, and ends at the next line that is not
#   indented. A line `name = literal` is a constant, and `name = builtins.other` stands for that built-in.
# - Several functions may have one name. A call runs the first that takes its arguments, by their number, their keywords
#   and the classes in the annotations. A built-in of lang/ir/builtins.cpp comes before them all.
# - A parameter with the annotation `range` gets the start, stop and step of a `range(...)` that is written in the call.
# - A function that keeps an argument after it has returned must be a generator, or have an annotated result.
# - A default must be a literal. `key=None` and the like count as left out, and `key=cmp_to_key(f)` becomes `_order=f`.
# - `dict.fromkeys` is called `dict__fromkeys` here. Names that start with an underscore are hidden from rule files.
# - An error in here is shown at the call in the rule file.


def divmod(a, b):
    return a // b, a % b


def gcd(*integers):
    common = 0
    for n in integers:
        common = gcd(common, n)
    return common


def range(*bounds):
    if len(_spread(bounds, 1, 3)) == 1:
        return range(bounds[0])
    return range(bounds[0], bounds[1], bounds[2] if len(bounds) == 3 else 1)


def round(number: int):
    return +number


# Ordering.


def sorted(iterable, *, key, reverse=False):
    items = list(iterable)
    # The index keeps ties in their order, also when the whole is reversed.
    ranks = sorted([(key(item), -k if reverse else k) for k, item in enumerate(items)], reverse=reverse)
    return [items[abs(k)] for _, k in ranks]


def sorted(iterable, *, _order, reverse=False):
    items = list(iterable)
    return _merge_sort(items[::-1], _order)[::-1] if reverse else _merge_sort(items, _order)


def _merge_sort(items, order):
    if len(items) < 2:
        return items
    left = _merge_sort(items[: len(items) // 2], order)
    right = _merge_sort(items[len(items) // 2 :], order)
    merged = []
    taken = 0
    for item in left:
        while taken < len(right) and order(right[taken], item) < 0:
            merged.append(right[taken])
            taken += 1
        merged.append(item)
    return merged + right[taken:]


def _best(iterable, key, is_max):
    # A list of one item spares the result the type of None.
    best = []
    for item in iterable:
        rank = key(item)
        if not best:
            best.append((rank, item))
        elif rank > best[0][0] if is_max else rank < best[0][0]:
            best[0] = rank, item
    return [item for _, item in best]


def _found(best):
    if not best:
        _fail("min() or max() of an empty sequence", "give it a 'default='")
    return best[0]


def _rivals(values):
    if len(values) < 2:
        _fail("min() and max() take two or more values, or one sequence", "leave out the '*'")
    return values


def min(iterable, *, key):
    return _found(_best(iterable, key, False))


def min(iterable, *, key, default):
    best = _best(iterable, key, False)
    return best[0] if best else default


def min(iterable, *, _order):
    return _found(sorted(iterable, _order=_order))


def min(*values):
    return min(_rivals(values))


def min(*values, key):
    return min(_rivals(values), key=key)


def max(iterable, *, key):
    return _found(_best(iterable, key, True))


def max(iterable, *, key, default):
    best = _best(iterable, key, True)
    return best[0] if best else default


def max(iterable, *, _order):
    return _found(sorted(iterable, _order=_order, reverse=True))


def max(*values):
    return max(_rivals(values))


def max(*values, key):
    return max(_rivals(values), key=key)


# Iterators that are kept as values. Inside these, each name means the built-in that runs in place.


def iter(iterable: Iterator) -> Iterator:
    return iterable


def iter(iterable: range) -> Iterator:
    return (k for k in range(iterable[0], iterable[1], iterable[2]))


def iter(iterable: set | dict | defaultdict | Counter | dict_keys | dict_values | dict_items) -> Iterator:
    return _unless_resized(iterable, len(iterable))


def iter(iterable):
    yield from iterable


def iter(function, sentinel):
    while (item := function()) != sentinel:
        yield item


def _unless_resized(table, size):
    if len(table) != size:
        _fail("this changed its size while an iterator went through it", "go through a copy, as in list(...)")
    yield from table


def enumerate(iterable, start=0):
    yield from enumerate(iterable, start)


def reversed(sequence: range) -> Iterator:
    return _backwards(sequence[0], sequence[1], _step(sequence[2]))


def reversed(sequence: list) -> Iterator:
    return _down_from(sequence, len(sequence) - 1)


def reversed(sequence):
    yield from reversed(sequence)


def _backwards(start, stop, step):
    yield from reversed(range(start, stop, step))


def _step(step):
    # A range refuses a step of zero when it is made, and not only when it is walked.
    len(range(0, 0, step))
    return step


def _down_from(items, index):
    while 0 <= index < len(items):
        yield items[index]
        index -= 1


def zip(first, second):
    yield from zip(first, second)


def zip(first, second, third):
    yield from zip(first, second, third)


def zip(first, second, third, fourth):
    yield from zip(first, second, third, fourth)


def zip(*iterables):
    sources = [iter(iterable) for iterable in iterables]
    while sources:
        row = []
        for source in sources:
            for item in source:
                row.append(item)
                break
            else:
                return
        yield tuple(row)


def map(function, iterable):
    for item in iterable:
        yield function(item)


def map(function, first, second):
    for a, b in zip(first, second):
        yield function(a, b)


def map(function, first, second, third):
    for a, b, c in zip(first, second, third):
        yield function(a, b, c)


def filter(function, iterable):
    for item in iterable:
        if function(item):
            yield item


# Text.


def repr(value):
    return str([value])[1:-1]


def hex(number: int):
    return format(number, "#x")


def oct(number: int):
    return format(number, "#o")


def format(value):
    return str(value)


def format(value: int, specifier):
    if not specifier:
        return str(value)
    fill, align, rest = _alignment(specifier)
    sign, rest = _leading(rest, "+- ")
    prefix, rest = _leading(rest, "#")
    fill, width, rest = _width(fill, rest)
    separator, kind = _leading(rest, ",_")
    if kind == "c" and not (sign or prefix or separator):
        return _padded(chr(value), fill, align or ">", width)
    if kind not in ("", "d", "b", "o", "x", "X") or (separator == "," and kind not in ("", "d")):
        _fail(f"the format {specifier!r} is not supported for an int", "the types are b, c, d, o, x and X")

    base = 2 if kind == "b" else 8 if kind == "o" else 16 if kind in ("x", "X") else 10
    head = ("-" if value < 0 else sign.strip("-")) + ("0" + kind if prefix and base != 10 else "")
    digits = _digits(value, base, "0123456789ABCDEF" if kind == "X" else "0123456789abcdef")
    align = align or ("=" if fill == "0" else ">")
    group = 3 if base == 10 else 4
    while separator and fill + align == "0=" and len(head + _grouped(digits, separator, group)) < width:
        digits = "0" + digits
    digits = _grouped(digits, separator, group)
    if align == "=":
        return head + _padded(digits, fill, ">", width - len(head))
    return _padded(head + digits, fill, align, width)


def format(value: str, specifier):
    fill, align, rest = _alignment(specifier)
    fill, width, kind = _width(fill, rest)
    if kind not in ("", "s") or align == "=":
        _fail(f"the format {specifier!r} is not supported for a str", "it may have a fill, an alignment and a width")
    return _padded(value, fill, align or "<", width)


def _alignment(specifier):
    if len(specifier) > 1 and specifier[1] in "<>^=":
        return specifier[0], specifier[1], specifier[2:]
    align, rest = _leading(specifier, "<>^=")
    return "", align, rest


def _leading(text, characters):
    return (text[0], text[1:]) if text and text[0] in characters else ("", text)


def _width(fill, text):
    rest = text.lstrip("0123456789")
    return fill or ("0" if text.startswith("0") else " "), int(text[: len(text) - len(rest)] or "0"), rest


def _digits(number, base, alphabet):
    # The least int has no opposite, so this works on negative numbers.
    rest = min(number, -number) if number > 0 else number
    digits = ""
    while rest < 0 or not digits:
        digit = -(rest % -base)
        digits = alphabet[digit] + digits
        rest = (rest + digit) // base
    return digits


def _grouped(digits, separator, size):
    return separator.join(digits[max(end - size, 0) : end] for end in range(len(digits), 0, -size)[::-1])


def _padded(text, fill, align, width):
    room = max(width - len(text), 0)
    before = room if align == ">" else room // 2 if align == "^" else 0
    return fill * before + text + fill * (room - before)


def _only_field(values: tuple):
    return _spread(values, 1, 1)[0]


def _only_field(value):
    return value


def _ascii(text):
    if not text.isascii():
        _fail("the case and the class of a character are known only for ASCII", "")
    return text


# What is called on a class.


def dict__fromkeys(keys, value=None):
    return {key: value for key in keys}


def str__maketrans(old: str, new: str):
    return str__maketrans(old, new, "")


def str__maketrans(old: str, new: str, removed: str):
    if len(old) != len(new):
        _fail("the first two arguments of maketrans() must have one length", "")
    table = {ord(a): ord(b) for a, b in zip(old, new)}
    for c in removed:
        table[ord(c)] = None
    return table


def str__maketrans(table: dict):
    return {ord(c): new for c, new in table.items()}


def set__union(first, *others):
    return first.union(*others)


def set__intersection(first, *others):
    return first.intersection(*others)
