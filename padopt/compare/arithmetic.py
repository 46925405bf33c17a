"""What two programs' ops say about their floats: how precise they are, and what they promise."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from padopt.compare.observations import is_float, precise
from padopt.execute.arrays import compact
from padopt.execute.constants import data_of
from padopt.execute.numbers import Data, Integer, dtype_of, float_info
from padopt.execute.stops import Unsupported
from padopt.ir import Operation
from padopt.ir.attributes import FloatAttr
from padopt.ir.elements import DenseElementsAttr, DenseResourceAttr, SparseElementsAttr
from padopt.ir.types import ComplexType, FloatType, element_of
from padopt.meaning import meaning_of
from padopt.meaning.scalars import Function
from padopt.meaning.steps import Elementwise, Reduce, Windowed

# Of the ops that have a kernel of their own, those that compute.
_PRODUCTS = re.compile(r"dot|matmul|contract|einsum|outerproduct|_conv")
_OTHERS = re.compile(
    r"softmax|fft|norm|scan|solve|cholesky|complex\.|resize|atomic_rmw|affine.parallel|scaling"
)
_NEVER_ROUND = {"max", "max_num", "min", "min_num", "clamp", "clamp_num", "select", "neg", "abs"}
# No minimum: it would hide that a sum had grown too large to be exact.
_KEEP_WHOLE = {"products", "add", "sub", "mul", "fma", "convert", "max", "max_num", "select", "neg"}
_SIGN_ZEROS = {"add", "sub", "mul", "div", "neg", "abs", "max", "min", "select", "copysign"}
_FEW = 8
_BF16 = 2.0**-7

Table = FloatAttr | DenseElementsAttr | DenseResourceAttr | SparseElementsAttr


class Arithmetic(NamedTuple):
    """`epsilon` is the precision of the narrowest float that BEFORE rounds to, or else 0.

    Floats coarser than `bf16` would let anything pass, so they count only for their own sums.
    `fast_math` has BEFORE's flags. `keeps_whole` if small whole inputs need no rounding on either
    side. `constants` are the scalars and splats of both.
    """

    epsilon: float
    epsilon_of_sums: float
    overflows_soon: bool
    fast_math: str
    keeps_whole: bool
    has_one_sum: bool
    is_complex: bool
    has_signed_zeros: bool
    allows_empty: bool
    constants: list[float]

    def epsilon_for(self, terms: int) -> float:
        return max(self.epsilon, self.epsilon_of_sums * (terms > 1))

    @property
    def is_fast(self) -> bool:
        """Whether its NaNs and infinities promise nothing."""
        return bool(re.search("fast|nnan|ninf", self.fast_math))


def _functions(op: Operation) -> Iterator[str]:
    if _PRODUCTS.search(op.name.replace("_convert", "")):
        yield "products"
    elif _OTHERS.search(op.name):
        yield "other"
    for step in meaning_of(op):
        if isinstance(step, Elementwise):
            yield step.function.name
        elif isinstance(step, Windowed) and step.averages:
            yield "div"
        elif isinstance(step, Reduce | Windowed) and isinstance(step.combiner, Function):
            yield step.combiner.name


def _float_work(ops: Sequence[Operation]) -> list[tuple[str, FloatType | ComplexType]]:
    """Each function that gives a float, with that float."""
    return [
        (name, element)
        for op in ops
        for result in op.results
        if isinstance(element := element_of(result.type), FloatType | ComplexType)
        for name in _functions(op)
    ]


def _epsilon(element: FloatType | ComplexType) -> float:
    if isinstance(element, FloatType):
        return 2.0**-element.format.fraction_bits
    return float(float_info(dtype_of(element)).eps)


def _numbers(attribute: Table, op: Operation) -> Data | None:
    """None for a type that no op can run on, and for a table too large to look through."""
    if isinstance(attribute, DenseElementsAttr):
        is_real = isinstance(attribute.type.element, FloatType) or attribute.is_splat
        if not is_real or not (attribute.is_splat or attribute.type.element_count <= 1 << 16):
            return None
    elif not isinstance(attribute, FloatAttr):
        return None
    try:
        return compact(np.asarray(data_of(attribute, op)))
    except Unsupported:
        return None


def arithmetic_of(before: Sequence[Operation], after: Sequence[Operation]) -> Arithmetic:
    work = _float_work(before)
    rounding = [row for row in work if row[0] not in _NEVER_ROUND]
    # One conversion has one right answer, unless it keeps only the exponent.
    if [(name, _epsilon(element) < 1) for name, element in rounding] == [("convert", True)]:
        rounding = []
    flags = {op.keyword("fastmath") for op in before if "fastmath" in op.attributes} - {"none"}
    names = [name for name, _ in work]
    dialects = {op.name.partition(".")[0] for op in before}
    constants: set[float] = set()
    keeps_whole = {row[0] for row in work + _float_work(after)} <= _KEEP_WHOLE
    tables = {
        a: op for op in (*before, *after) for a in op.attributes.values() if isinstance(a, Table)
    }
    for attribute, op in tables.items():
        data = _numbers(attribute, op)
        if data is None or data.dtype.kind == "c":
            keeps_whole &= isinstance(element_of(attribute.type), Integer)
            continue
        keeps_whole &= not is_float(data) or bool((np.round(precise(data)) == precise(data)).all())
        if data.size <= _FEW and not data.dtype.hasobject:
            constants.update(precise(data).ravel().tolist())
    return Arithmetic(
        min(max([_epsilon(element) for _, element in rounding], default=0.0), _BF16),
        max(
            [_epsilon(element) for name, element in rounding if name in ("add", "products")],
            default=0.0,
        ),
        any(float_info(dtype_of(element)).nexp < 8 for _, element in rounding),
        ",".join(sorted(flags)),
        keeps_whole,
        max(names.count("add"), names.count("products")) <= 1,
        any(isinstance(element, ComplexType) for _, element in work),
        # The compilers of these dialects fold `x + 0` as a matter of course.
        not flags
        and set(names) <= _SIGN_ZEROS
        and dialects.isdisjoint(("tosa", "stablehlo", "chlo")),
        "tosa" not in dialects,
        sorted(number for number in constants if number == number),
    )
