"""The compound types of random programs, and the forms that make, use and change their values.

These forms have the holes of grammar.py, where T is the compound's item, and also these:

    $self     an expression of the compound type
    $own      the same, but where possible one that a variable holds; it is the same one throughout the form
    $V        an expression of the type of a dict's values, or of a function's result
    $pairs    any iterable of pairs of T and V
    $known    a key that $own is likely to have
    $lambda   a function from T to V
    $factory  a function without parameters that gives a V
    $loop     the inside of a comprehension of T
    $entries  the inside of a comprehension of a dict
"""

from dataclasses import dataclass, field, replace

from grammar import where
from value_types import BOOL, COST, INT, INTS, PAIR, STR, Compound, Kind, ListType, TupleType, Type

INT_SET = Compound(Kind.SET, INT)
FROZEN_INTS = Compound(Kind.FROZENSET, INT)
INT_DEQUE = Compound(Kind.DEQUE, INT)
INT_TUPLE = Compound(Kind.VARYING_TUPLE, INT)
INT_OR_NONE = Compound(Kind.OPTIONAL, INT)
INT_DICT = Compound(Kind.DICT, INT, INT)
INT_ITERATOR = Compound(Kind.ITERATOR, INT)
INT_FUNCTION = Compound(Kind.FUNCTION, INT, INT)


def _each(kind: Kind, *items: Type) -> list[Type]:
    return [Compound(kind, item) for item in items]


def _lists(*items: Type) -> list[Type]:
    return [ListType(item) for item in items]


def _to_int(kind: Kind, *keys: Type) -> list[Type]:
    return [Compound(kind, key, INT) for key in keys]


def _from_int(kind: Kind, *values: Type) -> list[Type]:
    return [Compound(kind, INT, value) for value in values]


# A program has one type from each of at most two families, since each type makes it slower to compile.
FAMILIES: list[list[Type]] = [
    [
        *_each(Kind.SET, INT, STR, PAIR, FROZEN_INTS, INT_TUPLE, INT_OR_NONE, BOOL),
        *_lists(INT_SET, FROZEN_INTS),
        TupleType((INT_SET, FROZEN_INTS)),
    ],
    [
        *_to_int(Kind.DICT, INT, STR, PAIR, FROZEN_INTS, INT_TUPLE, INT_OR_NONE),
        *_from_int(Kind.DICT, INTS, BOOL, INT_DICT, ListType(INT_SET), INT_DEQUE),
        ListType(INT_DICT),
        Compound(Kind.DICT, TupleType((STR, FROZEN_INTS)), STR),
    ],
    [*_from_int(Kind.DEFAULTDICT, INT, INTS, INT_SET, INT_DICT), *_to_int(Kind.COUNTER, INT, STR, PAIR)],
    [
        *_each(Kind.DEQUE, INT, STR, PAIR, INTS, BOOL),
        *_each(Kind.VARYING_TUPLE, INT, STR, INTS, INT_TUPLE),
        *_lists(INT_DEQUE, INT_TUPLE),
        TupleType((INT_TUPLE, INT)),
    ],
    [
        *_lists(*_each(Kind.OPTIONAL, INT, STR, BOOL, INTS, PAIR)),
        *_each(Kind.OPTIONAL, INT, INT_SET, INT_DICT, ListType(INT_OR_NONE)),
        Compound(Kind.DICT, STR, INT_OR_NONE),
        TupleType((INT_OR_NONE, STR)),
    ],
    [
        *_lists(COST, ListType(COST), TupleType((COST, INT)), Compound(Kind.OPTIONAL, COST)),
        Compound(Kind.SET, COST),
        Compound(Kind.DICT, INT, COST),
    ],
    [*_each(Kind.ITERATOR, INT, INT, STR, PAIR, INTS), ListType(INT_ITERATOR)],
    [
        *_from_int(Kind.FUNCTION, INT, INTS, BOOL, INT_FUNCTION, INT_ITERATOR),
        ListType(INT_FUNCTION),
        Compound(Kind.DICT, STR, INT_FUNCTION),
        Compound(Kind.FUNCTION, INTS, STR),
    ],
]


