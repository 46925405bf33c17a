"""Ops that work element by element."""

from math import isnan

from padopt.dialects.shared.constraints import BOOL_ATTR, is_float
from padopt.dialects.shared.conversions import converts
from padopt.dialects.shared.traits import same_operands_and_result_shape
from padopt.dialects.tosa.attributes import PROPAGATES_NAN, by_nan_mode
from padopt.dialects.tosa.broadcast import broadcast, broadcasts
from padopt.dialects.tosa.constraints import (
    BOOL_TENSOR,
    TENSOR,
    TENSOR_1D,
    ZERO_POINT,
    named,
    one_of,
    scalar_of,
    tensor_of,
)
from padopt.dialects.tosa.forms import FORMAT, MODE_FORM
from padopt.dialects.tosa.rules import (
    check_same_elements,
    check_zero_point_type,
    check_zero_point_value,
    constant_scalar,
    element,
    is_nonzero,
    keeps_element,
    one_element,
    one_operand_element,
    shape,
)
from padopt.dialects.tosa.types import per_tensor_storage
from padopt.ir import Operation
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.types import DYNAMIC, I8, I32, I64, IntegerType, compatible_shapes
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Elementwise, Meaning, applies
from padopt.schema import AttrConstraint, OpDef, TypeConstraint, elementwise_rows
from padopt.schema.effects import PURE
from padopt.schema.op import Syntax
from padopt.schema.type_rules import by_signature


@by_signature
def _verify_clamp(op: Operation) -> None:
    type_ = per_tensor_storage(element(op.result)) or element(op.result)
    low, high = op.attributes["min_val"], op.attributes["max_val"]
    assert isinstance(low, IntegerAttr | FloatAttr) and isinstance(high, IntegerAttr | FloatAttr)
    if low.type is not type_ or high.type is not type_:
        raise op.error("min/max attributes types are incompatible with input/output element types.")
    if isinstance(low, FloatAttr) and (isnan(low.value) or isnan(high.value)):
        raise op.error(f"min/max attributes should not be 'NaN', got min_val={low}, max_val={high}")
    if high.value < low.value:
        raise op.error(f"expected min_val <= max_val, got min_val={low}, max_val={high}")


def _check_mul_elements(op: Operation) -> None:
    a, b, result = map(element, (*op.operands[:2], op.result))
    if isinstance(result, IntegerType):
        if not isinstance(a, IntegerType) or a is not b:
            raise op.error("requires the same element type for all operands")
        if a.width > result.width:
            raise op.error("invalid data type size for operands or result")
    elif not a is b is result:
        raise op.error("requires the same element type for all operands and results")
    elif is_nonzero(op.operands[2]):
        raise op.error("require shift to be 0 for float type")


@by_signature
def _check_mul_shapes(op: Operation) -> None:
    a, b, result = map(shape, (*op.operands[:2], op.result))
    if a is not None and b is not None and a != b:
        if len(a) != len(b):
            raise op.error(f"a and b operands don't have matching ranks, got {len(a)} and {len(b)}")
        if broadcast([a, b]) is None:
            raise op.error(
                "a and b operands don't have broadcast-compatible shapes, "
                f"got '{op.operands[0].type}' and '{op.operands[1].type}'"
            )
    for name, found in (("a", a), ("b", b)):
        if found is not None and result is not None and len(found) != len(result):
            raise op.error(
                f"result type has different rank than {name}, got {len(result)} vs {len(found)}"
            )


def _verify_negate(op: Operation) -> None:
    source, input_zp, output_zp = op.operands
    if not compatible_shapes(shape(source), shape(op.result)):
        raise op.error("requires the same shape for input1 and output")
    check_zero_point_type(op, "input1", source, input_zp)
    check_zero_point_type(op, "output", op.result, output_zp)
    check_zero_point_value(op, "input1", input_zp)
    check_zero_point_value(op, "output", output_zp)


def _verify_select(op: Operation) -> None:
    for value in op.operands[1:]:
        check_same_elements(op, value, op.result)


def _verify_table(op: Operation) -> None:
    before, after = shape(op.operands[0]), shape(op.result)
    if before is None or after is None:
        return
    if len(before) != len(after):
        raise op.error("expected input tensor rank to equal result tensor rank")
    for dim, (wanted, found) in enumerate(zip(before, after, strict=True)):
        if found not in (wanted, DYNAMIC):
            raise op.error(
                f"dim(result, {dim}) = {found} doesn't match dim(input, {dim}) = {wanted}"
            )


def _as_shift(op: Operation) -> Elementwise:
    function = FUNCTIONS["rounding_" * op.integer("round") + "shift_right_signed"]
    return Elementwise(op.result, function, op.operands, True)


def _as_extreme(op: Operation) -> Elementwise:
    function = by_nan_mode(op, "max" if op.name == "tosa.maximum" else "min")
    return Elementwise(op.result, function, op.operands, True)


