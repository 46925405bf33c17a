"""`func.func` and `func.return`."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    DICTIONARY_ARRAY,
    STRING_ATTR,
    UNIT_ATTR,
    optional_attr,
)
from padopt.dialects.shared.forms import Attributes, yield_format
from padopt.ir import Block, Operation, Region, Type
from padopt.ir.attributes import (
    EMPTY_DICTIONARY,
    ArrayAttr,
    DictionaryAttr,
    StringAttr,
    TypeAttr,
    spell_symbol,
)
from padopt.ir.symbols import symbol_name
from padopt.ir.types import FunctionType
from padopt.schema import ANY_NUMBER, AttrConstraint, Form, OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import (
    AFFINE_SCOPE,
    ALLOCATION_SCOPE,
    FUNCTION,
    ISOLATED,
    SYMBOL,
    TERMINATOR,
)
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader, WrittenLocation
from padopt.syntax.tokens import Ref
from padopt.text.records import Record
from padopt.verify.walk import current_registry

IN_SIGNATURE = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")


class _Slot(Record):
    """A parameter or a result, as written."""

    type: Type
    attributes: Attributes = None
    location: WrittenLocation = None
    name: Ref | None = None


def signature(function: Operation) -> FunctionType:
    type_ = function.attr("function_type", TypeAttr).value
    assert isinstance(type_, FunctionType)
    return type_


def is_another_version(function: Operation) -> bool:
    """Whether a pack defines this `func.func`, so that its type may be kept anywhere."""
    return function.definition is not None and function.definition.learned


words_for(
    {
        "parameters: ( . )": "expected non-function type",
        ". named_parameter": "{op}expected SSA identifier",
        "function_results: ( . )": "expected non-function type",
        ". function_results": "expected non-function type",
    }
)


@action
def named_parameter(
    reader: Reader, name: Ref, type_: Type, attributes: Attributes, location: WrittenLocation
) -> _Slot:
    return _Slot(type_, attributes, location, name)


@action
def parameter(reader: Reader, type_: Type, attributes: Attributes, _: WrittenLocation) -> _Slot:
    return _Slot(type_, attributes)


@action
def function_result(reader: Reader, type_: Type, attributes: Attributes) -> _Slot:
    return _Slot(type_, attributes)


@action
def bare_function_result(reader: Reader, type_: Type) -> _Slot:
    return _Slot(type_)


@action
def function_signature(
    reader: Reader,
    visibility: list[str] | None,
    name: str,
    parameters: list[_Slot],
    results: list[_Slot] | None,
    attributes: Attributes,
) -> None:
    op, results = reader.op, results or []
    for inferred in ("sym_visibility", "sym_name", "function_type"):
        if attributes and attributes.get(inferred):
            raise reader.op_error(
                f"'{inferred}' is an inferred attribute and should not be specified in the "
                "explicit attribute dictionary"
            )
    op.attributes["sym_name"] = StringAttr(name)
    if visibility:
        op.attributes["sym_visibility"] = StringAttr(visibility[0])
    inputs, outputs = (tuple([slot.type for slot in slots]) for slots in (parameters, results))
    op.attributes["function_type"] = TypeAttr(FunctionType(inputs, outputs))
    for key, slots in (("arg_attrs", parameters), ("res_attrs", results)):
        dictionaries = tuple([slot.attributes or EMPTY_DICTIONARY for slot in slots])
        if any(dictionary.entries for dictionary in dictionaries):
            op.attributes[key] = ArrayAttr(dictionaries)
    reader.add_attributes(op, attributes)
    reader.declare_arguments([(p.name, p.type, p.location) for p in parameters if p.name])


@action
def function_op(reader: Reader, op: Operation, _: None, body: Region | None) -> None:
    reader.declare_arguments(())
    if body is not None and not body.blocks:
        if not signature(op).inputs:
            raise reader.op_error("expected non-empty function body", reader.region_offset)
        body.append(Block())  # to mlir-opt, even unnamed parameters open a block
    op.set_regions(body or Region())


def _slot_attributes(op: Operation, key: str, count: int) -> Sequence[DictionaryAttr]:
    array = op.optional_attr(key, ArrayAttr)
    if array is None:
        return [EMPTY_DICTIONARY] * count
    return [item for item in array.items if isinstance(item, DictionaryAttr)]


def _print_slots(p: Printer, op: Operation, key: str, types: Sequence[Type]) -> str:
    slots = zip(types, _slot_attributes(op, key, len(types)), strict=True)
    return ", ".join([p.type(type_) + p.entries(extra.entries) for type_, extra in slots])


def print_function(p: Printer, op: Operation) -> str:
    type_, has_body = signature(op), bool(op.regions[0].blocks)
    visibility = op.optional_attr("sym_visibility", StringAttr)
    if has_body:
        extras = [
            f" {p.speller.in_passing(extra)}" if extra.entries else ""
            for extra in _slot_attributes(op, "arg_attrs", len(type_.inputs))
        ]
        inputs = ", ".join(map(p.argument, op.body.arguments, extras))
    else:
        inputs = _print_slots(p, op, "arg_attrs", type_.inputs)
    results = _print_slots(p, op, "res_attrs", type_.results)
    if results:
        first = type_.results[0]
        is_bare = results == p.type(first) and not isinstance(first, FunctionType)
        results = f" -> {results}" if is_bare else f" -> ({results})"
    return (
        f"{f' {visibility.value}' if visibility else ''} {spell_symbol(symbol_name(op) or '')}"
        f"({inputs}){results}{p.attr_dict(op, IN_SIGNATURE, keyword=True)}"
        f"{f' {p.region(op.regions[0], arguments=False)}' if has_body else ''}"
    )


def _check_slot_attributes(op: Operation, key: str, noun: str, count: int) -> None:
    dictionaries = _slot_attributes(op, key, count)
    if len(dictionaries) != count:
        raise op.error(
            f"expects {noun} attribute array to have the same number of elements as the number "
            f"of function {noun}s, got {len(dictionaries)}, but expected {count}"
        )
    for name, value in (entry for dictionary in dictionaries for entry in dictionary.entries):
        if "." not in name:
            raise op.error(f"{noun}s may only have dialect attributes")
        dialect = current_registry().attribute_dialect(name) if noun == "argument" else None
        if dialect and dialect.check_argument_attribute:
            dialect.check_argument_attribute(op, name, value)


def check_function(op: Operation) -> None:
    type_ = signature(op)
    _check_slot_attributes(op, "arg_attrs", "argument", len(type_.inputs))
    _check_slot_attributes(op, "res_attrs", "result", len(type_.results))
    if not op.regions[0].blocks:
        return
    if len(op.body.arguments) != len(type_.inputs):
        raise op.error(
            f"entry block must have {len(type_.inputs)} arguments to match function signature"
        )
    for index, (argument, wanted) in enumerate(zip(op.body.arguments, type_.inputs, strict=True)):
        if argument.type is not wanted:
            raise op.error(
                f"type of entry block argument #{index}('{argument.type}') must match the type of "
                f"the corresponding argument in function signature('{wanted}')"
            )


def _check_return(op: Operation) -> None:
    function = op.parent_op
    assert function is not None
    if is_another_version(function):
        return
    name, results = symbol_name(function), signature(function).results
    if len(op.operands) != len(results):
        raise op.error(
            f"has {len(op.operands)} operands, but enclosing function (@{name}) "
            f"returns {len(results)}"
        )
    for index, (operand, wanted) in enumerate(zip(op.operands, results, strict=True)):
        if operand.type is not wanted:
            raise op.plain_error(
                f"type of return operand {index} ('{operand.type}') doesn't match "
                f"function result type ('{wanted}') in function @{name}"
            )


SLOT_ATTRIBUTES = dict.fromkeys(("arg_attrs", "res_attrs"), optional_attr(DICTIONARY_ARRAY))
FUNCTION_TYPE = AttrConstraint(
    "type attribute of function type", TypeAttr, lambda a: isinstance(a.value, FunctionType)
)

OPS = [
    OpDef(
        "func.func",
        Form("FUNCTION_OP", print_function, declarative=False),
        attributes={
            "sym_name": STRING_ATTR,
            "function_type": FUNCTION_TYPE,
            "sym_visibility": optional_attr(STRING_ATTR),
            **SLOT_ATTRIBUTES,
            "no_inline": UNIT_ATTR,
        },
        regions={"body": ANY_NUMBER},
        traits=ISOLATED | SYMBOL | AFFINE_SCOPE | ALLOCATION_SCOPE | FUNCTION,
        default_dialect="func",
        effects=OTHER,
        checks=[check_function],
    ),
    OpDef(
        "func.return",
        yield_format("operands"),
        operands={"operands": ANY_TYPES},
        parents=["func.func"],
        traits=TERMINATOR,
        effects=PURE,
        checks=[_check_return],
    ),
]
