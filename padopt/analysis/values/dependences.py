"""One description for all steps: each result element is a function of windows onto the inputs."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import accumulate

from padopt.analysis.amounts import terms_of
from padopt.analysis.buffers import is_memref
from padopt.analysis.frames import LARGEST_SIZE, Frame, Sizes
from padopt.analysis.lanes import enclosing_mask, reach_of
from padopt.analysis.operators import at_least
from padopt.analysis.ops.carried import yielded
from padopt.analysis.origins import padded_dims
from padopt.analysis.terms import Term, hidden_between
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.functions import ADD, Scalar, call_of, combiner_of, combining, evaluate
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineExpr, Dim, linear_terms
from padopt.ir.types import ShapedType, VectorType
from padopt.meaning import sole_step, steps
from padopt.meaning.numbers import number_in
from padopt.meaning.scalars import FUNCTIONS, Function, variant
from padopt.text.records import Record


class Traversal(Record):
    """How a step goes along one dimension of an input.

    Index `i` of the result's dimension `result` takes the index `stride * i + shift`, and with a
    `reach`, combines that many more. If `result` is None, all of the dimension is combined. Inputs
    that have the same `loop` are read in step.
    """

    loop: Hashable
    result: int | None
    stride: int = 1
    shift: Term = 0
    reach: Term | None = None

    @property
    def combines(self) -> bool:
        return self.result is None or self.reach is not None

    def takes_all(self, size: Term, after: Sizes) -> bool:
        """Of a dimension of this size, for a result of the sizes `after`."""
        return self.result is None or (
            self.stride == 1
            and self.result < len(after)
            and at_least(0, self.shift) == 1
            and at_least(self.shift + after[self.result] + (self.reach or 0), size) == 1
        )


Axes = Sequence[Traversal | None]
"""None where we can't tell what is read."""

Compute = Callable[[Sequence[Scalar]], Scalar]
"""From one element of each input."""


def moved(elements: Sequence[Scalar]) -> Scalar:
    return elements[0]


class Reduction(Record):
    """The `combiner` takes what the step computes, which is like `term`."""

    combiner: Function
    term: Value
    initial: Value | None = None


class Dependence(Record):
    result: Value
    inputs: Sequence[Value]
    axes: Sequence[Axes]
    compute: Compute = moved
    reduction: Reduction | None = None


def sizes_of(value: Value, frame: Frame) -> Sizes:
    """A scalar counts as one element, so that it can lie within a border."""
    return (frame.sizes(value) or ()) if isinstance(value.type, ShapedType) else (1,)


def _reducing(
    source: Value, frame: Frame, dims: Sequence[int], keeps_dims: bool = False
) -> list[Traversal]:
    rank = len(sizes_of(source, frame))
    kept = [dim for dim in range(rank) if keeps_dims or dim not in dims]
    return [Traversal(dim, None if dim in dims else kept.index(dim)) for dim in range(rank)]


def in_place(value: Value, frame: Frame) -> list[Traversal]:
    return _reducing(value, frame, ())


def placing(place: steps.Slice, frame: Frame) -> Axes:
    """How the whole goes along a part that is put into it."""
    offsets, strides = terms_of(place.offsets, frame), terms_of(place.strides, frame)
    return [
        Traversal(dim, dim, 1, -offsets[dim]) if strides[dim] == 1 and not place.clamps else None
        for dim in place.kept
    ]


def steps_of(op: Operation, frame: Frame) -> Sequence[steps.Step | None]:
    """A write of a vector counts as an insertion. An op with no meaning has the one step None."""
    found = frame.steps(op)
    if found and isinstance(found[0], steps.Transfer) and (place := _lanes(op, found[0], frame)):
        return [steps.Insert(found[0].result, place)]
    return found or (None,)


def _lanes(op: Operation, step: steps.Transfer, frame: Frame) -> steps.Slice | None:
    """The slice of its base that a write fills, if we can tell which lanes it leaves out."""
    type_, kept = step.vector.type, [dim for dim in step.dims if dim is not None]
    if step.result is step.vector or step.mask or enclosing_mask(op) or not kept:
        return None
    reach, whole = reach_of(op, frame), frame.sizes(step.base) or ()
    if not (reach and isinstance(type_, VectorType)) or type_.scalable:
        return None
    if step.base.element_type is not type_.element or len(kept) != type_.rank:
        return None
    sizes = [type_.shape[kept.index(dim)] if dim in kept else 1 for dim in range(len(whole))]
    for dim, (run, size) in enumerate(zip(reach.runs, whole, strict=True)):
        if run.is_clipped and at_least(room := size - run.start, sizes[dim]) != 1:
            if not (isinstance(room, int) and room > 0):
                return None
            sizes[dim] = room
    return steps.Slice(step.vector, step.base, step.indices, sizes, [1] * len(whole), kept)


