"""The syntax that a project's configuration gives to what its pack leaves to C++."""

import re
from collections.abc import Mapping
from typing import NamedTuple


class Configured(NamedTuple):
    """`formats` is by an op's name or a pattern of names. `directives` is by a directive's name,
    with or without `dialect.` before it.
    """

    formats: Mapping[str, str] = {}
    directives: Mapping[str, str] = {}

    def directives_for(self, name: str) -> dict[str, str]:
        """For the op, type or attribute of this name. An entry for its own dialect wins."""
        prefix = name.partition(".")[0] + "."
        entries = sorted(self.directives.items(), key=lambda entry: "." in entry[0])
        return {key.removeprefix(prefix): fragment for key, fragment in entries}


def directives_in(format_: str) -> list[str]:
    return re.findall(r"\bcustom\s*<\s*(\w+)\s*>", format_)


def misfit(directive: str, problem: Exception) -> str:
    return f"the directive '{directive}' in the configuration doesn't fit: {problem}"
