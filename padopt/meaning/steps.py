"""The kinds of step. They serve tensors, vectors and memrefs alike."""

from collections.abc import Callable, Sequence

from padopt.ir import Block, Operation, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.types import DYNAMIC, TensorType, shape_of
from padopt.meaning.amounts import Amount, Amounts, Size, mapped
from padopt.meaning.scalars import FUNCTIONS, Function, variant
from padopt.text.records import Record


class Elementwise(Record):
    """An operand of rank 0 stands for every element. With `broadcasts`, NumPy's rule holds."""

    result: Value
    function: Function
    operands: Sequence[Value | IntegerAttr | FloatAttr]
    broadcasts: bool = False


class Pad(Record):
    """`value` is a scalar, or a tensor of one element. It is None if nothing may be added.

    If there is a `body`, that yields the value, from the indices of each added element.
    """

    result: Value
    source: Value
    low: Amounts
    high: Amounts
    interior: Amounts
    value: Value | None
    body: Block | None = None
    trims: bool = False  # a negative edge is lawful, and removes elements


class Slice(Record):
    """`kept` are the dimensions that the result has; the others have size 1."""

    result: Value
    source: Value
    offsets: Amounts
    sizes: Amounts
    strides: Amounts
    kept: Sequence[int]
    clamps: bool = False  # each offset is moved until the slice fits
    to_end: bool = False  # a size of -1 takes all that follows the offset


class Insert(Record):
    """`place.source`, with `place.result` in that slice of it. With no `result`, in place."""

    result: Value | None
    place: Slice


class Reshape(Record):
    """The same elements in row-major order.

    `groups`, if known, has the dimensions of the higher rank that make up each of the lower.
    """

    result: Value
    source: Value
    sizes: Amounts
    groups: Sequence[Sequence[int]] | None = None
    infers: bool = False  # a size of -1 is whatever the others leave


class Transpose(Record):
    """`order` has the source's dimension for each of the result's."""

    result: Value
    source: Value
    order: Sequence[int]


class Broadcast(Record):
    """`dims` has the result's dimension for each of the source's, where a size of 1 stretches."""

    result: Value
    source: Value
    sizes: Amounts
    dims: Sequence[int]


class Concat(Record):
    result: Value
    sources: Sequence[Value]
    dim: int


class Cast(Record):
    """The source itself, under a type that may tell more or less of it."""

    result: Value
    source: Value


class Reduce(Record):
    """With no `initial`, it starts from the combiner's neutral element.

    A block combines for all of the op's results at once: it takes their totals, then elements.
    """

    result: Value
    source: Value
    dims: Sequence[int]
    combiner: Function | Block
    initial: Value | None = None
    keeps_dims: bool = False


class Slide(Record):
    """How a window moves along `dim` of the source, which gives `result_dim`."""

    dim: int
    result_dim: int
    size: Amount
    stride: int = 1
    low: Amount = 0
    high: Amount = 0
    dilation: int = 1  # spreads the window out
    base_dilation: int = 1  # spreads the source out
    kernel_dim: int | None = None
    is_reversed: bool = False  # the kernel is read backwards


class Filters(Record):
    """What a convolution multiplies its windows by. Each pair is two places of one dimension.

    A depthwise kernel has a set of features for each channel, and the result has them all.
    """

    kernel: Value
    batch: tuple[int, int]  # in the source and the result
    channels: tuple[int, int]  # in the source and the kernel
    features: tuple[int, int]  # in the kernel and the result
    feature_groups: int = 1
    batch_groups: int = 1
    is_depthwise: bool = False
    zero_point: Value | None = None
    bias: Value | None = None


class Windowed(Record):
    """Combines each window of the source, as `Reduce` does, after taking off the `zero_point`.

    Padding holds `initial`, or else counts for nothing, not even in the divisor of an average.
    """

    result: Value
    source: Value
    slides: Sequence[Slide]
    combiner: Function | Block
    initial: Value | None = None
    filters: Filters | None = None
    zero_point: Value | None = None
    averages: bool = False
    result_zero_point: Value | None = None
    is_exact: bool = False  # the last window must end where the padding does


class Contraction(Record):
    """Combines products. `loops` names the loop along each dimension of the factors and result."""

    result: Value
    factors: Sequence[Value]
    loops: Sequence[Sequence[int]]
    combiner: Function = FUNCTIONS["add"]
    initial: Value | None = None
    zero_points: Sequence[Value] = ()


