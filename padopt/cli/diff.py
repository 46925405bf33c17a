"""`padopt diff`."""

import os
from collections.abc import Sequence

import click

from padopt.cli.files import USAGE_ERROR, dialects_option, say
from padopt.cli.programs import fail, registry_of, source_of
from padopt.cli.render import show
from padopt.cli.status import FAILURE, SUCCESS
from padopt.diff import hunks
from padopt.diff.listing import Listing
from padopt.schema import Registry
from padopt.text.diagnostics import Diagnostic
from padopt.text.excerpts import visible
from padopt.text.files import read_source
from padopt.text.source import Source, UnreadableInput, to_byte_text, to_readable
from padopt.verify.reading import Part, read_parts

# Git gives a path, then a file, a hash and a mode for each side, and two more for a rename.
_GIT_COUNTS = (7, 9)
_COLOURS = {"-": "red", "+": "green", "@": "cyan", "\\": "yellow"}


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="A B")
@click.option(
    "-U",
    "--unified",
    "context_lines",
    type=click.IntRange(0),
    default=3,
    show_default=True,
    metavar="N",
    help="Lines of context.",
)
@dialects_option
@click.pass_context
def command(
    context: click.Context, paths: Sequence[str], context_lines: int, packs: Sequence[str]
) -> None:
    """Show how the IR of B differs from that of A.

    Value names, aliases, layout, comments and locations don't count. One of the files may be '-'.
    The exit status is 0 if the IR is the same, 1 if it differs, and 2 for trouble. Given the
    arguments of git's external diff, it is 0.
    """
    if len(paths) in _GIT_COUNTS:
        return _for_git(paths, context_lines, packs)
    if len(paths) == 1 and "GIT_DIFF_PATH_COUNTER" in os.environ:
        return say(f"* Unmerged path {paths[0]}", to_stdout=True)
    if len(paths) != 2 or list(paths) == ["-", "-"]:
        raise click.UsageError("expected two files, A and B; one of them may be '-'")
    registry = registry_of(paths[paths[0] == "-"], packs, USAGE_ERROR)
    listings = []
    for source in [source_of(path, USAGE_ERROR) for path in paths]:
        parts = read_parts(source, registry)
        if errors := _unexpected_errors(parts):
            show(errors[:1], source)
            fail(f"cannot read the IR of '{to_readable(source.name)}'", USAGE_ERROR)
        listings.append(Listing(parts, registry))
    context.exit(FAILURE if _show(paths, listings, context_lines) else SUCCESS)


def _for_git(arguments: Sequence[str], context_lines: int, packs: Sequence[str]) -> None:
    """Git gives up on all further files if this fails, so it shows what it can."""
    paths = arguments[0], arguments[7 if arguments[7:] else 0]
    files = arguments[1], arguments[4]
    labels = [
        file if file == os.devnull else f"{side}/{path}"
        for side, path, file in zip("ab", paths, files, strict=True)
    ]
    registry = registry_of(paths[1], packs, SUCCESS)
    if paths[0] != paths[1]:
        say(f"rename from {paths[0]}", to_stdout=True)
        say(f"rename to {paths[1]}", to_stdout=True)
    try:
        listings = [_version(*each, registry) for each in zip(files, labels, strict=True)]
    except UnreadableInput as cause:
        return say(f"Files {labels[0]} and {labels[1]} differ: {cause}", to_stdout=True)
    _show(labels, listings, context_lines)


def _version(file: str, label: str, registry: Registry) -> Listing:
    source = Source(to_byte_text(label), read_source(file).text)
    parts = read_parts(source, registry)
    for error in _unexpected_errors(parts):
        line, column = source.position(error.offset)
        problem = to_readable(error.message)
        say(f"{label}:{line}:{column}: warning: compared as text, because of: {problem}")
    return Listing(parts, registry)


def _unexpected_errors(parts: Sequence[Part]) -> list[Diagnostic]:
    """The first syntax error of each part that expects none."""
    return [
        errors[0]
        for chunk, _, errors, _ in parts
        if errors and "expected-error" not in chunk.source.text[chunk.start : chunk.end]
    ]


def _show(labels: Sequence[str], listings: Sequence[Listing], context_lines: int) -> bool:
    lines = [to_readable(line) for line in hunks(listings[0], listings[1], context_lines)]
    if lines:
        lines = [f"--- {labels[0]}", f"+++ {labels[1]}", *lines]
        styled = [click.style(visible(line), fg=_COLOURS.get(line[0])) for line in lines]
        click.echo("\n".join(styled), color=False if os.environ.get("NO_COLOR") else None)
    return bool(lines)
