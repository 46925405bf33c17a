"""A parsed text, as the library's users see it."""

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from padopt.editing.editor import TextEditor
from padopt.execute.settings import Settings
from padopt.execute.stops import Stop, Unsupported
from padopt.ir import Attribute, Operation, Value
from padopt.ir.builder import clone
from padopt.ir.elements import DenseResourceAttr
from padopt.ir.node import nodes_within
from padopt.messages import Message, MlirError, error_of, message_of
from padopt.options import PrintOptions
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
from padopt.syntax.index import Entity, SourceIndex
from padopt.syntax.printer import print_op
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.edits import apply_edits
from padopt.text.limits import deep_stack
from padopt.text.source import (
    to_byte_text,
    to_readable,
)
from padopt.text.spans import Span
from padopt.text.spelling import unknown_name
from padopt.verify import verify as find_errors
from padopt.verify.reading import Part

if TYPE_CHECKING:
    from numpy.typing import NDArray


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
            raise MlirError([message_of(error, self._source) for error in errors])
        self._is_verified = True

    def _verify_once(self) -> None:
        if not self._is_verified:
            self.verify()

    def _check_is_read_in_full(self) -> None:
        for op in self.module.walk() if self._errors is not None else ():
            if op.opaque and self._source.text[op.offset] != '"':
                message = f"the syntax of '{op.name}' is unknown, so only its text can be edited"
                raise error_of(Fault(message, op.offset), self._source)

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
            raise error_of(fault, self._source) from None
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
            raise error_of(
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
            raise error_of(fault, self._source) from None

    def edit(self) -> "Editor":
        """Starts a set of changes to the text. This document never changes."""
        self._check_has_text()

        def reread(text: str) -> tuple[Document, Operation]:
            document = self._reread(text)
            return document, document.module

        return Editor(self.module, self._source, self._origin.registry, reread)


class Editor(TextEditor[Document]):
    """Changes to a document's text, made by `Document.edit`."""
