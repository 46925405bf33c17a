"""`padopt learn`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from padopt.cli.files import USAGE_ERROR, expand_wildcards, say
from padopt.cli.progress import progress
from padopt.cli.status import FAILURE, SUCCESS
from padopt.learn import LearnError, Lesson, Request, learn
from padopt.learn.tally import costs, idle_entries, tallies
from padopt.learn.troubles import some_of
from padopt.packs import registry_of
from padopt.packs.configured import Configured
from padopt.packs.pack import (
    DEFAULT_NAME,
    NewerPack,
    Pack,
    PackError,
    is_pack,
    pack_bytes,
    read_contents,
    read_pack,
    versioned,
)
from padopt.project import ConfigError
from padopt.project.config import Config, Configs
from padopt.text.files import is_ordinary_file, write_atomically

_WRITE_THEM = "In padopt.toml, [directives] gives a directive its syntax, and [formats] an op."
_MOST_COSTS = 10
_HEADINGS = "Dialect", "Ops", "Read in full", "In part", "Not read", "Constraints not translated"


def _existing_paths(
    context: click.Context, option: click.Parameter, written: tuple[str, ...]
) -> tuple[Path, ...]:
    paths = expand_wildcards(context, option, written)
    for path in paths:
        click.Path(exists=True).convert(path, option, context)
    return tuple(map(Path, paths))


def _macro_names(
    context: click.Context, option: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    for name in names:
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise click.BadParameter(f"'{name}' is not a name; TableGen's macros have no values")
    return names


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
    "-D",
    "macros",
    multiple=True,
    metavar="NAME",
    callback=_macro_names,
    help="Define this macro, as your build does.",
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
@click.option(
    "--upstream/--no-upstream",
    default=True,
    help="Whether to add the dialects of MLIR's that the project uses. On by default.",
)
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the pack is stale.")
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[Path, ...],
    folders: tuple[Path, ...],
    macros: tuple[str, ...],
    output: str,
    tblgen: str | None,
    upstream: bool,
    check: bool,
) -> None:
    """Learn a project's dialects from its TableGen files, and write them as one pack.

    A PATH is a .td file or a folder; the default is the current folder. Commit the pack, and name
    it with --dialects or with the key 'dialects' in padopt.toml. Using it needs no LLVM.
    """
    try:
        if output == "-":
            raise LearnError("a pack goes to a file; name one with -o")
        if not check and is_ordinary_file(output) and os.path.getsize(output):
            _require_replaceable(output)
        with progress("Learning") as on_progress:
            request = Request(paths or [Path()], folders, macros, tblgen, upstream)
            lesson = learn(request, on_progress)
    except (LearnError, NewerPack, OSError) as error:
        say(f"padopt: error: {error}")
        context.exit(USAGE_ERROR)
    for trouble in lesson.troubles:
        head = f"padopt: {'error' if trouble.is_loss else 'warning'}: {trouble.message}"
        for line in [head, *[f"  note: {note}" for note in trouble.notes]]:
            say(line.replace(f" {Path.cwd().resolve()}{os.sep}", " "))
    status = FAILURE if any(trouble.is_loss for trouble in lesson.troubles) else SUCCESS
    if not lesson.contents["dialects"]:
        say("padopt: error: found no op, type or attribute to learn")
        context.exit(USAGE_ERROR)
    if check:
        context.exit(_check(lesson, output) or status)
    if lacking := _only_in_stored_pack(lesson, output):
        say(
            f"padopt: error: {output} stays as it is, since it declares ops that this run "
            f"couldn't learn: {some_of(lacking)}. To replace it all the same, delete it first"
        )
        context.exit(FAILURE)
    try:
        write_atomically(output, [pack_bytes(lesson.contents)])
    except OSError as error:
        say(f"padopt: error: cannot write '{output}': {error.strerror}")
        context.exit(USAGE_ERROR)
    _show(lesson, output)
    if lesson.upstream:
        say(f"From {lesson.headers}: {', '.join(lesson.upstream)}.", to_stdout=True)
    say(f"Wrote {output}.", to_stdout=True)
    context.exit(status)


def _require_replaceable(path: str) -> None:
    if not is_pack(path):
        raise LearnError(f"'{path}' is not a pack, so it stays; name another file with -o")
    try:
        Pack(path, read_contents(path))
    except NewerPack:
        raise
    except PackError:
        pass  # learning again is the cure for a damaged one


def _only_in_stored_pack(lesson: Lesson, path: str) -> list[str]:
    """Not an op that the project has removed, but one that trouble with its files has cost."""
    if not (lesson.troubles and is_ordinary_file(path)):
        return []
    try:
        stored = read_pack(path)
    except PackError:
        return []
    is_loss = any(trouble.is_loss for trouble in lesson.troubles)
    lacking = []
    for name, dialect in stored.dialects.items():
        learned = lesson.contents["dialects"].get(name, {})
        is_open = "op" in learned.get("incomplete", ()) and "op" not in dialect.strings(
            "incomplete"
        )
        lacking += [
            f"{name}.{op}"
            for op in dialect.section("ops").fields
            if op not in learned.get("ops", ())
            if is_loss or is_open or op in learned.get("names-only", ())
        ]
    return lacking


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
    return SUCCESS if is_current else FAILURE


def _show(lesson: Lesson, output: str) -> None:
    """With the formats and directives that the configuration beside the pack already gives."""
    try:
        config = Configs().nearest(os.path.dirname(os.path.abspath(output)))
    except ConfigError as error:
        say(f"padopt: warning: the table ignores the configuration: {error}")
        config = Config()
    pack = Pack(output, versioned(lesson.contents))
    registry = registry_of([pack], dict(config.formats), dict(config.directives))
    if len(config.dialects) <= 1:  # or else an entry may be for another pack
        configured = Configured(dict(config.formats), dict(config.directives))
        for complaint in idle_entries(lesson.contents, registry, configured):
            say(f"padopt: warning: {complaint}")
    _table(_HEADINGS, tallies(lesson.contents, registry))
    if dearest := costs(lesson.contents, registry, lesson.skimmed)[:_MOST_COSTS]:
        say("", to_stdout=True)
        rows = [(cost.what, cost.uses, len(cost.ops)) for cost in dearest]
        _table(("Syntax in C++", "Uses in the IR", "Ops"), rows)
        say(_WRITE_THEM, to_stdout=True)
        say("", to_stdout=True)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    width = max(len(str(row[0])) for row in (headings, *rows))
    for name, *cells in (headings, *rows):
        columns = [
            f"{cell:>{len(heading)}}" for cell, heading in zip(cells, headings[1:], strict=True)
        ]
        say("  ".join([f"{name:<{width}}", *columns]), to_stdout=True)
