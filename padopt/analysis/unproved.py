"""Accesses that are in bounds, but to memory that may be gone. These aren't proved safe."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from padopt.analysis.buffers import has_unproved_view, is_memref, viewed_by
from padopt.analysis.facts import Buffer, BufferChange, Facts, Site, Treatment
from padopt.analysis.frames import Frame, known_op
from padopt.analysis.lifetimes import MOST_FREES, is_on_stack
from padopt.analysis.memory import Timeline, buffers_behind, is_allocated
from padopt.ir import Operation, Value
from padopt.ir.types import ShapedType, VectorType
from padopt.schema.traits import ALLOCATION_SCOPE


class _Kin(Enum):
    """Buffers that may be one another."""

    ANY = auto()
    OUTSIDE = auto()  # the arguments of an entry point, and globals
    UNTRACED = auto()  # from an unknown op, a loop or a load: it may be any that was passed on
    TENSOR = auto()  # behind tensors, any two of which may share memory once they are bufferized


def _kin_of(buffer: Buffer) -> _Kin | None:
    value, frame = buffer
    if not is_memref(value):
        return _Kin.TENSOR
    if is_allocated(buffer):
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


def _may_dangle(buffer: Buffer) -> bool:
    """Whether it is on a stack that is gone before the walk ends."""
    scope, frame = _scope_of(buffer), buffer[1]
    return scope is not None and (scope is not frame.function or frame.call is not None)


def _is_out_of_scope(buffer: Buffer, site: Site) -> bool:
    if (scope := _scope_of(buffer)) is None:
        return False
    places = zip([site.op, *site.frame.calls()], site.frame.chain(), strict=True)
    return not any(frame is buffer[1] and scope in op.ancestors() for op, frame in places)


class _Losses:
    """When memory may be lost. Frees of known buffers are left to `lifetimes`, but for loops."""

    def __init__(self, facts: Facts) -> None:
        self.ends, self._frees = Timeline(facts.trail), Timeline(facts.trail)
        self._passed: set[Buffer] = set()  # these may be known under other names
        self._is_shared_with_tensors = False
        self._counts: Counter[Buffer] = Counter()
        for moment, (op, frame, _) in enumerate(facts.trail):
            if op.results and (viewed := viewed_by(op.results[0])) and not is_memref(op.results[0]):
                self._share_with_tensor(moment, viewed, frame)
        changes = [(moment, each) for moment, some in facts.changes.items() for each in some]
        for moment, (treatment, _, buffers) in changes:
            if treatment is Treatment.PASSES:
                self._passed.update(buffers)
                if any(map(_scope_of, buffers)):
                    self.ends.add(_Kin.ANY, moment)
        for moment, change in changes:
            if change.treatment in (Treatment.FREES, Treatment.UNKNOWN):
                self._lose(moment, change)

    def _share_with_tensor(self, moment: int, memref: Value, frame: Frame) -> None:
        buffers = buffers_behind(memref, frame)
        self._passed.update(buffers)
        self._is_shared_with_tensors = True
        if has_unproved_view(memref, frame) or any(map(_may_dangle, buffers)):
            self.ends.add(_Kin.TENSOR, moment)
            self.ends.add(_Kin.ANY, moment)

    def _lose(self, moment: int, change: BufferChange) -> None:
        treatment, operand, buffers = change
        for buffer in buffers:
            self._counts[buffer] += 1
            is_exact = (
                treatment is Treatment.FREES
                and is_memref(operand)
                and self._counts[buffer] <= MOST_FREES
            )
            (self._frees if is_exact else self.ends).add(buffer, moment, buffer)
            kin = _kin_of(buffer)
            kins = {_Kin.ANY, kin}
            if kin in (_Kin.TENSOR, _Kin.UNTRACED):
                kins |= {_Kin.TENSOR, _Kin.UNTRACED}
            elif self._is_shared_with_tensors and (kin or buffer in self._passed):
                kins.add(_Kin.TENSOR)
            for each in kins - {None}:
                self.ends.add(each, moment)

    def may_be_gone(self, value: Value, site: Site, moment: int) -> bool:
        if not is_memref(value):
            return self.ends.may_precede(_Kin.TENSOR, moment)
        for buffer in buffers_behind(value, site.frame):
            kin, is_passed = _kin_of(buffer), buffer in self._passed
            rivals: list[object] = [buffer, _Kin.ANY if kin is _Kin.UNTRACED else kin]
            rivals += [_Kin.UNTRACED] * (kin is _Kin.OUTSIDE or is_passed)
            if (
                any(self.ends.may_precede(each, moment) for each in rivals)
                or self._frees.shares_loop(buffer, moment)
                or (is_passed and _is_out_of_scope(buffer, site))
            ):
                return True
        return False


def unproved_accesses(facts: Facts) -> Iterator[Site]:
    losses = _Losses(facts)
    for moment, site in enumerate(facts.trail if losses.ends else ()):
        if site.op in facts.accesses and any(
            losses.may_be_gone(value, site, moment)
            for value in site.op.operands
            if isinstance(value.type, ShapedType) and not isinstance(value.type, VectorType)
        ):
            yield site
