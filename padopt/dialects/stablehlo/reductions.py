"""Ops that apply a region along dimensions: `reduce`, `map` and `sort`."""

from padopt.dialects.shared.constraints import I64_ATTR, I64_DENSE_ARRAY, with_implied
from padopt.dialects.stablehlo.attributes import FLAG
from padopt.dialects.stablehlo.elementwise import COMMUTATIVE
from padopt.dialects.stablehlo.reducers import (
    RETURN,
    accumulated,
    check_reducer,
    check_same_shapes,
)
from padopt.dialects.stablehlo.rules import infers, returned_types, same_shape
from padopt.dialects.stablehlo.tensors import Extent, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import TENSOR, TENSORS
from padopt.ir import Block, Operation, Region, Type
from padopt.ir.attributes import IntegerAttr, i64_array
from padopt.ir.operation import Definition, types_of
from padopt.ir.types import I1, FunctionType, TensorType, element_of, shape_of
from padopt.meaning.steps import Reduce, Step
from padopt.schema import Handwritten, OpDef
from padopt.schema.effects import RECURSIVE
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Argument
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import listed

_LAST = IntegerAttr(-1)


def _is_combiner(definition: Definition | None) -> bool:
    return bool(definition and definition.has(COMMUTATIVE) and "stablehlo." in definition.name)


def _read_operand_pairs(cursor: Cursor) -> list[Ref]:
    inputs, initial = [], []
    while cursor.take("("):
        inputs.append(cursor.operand())
        cursor.expect("init")
        cursor.expect(":")
        initial.append(cursor.operand())
        cursor.expect(")")
        cursor.take(",")
    return inputs + initial


def read_argument(cursor: Cursor) -> Argument:
    ref = cursor.operand()
    cursor.expect(":")
    return ref, cursor.type(), cursor.take_location()


def _read_reducer(cursor: Cursor) -> Region:
    cursor.expect("reducer")
    left, right = [], []
    while cursor.take("("):
        left.append(read_argument(cursor))
        cursor.expect(",")
        right.append(read_argument(cursor))
        cursor.expect(")")
    return cursor.region(left + right)


def _implied_reducer(cursor: Cursor, op: Operation, combiner: str) -> Region:
    if not op.operands:
        raise cursor.error("input types missing in reduce-op function type", op.offset)
    create, scalar = cursor.reader.registry.create, _scalar_of(op)
    block = Block([scalar, scalar])
    inner = block.append(create(combiner, op.offset, block.arguments, [scalar]))
    block.append(create(RETURN, op.offset, inner.results))
    return Region([block])


def _scalar_of(op: Operation) -> Type:
    return TensorType(element_of(op.operands[0].type), ())


def _read_reduce(cursor: Cursor, op: Operation) -> None:
    """ "(" VALUE "init" ":" VALUE ")", ... ["applies" OP] "across" "dimensions" "=" list
    [dictionary] ":" function_type ["reducer" "(" argument "," argument ")" ... region]
    """
    reader, refs, combiner = cursor.reader, _read_operand_pairs(cursor), None
    if cursor.take("applies"):
        combiner = cursor.word()
        if not _is_combiner(reader.registry.op(combiner)):
            raise cursor.error(
                "expected the inner-op to be a commutative binary-op from the stablehlo dialect, "
                "with zero region, producing single result",
                op.offset,
            )
    for token in ("across", "dimensions", "="):
        cursor.expect(token)
    op.attributes["dimensions"] = i64_array(cursor.bracketed("[", cursor.integer))
    cursor.take_attributes(op)
    cursor.expect(":")
    signature = cursor.type_of_kind(FunctionType)
    op.set_results(*signature.results)
    op.operands = reader.use_typed(refs, list(signature.inputs))
    op.set_regions(_implied_reducer(cursor, op, combiner) if combiner else _read_reducer(cursor))


def _combiner(op: Operation) -> Operation | None:
    """The one op of a body that the short form can stand for."""
    if len(op.body.operations) != 2:
        return None
    inner, last = op.body.operations
    is_plain = (
        _is_combiner(inner.definition)
        and not inner.attributes
        and inner.operands == op.body.arguments
        and last.operands == inner.results
        and set(types_of([*inner.operands, inner.result])) == {_scalar_of(op)}
    )
    return inner if is_plain else None


def _print_reduce(p: Printer, op: Operation) -> str:
    pairs = zip(op.group("inputs"), op.group("init_values"), strict=True)
    head = ", ".join([f"({p.value(each)} init: {p.value(initial)})" for each, initial in pairs])
    tail = (
        f" across dimensions = [{listed(op.integers('dimensions'))}]"
        f"{p.attr_dict(op, ['dimensions'])} : {p.signature(op)}"
    )
    if inner := _combiner(op):
        return f"{head} applies {inner.name}{tail}"
    arguments, count = op.body.arguments, len(op.results)
    pairs = zip(arguments[:count], arguments[count:], strict=True)
    header = "".join([f"({p.argument(left)}, {p.argument(right)}) " for left, right in pairs])
    return f"{head}{tail}\n{p.indent} reducer{header} {p.region(op.regions[0], arguments=False)}"


