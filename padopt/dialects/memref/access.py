"""The ops that read, write, copy and prefetch."""

from padopt.dialects.memref.common import (
    ALIGNMENT,
    WrittenElement,
    expect_memref,
    print_element,
    read_i32,
    use_element,
)
from padopt.dialects.shared.constraints import (
    ANY_MEMREF,
    ANY_TYPE,
    BOOL_ATTR,
    I32_ATTR,
    INDICES,
    RANKED_MEMREF,
    with_implied,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import FALSE, TRUE, IntegerAttr
from padopt.ir.types import I32, MemRefType, compatible_shapes, element_of, shape_of
from padopt.meaning.steps import as_copy, as_load, as_store
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import Effects
from padopt.schema.type_rules import TypeFollows, by_signature
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_ACCESS_ATTRIBUTES = {"nontemporal": with_implied(BOOL_ATTR, FALSE), "alignment": ALIGNMENT}
_PREFETCH_ATTRIBUTES = {
    "isWrite": BOOL_ATTR,
    "localityHint": AttrConstraint(
        f"{I32_ATTR.summary} whose minimum value is 0 whose maximum value is 3",
        IntegerAttr,
        lambda a: a.type is I32 and 0 <= a.value <= 3,
    ),
    "isDataCache": BOOL_ATTR,
}


@by_signature
def _check_load(op: Operation) -> None:
    memref, found = op.operands[0].type_as(MemRefType), len(op.operands) - 1
    if found != len(memref.shape):
        raise op.error(
            f"incorrect number of indices for load, expected {memref.rank} but got {found}"
        )


@by_signature
def _check_store(op: Operation) -> None:
    memref = op.operands[1].type_as(MemRefType)
    if len(op.operands) - 2 != len(memref.shape):
        raise op.error("store index operand count not equal to memref rank")


def _check_copy(op: Operation) -> None:
    source, target = (operand.type for operand in op.operands)
    if element_of(source) is not element_of(target):
        raise op.error("requires the same element type for all operands")
    if not compatible_shapes(shape_of(source), shape_of(target)):
        raise op.error("requires the same shape for all operands")


@action
def prefetch_op(
    reader: Reader,
    op: Operation,
    element: WrittenElement,
    access: str,
    locality: int,
    cache: str,
    type_: Type,
) -> None:
    op.operands = use_element(reader, element, expect_memref(reader, type_))
    if access not in ("read", "write"):
        raise reader.op_error("rw specifier has to be 'read' or 'write'", op.offset)
    if cache not in ("data", "instr"):
        raise reader.op_error("cache type has to be 'data' or 'instr'", op.offset)
    op.attributes = {
        "isWrite": TRUE if access == "write" else FALSE,
        "localityHint": read_i32(reader, locality),
        "isDataCache": TRUE if cache == "data" else FALSE,
    }


def _print_prefetch(p: Printer, op: Operation) -> str:
    return (
        f" {print_element(p, op.operands)}, {'write' if op.integer('isWrite') else 'read'}, "
        f"locality<{op.integer('localityHint')}>, "
        f"{'data' if op.integer('isDataCache') else 'instr'}"
        f"{p.attr_dict(op, _PREFETCH_ATTRIBUTES)} : {p.type(op.operands[0].type)}"
    )


def _check_prefetch(op: Operation) -> None:
    if len(op.operands) - 1 != op.operands[0].type_as(MemRefType).rank:
        raise op.error("too few indices")


OPS = [
    OpDef(
        "memref.load",
        "$memref `[` $indices `]` attr-dict `:` type($memref)",
        operands={"memref": RANKED_MEMREF, "indices": INDICES},
        results={"result": ANY_TYPE},
        attributes=_ACCESS_ATTRIBUTES,
        meaning=as_load,
        effects=Effects(reads=["memref"]),
        checks=[
            TypeFollows(
                "result type matches element type of 'memref'", "memref", "result", element_of
            ),
            _check_load,
        ],
    ),
    OpDef(
        "memref.store",
        "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
        operands={"value": ANY_TYPE, "memref": RANKED_MEMREF, "indices": INDICES},
        attributes=_ACCESS_ATTRIBUTES,
        meaning=as_store,
        effects=Effects(writes=["memref"]),
        checks=[
            TypeFollows(
                "type of 'value' matches element type of 'memref'", "memref", "value", element_of
            ),
            _check_store,
        ],
    ),
    OpDef(
        "memref.copy",
        "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        operands={"source": ANY_MEMREF, "target": ANY_MEMREF},
        meaning=as_copy,
        effects=Effects(reads=["source"], writes=["target"]),
        checks=[_check_copy],
    ),
    OpDef(
        "memref.prefetch",
        Form("PREFETCH_OP", _print_prefetch, declarative=False),
        operands={"memref": RANKED_MEMREF, "indices": INDICES},
        attributes=_PREFETCH_ATTRIBUTES,
        effects=Effects(inspects=["memref"], other=True),
        checks=[_check_prefetch],
    ),
]
