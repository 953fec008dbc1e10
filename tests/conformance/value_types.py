"""The types of random programs, and what may be done with a value of each."""

import enum
from collections.abc import Callable
from dataclasses import dataclass


class Kind(enum.Enum):
    SET = enum.auto()
    FROZENSET = enum.auto()
    DEQUE = enum.auto()
    VARYING_TUPLE = enum.auto()
    DICT = enum.auto()
    DEFAULTDICT = enum.auto()
    COUNTER = enum.auto()
    OPTIONAL = enum.auto()
    ITERATOR = enum.auto()
    FUNCTION = enum.auto()


@dataclass(frozen=True)
class ScalarType:
    name: str


@dataclass(frozen=True)
class ListType:
    item: "Type"


@dataclass(frozen=True)
class TupleType:
    items: tuple["Type", ...]


@dataclass(frozen=True)
class Compound:
    """A dict maps `item` to `value`, and so does a function. The other kinds have no `value`."""

    kind: Kind
    item: "Type"
    value: "Type | None" = None


Type = ScalarType | ListType | TupleType | Compound

INT = ScalarType("int")
BOOL = ScalarType("bool")
STR = ScalarType("str")
COST = ScalarType("int or infinity")
INTS = ListType(INT)
PAIR = TupleType((INT, INT))

DICT_KINDS = (Kind.DICT, Kind.DEFAULTDICT, Kind.COUNTER)


def with_parts(type_: Type) -> list[Type]:
    """Lists the type and all types within it."""
    if isinstance(type_, ScalarType):
        return [type_]
    if isinstance(type_, TupleType):
        return [type_, *(part for item in type_.items for part in with_parts(item))]
    values = with_parts(type_.value) if isinstance(type_, Compound) and type_.value else []
    return [type_, *with_parts(type_.item), *values]


def kinds_in(type_: Type) -> set[Kind]:
    return {part.kind for part in with_parts(type_) if isinstance(part, Compound)}


def is_data(type_: Type) -> bool:
    """Only such values can be tested for equality, or shown."""
    return not kinds_in(type_) & {Kind.ITERATOR, Kind.FUNCTION}


def is_ordered(type_: Type) -> bool:
    return kinds_in(type_) <= {Kind.VARYING_TUPLE, Kind.DEQUE}


def is_printable(type_: Type) -> bool:
    return kinds_in(type_) <= {Kind.VARYING_TUPLE, Kind.DICT, Kind.OPTIONAL}


def is_hashable(type_: Type) -> bool:
    has_lists = any(isinstance(part, ListType) for part in with_parts(type_))
    return not has_lists and kinds_in(type_) <= {Kind.VARYING_TUPLE, Kind.FROZENSET, Kind.OPTIONAL}


# A form may ask that its T pass some of these tests.
TRAITS: dict[str, Callable[[Type], bool]] = {
    "data": is_data,
    "ordered": is_ordered,
    "printable": is_printable,
    "hashable": is_hashable,
}


def shown(text: str, type_: Type, depth: int = 0) -> str:
    """Gives a printable expression that tells all about the value of `text`, apart from the order of its sets."""
    if is_printable(type_) or isinstance(type_, ScalarType):
        return text
    if isinstance(type_, TupleType):
        return f"({', '.join(shown(f'{text}[{k}]', item, depth) for k, item in enumerate(type_.items))},)"

    name = f"e{depth}"
    item = shown(name, type_.item, depth + 1)
    if isinstance(type_, Compound):
        if type_.kind == Kind.OPTIONAL:
            return f"(None if {text} is None else {shown(text, type_.item, depth)})"
        if type_.value:
            return f"[{shown(name, TupleType((type_.item, type_.value)), depth + 1)} for {name} in {text}.items()]"
        if type_.kind in (Kind.SET, Kind.FROZENSET):
            return f"sorted({text})" if is_ordered(type_.item) else f"sorted([str({item}) for {name} in {text}])"
    return f"list({text})" if item == name else f"[{item} for {name} in {text}]"
