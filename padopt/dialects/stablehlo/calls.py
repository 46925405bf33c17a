"""Ops that stand for code elsewhere: `custom_call` and `composite`."""

import re
from collections.abc import Sequence

from padopt.dialects.shared.constraints import (
    FLAT_SYMBOL_ATTR,
    I32_ATTR,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    array_of,
    optional_attr,
    variadic,
    with_implied,
)
from padopt.dialects.stablehlo.attributes import DIMENSION_LIST, FLAG
from padopt.dialects.stablehlo.forms import SIGNATURE
from padopt.dialects.stablehlo.rules import integers_in
from padopt.dialects.stablehlo.types import (
    ANY,
    BUFFER,
    FUTURE_TYPE,
    PER_AXIS,
    TENSOR_OR_TOKEN,
    TOKEN_TYPE,
    TUPLE,
    either,
    maybe_ranked,
    tuple_of,
)
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import (
    EMPTY_DICTIONARY,
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr
from padopt.ir.symbols import Symbols
from padopt.ir.types import (
    ANY_TENSOR_KIND,
    I32,
    INDEX,
    FunctionType,
    MemRefType,
    TupleType,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.schema import ANY_NUMBER, AttrConstraint, OpDef
from padopt.schema.traits import VARIADIC_REGIONS
from padopt.syntax.formats.nodes import AttrDef
from padopt.syntax.formats.values import Integer
from padopt.text.diagnostics import listed

ALIAS = AttrDef(
    "stablehlo.output_operand_alias",
    "`<` `output_tuple_indices` `=` $output_tuple_indices `,` `operand_index` `=` $operand_index "
    "`,` `operand_tuple_indices` `=` $operand_tuple_indices `>`",
    {
        "output_tuple_indices": DIMENSION_LIST,
        "operand_index": Integer(),
        "operand_tuple_indices": DIMENSION_LIST,
    },
)

_VERSIONS = ("UNSPECIFIED", "ORIGINAL", "STATUS_RETURNING", "STATUS_RETURNING_UNIFIED", "TYPED_FFI")
_ORIGINAL = IntegerAttr(1, I32)
_NOTHING = ArrayAttr(())
_NAME = r"^[a-zA-Z][a-zA-Z0-9_]*([.][a-zA-Z0-9_$]+)+$"
_LEAF = either(maybe_ranked(ANY | PER_AXIS), BUFFER, TOKEN_TYPE)
_PASSED = variadic(either(_LEAF, tuple_of(_LEAF), FUTURE_TYPE))
_COMPOSED = variadic(either(TENSOR_OR_TOKEN, TUPLE))
_LAYOUTS = optional_attr(
    array_of(
        "Array of layout (1D tensor of index type) attributes",
        AttrConstraint(
            "", DenseElementsAttr, lambda a: a.type.element is INDEX and a.type.rank == 1
        ),
    )
)
# The calls that XLA itself provides for buffers, with the kind of their input and their output.
_BUFFER_CALLS: dict[str, tuple[str, str]] = {
    "Pin": ("tensor", "memref"),
    "Unpin": ("memref", "tensor"),
}


def _check_layouts_of(
    op: Operation, noun: str, types: Sequence[Type], layouts: Sequence[Attribute]
) -> None:
    if len(types) != len(layouts):
        raise op.error(
            f"Number of {noun}s must match the number of {noun} layouts, "
            f"{len(types)} != {len(layouts)}"
        )
    for number, (type_, layout) in enumerate(zip(types, layouts, strict=True)):
        order, shape = integers_in(layout), shape_of(type_)
        if isinstance(type_, TupleType):
            raise op.error("Tuple types are not fully supported with layout constraints yet")
        if order and not isinstance(type_, (*ANY_TENSOR_KIND, MemRefType)):
            raise op.error(
                f"Only tensor types can have non-empty layout: {noun} #{number} of type "
                f"'{type_}' has layout {layout}"
            )
        if shape is not None and sorted(order or ()) != list(range(len(shape))):
            raise op.error(
                f"incorrect layout {layout} for type '{type_}', layout must be a permutation of "
                f"[0, {len(shape)})"
            )


def _check_layouts(op: Operation) -> None:
    operands, results = [op.optional_attr(f"{n}_layouts", ArrayAttr) for n in ("operand", "result")]
    if operands and results:
        output = _output(op)
        outputs = output.members if isinstance(output, TupleType) else [output]
        _check_layouts_of(op, "operand", types_of(op.operands), operands.items)
        _check_layouts_of(op, "result", outputs, results.items)
    elif operands or results:
        raise op.error(
            "Layout attributes should be specified for either both operands and results or none."
        )


def _output(op: Operation) -> Type:
    return op.result.type if len(op.results) == 1 else TupleType(tuple(types_of(op.results)))


def _part(op: Operation, type_: Type, alias: DialectAttr, name: str) -> Type:
    for index in alias[name]:
        if not (isinstance(type_, TupleType) and 0 <= index < len(type_.members)):
            raise op.error(f"{name} in the output_operand_alias attribute out of bounds")
        type_ = type_.members[index]
    return type_


def _aliases(op: Operation) -> list[DialectAttr]:
    items = (op.optional_attr("output_operand_aliases", ArrayAttr) or _NOTHING).items
    return [item for item in items if isinstance(item, DialectAttr)]


def _check_aliases(op: Operation) -> None:
    for alias in _aliases(op):
        if not 0 <= (index := alias["operand_index"]) < len(op.operands):
            raise op.error(
                "expects operandIndex in the output_operand_alias attribute to be in range "
                f"[0, {len(op.operands)}); got: {index}."
            )
        operand = _part(op, op.operands[index].type, alias, "operand_tuple_indices")
        output = _part(op, _output(op), alias, "output_tuple_indices")
        if (
            operand is not output
            and op.attr("call_target_name", StringAttr).value not in _BUFFER_CALLS
        ):
            raise op.error(
                "shapes mismatch in the output_operand_alias attribute: operand part has type "
                f"'{operand}' and output part has type '{output}'"
            )


def _check_config(op: Operation) -> None:
    version = _VERSIONS[(op.optional_attr("api_version", IntegerAttr) or _ORIGINAL).value]
    kind, noun = (
        (DictionaryAttr, "dictionary") if version == "TYPED_FFI" else (StringAttr, "string")
    )
    if "backend_config" in op.attributes and not isinstance(op.attributes["backend_config"], kind):
        raise op.error(
            f"backend_config for api_version API_VERSION_{version} must be a {noun} attribute."
        )


def _check_buffer_call(op: Operation) -> None:
    target = op.attr("call_target_name", StringAttr).value
    if target == "CreateBuffer":
        if op.operands:
            raise op.error("CreateBuffer custom_call shouldn't have any inputs")
        if len(op.results) != 1:
            raise op.error("CreateBuffer custom_call should have one result")
        if not isinstance(op.result.type, MemRefType):
            raise op.error("CreateBuffer custom_call should have a memref result")
    if target not in _BUFFER_CALLS:
        return
    sides = zip(("input", "output"), (op.operands, op.results), _BUFFER_CALLS[target], strict=True)
    for noun, values, kind in sides:
        if len(values) != 1:
            raise op.error(f"{target} custom_call should have one {noun}")
        if not isinstance(values[0].type, MemRefType if kind == "memref" else ANY_TENSOR_KIND):
            raise op.error(f"{target} custom_call should have a {kind} {noun}")
    before, after = op.operands[0].type, op.result.type
    is_alike = element_of(before) is element_of(after)
    if not (is_alike and compatible_shapes(shape_of(before), shape_of(after))):
        raise op.error(f"{target} custom_call should have compatible input and output types")


def _check_buffers_are_aliased(op: Operation) -> None:
    """Any other call can return only a buffer that it was given."""
    if op.attr("call_target_name", StringAttr).value in ("CreateBuffer", *_BUFFER_CALLS):
        return
    aliased = [alias["output_tuple_indices"] for alias in _aliases(op)]
    for result in op.results:
        path = (result.index,) if len(op.results) > 1 else ()
        if isinstance(result.type, MemRefType) and path not in aliased:
            raise op.error(f"buffer output [{listed(path)}] is not used in output_operand_alias")


def _check_decomposition(op: Operation, symbols: Symbols) -> None:
    if not re.fullmatch(_NAME, op.attr("name", StringAttr).value):
        raise op.plain_error(
            "name must be a valid namespaced op name, i.e. it must match the following regular "
            f'expression: {_NAME} e.g. "my_namespace.my_op"'
        )
    name = op.attr("decomposition", SymbolRefAttr)
    function = symbols.lookup(op, name)
    if function is not None and function.doubts:
        return
    if function is None or function.name != "func.func":
        raise op.plain_error(f"'{name.root}' does not reference a valid function")
    signature = function.attr("function_type", TypeAttr).value
    assert isinstance(signature, FunctionType)
    for noun, values, types in (
        ("operand", op.operands, signature.inputs),
        ("result", op.results, signature.results),
    ):
        if len(values) != len(types):
            raise op.plain_error(f"has {len(values)} {noun}(s), but decomposition has {len(types)}")
        for number, (value, type_) in enumerate(zip(values, types, strict=True)):
            if value.type is not type_:
                raise op.plain_error(
                    f"{noun} at index {number} has type '{value.type}', but decomposition has "
                    f"type '{type_}'"
                )


OPS = [
    OpDef(
        "stablehlo.custom_call",
        f"$call_target_name `(` $inputs `)` {SIGNATURE}",
        operands={"inputs": _PASSED},
        results={"results": _PASSED},
        attributes={
            "call_target_name": SYMBOL_NAME_ATTR,
            "has_side_effect": FLAG,
            "backend_config": AttrConstraint(
                "string attribute or dictionary of named attribute values",
                Attribute,
                lambda a: isinstance(a, StringAttr | DictionaryAttr),
                optional=True,
            ),
            "api_version": AttrConstraint(
                "Custom call API version",
                IntegerAttr,
                lambda a: a.type is I32 and a.value in range(len(_VERSIONS)),
                optional=True,
                is_class=True,
                implied=_ORIGINAL,
            ),
            "called_computations": with_implied(
                array_of("flat symbol ref array attribute", FLAT_SYMBOL_ATTR), _NOTHING
            ),
            "operand_layouts": _LAYOUTS,
            "result_layouts": _LAYOUTS,
            "output_operand_aliases": with_implied(
                array_of(
                    "Aliasing attribute for outputs and operands of CustomCall",
                    ALIAS.constraint(""),
                ),
                _NOTHING,
            ),
        },
        checks=[
            _check_layouts,
            _check_aliases,
            _check_config,
            _check_buffer_call,
            _check_buffers_are_aliased,
        ],
    ),
    OpDef(
        "stablehlo.composite",
        f"$name operands (` ` `(` $composite_regions^ `)`)? {SIGNATURE}",
        operands={"inputs": _COMPOSED},
        results={"results": _COMPOSED},
        attributes={
            "name": STRING_ATTR,
            "composite_attributes": with_implied(
                AttrConstraint("dictionary of named attribute values", DictionaryAttr),
                EMPTY_DICTIONARY,
            ),
            "decomposition": FLAT_SYMBOL_ATTR,
            "version": with_implied(I32_ATTR, IntegerAttr(0, I32)),
        },
        regions={"composite_regions": ANY_NUMBER},
        traits=VARIADIC_REGIONS,
        symbol_check=_check_decomposition,
    ),
]
