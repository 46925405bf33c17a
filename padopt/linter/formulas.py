"""Terms as people read them."""

from padopt.analysis.terms import Application, Atom, Subject, Term, atom_of
from padopt.text.source import to_readable

Formula = int | str
"""A number, or an expression in the names of values."""

_INFIX = {"product": "*", "floordiv": "floordiv", "mod": "mod", "all": "and"}
_TESTS = {"nonnegative": ">= 0", "zero": "== 0"}


def formula(term: Term) -> Formula:
    return term if isinstance(term, int) else to_readable(_spell(term))


def spell_number(number: float) -> str:
    """Floats have seven digits, which is about what f32 holds."""
    return str(number) if isinstance(number, int) else str(float(f"{number:.7g}"))


def name_of(subject: Subject) -> str:
    value, dim = subject
    if value is None:
        return "?" if dim is None else f"d{dim}"
    name = value.name or "%?"
    return name if dim is None else f"dim({name}, {dim})"


def _spell(term: Term) -> str:
    if isinstance(term, int):
        return str(term)
    if atom := atom_of(term):
        return _spell_atom(atom, tight=False)
    pieces = [
        (factor, _spell_atom(atom, tight=True) + f" * {abs(factor)}" * (abs(factor) != 1))
        for atom, factor in term.parts.items()
    ]
    if term.constant:
        pieces.append((term.constant, str(abs(term.constant))))
    pieces.sort(key=lambda piece: piece[0] < 0)
    text = "".join(f" {'-' if sign < 0 else '+'} {piece}" for sign, piece in pieces)
    return text[3:] if pieces[0][0] > 0 else f"-{text[3:]}"


def _spell_atom(atom: Atom, tight: bool) -> str:
    if not isinstance(atom, Application):
        return name_of(atom.subject)
    if atom.kind == "wrap":
        return _operand(atom.operands[0]) if tight else _spell(atom.operands[0])
    if atom.kind in _INFIX:
        text = f" {_INFIX[atom.kind]} ".join(map(_operand, atom.operands))
    elif atom.kind in _TESTS:
        text = f"{_spell(atom.operands[0])} {_TESTS[atom.kind]}"
    else:
        return f"{atom.kind}({', '.join(map(_spell, atom.operands))})"
    return f"({text})" if tight else text


def _operand(term: Term) -> str:
    if atom := atom_of(term):
        return _spell_atom(atom, tight=True)
    return str(term) if isinstance(term, int) else f"({_spell(term)})"
