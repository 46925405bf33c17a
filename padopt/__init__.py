"""A parser, printer, verifier and linter for textual MLIR."""

__version__ = "0.1.0"
