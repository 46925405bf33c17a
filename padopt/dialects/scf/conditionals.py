"""The ops that run one of their regions once."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    I1_TYPE,
    I64_DENSE_ARRAY,
    INDEX_TYPE,
    UNIT_ATTR,
)
from padopt.dialects.shared.control_forms import print_result_tuple, print_then_and_else
from padopt.dialects.shared.forms import Attributes, print_results
from padopt.dialects.shared.region_flow import (
    check_yields_results,
)
from padopt.ir import Operation, Region, Type
from padopt.ir.attributes import UNIT, i64_array
from padopt.ir.types import I1, INDEX
from padopt.schema import ANY_NUMBER, Form, OpDef
from padopt.schema.effects import RECURSIVE, RECURSIVELY_PURE
from padopt.schema.traits import NO_REGION_ARGUMENTS, VARIADIC_REGIONS
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


def _check_yields(op: Operation) -> None:
    check_yields_results(op, "scf.yield")


@action
def scf_if_header(reader: Reader, op: Operation, condition: Ref) -> None:
    op.operands = [reader.use(condition, I1)]


def _print_if(p: Printer, op: Operation) -> str:
    return (
        f" {p.value(op.operands[0])}{print_result_tuple(p, op)}"
        f"{print_then_and_else(p, op)}{p.attr_dict(op)}"
    )


def _check_has_else(op: Operation) -> None:
    if op.results and not op.regions[1].blocks:
        raise op.error("must have an else block if defining values")


@action
def execute_region_op(
    reader: Reader,
    op: Operation,
    types: Sequence[Type] | None,
    no_inline: object,
    region: Region,
    attributes: Attributes,
) -> None:
    if no_inline is not None:
        op.attributes["no_inline"] = UNIT
    op.set_results(*types or ())
    op.set_regions(region)
    reader.add_attributes(op, attributes)


def _print_execute_region(p: Printer, op: Operation) -> str:
    return (
        f"{print_results(p, op)}{' no_inline' if 'no_inline' in op.attributes else ''}"
        f" {p.region(op.regions[0])}{p.attr_dict(op, ('no_inline',))}"
    )


def _check_entry_block(op: Operation) -> None:
    if not op.regions[0].blocks:
        raise op.error("region needs to have at least one block")
    if op.body.arguments:
        raise op.error("region cannot have any arguments")


@action
def index_switch_op(
    reader: Reader,
    op: Operation,
    index: Ref,
    attributes: Attributes,
    types: list[Type] | None,
    cases: list[tuple[int, Region]],
    default: Region,
) -> None:
    reader.ensure_terminator(op, default)
    op.operands = [reader.use(index, INDEX)]
    op.attributes["cases"] = i64_array([number for number, _ in cases])
    op.set_results(*types or ())
    op.set_regions(default, *[region for _, region in cases])
    reader.add_attributes(op, attributes)


def _print_index_switch(p: Printer, op: Operation) -> str:
    default, *regions = op.regions
    head = f" {p.value(op.operands[0])}{p.attr_dict(op, ('cases',))}"
    lines = [f"{head} -> {p.types_of(op.results)} " if op.results else f"{head} "]
    for number, region in zip(op.integers("cases"), regions, strict=True):
        lines.append(f"case {number} {p.region(region)}")
    last = op.body.operations[-1]
    lines.append(f"default {p.region(default, terminator=bool(last.operands or last.attributes))}")
    return f"\n{p.indent}".join(lines)


def _check_cases(op: Operation) -> None:
    cases = op.integers("cases")
    if len(cases) != len(op.regions) - 1:
        raise op.error(f"has {len(op.regions) - 1} case regions but {len(cases)} case values")
    seen = set()
    for number in cases:
        if number in seen:
            raise op.error(f"has duplicate case value: {number}")
        seen.add(number)
    for index, region in enumerate(op.regions):
        last = region.blocks[0].operations[-1]
        if not last.opaque:
            _check_case_yield(op, last, f"case region #{index - 1}" if index else "default region")


def _check_case_yield(op: Operation, last: Operation, which: str) -> None:
    if last.name != "scf.yield":
        raise op.error(f"expected region to end with scf.yield, but got {last.name}")
    if len(last.operands) != len(op.results):
        raise op.error(
            f"expected each region to return {len(op.results)} values, "
            f"but {which} returns {len(last.operands)}"
        ).note("see yield operation here", last.offset)
    for index, (result, value) in enumerate(zip(op.results, last.operands, strict=True)):
        if result.type is not value.type:
            fault = op.error(f"expected result #{index} of each region to be '{result.type}'")
            raise fault.note(f"{which} returns '{value.type}' here", last.offset)


OPS = [
    OpDef(
        "scf.if",
        Form("SCF_IF_OP", _print_if),
        operands={"condition": I1_TYPE},
        results={"results": ANY_TYPES},
        regions={"thenRegion": 1, "elseRegion": ANY_NUMBER},
        implicit_terminator="scf.yield",
        traits=NO_REGION_ARGUMENTS,
        effects=RECURSIVELY_PURE,
        checks=[_check_has_else],
        region_checks=[_check_yields],
    ),
    OpDef(
        "scf.execute_region",
        Form("EXECUTE_REGION_OP", _print_execute_region, declarative=False),
        results={"results": ANY_TYPES},
        attributes={"no_inline": UNIT_ATTR},
        regions={"region": ANY_NUMBER},
        effects=RECURSIVE,
        checks=[_check_entry_block],
        region_checks=[_check_yields],
    ),
    OpDef(
        "scf.index_switch",
        Form("INDEX_SWITCH_OP", _print_index_switch),
        operands={"arg": INDEX_TYPE},
        results={"results": ANY_TYPES},
        attributes={"cases": I64_DENSE_ARRAY},
        regions={"defaultRegion": 1, "caseRegions": 1},
        traits=VARIADIC_REGIONS,
        implicit_terminator="scf.yield",
        effects=RECURSIVE,
        checks=[_check_cases],
    ),
]
