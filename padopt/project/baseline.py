"""The baseline: findings that a project has accepted for now, as a file to commit.

An entry holds no position, so it outlives moved lines. Paths are relative to the baseline's folder.
"""

import errno
import json
import os

from padopt.project import ConfigError
from padopt.text import limits
from padopt.text.files import write_atomically
from padopt.text.records import Record

VERSION = 1

_TOOL = "padopt"
_REWRITE = "write it again with 'padopt lint --write-baseline'"
_TOO_LARGE = f"larger than the limit of {limits.BASELINE_BYTES} bytes"


class BaselineEntry(Record):
    """`symbol` is the function or module that the finding is in, if any."""

    rule: str
    symbol: str
    message: str
    fingerprint: str


class Baseline:
    """`entries` are by the `key` of their file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.entries: dict[str, list[BaselineEntry]] = {}
        self._folder = os.path.realpath(os.path.dirname(os.path.abspath(path)))

    def key(self, path: str) -> str:
        folder, name = os.path.split(os.path.abspath(path))
        real = os.path.join(os.path.realpath(folder), name)
        return os.path.relpath(real, self._folder).replace(os.sep, "/")

    def _absolute(self, key: str) -> str:
        return os.path.normpath(os.path.join(self._folder, key))

    def add(self, written_path: str, entry: BaselineEntry) -> None:
        self.entries.setdefault(self.key(self._absolute(written_path)), []).append(entry)

    def deleted_files(self) -> list[str]:
        return [key for key in self.entries if not os.path.lexists(self._absolute(key))]

    def files_under(self, prefixes: tuple[str, ...]) -> list[str]:
        return [key for key in self.entries if self._absolute(key).startswith(prefixes)]

    def entries_for(self, path: str) -> list[BaselineEntry]:
        return self.entries.get(self.key(path), [])

    def write(self) -> None:
        """One line for each finding, sorted, so that a change reads well as a diff."""
        rows = [
            "\n    " + json.dumps({"path": key, **entry._asdict()})
            for key, entries in sorted(self.entries.items())
            for entry in sorted(entries)
        ]
        head = f'{{\n  "tool": "{_TOOL}",\n  "version": {VERSION},\n  "findings": ['
        data = f"{head}{','.join(rows)}\n  ]\n}}\n".encode()
        if len(data) > limits.BASELINE_BYTES:
            raise OSError(errno.EFBIG, f"it would be {_TOO_LARGE}")
        write_atomically(self.path, [data])


def read_baseline(path: str) -> Baseline:
    """Raises `ConfigError`."""
    try:
        with open(path, "rb") as file:
            data = file.read(limits.BASELINE_BYTES + 1)
    except OSError as error:
        advice = f"; write it with 'padopt lint --write-baseline {os.path.relpath(path)}'"
        advice = advice if isinstance(error, FileNotFoundError) else ""
        raise ConfigError(path, f"cannot read the baseline: {error.strerror}{advice}") from None
    if len(data) > limits.BASELINE_BYTES:
        raise ConfigError(path, f"the baseline is {_TOO_LARGE}")
    try:
        table = json.loads(data)
    except json.JSONDecodeError as error:
        is_conflict = error.doc.startswith("<<<<<<<", error.pos)
        problem = "has a merge conflict" if is_conflict else f"is not valid JSON ({error.msg})"
        raise ConfigError(f"{path}:{error.lineno}", f"the baseline {problem}; {_REWRITE}") from None
    except (ValueError, RecursionError):
        table = None
    if not isinstance(table, dict) or table.get("tool") != _TOOL:
        raise ConfigError(path, "this is not a padopt baseline")
    if table.get("version") != VERSION:
        versions = f"has version {table.get('version')!r}, and this padopt reads version {VERSION}"
        raise ConfigError(path, f"the baseline {versions}; upgrade padopt, or {_REWRITE}")
    baseline = Baseline(path)
    rows = table.get("findings")
    for number, row in enumerate(rows if isinstance(rows, list) else [None], 1):
        names = ("path", *BaselineEntry._fields)
        fields = [row.get(name) if isinstance(row, dict) else None for name in names]
        texts = [field for field in fields if isinstance(field, str) and "\0" not in field]
        if len(texts) < len(names):
            needs = f"needs the strings {', '.join(names)}"
            raise ConfigError(path, f"finding {number} of the baseline {needs}; {_REWRITE}")
        if len(texts[0]) > limits.BASELINE_PATH:
            has = f"has a path longer than the limit of {limits.BASELINE_PATH} characters"
            raise ConfigError(path, f"finding {number} of the baseline {has}; {_REWRITE}")
        baseline.add(texts[0], BaselineEntry(*texts[1:]))
    return baseline


def baseline_to_rewrite(path: str) -> Baseline:
    """The baseline at `path`, or an empty one. Raises `ConfigError` if another file is there."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return Baseline(path)
    try:
        return read_baseline(path)
    except ConfigError:
        with open(path, "rb") as file:
            if f'"tool": "{_TOOL}"'.encode() in file.read(limits.BASELINE_BYTES):
                return Baseline(path)
        message = "this is not a padopt baseline, so it is not overwritten"
        raise ConfigError(path, message) from None
