"""`affine.parallel`.

Each side's bounds are one map. A `Groups` attribute says how many of its results each loop takes.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from padopt.dialects.affine.maps import WrittenMap, print_expressions
from padopt.dialects.affine.validity import check_dims_and_symbols
from padopt.dialects.shared.constraints import ANY_TYPES, I64_ARRAY, INDICES, MAP_ATTR, array_of
from padopt.dialects.shared.control_forms import (
    Variable,
    induction_arguments,
    print_result_tuple,
)
from padopt.dialects.shared.enums import COMBINING_KINDS
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineExpr, AffineMap, Constant, Dim, Symbol, spell_expr
from padopt.ir.attributes import ArrayAttr, IntegerAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I32, INDEX, FloatType, IntegerType, TensorType, wrap
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import RECURSIVELY_PURE
from padopt.schema.traits import ALLOCATION_SCOPE
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

Clauses = tuple[WrittenMap | None, list[IntegerAttr] | None, Sequence[Type] | None]

_SIDES = ("lower", "upper")


def _set_bounds(reader: Reader, op: Operation, side: str, groups: list[WrittenMap]) -> None:
    """Merge the maps of the loops into one that takes each dim and each symbol once."""
    dims: dict[Value, int] = {}
    symbols: dict[Value, int] = {}
    results: list[AffineExpr] = []
    for map_, refs in groups:
        values = reader.use_all(refs, INDEX) if map_.results else []
        new_dims = [Dim(dims.setdefault(v, len(dims))) for v in values[: map_.dims]]
        new_symbols = [Symbol(symbols.setdefault(v, len(symbols))) for v in values[map_.dims :]]
        # mlir-opt renumbers in two steps, and each one simplifies.
        results += [expr.substitute(()).substitute(new_dims, new_symbols) for expr in map_.results]
    sizes = [len(map_.results) for map_, _ in groups]
    op.attributes[f"{side}BoundsMap"] = AffineMap(len(dims), len(symbols), tuple(results))
    op.attributes[f"{side}BoundsGroups"] = DenseElementsAttr.of(
        TensorType(I32, (len(sizes),)), sizes
    )
    op.operands += [*dims, *symbols]


@action
def reduction_kind(reader: Reader, word: str) -> IntegerAttr:
    if (kind := COMBINING_KINDS.attribute(word)) is None:
        message = f"invalid reduction value: {reader.text[reader.start : reader.end]}"
        raise reader.op_error(message, reader.start)
    return kind


@action
def affine_parallel_header(
    reader: Reader,
    op: Operation,
    variables: list[Variable],
    lower: list[WrittenMap],
    upper: list[WrittenMap],
    clauses: Clauses,
) -> None:
    written_steps, reductions, types = clauses
    _set_bounds(reader, op, "lower", lower)
    _set_bounds(reader, op, "upper", upper)
    steps = []
    for step in written_steps[0].results if written_steps else [Constant(1)] * len(variables):
        if not isinstance(step, Constant):
            raise reader.op_error("steps must be constant integers", op.offset)
        steps.append(IntegerAttr(step.value))
    op.attributes["steps"] = ArrayAttr(tuple(steps))
    op.attributes["reductions"] = ArrayAttr(tuple(reductions or ()))
    op.set_results(*types or ())
    reader.declare_arguments(induction_arguments(variables))


def _groups(op: Operation, side: str) -> DenseElementsAttr:
    return op.attr(f"{side}BoundsGroups", DenseElementsAttr)


def _bounds(op: Operation, side: str) -> tuple[AffineMap, list[Value]]:
    split = op.attr("lowerBoundsMap", AffineMap).inputs
    operands = op.operands[:split] if side == "lower" else op.operands[split:]
    return op.attr(f"{side}BoundsMap", AffineMap), operands


def _print_bounds(p: Printer, op: Operation, side: str, keyword: str) -> str:
    map_, operands = _bounds(op, side)
    texts = []
    for start, stop in pairwise(accumulate(_groups(op, side).numbers(), initial=0)):
        group = AffineMap(map_.dims, map_.symbols, map_.results[start:stop])
        text = print_expressions(p, group, operands)
        texts.append(text if stop - start == 1 else f"{keyword}({text})")
    return ", ".join(texts)


def _print_parallel(p: Printer, op: Operation) -> str:
    text = (
        f" ({p.values(op.body.arguments)}) = ({_print_bounds(p, op, 'lower', 'max')})"
        f" to ({_print_bounds(p, op, 'upper', 'min')})"
    )
    steps = op.attr("steps", ArrayAttr).integers()
    if any(step != 1 for step in steps):
        text += f" step ({', '.join([spell_expr(Constant(step)) for step in steps])})"
    if op.results:
        kinds = [
            f'"{COMBINING_KINDS.enum.text(number)}"'
            for number in op.attr("reductions", ArrayAttr).integers()
        ]
        text += f" reduce ({', '.join(kinds)}){print_result_tuple(p, op)}"
    body = p.region(op.regions[0], arguments=False, terminator=bool(op.results))
    return f"{text} {body}{p.attr_dict(op, _ATTRIBUTES)}"


def _check_groups(op: Operation) -> None:
    lower, upper = (_groups(op, side).type.element_count for side in _SIDES)
    arguments, steps = len(op.body.arguments), len(op.attr("steps", ArrayAttr).integers())
    if not arguments == lower == upper == steps:
        raise op.error(
            f"the number of region arguments ({arguments}) and the number of map groups for "
            f"lower ({lower}) and upper bound ({upper}), and the number of steps ({steps}) "
            "must all match"
        )
    for side in _SIDES:
        sizes = [wrap(size, 32, signed=False) for size in _groups(op, side).numbers()]
        if 0 in sizes:
            raise op.error(f"expected {side} bound map to have at least one result")
        if sum(sizes) != len(_bounds(op, side)[0].results):
            total = wrap(sum(sizes), 32, signed=False)
            raise op.error(f"expected {side} bounds map to have {total} results")


def _can_reduce(kind: str | None, type_: Type) -> bool:
    if kind in ("addf", "mulf", "maximumf", "minimumf"):
        return isinstance(type_, FloatType)
    if kind in ("addi", "muli", "andi", "ori"):
        return isinstance(type_, IntegerType)
    if kind in ("maxs", "mins", "maxu", "minu"):
        return isinstance(type_, IntegerType) and type_.signedness == kind[-1]
    return kind == "assign"


def _check_reductions(op: Operation) -> None:
    numbers = op.attr("reductions", ArrayAttr).integers()
    if len(numbers) != len(op.results):
        raise op.error("a reduction must be specified for each output")
    for number, result in zip(numbers, op.results, strict=True):
        if not _can_reduce(COMBINING_KINDS.enum.text(number), result.type):
            raise op.error("result type cannot match reduction attribute")


def _check_operands(op: Operation) -> None:
    bounds = [_bounds(op, side) for side in _SIDES]
    for map_, operands in bounds:
        check_dims_and_symbols(op, operands, map_.dims)
    if len(op.operands) < (wanted := sum(map_.inputs for map_, _ in bounds)):
        raise op.error(f"bound maps take {wanted} operands, not {len(op.operands)}")


_GROUPS = AttrConstraint(
    "32-bit signless integer elements attribute",
    DenseElementsAttr,
    lambda attribute: attribute.type.element is I32,
)
_ATTRIBUTES = {
    "reductions": array_of("Reduction ops", COMBINING_KINDS.constraint),
    "lowerBoundsMap": MAP_ATTR,
    "lowerBoundsGroups": _GROUPS,
    "upperBoundsMap": MAP_ATTR,
    "upperBoundsGroups": _GROUPS,
    "steps": I64_ARRAY,
}

OPS = [
    OpDef(
        "affine.parallel",
        Form("AFFINE_PARALLEL_OP", _print_parallel, declarative=False),
        operands={"mapOperands": INDICES},
        results={"results": ANY_TYPES},
        attributes=_ATTRIBUTES,
        regions={"region": 1},
        implicit_terminator="affine.yield",
        traits=ALLOCATION_SCOPE,
        effects=RECURSIVELY_PURE,
        checks=[_check_groups, _check_reductions, _check_operands],
    )
]
