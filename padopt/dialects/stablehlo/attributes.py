"""The dialect's enums and small attributes, and its constraints on attributes."""

from typing import Any

from padopt.dialects.shared.constraints import (
    BOOL_ATTR,
    I64_DENSE_ARRAY,
    array_of,
    integer_attr,
    optional_attr,
    with_implied,
)
from padopt.ir.attributes import FALSE, FloatAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.node import Speller
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import F64, I32, I64, IntegerType
from padopt.schema import AttrConstraint, Handwritten, ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import AttrDef, enum_attribute
from padopt.syntax.formats.values import AnyAttribute, Float, Integer, ListOf
from padopt.text.diagnostics import Malformed

DIRECTIONS = "EQ NE GE GT LE LT"
COMPARISONS = "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED"
PRECISIONS = "DEFAULT HIGH HIGHEST"
DIRECTION_SUMMARY = "Which comparison operation to perform."
COMPARISON_SUMMARY = "Which comparison type to use."


def bare_enum(name: str, class_name: str, cases: str) -> AttrDef:
    """Spelled as `#stablehlo<precision HIGH>`."""
    dialect = name.partition(".")[0]
    return enum_attribute(
        name, Enum(cases, class_name=f"::mlir::{dialect}::{class_name}"), "$value"
    )


def precision_config(precision: AttrDef) -> dict[str, AttrConstraint]:
    config = array_of("Precision Config attribute", precision.constraint(""))
    return {"precision_config": optional_attr(config)}


DIRECTION = bare_enum("stablehlo.comparison_direction", "ComparisonDirection", DIRECTIONS)
COMPARISON = bare_enum("stablehlo.comparison_type", "ComparisonType", COMPARISONS)
PRECISION = bare_enum("stablehlo.precision", "Precision", PRECISIONS)
FFT_TYPE = bare_enum("stablehlo.fft_type", "FftType", "FFT IFFT RFFT IRFFT")
RNG_ALGORITHM = bare_enum("stablehlo.rng_algorithm", "RngAlgorithm", "DEFAULT THREE_FRY PHILOX")
DISTRIBUTION = bare_enum("stablehlo.rng_distribution", "RngDistribution", "UNIFORM NORMAL")
TRANSPOSE = bare_enum(
    "stablehlo.transpose", "Transpose", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"
)
CHANNEL = AttrDef(
    "stablehlo.channel_handle", "`<` struct(params) `>`", {"handle": Integer(), "type": Integer()}
)

# The accuracy of transcendental functions

_MODE = enum_attribute(
    "stablehlo.result_accuracy_mode",
    Enum("DEFAULT HIGHEST TOLERANCE", class_name="::mlir::stablehlo::ResultAccuracyMode"),
)
_ZERO = FloatAttr(0, F64)
_TOLERANCES: dict[str, tuple[ValueSyntax, object]] = {
    "atol": (Float(), _ZERO),
    "rtol": (Float(), _ZERO),
    "ulps": (Integer(), 0),
}


def _read_accuracy(cursor: Cursor) -> list[Any]:
    cursor.expect("<")
    values = []
    for name, (syntax, value) in _TOLERANCES.items():
        if cursor.take(name):
            cursor.expect("=")
            value = syntax.read(cursor)
            cursor.expect(",")
        values.append(value)
    cursor.expect("mode")
    cursor.expect("=")
    start, mode = cursor.position, cursor.attribute()
    if not _MODE.holds(mode):
        raise cursor.wrong_attribute(mode, start, _MODE.name)
    cursor.expect(">")
    return [*values, mode]


def _print_accuracy(speller: Speller, accuracy: DialectAttr) -> str:
    given = [
        f"{name} = {syntax.spell(speller, accuracy[name])}, "
        for name, (syntax, default) in _TOLERANCES.items()
        if accuracy[name] != default
    ]
    return f"<{''.join(given)}mode = {speller[accuracy['mode']]}>"


def _check_accuracy(accuracy: DialectAttr) -> None:
    numbers = accuracy["atol"].value, accuracy["rtol"].value, accuracy["ulps"]
    if min(numbers) < 0:
        raise Malformed("Negative tolerance")
    if any(numbers) and (mode := accuracy["mode"]["value"]) != "TOLERANCE":
        raise Malformed(
            f"Invalid tolerances for ResultAccuracyAttr with mode {mode}, must be all zero."
        )


_ACCURACY = AttrDef(
    "stablehlo.result_accuracy",
    Handwritten(_read_accuracy, _print_accuracy),
    {name: syntax for name, (syntax, _) in _TOLERANCES.items()} | {"mode": AnyAttribute()},
    check=_check_accuracy,
)
WITH_ACCURACY = {
    "result_accuracy": _ACCURACY.constraint(
        "The requested accuracy for transcendental unary ops."
    )._replace(optional=True, implied=_ACCURACY(_ZERO, _ZERO, 0, _MODE("DEFAULT")))
}

ALL = [
    DIRECTION,
    COMPARISON,
    PRECISION,
    FFT_TYPE,
    RNG_ALGORITHM,
    DISTRIBUTION,
    TRANSPOSE,
    CHANNEL,
    _MODE,
    _ACCURACY,
]

# Numbers of dimensions

DIMENSION_LIST = ListOf(Integer(), bracketed=True)


def dimension_fields(names: str) -> dict[str, ValueSyntax]:
    """A plural names a list of dimensions, as does a map; any other name is of one dimension."""
    return {n: DIMENSION_LIST if n.endswith(("s", "map")) else Integer() for n in names.split()}


def read_fields(cursor: Cursor, fields: dict[str, ValueSyntax]) -> list[Any]:
    """`name = value` in any order, up to a `>`. What is left out is 0, or empty."""
    found: dict[str, Any] = {}
    while not cursor.take(">"):
        if (name := cursor.next_word()) not in fields:
            names = ", ".join([f"`{each}`" for each in fields])
            raise cursor.unexpected(f"expected one of: {names}")
        if cursor.word() in found:
            raise cursor.error(f"duplicated `{name}` entry")
        cursor.expect("=")
        found[name] = fields[name].read(cursor)
        if not cursor.take(","):
            cursor.expect(">")
            break
    return [found.get(name, () if fields[name] is DIMENSION_LIST else 0) for name in fields]


def dimension_numbers(name: str, names: str) -> AttrDef:
    fields = dimension_fields(names)

    def read(cursor: Cursor) -> list[Any]:
        cursor.expect("<")
        return read_fields(cursor, fields)

    def spell(speller: Speller, numbers: DialectAttr) -> str:
        given = [f"{n} = {fields[n].spell(speller, numbers[n])}" for n in fields if numbers[n]]
        return f"<{', '.join(given)}>"

    return AttrDef(name, Handwritten(read, spell), fields)


# Constraints


def _at_least(least: int, type_: IntegerType) -> AttrConstraint:
    word = "positive" if least else "non-negative"
    summary = f"{type_.width}-bit signless integer attribute whose value is {word}"
    return integer_attr(summary, type_, lambda number: number >= least)


DIMENSION, COUNT = _at_least(0, I64), _at_least(1, I64)
NON_NEGATIVE_I32, POSITIVE_I32 = _at_least(0, I32), _at_least(1, I32)
MAYBE_INTEGERS = optional_attr(I64_DENSE_ARRAY)
FLAG = with_implied(BOOL_ATTR, FALSE)
I64_ELEMENTS = AttrConstraint(
    "64-bit signless integer elements attribute",
    DenseElementsAttr,
    lambda a: a.type.element is I64,
)
CHANNEL_ATTR = CHANNEL.constraint("two 64-bit integers 'handle' and 'type'")
