"""`padopt equiv`."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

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
from padopt.compare.verdicts import AGREE, DIFFER, UNKNOWN, Comparison, Criteria
from padopt.schema import Registry
from padopt.text.diagnostics import Fault
from padopt.text.expectations import Expectations
from padopt.text.source import SPLIT_MARKER, Chunk, Source
from padopt.verify.reading import read_valid

_BLANK = re.compile(r"(?:\s|//.*)*+\0")


@click.command()
@click.argument("before")
@click.argument("after")
@comparison_options
@click.option(
    "--allow-unknown",
    is_flag=True,
    help="Pass although some functions can't be compared, if at least one was.",
)
@click.option(
    "--split-input-file",
    "-split-input-file",
    "is_split",
    is_flag=True,
    help=f"Pair the parts between '{SPLIT_MARKER}', and skip those that expect an error.",
)
@click.pass_context
def command(
    context: click.Context,
    before: str,
    after: str,
    entry: str | None,
    values: Sequence[str],
    packs: Sequence[str],
    criteria: Criteria,
    save_inputs: str | None,
    as_json: bool,
    allow_unknown: bool,
    is_split: bool,
) -> None:
    """Run each public function of BEFORE, or the --entry, in both files on the same inputs.

    Either file may be '-' for standard input. The exit status is 0 if all agree, 1 if one differs,
    and otherwise 2: a verdict is unknown, nothing was compared, or a file is invalid.
    """
    from padopt.compare import report

    if before == after == "-":
        raise click.UsageError("only one of BEFORE and AFTER can be standard input")
    sources = source_of(before, UNDECIDED), source_of(after, UNDECIDED)
    registry = registry_of(after if before == "-" else before, packs, UNDECIDED)
    words = ["padopt", "equiv", before, after, *["--split-input-file"] * is_split]
    words += [f"--dialects={pack}" for pack in packs]
    whole, is_valid = Comparison(()), True
    records: list[dict[str, Any]] = []
    for part, comparison in _comparisons(sources, registry, entry, criteria, is_split):
        is_valid &= comparison is not None
        comparison = comparison or Comparison(())
        whole = Comparison(
            whole.functions + comparison.functions, whole.skipped + comparison.skipped
        )
        for function in comparison.functions:
            differs = function.verdict == DIFFER
            repeat = report.repeating(words, function, criteria, values) if differs else None
            records.append(report.as_data(function, repeat) | {"part": part})
            for line in (
                () if as_json else report.lines_of(function, repeat, f" (part {part})" * is_split)
            ):
                say(line, to_stdout=True)
    if as_json:
        verdict = whole.verdict if is_valid or whole.verdict == DIFFER else UNKNOWN
        click.echo(
            json.dumps(
                {"verdict": verdict, "functions": records, "skipped": whole.skipped}, indent=2
            )
        )
    save_first_inputs(save_inputs, whole.functions)
    if is_valid and not whole.functions:
        missing = f"has no function @{entry}" if entry and not whole.skipped else ""
        fail(f"nothing was compared: BEFORE {missing or _lack(whole)}", UNDECIDED)
    verdicts = {function.verdict for function in whole.functions}
    passes = is_valid and AGREE in verdicts and (allow_unknown or UNKNOWN not in verdicts)
    context.exit(FAILURE if DIFFER in verdicts else SUCCESS if passes else UNDECIDED)


def _lack(comparison: Comparison) -> str:
    if not comparison.skipped:
        return "has no public function with a body"
    return f"has only functions with nothing to observe: @{', @'.join(comparison.skipped[:8])}"


def _parts(sources: Sequence[Source], is_split: bool) -> Iterator[tuple[int, Chunk, Chunk]]:
    """Numbered from 1."""
    old, new = (source.chunks(SPLIT_MARKER if is_split else None) for source in sources)
    if not sources[1].text.strip():
        fail("AFTER is empty; the command that should have written it may have failed", UNDECIDED)
    if len(old) != len(new):
        fail(
            f"the parts can't be paired: BEFORE has {len(old)}, and AFTER {len(new)}; "
            "the compiler needs --split-input-file too",
            UNDECIDED,
        )
    annotations = Expectations(sources[0]).annotations if is_split else []
    errors = [each.offset for each in annotations if each.severity == "error"]
    for number, (first, second) in enumerate(zip(old, new, strict=True), 1):
        if not any(first.start <= offset <= first.end for offset in errors):
            yield number, first, second


def _comparisons(
    sources: Sequence[Source],
    registry: Registry,
    entry: str | None,
    criteria: Criteria,
    is_split: bool,
) -> Iterator[tuple[int, Comparison | None]]:
    """None for a part that is invalid, once its errors have been shown."""
    from padopt.compare.modules import compare_modules
    from padopt.compare.sides import Side

    for number, old, new in _parts(sources, is_split):
        blamed = old.source
        try:
            first = Side.of(read_valid(old, registry), old.source)
            functions = first.functions()
            if is_split and entry and entry.removeprefix("@") not in functions:
                continue
            blamed = new.source
            if functions and _BLANK.match(new.buffer, new.start):
                raise Fault("this part of AFTER is empty; the compiler may have failed", new.start)
            second = Side.of(read_valid(new, registry), new.source)
            blamed = old.source
            with progress("functions") as update:
                comparison = compare_modules(first, second, entry, criteria, update)
        except Fault as fault:
            if not is_split and SPLIT_MARKER in blamed.text:
                fault.hint("this file has several parts; see --split-input-file")
            show([fault.diagnostic, *fault.further], blamed)
            comparison = None
        yield number, comparison
