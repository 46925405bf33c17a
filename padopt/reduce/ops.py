"""Dropping ops, and finding something to stand in for the values that they defined."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from padopt.ir import Operation, Type, Value
from padopt.ir.changes import final_value
from padopt.ir.types import (
    UNKNOWN,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    TensorType,
    VectorType,
    element_of,
)
from padopt.reduce.draft import Draft
from padopt.reduce.functions import (
    add_arguments,
    is_function,
    returns_of,
    set_results,
    uncalled_function_around,
)
from padopt.reduce.specimen import Specimen

_LIKE_A_TERMINATOR = re.compile(r"(?:return|yield|output|br|terminator|\bend)$")
_TYPE = r"([!a-z][\w.]*+(?:<(?:->|[^<>]|<(?:->|[^<>]|<[^<>]*+>)*+>)*+>)?)(?:\{%[^{}]*+\})?"
_TRAILING_TYPES = re.compile(
    rf"(?:->|\sto|:)\s*+\(?(?P<types>{_TYPE}(?:,\s*+{_TYPE})*+)\)?[\s=]*+\{{?\s*+\Z"
)


def is_terminator(op: Operation) -> bool:
    """For an unknown op, whether it is likely to be one."""
    if op.definition:
        return op.definition.terminator
    is_last = op.parent is not None and op.parent.operations[-1] is op
    return is_last and not op.results and bool(op.successors or _LIKE_A_TERMINATOR.search(op.name))


def is_leaf(op: Operation) -> bool:
    """Such as a constant, or an allocation."""
    return bool(op.results) and not (op.operands or op.regions)


def ops_at(depth: int, specimen: Specimen) -> list[Operation]:
    """Last first, since what nothing uses goes most easily."""
    level = [part.module for part in specimen.parts]
    for _ in range(depth):
        level = [child for op in level for child in op.children()]
    return [op for op in reversed(level) if op.is_written and not is_terminator(op)]


def spare(
    draft: Draft, ops: Iterable[Operation], may_stay: Callable[[Operation], bool] = is_leaf
) -> list[Operation]:
    """Without the symbols that the others need, however indirectly, and such ops as `may_stay`."""
    going = dict.fromkeys(ops)
    draft.gone.update(inner for op in going for inner in op.walk())
    while needed := [
        op
        for op in going
        if draft.is_used(op) or (may_stay(op) and any(map(draft.is_used, op.results)))
    ]:
        for op in needed:
            del going[op]
            draft.gone.difference_update(op.walk())
    return list(going)


def drop(draft: Draft, ops: Sequence[Operation]) -> None:
    """What the ops used is returned instead, so that a wrong value still shows."""
    ops = spare(draft, ops)
    blocks = dict.fromkeys(op.parent for op in ops if op.parent)
    for function in [block.parent_op for block in blocks]:
        if function and is_function(function) and not draft.is_used(function):
            return_loose_ends(draft, function)
    erase(draft, ops, as_arguments=True)


def to_arguments(draft: Draft, ops: Sequence[Operation]) -> None:
    erase(draft, spare(draft, ops, may_stay=lambda op: False), as_arguments=True)


def to_constants(draft: Draft, ops: Sequence[Operation]) -> None:
    erase(draft, spare(draft, ops), as_arguments=False)


def bypass(draft: Draft, ops: Sequence[Operation]) -> None:
    """An operand of the same type takes the place of each result."""
    for op in ops:
        alike = [next((v for v in op.operands if v.type is r.type), None) for r in op.results]
        pairs = {r: v for r, v in zip(op.results, alike, strict=True) if v and v.name}
        is_cycle = any(final_value(v, draft.replacements) in op.results for v in pairs.values())
        if pairs and len(pairs) == len(op.results) and not is_cycle:
            draft.replacements.update(pairs)
            draft.erase(op)


def return_loose_ends(draft: Draft, function: Operation, chosen: Container[Operation] = ()) -> None:
    """In place of the results whose ops are gone, or aren't among those that are `chosen`."""
    ends = returns_of(function)
    if not ends or len(function.regions[0].blocks) > 1:
        return
    (end,) = ends

    def is_loose(op: Operation, value: Value) -> bool:
        lost_a_use = any(each.user in draft.gone for each in draft.specimen.mentions[value])
        if op in chosen and not is_leaf(op):
            return lost_a_use or not draft.is_used(value)
        if op.definition and op.definition.constant:
            return op in chosen and not draft.is_used(value)
        return lost_a_use and (isinstance(value.type, MemRefType) or not draft.is_used(value))

    origins = [value.defining_op for value in end.operands]
    is_picky = bool(chosen) and end not in chosen
    lost = [
        n for n, op in enumerate(origins) if op in draft.gone or (is_picky and op not in chosen)
    ]
    loose = [
        value
        for op in function.body.operations
        for value in (() if op in draft.gone else op.results)
        if value.type is not UNKNOWN and value not in end.operands and is_loose(op, value)
    ]
    if lost or loose:
        set_results(draft, function, lost, loose)


