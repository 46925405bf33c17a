"""What the analysis hands to the lint rules and to `padopt explain`. Nothing here is worded."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto

from padopt.analysis.frames import Frame
from padopt.analysis.paths import Path
from padopt.analysis.terms import Subject, Term
from padopt.ir import Operation, Value
from padopt.text.records import Record


class Verdict(IntEnum):
    """In order of precedence: an op's verdict is the greatest among its checks."""

    SAFE = 0
    UNKNOWN = 1
    WRONG = 2


class Kind(Enum):
    """What a violation breaks. The comments name its `numbers`."""

    NEGATIVE_AMOUNT = auto()  # side (0 for low), dim, amount
    FORCED_AMOUNT = auto()  # dim, size, known, taken, result, room
    PAD_RESULT = auto()  # dim, low, size, high, total, result
    PAD_OVERFLOW = auto()  # dim, low, size, high
    PAD_RANK = auto()  # rank, count
    RESULT_SIZE = auto()  # dim, size, result
    CAST_SIZE = auto()  # dim, size, result
    CAST_RANK = auto()  # rank, result
    OPERAND_SIZES = auto()  # operand, dim, size, other, other_dim, other_size
    LOOP_SIZES = auto()  # likewise, and loop
    BROADCAST = auto()  # as OPERAND_SIZES
    CHANNELS = auto()  # size, expected
    BIAS = auto()  # size, expected
    CONTRACTION = auto()  # size, expected
    BATCH = auto()  # size, expected
    STRIDE = auto()  # dim, slack, stride
    WINDOW_COUNT = auto()  # dim, size, expected
    STRETCH = auto()  # dim, size, result
    EXPANSION = auto()  # dim, size, product
    OUTPUT_SHAPE = auto()  # dim, size, result
    ELEMENT_COUNT = auto()  # count, result
    INSERTED_SIZE = auto()  # dim, size, expected
    TOSA_SLICE = auto()  # dim, first, last, size
    PARTIAL_TILE = auto()  # dim, size, tile
    TILE_COUNT = auto()  # dim, size, tile, count
    TILE_SIZE = auto()  # dim, size, tile
    SURPLUS_TILE = auto()  # as TILE_COUNT
    INDEX = auto()  # dim, first, last, size
    SLICE = auto()  # likewise
    MAPPED_INDEX = auto()  # likewise, and operand
    EMPTY_SLICE = auto()  # dim, first, size
    VIEW_BYTES = auto()  # first, last, size
    VIEW_ELEMENTS = auto()  # likewise
    CLAIMED_LANES = auto()  # as INDEX
    LANES = auto()  # likewise
    POSITION = auto()  # likewise
    OVERHANG = auto()  # likewise
    DIMENSION = auto()  # first, and size (the rank) if it is known
    AXIS = auto()  # likewise
    ROW = auto()  # first, size
    NEGATIVE_SIZE = auto()  # dim, size
    EMPTY_TILE = auto()  # dim, tile
    STEP = auto()  # step
    UNINITIALIZED = auto()  # operand
    ZERO_DIVISOR = auto()
    SHIFT = auto()  # amount, width
    USE_AFTER_FREE = auto()  # operand
    RETURN_AFTER_FREE = auto()  # operand
    DOUBLE_FREE = auto()  # operand
    STACK_FREE = auto()  # operand
    GLOBAL_FREE = auto()  # operand
    STACK_ESCAPE = auto()  # operand
    # For each loop N, `thisN` and `thatN` are the two iterations; `atN` index the element.
    WRITE_RACE = auto()
    READ_RACE = auto()
    OVERLAP = auto()
    REPEATED_ROW = auto()  # batch, row, first, last


WARNINGS = (Kind.UNINITIALIZED, Kind.OVERHANG)
"""These leave an op defined, so they don't make it wrong."""


class PaddedDim(Record):
    low: Term
    size: Term
    high: Term
    result: Term
    interior: Term = 0  # between each two elements


class WindowedDim(Record):
    """A kernel that slides along a dimension, and has `slack` places to move."""

    dim: int
    kernel: Term
    stride: int
    dilation: int
    slack: Term


class Role(Enum):
    SOURCE = auto()  # the op's result led to the violation
    FREE = auto()
    EARLIER_FREE = auto()  # in an earlier iteration
    LOOP = auto()  # whose iterations share the value
    RIVAL = auto()  # the other access


class Origin(Record):
    """An op that has a part in a violation, and the value through which it does."""

    op: Operation
    value: Value
    number: int | None = None
    role: Role = Role.SOURCE
    padding: Sequence[PaddedDim] = ()  # of a pad


class Violation(Record):
    """A proved fault, with the `numbers` that it has at the point `witness`.

    With `is_example`, the witness picks inputs, and all others that reach the op fail as well.
    `calls` leads to the op, innermost first.
    """

    kind: Kind
    op: Operation
    numbers: dict[str, int]
    witness: list[tuple[Subject, int]]
    is_example: bool
    origins: list[Origin]
    calls: list[Operation]


class IndexSpan(Record):
    """The indices from `first` to `last` that an op uses in one dimension of an operand.

    `least` and `most` bound them over all iterations, and are None where no bound is known.
    """

    operand: Value
    dim: int
    first: Term
    last: Term
    least: int | None
    most: int | None
    size: Term
    verdict: Verdict


class Regrouping(Record):
    """Sizes of a reshape's source and result that must have the same product."""

    source: Sequence[Term]
    result: Sequence[Term]
    verdict: Verdict


class Visit:
    """The details of one op under one chain of calls. They are kept only on request."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.extents: list[IndexSpan] = []
        self.padding: list[PaddedDim] = []
        self.windows: list[WindowedDim] = []
        self.regroupings: list[Regrouping] = []
        self.loop_sizes: list[Term] = []
        self.verdict = Verdict.SAFE
        self.violation: Violation | None = None
        self.warning: Violation | None = None


class Site(Record):
    """An op, under one chain of calls."""

    op: Operation
    frame: Frame
    path: Path


Buffer = tuple[Value, Frame]
"""The earliest value that stands for some memory."""


class Treatment(Enum):
    WRITES = auto()
    FREES = auto()
    PASSES = auto()  # to a region, a block or a caller, where it has another name
    UNKNOWN = auto()  # the op may do anything with it, now or later


class BufferChange(Record):
    """What an op does to an operand, beyond reading it."""

    treatment: Treatment
    operand: Value
    buffers: list[Buffer]


class Facts:
    """`accesses` has a verdict for each access that may run; `violations`, at most two per op.

    `trail` has the ops in the order in which the walk met them, and `changes` goes by their places.
    """

    def __init__(self) -> None:
        self.violations: list[Violation] = []
        self.accesses: dict[Operation, Verdict] = {}
        self.visits: dict[Operation, list[Visit]] = {}
        self.trail: list[Site] = []
        self.changes: dict[int, list[BufferChange]] = {}
        self.checks_without_isl = 0
        self.checks_over_budget = 0
