"""What an op does besides computing its results. A row with `effects=None` may do anything."""

from collections.abc import Callable, Sequence

from padopt.ir.operation import Operation, Value
from padopt.ir.types import ANY_MEMREF_KIND
from padopt.text.records import Record

HEAP, STACK = "heap", "stack"

Condition = bool | Callable[[Operation], bool]
"""Always, never, or for the ops that the function accepts."""


class Effects(Record):
    """The op's own effects. The first four fields name operand groups.

    A memref operand that no field names may be handed on to anywhere.
    """

    reads: Sequence[str] = ()
    writes: Sequence[str] = ()
    frees: Sequence[str] = ()
    inspects: Sequence[str] = ()  # only its shape or address matters, and it isn't kept
    memrefs_only: bool = False  # tensors in those groups are plain values
    allocates: str | None = None  # HEAP or STACK: the results are new memory
    view_of: str | None = None  # the group whose memory the first result shares
    reinterprets: bool = False  # that view may reach elements which the operand doesn't name
    other: bool = False  # I/O, or state that no memref reaches
    may_stop: bool = False  # it can end the program
    recursive: bool = False  # it also does whatever the ops in its regions do
    speculatable: Condition = False  # MLIR lets it run where the program didn't run it
    cannot_trap: Condition = False  # stricter: that is safe whatever the operands hold


NO_EFFECT = Effects()
PURE = Effects(speculatable=True)
TOTAL = Effects(speculatable=True, cannot_trap=True)
RECURSIVE = Effects(recursive=True)
RECURSIVELY_PURE = Effects(recursive=True, speculatable=True)
OTHER = Effects(other=True)


def view(group: str, reinterprets: bool = False) -> Effects:
    return Effects(view_of=group, reinterprets=reinterprets, speculatable=True)


def computes(reads: str, writes: str, speculatable: bool = True) -> Effects:
    """For an op that works in place on memrefs, and by value on tensors."""
    return Effects(
        reads.split(), writes.split(), memrefs_only=True, recursive=True, speculatable=speculatable
    )


def effects_of(op: Operation) -> Effects | None:
    """None also for an op that is in doubt, since its operands may not fit its groups."""
    return None if op.doubts or op.definition is None else op.definition.effects


def touched(op: Operation, groups: Sequence[str]) -> list[Value]:
    """The operands that stand for memory, in some of the groups that the op's effects name."""
    effects = effects_of(op)
    assert effects is not None
    values = [value for group in groups for value in op.group(group)]
    if effects.memrefs_only:
        return [value for value in values if isinstance(value.type, ANY_MEMREF_KIND)]
    return values


def has_own_effects(op: Operation) -> bool:
    """Whether it may have any, leaving aside the ops in its regions."""
    effects = effects_of(op)
    if effects is None or effects.allocates or effects.other or effects.may_stop:
        return True
    if effects.memrefs_only:  # not by groups, since the op may not have been verified yet
        return any(isinstance(value.type, ANY_MEMREF_KIND) for value in op.operands)
    return bool(effects.reads or effects.writes or effects.frees)


def is_pure(op: Operation) -> bool:
    """MLIR's notion: no effect, and speculatable. An op in doubt gets the benefit of it."""
    pending = [op]
    while pending:
        if (op := pending.pop()).doubts:
            continue
        effects = effects_of(op)
        if effects is None or has_own_effects(op) or not _holds(effects.speculatable, op):
            return False
        if effects.recursive:
            blocks = [block for region in op.regions for block in region.blocks]
            pending += [inner for block in blocks for inner in block.operations]
    return True


def cannot_trap(op: Operation) -> bool:
    """Whether the op has no effect and runs safely, whatever its operands hold."""
    effects = effects_of(op)
    return effects is not None and not has_own_effects(op) and _holds(effects.cannot_trap, op)


def _holds(condition: Condition, op: Operation) -> bool:
    return condition if isinstance(condition, bool) else condition(op)
