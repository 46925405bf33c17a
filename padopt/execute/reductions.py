"""The kernels of `Reduce` and `Windowed`. A window op is a pad, a view of windows and a fold."""

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.execute.arrays import Array, choose, computed, gathered, restride, spell_shape
from padopt.execute.bodies import accumulation, is_pointwise
from padopt.execute.folds import converted, fold
from padopt.execute.functions import convert, implementation
from padopt.execute.indices import Divergent, TooWide
from padopt.execute.kernels import Action, Env
from padopt.execute.lanes import Lanes
from padopt.execute.movement import amount, padded
from padopt.execute.numbers import Integer, Number, dtype_of, limits_of, narrow, number_type
from padopt.execute.stops import Trap, Unsupported
from padopt.ir import Block, Operation, Value
from padopt.ir.attributes import TypeAttr
from padopt.ir.types import F32, FloatType
from padopt.meaning.scalars import FUNCTIONS, Function
from padopt.meaning.steps import Reduce, Slide, Step, Windowed

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

_IN_ORDER = 256
"""The most terms that a block combines one by one. More are combined in pairs, as a tree."""


def apply_block(m: "Machine", block: Block, arrays: Sequence[Array]) -> list[Array]:
    """A block of scalar tensors, on the arrays' elements at each place."""
    shape = np.broadcast_shapes(*[array.shape for array in arrays])
    if m.settings.whole_arrays and m.program.remembered(is_pointwise, block):
        m.lanes = Lanes(())
        try:
            return [result.broadcast(shape) for result in m.run_block(block, arrays)]
        except (Trap, TooWide, Divergent):
            pass  # which the elements, one at a time, will show better
        finally:
            m.lanes = None
    whole = [array.broadcast(shape) for array in arrays]
    results = [Array(np.zeros(shape, dtype_of(v.type))) for v in block.operations[-1].operands]
    for place in np.ndindex(shape):
        found = m.run_block(block, [array[place] for array in whole])
        for result, element in zip(results, found, strict=True):
            result.assign(place, element)
    return results


def neutral(function: Function, element: Number) -> Array:
    number = function.neutral(element)
    if number is None and isinstance(element, Integer):
        raise Unsupported(f"can't run on integers as wide as '{element}'")
    if number is None:  # of a complex type
        number = function.neutral(F32)
    return Array(narrow(number, element))


def _function_of(block: Block) -> Function | None:
    """The one function that a block combines its two arguments with."""
    first, *others = block.arguments
    how = accumulation(block, first, block.operations[-1].operands[0])
    is_plain = how is not None and how.factors == others and len(block.operations) == 2
    return FUNCTIONS[how.function] if how and is_plain else None


