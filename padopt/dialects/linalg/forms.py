"""The parts that the custom forms of structured ops share: `ins(...) outs(...) -> ...`."""

from collections.abc import Container

from padopt.dialects.linalg.attributes import MAP_ARRAY, MEMOIZED_MAPS
from padopt.dialects.linalg.bodies import Body, Recipe
from padopt.dialects.linalg.structured import Maps, family_of, maps_in, scalar_type, split_operands
from padopt.dialects.shared.constraints import ANY_TENSOR, of_kind, variadic
from padopt.dialects.shared.forms import Attributes, print_results
from padopt.ir import Attribute, Operation, Type, Value
from padopt.ir.attributes import ArrayAttr, DictionaryAttr
from padopt.ir.operation import types_of
from padopt.ir.types import MemRefType, TensorType
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.properties import set_properties
from padopt.syntax.reader import Reader
from padopt.text.diagnostics import Malformed

TENSOR_OR_MEMREF = of_kind(
    "memref of any type values or ranked tensor of any type values", (TensorType, MemRefType)
)
ANY_TENSORS = variadic(ANY_TENSOR)


@action
def leading_attributes(reader: Reader, dictionary: DictionaryAttr) -> None:
    reader.add_attributes(reader.op, dictionary)


@action
def operand_lists(reader: Reader, inputs: list[Value] | None, outputs: list[Value] | None) -> None:
    op = reader.op
    assert op.definition is not None
    if op.definition.segmented:
        op.set_operand_groups(inputs or (), outputs or ())
    else:
        op.operands = [*(inputs or ()), *(outputs or ())]
        op.set_results(*[t for t in types_of(outputs or ()) if _may_be_tensor(reader, t)])


def _may_be_tensor(reader: Reader, type_: Type) -> bool:
    return isinstance(type_, TensorType) or reader.doubts(type_)


@action
def ins_outs(reader: Reader, properties: Attribute | None, *_: None) -> None:
    op = reader.op
    assert op.definition is not None
    if properties is not None:
        set_properties(op, properties)
    elif problem := reader.unfit_attribute(op, op.attributes.items()):
        # A body is built from these, so they can't wait for the verifier.
        raise reader.op_error(problem, reader.start)


@action
def user_maps(reader: Reader, maps: Attribute) -> Attribute:
    if not reader.doubts(maps) and not MAP_ARRAY.allows(maps):
        reader.expect(maps, ArrayAttr, "an array of affine maps")
        raise reader.op_error("element of indexing_maps array is not an affine_map", reader.start)
    reader.op.attributes["indexing_maps"] = maps
    return maps


@action
def named_operands(
    reader: Reader, _: None, dictionary: Attributes, results: list[Type] | None
) -> int:
    """Gives its own offset, where the errors in building the body are reported."""
    reader.add_attributes(reader.op, dictionary)
    reader.op.set_results(*results or ())
    return reader.start


def build_body(reader: Reader, op: Operation, offset: int, recipe: Recipe | None = None) -> None:
    """Give `op` the body that its name stands for."""
    family = family_of(op)
    recipe = recipe or (family.body if family else None)
    assert recipe is not None
    if len(op.operands) != recipe.arguments:
        raise reader.op_error(
            "[parseNamedStructuredOpRegion] ods-gen generated region expects "
            f"{recipe.arguments} args, got {len(op.operands)}",
            reader.next_offset(),
        )
    body = Body(reader, op, [scalar_type(operand.type) for operand in op.operands])
    try:
        body.finish(recipe.compute(body, *body.block.arguments))
    except Malformed as problem:
        raise reader.op_error(str(problem), offset) from None


@action
def named_op(reader: Reader, op: Operation, offset: int) -> None:
    build_body(reader, op, offset)


def print_ins_outs(p: Printer, op: Operation) -> str:
    inputs, outputs = split_operands(op)
    text = f" ins({p.typed_values(inputs)})" if inputs else ""
    return f"{text} outs({p.typed_values(outputs)})" if outputs else text


def print_named(p: Printer, op: Operation, elide: Container[str] = (MEMOIZED_MAPS,)) -> str:
    return f"{p.attr_dict(op, elide)}{print_ins_outs(p, op)}{print_results(p, op)}"


def print_user_maps(p: Printer, op: Operation, default: Maps | None) -> str:
    maps = maps_in(op)
    if maps is None or maps == default:
        return ""
    return f" indexing_maps = {p.attr(op.attributes['indexing_maps'])}"


NAMED_FORM = Form("NAMED_OP", print_named, declarative=False)
