"""Settings: `padopt.toml`, or `[tool.padopt]` in `pyproject.toml`, under the command line."""

import os
import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NoReturn

from padopt.project import FILE_NAMES, PYPROJECT, ConfigError
from padopt.project.patterns import Patterns, path_patterns
from padopt.text.records import Record
from padopt.text.source import UnreadableInput, decode, to_readable
from padopt.text.spelling import unknown_name

if TYPE_CHECKING:
    from padopt.schema import Registry

SEVERITIES = ("error", "warning")


Formats = tuple[tuple[str, str], ...]
Severities = tuple[tuple[str | None, str], ...]


class Settings(Record):
    """How one file is checked. A `select` of None stands for the rules that are on by default.

    `severities` pairs a rule, or None for every rule, with its severity; the last pair wins.
    """

    select: frozenset[str] | None = None
    extend_select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    fragments: bool = False
    warnings_as_errors: bool = False
    severities: Severities = ()
    baseline: str | None = None
    dialects: tuple[str, ...] = ()
    formats: Formats = ()
    min_checked: float = 0
    directives: Formats = ()

    def rules(self, defaults: frozenset[str]) -> frozenset[str]:
        selected = defaults if self.select is None else self.select
        return (selected | self.extend_select) - self.ignore

    def with_only(self, rules: frozenset[str]) -> "Settings":
        return self._replace(select=rules, extend_select=frozenset())

    def severity(self, rule: str, default: str) -> str:
        configured = [severity for name, severity in self.severities if name in (rule, None)]
        return configured[-1] if configured else "error" if self.warnings_as_errors else default

    def registry(self) -> "Registry":
        """Raises `ConfigError` if a pack can't be used."""
        if not self.dialects:
            from padopt.dialects import built_in_registry

            return built_in_registry()

        from padopt.packs import PackError, load_registry

        try:
            return load_registry(self.dialects, dict(self.formats), dict(self.directives))
        except PackError as error:
            raise ConfigError("padopt", str(error)) from None


class Overrides(Record):
    """The command line. Its `select` replaces a file's `select`, `extend-select` and `ignore`.

    An empty `baseline` turns the configured one off.
    """

    select: frozenset[str] | None = None
    extend_select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    exclude: Patterns = Patterns("", ())
    fragments: bool = False
    warnings_as_errors: bool = False
    baseline: str | None = None
    dialects: tuple[str, ...] = ()


class Config(Record):
    """One configuration file. The fields are its keys."""

    select: frozenset[str] | None = None
    extend_select: frozenset[str] = frozenset()
    ignore: frozenset[str] = frozenset()
    exclude: Patterns = Patterns("", ())
    fragments: Patterns = Patterns("", ())
    per_file_ignores: tuple[tuple[Patterns, frozenset[str]], ...] = ()
    warnings_as_errors: bool = False
    severity: Severities = ()
    per_file_severity: tuple[tuple[Patterns, Severities], ...] = ()
    baseline: str | None = None
    dialects: tuple[str, ...] = ()
    formats: Formats = ()
    min_checked: float = 0
    directives: Formats = ()

    def settings(self, path: str, overrides: Overrides) -> Settings:
        """The settings for an absolute path."""
        own = self if overrides.select is None else Config(overrides.select)
        ignored = [rules for patterns, rules in self.per_file_ignores if patterns.covers(path)]
        severities = [each for patterns, each in self.per_file_severity if patterns.covers(path)]
        return Settings(
            select=own.select,
            extend_select=own.extend_select | overrides.extend_select,
            ignore=(own.ignore - overrides.extend_select).union(overrides.ignore, *ignored),
            fragments=overrides.fragments or self.fragments.covers(path),
            warnings_as_errors=overrides.warnings_as_errors or self.warnings_as_errors,
            severities=sum(severities, self.severity),
            baseline=self.baseline if overrides.baseline is None else overrides.baseline or None,
            dialects=self.dialects + overrides.dialects,
            formats=self.formats,
            min_checked=self.min_checked,
            directives=self.directives,
        )


class Configs:
    """Finds the configuration nearest to each folder, unless one file is `given` for all.

    A command that applies the lint rules passes their names, so that they are checked.
    """

    def __init__(self, given: str | None = None, rules: Collection[str] | None = None) -> None:
        self._rules = rules
        self._by_folder: dict[str, Config] = {}
        self._given = None if given is None else _load(given, rules)
        if given is not None and self._given is None:
            raise ConfigError(given, "there is no [tool.padopt] table")

    def nearest(self, folder: str) -> Config:
        if self._given is not None:
            return self._given
        passed = []
        while (config := self._by_folder.get(folder) or _own_config(folder, self._rules)) is None:
            passed.append(folder)
            if folder == (folder := os.path.dirname(folder)):
                config = Config()
                break
        self._by_folder.update(dict.fromkeys([*passed, folder], config))
        return config


def _own_config(folder: str, rules: Collection[str] | None) -> Config | None:
    for name in FILE_NAMES:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and (config := _load(path, rules)) is not None:
            return config
    return None


