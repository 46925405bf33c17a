"""What the editor shows for the name or the op under the cursor, as Markdown."""

import io
import re

from padopt.analysis.frames import LARGEST_SIZE, width_of
from padopt.analysis.operators import signed_range
from padopt.analysis.run import analyse
from padopt.analysis.state import State, Watcher
from padopt.explain.entries import explain
from padopt.ir import Operation, Value
from padopt.ir.types import UNKNOWN
from padopt.server.snapshot import Snapshot
from padopt.syntax.index import BLOCK, VALUE, Entity
from padopt.text.excerpts import printable
from padopt.text.spans import Span

_WIDTH = 100
_LONGEST = 400  # characters of a type or a definition
_MOST_ENTRIES = 5  # an op has one for each chain of calls


def hover(snapshot: Snapshot, offset: int) -> tuple[str, Span] | None:
    chunk = snapshot.chunk_at(offset)
    if chunk is None:
        return None
    index = snapshot.read(chunk)
    if found := index.at(offset):
        span, entity = found
        text = (
            _value(snapshot, index.module, entity, span)
            if entity.values
            else _definition(snapshot, entity)
        )
        return (text, span) if text else None
    op = index.extents.op_at(offset)
    line = snapshot.source.position(offset)[0]
    if (
        op is None
        or offset < op.offset
        or (op.regions and snapshot.source.position(op.offset)[0] != line)
    ):
        return None
    text = _explanation(snapshot, op)
    return (text, Span(op.offset, op.offset + len(op.spelling or op.name))) if text else None


def without_markdown(text: str) -> str:
    """Fences are all the markup there is."""
    return re.sub(r"(?ms)^(`{3,})\w+\n(.*?)\n\1$", r"\2", text)


def _fenced(text: str, language: str) -> str:
    fence = "`" * 3
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"


def _code(byte_text: str) -> str:
    return _fenced(printable(byte_text[:_LONGEST]) + "…" * (len(byte_text) > _LONGEST), "mlir")


def _definition(snapshot: Snapshot, entity: Entity) -> str | None:
    if entity.definition is None or entity.kind in (VALUE, BLOCK):
        return None
    start = entity.op.start if entity.op else entity.definition.start
    line = snapshot.source.text[start : start + _LONGEST + 1].partition("\n")[0]
    return _code(line.rstrip("\r {"))


def _value(snapshot: Snapshot, module: Operation, entity: Entity, span: Span) -> str:
    after = snapshot.source.text[span.end : span.end + 8]
    number = after[1 : len(after) - len(after[1:].lstrip("0123456789"))] if after[:1] == "#" else ""
    values = entity.values[int(number) : int(number) + 1] if number else entity.values
    types = ", ".join("?" if value.type is UNKNOWN else str(value.type) for value in values)
    text = _code(f"%{entity.name}{number and '#'}{number} : {types}")
    known = _known_range(module, values[0]) if len(values) == 1 else None
    return f"{text}\n\n{known}" if known else text


class _Range(Watcher):
    """Notes a value's extremes each time that the walk has just passed its definition."""

    def __init__(self, value: Value, following: Operation) -> None:
        self._value = value
        self._following = following
        self.extremes: list[tuple[int | None, int | None]] = []

    def see(self, state: State, op: Operation) -> None:
        if op is self._following:
            term = state.frame.integer(self._value)
            is_exact = not state.may_wrap
            self.extremes.append(
                state.solver.extremes((term, term), state.path) if is_exact else (None, None)
            )


def _known_range(module: Operation, value: Value) -> str | None:
    width, block, op = width_of(value.type), value.block, value.defining_op
    if width is None or block is None:
        return None
    following = block.operations[block.operations.index(op) + 1 if op else 0 :]
    if not following:
        return None
    watcher = _Range(value, following[0])
    analyse(list(module.walk()), watcher=watcher)
    widest = (0, 1) if width == 1 else signed_range(width)
    least = min(
        (widest[0] if low is None else low for low, _ in watcher.extremes), default=widest[0]
    )
    most = max(
        (widest[1] if high is None else high for _, high in watcher.extremes), default=widest[1]
    )
    if least == most:
        return f"Always {least}."
    # A bound that far out comes from the type, or from what the analysis assumes of any size.
    far = min(widest[1] // 2, LARGEST_SIZE // 2) if width >= 32 else widest[1]
    if least <= (-far if width >= 32 else widest[0]):
        return None if most >= far else f"At most {most}."
    return f"At least {least}." if most >= far else f"From {least} to {most}."


def _explanation(snapshot: Snapshot, op: Operation) -> str | None:
    from rich.console import Console

    from padopt.explain.render import render

    position = snapshot.source.position(op.offset)
    entries = explain(snapshot.source, snapshot.project.registry, position[0])
    output = io.StringIO()
    console = Console(file=output, width=_WIDTH, color_system=None, force_terminal=False)
    for entry in [e for e in entries if (e["line"], e["column"]) == position][:_MOST_ENTRIES]:
        console.print(render("", entry))
    prefix = f":{position[0]}:{position[1]}: "
    rows = [row.rstrip().removeprefix(prefix) for row in output.getvalue().splitlines()]
    return _fenced("\n".join(rows).rstrip(), "text") if rows else None
