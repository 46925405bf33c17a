"""Checks a skimmed op against what can be read of its format: all but the parts that are C++."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from padopt.ir import Operation, Region, Type, Value
from padopt.ir.node import nodes_within
from padopt.ir.operation import RESULT_SEGMENT_SIZES, SEGMENT_SIZES, segment_sizes
from padopt.ir.types import UNKNOWN
from padopt.ir.unknowns import Opaque, might_be_equal
from padopt.schema import ONE, OpDef, TypeConstraint
from padopt.schema.type_rules import TypeRule
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.gaps import Match, Matcher, TooManyWays
from padopt.syntax.formats.groups import Custom
from padopt.syntax.formats.operations import OpFormat
from padopt.syntax.formats.parts import ALL_OPERANDS, ALL_RESULTS, Operands, Signature, Types
from padopt.syntax.policy import Doubt
from padopt.syntax.recovery.policy import Recovery
from padopt.syntax.recovery.skim import after_space
from padopt.syntax.tokens import Ref, indentation
from padopt.text.diagnostics import Fault

_match_other_statement = re.compile(r"[ \t\r]*+(?:\n|//|\w++\.\w)").match
_match_sure_statement = re.compile(r'[}\0^"]|%[^=\n]*+=|[\w.]++(?![\w.]|\s*+[=(<])').match


class Typed(NamedTuple):
    """What one reading makes of an op. A type that only C++ knows is `UNKNOWN`.

    `results` is None if even their number is unknown.
    """

    operands: list[tuple[Ref, Type]]
    results: list[Type] | None


class Unmatched(Exception):
    """The op fits no reading, but the skimmer may have mistaken its end."""


def check_partly(
    recovery: Recovery,
    op: Operation,
    format_: OpFormat,
    start: int,
    regions: Mapping[int, tuple[Region, int]],
) -> Typed:
    """What all readings of the text from `start` agree on. Raises `Fault` or `Unmatched`."""
    reader, errors = recovery.reader, recovery.scopes.errors
    known_errors, text = len(errors), reader.text
    matcher = Matcher(reader, op, op.end, regions)
    faults: list[Fault] = []
    readings: list[Typed] = []
    try:
        for match in matcher.matches(format_.parts, start, balanced=True):
            if _is_whole(text, match.end, op.end):
                try:
                    readings.append(_Typing(recovery, format_, match).typed())
                except Fault as fault:
                    faults.append(fault)
        if readings:
            return _agreed(recovery, readings)
        if faults:
            raise faults[0]
        ends = [match.end for match in matcher.matches(format_.parts, start, balanced=False)]
    except TooManyWays:
        raise Unmatched from None
    finally:
        del errors[known_errors:]  # about aliases, in text that may be a directive's own
    if _may_go_on(text, op) or any(
        end >= op.end or _match_other_statement(text, end) for end in ends
    ):
        raise Unmatched
    trailing = after_space(text, max(ends, default=start))
    if matcher.furthest and matcher.furthest.diagnostic.offset >= trailing:
        raise matcher.furthest
    raise reader.error(f"unexpected text after the end of '{op.name}'", trailing)


def _is_whole(text: str, end: int, statement_end: int) -> bool:
    return end == statement_end or (
        end < statement_end and text.startswith("loc(", after_space(text, end))
    )


def _may_go_on(text: str, op: Operation) -> bool:
    following = after_space(text, op.end)
    is_deeper = indentation(text, following) > indentation(text, op.start)
    return is_deeper or not _match_sure_statement(text, following)


def _agreed(recovery: Recovery, readings: Sequence[Typed]) -> Typed:
    """A reading in which the operands have their types outweighs one in which they don't."""
    values = recovery.scopes.values
    fitting = [
        reading
        for reading in readings
        if all(
            might_be_equal(values[name].type, type_)
            for (name, _), type_ in reading.operands
            if name in values
        )
    ]
    first, *others = fitting or readings
    return Typed(
        [each for each in first.operands if all(each in other.operands for other in others)],
        first.results if all(other.results == first.results for other in others) else None,
    )


