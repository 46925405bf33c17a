"""The conditions under which an op runs."""

from collections.abc import Iterator
from functools import reduce

from padopt.analysis.operators import all_of, any_of, negation
from padopt.analysis.terms import Sum, Term, hidden_between

_MOST_GUARDS = 64
_MOST_ASSUMPTIONS = 32


class Path:
    """An immutable chain of conditions, shared by all the code that they guard.

    `guards` lists them, up to a limit past which the path is `partial`. An `assumed` condition
    is one that an earlier op needs in order to be defined; forgetting it loses no execution.
    """

    __slots__ = ("assumed", "condition", "depth", "guards", "parent", "partial")

    def __init__(self, parent: "Path | None", condition: Term, assumed: bool = False) -> None:
        self.parent = parent
        self.condition = condition
        self.assumed = assumed
        self.depth: int = parent.depth + 1 if parent else 0
        self.guards: tuple[Sum, ...] = parent.guards if parent else ()
        self.partial: bool = len(self.guards) >= _MOST_GUARDS
        if isinstance(condition, Sum) and not self.partial:
            self.guards += (condition,)

    def given(self, condition: Term) -> "Path":
        if condition == 1 or self is DEAD:
            return self
        if condition == 0 or negation(condition) in self.guards:
            return DEAD
        return self if condition in self.guards else Path(self, condition)

    def perhaps(self) -> "Path":
        """The path of code that runs under a condition that we can't see."""
        return self.given(hidden_between(0, 1))

    def visible(self) -> "Path":
        """The path without the guards that we can't see."""
        if self.partial or not any(guard.hidden for guard in self.guards):
            return self
        return reduce(Path.given, (guard for guard in self.guards if not guard.hidden), ALWAYS)

    def assuming(self, condition: Term) -> "Path":
        if isinstance(condition, int) or condition.hidden or len(self.guards) >= _MOST_ASSUMPTIONS:
            return self
        return self if self is DEAD or condition in self.guards else Path(self, condition, True)

    def since(self, ancestor: "Path") -> Term:
        """The condition for getting here from `ancestor`."""
        return 0 if self is DEAD else all_of(self._conditions_since(ancestor))

    def _conditions_since(self, ancestor: "Path") -> Iterator[Term]:
        path = self
        while path is not ancestor and path.parent:
            if not path.assumed:
                yield path.condition
            path = path.parent


ALWAYS = Path(None, 1)
DEAD = Path(None, 0)


def merge(a: Path, b: Path) -> tuple[Path, Term]:
    """Where two exclusive paths join, and the condition for having come through `a`."""
    if a is DEAD or b is DEAD:
        return (b, 0) if a is DEAD else (a, 1)
    fork = common_ancestor(a, b)
    through_a = a.since(fork)
    return fork.given(any_of([through_a, b.since(fork)])), through_a


def common_ancestor(a: Path, b: Path) -> Path:
    """Of two paths that aren't dead."""
    while a is not b:
        if a.depth < b.depth:
            a, b = b, a
        a = a.parent or ALWAYS
    return a
