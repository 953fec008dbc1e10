"""Writes random statements."""

from dataclasses import dataclass, replace

import grammar
from compounds import FORMS_OF_KIND
from expressions import ExpressionWriter
from scope import Scope
from value_types import DICT_KINDS, INT, Compound, Kind, ListType, TupleType, Type, is_data, shown

# Deeper programs find little more, and are harder to read when they fail.
EXPRESSION_DEPTH = 2
BLOCK_DEPTH = 2


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""

    scope: Scope
    blocks_left: int = BLOCK_DEPTH
    is_in_loop: bool = False
    result: Type | None = None  # The type that a `return` here gives, if there may be one.
    is_generator: bool = False  # The function yields the items of its result instead.


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class StatementWriter:
    """Without `changes_lists`, a program has no side effects, and `export` translates it in other ways."""

    def __init__(self, expressions: ExpressionWriter, changes_lists: bool) -> None:
        self._expressions = expressions
        self._random = expressions.random
        self._changes_lists = changes_lists

    def scope_of(self, variables: dict[str, Type]) -> Scope:
        return Scope(variables, EXPRESSION_DEPTH, self._changes_lists)

    def statement(self, context: Context) -> tuple[list[str], Scope]:
        """Gives the lines of a statement, and the scope after it."""
        one_in = self._expressions.one_in
        context = replace(context, scope=replace(context.scope, assignable=frozenset(context.scope.variables)))
        if context.is_generator and one_in(3):
            return [self.yield_(context)], context.scope
        if not context.result and one_in(40):
            return [f"assert {self._expressions.truth(context.scope)}"], context.scope
        if one_in(4):
            return self.definition(context)
        if context.blocks_left > 0 and one_in(3):
            write = self._random.choice([self._if, self.for_, self.for_, self._while])
            return write(replace(context, blocks_left=context.blocks_left - 1)), context.scope
        if self._changes_lists and self._expressions.compounds and one_in(2):
            whole = self._random.choice(self._expressions.compounds)
            if forms := FORMS_OF_KIND[whole.kind].changes:
                return [self._expressions.fill_compound(forms, whole, context.scope)], context.scope
        if self._changes_lists and one_in(2):
            item = self._random.choice(self._expressions.item_types)
            return [self._expressions.fill(grammar.CHANGE_FORMS, item, context.scope)], context.scope
        if one_in(2):
            return [self._update(context.scope)], context.scope
        return [self._assignment(context.scope)], context.scope

    def definition(self, context: Context, type_: Type | None = None) -> tuple[list[str], Scope]:
        expressions, scope = self._expressions, context.scope
        type_ = type_ or self._random.choice(expressions.types)
        value = expressions.expression(type_, scope)

        if context.blocks_left == BLOCK_DEPTH and not expressions.has_closures and expressions.one_in(8):
            # Outside all blocks, a name may take a new type.
            name = self._random.choice(list(scope.variables))
            return [f"{name} = {value}"], scope.with_variables({name: type_})

        if isinstance(type_, ListType) and self._changes_lists and expressions.one_in(6):
            name, after = expressions.new_target(type_, scope)
            return [f"{name} = []", f"{name}.append({expressions.expression(type_.item, scope)})"], after

        if isinstance(type_, Compound) and (empty := FORMS_OF_KIND[type_.kind].empty) and expressions.one_in(4):
            name, after = expressions.new_target(type_, scope)
            value, addition = (expressions.fill_compound([form], type_, scope) for form in empty)
            return [f"{name} = {value}", name + addition], after

        if isinstance(type_, ListType) and expressions.one_in(8):
            rest, after = expressions.new_target(type_, scope)
            single, after = expressions.new_target(type_.item, after)
            targets = self._random.choice([f"{single}, *{rest}", f"*{rest}, {single}"])
            return [f"{targets} = {expressions.iterable(type_.item, scope)}"], after

        if isinstance(type_, ListType) and expressions.one_in(8):
            targets, after = expressions.new_target(TupleType((type_.item, type_.item)), scope, may_be_whole=False)
            return [f"{targets} = {value}{self._random.choice(['', '[:2]', '[-2:]'])}"], after

        target, after = expressions.new_target(type_, scope)
        return [f"{target} = {value}"], after

    def return_(self, context: Context) -> str:
        if context.is_generator or not context.result:
            return "return"
        return f"return {self._expressions.expression(context.result, context.scope.deeper())}"

    def yield_(self, context: Context) -> str:
        assert isinstance(context.result, Compound)
        # When CPython drops a generator, it closes the one that this yields from. So that must not be a shared one.
        forms = ["yield $T", "yield $T", "yield from $list", "yield from (e for e in $iter)"]
        return self._expressions.fill(forms, context.result.item, context.scope)

    def _assignment(self, scope: Scope) -> str:
        names = self._random.sample(list(scope.variables), min(len(scope.variables), self._random.randint(1, 2)))
        values = [self._expressions.expression(scope.variables[name], scope) for name in names]
        return f"{', '.join(names)} = {', '.join(values)}"

    def _update(self, scope: Scope) -> str:
        target, type_ = self._random.choice(list(scope.variables.items()))
        while self._changes_lists and self._expressions.one_in(2):
            if isinstance(type_, ListType) or (isinstance(type_, Compound) and type_.kind == Kind.DEQUE):
                target += self._expressions.fill(["[$index]"], INT, scope)
                type_ = type_.item
            elif isinstance(type_, Compound) and type_.kind in DICT_KINDS and type_.value:
                target += self._expressions.fill(["[$T]", f"[list({target})[$index]]"], type_.item, scope)
                type_ = type_.value

        if isinstance(type_, Compound):
            return f"{target} {self._expressions.fill_compound(FORMS_OF_KIND[type_.kind].updates, type_, scope)}"
        if isinstance(type_, ListType) and self._changes_lists:
            return f"{target} {self._expressions.fill(grammar.LIST_UPDATE_FORMS, type_.item, scope)}"
        forms = grammar.UPDATE_FORMS_OF_TYPE.get(type_, ["= $T"])
        return f"{target} {self._expressions.fill(forms, type_, scope)}"

    def _block(self, context: Context) -> list[str]:
        """The variables that a block defines are not used after it."""
        block = []
        for _ in range(self._random.randint(1, 2)):
            lines, scope = self.statement(context)
            block += lines
            context = replace(context, scope=scope)

        exits = ["break", "continue"] if context.is_in_loop else []
        if context.result:
            exits.append(self.return_(context))
        if exits and self._expressions.one_in(2):
            block += [f"if {self._expressions.truth(context.scope.deeper())}:", f"    {self._random.choice(exits)}"]
            block += self.statement(replace(context, blocks_left=0))[0]
        return indented(block)

    def _optional_else(self, context: Context) -> list[str]:
        return ["else:", *self._block(context)] if self._expressions.one_in(3) else []

    def _if(self, context: Context) -> list[str]:
        lines = [f"if {self._expressions.truth(context.scope)}:", *self._block(context)]
        if self._expressions.one_in(4):
            lines += [f"elif {self._expressions.truth(context.scope)}:", *self._block(context)]
        return lines + self._optional_else(context)

    def for_(self, context: Context) -> list[str]:
        header, scope = self._expressions.loop_header(context.scope)
        # The trace shows each round, even of a loop whose body changes nothing else.
        name, type_ = list(scope.variables.items())[-1]
        trace = [f"    out += str([{shown(name, type_)}])"] if is_data(type_) and not context.result else []
        if context.is_generator:
            trace = [f"    {self.yield_(replace(context, scope=scope))}"]
        body = self._block(replace(context, scope=scope, is_in_loop=True))
        return [f"{header}:", *trace, *body, *self._optional_else(context)]

    def _while(self, context: Context) -> list[str]:
        rounds = f"rounds{context.blocks_left}"
        condition = self._expressions.fill([f"{rounds} < 3", f"$truth and {rounds} < 4"], INT, context.scope)
        body = self._block(replace(context, is_in_loop=True))
        return [f"{rounds} = 0", f"while {condition}:", f"    {rounds} += 1", *body, *self._optional_else(context)]
