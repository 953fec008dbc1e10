"""Makes random well-typed scripts from a seed, with CPython's results as their expectations.

The body of `claim` grows one statement at a time, and each is tried under CPython at once. One that raises is left out,
so no index or divisor needs a guard that would hide a fault. It ends a script of its own, which must fail.
"""

import ast
import re
from random import Random
from types import CodeType
from typing import Any

import cpython
import grammar
from expressions import ExpressionWriter, Scope
from grammar import INT, INTS, STR, ListType, Type
from guard import Guard, TooCostly, compile_guarded, has_literal_overflow
from script import Script
from statements import Context, StatementWriter, indented

# A program of this size is about a page long.
STATEMENTS = 10
FUNCTIONS = 2
MOST_FAILING_SCRIPTS = 3

# These are the errors of a program that is well typed. Any other is a fault of the generator.
RUN_TIME_ERRORS = (ArithmeticError, IndexError, ValueError)

# The program collects its output in this variable.
OUTPUT = "out"

TYPES_OF_CONSTANTS: list[Type] = [INT, INT, STR, INTS]
PARAMETERS: dict[str, Type] = {"n": INT, "word": STR, "numbers": INTS}

# The values come from the input, so that no compiler can fold the program into a constant.
GAME = """
def start():
    return read(-9, 9) - read(-9, 9), read_word("ab", 1, 9), read_list(4, -9, 9)

def move(n, word, numbers):
    require(False)
    return n, word, numbers

def answer(value, n, word, numbers):
    return word
"""


class Program:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._expressions = ExpressionWriter(self._random)
        self._statements = StatementWriter(self._expressions, changes_lists=not self._expressions.one_in(5))

        numbers = [self._random.randint(-9, 9) for _ in range(6)]
        word = "".join(self._random.choices("ab", k=self._random.randint(1, 5)))
        self._input = " ".join(map(str, [*numbers[:2], word, *numbers[2:]]))
        self._arguments = {"n": numbers[0] - numbers[1], "word": word, "numbers": numbers[2:]}

        self._definitions: list[str] = []
        self._add_definitions()
        everything = "\n".join([*grammar.HELPERS.values(), *self._definitions])
        self._definitions_code = compile_guarded(everything, OUTPUT)

        self._body: list[str] = []
        self._body_code: list[CodeType] = []
        self._output = ""
        self.failing_scripts: list[str] = []
        self._add_body()

    def script(self) -> str:
        return self._text(self._body, "".join(f"# expect: {line}\n" for line in self._output.split("\n")))

    def _add_definitions(self) -> None:
        for type_ in self._random.sample(TYPES_OF_CONSTANTS, 2):
            name = self._expressions.new_global_name()
            self._definitions.append(f"{name} = {self._expressions.place(type_, Scope())}")
            self._expressions.constants[f"{name}[:]" if isinstance(type_, ListType) else name] = type_

        while len(self._expressions.functions) < FUNCTIONS:
            function, lines = self._statements.function()
            if not has_literal_overflow("\n".join(lines)):
                self._expressions.functions.append(function)
                self._definitions.append("\n".join(lines))

    def _add_body(self) -> None:
        scope = self._statements.scope_of(PARAMETERS)
        self._try_to_add([f"{OUTPUT} = ''", "log = [0]"])

        # Each type gets a variable first, so that later statements have lists to share and to change.
        missing_types = [type_ for type_ in self._expressions.types if type_ not in grammar.COMMON_TYPES]
        for number in range(1, STATEMENTS + 1):
            type_ = missing_types.pop() if missing_types else None
            while True:
                context = Context(scope)
                lines, after = (
                    self._statements.definition(context, type_) if type_ else self._statements.statement(context)
                )
                if self._try_to_add([*lines, self._report(number, lines, after)]):
                    scope = after
                    break
        self._try_to_add([f"{OUTPUT} += f'{{log}}'", self._report(0, list(scope.variables), scope)])

    def _report(self, number: int, lines: list[str], scope: Scope) -> str:
        """Gives a statement that prints the variables that the lines mention. In a list, a string shows its escapes."""
        mentioned = re.findall(r"\w+", " ".join(lines))
        fields = [
            f"{name}={{[{name}]}}" if type_ == STR else f"{name}={{{name}}}"
            for name, type_ in scope.variables.items()
            if name in mentioned
        ]
        if number == 0:
            return f"{OUTPUT} += f' {' '.join(fields)}'"
        return f"{OUTPUT} += f'({number}) {' '.join(fields)}\\n'"

    def _try_to_add(self, lines: list[str]) -> bool:
        if has_literal_overflow("\n".join(lines)):
            return False

        code = compile_guarded("\n".join(lines), OUTPUT)
        guard = Guard()
        names: dict[str, Any] = cpython.PURE_BUILTINS | guard.names()
        exec(self._definitions_code, names)
        variables = names | {name: cpython.unshared(value) for name, value in self._arguments.items()}
        try:
            for statement in [*self._body_code, code]:
                guard.begin_statement()
                exec(statement, variables)
        except TooCostly:
            return False
        except RUN_TIME_ERRORS as error:
            if len(self.failing_scripts) < MOST_FAILING_SCRIPTS:
                self.failing_scripts.append(self._text(self._body + lines, f"# fails: {error!r}\n"))
            return False

        self._body += lines
        self._body_code.append(code)
        self._output = variables[OUTPUT]
        return True

    def _text(self, body: list[str], expectations: str) -> str:
        claim = [f"def claim({', '.join(PARAMETERS)}):", *indented([*body, f"return {OUTPUT}"])]
        code = "\n".join([*self._definitions, *claim])
        helpers = [text for name, text in grammar.HELPERS.items() if f"{name}(" in code]
        # Unparsing drops the needless brackets, which puts the precedence of operators to the test.
        source = ast.unparse(ast.parse("\n".join([GAME, *helpers, code])))
        return f"{source}\n\n# by: claim\n# input: {self._input}\n{expectations}"


def scripts_of(seed: int) -> list[Script]:
    """Gives a script that runs to its end, and then a few that fail."""
    program = Program(seed)
    failing = [Script(f"seed-{seed}-failing-{k}", text) for k, text in enumerate(program.failing_scripts, start=1)]
    return [Script(f"seed-{seed}", program.script()), *failing]
