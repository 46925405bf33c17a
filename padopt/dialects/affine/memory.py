"""The ops that reach into a memref through a map: `%buffer[%i + 1, symbol(%n)]`."""

from padopt.dialects.affine.maps import expression_map, print_expressions
from padopt.dialects.affine.validity import NEITHER, check_dims_and_symbols, roles_of
from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    ANY_TYPES,
    BOOL_ATTR,
    INDICES,
    MAP_ATTR,
    RANKED_MEMREF,
)
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineExpr, AffineMap
from padopt.ir.attributes import FALSE, TRUE, IntegerAttr
from padopt.ir.types import I32, INDEX, MemRefType, VectorType, wrap
from padopt.meaning.steps import as_load, as_store
from padopt.schema import AttrConstraint, Form, OpDef, TypeConstraint
from padopt.schema.effects import Effects
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

WrittenAccess = tuple[Ref, AffineMap, list[Ref]]


words_for(
    {
        "affine_access: . [": "expected '[' in affine map",
        "affine_access: . ]": "expected ']' in affine map",
    }
)


@action
def affine_access(reader: Reader, memref: Ref, _: None, *results: AffineExpr) -> WrittenAccess:
    return memref, *expression_map(reader, None, *results)


def _add_access(
    reader: Reader, op: Operation, access: WrittenAccess, type_: Type, name: str = "map"
) -> None:
    memref, op.attributes[name], indices = access
    op.operands += [reader.use(memref, type_), *reader.use_all(indices, INDEX)]


def _print_access(p: Printer, op: Operation, at: int, name: str = "map") -> str:
    """The memref that is operand `at`, and its subscripts."""
    subscripts = print_expressions(p, op.attr(name, AffineMap), op.operands[at + 1 :])
    return f"{p.value(op.operands[at])}[{subscripts}]"


def _check_indices(op: Operation, indices: list[Value], prefix: str = "") -> None:
    """For the ops that don't tell dims from symbols."""
    for index, role in zip(indices, roles_of(op, indices), strict=True):
        if index.type is not INDEX:
            verb = op.name.partition(".")[2]
            raise op.error(f"{prefix}index to {verb} must have 'index' type")
        if role == NEITHER:
            raise op.error(f"{prefix}index must be a valid dimension or symbol identifier")


# Loads and stores


def _moved_type(reader: Reader, memref: Type, vector: Type | None) -> Type:
    element = reader.expect(memref, MemRefType, "a ranked memref type").element
    return element if vector is None else reader.expect(vector, VectorType, "a vector type")


@action
def affine_load_op(
    reader: Reader,
    op: Operation,
    access: WrittenAccess,
    attributes: Attributes,
    memref: Type,
    vector: Type | None = None,
) -> None:
    op.set_results(_moved_type(reader, memref, vector))
    _add_access(reader, op, access, memref)
    reader.add_attributes(op, attributes)


@action
def affine_store_op(
    reader: Reader,
    op: Operation,
    value: Ref,
    access: WrittenAccess,
    attributes: Attributes,
    memref: Type,
    vector: Type | None = None,
) -> None:
    op.operands = [reader.use(value, _moved_type(reader, memref, vector))]
    _add_access(reader, op, access, memref)
    reader.add_attributes(op, attributes)


def _print_load(p: Printer, op: Operation) -> str:
    return f" {_print_access(p, op, 0)}{p.attr_dict(op, ('map',))} : {p.type(op.operands[0].type)}"


def _print_store(p: Printer, op: Operation) -> str:
    return (
        f" {p.value(op.operands[0])}, {_print_access(p, op, 1)}{p.attr_dict(op, ('map',))}"
        f" : {p.type(op.operands[1].type)}"
    )


def _print_vector_load(p: Printer, op: Operation) -> str:
    return f"{_print_load(p, op)}, {p.type(op.result.type)}"


def _print_vector_store(p: Printer, op: Operation) -> str:
    return f"{_print_store(p, op)}, {p.type(op.operands[0].type)}"


