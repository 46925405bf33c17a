"""Which values may be the dims and the symbols of a map.

A symbol is fixed throughout its affine scope. A dim may also depend, affinely, on the induction
variables of affine loops.

The op that defines a value may not have been verified yet, so nothing here relies on its shape.
"""

from collections.abc import Sequence

from padopt.ir import Block, Operation, Value
from padopt.ir.builder import constant_integer
from padopt.ir.memo import shared
from padopt.ir.types import DYNAMIC, INDEX, MemRefType
from padopt.schema.effects import is_pure
from padopt.schema.traits import AFFINE_SCOPE

# What a value may be used as. UNKNOWN is for the linter, and passes every check.
UNKNOWN, NEITHER, DIM, SYMBOL = range(4)

_AFFINE_FUNCTIONS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")


def _starts_scope(op: Operation | None) -> bool:
    return op is not None and op.definition is not None and op.definition.has(AFFINE_SCOPE)


def _is_induction_variable(value: Value) -> bool:
    loop = value.owner.parent_op if isinstance(value.owner, Block) else None
    return loop is not None and (
        loop.name == "affine.parallel" or (loop.name == "affine.for" and value.index == 0)
    )


def _before_casts(memref: Value, origins: dict[Value, Value]) -> Value:
    """The value that a chain of casts between ranked memrefs starts from."""
    chain = []
    while memref not in origins:
        chain.append(origins.setdefault(memref, memref))
        op = memref.defining_op
        sources = op.operands if op and op.name == "memref.cast" else ()
        if sources and isinstance(sources[0].type, MemRefType):
            memref = sources[0]
    origins.update(dict.fromkeys(chain, origins[memref]))
    return origins[memref]


def _size_source(shaped: Value, index: Value, origins: dict[Value, Value]) -> int | list[Value]:
    """What the size that a dim op reads may be used as, or else the operand that gave it."""
    if shaped.has_unknown_origin:
        return UNKNOWN
    holder = shaped.block.parent_op if shaped.block else None
    if holder is not None and (holder.is_foreign or _starts_scope(holder)):
        return UNKNOWN if holder.is_foreign else SYMBOL
    shaped = _before_casts(shaped, origins)
    op = shaped.defining_op
    if shaped.has_unknown_origin or index.has_unknown_origin:
        return UNKNOWN
    if op is None or op.name not in ("memref.alloc", "memref.subview", "memref.view"):
        return NEITHER
    shape = shaped.type.shape if isinstance(shaped.type, MemRefType) else ()
    number = constant_integer(index)
    if number is None or not 0 <= number < len(shape):
        return NEITHER
    if shape[number] != DYNAMIC:
        return SYMBOL
    position = shape[:number].count(DYNAMIC)
    return _dynamic_sizes(op)[position : position + 1]


def _dynamic_sizes(op: Operation) -> list[Value]:
    if op.name == "memref.subview":
        return op.group("sizes")
    return op.operands[2:] if op.name == "memref.view" else op.operands


class AffineScope:
    """The roles of values, as seen from the ops of one affine scope."""

    def __init__(self, owner: Operation | None) -> None:
        self._roles: dict[Value, int] = {}
        self._origins: dict[Value, Value] = {}
        self._owner = owner
        self._around = set(owner.ancestors()) if owner and owner.is_foreign else set()

    def role(self, value: Value) -> int:
        roles = self._roles
        # A stack in place of recursion, since chains of ops can be very long.
        pending: list[tuple[Value, list[Value] | None]] = [(value, None)]
        while pending:
            current, inputs = pending.pop()
            if inputs is not None:
                roles[current] = _combine(current, [roles[each] for each in inputs])
            elif current not in roles:
                source = self._source(current)
                # A cycle finds UNKNOWN here, and is left to the dominance check.
                roles[current] = source if isinstance(source, int) else UNKNOWN
                if not isinstance(source, int):
                    pending += [(current, source), *[(each, None) for each in source]]
        return roles[value]

    def _source(self, value: Value) -> int | list[Value]:
        """The role of `value`, or else the values that it follows from."""
        if value.has_unknown_origin:
            return UNKNOWN
        if value.type is not INDEX:
            return NEITHER
        holder = value.block.parent_op if value.block else None
        if holder is not None and (holder.is_foreign or holder in self._around):
            return UNKNOWN
        if holder is self._owner:
            return SYMBOL
        op = value.defining_op
        if op is None:
            return DIM if _is_induction_variable(value) else NEITHER
        if op.name in ("memref.dim", "tensor.dim") and len(op.operands) == 2:
            return _size_source(op.operands[0], op.operands[1], self._origins)
        return op.operands if is_pure(op) else NEITHER


def _combine(value: Value, inputs: list[int]) -> int:
    role = min(inputs, default=SYMBOL)
    op = value.defining_op
    return NEITHER if role == DIM and not (op and op.name in _AFFINE_FUNCTIONS) else role


class AffineScopes(dict[Operation | None, AffineScope]):
    """The scope of the ops directly inside each op. An unknown op might start one."""

    def __missing__(self, parent: Operation | None) -> AffineScope:
        owner = parent
        while owner is not None and not (owner.is_foreign or _starts_scope(owner)):
            owner = owner.parent_op
        scope = self[parent] = AffineScope(owner) if owner is parent else self[owner]
        return scope


def roles_of(op: Operation, values: Sequence[Value]) -> list[int]:
    if not values:
        return []
    return list(map(shared(AffineScopes)[op.parent_op].role, values))


def check_dims_and_symbols(op: Operation, operands: Sequence[Value], dims: int) -> None:
    for index, role in enumerate(roles_of(op, operands)):
        if role == NEITHER or (role == DIM and index >= dims):
            use = "dimension id" if index < dims else "symbol"
            raise op.error(f"operand cannot be used as a {use}")
