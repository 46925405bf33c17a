"""One pass over a module, which replaces ops with others in linear time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from padopt.dialects import built_in_registry
from padopt.ir import Block, Operation, Value
from padopt.ir.changes import final_value, replace_uses
from padopt.rewrites.shared.emitter import Emitter
from padopt.schema import Registry
from padopt.text.diagnostics import Fault

Lower = Callable[[Emitter, Operation], Sequence[Value] | None]
"""Emits what takes an op's place. Returns the new results, or None if it emitted the op itself."""


class Refusals:
    """Collects the ops that a rewrite refuses, so that one run names them all."""

    def __init__(self) -> None:
        self._faults: list[Fault] = []

    @contextmanager
    def collected(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._faults.append(fault)

    def raise_any(self) -> None:
        if self._faults:
            first, *others = self._faults
            first.further = [fault.diagnostic for fault in others]
            raise first


def check_is_ours(op: Operation) -> None:
    """A rewrite knows an op by its name, which a pack may have given another meaning."""
    if op.definition and op.definition.learned and built_in_registry().op(op.name):
        raise op.error("can't be rewritten: a pack defines it otherwise than padopt does")


def rewrite_ops(
    root: Operation,
    registry: Registry,
    wanted: Callable[[Operation], bool],
    lower: Lower,
    again: bool = False,
) -> None:
    """Lower each wanted op, outer ones first, and then look into the regions that came out.

    With `again`, the emitted ops may be wanted in turn. Uses are redirected at the end, so `lower`
    sees the operands that its op was written with.
    """
    replacements: dict[Value, Value] = {}
    refusals = Refusals()

    def lowered(op: Operation) -> list[Operation]:
        emitter = Emitter(registry, op, replacements)
        results = lower(emitter, op)
        if results is not None:
            for old, new in zip(op.results, results, strict=True):
                if final_value(new, replacements) is old:  # a graph region allows such a cycle
                    raise op.error("can't be rewritten: its result is defined by itself")
                replacements[old] = new
        return emitter.ops

    def place(ops: Iterable[Operation], block: Block, look: bool) -> None:
        for op in ops:
            if look and wanted(op):
                with refusals.collected():
                    check_is_ours(op)
                    place(lowered(op), block, again)
            else:
                visit(block.append(op))

    def visit(op: Operation) -> None:
        for region in op.regions:
            for block in region.blocks:
                ops, block.operations = block.operations, []
                place(ops, block, True)

    if wanted(root):
        raise root.error("can't be rewritten: it is the top-level op")
    visit(root)
    refusals.raise_any()
    replace_uses(root, replacements)
