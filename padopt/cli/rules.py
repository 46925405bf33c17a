"""`padopt rules`."""

import sys

import click

from padopt.linter.manual import describe
from padopt.linter.rules import RULES
from padopt.text.excerpts import visible
from padopt.text.spelling import unknown_name


@click.command()
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the lint rules, or explain the one called NAME."""
    if name is None:
        width = max(map(len, RULES))
        for rule in RULES.values():
            click.echo(f"{rule.name:<{width}}  {rule.severity:<7}  {rule.summary}")
    elif name not in RULES:
        raise click.UsageError(visible(unknown_name("rule", name, RULES)))
    elif sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(describe(RULES[name])))
    else:
        click.echo(describe(RULES[name]), nl=False)
