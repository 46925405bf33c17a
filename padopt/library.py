"""The library's interface: ordinary strings in and out, and one exception for all bad input."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from padopt.compare.verdicts import Comparison, Criteria
from padopt.dialects import built_in_registry, without_dialects
from padopt.editing.editor import TextEditor
from padopt.execute.settings import Settings
from padopt.execute.stops import Stop, Unsupported
from padopt.ir import Attribute, Operation, Value
from padopt.ir.builder import clone
from padopt.ir.elements import DenseResourceAttr
from padopt.ir.node import nodes_within
from padopt.options import ParseOptions, PrintOptions, VerifyOptions
from padopt.pads import Pad, pads_in
from padopt.queries import (
    GET_GLOBAL,
    LoopNest,
    Signature,
    loop_nest_of,
    numbers_of,
    signature_of,
    users_of,
)
from padopt.rewrites import REWRITES, Input
from padopt.schema import Registry
from padopt.syntax.index import Entity, SourceIndex
from padopt.syntax.parser import parse_chunk
from padopt.syntax.printer import print_op
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.edits import apply_edits
from padopt.text.excerpts import printable
from padopt.text.limits import deep_stack
from padopt.text.source import (
    Source,
    UnreadableInput,
    decode,
    to_byte_text,
    to_readable,
    with_line_feeds,
)
from padopt.text.spans import Span
from padopt.text.spelling import unknown_name
from padopt.verify import verify as find_errors
from padopt.verify.reading import Part, read_leniently

if TYPE_CHECKING:
    from numpy.typing import NDArray

Packs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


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


class Finding(NamedTuple):
    """What the linter reports. Lines and columns are as in a `Message`."""

    file: str
    line: int
    column: int
    severity: str
    rule: str
    text: str
    notes: tuple[Message, ...] = ()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text} [{self.rule}]"


class MlirError(Exception):
    """The input is not valid MLIR. `diagnostics` holds one message or more."""

    def __init__(self, diagnostics: Sequence[Message]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Document:
    """A parsed text, made by `parse` or `parse_file`. `module` is its top-level op."""

    def __init__(
        self,
        module: Operation,
        origin: Input,
        reparse: "Callable[[str], Document] | None" = None,
        errors: Sequence[Diagnostic] | None = None,
    ) -> None:
        """Without `reparse`, the IR is no longer the text's. `errors` are a tolerant reading's."""
        self.module = module
        self._origin = origin
        self._source = origin.source
        self._reparse = reparse
        self._errors = errors
        self._is_verified = False

    @cached_property
    def text(self) -> str:
        """The text that was parsed, as it was written."""
        return to_readable(self._source.text, "surrogateescape")

    def verify(self) -> None:
        """Raise `MlirError` unless the IR is valid."""
        errors = self._errors
        if errors is None:
            with deep_stack():
                errors = find_errors(self.module, self._origin.registry, self._origin.verifying)
        if errors:
            raise MlirError([_message(error, self._source) for error in errors])
        self._is_verified = True

    def _verify_once(self) -> None:
        if not self._is_verified:
            self.verify()

    def _check_is_read_in_full(self) -> None:
        for op in self.module.walk() if self._errors is not None else ():
            if op.opaque and self._source.text[op.offset] != '"':
                message = f"the syntax of '{op.name}' is unknown, so only its text can be edited"
                raise _error(Fault(message, op.offset), self._source)

    def to_text(self, *, generic: bool = False, debug_info: bool = False) -> str:
        """The IR as mlir-opt prints it. Only valid IR has a custom form, so that verifies first."""
        self._check_is_read_in_full()
        if not generic:
            self._verify_once()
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
        self._check_is_read_in_full()
        self._verify_once()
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
        return self.module.walk(name)

    def position(self, op: Operation) -> tuple[int, int]:
        """The line and byte column at which the op's name was written."""
        return self._source.position(op.offset)

    def span(self, op: Operation) -> Span:
        """Where the op stands in `text`, from the names of its results to its location."""
        start, end = self._written(op).start, op.end
        if len(self.text) == len(self._source.text):
            return Span(start, end)
        before = len(to_readable(self._source.text[:start], "surrogateescape"))
        return Span(before, before + len(self.text_of(op)))

    def text_of(self, op: Operation) -> str:
        """The op as it was written, with its regions."""
        return to_readable(self._source.text[self._written(op).start : op.end], "surrogateescape")

    def symbol(self, name: str) -> Operation:
        """The function, global or other op of this name; the outermost, if there are several."""
        symbols = [(each.name, each.op) for each in self._index.entities if each.op]
        found = [op for each, op in symbols if each == to_byte_text(name.removeprefix("@"))]
        if not found:
            raise ValueError(unknown_name("symbol", name, [to_readable(n) for n, _ in symbols]))
        return min(found, key=lambda op: len(list(op.ancestors())))

    def symbol_uses(self, symbol: Operation | str) -> list[Operation]:
        """The ops that name a symbol, in the order of the text."""
        return users_of(self._entity(symbol), self._index, self._source.chunks()[0])

    def renamed(self, symbol: Operation | str, name: str) -> "Document":
        """A copy in which a symbol and all its uses have another name. The rest of the text stays.

        Raises `ValueError` if the name is taken.
        """
        from padopt.editing.names import renaming

        with deep_stack():
            edits = renaming(
                self._index,
                self._entity(symbol),
                to_byte_text(name),
                lambda text: self._reread(text)._index,
            )
        return self._reread(apply_edits(self._source.text, edits))

    def extract(self, *ops: Operation | str) -> "Document":
        """A copy with only these ops or symbols, and what they need.

        Ops of a function stay in it. It then takes their inputs, and returns their results.
        """
        from padopt.reduce.extraction import extracted
        from padopt.reduce.specimen import Specimen

        chosen = [self.symbol(op) if isinstance(op, str) else self._written(op) for op in ops]
        if not chosen:
            raise ValueError("extract needs an op or the name of a symbol")
        self._verify_once()
        part = Part(self._source.chunks()[0], self.module, [], [])
        with deep_stack():
            text = extracted(Specimen([part], self._origin.registry), chosen)
        return self._reread(text)

    def signature(self, function: Operation | str) -> Signature:
        """The types of a function's `inputs` and `results`."""
        return signature_of(self.symbol(function) if isinstance(function, str) else function)

    def loop_nest(self, op: Operation) -> LoopNest | None:
        """The loops of a structured linalg op, named or generic. None for any other op."""
        self._verify_once()
        return loop_nest_of(op)

    def constants(self) -> list[Operation]:
        """The constants and globals whose numbers the text holds, for `array`."""
        from padopt.execute.constants import is_elided

        held = [(op, numbers_of(op)) for op in self.module.walk() if op.name != GET_GLOBAL]
        return [op for op, numbers in held if numbers and not is_elided(numbers, self.module)]

    def array(self, constant: Operation | Value, attribute: str | None = None) -> "NDArray[Any]":
        """The numbers of a constant or a global, or those of one attribute. It is read-only."""
        op = constant.defining_op if isinstance(constant, Value) else constant
        if op is None:
            raise ValueError("an argument is no constant")
        numbers = op.all_attributes().get(attribute) if attribute else numbers_of(op)
        if numbers is None:
            raise ValueError(f"'{op.name}' has no {repr(attribute) if attribute else 'numbers'}")
        return self._array(numbers, op)

    def resources(self) -> "dict[str, NDArray[Any]]":
        """Each resource that the text holds, in the type of its first use, or else as bytes."""
        from padopt.execute.constants import bytes_of

        blobs = self.module.resources.blobs if self.module.resources else {}
        arrays = {key: bytes_of(blob) for key, blob in blobs.items()}
        for op in reversed(list(self.module.walk())) if blobs else ():
            for node in nodes_within(op.all_attributes().values()):
                if isinstance(node, DenseResourceAttr) and node.key in blobs:
                    arrays[node.key] = self._array(node, op)
        return {to_readable(key, "surrogateescape"): array for key, array in arrays.items()}

    def _array(self, numbers: Attribute, op: Operation) -> "NDArray[Any]":
        import numpy as np

        from padopt.execute.constants import data_of

        try:
            array = np.asarray(data_of(numbers, self.module))
        except Unsupported as problem:
            cause = str(problem).removeprefix("can't run: ")
            raise _error(
                op.error(cause if cause.startswith("has") else f"has no array: {cause}"),
                self._source,
            ) from None
        array.flags.writeable = False
        return array

    @cached_property
    def _index(self) -> SourceIndex:
        self._check_has_text()
        return SourceIndex(self._source.chunks()[0], self.module)

    def _entity(self, symbol: Operation | str) -> Entity:
        op = self.symbol(symbol) if isinstance(symbol, str) else self._written(symbol)
        for entity in self._index.entities:
            if entity.op is op:
                return entity
        raise ValueError(f"this '{op.name}' is no symbol")

    def _written(self, op: Operation) -> Operation:
        self._check_has_text()
        if self.module not in (op, *op.ancestors()):
            raise ValueError(f"this '{op.name}' belongs to another document")
        if not op.is_written:
            raise ValueError(f"this '{op.name}' is implicit, so it has no text")
        return op

    def _check_has_text(self) -> None:
        if self._reparse is None:
            raise ValueError("a rewritten document has no text to edit; parse its to_text() first")

    def _reread(self, text: str) -> "Document":
        assert self._reparse is not None
        try:
            return self._reparse(text)
        except MlirError as error:
            remark = "this position is in the edited text"
            noted = [
                each._replace(notes=(*each.notes, Message(*each[:3], "note", remark)))
                for each in error.diagnostics
            ]
            raise MlirError(noted) from None

    def pads(self) -> list[Pad]:
        """Every pad op, in the order of the text. The IR must be valid."""
        self._verify_once()
        return pads_in(self.module)

    def run(
        self,
        entry: str | None = None,
        *arguments: object,
        seed: int = Settings().seed,
        max_steps: int = Settings().max_steps,
        max_memory: int = Settings().max_memory,
    ) -> "tuple[NDArray[Any], ...]":
        """The results of a function, masked where undefined. Memref arguments change in place.

        Raises `MlirError` at a trap, a limit or an op that can't run.
        """
        from padopt.execute import calls
        from padopt.execute.arguments import call_in_place
        from padopt.execute.machine import Machine
        from padopt.execute.program import Program

        self._verify_once()
        program = Program(self.module)
        settings = Settings(seed, max_steps, max_memory)
        machine = Machine(program, settings, sys.stdout.write)
        try:
            function = calls.entry_of(self.module, entry)
            calls.prepare(program, function)
            if note := calls.note_on_weights(program, function, seed):
                warnings.warn(note, stacklevel=2)
            return call_in_place(machine, function, arguments)
        except (Fault, Stop) as error:
            fault = error if isinstance(error, Fault) else error.fault()
            raise _error(fault, self._source) from None

    def edit(self) -> "Editor":
        """Starts a set of changes to the text. This document never changes."""
        self._check_has_text()

        def reread(text: str) -> tuple[Document, Operation]:
            document = self._reread(text)
            return document, document.module

        return Editor(self.module, self._source, self._origin.registry, reread)