@dataclass(frozen=True)
class Forms:
    """The forms of one kind of compound, by what they give."""

    literals: list[str]
    wholes: list[str]
    ints: list[str] = field(default_factory=list)
    bools: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    iterables_of_items: list[str] = field(default_factory=list)
    iterables_of_values: list[str] = field(default_factory=list)
    iterables_of_pairs: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # These are statements.
    updates: list[str] = field(default_factory=lambda: ["= $self"])  # These follow the target of an assignment.
    empty: tuple[str, str] | None = None  # This is an empty value, and what follows its name to give it an item.


KNOWN_KEY_FORMS = ["$T", "list($own)[$index]", "list($own)[-1]", "next(iter($own))", "next(reversed($own), $T)"]

SET_OPERATORS = ["|", "&", "-", "^"]
SET_METHODS = ["union", "intersection", "difference", "symmetric_difference"]

# Python leaves the order of a set open, so no form lets it show.
FROZENSET = Forms(
    literals=["frozenset([$T])", "frozenset(($T, $T))", "frozenset({$T, $T, $T})"],
    wholes=[
        *["frozenset($iter)", "frozenset($loop)", "($self | {$T})", "($self - {$T})", "$own.copy()"],
        *[f"($self {operator} $self)" for operator in SET_OPERATORS],
        *[f"$own.{method}($iter)" for method in SET_METHODS],
        *["$self.union($iter, $self)", "$self.intersection($self, $iter)"],
    ],
    ints=["len($self)", "sum(1 for e in $own if e != $T)"],
    bools=[
        *["($T in $self)", "($T not in $own)", "($self $compare $self)", "($own $compare set($iter))"],
        *["$self.isdisjoint($iter)", "$self.issubset($list)", "$own.issuperset($list)", "any($self)"],
    ],
    items=["{$T}.pop()", "next(iter({$T}))", *where("ordered", "min($self)", "max($own, default=$T)")],
    iterables_of_items=["[e for e in $list if e in $own]", *where("ordered", "sorted($self)", "sorted($own)")],
    updates=[f"{operator}= $self" for operator in SET_OPERATORS],
)

SET = replace(
    FROZENSET,
    literals=["{$T}", "{$T, $T, $T}", "set([$T, $T])"],
    wholes=["set($iter)", "{$loop}", "{*$iter, $T}", "{*$own}", "($self - set())", *FROZENSET.wholes[2:]],
    changes=[
        *["$own.add($T)", "$own.add($T)", "$own.discard($T)", "$own.remove($T)", "$own.clear()", "$own.update($iter)"],
        *["$own.update($self, $list)", "$own.difference_update($list)", "$own.difference_update($self)"],
        *["$own.intersection_update($self)", "$own.symmetric_difference_update($iter)"],
        *["$own.symmetric_difference_update($self)"],
    ],
    empty=("set()", ".add($T)"),
)

VARYING_TUPLE = Forms(
    literals=["tuple([$T])", "tuple([$T, $T, $T])"],
    wholes=[
        *["tuple($iter)", "tuple($loop)", "(*$iter, $T)", "($T, *$self)", "($self + $self)", "($self + ($T,))"],
        *["($self * $small)", "$self[$slice]", "($self if $truth else ())", "(($T, $T) if $truth else $self)"],
        *["($self or ($T,))", "max(zip(*[$list, $list][:$small]), key=len)"],
    ],
    ints=["len($self)", "$self.count($T)", "$own.index($T)"],
    bools=["($T in $self)", "($self $compare $self)", "($self $compare ($T, $T))", "($self == ())"],
    items=["$self[$index]", "$own[$index]"],
    iterables_of_items=["$self", "$own", "reversed($self)"],
    updates=["+= $self", "+= ($T,)", "*= $small"],
)

