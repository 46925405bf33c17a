"""`cond_if`, `while_loop` and `yield`."""

from collections.abc import Sequence
from math import prod

from padopt.dialects.shared.control_forms import (
    Initializer,
    carried_arguments,
    initial_values,
    print_initializers,
)
from padopt.dialects.shared.forms import Attributes, apply_signature, operand_format
from padopt.dialects.tosa.constraints import BOOL_TENSOR, TENSORS
from padopt.dialects.tosa.rules import check_alike, element, shape
from padopt.ir import Operation, Region, Type, Value
from padopt.ir.operation import types_of
from padopt.ir.types import DYNAMIC, IntegerType
from padopt.schema import Form, OpDef
from padopt.schema.effects import PURE, RECURSIVE
from padopt.schema.traits import TERMINATOR
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


@action
def tosa_if_header(
    reader: Reader, op: Operation, condition: Ref, type_: Type, results: Sequence[Type] | None
) -> Operation:
    op.operands = [reader.use(condition, type_)]
    op.set_results(*results or ())
    return op


@action
def tosa_bound_if_header(
    reader: Reader,
    op: Operation,
    condition: Ref,
    inputs: list[Initializer],
    type_: Type,
    signature: Type,
) -> Operation:
    # The names on the left bind nothing: each branch declares its arguments in its label.
    first = reader.use(condition, type_)
    apply_signature(reader, op, initial_values(inputs), signature)
    op.operands.insert(0, first)
    return op


@action
def tosa_if_op(
    reader: Reader, op: Operation, then: Region, otherwise: Region | None, attributes: Attributes
) -> None:
    op.set_regions(then, otherwise or Region())
    reader.add_attributes(op, attributes)


@action
def tosa_while_header(
    reader: Reader, op: Operation, inputs: list[Initializer] | None, type_: Type
) -> Operation:
    apply_signature(reader, op, initial_values(inputs or ()), type_)
    reader.declare_arguments(carried_arguments(inputs or (), types_of(op.operands)))
    return op


@action
def tosa_while_op(
    reader: Reader, op: Operation, condition: Region, body: Region, attributes: Attributes
) -> None:
    op.set_regions(condition, body)
    reader.add_attributes(op, attributes)


def _print_if(p: Printer, op: Operation) -> str:
    condition, *inputs = op.operands
    return (
        f" {p.value(condition)}{print_initializers(p, ' ', op.body.arguments, inputs)}"
        f" : {p.type(condition.type)}"
        f"{f' ({p.types_of(inputs)})' if inputs else ''} -> {p.result_types(types_of(op.results))}"
        f" {p.region(op.regions[0])} else {p.region(op.regions[1])}{p.attr_dict(op)}"
    )


def _print_while(p: Printer, op: Operation) -> str:
    return (
        f"{print_initializers(p, ' ', op.body.arguments, op.operands)} : {p.signature(op)}"
        f" {p.region(op.regions[0], arguments=False)} do {p.region(op.regions[1])}"
        f"{p.attr_dict(op, keyword=True)}"
    )


def _check_lists(
    op: Operation, name: str, values: list[Value], other: str, others: list[Value]
) -> None:
    if len(values) != len(others):
        raise op.error(
            f"require same number of values in {name} ({len(values)}) and {other} ({len(others)})"
        )
    for a, b in zip(values, others, strict=True):
        check_alike(op, name, a.type, other, b.type)


def _check_arguments(op: Operation, inputs: list[Value]) -> None:
    assert op.definition is not None
    for name, region in zip(op.definition.regions, op.regions, strict=True):
        _check_lists(op, f"'{name}' arguments", region.blocks[0].arguments, "'input_list'", inputs)


def _yielded(region: Region) -> list[Value] | None:
    ops = region.blocks[0].operations
    return ops[-1].operands if ops and ops[-1].name == "tosa.yield" else None


def _check_size_one(op: Operation, name: str, value: Value) -> None:
    found = shape(value)
    if found is not None and DYNAMIC not in found and prod(found) != 1:
        raise op.error(f"{name} must be a size 1 tensor, got '{value.type}'")


def _verify_if(op: Operation) -> None:
    _check_arguments(op, op.operands[1:])
    for name, region in zip(("then_graph", "else_graph"), op.regions, strict=True):
        if (values := _yielded(region)) is not None:
            _check_lists(op, f"'{name}' results", values, "'output_list'", op.results)
    _check_size_one(op, "'condition'", op.operands[0])


def _verify_while(op: Operation) -> None:
    _check_lists(op, "'input_list'", op.operands, "'output_list'", op.results)
    _check_arguments(op, op.operands)
    conditions, values = map(_yielded, op.regions)
    if values is not None:
        _check_lists(op, "'body_graph' results", values, "'input_list'", op.operands)
    if conditions is None:
        return
    if len(conditions) != 1:
        raise op.error("require 'cond_graph' only have one result")
    _check_size_one(op, "'cond_graph' result", conditions[0])
    type_ = element(conditions[0])
    if not (isinstance(type_, IntegerType) and type_.width == 1):
        raise op.error(f"'cond_graph' result must be a boolean tensor, got '{conditions[0].type}'")


OPS = [
    OpDef(
        "tosa.cond_if",
        Form("TOSA_IF_OP", _print_if),
        operands={"condition": BOOL_TENSOR, "input_list": TENSORS},
        results={"output_list": TENSORS},
        regions={"then_graph": 1, "else_graph": 1},
        implicit_terminator="tosa.yield",
        effects=RECURSIVE,
        checks=[_verify_if],
    ),
    OpDef(
        "tosa.while_loop",
        Form("TOSA_WHILE_OP", _print_while),
        operands={"input_list": TENSORS},
        results={"output_list": TENSORS},
        regions={"cond_graph": 1, "body_graph": 1},
        implicit_terminator="tosa.yield",
        effects=RECURSIVE,
        checks=[_verify_while],
    ),
    OpDef(
        "tosa.yield",
        operand_format("inputs"),
        operands={"inputs": TENSORS},
        traits=TERMINATOR,
        effects=PURE,
    ),
]
