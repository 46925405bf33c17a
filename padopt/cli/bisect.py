"""`padopt bisect`."""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from padopt.cli.files import say
from padopt.cli.programs import (
    UNDECIDED,
    comparison_options,
    fail,
    registry_of,
    save_first_inputs,
    source_of,
)
from padopt.cli.progress import progress
from padopt.cli.render import show
from padopt.cli.status import FAILURE, SUCCESS
from padopt.compare.verdicts import AGREE, DIFFER, UNKNOWN, Criteria
from padopt.project.snippets.pass_log import Dump, blank_margins, read_dumps
from padopt.schema import Registry
from padopt.text.diagnostics import Fault
from padopt.text.source import Source, to_readable

if TYPE_CHECKING:
    from padopt.compare.bisection import Bisection
    from padopt.compare.states import States


class _Log:
    """The words for a log's dumps."""

    def __init__(
        self, source: Source, dumps: Sequence[Dump], states: "States", has_input: bool
    ) -> None:
        self._source, self._dumps, self._states = source, dumps, states
        self._start = "the input" if has_input else "the first dump"
        # A log of --mlir-print-ir-before-all doesn't show what its last pass made.
        self.extent = "after every pass" if dumps[-1].is_after else "before every pass"

    def line(self, number: int) -> int:
        return self._source.position(self._dumps[number].span.start)[0]

    def pass_before(self, number: int) -> str | None:
        """The pass whose work this dump is the first to show."""
        states = self._states
        if self._dumps[number].is_after:
            return to_readable(self._dumps[number].title)
        for earlier in reversed(range(number)):
            is_same_op = states.symbols[earlier] == states.symbols[number]
            if is_same_op or states.is_whole(earlier) or states.is_whole(number):
                return to_readable(self._dumps[earlier].title)
        return None

    def passes(self, numbers: Sequence[int]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.pass_before, numbers))))

    def describe(self, number: int) -> str:
        if number < 0:
            return self._start
        dump = self._dumps[number]
        when = "after" if dump.is_after else "before"
        place = f"{to_readable(self._source.name)}:{self.line(number)}"
        return f"{place}, {when} {to_readable(dump.title)}"


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="[INPUT] LOG")
@click.option("--diff", "shows_diff", is_flag=True, help="Show what that pass changed.")
@comparison_options
@click.pass_context
def command(
    context: click.Context,
    paths: Sequence[str],
    shows_diff: bool,
    entry: str | None,
    values: Sequence[str],
    packs: Sequence[str],
    criteria: Criteria,
    save_inputs: str | None,
    as_json: bool,
) -> None:
    """Find the first pass after which a program computes something else.

    LOG is what --mlir-print-ir-after-all writes. Without the compiler's INPUT, the first pass is
    taken on trust. The exit status is 1 if a dump differs, 0 if the last agrees, and otherwise 2.
    """
    from padopt.compare import report
    from padopt.compare.bisection import bisect
    from padopt.compare.states import States, Unreadable

    if len(paths) > 2 or list(paths) == ["-", "-"]:
        raise click.UsageError("expected a LOG, or an INPUT and a LOG; one of them may be '-'")
    *first, source = [source_of(path, UNDECIDED) for path in paths]
    dumps = list(
        {dump.header: dump for dump in reversed(read_dumps(source.text)) if dump.title}.values()
    )[::-1]
    source = Source(source.name, blank_margins(source.text))
    if not dumps:
        advice = "; LOG comes last" if first and read_dumps(first[0].text) else ""
        lack = "has no dump of --mlir-print-ir-after-all, which writes to standard error"
        fail(f"'{paths[-1]}' {lack}{advice}", UNDECIDED)
    registry = registry_of(paths[0], packs, UNDECIDED)
    try:
        states = States(next(iter(first), None), source, dumps, registry)
        with progress("dumps") as update:
            found = bisect(states, len(dumps), entry, criteria, update)
    except Unreadable as error:
        show([error.fault.diagnostic], error.source)
        context.exit(UNDECIDED)
    except Fault as fault:
        fail(to_readable(str(fault)), UNDECIDED)
    log = _Log(source, dumps, states, bool(first))
    is_sound = found.agrees == len(dumps) - 1 and not (found.left_out or found.trusted)
    verdict = DIFFER if found.difference else AGREE if is_sound else UNKNOWN
    suspects = (
        [] if found.differs is None else log.passes(range(found.agrees + 1, found.differs + 1))
    )
    words = ["padopt", "bisect", *paths, *[f"--dialects={pack}" for pack in packs]]
    shown = [(f, report.repeating(words, f, criteria, values)) for f in found.difference]
    functions = [*shown, *[(function, None) for function in found.left_out]]
    changes = _changes(found, states, log, registry) if shows_diff else []
    if as_json:
        lines = [None if n is None or n < 0 else log.line(n) for n in (found.agrees, found.differs)]
        record = {
            "verdict": verdict,
            "passes": suspects,
            "agrees_at_line": lines[0],
            "differs_at_line": lines[1],
            "dumps": len(dumps),
            "ran": found.ran,
            "skipped": len(found.skipped),
            "trusted": log.passes(found.trusted),
            "functions": [report.as_data(*each) for each in functions],
            **({"diff": changes} if shows_diff else {}),
        }
        click.echo(json.dumps(record, indent=2))
    else:
        details = [line for each in functions for line in report.lines_of(*each)]
        for line in (
            _headline(found, log, suspects, len(dumps)),
            *details,
            *_account(found, log, len(dumps)),
            *changes,
        ):
            say(line, to_stdout=True)
    save_first_inputs(save_inputs, found.difference)
    context.exit({DIFFER: FAILURE, AGREE: SUCCESS, UNKNOWN: UNDECIDED}[verdict])


