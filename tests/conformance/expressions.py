"""Writes random expressions of a given type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

import grammar
from grammar import BOOL, INT, STR, ListType, TupleType, Type


@dataclass(frozen=True)
class Function:
    """A random helper. Before these parameters it takes `log`, and a recursive one also the depth that is left."""

    name: str
    parameters: list[tuple[str, Type]]
    result: Type
    is_recursive: bool


@dataclass(frozen=True)
class Scope:
    """What an expression may use."""

    variables: dict[str, Type] = field(default_factory=dict)
    depth: int = 0  # How many more forms may be nested.
    has_effects: bool = False

    def deeper(self) -> "Scope":
        return replace(self, depth=self.depth - 1)

    def with_variables(self, more: dict[str, Type]) -> "Scope":
        return replace(self, variables=self.variables | more)

    def names_of(self, wanted: Type) -> list[str]:
        return [name for name, type_ in self.variables.items() if type_ == wanted]


def with_parts(type_: Type) -> list[Type]:
    """Lists the type and all types within it."""
    if isinstance(type_, ListType):
        return [type_, *with_parts(type_.item)]
    if isinstance(type_, TupleType):
        return [type_, *(part for item in type_.items for part in with_parts(item))]
    return [type_]


class ExpressionWriter:
    """Every expression can stand as an operand without further brackets."""

    def __init__(self, random: Random) -> None:
        self.random = random
        others = [part for type_ in random.sample(grammar.OTHER_TYPES, 2) for part in with_parts(type_)]
        self.types = list(dict.fromkeys(grammar.COMMON_TYPES + others))
        self.item_types = [type_.item for type_ in self.types if isinstance(type_, ListType)]
        self.functions: list[Function] = []
        # Each of these expressions reads a constant of the file, and gives no way to change it.
        self.constants: dict[str, Type] = {}
        self._names = grammar.PLAIN_NAMES + random.sample(grammar.CLASHING_NAMES, 24)
        self._last_tag = 0

    def one_in(self, count: int) -> bool:
        return self.random.randrange(count) == 0

    def new_name(self, scope: Scope) -> str:
        name = self.random.choice(self._names)
        while name in scope.variables:
            name += self.random.choice("_12")
        return name

    def new_global_name(self) -> str:
        """Gives a name that no variable will have, and so none will hide."""
        candidates = [name for name in grammar.CLASHING_NAMES if name not in self._names and name[-1] not in "_12"]
        taken = [function.name for function in self.functions] + re.findall(r"\w+", " ".join(self.constants))
        return self.random.choice([name for name in candidates if name not in taken])

    def fill(self, forms: list[str], about: Type, scope: Scope) -> str:
        """Picks one of the forms that the scope allows, and fills its holes. `about` is the form's T."""
        if not scope.has_effects:
            forms = [form for form in forms if not any(effect in form for effect in grammar.EFFECTS)]
        inner = scope.deeper()
        holes: dict[str, Callable[[], str]] = {
            "int": lambda: self.expression(INT, inner),
            "bool": lambda: self.expression(BOOL, inner),
            "str": lambda: self.expression(STR, inner),
            "T": lambda: self.expression(about, inner),
            "list": lambda: self.expression(ListType(about), inner),
            "place": lambda: self.place(ListType(about), inner),
            "iter": lambda: self.iterable(about, inner),
            "ints": lambda: self.iterable(INT, inner),
            "bools": lambda: self.iterable(BOOL, inner),
            "strs": lambda: self.iterable(STR, inner),
            "pure": lambda: self.iterable(about, replace(inner, has_effects=False), is_for_helper=True),
            "truth": lambda: self.truth(inner),
            "small": lambda: self.fill(grammar.SMALL_FORMS, about, inner),
            "index": lambda: self.fill(grammar.INDEX_FORMS, about, inner),
            "either": lambda: self.fill(grammar.EITHER_FORMS, about, inner),
            "slice": lambda: self.fill(grammar.SLICE_FORMS, about, inner),
            "compare": lambda: self.random.choice(grammar.COMPARISONS),
            "tag": self._new_tag,
        }
        return re.sub(r"\$(\w+)", lambda hole: holes[hole[1]](), self.random.choice(forms))

    def truth(self, scope: Scope) -> str:
        return self.fill(grammar.TRUTH_FORMS, self.random.choice(self.types), replace(scope, depth=scope.depth + 1))

    def expression(self, wanted: Type, scope: Scope) -> str:
        if scope.depth <= 0 or self.one_in(6):
            return self._leaf(wanted, scope)

        callable_functions = [function for function in self.functions if function.result == wanted]
        if callable_functions and scope.has_effects and self.one_in(4):
            return self.call(self.random.choice(callable_functions), scope)
        if self.one_in(5):
            return self.fill(grammar.GENERIC_FORMS, wanted, scope)
        if wanted in self.item_types and self.one_in(4):
            return self.fill(grammar.ITEM_FORMS, wanted, scope)
        if wanted in grammar.FORMS_OF_TYPE and self.one_in(8):
            return self.fill(grammar.FORMS_OF_TYPE[wanted], wanted, scope)

        if isinstance(wanted, TupleType):
            return self._tuple(wanted, scope.deeper())
        if isinstance(wanted, ListType):
            if self.one_in(4):
                return f"[{self._comprehension(wanted.item, scope)}]"
            return self.fill(grammar.LIST_FORMS, wanted.item, scope)
        if wanted == STR and self.one_in(8):
            return self._f_string(scope)
        forms = {INT: grammar.INT_FORMS, BOOL: grammar.BOOL_FORMS, STR: grammar.STR_FORMS}[wanted]
        return self.fill(forms, self.random.choice(self.item_types), scope)

    def place(self, wanted: Type, scope: Scope) -> str:
        """Gives a variable or a part of one, if there is any of this type."""
        places = self._places(wanted, scope)
        return f"({self.random.choice(places)})" if places else self._literal(wanted, scope)

    def iterable(self, item: Type, scope: Scope, is_for_helper: bool = False) -> str:
        if isinstance(item, TupleType) and scope.depth >= 0 and self.one_in(2):
            if len(item.items) == 2 and item.items[0] == INT and self.one_in(2):
                start = self.fill(["", ", $small", ", start=$small"], INT, scope)
                return f"enumerate({self.iterable(item.items[1], scope)}{start})"
            return f"zip({', '.join(self.iterable(part, scope) for part in item.items)})"
        if scope.depth >= 0 and self.one_in(3):
            return f"({self._comprehension(item, scope)})"
        if item in grammar.ITERABLE_FORMS_OF_TYPE and not is_for_helper and self.one_in(3):
            return self.fill(grammar.ITERABLE_FORMS_OF_TYPE[item], item, scope)
        return self.fill(grammar.ITERABLE_FORMS, item, scope)

    def loop_header(self, scope: Scope) -> tuple[str, Scope]:
        """Gives `for TARGET in ITERABLE`, and the scope of the loop's body."""
        item = self.random.choice(self.item_types)
        if scope.depth > 0 and self.one_in(3):
            item = TupleType((self.random.choice([INT, *self.item_types]), item))
        iterable = self.iterable(item, scope)
        target, inner = self.new_target(item, scope, may_be_whole=item in self.types)
        return f"for {target} in {iterable}", inner

    def new_target(self, type_: Type, scope: Scope, may_be_whole: bool = True) -> tuple[str, Scope]:
        """Gives a new name, or a pattern of them that unpacks the type, and the scope that has them."""
        if not isinstance(type_, TupleType) or (may_be_whole and self.one_in(2)):
            name = self.new_name(scope)
            return name, scope.with_variables({name: type_})

        targets = []
        for item in type_.items:
            target, scope = self.new_target(item, scope)
            targets.append(target)
        return f"({', '.join(targets)})", scope

    def call(self, function: Function, scope: Scope, depth_left: str = "2") -> str:
        arguments = [self.expression(type_, scope.deeper()) for _, type_ in function.parameters]
        if self.one_in(4):
            arguments = [f"{name}={argument}" for (name, _), argument in zip(function.parameters, arguments)]
            self.random.shuffle(arguments)
        leading = ["log", depth_left] if function.is_recursive else ["log"]
        return f"{function.name}({', '.join(leading + arguments)})"

    def _new_tag(self) -> str:
        self._last_tag += 1
        return str(self._last_tag)

    def _places(self, wanted: Type, scope: Scope) -> list[str]:
        places = []
        waiting = list(scope.variables.items())
        while waiting:
            text, type_ = waiting.pop()
            if type_ == wanted:
                places.append(text)
            elif isinstance(type_, TupleType):
                waiting += [(f"{text}[{index}]", item) for index, item in enumerate(type_.items)]
            elif isinstance(type_, ListType) and isinstance(wanted, ListType):
                waiting.append((f"{text}[{self.random.choice([0, -1])}]", type_.item))
        return places

    def _leaf(self, wanted: Type, scope: Scope) -> str:
        constants = [text for text, type_ in self.constants.items() if type_ == wanted]
        if constants and self.one_in(8):
            return self.random.choice(constants)
        if self.one_in(6 if isinstance(wanted, ListType) else 3):
            return self._literal(wanted, scope)
        return self.place(wanted, scope)

    def _literal(self, wanted: Type, scope: Scope) -> str:
        inner = replace(scope, depth=0)
        if isinstance(wanted, TupleType):
            return self._tuple(wanted, inner)
        if isinstance(wanted, ListType):
            return f"[{', '.join(self.expression(wanted.item, inner) for _ in range(self.random.randint(1, 3)))}]"
        if wanted == BOOL:
            return self.random.choice(["True", "False"])
        if wanted == STR:
            return repr(self.random.choice(grammar.AWKWARD_STRINGS if self.one_in(6) else grammar.STRINGS))
        return f"({self.random.choice(grammar.LARGE_INTS if self.one_in(8) else grammar.SMALL_INTS)})"

    def _tuple(self, wanted: TupleType, scope: Scope) -> str:
        return f"({', '.join(self.expression(item, scope) for item in wanted.items)})"

    def _comprehension(self, item: Type, scope: Scope) -> str:
        scope = scope.deeper()
        if scope.variables and self.one_in(6):
            # The first loop may hide a variable, which its own iterable still sees.
            name = self.random.choice(list(scope.variables))
            type_ = self.random.choice(self.item_types)
            clauses = f"for {name} in {self.iterable(type_, scope)}"
            scope = scope.with_variables({name: type_})
        else:
            clauses, scope = self.loop_header(scope)

        if self.one_in(3):
            clauses += f" if {self.truth(scope)}"
        if self.one_in(6):
            header, scope = self.loop_header(scope)
            clauses += f" {header}"
        return f"{self.expression(item, replace(scope, depth=max(scope.depth, self.random.randrange(2))))} {clauses}"

    def _f_string(self, scope: Scope) -> str:
        fields = [self.expression(self.random.choice(self.types), scope.deeper()) for _ in range(2)]
        # Before Python 3.12, few strings may stand in a field.
        if any(quote in text for text in fields for quote in "'\""):
            return f"(str({fields[0]}) + str({fields[1]}))"
        return f"f'{{{fields[0]}}}{{{{-{{{fields[1]}}}'"
