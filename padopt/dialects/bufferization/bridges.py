"""The ops that pass data between tensors and memrefs."""

from padopt.dialects.shared.constraints import ANY_TENSOR, SHAPED, UNIT_ATTR, of_kind, optional
from padopt.dialects.shared.forms import Attributes, apply_signature, cast_op, print_conversion
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation, Type
from padopt.ir.attributes import UNIT
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.schema import Form, OpDef
from padopt.schema.effects import PURE, Effects, computes
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_TENSOR_LIKE = of_kind("TensorLikeType instance", ANY_TENSOR_KIND)
_BUFFER_LIKE = of_kind("BufferLikeType instance", ANY_MEMREF_KIND)
_ALIASING_FLAGS = dict.fromkeys(("restrict", "writable"), UNIT_ATTR)


def _declared_flags(op: Operation) -> list[str]:
    assert op.definition is not None
    return list(op.definition.attributes)


def _set_flags(reader: Reader, op: Operation, flags: list[str]) -> None:
    for flag in flags:
        if flag not in _declared_flags(op):
            raise reader.op_error(f"does not take '{flag}'", op.offset)
        op.attributes[flag] = UNIT


def _print_flags(op: Operation) -> str:
    return "".join([f" {flag}" for flag in _declared_flags(op) if flag in op.attributes])


@action
def buffer_bridge_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    flags: list[str],
    attributes: Attributes,
    before: Type,
    after: Type,
) -> None:
    _set_flags(reader, op, flags)
    cast_op(reader, op, source, attributes, before, after)


def _print_bridge(p: Printer, op: Operation) -> str:
    return (
        f" {p.value(op.operands[0])}{_print_flags(op)}{p.attr_dict(op, _declared_flags(op))}"
        f"{print_conversion(p, op)}"
    )


def _check_types_match(op: Operation) -> None:
    before, after = op.operands[0].type, op.result.type
    if shape_of(before) != shape_of(after):
        part = "shapes"
    elif element_of(before) is not element_of(after):
        part = "element types"
    else:
        return
    fault = op.plain_error(f"{part} do not match")
    summary = op.error("failed to verify that specified tensor and buffer types match")
    fault.further.append(summary.diagnostic)
    raise fault


@action
def materialize_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    flags: list[str],
    dest: Ref,
    attributes: Attributes,
    type_: Type,
) -> None:
    _set_flags(reader, op, flags)
    reader.add_attributes(op, attributes)
    apply_signature(reader, op, [source, dest], type_)


def _print_materialize(p: Printer, op: Operation) -> str:
    source, dest = map(p.value, op.operands)
    return (
        f" {source} in{_print_flags(op)} {dest}{p.attr_dict(op, _ALIASING_FLAGS)}"
        f" : {p.signature(op)}"
    )


def _check_destination(op: Operation) -> None:
    dest = op.operands[1].type
    is_memref = isinstance(dest, ANY_MEMREF_KIND)
    if is_memref:
        if op.results:
            raise op.error("memref 'dest' implies zero results")
    elif not isinstance(dest, ANY_TENSOR_KIND):
        raise op.error("'dest' must be a tensor or a memref")
    elif not op.results:
        raise op.error("tensor 'dest' implies exactly one tensor result")
    elif op.result.type is not dest:
        raise op.error("result and 'dest' types must match")
    elif "restrict" in op.attributes:
        raise op.error("'restrict' is valid only for memref destinations")
    if ("writable" in op.attributes) != is_memref:
        raise op.error(
            "'writable' must be specified if and only if the destination is of memref type"
        )


def _check_materialized_shape(op: Operation) -> None:
    source, dest = (shape_of(operand.type) for operand in op.operands)
    if (source is None) != (dest is None):
        raise op.error("source/destination shapes are incompatible")
    if len(source or ()) != len(dest or ()):
        raise op.error("rank mismatch between source and destination shape")
    if not compatible_shapes(source, dest):
        raise op.error("source/destination shapes are incompatible")


_BRIDGE_FORM = Form("BUFFER_BRIDGE_OP", _print_bridge)

OPS = [
    OpDef(
        "bufferization.to_buffer",
        _BRIDGE_FORM,
        operands={"tensor": _TENSOR_LIKE},
        results={"buffer": _BUFFER_LIKE},
        attributes={"read_only": UNIT_ATTR},
        effects=PURE,
        checks=[_check_types_match],
    ),
    OpDef(
        "bufferization.to_tensor",
        _BRIDGE_FORM,
        operands={"buffer": _BUFFER_LIKE},
        results={"result": _TENSOR_LIKE},
        attributes=_ALIASING_FLAGS,
        effects=Effects(reads=["buffer"], writes=["buffer"], view_of="buffer", reinterprets=True),
        checks=[_check_types_match],
    ),
    OpDef(
        "bufferization.materialize_in_destination",
        Form("MATERIALIZE_OP", _print_materialize),
        operands={"source": ANY_TENSOR, "dest": SHAPED},
        results={"result": optional(ANY_TENSOR)},
        attributes=_ALIASING_FLAGS,
        effects=computes("", "dest", speculatable=False),
        checks=[
            holds(
                "all of {source, dest} have same element type",
                lambda op: element_of(op.operands[0].type) is element_of(op.operands[1].type),
            ),
            _check_destination,
            _check_materialized_shape,
        ],
    ),
]
