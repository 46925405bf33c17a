"""Turns a pack's entries for constraints, enums, types and attributes into the schema's rows."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache
from typing import Any, NoReturn

from padopt.dialects.shared.constraints import UNIT_PROPERTY
from padopt.ir import Attribute, Type
from padopt.ir.attributes import ArrayAttr, DenseArrayAttr, FloatAttr, IntegerAttr, StringAttr
from padopt.ir.node import Node, Speller
from padopt.ir.types import FloatType, IndexType, IntegerType, wrap
from padopt.packs.classes import CLASSES, DENSE_ARRAYS
from padopt.packs.configured import Configured, directives_in, misfit
from padopt.packs.expressions import Evaluate, Expression, compile_expression
from padopt.packs.pack import Corrupt, Entry, Pack, checked
from padopt.packs.supplements import supplement_for
from padopt.schema import (
    UNKNOWN_SYNTAX,
    AttrConstraint,
    Handwritten,
    Registry,
    TypeConstraint,
    ValueSyntax,
)
from padopt.schema.traits import (
    LAYOUT,
    LEARNED,
    MEMREF_ELEMENT,
    NO_TRAITS,
    SHAPED,
    TYPED,
    VECTOR_ELEMENT,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats import values
from padopt.syntax.formats.directives import UNKNOWN
from padopt.syntax.formats.enums import BitEnum, Enum, IntegerEnum, NamedEnum, PropertyEnum
from padopt.syntax.formats.language import FormatError, PastLimit
from padopt.syntax.formats.nodes import AttrDef, Stripped, TypeDef
from padopt.text import limits
from padopt.text.source import to_byte_text

_PLAIN = {"boolean": values.Boolean, "float": values.Float, "string": values.String}

_defaults_in_progress = ContextVar("defaults_in_progress", default=0)


class _StrippedLater(ValueSyntax):
    """A type or attribute may hold one of its own kind, so a parameter's is found on first use."""

    def __init__(self, find: Callable[[], TypeDef | AttrDef]) -> None:
        self._find = find

    @cached_property
    def _stripped(self) -> Stripped:
        return Stripped(self._find())

    def qualified(self) -> ValueSyntax:
        return self._stripped.qualified()

    def is_next(self, cursor: Cursor) -> bool:
        with cursor.reader.nesting.at(cursor.position):
            return self._stripped.is_next(cursor)

    def read(self, cursor: Cursor) -> Any:
        start, node = cursor.position, self._stripped.read(cursor)
        if cursor.position == start:  # or else no text at all could stand for millions of them
            raise cursor.unexpected(f"expected '{self._stripped.definition.name}'")
        return node

    def spell(self, speller: Speller, value: Any) -> str:
        return self._stripped.spell(speller, value)


class _OnlyWithItsName(values.AnyType):
    def read(self, cursor: Cursor) -> Type:
        if cursor.peek() != "!":
            cursor.reader.lack("the short form of this type", cursor.position, False)
        return cursor.type()


