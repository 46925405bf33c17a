"""`vector.transfer_read` and `vector.transfer_write`."""

from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    BOOL_ATTR,
    INDICES,
    MAP_ATTR,
    RANKED_TENSOR,
    SHAPED,
    array_of,
    optional,
)
from padopt.dialects.shared.destinations import check_destinations
from padopt.dialects.vector.common import (
    ANY_VECTOR,
    MASK,
    VectorDim,
    bit_width,
    extents,
    minor_bits,
    vector_of,
)
from padopt.dialects.vector.memory import READS_BASE, WRITES_BASE, check_index_count, moved_vector
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineMap, Constant, Dim
from padopt.ir.attributes import FALSE, TRUE, ArrayAttr
from padopt.ir.types import I1, INDEX, MemRefType, RankedType, ShapedType, TensorType, VectorType
from padopt.meaning.steps import Transfer
from padopt.schema import Handwritten, OpDef
from padopt.schema.traits import SEGMENTED
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer

_ATTRIBUTES = {
    "permutation_map": MAP_ATTR,
    "in_bounds": array_of("1-bit boolean array attribute", BOOL_ATTR),
}


def _minor_identity(dims: int, results: int) -> AffineMap:
    return AffineMap(dims, 0, tuple([Dim(dim) for dim in range(max(dims - results, 0), dims)]))


def _element_rank(base: RankedType) -> int:
    return base.element.rank if isinstance(base.element, VectorType) else 0


def mask_type(vector: VectorType, permutation: AffineMap) -> VectorType:
    """A mask follows the source's order of dimensions, and has none for a broadcast."""
    along: dict[int, VectorDim] = {}
    for expr, extent in zip(permutation.results, extents(vector), strict=False):
        if isinstance(expr, Dim):
            along.setdefault(expr.position, extent)
    return vector_of(I1, [along[dim] for dim in sorted(along)] or [VectorDim(1)])


def _read_types(cursor: Cursor, is_read: bool, start: int) -> tuple[RankedType, VectorType]:
    cursor.expect(":")
    types = cursor.types()
    if len(types) != 2:
        raise cursor.error("requires two types", start)
    base, vector = types if is_read else types[::-1]
    if isinstance(base, MemRefType | TensorType) and isinstance(vector, VectorType):
        return base, vector
    cursor.reader.give_up_if_doubted(*types)
    blames_base = not isinstance(base, MemRefType | TensorType) and (
        is_read or isinstance(vector, VectorType)
    )
    wanted = "memref or ranked tensor" if blames_base else "vector"
    raise cursor.error(f"requires {wanted} type", start)


def _fill_in_attributes(
    cursor: Cursor, op: Operation, base: RankedType, vector: VectorType, start: int
) -> AffineMap:
    if "permutation_map" not in op.attributes:
        rank = vector.rank - _element_rank(base)
        if base.rank < rank:
            message = "expected a custom permutation_map when rank(source) != rank(destination)"
            raise cursor.error(message, start)
        op.attributes["permutation_map"] = _minor_identity(base.rank, rank)
    permutation = op.attributes["permutation_map"]
    if not isinstance(permutation, AffineMap):
        raise cursor.wrong_attribute(permutation, op.offset, "an affine map as permutation_map")
    op.attributes.setdefault("in_bounds", ArrayAttr((FALSE,) * len(permutation.results)))
    return permutation


def _read_transfer(cursor: Cursor, op: Operation) -> None:
    """A read: VALUE "[" values "]" "," VALUE ["," VALUE] [dictionary] ":" type "," type.
    A write: VALUE "," VALUE "[" values "]" ["," VALUE] [dictionary] ":" type "," type.
    """
    reader, is_read = cursor.reader, op.name == "vector.transfer_read"
    if not is_read:
        value = cursor.operand()
        cursor.expect(",")
    source, indices = cursor.operand(), cursor.bracketed_operands("[")
    if is_read:
        cursor.expect(",")
        value = cursor.operand()
    masks = [cursor.operand()] if cursor.take(",") else []
    cursor.take_attributes(op)
    start = cursor.position
    base, vector = _read_types(cursor, is_read, start)
    permutation = _fill_in_attributes(cursor, op, base, vector, start)
    groups: list[list[Value]] = [] if is_read else [[reader.use(value, vector)]]
    groups += [reader.use(source, base)], reader.use_typed(indices, INDEX)
    if is_read:
        groups.append([reader.use(value, base.element)])
    if masks and isinstance(base.element, VectorType):
        raise cursor.error("does not support masks with vector element type", masks[0][1])
    if masks and vector.rank != len(permutation.results):
        message = "expected the same rank for the vector and the results of the permutation map"
        raise cursor.error(message, start)
    op.set_operand_groups(*groups, reader.use_typed(masks, mask_type(vector, permutation)))
    results: list[Type] = [vector] if is_read else [base] * isinstance(base, TensorType)
    op.set_results(*results)


def _print_attributes(p: Printer, op: Operation) -> str:
    permutation = op.attr("permutation_map", AffineMap)
    is_usual = {
        "permutation_map": permutation
        is _minor_identity(permutation.dims, len(permutation.results)),
        "in_bounds": TRUE not in op.attr("in_bounds", ArrayAttr).items,
    }
    return p.attr_dict(op, [name for name in is_usual if is_usual[name]])


