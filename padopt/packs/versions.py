"""Where a pack declares what is built in: the project's version wins, and keeps what still fits."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from padopt.ir import Operation, Type
from padopt.ir.node import Node, nodes_within
from padopt.ir.unknowns import Opaque, is_learned
from padopt.packs.operations import try_format
from padopt.schema import AttrConstraint, Check, NodeDef, OpDef, TypeConstraint
from padopt.schema.registry import ANY_KEYWORD
from padopt.schema.type_rules import Infers, TypeFollows
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.formats.inference import CannotInfer
from padopt.syntax.formats.nodes import AttrDef, Stripped, TypeDef
from padopt.text.diagnostics import Fault
from padopt.verify.declared import check_constraints, check_counts

C = TypeVar("C", TypeConstraint, AttrConstraint)


def _keywords(syntax: object) -> set[str]:
    if isinstance(syntax, Stripped):
        return set().union(
            *[
                _keywords(each)
                for each in syntax.definition.parameters.values()
                if isinstance(each, Enum)
            ]
        )
    enum = syntax.enum if isinstance(syntax, IntegerEnum) else syntax
    return set(enum.cases) if isinstance(enum, Enum) else set()


class _EitherVersion:
    """Reads our version where the text fits it, so that our checks apply, and else the pack's."""

    ours: TypeDef | AttrDef
    theirs: TypeDef | AttrDef

    def read_body(self, cursor: Cursor, type_: Type | None = None) -> Any:
        start = cursor.end
        with suppress(Fault):
            node = self.ours.read_body(cursor, type_)
            if not any(map(self._is_theirs, nodes_within([node]))):
                return node
        cursor.advance(start)
        if self.theirs.is_readable:
            return self.theirs.read_body(cursor, type_)
        return Stripped(self.theirs).as_text(cursor)

    def _is_theirs(self, node: Node) -> bool:
        return is_learned(node) or (isinstance(node, Opaque) and node.dialect == self.ours.dialect)

    def holds(self, node: object) -> bool:
        return self.ours.holds(node) or self.theirs.holds(node)


class _EitherType(_EitherVersion, TypeDef):
    pass


class _EitherAttr(_EitherVersion, AttrDef):
    pass


def node_version(ours: NodeDef, theirs: TypeDef | AttrDef) -> NodeDef:
    if not isinstance(ours, TypeDef | AttrDef):
        return ours
    if list(ours.parameters) == list(theirs.parameters) == ["value"] and _keywords(Stripped(ours)):
        return theirs if _keywords(Stripped(theirs)) - _keywords(Stripped(ours)) else ours
    if not ours.is_readable or (
        theirs.is_readable and len(ours.parameters) != len(theirs.parameters)
    ):
        return theirs
    either = object.__new__(_EitherType if isinstance(ours, TypeDef) else _EitherAttr)
    vars(either).update(vars(ours), ours=ours, theirs=theirs)
    return either


def _is_another_version(ours: object, theirs: object) -> bool:
    """Of the type or attribute that two constraints spell in short."""
    return (
        isinstance(ours, Stripped)
        and isinstance(theirs, Stripped)
        and ours.definition is not theirs.definition
        and ours.definition.name == theirs.definition.name
    )


def _has_same_signature(ours: OpDef, theirs: OpDef) -> bool:
    """Names of groups don't matter, nor does an attribute that may be left out."""

    def shape(definition: OpDef) -> object:
        groups = definition.operands, definition.results
        arities = [[constraint.arity for constraint in each.values()] for each in groups]
        return arities, definition.least_counts, definition.segments

    def lacks(one: OpDef, other: OpDef) -> bool:
        return not other.attributes.keys() >= {*one.required_attributes}

    return shape(ours) == shape(theirs) and not (lacks(ours, theirs) or lacks(theirs, ours))


def _newer(ours: C, theirs: C) -> C:
    is_same = ours.summary == theirs.summary and _keywords(theirs.syntax) <= _keywords(ours.syntax)
    return ours if is_same and not _is_another_version(ours.syntax, theirs.syntax) else theirs


def _merged(ours: Mapping[str, C], theirs: Mapping[str, C]) -> dict[str, C]:
    return {
        name: _newer(mine, other)
        for (name, mine), other in zip(ours.items(), theirs.values(), strict=True)
    }


def _is_same_format(ours: object, theirs: str) -> bool:
    """MLIR 22 prints a second space before a bare enum. Our rows for later releases take it out."""
    return isinstance(ours, str) and ours.replace("`` $", "$").split() == theirs.split()


def _in_our_names(text: str, ours: OpDef, theirs: OpDef) -> str:
    names: dict[str, str] = {}
    for part in ("operands", "results", "regions", "successors"):
        names.update(zip(getattr(theirs, part), getattr(ours, part), strict=False))
    return re.sub(r"(?<=\$)\w+", lambda name: names.get(name[0], name[0]), text)


