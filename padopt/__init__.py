"""A parser, printer, verifier and linter for textual MLIR.

The names in `__all__` are the library's interface. They load on first use, so that the command
pays for none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from padopt.version import __version__

__all__ = [
    "Block",
    "Comparison",
    "Document",
    "Editor",
    "Finding",
    "IndexingMap",
    "LoopNest",
    "Message",
    "MlirError",
    "Operation",
    "Pad",
    "Region",
    "Signature",
    "Span",
    "Type",
    "Use",
    "Value",
    "__version__",
    "equiv",
    "format",
    "lint",
    "parse",
    "parse_file",
]

if TYPE_CHECKING:
    from padopt.compare.verdicts import Comparison
    from padopt.document import Document, Editor
    from padopt.ir import Block, Operation, Region, Type, Use, Value
    from padopt.library import equiv, format, lint, parse, parse_file
    from padopt.messages import Finding, Message, MlirError
    from padopt.pads import Pad
    from padopt.queries import IndexingMap, LoopNest, Signature
    from padopt.text.spans import Span
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'padopt' has no attribute {name!r}")
        homes = (import_module(f"padopt.{m}") for m in ("ir", "queries", "document", "library"))
        return next(getattr(home, name) for home in homes if hasattr(home, name))

    def __dir__():
        return sorted({*globals(), *__all__})
