"""`padopt learn`."""

from pathlib import Path

import click

from padopt.cli.files import USAGE_ERROR, expand_wildcards, say
from padopt.cli.progress import progress
from padopt.cli.status import FAILURE
from padopt.learn import LearnError, Lesson, learn
from padopt.learn.tally import Tally, tallies
from padopt.packs.pack import DEFAULT_NAME, Pack, PackError, pack_bytes, read_contents, versioned
from padopt.text.files import write_atomically

_HEADINGS = "Dialect", "Ops", "Read in full", "Syntax in C++", "Constraints not translated"


def _existing_paths(
    context: click.Context, option: click.Parameter, written: tuple[str, ...]
) -> tuple[Path, ...]:
    paths = expand_wildcards(context, option, written)
    for path in paths:
        click.Path(exists=True).convert(path, option, context)
    return tuple(map(Path, paths))


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", callback=_existing_paths)
@click.option(
    "-I",
    "folders",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Look for included files here first.",
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    default=DEFAULT_NAME,
    show_default=True,
    help="The pack to write.",
)
@click.option("--tblgen", metavar="PROGRAM", help="The llvm-tblgen to run, if not the one on PATH.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the pack is stale.")
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[Path, ...],
    folders: tuple[Path, ...],
    output: str,
    tblgen: str | None,
    check: bool,
) -> None:
    """Learn a project's dialects from its TableGen files, and write them as one pack.

    A PATH is a .td file or a folder; the default is the current folder. Commit the pack, and name
    it with --dialects or with the key 'dialects' in padopt.toml. Using it needs no LLVM.
    """
    try:
        with progress("Evaluating .td files") as on_progress:
            lesson = learn(paths or [Path()], folders, tblgen, on_progress)
    except (LearnError, OSError) as error:
        say(f"padopt: error: {error}")
        context.exit(USAGE_ERROR)
    for path, cause in sorted(lesson.failures.items()):
        say(f"padopt: warning: tblgen failed on {path}: {cause}")
    if any("could not find include" in cause.lower() for cause in lesson.failures.values()):
        say("padopt: note: name a missing file's folder with -I; if it is generated, build first")
    if lesson.disputed:
        say(
            "padopt: warning: these are declared in two ways, so they stay unchecked: "
            f"{', '.join(lesson.disputed)}. To choose one, name the folders to learn from"
        )
    if not lesson.contents["dialects"]:
        say("padopt: error: found no op, type or attribute to learn")
        context.exit(USAGE_ERROR)
    if check:
        context.exit(_check(lesson, output))
    try:
        write_atomically(output, [pack_bytes(lesson.contents)])
    except OSError as error:
        say(f"padopt: error: cannot write '{output}': {error.strerror}")
        context.exit(USAGE_ERROR)
    _show(tallies(lesson.contents))
    say(f"Wrote {output}.", to_stdout=True)


def _check(lesson: Lesson, path: str) -> int:
    """By content, so that other line ends or another layout aren't stale."""
    try:
        stored = read_contents(path)
        Pack(path, stored)  # one from a newer padopt isn't stale
    except PackError as error:
        say(f"padopt: error: {error}")
        return FAILURE
    is_current = stored == versioned(lesson.contents)
    say(f"{path} is up to date." if is_current else f"{path} is stale; run 'padopt learn' again.")
    return 0 if is_current else FAILURE


def _show(rows: list[Tally]) -> None:
    width = max(len(name) for name in (_HEADINGS[0], *[row.dialect for row in rows]))
    for name, *cells in (_HEADINGS, *rows):
        columns = [
            f"{cell:>{len(heading)}}" for cell, heading in zip(cells, _HEADINGS[1:], strict=True)
        ]
        say("  ".join([f"{name:<{width}}", *columns]), to_stdout=True)
