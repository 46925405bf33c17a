"""`padopt ops`."""

import click

from padopt.dialects import REGISTRY


@click.command()
@click.argument("dialect", required=False)
def command(dialect: str | None) -> None:
    """List the ops that padopt knows, or those of one DIALECT."""
    if dialect is not None and dialect not in REGISTRY.dialect_names:
        known = ", ".join(sorted(REGISTRY.dialect_names))
        raise click.UsageError(f"padopt has no dialect {dialect!r}. It knows {known}.")
    for name in sorted(op.name for op in REGISTRY.all_ops()):
        if dialect in (None, name.partition(".")[0]):
            click.echo(name)
