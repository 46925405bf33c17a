"""Checks many files, on all cores when that pays."""

import gc
import os
import signal
from collections.abc import Generator, Iterator, Sequence

from padopt.cores import usable_cores
from padopt.linter.findings import Checked, internal_error
from padopt.linter.jobs import check_job
from padopt.linter.rules import rules_for
from padopt.project.discovery import Job

# Work is reckoned in bytes of input, with a fixed cost for each file.
_COST_PER_FILE = 500
_WORTH_STARTING_WORKERS = 100_000
_BATCH = 40_000
_MOST_WORKERS = 60  # Windows can wait on no more

Results = list[tuple[Job, Checked]]


def check_all(jobs: Sequence[Job]) -> Generator[Results, None, None]:
    """In batches, of which an empty one marks the start of the work. Raises `ConfigError`."""
    for settings in {job.settings for job in jobs}:
        # Loaded once for all workers, and a bad pack is one error.
        settings.registry()
        rules_for(settings)
    costs = [_cost(job) for job in jobs]
    batches = _batches(jobs, costs)
    workers = min(usable_cores(), len(batches), _MOST_WORKERS)
    if workers > 1 and sum(costs) >= _WORTH_STARTING_WORKERS:
        yield from _in_workers(batches, workers)
    else:
        yield []
        yield from map(_check_batch, batches)


def _cost(job: Job) -> int:
    try:
        return _COST_PER_FILE + (os.path.getsize(job.path) if job.data is None else len(job.data))
    except OSError:
        return _COST_PER_FILE


def _batches(jobs: Sequence[Job], costs: list[int]) -> list[list[Job]]:
    """The largest files go first, so that no core is left with one at the end."""
    batches: list[list[Job]] = []
    room = 0
    for cost, job in sorted(zip(costs, jobs, strict=True), key=lambda pair: -pair[0]):
        if room <= 0:
            batches.append([])
            room = _BATCH
        batches[-1].append(job)
        room -= cost
    return batches


def _check_batch(batch: list[Job]) -> Results:
    """Collecting garbage between batches only spares the parser many passes over live IR."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return [(job, check_job(job)) for job in batch]
    finally:
        gc.collect(0)
        if was_collecting:
            gc.enable()


def _in_workers(batches: list[list[Job]], workers: int) -> Iterator[Results]:
    """A worker that dies, say for lack of memory, costs the result of one file only."""
    unfinished = dict(enumerate(batches))
    while unfinished:
        try:
            yield from _drain(unfinished, workers)
        except (OSError, NotImplementedError, ImportError):  # a system that allows no workers
            yield from map(_check_batch, unfinished.values())
            return
        if not unfinished:
            return
        left = list(unfinished.values())
        if workers == 1:  # it took the batches in order, so the first one left is the culprit
            culprit = left.pop(0)
            if len(culprit) > 1:
                left[:0] = ([job] for job in culprit)
            else:
                (job,) = culprit
                yield [(job, internal_error(job.path, "the process that checked this file died"))]
        unfinished, workers = dict(enumerate(left)), 1


def _drain(unfinished: dict[int, list[Job]], workers: int) -> Iterator[Results]:
    """Check and remove batches, until none is left or a worker dies."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        futures = {pool.submit(_check_batch, batch): key for key, batch in unfinished.items()}
        yield []
        for future in as_completed(futures):
            if not isinstance(future.exception(), BrokenExecutor):
                del unfinished[futures[future]]
                yield future.result()
    except BrokenExecutor:
        pass
    finally:
        if unfinished:  # on Ctrl-C, don't wait for a large file
            for worker in set(active_children()) - others:
                worker.kill()
        pool.shutdown()


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow_parent, daemon=True).start()
