"""The parts of forms that the loops and conditionals of scf and affine have in common."""

from collections.abc import Iterable, Sequence

from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.mixed import print_mixed
from padopt.ir import Operation, Region, Type, Value
from padopt.ir.types import INDEX
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Argument, Reader, WrittenLocation
from padopt.syntax.tokens import Ref

Variable = tuple[Ref, WrittenLocation]
Initializer = tuple[Variable, Ref]
IterArgs = tuple[Sequence[Initializer], Sequence[Type]]
WrittenOperands = tuple[list[Ref], list[Type]]  # for an op that looks them up after its regions

NO_ITER_ARGS: IterArgs = (), ()


def induction_arguments(variables: Iterable[Variable]) -> list[Argument]:
    return [(name, INDEX, location) for name, location in variables]


def carried_arguments(initializers: Sequence[Initializer], types: Sequence[Type]) -> list[Argument]:
    return [
        (name, type_, location)
        for ((name, location), _), type_ in zip(initializers, types, strict=True)
    ]


def initial_values(initializers: Sequence[Initializer]) -> list[Ref]:
    return [ref for _, ref in initializers]


def finish_regions(
    reader: Reader, op: Operation, attributes: Attributes, *regions: Region | None
) -> None:
    """Give `op` its attributes, and its regions with their terminators. None has no block."""
    filled = []
    for region in regions:
        if region is not None:
            reader.ensure_terminator(op, region)
        filled.append(region or Region())
    op.set_regions(*filled)
    reader.add_attributes(op, attributes)


words_for(
    {
        "induction_variables: . (": "expected '(' in argument list",
        "induction_variables: ( . )": "expected SSA operand",
        "induction_variables: . )": "expected ')' in argument list",
    }
)


@action
def loop_body(reader: Reader, _header: None, body: Region, attributes: Attributes) -> None:
    finish_regions(reader, reader.op, attributes, body)


@action
def then_and_else(
    reader: Reader,
    types: Sequence[Type] | None,
    then: Region,
    otherwise: Region | None,
    attributes: Attributes,
) -> None:
    reader.op.set_results(*types or ())
    finish_regions(reader, reader.op, attributes, then, otherwise)


def print_then_and_else(p: Printer, op: Operation) -> str:
    then, otherwise = op.regions
    text = f" {p.region(then, terminator=bool(op.results))}"
    if otherwise.blocks:
        text += f" else {p.region(otherwise, terminator=bool(op.results))}"
    return text


def print_initializers(
    p: Printer, prefix: str, arguments: Sequence[Value], inits: Sequence[Value]
) -> str:
    """`prefix(%arg0 = %a, %arg1 = %b)`, or nothing."""
    pairs = [f"{p.value(a)} = {p.value(init)}" for a, init in zip(arguments, inits, strict=True)]
    return f"{prefix}({', '.join(pairs)})" if pairs else ""


def print_result_tuple(p: Printer, op: Operation) -> str:
    """` -> (f32)`, or nothing."""
    return f" -> ({p.types_of(op.results)})" if op.results else ""


def print_mixed_tuple(p: Printer, items: Iterable[int | Value]) -> str:
    return f"({print_mixed(p, items)[1:-1]})"
