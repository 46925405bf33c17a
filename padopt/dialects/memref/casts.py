"""The ops that give a memref another type, or state a fact about it, and keep its elements."""

from padopt.dialects.memref.common import memory_space
from padopt.dialects.shared.constraints import (
    ANY_MEMREF,
    I32_ATTR,
    RANKED_MEMREF,
    integer_attr,
    variadic,
)
from padopt.dialects.shared.forms import cast_format, operand_format
from padopt.dialects.shared.layouts import strided_layout
from padopt.dialects.shared.traits import castable
from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.types import I32, MemRefType, compatible_shapes, element_of, shape_of
from padopt.meaning.steps import as_cast
from padopt.schema import OpDef
from padopt.schema.effects import PURE, view
from padopt.schema.type_rules import Infers, same_operands_and_result_type

_POSITIVE_I32 = integer_attr(f"{I32_ATTR.summary} whose value is positive", I32, lambda n: n > 0)


def _compatible_layouts(before: MemRefType, after: MemRefType) -> bool:
    if before.layout is after.layout:
        return True
    old, new = strided_layout(before), strided_layout(after)
    if old is None or new is None:
        return False
    return compatible_shapes((old.offset, *old.strides), (new.offset, *new.strides))


def _can_cast(before: Type, after: Type) -> bool:
    if element_of(before) is not element_of(after):
        return False
    if memory_space(before) is not memory_space(after):
        return False
    if isinstance(before, MemRefType) and isinstance(after, MemRefType):
        return compatible_shapes(before.shape, after.shape) and _compatible_layouts(before, after)
    return isinstance(before, MemRefType) or isinstance(after, MemRefType)


def _differ_only_in_space(before: Type, after: Type) -> bool:
    if element_of(before) is not element_of(after) or shape_of(before) != shape_of(after):
        return False
    if isinstance(before, MemRefType) and isinstance(after, MemRefType):
        return before.layout is after.layout
    return True


def _check_power_of_two(op: Operation) -> None:
    if op.integer("alignment").bit_count() != 1:
        raise op.error("alignment must be power of 2")


def _check_distinct(op: Operation) -> None:
    if types_of(op.operands) != types_of(op.results):
        raise op.error("operand types and result types must match")
    if not op.operands:
        raise op.error("expected at least one operand")


OPS = [
    OpDef(
        "memref.cast",
        cast_format(),
        operands={"source": ANY_MEMREF},
        results={"dest": ANY_MEMREF},
        meaning=as_cast,
        effects=view("source"),
        result_names="cast",
        checks=[castable(_can_cast)],
    ),
    OpDef(
        "memref.memory_space_cast",
        cast_format(),
        operands={"source": ANY_MEMREF},
        results={"dest": ANY_MEMREF},
        meaning=as_cast,
        effects=view("source", reinterprets=True),
        result_names="memspacecast",
        checks=[castable(_differ_only_in_space)],
    ),
    OpDef(
        "memref.assume_alignment",
        "$memref `,` $alignment attr-dict `:` type($memref)",
        operands={"memref": RANKED_MEMREF},
        results={"result": RANKED_MEMREF},
        attributes={"alignment": _POSITIVE_I32},
        meaning=as_cast,
        effects=view("memref"),
        result_names="assume_align",
        checks=[same_operands_and_result_type, _check_power_of_two],
        region_checks=[Infers(lambda op: types_of(op.operands))],
    ),
    OpDef(
        "memref.distinct_objects",
        operand_format("operands"),
        operands={"operands": variadic(RANKED_MEMREF)},
        results={"results": variadic(RANKED_MEMREF)},
        effects=PURE,
        checks=[_check_distinct],
        region_checks=[Infers(lambda op: types_of(op.operands))],
    ),
]
