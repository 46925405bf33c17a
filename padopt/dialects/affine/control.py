"""`affine.for`, `affine.if` and their terminator."""

from collections.abc import Sequence

from padopt.dialects.affine.maps import Application, print_application, resolve_application
from padopt.dialects.affine.validity import check_dims_and_symbols
from padopt.dialects.shared.constraints import ANY_TYPES, INDEX_ATTR, INDICES, MAP_ATTR
from padopt.dialects.shared.control_forms import (
    NO_ITER_ARGS,
    IterArgs,
    Variable,
    carried_arguments,
    induction_arguments,
    print_initializers,
    print_then_and_else,
)
from padopt.dialects.shared.forms import print_results, yield_format
from padopt.dialects.shared.region_flow import (
    check_edge,
    check_loop_carried,
    check_transfer,
    terminator_of,
)
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap, AffineSet, Constant, Symbol
from padopt.ir.attributes import IntegerAttr
from padopt.ir.operation import SEGMENT_SIZES, types_of
from padopt.ir.types import INDEX
from padopt.meaning.amounts import mapped
from padopt.meaning.steps import CountedLoop
from padopt.schema import ANY_NUMBER, AttrConstraint, Form, OpDef
from padopt.schema.effects import PURE, RECURSIVELY_PURE, Effects
from padopt.schema.traits import ALLOCATION_SCOPE, NO_REGION_ARGUMENTS, SEGMENTED, TERMINATOR
from padopt.syntax.actions.attributes import aliased_attribute
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

Bound = tuple[AffineMap, Sequence[Value]]

_SIDES = ("lower", "upper")
_ONE_SYMBOL = AffineMap(0, 1, (Symbol(0),))
_FOR_ATTRIBUTES = {"lowerBoundMap": MAP_ATTR, "upperBoundMap": MAP_ATTR, "step": INDEX_ATTR}


def bounds_of(op: Operation) -> tuple[Bound, Bound]:
    """The lower and the upper bound of an `affine.for`."""
    lower, upper, _ = op.integers(SEGMENT_SIZES)
    return (
        (op.attr("lowerBoundMap", AffineMap), op.operands[:lower]),
        (op.attr("upperBoundMap", AffineMap), op.operands[lower : lower + upper]),
    )


def _constant_of(map_: AffineMap) -> int | None:
    results = map_.results
    return results[0].value if len(results) == 1 and isinstance(results[0], Constant) else None


words_for({"affine_for_header: . to": "{op}expected 'to' between bounds"})


@action
def aliased_integer(reader: Reader, name: str) -> int:
    number = reader.expect(aliased_attribute(reader, name), IntegerAttr, "an integer")
    if number.type is not INDEX:
        raise reader.error(
            f"attribute type different than expected: expected 'index', but got '{number.type}'"
        )
    return number.value


@action
def constant_bound(reader: Reader, number: int) -> Bound:
    return AffineMap(0, 0, (Constant(number),)), ()


@action
def symbol_bound(reader: Reader, ref: Ref) -> Bound:
    return _ONE_SYMBOL, [reader.use(ref, INDEX)]


@action
def mapped_bound(reader: Reader, application: Application) -> Bound:
    map_ = reader.expect(application[0], AffineMap, "an affine map")
    return map_, resolve_application(reader, map_, *application[1:])


def _without_keyword(reader: Reader, bound: Bound, side: str, keyword: str) -> Bound:
    if len(bound[0].results) > 1:
        message = f"{side} loop bound affine map with multiple results requires '{keyword}' prefix"
        raise reader.op_error(message, reader.start)
    return bound


@action
def plain_lower_bound(reader: Reader, bound: Bound) -> Bound:
    return _without_keyword(reader, bound, "lower", "max")


@action
def plain_upper_bound(reader: Reader, bound: Bound) -> Bound:
    return _without_keyword(reader, bound, "upper", "min")


@action
def affine_for_header(
    reader: Reader,
    op: Operation,
    variable: Variable,
    lower: Bound,
    upper: Bound,
    step: int | None,
    iter_args: IterArgs | None,
) -> None:
    if step is not None and step < 0:
        message = "expected step to be representable as a positive signed integer"
        raise reader.op_error(message, reader.text.rindex("step", op.offset, reader.end))
    initializers, types = iter_args or NO_ITER_ARGS
    inits = [reader.use(ref, t) for (_, ref), t in zip(initializers, types, strict=False)]
    if len(initializers) != len(types):
        message = "mismatch between the number of loop-carried values and results"
        raise reader.op_error(message, op.offset)
    op.attributes.update(
        lowerBoundMap=lower[0],
        upperBoundMap=upper[0],
        step=IntegerAttr(1 if step is None else step, INDEX),
    )
    op.set_operand_groups(lower[1], upper[1], inits)
    op.set_results(*types)
    reader.declare_arguments(
        induction_arguments([variable]) + carried_arguments(initializers, types)
    )


def _print_bound(p: Printer, bound: Bound, keyword: str) -> str:
    map_, operands = bound
    if len(map_.results) != 1:
        return f"{keyword} {print_application(p, map_, operands)}"
    if not map_.inputs and (number := _constant_of(map_)) is not None:
        return str(number)
    return p.value(operands[0]) if map_ is _ONE_SYMBOL else print_application(p, map_, operands)


