"""`tosa.matmul`."""

from padopt.dialects.tosa.constraints import TENSOR_3D, ZERO_POINT, named
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import check_zero_point_value, element
from padopt.dialects.tosa.types import per_tensor_storage, storage_of
from padopt.ir import Operation
from padopt.meaning.steps import Contraction
from padopt.schema import OpDef
from padopt.schema.effects import PURE


def _verify(op: Operation) -> None:
    a, b = map(element, op.operands[:2])
    a_storage, b_storage = per_tensor_storage(a), per_tensor_storage(b)
    if (a_storage is None) != (b_storage is None):
        raise op.error(
            f"expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
        )
    if a_storage and b_storage and a_storage.width != b_storage.width:
        raise op.error(
            "expect quantized operands to have same widths, "
            f"got {a_storage.width} and {b_storage.width}"
        )
    for index, name in enumerate("ab"):
        wanted, found = map(storage_of, op.operands[index::2])
        if wanted is not found:
            raise op.error(
                f"expect input {name} and {name}_zp have the same element type, "
                f"got '{wanted}' and '{found}'"
            )
    check_zero_point_value(op, "a", op.operands[2])
    check_zero_point_value(op, "b", op.operands[3])


def _as_contraction(op: Operation) -> Contraction:
    loops = (0, 1, 3), (0, 3, 2), (0, 1, 2)
    return Contraction(op.result, op.operands[:2], loops, zero_points=op.operands[2:])


OPS = [
    OpDef(
        "tosa.matmul",
        FORMAT,
        operands={**named("a b", TENSOR_3D), **named("a_zp b_zp", ZERO_POINT)},
        results={"output": TENSOR_3D},
        meaning=_as_contraction,
        effects=PURE,
        checks=[_verify],
    )
]
