"""The main command: read, split, parse, verify, rewrite and print."""

import sys
from collections.abc import Iterator

from padopt.bugs import describe_internal_error
from padopt.cli.dialects import registry_for
from padopt.cli.flags import Invocation
from padopt.cli.render import show, show_line
from padopt.cli.status import FAILURE, INTERNAL_ERROR, SUCCESS
from padopt.dialects import without_dialects
from padopt.ir import Operation
from padopt.options import ParseOptions, PrintOptions, VerifyOptions
from padopt.project import ConfigError
from padopt.rewrites import Input
from padopt.schema import Registry
from padopt.syntax.parser import parse_chunk
from padopt.syntax.printer import print_op, print_pieces
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.files import read_input, write_atomically
from padopt.text.limits import deep_stack
from padopt.text.source import Chunk, Source, UnreadableInput, to_byte_text
from padopt.verify import verify

_BLOCK_SIZE = 1 << 18


def run(settings: Invocation) -> int:
    try:
        registry = registry_for(settings.input, settings.packs)
    except ConfigError as error:
        show_line(to_byte_text(str(error)))
        return FAILURE
    try:
        registry = without_dialects(registry, settings.unregistered)
    except ValueError as error:
        show_line(to_byte_text(f"padopt: error: {error}"))
        return FAILURE
    if settings.show_dialects:
        names = ",".join(sorted(registry.dialect_names))
        _write_standard_output([to_byte_text(f"Available Dialects: {names}\n")])
        return SUCCESS
    try:
        source = read_input(settings.input)
    except UnreadableInput as cause:
        name = "<stdin>" if settings.input == "-" else settings.input
        show_line(to_byte_text(f"padopt: error: cannot open input file '{name}': {cause}"))
        return FAILURE
    with deep_stack():
        status, output = _process_source(source, registry, settings)
    if settings.output == "-":
        _write_standard_output(output)
    elif status == SUCCESS:
        try:
            write_atomically(settings.output, _encoded(output))
        except BrokenPipeError:
            raise
        except OSError as error:
            problem = f"cannot open output file '{settings.output}': {error.strerror}"
            show_line(to_byte_text(f"padopt: error: {problem}"))
            return FAILURE
    return status


def _process_source(
    source: Source, registry: Registry, settings: Invocation
) -> tuple[int, list[str]]:
    """Show the diagnostics of every chunk; return the exit status and the pieces of the output."""
    show(_near_misses(source, settings.split_marker), source, settings.colour)
    output: list[str] = []
    errors: list[Diagnostic] = []
    status = SUCCESS
    for index, chunk in enumerate(source.chunks(settings.split_marker)):
        if index:
            output.append(settings.output_split_marker + "\n")
        try:
            errors += _process_chunk(chunk, registry, settings, output)
        except Fault as fault:
            errors += [fault.diagnostic, *fault.further]
        except (MemoryError, OSError):
            raise
        except Exception as error:
            line, column = source.position(chunk.start)
            show_line(f"{source.name}:{line}:{column}: {describe_internal_error(error)}")
            status = INTERNAL_ERROR
    if settings.verify_diagnostics:
        errors = _surprises(errors, source, settings.verify_diagnostics == "only-expected")
    show(errors, source, settings.colour)
    return status or (FAILURE if errors else SUCCESS), output


def _process_chunk(
    chunk: Chunk, registry: Registry, settings: Invocation, output: list[str]
) -> list[Diagnostic]:
    """Add the chunk's printed IR to the output, or return (or raise) its errors."""
    parsing = ParseOptions(settings.allow_unregistered_dialect, not settings.no_implicit_module)
    verifying = VerifyOptions(settings.allow_negative_padding)
    module = parse_chunk(chunk, registry, parsing)
    if errors := verify(module, registry, verifying):
        return errors
    if settings.verify_roundtrip:
        _check_roundtrip(module, chunk, registry, parsing)
    for rewrite, setting in settings.rewrites:
        rewrite.apply(module, setting, Input(chunk.source, registry, verifying))
        if errors := verify(module, registry, verifying):
            return [error.note(f"in the output of --{rewrite.flag}") for error in errors]
    printing = PrintOptions(
        settings.generic, settings.debug_info, settings.local_scope, settings.elide_elements_above
    )
    output += print_pieces(module, printing, chunk.source)
    output.append("\n")
    return []


def _check_roundtrip(
    module: Operation, chunk: Chunk, registry: Registry, parsing: ParseOptions
) -> None:
    generic = PrintOptions(generic=True)
    printed = print_op(module, generic)
    try:
        again = parse_chunk(Source("<roundtrip>", printed).chunks()[0], registry, parsing)
    except Fault as fault:
        raise Fault(f"the printed IR does not read back: {fault}", chunk.start) from None
    if print_op(again, generic) != printed:
        raise Fault("the printed IR reads back as different IR", chunk.start)


def _surprises(errors: list[Diagnostic], source: Source, only_expected: bool) -> list[Diagnostic]:
    """Where the errors and the source's annotations disagree."""
    from padopt.text.expectations import Expectations

    expectations = Expectations(source)
    unexpected = expectations.unexpected(errors)
    return [*expectations.malformed, *([] if only_expected else unexpected), *expectations.unmet()]


def _near_misses(source: Source, marker: str | None) -> Iterator[Diagnostic]:
    """A warning wherever the marker stands with its last two characters wrong or missing."""
    stem = (marker or "")[:-2]
    if not marker or not stem:
        return
    start = source.text.find(stem)
    while start >= 0:
        is_marker = source.text.startswith(marker, start)
        end = start + len(marker if is_marker else stem)
        if not is_marker:
            yield Diagnostic("near miss with file split marker", end, severity="warning")
        start = source.text.find(stem, end)


def _write_standard_output(pieces: list[str]) -> None:
    if not sys.stdout:
        raise OSError("standard output is closed")
    sys.stdout.buffer.writelines(_encoded(pieces))


def _encoded(pieces: list[str]) -> Iterator[bytes]:
    """The output in blocks: few writes, and no second copy of megabytes of weights."""
    pending: list[str] = []
    size = 0
    for piece in pieces:
        if size + len(piece) > _BLOCK_SIZE:
            yield "".join(pending).encode("latin-1")
            pending, size = [], 0
        if len(piece) > _BLOCK_SIZE:
            for start in range(0, len(piece), _BLOCK_SIZE):
                yield piece[start : start + _BLOCK_SIZE].encode("latin-1")
        else:
            pending.append(piece)
            size += len(piece)
    yield "".join(pending).encode("latin-1")
