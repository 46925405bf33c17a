"""Reads lit files in this process, for tests that look at their IR or their errors."""

from harness import reading_flags
from padopt.options import ParseOptions
from padopt.text.source import SPLIT_MARKER, Source, decode


def chunks_of(path):
    """Each case of a lit file, with the options that its RUN lines ask for."""
    flags = reading_flags(path)
    options = ParseOptions(
        "--allow-unregistered-dialect" in flags, "--no-implicit-module" not in flags
    )
    source = Source(path.name, decode(path.read_bytes()))
    return [(chunk, options) for chunk in source.chunks(SPLIT_MARKER)]
