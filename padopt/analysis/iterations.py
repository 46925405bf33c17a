"""Another iteration of a loop: the same terms, over fresh copies of all that varies in it."""

from collections.abc import Mapping

from padopt.analysis.operators import evaluate
from padopt.analysis.terms import (
    Application,
    Atom,
    Counter,
    Subject,
    Sum,
    Term,
    Variable,
    apply,
    term_of,
)


class Renaming:
    """Puts terms in place of variables, and copies the other variables made after `serial`.

    Each term that is put in must stay within the bounds of the variable that it replaces.
    """

    def __init__(self, given: Mapping[Atom, Term], serial: int | None = None) -> None:
        self.images = dict(given)
        self._serial = serial

    def __call__(self, term: Term) -> Term:
        if isinstance(term, int):
            return term
        total: Term = term.constant
        for atom, factor in term.parts.items():
            if atom not in self.images:
                self.images[atom] = self._image(atom)
            total += self.images[atom] * factor
        return total

    def _image(self, atom: Atom) -> Term:
        if isinstance(atom, Application):
            operands = tuple(map(self, atom.operands))
            if atom.kind == "wrap" and isinstance(operands[0], int):
                return operands[0]
            image = apply(atom.kind, operands, atom.low, atom.high)
            return image if any(isinstance(t, Sum) for t in operands) else evaluate(image, {})
        if self._serial is None or atom.serial < self._serial:
            return term_of(atom)
        return term_of(self.copy_of(atom))

    def copy_of(self, variable: Variable) -> Variable:
        if not isinstance(variable, Counter):
            return Variable(variable.low, variable.high, Subject(), variable.hidden)
        copy = Counter(self(variable.first), self(variable.limit), self(variable.step), Subject())
        copy.low, copy.high = variable.low, variable.high
        return copy
