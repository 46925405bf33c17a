"""Builds the scalar bodies that the custom forms of named ops leave unwritten."""

from collections.abc import Callable, Iterable, Sequence

from padopt.dialects.linalg.attributes import CAST_UNSIGNED, UNARY_FUNCTIONS
from padopt.ir import Attribute, Block, Operation, Region, Type, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.locations import UNKNOWN_LOCATION
from padopt.ir.types import F64, I32, INDEX, ComplexType, FloatType, IntegerType
from padopt.syntax.reader import Reader
from padopt.text.diagnostics import Malformed
from padopt.text.records import Record

# The op for floats, integers, booleans and complex numbers. None where mlir-opt refuses.
_BINARY_OPS = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", "arith.maxsi"),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", "arith.minsi"),
    "max_unsigned": (None, "arith.maxui", None, None),
    "min_unsigned": (None, "arith.minui", None, None),
    "powf": ("math.powf",) * 4,
}
_UNARY_OPS = {"abs": "math.absf", "negf": "arith.negf"}  # the rest have math's own names


class Body:
    """The region of `op` as it is being built. Its ops report their errors at `op`."""

    def __init__(self, reader: Reader, op: Operation, argument_types: Iterable[Type]) -> None:
        self.reader = reader
        self.op = op
        self.block = Block(argument_types)
        has_cast = op.definition is not None and "cast" in op.definition.attributes
        self.is_unsigned = has_cast and op.attributes.get("cast") is CAST_UNSIGNED
        for argument in self.block.arguments:
            argument.offset, argument.location = op.offset, UNKNOWN_LOCATION
        op.set_regions(Region([self.block]))

    def append(self, name: str, operands: Sequence[Value], *types: Type) -> Operation:
        definition = self.reader.registry.op(name)
        op = Operation(name, definition, self.op.offset)
        op.operands = list(operands)
        op.set_results(*types)
        op.location = UNKNOWN_LOCATION
        if definition is not None:
            op.attributes = dict(definition.defaults)
        return self.block.append(op)

    def emit(self, name: str, type_: Type, *operands: Value, **attributes: Attribute) -> Value:
        op = self.append(name, operands, type_)
        op.attributes.update(attributes)
        return op.result

    def finish(self, result: Value) -> None:
        self.append("linalg.yield", [result])

    def constant(self, value: IntegerAttr | FloatAttr) -> Value:
        return self.emit("arith.constant", value.type, value=value)

    def cast(self, value: Value, target: Type) -> Value:
        """A value that can't be converted stays as it is, for the verifier to refuse."""
        source = value.type
        if source is target:
            return value
        if isinstance(target, ComplexType):
            return self._cast_to_complex(value, target)
        name = _conversion(source, target, "ui" if self.is_unsigned else "si")
        return self.emit(f"arith.{name}", target, value) if name else value

    def _cast_to_complex(self, value: Value, target: ComplexType) -> Value:
        source, half = value.type, target.element
        if not isinstance(half, FloatType):
            return value
        if isinstance(source, IntegerType | FloatType):
            halves = [self.cast(value, half), self.constant(FloatAttr.of(0.0, half))]
        elif isinstance(source, ComplexType) and isinstance(source.element, FloatType):
            halves = [self.emit(f"complex.{part}", source.element, value) for part in ("re", "im")]
            halves = [self.cast(part, half) for part in halves]
        else:
            return value
        if halves[0].type is not half:
            return value
        return self.emit("complex.create", target, *halves)

    def unary(self, function: str, value: Value) -> Value:
        type_ = value.type
        if not isinstance(type_, FloatType):
            if self.reader.doubts(type_):
                return value
            raise Malformed("unsupported non numeric type")
        if function == "square":
            return self.binary("mul", value, value)
        if function == "reciprocal":
            return self.binary("div", self.constant(FloatAttr.of(1.0, type_)), value)
        return self.emit(_UNARY_OPS.get(function, f"math.{function}"), type_, value)

    def binary(self, function: str, lhs: Value, rhs: Value) -> Value:
        type_, other = lhs.type, rhs.type
        if isinstance(type_, IntegerType) and isinstance(other, IntegerType):
            column = 2 if type_.width == other.width == 1 else 1
        elif type(type_) is type(other) and isinstance(type_, FloatType | ComplexType):
            column = 0 if isinstance(type_, FloatType) else 3
        elif self.reader.doubts(type_) or self.reader.doubts(other):
            return lhs
        else:
            raise Malformed(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or "
                f"allInteger, got '{type_}' and '{other}'"
            )
        name = _BINARY_OPS[function][column]
        if name is None:
            stem, _, unsigned = function.partition("_")
            what = f"unsigned {stem} not on uint" if unsigned else f"{stem} with bools"
            raise Malformed(f"unsupported operation: {what}")
        return self.emit(name, type_, lhs, rhs)


