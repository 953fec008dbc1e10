"""Makes random well-typed scripts from a seed, with CPython's results as their expectations.

The body of `claim` grows one statement at a time, and each is tried under CPython at once. One that raises is left out,
so no index or divisor needs a guard that would hide a fault. It ends a script of its own, which must fail.

In some programs the body is that of `start` instead. Their claim shows only a few of its variables, so a back end may
drop the rest of its work.
"""

import ast
import re
from random import Random
from types import CodeType
from typing import Any

import cpython
import grammar
import imports
from compounds import INT_DICT, INT_SET, INT_TUPLE
from expressions import ExpressionWriter
from functions import FunctionWriter
from guard import Guard, TooCostly, compile_guarded, has_literal_overflow
from scope import Scope
from script import Script
from statements import Context, StatementWriter, indented
from value_types import INT, INTS, STR, Compound, Kind, ListType, Type, is_data, kinds_in, shown

# A program of this size is about a page long.
STATEMENTS = 9
FUNCTIONS = 2
MOST_FAILING_SCRIPTS = 3

# These are the errors of a program that is well typed. Any other is a fault of the generator.
RUN_TIME_ERRORS = (ArithmeticError, AssertionError, LookupError, ValueError)

# The program collects its output in this variable.
OUTPUT = "out"

TYPES_OF_CONSTANTS: list[Type] = [INT, INT, STR, INTS]
# A program that has one of these types gets a constant of it too.
COMPOUND_CONSTANTS: list[Type] = [INT_DICT, INT_SET, INT_TUPLE]
PARAMETERS: dict[str, Type] = {"n": INT, "word": STR, "numbers": INTS}

