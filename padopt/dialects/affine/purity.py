"""Which ops have no effect and can run anywhere. Their results can be symbols."""

from padopt.ir import Operation
from padopt.ir.attributes import IntegerAttr
from padopt.ir.builder import constant_integer
from padopt.ir.types import INDEX

_UNIT_STEP = IntegerAttr(1, INDEX)

_PURE_DIALECTS = ("arith.", "math.", "tensor.", "tosa.")
_PURE_OPS = frozenset(
    [
        "affine.apply",
        "affine.delinearize_index",
        "affine.linearize_index",
        "affine.max",
        "affine.min",
        "affine.yield",
        "builtin.unrealized_conversion_cast",
        "func.constant",
        "linalg.index",
        "memref.cast",
        "memref.collapse_shape",
        "memref.expand_shape",
        "memref.rank",
        "memref.subview",
        "memref.view",
        "scf.yield",
    ]
)
_PURE_IF_BODY_IS = ("affine.if", "affine.parallel", "scf.if")

# The constant divisors that make each division unsafe. Any other operand is unsafe as well.
_UNSAFE_DIVISORS = {
    "arith.divui": (0,),
    "arith.ceildivui": (0,),
    "arith.divsi": (0, -1),
    "arith.ceildivsi": (0, -1),
}


def _is_pure_itself(op: Operation) -> bool:
    if op.opaque or op.faulty:
        return True
    if unsafe := _UNSAFE_DIVISORS.get(op.name):
        return len(op.operands) == 2 and constant_integer(op.operands[1]) not in (None, *unsafe)
    # A loop is known to end only if it can't step over its bound.
    if op.name == "scf.for":
        return len(op.operands) > 2 and constant_integer(op.operands[2]) == 1
    if op.name == "affine.for":
        return op.attributes.get("step") is _UNIT_STEP
    return op.name in _PURE_OPS or op.name in _PURE_IF_BODY_IS or op.name.startswith(_PURE_DIALECTS)


def is_pure(op: Operation) -> bool:
    return all(map(_is_pure_itself, op.walk()))
