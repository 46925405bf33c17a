"""`padopt ops`."""

import click

from padopt.dialects import built_in_registry


@click.command()
@click.argument("dialect", required=False)
def command(dialect: str | None) -> None:
    """List the ops that padopt knows, or those of one DIALECT."""
    registry = built_in_registry()
    if dialect is not None and dialect not in registry.dialect_names:
        known = ", ".join(sorted(registry.dialect_names))
        raise click.UsageError(f"padopt has no dialect {dialect!r}. It knows {known}.")
    for name in sorted(op.name for op in registry.all_ops()):
        if dialect in (None, name.partition(".")[0]):
            click.echo(name)
