"""Which ops may run where the program didn't run them."""

from padopt.ir import Operation
from padopt.ir.affine import AffineMap
from padopt.ir.builder import constant_integer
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
    if op.name == "math.ipowi":  # a negative power of 0 divides by it
        return False
    if op.name.startswith("affine.") and op.name in _HARMLESS:
        return divides_by_constants(op.attr("map", AffineMap).results)
    return op.name.startswith(("arith.", "math.")) or op.name in _HARMLESS or op.name in _COMPLEX
