"""Ops that make a tensor from nothing: constants, counts and random numbers."""

from padopt.dialects.shared.quantized import StoredType
from padopt.dialects.stablehlo.attributes import DIMENSION, DISTRIBUTION, RNG_ALGORITHM
from padopt.dialects.stablehlo.forms import SIGNATURE
from padopt.dialects.stablehlo.rules import constant_integers, infers, same_element
from padopt.dialects.stablehlo.shapes import check_output_shape
from padopt.dialects.stablehlo.tensors import tensors
from padopt.dialects.stablehlo.types import (
    ANY,
    BOOL,
    COMPLEX,
    FLOAT,
    INT,
    PER_AXIS,
    QUANTIZED,
    SIZES,
    TENSOR,
    Elements,
    of_rank,
    ranked,
    static,
)
from padopt.ir import Operation, Type
from padopt.ir.elements import DenseElementsAttr, ElementsAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import (
    DYNAMIC,
    FloatType,
    IntegerType,
    TensorType,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.schema import AttrConstraint, Handwritten, OpDef, rows
from padopt.schema.effects import OTHER, PURE, TOTAL
from padopt.schema.type_rules import Infers
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer
from padopt.text import limits

ELEMENTS_ATTR = AttrConstraint("constant vector/tensor attribute", ElementsAttr)

_UI32 = IntegerType(32, "u")
_RANDOM = BOOL | INT | FLOAT


def _read_constant(cursor: Cursor, op: Operation) -> None:
    """[dictionary] attribute"""
    reader = cursor.reader
    if not cursor.take("("):
        cursor.take_attributes(op)
        value = cursor.attribute_of_kind(ElementsAttr)
        if isinstance(value, DenseElementsAttr):
            value = value.with_unpacked_bits()
        reader.add_attribute(op, "value", value)
        op.set_results(value.type)
        return
    cursor.expect(")")
    if cursor.take("<"):
        cursor.take_attributes(op)
        cursor.expect(">")
    cursor.take_attributes(op)
    for token in (":", "(", ")", "->"):
        cursor.expect(token)
    op.set_results(cursor.type())


def _print_constant(p: Printer, op: Operation) -> str:
    value, attributes = op.attr("value", ElementsAttr), p.attr_dict(op, ["value"])
    if value.type is op.result.type:
        return f"{attributes} {p.attr(value)}"
    return f"() <{{value = {p.attr(value)}}}>{attributes} : {p.signature(op)}"


def value_type(op: Operation) -> list[Type]:
    return [op.attr("value", ElementsAttr).type]


def _stores(value: list[Type], result: list[Type]) -> bool:
    """The value of a quantized constant holds its stored integers."""
    held, element = element_of(value[0]), element_of(result[0])
    if isinstance(element, StoredType) and isinstance(held, IntegerType):
        return held.width == element.width and shape_of(value[0]) == shape_of(result[0])
    return value == result


def _constant_name(op: Operation) -> list[str]:
    return ["c" if isinstance(element_of(op.result.type), IntegerType) else "cst"]


def _check_iota(op: Operation) -> None:
    rank = op.result.type_as(TensorType).rank
    if not rank and not op.operands:
        raise op.plain_error("does not support scalars.")
    if op.integer("iota_dimension") >= rank:
        raise op.plain_error("iota dimension cannot go beyond the output rank.")


def _drawn(op: Operation) -> list[Type]:
    first, _, sizes = tensors(op.operands)
    is_normal = op.attr("rng_distribution", DialectAttr)["value"] == "NORMAL"
    if is_normal and not isinstance(first.element, FloatType):
        raise op.plain_error("mu and sigma must be floats")
    shape = constant_integers(op.operands[2]) or [DYNAMIC] * min(sizes.shape[0], limits.RESULTS)
    return [TensorType(first.element, tuple(shape))]


def _check_state(op: Operation) -> None:
    before, after = tensors([op.operands[0], op.result])
    if not compatible_shapes(before.shape, after.shape):
        raise op.plain_error(
            "output state shape must be compatible with initial state shape. "
            f"Got: '{before}' and '{after}'"
        )


OPS = [
    OpDef(
        "stablehlo.constant",
        Handwritten(_read_constant, _print_constant),
        results={"output": static(ANY | PER_AXIS)},
        attributes={"value": ELEMENTS_ATTR},
        effects=TOTAL,
        constant="value",
        region_checks=[Infers(value_type, _stores)],
        result_names=_constant_name,
    ),
    OpDef(
        "stablehlo.iota",
        "`dim` `=` $iota_dimension attr-dict `:` type($output)",
        results={"output": static(INT | FLOAT | COMPLEX | QUANTIZED)},
        attributes={"iota_dimension": DIMENSION},
        effects=TOTAL,
        checks=[_check_iota],
    ),
    OpDef(
        "stablehlo.dynamic_iota",
        f"$output_shape `,` `dim` `=` $iota_dimension {SIGNATURE}",
        operands={"output_shape": SIZES},
        results={"result": TENSOR},
        attributes={"iota_dimension": DIMENSION},
        effects=PURE,
        checks=[_check_iota, check_output_shape],
    ),
    *rows(
        "stablehlo",
        "partition_id replica_id",
        "attr-dict `:` type(results)",
        results={"result": ranked(Elements("32-bit unsigned integer", lambda t: t is _UI32))},
        effects=TOTAL,
        region_checks=infers(lambda op: [TensorType(_UI32, ())]),
    ),
    OpDef(
        "stablehlo.rng",
        f"$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution {SIGNATURE}",
        operands={"a": of_rank(0, _RANDOM), "b": of_rank(0, _RANDOM), "shape": SIZES},
        results={"result": ranked(_RANDOM)},
        attributes={
            "rng_distribution": DISTRIBUTION.constraint("XLA PRNG distribution to be used.")
        },
        effects=OTHER,
        checks=[same_element("a", "b", "result")],
        region_checks=infers(_drawn),
    ),
    OpDef(
        "stablehlo.rng_bit_generator",
        f"$initial_state `,` `algorithm` `=` `` $rng_algorithm {SIGNATURE}",
        operands={"initial_state": ranked(INT | FLOAT)},
        results={"output_state": ranked(INT | FLOAT), "output": static(INT | FLOAT)},
        attributes={"rng_algorithm": RNG_ALGORITHM.constraint("XLA PRNG algorithm to be used.")},
        effects=PURE,
        checks=[_check_state],
        result_names=lambda op: ["output_state", "output"],
    ),
]
