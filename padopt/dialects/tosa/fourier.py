"""`fft2d` and `rfft2d`."""

from collections.abc import Iterable

from padopt.dialects.shared.constraints import BOOL_ATTR, is_float
from padopt.dialects.shared.traits import same_operands_and_result_shape
from padopt.dialects.tosa.constraints import LOCAL_BOUND, TENSOR_3D, named
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import differ, element, one_element, shape
from padopt.ir import Operation
from padopt.ir.operation import types_of
from padopt.ir.types import DYNAMIC, compatible_shapes
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import quoted


def _float_results(op: Operation) -> None:
    if not is_float(element(op.result)):
        raise op.error("requires a floating point type")


def _check_powers_of_two(op: Operation, height_and_width: Iterable[int]) -> None:
    for name, size in zip(("height", "width"), height_and_width, strict=True):
        if size != DYNAMIC and size & (size - 1):
            raise op.error(f"expected {name} to be a power of two, got {size}")


def _verify_complex(op: Operation) -> None:
    real, imaginary = map(shape, op.operands)
    if real is not None and imaginary is not None:
        # mlir-opt checks a size only where both operands have it static.
        _check_powers_of_two(op, map(min, real[1:], imaginary[1:]))


def _verify_real(op: Operation) -> None:
    source, real, imaginary = map(shape, op.operands + op.results)
    if not compatible_shapes(real, imaginary):
        raise op.error(f"expected output shapes to match, got {quoted(types_of(op.results))}")
    if source is None:
        return
    _check_powers_of_two(op, source[1:])
    if real is None:
        return
    if not compatible_shapes(source[:2], real[:2]):
        raise op.error(
            "expected batch and height dimensions of input/output to match, "
            f"got input='{op.operands[0].type}' output='{op.result.type}'"
        )
    if source[2] != DYNAMIC and differ(source[2] // 2 + 1, real[2]):
        raise op.error(f"expected output width to be equal to input_width / 2 + 1, got {real[2]}")


_RESULTS = named("output_real output_imag", TENSOR_3D)

OPS = [
    OpDef(
        "tosa.fft2d",
        FORMAT,
        operands=named("input_real input_imag", TENSOR_3D),
        attributes={"inverse": BOOL_ATTR, **LOCAL_BOUND},
        results=_RESULTS,
        effects=PURE,
        result_names=lambda _: list(_RESULTS),
        checks=[one_element, same_operands_and_result_shape, _float_results, _verify_complex],
    ),
    OpDef(
        "tosa.rfft2d",
        FORMAT,
        operands={"input_real": TENSOR_3D},
        attributes=LOCAL_BOUND,
        results=_RESULTS,
        effects=PURE,
        result_names=lambda _: list(_RESULTS),
        checks=[one_element, _float_results, _verify_real],
    ),
]
