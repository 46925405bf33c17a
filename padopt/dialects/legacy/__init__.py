"""Spellings that MLIR no longer has."""
