"""Collects changes to a document's ops, and makes them in its text."""

import re
from collections.abc import Callable
from itertools import pairwise
from textwrap import dedent
from typing import Generic, TypeVar

from padopt.editing.attributes import make_attribute, read_attribute
from padopt.editing.respelling import Change, respell
from padopt.ir import Operation, Value
from padopt.schema import Registry
from padopt.text.edits import Edit, apply_edits
from padopt.text.limits import deep_stack
from padopt.text.source import Source, to_byte_text, to_readable

D = TypeVar("D")

_VALUE_NAME = re.compile(r"%(?:\d+|[A-Za-z_$.-][\w$.-]*)(?:#\d+)?", re.ASCII)
_MODULE = re.compile(r'"?(?:builtin\.)?module\b')
_REST_OF_LINE = re.compile(r"[ \t]*(?://[^\r\n]*)?(?=\r?\n|\Z)")


class TextEditor(Generic[D]):
    """`reread` parses a byte text, and gives its document and top-level op."""

    def __init__(
        self,
        module: Operation,
        source: Source,
        registry: Registry,
        reread: Callable[[str], tuple[D, Operation]],
    ) -> None:
        self._module = module
        self._source = source
        self._text = source.text
        self._registry = registry
        self._reread = reread
        self._line_end = "\r\n" if "\r\n" in source.text else "\n"
        self._edits: list[Edit] = []
        self._changes: dict[Operation, Change] = {}
        self._removed: set[Operation] = set()

    def set_attribute(
        self, op: Operation, name: str, value: object = None, *, text: str | None = None
    ) -> None:
        """Give the op a Python `value`, or MLIR `text`. With neither, remove the attribute."""
        name = to_byte_text(name)
        attribute = None
        if text is not None:
            attribute = read_attribute(to_byte_text(text), self._registry)
        elif value is not None:
            attribute = make_attribute(value, op.attributes.get(name), self._registry)
        self._change(op).attributes[name] = attribute

    def set_operand(self, op: Operation, index: int, value: Value | str) -> None:
        """`value` may be a name, such as that of an op that is being inserted."""
        self._check(op)
        index = range(len(op.operands))[index]
        if isinstance(value, str):
            if not _VALUE_NAME.fullmatch(value):
                raise ValueError(f"{value!r} is not the name of a value, such as '%x'")
            name, value = value, Value(op.operands[index].type, None)
            value.name = name
        elif not _is_in_scope(value, op):
            raise ValueError(f"{value.name} is not in scope at '{op.name}'")
        self._change(op).operands[index] = value

    def replace_uses(self, old: Value, new: Value | str) -> None:
        for user, index in old.uses:
            self.set_operand(user, index, new)

    def insert_before(self, op: Operation, text: str) -> None:
        self._check(op)
        lead = self._lead(op)
        gap = " " if lead.strip() else self._line_end + lead
        self._edits.append(Edit(op.start, op.start, self._indented(text, op) + gap))

    def insert_after(self, op: Operation, text: str) -> None:
        self._check(op)
        rest = _REST_OF_LINE.match(self._text, op.end)
        at, gap = (rest.end(), self._line_end + self._indent(op)) if rest else (op.end, " ")
        self._edits.append(Edit(at, at, gap + self._indented(text, op)))

    def replace(self, op: Operation, text: str) -> None:
        """`text` takes the place of the whole op, the names of its results included."""
        self._check(op)
        self._removed.add(op)
        self._edits.append(Edit(op.start, op.end, self._indented(text, op)))

    def erase(self, op: Operation) -> None:
        """A comment after the op stays."""
        self.replace(op, "")

    def text(self) -> str:
        """The edited text, unchecked."""
        return to_readable(self._without_emptied_lines(self._all_edits())[0], "surrogateescape")

    def apply(self) -> D:
        """The edited text as a new document. Raises `MlirError` if it isn't valid."""
        text, edits = self._without_emptied_lines(self._all_edits())
        document, module = self._reread(text)
        by_offset = {op.offset: op for op in module.walk() if op.start < op.end}
        for op, change in self._live_changes():
            shift = sum(len(e.new) - (e.end - e.start) for e in edits if e.end <= op.offset)
            if not _is_as_meant(by_offset.get(op.offset + shift), change.applied_to(op)):
                raise ValueError(f"the text of '{op.name}' can't say this change; use replace()")
        return document

    def _check(self, op: Operation) -> None:
        if self._module not in (op, *op.ancestors()):
            raise ValueError(f"this '{op.name}' belongs to another document")
        if op.start == op.end or (op.parent is None and not self._is_written_module(op)):
            raise ValueError(f"this '{op.name}' is implicit, so it has no text to edit")

    def _is_written_module(self, root: Operation) -> bool:
        inner = root.body.operations[:1] if root.regions[0].blocks else []
        return bool(_MODULE.match(self._text, root.offset)) and all(
            root.start < op.start for op in inner
        )

    def _change(self, op: Operation) -> Change:
        self._check(op)
        return self._changes.setdefault(op, Change())

    def _live_changes(self) -> list[tuple[Operation, Change]]:
        changes = self._changes.items()
        return [
            (op, each) for op, each in changes if self._removed.isdisjoint([op, *op.ancestors()])
        ]

    def _all_edits(self) -> list[Edit]:
        with deep_stack():
            respelt = [
                e for op, each in self._live_changes() for e in respell(self._text, op, each)
            ]
        edits = sorted([*self._edits, *respelt], key=lambda edit: edit[:2])
        for first, second in pairwise(edits):
            if second.start < first.end:
                line = self._source.position(second.start)[0]
                raise ValueError(f"two edits change the same text, on line {line}")
        return edits

    def _without_emptied_lines(self, edits: list[Edit]) -> tuple[str, list[Edit]]:
        """An erased op takes along the space after it, or the line that it had to itself."""
        text = self._text
        result: list[Edit] = []
        for index, (start, end, new) in enumerate(edits):
            if not new and any(op.start == start and op.end == end for op in self._removed):
                low = max(text.rfind("\n", 0, start) + 1, result[-1].end if result else 0)
                high = edits[index + 1].start if index + 1 < len(edits) else len(text)
                blank = re.compile(r"[ \t]*(\r?\n)?").match(text, end, high)
                assert blank is not None
                is_alone = not text[low:start].strip() and text[low - 1 : low] in ("", "\n")
                if blank[1] and (is_alone or low < start):
                    start = low + len(text[low:start].rstrip())
                end = blank.end() if is_alone or not blank[1] else blank.start(1)
            result.append(Edit(start, end, new))
        return apply_edits(text, result), result

    def _lead(self, op: Operation) -> str:
        return self._text[self._text.rfind("\n", 0, op.start) + 1 : op.start]

    def _indent(self, op: Operation) -> str:
        lead = self._lead(op)
        return lead[: len(lead) - len(lead.lstrip(" \t"))]

    def _indented(self, text: str, op: Operation) -> str:
        lines = dedent(to_byte_text(text).replace("\r\n", "\n")).strip("\n").split("\n")
        return self._line_end.join(
            [lines[0], *(line and self._indent(op) + line for line in lines[1:])]
        )


def _is_in_scope(value: Value, op: Operation) -> bool:
    region = value.block.parent if value.block else None
    around = [each.parent.parent for each in (op, *op.ancestors()) if each.parent]
    return value.name is not None and region in around


def _is_as_meant(got: Operation | None, meant: Operation) -> bool:
    if got is None or got.name != meant.name:
        return False
    if got.opaque:
        return True  # its text was changed directly
    names = [[(v.name or "").removesuffix("#0") for v in op.operands] for op in (got, meant)]
    # By their text, since a `distinct` attribute is a new one on each parse.
    texts = [{name: str(value) for name, value in op.attributes.items()} for op in (got, meant)]
    return names[0] == names[1] and texts[0] == texts[1]
