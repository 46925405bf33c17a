"""Which ops have no effect and can run anywhere. Their results can be symbols."""

from padopt.ir import Operation
from padopt.ir.attributes import IntegerAttr
from padopt.ir.builder import constant_integer
from padopt.ir.types import ANY_MEMREF_KIND, INDEX

_UNIT_STEP = IntegerAttr(1, INDEX)

_PURE_DIALECTS = ("arith", "math", "tensor", "tosa")
_PURE_OPS = {
    "affine": "apply delinearize_index if linearize_index max min parallel yield",
    "builtin": "unrealized_conversion_cast",
    "func": "constant",
    "memref": "assume_alignment cast collapse_shape dim distinct_objects expand_shape "
    "extract_aligned_pointer_as_index extract_strided_metadata get_global memory_space_cast rank "
    "reinterpret_cast reshape subview transpose view",
    "scf": "if yield",
}

# The constant divisors that make each division unsafe. A divisor that isn't constant is too.
_UNSAFE_DIVISORS = {
    "arith.divui": (0,),
    "arith.ceildivui": (0,),
    "arith.divsi": (0, -1),
    "arith.ceildivsi": (0, -1),
}


def _is_pure_itself(op: Operation) -> bool:
    if op.doubts:
        return True
    if unsafe := _UNSAFE_DIVISORS.get(op.name):
        return len(op.operands) == 2 and constant_integer(op.operands[1]) not in (None, *unsafe)
    # A loop is known to end only if it can't step over its bound.
    if op.name == "scf.for":
        return len(op.operands) > 2 and constant_integer(op.operands[2]) == 1
    if op.name == "affine.for":
        return op.attributes.get("step") is _UNIT_STEP
    dialect, _, name = op.name.partition(".")
    if dialect == "linalg":
        return not any(isinstance(value.type, ANY_MEMREF_KIND) for value in op.operands)
    return dialect in _PURE_DIALECTS or name in _PURE_OPS.get(dialect, "").split()


def is_pure(op: Operation) -> bool:
    """Whether `op` and all the ops inside it are."""
    return all(map(_is_pure_itself, op.walk()))
