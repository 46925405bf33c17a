"""Evaluates a pack's expressions, such as `["==", ["rank", ["self"]], 2]`, in three values.

None is unknown. It is what an untranslated part is, and what a function gives for a value that it
doesn't apply to. An expression is data: it can only name the functions here.
"""

import operator
import re
from collections.abc import Callable
from typing import Any

from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import ArrayAttr, DenseArrayAttr, IntegerAttr, StringAttr, TypeAttr
from padopt.ir.floats import FORMATS
from padopt.ir.node import Node, nodes_within
from padopt.ir.parametrized import DialectType, Parametrized
from padopt.ir.types import (
    INDEX,
    NONE,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    OpaqueType,
    RankedType,
    ShapedType,
    TupleType,
    VectorType,
    with_element,
    wrap,
)
from padopt.ir.unknowns import Opaque, could_be_anything
from padopt.packs.classes import CLASSES
from padopt.packs.pack import Corrupt
from padopt.schema.type_rules import attribute_type
from padopt.text import limits

Expression = Any
Evaluate = Callable[[Any], Any]
"""From `self`, which is a type, an attribute or an op."""

Make = Callable[..., Node | None]
"""A dialect's type or attribute, from its name with a sigil and its parameters."""


def _builtin_type(text: str) -> Type | None:
    if integer := re.fullmatch(r"([su]?)i(\d{1,7})", text):
        return IntegerType(int(integer[2]), integer[1])
    return FloatType(text) if text in FORMATS else {"index": INDEX, "none": NONE}.get(text)


def _isa(node: object, name: str) -> bool | None:
    if name in CLASSES:
        return CLASSES[name].holds(node)
    if isinstance(node, Opaque):
        # C++ may read another spelling as this class.
        return None if could_be_anything(node) or name[1:].startswith(f"{node.dialect}.") else False
    return isinstance(node, Parametrized) and node.definition.name == name[1:]


def _equal(a: object, b: object) -> bool | None:
    nodes = [each for each in (a, b) if isinstance(each, Node)]
    if a != b and len(nodes) == 2:
        texts = [
            {n.dialect for n in nodes_within([each]) if isinstance(n, Opaque)} for each in nodes
        ]
        return None if all(texts) or any(map(could_be_anything, nodes_within(nodes))) else False
    return None if len(nodes) == 1 else a == b


def _is_foreign(type_: object) -> bool:
    return isinstance(type_, DialectType | OpaqueType)


def _named(op: Operation, name: str) -> object:
    """An attribute, or the type of a single operand or result."""
    definition = op.definition
    assert definition is not None
    if name in definition.operands or name in definition.results:
        return values[0].type if len(values := op.group(name)) == 1 else None
    return op.attributes.get(name)


def _at(items: Any, place: int) -> object:
    return items[place] if 0 <= place < len(items) else None


def _value(of: object) -> object:
    if isinstance(of, IntegerAttr | TypeAttr | StringAttr):
        return of.value
    return of if isinstance(of, int) else None


def _size(of: Any) -> int | None:
    items = (
        of.items
        if isinstance(of, ArrayAttr)
        else of.values
        if isinstance(of, DenseArrayAttr)
        else of
    )
    return len(items) if isinstance(items, tuple | str) else None


def _on(kinds: Any, function: Callable[..., Any], *others: Any) -> tuple[int, Callable[..., Any]]:
    """A function that applies to a first argument of these kinds, and to those `others`."""

    def apply(*arguments: object) -> Any:
        return function(*arguments) if all(map(isinstance, arguments, (kinds, *others))) else None

    return 1 + len(others), apply


_NUMERIC = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
}