class Undefined(Record):
    """A value, or new memory, whose elements are undefined."""

    result: Value
    sizes: Amounts


class Copy(Record):
    """The source's elements, in the `target` if there is one. With no `result`, in place."""

    result: Value | None
    source: Value
    target: Value | None = None


class Dimension(Record):
    """The size of one dimension."""

    result: Value
    source: Value
    dim: Value


class Load(Record):
    """One element, or a vector of those that start there."""

    result: Value
    source: Value
    indices: Amounts


class Store(Record):
    """The reverse of `Load`. With no `result`, in place."""

    result: Value | None
    value: Value
    target: Value
    indices: Amounts


class Transfer(Record):
    """Lanes move between a vector and its `base`: into the vector, if that is the `result`.

    `dims` has the base's dimension for each of the vector's, or None to repeat an element.
    `in_bounds` is given if lanes past the end are left out, unless it claims that there are none.
    """

    result: Value | None
    vector: Value
    base: Value
    indices: Sequence[Value]
    dims: Sequence[int | None]
    mask: Value | None = None
    padding: Value | None = None  # for the lanes that aren't read
    in_bounds: Sequence[bool] | None = None
    packs: bool = False  # the lanes that are on lie side by side in the base


class CountedLoop(Record):
    """Runs the op's body in order, from the greatest of `firsts` to the least of `limits`.

    The body takes the counter and the carried values, which start as `initials`.
    """

    firsts: Amounts
    limits: Amounts
    step: int | Value
    initials: Sequence[Value]
    is_unsigned: bool = False


class Structure(Record):
    """A loop nest around the op's body. `maps` has one map for each input and output."""

    inputs: list[Value]
    outputs: list[Value]
    maps: tuple[AffineMap, ...]
    iterators: tuple[str, ...]


Rearrangement = Slice | Reshape | Transpose | Broadcast | Cast
"""Each element of the result is one of the source's."""

Producer = Rearrangement | Elementwise | Pad | Insert | Concat | Reduce | Windowed | Contraction
Access = Undefined | Copy | Dimension | Load | Store | Transfer
Step = Producer | Access | Structure | CountedLoop
Meaning = Callable[[Operation], Step | list[Step]]
"""What a row has."""


def intermediate(like: Value, sizes: Amounts) -> Value:
    """A value between two steps."""
    shape = tuple([size if isinstance(size, int) else DYNAMIC for size in sizes])
    return Value(TensorType(like.element_type, shape), None)


def applies(name: str, broadcasts: bool = False) -> Meaning:
    """The function's variant for the first operand's elements, on the leading operands."""
    count = FUNCTIONS[name].arity

    def meaning(op: Operation) -> Elementwise:
        function = variant(name, op.operands[0].type)
        return Elementwise(op.results[0], function, op.operands[:count], broadcasts)

    return meaning


def applies_each(*names: str) -> Meaning:
    """One function of all operands for each result."""
    return lambda op: [
        Elementwise(result, FUNCTIONS[name], op.operands)
        for result, name in zip(op.results, names, strict=True)
    ]


def as_cast(op: Operation) -> Cast:
    return Cast(op.result, op.operands[0])


def as_copy(op: Operation) -> Copy:
    return Copy(next(iter(op.results), None), *op.operands)


def as_dimension(op: Operation) -> Dimension:
    return Dimension(op.result, *op.operands)


def as_undefined(op: Operation) -> Undefined:
    """The leading operands are the sizes that the result's type leaves open."""
    given, shape = iter(op.operands), shape_of(op.result.type) or ()
    return Undefined(
        op.result,
        [
            next(given, Size(op.result, dim)) if size == DYNAMIC else size
            for dim, size in enumerate(shape)
        ],
    )


def _indices(op: Operation, operands: Sequence[Value]) -> Amounts:
    is_mapped = op.definition is not None and op.definition.is_inherent("map")
    return mapped(op.attr("map", AffineMap), operands) if is_mapped else operands


def as_load(op: Operation) -> Load:
    return Load(op.result, op.operands[0], _indices(op, op.operands[1:]))


def as_store(op: Operation) -> Store:
    value, target, *indices = op.operands
    return Store(next(iter(op.results), None), value, target, _indices(op, indices))


def transposes(attribute: str) -> Meaning:
    return lambda op: Transpose(op.result, op.operands[0], op.integers(attribute))


def concatenates(attribute: str) -> Meaning:
    return lambda op: Concat(op.result, op.operands, op.integer(attribute))
