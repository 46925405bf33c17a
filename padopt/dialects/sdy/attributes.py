"""Meshes of devices, and how a tensor's dimensions are split over their axes."""

from math import prod
from typing import Any, NamedTuple

from padopt.ir import Type
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.node import Speller, quote
from padopt.ir.parametrized import DialectAttr
from padopt.schema import ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import AttrDef, Stripped
from padopt.syntax.formats.values import Integer, ListOf, Optional
from padopt.text.diagnostics import Malformed, listed


class Axis(NamedTuple):
    """An axis of a mesh, or the part of it that has `size` and follows parts of `pre_size`."""

    name: str
    pre_size: int | None = None
    size: int | None = None

    def __str__(self) -> str:
        return quote(self.name) + ("" if self.size is None else f":({self.pre_size}){self.size}")


class Split(NamedTuple):
    """The axes that split one dimension. An open one may be given more."""

    axes: tuple[Axis, ...]
    is_open: bool
    priority: str


def _read_axis(cursor: Cursor) -> Axis:
    name = cursor.string()
    if not cursor.take(":"):
        return Axis(name)
    cursor.expect("(")
    pre_size = cursor.integer()
    cursor.expect(")")
    return Axis(name, pre_size, cursor.integer())


class _Axes(ValueSyntax):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == "{"

    def read(self, cursor: Cursor) -> tuple[Axis, ...]:
        return tuple(cursor.bracketed("{", lambda: _read_axis(cursor)))

    def spell(self, speller: Speller, value: tuple[Axis, ...]) -> str:
        return f"{{{', '.join(map(str, value))}}}"


class _Split(_Axes):
    def read(self, cursor: Cursor) -> Any:
        axes, is_open = list[Axis](), False
        cursor.expect("{")
        while not (is_open or cursor.is_at("}")):
            if axes:
                cursor.expect(",")
            if not (is_open := cursor.take("?")):
                axes.append(_read_axis(cursor))
        cursor.expect("}")
        return Split(tuple(axes), is_open, cursor.take_matching(r"p\d+\b") or "")

    def spell(self, speller: Speller, value: Any) -> str:
        return f"{{{', '.join([*map(str, value.axes), *'?' * value.is_open])}}}{value.priority}"


class _MeshAxis(ValueSyntax):
    def read(self, cursor: Cursor) -> tuple[str, int]:
        name = cursor.string()
        cursor.expect("=")
        return name, cursor.integer()

    def spell(self, speller: Speller, value: tuple[str, int]) -> str:
        return f"{quote(value[0])}={value[1]}"


def _check_mesh(mesh: DialectAttr) -> None:
    sizes: dict[str, int] = {}
    for name, size in mesh["axes"]:
        if size < 1:
            raise Malformed(f"axis size must be at least 1, got: {size}")
        if name in sizes:
            raise Malformed(f"duplicate axis name: {quote(name)}")
        sizes[name] = size
    devices = mesh["device_ids"]
    for device in devices:
        if device < 0:
            raise Malformed(f"device id must be non-negative, got: {device}")
    if not sizes and len(devices) > 1:
        raise Malformed("axes is empty and device_ids has more than one element")
    if not (sizes and devices):
        return
    if len(devices) != prod(sizes.values()):
        raise Malformed(
            "total product of axis sizes must match total number of device ids, got: "
            f"{prod(sizes.values())} != {len(devices)}"
        )
    if sorted(devices) != list(range(len(devices))):
        raise Malformed(
            f"sorted device ids must be iota(product(axes)), got: {listed(sorted(devices))}"
        )


class _MeshDef(AttrDef):
    """Devices in their natural order are the default, and are left out."""

    def _make(self, parameters: tuple[Any, ...], type_: Type | None) -> DialectAttr:
        axes, devices = parameters
        is_all = axes and len(devices) == prod([size for _, size in axes])
        return self(axes, () if is_all and devices == tuple(range(len(devices))) else devices)


MESH = _MeshDef(
    "sdy.mesh",
    "`<` $axes (`,` `device_ids` `` `=` `` $device_ids^)? `>`",
    {
        "axes": ListOf(_MeshAxis(), bracketed=True),
        "device_ids": Optional(ListOf(Integer(), bracketed=True), ()),
    },
    check=_check_mesh,
)


class _MeshOrName(ValueSyntax):
    def read(self, cursor: Cursor) -> SymbolRefAttr | Any:
        return (
            MESH.read_body(cursor) if cursor.take("mesh") else SymbolRefAttr(cursor.symbol_name())
        )

    def spell(self, speller: Speller, value: SymbolRefAttr | DialectAttr) -> str:
        if isinstance(value, SymbolRefAttr):
            return speller[value]
        return "mesh" + MESH.spell_body(speller, value)


class _OtherAxes(ValueSyntax):
    """`, replicated={...}` and `, unreduced={...}`, as pairs of the word and its axes."""

    def read(self, cursor: Cursor) -> tuple[tuple[str, tuple[Axis, ...]], ...]:
        found = []
        for word in ("replicated", "unreduced"):
            if cursor.take_matching(rf",\s*{word}\s*="):
                found.append((word, _Axes().read(cursor)))
        return tuple([(word, axes) for word, axes in found if axes])

    def spell(self, speller: Speller, value: tuple[tuple[str, tuple[Axis, ...]], ...]) -> str:
        return "".join([f", {word}={_Axes().spell(speller, axes)}" for word, axes in value])


SHARDING = AttrDef(
    "sdy.sharding",
    "`<` $mesh `,` $splits `` $others `>`",
    {"mesh": _MeshOrName(), "splits": ListOf(_Split(), bracketed=True), "others": _OtherAxes()},
)
SHARDING_LIST = ListOf(Stripped(SHARDING), bracketed=True)
SHARDINGS = AttrDef("sdy.sharding_per_value", "`<` $shardings `>`", {"shardings": SHARDING_LIST})
MANUAL_AXES = AttrDef("sdy.manual_axes", "`` $axes", {"axes": _Axes()})

ALL = [MESH, SHARDING, SHARDINGS, MANUAL_AXES]
