"""Reading and verifying in one step, for those that can work around ops of unknown dialects."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.ir import Operation
from padopt.options import ParseOptions, VerifyOptions
from padopt.schema import Registry
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import NEGATIVE_PADDING, Diagnostic, Fault
from padopt.text.limits import deep_stack
from padopt.text.source import SPLIT_MARKER, Chunk, Source
from padopt.verify import verify


def _raise_any(errors: Sequence[Diagnostic]) -> None:
    if errors:
        fault = Fault(errors[0].message, errors[0].offset)
        fault.diagnostic, *fault.further = errors
        raise fault


class Part(NamedTuple):
    """What stands between two split markers. With `syntax_errors`, the IR may lack some of it."""

    chunk: Chunk
    module: Operation
    syntax_errors: list[Diagnostic]
    verifier_errors: list[Diagnostic]


def _as_lint_reads(chunk: Chunk, registry: Registry) -> Part:
    from padopt.syntax.recovery import read_tolerantly
    from padopt.syntax.recovery.guesses import drop_shadowing_arguments
    from padopt.verify.tolerant import verify_tolerantly

    reading = read_tolerantly(chunk, registry, fragment=False)
    errors = verify_tolerantly(reading, registry)
    root = reading.module
    drop_shadowing_arguments(root)
    if [op.name for op in root.body.operations] == [root.name]:
        (root,) = root.body.operations
        root.parent, root.resources = None, reading.module.resources
    return Part(chunk, root, reading.diagnostics, errors)


def read_leniently(
    chunk: Chunk, registry: Registry, verifying: VerifyOptions
) -> tuple[Operation, list[Diagnostic]]:
    """The top-level op, and the verifier's errors. Those of the parser are raised as a `Fault`."""
    part = _as_lint_reads(chunk, registry)
    _raise_any(part.syntax_errors)
    allowed = NEGATIVE_PADDING if verifying.allow_negative_padding else None
    return part.module, [error for error in part.verifier_errors if error.rule != allowed]


def read_part(chunk: Chunk, registry: Registry) -> Part:
    """Whatever it holds. An op that is unknown or invalid has `doubts`."""
    with deep_stack():
        try:
            module = parse_chunk(chunk, registry, ParseOptions(allow_unregistered_dialect=True))
        except Fault:
            return _as_lint_reads(chunk, registry)
        if errors := verify(module, registry, VerifyOptions()):
            return _as_lint_reads(chunk, registry)._replace(verifier_errors=errors)
    return Part(chunk, module, [], [])


def read_parts(source: Source, registry: Registry) -> list[Part]:
    """The file is split at its markers, unless it makes sense only as a whole."""
    parts = [read_part(chunk, registry) for chunk in source.chunks(SPLIT_MARKER)]
    if len(parts) > 1 and any(part.syntax_errors for part in parts):
        whole = read_part(source.chunks()[0], registry)
        return parts if whole.syntax_errors else [whole]
    return parts


def read_valid(chunk: Chunk, registry: Registry) -> Operation:
    """The top-level op of what some mlir-opt may accept. Raises `Fault`."""
    verifying = VerifyOptions(allow_negative_padding=True)
    with deep_stack():
        try:
            module = parse_chunk(chunk, registry, ParseOptions())
        except Fault:
            module, errors = read_leniently(chunk, registry, verifying)
        else:
            errors = verify(module, registry, verifying)
    _raise_any(errors)
    return module
