"""Checks what an op's row declares: how many parts it has, and the constraint on each."""

from collections.abc import Mapping, Sequence

from padopt.ir import Operation, Value
from padopt.ir.operation import RESULT_SEGMENT_SIZES, SEGMENT_SIZES
from padopt.schema import ANY_NUMBER, ONE, OPTIONAL, OpDef, TypeConstraint, split_groups
from padopt.schema.traits import VARIADIC_REGIONS, VARIADIC_SUCCESSORS
from padopt.schema.type_rules import Infers


def _count_error(noun: str, found: int, least: int, more: bool) -> str | None:
    if found == least or (more and found > least):
        return None
    if more and noun == "successor":
        return f"requires at least {least} successors but found {found}"
    if more:
        tail = f", but found {found}" if noun == "operand" else ""
        return f"expected {least} or more {noun}s{tail}"
    if noun == "successor":
        return f"requires {least} successor{'s' * (least != 1)} but found {found}"
    if least == 0:
        return f"requires zero {noun}s"
    if least == 1:
        return "requires a single operand" if noun == "operand" else f"requires one {noun}"
    return f"expected {least} {noun}s" + (f", but found {found}" if noun == "operand" else "")


def signature(op: Operation) -> tuple[object, ...]:
    """All that `check_counts` and `check_constraints` look at."""
    parts: list[object] = [op.definition, len(op.successors), len(op.operands)]
    for value in op.operands:
        parts.append(value.type)
    for value in op.results:
        parts.append(value.type)
    if op.attributes:
        parts += op.attributes.items()
    for region in op.regions:
        parts.append(len(region.blocks))
    return tuple(parts)


def check_counts(op: Operation, definition: OpDef) -> None:
    found = len(op.regions), len(op.results), len(op.successors), len(op.operands)
    regions, results, successors, operands = definition.least_counts
    if (found[0], found[2]) == (regions, successors):
        fits_results = found[1] == results or results < min(found[1], len(definition.results))
        fits_operands = found[3] == operands or operands < min(found[3], len(definition.operands))
        if fits_results and fits_operands:
            return
    more = (
        definition.has(VARIADIC_REGIONS),
        len(definition.results) > definition.least_counts[1],
        definition.has(VARIADIC_SUCCESSORS),
        len(definition.operands) > definition.least_counts[3],
    )
    nouns = "region", "result", "successor", "operand"
    for part in zip(nouns, found, definition.least_counts, more, strict=True):
        if message := _count_error(*part):
            raise op.error(message)


def check_constraints(op: Operation, definition: OpDef) -> None:
    sizes = {name: _segment_sizes(op, name) for name in definition.segments}
    if definition.attributes:
        _check_attributes(op, definition)
    _check_values(op, "operand", definition.operands, op.operands, sizes.get(SEGMENT_SIZES))
    _check_values(op, "result", definition.results, op.results, sizes.get(RESULT_SEGMENT_SIZES))
    for name, constraint in definition.operands.items():
        if constraint.segments:
            _check_sizes(op, constraint.segments, name, len(op.group(name)))
    if op.regions:
        _check_block_counts(op, definition)


def _segment_sizes(op: Operation, name: str) -> Sequence[int]:
    if name == SEGMENT_SIZES:
        return _check_sizes(op, name, "operand", len(op.operands))
    return _check_sizes(op, name, "result", len(op.results))


def _check_sizes(op: Operation, name: str, noun: str, count: int) -> Sequence[int]:
    sizes = op.integers(name) if name in op.attributes else ()
    if sizes and min(sizes) < 0:
        raise op.error(f"'{name}' attribute cannot have negative elements")
    if sum(sizes) != count:
        raise op.error(
            f"{noun} count ({count}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{name}'"
        )
    return sizes


def _check_attributes(op: Operation, definition: OpDef) -> None:
    attributes = op.attributes
    for name in definition.required_attributes:
        if name not in attributes:
            raise op.error(f"requires attribute '{name}'")
    for name, constraint in definition.attributes.items():
        if name in attributes and not constraint.allows(attributes[name]):
            raise op.error(constraint.complaint(name))


def _check_values(
    op: Operation,
    noun: str,
    declared: Mapping[str, TypeConstraint],
    values: list[Value],
    sizes: Sequence[int] | None,
) -> None:
    if sizes is None and len(values) == len(declared):  # by far the commonest case
        for value, constraint in zip(values, declared.values(), strict=False):
            if not constraint.accepts(value.type):
                break
        else:
            return
    index = 0
    groups = split_groups(declared, values, sizes).values()
    for constraint, group in zip(declared.values(), groups, strict=True):
        if len(group) != 1 and (
            constraint.arity == ONE or (constraint.arity == OPTIONAL and group)
        ):
            allowed = "1 element" if constraint.arity == ONE else "0 or 1 element"
            raise op.error(
                f"{noun} group starting at #{index} requires {allowed}, but found {len(group)}"
            )
        for value in group:
            if not constraint.accepts(value.type):
                raise op.error(constraint.complaint(noun, index, value.type))
            index += 1
    if index != len(values) and not (noun == "result" and _infers_results(op)):
        raise op.error(f"has {len(values)} {noun}s, which its groups can't share equally")


def _infers_results(op: Operation) -> bool:
    """Then a surplus result is for the inference to report, as in mlir-opt."""
    checks = op.definition.region_checks if op.definition else ()
    return any(isinstance(check, Infers) for check in checks)


def _check_block_counts(op: Operation, definition: OpDef) -> None:
    declared = list(definition.regions.items())
    for index, region in enumerate(op.regions):
        name, blocks = declared[min(index, len(declared) - 1)]
        if blocks != ANY_NUMBER and len(region.blocks) != blocks:
            raise op.error(
                f"region #{index} ('{name}') failed to verify constraint: "
                f"region with {blocks} blocks"
            )
