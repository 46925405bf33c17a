"""Gives an op its operands and results, with the types that its format leaves out."""

from collections.abc import Container, Sequence
from contextlib import suppress

from padopt.ir import Operation, Type, Value
from padopt.ir.node import nodes_within
from padopt.ir.types import NONE, UNKNOWN
from padopt.schema import ONE, OpDef
from padopt.schema.type_rules import Derivation, Infers, TypeRule, attribute_type, is_variadic
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.parts import ALL_OPERANDS, ALL_RESULTS, Found


class CannotInfer(Exception):
    """Raised by an `Infers` rule that doesn't apply to this version of its op."""


class Inference:
    """`spelled` holds the groups whose types the format gives, and the attributes that it does."""

    def __init__(self, definition: OpDef, spelled: Container[str], takes_all: bool) -> None:
        self.definition = definition
        self.takes_all = takes_all
        self.has_operand_types = ALL_OPERANDS in spelled
        self.has_result_types = ALL_RESULTS in spelled
        groups = {
            **({} if self.has_operand_types else definition.operands),
            **({} if self.has_result_types else definition.results),
        }
        checks = [*definition.checks, *definition.region_checks]
        known = {name for name in (*groups, *definition.attributes) if name in spelled}
        self.spelled = [name for name in groups if name in spelled]
        self.derivations: list[Derivation] = []
        self.fixed: dict[str, Type] = {}
        rules = [d for c in checks if isinstance(c, TypeRule) for d in c.derivations(definition)]
        self._derive(rules, known, groups)
        for name, constraint in groups.items():
            is_counted = constraint.arity == ONE or name in definition.operands
            if constraint.only and is_counted and name not in known:
                self.fixed[name] = constraint.only
        known.update(self.fixed)
        self._derive(rules, known, groups)
        self.lacks_results = any(
            name in groups and name not in known for name in definition.results
        )
        self.infers = next(
            (c for c in checks if isinstance(c, Infers) and not c.needs_checks), None
        )

    def _derive(self, rules: list[Derivation], known: set[str], groups: Container[str]) -> None:
        while rule := next(
            (r for r in rules if r[0] in known and r[1] not in known and r[1] in groups), None
        ):
            self.derivations.append(rule)
            known.add(rule[1])

    def derive_types(self, cursor: Cursor, found: Found, unread: Container[str] = ()) -> None:
        """`unread` are the groups whose types are spelled, but were skimmed."""
        types = found.types
        for name in self.spelled:
            if name not in types and name not in unread:
                types[name] = []
        types.update(self.fixed)
        for derivation in self.derivations:
            if (derived := self._derived(cursor, found, derivation)) is not None:
                types[derivation[1]] = derived

    def set_operands(self, cursor: Cursor, found: Found) -> None:
        self.derive_types(cursor, found)
        types = found.types
        op, reader, names = found.op, cursor.reader, self.definition.operands
        reader.start = op.offset
        if not names and found.refs and self._lacks_attribute(found):
            return  # mlir-opt passes over the operands of an op that has none, and reports this
        if self.has_operand_types or self.takes_all:
            refs = [r for name in (ALL_OPERANDS, *names) for r in found.refs.get(name, ())]
            op.operands = reader.use_typed(refs, self._all_operand_types(found))
            return
        for name in names:
            op.operands += reader.use_typed(
                found.refs.get(name, ()), types.get(name), found.starts.get(name)
            )

    def _lacks_attribute(self, found: Found) -> bool:
        written = {
            *found.op.attributes,
            *dict(found.dictionary.entries if found.dictionary else ()),
        }
        return not written.issuperset(self.definition.required_attributes)

    def _all_operand_types(self, found: Found) -> Sequence[Type] | Type | None:
        if self.has_operand_types:
            return found.types.get(ALL_OPERANDS, [])
        groups = [found.types.get(name) for name in self.definition.operands]
        if len(groups) == 1 or None in groups:
            return groups[0] if len(groups) == 1 else None
        return [t for each in groups if each for t in _listed(each)]

    def _derived(
        self, cursor: Cursor, found: Found, derivation: Derivation
    ) -> Sequence[Type] | Type | None:
        source, target, transform = derivation
        definition, op = self.definition, found.op
        if source in definition.attributes:
            attribute = op.attributes.get(source)
            if attribute is None:
                return None
            is_unknown = definition.learned or cursor.reader.doubts(attribute)
            given = attribute_type(attribute) or (None if is_unknown else NONE)
            return transform(given) if given and transform else given
        written = found.types.get(source)
        if written is None:
            return None
        types = _listed(written)
        takes_list = is_variadic(definition, source)
        if not (types or takes_list):
            return []
        if transform is None:
            return (
                types if takes_list and (is_variadic(definition, target) or not types) else types[0]
            )
        constraint = definition.operands.get(source) or definition.results[source]
        for type_ in types:
            if not constraint.accepts(type_):
                cursor.reader.give_up_if_doubted(*nodes_within([type_]))
                message = f"'{source}' must be {constraint.summary}, but got '{type_}'"
                raise cursor.error(message, op.offset)
        derived = transform(types if takes_list else types[0])
        if derived is not None:
            cursor.reader.give_up_if_missing(types)
        return derived

    def set_results(self, cursor: Cursor, found: Found) -> list[int]:
        """Returns the size of each group, where the format tells them apart."""
        op, definition = found.op, self.definition
        if self.lacks_results and self.infers:
            _check_inputs(cursor, op, definition)
            with suppress(CannotInfer):
                op.set_results(*self.infers.result_types(op))
                return []
        sizes = []
        for name in [ALL_RESULTS] if self.has_result_types else definition.results:
            types = found.types.get(name, [] if self.has_result_types else None)
            if types is None:
                is_counted = definition.results[name].arity == ONE
                cursor.reader.lack(f"the result type of '{op.name}'", op.offset, is_counted)
                types = UNKNOWN
            types = _listed(types)
            sizes.append(len(types))
            for type_ in types:
                op.results.append(Value(type_, op, len(op.results), op.offset))
        return [] if self.has_result_types else sizes


def _listed(types: Sequence[Type] | Type) -> Sequence[Type]:
    return [types] if isinstance(types, Type) else types


def _check_inputs(cursor: Cursor, op: Operation, definition: OpDef) -> None:
    """What a function that infers results may count on, with the verifier's words."""
    op.attributes = definition.defaults | op.attributes
    for name in definition.required_attributes:
        if name not in op.attributes:
            raise op.error(f"requires attribute '{name}'")
    if problem := cursor.reader.unfit_attribute(op, op.attributes.items()):
        raise op.plain_error(problem)
    cursor.reader.give_up_if_missing([value.type for value in op.operands])
    for name, group in definition.operand_groups(op).items():
        constraint = definition.operands[name]
        if constraint.arity == ONE and not group:
            raise op.error(f"requires operand '{name}'")
        for value in group:
            if not constraint.accepts(value.type):
                cursor.reader.give_up_if_doubted(*nodes_within([value.type]))
                raise op.error(
                    constraint.complaint("operand", op.operands.index(value), value.type)
                )
