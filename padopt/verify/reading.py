"""Reading and verifying in one step, for those that can work around ops of unknown dialects."""

from collections.abc import Sequence

from padopt.ir import Operation
from padopt.options import ParseOptions, VerifyOptions
from padopt.schema import Registry
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import NEGATIVE_PADDING, Diagnostic, Fault
from padopt.text.limits import deep_stack
from padopt.text.source import Chunk
from padopt.verify import verify


def _raise_any(errors: Sequence[Diagnostic]) -> None:
    if errors:
        fault = Fault(errors[0].message, errors[0].offset)
        fault.diagnostic, *fault.further = errors
        raise fault


def read_leniently(
    chunk: Chunk, registry: Registry, verifying: VerifyOptions
) -> tuple[Operation, list[Diagnostic]]:
    """The top-level op, and the verifier's errors. Those of the parser are raised as a `Fault`."""
    from padopt.syntax.recovery import read_tolerantly
    from padopt.syntax.recovery.guesses import drop_shadowing_arguments
    from padopt.verify.tolerant import verify_tolerantly

    reading = read_tolerantly(chunk, registry, fragment=False)
    _raise_any(reading.diagnostics)
    allowed = NEGATIVE_PADDING if verifying.allow_negative_padding else None
    errors = [error for error in verify_tolerantly(reading, registry) if error.rule != allowed]
    root = reading.module
    drop_shadowing_arguments(root)
    if [op.name for op in root.body.operations] == [root.name]:
        (root,) = root.body.operations
        root.parent = None
    return root, errors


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