def op_version(ours: OpDef, theirs: OpDef) -> OpDef:
    if not _has_same_signature(ours, theirs):
        return theirs
    attributes = {**theirs.attributes, **ours.attributes}
    for name in theirs.attributes.keys() & ours.attributes.keys():
        mine, other = ours.attributes[name], theirs.attributes[name]
        is_now_optional = (
            name in ours.required_attributes and name not in theirs.required_attributes
        )
        attributes[name] = other if is_now_optional else _newer(mine, other)
    merged = ours.changed(
        operands=_merged(ours.operands, theirs.operands),
        results=_merged(ours.results, theirs.results),
        attributes=attributes,
        replaced_by=None,
        unwritten={n: value for n, value in ours.defaults.items() if n not in theirs.attributes},
        directives=theirs.directives,
        parents=ours.parents and list(dict.fromkeys([*ours.parents, *theirs.parents])),
    )
    if (merged.operands, merged.results) != (ours.operands, ours.results) or any(
        attributes[name] is not constraint for name, constraint in ours.attributes.items()
    ):
        merged.checks = [_within_our_constraints(each, ours) for each in ours.checks]
        merged.region_checks = [_within_our_constraints(each, ours) for each in ours.region_checks]
        merged.choose_version = partial(_choose_version, ours, merged, theirs)
    text = isinstance(theirs.syntax, str) and _in_our_names(theirs.syntax, ours, theirs)
    if not text or _is_same_format(ours.syntax, text) or try_format(merged, text):
        _use_our_syntax(merged, ours)
    return merged


def added_keywords(ours: OpDef, theirs: OpDef) -> set[str]:
    """Those that our syntax may stumble on, where C++ keeps us from reading the project's."""
    if not isinstance(theirs.syntax, str):
        has_more = any(
            name not in ours.attributes
            or _is_another_version(ours.attributes[name].syntax, each.syntax)
            for name, each in theirs.attributes.items()
        )
        return {ANY_KEYWORD} if has_more else set()
    if _is_same_format(ours.syntax, theirs.syntax) or not try_format(
        theirs.changed(), theirs.syntax
    ):
        return set()
    new, old = ({*re.findall(r"`(\w+)`", str(each.syntax))} for each in (theirs, ours))
    return (new - old) | added_keywords(ours, theirs.changed(syntax=None))


def _use_our_syntax(merged: OpDef, ours: OpDef) -> None:
    """Where the project has a directive in C++, our row may spell an attribute in its own way."""
    respelled = {
        name: newer._replace(syntax=mine.syntax)
        for name, mine in ours.attributes.items()
        if (newer := merged.attributes[name]) is not mine
        and newer.kind is mine.kind
        and not _is_another_version(mine.syntax, newer.syntax)
        and _keywords(newer.syntax) <= _keywords(mine.syntax)
    }
    merged.attributes, merged.directives = {**merged.attributes, **respelled}, ours.directives
    if isinstance(ours.syntax, str):
        try_format(merged, ours.syntax)


def _within_our_constraints(rule: Check, ours: OpDef) -> Check:
    """A rule that infers no type from what only the project's constraints let through."""
    if isinstance(rule, TypeFollows) and rule.source not in ours.attributes:
        constraint = {**ours.operands, **ours.results}[rule.source]

        def transform(given: Any) -> Any:
            is_ours = all(map(constraint.accepts, [given] if isinstance(given, Type) else given))
            return rule.transform(given) if is_ours else None

        return TypeFollows(rule.summary, rule.source, rule.target, transform)
    if isinstance(rule, Infers) and not rule.needs_checks:

        def result_types(op: Operation) -> list[Type]:
            groups = ours.operand_groups(op).items()
            if all(ours.operands[n].accepts(v.type) for n, group in groups for v in group) and all(
                constraint.allows(op.attributes[name])
                for name, constraint in ours.attributes.items()
                if name in op.attributes
            ):
                return rule.result_types(op)
            raise CannotInfer

        return Infers(result_types, rule.compatible)
    return rule


def _meets(op: Operation, definition: OpDef) -> bool:
    try:
        check_counts(op, definition)
        check_constraints(op, definition)
    except Fault:
        return False
    return True


def _choose_version(ours: OpDef, merged: OpDef, theirs: OpDef, op: Operation) -> None:
    """Our checks count on our constraints. An op that meets only the project's becomes theirs."""
    if not _meets(op, ours) and _meets(op, merged):
        op.definition = theirs
        op.attributes = {n: a for n, a in op.attributes.items() if merged.unwritten.get(n) is not a}
