"""Which ops may touch memory, and so can't stand in the body of an atomic update."""

from padopt.ir import Operation
from padopt.ir.types import ANY_MEMREF_KIND

_WITH_EFFECTS = {
    "affine": "dma_start dma_wait load prefetch store vector_load vector_store",
    "bufferization": "alloc_tensor clone dealloc dealloc_tensor to_tensor",
    "builtin": "module",
    "cf": "assert",
    "func": "call call_indirect func",
    "memref": (
        "alloc alloca atomic_rmw copy dealloc dma_start dma_wait generic_atomic_rmw global load "
        "prefetch realloc store"
    ),
    "tensor": "parallel_insert_slice",
    "tosa": "custom variable variable_read variable_write",
}


def has_memory_effects(op: Operation) -> bool:
    """Of the op itself, leaving aside the ops in its regions."""
    if op.opaque or op.definition is None:
        return not op.opaque
    dialect, _, name = op.name.partition(".")
    if (dialect == "linalg" and name != "yield") or name == "materialize_in_destination":
        return any(isinstance(operand.type, ANY_MEMREF_KIND) for operand in op.operands)
    return name in _WITH_EFFECTS.get(dialect, "").split()
