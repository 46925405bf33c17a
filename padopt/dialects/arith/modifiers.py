"""The words after the operands of arith and math ops: `exact`, a rounding mode, and flags."""

from padopt.dialects.shared.constraints import UNIT_ATTR, optional_attr, with_default
from padopt.dialects.shared.enums import FlagEnum, IntegerEnum
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import UNIT, DictionaryAttr, EnumAttr
from padopt.ir.types import I32
from padopt.syntax.actions.attributes import aliased_attribute, dialect_attribute
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

FAST_MATH = FlagEnum(
    "arith.fastmath",
    "Floating point fast math flags",
    "reassoc nnan ninf nsz arcp contract afn",
    ",",
    everything="fast",
)
OVERFLOW = FlagEnum("arith.overflow", "Integer overflow arith flags", "nsw nuw", ", ")
_ROUNDING = IntegerEnum(
    "to_nearest_even downward upward toward_zero to_nearest_away",
    I32,
    "Floating point rounding mode",
)

WITH_FAST_MATH = {"fastmath": with_default(FAST_MATH.constraint, FAST_MATH.none)}
MAYBE_FAST_MATH = {"fastmath": optional_attr(FAST_MATH.constraint)}
WITH_OVERFLOW = {"overflowFlags": with_default(OVERFLOW.constraint, OVERFLOW.none)}
MAYBE_EXACT = {"isExact": UNIT_ATTR}
MAYBE_ROUNDING = {"roundingmode": optional_attr(_ROUNDING.constraint)}

_FLAG_SETS = {"fastmath": ("fastmath", FAST_MATH), "overflow": ("overflowFlags", OVERFLOW)}
_PRINTED_IN_FORM = ("isExact", "roundingmode", "fastmath", "overflowFlags", "predicate")


def _set(reader: Reader, word: str, name: str, value: Attribute) -> None:
    op = reader.op
    assert op.definition is not None
    if name not in op.definition.attributes or "no_modifiers" in op.definition.traits:
        raise reader.error(f"expected ':'; '{op.name}' takes no '{word}'")
    op.attributes[name] = value


@action
def keyword_modifier(reader: Reader, word: str) -> None:
    if word == "exact":
        _set(reader, word, "isExact", UNIT)
    else:
        _set(reader, word, "roundingmode", _ROUNDING.read(word))


@action
def flag_modifier(reader: Reader, word: list[str], flags: list[str] | str) -> None:
    name, enum = _FLAG_SETS[word[0]]
    if isinstance(flags, list):
        value = enum.read(",".join(flags))
    elif "." in flags or "<" in flags:
        value = dialect_attribute(reader, flags, None)
    else:
        value = aliased_attribute(reader, flags)
    _set(reader, word[0], name, value)


@action
def modifiers(reader: Reader, *parts: DictionaryAttr | None) -> None:
    if parts:
        reader.add_attributes(reader.op, parts[-1])


def print_modifiers(p: Printer, op: Operation) -> str:
    """The modifiers and the attribute dictionary."""
    attributes = op.attributes
    assert op.definition is not None
    if attributes == op.definition.defaults:
        return ""
    own = [name for name in _PRINTED_IN_FORM if name in op.definition.attributes]
    text = ""
    if "isExact" in own and "isExact" in attributes:
        text = " exact"
    if "roundingmode" in own and "roundingmode" in attributes:
        text = " " + _ROUNDING.word(op, "roundingmode")
    for word, (name, _) in _FLAG_SETS.items():
        flags = op.optional_attr(name, EnumAttr)
        if flags and name in own and flags is not op.definition.defaults.get(name):
            text += f" {word}<{flags.value}>"
    return text + p.attr_dict(op, own)