def reduce_by(
    m: "Machine",
    combiner: Function | Block,
    totals: Sequence[Array],
    sources: Sequence[Array],
    dims: Sequence[int],
    element: Number,
) -> list[Array]:
    """The dimensions `dims`, the slowest first, go away. `totals` broadcast against the rest."""
    shape = sources[0].shape
    if any(source.shape != shape for source in sources):
        raise Trap(
            f"has inputs of different shapes: {', '.join(spell_shape(s.shape) for s in sources)}"
        )
    rest = [dim for dim in range(len(shape)) if dim not in dims]
    kept = tuple([shape[dim] for dim in rest])
    sources = [source.transpose([*dims, *rest]) for source in sources]
    counts = {position - len(shape): shape[dim] for position, dim in enumerate(dims)}
    if isinstance(combiner, Function):
        return [fold(m, combiner.name, element, totals[0], sources, counts).reshape(kept)]
    elements = [number_type(argument.type) for argument in combiner.arguments]
    totals = [converted(*pair).broadcast(kept) for pair in zip(totals, elements, strict=False)]
    sources = [converted(*pair) for pair in zip(sources, elements, strict=False)]
    if function := _function_of(combiner):
        return [fold(m, function.name, elements[0], totals[0], sources, counts).reshape(kept)]
    count = prod(counts.values())
    m.reserve(count * prod(kept), sources[0].data.dtype)
    sources = [source.reshape([count, *kept]) for source in sources]
    while count > _IN_ORDER:
        pairs = [source[start : count // 2 * 2 : 2] for start in (0, 1) for source in sources]
        odd = [source[count // 2 * 2 :] for source in sources]
        joined = zip(apply_block(m, combiner, pairs), odd, strict=True)
        sources = [gathered(lambda a, b: np.concatenate([a, b]), *pair) for pair in joined]
        count = (count + 1) // 2
    for position in range(count):
        totals = apply_block(m, combiner, [*totals, *[source[position] for source in sources]])
    return list(totals)


def lanes_that_count(m: "Machine", array: Array, function: Function, element: Number) -> Array:
    """Under a `vector.mask`, the lanes that are off change no total."""
    if m.mask is None:
        return array
    nothing = neutral(function, element)
    return choose(
        m.mask,
        array,
        Array(-nothing.data)
        if function.name == "add" and isinstance(element, FloatType)
        else nothing,
    )


def _initial(env: Env, step: Reduce | Windowed, element: Number) -> Array:
    if step.initial is not None:
        initial: Array = env[step.initial]
        return initial
    assert isinstance(step.combiner, Function)
    return neutral(step.combiner, element)


def _reduce(m: "Machine", env: Env, steps: Sequence[Reduce]) -> list[Array]:
    step = steps[0]
    element = number_type(step.source.type)
    sources, totals = [env[s.source] for s in steps], [_initial(env, s, element) for s in steps]
    shape, dims = sources[0].shape, sorted(step.dims)
    if isinstance(step.combiner, Function):
        sources = [lanes_that_count(m, sources[0], step.combiner, element)]
    if len(steps) > 1 and all(shape[dim] == 1 for dim in dims):
        # StableHLO leaves open how often the initial value counts, and XLA then leaves it out.
        return [each.reshape([n for d, n in enumerate(shape) if d not in dims]) for each in sources]
    results = reduce_by(m, step.combiner, totals, sources, dims, element)
    if step.keeps_dims:
        return [results[0].reshape([1 if d in dims else n for d, n in enumerate(shape)])]
    return results


def windows(m: "Machine", source: Array, slides: Sequence[Slide], padding: Array) -> Array:
    """The source with each sliding dimension counting windows, then one dimension for each."""
    rank = len(source.shape)
    low, high, interior = [0] * rank, [0] * rank, [0] * rank
    for slide in slides:
        low[slide.dim], high[slide.dim] = amount(m.env, slide.low), amount(m.env, slide.high)
        interior[slide.dim] = slide.base_dilation - 1
    if any(low + high + interior):
        source = padded(m, source, padding, low, high, interior)
    shape, sizes = list(source.shape), [amount(m.env, slide.size) for slide in slides]
    for slide, size in zip(slides, sizes, strict=True):
        reach = max((size - 1) * slide.dilation + 1, 0)
        shape[slide.dim] = (
            max((shape[slide.dim] - reach) // slide.stride + 1, 0) if shape[slide.dim] else 0
        )

    def view(data: np.ndarray[tuple[int, ...], np.dtype[np.generic]]) -> object:
        strides = list(data.strides)
        for slide in slides:
            strides.append(strides[slide.dim] * slide.dilation)
            strides[slide.dim] *= slide.stride
        return restride(data, shape + sizes, strides)

    return source.moved(view)


def _less_zero_point(env: Env, value: Value, zero_point: Value | None, element: Number) -> Array:
    array = converted(env[value], element)
    if zero_point is None or not np.any((zero := converted(env[zero_point], element)).data):
        return array
    return computed(implementation("sub", element)(array.data, zero.data.reshape(())), array)


def sum_type(op: Operation, result: Value) -> Number:
    """The type in which an op sums. Unless it names one, small floats are summed in `f32`."""
    named = op.optional_attr("acc_type", TypeAttr)
    element = number_type(named.value if named else result.type)
    return F32 if not named and isinstance(element, FloatType) and element.width < 32 else element


def _convolve(m: "Machine", env: Env, op: Operation, step: Windowed) -> Array:
    filters, slides, element = step.filters, step.slides, sum_type(op, step.result)
    assert filters is not None
    zero, rank = Array(narrow(0, element)), len(slides)
    source = windows(m, _less_zero_point(env, step.source, step.zero_point, element), slides, zero)
    kernel = _less_zero_point(env, filters.kernel, filters.zero_point, element)
    # Both become: batch, each place of the window, group, feature, each offset in it, channel.
    offsets = range(rank + 2, 2 * rank + 2)
    source = source.transpose(
        [filters.batch[0], *[s.dim for s in slides], *offsets, filters.channels[0]]
    )
    spatial = [slide.kernel_dim or 0 for slide in slides]
    kernel = kernel.transpose([filters.features[0], *spatial, filters.channels[1]])
    kernel = kernel[(slice(None), *[slice(None, None, -1 if s.is_reversed else 1) for s in slides])]
    (batch, *sizes, channels), (features, *window, depth) = source.shape, kernel.shape
    groups = filters.feature_groups * filters.batch_groups
    if filters.is_depthwise:
        kernel = kernel.moved(lambda data: np.moveaxis(data, -1, 0)[..., None])
        groups, features, depth = depth, depth * features, 1
    else:
        kernel = kernel.reshape([groups, features // groups, *window, depth])
    if channels * filters.batch_groups != groups * depth or batch % filters.batch_groups:
        raise Trap(f"has {channels} input channels, and a kernel for {groups * depth}").between(
            [channels], [groups * depth]
        )
    if filters.batch_groups > 1:
        source, group_dim = source.reshape([groups, batch // groups, *sizes, depth]), 0
    else:
        source, group_dim = source.reshape([batch, *sizes, groups, depth]), -2
    source = source.moved(
        lambda data: np.expand_dims(np.moveaxis(data, group_dim, rank + 1), rank + 2)
    )
    counts = dict(enumerate([*window, depth], -rank - 1))
    total = fold(m, "add", element, zero, [source, kernel], counts)
    total = total.reshape([*total.shape[: rank + 1], features])
    if filters.bias is not None:
        bias = converted(env[filters.bias], element)
        total = computed(implementation("add", element)(total.data, bias.data), total, bias)
    order = [filters.batch[1], *[slide.result_dim for slide in slides], filters.features[1]]
    return total.transpose(np.argsort(order).tolist())


def _average(m: "Machine", env: Env, op: Operation, step: Windowed) -> Array:
    element = sum_type(op, step.result)
    zero, source = (
        Array(narrow(0, element)),
        _less_zero_point(env, step.source, step.zero_point, element),
    )
    sliding = [slide.dim for slide in step.slides]
    ones = Array(np.ones([n if d in sliding else 1 for d, n in enumerate(source.shape)], np.int64))
    dims = range(len(source.shape), len(source.shape) + len(sliding))
    (total,) = reduce_by(
        m, step.combiner, [zero], [windows(m, source, step.slides, zero)], dims, element
    )
    count = np.maximum(windows(m, ones, step.slides, Array(np.int64(0))).data.sum(tuple(dims)), 1)
    target = number_type(step.result.type)
    if not isinstance(target, Integer):
        return Array(
            implementation("div", element)(total.data, convert(count, element)), total.marks
        )
    # TOSA divides by multiplying with a reciprocal of 31 bits, and rounding.
    bits = np.ceil(np.log2(count)).astype(np.int64)
    reciprocal = (((1 << 30) + 1) << bits) // count
    mean = (total.data * reciprocal + (1 << 29 + bits)) >> 30 + bits
    if step.result_zero_point is not None:
        mean = mean + env[step.result_zero_point].data
    return Array(np.clip(mean, *limits_of(target)), total.marks)


def _pool(m: "Machine", env: Env, steps: Sequence[Windowed]) -> list[Array]:
    """As in XLA, the initial value counts once for a window, and its padding not at all."""
    step = steps[0]
    element, rank = number_type(step.source.type), len(env[step.source].shape)
    totals = [_initial(env, each, element) for each in steps]
    combiner, dims = step.combiner, range(rank, rank + len(step.slides))
    function = combiner if isinstance(combiner, Function) else _function_of(combiner)
    padding = neutral(function, element) if function else None
    sources = [
        windows(m, env[s.source], s.slides, padding or t)
        for s, t in zip(steps, totals, strict=True)
    ]
    if not (isinstance(combiner, Block) and padding is None):
        return reduce_by(m, combiner, totals, sources, dims, element)
    present = Array(np.True_).broadcast(env[step.source].shape)
    inside = windows(m, present, step.slides, Array(np.False_)).data
    for offset in np.ndindex(inside.shape[rank:]):
        key = (..., *offset)
        combined = apply_block(m, combiner, [*totals, *[source[key] for source in sources]])
        totals = [choose(inside[key], *pair) for pair in zip(combined, totals, strict=True)]
    return [total.broadcast(inside.shape[:rank]) for total in totals]


def build(op: Operation, steps: Sequence[Step]) -> Action:
    reduces = [step for step in steps if isinstance(step, Reduce)]
    pools = [step for step in steps if isinstance(step, Windowed)]

    def action(m: "Machine", env: Env) -> None:
        if reduces:
            results = _reduce(m, env, reduces)
        elif pools[0].filters or pools[0].averages:
            results = [(_convolve if pools[0].filters else _average)(m, env, op, pools[0])]
        else:
            results = _pool(m, env, pools)
        env.update(zip(op.results, results, strict=True))

    return action