def _as_clamp(op: Operation) -> Elementwise:
    low, high = op.attributes["min_val"], op.attributes["max_val"]
    assert isinstance(low, IntegerAttr | FloatAttr) and isinstance(high, IntegerAttr | FloatAttr)
    return Elementwise(op.result, by_nan_mode(op, "clamp"), [op.operands[0], low, high])


def _as_product(op: Operation) -> Elementwise:
    type_ = element(op.result)
    is_plain = type_ is element(op.operands[0]) and constant_scalar(op.operands[2]) == 0
    function = FUNCTIONS["mul" if is_plain or is_float(type_) else "mul_shifted_signed"]
    return Elementwise(op.result, function, op.operands[: function.arity], True)


def _as_negation(op: Operation) -> Elementwise:
    function = FUNCTIONS["neg" if is_float(element(op.result)) else "neg_saturating"]
    return Elementwise(op.result, function, op.operands[: function.arity], True)


_UNARY_CHECKS = (same_operands_and_result_shape, one_element)


def _unary(names: str, type_: TypeConstraint = TENSOR) -> list[OpDef]:
    operands, results = {"input1": type_}, {"output": type_}
    return elementwise_rows(
        "tosa",
        names,
        FORMAT,
        operands=operands,
        results=results,
        effects=PURE,
        checks=_UNARY_CHECKS,
    )


def _binary(
    names: str,
    type_: TypeConstraint = TENSOR,
    form: Syntax = FORMAT,
    meaning: Meaning | None = None,
    **attributes: AttrConstraint,
) -> list[OpDef]:
    return elementwise_rows(
        "tosa",
        names,
        form,
        broadcasts=True,
        meaning=meaning,
        operands=named("input1 input2", type_),
        attributes=attributes,
        results={"output": type_},
        effects=PURE,
        checks=[one_element, broadcasts],
    )


_BOUND = AttrConstraint(
    "arbitrary integer attribute or arbitrary float attribute", (IntegerAttr, FloatAttr)
)
_PAIR = named("input1 input2", TENSOR)
_OUTPUT = {"output": TENSOR}

OPS = [
    *_unary(
        "abs bitwise_not=not ceil clz=leading_zeros erf exp floor log reciprocal rsqrt sigmoid tanh"
    ),
    *_unary("cos sin", tensor_of("floating-point", is_float)),
    *_unary("logical_not=not", BOOL_TENSOR),
    *_binary("add sub pow bitwise_and=and bitwise_or=or bitwise_xor=xor"),
    *_binary("logical_left_shift=shift_left logical_right_shift=shift_right_unsigned"),
    *_binary("arithmetic_right_shift", meaning=_as_shift, round=BOOL_ATTR),
    *_binary("logical_and=and logical_or=or logical_xor=xor", BOOL_TENSOR),
    *_binary("maximum minimum", TENSOR, MODE_FORM, _as_extreme, **PROPAGATES_NAN),
    *_binary(
        "intdiv=div_signed",
        tensor_of("32-bit signless integer or 64-bit signless integer", one_of(I32, I64)),
    ),
    *elementwise_rows(
        "tosa",
        "equal greater greater_equal",
        FORMAT,
        broadcasts=True,
        operands=_PAIR,
        results={"output": BOOL_TENSOR},
        effects=PURE,
        checks=[one_operand_element, broadcasts],
    ),
    OpDef(
        "tosa.cast",
        FORMAT,
        operands={"input": TENSOR},
        results=_OUTPUT,
        meaning=converts("round_saturating"),
        effects=PURE,
        checks=[same_operands_and_result_shape],
    ),
    OpDef(
        "tosa.clamp",
        MODE_FORM,
        operands={"input": TENSOR},
        attributes={"min_val": _BOUND, "max_val": _BOUND, **PROPAGATES_NAN},
        results=_OUTPUT,
        meaning=_as_clamp,
        effects=PURE,
        checks=[*_UNARY_CHECKS, _verify_clamp],
    ),
    OpDef(
        "tosa.mul",
        FORMAT,
        operands={**_PAIR, "shift": scalar_of("8-bit signless integer", one_of(I8))},
        results=_OUTPUT,
        meaning=_as_product,
        effects=PURE,
        checks=[_check_mul_elements, _check_mul_shapes],
    ),
    OpDef(
        "tosa.negate",
        FORMAT,
        operands={"input1": TENSOR, **named("input1_zp output_zp", ZERO_POINT)},
        results=_OUTPUT,
        meaning=_as_negation,
        effects=PURE,
        checks=[keeps_element, _verify_negate],
    ),
    OpDef(
        "tosa.select",
        FORMAT,
        operands={"input1": BOOL_TENSOR, **named("input2 input3", TENSOR)},
        results=_OUTPUT,
        meaning=applies("select", broadcasts=True),
        effects=PURE,
        checks=[broadcasts, _verify_select],
    ),
    OpDef(
        "tosa.table",
        FORMAT,
        operands={"input1": TENSOR, "table": TENSOR_1D},
        results=_OUTPUT,
        effects=PURE,
        checks=[_verify_table],
    ),
]
