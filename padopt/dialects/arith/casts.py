"""Conversions between number types."""

import operator
from collections.abc import Callable, Mapping

from padopt.dialects.arith.modifiers import MAYBE_FAST_MATH, MAYBE_ROUNDING, WITH_OVERFLOW, modified
from padopt.dialects.shared.constraints import (
    FLOAT_LIKE,
    INTEGER_LIKE,
    TypeTest,
    is_float,
    is_signless,
    is_signless_or_index,
    scalar_or_container,
)
from padopt.dialects.shared.traits import (
    castable,
    elementwise,
    have_compatible_shapes,
    holds,
    same_operands_and_result_shape,
)
from padopt.ir import Type
from padopt.ir.types import (
    ANY_TENSOR_KIND,
    INDEX,
    FloatType,
    IntegerType,
    MemRefType,
    Shape,
    TensorType,
    element_of,
    shape_of,
)
from padopt.schema import AttrConstraint, Check, OpDef, TypeConstraint, elementwise_rows
from padopt.schema.effects import TOTAL

TypePairTest = Callable[[Type, Type], bool]


def _or_memref(constraint: TypeConstraint, elements: str, test: TypeTest) -> TypeConstraint:
    return TypeConstraint(
        f"{constraint.summary} or memref of {elements}",
        lambda t: test(t.element) if isinstance(t, MemRefType) else constraint.accepts(t),
    )


def _is_number(type_: Type) -> bool:
    return is_signless(type_) or is_float(type_)


_FIXED_WIDTH = scalar_or_container("signless-fixed-width-integer-like", is_signless)
_INDEX_CAST = _or_memref(INTEGER_LIKE, "signless-integer", is_signless_or_index)
_BITS = _or_memref(
    scalar_or_container("signless-integer-or-float-like", _is_number),
    "signless-integer or float",
    _is_number,
)


def _width(type_: Type) -> int:
    element = element_of(type_)
    assert isinstance(element, IntegerType | FloatType)
    return element.width


def _by_width(compare: Callable[[int, int], bool]) -> TypePairTest:
    return lambda before, after: compare(_width(before), _width(after))


def _one_is_index(before: Type, after: Type) -> bool:
    return (element_of(before) is INDEX) != (element_of(after) is INDEX)


def _tensor_shape(type_: Type) -> Shape | None:
    return shape_of(type_) if isinstance(type_, ANY_TENSOR_KIND) else ()


def _converts(test: TypePairTest | None) -> Check:
    """A cast changes the elements alone: neither the shape nor a tensor's encoding."""

    def is_compatible(before: Type, after: Type) -> bool:
        encodings = {type_.encoding for type_ in (before, after) if isinstance(type_, TensorType)}
        is_alike = len(encodings) < 2 and have_compatible_shapes([before, after])
        return is_alike and (test is None or test(before, after))

    return castable(is_compatible)


_SAME_DIMENSIONS = holds(
    "input and output have the same tensor dimensions",
    lambda op: _tensor_shape(op.operands[0].type) == _tensor_shape(op.result.type),
)
_WIDER, _NARROWER = _by_width(operator.lt), _by_width(operator.gt)


def _casts(
    names: str,
    before: TypeConstraint,
    after: TypeConstraint,
    test: TypePairTest | None = None,
    attributes: Mapping[str, AttrConstraint] = {},
) -> list[OpDef]:
    return elementwise_rows(
        "arith",
        names,
        f"{modified('in', attributes)} type($in) `to` type($out)",
        operands={"in": before},
        results={"out": after},
        attributes=attributes,
        effects=TOTAL,
        checks=[_SAME_DIMENSIONS, same_operands_and_result_shape, _converts(test), elementwise],
    )


def _scaled(name: str, test: TypePairTest, attributes: Mapping[str, AttrConstraint]) -> OpDef:
    return OpDef(
        name,
        f"{modified('in scale', attributes)} type($in) `,` type($scale) `to` type($out)",
        operands={"in": FLOAT_LIKE, "scale": FLOAT_LIKE},
        results={"out": FLOAT_LIKE},
        attributes=attributes,
        effects=TOTAL,
        checks=[_SAME_DIMENSIONS, _converts(test), elementwise],
    )


OPS = [
    *_casts("extsi=convert_signed extui=convert_unsigned", _FIXED_WIDTH, _FIXED_WIDTH, _WIDER),
    *_casts("trunci=convert_signed", _FIXED_WIDTH, _FIXED_WIDTH, _NARROWER, WITH_OVERFLOW),
    *_casts("extf=convert", FLOAT_LIKE, FLOAT_LIKE, _WIDER, MAYBE_FAST_MATH),
    *_casts("truncf=convert", FLOAT_LIKE, FLOAT_LIKE, _NARROWER, MAYBE_ROUNDING | MAYBE_FAST_MATH),
    *_casts("sitofp=convert_signed uitofp=convert_unsigned", _FIXED_WIDTH, FLOAT_LIKE),
    *_casts("fptosi=to_signed_integer fptoui=to_unsigned_integer", FLOAT_LIKE, _FIXED_WIDTH),
    *_casts(
        "index_cast=convert_signed index_castui=convert_unsigned",
        _INDEX_CAST,
        _INDEX_CAST,
        _one_is_index,
    ),
    *_casts("bitcast", _BITS, _BITS, _by_width(operator.eq)),
    _scaled("arith.scaling_extf", _WIDER, MAYBE_FAST_MATH),
    _scaled("arith.scaling_truncf", _NARROWER, MAYBE_ROUNDING | MAYBE_FAST_MATH),
]
