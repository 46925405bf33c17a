"""Finds, checks and loads the parse tables, and rebuilds them when the grammar has changed.

The file is ASCII: a header line with the checksums of the grammar and of the rest, then six
sections that blank lines separate, with one tab-separated record per line:

    entry points   rule, start state
    concepts       rule, the terminals that it can start with
    terminals      name, priority, kept?, first characters if a regex (hex), pattern (hex)
    rules          left side, length, action, edits (+N: None before symbol N; -N: drop it)
    states         default rule or "end", shifts and gotos, other reductions
    gaps           for each state's syntax error: rule, symbol before, missing symbol; and so on
                   down to a terminal

Records are decoded on first use, since one file touches few of them.
"""

import os
from contextlib import suppress
from zlib import crc32

_FORMAT = "padopt-tables-2"
_FILE_NAME = "tables.generated"
_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


def grammar_folder() -> str:
    """Inside the package in a wheel, and beside it in a checkout."""
    shipped = os.path.join(_PACKAGE, "grammar")
    return shipped if os.path.isdir(shipped) else os.path.join(_PACKAGE, "..", "grammar")


def read_grammar(folder: "str | os.PathLike[str]") -> str:
    """The grammar files, concatenated; the core comes first because the others extend it."""
    names = sorted(n for n in os.listdir(folder) if n.endswith(".lark") and n != "core.lark")
    texts = []
    for name in ["core.lark", *names]:
        with open(os.path.join(folder, name), "rb") as file:
            texts.append(file.read())
    return b"\n".join(texts).decode().replace("\r\n", "\n")


def _header(grammar: str, tables: bytes) -> bytes:
    return f"{_FORMAT} {crc32(grammar.encode())} {crc32(tables)}".encode()


def _compile(grammar: str) -> bytes:
    from padopt.syntax.lalr.compile import compile_tables

    return compile_tables(grammar).encode()


def _save(grammar: str, tables: bytes, target: "str | os.PathLike[str]") -> None:
    # Renamed into place, so that concurrent first runs never see half a file.
    temporary = f"{target}.{os.urandom(8).hex()}"
    try:
        with open(temporary, "wb") as file:
            file.write(_header(grammar, tables) + b"\n" + tables)
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            os.remove(temporary)


def write_tables(folder: "str | os.PathLike[str]", target: "str | os.PathLike[str]") -> None:
    grammar = read_grammar(folder)
    _save(grammar, _compile(grammar), target)


def load_tables(folder: str | None = None) -> list[list[str]]:
    """The lines of each section. A missing, stale or corrupt file is rebuilt."""
    folder = folder or grammar_folder()
    grammar = read_grammar(folder)
    path = os.path.join(folder, _FILE_NAME)
    header = tables = b""
    with suppress(OSError), open(path, "rb") as file:
        header, tables = file.readline().rstrip(), file.read()
    if header != _header(grammar, tables):
        tables = _compile(grammar)
        with suppress(OSError):
            _save(grammar, tables, path)
    return [section.split("\n") for section in tables.decode().split("\n\n")]
