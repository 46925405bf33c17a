"""A parser, printer, verifier and linter for textual MLIR.

The names in `__all__` are the library's interface. They load on first use, so that the command
pays for none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Block",
    "Document",
    "Message",
    "MlirError",
    "Operation",
    "Region",
    "Value",
    "__version__",
    "parse",
    "parse_file",
]

if TYPE_CHECKING:
    from padopt.ir import Block, Operation, Region, Value
    from padopt.library import Document, Message, MlirError, parse, parse_file
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'padopt' has no attribute {name!r}")
        is_ir = name in ("Block", "Operation", "Region", "Value")
        return getattr(import_module("padopt.ir" if is_ir else "padopt.library"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
