"""`stablehlo.pad` and `stablehlo.dynamic_pad`. Negative edges trim, and are lawful."""

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY
from padopt.dialects.shared.padding import padded_size
from padopt.dialects.stablehlo.forms import PLAIN_FORM, SIGNATURE
from padopt.dialects.stablehlo.rules import (
    all_have,
    constant_integers,
    infers,
    same_element,
    same_element_type,
    same_length,
)
from padopt.dialects.stablehlo.tensors import Extent, differ, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import ANY, SIZES, TENSOR, of_rank
from padopt.ir import Operation, Type
from padopt.ir.types import DYNAMIC, TensorType, shape_of
from padopt.meaning.amounts import Amounts, entries
from padopt.meaning.steps import Pad
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import AllSameType

_AMOUNTS = ("edge_padding_low", "edge_padding_high", "interior_padding")
_OPERANDS = {"operand": TENSOR, "padding_value": of_rank(0, ANY)}


def _padded(op: Operation) -> list[Type]:
    source, amounts = (
        tensors(op.operands)[0],
        list(zip(*map(op.integers, _AMOUNTS), strict=True)),
    )
    if len(amounts) != source.rank:
        raise op.plain_error(
            f"edge_padding_low length ({len(amounts)}) must match operand rank ({source.rank})"
        )
    dims = extents(source)
    for dim, (low, high, interior) in enumerate(amounts):
        if interior < 0:
            raise op.plain_error(f"Interior padding cannot be negative: {interior}")
        if dims[dim].most == DYNAMIC:
            continue
        most, is_bound = padded_size(dims[dim].most, low, high, interior), dims[dim].size == DYNAMIC
        if most < 0:
            noun = "bound" if is_bound else "size"
            raise op.plain_error(f"Padding result in negative {noun} for dimension {dim}")
        dims[dim] = Extent(DYNAMIC, most) if is_bound else Extent(most)
    return [tensor_of(source.element, dims)]


def _check_dynamic_pad(op: Operation) -> None:
    (source, _, amounts, *_), result = tensors(op.operands), op.result.type_as(TensorType)
    if amounts.shape != (source.rank,):
        raise op.plain_error(
            f"padding operands size ({amounts.shape[0]}) must match operand rank ({source.rank})"
        )
    low, high, interior = map(constant_integers, op.operands[2:])
    for amount in interior or ():
        if amount < 0:
            raise op.plain_error(f"interior_padding must be non-negative, but got {amount}")
    if not (low and high and interior):
        return
    for dim, size in enumerate(source.shape):
        wanted = padded_size(size, low[dim], high[dim], interior[dim])
        if differ(wanted, result.shape[dim]):
            raise op.plain_error(
                f"expected output dimension at index {dim} to equal {wanted}, but got "
                f"{result.shape[dim]}"
            )


def _as_pad(op: Operation) -> Pad:
    source, value, *lists = op.operands
    given: list[Amounts] = [entries(each, source.type_as(TensorType).rank) for each in lists]
    low, high, interior = given or map(op.integers, _AMOUNTS)
    return Pad(op.result, source, low, high, interior, value, trims=True)


OPS = [
    OpDef(
        "stablehlo.pad",
        "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` "
        f"`high` `=` $edge_padding_high `,` `interior` `=` $interior_padding {SIGNATURE}",
        operands=_OPERANDS,
        results={"result": TENSOR},
        attributes=dict.fromkeys(_AMOUNTS, I64_DENSE_ARRAY),
        meaning=_as_pad,
        effects=PURE,
        checks=[same_length(*_AMOUNTS), same_element_type],
        region_checks=infers(_padded),
    ),
    OpDef(
        "stablehlo.dynamic_pad",
        PLAIN_FORM,
        operands={**_OPERANDS, **dict.fromkeys(_AMOUNTS, SIZES)},
        results={"result": TENSOR},
        meaning=_as_pad,
        effects=PURE,
        checks=[
            same_element("operand", "padding_value", "result"),
            AllSameType(*_AMOUNTS),
            all_have("rank", lambda type_: len(shape_of(type_) or ()), "operand", "result"),
            _check_dynamic_pad,
        ],
    ),
]
