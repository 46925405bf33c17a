"""`padopt reduce`."""

import gc
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from math import isnan

import click

from padopt.cli.files import USAGE_ERROR, dialects_option, say, write_bytes
from padopt.cli.programs import fail, registry_of, source_of
from padopt.cli.progress import progress
from padopt.cli.status import FAILURE, INTERRUPTED
from padopt.cores import usable_cores
from padopt.reduce.search import Search
from padopt.reduce.specimen import Specimen
from padopt.reduce.trials import PLACEHOLDER, Outcome, Trials
from padopt.text.files import is_ordinary_file, write_atomically
from padopt.text.spelling import counted

_FIRST_SECONDS = 300
_LEAST_SECONDS = 5
_SLOWDOWN = 5  # that a candidate may have, beside other tests
_NOT_RUN = (126, 127)  # a shell's statuses for a command that it can't start


def _pattern(
    context: click.Context, option: click.Parameter, text: str | None
) -> re.Pattern[str] | None:
    try:
        return None if text is None else re.compile(text, re.MULTILINE)
    except re.error as error:
        raise click.BadParameter(f"{text!r} is no regular expression: {error}") from None


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--test", required=True, metavar="COMMAND", help="A shell command; {} is the file.")
@click.option("--grep", metavar="REGEX", callback=_pattern, help="What its output must match.")
@click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    default="-",
    metavar="OUT",
    help="Keep the best result so far here.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="SECONDS",
    help=f"For each test. By default, {_SLOWDOWN} times as long as the first took.",
)
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Tests at a time.")
@dialects_option
def command(
    path: str,
    test: str,
    grep: re.Pattern[str] | None,
    output: str,
    timeout: float | None,
    jobs: int | None,
    packs: Sequence[str],
) -> None:
    """Shrink FILE while COMMAND fails on it as it did at first, or its output matches REGEX.

    FILE never changes. The result goes to OUT or to standard output, after Ctrl-C too.
    """
    if not PLACEHOLDER.search(test):
        raise click.UsageError("--test needs a {} where the file to test goes")
    if timeout and isnan(timeout):
        raise click.UsageError("--timeout needs a number of seconds")
    source = source_of(path, USAGE_ERROR)
    if "-" not in (path, output) and os.path.exists(output) and os.path.samefile(path, output):
        raise click.UsageError("OUT is FILE itself, which reduce never changes")
    first = Specimen.of(source.text, registry_of(path, packs, USAGE_ERROR))
    gc.freeze()
    gc.enable()  # many candidates come and go
    # Beside FILE, a test finds the same configuration.
    home = os.path.dirname(os.path.abspath(path if is_ordinary_file(path) else "-"))
    trials = Trials(
        test,
        home if os.access(home, os.W_OK) else None,
        jobs or usable_cores(),
        timeout or _FIRST_SECONDS,
    )
    with _ending_like_ctrl_c(), closing(trials):
        outcome = trials.pool.submit(trials.run, first.text).result()
        is_interesting = _criterion(outcome, grep, timeout)
        trials.seconds = timeout or max(_LEAST_SECONDS, _SLOWDOWN * outcome.seconds)
        search = Search(
            first, lambda text: is_interesting(trials.run(text)), trials.pool, trials.jobs
        )
        is_finished = _shrink(search, output)
    best = search.best.text
    if output == "-" or not is_ordinary_file(output) or not is_finished:
        _write(output, best)
    if not best.strip():
        say("padopt: warning: an empty file is interesting too, so check the test")
    verb = "Reduced" if is_finished else "Interrupted, having reduced"
    cost = counted(trials.count, "test")
    say(f"{verb} {counted(_lines(first.text), 'line')} to {_lines(best)}, with {cost}.")
    if not is_finished:
        raise click.exceptions.Exit(INTERRUPTED)


def _criterion(
    first: Outcome, grep: re.Pattern[str] | None, timeout: float | None
) -> Callable[[Outcome], bool]:
    """Refuses an input that isn't interesting."""
    if grep and grep.search(first.output):
        return lambda outcome: bool(grep.search(outcome.output))
    if first.status is None and not timeout:
        problem = f"ran for over {_FIRST_SECONDS} s; set --timeout, which also reduces a hang"
    elif first.status in _NOT_RUN:
        problem = "couldn't be started"
    elif grep:
        problem = f"printed nothing that matches '{grep.pattern}'"
        problem += " before its time ran out" * (first.status is None)
    elif first.status == 0:
        problem = "passes; to keep a message instead of a failure, use --grep"
    else:
        ending = _ending(first.status) if first.status else f"a run of over {timeout:g} s"
        say(f"Keeping {ending}{first.complaint and f', with: {first.complaint[:200]}'}")
        return lambda outcome: outcome.failure == first.failure
    for line in first.output.splitlines()[-10:]:
        say(f"  {line[:200]}")
    fail(f"the input isn't interesting: the test {problem}", FAILURE)


def _ending(status: int) -> str:
    return f"exit status {status}" if status > 0 else f"the end by signal {-status}"


def _shrink(search: Search, output: str) -> bool:
    """Whether it came to its end."""
    is_kept = output != "-" and (is_ordinary_file(output) or not os.path.exists(output))
    total = shown = _lines(search.best.text)
    try:
        if is_kept:
            _write(output, search.best.text)
        with progress("lines removed") as update:
            update(0, total)
            for best in search.improvements():
                if is_kept:
                    _write(output, best.text)
                update(max(total - (left := _lines(best.text)), 0), total)
                if left < shown * 0.8 and not (sys.stderr and sys.stderr.isatty()):
                    say(f"Down to {counted(shown := left, 'line')}.")
    except KeyboardInterrupt:
        return False
    return True


def _write(output: str, text: str) -> None:
    data = text.encode("latin-1")
    if output == "-":
        return write_bytes(data)
    try:
        write_atomically(output, [data])
    except OSError as error:
        fail(f"cannot write '{output}': {error.strerror}", USAGE_ERROR)


def _lines(text: str) -> int:
    return text.rstrip().count("\n") + bool(text.strip())


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """The tests have sessions of their own, so no signal to ours reaches them."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [each for each in numbers if signal.getsignal(each) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
