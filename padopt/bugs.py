"""The one line that stands for a bug in padopt, in place of a traceback."""

import os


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
