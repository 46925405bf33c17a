"""What a supplement holds, and the pieces that several of them use."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.attributes import IntegerAttr
from padopt.ir.node import Node
from padopt.ir.operation import Definition
from padopt.ir.parametrized import DialectAttr
from padopt.ir.unknowns import Opaque
from padopt.schema import ONE, Handwritten, OpDef, Registry, TypeConstraint
from padopt.schema.traits import LEARNED, MEMREF_ELEMENT, UNKNOWN_DEFAULT_DIALECT, VECTOR_ELEMENT
from padopt.schema.type_rules import Transform, TypeFollows
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, Fitting
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.formats.nodes import AttrDef, Stripped, TypeDef
from padopt.syntax.printer import NoCustomForm, Printer

TYPE_TRAITS = LEARNED | VECTOR_ELEMENT | MEMREF_ELEMENT


class Written(NamedTuple):
    """An op's whole syntax, and the names that its declaration must have for it.

    `keywords` are the attributes that must be enums.
    """

    read: Callable[[Cursor, Operation], None]
    print: Callable[[Printer, Operation], str]
    operands: str = ""
    attributes: str = ""
    keywords: str = ""
    regions: int = 0
    successors: int = 0

    def syntax_for(self, definition: OpDef) -> Handwritten | None:
        """Another version may have further operands, if it can do without them."""
        others = definition.operands.keys() - self.operands.split()
        fits = (
            definition.operands.keys() >= {*self.operands.split()}
            and all(definition.operands[name].arity != ONE for name in others)
            and definition.attributes.keys() >= {*self.attributes.split()}
            and all(_enum_of(definition, name) for name in self.keywords.split())
            and (len(definition.regions), len(definition.successors))
            == (self.regions, self.successors)
        )

        def print_(p: Printer, op: Operation) -> str:
            require(not any(map(op.group, others)))
            return self.print(p, op)

        return Handwritten(self.read, print_) if fits else None


class Supplement(NamedTuple):
    """`ops` and `default_dialects` go by the name after the dialect's.

    `implied_types` has the one type that meets a constraint, by the constraint's summary.
    `transforms` has the function that derives one type from another, by the rule's summary.
    """

    directives: Mapping[str, Directive | Fitting | str] = {}
    ops: Mapping[str, str | Written] = {}
    types: Sequence[TypeDef] = ()
    default_dialects: Mapping[str, str] = {}
    implied_types: Mapping[str, Callable[[Registry], Type | None]] = {}
    transforms: Mapping[str, Transform] = {}

    def prepare(self, definition: OpDef, registry: Registry) -> None:
        """Give a learned op what its format needs, before that is compiled."""

        def implied(constraint: TypeConstraint) -> TypeConstraint:
            make = None if constraint.only else self.implied_types.get(constraint.summary)
            return constraint._replace(only=make(registry)) if make else constraint

        definition.directives = {**definition.directives, **self.directives}
        definition.results = {name: implied(each) for name, each in definition.results.items()}
        for rule in definition.checks:
            if isinstance(rule, TypeFollows):
                rule.transform = self.transforms.get(rule.summary, rule.transform)
        short = definition.name.partition(".")[2]
        if definition.has(UNKNOWN_DEFAULT_DIALECT) and short in self.default_dialects:
            definition.default_dialect = self.default_dialects[short]
            definition.traits -= UNKNOWN_DEFAULT_DIALECT


def require(condition: object) -> None:
    """MLIR's verifier for the op is C++, so a printer can't count on what it would ensure."""
    if not condition:
        raise NoCustomForm


def learned_type(registry: Registry, name: str, *parameters: object) -> Type | None:
    """None if the pack has no such type, with that many parameters."""
    prefix, _, mnemonic = name.partition(".")
    dialect = registry.dialect(prefix)
    found = dialect.types.get(mnemonic) if dialect else None
    fits = isinstance(found, TypeDef) and found.is_readable
    return (
        found(*parameters)
        if isinstance(found, TypeDef) and fits and len(found.parameters) == len(parameters)
        else None
    )


def derived_type(derive: Callable[..., Type | None], message: str, place: int = 0) -> Directive:
    """A directive with no text. Its argument at `place` is a type that follows from the others."""

    def read(cursor: Cursor, *inputs: Any) -> tuple[Type]:
        if type_ := derive(*inputs):
            return (type_,)
        cursor.reader.give_up_if_doubted(*[each for each in inputs if isinstance(each, Opaque)])
        raise cursor.error(message, cursor.reader.op.offset)

    def print_(p: Printer, op: Operation, *arguments: Any) -> str:
        require(derive(*arguments[:place], *arguments[place + 1 :]) is arguments[place])
        return ""

    return Directive(read, print_)


def set_operands(op: Operation, **groups: Sequence[Value]) -> None:
    assert op.definition is not None
    ordered = [groups.get(name, ()) for name in op.definition.operands]
    if op.definition.segmented:
        op.set_operand_groups(*ordered)
    else:
        op.operands = [value for group in ordered for value in group]


def read_typed_operands(cursor: Cursor) -> tuple[list[Any], list[Type]]:
    """`(%a, %b : i8, i8)`, `()` or nothing."""
    if not cursor.take("("):
        return [], []
    refs, types = cursor.operands(), []
    if refs:
        cursor.expect(":")
        types = cursor.types()
    cursor.expect(")")
    return refs, types


def print_successor(p: Printer, block: Block, operands: Sequence[Value]) -> str:
    return p.successor(block) + (f"({p.typed_values(operands)})" if operands else "")


def read_attributes_with_keyword(cursor: Cursor, op: Operation) -> None:
    if cursor.take("attributes"):
        if not cursor.is_at("{"):
            cursor.expect("{", " in attribute dictionary")
        cursor.take_attributes(op)


def _enum_of(definition: Definition, name: str) -> Enum | None:
    syntax = definition.attributes[name].syntax if name in definition.attributes else None
    if isinstance(syntax, Stripped) and syntax.definition.is_readable:
        parameters = list(syntax.definition.parameters.values())
        return parameters[0] if len(parameters) == 1 and isinstance(parameters[0], Enum) else None
    return syntax.enum if isinstance(syntax, IntegerEnum) else None


def keyword_attribute(op: Operation, name: str, word: str) -> Attribute | None:
    """The value for one of the op's enum attributes, if the enum has that word."""
    assert op.definition is not None
    enum = _enum_of(op.definition, name)
    if enum is None or word not in enum.cases:
        return None
    syntax = op.definition.attributes[name].syntax
    if isinstance(syntax, IntegerEnum):
        return syntax.attribute(word)
    assert isinstance(syntax, Stripped) and isinstance(syntax.definition, AttrDef)
    return syntax.definition(word)


