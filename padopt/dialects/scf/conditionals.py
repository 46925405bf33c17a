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
from padopt.ir.attributes import UNIT, DenseArrayAttr, i64_array
from padopt.ir.types import I1
from padopt.schema import ANY_NUMBER, Form, OpDef
from padopt.schema.effects import RECURSIVE, RECURSIVELY_PURE
from padopt.schema.traits import NO_REGION_ARGUMENTS, VARIADIC_REGIONS
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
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


def _read_cases(cursor: Cursor) -> tuple[DenseArrayAttr, list[Region]]:
    numbers, regions = [], []
    while cursor.take("case"):
        numbers.append(cursor.integer())
        regions.append(cursor.region())
    return i64_array(numbers), regions


def _print_cases(p: Printer, _: Operation, numbers: DenseArrayAttr, regions: list[Region]) -> str:
    cases = zip(numbers.values, regions, strict=True)
    return "".join([f"\n{p.indent}case {number} {p.region(region)}" for number, region in cases])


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
        "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\\n` `` "
        "`default` $defaultRegion",
        directives={"Cases": Directive(_read_cases, _print_cases)},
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