class Values:
    """Each method raises `Corrupt` for an entry that is malformed."""

    def __init__(self, pack: Pack, registry: Registry, configured: Configured) -> None:
        self._configured = configured
        self.pack = pack
        self.registry = registry
        self.type_constraint = cache(self._type_constraint)
        self.attribute_constraint = cache(self._attribute_constraint)

    def expression(self, expression: Expression) -> Evaluate:
        return compile_expression(expression, self._make)

    def definition(self, name: object, is_type: bool) -> TypeDef | AttrDef:
        """One that no pack declares is carried as text."""
        name = checked(name, str, "a name")
        prefix, _, mnemonic = name.partition(".")
        dialect = self.registry.dialect(prefix)
        found = dialect and (dialect.types if is_type else dialect.attributes).get(mnemonic)
        if isinstance(found, TypeDef | AttrDef):
            return found
        return (TypeDef if is_type else AttrDef)(name, UNKNOWN_SYNTAX)

    def _make(self, name: object = "", *parameters: object) -> Node | None:
        definition = self.definition(str(name)[1:], str(name).startswith("!"))
        syntaxes = list(definition.parameters.values())
        is_plain = len(parameters) == len(syntaxes) and all(map(_can_hold, syntaxes, parameters))
        return definition(*parameters) if definition.is_readable and is_plain else None

    def _test(self, entry: Entry) -> Callable[[Any], bool]:
        """What can't be decided passes."""
        evaluate = self.expression(entry.fields.get("test"))
        return lru_cache(maxsize=256)(lambda node: evaluate(node) not in (False, 0))

    def _type_constraint(self, key: str) -> TypeConstraint:
        entry = self.pack.constraints.entry(key)
        class_ = CLASSES.get(entry.get("kind", str))
        only = self.expression(entry.fields.get("only"))(None)
        stripped = entry.get("stripped", str)
        plain = _OnlyWithItsName() if entry.get("needs-name", bool) else None
        return TypeConstraint(
            to_byte_text(entry.get("summary", str)),
            self._test(entry),
            kind=class_.kind if class_ and not class_.is_open else Type,
            only=only if isinstance(only, Type) else None,
            syntax=Stripped(self.definition(stripped, True)) if stripped else plain,
        )

    def _attribute_constraint(self, key: str) -> AttrConstraint:
        entry = self.pack.constraints.entry(key)
        kind, written = entry.get("kind", str), entry.get("syntax", list)
        if written == ["flag"]:
            return UNIT_PROPERTY._replace(
                default=None, optional=True, implied=UNIT_PROPERTY.default
            )
        class_ = CLASSES.get(kind, CLASSES["Attribute"])
        syntax = self._attribute_syntax(written, kind, entry.get("property", bool))
        constraint = AttrConstraint(
            to_byte_text(entry.get("summary", str)),
            Attribute if class_.is_open else class_.kind,
            self._test(entry),
            entry.get("optional", bool),
            is_class=lambda attribute: class_.holds(attribute) is not False,
            syntax=syntax,
            is_property=entry.get("property", bool),
        )
        if isinstance(syntax, IntegerEnum):
            constraint = constraint._replace(
                kind=IntegerAttr, accepts=syntax.constraint.accepts, is_class=True
            )
            if constraint.is_property:
                constraint = constraint._replace(
                    kind=Attribute, accepts=lambda each: syntax.word(each) is not None
                )
        elif isinstance(syntax, Stripped):
            constraint = constraint._replace(is_class=True)
        # A format prints only what is of the class, whatever the predicate lets through.
        test, is_of_class = constraint.accepts, constraint.is_class
        if test and callable(is_of_class):
            constraint = constraint._replace(accepts=lambda each: is_of_class(each) and test(each))
        if "default" not in entry.fields:
            return constraint
        default = _attribute_for(self.expression(entry.fields["default"])(None), syntax, kind)
        if constraint.optional or default is None:
            return constraint._replace(optional=True, implied=default)
        return constraint._replace(default=default)

    def _attribute_syntax(
        self, written: list[Any], kind: str, is_property: bool
    ) -> ValueSyntax | None:
        if not written:
            return values.DenseList(DENSE_ARRAYS[kind]) if kind in DENSE_ARRAYS else None
        form, first, second, third = [*written, None, None, None][:4]
        if form == "symbol-name":
            return values.SymbolName()
        if form == "stripped":
            return Stripped(self.definition(first, False))
        type_ = self.expression(second if form == "enum" else first)(None)
        if form == "enum" and isinstance(type_, IntegerType):
            enum = self._enum(first)
            if isinstance(third, str):
                return NamedEnum(enum, type_, third)
            return (PropertyEnum if is_property else IntegerEnum)(enum, type_)
        return (
            values.AnyAttribute(type_) if form == "typed" and isinstance(type_, Type) else UNKNOWN
        )

    def _enum(self, key: object) -> Enum:
        entry = self.pack.enums.entry(key)
        cases = {to_byte_text(w): checked(n, int, "a case") for w, n, *_ in entry.rows("cases", 2)}
        summary, class_name = (
            to_byte_text(entry.get(each, str)) for each in ("summary", "class-name")
        )
        if separator := entry.get("separator", str):
            if separator.strip() not in ("|", ","):
                raise Corrupt("a separator is malformed")
            return BitEnum(cases, summary, class_name, separator, entry.get("groups-first", bool))
        return Enum(cases, summary, class_name)

    def node(self, name: str, entry: Entry, is_type: bool) -> TypeDef | AttrDef:
        make = TypeDef if is_type else AttrDef
        # C++ can attach an interface to any type, so any may be an element.
        traits = LEARNED | VECTOR_ELEMENT | MEMREF_ELEMENT
        for key, trait in (("typed", TYPED), ("layout", LAYOUT), ("shaped", SHAPED)):
            traits |= trait if entry.get(key, bool) else NO_TRAITS
        if "format" in entry.fields:
            text, directives = entry.get("format", str), self._configured.directives_for(name)
            parameters = None
            try:
                parameters = {row[0]: self._syntax(row[1]) for row in entry.rows("parameters", 2)}
                definition = make(name, text, parameters, directives=directives, traits=traits)
                if definition.format:
                    return definition
            except PastLimit as problem:
                raise Corrupt(f"a format is refused: {problem}") from None
            except FormatError as problem:
                used = directives_in(text)
                if parameters is not None and used and directives.keys() >= {*used}:
                    return broken_node(name, misfit(used[0], problem), is_type)
        supplement = supplement_for(name) if is_type else None
        written = [each for each in supplement.types if each.name == name] if supplement else []
        return written[0] if written else make(name, UNKNOWN_SYNTAX, traits=traits)

    def _default(self, expression: Expression) -> object:
        """It may be another type, which has defaults of its own."""
        depth = _defaults_in_progress.get()
        if depth >= limits.DEFAULT_NESTING:
            raise Corrupt(f"defaults nest deeper than the limit of {limits.DEFAULT_NESTING}")
        token = _defaults_in_progress.set(depth + 1)
        try:
            return self.expression(expression)(None)
        finally:
            _defaults_in_progress.reset(token)

    def _syntax(self, written: object, depth: int = 0) -> ValueSyntax:
        """Of a parameter. Raises `FormatError` if it is C++."""
        form, first, second = [*checked(written, list, "a parameter"), None, None, None][:3]
        if depth > limits.FORMAT_NESTING or not isinstance(form, str):
            raise Corrupt("a parameter is malformed")
        if form in _PLAIN:
            return _PLAIN[form]()
        if form == "integer" and first in (8, 16, 32, 64):
            return values.Integer(int(first), bool(second))
        if form == "enum":
            return self._enum(first)
        if form == "list":
            return values.ListOf(self._syntax(first, depth + 1))
        if form == "optional":
            syntax, default = self._syntax(first, depth + 1), self._default(second)
            return values.Optional(syntax, default if _can_hold(syntax, default) else None)
        if form in ("stripped-type", "stripped-attribute"):
            name = checked(first, str, "a name")
            return _StrippedLater(lambda: self.definition(name, form == "stripped-type"))
        if form in ("type", "attribute") and (class_ := CLASSES.get(str(first))):
            if first in DENSE_ARRAYS:
                return values.DenseList(DENSE_ARRAYS[first])
            kind: Any = Node if class_.is_open else class_.kind
            return (
                values.AnyType(kind, str(first))
                if form == "type"
                else values.AnyAttribute(None, kind)
            )
        raise FormatError("a parameter's syntax is written in C++")