def _changes(found: "Bisection", states: "States", log: _Log, registry: Registry) -> list[str]:
    """The diff from the last dump that agrees to the first that differs."""
    from padopt.diff import hunks
    from padopt.diff.listing import Listing
    from padopt.verify.reading import read_part

    if found.differs is None:
        return []
    listings = []
    for number in (found.agrees, found.differs):
        source, locate = states.text(number)
        part = read_part(source.chunks()[0], registry)
        if part.module.resources is not None:
            part.module.resources.blobs |= states.blobs | part.module.resources.blobs
        listings.append(Listing([part], registry, locate))
    head = [f"--- {log.describe(found.agrees)}", f"+++ {log.describe(found.differs)}"]
    return [*head, *map(to_readable, hunks(listings[0], listings[1]))]


def _headline(found: "Bisection", log: _Log, suspects: Sequence[str], count: int) -> str:
    if len(suspects) > 1:
        span = f"from {suspects[0]} to {suspects[-1]}"
        return f"The program first differs after one of the {len(suspects)} passes {span}."
    if found.difference:
        return f"The program first differs after {suspects[0] if suspects else 'no known pass'}."
    but = ", but some functions can't be compared; see --entry" if found.left_out else ""
    if found.trusted:
        but = f", but {' and '.join(log.passes(found.trusted))} changed the elided weights"
    if found.agrees == count - 1:
        return f"The program agrees {log.extent}{but}."
    if found.agrees >= 0 and (last := log.pass_before(found.agrees)):
        return f"The program agrees up to {last}, and no later dump can be compared."
    if not (found.skipped or found.left_out):
        return "The program has no public function with something to observe."
    return "No dump can be compared."


def _account(found: "Bisection", log: _Log, count: int) -> Iterator[str]:
    if found.difference or 0 <= found.agrees < count - 1:
        yield f"last to agree: {log.describe(found.agrees)}"
    if found.differs is not None:
        yield f"first to differ: {log.describe(found.differs)}"
    for number in found.trusted:
        yield f"taken on trust, as its elided weights are new: {log.describe(number)}"
    hiding = [n for n in sorted(found.skipped) if found.agrees < n < (found.differs or count)]
    for number in hiding[:1] if found.differs != 0 else ():
        yield f"first to be skipped: {log.describe(number)}: {found.skipped[number]}"
    yield f"Of {count} dumps, {found.ran} ran, and {len(found.skipped)} were skipped."
