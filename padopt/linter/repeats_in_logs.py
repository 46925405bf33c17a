"""In a pass log, each dump repeats the faults of the one before it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from padopt.text.diagnostics import Diagnostic

if TYPE_CHECKING:
    from padopt.project.snippets.pass_log import Dump

_VALUE_NAME = re.compile(r"%[\w$.#-]+")  # which each dump numbers anew
_MOMENT = re.compile(r" \(first seen (?:after|before) .*\)$")


def without_moment(message: str) -> str:
    """The fault itself, whichever pass it is first seen after."""
    return _MOMENT.sub("", message)


class FirstSightings:
    """Is shown the findings of each dump, in order."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str, str]] = Counter()

    def among(self, diagnostics: Iterable[Diagnostic], dump: "Dump") -> Iterator[Diagnostic]:
        here: Counter[tuple[str, str, str]] = Counter()
        for diagnostic in diagnostics:
            fault = diagnostic.rule, diagnostic.symbol, _VALUE_NAME.sub("%", diagnostic.message)
            here[fault] += 1
            if here[fault] > self._seen[fault]:
                diagnostic.message += f" (first seen {dump.moment})" if dump.moment else ""
                yield diagnostic
        self._seen |= here
