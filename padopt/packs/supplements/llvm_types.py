"""The llvm dialect's aggregate and function types. Inside them, its types drop their `!llvm.`."""

from typing import Any

from padopt.ir import Type
from padopt.ir.node import Speller, quote
from padopt.ir.parametrized import DialectType
from padopt.ir.types import OpaqueType
from padopt.packs.supplements.supplement import TYPE_TRAITS
from padopt.schema import Handwritten, ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import TypeDef
from padopt.syntax.formats.values import Integer

VOID = OpaqueType("llvm", "void")
_WITHOUT_DECLARATION = ("label", "metadata", "token", "void")


class _Inner(ValueSyntax):
    def read(self, cursor: Cursor) -> Type:
        if cursor.is_at_type():
            return cursor.type()
        start, word = cursor.position, cursor.word()
        if word in _WITHOUT_DECLARATION:
            return OpaqueType("llvm", word)
        dialect = cursor.reader.registry.dialect("llvm")
        definition = dialect.types.get(word) if dialect else None
        if not (definition and definition.is_readable):
            raise cursor.error(f"unknown LLVM type: {word}", start)
        type_ = definition.read_body(cursor)
        assert isinstance(type_, Type)
        return type_

    def spell(self, speller: Speller, value: Type) -> str:
        return speller[value].removeprefix("!llvm.")


_INNER = _Inner()


def _spell_list(speller: Speller, types: tuple[Type, ...], *more: str) -> str:
    return f"({', '.join([*[_INNER.spell(speller, each) for each in types], *more])})"


def _read_function(cursor: Cursor) -> tuple[Any, ...]:
    cursor.expect("<")
    result, start = _INNER.read(cursor), cursor.position
    read = cursor.bracketed("(", lambda: None if cursor.take("...") else _INNER.read(cursor))
    if not all(read[:-1]):
        raise cursor.error("expected ')' after '...'", start)
    cursor.expect(">")
    return result, tuple(filter(None, read)), None in read


def _spell_function(speller: Speller, function: DialectType) -> str:
    result, inputs, is_variadic = function.parameters
    return (
        f"<{_INNER.spell(speller, result)} {_spell_list(speller, inputs, *['...'] * is_variadic)}>"
    )


def _read_struct(cursor: Cursor) -> tuple[Any, ...]:
    """`kind` is empty, "packed", "opaque", or "self" where a named one refers to itself."""
    cursor.expect("<")
    name = cursor.take_string()
    if name is not None and cursor.take(">"):
        return name, "self", ()
    if name is not None:
        cursor.expect(",")
    kind = cursor.word() if cursor.next_word() in ("packed", "opaque") else ""
    if kind == "opaque" and name is None:
        raise cursor.error("only identified structs can be opaque")
    members = [] if kind == "opaque" else cursor.bracketed("(", lambda: _INNER.read(cursor))
    cursor.expect(">")
    return name, kind, tuple(members)


def _spell_struct(speller: Speller, struct: DialectType) -> str:
    name, kind, members = struct.parameters
    body = kind if kind == "opaque" else f"{kind} {_spell_list(speller, members)}".lstrip()
    parts = [quote(name)] if name is not None else []
    return f"<{', '.join(parts + [body] * (kind != 'self'))}>"


def _named(*names: str) -> dict[str, ValueSyntax]:
    return dict.fromkeys(names, ValueSyntax())


ARRAY = TypeDef(
    "llvm.array",
    "`<` $numElements `x` $elementType `>`",
    {"elementType": _INNER, "numElements": Integer(64, signed=False)},
    traits=TYPE_TRAITS,
)
FUNCTION = TypeDef(
    "llvm.func",
    Handwritten(_read_function, _spell_function),
    _named("returnType", "params", "varArg"),
    traits=TYPE_TRAITS,
)
STRUCT = TypeDef(
    "llvm.struct",
    Handwritten(_read_struct, _spell_struct),
    _named("name", "kind", "members"),
    traits=TYPE_TRAITS,
)


def member_at(type_: Type, position: tuple[int, ...]) -> Type | None:
    """None if there is no such place in it."""
    for index in position:
        if not isinstance(type_, DialectType):
            return None
        if ARRAY.holds(type_) and 0 <= index < type_["numElements"]:
            type_ = type_["elementType"]
        elif STRUCT.holds(type_) and 0 <= index < len(type_["members"]):
            type_ = type_["members"][index]
        else:
            return None
    return type_
