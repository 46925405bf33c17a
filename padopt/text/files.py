"""Reading a source from a file, and giving a file new content safely."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

from padopt.text.source import Source, UnreadableInput, decode, to_byte_text

_OPEN_DESCRIPTORS = ("/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def is_ordinary_file(path: str) -> bool:
    """Unlike a pipe, a device or an open descriptor, it can be read twice and be replaced."""
    return os.path.isfile(path) and not path.startswith(_OPEN_DESCRIPTORS)


def read_bytes(path: str) -> bytes:
    """Raises `UnreadableInput`, with the cause alone as its message."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise UnreadableInput(error.strerror or str(error)) from None


def read_source(path: str) -> Source:
    """The decoded file. Raises `UnreadableInput`."""
    return Source(to_byte_text(path), decode(read_bytes(path)))


def read_input(path: str) -> Source:
    """`read_source`, where `-` is standard input."""
    if path != "-":
        return read_source(path)
    if not sys.stdin:
        raise UnreadableInput("standard input is closed")
    try:
        return Source("<stdin>", decode(sys.stdin.buffer.read()))
    except OSError as error:
        raise UnreadableInput(error.strerror or str(error)) from None


def write_atomically(path: str, blocks: Iterable[bytes]) -> None:
    """Give the file this content, or raise and leave it as it was.

    The file keeps its owner, permissions, extended attributes and links. Where a new file can't
    have all of those, the old one is overwritten. A device or a pipe is written to directly.
    """
    try:
        status = os.stat(path)
    except FileNotFoundError:
        status = None
    if status and not is_ordinary_file(path):
        with open(path, "wb") as stream:
            stream.writelines(blocks)
        return
    if status and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path) if os.path.islink(path) else path
    temporary = os.path.join(os.path.dirname(target), f".padopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            replaces = status is None or _make_alike(file.fileno(), target, status)
            file.writelines(blocks if replaces else ())
        if replaces:
            os.replace(temporary, target)
        else:
            _overwrite(target, b"".join(blocks))
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _make_alike(new: int, old: str, status: os.stat_result) -> bool:
    """Whether the open file can now take the old one's place, with no change but in content."""
    # Only on Linux does Python see extended attributes, and the access lists among them.
    if status.st_nlink > 1 or not hasattr(os, "listxattr"):
        return False
    try:
        os.chown(new, status.st_uid, status.st_gid)
        attributes = _attributes(old)
        for name, value in attributes.items() - _attributes(new).items():
            os.setxattr(new, name, value)
        os.chmod(new, stat.S_IMODE(status.st_mode))
        return _attributes(new) == attributes
    except OSError:
        return False


def _attributes(file: str | int) -> dict[str, bytes]:
    try:
        names = os.listxattr(file)
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        names = []
    return {name: os.getxattr(file, name) for name in names}


def _overwrite(path: str, data: bytes) -> None:
    """Nothing is cut off until the end, so even a full disk has room for the old content."""

    def put(content: bytes) -> None:
        with open(path, "r+b") as file:
            file.write(content)
            file.truncate()

    with open(path, "rb") as file:
        original = file.read()
    try:
        put(data)
    except BaseException:
        put(original)
        raise
