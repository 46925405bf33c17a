"""Path patterns in .gitignore's syntax, which the configuration shares."""

import os
from collections.abc import Sequence


class Patterns:
    """Patterns that are relative to the absolute path `folder`. A bad one is a `ValueError`."""

    def __init__(self, folder: str, lines: Sequence[str]) -> None:
        self._prefix = os.path.join(folder, "")
        self._spec = None
        if lines:
            import re

            from pathspec import GitIgnoreSpec

            try:
                self._spec = GitIgnoreSpec.from_lines(lines)
            except re.error as error:
                raise ValueError(error.msg) from None

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """True if the absolute path matches, False if a `!` pattern takes it back, else None."""
        if self._spec is None or not path.startswith(self._prefix):
            return None
        relative = path[len(self._prefix) :] + ("/" if is_folder else "")
        return self._spec.check_file(relative).include
