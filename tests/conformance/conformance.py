#!/usr/bin/env python3
"""Checks that the machine, exported C++ and CPython all do what a script expects.

It runs the scripts of tests/language, or with --seeds random programs, whose expectations come from CPython.
"""

import argparse
import collections
import re
import shlex
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import cpython
import exported
import generator
from script import ErrorKind, ExpectedError, Script

LANGUAGE_SCRIPTS = Path(__file__).resolve().parent.parent / "language"
LEGS = ["machine", "python", "export", "search", "export32", "search32"]
FLAGS_OF_EXPORT_LEG: dict[str, list[str]] = {"export": [], "search": [], "export32": ["-m32"], "search32": ["-m32"]}

# The command exits with this status when it refuses rules or input.
STATUS_OF_ERROR = 2

# This only guards against a hang.
TIMEOUT_SECONDS = 120

# The rule language allows calls 2,100,000 deep.
RECURSION_LIMIT = 2_200_000

# Larger translation units save little more time, and take more memory.
DEFAULT_BATCH = 100

Ran = subprocess.CompletedProcess[str]


def run(command: list[str], text: str, folder: Path, limited: bool = False) -> Ran:
    prepare = exported.limit_resources if limited else None
    try:
        ran = subprocess.run(
            command, input=text.encode(), capture_output=True, cwd=folder, timeout=TIMEOUT_SECONDS, preexec_fn=prepare
        )
    except subprocess.TimeoutExpired:
        return Ran(command, 1, "", "it did not end")
    return Ran(command, ran.returncode, ran.stdout.decode(errors="replace"), ran.stderr.decode(errors="replace"))


# Each function named `..._problem` says what is wrong, and gives an empty string if nothing is.


def output_problem(expected: str, output: str) -> str:
    for number, (wanted, found) in enumerate(zip_longest(expected.split("\n"), output.split("\n")), start=1):
        if wanted != found:
            return f"line {number} of the output differs\n  expected: {wanted!r}\n  found:    {found!r}"
    return ""


def run_problem(expected: str, ran: Ran) -> str:
    if ran.returncode != 0 or ran.stderr:
        return f"exit status {ran.returncode}\n{ran.stderr}"
    return output_problem(expected, ran.stdout)


def refusal_problem(text: str, ran: Ran) -> str:
    if ran.returncode != STATUS_OF_ERROR:
        return f"expected an error, and the exit status is {ran.returncode}\n{ran.stderr}"
    # The quoted line of the script may hold the directive itself, so it does not count.
    message = "\n".join(line for line in ran.stderr.split("\n") if " | " not in line)
    return "" if text in message else f"expected an error with {text!r}\n{ran.stderr}"


def python_problem(script: Script) -> str:
    try:
        runner = cpython.Runner(compile(script.source, script.name, "exec"), script.input)
        return output_problem(script.expected, runner.output(script.by_claim))
    except Exception as error:
        return f"CPython raises {error!r}"


