"""Proofs by putting in bounds: a loop's limit for its counter, an operand for a `min` or `max`.

They settle most tiled code, such as `%i + min(8, %n - %i) <= %n`, at a small part of isl's cost.
"""

from padopt.analysis.operators import negation
from padopt.analysis.terms import Application, Atom, Counter, Sum, Term, atom_of, high, low

_MOST_STEPS = 24


def always_holds(condition: Term) -> bool:
    """False means only that we can't tell."""
    return _Prover().holds(condition)


class _Prover:
    def __init__(self) -> None:
        self._steps_left = _MOST_STEPS

    def holds(self, condition: Term) -> bool:
        if isinstance(condition, int):
            return condition == 1
        atom = atom_of(condition)
        if isinstance(atom, Application) and atom.kind == "nonnegative":
            return self._is_nonnegative(atom.operands[0])
        if isinstance(atom, Application) and atom.kind == "all":
            return all(map(self.holds, atom.operands))
        denied = atom_of(1 - condition)
        if isinstance(denied, Application) and denied.kind == "all":
            return any(self.holds(negation(each)) for each in denied.operands)
        if isinstance(denied, Application) and denied.kind == "zero":
            gap = denied.operands[0]
            return self._is_nonnegative(gap - 1) or self._is_nonnegative(-gap - 1)
        return False

    def _is_nonnegative(self, term: Term) -> bool:
        if isinstance(term, int) or low(term) >= 0 or high(term) < 0 or not self._steps_left:
            return low(term) >= 0
        self._steps_left -= 1
        for atom, factor in term.parts.items():
            if isinstance(atom, Application) and atom.kind in ("min", "max"):
                is_enough = any if (atom.kind == "min") == (factor < 0) else all
                return is_enough(self._is_nonnegative(_put(term, atom, x)) for x in atom.operands)
        counters = [atom for atom in term.parts if isinstance(atom, Counter)]
        if not counters:
            return False
        inner = max(counters, key=lambda counter: counter.serial)
        worst = inner.first if term.parts[inner] > 0 else inner.limit - 1
        return self._is_nonnegative(_put(term, inner, worst))


def _put(term: Sum, atom: Atom, value: Term) -> Term:
    return term + (value - Sum({atom: 1})) * term.parts[atom]
