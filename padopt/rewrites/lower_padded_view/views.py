"""What both strategies ask of a padded view and of its users."""

from padopt.ir import Operation, Value
from padopt.meaning import meaning_of
from padopt.meaning.steps import Load, Store
from padopt.rewrites.shared import pads
from padopt.rewrites.shared.pads import Padding
from padopt.rewrites.shared.replacing import Refusals

VIEW = "linalg.padded_view"
DEEPEST_VIEW = 32


def view_behind(value: Value) -> Operation | None:
    op = value.defining_op
    return op if op is not None and op.name == VIEW else None


def element_access(op: Operation) -> Load | Store | None:
    """If the op loads or stores one element."""
    match meaning_of(op):
        case [Load(result=moved, source=base) | Store(value=moved, target=base) as step]:
            return step if moved.type is base.element_type else None
    return None


def accessed(op: Operation) -> Value:
    """The memref that a load, a store or a query is about."""
    return step.target if isinstance(step := element_access(op), Store) else op.operands[0]


def checked_views(module: Operation) -> dict[Operation, Padding]:
    """Every view with its amounts, in source order."""
    views, refusals = {}, Refusals()
    for view in [op for op in module.walk() if op.name == VIEW]:
        with refusals.collected():
            views[view] = pads.checked_padding(view)
    refusals.raise_any()
    return views
