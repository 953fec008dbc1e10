"""Makes CPython raise where a rule file has an error that Python lacks, and stops programs that run away."""

import ast
import math
import operator
from collections import Counter, deque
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

    def __init__(self, has_infinity: bool) -> None:
        self._has_infinity = has_infinity
        self._steps = 0

    def names(self) -> dict[str, Any]:
        return {
            "_checked": self._checked,
            "_operand": self._operand,
            "abs": lambda value: self._checked(abs(value)),
            "next": _next,
            "sum": self._sum,
        }

    def begin_statement(self) -> None:
        self._steps = 0

    def _checked(self, value: Any) -> Any:
        self._steps += 1
        if self._steps > MOST_STEPS_IN_A_STATEMENT:
            raise TooCostly
        if isinstance(value, int):
            if value not in INTS_OF_64_BITS:
                raise OverflowError("the result does not fit in 64 bits")
            if self._has_infinity and abs(value) >= INTS_OF_64_BITS[-1]:
                raise TooCostly
        elif isinstance(value, (str, list, range)):
            if value[LONGEST_SEQUENCE:]:
                raise TooCostly
        elif isinstance(value, tuple):
            for item in value:
                self._checked(item)
        elif isinstance(value, (set, frozenset, dict, deque)):
            # A Counter adds and repeats by its counts, where no check can follow it.
            counts = value.values() if isinstance(value, Counter) else []
            if len(value) > LONGEST_SEQUENCE or any(abs(count) > LONGEST_SEQUENCE for count in counts):
                raise TooCostly
        elif isinstance(value, float):
            if not math.isinf(value):
                raise ArithmeticError("the result is a float")
        elif hasattr(type(value), "__next__") and not isinstance(value, _CheckedIterator):
            return _CheckedIterator(self._checked, value)
        return value

    def _operand(self, value: Any) -> Any:
        return _RightOperand(value, self._checked) if isinstance(value, (int, float)) else value

    def _sum(self, values: Iterable[Any], start: Any = 0) -> Any:
        """Python's `sum`, in which every partial sum must fit too."""

        def watched() -> Iterator[Any]:
            total = start
            for value in values:
                total = self._checked(total + value)
                yield value

        return sum(watched(), start)


def _next(iterator: Iterator[Any], *default: Any) -> Any:
    """Python's `next`, but with an error that `map` and its kin do not take for the end of their own items."""
    try:
        return next(iterator, *default)
    except StopIteration:
        raise IndexError("the iterator has no more items") from None


class _CheckedIterator:
    """Checks and counts the items of an iterator, which a built-in could otherwise walk for ever."""

    def __init__(self, check: Callable[[Any], Any], source: Iterator[Any]) -> None:
        self._check = check
        self._source = source

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return self._check(next(self._source))


class _RightOperand:
    """Checks the result of `x += value` and its kin, and leaves their order of evaluation to Python."""

    def __init__(self, value: float, check: Callable[[Any], Any]) -> None:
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

    def __init__(self, unchecked_name: str, is_body: bool) -> None:
        self._unchecked_name = unchecked_name
        self._is_body = is_body

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            is_checked = isinstance(node.ctx, ast.Load) and node.id != self._unchecked_name
            return _call("_checked", node) if is_checked else node

        if isinstance(node, ast.Nonlocal) and self._is_body:
            return ast.copy_location(ast.Global(node.names), node)

        self.generic_visit(node)
        is_element = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)
        if isinstance(node, ast.expr) and (is_element or isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Call))):
            return _call("_checked", node)
        if isinstance(node, ast.AugAssign) and isinstance(node.op, self.GROWING_OPERATORS):
            node.value = _call("_operand", node.value)
        return node


def _call(function: str, argument: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), argument)
    return ast.copy_location(ast.Call(name, [argument], []), argument)


def compile_guarded(source: str, unchecked_name: str, is_body: bool) -> CodeType:
    """The code needs the names of a `Guard`. The variable `unchecked_name` may grow to any length.

    A piece of a function's body runs as the top of a module, so there `nonlocal` becomes `global`.
    """
    code: CodeType = compile(_AddChecks(unchecked_name, is_body).visit(ast.parse(source)), "<random>", "exec")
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
