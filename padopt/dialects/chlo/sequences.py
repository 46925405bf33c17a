"""Ops that run along one dimension: `top_k` and `scan`."""

from padopt.dialects.chlo.elementwise import TENSOR
from padopt.dialects.shared.constraints import (
    BOOL_ATTR,
    I64_ATTR,
    optional_attr,
    variadic,
    with_implied,
)
from padopt.dialects.stablehlo.attributes import DIMENSION, FLAG
from padopt.dialects.stablehlo.rules import has_terminator, infers, returned_types
from padopt.dialects.stablehlo.tensors import Extent, compatible, differ, extents, tensor_of
from padopt.ir import Operation, Type
from padopt.ir.attributes import TRUE, IntegerAttr
from padopt.ir.operation import RESULT_SEGMENT_SIZES, segment_sizes
from padopt.ir.types import DYNAMIC, I32, FunctionType, TensorType, shape_of, with_element
from padopt.schema import Handwritten, OpDef
from padopt.schema.effects import PURE, RECURSIVE
from padopt.schema.traits import ISOLATED, SEGMENTED, SEGMENTED_RESULTS
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer

_TENSORS = variadic(TENSOR)


def _best(op: Operation) -> list[Type]:
    values, count = op.operands[0].type, op.integer("k")
    if isinstance(values, TensorType):
        if not values.rank:
            raise op.plain_error("operand's rank must be at least 1")
        *leading, last = extents(values)
        if last.most != DYNAMIC and last.most < count:
            raise op.plain_error(f"operand's last dimension must be at least {count}")
        values = tensor_of(values.element, [*leading, Extent(count)])
    return [values, with_element(values, I32)]


def _read_scan(cursor: Cursor, op: Operation) -> None:
    """ "(" values ")" "inits" "(" values ")" "dimension" "=" INTEGER
    ["attributes" dictionary] region ":" function_type
    """
    inputs = cursor.bracketed_operands("(")
    cursor.expect("inits")
    initial = cursor.bracketed_operands("(")
    cursor.expect("dimension")
    cursor.expect("=")
    op.attributes["dimension"] = IntegerAttr(cursor.integer())
    if cursor.take("attributes"):
        cursor.take_attributes(op)
    op.set_regions(cursor.region())
    cursor.expect(":")
    signature = cursor.type_of_kind(FunctionType)
    operands = cursor.reader.use_typed(inputs + initial, signature.inputs)
    op.set_operand_groups(operands[: len(inputs)], operands[len(inputs) :])
    op.set_results(*signature.results)
    carries = min(len(initial), len(op.results))
    op.attributes[RESULT_SEGMENT_SIZES] = segment_sizes(len(op.results) - carries, carries)


def _print_scan(p: Printer, op: Operation) -> str:
    return (
        f"({p.values(op.group('inputs'))}) inits ({p.values(op.group('inits'))}) "
        f"dimension={op.integer('dimension')} "
        f"{p.attr_dict(op, ['dimension', RESULT_SEGMENT_SIZES], keyword=True)} "
        f"{p.region(op.regions[0])} : {p.signature(op)}"
    )


def _length(op: Operation) -> int:
    """The number of steps, as the first input or attribute that knows it gives it."""
    given, dim = op.optional_attr("scan_dim_size", IntegerAttr), op.integer("dimension")
    shapes = [shape_of(value.type) or () for value in op.group("inputs")]
    sizes = [given.value] if given else [size for shape in shapes for size in shape[dim : dim + 1]]
    return next((size for size in sizes if size != DYNAMIC), DYNAMIC)


def _check_scan(op: Operation) -> None:
    arguments, dim = op.body.arguments, op.integer("dimension")
    if len(arguments) != len(op.operands):
        raise op.error(
            f"expects {len(op.operands)} arguments in the body, but got {len(arguments)}"
        )
    for number, (operand, argument) in enumerate(zip(op.operands, arguments, strict=True)):
        step = operand.type
        if not isinstance(step, TensorType):
            raise op.error(f"operand {number} is not ranked")
        if number < len(op.group("inputs")):
            if dim >= step.rank:
                raise op.error(f"scan dimension of operand {number} is out of bounds")
            if differ(step.shape[dim], _length(op)):
                raise op.error(f"invalid scan dimension size of operand {number}")
            step = TensorType(step.element, step.shape[:dim] + step.shape[dim + 1 :])
        if not compatible(step, argument.type):
            raise op.error(f"operand and body argument {number} are incompatible")


def _scanned(op: Operation) -> list[Type]:
    results, dim = (
        returned_types(op.body) if has_terminator(op.body) else [],
        op.integer("dimension"),
    )
    for number, step in enumerate(results[: len(results) - len(op.group("inits"))]):
        if isinstance(step, TensorType):
            results[number] = TensorType(
                step.element, (*step.shape[:dim], _length(op), *step.shape[dim:])
            )
    return results


OPS = [
    OpDef(
        "chlo.top_k",
        "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict "
        "`:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
        operands={"operand": TENSOR},
        results={"values": TENSOR, "indices": TENSOR},
        attributes={"k": I64_ATTR, "is_stable": with_implied(BOOL_ATTR, TRUE)},
        effects=PURE,
        region_checks=infers(_best),
        result_names=lambda op: ["values", "indices"],
    ),
    OpDef(
        "chlo.scan",
        Handwritten(_read_scan, _print_scan),
        operands={"inputs": _TENSORS, "inits": _TENSORS},
        results={"outputs": _TENSORS, "carries": _TENSORS},
        attributes={
            "dimension": DIMENSION,
            "scan_dim_size": optional_attr(DIMENSION),
            "is_reverse": FLAG,
            "is_associative": optional_attr(BOOL_ATTR),
        },
        regions={"body": 1},
        traits=SEGMENTED | SEGMENTED_RESULTS | ISOLATED,
        effects=RECURSIVE,
        checks=[_check_scan],
        region_checks=infers(_scanned),
        argument_names=lambda op: (
            ["input"] * len(op.group("inputs")) + ["carry"] * len(op.group("inits"))
        ),
    ),
]
