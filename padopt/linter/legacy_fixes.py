"""The upgrade of legacy ops, as edits that leave every other byte alone."""

import re

from padopt.ir import Operation
from padopt.linter.rule import Context
from padopt.rewrites.upgrade_legacy import PAD_TENSOR, renamings
from padopt.schema import Registry
from padopt.schema.traits import FUNCTION
from padopt.text.diagnostics import NEGATIVE_PADDING, VERIFIER
from padopt.text.edits import Edit

_INTO = re.compile(r"(?://.*+|[^{/])*?\](?://.*+|\s)*?([ \t]*into[ \t]*%[\w$.#-]+)")
_OUTPUT_SEGMENT = re.compile(r"[^{]*\{[^{}]*\boperandSegmentSizes *= *array<[^>]*(, *0)>")
_OLD_ATTRIBUTE = re.compile(r"\b(?:type *= *\(|operand_segment_sizes *= *dense|static_low *= *\[)")


def find_fixes(context: Context) -> dict[int, list[Edit]]:
    """The edits that upgrade each legacy op, by the offset at which the op is reported."""
    errors = {
        fault.offset for rule in (VERIFIER, NEGATIVE_PADDING) for fault in context.faults(rule)
    }
    fixes = {}
    for op in context.operations:
        names = renamings(op)
        if (
            names
            and not _is_a_guess(op, context)
            and not any(
                _needs_more_than_a_name(each, context.registry, errors) for each, _ in names
            )
        ):
            edits = [_renaming(context.source.text, *pair) for pair in names]
            edits += _without_output(context.source.text, op) if op.name == PAD_TENSOR else []
            if all(edits):
                fixes[op.offset] = [edit for edit in edits if edit]
    return fixes


def _is_a_guess(op: Operation, context: Context) -> bool:
    """Outside a function, a snippet's `select` may belong to whatever dialect the page is about."""
    is_common = context.fragment and op.spelling in context.registry.legacy.COMMON_WORDS
    return is_common and not any(
        a.definition and a.definition.has(FUNCTION) for a in op.ancestors()
    )


def _needs_more_than_a_name(op: Operation, registry: Registry, errors: set[int]) -> bool:
    """An op that moved may have changed too, so it must be known to be valid as the new one."""
    has_moved = op.spelling is not None and not registry.legacy.modern_name(op.spelling, False)
    return op.opaque or (op.faulty and (has_moved or op.offset in errors))


def _renaming(text: str, op: Operation, name: str) -> Edit | None:
    """None if the old name isn't there letter for letter, as with escapes in a quoted one."""
    old = op.spelling or op.name
    start = op.offset + text.startswith('"', op.offset)
    if start > op.offset and _OLD_ATTRIBUTE.search(text, start, op.end):
        return None  # the new name would need new attributes
    return Edit(start, start + len(old), name) if text.startswith(old, start) else None


def _without_output(text: str, op: Operation) -> list[Edit | None]:
    """`tensor.pad` has no `into %output`, and in the generic form no segment for one."""
    is_generic, has_output = text.startswith('"', op.offset), bool(op.group("output"))
    if is_generic == has_output:
        return [None] * is_generic
    found = (_OUTPUT_SEGMENT if is_generic else _INTO).match(text, op.offset, op.end)
    return [found and Edit(*found.span(1), "")]
