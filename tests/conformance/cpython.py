"""Runs a rule file as the Python program that it is, with a plain search in place of the library's.

It executes the file, so it is for the project's own tests alone. It trusts its input to be valid.
"""

import copy
import inspect
import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

import arithmetic

ALICE = 1
BOB = -1

PURE_BUILTINS: dict[str, Any] = {
    "ALICE": ALICE,
    "BOB": BOB,
    "DRAW": 0,
    "divisors": arithmetic.divisors,
    "gcd": math.gcd,
    "is_prime": arithmetic.is_prime,
    "isqrt": math.isqrt,
    "mex": arithmetic.mex,
    "xor": arithmetic.xor,
}

# A position holds one value for each parameter of `move`.
Position = tuple[Any, ...]


class Rejected(Exception):
    """The condition of a `require` is false."""


class GameOver(Exception):
    """A move has called `win`, `lose` or `finish`."""


class EndOfCases(Exception):
    """`start` has called `stop`."""


class Choice(Exception):
    """A function has reached a `choose` for which no pick is planned. It is run again for each option."""

    def __init__(self, options: int) -> None:
        self.options = options


@dataclass
class Call:
    """What the built-ins know and record during one call of a function of the file."""

    mover: int
    next_mover: int
    picks: list[int] = field(default_factory=list)
    gain: int = 0  # Alice's points and payoff, less Bob's.
    ends_game: bool = False
    returned: Any = None


@dataclass
class Node:
    """A position with its mover. Each move is Alice's gain and the node that follows, unless the game ends."""

    mover: int
    value: float = 0  # It is infinite where play with points never ends.
    moves: list[tuple[int, "Node | None"]] = field(default_factory=list)


def unshared(value: Any) -> Any:
    """Copies a value. Unlike `copy.deepcopy`, it makes two lists of one that is reachable in two ways."""
    if isinstance(value, (list, tuple, deque, set)):
        return type(value)(unshared(item) for item in value)
    if isinstance(value, dict):
        twin = copy.copy(value)
        for key, item in value.items():
            twin[key] = unshared(item)
        return twin
    return value


class Reader:
    """The built-ins that read, for input in which white space separates the values."""

    def __init__(self, text: str) -> None:
        self.words_left = text.split()[::-1]

    def builtins(self) -> dict[str, Callable[..., Any]]:
        return {
            "read": lambda lo, hi: self.number(),
            "read_list": lambda n, lo, hi, distinct=False: self.numbers(n),
            "read_permutation": self.numbers,
            "read_word": lambda letters, min_len, max_len: self.words_left.pop(),
            "read_choice": self.choice,
            "read_edges": lambda n, m: self.pairs(m),
            "read_tree": lambda n: self.pairs(n - 1),
            "end_line": lambda: None,
            "show_as": lambda function: None,
            "limit_sum": lambda value, most: None,
        }

    def number(self) -> int:
        return int(self.words_left.pop())

    def numbers(self, n: int) -> list[int]:
        return [self.number() for _ in range(n)]

    def choice(self, words: Iterable[str]) -> str:
        chosen = self.words_left.pop()
        while any(option.startswith(chosen + " ") for option in words):
            chosen += " " + self.words_left.pop()
        return chosen

    def pairs(self, count: int) -> list[tuple[int, int]]:
        return [(self.number(), self.number()) for _ in range(count)]