def take_keyword(cursor: Cursor, name: str, default: str | None = None) -> Attribute | None:
    assert cursor.op is not None
    if attribute := keyword_attribute(cursor.op, name, cursor.next_word() or "\0"):
        cursor.word()
        return attribute
    return None if default is None else keyword_attribute(cursor.op, name, default)


def read_keywords(cursor: Cursor, op: Operation, **defaults: str) -> None:
    """Enum attributes that stand as bare words, in this order, unless they have their defaults."""
    for name, default in defaults.items():
        if attribute := take_keyword(cursor, name, default):
            op.attributes[name] = attribute


def keyword_of(op: Operation, name: str, default: str = "") -> str:
    assert op.definition is not None
    attribute: Node | None = op.attributes.get(name)
    if attribute is None:
        return default
    syntax = op.definition.attributes[name].syntax
    if isinstance(attribute, IntegerAttr) and isinstance(syntax, IntegerEnum):
        return syntax.word(attribute) or ""
    if isinstance(attribute, DialectAttr) and _enum_of(op.definition, name):
        return str(attribute.parameters[0])
    raise NoCustomForm


def print_keywords(op: Operation, **defaults: str) -> str:
    words = [(keyword_of(op, name, default), default) for name, default in defaults.items()]
    return "".join(f" {word}" for word, default in words if word != default)


def bare_keyword(name: str, default: str | None = None) -> Directive:
    """An enum attribute as its word alone."""
    return Directive(
        lambda cursor: (take_keyword(cursor, name, default),),
        lambda p, op, _: keyword_of(op, name),
    )
