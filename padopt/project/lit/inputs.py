"""The files that other files' tests read: their inputs, their checks and their expected outputs."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path

from padopt.project.lit import read_test
from padopt.project.lit.reliance import reads_as_text, relies_on_layout
from padopt.project.lit.script import FILECHECK, THIS_FILE, Command
from padopt.text.source import Source

_TEST_SUFFIXES = (".mlir", ".test", ".py", ".ll", ".pdll", ".txt")
_SUITE_FILES = ("lit.cfg", "lit.cfg.py")
_FOLDERS_UP = 3
_LONGEST_TEST = 4_000_000  # bytes; what is longer is a model
_NAMES_ANOTHER_FILE = re.compile(r"(?:RUN|DEFINE):.*%(?:\{?[/:]?[Sp]\b|s\.)")
_OWN_FOLDER = re.compile(r"%(?:[/:]?[Sp]\b|\{/?[Sp]:\w+\})")
_SEPARATOR = re.compile(r"[=,;{}]|^-I|^@")  # of the paths in a flag or a pass's options


class FilesOfTests:
    """Looks at each test of a file's lit suite, its folder and the nearest above, only once."""

    def __init__(self) -> None:
        self._suites: set[Path] = set()
        self._folders: set[Path] = set()
        self._layout_counts: dict[Path, bool] = {}

    def is_read(self, path: str) -> bool:
        return bool(self._look_up(path))

    def layout_counts(self, path: str) -> bool:
        """Whether a test may see the file's columns or spaces."""
        return any(self._look_up(path))

    def _look_up(self, path: str) -> list[bool]:
        """An answer for the file, and for each folder around it, that a test names."""
        file = Path(os.path.realpath(path))
        suite = next((each for each in file.parents if _is_a_suite(each)), None)
        if suite and suite not in self._suites:
            self._suites.add(suite)
            for folder, _, _ in os.walk(suite):
                self._read_folder(Path(folder))
        for near in file.parents[: _FOLDERS_UP + 1]:
            self._read_folder(near)
        known = self._layout_counts
        return [known[each] for each in (file, *file.parents) if each in known]

    def _read_folder(self, folder: Path) -> None:
        if folder not in self._folders:
            self._folders.add(folder)
            with suppress(OSError):
                for name in os.listdir(folder):
                    if name.endswith(_TEST_SUFFIXES):
                        self._read(folder / name)

    def _read(self, file: Path) -> None:
        text = ""
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= _LONGEST_TEST:
                text = file.read_text("latin-1")
        test = read_test(Source(file.name, text)) if _NAMES_ANOTHER_FILE.search(text) else None
        if test is None:
            return
        commands = test.script.commands
        sees_layout = relies_on_layout(text, test)
        checked = {word for each in commands if each.program == FILECHECK for word in each.paths}
        for word, path in _named_paths(file, commands):
            counts = sees_layout or word in checked or reads_as_text(test.script, word.__eq__)
            self._layout_counts[path] = self._layout_counts.get(path) or counts


def _is_a_suite(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in _SUITE_FILES)


def _named_paths(test: Path, commands: list[Command]) -> Iterator[tuple[str, Path]]:
    """Each other file or folder of the source tree that a word names. A word is byte text."""
    current: list[Path] = []  # a test starts in a folder of the build
    for command in commands:
        named = [(word, path) for word in command.paths for path in _paths(word, test, current)]
        if command.program == "cd":
            current = [path for _, path in named]
        else:
            # `-I %S` and the like don't make an input of every test beside this one.
            yield from [each for each in named if each[1] not in (test, *test.parents)]


def _paths(word: str, test: Path, current: list[Path]) -> Iterator[Path]:
    word = _OWN_FOLDER.sub("%S", os.fsdecode(word.encode("latin-1")))
    for piece in filter(None, _SEPARATOR.split(word.replace("%basename_t", test.name))):
        if piece.startswith(THIS_FILE):
            piece = f"%S/{test.name}{piece.removeprefix(THIS_FILE)}"
        for folder in [test.parent] if piece.startswith("%S") else current:
            name = re.sub("^%S/*", "", piece)
            with suppress(ValueError):  # a NUL
                names = [name, *glob(name, root_dir=folder)]  # an editor's file may not exist yet
                yield from [Path(os.path.realpath(folder / each)) for each in names]
