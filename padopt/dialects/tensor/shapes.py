"""The ops that query, cast, regroup and join shapes."""

from math import prod

from padopt.dialects.shared.constraints import (
    ANY_TENSOR,
    I64_ATTR,
    INDEX_TYPE,
    INDICES,
    RANKED_TENSOR,
    is_signless_or_index,
    variadic,
)
from padopt.dialects.shared.forms import (
    DIM_FORMAT,
    cast_format,
    operand_format,
)
from padopt.dialects.shared.reshapes import (
    COLLAPSE_ATTRIBUTES,
    COLLAPSE_FORMAT,
    EXPAND_ATTRIBUTES,
    EXPAND_FORMAT,
    RESHAPE_FORMAT,
    as_collapse,
    as_expand,
    as_reshape,
    check_output_operands,
    reassociation,
)
from padopt.dialects.shared.speculation import TAKES_DIMENSION
from padopt.dialects.shared.traits import castable
from padopt.ir import Operation, Type
from padopt.ir.types import (
    ANY_TENSOR_KIND,
    DYNAMIC,
    FloatType,
    IntegerType,
    RankedType,
    TensorType,
    compatible_shapes,
    element_of,
    shape_of,
    wrap,
)
from padopt.meaning.steps import applies, as_cast, as_dimension, concatenates
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE
from padopt.schema.type_rules import by_signature

_NUMBER_TENSOR = TypeConstraint(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    lambda t: isinstance(t, ANY_TENSOR_KIND) and isinstance(t.element, IntegerType | FloatType),
    kind=ANY_TENSOR_KIND,
)
_SHAPE_TENSOR = TypeConstraint(
    "1D tensor of signless integer or index values",
    lambda t: isinstance(t, TensorType) and t.rank == 1 and is_signless_or_index(t.element),
)
_HAS_DIMENSIONS = TypeConstraint(
    "non-0-ranked or unranked tensor",
    lambda t: isinstance(t, ANY_TENSOR_KIND) and shape_of(t) != (),
    kind=ANY_TENSOR_KIND,
)


def _can_cast(before: Type, after: Type) -> bool:
    same_element = element_of(before) is element_of(after)
    return same_element and compatible_shapes(shape_of(before), shape_of(after))


def _can_bitcast(before: Type, after: Type) -> bool:
    elements = element_of(before), element_of(after)
    widths = {e.width for e in elements if isinstance(e, IntegerType | FloatType)}
    return len(widths) == 1 and compatible_shapes(shape_of(before), shape_of(after))


def _check_concat(op: Operation) -> None:
    result, axis = op.result.type_as(TensorType), op.integer("dim")
    inputs = [operand.type_as(TensorType) for operand in op.operands]
    if not inputs:
        raise op.error("requires at least one input")
    if any(input_.rank != result.rank for input_ in inputs):
        raise op.error("rank of concatenated inputs must match result rank")
    if any(input_.element is not result.element for input_ in inputs):
        raise op.error("inputs and result element type must match")
    if axis >= result.rank:
        raise op.error("concatenation dim must be less than the tensor rank")
    shape = []
    for dim, sizes in enumerate(zip(*[input_.shape for input_ in inputs], strict=True)):
        static = set(sizes) - {DYNAMIC}
        if dim == axis:
            shape.append(DYNAMIC if DYNAMIC in sizes else wrap(sum(sizes)))
        elif len(static) > 1:
            raise op.error(
                f"static concatenation size mismatch along non-concatenated dimension {dim}"
            )
        else:
            shape.append(static.pop() if static else DYNAMIC)
    if axis < 0:
        raise op.error("concatenation dim must be non-negative")
    if not compatible_shapes(tuple(shape), result.shape):
        inferred = TensorType(result.element, tuple(shape))
        raise op.error(
            f"result type '{result}'does not match inferred shape '{inferred}' static sizes"
        )


