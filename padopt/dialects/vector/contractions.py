"""`vector.contract` and `vector.outerproduct`."""

from padopt.dialects.shared.constraints import ANY_TYPE, array_of, optional, with_default
from padopt.dialects.vector.common import VECTOR, VectorDim, extents, same_elements, vector_of
from padopt.dialects.vector.reductions import KIND, KIND_ATTR, can_combine, combiner_of
from padopt.ir import Operation
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import IntegerType, VectorType, element_of, shape_of
from padopt.meaning.steps import Contraction
from padopt.schema import AttrConstraint, Handwritten, OpDef
from padopt.schema.effects import PURE
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import enum_attribute
from padopt.syntax.printer import Printer

_ITERATORS = Enum("parallel reduction", class_name="::mlir::vector::IteratorType")
ITERATOR_TYPE = enum_attribute("vector.iterator_type", _ITERATORS)
_ADDS_BY_DEFAULT = {"kind": with_default(KIND_ATTR, KIND("add"))}
_LEADING = ("indexing_maps", "iterator_types", "kind")


def _read_contract(cursor: Cursor, op: Operation) -> None:
    """dictionary VALUE "," VALUE "," VALUE [dictionary] ":" type "," type "into" type"""
    reader, start = cursor.reader, cursor.position
    leading = cursor.attribute_of_kind(DictionaryAttr)
    refs = [cursor.operand()]
    for _ in range(2):
        cursor.expect(",")
        refs.append(cursor.operand())
    masks = cursor.operands() if cursor.take(",") else []
    cursor.take_attributes(op)
    cursor.expect(":")
    types_start, types = cursor.position, cursor.types()
    cursor.expect("into")
    op.set_results(cursor.type())
    if len(types) < 2:
        raise cursor.error("expected the types of both lhs and rhs", types_start)
    op.operands = reader.use_typed(refs, [*types[:2], op.result.type])
    for name, value in leading.entries:
        reader.add_attribute(op, name, value)
    written = op.optional_attr("iterator_types", ArrayAttr)
    if written is None:
        raise cursor.error('expected "iterator_types" array attribute', start)
    words = [item.value if isinstance(item, StringAttr) else str(item) for item in written.items]
    for word in words:
        if word not in _ITERATORS.cases:
            raise cursor.error(f"unexpected iterator_type ({word})", start)
    op.attributes["iterator_types"] = ArrayAttr(tuple(map(ITERATOR_TYPE, words)))
    if masks:
        raise cursor.error(
            "expected zero or exactly 2 vector mask operands; 'vector.mask' has replaced them",
            op.offset,
        )


def _iterators(op: Operation) -> list[str]:
    items = op.attr("iterator_types", ArrayAttr).items
    return [item["value"] for item in items if isinstance(item, DialectAttr)]


def _print_contract(p: Printer, op: Operation) -> str:
    leading = {name: op.attributes[name] for name in _LEADING}
    leading["iterator_types"] = ArrayAttr(tuple(map(StringAttr, _iterators(op))))
    return (
        f"{p.entries(leading.items())} {p.values(op.operands)}{p.attr_dict(op, _LEADING)}"
        f" : {p.types_of(op.operands[:2])} into {p.type(op.result.type)}"
    )


def _loops_of_operands(op: Operation) -> list[list[int]]:
    """The loop that runs along each dimension of each operand."""
    maps, count = op.attr("indexing_maps", ArrayAttr).items, len(_iterators(op))
    if len(maps) != len(op.operands) or not all(isinstance(map_, AffineMap) for map_ in maps):
        raise op.error("expected an indexing map for each vector operand")
    found = []
    for number, (map_, operand) in enumerate(zip(maps, op.operands, strict=True)):
        assert isinstance(map_, AffineMap)
        rank = operand.type.rank if isinstance(operand.type, VectorType) else 0
        loops = [expr.position for expr in map_.results if isinstance(expr, Dim)]
        for is_wrong, wanted in (
            (map_.symbols, "have no symbols"),
            (map_.dims != count, f"have {count} number of inputs"),
            (len(map_.results) != rank, f"have {rank} number of outputs"),
            (len(set(loops)) != rank, "be a projected permutation of its inputs"),
        ):
            if is_wrong:
                raise op.error(f"expected indexing map {number} to {wanted}")
        found.append(loops)
    return found


def _loop_extents(op: Operation) -> list[dict[int, VectorDim]]:
    """What the lhs, and the rhs, says of each loop that runs along it."""
    return [
        dict(zip(loops, extents(operand.type_as(VectorType)), strict=True))
        for loops, operand in zip(_loops_of_operands(op), op.operands[:2], strict=False)
    ]


def iteration_space(op: Operation) -> list[VectorDim]:
    lhs, rhs = _loop_extents(op)
    return [extent for _, extent in sorted((lhs | rhs).items())]


