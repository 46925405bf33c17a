"""The ops that make a tensor from sizes and scalars."""

from padopt.dialects.shared.constraints import ANY_TYPE, ANY_TYPES, INDICES, RANKED_TENSOR
from padopt.dialects.shared.forms import operand_format
from padopt.dialects.shared.mixed import join_mixed
from padopt.dialects.shared.traits import check_dynamic_size_count
from padopt.ir import Operation
from padopt.ir.types import INDEX, TensorType, element_of
from padopt.meaning.steps import Broadcast, as_undefined
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE, RECURSIVE, TOTAL
from padopt.schema.traits import TERMINATOR
from padopt.schema.type_rules import Repeated, TypeFollows

_STATIC_TENSOR = TypeConstraint(
    "statically shaped tensor of any type values",
    lambda type_: isinstance(type_, TensorType) and type_.is_static,
    kind=TensorType,
)


def _result(op: Operation) -> TensorType:
    return op.result.type_as(TensorType)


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


def _as_broadcast(op: Operation) -> Broadcast:
    return Broadcast(op.result, op.operands[0], join_mixed(_result(op).shape, op.operands[1:]), ())


OPS = [
    OpDef(
        "tensor.empty",
        "`(` $dynamicSizes `)` attr-dict `:` type($result)",
        operands={"dynamicSizes": INDICES},
        results={"result": RANKED_TENSOR},
        meaning=as_undefined,
        effects=PURE,
        checks=[_check_sizes],
    ),
    OpDef(
        "tensor.from_elements",
        "$elements attr-dict `:` type($result)",
        operands={"elements": ANY_TYPES},
        results={"result": _STATIC_TENSOR},
        effects=PURE,
        result_names="from_elements",
        checks=[
            TypeFollows(
                "operand types match result element type",
                "result",
                "elements",
                lambda t: Repeated(t.element, t.element_count),
            )
        ],
    ),
    OpDef(
        "tensor.splat",
        "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
        operands={"input": ANY_TYPE, "dynamicSizes": INDICES},
        results={"aggregate": RANKED_TENSOR},
        meaning=_as_broadcast,
        effects=PURE,
        result_names="splat",
        checks=[
            TypeFollows(
                "operand type matches element type of result", "aggregate", "input", element_of
            ),
            lambda op: check_dynamic_size_count(op, _result(op), len(op.operands) - 1),
        ],
    ),
    OpDef(
        "tensor.generate",
        "$dynamicExtents $body attr-dict `:` type($result)",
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
        operand_format("value"),
        operands={"value": ANY_TYPE},
        parents=["tensor.generate", "tensor.pad"],
        traits=TERMINATOR,
        effects=TOTAL,
    ),
]