class _Typing:
    """Pairs one match's operands with their types, and holds them against the op's row."""

    def __init__(self, recovery: Recovery, format_: OpFormat, match: Match) -> None:
        self._reader, self._values = recovery.reader, recovery.scopes.values
        self._definition: OpDef = format_.definition
        self._inference, self._found = format_.inference, match.found
        self._op = match.found.op
        skipped = [
            each
            for part, _ in match.gaps
            for each in (part.outputs if isinstance(part, Custom) else [part])
        ]
        self._unnamed = {each.name for each in skipped if isinstance(each, Operands)}
        self._unnamed -= match.found.refs.keys()
        self._untyped = {each.name for each in skipped if isinstance(each, Types)}
        for each in skipped:
            if isinstance(each, Signature):
                self._untyped |= {each.inputs.name, each.results.name}

    def typed(self) -> Typed:
        """Raises `Fault`."""
        definition, found = self._definition, self._found
        with suppress(Doubt):
            self._inference.derive_types(
                Cursor(self._reader, self._op.offset, self._op), found, self._untyped
            )
        pairs = self._operand_pairs()
        operands = {name: [self._actual(*pair) for pair in pairs[name]] for name in pairs}
        results = {
            name: self._result_types(name, each) for name, each in definition.results.items()
        }
        self._check_constraints("operand", definition.operands, operands)
        self._check_constraints("result", definition.results, results)
        groups = [types for types in results.values() if types is not None]
        if operands.keys() == definition.operands.keys() and len(groups) == len(results):
            self._check_rules(list(operands.values()), groups)
        listed = found.types.get(ALL_RESULTS)
        if not isinstance(listed, list) and len(groups) == len(results):
            listed = [type_ for types in groups for type_ in types]
        return Typed(
            [pair for each in pairs.values() for pair in each],
            listed if isinstance(listed, list) else None,
        )

    def _actual(self, ref: Ref, type_: Type) -> Type:
        value = self._values.get(ref[0])
        return value.type if value and type_ is UNKNOWN else type_

    def _operand_pairs(self) -> dict[str, list[tuple[Ref, Type]]]:
        """Of each group whose names were read, or of all as one if the format lists them so."""
        found, names = self._found, list(self._definition.operands)
        is_one_list = self._inference.takes_all or self._inference.has_operand_types
        if not is_one_list:
            return {
                name: self._pairs(found.refs.get(name, []), found.types.get(name))
                for name in names
                if name not in self._unnamed
            }
        refs = [ref for name in (ALL_OPERANDS, *names) for ref in found.refs.get(name, ())]
        pairs = self._pairs(refs, None if self._unnamed else found.types.get(ALL_OPERANDS))
        arities = {each.arity for each in self._definition.operands.values()}
        if not self._unnamed and arities <= {ONE} and len(pairs) == len(names):
            return {name: [pair] for name, pair in zip(names, pairs, strict=True)}
        return {ALL_OPERANDS: pairs}

    def _pairs(
        self, refs: list[Ref], types: Sequence[Type] | Type | None
    ) -> list[tuple[Ref, Type]]:
        if types is None or isinstance(types, Type):
            return [(ref, types or UNKNOWN) for ref in refs]
        if len(refs) != len(types):
            raise self._reader.count_mismatch(refs, len(types), self._op.offset)
        return list(zip(refs, types, strict=True))

    def _result_types(self, name: str, constraint: TypeConstraint) -> list[Type] | None:
        types = self._found.types.get(name)
        if types is None or isinstance(types, Type):
            return [types or UNKNOWN] if constraint.arity == ONE else None
        return list(types)

    def _check_constraints(
        self,
        noun: str,
        declared: Mapping[str, TypeConstraint],
        groups: Mapping[str, list[Type] | None],
    ) -> None:
        index = 0
        for name, constraint in declared.items():
            types = groups.get(name)
            for place, type_ in enumerate(types or (), index):
                if _are_known([type_]) and not constraint.accepts(type_):
                    raise self._op.error(constraint.complaint(noun, place, type_))
            index += constraint.arity == ONE if types is None else len(types)

    def _check_rules(self, operands: list[list[Type]], results: list[list[Type]]) -> None:
        op, definition = self._op, self._definition
        op.operands = [Value(type_, None) for types in operands for type_ in types]
        op.set_results(*[type_ for types in results for type_ in types])
        op.attributes[SEGMENT_SIZES] = segment_sizes(*map(len, operands))
        op.attributes[RESULT_SEGMENT_SIZES] = segment_sizes(*map(len, results))
        declared = [*definition.operands.values(), *definition.results.values()]
        groups = zip(declared, [*operands, *results], strict=True)
        is_counted = all(len(types) == 1 for each, types in groups if each.arity == ONE)
        if is_counted and _are_known([value.type for value in (*op.operands, *op.results)]):
            for check in definition.checks:
                if isinstance(check, TypeRule):
                    check(op)


def _are_known(types: Sequence[Type]) -> bool:
    return not any(isinstance(node, Opaque) for node in nodes_within(types))
