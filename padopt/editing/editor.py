"""Collects changes to a document's ops, and makes them in its text."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from textwrap import dedent
from typing import Generic, TypeVar

from padopt.editing.attributes import make_attribute, read_attribute
from padopt.editing.respelling import Change, respell
from padopt.editing.survivors import Survivors, are_alike
from padopt.ir import Operation, Use, Value
from padopt.schema import Registry
from padopt.text.edits import Edit, apply_edits, offsets_after
from padopt.text.limits import deep_stack
from padopt.text.source import Source, to_byte_text, to_readable

D = TypeVar("D")

_VALUE_NAME = re.compile(r"%(?:\d+|[A-Za-z_$.-][\w$.-]*)(?:#\d+)?", re.ASCII)
_MODULE = re.compile(r'"?(?:builtin\.)?module\b')
_ENDS_IN_A_COMMENT = re.compile(r'(?:^|\n)(?:"(?:[^"\\\n]|\\.)*+"|[^"\n/]|/(?!/))*+//.*\Z')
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
            attribute = make_attribute(value, op, name, self._registry)
        self._change(op).attributes[name] = attribute

    def set_operand(self, op: Operation, index: int, value: Value | str) -> None:
        """`value` may be a name, such as that of an op that is being inserted."""
        self._check(op)
        if not -len(op.operands) <= index < len(op.operands):
            raise ValueError(f"'{op.name}' has no operand #{index}")
        index %= len(op.operands)
        if isinstance(value, str):
            if not _VALUE_NAME.fullmatch(value):
                raise ValueError(f"{value!r} is not the name of a value, such as '%x'")
            name, value = value, Value(op.operands[index].type, None)
            value.name = name
        elif not _is_in_scope(value, op):
            raise ValueError(f"{value.name} is not in scope at '{op.name}'")
        self._change(op).operands[index] = value

    def replace_uses(self, old: Value, new: Value | str) -> None:
        if old.block and (owner := old.block.parent_op):
            self._check_is_ours(owner)
        for user, index in self._uses.get(old, ()):
            self.set_operand(user, index, new)

    @cached_property
    def _uses(self) -> dict[Value, list[Use]]:
        """A value's own `uses` walks its region each time."""
        uses: dict[Value, list[Use]] = {}
        for op in self._module.walk():
            for position, value in enumerate(op.operands):
                uses.setdefault(value, []).append(Use(op, position))
        return uses

    def insert_before(self, op: Operation, text: str) -> None:
        self._check(op)
        lead = self._lead(op)
        gap = " " if lead.strip() else self._line_end + lead
        new = self._indented(text, op)
        self._edits.append(Edit(op.start, op.start, new + (self._break_after(new, op) or gap)))

    def insert_after(self, op: Operation, text: str) -> None:
        self._check(op)
        rest = _REST_OF_LINE.match(self._text, op.end)
        new = self._indented(text, op)
        if rest:
            self._edits.append(
                Edit(rest.end(), rest.end(), self._line_end + self._indent(op) + new)
            )
        else:
            self._edits.append(Edit(op.end, op.end, f" {new}{self._break_after(new, op)}"))

    def replace(self, op: Operation, text: str) -> None:
        """`text` takes the place of the whole op, the names of its results included."""
        self._check(op)
        self._removed.add(op)
        new = self._indented(text, op)
        new += "" if _REST_OF_LINE.match(self._text, op.end) else self._break_after(new, op)
        self._edits.append(Edit(op.start, op.end, new))

    def erase(self, op: Operation) -> None:
        """A comment after the op stays."""
        self.replace(op, "")

    def text(self) -> str:
        """The edited text, unchecked."""
        return to_readable(self._without_emptied_lines(self._all_edits())[0], "surrogateescape")

    def apply(self) -> D:
        """The edited text as a new document. Raises `MlirError` if it isn't valid.

        Raises `ValueError` unless each op that is kept has the operands and attributes meant.
        """
        text, edits = self._without_emptied_lines(self._all_edits())
        document, module = self._reread(text)
        kept = [op for op in self._module.walk() if self._is_written(op) and self._is_kept(op)]
        survivors = Survivors(kept, module, offsets_after(edits))
        for op, got in survivors.counterparts.items():
            meant = self._changes[op].applied_to(op) if op in self._changes else op
            survivors.check_operands(op, meant.operands)
            # An unknown op's attributes aren't read, and their text was changed directly.
            with deep_stack():
                is_as_meant = got.opaque or are_alike(got.attributes, meant.attributes)
            if not is_as_meant:
                raise ValueError(f"the text of '{op.name}' can't say this change; use replace()")
        return document

    def _is_written(self, op: Operation) -> bool:
        return op.start < op.end and (op.parent is not None or self._is_written_module(op))

    def _is_kept(self, op: Operation) -> bool:
        return not self._removed or self._removed.isdisjoint([op, *op.ancestors()])

    def _check_is_ours(self, op: Operation) -> None:
        if self._module not in (op, *op.ancestors()):
            raise ValueError(f"this '{op.name}' belongs to another document")

    def _check(self, op: Operation) -> None:
        self._check_is_ours(op)
        if not self._is_written(op):
            raise ValueError(f"this '{op.name}' is implicit, so it has no text to edit")

    def _is_written_module(self, root: Operation) -> bool:
        inner = root.body.operations[:1] if root.regions[0].blocks else []
        return bool(_MODULE.match(self._text, root.offset)) and all(
            root.start < op.start for op in inner
        )

    def _change(self, op: Operation) -> Change:
        self._check(op)
        return self._changes.setdefault(op, Change())

    def _all_edits(self) -> list[Edit]:
        changes = [(op, each) for op, each in self._changes.items() if self._is_kept(op)]
        with deep_stack():
            respelt = [edit for op, each in changes for edit in respell(self._text, op, each)]
        edits = sorted([*self._edits, *respelt], key=lambda edit: edit[:2])
        for first, second in pairwise(edits):
            if second.start < first.end:
                line = self._source.position(second.start)[0]
                raise ValueError(f"two edits change the same text, on line {line}")
        return edits

    def _without_emptied_lines(self, edits: list[Edit]) -> tuple[str, list[Edit]]:
        """An erased op takes along the space after it, or the line that it had to itself."""
        text = self._text
        removed = {(op.start, op.end) for op in self._removed}
        result: list[Edit] = []
        for index, (start, end, new) in enumerate(edits):
            if not new and (start, end) in removed:
                low = max(text.rfind("\n", 0, start) + 1, result[-1].end if result else 0)
                high = edits[index + 1].start if index + 1 < len(edits) else len(text)
                blank = re.compile(r"[ \t]*(\r?\n)?").match(text, end, high)
                assert blank is not None
                is_alone = not text[low:start].strip() and text[low - 1 : low] in ("", "\n")
                if blank[1] and (is_alone or low < start):
                    start = low + len(text[low:start].rstrip())
                end = blank.end() if is_alone or not blank[1] else blank.start(1)
                is_followed = end == high < len(text) and not blank[1]
                if is_alone and is_followed and edits[index + 1].new.startswith(self._line_end):
                    start = max(low - len(self._line_end), result[-1].end if result else 0)
            result.append(Edit(start, end, new))
        return apply_edits(text, result), result

    def _break_after(self, new: str, op: Operation) -> str:
        """What keeps a comment at the end of new text from taking in the rest of the line."""
        return self._line_end + self._indent(op) if _ENDS_IN_A_COMMENT.search(new) else ""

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
