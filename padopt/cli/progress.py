"""A progress bar on a terminal, for a run that proves long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_SHOWN = 1.0


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and the total. The bar leaves no trace."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    bar = _Bar(label)
    try:
        yield bar.update
    finally:
        bar.close()


class _Bar:
    """A timer shows it, since one large file makes for a long run without any update."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + _SECONDS_BEFORE_SHOWN
        self._done = self._total = 0
        self._timer: Timer | None = None
        self._shown: Progress | None = None

    def update(self, done: int, total: int) -> None:
        self._done, self._total = done, total
        if self._shown:
            self._shown.update(self._shown.task_ids[0], completed=done, total=total)
        # No thread before the first update, which comes when the workers have been forked.
        elif self._timer is None:
            self._timer = Timer(self._due - time.monotonic(), self._show)
            self._timer.start()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._shown:
            self._shown.stop()

    def _show(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = self._label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        shown = Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        shown.add_task("", completed=self._done, total=self._total)
        shown.start()
        self._shown = shown
