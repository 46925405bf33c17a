"""Finds a project's TableGen files, the folders that they include from, and MLIR's own."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from padopt.project.ignores import ignores_of

_SUFFIXES = (".td", ".td.inc")
_MARKER = Path("mlir", "IR", "OpBase.td")
_BASES = ("OpBase.td", "AttrTypeBase.td", "DialectBase.td")
_IN_LLVM = ("mlir", "flang", "clang")  # the parts of llvm-project that declare dialects
_find_includes = re.compile(r'(?m)^[ \t]*include\s+"([^"\n]+)"').findall
_find_definitions = re.compile(r"(?m)^[ \t]*def\s+(\w+)").findall


class LearnError(Exception):
    """Something that learning needs is missing. The message says how to get it."""


class _File:
    def __init__(self, path: Path) -> None:
        text = path.read_text("utf-8-sig", "replace")
        self.includes: list[str] = _find_includes(text)
        self.definitions: set[str] = set(_find_definitions(text))


def _walk(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each TableGen file, and whether it is only there to be included."""
    aside: list[str] = []
    ignores = {str(folder): ignores_of(str(folder))}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if parent != str(folder) and ("CMakeCache.txt" in names or "pyvenv.cfg" in names):
            aside.append(parent + os.sep)
        elif Path(parent, "mlir", "include", _MARKER).is_file():
            # Of a vendored llvm-project, only MLIR's headers declare what a project may use.
            wanted = _IN_LLVM if parent == str(folder) else ("mlir",)
            aside += [os.path.join(parent, name, "") for name in folders if name not in wanted]
            aside += [
                os.path.join(parent, "mlir", name, "") for name in ("test", "examples", "python")
            ]
        is_aside = (parent + os.sep).startswith(tuple(aside))
        here = ignores.pop(parent, None)  # None in a folder that git ignores
        for path in [os.path.join(parent, name) for name in folders]:
            if here and not is_aside and not here.hide(path, is_folder=True):
                ignores[path] = here.within(path)
        for path in [os.path.join(parent, n) for n in sorted(names) if n.endswith(_SUFFIXES)]:
            yield Path(path), is_aside or not here or here.hide(path, is_folder=False)


class Sources:
    """`own` are the files to learn from."""

    def __init__(self, paths: Sequence[Path], given: Sequence[Path], installed: Path) -> None:
        found: dict[Path, bool] = {}
        for path in map(Path.resolve, paths):
            found.update(_walk(path) if path.is_dir() else [(path, False)])
        self._files: dict[Path, _File] = {}
        self._includes: dict[Path, list[Path]] = {}
        self.own = [path for path, is_aside in found.items() if not is_aside and path.is_file()]
        if not self.own:
            raise LearnError(f"there is no .td file in {', '.join(map(str, paths))}")
        self._given = [*map(Path.resolve, given)]
        self._implied = self._implied_folders(found)
        has_mlir = any((each / _MARKER).is_file() for each in (*self._given, *self._implied))
        self._mlir = [] if has_mlir else [_mlir_folder(self.own[0], installed)]

    def _file(self, path: Path) -> _File:
        if path not in self._files:
            self._files[path] = _File(path)
        return self._files[path]

    def _implied_folders(self, found: Iterable[Path]) -> list[Path]:
        """Those that make some `include` line resolve, the most used first."""
        by_name: dict[str, list[Path]] = {}
        for path in found:
            by_name.setdefault(path.name, []).append(path)
        uses: Counter[Path] = Counter()
        for path in self.own:
            for name in self._file(path).includes:
                parts = Path(name).parts
                if (path.parent / name).is_file() or not parts:
                    continue
                matches = [p for p in by_name.get(parts[-1], ()) if p.parts[-len(parts) :] == parts]
                # The project may be given by a folder below the one that its includes start from.
                uses.update(
                    [match.parents[len(parts) - 1] for match in matches]
                    or [folder for folder in path.parents if (folder / name).is_file()][:1]
                )
        return sorted(uses, key=lambda folder: (-uses[folder], folder))

    def folders_for(self, path: Path) -> list[Path]:
        """What tblgen gets as `-I`. Two parts of a project may have like-named files."""
        above = set(path.parents)
        nearest = sorted(self._implied, key=lambda each: -len(above & {each, *each.parents}))
        return [path.parent, *self._given, *nearest, *self._mlir]

    def includes(self, path: Path) -> list[Path]:
        if path not in self._includes:
            found = [self._resolve(name, path) for name in self._file(path).includes]
            self._includes[path] = [each for each in found if each]
        return self._includes[path]

    def _resolve(self, name: str, includer: Path) -> Path | None:
        candidates = (folder / name for folder in self.folders_for(includer))
        return next((each.resolve() for each in candidates if each.is_file()), None)

    def closure(self, path: Path) -> set[Path]:
        """The file, and all that it includes."""
        seen, pending = set(), [path]
        while pending:
            if (each := pending.pop()) not in seen:
                seen.add(each)
                pending += self.includes(each)
        return seen

    def roots(self) -> list[Path]:
        """The files that may declare part of a dialect, and that no other file includes."""
        included = {each for path in self.own for each in self.includes(path)}
        return [path for path in self.own if path not in included and self.is_about_ops(path)]

    def is_about_ops(self, path: Path) -> bool:
        closure = self.closure(path)
        names = [name for each in closure for name in self._file(each).includes]
        return path.suffix == ".td" and any(name.endswith(_BASES) for name in names)

    def definitions(self, paths: Iterable[Path]) -> set[str]:
        """The names of the records that these files define in so many words."""
        return {name for path in paths for name in self._file(path).definitions}


def _mlir_folder(start: Path, installed: Path) -> Path:
    """That of an llvm-project in `start`'s repository, or else the installed one."""
    project = next((each for each in start.parents if (each / ".git").exists()), None)
    for place in (".", "llvm-project", "llvm", "*/llvm-project", "*/llvm"):
        for folder in sorted(project.glob(f"{place}/mlir/include")) if project else ():
            if (folder / _MARKER).is_file():
                return folder
    if not (installed / _MARKER).is_file():
        raise LearnError(
            f"MLIR's own .td files are missing: there is no {_MARKER.as_posix()} in the project "
            f"or in {installed}. Check out the project's llvm-project, install MLIR's headers "
            "(libmlir-22-dev on Debian and Ubuntu), or name their folder with -I"
        )
    return installed