class Editor(TextEditor[Document]):
    """Changes to a document's text, made by `Document.edit`."""


def parse(
    text: str | bytes,
    *,
    name: str = "<string>",
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
    allow_unknown_ops: bool = False,
    dialects: Packs = (),
    unregister_dialects: Sequence[str] = (),
) -> Document:
    """Parse MLIR text, and verify it unless told not to. `name` is the file name in messages."""
    if isinstance(unregister_dialects, str):
        unregister_dialects = [unregister_dialects]
    registry = without_dialects(_registry(_paths(dialects)), unregister_dialects)
    verifying = VerifyOptions(allow_negative_padding)

    def read(source: Source) -> Document:
        errors = None
        try:
            with deep_stack():
                if allow_unknown_ops:
                    module, errors = read_leniently(source.chunks()[0], registry, verifying)
                else:
                    parsing = ParseOptions(allow_unregistered_dialect)
                    module = parse_chunk(source.chunks()[0], registry, parsing)
        except Fault as fault:
            raise _error(fault, source) from None
        origin = Input(source, registry, verifying)
        document = Document(module, origin, lambda new: read(Source(source.name, new)), errors)
        if verify:
            document.verify()
        return document

    return read(_source(text, name, "parse"))


def parse_file(
    path: str | os.PathLike[str],
    *,
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
    allow_unknown_ops: bool = False,
    dialects: Packs = (),
    unregister_dialects: Sequence[str] = (),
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
        allow_unknown_ops=allow_unknown_ops,
        dialects=dialects,
        unregister_dialects=unregister_dialects,
    )


