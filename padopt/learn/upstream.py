"""Which of MLIR's other dialects a project uses, and the headers that declare them."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from padopt.dialects import built_in_registry
from padopt.learn.sources import Sources, ir_files

_LARGEST_READ = 4_000_000  # bytes; what follows in a larger file is weights
_find_dialects = re.compile(
    r'(?s)\bdef\s+\w+\s*:\s*Dialect\s*\{.*?\bname\s*=\s*"(\w+)"',
).findall
_find_prefixes = re.compile(rb"//[^\n]*+|(?<![\w.%@$^-])([a-z]\w*+)\.[A-Za-z_]").findall


def upstream_dialects(sources: Sources) -> dict[str, Path]:
    """The file of each dialect in MLIR's headers that isn't built in."""
    return {
        name: path
        for path in sources.headers
        for name in _find_dialects(sources.outline(path).text)
        if name not in built_in_registry().dialect_names
    }


def prefixes_in(folders: Iterable[Path]) -> set[str]:
    """What stands before a dot in the folders' IR, as a dialect's name does."""
    found: set[bytes] = set()
    for path in ir_files(folders):
        with path.open("rb") as file:
            found.update(_find_prefixes(file.read(_LARGEST_READ)))
    return {prefix.decode() for prefix in found}


def files_for(dialect_files: Collection[Path], sources: Sources) -> list[Path]:
    """The headers that can add to these dialects."""
    return [path for path in sources.headers if not sources.closure(path).isdisjoint(dialect_files)]
