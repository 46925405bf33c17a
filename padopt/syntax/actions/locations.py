"""Actions for locations."""

from padopt.ir import Attribute
from padopt.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FileLocation,
    Location,
    NameLocation,
    fuse,
)
from padopt.syntax.actions.dialect_symbols import Span, dialect_attribute
from padopt.syntax.lalr.rules import action
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Malformed


@action
def deferred_location(reader: Reader, alias: str) -> Ref:
    return alias, reader.start


@action
def aliased_location(reader: Reader, alias: str) -> Location:
    attribute = reader.attribute_aliases.get(alias) or reader.undefined_alias(alias)
    if reader.doubts(attribute):
        return UNKNOWN_LOCATION
    if not isinstance(attribute, Location):
        raise Malformed(f"expected location, but found '{attribute}'")
    return attribute


@action
def dialect_location(reader: Reader, span: Span) -> Location:
    attribute = dialect_attribute(reader, span, None)
    if not reader.doubts(attribute):
        raise Malformed(f"expected location attribute, but got{attribute}")
    return UNKNOWN_LOCATION


@action
def unknown_location(reader: Reader) -> Location:
    return UNKNOWN_LOCATION


@action
def file_location(
    reader: Reader, file: str, line: int, column: int | None, end: tuple[int | None, int] | None
) -> Location:
    end_line, end_column = end or (None, column or 0)
    numbers = line, column or 0, line if end_line is None else end_line, end_column
    if max(numbers) >> 32:
        raise Malformed("expected a line or column number below 2^32")
    return FileLocation(file, *numbers)


@action
def name_location(reader: Reader, name: str, child: Location | None) -> Location:
    return NameLocation(name, child or UNKNOWN_LOCATION)


@action
def call_site_location(reader: Reader, callee: Location, caller: Location) -> Location:
    return CallSiteLocation(callee, caller)


@action
def fused_location(reader: Reader, metadata: Attribute | None, *parts: Location) -> Location:
    return fuse(parts, metadata)
