"""The ops that pass data between tensors and memrefs."""

from padopt.dialects.shared.constraints import ANY_TENSOR, SHAPED, UNIT_ATTR, of_kind, optional
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.meaning.steps import as_copy
from padopt.schema import OpDef
from padopt.schema.effects import PURE, Effects, computes

_TENSOR_LIKE = of_kind("TensorLikeType instance", ANY_TENSOR_KIND)
_BUFFER_LIKE = of_kind("BufferLikeType instance", ANY_MEMREF_KIND)
_ALIASING = "(`restrict` $restrict^)? (`writable` $writable^)?"
_ALIASING_FLAGS = dict.fromkeys(("restrict", "writable"), UNIT_ATTR)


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


OPS = [
    OpDef(
        "bufferization.to_buffer",
        "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
        operands={"tensor": _TENSOR_LIKE},
        results={"buffer": _BUFFER_LIKE},
        attributes={"read_only": UNIT_ATTR},
        meaning=as_copy,
        effects=PURE,
        checks=[_check_types_match],
    ),
    OpDef(
        "bufferization.to_tensor",
        f"$buffer {_ALIASING} attr-dict `:` type($buffer) `to` type($result)",
        operands={"buffer": _BUFFER_LIKE},
        results={"result": _TENSOR_LIKE},
        attributes=_ALIASING_FLAGS,
        meaning=as_copy,
        effects=Effects(reads=["buffer"], writes=["buffer"], view_of="buffer", reinterprets=True),
        checks=[_check_types_match],
    ),
    OpDef(
        "bufferization.materialize_in_destination",
        f"$source `in` {_ALIASING} $dest attr-dict `:` functional-type(operands, results)",
        operands={"source": ANY_TENSOR, "dest": SHAPED},
        results={"result": optional(ANY_TENSOR)},
        attributes=_ALIASING_FLAGS,
        meaning=as_copy,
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
