"""Actions for the types and attributes of dialects, such as `!tosa.shape<4>`."""

from padopt.ir import Attribute, Type
from padopt.ir.attributes import OpaqueAttr
from padopt.ir.node import Node
from padopt.ir.types import NONE, OpaqueType
from padopt.schema.traits import LEARNED
from padopt.syntax.cursor import Cursor
from padopt.syntax.lalr.rules import action
from padopt.syntax.policy import Doubt, Lacking
from padopt.syntax.reader import Reader
from padopt.text.diagnostics import SYNTAX, Fault, Malformed

Span = tuple[int, int]

_ALLOW_THEM = (
    "created with unregistered dialect. If this is intended, please call "
    "allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the "
    "MLIR opt tool used"
)


def _split(text: str) -> tuple[str, str]:
    """The dialect and body of `!dialect.body` or `!dialect<body>`."""
    dialect, dot, _ = text[1:].partition("<")[0].partition(".")
    if dialect[:1] == "$" or not dialect.replace("$", "_").isidentifier():
        raise Malformed(f"invalid dialect namespace '\"{dialect}\"'")
    return dialect, text[len(dialect) + 2 : None if dot else -1]


def _read(reader: Reader, span: Span, type_: Type | None) -> Node:
    start, end = span
    text = reader.text[start:end]
    is_type, (name, body) = text[0] == "!", _split(text)
    dialect = reader.registry.dialect(name)
    if dialect is None:
        if not reader.options.allow_unregistered_dialect:
            shown = f'`!{name}<"{body}">` type' if is_type else f'#{name}<"{body}"> : '
            attribute = "" if is_type else f"'{type_ or NONE}' attribute"
            raise Malformed(f"{shown}{attribute} {_ALLOW_THEM}")
        return _as_text(is_type, name, body, type_)

    body_start = start + len(name) + 2
    cursor = Cursor(reader, body_start)
    mnemonic = cursor.take_word() or ""
    definitions, noun = (dialect.types, "type") if is_type else (dialect.attributes, "attribute")
    definition = definitions.get(mnemonic)
    is_unknown = definition is None and dialect.lists_all(noun)
    if is_unknown and not reader.is_other_spelling(text[0] + name, body_start):
        if not definitions:
            raise Malformed(f"dialect '{name}' provides no {noun} parsing hook")
        spacing = " " * is_type
        raise Malformed(f"unknown {spacing}{noun} `{mnemonic}` in dialect `{name}`")
    if definition is None or not definition.is_readable:
        return _as_text(is_type, name, reader.without_aliases(body), type_)
    try:
        node = definition.read_body(cursor, type_)
        body_end = body_start + len(body)
        is_bare = definition.traits >= LEARNED and not definition.positions  # so text adds nothing
        if cursor.end > body_end or (cursor.position < body_end and not is_bare):
            # mlir-opt passes over such text, and some projects' files count on that.
            kind = Lacking if definition.traits >= LEARNED else Fault
            message = f"unexpected text in '{text[0]}{definition.name}'"
            raise kind(message, min(cursor.position, body_end), SYNTAX)
    except (Doubt, Fault) as problem:
        # A dialect with a parser of its own may read more than its formats say.
        has_own_parser = definition.traits >= LEARNED and not dialect.lists_all(noun)
        is_faulty = isinstance(problem, Fault) and not (
            has_own_parser
            or isinstance(problem, Lacking)
            or reader.is_other_spelling(text[0] + definition.name, problem.diagnostic.offset)
        )
        if is_faulty:
            raise
        return _as_text(is_type, name, reader.without_aliases(body), type_)
    return node


def _as_text(is_type: bool, dialect: str, body: str, type_: Type | None) -> Node:
    if is_type:
        return OpaqueType(dialect, body)
    return OpaqueAttr(dialect, body, None if type_ is NONE else type_)


@action
def dialect_type(reader: Reader, _: str) -> Node:
    start, end = reader.start, reader.end
    if known := reader.known_types.get(reader.text[start:end]):
        return known
    type_ = _read(reader, (start, end), None)
    assert isinstance(type_, Type)
    reader.remember_type(reader.text[start:end], type_)
    return type_


@action
def dialect_attribute_text(reader: Reader, _: str) -> Span:
    return reader.start, reader.end


@action
def dialect_attribute(reader: Reader, span: Span, type_: Type | None) -> Attribute:
    attribute = _read(reader, span, type_)
    assert isinstance(attribute, Attribute)
    return attribute
