"""What a random expression may use at the place where it stands."""

from dataclasses import dataclass, field, replace

from value_types import Type


@dataclass(frozen=True)
class Function:
    """A random helper. Before these parameters it may take `log`, and a recursive one also the depth that is left."""

    name: str
    parameters: list[tuple[str, Type]]
    result: Type
    is_recursive: bool
    takes_log: bool
    has_default: bool  # Its last argument may be left out.


@dataclass(frozen=True)
class Scope:
    variables: dict[str, Type] = field(default_factory=dict)
    depth: int = 0  # How many more forms may be nested.
    has_effects: bool = False
    functions: tuple[Function, ...] = ()
    assignable: frozenset[str] = frozenset()  # These may stand before `:=`.

    def deeper(self) -> "Scope":
        return replace(self, depth=self.depth - 1)

    def with_variables(self, more: dict[str, Type]) -> "Scope":
        return replace(self, variables=self.variables | more, assignable=self.assignable - more.keys())

    def without_assignments(self) -> "Scope":
        """Python forbids `:=` in parts of a comprehension, and in a lambda it would make a new variable."""
        return replace(self, assignable=frozenset())

    def names_of(self, wanted: Type) -> list[str]:
        return [name for name, type_ in self.variables.items() if type_ == wanted]
