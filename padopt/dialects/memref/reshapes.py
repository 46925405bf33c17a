"""The ops that regroup a memref's dimensions."""

from collections.abc import Callable
from math import prod

from padopt.dialects.memref.common import STRIDED_MEMREF, known_layout, source_and_result
from padopt.dialects.shared.constraints import ANY_MEMREF, INDICES, is_signless_or_index
from padopt.dialects.shared.layouts import has_identity_layout, times
from padopt.dialects.shared.reshapes import (
    COLLAPSE_ATTRIBUTES,
    COLLAPSE_FORMAT,
    EXPAND_ATTRIBUTES,
    EXPAND_FORMAT,
    RESHAPE_FORMAT,
    as_collapse,
    as_expand,
    as_reshape,
    check_output_operands,
    reassociation,
)
from padopt.ir import Operation
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import DYNAMIC, MemRefType, Shape, element_of, wrap
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import view
from padopt.schema.type_rules import by_signature

_SHAPE_MEMREF = TypeConstraint(
    "1D memref of signless integer or index values",
    lambda t: isinstance(t, MemRefType) and t.rank == 1 and is_signless_or_index(t.element),
)


def _check_groups(op: Operation, collapsed: Shape, expanded: Shape) -> None:
    groups, following = reassociation(op), 0
    if len(groups) != len(collapsed):
        raise op.error(
            f"invalid number of reassociation groups: found {len(groups)}, "
            f"expected {len(collapsed)}"
        )
    for number, (group, size) in enumerate(zip(groups, collapsed, strict=True)):
        for dim in group:
            if dim != following:
                raise op.error("reassociation indices must be contiguous")
            if dim >= len(expanded):
                raise op.error(f"reassociation index {dim} is out of bounds")
            following += 1
        sizes = [expanded[dim] for dim in group]
        if (size == DYNAMIC) != (DYNAMIC in sizes):
            raise op.error(
                f"collapsed dim ({number}) must be dynamic if and only if "
                "reassociation group is dynamic"
            )
        if size not in (DYNAMIC, product := wrap(prod(sizes))):
            raise op.error(
                f"collapsed dim size ({size}) must equal reassociation group size ({product})"
            )
    if not collapsed and set(expanded) - {1}:
        raise op.error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and following != len(expanded):
        raise op.error(
            f"expanded rank ({len(expanded)}) inconsistent with number of "
            f"reassociation indices ({following})"
        )


def _expanded_strides(op: Operation) -> list[int]:
    source, result = source_and_result(op)
    strides = [1] * result.rank
    for group, stride in zip(reassociation(op), known_layout(source).strides, strict=True):
        for dim in reversed(group):
            strides[dim], stride = stride, times(stride, result.shape[dim])
    return strides


def _collapsed_strides(op: Operation) -> list[int]:
    source = op.operands[0].type_as(MemRefType)
    shape, strides, collapsed = source.shape, known_layout(source).strides, []
    for group in reassociation(op):
        if not group:
            raise op.error("reassociation indices must not be empty")
        # A dimension of size 1 has no meaningful stride, and a dynamic size may be 1.
        innermost = next((dim for dim in reversed(group) if shape[dim] != 1), group[0])
        is_unknown = shape[innermost] == DYNAMIC and innermost != group[0]
        collapsed.append(stride := DYNAMIC if is_unknown else strides[innermost])
        for dim in reversed(group[:-1]):
            stride = times(stride, shape[dim + 1])
            if shape[dim] != 1 and stride != strides[dim] and DYNAMIC not in (stride, strides[dim]):
                raise op.error("invalid source layout map or collapsing non-contiguous dims")
    return collapsed


def _check_result(op: Operation, noun: str, strides: Callable[[Operation], list[int]]) -> None:
    source, result = source_and_result(op)
    layout = None
    if not has_identity_layout(source):
        layout = StridedLayoutAttr(tuple(strides(op)), known_layout(source).offset)
    expected = MemRefType(source.element, result.shape, layout, source.memory_space)
    if expected is not result:
        raise op.error(f"expected {noun} type to be '{expected}' but found '{result}'")


def _check_collapse(op: Operation) -> None:
    source, result = source_and_result(op)
    if source.rank < result.rank:
        raise op.error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not a collapse ({source.rank} < {result.rank})."
        )
    _check_groups(op, result.shape, source.shape)
    _check_result(op, "collapsed", _collapsed_strides)


@by_signature
def _check_expand(op: Operation) -> None:
    source, result = source_and_result(op)
    if source.rank > result.rank:
        raise op.error(
            f"has source rank {source.rank} and result rank {result.rank}. "
            f"This is not an expansion ({source.rank} > {result.rank})."
        )
    _check_groups(op, source.shape, result.shape)
    _check_result(op, "expanded", _expanded_strides)
    written = op.integers("static_output_shape")
    if len(written) != result.rank:
        raise op.error(
            "expected number of static shape bounds to be equal to the output rank "
            f"({result.rank}) but found {len(written)} inputs instead"
        )
    check_output_operands(op)
    for dim, size in enumerate(result.shape):
        if size not in (DYNAMIC, written[dim]):
            raise op.error(f"invalid output shape provided at pos {dim}")


def _check_reshape(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type
    if element_of(source) is not element_of(result):
        raise op.error("element types of source and destination memref types should be the same")
    for noun, memref in (("source", source), ("result", result)):
        if isinstance(memref, MemRefType) and not has_identity_layout(memref):
            raise op.error(f"{noun} memref type should have identity affine map")
    if not isinstance(result, MemRefType):
        return
    (length,) = op.operands[1].type_as(MemRefType).shape
    if length == DYNAMIC:
        raise op.error(
            "cannot use shape operand with dynamic length to reshape to "
            "statically-ranked memref type"
        )
    if length != result.rank:
        raise op.error("length of shape operand differs from the result's memref rank")


OPS = [
    OpDef(
        "memref.collapse_shape",
        COLLAPSE_FORMAT,
        operands={"src": STRIDED_MEMREF},
        results={"result": STRIDED_MEMREF},
        attributes=COLLAPSE_ATTRIBUTES,
        meaning=as_collapse,
        effects=view("src"),
        result_names="collapse_shape",
        checks=[_check_collapse],
    ),
    OpDef(
        "memref.expand_shape",
        EXPAND_FORMAT,
        operands={"src": STRIDED_MEMREF, "output_shape": INDICES},
        results={"result": STRIDED_MEMREF},
        attributes=EXPAND_ATTRIBUTES,
        meaning=as_expand,
        effects=view("src"),
        result_names="expand_shape",
        checks=[_check_expand],
    ),
    OpDef(
        "memref.reshape",
        RESHAPE_FORMAT,
        operands={"source": ANY_MEMREF, "shape": _SHAPE_MEMREF},
        results={"result": ANY_MEMREF},
        meaning=as_reshape,
        effects=view("source", reinterprets=True),
        result_names="reshape",
        checks=[_check_reshape],
    ),
]