def _print_read(p: Printer, op: Operation) -> str:
    base, indices = op.operands[0], op.group("indices")
    return (
        f" {p.value(base)}[{p.values(indices)}], {p.values(op.operands[len(indices) + 1 :])}"
        f"{_print_attributes(p, op)} : {p.types_of([base, op.result])}"
    )


def _print_write(p: Printer, op: Operation) -> str:
    mask = "".join([f", {p.value(mask)}" for mask in op.group("mask")])
    return (
        f" {p.values(op.operands[:2])}[{p.values(op.group('indices'))}]{mask}"
        f"{_print_attributes(p, op)} : {p.types_of(op.operands[:2])}"
    )


def _check_base(op: Operation) -> None:
    base = op.group("base")[0].type_as(ShapedType)
    if not isinstance(base, MemRefType | TensorType):
        raise op.error("requires source to be a memref or ranked tensor type")
    check_index_count(op, base)


def _check_no_broadcast(op: Operation) -> None:
    if Constant(0) in op.attr("permutation_map", AffineMap).results:
        raise op.error("should not have broadcast dimensions")


def _check_elements(op: Operation) -> None:
    if "masked" in op.attributes:
        raise op.error("masked attribute has been removed. Use in_bounds instead.")
    base, vector = op.group("base")[0].type_as(RankedType), moved_vector(op)[1]
    if isinstance(base.element, VectorType):
        unit, noun = minor_bits(base.element), "minor 1-D vector of the source"
    else:
        unit, noun = bit_width(base.element), "source element type"
    if unit and (minor_bits(vector) or 0) % unit:
        raise op.error(
            "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
            f"bitwidth of the {noun}"
        )
    if _element_rank(base) > vector.rank:
        raise op.error("requires source vector element and vector result ranks to match.")
    if len(op.attr("permutation_map", AffineMap).results) != vector.rank - _element_rank(base):
        raise op.error(
            "requires a permutation_map with result dims of the same rank as the vector type"
        )
    if op.group("mask") and isinstance(base.element, VectorType):
        raise op.error("does not support masks with vector element type")


def _check_dimensions(op: Operation) -> None:
    permutation = op.attr("permutation_map", AffineMap)
    if permutation.symbols:
        raise op.error("requires permutation_map without symbols")
    if permutation.dims != len(op.group("indices")):
        raise op.error(
            "requires a permutation_map with input dims of the same rank as the source type"
        )
    for mask in op.group("mask"):
        if mask.type is not (wanted := mask_type(moved_vector(op)[1], permutation)):
            raise op.error(
                f"inferred mask type ('{wanted}') and mask operand type ('{mask.type}') don't match"
            )
    if (count := len(op.attr("in_bounds", ArrayAttr).items)) != len(permutation.results):
        raise op.error(
            "expects the in_bounds attr of same rank as permutation_map results: "
            f"{permutation} vs inBounds of size: {count}"
        )


def _check_padding(op: Operation) -> None:
    element, padding = op.operands[0].type_as(RankedType).element, op.group("padding")[0].type
    if isinstance(element, VectorType):
        if padding is not element:
            raise op.error("requires source element type and padding type to match.")
    elif isinstance(padding, ShapedType):
        raise op.error("requires valid padding vector elemental type")
    elif padding is not element:
        raise op.error("requires formal padding and source of the same elemental type")


def _check_permutation(op: Operation) -> None:
    seen = set()
    for expr in op.attr("permutation_map", AffineMap).results:
        if expr is Constant(0):
            continue
        if not isinstance(expr, Dim):
            raise op.error(
                "requires a projected permutation_map (at most one dim or the zero constant can "
                "appear in each result)"
            )
        if expr in seen:
            raise op.error(
                "requires a permutation_map that is a permutation (found one dim used more than "
                "once)"
            )
        seen.add(expr)


def _as_transfer(op: Operation) -> Transfer:
    is_read = op.name == "vector.transfer_read"
    exprs, claims = op.attr("permutation_map", AffineMap).results, op.attr("in_bounds", ArrayAttr)
    return Transfer(
        next(iter(op.results), None),
        op.result if is_read else op.operands[0],
        op.group("base")[0],
        op.group("indices"),
        [expr.position if isinstance(expr, Dim) else None for expr in exprs],
        next(iter(op.group("mask")), None),
        op.group("padding")[0] if is_read else None,
        [claim is TRUE for claim in claims.items],
    )


OPS = [
    OpDef(
        "vector.transfer_read",
        Handwritten(_read_transfer, _print_read),
        operands={"base": SHAPED, "indices": INDICES, "padding": ANY_TYPE, "mask": optional(MASK)},
        results={"vector": ANY_VECTOR},
        attributes=_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=_as_transfer,
        effects=READS_BASE._replace(speculatable=True),
        checks=[
            _check_base,
            _check_elements,
            _check_dimensions,
            _check_padding,
            _check_permutation,
        ],
    ),
    OpDef(
        "vector.transfer_write",
        Handwritten(_read_transfer, _print_write),
        operands={
            "valueToStore": ANY_VECTOR,
            "base": SHAPED,
            "indices": INDICES,
            "mask": optional(MASK),
        },
        results={"result": optional(RANKED_TENSOR)},
        attributes=_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=_as_transfer,
        effects=WRITES_BASE._replace(speculatable=True),
        checks=[
            _check_base,
            _check_no_broadcast,
            _check_elements,
            _check_dimensions,
            _check_permutation,
        ],
        region_checks=[lambda op: check_destinations(op, op.group("base"), first=1)],
    ),
]
