"""The file of a pack: JSON, sorted, with one declaration on each line."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from padopt.text import limits

T = TypeVar("T")

VERSION = 2
DEFAULT_NAME = "padopt-dialects.json"
_VERSION_KEY = "padopt-dialects"
_RELEARN = "run 'padopt learn' again"
_split_declarations = re.compile(rb'(\n    "[^"\\\n]*+": )(\{"[^\n]*\})(?=,?\r?\n)').split


class PackError(Exception):
    """A pack can't be used. The message names it, and says why."""

    def __init__(self, path: str, message: str) -> None:
        super().__init__(message)
        self.path = path


class NewerPack(PackError):
    """Its format is one that only a later padopt knows."""


class Corrupt(Exception):
    """One entry isn't what `padopt learn` writes."""

    def complaint(self, path: str) -> str:
        return f"{path} is corrupt: {self}; {_RELEARN}"


def checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise Corrupt(f"{what} is malformed")
    return value


def _size(value: object) -> int:
    """In bytes. JSON can spell half of a character, which has none."""
    try:
        return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())
    except UnicodeError:
        raise Corrupt("a string is not Unicode") from None


class Entry:
    """An object of a pack, whose fields are checked as they are asked for."""

    def __init__(self, fields: object, what: str) -> None:
        if isinstance(fields, bytes):  # a line that `_outline` left for later
            try:
                fields = json.loads(fields)
            except (ValueError, RecursionError):
                raise Corrupt(f"{what} is malformed") from None
        self.fields: dict[str, Any] = checked(fields, dict, what)

    def get(self, key: str, kind: type[T]) -> T:
        """A missing field is empty, or false."""
        return checked(self.fields[key], kind, f"'{key}'") if key in self.fields else kind()

    def entry(self, key: object) -> "Entry":
        """One declaration, or a part of one."""
        entry = Entry(self.fields.get(checked(key, str, "a name")), f"'{key}'")
        if _size(entry.fields) > limits.DECLARATION_BYTES:
            raise Corrupt(f"'{key}' is larger than the limit of {limits.DECLARATION_BYTES} bytes")
        return entry

    def section(self, key: str) -> "Entry":
        return Entry(self.fields.get(key, {}), f"'{key}'")

    def strings(self, key: str) -> list[str]:
        return [checked(each, str, f"'{key}'") for each in self.get(key, list)]

    def rows(self, key: str, length: int) -> list[list[Any]]:
        """Lists that start with a name. Each is filled up with None to `length`."""
        rows = [checked(row, list, f"'{key}'") for row in self.get(key, list)]
        if not all(row and isinstance(row[0], str) for row in rows):
            raise Corrupt(f"'{key}' is malformed")
        return [row + [None] * (length - len(row)) for row in rows]


class Pack:
    def __init__(self, path: str, contents: object) -> None:
        """Raises `PackError`."""
        self.path = path
        if not isinstance(contents, dict) or _VERSION_KEY not in contents:
            raise PackError(path, f"{path} is not a pack that 'padopt learn' wrote")
        if not isinstance(version := contents[_VERSION_KEY], int) or version < 1:
            raise PackError(path, Corrupt(f"'{_VERSION_KEY}' is not a version").complaint(path))
        if version > VERSION:
            raise NewerPack(
                path,
                f"{path} is from a newer padopt: its format is version {version}, and this one "
                f"reads up to {VERSION}. Upgrade padopt, or delete the pack and {_RELEARN}",
            )
        try:
            root = Entry(contents, "the pack")
            self.constraints = root.section("constraints")
            self.enums = root.section("enums")
            spellings = root.section("other-spellings")
            self.other_spellings = {key: spellings.strings(key) for key in spellings.fields}
            rules = root.section("other-rules")
            self.other_rules = {key: rules.strings(key) for key in rules.fields}
            listed = root.section("dialects")
            names = list(listed.fields)
            self._check_count(names)
            self.dialects = {name: listed.section(name) for name in names}
            for dialect in self.dialects.values():
                dialect.strings("incomplete")
                names += dialect.strings("names-only") + dialect.strings("whole-groups")
                for key in ("ops", "types", "attributes"):
                    names += dialect.section(key).fields
            self._check_count(names)
            _size(names)
        except Corrupt as problem:
            raise PackError(path, problem.complaint(path)) from None

    def _check_count(self, names: list[str]) -> None:
        if len(names) > limits.PACK_DECLARATIONS:
            limit = f"the limit of {limits.PACK_DECLARATIONS}"
            raise PackError(self.path, f"{self.path} has more declarations than {limit}")


def is_pack(path: str) -> bool:
    """Or was one, before a merge or an edit damaged it."""
    with open(path, "rb") as file:
        data = file.read(limits.PACK_BYTES).replace(b"\0", b"")  # which UTF-16 has many of
    has_key = re.search(rb'(?m)(?:^|[{,])\s*"%s"\s*:\s*\d' % _VERSION_KEY.encode(), data)
    return bool(has_key) and data.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(
        (b"{", b"<<<<<<<")
    )


def read_pack(path: str) -> Pack:
    return Pack(path, read_contents(path, _outline))


def _outline(data: bytes) -> object:
    """The JSON, with each declaration's line still as bytes, since a run needs few of them."""
    parts = _split_declarations(data)
    lines = parts[2::3][::-1]
    parts[2::3] = [b"NaN"] * len(lines)

    def next_line(constant: str) -> bytes:
        if not lines:
            raise ValueError(f"it holds a {constant} of its own")
        return lines.pop()

    return json.loads(b"".join(parts), parse_constant=next_line)


def read_contents(path: str, decode: Callable[[bytes], object] = json.loads) -> object:
    try:
        with open(path, "rb") as file:
            data = file.read(limits.PACK_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PackError(path, f"cannot read the pack {path}: {cause}") from None
    if len(data) > limits.PACK_BYTES:
        raise PackError(path, f"{path} is larger than the limit of {limits.PACK_BYTES} bytes")
    try:
        return decode(data)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.doc.startswith("<<<<<<<", error.pos):
            message = f"{path} has a merge conflict on line {error.lineno}; {_RELEARN}"
            raise PackError(path, message) from None
        raise PackError(path, Corrupt(error).complaint(path)) from None


def versioned(contents: dict[str, Any]) -> dict[str, Any]:
    return {_VERSION_KEY: VERSION, **contents}


def pack_bytes(contents: dict[str, Any]) -> bytes:
    """Each op, type, attribute, constraint and enum is one line, so that a diff shows just it."""

    def lines(value: Any, path: tuple[str, ...]) -> Iterator[str]:
        depth = 4 if path[:1] == ("dialects",) else 2
        if not isinstance(value, dict) or not value or len(path) == depth:
            yield json.dumps(value, sort_keys=True, separators=(",", ":"))
            return
        indent = " " * len(path)
        for place, key in enumerate(sorted(value, key=lambda key: (key != _VERSION_KEY, key))):
            yield f"{',' if place else '{'}\n{indent} {json.dumps(key)}: "
            yield from lines(value[key], (*path, key))
        yield f"\n{indent}}}"

    return "".join([*lines(versioned(contents), ()), "\n"]).encode()
