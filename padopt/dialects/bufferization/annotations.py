"""The attributes that this dialect puts on other ops and on function arguments."""

from padopt.ir import Attribute, Operation
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import FALSE, TRUE, StridedLayoutAttr, StringAttr

_ALLOCATING_OR_FREEING = (
    "bufferization.clone",
    "memref.alloc",
    "memref.alloca",
    "memref.dealloc",
    "memref.realloc",
)


def check_op_attribute(op: Operation, name: str, attribute: Attribute) -> None:
    if name != "bufferization.manual_deallocation":
        raise op.plain_error(
            f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect"
        )
    if not op.is_foreign and op.name not in _ALLOCATING_OR_FREEING:
        raise op.error(
            f"attribute '{name}' can be used only on ops that have an allocation and/or "
            "free side effect"
        )


def check_argument_attribute(function: Operation, name: str, attribute: Attribute) -> None:
    if name == "bufferization.writable":
        if attribute not in (TRUE, FALSE):
            raise function.plain_error(f"'{name}' is expected to be a boolean attribute")
        if not function.regions[0].blocks:
            raise function.plain_error(f"'{name}' is invalid on external functions")
    elif name == "bufferization.access":
        if not isinstance(attribute, StringAttr):
            raise function.plain_error(f"'{name}' is expected to be a string attribute")
        if attribute.value not in ("none", "read", "write", "read-write"):
            raise function.plain_error(f"invalid value for '{name}'")
    elif name == "bufferization.buffer_layout":
        if not isinstance(attribute, AffineMap | StridedLayoutAttr):
            raise function.plain_error(f"'{name}' is expected to be a memref layout attribute")
    else:
        raise function.plain_error(
            # mlir-opt names this attribute whichever one it met.
            "attribute 'bufferization.buffer_layout' not supported as a region arg attribute "
            "by the bufferization dialect"
        )
