"""Finds a project's TableGen files, the folders that they include from, and MLIR's own."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from padopt.learn.outline import Outline
from padopt.project.ignores import Ignores, ignores_of

_SUFFIXES = (".td", ".td.inc")
_MARKER = Path("mlir", "IR", "OpBase.td")
_BASES = ("OpBase.td", "AttrTypeBase.td", "DialectBase.td")
_IN_LLVM = ("mlir", "flang", "clang")  # the parts of llvm-project that declare dialects
_find_op = re.compile(r"\bdef\s++(?!:)[^{;<]*?Op(?![a-z])").search  # in its name, or its class's


class LearnError(Exception):
    """Something that learning needs is missing. The message says how to get it."""


def _walk(folder: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[Path, bool]]:
    """Each such file, and whether it is aside: not the project's own, but there to be included."""
    aside: list[str] = []
    ignores = {str(folder): ignores_of(str(folder))}
    visited = {os.path.realpath(folder)}
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in [each for each in folders if os.path.islink(os.path.join(parent, each))]:
            target = Path(parent, name).resolve()
            if str(target) in visited or _is_reached(target, folder) or target in folder.parents:
                folders.remove(name)
            visited.add(str(target))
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
                # git lists a link, but nothing behind it.
                is_link = os.path.islink(path)
                ignores[path] = Ignores(patterns=()) if is_link else here.within(path)
        for path in [
            os.path.join(parent, n) for n in sorted(names) if n.endswith(suffixes) and n[0] != "."
        ]:
            yield Path(path), is_aside or not here or here.hide(path, is_folder=False)


def ir_files(folders: Iterable[Path]) -> list[Path]:
    found = [each for folder in folders for each in _walk(folder, (".mlir",))]
    return [
        path
        for path, is_aside in found
        if not is_aside and os.access(path, os.R_OK) and path.is_file()
    ]


def _is_reached(target: Path, folder: Path) -> bool:
    """Whether a walk of `folder` gets there without any link."""
    return target.is_relative_to(folder) and not any(
        part.startswith(".") for part in target.relative_to(folder).parts
    )


class Sources:
    """`own` are the files to learn from, and `mlir` is the folder that MLIR's are included from.

    It `is_borrowed` if it is merely installed, and so perhaps of another version than the project.
    """

    def __init__(self, paths: Sequence[Path], given: Sequence[Path], installed: Path) -> None:
        found: dict[Path, bool] = {}
        for path in map(Path.resolve, paths):
            found.update(_walk(path, _SUFFIXES) if path.is_dir() else [(path, False)])
        self.outline = cache(Outline)
        self.includes = cache(self._includes)
        self.closure = cache(self._closure)
        own = [path for path, is_aside in found.items() if not is_aside and path.is_file()]
        self.own = list(dict.fromkeys(map(Path.resolve, own)))
        self._given = [*map(Path.resolve, given)]
        self._implied = self._implied_folders(own, found)
        with_mlir = [each for each in (*self._given, *self._implied) if (each / _MARKER).is_file()]
        start = self.own[0] if self.own else paths[0].resolve() / "_"
        self.mlir = (with_mlir[0] if with_mlir else _mlir_folder(start, installed)).resolve()
        self.is_borrowed = not with_mlir and self.mlir == installed.resolve()

    @cached_property
    def headers(self) -> list[Path]:
        """Those of MLIR's dialects."""
        return sorted(map(Path.resolve, (self.mlir / "mlir" / "Dialect").rglob("*.td")))

    def is_mlirs(self, path: Path) -> bool:
        return path.is_relative_to(self.mlir / "mlir")

    def _implied_folders(self, own: Iterable[Path], found: Iterable[Path]) -> list[Path]:
        """Those that make some `include` line resolve, the most used first."""
        by_name: dict[str, list[Path]] = {}
        for path in found:
            by_name.setdefault(path.name, []).append(path)
        uses: Counter[Path] = Counter()
        for path in own:
            for name, _ in self.outline(path.resolve()).includes:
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
        return list(dict.fromkeys([*self._given, path.parent, *nearest, self.mlir]))

    def _includes(self, path: Path) -> dict[str, Path | None]:
        """The file behind each name, if there is one."""
        folders = self.folders_for(path)
        return {
            name: next((p.resolve() for each in folders if (p := each / name).is_file()), None)
            for name, _ in self.outline(path).includes
        }

    def _closure(self, path: Path) -> frozenset[Path]:
        """The file, and all that it includes under any macros."""
        seen, pending = set(), [path]
        while pending:
            if (each := pending.pop()) not in seen:
                seen.add(each)
                pending += filter(None, self.includes(each).values())
        return frozenset(seen)

    def missing(self, path: Path) -> list[tuple[str, Path]]:
        """Each name in the file's closure that no file has, and the file that includes it."""
        return [
            (name, each)
            for each in sorted(self.closure(path))
            for name, file in self.includes(each).items()
            if file is None
        ]

    def roots(self, paths: Iterable[Path]) -> list[Path]:
        """The fewest of these files that include all the others which may declare ops."""
        roots: list[Path] = []
        covered: set[Path] = set()
        for path in sorted(filter(self.is_about_ops, paths), key=lambda p: -len(self.closure(p))):
            if path not in covered:
                roots.append(path)
                covered |= self.closure(path)
        return sorted(roots)

    def is_about_ops(self, path: Path) -> bool:
        """Or may be, by way of a file that is missing."""
        includes = [item for each in self.closure(path) for item in self.includes(each).items()]
        return path.suffix == ".td" and any(
            name.endswith(_BASES) or (not file and _find_op(self.outline(path).text))
            for name, file in includes
        )

    def options(self, path: Path) -> list[str]:
        """The macros that a file's text depends on, and that only a build defines."""
        outlines = {each: self.outline(each) for each in self.closure(path)}
        tested = [each.tested_macros for p, each in outlines.items() if not self.is_mlirs(p)]
        defined = [each.defined_macros for each in outlines.values()]
        return sorted(set().union(*tested).difference(*defined))

    def may_hold_ops(self, name: str, includer: Path) -> bool:
        """Whether a missing file may be a generated part of the project, and no other project's."""
        outline = self.outline(includer)
        offset = next(span[0] for each, span in outline.includes if each == name)
        folders = [each for each in self.folders_for(includer) if each != self.mlir]
        return (
            offset > outline.first_definition
            or bool(re.search(r"(?i)gen|\.inc", name))
            or any((folder / name).parent.is_dir() for folder in folders)
        )

    def definitions(self, paths: Iterable[Path]) -> set[str]:
        """The names of the records that these files define in so many words."""
        return {name for path in paths for name in self.outline(path).definitions}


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
