"""Accesses that are in bounds, but to memory that may be gone. These aren't proved safe."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Buffer, Facts, Site, Treatment
from padopt.analysis.frames import known_op
from padopt.analysis.lifetimes import MOST_FREES, is_on_stack
from padopt.analysis.memory import Timeline, buffers_behind, is_allocated
from padopt.ir import Operation
from padopt.ir.types import ShapedType
from padopt.schema.traits import ALLOCATION_SCOPE


class _Kin(Enum):
    """Buffers that may be one another."""

    ANY = auto()
    OUTSIDE = auto()  # the arguments of an entry point, and globals
    UNTRACED = auto()  # from an unknown op, a loop or a load: it may be any that was passed on


def _kin_of(buffer: Buffer) -> _Kin | None:
    value, frame = buffer
    if is_allocated(buffer) or not is_memref(value):
        return None
    is_global = (op := known_op(value)) and op.name == "memref.get_global"
    is_argument = frame.function and value.owner is frame.function.body
    return _Kin.OUTSIDE if is_global or is_argument else _Kin.UNTRACED


def _scope_of(buffer: Buffer) -> Operation | None:
    """The op at whose end a buffer on the stack is gone."""
    owner = buffer[0].defining_op if is_on_stack(buffer[0]) else None
    scopes = owner.ancestors() if owner else ()
    return next(
        (
            op
            for op in scopes
            if not op.is_understood or (op.definition and op.definition.has(ALLOCATION_SCOPE))
        ),
        None,
    )


def _is_out_of_scope(buffer: Buffer, site: Site) -> bool:
    if (scope := _scope_of(buffer)) is None:
        return False
    places = zip([site.op, *site.frame.calls()], site.frame.chain(), strict=True)
    return not any(frame is buffer[1] and scope in op.ancestors() for op, frame in places)


def unproved_accesses(facts: Facts) -> Iterator[Site]:
    """Frees of known buffers are left to `lifetimes`, but for loops that it can't count."""
    ends, frees, passed = Timeline(facts.trail), Timeline(facts.trail), set()
    counts: Counter[Buffer] = Counter()
    for moment, changes in facts.changes.items():
        for treatment, operand, buffers in changes:
            for buffer in buffers if treatment is not Treatment.WRITES else ():
                if treatment is Treatment.PASSES:
                    passed.add(buffer)
                    if _scope_of(buffer):
                        ends.add(_Kin.ANY, moment)
                    continue
                counts[buffer] += 1
                is_exact = (
                    treatment is Treatment.FREES
                    and is_memref(operand)
                    and counts[buffer] <= MOST_FREES
                )
                (frees if is_exact else ends).add(buffer, moment, buffer)
                for kin in {_Kin.ANY, _kin_of(buffer)} - {None}:
                    ends.add(kin, moment)
    for moment, site in enumerate(facts.trail if ends else ()):
        if site.op not in facts.accesses:
            continue
        operands = [each for each in site.op.operands if isinstance(each.type, ShapedType)]
        for buffer in (each for value in operands for each in buffers_behind(value, site.frame)):
            kin = _kin_of(buffer)
            rivals: list[object] = [buffer, _Kin.ANY if kin is _Kin.UNTRACED else kin]
            rivals += [_Kin.UNTRACED] * (kin is _Kin.OUTSIDE or buffer in passed)
            if (
                any(ends.may_precede(each, moment) for each in rivals)
                or frees.shares_loop(buffer, moment)
                or (buffer in passed and _is_out_of_scope(buffer, site))
            ):
                yield site
                break