DEQUE = Forms(
    literals=["collections.deque([$T])", "collections.deque([$T, $T, $T])"],
    wholes=["collections.deque($iter)", "$own.copy()", "($self + $self)", "($self * $small)"],
    ints=["len($self)", "$self.count($T)", "$own.index($T)"],
    bools=["($T in $self)", "($self $compare $self)"],
    items=["$own[$index]", "$self[$index]", "$own.pop()", "$own.popleft()", "$own.popleft()"],
    iterables_of_items=["$self", "$own", "reversed($own)"],
    changes=[
        *["$own.append($T)", "$own.appendleft($T)", "$own.appendleft($T)", "$own.pop()", "$own.popleft()"],
        *["$own.extend($iter)", "$own.extendleft($iter)", "$own.rotate($int)", "$own.rotate()", "$own.reverse()"],
        *["$own.insert($small, $T)", "$own.remove($T)", "$own[$index] = $T", "del $own[$index]", "$own.clear()"],
        *["$own.append($own.popleft())"],
    ],
    updates=["+= $self", "+= $iter", "*= $small"],
    empty=("collections.deque()", ".appendleft($T)"),
)

DICT = Forms(
    literals=["{$T: $V}", "{$T: $V, $T: $V, $T: $V}"],
    wholes=[
        *["{$entries}", "{$entries}", "dict($pairs)", "dict($self)", "dict.fromkeys($iter, $V)", "$own.copy()"],
        *["($self | $self)", "{$T: $V, $T: $V}", "{**$self, $T: $V}"],
    ],
    ints=["len($self)", "len($own.keys() & set($iter))", "len($own.keys() & $list)", "len($own.values())"],
    bools=[
        *["($T in $self)", "($known not in $own)", "($T in $own.keys())", "($own.get($T) is None)"],
        *where("data", "($self == $self)", "($own != $self)", "($V in $own.values())", "(($T, $V) in $own.items())"),
    ],
    items=["next(iter($self))", "$own.popitem()[0]", "max($own, key=$key)"],
    values=[
        *["$own[$known]", "$own[$known]", "$self.get($T, $V)", "$own.get($known, $V)", "($own.get($T) or $V)"],
        *["$own.pop($known)", "$own.pop($T, $V)", "$own.setdefault($T, $V)", "$own.popitem()[1]"],
    ],
    iterables_of_items=["$self", "$own", "$own.keys()", "reversed($own)", "list($own)"],
    iterables_of_values=["$self.values()", "$own.values()", "reversed($own.values())"],
    iterables_of_pairs=["$self.items()", "$own.items()", "list($own.items())", "reversed($own.items())"],
    changes=[
        *["$own[$T] = $V", "$own[$T] = $V", "$own[$known] = $V", "del $own[$known]", "del $own[$known]"],
        *["$own[$known] = $own.pop($known)", "$own[$T], $own[$T] = $V, $V", "$own.setdefault($T, $V)"],
        *["$own.update($self)", "$own.popitem()", "$own.pop($T, None)", "$own.clear()"],
    ],
    updates=["|= $self"],
    empty=("{}", "[$T] = $V"),
)

DEFAULTDICT = replace(
    DICT,
    literals=["collections.defaultdict($factory, {$T: $V})"],
    wholes=["collections.defaultdict($factory, $pairs)", "$own.copy()", "($self | {$T: $V})"],
    values=[*DICT.values, *["$own[$T]"] * 5],
    changes=[*DICT.changes, "$own[$T]", "$own.update($pairs)"],
    empty=("collections.defaultdict($factory)", "[$T] = $V"),
)