def equiv(
    before: Document,
    after: Document,
    entry: str | None = None,
    *,
    seed: int = 0,
    rtol: float | None = None,
    atol: float | None = None,
) -> Comparison:
    """Run each public function of `before`, or `entry`, in both documents on the same inputs.

    Raises `MlirError` if a document is invalid, or if `before` has no such entry.
    """
    from padopt.compare.modules import compare_modules
    from padopt.compare.sides import Side

    before._verify_once()
    after._verify_once()
    old, new = (Side.of(each.module, each._source) for each in (before, after))
    try:
        return compare_modules(old, new, entry, Criteria(seed, rtol, atol))
    except Fault as fault:
        raise _error(fault, before._source) from None


def lint(
    text: str | bytes,
    *,
    name: str = "<string>",
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    fragments: bool = False,
    dialects: Packs = (),
) -> list[Finding]:
    """The findings of `padopt lint`, by position. The suffix of `name` decides the format."""
    from padopt.linter.checker import diagnose
    from padopt.project.config import Settings

    selected = None if select is None else _rule_names(select)
    packs = _paths(dialects)
    _registry(packs)  # so that a bad pack is an `MlirError`
    settings = Settings(
        select=selected, ignore=_rule_names(ignore), fragments=fragments, dialects=packs
    )
    source = _source(text, name, "lint")
    source = with_line_feeds(source.name, source.text)
    with deep_stack():
        found = [
            (_message(each, source), each.rule) for each in diagnose(source, settings, Counter())
        ]
    return sorted(
        {Finding(m.file, m.line, m.column, m.severity, rule, m.text, m.notes) for m, rule in found}
    )