def _kept(op: Operation) -> list[Extent]:
    inputs, reduced = tensors(op.group("inputs")), op.integers("dimensions")
    check_same_shapes(op, inputs)
    rank = inputs[0].rank
    for place, dim in enumerate(reduced):
        if not 0 <= dim < rank:
            raise op.plain_error(
                f"Out-of-bounds dimension {dim}, expected to be in range [0, {rank})"
            )
        if dim in reduced[:place]:
            raise op.plain_error(f"Duplicate reduction dimension: {dim}")
    return [extent for dim, extent in enumerate(extents(inputs[0])) if dim not in reduced]


def _check_reduce(op: Operation) -> None:
    shape = tuple([extent.size for extent in _kept(op)])
    check_reducer(
        op, op.body, types_of(op.group("inputs")), types_of(op.group("init_values")), shape
    )


def _reduced(op: Operation) -> list[Type]:
    return [tensor_of(element, _kept(op)) for element in accumulated(op.body)]


def _mapped(op: Operation) -> list[Type]:
    inputs, arguments = tensors(op.operands), types_of(op.body.arguments)
    if len(inputs) != len(arguments):
        raise op.plain_error(
            "expects number of operands to match the arity of map computation, but got: "
            f"{len(inputs)} and {len(arguments)}"
        )
    for number, (tensor, argument) in enumerate(zip(inputs, arguments, strict=True)):
        if shape_of(argument) != ():
            raise op.plain_error(
                "computation arguments must be 0-rank tensor, but got: "
                f"arg #{number} of type '{argument}'"
            )
        if element_of(argument) is not tensor.element:
            raise op.plain_error(
                "element type of operands and computation arguments must match, but got: "
                f"'{tensor.element}' and '{element_of(argument)}'"
            )
    results, dims = returned_types(op.body), op.integers("dimensions")
    if len(results) != 1:
        raise op.plain_error(f"computation must return single output, but got: {len(results)}")
    if shape_of(results[0]) != ():
        raise op.plain_error(f"computation must return 0-rank tensor, but got: '{results[0]}'")
    if dims != tuple(range(len(dims))):
        raise op.plain_error(
            f"requires monotonically increasing dimension numbers, but got: {listed(dims)}"
        )
    if len(dims) != inputs[0].rank:
        raise op.plain_error(
            "applied to a subset of dimensions currently not supported: operand dimensions = "
            f"{inputs[0].rank}, requested map dimensions size = {len(dims)}"
        )
    return [TensorType(element_of(results[0]), inputs[-1].shape)]


def _check_sort(op: Operation) -> None:
    inputs, dim = tensors(op.operands), (op.optional_attr("dimension", IntegerAttr) or _LAST).value
    rank, arguments = inputs[0].rank, types_of(op.body.arguments)
    if not -rank <= dim < rank:
        raise op.plain_error(
            f"dimension attribute value must be in range [-{rank}, {rank}), but found {dim}"
        )
    if len(arguments) != 2 * len(inputs):
        raise op.plain_error(f"comparator block should have {2 * len(inputs)} arguments")
    for number, argument in enumerate(arguments):
        if argument is not (wanted := TensorType(inputs[number // 2].element, ())):
            raise op.plain_error(
                f"comparator block argument #{number} should be of type '{wanted}' but got "
                f"'{argument}'"
            )
    results = returned_types(op.body) if op.body.operations else []
    if len(results) != 1:
        raise op.plain_error(f"comparator must return single output but got {len(results)}")
    if results[0] is not TensorType(I1, ()):
        raise op.plain_error(f"comparator must return tensor<i1> but got '{results[0]}'")


def _as_reduce(op: Operation) -> list[Step]:
    dims, blocks = op.integers("dimensions"), op.regions[0].blocks
    rows = zip(op.results, op.group("inputs"), op.group("init_values"), strict=False)
    return [Reduce(result, a, dims, body, b) for result, a, b in rows for body in blocks]


OPS = [
    OpDef(
        "stablehlo.reduce",
        Handwritten(_read_reduce, _print_reduce),
        operands={"inputs": TENSORS, "init_values": TENSORS},
        results={"results": TENSORS},
        attributes={"dimensions": I64_DENSE_ARRAY},
        regions={"body": 1},
        meaning=_as_reduce,
        effects=RECURSIVE,
        implicit_terminator=RETURN,
        checks=[_check_reduce],
        region_checks=infers(_reduced),
    ),
    OpDef(
        "stablehlo.map",
        None,
        operands={"inputs": TENSORS},
        results={"result": TENSOR},
        attributes={"dimensions": I64_DENSE_ARRAY},
        regions={"computation": 1},
        effects=RECURSIVE,
        implicit_terminator=RETURN,
        checks=[same_shape],
        region_checks=infers(_mapped),
    ),
    OpDef(
        "stablehlo.sort",
        None,
        operands={"inputs": TENSORS},
        results={"results": TENSORS},
        attributes={"dimension": with_implied(I64_ATTR, _LAST), "is_stable": FLAG},
        regions={"comparator": 1},
        effects=RECURSIVE,
        checks=[same_shape, _check_sort],
        region_checks=infers(lambda op: types_of(op.operands)),
    ),
]
