"""Reading a source from a file, and replacing a file atomically."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from padopt.text.source import Source, UnreadableInput, decode, to_byte_text

_OPEN_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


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


def write_atomically(path: str, blocks: Iterable[bytes]) -> None:
    """Give the file this content, or raise and leave it as it was.

    The file keeps its permissions, and a symbolic link keeps pointing at it. A device or a pipe
    can't be replaced, so it is written to directly.
    """
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and (not stat.S_ISREG(mode) or path.startswith(_OPEN_DESCRIPTORS)):
        with open(path, "wb") as stream:
            stream.writelines(blocks)
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path) if os.path.islink(path) else path
    temporary = os.path.join(os.path.dirname(target), f".padopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.writelines(blocks)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
