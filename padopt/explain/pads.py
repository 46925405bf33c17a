"""What there is to say of padding: its sums, its value, the windows over it, and what is unread."""

from collections.abc import Iterable, Sequence

from padopt.analysis.facts import PaddedDim, Site, WindowedDim
from padopt.analysis.frames import MOST_ELEMENTS, Frame
from padopt.analysis.operators import floor_div, modulo
from padopt.analysis.origins import padded_dim
from padopt.analysis.terms import Subject
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.unread import unread_padding
from padopt.dialects.shared.padding import AMOUNT_ATTRIBUTES, SIDES
from padopt.explain.data import Padded, SlidingWindow, UnreadPadding
from padopt.ir import Operation, Value
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import DYNAMIC, shape_of
from padopt.linter.formulas import Formula, formula, name_of, spell_number
from padopt.meaning import meaning_of, sole_step
from padopt.meaning.numbers import Number
from padopt.meaning.steps import Filters, Pad, Transfer, Windowed
from padopt.text.source import to_readable


def padding(rows: Iterable[PaddedDim]) -> list[Padded]:
    return [
        _row(dim, *map(formula, (low, size, high, total, result, interior)))
        for dim, (low, size, high, result, interior) in enumerate(rows)
        for total in [padded_dim(low, size, high, interior).result]
    ]


def _row(dim: int, *parts: Formula) -> Padded:
    low, size, high, total, result, interior = parts
    return Padded(
        dim=dim, low=low, size=size, high=high, interior=interior, total=total, result=result
    )


def written_padding(op: Operation) -> list[Padded]:
    """What the types and literals of an invalid pad say, if their lengths agree."""
    if not (op.operands and op.results):
        return []
    low, high = (op.optional_attr(name, DenseArrayAttr) for name in AMOUNT_ATTRIBUTES)
    lows, highs = (low.values, high.values) if low and high else ((), ())
    table = constant_of(op.operands[1]) if op.name == "tosa.pad" and op.operands[1:] else None
    if isinstance(table, DenseElementsAttr) and table.type.element_count <= MOST_ELEMENTS:
        lows, highs = tuple(table.numbers()[::2]), tuple(table.numbers()[1::2])
    columns = lows, shape_of(op.operands[0].type) or (), highs, shape_of(op.result.type) or ()
    if len(set(map(len, columns))) > 1:
        return []
    rows = []
    for dim, (*parts, result) in enumerate(zip(*columns, strict=True)):
        numbers = [*parts, DYNAMIC if DYNAMIC in parts else sum(parts), result, 0]
        rows.append(_row(dim, *["?" if number == DYNAMIC else number for number in numbers]))
    return rows


def pad_value(op: Operation, frame: Frame) -> str | None:
    """A number, or the name of the value. TOSA's convolutions pad with the input's zero point."""
    filler: Value | None = None
    match meaning_of(op):
        case [Windowed(filters=Filters(), zero_point=None)]:
            return "0"
        case [Windowed(filters=Filters(), zero_point=filler) | Windowed(initial=filler)]:
            pass
        case [Pad(value=filler), *_] | [Transfer(padding=filler)]:
            pass
    if filler is None:
        return None
    scalar = scalar_of(filler, frame)
    if isinstance(scalar, Number):
        return spell_number(scalar)
    return to_readable(name_of(Subject(scalar or filler)))


def windows(rows: Iterable[WindowedDim]) -> list[SlidingWindow]:
    return [
        SlidingWindow(
            dim=dim,
            kernel=formula(kernel),
            stride=stride,
            dilation=dilation,
            count=formula(floor_div(slack, stride) + 1),
            left_over=formula(modulo(slack, stride)),
        )
        for dim, kernel, stride, dilation, slack in rows
        if stride > 0
    ]


class Readers:
    """The users of each pad's result."""

    def __init__(self, trail: Sequence[Site]) -> None:
        self._users: dict[tuple[Value, Frame], list[Site]] = {}
        for site in trail:
            for operand in site.op.operands:
                if sole_step(operand.defining_op, Pad):
                    self._users.setdefault((operand, site.frame), []).append(site)

    def unread(self, op: Operation, frame: Frame) -> list[UnreadPadding]:
        pad = sole_step(op, Pad)
        users = self._users.get((pad.result, frame)) if pad else None
        return [
            UnreadPadding(dim=dim, side=SIDES[side], width=width)
            for dim, side, width in (unread_padding(pad, frame, users) if pad and users else ())
        ]
