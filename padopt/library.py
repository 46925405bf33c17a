"""The library's interface: ordinary strings in and out, and one exception for all bad input."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from padopt.dialects import built_in_registry
from padopt.ir import Operation
from padopt.ir.builder import clone
from padopt.options import ParseOptions, PrintOptions, VerifyOptions
from padopt.rewrites import REWRITES, Input
from padopt.syntax.parser import parse_chunk
from padopt.syntax.printer import print_op
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.excerpts import printable
from padopt.text.limits import deep_stack
from padopt.text.source import Source, UnreadableInput, decode, to_byte_text, to_readable
from padopt.verify import verify as find_errors


class Message(NamedTuple):
    """A diagnostic. Lines and columns count from 1, and columns count bytes."""

    file: str
    line: int
    column: int
    severity: str
    text: str
    notes: "tuple[Message, ...]" = ()

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text}"
        return "\n".join([head, *map(str, self.notes)])


class MlirError(Exception):
    """The input is not valid MLIR. `diagnostics` holds one message or more."""

    def __init__(self, diagnostics: Sequence[Message]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Document:
    """A parsed text, made by `parse` or `parse_file`. `module` is its top-level op."""

    def __init__(self, module: Operation, origin: Input) -> None:
        self.module = module
        self._origin = origin
        self._source = origin.source

    def verify(self) -> None:
        """Raise `MlirError` unless the IR is valid."""
        with deep_stack():
            errors = find_errors(self.module, self._origin.registry, self._origin.verifying)
        if errors:
            raise MlirError([_message(error, self._source) for error in errors])

    def to_text(self, *, generic: bool = False, debug_info: bool = False) -> str:
        """The IR as mlir-opt prints it. Only valid IR has a custom form, so that verifies first."""
        if not generic:
            self.verify()
        with deep_stack():
            text = print_op(self.module, PrintOptions(generic, debug_info), self._source)
        return to_readable(text, "surrogateescape")

    def rewritten(self, name: str, value: str | None = None) -> "Document":
        """A copy of this document after the command's `--name=value`, verified.

        Raises `MlirError` if the rewrite refuses an op. This document never changes.
        """
        rewrite = next((row for row in REWRITES if row.flag == name), None)
        if rewrite is None:
            known = ", ".join(row.flag for row in REWRITES)
            raise ValueError(f"there is no rewrite {name!r}; the rewrites are {known}")
        if not isinstance(value, str | None):
            raise TypeError(f"a rewrite's value is a str, not {type(value).__name__}")
        setting = rewrite.read(value)
        self.verify()
        try:
            with deep_stack():
                (module,) = clone([self.module], {})
                rewrite.apply(module, setting, self._origin)
        except Fault as fault:
            raise _error(fault, self._source) from None
        result = Document(module, self._origin)
        result.verify()
        return result

    def walk(self, name: str | None = None) -> Iterator[Operation]:
        """Every op, or every op of one name, in the order of the text."""
        return (op for op in self.module.walk() if name in (None, op.name))

    def position(self, op: Operation) -> tuple[int, int]:
        """The line and byte column at which the op's name was written."""
        return self._source.position(op.offset)


def parse(
    text: str | bytes,
    *,
    name: str = "<string>",
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
) -> Document:
    """Parse MLIR text, and verify it unless told not to. `name` is the file name in messages."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"parse takes str or bytes, not {type(text).__name__}; see parse_file")
    try:
        data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
        source = Source(to_byte_text(name), decode(data))
    except (UnreadableInput, UnicodeError) as cause:
        raise MlirError([Message(name, 1, 1, "error", str(cause))]) from None
    registry = built_in_registry()
    try:
        with deep_stack():
            parsing = ParseOptions(allow_unregistered_dialect)
            module = parse_chunk(source.chunks()[0], registry, parsing)
    except Fault as fault:
        raise _error(fault, source) from None
    document = Document(module, Input(source, registry, VerifyOptions(allow_negative_padding)))
    if verify:
        document.verify()
    return document


def parse_file(
    path: str | os.PathLike[str],
    *,
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
) -> Document:
    """`parse` for a file. Raises `OSError` if it can't be opened."""
    with open(path, "rb") as file:
        data = file.read()
    return parse(
        data,
        name=os.fspath(path),
        verify=verify,
        allow_unregistered_dialect=allow_unregistered_dialect,
        allow_negative_padding=allow_negative_padding,
    )


def _error(fault: Fault, source: Source) -> MlirError:
    return MlirError([_message(error, source) for error in (fault.diagnostic, *fault.further)])


def _message(diagnostic: Diagnostic, source: Source) -> Message:
    return Message(
        to_readable(source.name, "surrogateescape"),
        *source.position(diagnostic.offset),
        diagnostic.severity,
        printable(diagnostic.message),
        tuple(_message(note, source) for note in diagnostic.notes),
    )
