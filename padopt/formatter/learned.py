"""Where a learned op's format prints no space beside a `=` or after a `,`."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from padopt.schema import Registry

_NAME = re.compile(r"(?<![\w$.%@#!])[A-Za-z_][\w$.]*+", re.ASCII)
_ELEMENT = re.compile(r"`[^`]*+`|[\w$-]++(?:\([^()`]*+\))?")
_LAST_WORD = re.compile(r"\w+(?= *\Z)")
_NO_SPACE = "``"
_REACH = 200  # characters in which to look for the keyword before a mark

BEFORE, AFTER = "before", "after"


class LearnedSpacing:
    """For the ops that a text names. A mark is known by its keyword, or else by its op's line."""

    def __init__(self, text: str, registry: "Registry | None") -> None:
        self._text = text
        self._after_keywords: set[tuple[str, str, str]] = set()
        self._in_ops: dict[tuple[str, str], list[str]] = {}
        if registry is None:
            return
        names = set(_NAME.findall(text))
        dialects = {name.partition(".")[0] for name in names if "." in name}
        learned = [each for each in dialects if each in registry.dialect_names]
        for name in names:
            # Inside its own dialect's regions, an op may go without its prefix.
            for full in (name, *(f"{dialect}.{name}" for dialect in learned)):
                row = registry.op(full)
                if row and row.learned and isinstance(row.syntax, str):
                    self._add(name, row.syntax)

    def _add(self, name: str, syntax: str) -> None:
        elements = ["", "", *_ELEMENT.findall(syntax), ""]
        for index, element in enumerate(elements):
            if element not in ("`=`", "`,`"):
                continue
            previous = elements[index - 1 - (elements[index - 1] == _NO_SPACE)]
            for side, neighbour in (BEFORE, elements[index - 1]), (AFTER, elements[index + 1]):
                if neighbour == _NO_SPACE and re.fullmatch(r"`\w+`", previous):
                    self._after_keywords.add((previous[1:-1], element[1], side))
                elif neighbour == _NO_SPACE:
                    self._in_ops.setdefault((element[1], side), []).append(name)

    def is_tight(self, line_start: int, mark: int, side: str) -> bool:
        if not (self._after_keywords or self._in_ops):
            return False
        text, char = self._text, self._text[mark]
        word = _LAST_WORD.search(text, max(line_start, mark - _REACH), mark)
        if word and (word[0], char, side) in self._after_keywords:
            return True
        return any(
            text.find(op, line_start, mark) >= 0 for op in self._in_ops.get((char, side), ())
        )
