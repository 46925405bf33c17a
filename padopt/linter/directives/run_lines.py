"""Comments that are meant as RUN lines, and that lit doesn't run."""

import re
from collections.abc import Iterator

from padopt.text.spans import Span

# One that is set aside on purpose has a longer name, such as `RUN-DISABLED` or `DONTRUN`.
_MISSPELT = re.compile(
    r"//[ \t]*+(?P<keyword>RUN(?:[ \t]++:|;|(?=[ \t]))|(?:RNU|URN|RUNN|RUUN|RRUN):)"
    r"(?!.*RUN:)(?=[ \t]*+(?:not[ ])?\(?(?:FileCheck|\w*+[-%/]).*%s)",
    re.ASCII,
)


def misspelt_run_keywords(text: str, span: Span) -> Iterator[Span]:
    """Only before a command, such as `my-opt %s`, so that no sentence counts."""
    for found in _MISSPELT.finditer(text, *span):
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip("/ \t"):
            yield Span(*found.span("keyword"))
