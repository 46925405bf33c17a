"""What a walk leaves out: what git ignores or, without git, what .gitignore files match."""

import os
import sys
from collections.abc import Callable, Collection

from padopt.project import git
from padopt.project.patterns import Patterns
from padopt.text.records import Record

Warn = Callable[[str], None]


def _quietly(message: str) -> None:
    pass


class Ignores(Record):
    """For one folder. `listed` holds what git lists, and the folders that lead there.

    Any other path is ignored, unless there are `patterns` to decide, the nearest file's first.
    """

    listed: Collection[str] = ()
    patterns: tuple[Patterns, ...] | None = None

    def within(self, folder: str, warn: Warn = _quietly) -> "Ignores":
        """Those of a folder in this one."""
        if git.is_repository(folder):
            return ignores_of(folder, warn)
        if self.patterns is None:
            return self
        return self._replace(patterns=_gitignore(folder) + self.patterns)

    def hide(self, path: str, is_folder: bool) -> bool:
        if _spelling(path) in self.listed:
            return False
        for patterns in self.patterns or ():
            if (verdict := patterns.verdict(path, is_folder)) is not None:
                return verdict
        return self.patterns is None


def ignores_of(folder: str, warn: Warn = _quietly) -> Ignores:
    """For a walk that starts at this absolute folder, even if it is ignored itself."""
    real = os.path.realpath(folder)
    root = git.repository_root(real)
    if root is None:
        return Ignores((), _gitignores_up_to(os.getcwd(), folder))
    try:
        listed = _with_folders(folder, git.list_files(root, real))
        if not git.is_ignored(root, real):
            return Ignores(listed)
    except git.GitError as cause:
        warn(f"only .gitignore files decide what to skip in '{root}' ({cause})")
        listed = set()
    return Ignores(listed, _gitignores_up_to(root, folder))


def _with_folders(folder: str, names: list[str]) -> set[str]:
    paths: set[str] = set()
    for name in names:
        while name and name not in paths:
            paths.add(name)
            name = name.rpartition("/")[0]
    prefix = os.path.join(folder, "")
    return {_spelling(prefix + path.replace("/", os.sep)) for path in paths}


def _spelling(path: str) -> str:
    """On macOS and Windows, the disk may spell a name otherwise than git's index."""
    if sys.platform not in ("darwin", "win32"):
        return path
    from unicodedata import normalize

    return normalize("NFC", path).casefold()


def _gitignores_up_to(top: str, folder: str) -> tuple[Patterns, ...]:
    patterns = _gitignore(folder)
    while folder != top and folder.startswith(os.path.join(top, "")):
        folder = os.path.dirname(folder)
        patterns += _gitignore(folder)
    return patterns


def _gitignore(folder: str) -> tuple[Patterns, ...]:
    path = os.path.join(folder, ".gitignore")
    if not os.path.isfile(path):
        return ()
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read().split("\n")
    except OSError:
        return ()
    try:
        return (Patterns(folder, lines),)
    except ValueError:  # git skips a bad pattern and keeps the rest
        return (Patterns(folder, [line for line in lines if _is_pattern(line)]),)


def _is_pattern(line: str) -> bool:
    try:
        Patterns("", [line])
    except ValueError:
        return False
    return True