def _can_hold(syntax: ValueSyntax, value: object) -> bool:
    """Whether a parameter of this syntax could have been read as `value`."""
    if isinstance(syntax, values.Optional):
        return _can_hold(syntax.syntax, value)
    if isinstance(syntax, Enum):
        return isinstance(value, str) and value in syntax.cases
    if isinstance(syntax, values.ListOf):
        return value == ()
    kinds = {values.Integer: int, values.Boolean: int, values.String: str, values.AnyType: Type}
    return isinstance(value, kinds.get(type(syntax), ()))


def _attribute_for(value: Any, syntax: ValueSyntax | None, kind: str) -> Attribute | None:
    """The attribute that holds a plain default value."""
    type_ = syntax.type if isinstance(syntax, values.AnyAttribute) else None
    if isinstance(syntax, IntegerEnum):
        return syntax.attribute(value) if isinstance(value, str) else None
    if isinstance(syntax, Stripped):
        definition = syntax.definition
        enums = [each for each in definition.parameters.values() if isinstance(each, Enum)]
        value = enums[0].text(0) if enums and value == () else value  # C++'s `{}`
        fits = [_can_hold(each, value) for each in definition.parameters.values()] == [True]
        return definition(value) if fits and isinstance(definition, AttrDef) else None
    if isinstance(value, str):
        return StringAttr(to_byte_text(value)) if kind == "StringAttr" else None
    if isinstance(value, int) and isinstance(type_, IntegerType | IndexType):
        return IntegerAttr(
            wrap(int(value), type_.width, type_.signedness != "u" and type_.width > 1), type_
        )
    if isinstance(value, float) and isinstance(type_, FloatType):
        return FloatAttr.of(value, type_)
    if isinstance(value, tuple) and isinstance(element := DENSE_ARRAYS.get(kind), IntegerType):
        return DenseArrayAttr(element, value) if all(type(each) is int for each in value) else None
    return ArrayAttr(()) if value == () and kind == "ArrayAttr" else None


def broken_node(name: str, complaint: str, is_type: bool) -> TypeDef | AttrDef:
    def refuse(cursor: Cursor) -> NoReturn:
        raise cursor.error(f"'{name}' can't be read: {complaint}")

    return (TypeDef if is_type else AttrDef)(name, Handwritten(refuse, lambda *_: ""))
