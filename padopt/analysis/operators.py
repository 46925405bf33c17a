"""The operators on terms beyond sums and products. Each folds what intervals can decide."""

import operator
from collections.abc import Callable, Iterable

from padopt.analysis.terms import (
    Application,
    Atom,
    Counter,
    Sum,
    Term,
    Variable,
    apply,
    atom_of,
    hidden_between,
    high,
    low,
)
from padopt.ir.types import wrap

INT64_MAX = 2**63 - 1

_LONGEST_BITS = 200
"""Past this length a term is forgotten, so that repeated products stay small."""


class Overflow(Exception):
    """A machine integer wraps at this point, which therefore is no witness."""


# Conditions


def at_least(a: Term, b: Term) -> Term:
    gap = a - b
    if low(gap) >= 0 or high(gap) < 0:
        return int(low(gap) >= 0)
    return apply("nonnegative", (gap,), 0, 1)


def less(a: Term, b: Term) -> Term:
    return at_least(b, a + 1)


def equal(a: Term, b: Term) -> Term:
    gap = a - b
    if isinstance(gap, int) or gap.low > 0 or gap.high < 0:
        return int(gap == 0)
    return apply("zero", (gap,), 0, 1)


def within(index: Term, size: Term) -> Term:
    return all_of([at_least(index, 0), less(index, size)])


def negation(condition: Term) -> Term:
    atom = atom_of(condition)
    if isinstance(atom, Application) and atom.kind == "nonnegative":
        return less(atom.operands[0], 0)
    return 1 - condition


def all_of(conditions: Iterable[Term]) -> Term:
    undecided = dict.fromkeys(condition for condition in conditions if condition != 1)
    if len(undecided) < 2:
        return next(iter(undecided), 1)
    if 0 in undecided or any(negation(condition) in undecided for condition in undecided):
        return 0
    return apply("all", tuple(undecided), 0, 1)


def any_of(conditions: Iterable[Term]) -> Term:
    return negation(all_of(map(negation, conditions)))


def select(condition: Term, a: Term, b: Term) -> Term:
    if isinstance(condition, int) or a == b:
        return b if condition == 0 else a
    return apply("select", (condition, a, b), min(low(a), low(b)), max(high(a), high(b)))


# Arithmetic


def minimum(a: Term, b: Term) -> Term:
    gap = a - b
    if high(gap) <= 0 or low(gap) >= 0:
        return a if high(gap) <= 0 else b
    return apply("min", (a, b), min(low(a), low(b)), min(high(a), high(b)))


def maximum(a: Term, b: Term) -> Term:
    gap = a - b
    if high(gap) <= 0 or low(gap) >= 0:
        return b if high(gap) <= 0 else a
    return apply("max", (a, b), max(low(a), low(b)), max(high(a), high(b)))


def product(terms: Iterable[Term]) -> Term:
    result: Term = 1
    for term in terms:
        result *= term
        if _is_too_long(result):
            return hidden_between(0, 1 << _LONGEST_BITS)
    return result


def floor_div(a: Term, divisor: Term) -> Term:
    """The divisor must be positive, here and in the other divisions."""
    if isinstance(a, Sum) and isinstance(divisor, int) and _divides_factors(divisor, a):
        parts = {atom: factor // divisor for atom, factor in a.parts.items()}
        return Sum(parts, a.constant // divisor)
    ends = [x // y for x in (low(a), high(a)) for y in (low(divisor), high(divisor))]
    return apply("floordiv", (a, divisor), min(ends), max(ends))


def ceil_div(a: Term, divisor: Term) -> Term:
    return floor_div(a - 1, divisor) + 1


def truncating_div(a: Term, divisor: Term) -> Term:
    return select(at_least(a, 0), floor_div(a, divisor), ceil_div(a, divisor))


def modulo(a: Term, divisor: Term) -> Term:
    if isinstance(divisor, int):
        if low(a) // divisor == high(a) // divisor:
            return a - low(a) // divisor * divisor
        if isinstance(a, Sum) and _divides_factors(divisor, a):
            return a.constant % divisor
    return apply("mod", (a, divisor), 0, high(divisor) - 1)


def _divides_factors(divisor: int, term: Sum) -> bool:
    return all(factor % divisor == 0 for factor in term.parts.values())


def bitwise(kind: str, a: Term, b: Term) -> Term:
    """`and`, `or` or `xor`, in two's complement."""
    if isinstance(a, int) and isinstance(b, int):
        return _FUNCTIONS[kind](a, b)
    if kind == "and":
        for mask, other in ((a, b), (b, a)):
            if isinstance(mask, int) and mask >= 0 and mask & (mask + 1) == 0:
                return modulo(other, mask + 1)
        if ceilings := [high(term) for term in (a, b) if low(term) >= 0]:
            return apply(kind, (a, b), 0, min(ceilings))
    span = 1 << max(end.bit_length() for end in (low(a), high(a), low(b), high(b)))
    return apply(kind, (a, b), 0 if min(low(a), low(b)) >= 0 else -span, span - 1)


# Machine integers


def signed_range(width: int) -> tuple[int, int]:
    return -(1 << width - 1), (1 << width - 1) - 1


def wrapped(term: Term, width: int) -> Term:
    """The signed integer of this width that holds `term`."""
    least, most = signed_range(width)
    if least <= low(term) and high(term) <= most:
        return term
    if high(term) < least or low(term) > most or _is_too_long(term):
        return hidden_between(least, most)
    return apply("wrap", (term, width), least, most)


def unwrapped(term: Term, width: int) -> Term:
    """A term with the same low bits. Sums and products need no more, and can cancel again."""
    atom = atom_of(term)
    if isinstance(atom, Application) and atom.kind == "wrap" and atom.operands[1] == width:
        return atom.operands[0]
    return term


def as_unsigned(term: Term, width: int) -> Term:
    if low(term) >= 0 or high(term) < 0:
        return term if low(term) >= 0 else term + (1 << width)
    return modulo(term, 1 << width)


def as_signed(term: Term, width: int) -> Term:
    half = 1 << width - 1
    return modulo(term + half, 2 * half) - half


def _is_too_long(term: Term) -> bool:
    return max(-low(term), high(term)).bit_length() > _LONGEST_BITS


# Evaluation

Point = dict[Atom, int]
"""A value for each variable. Evaluating adds the values of applications."""


def _without_overflow(number: int, width: int) -> int:
    if wrap(number, width) != number:
        raise Overflow
    return number


_FUNCTIONS: dict[str, Callable[..., int]] = {
    "nonnegative": lambda a: int(a >= 0),
    "zero": lambda a: int(a == 0),
    "all": lambda *conditions: int(all(conditions)),
    "select": lambda condition, a, b: a if condition else b,
    "min": min,
    "max": max,
    "product": operator.mul,
    "power": lambda exponent: 1 << exponent,
    "floordiv": operator.floordiv,
    "mod": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "wrap": _without_overflow,
}


def plain_value(variable: Variable, near: int = 1) -> int:
    return min(max(near, variable.low), variable.high)


def evaluate(term: Term, point: Point) -> int:
    """Raises `Overflow`. What `point` lacks is added: a first iteration, or a plain value."""
    if isinstance(term, int):
        return term
    total = term.constant
    for atom, factor in term.parts.items():
        if atom not in point:
            if isinstance(atom, Application):
                point[atom] = _FUNCTIONS[atom.kind](*[evaluate(t, point) for t in atom.operands])
            elif isinstance(atom, Counter):
                point[atom] = evaluate(atom.first, point)
            else:
                point[atom] = plain_value(atom)
        total += factor * point[atom]
    return total
