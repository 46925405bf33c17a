"""`linalg.map` and `linalg.reduce`. A body of one op has a short form, `{ arith.addf }`."""

from padopt.dialects.arith.modifiers import FAST_MATH
from padopt.dialects.linalg.bodies import Body
from padopt.dialects.linalg.forms import (
    ANY_TENSORS,
    TENSOR_OR_MEMREF,
    print_ins_outs,
)
from padopt.dialects.linalg.structured import (
    PARALLEL,
    Family,
    Indexing,
    indexed_shape,
    iterators_for,
    projection,
    split_operands,
)
from padopt.dialects.linalg.verifier import structured_op
from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, variadic
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.types import element_of
from padopt.schema import AttrConstraint, Form
from padopt.schema.traits import NO_TRAITS
from padopt.syntax.actions.operations import check_unregistered
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Argument, Reader, WrittenLocation
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import listed

Payload = tuple[str, Attributes]


def _payload_operands(op: Operation, body: Block) -> list[Value]:
    """A map's payload takes the inputs. A reduction's takes the accumulator first."""
    return body.arguments[-1:] * (op.name == "linalg.reduce") + body.arguments[:-1]


words_for(
    {
        "scalar_arguments: . (": "expected '(' in argument list",
        "scalar_arguments: . )": "expected ')' in argument list",
        "map_op: . payload": "expected '(' in argument list",
    }
)


@action
def payload(reader: Reader, name: str, attributes: Attributes) -> Payload:
    return name, attributes


def _build_payload(reader: Reader, op: Operation, name: str, attributes: Attributes) -> None:
    if not op.operands:
        raise reader.op_error("expected 'outs'", reader.next_offset())
    body = Body(reader, op, [element_of(operand.type) for operand in op.operands])
    inner = body.append(name, _payload_operands(op, body.block), body.block.arguments[-1].type)
    if inner.definition is None:
        check_unregistered(reader, inner)
    inner.attributes.update(attributes.entries if attributes else ())
    body.finish(inner.result)
    for built in body.block.operations:
        built.location = None


@action
def scalar_argument(
    reader: Reader, name: Ref, type_: Type, _: Attributes, location: WrittenLocation
) -> Argument:
    return name, type_, location


@action
def scalar_arguments(reader: Reader, *arguments: Argument) -> None:
    reader.declare_arguments(arguments)


@action
def map_op(reader: Reader, op: Operation, short: Payload, _: None, attributes: Attributes) -> None:
    reader.add_attributes(op, attributes)
    _build_payload(reader, op, *short)


@action
def long_map_op(
    reader: Reader, op: Operation, _: None, attributes: Attributes, __: None, region: Region
) -> None:
    reader.add_attributes(op, attributes)
    op.set_regions(region)


@action
def reduce_op(
    reader: Reader, op: Operation, short: Payload, _: None, dims: list[int], attributes: Attributes
) -> None:
    reader.add_attribute(op, "dimensions", i64_array(dims))
    map_op(reader, op, short, None, attributes)


@action
def long_reduce_op(
    reader: Reader,
    op: Operation,
    _: None,
    dims: list[int],
    attributes: Attributes,
    __: None,
    region: Region,
) -> None:
    reader.add_attribute(op, "dimensions", i64_array(dims))
    long_map_op(reader, op, None, attributes, None, region)


def _short_form(p: Printer, op: Operation) -> str | None:
    if len(op.body.operations) != 2:
        return None
    inner, terminator = op.body.operations
    if inner.regions:
        return None  # mlir-opt would drop them
    if not inner.operands or inner.operands != _payload_operands(op, op.body):
        return None
    if len(terminator.operands) != 1 or terminator.operands[0].owner is not inner:
        return None
    entries = [entry for entry in inner.attributes.items() if entry[1] is not FAST_MATH("none")]
    return f" {{ {inner.name}{p.entries(entries)} }}"


def _print(p: Printer, op: Operation) -> str:
    short = _short_form(p, op)
    text = (short or "") + print_ins_outs(p, op)
    if op.name == "linalg.reduce":
        text += (
            f" dimensions = {list(op.integers('dimensions'))} {p.attr_dict(op, ('dimensions',))}"
        )
    else:
        text += p.attr_dict(op)
    if short:
        return text
    outer = p.indent
    p.indent += "  "
    arguments = ", ".join(map(p.argument, op.body.arguments))
    text += f"\n{p.indent}({arguments}) {p.region(op.regions[0], arguments=False)}"
    p.indent = outer
    return text


