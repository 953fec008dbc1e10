"""Writes random expressions of a given type."""

import re
from dataclasses import replace
from random import Random

import compounds
import grammar
import imports
from compounds import FORMS_OF_KIND
from scope import Function, Scope
from value_types import BOOL, COST, DICT_KINDS, INT, PAIR, STR, TRAITS, Compound, Kind, ListType, TupleType, Type
from value_types import ScalarType, is_ordered, is_printable, with_parts

MODULES_IN_A_PROGRAM = 3
RESULTS_OF_KEYS: list[Type] = [INT, INT, BOOL, STR, PAIR]
TYPE_OF_HOLE: dict[str, Type] = {"int": INT, "bool": BOOL, "str": STR}
FORMS_OF_HOLE = {
    "small": grammar.SMALL_FORMS,
    "index": grammar.INDEX_FORMS,
    "either": grammar.EITHER_FORMS,
    "slice": grammar.SLICE_FORMS,
    "compare": grammar.COMPARISONS,
    "specifier": grammar.SPECIFIERS,
}
FORMS_OF_SCALAR = {INT: grammar.INT_FORMS, BOOL: grammar.BOOL_FORMS, STR: grammar.STR_FORMS}


class ExpressionWriter:
    """Every expression can stand as an operand without further brackets."""

    def __init__(self, random: Random) -> None:
        self.random = random
        families = random.sample(compounds.FAMILIES, random.choice([0, 1, 1, 1, 2, 2]))
        chosen = [random.choice(family) for family in families] + random.sample(grammar.OTHER_TYPES, 2 - len(families))
        self.types = list(
            dict.fromkeys(grammar.COMMON_TYPES + [part for type_ in chosen for part in with_parts(type_)])
        )
        self.item_types = [type_.item for type_ in self.types if isinstance(type_, ListType)]
        self.compounds = [type_ for type_ in self.types if isinstance(type_, Compound)]
        self.has_infinity = COST in self.types

        # A variable that a closure shares has one type. So a program either has closures, or reuses its names.
        self.has_closures = bool(self.compounds) or self.has_infinity or self.one_in(3)

        # No form of this program may hold one of these texts.
        modules = random.sample(imports.OPTIONAL_MODULES, MODULES_IN_A_PROGRAM) + ["math"] * self.has_infinity
        self._banned = [f"{module}." for module in imports.OPTIONAL_MODULES if module not in modules]
        self._banned += [grammar.EDGE_OF_INTS] * self.has_infinity
        self._banned += [] if self.has_closures else grammar.SIGNS_OF_CLOSURES

        # Each of these expressions reads a constant of the file, and gives no way to change it.
        self.constants: dict[str, Type] = {}
        needed_builtins = ["float"] * self.has_infinity + ["tuple"] * bool(self.compounds)
        self._clashing_names = [name for name in grammar.CLASHING_NAMES if name not in needed_builtins]
        self._names = grammar.PLAIN_NAMES + random.sample(self._clashing_names, 24)
        self._used_names: set[str] = set()
        self._last_tag = 0

    def one_in(self, count: int) -> bool:
        return self.random.randrange(count) == 0

    def new_name(self, scope: Scope) -> str:
        name = self.random.choice(self._names)
        while name in scope.variables or (self.has_closures and name in self._used_names):
            name += self.random.choice("_12")
        self._used_names.add(name)
        return name

    def new_global_name(self) -> str:
        """Gives a name that no variable will have, and so none will hide."""
        candidates = [name for name in self._clashing_names if name not in self._names and name[-1] not in "_12"]
        name = self.random.choice(candidates)
        while name in self._used_names:
            name += "0"
        self._used_names.add(name)
        return name

    def fill(self, forms: list[str], about: Type, scope: Scope, whole: Compound | None = None) -> str:
        """Picks one of the forms that are allowed here, and fills its holes. `about` is the form's T."""
        form = self._pick(forms, about, scope, whole)
        if "$" not in form:
            return form

        inner = scope.deeper().without_assignments() if " for " in form else scope.deeper()
        other = self.random.choice(self.item_types)
        if whole and "$known" in form:
            form = re.sub(r"\$known", lambda _: self.random.choice(compounds.KNOWN_KEY_FORMS), form)
        own = self.place(whole, inner) if whole and "$own" in form else ""

        def filled(hole: re.Match[str]) -> str:
            if hole[1] == "own":
                return own
            return (whole and self._hole_of_compound(hole[1], whole, inner)) or self._hole(hole[1], about, other, inner)

        return re.sub(r"\$(\w+)", filled, form)

    def fill_compound(self, forms: list[str], whole: Compound, scope: Scope) -> str:
        return self.fill(forms, whole.item, scope, whole)

    def truth(self, scope: Scope) -> str:
        return self.fill(grammar.TRUTH_FORMS, self.random.choice(self.types), replace(scope, depth=scope.depth + 1))

    def expression(self, wanted: Type, scope: Scope) -> str:
        if scope.depth <= 0 or self.one_in(6):
            return self._leaf(wanted, scope)

        callable_functions = [function for function in scope.functions if function.result == wanted]
        if callable_functions and self.one_in(3):
            return self.call(self.random.choice(callable_functions), scope)
        if self.one_in(12) and (names := [name for name in scope.names_of(wanted) if name in scope.assignable]):
            return f"({self.random.choice(names)} := {self.expression(wanted, scope.deeper())})"
        if self.compounds and self.one_in(2):
            whole = self.random.choice(self.compounds)
            if forms := compounds.forms_giving(wanted, whole):
                return self.fill_compound(forms, whole, scope)
        if self.one_in(5):
            return self.fill(grammar.GENERIC_FORMS, wanted, scope)
        if wanted in self.item_types and self.one_in(4):
            return self.fill(grammar.ITEM_FORMS, wanted, scope)
        if wanted in grammar.FORMS_OF_TYPE and self.one_in(8):
            return self.fill(grammar.FORMS_OF_TYPE[wanted], wanted, scope)

        if wanted == COST:
            return self.fill(grammar.COST_FORMS, wanted, scope)
        if isinstance(wanted, Compound):
            return self.fill_compound(FORMS_OF_KIND[wanted.kind].wholes, wanted, scope)
        if isinstance(wanted, TupleType):
            return self._tuple(wanted, scope.deeper())
        if isinstance(wanted, ListType):
            if self.one_in(4):
                return f"[{self._comprehension(wanted.item, scope)}]"
            return self.fill(grammar.LIST_FORMS, wanted.item, scope)
        if wanted == STR and self.one_in(8):
            return self._f_string(scope)
        return self.fill(FORMS_OF_SCALAR[wanted], self.random.choice(self.item_types), scope)

    def place(self, wanted: Type, scope: Scope) -> str:
        """Gives a variable or a part of one, if there is any of this type."""
        places = self._places(wanted, scope)
        return f"({self.random.choice(places)})" if places else self._literal(wanted, scope)

    def iterable(self, item: Type, scope: Scope) -> str:
        generators = [function for function in scope.functions if function.result == Compound(Kind.ITERATOR, item)]
        if generators and scope.depth >= 0 and self.one_in(3):
            return self.call(self.random.choice(generators), scope)
        if self.compounds and scope.depth >= 0 and not self.one_in(3):
            whole = self.random.choice(self.compounds)
            if forms := compounds.forms_walking(item, whole):
                return self.fill_compound(forms, whole, scope)
        if self.has_closures and scope.depth >= 0 and self.one_in(5):
            return self._lazy(item, scope)
        if isinstance(item, TupleType) and scope.depth >= 0 and self.one_in(2):
            if len(item.items) == 2 and item.items[0] == INT and self.one_in(2):
                start = self.fill(["", ", $small", ", start=$small"], INT, scope)
                return f"enumerate({self.iterable(item.items[1], scope)}{start})"
            return f"zip({', '.join(self.iterable(part, scope) for part in item.items)})"
        if scope.depth >= 0 and self.one_in(3):
            return f"({self._comprehension(item, scope)})"
        if item in grammar.ITERABLE_FORMS_OF_TYPE and self.one_in(3):
            return self.fill(grammar.ITERABLE_FORMS_OF_TYPE[item], item, scope)
        return self.fill(grammar.ITERABLE_FORMS, item, scope)

    def loop_header(self, scope: Scope) -> tuple[str, Scope]:
        """Gives `for TARGET in ITERABLE`, and the scope of the loop's body."""
        item = self.random.choice(self.item_types + [whole.item for whole in self.compounds])
        dicts = [TupleType((whole.item, whole.value)) for whole in self.compounds if whole.value]
        if dicts and self.one_in(3):
            item = self.random.choice(dicts)
        elif scope.depth > 0 and self.one_in(3):
            item = TupleType((self.random.choice([INT, *self.item_types]), item))
        iterable = self.iterable(item, scope.without_assignments())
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
        if function.has_default and self.one_in(2):
            arguments.pop()
        if self.one_in(4):
            arguments = [f"{name}={argument}" for (name, _), argument in zip(function.parameters, arguments)]
            self.random.shuffle(arguments)
        elif arguments and self.one_in(8):
            arguments = [f"*({', '.join(arguments)},)"]
        leading = ["log"] * function.takes_log + [depth_left] * function.is_recursive
        return f"{function.name}({', '.join(leading + arguments)})"

    def _pick(self, forms: list[str], about: Type, scope: Scope, whole: Compound | None) -> str:
        """Every list of forms has one that is always allowed."""
        banned = self._banned if scope.has_effects else self._banned + grammar.EFFECTS
        while True:
            traits, _, form = self.random.choice(forms).rpartition("@")
            tested = whole.value if whole and whole.value else about
            if not any(text in form for text in banned) and all(TRAITS[trait](tested) for trait in traits.split()):
                return form

    def _hole(self, name: str, about: Type, other: Type, scope: Scope) -> str:
        match name:
            case "int" | "bool" | "str" | "T":
                return self.expression(TYPE_OF_HOLE.get(name, about), scope)
            case "ints" | "bools" | "strs":
                return self.iterable(TYPE_OF_HOLE[name[:-1]], scope)
            case "list":
                return self.expression(ListType(about), scope)
            case "place":
                return self.place(ListType(about), scope)
            case "iter":
                return self.iterable(about, scope)
            case "pure":
                return self.iterable(about, replace(scope, has_effects=False, functions=()))
            case "any":
                return self.iterable(other, scope)
            case "lazy":
                return self._lazy(about, scope)
            case "map":
                return self._lambda([other], about, scope)
            case "fold":
                return self._lambda([about, about], about, scope)
            case "key":
                return self._lambda([about], self.random.choice(RESULTS_OF_KEYS), scope)
            case "rank":
                return self._lambda([about], self.random.choice(RESULTS_OF_KEYS), Scope(depth=scope.depth))
            case "test":
                return self._lambda([about], self.random.choice([BOOL, BOOL, about]), scope)
            case "truth":
                return self.truth(scope)
            case "relation":
                return self.random.choice(grammar.COMPARISONS if is_ordered(about) else ["==", "!="])
            case "tag":
                return self._new_tag()
        return self.fill(FORMS_OF_HOLE[name], about, scope)

    def _hole_of_compound(self, name: str, whole: Compound, scope: Scope) -> str:
        """Gives an empty string for a hole that all forms may have."""
        value = whole.value or whole.item
        match name:
            case "self":
                return self.expression(whole, scope)
            case "V":
                return self.expression(value, scope)
            case "pairs":
                return self.iterable(TupleType((whole.item, value)), scope)
            case "lambda":
                return self._lambda([whole.item], value, scope)
            case "factory":
                is_class = value in compounds.CLASS_OF_TYPE and self.one_in(2)
                return compounds.CLASS_OF_TYPE[value] if is_class else self._lambda([], value, scope)
            case "loop":
                return self._comprehension(whole.item, scope)
            case "entries":
                clauses, inner = self._clauses(scope)
                return f"{self.expression(whole.item, inner)}: {self.expression(value, inner)} {clauses}"
        return ""

    def _lazy(self, item: Type, scope: Scope) -> str:
        has_own_forms = item in grammar.LAZY_FORMS_OF_TYPE and self.one_in(4)
        return self.fill(grammar.LAZY_FORMS_OF_TYPE[item] if has_own_forms else grammar.LAZY_FORMS, item, scope)

    def _lambda(self, parameters: list[Type], result: Type, scope: Scope) -> str:
        # Its body sees few of the variables around it, so that it is likely to use its parameters.
        seen = {name: type_ for name, type_ in scope.variables.items() if self.one_in(2)}
        names = []
        for type_ in parameters:
            names.append(self.new_name(scope))
            scope = scope.with_variables({names[-1]: type_})
            seen[names[-1]] = type_
        if len(seen) > len(names) and self.one_in(6):
            # A default keeps the value that a variable has now.
            kept = next(iter(seen))
            names.append(f"{kept}={kept}")
        depth = max(scope.depth, self.random.randrange(2)) if scope.depth >= 0 else 0
        inner = replace(scope.without_assignments(), variables=seen, depth=depth)
        return f"(lambda {', '.join(names)}: {self.expression(result, inner)})"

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
            elif isinstance(type_, ScalarType) or isinstance(wanted, ScalarType) or wanted not in with_parts(type_):
                continue
            elif isinstance(type_, ListType) or type_.kind in (Kind.DEQUE, Kind.VARYING_TUPLE):
                waiting.append((f"{text}[{self.random.choice([0, -1])}]", type_.item))
            elif type_.kind in DICT_KINDS and type_.value:
                key = self._literal(type_.item, Scope()) if type_.kind == Kind.DEFAULTDICT else f"list({text})[-1]"
                waiting.append((f"{text}[{key}]", type_.value))
        return places

    def _leaf(self, wanted: Type, scope: Scope) -> str:
        constants = [text for text, type_ in self.constants.items() if type_ == wanted]
        if constants and self.one_in(8):
            return self.random.choice(constants)
        if self.one_in(6 if isinstance(wanted, (ListType, Compound)) else 3):
            return self._literal(wanted, scope)
        return self.place(wanted, scope)

    def _literal(self, wanted: Type, scope: Scope) -> str:
        inner = replace(scope, depth=0)
        if isinstance(wanted, TupleType):
            return self._tuple(wanted, inner)
        if isinstance(wanted, ListType):
            return f"[{', '.join(self.expression(wanted.item, inner) for _ in range(self.random.randint(1, 3)))}]"
        if isinstance(wanted, Compound):
            return self.fill_compound(FORMS_OF_KIND[wanted.kind].literals, wanted, inner)
        if wanted == COST and self.one_in(2):
            return self.random.choice(grammar.INFINITIES)
        if wanted == BOOL:
            return self.random.choice(["True", "False"])
        if wanted == STR:
            return repr(self.random.choice(grammar.AWKWARD_STRINGS if self.one_in(6) else grammar.STRINGS))
        return f"({self.fill(grammar.LARGE_INTS if self.one_in(8) else grammar.SMALL_INTS, INT, scope)})"

    def _tuple(self, wanted: TupleType, scope: Scope) -> str:
        return f"({', '.join(self.expression(item, scope) for item in wanted.items)})"

    def _comprehension(self, item: Type, scope: Scope) -> str:
        clauses, inner = self._clauses(scope)
        return f"{self.expression(item, inner)} {clauses}"

    def _clauses(self, scope: Scope) -> tuple[str, Scope]:
        """Gives the clauses of a comprehension, and the scope of its item."""
        scope = scope.deeper()
        if scope.variables and self.one_in(6):
            # The first loop may hide a variable, which its own iterable still sees.
            name = self.random.choice(list(scope.variables))
            type_ = self.random.choice(self.item_types)
            clauses = f"for {name} in {self.iterable(type_, scope.without_assignments())}"
            scope = scope.with_variables({name: type_})
        else:
            clauses, scope = self.loop_header(scope)

        if self.one_in(3):
            clauses += f" if {self.truth(scope)}"
        if self.one_in(6):
            header, scope = self.loop_header(scope)
            clauses += f" {header}"
        return clauses, replace(scope, depth=max(scope.depth, self.random.randrange(2)))

    def _f_string(self, scope: Scope) -> str:
        types = self.random.choices([type_ for type_ in self.types if is_printable(type_)], k=2)
        fields = [self.expression(type_, scope.deeper()) for type_ in types]
        # Before Python 3.12, few strings may stand in a field.
        if any(quote in text for text in fields for quote in "'\""):
            return f"(str({fields[0]}) + str({fields[1]}))"
        specifier = f":{self.random.choice(grammar.SPECIFIERS)}" if types[1] == INT else ""
        return f"f'{{({fields[0]})}}{{{{-{{({fields[1]}){specifier}}}'"