COUNTER = replace(
    DICT,
    literals=["collections.Counter([$T, $T, $T])", "collections.Counter({$T: $small, $T: $small})"],
    wholes=[
        *["collections.Counter($iter)", "collections.Counter($self)", "$own.copy()", "(+$self)", "(-$self)"],
        *[f"($self {operator} $self)" for operator in "+-|&"],
    ],
    ints=["len($self)", "$self.total()", "$self[$T]", "$own[$T]"],
    bools=[*DICT.bools, "($self $compare $self)"],
    iterables_of_items=[*DICT.iterables_of_items, "$own.elements()"],
    iterables_of_pairs=[*DICT.iterables_of_pairs, "$self.most_common()", "$own.most_common($small)"],
    changes=[
        *[*DICT.changes, "$own[$T] += 1", "$own[$known] -= $small", "del $own[$T]", "$own.update($iter)"],
        *["$own.subtract($iter)", "$own.subtract($self)"],
    ],
    updates=[f"{operator}= $self" for operator in "+-|&"],
    empty=("collections.Counter()", "[$T] += 1"),
)

OPTIONAL = Forms(
    literals=["None", "$T", "$T"],
    wholes=["None", "$T", "($T if $truth else None)", "next(iter($iter), None)", "{0: $T}.get($small)", "first($iter)"],
    bools=["($self is None)", "($own is not None)", "($self == $self)", "($self != $T)", "($self in [None, $T])"],
    items=["($self or $T)", "($T if $own is None else $own)", "($own if $own else $T)", "otherwise($self, $T)"],
    iterables_of_items=["[e for e in [$self, $T, $self] if e is not None]", "filter(None, [$self, $T])"],
)

ITERATOR = Forms(
    literals=["iter([$T, $T, $T])", "iter(($T, $T))"],
    wholes=["iter($iter)", "($loop)", "($loop)", "$lazy", "$lazy", "reversed($place)"],
    bools=["($T in $own)", "(next($own, None) is None)"],
    items=["next($own)", "next($own, $T)", "next($self, $T)"],
    iterables_of_items=["$own", "$own", "$self", "(e for e, _ in zip($own, range($small)))"],
    changes=["next($own)", "next($own, None)"],
)

FUNCTION = Forms(
    literals=["$lambda"],
    wholes=["$lambda", "$lambda", "[$lambda, $self][$either]", "functools.partial(call, $self)"],
    values=["$own($T)", "$own($T)", "$self($T)", "call($self, $T)", "$own(*($T,))"],
    iterables_of_values=["map($self, $iter)", "map($own, $iter)"],
    changes=["$own($T)"],
)

FORMS_OF_KIND = {
    Kind.SET: SET,
    Kind.FROZENSET: FROZENSET,
    Kind.DEQUE: DEQUE,
    Kind.VARYING_TUPLE: VARYING_TUPLE,
    Kind.DICT: DICT,
    Kind.DEFAULTDICT: DEFAULTDICT,
    Kind.COUNTER: COUNTER,
    Kind.OPTIONAL: OPTIONAL,
    Kind.ITERATOR: ITERATOR,
    Kind.FUNCTION: FUNCTION,
}

# Each of these makes the empty value of a type, as the factory of a defaultdict.
CLASS_OF_TYPE: dict[Type, str] = {INT: "int", INTS: "list", INT_SET: "set"}


def forms_giving(wanted: Type, compound: Compound) -> list[str]:
    """Lists the forms that get a value of the wanted type out of the compound."""
    forms = FORMS_OF_KIND[compound.kind]
    results = [(INT, forms.ints), (BOOL, forms.bools), (compound.item, forms.items), (compound.value, forms.values)]
    return [form for type_, some in results if type_ == wanted for form in some]


def forms_walking(item: Type, compound: Compound) -> list[str]:
    """Lists the forms that get an iterable of such items out of the compound."""
    forms = FORMS_OF_KIND[compound.kind]
    results = [(compound.item, forms.iterables_of_items)]
    if compound.value:
        results.append((compound.value, forms.iterables_of_values))
        results.append((TupleType((compound.item, compound.value)), forms.iterables_of_pairs))
    return [form for type_, some in results if type_ == item for form in some]
