"""`gather` and `scatter`."""

from padopt.dialects.tosa.constraints import TENSOR_3D, is_number, one_of, tensor
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import check_same_elements, differ, keeps_element, sizes
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, I32, I64
from padopt.schema import OpDef
from padopt.schema.effects import PURE


def _unify(op: Operation, tensors: list[tuple[str, Value, str]]) -> dict[str, int]:
    """The size of each letter that names a dimension of the tensors."""
    known = dict.fromkeys("NKWC", DYNAMIC)
    for name, value, letters in tensors:
        for dim, (letter, size) in enumerate(zip(letters, sizes(value, len(letters)), strict=True)):
            if differ(known[letter], size):
                raise op.error(
                    f"requires {name} dimension {dim} to have size {known[letter]}, got {size}"
                )
            known[letter] = max(known[letter], size)
    return known


def _verify_gather(op: Operation) -> None:
    values, indices = op.operands
    _unify(
        op, [("values", values, "NKC"), ("indices", indices, "NW"), ("output", op.result, "NWC")]
    )


def _verify_scatter(op: Operation) -> None:
    values, indices, updates = op.operands
    check_same_elements(op, updates, op.result)
    known = _unify(
        op,
        [
            ("values_in", values, "NKC"),
            ("indices", indices, "NW"),
            ("input", updates, "NWC"),
            ("values_out", op.result, "NKC"),
        ],
    )
    if DYNAMIC < known["K"] < known["W"]:
        raise op.error(f"requires dimensions K >= W, got K={known['K']} and W={known['W']}")


_INDICES = tensor(
    "tosa-conformant unranked tensor of number values or "
    "2D tensor of 32-bit signless integer or 64-bit signless integer values",
    one_of(I32, I64),
    lambda shape: len(shape) == 2,
    unranked_element=is_number,
)

OPS = [
    OpDef(
        "tosa.gather",
        FORMAT,
        operands={"values": TENSOR_3D, "indices": _INDICES},
        results={"output": TENSOR_3D},
        effects=PURE,
        checks=[keeps_element, _verify_gather],
    ),
    OpDef(
        "tosa.scatter",
        FORMAT,
        operands={"values_in": TENSOR_3D, "indices": _INDICES, "input": TENSOR_3D},
        results={"values_out": TENSOR_3D},
        effects=PURE,
        checks=[keeps_element, _verify_scatter],
    ),
]
