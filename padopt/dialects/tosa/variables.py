"""`variable`, and the ops that read and write one."""

from padopt.dialects.shared.constraints import MAYBE_ANY_ATTR, STRING_ATTR, SYMBOL_NAME_ATTR
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.tosa.constraints import INDEX_ELEMENTS, TENSOR
from padopt.dialects.tosa.rules import check_alike
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import (
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    spell_symbol,
)
from padopt.ir.elements import DenseElementsAttr, ElementsAttr
from padopt.ir.symbols import Symbols
from padopt.ir.types import DYNAMIC, INDEX, RankedType, TensorType
from padopt.schema import AttrConstraint, Form, OpDef
from padopt.schema.effects import OTHER
from padopt.schema.traits import SYMBOL
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.text.limits import RESULTS

_TYPED = (ElementsAttr, IntegerAttr, FloatAttr, StringAttr, OpaqueAttr)


@action
def tosa_variable_op(
    reader: Reader, op: Operation, name: str, attributes: Attributes, written: Type | Attribute
) -> None:
    if isinstance(written, Attribute):
        op.attributes["initial_value"] = written
    type_ = (written.type or written) if isinstance(written, _TYPED) else written
    if not isinstance(type_, RankedType) and not reader.doubts(type_):
        message = f"expected ranked type, or a value of one, but got '{written}'"
        raise reader.op_error(message, reader.next_offset())
    type_ = reader.expect(type_, RankedType, "a ranked type")
    sizes = [-1 if size == DYNAMIC else size for size in type_.shape]
    op.attributes["sym_name"] = StringAttr(name)
    op.attributes["type"] = TypeAttr(type_.element)
    op.attributes["var_shape"] = DenseElementsAttr.of(TensorType(INDEX, (len(sizes),)), sizes)
    reader.add_attributes(op, attributes)


def _type_of(variable: Operation) -> Type:
    numbers = variable.attr("var_shape", DenseElementsAttr).numbers()
    sizes = tuple([DYNAMIC if size == -1 else size for size in numbers])
    return TensorType(variable.attr("type", TypeAttr).value, sizes)


def _print_name(p: Printer, op: Operation, key: str) -> str:
    assert op.definition is not None
    name = spell_symbol(op.attr(key, StringAttr).value)
    return f" {name}{p.attr_dict(op, op.definition.attributes)}"


def _print_variable(p: Printer, op: Operation) -> str:
    head, value = _print_name(p, op, "sym_name"), op.attributes.get("initial_value")
    type_ = "" if isinstance(value, _TYPED) else f" : {p.type(_type_of(op))}"
    return f"{head}{type_} = {p.attr(value)}" if value else head + type_


def _verify_variable(op: Operation) -> None:
    if op.attr("var_shape", DenseElementsAttr).type.element_count > RESULTS:
        raise op.error(f"has more dimensions than the limit of {RESULTS}")


def _check_access(op: Operation, symbols: Symbols) -> None:
    name = op.attr("name", StringAttr).value
    variable = symbols.lookup(op, SymbolRefAttr(name))
    if variable is None or variable.name != "tosa.variable":
        raise op.error(f"'{name}' has not been declared by 'tosa.variable'")
    if variable.faulty:
        return
    role, value = ("'input1'", op.operands[0]) if op.operands else ("'output1'", op.result)
    check_alike(op, role, value.type, "the input tensor", _type_of(variable))


OPS = [
    OpDef(
        "tosa.variable",
        Form("TOSA_VARIABLE_OP", _print_variable),
        attributes={
            "sym_name": STRING_ATTR,
            "var_shape": INDEX_ELEMENTS,
            "type": AttrConstraint("any type attribute", TypeAttr),
            "initial_value": MAYBE_ANY_ATTR,
        },
        traits=SYMBOL,
        effects=OTHER,
        checks=[_verify_variable],
    ),
    OpDef(
        "tosa.variable_read",
        "$name attr-dict `:` type($output1)",
        attributes={"name": SYMBOL_NAME_ATTR},
        results={"output1": TENSOR},
        effects=OTHER,
        symbol_check=_check_access,
    ),
    OpDef(
        "tosa.variable_write",
        "$name attr-dict `,` $input1 `:` type($input1)",
        attributes={"name": SYMBOL_NAME_ATTR},
        operands={"input1": TENSOR},
        effects=OTHER,
        symbol_check=_check_access,
    ),
]
