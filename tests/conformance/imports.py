"""Writes the imports that a random program needs. Forms name a module in full, as in `heapq.heappush`."""

import re

import grammar

# A program uses only a few of these, since each function that it takes from a module must be compiled.
OPTIONAL_MODULES = ["bisect", "functools", "heapq", "itertools", "math", "op", "letters"]
MODULES = ["collections", *OPTIONAL_MODULES]

# Variables may have the true names of these modules, which mean something in C++.
TRUE_NAMES = {"op": "operator", "letters": "string"}

QUALIFIED_NAME = re.compile(rf"\b({'|'.join(MODULES)})\.(\w+)")


def import_line(module: str) -> str:
    return f"import {TRUE_NAMES[module]} as {module}" if module in TRUE_NAMES else f"import {module}"


def with_imports(source: str, imports_names: bool) -> str:
    """With `imports_names`, it uses `from ... import` for each name that nothing else in a program may have."""
    lines = set()

    def imported(found: re.Match[str]) -> str:
        module, name = found.groups()
        if imports_names and module not in TRUE_NAMES and name not in grammar.PLAIN_NAMES + grammar.CLASHING_NAMES:
            lines.add(f"from {module} import {name}")
            return name
        lines.add(import_line(module))
        return found[0]

    body = QUALIFIED_NAME.sub(imported, source)
    return "\n".join([*sorted(lines), body])