def _check_subscripts(op: Operation, at: int) -> None:
    map_, indices = op.attr("map", AffineMap), op.operands[at + 1 :]
    if len(map_.results) != op.operands[at].type_as(MemRefType).rank:
        raise op.error("affine map num results must equal memref rank")
    if len(indices) != map_.inputs:
        raise op.error("expects as many subscripts as affine map inputs")
    check_dims_and_symbols(op, indices, map_.dims)


def _check_load(op: Operation) -> None:
    if op.result.type is not op.operands[0].type_as(MemRefType).element:
        raise op.error("result type must match element type of memref")
    _check_subscripts(op, 0)


def _check_store(op: Operation) -> None:
    if op.operands[0].type is not op.operands[1].type_as(MemRefType).element:
        raise op.error("value to store must have the same type as memref element type")
    _check_subscripts(op, 1)


def _check_vector_access(op: Operation) -> None:
    at, vector = (0, op.result) if op.results else (1, op.operands[0])
    _check_subscripts(op, at)
    if vector.type_as(VectorType).element is not op.operands[at].type_as(MemRefType).element:
        raise op.error("requires memref and vector types of the same elemental type")


# Prefetching


@action
def affine_prefetch_op(
    reader: Reader,
    op: Operation,
    access: WrittenAccess,
    hints: tuple[str, int, str],
    attributes: Attributes,
    memref: Type,
) -> None:
    direction, locality, cache = hints
    _add_access(reader, op, access, reader.expect(memref, MemRefType, "a ranked memref type"))
    if not -(2**31) <= locality < 2**32:
        raise reader.error("integer constant out of range for attribute", op.offset)
    if direction not in ("read", "write"):
        raise reader.op_error("rw specifier has to be 'read' or 'write'", op.offset)
    if cache not in ("data", "instr"):
        raise reader.op_error("cache type has to be 'data' or 'instr'", op.offset)
    op.attributes.update(
        isWrite=TRUE if direction == "write" else FALSE,
        localityHint=IntegerAttr(wrap(locality, 32), I32),
        isDataCache=TRUE if cache == "data" else FALSE,
    )
    reader.add_attributes(op, attributes)


def _print_prefetch(p: Printer, op: Operation) -> str:
    direction = "write" if op.integer("isWrite") else "read"
    cache = "data" if op.integer("isDataCache") else "instr"
    return (
        f" {_print_access(p, op, 0)}, {direction}, locality<{op.integer('localityHint')}>, {cache}"
        f"{p.attr_dict(op, _PREFETCH_ATTRIBUTES)} : {p.type(op.operands[0].type)}"
    )


def _check_prefetch(op: Operation) -> None:
    map_, (memref, *indices) = op.attr("map", AffineMap), op.operands
    if len(map_.results) != memref.type_as(MemRefType).rank:
        raise op.error("affine.prefetch affine map num results must equal memref rank")
    if len(indices) != map_.inputs:
        raise op.error("too few operands")
    _check_indices(op, indices)


# Transfers. Their maps are not properties, and say where each memref stands among the operands.

_TRANSFER_MAPS = {"src_map": "source", "dst_map": "destination", "tag_map": "tag"}


@action
def affine_dma_start_op(
    reader: Reader,
    op: Operation,
    source: WrittenAccess,
    destination: WrittenAccess,
    tag: WrittenAccess,
    sizes: list[Ref],
    types: list[Type],
) -> None:
    if len(sizes) not in (1, 3):
        raise reader.op_error("expected two stride related operands", op.offset)
    if len(types) != 3:
        raise reader.op_error("expected three types", op.offset)
    for name, access, type_ in zip(_TRANSFER_MAPS, (source, destination, tag), types, strict=True):
        _add_access(reader, op, access, type_, name)
    op.operands += reader.use_all(sizes, INDEX)


@action
def affine_dma_wait_op(
    reader: Reader, op: Operation, tag: WrittenAccess, size: Ref, type_: Type
) -> None:
    _add_access(reader, op, tag, type_, "tag_map")
    op.operands.append(reader.use(size, INDEX))
    if not isinstance(type_, MemRefType) and not reader.doubts(type_):
        raise reader.op_error("expected tag to be of memref type", op.offset)