def _rule_names(names: Iterable[str]) -> frozenset[str]:
    from padopt.linter.rules import RULES

    chosen = frozenset([names] if isinstance(names, str) else names)
    for name in sorted(chosen - RULES.keys()):
        raise ValueError(unknown_name("rule", name, RULES))
    return chosen


def format(text: str | bytes, *, name: str = "<string>", dialects: Packs = ()) -> str:
    """The text after `padopt format`. The suffix of `name` decides the format."""
    from padopt.formatter import format_source

    source, packs = _source(text, name, "format"), _paths(dialects)
    edits = format_source(source, _registry(packs) if packs else None).edits
    return to_readable(apply_edits(source.text, edits), "surrogateescape")


def _source(text: str | bytes, name: str, function: str) -> Source:
    if not isinstance(text, str | bytes):
        advice = "; see parse_file" if function == "parse" else ""
        raise TypeError(f"{function} takes str or bytes, not {type(text).__name__}{advice}")
    try:
        data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
        return Source(to_byte_text(name), decode(data))
    except (UnreadableInput, UnicodeError) as cause:
        raise MlirError([Message(name, 1, 1, "error", str(cause))]) from None


def _paths(dialects: Packs) -> tuple[str, ...]:
    listed = [dialects] if isinstance(dialects, str | os.PathLike) else dialects
    return tuple(os.fspath(each) for each in listed)


def _registry(paths: tuple[str, ...]) -> Registry:
    if not paths:
        return built_in_registry()

    from padopt.packs import PackError, load_registry

    try:
        return load_registry(paths)
    except PackError as error:
        raise MlirError([Message(error.path, 1, 1, "error", str(error))]) from None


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
