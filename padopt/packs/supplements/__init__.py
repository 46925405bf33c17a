"""The syntaxes that MLIR's own dialects write in C++. A pack declares all the rest of them.

Each dialect has a module with a `SUPPLEMENT`, which is imported when its first op or type is met.
A supplement applies only where the pack's declaration has the parts that it needs.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from padopt.packs.supplements.supplement import Supplement

SUPPLEMENTED = ("async", "gpu", "llvm", "ml_program", "pdl", "transform")


@cache
def _load(dialect: str) -> "Supplement":
    module = import_module(f"{__name__}.{'async_' if dialect == 'async' else dialect}")
    supplement: Supplement = module.SUPPLEMENT
    return supplement


def supplement_for(name: str) -> "Supplement | None":
    """That of the dialect of an op, type or attribute."""
    dialect = name.partition(".")[0]
    return _load(dialect) if dialect in SUPPLEMENTED else None
