"""From the paths on the command line to the files to check."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from padopt.project import SUFFIXES
from padopt.project.config import Configs, Overrides, Settings
from padopt.project.ignores import Warn, ignores_of
from padopt.text.files import read_bytes
from padopt.text.records import Record
from padopt.text.source import UnreadableInput

_SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules"})
_VIRTUAL_ENVIRONMENT = "pyvenv.cfg"

FIX, DIFF = "fix", "diff"
STDIN_NAME = "<stdin>"


class Job(Record):
    """One file to check. `data` stands in for its content, as for standard input.

    `fixing` is `FIX` or `DIFF`, if either was asked for, and takes in the `unsafe_fixes` or not. No
    fix is safe if the file `is_read_by_a_test` other than its own.
    """

    path: str
    settings: Settings
    data: bytes | None = None
    fixing: str | None = None
    unsafe_fixes: bool = False
    is_read_by_a_test: bool = False

    def read(self) -> bytes:
        """Raises `UnreadableInput`."""
        if self.data is not None:
            return self.data
        if os.path.isdir(self.path):  # only a folder that can't be listed becomes a job
            raise UnreadableInput("the folder can't be listed")
        return read_bytes(self.path)


class Finder:
    """A path that is named is always checked, unless `force_exclude` lets `exclude` drop it.

    In a folder, it finds the files that have one of the `suffixes`.
    """

    def __init__(
        self,
        configs: Configs,
        overrides: Overrides,
        force_exclude: bool = False,
        suffixes: tuple[str, ...] = SUFFIXES,
        warn: Warn = lambda message: None,
    ) -> None:
        self._warn = warn
        self._suffixes = suffixes
        self._configs = configs
        self._overrides = overrides
        self._force_exclude = force_exclude

    def jobs(self, paths: Sequence[str]) -> list[Job]:
        """Each file once, however many paths or links lead to it."""
        found: dict[object, str] = {}
        for path in paths:
            is_folder = os.path.isdir(path)
            if not self.drops(path, is_folder):
                for file in self._walk(path) if is_folder else [path]:
                    identity = _identity(file)
                    if identity not in found or os.path.islink(found[identity]):
                        found[identity] = file
        return [self.job(path) for path in found.values()]

    def job(self, path: str, data: bytes | None = None) -> Job:
        absolute = os.path.abspath(path)
        config = self._configs.nearest(os.path.dirname(absolute))
        shown = path.removeprefix(os.curdir + os.sep)
        return Job(shown, config.settings(absolute, self._overrides), data)

    def drops(self, path: str, is_folder: bool = False) -> bool:
        absolute = os.path.abspath(path)
        exclude = self._configs.nearest(os.path.dirname(absolute)).exclude
        excludes = exclude, self._overrides.exclude
        return self._force_exclude and any(each.covers(absolute, is_folder) for each in excludes)

    def _walk(self, root: str) -> Iterator[str]:
        top = os.path.abspath(root)
        pending = [(root, top, ignores_of(top, self._warn))]
        while pending:
            shown, folder, ignores = pending.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = {entry.name: entry for entry in listing}
            except OSError:
                yield shown  # the checker says why it can't be read
                continue
            if _VIRTUAL_ENVIRONMENT in entries and folder != top:
                continue
            if (".git" in entries or ".gitignore" in entries) and folder != top:
                ignores = ignores.within(folder, self._warn)
            excludes = self._configs.nearest(folder).exclude, self._overrides.exclude
            for name, entry in sorted(entries.items()):
                is_folder = entry.is_dir(follow_symlinks=False)
                if name in _SKIPPED_FOLDERS if is_folder else not _is_wanted(entry, self._suffixes):
                    continue
                if any(exclude.verdict(entry.path, is_folder) for exclude in excludes):
                    continue
                if ignores.hide(entry.path, is_folder):
                    continue
                if is_folder:
                    pending.append((os.path.join(shown, name), entry.path, ignores))
                else:
                    yield os.path.join(shown, name)


def _is_wanted(entry: os.DirEntry[str], suffixes: tuple[str, ...]) -> bool:
    """A broken link counts, so that it is reported. A pipe doesn't: reading it would block."""
    if not entry.name.lower().endswith(suffixes):
        return False
    if entry.is_symlink():
        is_editor_lock = entry.name.startswith(".#")
        return os.path.isfile(entry.path) or not (is_editor_lock or os.path.exists(entry.path))
    return entry.is_file()


def _identity(path: str) -> object:
    with suppress(OSError):
        if (status := os.stat(path)).st_ino and status.st_nlink == 1:
            return status.st_dev, status.st_ino
    return os.path.realpath(path)
