"""Compiles and runs exported programs.

Most of a compiler's time goes on the standard library, so many programs share a translation unit, each in a
namespace of its own. Only a program that is compiled alone, exactly as it was exported, can fail to compile.
"""

import re
import resource
import subprocess
from pathlib import Path

FLAGS = ["-std=c++17", "-Wall", "-Werror"]

# A wrong program may loop for ever, and take memory as it does. A right one stays far below both limits.
MOST_PROCESSOR_SECONDS = 10
MOST_BYTES = 3 << 30

INCLUDE_OR_CONDITION = re.compile(r"^ *# *(?:include|if|elif|else|endif).*\n", re.MULTILINE)


class CompileError(Exception):
    pass


class Compiler:
    def __init__(self, command: list[str], folder: Path) -> None:
        self._command = command
        self._folder = folder
        folder.mkdir()

    def build(self, programs: list[str]) -> list[list[str] | CompileError]:
        """Gives for each program the command that runs it, until the next call."""
        results: dict[int, list[str] | CompileError] = {}
        together = dict(enumerate(programs))
        while len(together) > 1:
            try:
                binary = self._build_together(together)
            except CompileError as error:
                named = {int(number) for number in re.findall(r"part(\d+)\.cpp", str(error))}
                for number in named or set(together):
                    del together[number]
            else:
                results = {number: [binary, str(number)] for number in together}
                break
        return [results.get(number) or self._build_alone(number, text) for number, text in enumerate(programs)]

    def _build_alone(self, number: int, program: str) -> list[str] | CompileError:
        try:
            return [self._compile(f"alone{number}", program)]
        except CompileError as error:
            return error

    def _build_together(self, programs: dict[int, str]) -> str:
        # The headers come first, so that their guards make nothing of the `#include` lines inside a namespace.
        unit = "#include <cstdlib>\n"
        for program in programs.values():
            unit += "".join(INCLUDE_OR_CONDITION.findall(program))

        cases = ""
        for number, program in programs.items():
            # The last function is `main`, which may leave out its `return` only outside a namespace.
            unfinished = program[: program.rindex("}")]
            (self._folder / f"part{number}.cpp").write_text(unfinished + "\n  return 0;\n}\n", encoding="utf-8")
            unit += f'namespace part{number} {{\n#include "part{number}.cpp"\n}}\n'
            cases += f"  if (std::atoi(argv[1]) == {number}) return part{number}::main();\n"
        return self._compile("together", f"{unit}int main(int, char** argv) {{\n{cases}  return 1;\n}}\n")

    def _compile(self, name: str, source: str) -> str:
        binary = self._folder / name
        binary.with_suffix(".cpp").write_text(source, encoding="utf-8")
        command = [*self._command, *FLAGS, f"{name}.cpp", "-o", name]
        ran = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, errors="replace")
        if ran.returncode != 0:
            raise CompileError(ran.stderr)
        return str(binary)


def limit_resources() -> None:
    """Call this in the child process that is to run an exported program."""
    for limit, most in [(resource.RLIMIT_CPU, MOST_PROCESSOR_SECONDS), (resource.RLIMIT_AS, MOST_BYTES)]:
        _, allowed = resource.getrlimit(limit)
        if allowed == resource.RLIM_INFINITY or allowed > most:
            resource.setrlimit(limit, (most, most))
