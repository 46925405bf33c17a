"""A loop, and another iteration of it: the same terms, over copies of all that varies in it."""

from collections.abc import Iterable, Mapping, Sequence

from padopt.analysis.frames import Frame
from padopt.analysis.operators import evaluate
from padopt.analysis.paths import Path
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
from padopt.ir import Block, Value
from padopt.text.records import Record


class Loop(Record):
    """A loop that is being walked. Variables whose serial is above `serial` were made in it."""

    blocks: Sequence[Block]
    frame: Frame
    path: Path
    counters: Iterable[Term]
    serial: int
    suspicions: int

    def holds(self, value: Value, frame: Frame) -> bool:
        """Whether each iteration has its own `value`."""
        if frame is not self.frame:
            return self.frame in frame.chain()
        block = value.block
        while block and block not in self.blocks:
            block = block.parent_op.parent if block.parent_op else None
        return block is not None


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
