"""What surrounds a file's MLIR: configuration, discovery, docs, lit tests and the baseline."""

FILE_NAMES = ("padopt.toml", "pyproject.toml")


class ConfigError(Exception):
    """`place` is `path` or `path:line`."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(f"{place}: error: {message}")
