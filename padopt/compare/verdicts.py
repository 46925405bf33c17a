"""What a comparison is asked, and what it answers."""

from typing import Any, NamedTuple

from padopt.ir import Type

AGREE, DIFFER, UNKNOWN = "agree", "differ", "unknown"


class Criteria(NamedTuple):
    """A tolerance of None is chosen from the types. `inputs` are used in place of made-up ones."""

    seed: int = 0
    rtol: float | None = None
    atol: float | None = None
    inputs: list[Any] | None = None
    max_steps: int = 8_000_000
    max_memory: int = 4 << 30


class Place(NamedTuple):
    """An op, and what it has to do with a difference. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.text}"


class Undecided(Exception):
    """Why a function's verdict is unknown."""

    def __init__(self, reason: str, places: tuple[Place, ...] = ()) -> None:
        super().__init__(reason)
        self.places = places


class Difference(NamedTuple):
    """Between two arrays, such as `result 0`. `before` and `after` are the first that differ."""

    what: str
    position: tuple[int, ...]
    before: str
    after: str
    differing: int
    total: int
    where: str
    picture: tuple[str, ...]


class FunctionComparison(NamedTuple):
    """`runs` agreed. If the functions differ, `inputs` are the smallest seen to show it.

    They are for arguments of these `types`. With `has_gaps`, a memref's elements lay apart.
    One that `is_unpaired` gave other results, for which its elided weights may be to blame.
    """

    name: str
    verdict: str
    reason: str
    runs: int = 0
    inputs: tuple[Any, ...] | None = None
    difference: Difference | None = None
    places: tuple[Place, ...] = ()
    types: tuple[Type, ...] = ()
    has_gaps: bool = False
    is_unpaired: bool = False


class Comparison(NamedTuple):
    """`verdict` is `"agree"`, `"differ"` or `"unknown"`. `skipped` has nothing to observe."""

    functions: tuple[FunctionComparison, ...]
    skipped: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        verdicts = {function.verdict for function in self.functions}
        return DIFFER if DIFFER in verdicts else AGREE if verdicts == {AGREE} else UNKNOWN
