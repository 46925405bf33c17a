"""Integers that are known exactly or in terms of variables, each with an interval.

A term is a Python `int`, or a `Sum` of multiples of atoms. The arithmetic is that of the
mathematical integers; `operators.wrapped` marks where a machine integer may overflow. A condition
is a term whose values are 0 and 1.
"""

from collections.abc import Iterable
from itertools import count

from padopt.ir import Value
from padopt.text.records import Record

_HEAVIEST = 200
"""Atoms in one term, written out. A heavier one is forgotten but for its interval."""

_serials = count()


class Subject(Record):
    """What a variable stands for: a value, its size in `dim`, or loop `dim` of a structured op."""

    value: Value | None = None
    dim: int | None = None


class Variable:
    """An input, which a caller may choose freely, or a `hidden` value that we can't follow.

    A hidden value may depend on anything and differ in each iteration, so no proof may choose it.
    """

    __slots__ = ("hidden", "high", "low", "serial", "subject")
    weight = 1

    def __init__(self, low: int, high: int, subject: Subject, hidden: bool) -> None:
        self.low = low
        self.high = high
        self.subject = subject
        self.hidden = hidden
        self.serial = next(_serials)


class Counter(Variable):
    """Takes the values `first`, `first + step`, ... below `limit`. The step is positive."""

    __slots__ = ("first", "limit", "step")

    def __init__(self, first: "Term", limit: "Term", step: "Term", subject: Subject) -> None:
        last = high(limit) - 1
        if isinstance(first, int) and isinstance(step, int):
            last -= (last - first) % step
        hidden = is_hidden(first) or is_hidden(limit) or is_hidden(step)
        super().__init__(low(first), last, subject, hidden)
        self.first = first
        self.limit = limit
        self.step = step


class Application:
    """An operator that isn't a sum, applied to terms. `operators` lists the kinds."""

    __slots__ = ("_hash", "hidden", "high", "kind", "low", "operands", "weight")

    def __init__(self, kind: str, operands: "tuple[Term, ...]", low: int, high: int) -> None:
        self.kind = kind
        self.operands = operands
        self.low = low
        self.high = high
        self.hidden: bool = any(map(is_hidden, operands))
        self.weight: int = 1 + sum([term.weight for term in operands if isinstance(term, Sum)])
        self._hash = hash((kind, operands))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Application)
            and self._hash == other._hash
            and (self.kind, self.operands) == (other.kind, other.operands)
        )


Atom = Variable | Application


class Sum:
    """`constant` plus each atom of `parts` times its factor, which is never 0."""

    __slots__ = ("_hash", "_variables", "constant", "hidden", "high", "low", "parts", "weight")

    def __init__(self, parts: dict[Atom, int], constant: int = 0) -> None:
        self.parts = parts
        self.constant = least = most = constant
        weight, hidden = 0, False
        for atom, factor in parts.items():
            least += factor * (atom.low if factor > 0 else atom.high)
            most += factor * (atom.high if factor > 0 else atom.low)
            weight += atom.weight
            hidden |= atom.hidden
        self.low: int = least
        self.high: int = most
        self.weight: int = weight
        self.hidden: bool = hidden
        self._hash: int | None = None
        self._variables: frozenset[Variable] | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.constant, frozenset(self.parts.items())))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sum) and self.constant == other.constant and self.parts == other.parts
        )

    def __add__(self, other: "Term") -> "Term":
        if isinstance(other, int):
            return Sum(self.parts, self.constant + other) if other else self
        parts = dict(self.parts)
        for atom, factor in other.parts.items():
            if total := parts.get(atom, 0) + factor:
                parts[atom] = total
            else:
                del parts[atom]
        constant = self.constant + other.constant
        return _bounded(Sum(parts, constant)) if parts else constant

    def __mul__(self, other: "Term") -> "Term":
        if isinstance(other, Sum):
            ends = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
            return apply("product", (self, other), min(ends), max(ends))
        if other in (0, 1):
            return self if other else 0
        parts = {atom: factor * other for atom, factor in self.parts.items()}
        return Sum(parts, self.constant * other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Term":
        return self * -1

    def __sub__(self, other: "Term") -> "Term":
        return self + -other

    def __rsub__(self, other: int) -> "Term":
        return -self + other

    @property
    def variables(self) -> frozenset[Variable]:
        """All that the term depends on, through the bounds of its counters too."""
        if self._variables is None:
            self._variables = frozenset(a for a in atoms_in([self]) if isinstance(a, Variable))
        return self._variables


Term = int | Sum


def low(term: Term) -> int:
    return term if isinstance(term, int) else term.low


def high(term: Term) -> int:
    return term if isinstance(term, int) else term.high


def is_hidden(term: Term) -> bool:
    return not isinstance(term, int) and term.hidden


def variables_of(term: Term) -> frozenset[Variable]:
    return frozenset() if isinstance(term, int) else term.variables


def depends_on_counter(term: Term) -> bool:
    return any(isinstance(variable, Counter) for variable in variables_of(term))


def next_serial() -> int:
    """Variables that are made from now on have a greater `serial`."""
    return next(_serials)


def term_of(atom: Atom) -> Term:
    return atom.low if atom.low == atom.high else Sum({atom: 1})


def atom_of(term: Term) -> Atom | None:
    """The atom that is all of `term`."""
    if isinstance(term, int) or term.constant or len(term.parts) > 1:
        return None
    ((atom, factor),) = term.parts.items()
    return atom if factor == 1 else None


def hidden_between(least: int, most: int) -> Term:
    return term_of(Variable(least, most, Subject(), hidden=True))


def apply(kind: str, operands: tuple[Term, ...], least: int, most: int) -> Term:
    return least if least == most else _bounded(Sum({Application(kind, operands, least, most): 1}))


def _bounded(term: Sum) -> Term:
    return term if term.weight <= _HEAVIEST else hidden_between(term.low, term.high)


def atoms_in(terms: Iterable[Term]) -> list[Atom]:
    """Each atom within the terms, or within the bounds of a counter there, once."""
    found: dict[Atom, None] = {}
    pending = list(terms)
    while pending:
        term = pending.pop()
        for atom in () if isinstance(term, int) else term.parts:
            if atom not in found:
                found[atom] = None
                if isinstance(atom, Application):
                    pending += atom.operands
                elif isinstance(atom, Counter):
                    pending += atom.first, atom.limit, atom.step
    return list(found)
