"""Finds and runs `llvm-tblgen`, and links the records of its JSON into objects."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from padopt.learn.sources import LearnError

DAMAGED = "PadoptDamaged"
"""How the names start of the classes that mark what `repair` had to cut."""

UNKNOWN_ATTRIBUTE = "PadoptUnknownAttr"
"""The class that `repair` gives an attribute's constraint whose definition is missing."""

_NAME = "llvm-tblgen"
_SECONDS = 300
_CRASHED = f"{_NAME} crashed, as it does when files include each other with no #ifndef guard"
_UNREAD = frozenset(["builders", "description", "methods", "opDocGroup", "dependentTraits"])


class Failed(Exception):
    """The message is tblgen's first error, and `report` all that it said."""

    def __init__(self, message: str, report: str = "") -> None:
        super().__init__(message)
        self.report = report


def find_tblgen(given: str | None) -> Path:
    """The one that is given, or else the newest on PATH: the one without a suffix may be old."""
    folders = [Path(each) for each in os.get_exec_path() if os.path.isdir(each)]
    names = {path.name for folder in folders for path in folder.glob(f"{_NAME}*")}
    usual = sorted(name for name in names if re.fullmatch(rf"{_NAME}(-\d+)?(\.exe)?", name))
    if programs := [
        found for name in ([given] if given else usual) if (found := shutil.which(name))
    ]:
        return Path(max(programs, key=_version)).absolute()
    if given:
        raise LearnError(f"cannot run '{given}', which --tblgen names")
    raise LearnError(
        f"{_NAME} is not on PATH. Install LLVM (llvm-22 on Debian and Ubuntu, 'brew install llvm' "
        "on macOS), or name the one in your build with --tblgen"
    )


def _version(program: str) -> int:
    try:
        run = subprocess.run(
            [program, "--version"], capture_output=True, timeout=_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return 0
    found = re.search(rb"version (\d{1,4})", run.stdout)
    return int(found[1]) if found else 0


def installed_headers(tblgen: Path) -> Path:
    return tblgen.resolve().parent.parent / "include"


def evaluate(
    tblgen: Path, path: Path, folders: Sequence[Path], macros: Sequence[str] = ()
) -> bytes:
    flags = [*[f"-I{folder}" for folder in folders], *[f"-D{macro}" for macro in macros]]
    command = [str(tblgen), "--dump-json", *flags, str(path)]
    try:
        # tblgen looks in its working folder before any other.
        run = subprocess.run(
            command, capture_output=True, timeout=_SECONDS, check=False, cwd=folders[0]
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"{_NAME} took more than {_SECONDS} seconds") from None
    except OSError as error:
        raise LearnError(f"cannot run '{tblgen}': {error.strerror}") from None
    if run.returncode:
        report = run.stderr.decode(errors="replace")
        errors = [line for line in report.splitlines() if "error:" in line]
        errors += [_CRASHED] if run.returncode < 0 else report.splitlines()
        raise Failed(errors[0] if errors else f"{_NAME} ended with status {run.returncode}", report)
    return run.stdout


class Record:
    """`record["field"]` is None for a field that is missing or unset.

    A record in a field is a `Record`, and a dag the list of its `(value, name)` arguments.
    """

    def __init__(self, name: str, classes: Sequence[str]) -> None:
        self.name = name
        self.classes = frozenset(classes)
        self.fields: dict[str, Any] = {}

    def __getitem__(self, field: str) -> Any:
        return self.fields.get(field)

    def text(self, field: str) -> str:
        return " ".join(str(self.fields.get(field) or "").split())

    def is_a(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)

    @property
    def is_damaged(self) -> bool:
        return any(name.startswith(DAMAGED) for name in self.classes)


class Dump:
    """What tblgen made of one file. A record outlives it, with only what it refers to."""

    def __init__(self, data: bytes) -> None:
        try:
            self._raw = json.loads(data.decode(errors="replace"))
        except ValueError:
            self._raw = None
        if not isinstance(self._raw, dict) or "!instanceof" not in self._raw:
            raise Failed(f"the output is not the JSON of {_NAME}")
        self._records: dict[str, Record] = {}

    def names(self) -> Iterable[str]:
        return map(str, self._raw)

    def instances(self, class_name: str) -> Iterator[Record]:
        return map(self._record, self._raw["!instanceof"].get(class_name, ()))

    def _record(self, name: str) -> Record:
        if name not in self._records:
            raw = self._raw[name]
            record = self._records[name] = Record(name, raw["!superclasses"])
            for field, value in raw.items():
                if field[0] != "!" and field not in _UNREAD:
                    record.fields[field] = self._value(value)
        return self._records[name]

    def _value(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._value(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value["kind"] == "dag":
            return [(self._value(argument), name) for argument, name in value["args"]]
        return self._record(value["def"]) if value["kind"] == "def" else None
