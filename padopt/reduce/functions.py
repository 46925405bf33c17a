"""Changes to the arguments and results of functions, and of ops that yield their results."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from padopt.ir import Operation, Value
from padopt.ir.attributes import EMPTY_DICTIONARY, ArrayAttr, TypeAttr
from padopt.ir.operation import SEGMENT_SIZES, segment_sizes, types_of
from padopt.ir.types import FunctionType
from padopt.reduce.draft import Draft
from padopt.reduce.specimen import Specimen
from padopt.schema.traits import FUNCTION
from padopt.syntax.surroundings import STRING

T = TypeVar("T")
Place = tuple[Operation, int]

_PARAMETERS = re.compile(rf"\w+\.\w*func\b[\w\s]*+@(?:[\w$.]++|{STRING})\s*+\((\s*+\))?")
_LOOPS = ("scf.for", "affine.for")
_YIELDING = (*_LOOPS, "scf.if", "affine.if", "scf.execute_region", "scf.index_switch")


def is_function(op: Operation) -> bool:
    """One with a body, whose signature padopt can print."""
    is_built_in = op.is_understood and op.definition is not None and op.definition.has(FUNCTION)
    return is_built_in and bool(op.regions[0].blocks)


def returns_of(op: Operation) -> list[Operation] | None:
    """The ops that end its regions, if all are understood."""
    ends = [b.operations[-1] for region in op.regions for b in region.blocks if b.operations]
    is_known = all(each.is_understood for each in ends)
    return [each for each in ends if not each.successors] if is_known else None


def takes_arguments(specimen: Specimen, op: Operation) -> bool:
    """Also an unknown op that looks like a function."""
    if not op.is_written:
        return False
    return is_function(op) or bool(_PARAMETERS.match(specimen.text, op.offset))


def uncalled_function_around(draft: Draft, op: Operation) -> Operation | None:
    for around in op.ancestors():
        if takes_arguments(draft.specimen, around):
            return None if draft.is_used(around) else around
        if around.definition and around.definition.isolated:
            break
    return None


def add_arguments(draft: Draft, function: Operation, values: Sequence[tuple[Value, str]]) -> None:
    """Each value comes with the text of its type."""
    arguments = [draft.fresh_value(value, "arg") for value, _ in values]
    if is_function(function):
        draft.twin(function).body.arguments += arguments
        _retype(draft, function, "arg_attrs", (), arguments)
    elif head := _PARAMETERS.match(draft.specimen.text, function.offset):
        added = [f"{new.name}: {type_}" for new, (_, type_) in zip(arguments, values, strict=True)]
        opening = head.start(1) if head[1] else head.end()
        draft.edit(opening, opening, ", ".join(added) + ("" if head[1] else ", "))


def set_results(
    draft: Draft, function: Operation, dropped: Collection[int], added: Sequence[Value] = ()
) -> None:
    for end in returns_of(function) or ():
        draft.twin(end).operands = [*_without(end.operands, dropped), *added]
    _retype(draft, function, "res_attrs", dropped, added)


def _retype(
    draft: Draft, function: Operation, side: str, dropped: Collection[int], added: Sequence[Value]
) -> None:
    twin = draft.twin(function)
    type_ = twin.attr("function_type", TypeAttr).value
    assert isinstance(type_, FunctionType)
    sides = {"arg_attrs": type_.inputs, "res_attrs": type_.results}
    sides[side] = (*_without(sides[side], dropped), *types_of(added))
    twin.attributes["function_type"] = TypeAttr(FunctionType(*sides.values()))
    if old := twin.optional_attr(side, ArrayAttr):
        items = (*_without(old.items, dropped), *[EMPTY_DICTIONARY] * len(added))
        twin.attributes[side] = ArrayAttr(items)


def _without(items: Sequence[T], positions: Collection[int]) -> list[T]:
    return [item for position, item in enumerate(items) if position not in positions]


def _calls(specimen: Specimen, function: Operation) -> list[Operation] | None:
    """None if anything but a call names the function."""
    users = [each.user for each in specimen.mentions[function]]
    calls = [user for user in users if user and user.is_understood and user.name == "func.call"]
    return calls if len(calls) == len(users) else None


def _is_unregistered(op: Operation) -> bool:
    return op.definition is None and not op.doubts and not op.successors


def _by_op(places: Sequence[Place]) -> dict[Operation, set[int]]:
    found: dict[Operation, set[int]] = {}
    for op, position in places:
        found.setdefault(op, set()).add(position)
    return found


def spare_inputs(specimen: Specimen) -> Iterator[Place]:
    """The unused arguments of functions, and the operands of ops that have no rules."""
    for op in specimen.ops:
        if is_function(op) and _calls(specimen, op) is not None:
            yield from ((op, a.index) for a in op.body.arguments if not specimen.mentions[a])
        elif _is_unregistered(op):
            yield from ((op, position) for position in range(len(op.operands)))


def drop_inputs(draft: Draft, places: Sequence[Place]) -> None:
    for op, positions in _by_op(places).items():
        users = [op]
        if is_function(op):
            draft.twin(op).body.arguments = _without(op.body.arguments, positions)
            _retype(draft, op, "arg_attrs", positions, ())
            users = _calls(draft.specimen, op) or []
        for user in users:
            twin = draft.twin(user)
            twin.operands = _without(user.operands, positions)
            twin.attributes.pop("arg_attrs", None)


def spare_results(specimen: Specimen) -> Iterator[Place]:
    for op in specimen.ops:
        if is_function(op) and (ends := returns_of(op)):
            calls = _calls(specimen, op)
            for position in range(len(ends[0].operands)) if calls is not None else ():
                if not any(specimen.mentions[call.results[position]] for call in calls or ()):
                    yield op, position
        elif _is_unregistered(op) or (op.is_understood and op.name in _YIELDING and returns_of(op)):
            yield from ((op, each.index) for each in op.results if not specimen.mentions[each])


def drop_results(draft: Draft, places: Sequence[Place]) -> None:
    for op, positions in _by_op(places).items():
        if is_function(op):
            set_results(draft, op, positions)
            for call in _calls(draft.specimen, op) or ():
                draft.drop_results(call, positions)
                draft.twin(call).attributes.pop("res_attrs", None)
            continue
        draft.drop_results(op, positions)
        for end in (returns_of(op) or ()) if op.definition else ():
            draft.twin(end).operands = _without(end.operands, positions)
            is_implied = op.definition and op.definition.implicit_terminator
            if is_implied and not draft.twin(end).operands:
                draft.erase(end)
        if op.name in _LOOPS:
            _drop_carried(draft, op, positions)


def _drop_carried(draft: Draft, loop: Operation, positions: Collection[int]) -> None:
    twin, count = draft.twin(loop), len(loop.results)
    initial, carried = loop.operands[-count:], loop.body.arguments[-count:]
    draft.replacements.update({carried[n]: initial[n] for n in positions})
    twin.operands[-count:] = _without(initial, positions)
    twin.body.arguments[-count:] = _without(carried, positions)
    if SEGMENT_SIZES in twin.attributes:
        *bounds, _ = loop.integers(SEGMENT_SIZES)
        twin.attributes[SEGMENT_SIZES] = segment_sizes(*bounds, len(twin.results))
