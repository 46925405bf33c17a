"""What is known of each value in one run of a function."""

from collections.abc import Iterable, Sequence

from padopt.analysis.operators import INT64_MAX, select, signed_range
from padopt.analysis.terms import Counter, Subject, Sum, Term, Variable, atom_of, high, low, term_of
from padopt.ir import Operation, Type, Value
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import DYNAMIC, IndexType, IntegerType, RankedType
from padopt.meaning import meaning_of
from padopt.meaning.numbers import WIDEST
from padopt.meaning.steps import Step
from padopt.text.records import Record

LARGEST_SIZE = 1 << 56
"""What an unknown size is taken not to exceed, so that sums of sizes can't overflow."""


MOST_ELEMENTS = 256
"""In the constant tensors and TOSA shapes whose elements are followed."""

Sizes = tuple[Term, ...]
Fact = Term | Sizes | None
"""An integer (signed, but 0 or 1 for `i1`), or the sizes in a shaped value or a TOSA shape."""


def width_of(type_: Type) -> int | None:
    """The width of a scalar integer type that we follow."""
    if isinstance(type_, IndexType | IntegerType) and not type_.signedness:
        return type_.width if 0 < type_.width <= WIDEST else None
    return None


def known_op(value: Value) -> Operation | None:
    """The op that defines the value, if its name says what it does."""
    op = value.defining_op
    return op if op and op.is_understood else None


def unknown_size(value: Value | None = None, dim: int | None = None, hidden: bool = True) -> Term:
    return term_of(Variable(0, LARGEST_SIZE, Subject(value, dim), hidden))


def is_unknown_size(term: Term) -> bool:
    atom = atom_of(term)
    return type(atom) is Variable and (atom.low, atom.high) == (0, LARGEST_SIZE)


def unknown_fact(value: Value, hidden: bool = True) -> Fact:
    """All that the value's type tells."""
    if isinstance(value.type, RankedType):
        shape = value.type.shape
        if DYNAMIC not in shape:
            return shape
        return tuple(
            unknown_size(value, dim, hidden) if size == DYNAMIC else size
            for dim, size in enumerate(shape)
        )
    return _unknown_integer(value, hidden) if width_of(value.type) else None


def _unknown_integer(value: Value, hidden: bool = True) -> Term:
    width = width_of(value.type) or WIDEST
    least, most = (0, 1) if width == 1 else signed_range(width)
    return term_of(Variable(least, most, Subject(value), hidden))


def choose(condition: Term, a: Fact, b: Fact) -> Fact:
    if isinstance(condition, int):
        return a if condition else b
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return tuple(select(condition, x, y) for x, y in zip(a, b, strict=True))
    if isinstance(a, int | Sum) and isinstance(b, int | Sum):
        return select(condition, a, b)
    return None


class Alias(Record):
    """Under `condition`, a value is the one that is called `value` in `frame`."""

    condition: Term
    value: Value
    frame: "Frame"


class LoopIndices(dict[int, Term]):
    """The counter of each loop of a structured op, made on demand, since few bodies ask for one."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes

    def __missing__(self, loop: int) -> Term:
        size = self.sizes[loop]
        self[loop] = term_of(Counter(0, size, 1, Subject(dim=loop))) if high(size) > 0 else 0
        return self[loop]


class Frame:
    """A value that nothing has bound is hidden. `call` and `caller` are None at an entry point."""

    def __init__(
        self,
        function: Operation | None = None,
        call: Operation | None = None,
        caller: "Frame | None" = None,
    ) -> None:
        self.function = function
        self.call = call
        self.caller = caller
        self.known: dict[Value, Fact] = {}
        # For a loop-carried value: its initial value, and the condition for the first iteration.
        self.initial: dict[Value, tuple[Value, Term]] = {}
        self.loops: dict[Operation, LoopIndices] = {}  # of structured ops
        # For a memref that a branch, a loop or a call passes on.
        self.sources: dict[Value, list[Alias]] = {}
        self.returned: dict[Value, Alias] = {}  # for the result of a call with one way out
        self.overreaching: set[Value] = set()  # views that aren't proved to fit their buffer
        self._steps: dict[Operation, list[Step]] = {}

    def steps(self, op: Operation) -> list[Step]:
        """The same each time, so that what is known of the values between them stays known."""
        if (steps := self._steps.get(op)) is None:
            steps = self._steps[op] = meaning_of(op)
        return steps

    def chain(self) -> "list[Frame]":
        """This frame and those of its callers."""
        frames = [self]
        while caller := frames[-1].caller:
            frames.append(caller)
        return frames

    def calls(self) -> list[Operation]:
        return [frame.call for frame in self.chain() if frame.call]

    def passed_for(self, value: Value) -> Alias | None:
        """The caller's operand, if the value is a parameter."""
        if self.call and self.caller and self.function and value.owner is self.function.body:
            return Alias(1, self.call.operands[value.index], self.caller)
        return None

    def fact(self, value: Value) -> Fact:
        fact = self.known.get(value)
        if fact is None:
            fact = self.known[value] = unknown_fact(value)
        return fact

    def facts(self, values: Iterable[Value]) -> list[Fact]:
        return [self.fact(value) for value in values]

    def integer(self, value: Value | int) -> Term:
        if isinstance(value, int):
            return value
        fact = self.fact(value)
        return _unknown_integer(value) if fact is None or isinstance(fact, tuple) else fact

    def integers(self, values: Iterable[Value | int]) -> list[Term]:
        return [self.integer(value) for value in values]

    def sizes(self, value: Value) -> Sizes | None:
        """None if not even the rank is known."""
        fact = self.fact(value)
        return fact if isinstance(fact, tuple) else None

    def elements(self, value: Value) -> Sequence[Term] | None:
        """Those of a small integer tensor that is a constant or is made from its elements."""
        op, type_ = known_op(value), value.type
        if op is None or not isinstance(type_, RankedType):
            return None
        if not (type_.is_static and type_.element_count <= MOST_ELEMENTS):
            return None
        if not width_of(type_.element):
            return None
        if op.name == "tensor.from_elements":
            return self.integers(op.operands)
        constant = constant_of(value)
        return constant.numbers() if isinstance(constant, DenseElementsAttr) else None

    def bind(self, value: Value, fact: Fact) -> None:
        """Record a fact. A size that the value's type gives takes precedence."""
        type_ = value.type
        if isinstance(type_, RankedType):
            if type_.is_static or not isinstance(fact, tuple) or len(fact) != type_.rank:
                return
            fact = tuple(
                static if static != DYNAMIC else size if _may_be_size(size) else unknown_size()
                for static, size in zip(type_.shape, fact, strict=True)
            )
        self.known[value] = fact

    def bind_all(self, values: Sequence[Value], facts: Sequence[Fact] | None) -> None:
        if facts is not None and len(facts) == len(values):
            for value, fact in zip(values, facts, strict=True):
                self.bind(value, fact)


def _may_be_size(size: Term) -> bool:
    """An impossible size has been reported where it arose, and shouldn't cause more errors."""
    return 0 <= high(size) < 1 << WIDEST and -(1 << WIDEST) < low(size) <= INT64_MAX