def _conversion(source: Type, target: Type, sign: str) -> str | None:
    if isinstance(source, IntegerType | FloatType) and isinstance(target, IntegerType | FloatType):
        from_float = isinstance(source, FloatType)
        if from_float != isinstance(target, FloatType):
            return f"fpto{sign}" if from_float else f"{sign}tofp"
        if source.width < target.width:
            return "extf" if from_float else f"ext{sign}"
        if source.width > target.width:
            return "truncf" if from_float else "trunci"
    return "index_cast" if source is INDEX and isinstance(target, IntegerType) else None


class Recipe(Record):
    """`compute(body, *arguments)` gives the value to yield. The last argument is the output's."""

    arguments: int
    compute: Callable[..., Value]


def applying(function: str) -> Recipe:
    """For a case of `#linalg.elementwise_kind`."""
    if function == "select":
        return Recipe(4, lambda body, c, a, b, _: body.emit("arith.select", a.type, c, a, b))
    if function in UNARY_FUNCTIONS.split():
        return Recipe(2, lambda body, a, _: body.unary(function, a))
    return Recipe(3, lambda body, a, b, _: body.binary(function, a, b))


def pooling(function: str) -> Recipe:
    def compute(body: Body, value: Value, _: Value, total: Value) -> Value:
        body.is_unsigned = function.endswith("unsigned")
        return body.binary(function, total, body.cast(value, total.type))

    return Recipe(3, compute)


def _multiply_add(body: Body, a: Value, b: Value, total: Value) -> Value:
    product = body.binary("mul", body.cast(a, total.type), body.cast(b, total.type))
    return body.binary("add", total, product)


def _quantized_multiply_add(
    body: Body, a: Value, b: Value, a_zero: Value, b_zero: Value, total: Value
) -> Value:
    a, b = (
        body.binary("sub", body.cast(value, total.type), body.cast(zero, total.type))
        for value, zero in ((a, a_zero), (b, b_zero))
    )
    return body.binary("add", total, body.binary("mul", a, b))


def _random_number(body: Body, low: Value, high: Value, seed: Value, output: Value) -> Value:
    """A linear congruential generator, stepped once for the row and once for the column."""

    def integer(value: int, type_: Type) -> Value:
        return body.cast(body.constant(IntegerAttr(value)), type_)

    offset = integer(2**31 - 1, F64)
    column, row = (
        body.cast(body.emit("linalg.index", INDEX, dim=IntegerAttr(dim)), I32) for dim in (1, 0)
    )
    for position in (row, column):
        seed = body.binary("mul", body.binary("add", position, seed), integer(1103515245, I32))
        seed = body.binary("add", seed, integer(12345, I32))
    number = body.binary("add", offset, body.cast(seed, F64))
    width = body.binary("sub", high, low)
    scale = body.binary("mul", width, body.constant(FloatAttr.of(2.3283064e-10, F64)))
    return body.cast(body.binary("add", body.binary("mul", number, scale), low), output.type)


FORWARD = Recipe(2, lambda body, value, _: value)
CONVERT = Recipe(2, lambda body, value, output: body.cast(value, output.type))
MULTIPLY_ADD = Recipe(3, _multiply_add)
QUANTIZED_MULTIPLY_ADD = Recipe(5, _quantized_multiply_add)
RANDOM_NUMBER = Recipe(4, _random_number)
