"""Whether what a pad feeds into a reduction changes its result, and what wouldn't."""

import math
from collections.abc import Callable, Iterator

from padopt.analysis.facts import Site
from padopt.analysis.frames import Frame
from padopt.analysis.values.constants import Ranges, scalar_of
from padopt.analysis.values.dependences import Reduction
from padopt.analysis.values.functions import ADD, Scalar, direction, usual_neutral
from padopt.ir import Operation, Type
from padopt.ir.types import FloatType, element_of
from padopt.meaning.numbers import Number, as_element, extremes
from padopt.meaning.scalars import Function
from padopt.text.records import Record

AS_GOOD_AS_INFINITE = 1e4
"""Programs mask with floats of this magnitude or more, in place of an infinity."""


class WrongPadValue(Record):
    """The pad's `value` arrives at `consumer` as `arriving`. `right` would be neutral there."""

    pad: Operation
    value: Number
    consumer: Operation
    combiner: Function
    arriving: Number | None
    right: Scalar


class Filler(Record):
    """An op that pads, and what with."""

    op: Operation
    type: Type
    value: Scalar


Trial = tuple[Operation | None, Scalar]
"""Another value for one pad."""

AS_WRITTEN: Trial = None, None

Elements = Callable[[Trial], Scalar]


class Judge:
    def __init__(self, ranges: Ranges) -> None:
        self._ranges = ranges

    def fault(
        self, pad: Filler, site: Site, reduction: Reduction, terms: Elements
    ) -> WrongPadValue | None:
        """`terms` are what the reduction takes in where it meets the padding."""
        op, type_, value = pad
        if not isinstance(value, Number):
            return None
        actual = terms(AS_WRITTEN)
        idealised = terms((op, math.copysign(math.inf, value))) if _is_vast(value, type_) else None
        if any(self._is_harmless(each, reduction, site.frame) for each in (actual, idealised)):
            return None
        outcomes = {each: terms((op, each)) for each in _candidates(site, type_)}
        neutral = usual_neutral(reduction.combiner, reduction.term.type)
        rights = [each for each, term in outcomes.items() if term == neutral]
        rights += [
            e for e, term in outcomes.items() if self._is_harmless(term, reduction, site.frame)
        ]
        arriving = actual if isinstance(actual, Number) else None
        if not rights and (arriving is None or len(set(outcomes.values())) == 1):
            return None  # we can't tell that the pad value matters
        right = next(iter(rights), None)
        return WrongPadValue(op, value, site.op, reduction.combiner, arriving, right)

    def _is_harmless(self, term: Scalar, reduction: Reduction, frame: Frame) -> bool:
        combiner, like, initial = reduction
        if not isinstance(term, Number):
            return False
        if math.isnan(term):
            return combiner.name.endswith("_num")
        if term == usual_neutral(combiner, like.type):
            return True
        if not (sign := direction(combiner, like.type)):
            return False
        is_max = sign > 0
        if _is_vast(term, like.type) and (term < 0) == is_max:
            return True
        # It needn't be the very least, if nothing that it meets is less.
        bounds = [self._ranges.of(each, frame) for each in (like, initial) if each]
        return any(term <= least if is_max else term >= most for least, most in bounds)


def is_chosen_boundary(pad: Filler, reduction: Reduction) -> bool:
    """A float that is neutral in nothing is no mix-up: a convolution is meant to see it."""
    is_usual = (
        not isinstance(pad.value, float) or pad.value in (0, 1) or _is_vast(pad.value, pad.type)
    )
    return reduction.combiner is ADD and not is_usual


def _is_vast(number: Number, type_: Type) -> bool:
    return isinstance(element_of(type_), FloatType) and abs(number) >= AS_GOOD_AS_INFINITE


def _candidates(site: Site, type_: Type) -> Iterator[Scalar]:
    """The usual neutral elements, and then what the op has at hand, such as a zero point."""
    yield from (as_element(0, type_), as_element(1, type_), *extremes(type_), as_element(-1, type_))
    for value in dict.fromkeys(value for op in site.op.walk() for value in op.operands):
        scalar = scalar_of(value, site.frame)
        if isinstance(scalar, Number) and as_element(scalar, type_) == scalar:
            yield as_element(scalar, type_)
        elif not isinstance(scalar, Number) and value in site.op.operands:
            yield scalar or value