def dependences_of(op: Operation, step: steps.Step | None, frame: Frame) -> list[Dependence]:
    """There are none if we can't tell. `step` is None for an op with no meaning."""
    axes: Axes
    match step:
        case None:
            return _by_name(op, frame) if op.is_understood else []
        case steps.Structure():
            return _structured(op, step, frame)
        case steps.Elementwise():
            return [_elementwise(call_of(step.result) or step, frame)]
        case steps.Contraction() if not enclosing_mask(op):
            return [_contraction(step)]
        case steps.Windowed():
            return _windowed(step, frame)
        case steps.Reduce(_, source, dims, _, _, keeps_dims):
            return _combined(
                step, [] if enclosing_mask(op) else _reducing(source, frame, dims, keeps_dims)
            )
        case steps.Transfer(result, vector) if result is vector and (reach := reach_of(op, frame)):
            runs = enumerate(reach.runs)
            axes = [
                None if run.along is None else Traversal(dim, run.along, 1, run.start)
                for dim, run in runs
            ]
            return [Dependence(vector, [step.base], [axes])]
        case steps.Copy(result, source, target) if whole := (target if result is None else result):
            return [Dependence(whole, [source], [in_place(source, frame)])]
        case steps.Insert(Value() as result, place):
            return [Dependence(result, [place.result], [placing(place, frame)])]
        case steps.Insert(None, place) if is_memref(place.source):
            return [Dependence(place.source, [place.result], [placing(place, frame)])]
        case steps.Concat(result, sources, along):
            lengths = [
                (*sizes_of(each, frame)[along:], hidden_between(0, LARGEST_SIZE))[0]
                for each in sources
            ]
            parts = [
                [
                    each._replace(shift=-start * (dim == along))
                    for dim, each in enumerate(in_place(source, frame))
                ]
                for source, start in zip(sources, accumulate(lengths, initial=0), strict=False)
            ]
            return [
                Dependence(result, [source], [each])
                for source, each in zip(sources, parts, strict=True)
            ]
        case steps.Pad():
            rows = enumerate(padded_dims(step, frame))
            axes = [None if row.interior else Traversal(dim, dim, 1, -row.low) for dim, row in rows]
        case steps.Slice(_, _, offsets, _, strides, kept, clamps=False):
            pairs = enumerate(zip(terms_of(offsets, frame), terms_of(strides, frame), strict=True))
            axes = [
                Traversal(dim, kept.index(dim), stride, offset)
                if dim in kept and isinstance(stride, int) and stride > 0
                else None
                for dim, (offset, stride) in pairs
            ]
        case steps.Load(indices=indices):
            axes = [Traversal(0, 0, 1, index) for index in terms_of(indices, frame)]
        case steps.Transpose(order=order):
            axes = [Traversal(dim, order.index(dim)) for dim in range(len(order))]
        case steps.Broadcast(dims=dims):
            axes = [Traversal(dim, dim) for dim in dims]
        case steps.Cast(source=source):
            axes = in_place(source, frame)
        case _:
            return []
    return [Dependence(step.result, [step.source], [axes])]


def _elementwise(step: steps.Elementwise, frame: Frame) -> Dependence:
    inputs = [each for each in step.operands if isinstance(each, Value)]
    fixed = [number_in(each) for each in step.operands if not isinstance(each, Value)]

    def compute(elements: Sequence[Scalar]) -> Scalar:
        return evaluate(step.function, [*elements, *fixed], inputs[0].type, step.result.type)

    def is_alike(value: Value) -> bool:
        ranks = {
            (isinstance(v.type, ShapedType), len(sizes_of(v, frame))) for v in (value, step.result)
        }
        return len(ranks) == 1

    axes = [in_place(each, frame) if is_alike(each) else [] for each in inputs]
    return Dependence(step.result, inputs, axes, compute)


def _product(type_: Type, count: int) -> Compute:
    """Of `count` elements, each less its zero point if those follow."""

    def compute(elements: Sequence[Scalar]) -> Scalar:
        factors = list(elements[:count])
        for number, zero in enumerate(elements[count:]):
            factors[number] = evaluate(FUNCTIONS["sub"], [factors[number], zero], type_, type_)
        return evaluate(FUNCTIONS["mul"], factors, type_, type_) if count > 1 else factors[0]

    return compute


def _contraction(step: steps.Contraction) -> Dependence:
    *sides, kept = step.loops
    axes = [
        [Traversal(loop, kept.index(loop) if loop in kept else None) for loop in each]
        for each in sides
    ]
    inputs, total = (
        [*step.factors, *step.zero_points],
        Reduction(step.combiner, step.result, step.initial),
    )
    return Dependence(
        step.result, inputs, [*axes, [], []][: len(inputs)], _product(step.result.type, 2), total
    )


def _combined(step: steps.Reduce | steps.Windowed, axes: Axes) -> list[Dependence]:
    if (combiner := combiner_of(step)) is None:
        return []
    total = Reduction(combiner, step.source, step.initial)
    return [Dependence(step.result, [step.source], [axes], moved, total)]


