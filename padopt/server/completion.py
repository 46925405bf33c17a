"""Op names, where a statement can have one."""

import re

from lsprotocol import types

from padopt.server.snapshot import Snapshot
from padopt.text.spans import Span

_BEFORE_CURSOR = re.compile(
    r'(?:^|\{)[ \t]*+(?:%[^=\n"(]*+=[ \t]*+)?"?(?P<typed>(?:[A-Za-z_][\w$.]*+)?)\Z', re.ASCII
)
_REST_OF_NAME = re.compile(r"[\w$.]*+", re.ASCII)
_WRITTEN_OP = re.compile(
    r'^[ \t]*+(?:%[^=\n]*+=[ \t]*+)?"?([a-z]\w*+\.[\w$.]++)', re.ASCII | re.MULTILINE
)


def complete(snapshot: Snapshot, offset: int) -> types.CompletionList | None:
    """Before a letter is typed it offers the dialects, so that none is loaded in vain."""
    code = snapshot.document.code.text
    line = code[code.rfind("\n", 0, offset) + 1 : offset]
    found = _BEFORE_CURSOR.search(line)
    if found is None or "//" in line or not snapshot.chunk_at(offset):
        return None
    typed, rest = found["typed"], _REST_OF_NAME.match(code, offset)
    start, end = offset - len(typed), rest.end() if rest else offset
    prefix, dot, _ = typed.partition(".")
    registry = snapshot.project.registry
    # The file's own ops stand in for the dialects that padopt doesn't have.
    names = {op[1] for op in _WRITTEN_OP.finditer(code) if op.start(1) != start}
    names = {name for name in names if name.partition(".")[0] not in registry.dialect_names}
    if typed:
        for dialect_name in registry.dialect_names:
            fits = dialect_name == prefix if dot else dialect_name.startswith(prefix)
            if fits and (dialect := registry.dialect(dialect_name)):
                # Only a built-in dialect has old names, and a learned row is slow to make.
                rows = dialect.ops.values() if registry.is_built_in(dialect_name) else ()
                names.update(dialect.ops.keys() - {op.name for op in rows if op.replaced_by})
        names = {name for name in names if name.startswith(prefix + dot)}
    else:
        names = {*registry.dialect_names, *(name.partition(".")[0] for name in names)}
    kind = types.CompletionItemKind.Function if typed else types.CompletionItemKind.Module
    replaced = snapshot.positions.range(Span(start, end))
    items = [
        types.CompletionItem(name, kind=kind, text_edit=types.TextEdit(replaced, name))
        for name in sorted(names)
    ]
    return types.CompletionList(items=items, is_incomplete=not dot)
