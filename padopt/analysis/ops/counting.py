"""Counted loops, and how to tell that a loop with a test of its own is one."""

from collections.abc import Callable
from typing import NamedTuple

from padopt.analysis.frames import known_op, width_of
from padopt.analysis.operators import ceil_div, less, maximum, signed_range
from padopt.analysis.state import State
from padopt.analysis.terms import Counter, Subject, Term, high, low, term_of
from padopt.ir import Value
from padopt.ir.builder import constant_integer

_SLT, _SLE, _SGT, _SGE, _ULT, _ULE = range(2, 8)


class Range(NamedTuple):
    first: Term
    limit: Term
    step: Term = 1

    @property
    def length(self) -> Term:
        return maximum(ceil_div(self.limit - self.first, self.step), 0)


def counter_for(span: Range, subject: Subject) -> Term:
    """It means something only where the range isn't empty."""
    return term_of(Counter(*span, subject)) if less(span.first, span.limit) != 0 else span.first


def range_tested(
    state: State,
    counter: Value,
    first: Term,
    step: int | None,
    condition: Value,
    varies: Callable[[Value], bool],
) -> Range | None:
    """The values of a counter that gains `step` for as long as it is below a fixed bound."""
    compare, width = known_op(condition), width_of(counter.type) or 0
    if not (compare and compare.name == "arith.cmpi" and step and step > 0 and width > 1):
        return None
    (tested, bound), predicate = compare.operands, compare.integer("predicate")
    if predicate in (_SGT, _SGE):
        tested, bound, predicate = bound, tested, predicate - _SGT + _SLT
    limit = constant_integer(bound) if varies(bound) else state.frame.integer(bound)
    if tested is not counter or limit is None:
        return None
    is_alike_signed = predicate in (_ULT, _ULE) and min(low(first), low(limit)) >= 0
    if predicate not in (_SLT, _SLE) and not is_alike_signed:
        return None
    return Range(first, limit + (predicate in (_SLE, _ULE)), step)


def may_wrap(counter: Value, span: Range) -> bool:
    """Whether the step past the last iteration may overflow, so that the test passes again."""
    last = high(counter_for(span, Subject()))
    return last + high(span.step) > signed_range(width_of(counter.type) or 64)[1]