def _windowed(step: steps.Windowed, frame: Frame) -> list[Dependence]:
    dims, filters = range(len(sizes_of(step.source, frame))), step.filters
    image: dict[int, Traversal | None] = {dim: Traversal(dim, dim) for dim in dims}
    for each in step.slides:
        width, before = terms_of([each.size, each.low], frame)
        reach = (width - 1) * each.dilation
        axis = Traversal(
            each.dim,
            each.result_dim,
            max(each.stride, 1),
            -before,
            reach if step.is_exact else reach or None,
        )
        image[each.dim] = axis if each.base_dilation == 1 else None
    zeros = [each for each in (step.zero_point, filters and filters.zero_point) if each]
    if filters is None:
        found = _combined(step, list(image.values()))
        if zeros and found:
            found = [
                Dependence(
                    step.result,
                    [step.source, *zeros],
                    [*found[0].axes, []],
                    _product(step.source.type, 1),
                    found[0].reduction,
                )
            ]
        return found
    is_dense = filters.feature_groups == 1 and not filters.is_depthwise
    channels = Traversal("channel", None) if is_dense else None
    image[filters.channels[0]] = channels
    image[filters.batch[0]] = (
        Traversal("batch", filters.batch[1]) if filters.batch_groups == 1 else None
    )
    kernel = {filters.channels[1]: channels}
    kernel[filters.features[0]] = (
        None if filters.is_depthwise else Traversal("feature", filters.features[1])
    )
    axes = [[each.get(dim) for dim in dims] for each in (image, kernel)] + [[]] * len(zeros)
    inputs, total = [step.source, filters.kernel, *zeros], Reduction(ADD, step.result)
    return [Dependence(step.result, inputs, axes, _product(step.result.type, 2), total)]


def _structured(op: Operation, structure: steps.Structure, frame: Frame) -> list[Dependence]:
    loops = frame.loops.get(op)
    if loops is None or not (following := yielded(op, len(structure.outputs))):
        return []
    names, found = op.body.arguments[: len(structure.inputs)], []
    for number, output in enumerate(structure.outputs):
        exprs, term = structure.maps[len(names) + number].results, following[number]
        kept, reduction = [expr.position for expr in exprs if isinstance(expr, Dim)], None
        if len(kept) < len(exprs):
            continue
        if len(kept) < len(loops.sizes):
            totals = op.body.arguments[len(names) :]
            if not (totals and (combined := combining(totals[number], term))):
                continue
            term, reduction = combined[1], Reduction(*combined, output)
        maps = structure.maps[: len(names)]
        axes = [[_axis(expr, kept, loops.sizes) for expr in each.results] for each in maps]

        def compute(elements: Sequence[Scalar], term: Value = term) -> Scalar:
            return scalar_of(term, frame, dict(zip(names, elements, strict=False)))

        result = op.results[number] if op.results else output
        found.append(Dependence(result, structure.inputs, axes, compute, reduction))
    return found


def _axis(expr: AffineExpr, kept: list[int], sizes: Sizes) -> Traversal | None:
    if isinstance(expr, Dim):
        return Traversal(expr, kept.index(expr.position) if expr.position in kept else None)
    terms, shift = linear_terms(expr)
    factors = {term.position: factor for term, factor in terms.items() if isinstance(term, Dim)}
    moving = [loop for loop in kept if loop in factors]
    if len(factors) < len(terms) or len(moving) != 1 or min(factors.values()) < 1:
        return None
    stride = factors.pop(moving[0])
    reach = sum((sizes[loop] - 1) * factor for loop, factor in factors.items()) if factors else None
    return Traversal(expr, kept.index(moving[0]), stride, shift, reach)


def _by_name(op: Operation, frame: Frame) -> list[Dependence]:
    source = next(iter(op.operands), None)
    if source and op.name == "tosa.argmax":
        axes, total = (
            _reducing(source, frame, [op.integer("axis")]),
            Reduction(variant("max", source.type), source),
        )
        return [Dependence(op.result, [source], [axes], moved, total)]
    if source and op.name == "tosa.rescale":
        return [Dependence(op.result, [source], [in_place(source, frame)], lambda _: None)]
    if source and op.name == "linalg.softmax":
        axes, type_ = _reducing(source, frame, [op.integer("dimension")], True), source.type
        weight = partial(evaluate, FUNCTIONS["exp"], source=type_, result=type_)
        return [
            Dependence(
                (op.results or op.operands)[-1], [source], [axes], weight, Reduction(ADD, source)
            )
        ]
    return []


def loop_reductions(loop: Operation) -> dict[Operation, Reduction]:
    """The ops with which a sequential loop accumulates into the values that it carries."""
    step, found = sole_step(loop, steps.CountedLoop) if loop.results else None, {}
    if step and (following := yielded(loop, len(loop.results))):
        for total, initial, later in zip(
            loop.body.arguments[1:], step.initials, following, strict=False
        ):
            if later.defining_op and (combined := combining(total, later)):
                found[later.defining_op] = Reduction(*combined, initial)
    return found
