"""Ops that read or replace a box of a tensor."""

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, variadic
from padopt.dialects.stablehlo.forms import DIRECTIVES, PLAIN_FORM, SIGNATURE
from padopt.dialects.stablehlo.rules import infers, same_element, same_element_type, same_length
from padopt.dialects.stablehlo.tensors import extents, tensors
from padopt.dialects.stablehlo.types import INDICES, INT, TENSOR, of_rank
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.types import DYNAMIC, TensorType
from padopt.meaning.amounts import Amounts, Entry, entries, formula, sizes_of
from padopt.meaning.steps import Insert, Slice
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import AllSameType
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import Printer

_RANGES = ("start_indices", "limit_indices", "strides")
_STARTS = variadic(of_rank(0, INT))


def _read_ranges(cursor: Cursor) -> list[DenseArrayAttr]:
    def one() -> tuple[int, int, int]:
        start = cursor.integer()
        cursor.expect(":")
        return start, cursor.integer(), cursor.integer() if cursor.take(":") else 1

    ranges = cursor.bracketed("[", one)
    return [i64_array(each[part] for each in ranges) for part in range(3)]


def _print_ranges(p: Printer, op: Operation, *lists: DenseArrayAttr) -> str:
    ranges = zip(*[each.values for each in lists], strict=False)
    texts = [f"{start}:{limit}" + f":{stride}" * (stride != 1) for start, limit, stride in ranges]
    return f"[{', '.join(texts)}]"


def _sliced(op: Operation) -> list[Type]:
    source, ranges = tensors(op.operands)[0], list(zip(*map(op.integers, _RANGES), strict=True))
    if len(ranges) != source.rank:
        raise op.plain_error(
            f"the number of elements in start_indices ({len(ranges)}) does not match the rank of "
            f"the operand ({source.rank})"
        )
    for dim, ((start, limit, stride), whole) in enumerate(
        zip(ranges, extents(source), strict=True)
    ):
        if start < 0:
            problem = f"negative start index {start}"
        elif whole.most != DYNAMIC and limit > whole.most:
            noun = "bound" if whole.size == DYNAMIC else "size"
            problem = f"limit index {limit} is larger than dimension {noun} {whole.most}"
        elif start > limit:
            problem = f"start index {start} is larger than limit index {limit}"
        elif stride <= 0:
            problem = f"stride must be positive but got {stride}"
        else:
            continue
        raise op.plain_error(f"{problem} in dimension {dim}")
    shape = [-((start - limit) // stride) for start, limit, stride in ranges]
    return [TensorType(source.element, tuple(shape))]


def _check_starts_alike(op: Operation) -> None:
    if len({start.element for start in tensors(op.group("start_indices"))}) > 1:
        raise op.plain_error("start indices must have same element type")


def _dynamically_sliced(op: Operation) -> list[Type]:
    (source, *starts), sizes = tensors(op.operands), op.integers("slice_sizes")
    if len(sizes) != len(starts):
        raise op.plain_error(
            f"has mismatched number of slice sizes ({len(sizes)}) and number of start indices "
            f"({len(starts)})"
        )
    if len(starts) != source.rank:
        raise op.plain_error(
            f"has mismatched number of start indices ({len(starts)}) and the rank of operand "
            f"({source.rank})"
        )
    _check_starts_alike(op)
    for dim, (size, whole) in enumerate(zip(sizes, source.shape, strict=True)):
        if size < 0:
            raise op.plain_error(f"has negative size index to dynamic slice: {size}")
        if whole != DYNAMIC and size > whole:
            raise op.plain_error(
                f"has slice size {size} greater than dimension size {whole} in dimension {dim} "
                "of operand"
            )
    return [TensorType(source.element, sizes)]


def _updated(op: Operation) -> list[Type]:
    source, update, *starts = tensors(op.operands)
    if update.rank != source.rank:
        raise op.plain_error(
            f"update rank does not match operand rank: {update.rank} vs {source.rank}."
        )
    if len(starts) != source.rank:
        raise op.plain_error(
            "expects number of start_indices to match operand rank: "
            f"{len(starts)} vs {source.rank}."
        )
    _check_starts_alike(op)
    for dim, (size, whole) in enumerate(zip(update.shape, source.shape, strict=True)):
        if whole != DYNAMIC and size > whole:
            raise op.plain_error(
                f"expects size at dimension {dim} of update to be in range [0, {whole}]. "
                f"Got: {size}."
            )
    return [source]


def _check_range_count(op: Operation) -> None:
    source, starts, *_ = tensors(op.operands)
    if starts.shape != (source.rank,):
        raise op.plain_error(
            f"has mismatched number of operand rank ({source.rank}) and start_indices size "
            f"({starts.shape[0]})"
        )


def _as_slice(op: Operation) -> Slice:
    source, rank = op.operands[0], tensors(op.operands)[0].rank
    given: list[Amounts] = [entries(each, rank) for each in op.operands[1:]]
    starts, limits, strides = given or map(op.integers, _RANGES)
    ranges = zip(starts, limits, strides, strict=True)
    sizes = [formula(lambda a, b, stride: (b - a).ceildiv(stride), *each) for each in ranges]
    return Slice(op.result, source, starts, sizes, strides, range(rank))


def _clamped(op: Operation, part: Value) -> Slice:
    starts = [Entry(each, 0) for each in op.group("start_indices")]
    sizes = op.integers("slice_sizes") if part is op.result else sizes_of(part)
    return Slice(part, op.operands[0], starts, sizes, [1] * len(sizes), range(len(sizes)), True)


OPS = [
    OpDef(
        "stablehlo.slice",
        f"$operand custom<Ranges>($start_indices, $limit_indices, $strides) {SIGNATURE}",
        directives={"Ranges": Directive(_read_ranges, _print_ranges)},
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes=dict.fromkeys(_RANGES, I64_DENSE_ARRAY),
        meaning=_as_slice,
        effects=PURE,
        checks=[same_length(*_RANGES), same_element_type],
        region_checks=infers(_sliced),
    ),
    OpDef(
        "stablehlo.dynamic_slice",
        "$operand `,` custom<LeadingOperands>($start_indices) "
        f"`sizes` `=` $slice_sizes {SIGNATURE}",
        directives=DIRECTIVES,
        operands={"operand": TENSOR, "start_indices": _STARTS},
        results={"result": TENSOR},
        attributes={"slice_sizes": I64_DENSE_ARRAY},
        meaning=lambda op: _clamped(op, op.result),
        effects=PURE,
        checks=[same_element("operand", "result")],
        region_checks=infers(_dynamically_sliced),
    ),
    OpDef(
        "stablehlo.dynamic_update_slice",
        PLAIN_FORM,
        operands={"operand": TENSOR, "update": TENSOR, "start_indices": _STARTS},
        results={"result": TENSOR},
        meaning=lambda op: Insert(op.result, _clamped(op, op.operands[1])),
        effects=PURE,
        checks=[same_element("operand", "update", "result")],
        region_checks=infers(_updated),
    ),
    OpDef(
        "stablehlo.real_dynamic_slice",
        PLAIN_FORM,
        operands={"operand": TENSOR, **dict.fromkeys(_RANGES, of_rank(1, INDICES | INT))},
        results={"result": TENSOR},
        meaning=_as_slice,
        effects=PURE,
        checks=[same_element("operand", "result"), AllSameType(*_RANGES), _check_range_count],
    ),
]
