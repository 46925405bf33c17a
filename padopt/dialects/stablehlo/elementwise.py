"""Ops that compute each element from those at the same place."""

import re
from collections.abc import Callable, Mapping, Sequence

from padopt.dialects.shared.constraints import optional_attr
from padopt.dialects.shared.conversions import converts
from padopt.dialects.shared.traits import elementwise
from padopt.dialects.stablehlo import quantization
from padopt.dialects.stablehlo.attributes import (
    COMPARISON,
    COMPARISON_SUMMARY,
    DIRECTION,
    DIRECTION_SUMMARY,
    NON_NEGATIVE_I32,
    POSITIVE_I32,
    WITH_ACCURACY,
)
from padopt.dialects.stablehlo.forms import (
    DIRECTIVES,
    PLAIN_FORM,
    SIGNATURE,
    flatten_signature,
    same_types,
)
from padopt.dialects.stablehlo.rules import (
    compatible_element_types,
    compatible_types,
    infers,
    like_operands,
    merged,
    same_shape,
    unless_alike,
)
from padopt.dialects.stablehlo.tensors import compatible_elements, tensors
from padopt.dialects.stablehlo.types import (
    BOOL,
    BOOLS,
    COMPLEX,
    FLOAT,
    INT,
    INTEGERS,
    PER_AXIS,
    PLAIN,
    QUANTIZED,
    SIGNED,
    TENSOR,
    TENSOR_OR_PER_AXIS,
    WIDE_FLOAT,
    ranked,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import IntegerAttr
from padopt.ir.types import (
    I1,
    I32,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    ShapedType,
    TensorType,
    compatible_shapes,
    element_of,
    with_element,
)
from padopt.meaning.scalars import variant
from padopt.meaning.steps import Elementwise, Meaning, applies
from padopt.schema import AttrConstraint, Check, OpDef, TypeConstraint, elementwise_rows, rows
from padopt.schema.effects import PURE
from padopt.schema.traits import NO_TRAITS, Traits, trait
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import Printer
from padopt.text.diagnostics import listed

COMMUTATIVE = trait("commutative")
ELEMENTWISE = trait("hlo_elementwise")  # its result has the shape of every operand but scalars

_FLOATS = ranked(FLOAT | QUANTIZED)
_INEXACT = ranked(FLOAT | COMPLEX | QUANTIZED)
_NUMBERS = ranked(INT | FLOAT | COMPLEX | QUANTIZED)
_SIGNED = ranked(SIGNED | FLOAT | COMPLEX | QUANTIZED)
_BITS = ranked(BOOL | INT)

SHIFTS = """shift_left=shift_out_left_unsigned shift_right_arithmetic=shift_out_right_signed
    shift_right_logical=shift_out_right_unsigned"""
_TESTS = {"EQ": "equal", "NE": "not_equal", "LT": "less", "LE": "less_equal"}
_TESTS |= {"GT": "greater", "GE": "greater_equal"}

UNARY_CHECKS = [unless_alike(compatible_types, elementwise, same_shape)]
SHAPE_CHECKS = [unless_alike(elementwise, same_shape)]
_BINARY_CHECKS = [unless_alike(compatible_types, same_shape, elementwise)]


def with_elements(change: Callable[[Type], Type]) -> list[Check]:
    """Infers the first operand's type, with another element."""

    def infer(op: Operation) -> list[Type]:
        type_ = op.operands[0].type
        return [with_element(type_, change(element_of(type_)))]

    return infers(infer)


def _real(element: Type) -> Type:
    return element.element if isinstance(element, ComplexType) else element


def _unary(
    names: str,
    operand: TypeConstraint,
    result: TypeConstraint | None = None,
    checks: Sequence[Check] = UNARY_CHECKS,
    inference: Sequence[Check] = (),
    attributes: Mapping[str, AttrConstraint] = {},
    make: Callable[..., list[OpDef]] = elementwise_rows,
    meaning: Meaning | None = None,
) -> list[OpDef]:
    return make(
        "stablehlo",
        names,
        f"$operand {same_types('operand', 'result')}",
        directives=DIRECTIVES,
        operands={"operand": operand},
        results={"result": result or operand},
        attributes=attributes,
        traits=ELEMENTWISE,
        meaning=meaning,
        effects=PURE,
        checks=checks,
        region_checks=inference,
    )


def _binary(
    names: str,
    operand: TypeConstraint,
    result: TypeConstraint | None = None,
    traits: Traits = NO_TRAITS,
    checks: Sequence[Check] = _BINARY_CHECKS,
    meaning: Meaning | None = None,
) -> list[OpDef]:
    return elementwise_rows(
        "stablehlo",
        names,
        f"$lhs `,` $rhs {same_types('lhs', 'rhs', 'result')}",
        directives=DIRECTIVES,
        operands={"lhs": operand, "rhs": operand},
        results={"result": result or operand},
        traits=ELEMENTWISE | traits,
        meaning=meaning,
        effects=PURE,
        checks=checks,
        region_checks=[unless_alike(*infers(like_operands))] if checks is _BINARY_CHECKS else (),
    )


def _check_comparable(op: Operation) -> None:
    if not compatible_elements(op.operands[0].type, op.operands[1].type):
        raise op.error("requires compatible element types for all operands")


def _check_same_parts(op: Operation) -> None:
    if len({tensor.element for tensor in tensors(op.operands)}) > 1:
        raise op.error("requires the same element type for all operands")


def _clamped(op: Operation) -> list[Type]:
    least, operand, most = tensors(op.operands)
    for name, limit in (("min", least), ("max", most)):
        if limit.shape and not compatible_shapes(limit.shape, operand.shape):
            raise op.plain_error(
                f"{name} shape [{listed(limit.shape)}] is not scalar and is not compatible to "
                f"operand shape [{listed(operand.shape)}]"
            )
    return [operand]


def _selected(op: Operation) -> list[Type]:
    condition, first, second = tensors(op.operands)
    if not (compatible_shapes(first.shape, second.shape) and compatible_elements(first, second)):
        raise op.plain_error("requires compatible types for non-predicate operands")
    if condition.shape and not compatible_shapes(condition.shape, first.shape):
        raise op.plain_error("requires the same shape for all operands")
    return [merged(op, [first, second])]


def _read_select_types(cursor: Cursor) -> list[Type]:
    start, types = cursor.position, cursor.types()
    if len(types) == 2:
        return [types[0], *[types[1]] * 3]
    if len(types) > 1 or not isinstance(types[0], FunctionType):
        raise cursor.error("expected functional type or list of two types", start)
    return flatten_signature(cursor, types[0], 3, start)


def _print_select_types(p: Printer, op: Operation, condition: Type, *types: Type) -> str:
    return p.types([condition, types[0]]) if len(set(types)) == 1 else p.signature(op)


def _read_complex_types(cursor: Cursor) -> list[Type]:
    start, type_ = cursor.position, cursor.type()
    if isinstance(type_, FunctionType):
        return flatten_signature(cursor, type_, 2, start)
    if not (isinstance(type_, ShapedType) and isinstance(type_.element, ComplexType)):
        raise cursor.error("expected tensor with complex element type", start)
    return [*[type_.with_element(type_.element.element)] * 2, type_]


def _print_complex_types(
    p: Printer, op: Operation, lhs: Type, rhs: Type, result: TensorType
) -> str:
    is_implied = lhs is rhs is result.with_element(_real(result.element))
    return p.type(result) if is_implied else p.signature(op)


def _read_float_format(cursor: Cursor) -> list[IntegerAttr]:
    start, word = cursor.position, cursor.word()
    if not (found := re.fullmatch(r"e(\d+)m(\d+)", word)):
        raise cursor.error(f"expected exponent mantissa in format e#m#, saw {word}", start)
    for noun, digits in zip(("exponent", "mantissa"), found.groups(), strict=True):
        if len(digits) > 20 or int(digits) >= 2**31:
            raise cursor.error(f"unable to parse {noun} '{digits}'", start)
    return [IntegerAttr(int(digits), I32) for digits in found.groups()]


def as_sum(op: Operation) -> Elementwise:
    type_ = op.result.element_type
    return Elementwise(op.result, variant("or" if type_ is I1 else "add", type_), op.operands)


def as_comparison(op: Operation) -> Elementwise:
    name, type_ = _TESTS[op.keyword("comparison_direction")], op.operands[0].element_type
    kind = op.keyword("compare_type") if "compare_type" in op.attributes else ""
    prefix = "total_" * (kind == "TOTALORDER" and isinstance(type_, FloatType))
    if kind == "UNSIGNED" and isinstance(type_, IntegerType):
        type_ = IntegerType(type_.width, "u")
    return Elementwise(op.result, variant(prefix + name, type_), op.operands)


def _as_clamp(op: Operation) -> Elementwise:
    least, operand, most = op.operands
    return Elementwise(op.result, variant("clamp", operand.type), [operand, least, most])


_FLOAT_FORMAT = Directive(_read_float_format, lambda p, op, e, m: f"e{e.value}m{m.value}")

OPS = [
    *_unary(
        "cbrt cosine=cos exponential=exp exponential_minus_one=expm1 log log_plus_one=log1p "
        "logistic=sigmoid rsqrt sine=sin sqrt tan tanh",
        _INEXACT,
        attributes=WITH_ACCURACY,
    ),
    *_unary("ceil floor round_nearest_afz=round round_nearest_even=round_even", _FLOATS),
    *_unary("count_leading_zeros=leading_zeros popcnt=count_ones", INTEGERS),
    *_unary("negate=neg", _NUMBERS),
    *_unary("not", _BITS),
    *_unary("sign", _SIGNED),
    *_unary("abs", _SIGNED, ranked(SIGNED | FLOAT | QUANTIZED), SHAPE_CHECKS, with_elements(_real)),
    *_unary(
        "real imag", ranked(FLOAT | COMPLEX), ranked(FLOAT), SHAPE_CHECKS, with_elements(_real)
    ),
    *_unary("convert", ranked(PLAIN), checks=[same_shape], meaning=converts("truncate_saturating")),
    *_unary(
        "uniform_quantize",
        ranked(FLOAT | QUANTIZED | PER_AXIS),
        ranked(QUANTIZED | PER_AXIS),
        [*SHAPE_CHECKS, quantization.check_quantize],
        make=rows,
    ),
    *_unary(
        "uniform_dequantize",
        ranked(QUANTIZED | PER_AXIS),
        ranked(FLOAT),
        SHAPE_CHECKS,
        with_elements(quantization.expressed),
        make=rows,
    ),
    *_binary(
        "add",
        TENSOR_OR_PER_AXIS,
        traits=COMMUTATIVE,
        checks=[unless_alike(same_shape, quantization.check_sum)],
        meaning=as_sum,
    ),
    *_binary("maximum=max minimum=min multiply=mul", TENSOR, traits=COMMUTATIVE),
    *_binary("and or xor", _BITS, TENSOR, COMMUTATIVE),
    *_binary("divide=div power=pow remainder=rem subtract=sub", _NUMBERS),
    *_binary("atan2", _INEXACT),
    *_binary(SHIFTS, INTEGERS),
    OpDef(
        "stablehlo.is_finite",
        PLAIN_FORM,
        operands={"x": _FLOATS},
        results={"y": BOOLS},
        traits=ELEMENTWISE,
        meaning=applies("is_finite"),
        effects=PURE,
        checks=SHAPE_CHECKS,
    ),
    OpDef(
        "stablehlo.compare",
        f"`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)? {SIGNATURE}",
        operands={"lhs": TENSOR, "rhs": TENSOR},
        results={"result": BOOLS},
        attributes={
            "comparison_direction": DIRECTION.constraint(DIRECTION_SUMMARY),
            "compare_type": optional_attr(COMPARISON.constraint(COMPARISON_SUMMARY)),
        },
        traits=ELEMENTWISE,
        meaning=as_comparison,
        effects=PURE,
        checks=[elementwise, _check_comparable],
        region_checks=with_elements(lambda _: I1),
    ),
    OpDef(
        "stablehlo.complex",
        "operands attr-dict `:` custom<Types>(type($lhs), type($rhs), type($result))",
        directives={"Types": Directive(_read_complex_types, _print_complex_types)},
        operands={"lhs": ranked(WIDE_FLOAT), "rhs": ranked(WIDE_FLOAT)},
        results={"result": ranked(COMPLEX)},
        traits=ELEMENTWISE,
        meaning=applies("complex"),
        effects=PURE,
        checks=[_check_same_parts, same_shape],
        region_checks=with_elements(ComplexType),
    ),
    OpDef(
        "stablehlo.clamp",
        f"$min `,` $operand `,` $max {same_types('min', 'operand', 'max', 'result')}",
        directives=DIRECTIVES,
        operands={"min": TENSOR, "operand": TENSOR, "max": TENSOR},
        results={"result": TENSOR},
        traits=ELEMENTWISE,
        meaning=_as_clamp,
        effects=PURE,
        checks=[compatible_element_types],
        region_checks=infers(_clamped),
    ),
    OpDef(
        "stablehlo.select",
        "operands attr-dict `:` "
        "custom<Types>(type($pred), type($on_true), type($on_false), type($result))",
        directives={"Types": Directive(_read_select_types, _print_select_types)},
        operands={"pred": BOOLS, "on_true": TENSOR, "on_false": TENSOR},
        results={"result": TENSOR},
        traits=ELEMENTWISE,
        meaning=applies("select"),
        effects=PURE,
        region_checks=infers(_selected),
    ),
    OpDef(
        "stablehlo.reduce_precision",
        "$operand `,` `format` `=` custom<Format>($exponent_bits, $mantissa_bits) "
        + same_types("operand", "output"),
        directives={**DIRECTIVES, "Format": _FLOAT_FORMAT},
        operands={"operand": _FLOATS},
        results={"output": _FLOATS},
        attributes={"exponent_bits": POSITIVE_I32, "mantissa_bits": NON_NEGATIVE_I32},
        traits=ELEMENTWISE,
        effects=PURE,
        checks=[elementwise, compatible_types],
    ),
]
