"""Comments that are meant as RUN lines, and that lit doesn't run."""

import re
from collections.abc import Collection, Iterator

from padopt.project.lit.filecheck import directives, options_of
from padopt.project.lit.script import read_script
from padopt.text.spans import Span

# One that is set aside on purpose has a longer name, such as `RUN-DISABLED` or `DONTRUN`.
_MISSPELT = re.compile(
    r"//[ \t]*+(?P<keyword>RUN(?:[ \t]++:|;|(?=[ \t]))|(?:RNU|URN|RUNN|RUUN|RRUN):)"
    r"(?!.*RUN:)(?=[ \t]*+(?:not[ ])?\(?(?:FileCheck|\w*+[-%/]).*%s)",
    re.ASCII,
)
_BARE_COMMAND = re.compile(
    r"^[ \t]*+//[ \t]*+(?!.*RUN)(?P<command>(?:\|[ ]*|not[ ])?"
    r"(?P<program>FileCheck|cat|\w*opt|[\w%]*+-[\w=-]++)[ ]++(?=[-%<|]).*%s.*)",
    re.ASCII | re.MULTILINE,
)


def commands_without_run(text: str, span: Span, enabled: Collection[str]) -> Iterator[Span]:
    """Only if its checks are there, and nothing else runs them: others are shown as examples."""
    for found in _BARE_COMMAND.finditer(text, *span):
        script = read_script("RUN: " + found["command"])
        for options in filter(None, map(options_of, script.commands if script else ())):
            lost = tuple(prefix for prefix in options.prefixes if prefix not in enabled)
            if lost and any(directives(text, span, options._replace(prefixes=lost))):
                yield Span(found.start("command"), found.end("program"))


def misspelt_run_keywords(text: str, span: Span) -> Iterator[Span]:
    """Only before a command, such as `my-opt %s`, so that no sentence counts."""
    for found in _MISSPELT.finditer(text, *span):
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip("/ \t"):
            yield Span(*found.span("keyword"))
