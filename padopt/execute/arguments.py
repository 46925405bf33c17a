"""What users give a function, as the arrays that it takes; and its results as theirs."""

from collections.abc import Sequence

import numpy as np

from padopt.execute.arrays import Array, fits_shape, spell_shape
from padopt.execute.calls import call, check_room_for_inputs, signature_of
from padopt.execute.functions import convert
from padopt.execute.inputs import declared_shape
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data, Integer, Number, dtype_of, limits_of, narrow, number_type
from padopt.execute.settings import Settings
from padopt.execute.stops import Unsupported
from padopt.execute.views import vector_of
from padopt.ir import Operation, Type
from padopt.ir.types import ANY_MEMREF_KIND, I1, ComplexType, ShapedType


def _problem(given: Data, element: Number) -> str | None:
    """Why the numbers aren't those of the type. A float is rounded, but nothing else is lost."""
    kind = given.dtype.kind
    is_whole = kind in "biu" or (kind == "O" and all(isinstance(n, int) for n in given.flat))
    is_float = kind == "f" or given.dtype.isbuiltin == 2
    if isinstance(element, Integer):
        if not is_whole and given.size:
            return f"its elements are {given.dtype}, and not integers"
        # A signless integer may be given either way.
        least, most = limits_of(element)[0], limits_of(element, element.signedness != "s")[1]
        outside = (
            [n for n in (given.min(), given.max()) if not least <= int(n) <= most]
            if given.size
            else []
        )
        return f"'{element}' can't hold {outside[0]}" if outside else None
    if is_whole or is_float or (kind == "c" and isinstance(element, ComplexType)):
        return None
    return f"its elements are {given.dtype}"


def as_argument(given: object, type_: Type) -> Data:
    """Raises `ValueError`, with the reason, unless it suits the type."""
    if np.ma.is_masked(given):
        raise ValueError("it has masked elements")
    data, element, dtype = np.asarray(given), number_type(type_), dtype_of(type_)
    if data.dtype.kind == "V" and not data.dtype.isbuiltin and data.itemsize == dtype.itemsize:
        data = (
            data.view(dtype) if dtype.isbuiltin == 2 else data
        )  # as a `.npy` file has small floats
    if data.dtype.kind == "U" and dtype.hasobject:  # as `save` writes very wide integers
        data = np.asarray(np.frompyfunc(int, 1, 1)(data), object)
    if problem := _problem(data, element):
        raise ValueError(problem)
    vector = vector_of(type_)
    rank = data.ndim - len(vector)
    fits = data.shape == declared_shape(type_)
    if isinstance(type_, ShapedType):
        fits = fits_shape(data.shape[:rank], type_)
    if not fits or rank < 0 or data.shape[rank:] != vector:
        raise ValueError(
            f"its shape is {spell_shape(data.shape)}" if data.shape else "it is a scalar"
        )
    with np.errstate(all="ignore"):
        if isinstance(element, Integer):
            return narrow(data, element) if element is I1 else convert(data, element)
        rounded = convert(data, element)
        is_rounded = rounded.dtype != data.dtype and data.dtype.kind in "iuf"
        if is_rounded and (lost := data[np.isinf(rounded) & np.isfinite(data)]).size:
            raise ValueError(f"'{element}' can't hold {lost[0]}")
        return rounded


def arguments_for(function: Operation, given: Sequence[object], settings: Settings) -> list[Data]:
    types = signature_of(function).inputs
    if len(given) != len(types):
        noun = "argument" if len(types) == 1 else "arguments"
        raise Unsupported(f"takes {len(types)} {noun}, but got {len(given)}", function)
    check_room_for_inputs(function, settings, [getattr(each, "shape", ()) for each in given])
    arguments = []
    for position, (each, type_) in enumerate(zip(given, types, strict=True)):
        try:
            arguments.append(as_argument(each, type_))
        except ValueError as error:
            message = f"takes '{type_}' as argument {position}, and can't take this one: {error}"
            raise Unsupported(message, function) from None
    return arguments


def as_result(array: Array) -> Data:
    """An array of the user's own, masked where it is undefined."""
    data, marks = np.array(array.data, order="C"), array.undefined()
    return data if marks is None else np.ma.masked_array(data, np.array(marks > 0))


def _shared_memory(function: Operation, given: Sequence[object]) -> dict[int, Data]:
    """The arrays that stand for memrefs, by position, if what the run writes can go back."""
    types = signature_of(function).inputs
    arrays: dict[int, Data] = {}
    for position, (each, type_) in enumerate(zip(given, types, strict=True)):
        if isinstance(type_, ANY_MEMREF_KIND) and isinstance(each, np.ndarray):
            dtype = dtype_of(type_)
            are_integers = {each.dtype.kind, dtype.kind} <= {"i", "u"}
            if not (
                np.can_cast(dtype, each.dtype) or (are_integers and each.itemsize == dtype.itemsize)
            ):
                message = f"changes argument {position} in place, and {each.dtype} can't hold it"
                raise Unsupported(message, function)
            for other, array in arrays.items():
                is_same = array is each and types[other] is type_ and each.dtype == dtype
                if not is_same and np.shares_memory(array, each):
                    message = f"can't take arguments {other} and {position}, which overlap in part"
                    raise Unsupported(message, function)
            arrays[position] = each
    return arrays


def call_in_place(m: Machine, function: Operation, given: Sequence[object]) -> tuple[Data, ...]:
    """For the library: the results, after changing the arrays that stand for memrefs."""
    inputs = arguments_for(function, given, m.settings)
    arrays = _shared_memory(function, given)
    outcome = call(m, function, inputs)
    results = tuple(map(as_result, outcome.results))
    changed = {
        position: contents.data
        for position, contents in outcome.memrefs.items()
        if position in arrays and contents.data.tobytes() != inputs[position].tobytes()
    }
    for position in changed:
        if not arrays[position].flags.writeable:
            raise Unsupported(f"writes to argument {position}, which is read-only", function)
    for position, data in changed.items():
        np.copyto(arrays[position], data, "unsafe")
    return results