def _argument_names(op: Operation) -> list[str]:
    inputs, outputs = split_operands(op)
    return ["in"] * len(inputs) + ["init"] * len(outputs)


def _map_indexing(op: Operation) -> Indexing:
    rank = len(indexed_shape(op.operands[-1].type))
    return (AffineMap.identity(rank),) * len(op.operands), (PARALLEL,) * rank


def _check_map(op: Operation) -> None:
    *inputs, output = op.operands
    if len(op.operands) != len(op.body.arguments):
        raise op.error(
            "expects number of operands to match the arity of mapper, but got: "
            f"{len(op.operands)} and {len(op.body.arguments)}"
        )
    for value, argument in zip(inputs, op.body.arguments, strict=False):
        if element_of(value.type) is not argument.type:
            raise op.error(
                f"expected element type of input '{element_of(value.type)}' "
                f"to match bbArg type '{argument.type}'"
            )
    for value in inputs:
        if (shape := indexed_shape(value.type)) != (wanted := indexed_shape(output.type)):
            raise op.error(
                f"expected shape of input ({listed(shape)}) "
                f"to match shape of output ({listed(wanted)})"
            )


def _reduce_indexing(op: Operation) -> Indexing:
    rank, count = len(indexed_shape(op.operands[0].type)), len(op.operands) // 2
    reduced = op.integers("dimensions")
    output = projection(rank, [dim for dim in range(rank) if dim not in reduced])
    return (AffineMap.identity(rank),) * count + (output,) * count, iterators_for(output)


def _check_reduced_shapes(op: Operation) -> None:
    if not op.operands:
        raise op.error("expects at least one input and one output")
    inputs, outputs = split_operands(op)
    for noun, values in (("input", inputs), ("output", outputs)):
        for number, value in enumerate(values):
            if indexed_shape(value.type) != indexed_shape(values[0].type):
                raise op.error(
                    f"expects all {noun}s to have the same shapes. Shape at {noun}-index {number} "
                    f"is not equal to the shape at {noun}-index 0."
                )
    shape, written = indexed_shape(inputs[0].type), indexed_shape(outputs[0].type)
    reduced = op.integers("dimensions")
    if not all(0 <= dim < len(shape) for dim in reduced):
        raise op.error(f"dimensions for reduction should be in the range [0, {len(shape) - 1}].")
    kept = tuple([size for dim, size in enumerate(shape) if dim not in reduced])
    if len(kept) != len(written):
        raise op.error(
            f"number of dimensions after reduction {len(kept)} "
            f"doesn't match the init rank {len(written)}"
        )
    if kept != written:
        raise op.error(
            f"init dimensions [{listed(written)}] "
            f"doesn't match input dimensions after reduction [{listed(kept)}]"
        )


def _check_combiner(op: Operation) -> None:
    if len(op.body.arguments) != len(op.operands):
        raise op.error("mismatching number of operands and block arguments")
    for value, argument in zip(op.operands, op.body.arguments, strict=True):
        if element_of(value.type) is not argument.type:
            noun = "input" if argument.index < len(op.operands) // 2 else "output"
            raise op.error(
                f"{noun} element type '{element_of(value.type)}' does not match "
                f"corresponding block argument type '{argument.type}'"
            )


OPS = [
    structured_op(
        "map",
        Form("MAP_OP", _print, declarative=False),
        Family(_map_indexing),
        operands={"inputs": variadic(TENSOR_OR_MEMREF), "init": TENSOR_OR_MEMREF},
        results={"result": ANY_TENSORS},
        regions={"mapper": 1},
        traits=NO_TRAITS,
        result_names="mapped",
        argument_names=_argument_names,
        checks=[_check_map],
    ),
    structured_op(
        "reduce",
        Form("REDUCE_OP", _print, declarative=False),
        Family(_reduce_indexing),
        operands={"inputs": variadic(TENSOR_OR_MEMREF), "inits": variadic(TENSOR_OR_MEMREF)},
        results={"results": ANY_TENSORS},
        attributes={
            "dimensions": AttrConstraint(
                "i64 dense array attribute should be in increasing order",
                DenseArrayAttr,
                lambda a: I64_DENSE_ARRAY.allows(a) and list(a.values) == sorted(set(a.values)),
            )
        },
        regions={"combiner": 1},
        traits=NO_TRAITS,
        result_names="reduced",
        argument_names=_argument_names,
        checks=[_check_reduced_shapes, _check_combiner],
    ),
]
