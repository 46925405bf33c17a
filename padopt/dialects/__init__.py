"""The dialects. Each is a module or folder with a `DIALECT`; `shared` holds what they share."""

from padopt.dialects.old_names import modern_name
from padopt.ir.definition import Registry

_NAMES = (
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "func",
    "linalg",
    "math",
    "memref",
    "scf",
    "tensor",
    "tosa",
)

REGISTRY = Registry(__name__, _NAMES, modern_name)
