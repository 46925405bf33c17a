"""`padopt ops`."""

import click

from padopt.cli.dialects import registry_for
from padopt.cli.files import USAGE_ERROR, dialects_option, say
from padopt.project import ConfigError


@click.command()
@click.argument("dialect", required=False)
@dialects_option
def command(dialect: str | None, packs: tuple[str, ...]) -> None:
    """List the ops that padopt knows, or those of one DIALECT."""
    try:
        registry = registry_for("-", packs)
    except ConfigError as error:
        say(str(error))
        raise click.exceptions.Exit(USAGE_ERROR) from None
    if dialect is not None and dialect not in registry.dialect_names:
        known = ", ".join(sorted(registry.dialect_names))
        raise click.UsageError(f"padopt has no dialect {dialect!r}. It knows {known}.")
    for name in sorted(registry.op_names()):
        if dialect in (None, name.partition(".")[0]):
            say(name, to_stdout=True)
