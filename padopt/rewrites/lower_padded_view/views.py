"""What both strategies ask of a padded view and of its users."""

from padopt.dialects.shared.padding import Padding
from padopt.ir import Operation, Value
from padopt.rewrites.shared import pads
from padopt.rewrites.shared.replacing import Refusals

VIEW = "linalg.padded_view"
LOADS = ("memref.load", "affine.load")
STORES = ("memref.store", "affine.store")
DEEPEST_VIEW = 32


def view_behind(value: Value) -> Operation | None:
    op = value.defining_op
    return op if op is not None and op.name == VIEW else None


def accessed(op: Operation) -> Value:
    """The memref that a load, a store or a query is about."""
    return op.operands[op.name in STORES]


def checked_views(module: Operation) -> dict[Operation, Padding]:
    """Every view with its amounts, in source order."""
    views, refusals = {}, Refusals()
    for view in [op for op in module.walk() if op.name == VIEW]:
        with refusals.collected():
            views[view] = pads.checked_padding(view)
    refusals.raise_any()
    return views