def _load(path: str, rules: Collection[str] | None) -> Config | None:
    """None for a `pyproject.toml` that has no table of ours."""
    try:
        with open(path, "rb") as file:
            text = to_readable(decode(file.read()))
    except OSError as error:
        raise ConfigError(path, f"cannot read the configuration: {error.strerror}") from None
    except UnreadableInput as error:
        raise ConfigError(path, str(error)) from None
    is_pyproject = os.path.basename(path) == PYPROJECT
    if is_pyproject and "padopt" not in text:
        return None  # not ours to find fault with

    import tomllib

    try:
        table: Any = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(path, f"invalid TOML: {error}") from None
    tools = table.get("tool")
    if isinstance(tools, dict) and "padopt" in tools and (is_pyproject or len(table) == 1):
        return _ConfigReader(path, text, rules).read(tools["padopt"])
    return None if is_pyproject else _ConfigReader(path, text, rules).read(table)


class _ConfigReader:
    """Checks each value of one file, and finds the line to complain about."""

    def __init__(self, path: str, text: str, rules: Collection[str] | None) -> None:
        self._path = path
        self._folder = os.path.dirname(os.path.abspath(path))
        self._known_rules = rules
        self._text = text

    def read(self, table: object) -> Config:
        readers: dict[str, Callable[[str, object], Any]] = {
            "select": self._rules,
            "extend-select": self._rules,
            "ignore": self._rules,
            "exclude": self._patterns,
            "fragments": self._patterns,
            "per-file-ignores": self._per_file_ignores,
            "warnings-as-errors": self._flag,
            "severity": self._severities,
            "per-file-severity": self._per_file_severities,
            "baseline": self._file,
            "dialects": self._files,
            "formats": self._formats,
            "min-checked": self._percentage,
            "directives": self._formats,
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

    def _percentage(self, key: str, value: object) -> float:
        """Nobody asks for 1% or less, so such a number is a fraction."""
        if isinstance(value, str) and re.fullmatch(r"(?:100|\d\d?(?:\.\d+)?) ?%", value):
            return float(value[:-1])
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 100:
            self._fail(key, f"'{key}' must be a percentage from 0 to 100, such as 90")
        return round(value * 100, 9) if value <= 1 else value

    def _strings(self, key: str, value: object, example: str) -> list[str]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self._fail(key, f"'{key}' must be a list of strings, such as [\"{example}\"]")
        return value

    def _rules(self, key: str, value: object) -> frozenset[str]:
        names = self._strings(key, value, "legacy-syntax")
        for name in names:
            if self._known_rules is not None and name not in self._known_rules:
                self._fail(name, unknown_name("rule", name, self._known_rules))
        return frozenset(names)

    def _patterns(self, key: str, value: object) -> Patterns:
        try:
            return path_patterns(self._folder, self._strings(key, value, "old/"))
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

    def _file(self, key: str, value: object) -> str:
        if not isinstance(value, str) or not value or "\0" in value:
            self._fail(key, f"'{key}' must be the path of a file")
        return os.path.normpath(os.path.join(self._folder, value))

    def _files(self, key: str, value: object) -> tuple[str, ...]:
        names = (
            [value] if isinstance(value, str) else self._strings(key, value, "padopt-dialects.json")
        )
        return tuple(self._file(key, name) for name in names)

    def _formats(self, key: str, value: object) -> Formats:
        from padopt.syntax.formats.language import FormatError, parse_format

        if not isinstance(value, dict):
            names = "op names or patterns" if key == "formats" else "names"
            self._fail(key, f"'{key}' must be a table from {names} to formats")
        for name, text in value.items():
            if not isinstance(text, str):
                self._fail(
                    name, f"the format of '{name}' must be a string; put a name with dots in quotes"
                )
            if key == "directives" and (spelled := re.fullmatch(r"custom<(\w+)>", name)):
                self._fail(name, f"write the directive '{name}' as '{spelled[1]}'")
            try:
                parse_format(text)
            except FormatError as problem:
                self._fail(name, f"the format of '{name}' is malformed: {problem}")
        return tuple(value.items())

    def _severities(self, key: str, value: object) -> Severities:
        """One severity for every rule, or a table by rule."""
        table: dict[str | None, Any] = value if isinstance(value, dict) else {None: value}
        pairs = list(table.items())
        self._rules(key, [rule for rule, _ in pairs if rule is not None])
        for rule, severity in pairs:
            if severity not in SEVERITIES:
                self._fail(
                    rule or key, f'the severity of \'{rule or key}\' must be "error" or "warning"'
                )
        return tuple(pairs)

    def _per_file_severities(
        self, key: str, value: object
    ) -> tuple[tuple[Patterns, Severities], ...]:
        if not isinstance(value, dict):
            self._fail(key, f"'{key}' must be a table from path patterns to severities")
        return tuple(
            (self._patterns(pattern, [pattern]), self._severities(pattern, severities))
            for pattern, severities in value.items()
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
