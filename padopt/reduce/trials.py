"""Running the user's test on candidates, several at a time."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Event, Lock, Timer
from typing import NamedTuple

PLACEHOLDER = re.compile(r"""(?<!\w)(["']?)\{\}\1""")
"""Not the empty options of a pass, as in `canonicalize{}`."""

_FOLDER = ".padopt-reduce-"
_FILE = "candidate.mlir"  # not the user's name for it, which a pattern might match
_MOST_OUTPUT = 1 << 26
_COMPLAINT = re.compile(r"(?im)^.*?(?:error|assert|fatal|panic|exception|differ).*")
_PARTICULARS = re.compile(r"[%@^][\w$.#-]+|0x[\da-fA-F]+|[-\d]+")


class Outcome(NamedTuple):
    """`status` is None if the time ran out. `output` has both streams."""

    status: int | None
    output: str
    seconds: float

    @property
    def complaint(self) -> str:
        found = _COMPLAINT.search(self.output)
        return found[0].strip() if found else ""

    @property
    def failure(self) -> tuple[int | None, str]:
        """Without the names, positions and sizes that shrinking changes."""
        return self.status, _PARTICULARS.sub("", self.complaint)


class Trials:
    """Candidates are written in a folder inside `home`. `close` ends the tests that still run."""

    def __init__(self, command: str, home: str | None, jobs: int, seconds: float) -> None:
        self.jobs, self.seconds = jobs, seconds
        self.count = 0
        self.pool = ThreadPoolExecutor(jobs)
        self._command, self._home = command, home
        self._lock = Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_closed = False

    def run(self, text: str) -> Outcome:
        with TemporaryDirectory("", _FOLDER, self._home, ignore_cleanup_errors=True) as folder:
            path = os.path.abspath(os.path.join(folder, _FILE))
            with open(path, "wb") as file:
                file.write(text.encode("latin-1"))
            start = time.monotonic()
            status, output = self._run(PLACEHOLDER.sub(lambda _: shlex.quote(path), self._command))
        readable = output.decode(errors="replace")
        for spelling in (path, os.path.relpath(path)):
            readable = readable.replace(spelling, _FILE)
        readable = readable.replace(os.path.basename(folder), "")
        return Outcome(status, readable, time.monotonic() - start)

    def _run(self, command: str) -> tuple[int | None, bytes]:
        with self._lock:
            if self._is_closed:
                return None, b""
            self.count += 1
            process = subprocess.Popen(
                command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | {"PADOPT_NO_CACHE": "1"},  # no candidate is seen again
                start_new_session=True,  # so that a whole pipeline can be ended
            )
            self._running.add(process)
        is_late = Event()

        def expire() -> None:
            is_late.set()
            _end(process)

        timer = Timer(self.seconds, expire)
        timer.start()
        with process:
            assert process.stdout is not None
            output = process.stdout.read(_MOST_OUTPUT)
            while process.stdout.read(1 << 16):
                pass
        timer.cancel()
        with self._lock:
            self._running.remove(process)
        return None if is_late.is_set() else process.returncode, output

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._running:
                _end(process)
        self.pool.shutdown(cancel_futures=True)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
