"""The checks that a pack's op states: how its types relate, and the sizes of its regions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from padopt.dialects.shared.traits import elementwise, have_compatible_shapes, holds
from padopt.ir import Operation, Type, Value
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectType
from padopt.ir.types import OpaqueType, element_of
from padopt.ir.unknowns import may_be_shaped
from padopt.packs.pack import Corrupt, checked
from padopt.packs.values import Values
from padopt.schema import Check, OpDef
from padopt.schema.type_rules import (
    AllSameType,
    Derivation,
    TypeFollows,
    TypeRule,
    same_operands_and_result_type,
    same_type_operands,
)


def _on_builtin_types(check: Check) -> Check:
    """A dialect's type may have a shape, or elements, that only C++ knows."""

    def guarded(op: Operation) -> None:
        values = (*op.operands, *op.results)
        if not any(isinstance(value.type, DialectType | OpaqueType) for value in values):
            check(op)

    return guarded


def _alike(noun: str, test: Callable[[Sequence[Type]], bool], with_results: bool) -> Check:
    def check(op: Operation) -> None:
        values: Iterable[Value] = (*op.operands, *op.results) if with_results else op.operands
        if not test(types_of(values)):
            raise op.error(
                f"requires the same {noun} for all operands{' and results' * with_results}"
            )

    return _on_builtin_types(check)


def _have_one_element(types: Sequence[Type]) -> bool:
    return len(set(map(element_of, types))) < 2


class _SameTypes(TypeRule):
    """Shaped types need only be compatible."""

    def __call__(self, op: Operation) -> None:
        if not any(may_be_shaped(value.type) for value in (*op.operands, *op.results)):
            same_operands_and_result_type(op)

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return same_operands_and_result_type.derivations(definition)


_TRAITS: dict[str, Check] = {
    "elementwise": _on_builtin_types(elementwise),
    "same-element-types": _alike("element type", _have_one_element, True),
    "same-operand-element-types": _alike("element type", _have_one_element, False),
    "same-shapes": _alike("shape", have_compatible_shapes, True),
    "same-operand-shapes": _alike("shape", have_compatible_shapes, False),
    "same-types": _SameTypes(),
    "same-operand-types": same_type_operands,
}


class _OnlyInfers(TypeFollows):
    """The types are compared in C++, but a format derives one from the other all the same."""

    def __call__(self, op: Operation) -> None:
        pass


def rule_check(row: list[Any], names: set[str], values: Values) -> Check | None:
    """`names` are those of the op's operands, results and attributes."""
    kind, *arguments = row
    if kind == "same":
        listed = [checked(each, str, "a rule") for each in arguments if each is not None]
        return AllSameType(*listed) if names.issuperset(listed) else None
    if kind == "holds":
        test = values.expression(arguments[1])
        return holds(checked(arguments[0], str, "a rule"), lambda op: test(op) not in (False, 0))
    if kind == "follows":
        summary, source, target, expression = arguments[:4]
        if not names.issuperset(checked(each, str, "a rule") for each in (source, target)):
            return None
        evaluate = values.expression(expression)
        rule = TypeFollows if summary is not None else _OnlyInfers
        return rule(str(summary), source, target, lambda given: _as_types(evaluate(given)))
    if kind not in _TRAITS:
        raise Corrupt(f"there is no rule '{kind}'")
    return _TRAITS[kind]


def _as_types(value: object) -> Type | Sequence[Type] | None:
    if isinstance(value, tuple | list):
        return value if all(isinstance(each, Type) for each in value) else None
    return value if isinstance(value, Type) else None


def block_count_check(place: int, name: str, least: int, most: int | None) -> Check:
    """For a region that may have a range of blocks."""
    bound = f"at least {least}" if most is None else f"at most {most}"

    def check(op: Operation) -> None:
        for region in op.regions[place : place + 1]:
            if len(region.blocks) < least or (most is not None and len(region.blocks) > most):
                raise op.error(
                    f"region #{place} ('{name}') failed to verify constraint: "
                    f"region with {bound} blocks"
                )

    return check
