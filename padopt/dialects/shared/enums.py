"""Attributes whose value is a keyword from a fixed list."""

from collections.abc import Sequence

from padopt.ir import Attribute, Operation
from padopt.ir.attributes import EnumAttr, IntegerAttr
from padopt.ir.types import I64, IntegerType
from padopt.schema import AttrConstraint
from padopt.text.diagnostics import Malformed


def _unknown_case(word: str, cases: Sequence[str]) -> Malformed:
    return Malformed(f"expected one of {', '.join(cases)}, but got '{word}'")


class KeywordEnum:
    """A dialect's attribute, such as `#linalg.type_fn<cast_signed>`."""

    def __init__(self, kind: str, summary: str, cases: str) -> None:
        self.kind = kind
        self.mnemonic = kind.partition(".")[2]
        self.cases = cases.split()
        self.constraint = AttrConstraint(summary, EnumAttr, lambda a: a.kind == kind, is_class=True)

    def read(self, text: str) -> Attribute:
        """The attribute for the text between `<` and `>`."""
        if text not in self.cases:
            raise _unknown_case(text, self.cases)
        return EnumAttr(self.kind, text)


class FlagEnum(KeywordEnum):
    """A set of flags. `none` is the empty set, and `everything` names the full one."""

    def __init__(
        self, kind: str, summary: str, cases: str, separator: str, everything: str | None = None
    ) -> None:
        super().__init__(kind, summary, cases)
        self.separator = separator
        self.everything = everything
        self.none = EnumAttr(kind, "none")

    def read(self, text: str) -> Attribute:
        words = [word.strip().strip('"') for word in text.split(",")]
        known = ["none", *self.cases, *filter(None, [self.everything])]
        for word in words:
            if word not in known:
                raise _unknown_case(word, known)
        flags = [case for case in self.cases if case in words or self.everything in words]
        if self.everything and flags == self.cases:
            return EnumAttr(self.kind, self.everything)
        return EnumAttr(self.kind, self.separator.join(flags) or "none")


class IntegerEnum:
    """A keyword in custom form, and its position in the list as an integer attribute."""

    def __init__(self, cases: str, type_: IntegerType = I64, summary: str | None = None) -> None:
        self.cases = cases.split()
        self.type = type_
        numbers = range(len(self.cases))
        allowed = f"allowed {type_.width}-bit signless integer cases: {str([*numbers])[1:-1]}"
        self.constraint = AttrConstraint(
            summary or allowed,
            IntegerAttr,
            lambda a: a.type is type_ and a.value in numbers,
            is_class=True,
        )

    def read(self, word: str) -> IntegerAttr:
        if word not in self.cases:
            raise _unknown_case(word, self.cases)
        return IntegerAttr(self.cases.index(word), self.type)

    def word(self, op: Operation, name: str) -> str:
        return self.cases[op.integer(name)]


# How an atomic update or a parallel reduction combines two values.
COMBINING_KINDS = IntegerEnum(
    "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori"
)