def _check_reshape(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type
    if element_of(source) is not element_of(result):
        raise op.error("element types of source and destination tensor types should be the same")
    if not isinstance(result, TensorType):
        return
    is_static = isinstance(source, TensorType) and source.is_static and result.is_static
    if is_static and prod(shape_of(source) or ()) != result.element_count:
        raise op.error("source and destination tensor should have the same number of elements")
    (length,) = op.operands[1].type_as(TensorType).shape
    if length == DYNAMIC:
        raise op.error(
            "cannot use shape operand with dynamic length to reshape to "
            "statically-ranked tensor type"
        )
    if length != result.rank:
        raise op.error("length of shape operand differs from the result's tensor rank")


def _check_reassociation(op: Operation, expanded: RankedType, collapsed: RankedType) -> None:
    """The groups cover the expanded dimensions in order, and multiply to the collapsed sizes."""
    groups = reassociation(op)
    if expanded.rank < collapsed.rank:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank than the "
            f"collapsed type, '{collapsed}'."
        )
    if collapsed.rank != len(groups):
        raise op.error(
            f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation "
            f"maps ({len(groups)})."
        )
    if not all(groups):
        raise op.error("reassociation indices must not be empty")
    dims = [wrap(dim, 32, signed=False) for group in groups for dim in group]
    if groups and (count := wrap(max(dims) + 1, 32, signed=False)) != expanded.rank:
        raise op.error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({expanded.rank}), but it is  {count}."
        )
    following = 0
    for number, group in enumerate(groups):
        is_last = number == len(groups) - 1
        start, following = following, following + len(group)
        if group != list(range(start, following)) or (is_last and following != expanded.rank):
            raise op.error(f"expected reassociation map #{number} to be valid and contiguous.")
    for number, (group, size) in enumerate(zip(groups, collapsed.shape, strict=True)):
        sizes = [expanded.shape[dim] for dim in group]
        if DYNAMIC in sizes and size != DYNAMIC:
            raise op.error(
                f"expected dimension {number} of collapsed type to be dynamic since one or more "
                "of the corresponding dimensions in the expanded type is dynamic"
            )
        if DYNAMIC not in sizes and size != wrap(prod(sizes)):
            raise op.error(
                f"expected dimension {number} of collapsed type to be static value of "
                f"{wrap(prod(sizes))}"
            )


def _check_regrouping(op: Operation, expanded: Type, collapsed: Type) -> None:
    if not (isinstance(expanded, TensorType) and isinstance(collapsed, TensorType)):
        raise op.error("expects ranked tensor types")
    _check_reassociation(op, expanded, collapsed)
    if expanded.element is not collapsed.element:
        expected = TensorType(expanded.element, collapsed.shape)
        raise op.error(f"expected collapsed type to be '{expected}', but got '{collapsed}'")


@by_signature
def _check_collapse(op: Operation) -> None:
    if not all(reassociation(op)):
        raise op.error("reassociation indices must not be empty")
    _check_regrouping(op, op.operands[0].type, op.result.type)


@by_signature
def _check_expand(op: Operation) -> None:
    static, shape = op.integers("static_output_shape"), shape_of(op.result.type)
    if shape is not None and len(static) != len(shape):
        raise op.error(
            "expected number of static shape dims to be equal to the output rank "
            f"({len(shape)}) but found {len(static)} inputs instead"
        )
    check_output_operands(op)
    _check_regrouping(op, op.result.type, op.operands[0].type)


OPS = [
    OpDef(
        "tensor.dim",
        DIM_FORMAT,
        operands={"source": _HAS_DIMENSIONS, "index": INDEX_TYPE},
        results={"result": INDEX_TYPE},
        meaning=as_dimension,
        effects=TAKES_DIMENSION,
        result_names="dim",
    ),
    OpDef(
        "tensor.rank",
        operand_format("tensor"),
        operands={"tensor": ANY_TENSOR},
        results={"result": INDEX_TYPE},
        effects=PURE,
        result_names="rank",
    ),
    OpDef(
        "tensor.cast",
        cast_format(),
        operands={"source": ANY_TENSOR},
        results={"dest": ANY_TENSOR},
        meaning=as_cast,
        effects=PURE,
        result_names="cast",
        checks=[castable(_can_cast)],
    ),
    OpDef(
        "tensor.bitcast",
        cast_format(),
        operands={"source": _NUMBER_TENSOR},
        results={"dest": _NUMBER_TENSOR},
        meaning=applies("bitcast"),
        effects=PURE,
        checks=[castable(_can_bitcast)],
    ),
    OpDef(
        "tensor.concat",
        "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        operands={"inputs": variadic(RANKED_TENSOR)},
        results={"result": RANKED_TENSOR},
        attributes={"dim": I64_ATTR},
        meaning=concatenates("dim"),
        effects=PURE,
        result_names="concat",
        checks=[_check_concat],
    ),
    OpDef(
        "tensor.reshape",
        RESHAPE_FORMAT,
        operands={"source": ANY_TENSOR, "shape": _SHAPE_TENSOR},
        results={"result": ANY_TENSOR},
        meaning=as_reshape,
        effects=PURE,
        result_names="reshape",
        checks=[_check_reshape],
    ),
    OpDef(
        "tensor.collapse_shape",
        COLLAPSE_FORMAT,
        operands={"src": ANY_TENSOR},
        results={"result": ANY_TENSOR},
        attributes=COLLAPSE_ATTRIBUTES,
        meaning=as_collapse,
        effects=PURE,
        result_names="collapsed",
        checks=[_check_collapse],
    ),
    OpDef(
        "tensor.expand_shape",
        EXPAND_FORMAT,
        operands={"src": ANY_TENSOR, "output_shape": INDICES},
        results={"result": ANY_TENSOR},
        attributes=EXPAND_ATTRIBUTES,
        meaning=as_expand,
        effects=PURE,
        result_names="expanded",
        checks=[_check_expand],
    ),
]
