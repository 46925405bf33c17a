"""What two programs' ops say about their floats: how precise they are, and what they promise."""

import re
from collections.abc import Iterator, Sequence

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


class Arithmetic:
    """Most facts are of BEFORE alone, whose promises AFTER must keep."""

    def __init__(self, before: Sequence[Operation], after: Sequence[Operation]) -> None:
        work = _float_work(before)
        names = [name for name, _ in work]
        rounding = [(name, _epsilon(each)) for name, each in work if name not in _NEVER_ROUND]
        # One conversion has one right answer, unless it keeps only the exponent.
        if [(name, epsilon < 1) for name, epsilon in rounding] == [("convert", True)]:
            rounding = []
        self.epsilon = min(max([epsilon for _, epsilon in rounding], default=0.0), _BF16)
        """Of the narrowest float that is rounded to, or 0. One below `bf16` would let all pass."""
        self._of_sums = max([e for name, e in rounding if name in ("add", "products")], default=0.0)
        self.has_one_sum = max(names.count("add"), names.count("products")) <= 1
        self.overflows_soon = any(float_info(dtype_of(each)).nexp < 8 for _, each in work)

        flags = {op.keyword("fastmath") for op in before if "fastmath" in op.attributes} - {"none"}
        dialects = {op.name.partition(".")[0] for op in before}
        self.is_fast = any(re.search("fast|nnan|ninf", each) for each in flags)
        """Whether its NaNs and infinities promise nothing."""
        self.takes_nan = not flags and all(isinstance(each, FloatType) for _, each in work)
        # Reassociation turns infinities into NaNs, and changes the signs of zeros.
        self.takes_infinity = len(rounding) <= 1
        self.has_signed_zeros = (
            not flags
            and self.takes_infinity
            and set(names) <= _SIGN_ZEROS
            and dialects.isdisjoint(("tosa", "stablehlo", "chlo"))  # whose compilers fold `x + 0`
        )
        self.takes_empty = "tosa" not in dialects

        self.constants, are_whole = _constants([*before, *after])
        """The numbers of both sides' scalars, splats and small tables."""
        functions = {*names, *[name for name, _ in _float_work(after)]}
        self.keeps_whole = are_whole and functions <= _KEEP_WHOLE
        """Whether small whole inputs need no rounding on either side."""

    def epsilon_for(self, terms: int) -> float:
        """For a run whose longest sum has so many."""
        return max(self.epsilon, self._of_sums * (terms > 1))


def _constants(ops: Sequence[Operation]) -> tuple[list[float], bool]:
    """The numbers of the small ones, and whether all are known to be whole."""
    constants: set[float] = set()
    are_whole = True
    tables = {a: op for op in ops for a in op.attributes.values() if isinstance(a, Table)}
    for attribute, op in tables.items():
        data = _numbers(attribute, op)
        if data is None or data.dtype.kind == "c":
            are_whole &= isinstance(element_of(attribute.type), Integer)
            continue
        are_whole &= not is_float(data) or bool((np.round(precise(data)) == precise(data)).all())
        if data.size <= _FEW and not data.dtype.hasobject:
            constants.update(precise(data).ravel().tolist())
    return sorted(number for number in constants if number == number), are_whole
