"""The dialects. Each is a module or folder with a `DIALECT`; `shared` holds what they share."""

from collections.abc import Collection
from functools import cache
from importlib import import_module

from padopt.dialects.legacy import old_names
from padopt.schema import Dialect, Registry

_NAMES = (
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "chlo",
    "complex",
    "func",
    "index",
    "linalg",
    "math",
    "memref",
    "mhlo",
    "quant",
    "scf",
    "sdy",
    "stablehlo",
    "tensor",
    "tosa",
    "ub",
    "vector",
)

OUTSIDE_MLIR = ("chlo", "mhlo", "sdy", "stablehlo")

# No other dialect makes or needs the ops of these.
_DETACHABLE = ("chlo", "index", "quant", "sdy", "stablehlo", "ub", "vector")


def _load(name: str) -> Dialect:
    dialect: Dialect = import_module(f"{__name__}.{name}").DIALECT
    return dialect


@cache
def built_in_registry() -> Registry:
    """For the entry points of a run. Everything below them is handed a registry."""
    return Registry(_NAMES, _load, old_names)


def without_dialects(registry: Registry, names: Collection[str]) -> Registry:
    """Raises `ValueError` for a dialect that can't be left out."""
    for name in names:
        if name not in _DETACHABLE:
            raise ValueError(f"'{name}' can't be unregistered; {', '.join(_DETACHABLE)} can")
    return registry.without(names) if names else registry
