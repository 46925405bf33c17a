"""The sequential loops, `scf.for` and `scf.while`, and their terminators."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    I1_TYPE,
    UNIT_ATTR,
    is_signless_or_index,
)
from padopt.dialects.shared.control_forms import (
    NO_ITER_ARGS,
    Initializer,
    IterArgs,
    WrittenOperands,
    carried_arguments,
    finish_regions,
    initial_values,
    print_initializers,
    print_result_tuple,
)
from padopt.dialects.shared.forms import Attributes, yield_format
from padopt.dialects.shared.region_flow import (
    check_edge,
    check_loop_carried,
    check_transfer,
    required_terminator,
    terminator_of,
)
from padopt.ir import Operation, Region, Type
from padopt.ir.attributes import UNIT
from padopt.ir.builder import constant_integer
from padopt.ir.types import INDEX, FunctionType
from padopt.meaning.steps import CountedLoop
from padopt.schema import Form, OpDef, TypeConstraint
from padopt.schema.effects import PURE, RECURSIVE, Effects
from padopt.schema.traits import ALLOCATION_SCOPE, SINGLE_BLOCK, TERMINATOR
from padopt.schema.type_rules import AllSameType, by_signature
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

PlacedSignature = tuple[FunctionType, int]


@action
def scf_for_header(
    reader: Reader,
    op: Operation,
    unsigned: object,
    variable: Ref,
    bounds: list[Ref],
    iter_args: IterArgs | None,
    type_: Type | None,
) -> WrittenOperands:
    initializers, types = iter_args or NO_ITER_ARGS
    if len(initializers) != len(types):
        message = "mismatch in number of loop-carried values and defined values"
        raise reader.op_error(message, op.offset)
    if unsigned is not None:
        op.attributes["unsignedCmp"] = UNIT
    counter = type_ or INDEX
    op.set_results(*types)
    reader.declare_arguments([(variable, counter), *carried_arguments(initializers, types)])
    return [*bounds, *initial_values(initializers)], [counter, counter, counter, *types]


@action
def scf_for_op(
    reader: Reader, operands: WrittenOperands, body: Region, attributes: Attributes
) -> None:
    # Only now, so that an operand can't be a value from the body.
    reader.op.operands = reader.use_each(*operands)
    finish_regions(reader, reader.op, attributes, body)


def _print_for(p: Printer, op: Operation) -> str:
    lower, upper, step, *inits = op.operands
    variable, *carried = op.body.arguments
    text = (
        f"{' unsigned' if 'unsignedCmp' in op.attributes else ''} {p.value(variable)}"
        f" = {p.value(lower)} to {p.value(upper)} step {p.value(step)}"
    )
    if inits:
        text += print_initializers(p, " iter_args", carried, inits) + print_result_tuple(p, op)
    if variable.type is not INDEX:
        text += f"  : {p.type(variable.type)}"
    body = p.region(op.regions[0], arguments=False, terminator=bool(inits))
    return f"{text} {body}{p.attr_dict(op, ('unsignedCmp',))}"


@by_signature
def _check_result_count(op: Operation) -> None:
    if len(op.operands) - 3 != len(op.results):
        raise op.error("mismatch in number of loop-carried values and defined values")


def _check_for_body(op: Operation) -> None:
    arguments = op.body.arguments
    last = terminator_of(op.body, "scf.yield")
    yielded = last.operands if last else ()
    if op.results or yielded or len(arguments) > 1:
        check_loop_carried(op, op.operands[3:], arguments[1:], yielded, op.results)
        if last:
            check_transfer(op, last, yielded, 0, arguments[1:])
    if not arguments or arguments[0].type is not op.operands[0].type:
        raise op.error("expected induction variable to be same type as bounds and step")


@action
def while_signature(reader: Reader, type_: Type) -> PlacedSignature:
    return reader.expect(type_, FunctionType, "a function type"), reader.start


@action
def scf_while_header(
    reader: Reader, op: Operation, written: Sequence[Initializer] | None, placed: PlacedSignature
) -> None:
    initializers, (signature, offset) = written or (), placed
    if len(initializers) != len(signature.inputs):
        raise reader.op_error(
            "expected as many input types as operands "
            f"(expected {len(initializers)} got {len(signature.inputs)})",
            offset,
        )
    op.operands = reader.use_each(initial_values(initializers), signature.inputs)
    op.set_results(*signature.results)
    reader.declare_arguments(carried_arguments(initializers, signature.inputs))


@action
def scf_while_op(
    reader: Reader, _: None, before: Region, after: Region, attributes: Attributes
) -> None:
    reader.op.set_regions(before, after)
    reader.add_attributes(reader.op, attributes)


def _print_while(p: Printer, op: Operation) -> str:
    before, after = op.regions
    return (
        f"{print_initializers(p, ' ', op.body.arguments, op.operands)} : {p.signature(op)}"
        f" {p.region(before, arguments=False)} do {p.region(after)}{p.attr_dict(op, keyword=True)}"
    )


def _check_while_terminators(op: Operation) -> None:
    wanted = {"before": "scf.condition", "after": "scf.yield"}
    for region, (which, name) in zip(op.regions, wanted.items(), strict=True):
        message = f"expects the '{which}' region to terminate with '{name}'"
        required_terminator(op, region.blocks[0], name, message)


def _check_while_flow(op: Operation) -> None:
    check_edge(op, op, op.operands, 0)
    if condition := terminator_of(op.body, "scf.condition"):
        check_edge(op, condition, condition.operands[1:], None)
        check_edge(op, condition, condition.operands[1:], 1)
    if last := terminator_of(op.regions[1].blocks[0], "scf.yield"):
        check_edge(op, last, last.operands, 0)


_BOUND = TypeConstraint("signless integer or index", is_signless_or_index)


def _has_unit_step(op: Operation) -> bool:
    """A loop is known to end only if it can't step over its bound."""
    return len(op.operands) > 2 and constant_integer(op.operands[2]) == 1


def _as_loop(op: Operation) -> CountedLoop:
    first, limit, step, *initials = op.operands
    return CountedLoop([first], [limit], step, initials, "unsignedCmp" in op.attributes)


OPS = [
    OpDef(
        "scf.for",
        Form("SCF_FOR_OP", _print_for, declarative=False),
        operands={"lowerBound": _BOUND, "upperBound": _BOUND, "step": _BOUND, "inits": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes={"unsignedCmp": UNIT_ATTR},
        regions={"region": 1},
        implicit_terminator="scf.yield",
        traits=ALLOCATION_SCOPE,
        meaning=_as_loop,
        effects=Effects(recursive=True, speculatable=_has_unit_step),
        checks=[AllSameType("lowerBound", "upperBound", "step"), _check_result_count],
        region_checks=[_check_for_body],
    ),
    OpDef(
        "scf.while",
        Form("SCF_WHILE_OP", _print_while),
        operands={"inits": ANY_TYPES},
        results={"results": ANY_TYPES},
        regions={"before": 1, "after": 1},
        traits=SINGLE_BLOCK,
        effects=RECURSIVE,
        checks=[_check_while_terminators],
        region_checks=[_check_while_flow],
    ),
    OpDef(
        "scf.condition",
        "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
        operands={"condition": I1_TYPE, "args": ANY_TYPES},
        parents=["scf.while"],
        traits=TERMINATOR,
        effects=PURE,
    ),
    OpDef(
        "scf.yield",
        yield_format("results"),
        operands={"results": ANY_TYPES},
        parents=["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
        traits=TERMINATOR,
        effects=PURE,
    ),
]
