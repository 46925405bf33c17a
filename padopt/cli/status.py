"""Exit statuses, and the one line that stands for a bug in padopt."""

import os

SUCCESS = 0
FAILURE = 1
INTERNAL_ERROR = 2
INTERRUPTED = 130


def describe_internal_error(error: Exception) -> str:
    """One line that names the exception and where it arose. PADOPT_TRACEBACK=1 raises it."""
    if os.environ.get("PADOPT_TRACEBACK"):
        raise error
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    place = "/".join(frame.filename.split(os.sep)[-2:])
    return (
        f"internal error: {ascii(error)[:200]} at {place}:{frame.lineno}; "
        "this is a bug in padopt (set PADOPT_TRACEBACK=1 for details)"
    )
