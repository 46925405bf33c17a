"""Where a pack declares what is built in: the project's version wins, and keeps what still fits."""

from collections.abc import Mapping
from typing import TypeVar

from padopt.ir import Operation
from padopt.ir.symbols import Symbols
from padopt.packs.operations import try_format
from padopt.schema import AttrConstraint, Check, NodeDef, OpDef, TypeConstraint
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.formats.nodes import AttrDef, Stripped, TypeDef
from padopt.text.diagnostics import Fault
from padopt.verify.declared import check_constraints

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


def node_version(ours: NodeDef, theirs: TypeDef | AttrDef) -> NodeDef:
    """Our checks look into ours, so theirs takes its place only as an enum with more cases."""
    if isinstance(ours, AttrDef) and list(ours.parameters) == list(theirs.parameters) == ["value"]:
        return theirs if _keywords(Stripped(theirs)) - _keywords(Stripped(ours)) else ours
    return ours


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
    return ours if is_same else theirs


def _merged(ours: Mapping[str, C], theirs: Mapping[str, C]) -> dict[str, C]:
    return {
        name: _newer(mine, other)
        for (name, mine), other in zip(ours.items(), theirs.values(), strict=True)
    }


def _is_same_format(ours: object, theirs: str) -> bool:
    """MLIR 22 prints a second space before a bare enum. Our rows for later releases take it out."""
    return isinstance(ours, str) and ours.replace("`` $", "$").split() == theirs.split()


def op_version(ours: OpDef, theirs: OpDef) -> OpDef:
    if not _has_same_signature(ours, theirs):
        return theirs
    attributes = {**theirs.attributes, **ours.attributes}
    for name in theirs.attributes.keys() & ours.attributes.keys():
        attributes[name] = _newer(ours.attributes[name], theirs.attributes[name])
    merged = ours.changed(
        operands=_merged(ours.operands, theirs.operands),
        results=_merged(ours.results, theirs.results),
        attributes=attributes,
        replaced_by=None,
        directives=theirs.directives,
    )
    if (
        not isinstance(theirs.syntax, str)
        or _is_same_format(ours.syntax, theirs.syntax)
        or try_format(merged, theirs.syntax)
    ):
        merged.directives = ours.directives
        if isinstance(ours.syntax, str):
            try_format(merged, ours.syntax)
    if (merged.operands, merged.results) != (ours.operands, ours.results) or any(
        merged.attributes[name] is not constraint for name, constraint in ours.attributes.items()
    ):
        _guard(merged, ours, theirs)
    return merged


def _guard(merged: OpDef, ours: OpDef, theirs: OpDef) -> None:
    """Our checks count on our constraints. An op that meets only the project's becomes theirs."""

    def check(op: Operation) -> None:
        try:
            check_constraints(op, ours)
        except Fault:
            op.definition = theirs
        for each in ours.checks if op.definition is merged else theirs.checks:
            each(op)

    def if_still_ours(each: Check) -> Check:
        return lambda op: each(op) if op.definition is merged else None

    def check_symbols(op: Operation, symbols: Symbols) -> None:
        """Nothing: the verifier asks the op's definition, once it has put the op on its list."""

    merged.checks = [check]
    merged.region_checks = list(map(if_still_ours, ours.region_checks))
    merged.padding_check = ours.padding_check and if_still_ours(ours.padding_check)
    theirs.symbol_check = ours.symbol_check and check_symbols
