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
    optional_attr,
)
from padopt.dialects.shared.forms import Attributes, expect_declared
from padopt.ir import Operation, Type
from padopt.ir.attributes import FALSE, TRUE, IntegerAttr
from padopt.ir.types import I32, INDEX, MemRefType, compatible_shapes, element_of, shape_of
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import Effects
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_ACCESS_ATTRIBUTES = {"nontemporal": optional_attr(BOOL_ATTR), "alignment": ALIGNMENT}
_PREFETCH_ATTRIBUTES = {
    "isWrite": BOOL_ATTR,
    "localityHint": AttrConstraint(
        f"{I32_ATTR.summary} whose minimum value is 0 whose maximum value is 3",
        IntegerAttr,
        lambda a: a.type is I32 and 0 <= a.value <= 3,
    ),
    "isDataCache": BOOL_ATTR,
}


@action
def load_op(
    reader: Reader,
    op: Operation,
    memref: Ref,
    indices: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    op.set_results(expect_memref(reader, type_).element)
    op.operands = [reader.use(memref, type_), *reader.use_all(indices, INDEX)]
    reader.add_attributes(op, attributes)


@action
def store_op(
    reader: Reader,
    op: Operation,
    value: Ref,
    memref: Ref,
    indices: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    stored = reader.use(value, expect_memref(reader, type_).element)
    op.operands = [stored, reader.use(memref, type_), *reader.use_all(indices, INDEX)]
    reader.add_attributes(op, attributes)


def _print_load(p: Printer, op: Operation, skipped: int = 0) -> str:
    memref, *indices = op.operands[skipped:]
    elided = ("nontemporal",) if op.attributes.get("nontemporal") is FALSE else ()
    return (
        f" {p.value(memref)}[{p.values(indices)}]{p.attr_dict(op, elided)} : {p.type(memref.type)}"
    )


def _print_store(p: Printer, op: Operation) -> str:
    return f" {p.value(op.operands[0])},{_print_load(p, op, 1)}"


def _check_load(op: Operation) -> None:
    memref, found = op.operands[0].type_as(MemRefType), len(op.operands) - 1
    if op.results[0].type is not memref.element:
        raise op.error("failed to verify that result type matches element type of 'memref'")
    if found != len(memref.shape):
        raise op.error(
            f"incorrect number of indices for load, expected {memref.rank} but got {found}"
        )


def _check_store(op: Operation) -> None:
    memref = op.operands[1].type_as(MemRefType)
    if op.operands[0].type is not memref.element:
        raise op.error("failed to verify that type of 'value' matches element type of 'memref'")
    if len(op.operands) - 2 != len(memref.shape):
        raise op.error("store index operand count not equal to memref rank")


@action
def copy_op(
    reader: Reader, op: Operation, source: Ref, target: Ref, attributes: Attributes, *types: Type
) -> None:
    expect_declared(reader, op, *types)
    op.operands = reader.use_each([source, target], types)
    reader.add_attributes(op, attributes)


def _print_copy(p: Printer, op: Operation) -> str:
    source, target = op.operands
    return (
        f" {p.values(op.operands)}{p.attr_dict(op)}"
        f" : {p.type(source.type)} to {p.type(target.type)}"
    )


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
        Form("LOAD_OP", _print_load),
        operands={"memref": RANKED_MEMREF, "indices": INDICES},
        results={"result": ANY_TYPE},
        attributes=_ACCESS_ATTRIBUTES,
        effects=Effects(reads=["memref"]),
        checks=[_check_load],
    ),
    OpDef(
        "memref.store",
        Form("STORE_OP", _print_store),
        operands={"value": ANY_TYPE, "memref": RANKED_MEMREF, "indices": INDICES},
        attributes=_ACCESS_ATTRIBUTES,
        effects=Effects(writes=["memref"]),
        checks=[_check_store],
    ),
    OpDef(
        "memref.copy",
        Form("COPY_OP", _print_copy),
        operands={"source": ANY_MEMREF, "target": ANY_MEMREF},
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
