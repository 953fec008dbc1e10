"""A test script: a rule file whose comments say what it must do.

    # input: TEXT            a line of the input
    # expect: TEXT           a line of the output
    # by: claim              solve by the claim
    # error: TEXT            there is an error on this line, and its message has the text
    # input error: TEXT      the input is refused, and the message has the text
    # fails: REASON          the file loads, and running a case is an error
    # not exported: REASON   the exported program cannot run this script
    # not in python: REASON  the runner under CPython cannot

A script without `start` gets a game that is over at once, so that `answer` alone is a test.
"""

import ast
import enum
import re
from dataclasses import dataclass

GAME_THAT_IS_OVER = """
def start():
    return 0

def move(n):
    require(False)
    return n
"""

# Bob wins that game, so this is the value that its `answer` is given.
VALUE_OF_GAME_THAT_IS_OVER = -1

DIRECTIVE = re.compile(r"# (input|expect|by|error|input error|fails|not exported|not in python): ?(.*)")


class ErrorKind(enum.Enum):
    RULES = "error"
    INPUT = "input error"
    RUNNING = "fails"


@dataclass(frozen=True)
class ExpectedError:
    kind: ErrorKind
    text: str
    line: int


class Script:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.has_own_game = "def start(" in text
        self.source = text if self.has_own_game else text + GAME_THAT_IS_OVER
        self.input = ""
        self.expected = ""
        self.by_claim = False
        self.error: ExpectedError | None = None
        self.why_not_exported = ""
        self.why_not_in_python = ""

        for number, line in enumerate(text.split("\n"), start=1):
            if found := DIRECTIVE.search(line):
                self._apply(found[1], found[2], number)
        if bool(self.expected) == bool(self.error):
            raise ValueError(f"{name} must expect either output or an error")

        # This is the source with a claim that gives the expected output. A script that needs the search, or is not
        # exported, has none.
        self.source_with_claim = ""
        self.needs_search = False
        if self.error:
            self.why_not_exported = self.why_not_in_python = "it expects an error"
        elif not self.why_not_exported:
            self._add_claim()

    def _apply(self, directive: str, argument: str, line: int) -> None:
        if not argument and directive not in ("input", "expect"):
            raise ValueError(f"{self.name}:{line}: '# {directive}:' needs a text")
        match directive:
            case "input":
                self.input += argument + "\n"
            case "expect":
                self.expected += argument + "\n"
            case "by":
                self.by_claim = True
            case "not exported":
                self.why_not_exported = argument
            case "not in python":
                self.why_not_in_python = argument
            case _:
                self.error = ExpectedError(ErrorKind(directive), argument, line)

    def _add_claim(self) -> None:
        """Adds a claim that calls `answer`, unless the output depends on a search."""
        if self.by_claim:
            self.source_with_claim = self.source
            return

        tree = ast.parse(self.source)
        answers = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "answer"]
        if not answers:
            self.needs_search = True
            return

        value, *position = (parameter.arg for parameter in answers[0].args.args)
        if rest := answers[0].args.vararg:
            position.append(f"*{rest.arg}")
        if _mentions(tree, "value_of") or (self.has_own_game and _mentions(answers[0], value)):
            self.needs_search = True
            return

        names = ", ".join(position)
        claim = f"def claim({names}):\n    return answer({VALUE_OF_GAME_THAT_IS_OVER}, {names})\n"
        self.source_with_claim = f"{self.source}\n{claim}"


def _mentions(tree: ast.AST, name: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(tree))