def _check_contract(op: Operation) -> None:
    element = element_of(op.operands[0].type)
    if isinstance(element, IntegerType) and element.signedness:
        raise op.error("only supports signless integer types")
    (lhs, rhs), iterators = _loop_extents(op), _iterators(op)
    shared = lhs.keys() & rhs.keys()
    contracted = {loop for loop in shared if iterators[loop] == "reduction"}
    if not contracted:
        raise op.error("expected at least one contracting dimension pair")
    for noun, loops in (("contracting", contracted), ("batch", shared - contracted)):
        if any(lhs[loop].size != rhs[loop].size for loop in loops):
            raise op.error(f"invalid {noun} dimension map")
    is_vector = len(rhs | lhs) > len(contracted)
    _check_accumulator(op, rhs | lhs, is_vector)
    if not can_combine(op, element_of(op.result.type) if is_vector else op.result.type):
        raise op.error("unsupported contraction type")


def _check_accumulator(op: Operation, loops: dict[int, VectorDim], is_vector: bool) -> None:
    result, types = op.result.type, {op.result.type, op.operands[2].type}
    if any(isinstance(type_, VectorType) != is_vector for type_ in types):
        raise op.error("invalid accumulator/result vector shape")
    if len(loops) < len(_iterators(op)):
        raise op.error("expected all dimensions to be either a LHS or a RHS dimension")
    if isinstance(result, VectorType):
        wanted = result.with_shape(loops[loop].size for loop in _loops_of_operands(op)[2])
        if types != {wanted}:
            raise op.error(f"invalid accumulator/result vector shape, expected: '{wanted}'")


def _read_outer_product(cursor: Cursor, op: Operation) -> None:
    """VALUE "," VALUE ["," VALUE] [dictionary] ":" type "," type"""
    refs = cursor.operands()
    cursor.take_attributes(op)
    cursor.expect(":")
    lhs = cursor.type()
    cursor.expect(",")
    rhs = cursor.type()
    if len(refs) < 2:
        raise cursor.error("expected at least 2 operands", op.offset)
    if not isinstance(lhs, VectorType) or () in (lhs.shape, shape_of(rhs)):
        cursor.reader.give_up_if_doubted(lhs)
        raise cursor.error("expected vector type for operand #1", op.offset)
    columns = extents(rhs)[:1] if isinstance(rhs, VectorType) else []
    op.set_results(vector_of(lhs.element, extents(lhs)[:1] + columns))
    op.operands = cursor.reader.use_typed(refs, [lhs, rhs, op.result.type][: len(refs)])


def _print_outer_product(p: Printer, op: Operation) -> str:
    # mlir-opt drops the whole dictionary unless there is an accumulator.
    attributes = p.entries(op.attributes.items()) if len(op.operands) > 2 else ""
    return f" {p.values(op.operands)}{attributes} : {p.types_of(op.operands[:2])}"


def _check_outer_product(op: Operation) -> None:
    lhs, rhs = op.operands[0].type_as(VectorType), op.operands[1].type
    result = op.result.type_as(VectorType)
    if lhs.rank != 1:
        raise op.error("expected 1-d vector for operand #1")
    factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
    if factors[-1].rank != 1:
        raise op.error("expected 1-d vector for operand #2")
    if result.rank != len(factors):
        raise op.error(f"expected {len(factors)}-d vector result")
    for number, (factor, size) in enumerate(zip(factors, result.shape, strict=True), 1):
        if factor.shape != (size,):
            raise op.error(f"expected #{number} operand dim to match result dim #{number}")
    if lhs.scalable and not factors[-1].scalable:
        raise op.error("expected either both or only #2 operand dim to be scalable")
    if any(accumulator.type is not result for accumulator in op.operands[2:]):
        raise op.error("expected operand #3 of same type as result type")
    if not can_combine(op, result.element):
        raise op.error("unsupported outerproduct type")


def _as_contraction(op: Operation) -> Contraction:
    *factors, initial = op.operands
    return Contraction(op.result, factors, _loops_of_operands(op), combiner_of(op), initial)


OPS = [
    OpDef(
        "vector.contract",
        Handwritten(_read_contract, _print_contract),
        operands={"lhs": VECTOR, "rhs": VECTOR, "acc": ANY_TYPE},
        results={"result": ANY_TYPE},
        attributes={
            "indexing_maps": AttrConstraint("array attribute", ArrayAttr),
            "iterator_types": array_of(
                "Iterator type should be an enum.", ITERATOR_TYPE.constraint("")
            ),
            **_ADDS_BY_DEFAULT,
        },
        meaning=_as_contraction,
        effects=PURE,
        checks=[
            same_elements("lhs and rhs", "lhs", "rhs"),
            same_elements("third operand acc and result", "acc", "result"),
            _check_contract,
        ],
    ),
    OpDef(
        "vector.outerproduct",
        Handwritten(_read_outer_product, _print_outer_product),
        operands={"lhs": VECTOR, "rhs": ANY_TYPE, "acc": optional(VECTOR)},
        results={"result": VECTOR},
        attributes=_ADDS_BY_DEFAULT,
        effects=PURE,
        checks=[
            same_elements("lhs operand and result", "lhs", "result"),
            same_elements("rhs operand and result", "rhs", "result"),
            _check_outer_product,
        ],
    ),
]
