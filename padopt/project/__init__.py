"""What surrounds a file's MLIR: configuration, discovery, docs, lit tests and the baseline."""

import os

PYPROJECT = "pyproject.toml"
FILE_NAMES = ("padopt.toml", PYPROJECT)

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


def possible_files(folder: str) -> list[str]:
    """Every path at which a file could change the configuration of an absolute folder."""
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return [os.path.join(each, name) for each in folders for name in FILE_NAMES]
