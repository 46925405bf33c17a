"""The attributes that `loc(...)` spells."""

from collections.abc import Iterable

from padopt.ir.node import Attribute, Node, Speller, quote


class Location(Attribute):
    def alias_prefix(self) -> str | None:
        return "#loc"

    def spell(self, speller: Speller) -> str:
        return f"loc({self.spell_inside(speller)})"

    def spell_inside(self, speller: Speller) -> str:
        raise NotImplementedError


def spell_nested(speller: Speller, location: Location) -> str:
    """A location inside `loc(...)`: its alias if it has one."""
    text = speller[location]
    return text if text[0] == "#" else text[len("loc(") : -1]


class UnknownLocation(Location):
    def spell_inside(self, speller: Speller) -> str:
        return "unknown"


UNKNOWN_LOCATION = UnknownLocation()


class FileLocation(Location):
    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    def spell_inside(self, speller: Speller) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end_line != self.line:
            return f"{start} to {self.end_line}:{self.end_column}"
        return start if self.end_column == self.column else f"{start} to :{self.end_column}"


class NameLocation(Location):
    name: str
    child: Location

    def children(self) -> Iterable[Node]:
        return () if self.child is UNKNOWN_LOCATION else (self.child,)

    def spell_inside(self, speller: Speller) -> str:
        if self.child is UNKNOWN_LOCATION:
            return quote(self.name)
        return f"{quote(self.name)}({spell_nested(speller, self.child)})"


class CallSiteLocation(Location):
    callee: Location
    caller: Location

    def children(self) -> Iterable[Node]:
        return self.callee, self.caller

    def spell_inside(self, speller: Speller) -> str:
        callee = spell_nested(speller, self.callee)
        return f"callsite({callee} at {spell_nested(speller, self.caller)})"


class FusedLocation(Location):
    parts: tuple[Location, ...]
    metadata: Attribute | None

    def children(self) -> Iterable[Node]:
        return (*self.parts, self.metadata) if self.metadata else self.parts

    def spell_inside(self, speller: Speller) -> str:
        head = f"fused<{speller[self.metadata]}>" if self.metadata else "fused"
        return f"{head}[{', '.join([spell_nested(speller, part) for part in self.parts])}]"


def fuse(locations: Iterable[Location], metadata: Attribute | None) -> Location:
    """Flatten like fusions, and drop repeats and unknowns."""
    parts: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLocation) and location.metadata is metadata:
            parts.update(dict.fromkeys(location.parts))
        elif location is not UNKNOWN_LOCATION:
            parts[location] = None
    fused = tuple(parts) or (UNKNOWN_LOCATION,)
    return fused[0] if len(fused) == 1 and not metadata else FusedLocation(fused, metadata)
