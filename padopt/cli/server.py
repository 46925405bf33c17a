"""`padopt server`."""

import gc
import logging
import os
import sys

import click

from padopt.cli.status import FAILURE, SUCCESS
from padopt.server.features import make_server
from padopt.text.limits import deep_stack


@click.command()
@click.option("--stdio", is_flag=True, hidden=True)  # which VS Code's client library adds
@click.pass_context
def command(context: click.Context, stdio: bool) -> None:
    """Serve an editor on standard input and output, by the Language Server Protocol."""
    # pygls logs a traceback for each request that is refused, and tells the client of real faults.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = make_server()
    gc.freeze()
    gc.disable()  # the session collects between answers
    with deep_stack():
        # pygls closes its stream, and ours is still to be flushed.
        server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    context.exit(SUCCESS if server.was_shut_down else FAILURE)