class Suite:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self._options = options
        self._folder = folder
        self._counts: collections.Counter[tuple[str, str]] = collections.Counter()
        self._shown_scripts: set[str] = set()
        self.has_failed = False

        self._compilers: dict[str, exported.Compiler] = {}
        for leg, flags in FLAGS_OF_EXPORT_LEG.items():
            if leg in options.legs:
                self._compilers[leg] = exported.Compiler(shlex.split(options.cxx) + flags, folder / leg)

    def check(self, scripts: list[Script]) -> None:
        for script in scripts:
            if "machine" in self._options.legs:
                self._record("machine", script, self._machine_problem(script))
            if "python" not in self._options.legs:
                continue
            if script.why_not_in_python:
                self._leave_out("python", script, script.why_not_in_python)
            else:
                self._record("python", script, python_problem(script))

        for by_search in (False, True):
            if legs := [leg for leg in self._compilers if leg.startswith("search") == by_search]:
                self._check_exports([script for script in scripts if script.needs_search == by_search], legs)

    def print_summary(self) -> None:
        for (leg, outcome), count in sorted(self._counts.items()):
            print(f"{leg:9}{count:6} {outcome}")

    def _whowins(self, command: str, source: str, *flags: str, text: str = "") -> Ran:
        (self._folder / "rules.game").write_text(source, encoding="utf-8")
        return run([str(self._options.whowins.resolve()), command, "rules.game", *flags], text, self._folder)

    def _solve(self, source: str, text: str, by_claim: bool) -> Ran:
        return self._whowins("solve", source, "--by", "claim" if by_claim else "search", text=text)

    def _machine_problem(self, script: Script) -> str:
        ran = self._solve(script.source, script.input, script.by_claim)
        if script.error:
            return self._error_problem(script, script.error, ran)

        problem = run_problem(script.expected, ran)
        if not problem and script.source_with_claim not in ("", script.source):
            problem = run_problem(script.expected, self._solve(script.source_with_claim, script.input, by_claim=True))
        return problem

    def _error_problem(self, script: Script, error: ExpectedError, ran: Ran) -> str:
        place = re.match(r"rules\.game:(\d+):", ran.stderr)
        match error.kind:
            case ErrorKind.RULES:
                if place and int(place[1]) == error.line:
                    return refusal_problem(error.text, ran)
                return f"expected an error on line {error.line}\n{ran.stderr}"
            case ErrorKind.INPUT:
                return f"expected an error in the input\n{ran.stderr}" if place else refusal_problem(error.text, ran)
            case ErrorKind.RUNNING:
                if not place:
                    return f"expected an error in the rules, as of {error.text}\n{ran.stderr}"
                without_cases = self._whowins("solve", script.source, "--cases", text="0")
                return refusal_problem("", ran) or run_problem("", without_cases)

    def _check_exports(self, scripts: list[Script], legs: list[str]) -> None:
        programs: dict[Script, str] = {}
        for script in scripts:
            if script.why_not_exported:
                for leg in legs:
                    self._leave_out(leg, script, script.why_not_exported)
                continue

            method = "search" if script.needs_search else "claim"
            ran = self._whowins("export", script.source_with_claim or script.source, "--by", method)
            if ran.returncode == 0:
                programs[script] = ran.stdout
                continue

            for leg in legs:
                self._record(leg, script, run_problem("", ran))

        for leg in legs:
            for script, built in zip(programs, self._compilers[leg].build(list(programs.values()))):
                if isinstance(built, exported.CompileError):
                    self._record(leg, script, f"the exported program does not compile\n{_errors_of(built)}")
                else:
                    ran = run(built, script.input, self._folder, limited=True)
                    self._record(leg, script, run_problem(script.expected, ran))

    def _leave_out(self, leg: str, script: Script, reason: str) -> None:
        self._counts[leg, f"left out: {reason}"] += 1
        if self._options.verbose:
            print(f"{script.name} is left out of {leg}: {reason}")

    def _record(self, leg: str, script: Script, problem: str) -> None:
        self._counts[leg, "FAILED" if problem else "passed"] += 1
        if not problem:
            return

        self.has_failed = True
        print(f"FAILED {script.name} in {leg}: {problem.rstrip()}\n", flush=True)
        if self._options.keep:
            path = self._options.keep / f"{script.name.replace('/', '-')}.game"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(script.source_with_claim or script.source, encoding="utf-8")
            path.with_suffix(".in").write_text(script.input, encoding="utf-8")
        elif self._options.seeds and script.name not in self._shown_scripts:
            self._shown_scripts.add(script.name)
            print(script.source)


def _errors_of(error: exported.CompileError) -> str:
    """Picks the first errors, each with the line that the compiler quotes, from what may be pages of notes."""
    return "".join(re.findall(r".*error.*\n.*\n", str(error))[:3]) or str(error)


def script_batches(paths: list[Path], size: int) -> Iterator[list[Script]]:
    batch: list[Script] = []
    for path in paths:
        files = sorted(path.rglob("*.game")) if path.is_dir() else [path]
        if not files:
            raise ValueError(f"{path} has no scripts")
        for file in files:
            batch.append(Script(f"{file.parent.name}/{file.stem}", file.read_text(encoding="utf-8")))
            if sum(not script.why_not_exported for script in batch) == size:
                yield batch
                batch = []
    yield batch


def random_batches(seeds: range, size: int) -> Iterator[list[Script]]:
    for first in range(0, len(seeds), size):
        yield [script for seed in seeds[first : first + size] for script in generator.scripts_of(seed)]


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    seeds = range(int(first), int(last or first) + 1)
    if not seeds:
        raise ValueError
    return seeds


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whowins", type=Path, help="the command to test")
    parser.add_argument("scripts", type=Path, nargs="*", default=[LANGUAGE_SCRIPTS], help="scripts, or their folders")
    parser.add_argument("--seeds", type=seed_range, metavar="FIRST-LAST", help="run the random programs of these seeds")
    parser.add_argument("--legs", nargs="+", choices=LEGS, default=LEGS[:4], help="those with 32 compile with -m32")
    parser.add_argument("--cxx", default="c++", help="the compiler, with any further flags")
    parser.add_argument("--batch", type=int, default=DEFAULT_BATCH, help="programs in one translation unit")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write failing programs here, and print none")
    parser.add_argument("--verbose", action="store_true", help="name each script that is left out of a leg")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    sys.setrecursionlimit(RECURSION_LIMIT)
    # Scripts hold dubious but valid Python on purpose.
    warnings.simplefilter("ignore")

    if options.seeds:
        batches = random_batches(options.seeds, options.batch)
    else:
        batches = script_batches(options.scripts, options.batch)
    with tempfile.TemporaryDirectory() as folder:
        suite = Suite(options, Path(folder))
        for batch in batches:
            suite.check(batch)

    suite.print_summary()
    return 1 if suite.has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
