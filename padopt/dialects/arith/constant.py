"""`arith.constant`."""

from padopt.dialects.shared.constraints import ANY_TYPE
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.traits import holds
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import FloatAttr, IntegerAttr, OpaqueAttr, StringAttr
from padopt.ir.elements import DenseAttr, ElementsAttr
from padopt.ir.types import I1, INDEX, NONE, UNKNOWN, IntegerType, VectorType
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import TOTAL
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_TYPED = (IntegerAttr, FloatAttr, ElementsAttr, StringAttr, OpaqueAttr)


def _type_of(value: Attribute) -> Type:
    assert isinstance(value, _TYPED)
    return value.type or NONE


@action
def constant_op(reader: Reader, op: Operation, attributes: Attributes, value: Attribute) -> None:
    if not isinstance(value, _TYPED):
        raise reader.op_error("invalid kind of attribute specified")
    op.attributes["value"] = value
    reader.add_attributes(op, attributes)
    op.set_results(value.type or (UNKNOWN if reader.doubts(value) else NONE))


def _print(p: Printer, op: Operation) -> str:
    return f"{p.attr_dict(op, ('value',))} {p.attr(op.attributes['value'])}"


def _name(op: Operation) -> list[str]:
    value = op.attributes["value"]
    if not isinstance(value, IntegerAttr):
        return ["cst"]
    if value.type is I1:
        return ["true" if value.value else "false"]
    return [f"c{value.value}" if value.type is INDEX else f"c{value.value}_{value.type}"]


def _check(op: Operation) -> None:
    type_, value = op.result.type, op.attributes["value"]
    if isinstance(type_, IntegerType) and type_.signedness:
        raise op.error("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr | ElementsAttr):
        raise op.error("value must be an integer, float, or elements attribute")
    is_splat = isinstance(value, DenseAttr) and value.is_splat
    if isinstance(type_, VectorType) and type_.scalable and not is_splat:
        raise op.error(
            # The misspelling is mlir-opt's, and tests match on it.
            "intializing scalable vectors with elements attribute is not supported "
            "unless it's a vector splat"
        )


OP = OpDef(
    "arith.constant",
    Form("CONSTANT_OP", _print),
    results={"result": ANY_TYPE},
    attributes={"value": AttrConstraint("TypedAttr instance", _TYPED)},
    constant="value",
    effects=TOTAL,
    result_names=_name,
    checks=[
        holds(
            "all of {value, result} have same type",
            lambda op: _type_of(op.attributes["value"]) is op.result.type,
        ),
        _check,
    ],
)
