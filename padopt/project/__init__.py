"""What surrounds a file's MLIR: configuration, discovery, docs, lit tests and the baseline."""

HOST_FORMATS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".rst": "restructuredtext",
    ".td": "tablegen",
}
"""By suffix, the module of `snippets` that finds the MLIR in such a file."""
SUFFIXES = (".mlir", *HOST_FORMATS)


class ConfigError(Exception):
    """`place` is `path` or `path:line`."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(f"{place}: error: {message}")
