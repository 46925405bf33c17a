"""`scf.parallel` and its reductions."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import ANY_TYPE, ANY_TYPES, INDICES
from padopt.dialects.shared.control_forms import (
    Variable,
    finish_regions,
    induction_arguments,
)
from padopt.dialects.shared.forms import Attributes, operand_format, print_results
from padopt.dialects.shared.region_flow import required_terminator
from padopt.ir import Operation, Region, Type, Value
from padopt.ir.builder import constant_integer
from padopt.ir.operation import types_of
from padopt.ir.types import INDEX
from padopt.schema import Form, OpDef
from padopt.schema.effects import PURE, RECURSIVE
from padopt.schema.traits import ALLOCATION_SCOPE, SEGMENTED, TERMINATOR, VARIADIC_REGIONS
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

PlacedOperands = tuple[list[Ref], int]
Header = tuple[list[list[Value]], list[Ref]]


@action
def loop_operands(reader: Reader, refs: list[Ref]) -> PlacedOperands:
    return refs, reader.start


@action
def scf_parallel_header(
    reader: Reader,
    op: Operation,
    variables: list[Variable],
    ranges: list[PlacedOperands],
    inits: list[Ref] | None,
    types: Sequence[Type] | None,
) -> Header:
    groups = []
    for refs, offset in ranges:
        if len(refs) != len(variables):
            raise reader.op_error(f"expected {len(variables)} operands", offset)
        groups.append(reader.use_all(refs, INDEX))
    op.set_results(*types or ())
    reader.declare_arguments(induction_arguments(variables))
    return groups, inits or []


@action
def scf_parallel_op(reader: Reader, header: Header, body: Region, attributes: Attributes) -> None:
    op, (ranges, inits) = reader.op, header
    op.set_operand_groups(*ranges, reader.use_each(inits, types_of(op.results)))
    finish_regions(reader, op, attributes, body)


def _print_parallel(p: Printer, op: Operation) -> str:
    lower, upper, step, inits = (p.values(op.group(name)) for name in _PARALLEL_OPERANDS)
    return (
        f" ({p.values(op.body.arguments)}) = ({lower}) to ({upper}) step ({step})"
        f"{inits and f' init ({inits})'}{print_results(p, op)}"
        f" {p.region(op.regions[0], arguments=False)}{p.attr_dict(op)}"
    )


def _check_ranges(op: Operation) -> None:
    steps, arguments = op.group("step"), op.body.arguments
    if not steps:
        raise op.error("needs at least one tuple element for lowerBound, upperBound and step")
    if any(step is not None and step <= 0 for step in map(constant_integer, steps)):
        raise op.error("constant step operand must be positive")
    if len(arguments) != len(steps):
        raise op.error(
            f"expects the same number of induction variables: {len(arguments)} "
            f"as bound and step values: {len(steps)}"
        )
    if any(argument.type is not INDEX for argument in arguments):
        raise op.error("expects arguments for the induction variable to be of index type")
    if not len(op.group("lowerBound")) == len(op.group("upperBound")) == len(steps):
        raise op.error("expects as many lower and upper bounds as steps")


def _check_reductions(op: Operation) -> None:
    message = "expects body to terminate with 'scf.reduce'"
    reduce = required_terminator(op, op.body, "scf.reduce", message)
    if reduce is None:
        return
    results = len(op.results)
    counts = {"reductions": len(reduce.regions), "initial values": len(op.group("initVals"))}
    for what, count in counts.items():
        if count != results:
            raise op.error(
                f"expects number of results: {results} to be the same as number of {what}: {count}"
            )
    if len(reduce.operands) != results:
        return  # scf.reduce reports this
    for index, (operand, result) in enumerate(zip(reduce.operands, op.results, strict=True)):
        if operand.type is not result.type:
            raise reduce.error(
                f"expects type of {index}-th reduction operand: '{operand.type}' "
                f"to be the same as the {index}-th result type: '{result.type}'"
            )


def _check_reduction_regions(op: Operation) -> None:
    if len(op.regions) != len(op.operands):
        raise op.error(
            f"expects number of reduction regions: {len(op.regions)} "
            f"to be the same as number of reduction operands: {len(op.operands)}"
        )
    for index, (operand, region) in enumerate(zip(op.operands, op.regions, strict=True)):
        block = region.blocks[0]
        if types_of(block.arguments) != [operand.type] * 2:
            raise op.error(
                f"expected two block arguments with type '{operand.type}' "
                f"in the {index}-th reduction region"
            )
        if any(
            last.name != "scf.reduce.return" and not last.opaque for last in block.operations[-1:]
        ):
            raise op.error("reduction bodies must be terminated with an 'scf.reduce.return' op")


def _check_reduced_type(op: Operation) -> None:
    inputs = op.parent.arguments if op.parent and not op.has_unknown_parent else ()
    if inputs and op.operands[0].type is not inputs[0].type:
        raise op.error(f"must have type '{inputs[0].type}' (the type of the reduction inputs)")


_PARALLEL_OPERANDS = {
    "lowerBound": INDICES,
    "upperBound": INDICES,
    "step": INDICES,
    "initVals": ANY_TYPES,
}

OPS = [
    OpDef(
        "scf.parallel",
        Form("SCF_PARALLEL_OP", _print_parallel, declarative=False),
        operands=_PARALLEL_OPERANDS,
        results={"results": ANY_TYPES},
        regions={"region": 1},
        traits=SEGMENTED | ALLOCATION_SCOPE,
        implicit_terminator="scf.reduce",
        effects=RECURSIVE,
        checks=[_check_ranges, _check_reductions],
    ),
    OpDef(
        "scf.reduce",
        "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
        operands={"operands": ANY_TYPES},
        regions={"reductions": 1},
        traits=VARIADIC_REGIONS | TERMINATOR,
        parents=["scf.parallel"],
        effects=RECURSIVE,
        region_checks=[_check_reduction_regions],
    ),
    OpDef(
        "scf.reduce.return",
        operand_format("result"),
        operands={"result": ANY_TYPE},
        parents=["scf.reduce"],
        traits=TERMINATOR,
        effects=PURE,
        checks=[_check_reduced_type],
    ),
]
