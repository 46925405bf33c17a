"""`scf.forall` and its terminator."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    I64_DENSE_ARRAY,
    INDICES,
    RANKED_TENSOR,
    array_of,
    optional_attr,
    variadic,
)
from padopt.dialects.shared.control_forms import (
    Initializer,
    Variable,
    carried_arguments,
    finish_regions,
    induction_arguments,
    initial_values,
    print_initializers,
    print_mixed_tuple,
    print_result_tuple,
)
from padopt.dialects.shared.destinations import check_destinations
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.mixed import (
    Mixed,
    WrittenMixed,
    check_mixed,
    join_mixed,
    resolve_mixed,
    split_mixed,
)
from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.attributes import ArrayAttr, OpaqueAttr
from padopt.ir.builder import constant_integer
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import INDEX
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import PURE, RECURSIVE
from padopt.schema.traits import (
    ALLOCATION_SCOPE,
    GRAPH_REGIONS,
    NO_TERMINATOR,
    SEGMENTED,
    SINGLE_BLOCK,
    TERMINATOR,
)
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_TERMINATOR = "scf.forall.in_parallel"

# The noun, attribute and operand group of each list.
_RANGES = [
    ("lower bound", "staticLowerBound", "dynamicLowerBound"),
    ("upper bound", "staticUpperBound", "dynamicUpperBound"),
    ("step", "staticStep", "dynamicStep"),
]
_RANGE_ATTRIBUTES = {attribute: I64_DENSE_ARRAY for _, attribute, _ in _RANGES}


def ranges_of(op: Operation) -> list[Mixed]:
    """The lower bounds, the upper bounds and the steps."""
    return [join_mixed(op.integers(static), op.group(group)) for _, static, group in _RANGES]


def _rank(op: Operation) -> int:
    return len(op.integers("staticLowerBound"))


@action
def forall_header(
    reader: Reader,
    op: Operation,
    variables: list[Variable],
    ranges: list[WrittenMixed],
    shared_outs: tuple[Sequence[Initializer], Sequence[Type] | None] | None,
) -> None:
    if len(ranges) == 1:
        ranges = [[0] * len(variables), ranges[0], [1] * len(variables)]
    groups = []
    for name, written in zip(_RANGE_ATTRIBUTES, ranges, strict=True):
        op.attributes[name], values = split_mixed(resolve_mixed(reader, written))
        groups.append(values)
    initializers, types = shared_outs or ((), None)
    op.set_operand_groups(*groups, reader.use_each(initial_values(initializers), types))
    op.set_results(*types or ())
    reader.declare_arguments(
        [*induction_arguments(variables), *carried_arguments(initializers, types or ())]
    )


@action
def forall_op(reader: Reader, _: None, body: Region, attributes: Attributes) -> None:
    written = body.blocks[-1].operations[-1:] if body.blocks else []
    finish_regions(reader, reader.op, attributes, body)
    if (last := body.blocks[-1].operations[-1]) not in written:
        last.set_regions(Region([Block()]))


def _all_equal(items: Mixed, number: int) -> bool:
    return all((constant_integer(i) if isinstance(i, Value) else i) == number for i in items)


def _print_forall(p: Printer, op: Operation) -> str:
    lists = ranges_of(op)
    lower, upper, step = (print_mixed_tuple(p, items) for items in lists)
    is_normalized = _all_equal(lists[0], 0) and _all_equal(lists[2], 1)
    rank, arguments = _rank(op), op.body.arguments
    return (
        f" ({p.values(arguments[:rank])})"
        f" {f'in {upper}' if is_normalized else f'= {lower} to {upper} step {step}'}"
        f"{print_initializers(p, ' shared_outs', arguments[rank:], op.group('outputs'))}"
        f"{print_result_tuple(p, op)}"
        f" {p.region(op.regions[0], arguments=False, terminator=bool(op.results))}"
        f"{p.attr_dict(op, _RANGE_ATTRIBUTES)}"
    )


def _check_arguments(op: Operation) -> None:
    rank, outputs, arguments = _rank(op), op.group("outputs"), op.body.arguments
    if len(op.results) != len(outputs):
        raise op.error(f"produces {len(op.results)} results, but has only {len(outputs)} outputs")
    if len(arguments) != rank + len(outputs):
        raise op.error(f"region expects {rank} arguments")
    for index, argument in enumerate(arguments[:rank]):
        if argument.type is not INDEX:
            raise op.error(f"expects {index}-th block argument to be an index")
    for index, output in enumerate(outputs):
        if arguments[rank + index].type is not output.type:
            raise op.error(
                f"type mismatch between {index}-th output and corresponding block argument"
            )


def _check_mapping(op: Operation) -> None:
    mapping = op.optional_attr("mapping", ArrayAttr)
    items = mapping.items if mapping else ()
    bodies = [i.body for i in items if isinstance(i, OpaqueAttr) and i.dialect == "gpu"]
    if not items or len(bodies) != len(items):
        return  # another dialect's attribute may be a mask or a dimension
    masks = sum(body.startswith("mask<") for body in bodies)
    if len(items) - masks != _rank(op):
        raise op.error("mapping attribute size must match op rank")
    if masks > 1:
        raise op.error('"mapping" supports at most one device masking attribute')


def _check_ranges(op: Operation) -> None:
    for noun, static, group in _RANGES:
        check_mixed(op, noun, _rank(op), op.integers(static), len(op.group(group)))


def _check_result_types(op: Operation) -> None:
    check_destinations(op, op.group("outputs"))


def _check_insertions(op: Operation) -> None:
    loop = op.parent_op
    outputs = None
    if loop and loop.name == "scf.forall" and not op.has_unknown_parent:
        outputs = set(loop.body.arguments[_rank(loop) :])
    for inner in op.body.operations:
        if inner.is_foreign:
            continue
        if inner.name != "tensor.parallel_insert_slice":
            raise op.error("expected only ParallelCombiningOpInterface ops")
        if outputs is not None and not outputs.issuperset(inner.operands[1:2]):
            raise inner.error("may only insert into an output block argument")


OPS = [
    OpDef(
        "scf.forall",
        Form("FORALL_OP", _print_forall, declarative=False),
        operands={
            **{group: INDICES for _, _, group in _RANGES},
            "outputs": variadic(RANKED_TENSOR),
        },
        results={"results": ANY_TYPES},
        attributes={
            **_RANGE_ATTRIBUTES,
            "mapping": optional_attr(
                array_of(
                    "Device Mapping array attribute", AttrConstraint("", (OpaqueAttr, DialectAttr))
                )
            ),
        },
        regions={"region": 1},
        traits=SEGMENTED | ALLOCATION_SCOPE,
        implicit_terminator=_TERMINATOR,
        effects=RECURSIVE,
        checks=[_check_arguments, _check_mapping, _check_ranges],
        region_checks=[_check_result_types],
        unchecked=["that each dialect attribute in `mapping` is a well-formed device mapping"],
    ),
    OpDef(
        _TERMINATOR,
        "$region attr-dict",
        regions={"region": 1},
        parents=["scf.forall"],
        traits=TERMINATOR | NO_TERMINATOR | SINGLE_BLOCK | GRAPH_REGIONS,
        effects=PURE,
        checks=[_check_insertions],
    ),
]
