"""Finds the ops that a file plainly defines, and that no run of tblgen gave."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from padopt.learn.catalogue import Catalogue
from padopt.learn.outline import Outline
from padopt.learn.sources import Sources


class Stray(NamedTuple):
    """`dialects` are the names of the records of those that the op may belong to."""

    name: str
    path: Path
    dialects: set[str]


def strays(sources: Sources, catalogue: Catalogue, seen: Container[str]) -> Iterator[Stray]:
    """`seen` names each record that tblgen gave."""
    dialects: dict[str, set[str]] = {}  # by the classes of their ops
    for op in catalogue.ops.values():
        for class_name in op.classes:
            dialects.setdefault(class_name, set()).add(op["opDialect"].name)
    classes = {name for path in sources.own for name in sources.outline(path).classes}
    for path in sources.own:
        outline = sources.outline(path)
        unseen = {name for name in outline.definitions if name not in seen}
        for name, parent, argument in _plain_definitions(outline) if unseen else ():
            if name in unseen and (
                parent in dialects or (parent.endswith("Op") and parent not in classes)
            ):
                yield Stray(
                    name, path, {argument} if parent == "Op" else dialects.get(parent, set())
                )


def _plain_definitions(outline: Outline) -> Iterator[tuple[str, str, str]]:
    """Each `def` that stands under no condition and keeps its name, with its first class and the
    start of that one's arguments.
    """
    tokens = outline.tokens
    elsewhere = [
        range(each.start, each.stop)
        for each in outline.statements
        if any(tokens[head] not in ("let", "defset") for head in each.blocks)
    ]
    for place, token in enumerate(tokens[:-5]):
        if token == "def" and tokens[place + 2] == ":" and not any(place in r for r in elsewhere):
            yield tokens[place + 1], tokens[place + 3], tokens[place + 5]
