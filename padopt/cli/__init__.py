"""The `padopt` command: dispatch, and the ways in which a run can end."""

import os
import sys
from collections.abc import Sequence

from padopt.bugs import describe_internal_error
from padopt.cli.flags import SUBCOMMANDS, HelpWanted, Misuse, read_arguments
from padopt.cli.status import FAILURE, INTERNAL_ERROR, INTERRUPTED


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command on these arguments, or on the process's, and return its exit status."""
    try:
        status = _dispatch(sys.argv[1:] if arguments is None else list(arguments))
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        _discard_unwritten_output()
        status = FAILURE
    except MemoryError:
        print("padopt: error: out of memory", file=sys.stderr)
        status = FAILURE
    except OSError as error:
        print(f"padopt: error: {error}", file=sys.stderr)
        _discard_unwritten_output()
        status = FAILURE
    except Exception as error:
        print(f"padopt: {describe_internal_error(error)}", file=sys.stderr)
        status = INTERNAL_ERROR
    return status


def _dispatch(arguments: list[str]) -> int:
    # Importing click takes longer than a small file does, so only the paths that need it do.
    if arguments and arguments[0] in SUBCOMMANDS:
        from padopt.cli.usage import run_subcommand

        return run_subcommand(arguments[0], arguments[1:])
    try:
        settings = read_arguments(arguments)
    except (HelpWanted, Misuse) as request:
        from padopt.cli.usage import answer

        return answer(request)

    from padopt.cli.opt import run

    return run(settings)


def _discard_unwritten_output() -> None:
    """Keep Python from flushing it again, and complaining, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
