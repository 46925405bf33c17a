"""The ops that extract and insert slices."""

from padopt.dialects.shared.constraints import RANKED_TENSOR
from padopt.dialects.shared.slices import (
    SLICE_ATTRIBUTES,
    SLICE_FORMAT,
    SLICE_LISTS,
    SLICE_OPERANDS,
    as_insert,
    as_slice,
    check_slice_bounds,
    check_slice_lists,
    dropped_dims,
)
from padopt.dialects.shared.traits import same_type
from padopt.ir import Operation
from padopt.ir.types import TensorType
from padopt.schema import OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import SEGMENTED
from padopt.schema.type_rules import TypeFollows
from padopt.syntax.printer import describe


def _check_slice(op: Operation, whole: TensorType, part: TensorType) -> None:
    expected = whole.with_shape(op.integers("static_sizes"))
    if part.rank > expected.rank:
        raise op.plain_error("expected rank to be smaller or equal to the other rank. ")
    if dropped_dims(expected.shape, part.shape) is None:
        raise op.plain_error(
            f"expected type to be '{expected}' or a rank-reduced version. (size mismatch) "
        )
    if part.element is not whole.element:
        raise op.plain_error(f"expected element type to be '{whole.element}'")
    check_slice_bounds(op, whole.shape)


def _check_lists(op: Operation) -> None:
    """Against the rank of the whole, which is the last operand before the lists."""
    whole = op.operands[0 if op.name == "tensor.extract_slice" else 1]
    check_slice_lists(op, whole.type_as(TensorType).rank)


def _check_extraction(op: Operation) -> None:
    _check_slice(op, op.operands[0].type_as(TensorType), op.result.type_as(TensorType))


def _check_insertion(op: Operation) -> None:
    _check_slice(op, op.operands[1].type_as(TensorType), op.operands[0].type_as(TensorType))


def _check_parallel_parent(op: Operation) -> None:
    parent = op.parent_op
    if parent and parent.name != "scf.forall.in_parallel" and not op.has_unknown_parent:
        raise op.plain_error(f"expected InParallelOpInterface parent, got:{describe(parent)}")


_INSERT_FORMAT = (
    f"$source `into` $dest `` {SLICE_LISTS} attr-dict `:` type($source) `into` type($dest)"
)
_INSERT_OPERANDS = {"source": RANKED_TENSOR, "dest": RANKED_TENSOR, **SLICE_OPERANDS}

OPS = [
    OpDef(
        "tensor.extract_slice",
        SLICE_FORMAT,
        operands={"source": RANKED_TENSOR, **SLICE_OPERANDS},
        results={"result": RANKED_TENSOR},
        attributes=SLICE_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=as_slice,
        effects=PURE,
        result_names="extracted_slice",
        checks=[_check_lists, _check_extraction],
    ),
    OpDef(
        "tensor.insert_slice",
        _INSERT_FORMAT,
        operands=_INSERT_OPERANDS,
        results={"result": RANKED_TENSOR},
        attributes=SLICE_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=as_insert,
        effects=PURE,
        result_names="inserted_slice",
        checks=[
            _check_lists,
            TypeFollows("expected result type to match dest type", "dest", "result", same_type),
            _check_insertion,
        ],
    ),
    OpDef(
        "tensor.parallel_insert_slice",
        _INSERT_FORMAT,
        operands=_INSERT_OPERANDS,
        attributes=SLICE_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=as_insert,
        effects=OTHER,
        checks=[_check_lists, _check_parallel_parent, _check_insertion],
    ),
]
