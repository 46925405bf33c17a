"""Which ops may run where the program didn't run them."""

from padopt.ir import Operation
from padopt.ir.affine import AffineMap
from padopt.ir.builder import constant_integer
from padopt.ir.types import shape_of
from padopt.rewrites.shared.indexing import divides_by_constants

SIGNED_DIVISIONS = frozenset(
    f"arith.{name}" for name in ("divsi", "ceildivsi", "floordivsi", "remsi")
)
DIVISIONS = SIGNED_DIVISIONS | {f"arith.{name}" for name in ("divui", "ceildivui", "remui")}

_HARMLESS = frozenset(
    {"affine.apply", "affine.min", "affine.max", "linalg.index", "linalg.yield", "tensor.yield"}
)
_COMPLEX = frozenset(
    f"complex.{name}" for name in ("add", "sub", "mul", "div", "neg", "abs", "re", "im", "create")
)


def is_speculatable(op: Operation) -> bool:
    """Whether the op has no effect and can't trap, whatever its operands are."""
    if op.name in DIVISIONS:
        divisor = constant_integer(op.operands[1])
        overflows = divisor == -1 and op.name in SIGNED_DIVISIONS
        return bool(divisor) and not overflows
    if op.name in ("tensor.extract", "tensor.dim"):
        return _has_valid_indices(op)
    if op.name == "math.ipowi":  # a negative power of 0 divides by it
        return False
    if op.name.startswith("affine.") and op.name in _HARMLESS:
        return divides_by_constants(op.attr("map", AffineMap).results)
    return op.name.startswith(("arith.", "math.")) or op.name in _HARMLESS or op.name in _COMPLEX


def _has_valid_indices(op: Operation) -> bool:
    shape = shape_of(op.operands[0].type)
    if shape is None:
        return False
    limits = shape if op.name == "tensor.extract" else [len(shape)]
    indices = map(constant_integer, op.operands[1:])
    return all(i is not None and 0 <= i < n for i, n in zip(indices, limits, strict=True))
