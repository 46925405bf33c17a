"""Path patterns in .gitignore's syntax, which the configuration shares."""

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# pathspec lets a pattern match through any parent folder, so that `!a` would take back `a/b` as
# well, which git doesn't do. This mark, at the end of patterns and paths, pins the last name.
_LAST = "\0"


class Patterns:
    """Patterns that are relative to the absolute path `folder`. A bad one is a `ValueError`."""

    def __init__(self, folder: str, lines: Sequence[str]) -> None:
        self._prefix = os.path.join(folder, "")
        trimmed = [re.sub(r"(?<![\\ ]) +$", "", line) for line in lines]
        patterns = [line for line in trimmed if line.strip("!/ ") and line[0] != "#"]
        self._folders = _compile([pattern.removesuffix("/") for pattern in patterns])
        self._files = _compile([pattern for pattern in patterns if not pattern.endswith("/")])

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """For the absolute path itself: True if it matches, False if `!` takes it back."""
        spec = self._folders if is_folder else self._files
        if spec is None or not path.startswith(self._prefix):
            return None
        return spec.check_file(path[len(self._prefix) :] + _LAST).include

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """Whether the absolute path matches, or any folder that it lies in."""
        while self._folders is not None and len(path) > len(self._prefix):
            if self.verdict(path, is_folder):
                return True
            path, is_folder = os.path.dirname(path), True
        return False


def path_patterns(folder: str, patterns: Sequence[str]) -> Patterns:
    """Those of a setting or a flag, where `./build` is a natural way to write `/build`."""
    return Patterns(folder, [re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in patterns])


def _compile(patterns: list[str]) -> "GitIgnoreSpec | None":
    if not patterns:
        return None
    from pathspec import GitIgnoreSpec

    try:
        for pattern in patterns:
            if pattern.endswith("\\"):
                raise ValueError(f"'{pattern}' ends with a backslash")
        return GitIgnoreSpec.from_lines(
            pattern + ("/*" if pattern.endswith("/**") else "") + _LAST for pattern in patterns
        )
    except re.error as error:
        raise ValueError(error.msg) from None
