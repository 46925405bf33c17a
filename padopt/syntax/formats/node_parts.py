"""Compiles the format of a type or attribute. Its parts read into a dict of the parameters."""

from collections.abc import Mapping, Sequence
from typing import Any

from padopt.ir.node import Speller
from padopt.schema import ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats import language
from padopt.syntax.formats.directives import Directive, Directives, find_directive
from padopt.syntax.formats.language import Element, FormatError, Spacing
from padopt.syntax.formats.values import Optional

Values = dict[str, Any]


class Part:
    """By itself, text that is only printed."""

    def __init__(self, printed: str) -> None:
        self.printed = printed

    def read(self, cursor: Cursor, values: Values) -> None:
        pass

    def print(self, speller: Speller, values: Values) -> str:
        return self.printed

    def is_next(self, cursor: Cursor) -> bool:
        return True

    def try_read(self, cursor: Cursor, values: Values) -> bool:
        is_there = self.is_next(cursor)
        if is_there:
            self.read(cursor, values)
        return is_there

    def is_present(self, values: Values) -> bool:
        return False


class _Literal(Part):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at(self.printed.lstrip())

    def read(self, cursor: Cursor, values: Values) -> None:
        cursor.expect(self.printed.lstrip())


class _Parameter(Part):
    def __init__(self, space: str, name: str, syntax: ValueSyntax) -> None:
        super().__init__(space)
        self.name = name
        self.syntax = syntax
        self.is_optional = isinstance(syntax, Optional)

    def is_next(self, cursor: Cursor) -> bool:
        return self.syntax.is_next(cursor)

    def read(self, cursor: Cursor, values: Values) -> None:
        if not self.is_optional or self.is_next(cursor):
            values[self.name] = self.syntax.read(cursor)

    def print(self, speller: Speller, values: Values) -> str:
        if not self.is_present(values):
            return ""
        return self.printed + self.syntax.spell(speller, values[self.name])

    def is_present(self, values: Values) -> bool:
        syntax = self.syntax
        return not isinstance(syntax, Optional) or values[self.name] != syntax.default


class _Custom(Part):
    def __init__(
        self, space: str, directive: Directive, arguments: Sequence[tuple[_Parameter, bool]]
    ) -> None:
        super().__init__(space)
        self.directive = directive
        self.names = [parameter.name for parameter, _ in arguments]
        self.inputs = [parameter.name for parameter, is_ref in arguments if is_ref]
        self.outputs = [parameter for parameter, is_ref in arguments if not is_ref]
        self.name = self.names[0] if self.names else ""
        self.is_optional = all(output.is_optional for output in self.outputs)

    def try_read(self, cursor: Cursor, values: Values) -> bool:
        read = self.directive.read(cursor, *map(values.get, self.inputs))
        values.update(zip([output.name for output in self.outputs], read or (), strict=False))
        return read is not None

    def read(self, cursor: Cursor, values: Values) -> None:
        self.try_read(cursor, values)

    def print(self, speller: Speller, values: Values) -> str:
        return self.printed + self.directive.print(speller, *map(values.get, self.names))

    def is_present(self, values: Values) -> bool:
        return any(output.is_present(values) for output in self.outputs)


class _Params(Part):
    """Parameters in order, with commas between. The optional ones may be missing at the end."""

    def __init__(self, space: str, members: Sequence[_Parameter | _Custom]) -> None:
        super().__init__(space)
        self.members = members

    def is_next(self, cursor: Cursor) -> bool:
        return any(member.is_next(cursor) for member in self.members[:1])

    def read(self, cursor: Cursor, values: Values) -> None:
        for place, member in enumerate(self.members):
            if place and not cursor.take(","):
                if all(each.is_optional for each in self.members[place:]):
                    return
                cursor.expect(",")
            member.read(cursor, values)

    def print(self, speller: Speller, values: Values) -> str:
        texts = [self._entry(m, speller, values) for m in self.members if m.is_present(values)]
        return self.printed + ", ".join(texts)

    def _entry(self, member: _Parameter | _Custom, speller: Speller, values: Values) -> str:
        return member.print(speller, values)

    def is_present(self, values: Values) -> bool:
        return any(member.is_present(values) for member in self.members)


