"""Results of earlier runs, by a hash of all that they depend on.

The file is a log with one line for each result: its key, a checksum and JSON. A line that is torn
or damaged fails its checksum and is a miss, so runs that share a cache need no lock.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from typing import Any, TypeVar
from zlib import crc32

from padopt.project.config import Settings
from padopt.project.discovery import Job
from padopt.project.git import may_track
from padopt.text import limits
from padopt.text.files import is_ordinary_file
from padopt.text.source import UnreadableInput

T = TypeVar("T")

FOLDER_NAME = ".padopt_cache"

_ROOM = 8_000_000
"""Bytes that a log may grow to, unless one run needs more than half of that."""
_KEY_LENGTH = 32
_LIBRARIES = ("islpy", "lark", "markdown_it")
"""The modules that can change a result."""


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:_KEY_LENGTH]


class Cache:
    """The results of one command. Nothing here raises: without a cache, a run is only slower.

    One that `must_be_made_here` counts only in the very folder where it was written.
    """

    def __init__(self, folder: str, command: str, must_be_made_here: bool = False) -> None:
        self._folder = folder
        self._path = os.path.join(folder, f"{command}.cache")
        # Anyone can write a line with the right checksum, so a committed log is left alone.
        self._code = None if self._is_log() and may_track(self._path) else _code()
        self._contexts: dict[Settings, str | None] = {}
        self._lines = self._read() if self._code else {}
        self._is_foreign = must_be_made_here and self._stamp() not in self._lines
        if self._is_foreign:
            self._lines = {}
        self._used: dict[bytes, bytes] = {}
        self._new: list[bytes] = []

    def get(self, job: Job, restore: Callable[[Any], T]) -> T | None:
        """What `restore` makes of the value that was stored for the file as it is now."""
        if not (self._can_hold(job) and self._lines):
            return None
        with suppress(UnreadableInput, TypeError, ValueError, RecursionError):
            key = self._key(job, digest(job.read()))
            line = self._lines.get(key, b"")
            value = line.split(b" ", 2)[-1]
            if line == _line(key, value):
                result = restore(json.loads(value.decode()))
                self._used[key] = line
                return result
        return None

    def put(self, job: Job, content: str, value: object) -> None:
        """`content` is the `digest` of what was read, as the file may have changed since."""
        if self._can_hold(job):
            key = self._key(job, content)
            self._used[key] = _line(key, json.dumps(value, separators=(",", ":")).encode())
            self._new.append(self._used[key])

    def save(self) -> None:
        if not self._new or self._inputs_changed():
            return
        with suppress(OSError):
            with suppress(FileExistsError):
                os.makedirs(self._folder)
                _hand_over(self._folder)
            if not os.listdir(self._folder):  # never hide a folder of the user's own
                _create(os.path.join(self._folder, ".gitignore"), b"*\n")
            if self._is_log() and not (self._is_foreign or self._is_full()):
                with open(self._path, "ab") as file:
                    file.write(_joined(self._new))
            else:
                with suppress(FileNotFoundError):
                    os.unlink(self._path)
                kept = [*reversed([*self._newest_unused()]), *self._used.values()]
                _create(self._path, _joined([*filter(None, [self._stamp()]), *kept]))

    def _stamp(self) -> bytes | None:
        """What no archive can set or foresee: when the folder's `.gitignore` came to this disk."""
        try:
            status = os.lstat(os.path.join(self._folder, ".gitignore"))
        except OSError:
            return None
        return digest(b"%d %d" % (status.st_ino, status.st_ctime_ns)).encode()

    def _can_hold(self, job: Job) -> bool:
        if job.data is not None or not is_ordinary_file(job.path):
            return False
        if job.settings not in self._contexts:
            self._contexts[job.settings] = _context(job.settings)
        return None not in (self._code, self._contexts[job.settings])

    def _key(self, job: Job, content: str) -> bytes:
        # The name counts beyond its suffix, as a RUN line may spell it out.
        name = os.path.basename(job.path)
        parts = f"{self._code} {self._contexts[job.settings]} {content} {name!a}"
        return digest(parts.encode()).encode()

    def _inputs_changed(self) -> bool:
        """Whether padopt or a pack changed during the run, so that a key may not fit its result."""
        return self._code != _code() or any(
            context != _context(settings) for settings, context in self._contexts.items()
        )

    def _is_log(self) -> bool:
        """A link could come with a checkout, and lead to a file that isn't ours to write to."""
        return os.path.isfile(self._path) and not os.path.islink(self._path)

    def _read(self) -> dict[bytes, bytes]:
        if self._is_log():
            with suppress(OSError), open(self._path, "rb") as file:
                return {line[:_KEY_LENGTH]: line for line in file.read().split(b"\n")}
        return {}

    def _is_full(self) -> bool:
        size = os.path.getsize(self._path) + sum(map(len, self._new))
        return size > max(_ROOM, 2 * sum(map(len, self._used.values())))

    def _newest_unused(self) -> Iterator[bytes]:
        room = _ROOM // 2 - sum(map(len, self._used.values()))
        for key, line in reversed(self._lines.items()):
            if key != line and key not in self._used and (room := room - len(line) - 1) >= 0:
                yield line


def _joined(lines: list[bytes]) -> bytes:
    """A line starts with its line feed, so that a torn one doesn't spoil the next."""
    return b"\n".join([b"", *lines])


def _create(path: str, data: bytes) -> None:
    with open(path, "xb") as file:
        file.write(data)
    _hand_over(path)


def _hand_over(path: str) -> None:
    """What root makes in a user's checkout, as from a container, stays the user's to delete."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            around = os.stat(os.path.dirname(os.path.abspath(path)))
            os.lchown(path, around.st_uid, around.st_gid)


def _line(key: bytes, value: bytes) -> bytes:
    return b"%s %08x %s" % (key, crc32(key + value), value)


def _context(settings: Settings) -> str | None:
    """A digest of the settings and their packs. None if a pack can't be read, or only once."""
    settings = settings._replace(baseline=None, min_checked=0)  # these apply after the cache
    fields = [sorted(field) if isinstance(field, frozenset) else field for field in settings]
    if not all(map(is_ordinary_file, settings.dialects)):
        return None
    try:
        packs = [digest(_head(path, limits.PACK_BYTES + 1)) for path in settings.dialects]
    except OSError:
        return None
    return digest(ascii((fields, packs)).encode())


def _code() -> str | None:
    """A digest of padopt and what it runs on.

    It is of the sources, as a checkout changes under one version, and a new install of the same
    code should find the results of the old one.
    """
    package = os.path.dirname(os.path.dirname(__file__))
    try:
        libraries = list(map(_release, _LIBRARIES))
        total = sha256(ascii((sys.version, sys.platform, libraries)).encode())
        for path in (*_sources(package), *_sources(os.path.join(package, os.pardir, "grammar"))):
            total.update(os.fsencode(path.removeprefix(package)) + b"\0" + _head(path))
    except OSError:
        return None
    return total.hexdigest()


def _release(module: str) -> list[str]:
    """The name of its .dist-info folder. `importlib.metadata` slows a cached run by a third."""
    spec = find_spec(module)
    site = os.path.dirname(os.path.dirname(spec.origin)) if spec and spec.origin else None
    return sorted(name for name in os.listdir(site) if name.startswith(module)) if site else []


def _sources(root: str) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith((".py", ".lark")):
                yield folder + os.sep + name


def _head(path: str, size: int = -1) -> bytes:
    with open(path, "rb") as file:
        return file.read(size)