FUNCTIONS: dict[str, tuple[int | None, Callable[..., Any]]] = {
    # The number of arguments, and the function. `compile_expression` supplies those that are `id`.
    **dict.fromkeys(("and", "or", "make"), (None, id)),
    **dict.fromkeys(("named", "operand", "result"), (1, id)),
    "self": (0, id),
    "all": (2, id),
    "if": (3, lambda condition, then, otherwise: then if condition else otherwise),
    "not": (1, operator.not_),
    "==": (2, _equal),
    "!=": (2, lambda a, b: None if (same := _equal(a, b)) is None else not same),
    **{sign: _on(int, function, int) for sign, function in _NUMERIC.items()},
    "is-power-of-2": _on(int, lambda number: number > 0 and number.bit_count() == 1),
    "text": _on(str, str),
    "list": (None, lambda *items: items),
    "item": _on(tuple, _at, int),
    "contains": _on(tuple, operator.contains, int),
    "size": (1, _size),
    "value": (1, _value),
    "signed": _on(IntegerAttr, lambda number: wrap(number.value, number.type.width)),
    "unsigned": _on(IntegerAttr, lambda number: wrap(number.value, number.type.width, False)),
    "type": _on(str, _builtin_type),
    "isa": _on(Node, _isa, str),
    "type-of": _on(
        Node, lambda node: attribute_type(node) if isinstance(node, Attribute) else node
    ),
    "parameter": _on(
        Parametrized, lambda n, name: n[name] if name in n.definition.positions else None, str
    ),
    "element": _on(ShapedType | ComplexType, operator.attrgetter("element")),
    "element-or-self": _on(
        Type, lambda t: t.element if isinstance(t, ShapedType) else None if _is_foreign(t) else t
    ),
    "with-element": _on(
        Type, lambda t, element: None if _is_foreign(t) else with_element(t, element), Type
    ),
    "has-rank": _on(ShapedType, lambda type_: isinstance(type_, RankedType)),
    "is-static": _on(ShapedType, lambda type_: isinstance(type_, RankedType) and type_.is_static),
    "rank": _on(RankedType, operator.attrgetter("rank")),
    "shape": _on(RankedType, operator.attrgetter("shape")),
    "count": _on(RankedType, lambda type_: type_.element_count if type_.is_static else None),
    "is-scalable": _on(VectorType, lambda vector: bool(vector.scalable)),
    "is-all-scalable": _on(VectorType, lambda vector: len(vector.scalable) == vector.rank),
    "width": _on(IntegerType | FloatType, operator.attrgetter("width")),
    "inputs": _on(FunctionType, operator.attrgetter("inputs")),
    "results": _on(FunctionType, operator.attrgetter("results")),
    "members": _on(TupleType, operator.attrgetter("members")),
}


def _decided(values: Any, deciding: bool) -> bool | None:
    """`and` is decided by a false value, and `or` by a true one."""
    is_sure = True
    for value in values:
        if value is not None and bool(value) == deciding:
            return deciding
        is_sure &= value is not None
    return not deciding if is_sure else None


def compile_expression(expression: Expression, make: Make, depth: int = 0) -> Evaluate:
    """Raises `Corrupt`."""
    if not isinstance(expression, list | dict):
        return lambda _: expression
    name, *arguments = expression if isinstance(expression, list) and expression else [None]
    if (
        not isinstance(name, str)
        or name not in FUNCTIONS
        or FUNCTIONS[name][0] not in (None, len(arguments))
    ):
        raise Corrupt("an expression is malformed")
    if depth > limits.NESTING:
        raise Corrupt(f"an expression nests deeper than the limit of {limits.NESTING}")
    parts = [compile_expression(each, make, depth + 1) for each in arguments]
    if name == "self":
        return lambda self: self
    if name in ("and", "or"):
        return lambda self: _decided((part(self) for part in parts), name == "or")
    if name == "all":
        items, test = parts
        return lambda self: (
            _decided(map(test, array.items), False)
            if isinstance(array := items(self), ArrayAttr)
            else None
        )
    if name in ("named", "operand", "result"):
        return lambda self: (
            _of_op(self, name, arguments[0]) if isinstance(self, Operation) else None
        )
    function = make if name == "make" else FUNCTIONS[name][1]

    def evaluate(self: object) -> Any:
        values = [part(self) for part in parts]
        return None if None in values else function(*values)

    return evaluate


def _of_op(op: Operation, what: str, which: object) -> object:
    if what == "named":
        return _named(op, which) if isinstance(which, str) else None
    values = op.operands if what == "operand" else op.results
    return _at([value.type for value in values], which) if isinstance(which, int) else None
