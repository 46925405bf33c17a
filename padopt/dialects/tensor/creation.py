"""The ops that make a tensor from sizes and scalars."""

from padopt.dialects.shared.constraints import ANY_TYPE, ANY_TYPES, INDICES, RANKED_TENSOR
from padopt.dialects.shared.forms import OPERAND_FORM, Attributes
from padopt.dialects.shared.traits import check_dynamic_size_count, holds
from padopt.ir import Operation, Region, Type
from padopt.ir.types import INDEX, TensorType
from padopt.schema import Form, OpDef, TypeConstraint
from padopt.schema.effects import PURE, RECURSIVE, TOTAL
from padopt.schema.traits import TERMINATOR
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_STATIC_TENSOR = TypeConstraint(
    "statically shaped tensor of any type values",
    lambda type_: isinstance(type_, TensorType) and type_.is_static,
)


def _result(op: Operation) -> TensorType:
    return op.result.type_as(TensorType)


def _print_tail(p: Printer, op: Operation) -> str:
    return f"{p.attr_dict(op)} : {p.type(op.result.type)}"


@action
def empty_op(
    reader: Reader, op: Operation, sizes: list[Ref], attributes: Attributes, type_: Type
) -> None:
    op.set_results(reader.expect(type_, TensorType, "a ranked tensor type"))
    op.operands = reader.use_all(sizes, INDEX)
    reader.add_attributes(op, attributes)


def _print_empty(p: Printer, op: Operation) -> str:
    return f"({p.values(op.operands)}){_print_tail(p, op)}"


@action
def from_elements_op(
    reader: Reader, op: Operation, refs: list[Ref] | None, attributes: Attributes, type_: Type
) -> None:
    tensor = reader.expect(type_, TensorType, "a ranked tensor type")
    if not tensor.is_static:
        raise reader.op_error(f"'result' must be {_STATIC_TENSOR.summary}, but got '{tensor}'")
    refs = refs or []
    if len(refs) != tensor.element_count:
        raise reader.count_mismatch(refs, tensor.element_count)
    op.operands = reader.use_all(refs, tensor.element)
    op.set_results(tensor)
    reader.add_attributes(op, attributes)


def _print_from_elements(p: Printer, op: Operation) -> str:
    return f" {p.values(op.operands)}{_print_tail(p, op)}"


def _has_every_element(op: Operation) -> bool:
    tensor = _result(op)
    return len(op.operands) == tensor.element_count and all(
        operand.type is tensor.element for operand in op.operands
    )


@action
def splat_op(
    reader: Reader,
    op: Operation,
    value: Ref,
    sizes: list[Ref] | None,
    attributes: Attributes,
    type_: Type,
) -> None:
    element = reader.expect(type_, TensorType, "a ranked tensor type").element
    op.operands = [reader.use(value, element), *reader.use_all(sizes or (), INDEX)]
    op.set_results(type_)
    reader.add_attributes(op, attributes)


def _print_splat(p: Printer, op: Operation) -> str:
    value, *sizes = op.operands
    return f" {p.value(value)}{f'[{p.values(sizes)}]' if sizes else ''}{_print_tail(p, op)}"


@action
def generate_op(
    reader: Reader,
    op: Operation,
    sizes: list[Ref] | None,
    body: Region,
    attributes: Attributes,
    type_: Type,
) -> None:
    empty_op(reader, op, sizes or [], attributes, type_)
    op.set_regions(body)
    reader.ensure_terminator(op, body)


def _print_generate(p: Printer, op: Operation) -> str:
    return f" {p.values(op.operands)} {p.region(op.regions[0])}{_print_tail(p, op)}"


def _check_sizes(op: Operation) -> None:
    check_dynamic_size_count(op, op.result.type, len(op.operands))


def _check_generator(op: Operation) -> None:
    if any(argument.type is not INDEX for argument in op.body.arguments):
        raise op.plain_error("all body arguments must be index")
    if len(op.body.arguments) != _result(op).rank:
        raise op.plain_error("must have one body argument per input dimension")
    if op.body.operations[-1].operands[0].type is not _result(op).element:
        raise op.error(
            "body must be terminated with a `yield` operation of the tensor element type"
        )


OPS = [
    OpDef(
        "tensor.empty",
        Form("EMPTY_OP", _print_empty),
        operands={"dynamicSizes": INDICES},
        results={"result": RANKED_TENSOR},
        effects=PURE,
        checks=[_check_sizes],
    ),
    OpDef(
        "tensor.from_elements",
        Form("FROM_ELEMENTS_OP", _print_from_elements),
        operands={"elements": ANY_TYPES},
        results={"result": _STATIC_TENSOR},
        effects=PURE,
        result_names="from_elements",
        checks=[holds("operand types match result element type", _has_every_element)],
    ),
    OpDef(
        "tensor.splat",
        Form("SPLAT_OP", _print_splat),
        operands={"input": ANY_TYPE, "dynamicSizes": INDICES},
        results={"aggregate": RANKED_TENSOR},
        effects=PURE,
        result_names="splat",
        checks=[
            holds(
                "operand type matches element type of result",
                lambda op: op.operands[0].type is _result(op).element,
            ),
            lambda op: check_dynamic_size_count(op, _result(op), len(op.operands) - 1),
        ],
    ),
    OpDef(
        "tensor.generate",
        Form("GENERATE_OP", _print_generate),
        operands={"dynamicExtents": INDICES},
        results={"result": RANKED_TENSOR},
        regions={"body": 1},
        implicit_terminator="tensor.yield",
        effects=RECURSIVE,
        result_names="generated",
        checks=[_check_sizes],
        region_checks=[_check_generator],
    ),
    OpDef(
        "tensor.yield",
        OPERAND_FORM,
        operands={"value": ANY_TYPE},
        parents=["tensor.generate", "tensor.pad"],
        traits=TERMINATOR,
        effects=TOTAL,
    ),
]