class Runner:
    """One run of a rule file on one input."""

    def __init__(self, code: CodeType, text: str) -> None:
        self._reader = Reader(text)
        self._call = Call(ALICE, ALICE)
        self._case_number = 0
        self._endless_payoff = 0
        self._nodes: dict[tuple[str, int], Node] = {}
        self._grundy_values: dict[str, int] = {}

        self._names: dict[str, Any] = PURE_BUILTINS | self._reader.builtins() | self._game_builtins()
        exec(code, self._names)
        self._move = self._names.get("move") or self._names["part_move"]
        self._has_scores = self._names["score"] == self._score and any(
            "score" in inner.co_names for inner in _nested_code(code)
        )

    def output(self, by_claim: bool) -> str:
        cases = self._names.get("CASES", False)
        lines = []
        try:
            if cases == "eof":
                while self._reader.words_left:
                    lines.append(self._run_case(by_claim))
            else:
                for _ in range(self._reader.number() if cases else 1):
                    lines.append(self._run_case(by_claim))
        except EndOfCases:
            pass
        return "".join(line + "\n" for line in lines)

    def _run_case(self, by_claim: bool) -> str:
        self._case_number += 1
        self._nodes.clear()
        self._grundy_values.clear()

        self._endless_payoff = 0
        for function in self._names.values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()

        self._call = Call(ALICE, ALICE)
        returned, variables = _with_variables(self._names["start"])
        position = self._as_position(returned)
        mover = self._call.mover = self._call.next_mover

        if by_claim:
            outcome = next(self._ways(lambda: self._claim(position, variables), mover)).returned
        else:
            value = outcome = self._value_of(*position, mover=mover)
            if "answer" in self._names:
                outcome = next(self._ways(lambda: self._names["answer"](value, *unshared(position)), mover)).returned

        if "answer" not in self._names:
            alice, bob, draw, *_ = list(self._names.get("WORDS", ["Alice", "Bob"])) + ["Draw"]
            outcome = alice if outcome > 0 else bob if outcome < 0 else draw
        items = outcome if isinstance(outcome, (list, tuple)) else [outcome]
        return " ".join(str(item) for item in items)

    def _claim(self, position: Position, variables: dict[str, Any]) -> Any:
        claim = self._names["claim"]
        named = inspect.getfullargspec(inspect.unwrap(claim)).kwonlyargs
        if named:
            return claim(**{name: unshared((self._names | variables)[name]) for name in named})
        return claim(*unshared(position))

    def _as_position(self, returned: Any) -> Position:
        return tuple(returned) if self._move.__code__.co_argcount > 1 else (returned,)

    def _game_builtins(self) -> dict[str, Callable[..., Any]]:
        return {
            "case_number": lambda: self._case_number,
            "choose": self._choose,
            "endless": self._endless,
            "finish": self._finish,
            "lose": lambda: self._finish(-self._call.mover),
            "require": _require,
            "score": self._score,
            "set_turn": self._set_turn,
            "stop": _stop,
            "turn": lambda: self._call.mover,
            "value_of": self._value_of,
            "win": lambda: self._finish(self._call.mover),
        }

    def _choose(self, options: Iterable[Any]) -> Any:
        items = sorted(options) if isinstance(options, (set, frozenset)) else list(options)
        if not self._call.picks:
            raise Choice(len(items))
        return items[self._call.picks.pop(0)]

    def _endless(self, payoff: int) -> None:
        self._endless_payoff = payoff

    def _finish(self, payoff: int) -> None:
        self._call.gain += payoff
        raise GameOver

    def _score(self, points: int) -> None:
        self._call.gain += points * self._call.mover

    def _set_turn(self, player: int) -> None:
        self._call.next_mover = player

    def _ways(self, function: Callable[[], Any], mover: int) -> Iterator[Call]:
        """Gives the calls that nothing rejects, in the order of their choices."""
        plans: list[list[int]] = [[]]
        while plans:
            plan = plans.pop()
            call = self._call = Call(mover, -mover, picks=plan.copy())
            try:
                call.returned = function()
            except Choice as choice:
                plans += [plan + [pick] for pick in reversed(range(choice.options))]
                continue
            except Rejected:
                continue
            except GameOver:
                call.ends_game = True
            yield call

    def _legal_moves(self, position: Position, mover: int) -> list[Call]:
        return list(self._ways(lambda: self._move(*unshared(position)), mover))

    def _value_of(self, *position: Any, mover: int = ALICE) -> int:
        caller = self._call
        if "part_move" in self._names:
            value = mover if self._grundy_of_sum(position[0], position[1:]) else -mover
        else:
            new_nodes: list[Node] = []
            root = self._explore(position, mover, new_nodes)
            is_infinite = self._has_scores and self._endless_payoff != 0
            _find_values(new_nodes, self._endless_payoff * math.inf if is_infinite else self._endless_payoff)
            value = self._endless_payoff if math.isinf(root.value) else int(root.value)
        self._call = caller
        return value

    def _explore(self, position: Position, mover: int, new_nodes: list[Node]) -> Node:
        """Makes the nodes within reach. Those that have moves are listed after their successors, cycles aside."""
        stored = position
        if "canonical" in self._names:
            stored = self._as_position(self._names["canonical"](*unshared(position)))
        key = repr(stored), mover
        if key in self._nodes:
            return self._nodes[key]

        node = self._nodes[key] = Node(mover)
        for move in self._legal_moves(position, mover):
            successor = None
            if not move.ends_game:
                successor = self._explore(self._as_position(move.returned), move.next_mover, new_nodes)
            node.moves.append((move.gain, successor))

        if node.moves:
            new_nodes.append(node)
        elif "result" in self._names:
            self._call = Call(mover, mover)
            node.value = self._names["result"](*unshared(position))
        elif not self._has_scores:
            node.value = -mover
        return node

    def _grundy_of_sum(self, parts: list[Any], fixed: Position) -> int:
        total = 0
        for part in parts:
            key = repr((part, fixed))
            if key not in self._grundy_values:
                moves = self._legal_moves((part, *fixed), ALICE)
                self._grundy_values[key] = arithmetic.mex([self._grundy_of_sum(move.returned, fixed) for move in moves])
            total ^= self._grundy_values[key]
        return total


def _with_variables(function: Callable[[], Any]) -> tuple[Any, dict[str, Any]]:
    """Calls the function, and gives its result and its variables as they stand when it returns."""
    variables: dict[str, Any] = {}

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is function.__code__:
            variables.update(frame.f_locals)

    sys.setprofile(watch)
    try:
        return function(), variables
    finally:
        sys.setprofile(None)


def _find_values(nodes: list[Node], endless: float) -> None:
    """Improves every value from the worth of endless play, until none changes.

    One pass is enough without cycles. With them, what a player can force spreads by at least one node in each pass.
    """
    for node in nodes:
        node.value = endless
    for _ in range(len(nodes) + 1):
        before = [node.value for node in nodes]
        for node in nodes:
            outcomes = [gain + (successor.value if successor else 0) for gain, successor in node.moves]
            node.value = max(outcomes) if node.mover == ALICE else min(outcomes)
        if before == [node.value for node in nodes]:
            return
    raise ValueError("points are scored on a cycle")


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _require(condition: object) -> None:
    if not condition:
        raise Rejected


def _stop() -> None:
    raise EndOfCases