# The values come from the input, so that no compiler can fold the program into a constant.
READS = 'read(-9, 9) - read(-9, 9), read_word("ab", 1, 9), read_list(4, -9, 9)'
GAME = """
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
        self._functions = FunctionWriter(self._expressions, self._statements)
        self._imports_names = self._expressions.one_in(2)
        self._is_in_start = self._expressions.one_in(5)

        numbers = [self._random.randint(-9, 9) for _ in range(6)]
        word = "".join(self._random.choices("ab", k=self._random.randint(1, 5)))
        self._input = " ".join(map(str, [*numbers[:2], word, *numbers[2:]]))
        self._arguments = {"n": numbers[0] - numbers[1], "word": word, "numbers": numbers[2:]}

        self._definitions: list[str] = []
        scope = self._add_definitions()
        everything = [*map(imports.import_line, imports.MODULES), *grammar.HELPERS.values(), *self._definitions]
        self._definitions_code = compile_guarded("\n".join(everything), OUTPUT, is_body=False)

        self._body: list[str] = []
        self._body_code: list[CodeType] = []
        self.failing_scripts: list[str] = []
        self._variables: dict[str, Any] = {}
        self._claim_on_start: list[str] = []
        scope = self._add_body(scope.with_variables(PARAMETERS))
        if self._is_in_start:
            self._add_claim_on_start(scope)

    def script(self) -> str:
        lines = self._variables[OUTPUT].split("\n")
        return self._text(self._body, "".join(f"# expect: {line}\n" for line in lines))

    def _add_definitions(self) -> Scope:
        compounds = [type_ for type_ in COMPOUND_CONSTANTS if type_ in self._expressions.types]
        for type_ in self._random.sample(TYPES_OF_CONSTANTS, 2) + compounds:
            name = self._expressions.new_global_name()
            self._definitions.append(f"{name} = {self._expressions.place(type_, Scope())}")
            copying = {INTS: "[:]", INT_DICT: ".copy()", INT_SET: ".copy()"}.get(type_, "")
            self._expressions.constants[name + copying] = type_

        scope = self._statements.scope_of({})
        while len(scope.functions) < FUNCTIONS:
            lines, after = self._functions.function(scope, is_nested=False)
            if not has_literal_overflow("\n".join(lines)):
                scope = after
                self._definitions.append("\n".join(lines))
        return scope

    def _add_body(self, scope: Scope) -> Scope:
        self._try_to_add([f"{OUTPUT} = ''", "log = [0]"])

        # Each type gets a variable first, so that later statements have lists to share and to change.
        missing_types = [type_ for type_ in self._expressions.types if type_ not in grammar.COMMON_TYPES]
        for number in range(1, STATEMENTS + 1):
            type_ = missing_types.pop() if missing_types else None
            while True:
                lines, after = self._statement(scope, type_)
                if self._try_to_add([*lines, self._report(number, lines, after)]):
                    scope = after
                    break

        # What an iterator has left shows how far it was used.
        for name, type_ in scope.variables.items():
            if isinstance(type_, Compound) and type_.kind == Kind.ITERATOR and is_data(type_.item):
                self._try_to_add([f"{OUTPUT} += str({shown(f'list({name})', ListType(type_.item))})"])
        self._try_to_add([f"{OUTPUT} += f'{{log}}'", self._report(0, list(scope.variables), scope)])
        return scope

    def _statement(self, scope: Scope, type_: Type | None) -> tuple[list[str], Scope]:
        """With a type, the statement defines a variable of it."""
        if isinstance(type_, Compound) and type_.kind == Kind.FUNCTION and self._expressions.one_in(2):
            return self._functions.closure(type_, scope)
        if type_:
            return self._statements.definition(Context(scope), type_)
        if self._expressions.has_closures and len(scope.functions) == FUNCTIONS and self._expressions.one_in(12):
            return self._functions.function(scope, is_nested=True)
        return self._statements.statement(Context(scope))

    def _add_claim_on_start(self, scope: Scope) -> None:
        # The claim gets copies of the variables, and the factory of a defaultdict may be a closure, which has none.
        candidates = [
            (name, type_)
            for name, type_ in (scope.variables | {"log": INTS}).items()
            if is_data(type_) and Kind.DEFAULTDICT not in kinds_in(type_)
        ]
        wanted = dict(self._random.sample(candidates, min(len(candidates), self._random.randint(1, 3))))
        result = f"str([{', '.join(f'str([{shown(name, type_)}])' for name, type_ in wanted.items())}])"
        self._claim_on_start = [f"def claim(*, {', '.join(wanted)}):", f"    return {result}"]
        self._variables[OUTPUT] = eval(result, self._variables)

    def _report(self, number: int, lines: list[str], scope: Scope) -> str:
        """Gives a statement that prints the variables that the lines mention. In a list, a string shows its escapes."""
        mentioned = re.findall(r"\w+", " ".join(lines))
        fields = [
            f"{name}={{[{name}]}}"
            if type_ in (STR, Compound(Kind.OPTIONAL, STR))
            else f"{name}={{{shown(name, type_)}}}"
            for name, type_ in scope.variables.items()
            if name in mentioned and is_data(type_)
        ]
        if number == 0:
            return f"{OUTPUT} += f' {' '.join(fields)}'"
        return f"{OUTPUT} += f'({number}) {' '.join(fields)}\\n'"

    def _try_to_add(self, lines: list[str]) -> bool:
        if has_literal_overflow("\n".join(lines)):
            return False

        code = compile_guarded("\n".join(lines), OUTPUT, is_body=True)
        guard = Guard(self._expressions.has_infinity)
        names: dict[str, Any] = cpython.PURE_BUILTINS | guard.names()
        exec(self._definitions_code, names)
        variables = names | {name: cpython.unshared(value) for name, value in self._arguments.items()}
        try:
            for statement in [*self._body_code, code]:
                guard.begin_statement()
                exec(statement, variables)
        except TooCostly:
            return False
        except RuntimeError:
            # A container has changed during a loop over it. When CPython notices that depends on how it stores one.
            return False
        except RUN_TIME_ERRORS as error:
            # An error in work that is dropped does not happen.
            if not self._is_in_start and len(self.failing_scripts) < MOST_FAILING_SCRIPTS:
                self.failing_scripts.append(self._text(self._body + lines, f"# fails: {error!r}\n"))
            return False

        self._body += lines
        self._body_code.append(code)
        self._variables = variables
        return True

    def _text(self, body: list[str], expectations: str) -> str:
        names = ", ".join(PARAMETERS)
        if self._is_in_start:
            start = ["def start():", *indented([f"{names} = {READS}", *body, "return 0, 'a', [0]"])]
            claim = self._claim_on_start
        else:
            start = ["def start():", f"    return {READS}"]
            claim = [f"def claim({names}):", *indented([*body, f"return {OUTPUT}"])]

        code = "\n".join([*self._definitions, *start, *claim])
        helpers = [text for name, text in grammar.HELPERS.items() if re.search(rf"\b{name}\b", code)]
        source = imports.with_imports("\n".join([GAME, *helpers, code]), self._imports_names)
        # Unparsing drops the needless brackets, which puts the precedence of operators to the test.
        return f"{ast.unparse(ast.parse(source))}\n\n# by: claim\n# input: {self._input}\n{expectations}"


def scripts_of(seed: int) -> list[Script]:
    """Gives a script that runs to its end, and then a few that fail."""
    program = Program(seed)
    failing = [Script(f"seed-{seed}-failing-{k}", text) for k, text in enumerate(program.failing_scripts, start=1)]
    return [Script(f"seed-{seed}", program.script()), *failing]
