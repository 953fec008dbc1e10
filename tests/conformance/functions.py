"""Writes random functions, at the top of a file or inside another."""

import ast
from dataclasses import replace

from expressions import ExpressionWriter
from scope import Function, Scope
from statements import BLOCK_DEPTH, Context, StatementWriter, indented
from value_types import Compound, Kind, Type, is_hashable

CACHES = ["@functools.cache", "@functools.lru_cache(None)", "@functools.lru_cache(maxsize=None)"]


class FunctionWriter:
    def __init__(self, expressions: ExpressionWriter, statements: StatementWriter) -> None:
        self._expressions = expressions
        self._statements = statements
        self._random = expressions.random

    def function(self, outer: Scope, is_nested: bool) -> tuple[list[str], Scope]:
        """Gives the lines of a function, and the scope in which it can be called."""
        expressions = self._expressions
        scope = outer
        parameters = []
        for _ in range(self._random.randint(1, 3)):
            parameters.append((expressions.new_name(scope), self._random.choice(expressions.types)))
            scope = scope.with_variables(dict(parameters))
        result = self._result()

        # What a cache holds and what the top of a file makes are constants, which a program must not change.
        is_immutable = all(is_hashable(type_) for type_ in [result, *dict(parameters).values()])
        is_cached = is_immutable and expressions.one_in(2)
        has_default = (is_nested or is_hashable(parameters[-1][1])) and expressions.one_in(3)
        takes_log = not is_nested and not is_cached
        function = Function(
            expressions.new_global_name(), parameters, result, expressions.one_in(2), takes_log, has_default
        )
        if is_cached and not is_nested:
            scope = replace(scope, has_effects=False, functions=())

        names = [*["log"] * takes_log, *["depth"] * function.is_recursive, *dict(parameters)]
        if has_default:
            names[-1] += f"={expressions.place(parameters[-1][1], outer.without_assignments())}"
        body = self._body(function, scope, may_nest=not is_nested)
        decorators = [self._random.choice(CACHES)] if is_cached else []
        lines = [*decorators, *_definition(function.name, names, body, outer)]
        return lines, replace(outer, functions=(*outer.functions, function))

    def closure(self, type_: Compound, outer: Scope) -> tuple[list[str], Scope]:
        """Gives the lines of a nested function, and the scope in which its name is a variable of this type."""
        assert type_.value
        name, parameter = self._expressions.new_name(outer), self._expressions.new_name(outer)
        function = Function(name, [], type_.value, is_recursive=False, takes_log=False, has_default=False)
        body = self._body(function, outer.with_variables({parameter: type_.item}), may_nest=False)
        return _definition(name, [parameter], body, outer), outer.with_variables({name: type_})

    def _result(self) -> Type:
        expressions = self._expressions
        if expressions.has_closures and expressions.one_in(5):
            return Compound(Kind.ITERATOR, self._random.choice(expressions.item_types))
        return self._random.choice(expressions.compounds * 2 + expressions.types)

    def _body(self, function: Function, scope: Scope, may_nest: bool) -> list[str]:
        expressions, result = self._expressions, function.result
        is_generator = isinstance(result, Compound) and result.kind == Kind.ITERATOR and not expressions.one_in(4)
        context = Context(scope, BLOCK_DEPTH - 1, result=result, is_generator=is_generator)

        body = []
        if function.is_recursive:
            body += ["if depth <= 0:", f"    {self._statements.return_(context)}"]
            name = expressions.new_name(scope)
            body.append(f"{name} = {expressions.call(function, scope.without_assignments(), 'depth - 1')}")
            scope = scope.with_variables({name: result})
        if may_nest and isinstance(result, Compound) and result.kind == Kind.FUNCTION:
            lines, scope = self.closure(result, scope)
            body += lines
        for _ in range(self._random.randint(0, 2)):
            lines, scope = self._statements.statement(replace(context, scope=scope))
            body += lines

        context = replace(context, scope=scope)
        if is_generator:
            return [*body, *self._statements.for_(context), self._statements.yield_(context)]
        if isinstance(result, Compound) and result.kind == Kind.OPTIONAL and expressions.one_in(2):
            # A function that falls off its end gives None.
            return [*body, f"if {expressions.truth(scope)}:", f"    {self._statements.return_(context)}"]
        return [*body, f"return {expressions.expression(result, scope)}"]


def _definition(name: str, parameters: list[str], body: list[str], outer: Scope) -> list[str]:
    nodes = ast.walk(ast.parse("\n".join(body)))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    shared = [variable for variable in outer.variables if variable in assigned]
    declaration = [f"nonlocal {', '.join(shared)}"] if shared else []
    return [f"def {name}({', '.join(parameters)}):", *indented([*declaration, *body])]
