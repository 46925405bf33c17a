"""The words after the operands of arith and math ops: `exact`, a rounding mode, and flags."""

from collections.abc import Container

from padopt.dialects.shared.constraints import UNIT_ATTR, optional_attr, with_default
from padopt.ir.types import I32
from padopt.syntax.formats.enums import BitEnum, Enum, IntegerEnum
from padopt.syntax.formats.nodes import enum_attribute

_FLAGS = "reassoc nnan ninf nsz arcp contract afn"
FAST_MATH = enum_attribute(
    "arith.fastmath",
    BitEnum(
        {"none": 0, **{flag: 1 << bit for bit, flag in enumerate(_FLAGS.split())}, "fast": 127},
        class_name="::mlir::arith::FastMathFlags",
        separator=",",
        groups_first=True,
    ),
)
OVERFLOW = enum_attribute(
    "arith.overflow",
    BitEnum(
        {"none": 0, "nsw": 1, "nuw": 2},
        class_name="::mlir::arith::IntegerOverflowFlags",
        separator=", ",
    ),
)
_ROUNDING = Enum(
    "to_nearest_even downward upward toward_zero to_nearest_away", "Floating point rounding mode"
)
_FAST_MATH = FAST_MATH.constraint("Floating point fast math flags")
_OVERFLOW = OVERFLOW.constraint("Integer overflow arith flags")

WITH_FAST_MATH = {"fastmath": with_default(_FAST_MATH, FAST_MATH("none"))}
MAYBE_FAST_MATH = {"fastmath": optional_attr(_FAST_MATH)}
WITH_OVERFLOW = {"overflowFlags": with_default(_OVERFLOW, OVERFLOW("none"))}
MAYBE_EXACT = {"isExact": UNIT_ATTR}
MAYBE_ROUNDING = {"roundingmode": optional_attr(IntegerEnum(_ROUNDING, I32).constraint)}

_FORMATS = {
    "isExact": "(`exact` $isExact^)?",
    "roundingmode": "($roundingmode^)?",
    "fastmath": "(`fastmath` `` $fastmath^)?",
    "overflowFlags": "(`overflow` `` $overflowFlags^)?",
}


def modified(operands: str, attributes: Container[str]) -> str:
    """A format up to its colon: the named operands, the modifiers that the op has, and the rest."""
    values = " `,` ".join([f"${name}" for name in operands.split()])
    modifiers = [text for name, text in _FORMATS.items() if name in attributes]
    return " ".join([values, *modifiers, "attr-dict `:`"])