def _transfer_layout(op: Operation) -> tuple[dict[str, range], int]:
    """For each map the places of its memref and indices, and then the place of the size."""
    places, at = {}, 0
    for name in _TRANSFER_MAPS if op.name == "affine.dma_start" else ["tag_map"]:
        if at < len(op.operands) and not isinstance(op.operands[at].type, MemRefType):
            raise op.error(f"expected DMA {_TRANSFER_MAPS[name]} to be of memref type")
        map_ = op.optional_attr(name, AffineMap)
        if map_ is None:
            raise op.error(f"requires an affine map attribute named '{name}'")
        places[name] = range(at, at := at + 1 + map_.inputs)
    return places, at


def _print_transfer(p: Printer, op: Operation) -> str:
    places, size = _transfer_layout(op)
    accesses = ", ".join([_print_access(p, op, at.start, name) for name, at in places.items()])
    memrefs = [op.operands[at.start] for at in places.values()]
    return f" {accesses}, {p.values(op.operands[size:])} : {p.types_of(memrefs)}"


def _check_transfer(op: Operation) -> None:
    places, size = _transfer_layout(op)
    is_start = op.name == "affine.dma_start"
    if len(op.operands) - size not in ((1, 3) if is_start else (1,)):
        raise op.error("incorrect number of operands")
    for name, at in places.items():
        _check_indices(op, op.operands[at.start + 1 : at.stop], f"{name[:3]} " if is_start else "")


_ACCESS = {"memref": RANKED_MEMREF, "indices": INDICES}
_VECTOR = TypeConstraint(
    "vector of any type values", lambda type_: isinstance(type_, VectorType) and type_.rank > 0
)
_PREFETCH_ATTRIBUTES = {
    "isWrite": BOOL_ATTR,
    "localityHint": AttrConstraint(
        "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3",
        IntegerAttr,
        lambda attribute: attribute.type is I32 and 0 <= attribute.value <= 3,
    ),
    "isDataCache": BOOL_ATTR,
    "map": MAP_ATTR,
}

OPS = [
    OpDef(
        "affine.load",
        Form("AFFINE_LOAD_OP", _print_load, declarative=False),
        operands=_ACCESS,
        results={"result": ANY_TYPE},
        attributes={"map": MAP_ATTR},
        meaning=as_load,
        effects=Effects(reads=["memref"]),
        checks=[_check_load],
    ),
    OpDef(
        "affine.store",
        Form("AFFINE_STORE_OP", _print_store, declarative=False),
        operands={"value": ANY_TYPE, **_ACCESS},
        attributes={"map": MAP_ATTR},
        meaning=as_store,
        effects=Effects(writes=["memref"]),
        checks=[_check_store],
    ),
    OpDef(
        "affine.vector_load",
        Form("AFFINE_VECTOR_LOAD_OP", _print_vector_load, declarative=False),
        operands=_ACCESS,
        results={"result": _VECTOR},
        attributes={"map": MAP_ATTR},
        meaning=as_load,
        effects=Effects(reads=["memref"]),
        checks=[_check_vector_access],
    ),
    OpDef(
        "affine.vector_store",
        Form("AFFINE_VECTOR_STORE_OP", _print_vector_store, declarative=False),
        operands={"value": _VECTOR, **_ACCESS},
        attributes={"map": MAP_ATTR},
        meaning=as_store,
        effects=Effects(writes=["memref"]),
        checks=[_check_vector_access],
    ),
    OpDef(
        "affine.prefetch",
        Form("AFFINE_PREFETCH_OP", _print_prefetch, declarative=False),
        operands=_ACCESS,
        attributes=_PREFETCH_ATTRIBUTES,
        effects=Effects(inspects=["memref"], other=True),
        checks=[_check_prefetch],
    ),
    OpDef(
        "affine.dma_start",
        Form("AFFINE_DMA_START_OP", _print_transfer),
        operands={"operands": ANY_TYPES},
        effects=Effects(reads=["operands"], writes=["operands"]),
        checks=[_check_transfer],
    ),
    OpDef(
        "affine.dma_wait",
        Form("AFFINE_DMA_WAIT_OP", _print_transfer),
        operands={"operands": ANY_TYPES},
        effects=Effects(reads=["operands"], writes=["operands"]),
        checks=[_check_transfer],
    ),
]
