"""Checks that relate an op's types. A format also uses them to infer the types that it omits."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import StringAttr
from padopt.ir.operation import Definition, types_of
from padopt.ir.types import NONE, ShapedType, TensorType, compatible_shapes, shape_of
from padopt.schema.constraints import VARIADIC
from padopt.schema.op import Check, OpDef

Transform = Callable[[Any], Type | Sequence[Type] | None]
"""From a type, or the list of a variadic's, to the type or types that follow. None if unknown."""

Derivation = tuple[str, str, Transform | None]
"""The name of a source, that of a target, and what turns the one's type into the other's."""


class Repeated(Sequence[Type]):
    """One type, perhaps more times than a list could hold."""

    def __init__(self, type_: Type, count: int) -> None:
        self._type = type_
        self._places = range(min(count, sys.maxsize))

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        within = self._places[place]
        return Repeated(self._type, len(within)) if isinstance(within, range) else self._type


def attribute_type(attribute: Attribute) -> Type | None:
    type_: Type | None = getattr(attribute, "type", None)
    return type_ or (NONE if isinstance(attribute, StringAttr) else None)


def types_named(op: Operation, name: str) -> list[Type]:
    """The types of one of the op's operand groups, result groups or attributes."""
    definition = op.definition
    assert definition is not None
    if name not in definition.attributes:
        return [value.type for value in definition.getters[name](op)]
    type_ = attribute_type(op.attributes[name]) if name in op.attributes else None
    return [type_] if type_ else []


def quoted(types: Iterable[Type]) -> str:
    """A list of types as a diagnostic shows it: `'f32', 'i32'`."""
    return ", ".join([f"'{type_}'" for type_ in types])


_BY_SIGNATURE: set[Check] = set()


def by_signature(check: Check) -> Check:
    """Marks a check that looks only at the op's own types and attributes.

    The verifier runs it once for all ops in which those are the same.
    """
    _BY_SIGNATURE.add(check)
    return check


def is_by_signature(check: Check) -> bool:
    return isinstance(check, TypeRule) or check in _BY_SIGNATURE


class TypeRule:
    """Goes among a row's `checks`, and is one `by_signature`."""

    def __call__(self, op: Operation) -> None:
        raise NotImplementedError

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        raise NotImplementedError


def _each_from_each(names: Iterable[str]) -> Iterator[Derivation]:
    listed = list(names)
    return ((source, target, None) for source in listed for target in listed if source != target)


class AllSameType(TypeRule):
    """The named operands, results and attributes have one type."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __call__(self, op: Operation) -> None:
        assert op.definition is not None
        lists = [types_named(op, name) for name in self.names]
        if len({type_ for types in lists for type_ in types}) > 1:
            are_lists = all(is_variadic(op.definition, name) for name in self.names)
            if are_lists and lists.count(lists[0]) == len(lists):
                return
            listed = ", ".join(self.names)
            raise op.error(f"failed to verify that all of {{{listed}}} have same type")

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return _each_from_each(self.names)


class TypeFollows(TypeRule):
    """`target` has the type that `transform` makes of `source`'s. Either may be absent."""

    def __init__(self, summary: str, source: str, target: str, transform: Transform) -> None:
        self.summary = summary
        self.source = source
        self.target = target
        self.transform = transform

    def __call__(self, op: Operation) -> None:
        assert op.definition is not None
        given, found = types_named(op, self.source), types_named(op, self.target)
        takes_list = is_variadic(op.definition, self.source)
        if not (given or takes_list):
            return
        wanted = self.transform(given if takes_list else given[0])
        if isinstance(wanted, Type):
            wanted = [wanted] * len(found)
        if wanted is not None and (len(wanted) != len(found) or list(wanted) != found):
            raise op.error(f"failed to verify that {self.summary}")

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return [(self.source, self.target, self.transform)]


def is_variadic(definition: Definition, name: str) -> bool:
    constraint = definition.operands.get(name) or definition.results.get(name)
    return constraint is not None and constraint.arity == VARIADIC


class _SameOperandsAndResultType(TypeRule):
    def __call__(self, op: Operation) -> None:
        values = [*op.results, *op.operands]
        for value in values:
            first, type_ = values[0].type, value.type
            if type_ is first:
                continue
            if not (
                isinstance(type_, ShapedType)
                and isinstance(first, ShapedType)
                and type_.element is first.element
                and compatible_shapes(shape_of(type_), shape_of(first))
            ):
                raise op.error("requires the same type for all operands and results")
            is_encoded = isinstance(first, TensorType) and first.encoding
            if is_encoded and isinstance(type_, TensorType) and type_.encoding is not is_encoded:
                raise op.error("requires the same encoding for all operands and results")

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return _each_from_each([*definition.operands, *definition.results])


class _SameTypeOperands(TypeRule):
    def __call__(self, op: Operation) -> None:
        if len(set(types_of(op.operands))) > 1:
            raise op.error("requires all operands to have the same type")

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return _each_from_each(definition.operands)


same_operands_and_result_type = _SameOperandsAndResultType()
same_type_operands = _SameTypeOperands()


class Infers:
    """A check: the results are those that `result_types(op)` gives, or `compatible` with them.

    A format that spells no result's type takes them from here, once the op's operands and
    attributes have passed their declared constraints. It doesn't if the function `needs_checks`
    to have passed too.
    """

    def __init__(
        self,
        result_types: Callable[[Operation], list[Type]],
        compatible: Callable[[list[Type], list[Type]], bool] = list.__eq__,
        needs_checks: bool = False,
    ) -> None:
        self.needs_checks = needs_checks
        self.result_types = result_types
        self.compatible = compatible

    def __call__(self, op: Operation) -> None:
        inferred, written = self.result_types(op), types_of(op.results)
        if not self.compatible(inferred, written):
            fault = op.plain_error(
                f"'{op.name}' op inferred type(s) {quoted(inferred)} are incompatible with "
                f"return type(s) of operation {quoted(written)}"
            )
            fault.further.append(op.error("failed to infer returned types").diagnostic)
            raise fault
