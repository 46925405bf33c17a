"""The command as a process of its own, which may skip Python's housekeeping."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn


def run() -> NoReturn:
    # The IR lives until the run ends, so collecting would only cost time.
    gc.disable()
    from padopt.cli import main

    status = main()
    if "multiprocessing" in sys.modules:  # it has things of its own to clean up at exit
        gc.freeze()
        sys.exit(status)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    run()