def erase(draft: Draft, ops: Sequence[Operation], as_arguments: bool) -> None:
    def is_wanted(value: Value) -> bool:
        users = [each.user for each in draft.specimen.mentions[value] if each.user]
        return any(
            user not in draft.gone
            and (user not in draft.twins or value in draft.twins[user].operands)
            for user in users
        )

    wanted = [(op, [each for each in op.results if is_wanted(each)]) for op in reversed(ops)]
    for op, lines in stand_ins(draft, wanted, as_arguments):
        draft.erase(op, lines)


def stand_ins(
    draft: Draft, wanted: Iterable[tuple[Operation, Sequence[Value]]], as_arguments: bool
) -> Iterator[tuple[Operation, list[str]]]:
    """The lines that define these values in each op's place, where they can't be arguments."""
    arguments: dict[Operation, list[tuple[Value, str]]] = {}
    for op, values in wanted:
        function = uncalled_function_around(draft, op) if as_arguments and values else None
        lines = []
        for value in values:
            type_ = _type_text(draft.specimen, value)
            if type_ is None:
                continue  # the candidate then has an undefined name, and is refused
            if function and not (value.type is UNKNOWN and is_function(function)):
                arguments.setdefault(function, []).append((value, type_))
            else:
                name = draft.fresh_value(value, "v").name
                lines.append(f"{name} = {_something(value.type, type_)}")
        yield op, lines
    for function, typed in arguments.items():
        add_arguments(draft, function, typed)


def _type_text(specimen: Specimen, value: Value) -> str | None:
    """An unknown op's results most likely have the types that end it, or its header."""
    op = value.defining_op
    if value.type is not UNKNOWN or op is None:
        return None if value.type is UNKNOWN else str(value.type)
    spans = list(specimen.own_text(op))
    for span in (spans[-1], spans[0]):
        found = _TRAILING_TYPES.search(specimen.text, *span)
        types: list[str] = re.findall(_TYPE, found["types"]) if found else []
        if len(types) == len(op.results):
            return types[value.index]
    return None


def _one(element: Type) -> str | None:
    """One rather than zero, which would hide what it is multiplied with, and is no loop's step."""
    if isinstance(element, FloatType):
        return "1.0"
    is_signless = isinstance(element, IntegerType | IndexType) and not element.signedness
    return "1" if is_signless else None


def _something(type_: Type, spelled: str) -> str:
    is_static = isinstance(type_, TensorType | VectorType | MemRefType) and type_.is_static
    if isinstance(type_, MemRefType) and is_static and not type_.layout:
        return f"memref.alloc() : {spelled}"
    if number := _one(type_):
        return f"arith.constant {number} : {spelled}"
    if is_static and not isinstance(type_, MemRefType) and (number := _one(element_of(type_))):
        return f"arith.constant dense<{number}> : {spelled}"
    return f"builtin.unrealized_conversion_cast to {spelled}"