class _Struct(_Params):
    """`name = value`, in any order."""

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.next_word() is not None

    def read(self, cursor: Cursor, values: Values) -> None:
        unseen = {member.name: member for member in self.members}
        has_optional = any(member.is_optional for member in self.members)
        goes_on = self.is_next(cursor) or not has_optional
        while goes_on and (unseen or has_optional):
            if (key := cursor.take_word()) is None:
                raise cursor.unexpected("expected valid keyword; a struct names its parameters")
            cursor.expect("=")
            if (member := unseen.pop(key, None)) is None:
                raise cursor.error(f"duplicate or unknown struct parameter name: {key}")
            if isinstance(member, _Parameter):
                values[key] = member.syntax.read(cursor)
            else:
                member.read(cursor, values)
            if has_optional:
                goes_on = cursor.take(",")
            elif unseen:
                cursor.expect(",")
        for name, member in unseen.items():
            if not member.is_optional:
                raise cursor.error(f"struct is missing required parameter: {name}")

    def _entry(self, member: _Parameter | _Custom, speller: Speller, values: Values) -> str:
        return f"{member.name} = {member.print(speller, values)}"


class _Group(Part):
    def __init__(self, then: list[Part], otherwise: list[Part], first: int, anchor: Part) -> None:
        self.then = then
        self.otherwise = otherwise
        self.first, *self.rest = then[first:]
        self.anchor = anchor

    def is_next(self, cursor: Cursor) -> bool:
        return bool(self.otherwise) or self.first.is_next(cursor)

    def read(self, cursor: Cursor, values: Values) -> None:
        for part in self.rest if self.first.try_read(cursor, values) else self.otherwise:
            part.read(cursor, values)

    def print(self, speller: Speller, values: Values) -> str:
        is_then = self.anchor.is_present(values) == (self.anchor in self.then)
        return "".join(
            [p.print(speller, values) for p in (self.then if is_then else self.otherwise)]
        )


class NodeFormat:
    """Raises `FormatError`."""

    def __init__(
        self, text: str, parameters: Mapping[str, ValueSyntax], directives: Directives
    ) -> None:
        self._parameters = parameters
        self._directives = directives
        self._spacing = Spacing()
        self._bound: list[str] = []
        self.parts = self._sequence(language.parse_format(text, directives))
        for name, syntax in parameters.items():
            if name not in self._bound and not isinstance(syntax, Optional):
                raise FormatError(f"it leaves out '${name}'")

    def _sequence(self, elements: Sequence[Element]) -> list[Part]:
        return [self._part(element) for element in elements]

    def _part(self, element: Element) -> Part:
        kind, text = element.kind, element.text
        if kind == language.LITERAL:
            return _Literal(self._spacing.literal(text))
        if kind == language.SPACE:
            self._spacing.is_wanted = False
            self._spacing.after_punctuation |= not text
            return Part(text)
        if kind == language.GROUP:
            before, bound = vars(self._spacing).copy(), len(self._bound)
            then = self._sequence(element.parts[0])
            vars(self._spacing).update(before)
            branches = then, self._sequence(element.parts[1])
            for name in self._bound[bound:]:
                if not isinstance(self._parameters[name], Optional):
                    raise FormatError(f"'${name}' is in an optional group, but isn't optional")
            branch, place = language.anchor_of(element)
            return _Group(*branches, language.first_of(element.parts[0]), branches[branch][place])
        space = self._spacing.value()
        if kind == language.CALL and text == "params":
            return _Params(space, self._members([element]))
        if kind == language.CALL and text == "struct":
            return _Struct(space, self._members(element.arguments))
        return self._member(space, element)

    def _members(self, elements: Sequence[Element]) -> list[_Parameter | _Custom]:
        if [(each.kind, each.text) for each in elements] == [(language.CALL, "params")]:
            elements = [Element(language.VARIABLE, name) for name in self._parameters]
        return [self._member("", element) for element in elements]

    def _member(self, space: str, element: Element) -> _Parameter | _Custom:
        if element.kind != language.CUSTOM:
            return self._parameter(space, element)
        arguments = [
            (self._parameter("", each.only_argument() if is_ref else each), is_ref)
            for each in element.arguments
            if each.kind != language.TEXT
            for is_ref in [(each.kind, each.text) == (language.CALL, "ref")]
        ]
        return _Custom(
            space,
            find_directive(element, ["parameter"] * len(arguments), self._directives),
            arguments,
        )

    def _parameter(self, space: str, element: Element) -> _Parameter:
        if (element.kind, element.text) == (language.CALL, "qualified"):
            short = self._parameter(space, element.only_argument())
            return _Parameter(space, short.name, short.syntax.qualified())
        if element.kind != language.VARIABLE or element.text not in self._parameters:
            raise FormatError(f"it has no parameter '{element.text}'")
        self._bound.append(element.text)
        return _Parameter(space, element.text, self._parameters[element.text])
