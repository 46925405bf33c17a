"""Reads a chunk for the linter: past errors, unknown dialects and the gaps of a fragment.

The grammar still parses every op that we know, one statement at a time. What it can't parse is
skimmed, and stands in the IR as an opaque op.
"""

from collections.abc import Container

from padopt.schema import Registry
from padopt.syntax.recovery.names import Reading
from padopt.syntax.recovery.statements import StatementReader
from padopt.text.source import Chunk

__all__ = ["Reading", "read_tolerantly"]


def read_tolerantly(
    chunk: Chunk, registry: Registry, fragment: bool, own_ops: Container[str] = ()
) -> Reading:
    """`own_ops` are the bare names that the page around a snippet gives to its own dialect."""
    return StatementReader(chunk, registry, fragment, own_ops).read()
