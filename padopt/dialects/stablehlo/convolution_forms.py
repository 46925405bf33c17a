"""The syntax of a convolution's dimensions and window."""

from collections.abc import Sequence
from typing import Any

from padopt.dialects.stablehlo.attributes import dimension_fields, read_fields
from padopt.dialects.stablehlo.rules import integers_in
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.node import Speller
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I1, I64, TensorType
from padopt.schema import Handwritten
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.formats.nodes import AttrDef
from padopt.syntax.formats.values import DenseList
from padopt.syntax.printer import Printer
from padopt.text.diagnostics import listed

_FIELDS = dimension_fields(
    "input_batch_dimension input_feature_dimension input_spatial_dimensions "
    "kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions "
    "output_batch_dimension output_feature_dimension output_spatial_dimensions"
)
_LETTERS = ("bf", "io", "bf")
_WINDOW_PARTS = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")
_MOST_NAMED = 10
_HIGHEST_RANK = 1000  # of a layout that is spelled as a list


def _read_layout(cursor: Cursor, letters: str) -> list[Any]:
    """`[b, 0, 1, f]`: the places of the two letters, and those of the numbers."""
    places: dict[str | int, int] = {}

    def entry() -> int | str | None:
        start, name = cursor.position, cursor.take_integer()
        left = [letter for letter in letters if letter not in places]
        if name is None and cursor.take("?"):
            return None
        if name is None:
            word = cursor.word()
            if len(word) > 1 or not left:
                raise cursor.error(f"Unexpected keyword {word}", start)
            if word not in left:
                raise cursor.error(
                    f"Unexpected dimension {word}, expecting {', '.join(left)}", start
                )
            return word
        if name < 0:
            raise cursor.error(f"Unexpected dimension {name}", start)
        if name in places:
            raise cursor.error(f"Duplicate entries for spatial dimension {name}", start)
        return name

    cursor.expect("[")
    count = 0
    while not count or cursor.take(","):
        if (name := entry()) is not None:
            places[name] = count
        count += 1
    if left := [letter for letter in letters if letter not in places]:
        raise cursor.error(f"Expected dimensions {', '.join(left)} not specified")
    cursor.expect("]")
    rank = max([name + 1 for name in places if isinstance(name, int)], default=0)
    if missing := [dim for dim in range(min(rank, count + _MOST_NAMED)) if dim not in places]:
        raise cursor.error(
            f"Expected spatial dimensions {listed(missing[:_MOST_NAMED])} not specified"
        )
    return [*map(places.get, letters), tuple([places[dim] for dim in range(rank)])]


def _read_layouts(cursor: Cursor) -> list[Any]:
    fields = _read_layout(cursor, _LETTERS[0])
    for token, letters in zip(("x", "->"), _LETTERS[1:], strict=True):
        cursor.expect(token)
        fields += _read_layout(cursor, letters)
    return fields


def layouts(numbers: DialectAttr) -> list[tuple[int, ...]]:
    """For the input, kernel and output: the places of the two letters, then of the numbers."""
    fields = numbers.parameters
    return [(fields[start], fields[start + 1], *fields[start + 2]) for start in (0, 3, 6)]


def _spell_layouts(numbers: DialectAttr) -> str:
    texts = []
    for letters, places in zip(_LETTERS, layouts(numbers), strict=True):
        names = dict(zip(places, [*letters, *map(str, range(len(places) - 2))], strict=True))
        texts.append(", ".join([names.get(place, "?") for place in range(max(places) + 1)]))
    return "[{}]x[{}]->[{}]".format(*texts)


def _read_dimensions(cursor: Cursor) -> list[Any]:
    cursor.expect("<")
    if cursor.take("raw"):
        return read_fields(cursor, _FIELDS)
    fields = _read_layouts(cursor)
    cursor.expect(">")
    return fields


def _print_dimensions(speller: Speller, numbers: DialectAttr) -> str:
    if all(
        len(set(places)) == len(places) and min(places) >= 0 and max(places) < _HIGHEST_RANK
        for places in layouts(numbers)
    ):
        return f"<{_spell_layouts(numbers)}>"
    fields = [
        f"{name} = {syntax.spell(speller, numbers[name])}" for name, syntax in _FIELDS.items()
    ]
    return f"<raw {', '.join(fields)}>"


DIMENSIONS = AttrDef("stablehlo.conv", Handwritten(_read_dimensions, _print_dimensions), _FIELDS)


def _read_pair(cursor: Cursor) -> list[int]:
    pair = cursor.bracketed("[", cursor.integer)
    if len(pair) != 2:
        raise cursor.error(f"Expected array with 2 elements, got {len(pair)} elements instead")
    return pair


def _read_window(cursor: Cursor) -> Sequence[Attribute | None]:
    found: dict[str, Attribute] = {}
    while name := cursor.take_word():
        if name not in _WINDOW_PARTS or name in found:
            raise cursor.error(f"Unexpected keyword {name}")
        cursor.expect("=")
        if name == "pad":
            pairs = cursor.bracketed("[", lambda: _read_pair(cursor))
            numbers = [number for pair in pairs for number in pair]
            found[name] = DenseElementsAttr.of(TensorType(I64, (len(pairs), 2)), numbers)
        else:
            numbers = cursor.bracketed("[", cursor.integer)
            flags = DenseArrayAttr(I1, tuple([int(number != 0) for number in numbers]))
            found[name] = flags if name == "reverse" else i64_array(numbers)
        if not cursor.take(","):
            break
    return list(map(found.get, _WINDOW_PARTS))


def _print_window(p: Printer, op: Operation, *parts: Attribute | None) -> str:
    texts = []
    for name, part in zip(_WINDOW_PARTS, parts, strict=True):
        if isinstance(part, DenseArrayAttr):
            texts.append(f"{name} = {DenseList(part.element).spell(p.speller, part)}")
        elif (numbers := integers_in(part)) is not None:
            pairs = [f"[{listed(numbers[i : i + 2])}]" for i in range(0, len(numbers), 2)]
            texts.append(f"{name} = [{', '.join(pairs)}]")
    return ", ".join(texts)


DIRECTIVES = {
    "Layouts": Directive(
        lambda cursor: [DIMENSIONS(*_read_layouts(cursor))],
        lambda p, op, numbers: _spell_layouts(numbers),
    ),
    "Window": Directive(_read_window, _print_window),
}
