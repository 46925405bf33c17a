"""Settings: `padopt.toml`, or `[tool.padopt]` in `pyproject.toml`, under the command line."""

import os
import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from padopt.dialects import built_in_registry
from padopt.lint.rules import RULES
from padopt.project.patterns import Patterns
from padopt.schema import Registry
from padopt.text.names import unknown_name
from padopt.text.source import UnreadableInput, decode, to_readable

_PYPROJECT = "pyproject.toml"
_FILE_NAMES = ("padopt.toml", _PYPROJECT)


class ConfigError(Exception):
    """`place` is `path` or `path:line`."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(f"{place}: error: {message}")


class Settings(NamedTuple):
    """How one file is checked."""

    rules: frozenset[str] = frozenset(RULES)
    fragments: bool = False
    warnings_as_errors: bool = False

    def registry(self) -> Registry:
        return built_in_registry()


class Overrides(NamedTuple):
    """The command line. Its `select` replaces a file's `select` and `ignore`."""

    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    fragments: bool = False
    warnings_as_errors: bool = False


class Config(NamedTuple):
    """One configuration file. The fields are its keys."""

    select: frozenset[str] = frozenset(RULES)
    ignore: frozenset[str] = frozenset()
    exclude: Patterns = Patterns("", ())
    fragments: Patterns = Patterns("", ())
    per_file_ignores: tuple[tuple[Patterns, frozenset[str]], ...] = ()
    warnings_as_errors: bool = False

    def settings(self, path: str, overrides: Overrides) -> Settings:
        """The settings for an absolute path."""
        rules = self.select - self.ignore if overrides.select is None else overrides.select
        for patterns, ignored in self.per_file_ignores:
            if patterns.covers(path):
                rules -= ignored
        return Settings(
            rules - overrides.ignore,
            overrides.fragments or self.fragments.covers(path),
            overrides.warnings_as_errors or self.warnings_as_errors,
        )


class Configs:
    """Finds the configuration nearest to each folder, unless one file is `given` for all."""

    def __init__(self, given: str | None = None) -> None:
        self._by_folder: dict[str, Config] = {}
        self._given = None if given is None else _load(given)
        if given is not None and self._given is None:
            raise ConfigError(given, "there is no [tool.padopt] table")

    def nearest(self, folder: str) -> Config:
        if self._given is not None:
            return self._given
        passed = []
        while (config := self._by_folder.get(folder) or _own_config(folder)) is None:
            passed.append(folder)
            if folder == (folder := os.path.dirname(folder)):
                config = Config()
                break
        self._by_folder.update(dict.fromkeys([*passed, folder], config))
        return config


def _own_config(folder: str) -> Config | None:
    for name in _FILE_NAMES:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and (config := _load(path)) is not None:
            return config
    return None


def _load(path: str) -> Config | None:
    """None for a `pyproject.toml` that has no table of ours."""
    try:
        with open(path, "rb") as file:
            text = to_readable(decode(file.read()))
    except OSError as error:
        raise ConfigError(path, f"cannot read the configuration: {error.strerror}") from None
    except UnreadableInput as error:
        raise ConfigError(path, str(error)) from None
    is_pyproject = os.path.basename(path) == _PYPROJECT
    if is_pyproject and "padopt" not in text:
        return None  # not ours to find fault with

    import tomllib

    try:
        table: Any = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(path, f"invalid TOML: {error}") from None
    tools = table.get("tool")
    if isinstance(tools, dict) and "padopt" in tools and (is_pyproject or len(table) == 1):
        return _Table(path, text).read(tools["padopt"])
    return None if is_pyproject else _Table(path, text).read(table)


class _Table:
    """Checks each value of one file, and finds the line to complain about."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text

    def read(self, table: object) -> Config:
        readers: dict[str, Callable[[str, object], Any]] = {
            "select": self._rules,
            "ignore": self._rules,
            "exclude": self._patterns,
            "fragments": self._patterns,
            "per-file-ignores": self._per_file_ignores,
            "warnings-as-errors": self._flag,
        }
        if not isinstance(table, dict):
            self._fail("padopt", "'tool.padopt' must be a table")
        fields = {}
        for key, value in table.items():
            if key not in readers:
                self._fail(key, unknown_name("key", key, readers))
            fields[key.replace("-", "_")] = readers[key](key, value)
        return Config(**fields)

    def _flag(self, key: str, value: object) -> bool:
        if not isinstance(value, bool):
            self._fail(key, f"'{key}' must be true or false")
        return value

    def _strings(self, key: str, value: object, example: str) -> list[str]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self._fail(key, f"'{key}' must be a list of strings, such as [\"{example}\"]")
        return value

    def _rules(self, key: str, value: object) -> frozenset[str]:
        names = self._strings(key, value, "legacy-syntax")
        for name in names:
            if name not in RULES:
                self._fail(name, unknown_name("rule", name, RULES))
        return frozenset(names)

    def _patterns(self, key: str, value: object) -> Patterns:
        # `./build` is a natural way to write what .gitignore spells `/build`.
        lines = [re.sub(r"^(!?)\./", r"\1/", line) for line in self._strings(key, value, "old/")]
        try:
            return Patterns(os.path.dirname(os.path.abspath(self._path)), lines)
        except ValueError as error:
            self._fail(key, f"bad path pattern in '{key}': {error}")

    def _per_file_ignores(
        self, key: str, value: object
    ) -> tuple[tuple[Patterns, frozenset[str]], ...]:
        if not isinstance(value, dict):
            self._fail(key, f"'{key}' must be a table from path patterns to lists of rules")
        return tuple(
            (self._patterns(pattern, [pattern]), self._rules(pattern, names))
            for pattern, names in value.items()
        )

    def _fail(self, word: str, message: str) -> NoReturn:
        # tomllib keeps no positions, so look for the word, outside comments, from our table on.
        header = re.search(r"^[ \t]*\[tool\.padopt", self._text, re.MULTILINE)
        mention = re.compile(rf"^[^#\n]*?(?<![\w-]){re.escape(word)}(?![\w-])", re.MULTILINE)
        found = mention.search(self._text, header.start() if header else 0)
        if found is None:
            raise ConfigError(self._path, message)
        line = self._text.count("\n", 0, found.end()) + 1
        raise ConfigError(f"{self._path}:{line}", message)
