"""`--fix` and `--diff`: the upgrade of legacy ops, as edits that leave every other byte alone."""

import codecs
import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from padopt.ir import Operation
from padopt.lint.rule import Context
from padopt.rewrites.upgrade_legacy import PAD_TENSOR, renamings
from padopt.schema import Registry
from padopt.text.diagnostics import NEGATIVE_PADDING, VERIFIER
from padopt.text.source import to_byte_text

FIX, DIFF = "fix", "diff"

_CONTEXT_LINES = 3
_NO_LINE_END = "\n\\ No newline at end of file\n"
_INTO = re.compile(r"(?://.*+|[^{/])*?\](?://.*+|\s)*?([ \t]*into[ \t]*%[\w$.#-]+)")
_OUTPUT_SEGMENT = re.compile(r"[^{]*\{[^{}]*\boperandSegmentSizes *= *array<[^>]*(, *0)>")
_OLD_ATTRIBUTE = re.compile(r"\b(?:type *= *\(|operand_segment_sizes *= *dense|static_low *= *\[)")
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Edit(NamedTuple):
    """`new` takes the place of `length` characters of the file's byte text."""

    offset: int
    length: int
    new: str


def find_fixes(context: Context) -> dict[int, list[Edit]]:
    """The edits that upgrade each legacy op, by the offset at which the op is reported."""
    errors = {
        fault.offset for rule in (VERIFIER, NEGATIVE_PADDING) for fault in context.faults(rule)
    }
    fixes = {}
    for op in context.operations:
        names = renamings(op)
        if names and not any(
            _needs_more_than_a_name(each, context.registry, errors) for each, _ in names
        ):
            edits = [_renaming(context.source.text, *pair) for pair in names]
            edits += _without_output(context.source.text, op) if op.name == PAD_TENSOR else []
            if all(edits):
                fixes[op.offset] = [edit for edit in edits if edit]
    return fixes


def _needs_more_than_a_name(op: Operation, registry: Registry, errors: set[int]) -> bool:
    """An op that moved may have changed too, so it must be known to be valid as the new one."""
    has_moved = op.spelling is not None and not registry.modern_name(op.spelling, "", False)
    return op.opaque or (op.faulty and (has_moved or op.offset in errors))


def _renaming(text: str, op: Operation, name: str) -> Edit | None:
    """None if the old name isn't there letter for letter, as with escapes in a quoted one."""
    old = op.spelling or op.name
    start = op.offset + text.startswith('"', op.offset)
    if start > op.offset and _OLD_ATTRIBUTE.search(text, start, op.end):
        return None  # the new name would need new attributes
    return Edit(start, len(old), name) if text.startswith(old, start) else None


def _without_output(text: str, op: Operation) -> list[Edit | None]:
    """`tensor.pad` has no `into %output`, and in the generic form no segment for one."""
    is_generic, has_output = text.startswith('"', op.offset), bool(op.group("output"))
    if is_generic == has_output:
        return [None] * is_generic
    found = (_OUTPUT_SEGMENT if is_generic else _INTO).match(text, op.offset, op.end)
    return [found and Edit(found.start(1), len(found[1]), "")]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for offset, length, new in sorted(set(edits)):
        pieces += text[done:offset], new
        done = offset + length
    return "".join([*pieces, text[done:]])


def encode_like(original: bytes, text: str) -> bytes:
    """The byte text, with the encoding and the byte-order mark of the file that it came from."""
    data = text.encode("latin-1")
    if encoding := _UTF16.get(original[:2]):
        return original[:2] + data.decode("utf-8").encode(encoding)
    return codecs.BOM_UTF8 + data if original.startswith(codecs.BOM_UTF8) else data


def diff(path: str, before: str, after: str) -> bytes:
    """A unified diff of two byte texts, which `patch -p0` applies.

    An edit stays within its line, so the lines pair up; `difflib` would take quadratic time.
    """
    old, new = _lines(before), _lines(after)
    hunks: list[range] = []
    for number in [n for n, line in enumerate(old) if line != new[n]]:
        start, stop = max(number - _CONTEXT_LINES, 0), min(number + _CONTEXT_LINES + 1, len(old))
        hunks.append(range(hunks.pop().start if hunks and start <= hunks[-1].stop else start, stop))
    lines = [f"{mark} {to_byte_text(path)}\n" for mark in ("---", "+++")]
    for hunk in hunks:
        span = f"{hunk.start + 1},{len(hunk)}"
        lines.append(f"@@ -{span} +{span} @@\n")
        for is_same, group in groupby(hunk, lambda n: old[n] == new[n]):
            numbers = list(group)
            lines += [(" " if is_same else "-") + old[n] for n in numbers]
            lines += [] if is_same else ["+" + new[n] for n in numbers]
    ended = (line if line[-1] == "\n" else line + _NO_LINE_END for line in lines)
    return "".join(ended).encode("latin-1")


def _lines(text: str) -> list[str]:
    """Not `splitlines`, which also splits at bytes that occur inside UTF-8 characters."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