def _print_for(p: Printer, op: Operation) -> str:
    variable, *carried = op.body.arguments
    lower, upper = bounds_of(op)
    text = (
        f" {p.argument(variable, typed=False)}"
        f" = {_print_bound(p, lower, 'max')} to {_print_bound(p, upper, 'min')}"
    )
    if (step := op.integer("step")) < 0:
        raise NoCustomForm  # only the parser of this form objects to it
    if step != 1:
        text += f" step {step}"
    if carried:
        text += print_initializers(p, " iter_args", carried, op.group("inits"))
        text += f" -> ({p.types_of(op.results)})"
    body = p.region(op.regions[0], arguments=False, terminator=bool(carried))
    return f"{text} {body}{p.attr_dict(op, _FOR_ATTRIBUTES)}"


def _check_bound_operands(op: Operation) -> None:
    bounds = bounds_of(op)
    for side, (map_, operands) in zip(_SIDES, bounds, strict=True):
        if len(operands) == map_.inputs:
            continue
        inits = len(op.operands) - sum(each.inputs for each, _ in bounds)
        if op.results and inits != len(op.results):
            raise op.error("mismatch between the number of loop-carried values and results")
        raise op.error(f"{side} bound map takes {map_.inputs} operands, not {len(operands)}")


def _check_carried_values(op: Operation) -> None:
    """The terminator has already been compared with the results."""
    carried = op.body.arguments[1:]
    if not (carried or op.results or op.integers(SEGMENT_SIZES)[2]):
        return
    inits, last = op.group("inits"), terminator_of(op.body, "affine.yield")
    check_loop_carried(op, inits, carried, last.operands if last else ())
    lower, upper = (_constant_of(map_) for map_, _ in bounds_of(op))
    if last and lower is not None and upper is not None and lower < upper:
        check_transfer(op, last, last.operands, 0, carried)
    check_edge(op, op, inits, None)


def _check_for_bounds(op: Operation) -> None:
    if not op.body.arguments or op.body.arguments[0].type is not INDEX:
        raise op.error("expected body to have a single index argument for the induction variable")
    bounds = bounds_of(op)
    for map_, operands in bounds:
        if operands:
            check_dims_and_symbols(op, operands, map_.dims)
    for side, (map_, _) in zip(_SIDES, bounds, strict=True):
        if not map_.results:
            raise op.error(f"expected {side} bound map to have at least one result")


@action
def affine_if_header(reader: Reader, op: Operation, application: Application) -> None:
    condition = reader.expect(application[0], AffineSet, "an integer set")
    op.attributes["condition"] = condition
    op.operands = resolve_application(reader, condition, *application[1:])


def _print_if(p: Printer, op: Operation) -> str:
    return (
        f" {print_application(p, op.attr('condition', AffineSet), op.operands)}"
        f"{print_results(p, op)}{print_then_and_else(p, op)}{p.attr_dict(op, ('condition',))}"
    )


def _check_condition(op: Operation) -> None:
    condition = op.attr("condition", AffineSet)
    if len(op.operands) != condition.inputs:
        raise op.error(
            "operand count and condition integer set dimension and symbol count must match"
        )
    check_dims_and_symbols(op, op.operands, condition.dims)


def _check_has_else(op: Operation) -> None:
    if not op.regions[1].blocks:
        check_edge(op, op, (), None)


def _check_yield(op: Operation) -> None:
    parent = op.parent_op
    if parent is None or op.has_unknown_parent:
        return
    if parent.name not in ("affine.for", "affine.if", "affine.parallel"):
        raise op.error("only terminates affine.if/for/parallel regions")
    if len(op.operands) != len(parent.results):
        raise op.error("parent of yield must have same number of results as the yield operands")
    if op.operands and types_of(op.operands) != types_of(parent.results):
        raise op.error("types mismatch between yield op and its parent")


def _has_unit_step(op: Operation) -> bool:
    """A loop is known to end only if it can't step over its bound."""
    return op.attributes.get("step") is IntegerAttr(1, INDEX)


def _as_loop(op: Operation) -> CountedLoop:
    firsts, limits = (
        mapped(op.attr(f"{side}BoundMap", AffineMap), op.group(f"{side}BoundOperands"))
        for side in ("lower", "upper")
    )
    return CountedLoop(firsts, limits, op.integer("step"), op.group("inits"))


OPS = [
    OpDef(
        "affine.for",
        Form("AFFINE_FOR_OP", _print_for, declarative=False),
        operands={"lowerBoundOperands": INDICES, "upperBoundOperands": INDICES, "inits": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes=_FOR_ATTRIBUTES,
        regions={"region": 1},
        traits=SEGMENTED | ALLOCATION_SCOPE,
        implicit_terminator="affine.yield",
        meaning=_as_loop,
        effects=Effects(recursive=True, speculatable=_has_unit_step),
        checks=[_check_bound_operands],
        region_checks=[_check_carried_values, _check_for_bounds],
    ),
    OpDef(
        "affine.if",
        Form("AFFINE_IF_OP", _print_if, declarative=False),
        operands={"operands": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes={"condition": AttrConstraint("IntegerSet attribute", AffineSet)},
        regions={"thenRegion": 1, "elseRegion": ANY_NUMBER},
        implicit_terminator="affine.yield",
        traits=NO_REGION_ARGUMENTS,
        effects=RECURSIVELY_PURE,
        checks=[_check_condition],
        region_checks=[_check_has_else],
    ),
    OpDef(
        "affine.yield",
        yield_format("operands"),
        operands={"operands": ANY_TYPES},
        traits=TERMINATOR,
        effects=PURE,
        checks=[_check_yield],
    ),
]
