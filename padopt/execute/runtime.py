"""The functions of `mlir-runner`'s support libraries and of libm, and how they print."""

import re
from collections.abc import Callable
from functools import partial
from math import prod
from typing import Any

import numpy as np

from padopt.execute.arrays import Array, Shape, computed, defined
from padopt.execute.buffers import MemRef, Storage, buffer_of, contents_of
from padopt.execute.folds import converted
from padopt.execute.functions import implementation
from padopt.execute.indices import index_array
from padopt.execute.machine import Machine
from padopt.execute.numbers import Number, number_type, unsigned, widen
from padopt.execute.stops import Unsupported
from padopt.ir import Operation, Type
from padopt.ir.attributes import TypeAttr
from padopt.ir.symbols import symbol_name
from padopt.ir.types import F32, F64, INDEX, FunctionType, IntegerType, ShapedType, VectorType
from padopt.meaning.scalars import FUNCTIONS

External = Callable[..., list[Any]]

_ELEMENT = r"(?:B?F16|F32|F64|I8|I16|I32|I64|Ind|C32|C64)"
_SAME_IN_C = (
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 "
    "floor fma log log10 log1p log2 pow round sin sinh sqrt tan tanh trunc"
)
_MATH = {name: name for name in _SAME_IN_C.split()}
_MATH |= {"fabs": "abs", "fmod": "rem", "roundeven": "round_even"}
_TEXTS = {"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}


def _spell(number: Any) -> str:
    if isinstance(number, complex):
        return f"({_spell(number.real)},{_spell(number.imag)})"
    if isinstance(number, float):
        return "-nan" if number != number and np.signbit(number) else f"{number:g}"
    return str(int(number))


def _texts(m: Machine, array: Array) -> list[str]:
    m.on_print(array)
    return spell_printed(array)


def spell_printed(array: Array) -> list[str]:
    texts = [_spell(number) for number in np.ravel(widen(np.asarray(array.data))).tolist()]
    marks = np.ravel(array.all_marks()).tolist()
    return ["undefined" if mark > 0 else text for text, mark in zip(texts, marks, strict=True)]


def _nest(texts: list[str], shape: Shape, spell: Callable[[int, list[str]], str]) -> str:
    for dim in reversed(range(len(shape))):
        size = shape[dim]
        texts = [spell(dim, texts[n * size : (n + 1) * size]) for n in range(prod(shape[:dim]))]
    return texts[0]


def print_vector(m: Machine, array: Array, type_: Type) -> None:
    m.count(array.data.size)
    shown = (
        Array(unsigned(array.data, INDEX), array.marks) if number_type(type_) is INDEX else array
    )
    shape = array.shape or ((1,) if isinstance(type_, VectorType) else ())
    m.show(_nest(_texts(m, shown), shape, lambda dim, row: f"( {', '.join(row)} )"))


def _print_memref(name: str, m: Machine, source: Array | MemRef) -> list[Any]:
    """A tensor prints as the buffer that it would become."""
    shape, rank = source.shape, len(source.shape)
    memref = (
        source if isinstance(source, MemRef) else buffer_of(source, Storage.HEAP, m.program.module)
    )
    head = "Memref" if re.match(r"printMemref(\dd|Vector)", name) else "Unranked Memref"
    m.show(
        f"{head} base@ = {m.address(memref):#x} rank = {rank} offset = {memref.offset} "
        f"sizes = {list(shape)} strides = {list(memref.strides)}"
    )
    if "Shape" not in name:
        contents = contents_of(source)
        m.count(contents.data.size)

        def spell(dim: int, row: list[str]) -> str:
            if dim >= max(rank, 1):
                return f"({', '.join(row)})"
            gap = " " * rank if dim >= rank - 1 else "\n" + " " * (dim + 1)
            return f"[{(', ' + gap).join(row)}]"

        m.show(" data = \n")
        m.show(_nest(_texts(m, contents), (shape or (1,)) + memref.vector, spell))
    m.show("\n")
    return []


def _verify(m: Machine, actual: Array | MemRef, expected: Array | MemRef) -> list[Array]:
    """The number of elements that differ by more than the runner allows, or -1 for the shapes."""
    if actual.shape != expected.shape:
        return [index_array(-1)]
    a, b = (widen(defined(contents_of(each), "a condition")) for each in (actual, expected))
    is_same = (
        a == b if a.dtype.kind not in "fc" else abs(a - b) <= 1e-6 * np.maximum(abs(a), abs(b))
    )
    return [index_array(int(np.count_nonzero(~is_same)))]


def _print_number(element: Number | None, m: Machine, number: Array) -> list[Any]:
    m.show(_texts(m, number if element is None else converted(number, element))[0])
    return []


def _print_text(text: str, m: Machine, *arguments: Array) -> list[Any]:
    m.show(text)
    return []


def _clock(is_in_seconds: bool, m: Machine) -> list[Array]:
    """Each reading is a millisecond after the last, so that runs repeat."""
    m.ticks += 1
    return [Array(np.float64(m.ticks / 1e3)) if is_in_seconds else index_array(m.ticks * 10**6)]


def _math(name: str, element: Number, m: Machine, *operands: Array) -> list[Array]:
    return [computed(implementation(name, element)(*[each.data for each in operands]), *operands)]


def runtime_function(declaration: Operation) -> External:
    name = (symbol_name(declaration) or "").removeprefix("_mlir_ciface_")
    type_ = declaration.attr("function_type", TypeAttr).value
    assert isinstance(type_, FunctionType)
    shaped = [isinstance(each, ShapedType) for each in type_.inputs]
    results = [str(each) for each in type_.results]
    if re.fullmatch(rf"printMemref(\dd|Shape)?{_ELEMENT}|printMemrefVector4x4xf32", name):
        if shaped == [True] and not results:
            return partial(_print_memref, name)
    elif re.fullmatch(f"verifyMemRef{_ELEMENT}", name):
        if shaped == [True, True] and results == ["i64"]:
            return _verify
    elif re.fullmatch(r"print(B?F16|F32|F64|I64|U64)", name):
        if shaped == [False] and not results:
            return partial(_print_number, IntegerType(64, "u") if name == "printU64" else None)
    elif (name in _TEXTS or name == "printFlops") and not results:
        return partial(_print_text, _TEXTS.get(name, ""))  # the runner's FLOPS aren't on stdout
    elif (name, shaped, results) in (("rtclock", [], ["f64"]), ("nanoTime", [], ["i64"])):
        return partial(_clock, name == "rtclock")
    for element, suffix in (F32, "f"), (F64, ""):
        if function := {c + suffix: own for c, own in _MATH.items()}.get(name):
            wanted = (element,) * FUNCTIONS[function].arity, (element,)
            if (type_.inputs, type_.results) == wanted:
                return partial(_math, function, element)
    raise Unsupported(f"can't run: @{name} has no body, and is no function of MLIR's runner")
