"""`tensor.pad`."""

from padopt.dialects.shared.constraints import RANKED_TENSOR, UNIT_ATTR
from padopt.dialects.shared.mixed import mixed_of
from padopt.dialects.shared.padding import (
    AMOUNT_ATTRIBUTES,
    AMOUNT_OPERANDS,
    PAD_FORM,
    SIDES,
    as_pad,
    check_amount_operands,
    check_non_negative,
    padded_shape,
)
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, INDEX, RankedType, TensorType
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.traits import PAD, SEGMENTED


def check_padded_type(op: Operation) -> None:
    """The result may be more static than the type that the amounts give, but not less."""
    source, result = op.operands[0].type_as(TensorType), op.result.type_as(TensorType)
    low, high = (mixed_of(op, side) for side in SIDES)
    inferred = TensorType(source.element, padded_shape(source.shape, low, high))
    if result.rank != source.rank or any(
        wanted not in (DYNAMIC, size)
        for wanted, size in zip(inferred.shape, result.shape, strict=True)
    ):
        raise op.plain_error(
            f"specified type '{result}' does not match the inferred type '{inferred}'"
        )


def _check_list_lengths(op: Operation) -> None:
    source = op.operands[0].type_as(TensorType)
    if any(len(op.integers(name)) != source.rank for name in AMOUNT_ATTRIBUTES):
        raise op.plain_error(
            f"failed to infer expectedType from sourceType '{source}', "
            f"specified resultType is '{op.result.type}'"
        )


def check_index_arguments(op: Operation) -> None:
    rank = op.result.type_as(RankedType).rank
    if len(op.body.arguments) != rank:
        raise op.plain_error(f"expected the block to have {rank} arguments")
    for number, argument in enumerate(op.body.arguments, 1):
        if argument.type is not INDEX:
            raise op.error(f"expected block argument {number} to be an index")


def _check_yielded_type(op: Operation) -> None:
    if op.body.operations[-1].operands[0].type is not op.result.type_as(TensorType).element:
        raise op.error("expected yield type to match shape element type")


OPS = [
    OpDef(
        "tensor.pad",
        PAD_FORM,
        operands={"source": RANKED_TENSOR, **AMOUNT_OPERANDS},
        results={"result": RANKED_TENSOR},
        attributes={**AMOUNT_ATTRIBUTES, "nofold": UNIT_ATTR},
        regions={"region": 1},
        traits=SEGMENTED | PAD,
        implicit_terminator="tensor.yield",
        meaning=as_pad,
        effects=PURE,
        result_names="padded",
        checks=[_check_list_lengths, check_amount_operands, check_padded_type],
        region_checks=[check_index_arguments, _check_yielded_type],
        padding_check=check_non_negative,
    )
]
