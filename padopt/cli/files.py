"""The options and messages of the commands that work on a project's files."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

from padopt.cli.flags import DIALECTS_HELP
from padopt.project.cache import FOLDER_NAME, Cache
from padopt.project.config import Configs, Overrides
from padopt.project.discovery import STDIN_NAME, Finder, Job
from padopt.project.git import repository_root
from padopt.project.patterns import Patterns, path_patterns
from padopt.text.edits import Diff
from padopt.text.excerpts import visible
from padopt.text.records import Record

USAGE_ERROR = click.UsageError.exit_code


class Selection(Record):
    """The arguments that `file_options` gathers."""

    paths: tuple[str, ...]
    config: str | None
    exclude: Patterns
    force_exclude: bool
    stdin_filename: str
    no_cache: bool
    cache_dir: str | None


class FoundFiles(Record):
    """`stdin` is what standard input held, if `-` was named, even if that path is excluded.

    `errors` name the paths that are missing.
    """

    jobs: list[Job]
    stdin: bytes | None
    errors: list[str]


def _patterns(context: click.Context, option: click.Parameter, lines: tuple[str, ...]) -> Patterns:
    here = os.getcwd()
    try:
        inside = [line.replace(os.path.join(here, ""), "/", 1) for line in lines]
        return path_patterns(here, inside)
    except ValueError as error:
        raise click.BadParameter(visible(str(error))) from None


def expand_wildcards(
    context: click.Context, option: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    """For the shells that don't, as on Windows. A pattern that matches nothing stays."""
    expanded: list[str] = []
    for path in paths:
        matches = []
        if ("*" in path or "?" in path) and not os.path.lexists(path):
            from glob import glob

            matches = sorted(glob(path.replace("[", "[[]"), recursive=True))
        expanded += matches or [path]
    return tuple(expanded)


def file_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the paths and the options for files and the cache, and passes them as `selection`."""

    @click.argument("paths", nargs=-1, metavar="[PATH]...", callback=expand_wildcards)
    @click.option("--config", metavar="FILE", help="Use this configuration for every file.")
    @click.option(
        "--exclude",
        multiple=True,
        metavar="PATTERN",
        callback=_patterns,
        help="Skip the paths that match, as well as the configured ones.",
    )
    @click.option("--force-exclude", is_flag=True, help="Apply 'exclude' to the named paths too.")
    @click.option(
        "--stdin-filename",
        metavar="NAME",
        default=STDIN_NAME,
        help="The path that standard input stands for, which decides its format.",
    )
    @click.option(
        "--no-cache",
        is_flag=True,
        envvar="PADOPT_NO_CACHE",
        help="Neither read nor write the cache.",
    )
    @click.option(
        "--cache-dir",
        metavar="DIR",
        envvar="PADOPT_CACHE_DIR",
        help=f"Keep the cache here, not in {FOLDER_NAME} at the repository's root.",
    )
    @wraps(function)
    def with_selection(**options: Any) -> None:
        selection = Selection(*map(options.pop, Selection._fields))
        function(selection=selection._replace(paths=selection.paths or (os.curdir,)), **options)

    return with_selection


def find_jobs(
    selection: Selection,
    overrides: Overrides,
    suffixes: tuple[str, ...],
    rules: Collection[str] | None = None,
) -> FoundFiles:
    """Raises `ConfigError`."""
    named = [path for path in selection.paths if path != "-"]
    stdin = _read_standard_input() if "-" in selection.paths else None
    overrides = overrides._replace(exclude=selection.exclude)
    configs = Configs(selection.config, rules)
    warnings: list[str] = []
    finder = Finder(configs, overrides, selection.force_exclude, suffixes, warnings.append)
    jobs = finder.jobs([path for path in named if os.path.lexists(path)])
    if stdin is not None and not finder.drops(selection.stdin_filename):
        jobs.append(finder.job(selection.stdin_filename, stdin))
    for warning in dict.fromkeys(warnings):
        say(f"padopt: warning: {warning}")
    missing = [path for path in named if not os.path.lexists(path)]
    if not jobs and not missing:
        places, kinds = ", ".join(selection.paths), ", ".join(suffixes)
        say(f"padopt: warning: no files to check in {places} (looked for {kinds})")
    return FoundFiles(
        jobs, stdin, [f"cannot read '{path}': No such file or directory" for path in missing]
    )


@contextmanager
def open_cache(selection: Selection, command: str) -> Iterator[Cache | None]:
    """It is saved after Ctrl-C too, so that the next run goes on from there."""
    if selection.no_cache or selection.paths == ("-",):
        yield None
        return
    here = os.getcwd()
    root = repository_root(here)
    folder = selection.cache_dir or os.path.join(root or here, FOLDER_NAME)
    # With no git to ask, a cache in the tree may have come with an archive of it.
    cache = Cache(folder, command, must_be_made_here=not (root or selection.cache_dir))
    try:
        yield cache
    finally:
        cache.save()


def _read_standard_input() -> bytes:
    if not sys.stdin:
        raise click.UsageError("standard input is closed")
    return sys.stdin.buffer.read()


dialects_option = click.option(
    "--dialects", "packs", multiple=True, metavar="FILE", help=DIALECTS_HELP
)


def say(message: str, to_stdout: bool = False) -> None:
    click.echo(visible(message), err=not to_stdout)


def say_errors(errors: Iterable[str]) -> None:
    for error in errors:
        say(f"padopt: error: {error}")


def write_diffs(diffs: Iterable[tuple[str, Diff]]) -> None:
    for path, (text, obstacle) in diffs:
        write_bytes(text)
        if obstacle:
            say(f"{path}: warning: patch can't apply the diff of this file, as {obstacle}")


def write_bytes(data: bytes) -> None:
    if not sys.stdout:
        raise OSError("standard output is closed")
    sys.stdout.buffer.write(data)
