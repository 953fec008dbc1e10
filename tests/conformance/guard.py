"""Makes CPython raise where a rule file has an error that Python lacks, and stops programs that run away."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from types import CodeType
from typing import Any

# These limits keep a random program quick and its output short. They count work, so a seed means the same everywhere.
MOST_STEPS_IN_A_STATEMENT = 5000
LONGEST_SEQUENCE = 120

INTS_OF_64_BITS = range(-(2**63), 2**63)


class TooCostly(Exception):
    """The program has passed one of the limits."""


class Guard:
    """The functions that guarded code calls."""

    def __init__(self) -> None:
        self._steps = 0

    def names(self) -> dict[str, Any]:
        return {"_checked": self._checked, "_operand": self._operand, "sum": self._sum}

    def begin_statement(self) -> None:
        self._steps = 0

    def _checked(self, value: Any) -> Any:
        self._steps += 1
        if self._steps > MOST_STEPS_IN_A_STATEMENT:
            raise TooCostly
        if isinstance(value, int):
            if value not in INTS_OF_64_BITS:
                raise OverflowError("the result does not fit in 64 bits")
        elif isinstance(value, (str, list, range)):
            if value[LONGEST_SEQUENCE:]:
                raise TooCostly
        elif isinstance(value, tuple):
            for item in value:
                self._checked(item)
        elif isinstance(value, float):
            raise ArithmeticError("the result is a float")
        return value

    def _operand(self, value: Any) -> Any:
        return _RightOperand(value, self._checked) if isinstance(value, int) else value

    def _sum(self, values: Iterable[Any], start: Any = 0) -> Any:
        """Python's `sum`, in which every partial sum must fit too."""

        def watched() -> Iterator[Any]:
            total = start
            for value in values:
                total = self._checked(total + value)
                yield value

        return sum(watched(), start)


class _RightOperand:
    """Checks the result of `x += value` and its kin, and leaves their order of evaluation to Python."""

    def __init__(self, value: int, check: Callable[[Any], Any]) -> None:
        self._value = value
        self._check = check

    def __radd__(self, left: Any) -> Any:
        return self._check(left + self._value)

    def __rsub__(self, left: Any) -> Any:
        return self._check(left - self._value)

    def __rmul__(self, left: Any) -> Any:
        return self._check(operator.imul(left, self._value))

    def __rfloordiv__(self, left: Any) -> Any:
        return self._check(left // self._value)

    def __rpow__(self, left: Any) -> Any:
        return self._check(left**self._value)

    def __rlshift__(self, left: Any) -> Any:
        return self._check(left << self._value)


class _AddChecks(ast.NodeTransformer):
    GROWING_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Pow, ast.LShift)

    def __init__(self, unchecked_name: str) -> None:
        self._unchecked_name = unchecked_name

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            is_checked = isinstance(node.ctx, ast.Load) and node.id != self._unchecked_name
            return _call("_checked", node) if is_checked else node

        self.generic_visit(node)
        if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Call)):
            return _call("_checked", node)
        if isinstance(node, ast.AugAssign) and isinstance(node.op, self.GROWING_OPERATORS):
            node.value = _call("_operand", node.value)
        return node


def _call(function: str, argument: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), argument)
    return ast.copy_location(ast.Call(name, [argument], []), argument)


def compile_guarded(source: str, unchecked_name: str) -> CodeType:
    """The code needs the names of a `Guard`. The variable `unchecked_name` may grow to any length."""
    code: CodeType = compile(_AddChecks(unchecked_name).visit(ast.parse(source)), "<random>", "exec")
    return code


def has_literal_overflow(source: str) -> bool:
    """Arithmetic on literals is done when a rule file is loaded, so its overflow is an error even in dead code."""
    arithmetic = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Constant)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.BinOp, ast.UnaryOp)) and all(isinstance(part, arithmetic) for part in ast.walk(node)):
            try:
                value = eval(compile(ast.Expression(node), "<literals>", "eval"))
            except (ArithmeticError, ValueError):
                continue
            if isinstance(value, int) and value not in INTS_OF_64_BITS:
                return True
    return False
