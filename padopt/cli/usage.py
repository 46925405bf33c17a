"""The click side of the command: help, usage errors and running subcommands."""

from importlib import import_module

import click

from padopt.cli.flags import FLAGS, SUBCOMMANDS, HelpWanted, Misuse, UnknownFlag, dashed
from padopt.cli.status import FAILURE, INTERRUPTED, SUCCESS
from padopt.rewrites import REWRITES
from padopt.version import __version__

_HELP = """Parse, verify and print textual MLIR as mlir-opt does.

FILE is a path; without one, or with '-', standard input is read. Long options work with one dash
too.
"""


class _TableOption(click.Option):
    """An option whose help shows its value the way that mlir-opt takes it."""

    def __init__(self, name: str, help: str, metavar: str | None, needs_value: bool) -> None:
        super().__init__([dashed(name)], help=help, is_flag=not metavar)
        self._synopsis = dashed(name)
        if metavar:
            self._synopsis += f" {metavar}" if needs_value else f"[={metavar}]"

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        return self._synopsis, self.help or ""


class _MainCommand(click.Command):
    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage("padopt", "[OPTIONS] [FILE]")
        formatter.write_usage("padopt", "COMMAND [ARGS]...", prefix="   or: ")

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        synopses = [dashed(r.flag) + (f"={r.metavar}" if r.metavar else "") for r in REWRITES]
        with formatter.section("Rewrites, applied in the order given"):
            formatter.write_dl(list(zip(synopses, [row.help for row in REWRITES], strict=True)))
        with formatter.section("Commands"):
            formatter.write_dl(list(SUBCOMMANDS.items()))


def answer(request: HelpWanted | Misuse) -> int:
    """Show the help, the version or a usage error of the main command."""
    options: list[click.Parameter] = [
        *(_TableOption(flag.name, flag.help, flag.metavar, flag.needs_value) for flag in FLAGS),
        _TableOption("version", "Show the version and exit.", None, False),
    ]
    context = click.Context(_MainCommand("padopt", params=options, help=_HELP), info_name="padopt")
    if isinstance(request, HelpWanted):
        click.echo(f"padopt {__version__}" if str(request) == "version" else context.get_help())
        return SUCCESS
    message = _refusal(str(request)) if isinstance(request, UnknownFlag) else str(request)
    click.UsageError(message, context).show()
    # mlir-opt's status for a usage error, where click's would be 2.
    return FAILURE


def _refusal(argument: str) -> str:
    from difflib import get_close_matches

    rewrites = [rewrite.flag for rewrite in REWRITES]
    known = [*(flag.name for flag in FLAGS), *rewrites, "help", "version"]
    message = f"padopt has no option or pass {argument!r}."
    if close := get_close_matches(argument.lstrip("-").partition("=")[0], known, 1, 0.8):
        return f"{message} Did you mean '{dashed(close[0])}'?"
    own = ", ".join(map(dashed, rewrites))
    return f"{message} It doesn't run mlir-opt's passes. Its own rewrites are {own}."


def run_subcommand(name: str, arguments: list[str]) -> int:
    command: click.Command = import_module(f"padopt.cli.{name}").command
    # Not `command.main`, which would deal with Ctrl-C and closed pipes in its own way.
    try:
        with command.make_context(
            f"padopt {name}", arguments, help_option_names=["-h", "--help"]
        ) as context:
            command.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
    return SUCCESS
