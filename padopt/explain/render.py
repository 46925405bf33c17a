"""An entry for people. Every string becomes a `Text`, so that nothing in it is read as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from padopt.explain.data import Explanation, IndexRange, Padded, Regrouped, SlidingWindow
from padopt.explain.picture import SOURCE, draw, is_padded
from padopt.text.excerpts import visible

_VERDICTS = {
    "safe": ("proved safe", "bold green"),
    "wrong": ("proved wrong", "bold red"),
    "unknown": ("unknown", "bold yellow"),
    "unreached": ("never runs", "bold"),
    "invalid": ("invalid", "bold red"),
}
_RANGE_HEADERS = "operand", "dim", "index", "range", "size", "verdict"
_PADDING_HEADERS = "dim", "low", "", "size", "", "high", "", "result", ""
_REGROUPING_HEADERS = "source", "elements", "result", "elements", "verdict"
_WINDOW_HEADERS = "dim", "kernel", "dilation", "stride", "windows", "left over"


def render(path: str, entry: Explanation) -> RenderableType:
    place = f"{path}:{entry['line']}:{entry['column']}: "
    name = f"{entry['op']}: " if entry["op"] else ""
    title = Text.assemble((visible(place + name), "bold"), _VERDICTS[entry["verdict"]])
    return Group(title, *[Padding.indent(part, 2) for part in _details(entry)], Text())


def _details(entry: Explanation) -> Iterator[RenderableType]:
    for call in entry["calls"]:
        yield Text(visible(f"in the call to {call['callee']} on line {call['line']}"))
    if entry["message"]:
        yield Text(visible(entry["message"]))
    for warning in entry["warnings"]:
        yield Text.assemble(("warning: ", "bold yellow"), visible(warning))
    for note in entry["notes"]:
        place = f"line {note['line']}: " * (note["line"] != entry["line"])
        yield Text(visible(place + note["message"]))
    if entry["loops"]:
        sizes = ", ".join(f"d{loop} < {size}" for loop, size in enumerate(entry["loops"]))
        yield Text(visible(f"loops: {sizes}" + " (no iterations)" * (0 in entry["loops"])))
    if entry["ranges"]:
        yield _table(_RANGE_HEADERS, map(_range_row, entry["ranges"]))
    if entry["regroupings"]:
        yield _table(_REGROUPING_HEADERS, map(_regrouping_row, entry["regroupings"]))
    if any(row["interior"] for row in entry["padding"]):
        headers = *_PADDING_HEADERS[:5], "interior", "", *_PADDING_HEADERS[5:]
        yield _table(headers, map(_interior_row, entry["padding"]))
    elif entry["padding"]:
        yield _table(_PADDING_HEADERS, map(_padding_row, entry["padding"]))
    if entry["pad_value"]:
        yield Text(visible(f"padded with {entry['pad_value']}"))
    for row in entry["unread"]:
        amount = f"{row['width']} of the {row['side']} padding"
        yield Text(f"never read: {amount} of dimension {row['dim']}")
    if entry["windows"]:
        yield _table(_WINDOW_HEADERS, map(_window_row, entry["windows"]))
    is_hlo = (entry["op"] or "").startswith("stablehlo.")
    if not entry["windows"] or (is_hlo and any(map(is_padded, entry["padding"]))):
        yield from _picture(entry["padding"], may_trim=is_hlo)


def _table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Text:
    """rich's own tables would take most of the time for a whole model."""
    cells = [headers, *([visible(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = [Text("  ".join(map(set_cell_size, row, widths)).rstrip()) for row in cells]
    lines[0].stylize("dim")
    for line, (*_, last) in zip(lines, cells, strict=True):
        if last in _VERDICTS:
            line.stylize(_VERDICTS[last][1], -len(last))
    return Text("\n").join(lines)


def _range_row(row: IndexRange) -> Sequence[object]:
    first, last = row["first"], row["last"]
    least, most = ("?" if end is None else end for end in (row["min"], row["max"]))
    index = first if first == last else f"{first} .. {last}"
    return row["operand"], row["dim"], index, f"{least} .. {most}", row["size"], row["verdict"]


def _regrouping_row(row: Regrouped) -> Sequence[object]:
    source, result = (
        " x ".join(map(str, sizes)) or "scalar" for sizes in (row["source"], row["result"])
    )
    return source, row["source_count"], result, row["result_count"], row["verdict"]


def _padding_row(row: Padded) -> Sequence[object]:
    total, result = row["total"], row["result"]
    is_false = isinstance(total, int) and isinstance(result, int) and total != result
    parts = row["low"], "+", row["size"], "+", row["high"], "="
    return (
        row["dim"],
        *parts,
        *((total, f"but the type says {result}") if is_false else (result, "")),
    )


def _interior_row(row: Padded) -> Sequence[object]:
    cells, size = _padding_row(row), row["size"]
    gaps = max(size - 1, 0) if isinstance(size, int) else f"({size} - 1)"
    return *cells[:5], f"{gaps} * {row['interior']}", "+", *cells[5:]


def _window_row(row: SlidingWindow) -> Sequence[object]:
    return row["dim"], row["kernel"], row["dilation"], row["stride"], row["count"], row["left_over"]


def _picture(padding: Sequence[Padded], may_trim: bool) -> Iterator[Text]:
    if picture := draw(padding, may_trim):
        cells = Text("\n".join(["", *picture.rows]), no_wrap=True)
        cells.highlight_words([SOURCE], "cyan")
        yield cells
        directions = ("down", "across")[-len(picture.dims) :]
        axes = [f"dim {dim} {way}" for dim, way in zip(picture.dims, directions, strict=True)]
        yield Text(", ".join(axes + ["not to scale"] * (not picture.to_scale)), "dim")
