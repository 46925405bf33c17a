"""Reads a chunk for the linter: past errors, unknown dialects and the gaps of a fragment.

The grammar still parses every op that we know, one statement at a time. What it can't parse is
skimmed, and stands in the IR as an opaque op.
"""

from collections.abc import Container

from padopt.schema import Registry
from padopt.syntax.recovery.names import Reading
from padopt.syntax.recovery.slips import UNDECLARED
from padopt.syntax.recovery.statements import StatementReader
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Chunk

__all__ = ["Reading", "read_tolerantly", "undeclared_in_isolation"]


def read_tolerantly(
    chunk: Chunk, registry: Registry, fragment: bool, own_ops: Container[str] = ()
) -> Reading:
    """`own_ops` are the bare names that the page around a snippet gives to its own dialect."""
    return StatementReader(chunk, registry, fragment, own_ops).read()


def undeclared_in_isolation(chunk: Chunk, registry: Registry) -> list[Diagnostic]:
    """The uses, in whole functions of a chunk, of names that no text around it could define."""
    reading = read_tolerantly(chunk, registry, fragment=False)
    whole = [
        range(op.start, op.end)
        for op in reading.module.walk()
        if op.parent_op and op.definition and op.definition.isolated and not op.faulty
    ]
    return [
        each
        for each in reading.diagnostics
        if each.message == UNDECLARED and any(each.offset in extent for extent in whole)
    ]
