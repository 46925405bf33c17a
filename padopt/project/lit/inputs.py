"""The files that other files' tests read: their inputs, their checks and their expected outputs."""

import os
import re
from contextlib import suppress
from pathlib import Path

from padopt.project.lit import read_test
from padopt.project.lit.reliance import relies_on_layout
from padopt.project.lit.script import FILECHECK, TEXT_TOOLS
from padopt.text.source import Source

_TEST_SUFFIXES = (".mlir", ".test")
_FOLDERS_UP = 3
_LONGEST_TEST = 4_000_000  # bytes; what is longer is a model
_OTHER_FILE = re.compile(r"%(?:/?[Sp]/(?P<relative>[^\s,;=}\"')]+)|s(?P<suffix>\.[\w.]+))")


class FilesOfTests:
    """Looks at the tests in a file's folder and in the nearest ones above it, each only once."""

    def __init__(self) -> None:
        self._folders: set[Path] = set()
        self._layout_counts: dict[str, bool] = {}

    def is_read(self, path: str) -> bool:
        return self._look_up(path) is not None

    def layout_counts(self, path: str) -> bool:
        """Whether a test may see the file's columns or spaces."""
        return bool(self._look_up(path))

    def _look_up(self, path: str) -> bool | None:
        path = os.path.realpath(path)
        for folder in set(Path(path).parents[: _FOLDERS_UP + 1]) - self._folders:
            self._folders.add(folder)
            with suppress(OSError):
                for name in os.listdir(folder):
                    if name.endswith(_TEST_SUFFIXES):
                        self._read(folder / name)
        return self._layout_counts.get(path)

    def _read(self, file: Path) -> None:
        text = ""
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= _LONGEST_TEST:
                text = file.read_text("latin-1")
        test = read_test(Source(file.name, text)) if _OTHER_FILE.search(text) else None
        if test is None:
            return
        sees_layout = relies_on_layout(text, test)
        for command in test.script.commands:
            compares = command.program in {FILECHECK, *TEXT_TOOLS} - {"cat", "cp"}
            for found in _OTHER_FILE.finditer(" ".join(command.paths)):
                name = found["relative"] or file.name + found["suffix"]
                path = os.path.realpath(file.parent / name)
                self._layout_counts[path] = self._layout_counts.get(path) or sees_layout or compares
