"""The complex dialect."""

from padopt.dialects.arith.modifiers import MAYBE_FAST_MATH, WITH_FAST_MATH
from padopt.dialects.shared.constraints import ANY_TYPE, I1_TYPE, is_float, is_signless, of_kind
from padopt.ir import Operation, Type
from padopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, spell_scalar
from padopt.ir.node import Speller
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import F64, ComplexType, FloatType, IntegerType
from padopt.schema import AttrConstraint, Dialect, Handwritten, OpDef, TypeConstraint, rows
from padopt.schema.effects import TOTAL
from padopt.schema.type_rules import AllSameType, TypeFollows, same_operands_and_result_type
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import AttrDef
from padopt.syntax.formats.values import AnyAttribute

_FLOAT = of_kind("floating-point", FloatType)
_COMPLEX = TypeConstraint(
    "complex type with floating-point elements",
    lambda type_: isinstance(type_, ComplexType) and is_float(type_.element),
    kind=ComplexType,
)
_PAIR = {"lhs": _COMPLEX, "rhs": _COMPLEX}
_FLAGS = "(`fastmath` `` $fastmath^)? attr-dict `:`"


def _read_number(cursor: Cursor) -> list[FloatAttr]:
    cursor.expect("<")
    cursor.expect(":")
    start, type_ = cursor.position, cursor.type()
    if not isinstance(type_, FloatType):
        raise cursor.error("element type of the complex attribute must be float like type.", start)
    real = cursor.float_bits()
    cursor.expect(",")
    parts = real, cursor.float_bits()
    cursor.expect(">")
    return [FloatAttr.of(FloatAttr(bits, F64).value, type_) for bits in parts]


def _print_number(speller: Speller, number: DialectAttr) -> str:
    real, imaginary = [spell_scalar(part.type, part.bits) for part in number.parameters]
    return f"<:{number['real'].type} {real}, {imaginary}>"


class _NumberDef(AttrDef):
    """Its type follows from its parts, whatever is written after it."""

    def _make(self, parameters: tuple[FloatAttr, ...], type_: Type | None) -> DialectAttr:
        return DialectAttr(self, parameters, ComplexType(parameters[0].type))


_NUMBER = _NumberDef(
    "complex.number",
    Handwritten(_read_number, _print_number),
    {"real": AnyAttribute(), "imag": AnyAttribute()},
)


def _is_element(summary: str, name: str) -> TypeFollows:
    summary = f"complex element type matches {summary} type"
    return TypeFollows(summary, "complex", name, lambda type_: type_.element)


def _check_constant(op: Operation) -> None:
    items, element = op.attr("value", ArrayAttr).items, op.result.type_as(ComplexType).element
    if len(items) != 2:
        raise op.error(
            "requires 'value' to be a complex constant, represented as array of two values"
        )
    types = [item.type for item in items if isinstance(item, FloatAttr | IntegerAttr)]
    if len(types) != 2:
        raise op.error("requires attribute's elements to be float or integer attributes")
    if set(types) != {element}:
        raise op.error(
            f"requires attribute's element types ('{types[0]}', '{types[1]}') to match the element "
            f"type of the op's return type ('{element}')"
        )


def _check_bitcast(op: Operation) -> None:
    types = op.operands[0].type, op.result.type
    if types[0] is types[1]:
        return
    widths = set()
    for noun, type_ in zip(("operand", "result"), types, strict=True):
        scalar, count = (type_.element, 2) if isinstance(type_, ComplexType) else (type_, 1)
        if not isinstance(scalar, IntegerType | FloatType):
            raise op.error(f"{noun} must be int/float/complex")
        widths.add(scalar.width * count)
    if isinstance(types[0], ComplexType) == isinstance(types[1], ComplexType):
        raise op.error("requires that either input or output has a complex type")
    if len(widths) > 1:
        raise op.error("casting bitwidths do not match")


DIALECT = Dialect(
    [
        *rows(
            "complex",
            "add sub mul div pow atan2",
            f"$lhs `,` $rhs {_FLAGS} type($result)",
            operands=_PAIR,
            results={"result": _COMPLEX},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            checks=[same_operands_and_result_type],
        ),
        *rows(
            "complex",
            "conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan tanh",
            f"$complex {_FLAGS} type($complex)",
            operands={"complex": _COMPLEX},
            results={"result": _COMPLEX},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            checks=[same_operands_and_result_type],
        ),
        *rows(
            "complex",
            "abs angle re im",
            f"$complex {_FLAGS} type($complex)",
            operands={"complex": _COMPLEX},
            results={"result": _FLOAT},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            checks=[_is_element("result", "result")],
        ),
        *rows(
            "complex",
            "eq neq",
            "$lhs `,` $rhs attr-dict `:` type($lhs)",
            operands=_PAIR,
            results={"result": I1_TYPE},
            effects=TOTAL,
            checks=[AllSameType("lhs", "rhs")],
        ),
        OpDef(
            "complex.powi",
            f"$lhs `,` $rhs {_FLAGS} type($result) `,` type($rhs)",
            operands={
                "lhs": _COMPLEX,
                "rhs": TypeConstraint("signless integer", is_signless, kind=IntegerType),
            },
            results={"result": _COMPLEX},
            attributes=MAYBE_FAST_MATH,
            effects=TOTAL,
            checks=[AllSameType("lhs", "result")],
        ),
        OpDef(
            "complex.create",
            "$real `,` $imaginary attr-dict `:` type($complex)",
            operands={"real": _FLOAT, "imaginary": _FLOAT},
            results={"complex": _COMPLEX},
            effects=TOTAL,
            checks=[
                AllSameType("real", "imaginary"),
                _is_element("real operand", "real"),
                _is_element("imaginary operand", "imaginary"),
            ],
        ),
        OpDef(
            "complex.constant",
            "$value attr-dict `:` type($complex)",
            results={"complex": of_kind("complex-type", ComplexType)},
            attributes={"value": AttrConstraint("array attribute", ArrayAttr)},
            effects=TOTAL,
            constant="value",
            checks=[_check_constant],
            result_names="cst",
        ),
        OpDef(
            "complex.bitcast",
            "$operand attr-dict `:` type($operand) `to` type($result)",
            operands={"operand": ANY_TYPE},
            results={"result": ANY_TYPE},
            effects=TOTAL,
            checks=[_check_bitcast],
        ),
    ],
    attributes=[_NUMBER],
)
