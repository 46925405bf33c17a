"""A scalar, vector or tensor at run time, and the marks that follow its undefined elements.

A mark is an `int32` for each element: 0 for a plain one, and `mark_of(op)` for one that `op` left
undefined. A traced run also marks a defined element, with `-mark_of(op)` for the op that wrote it.
An op that moves elements moves their marks in the same way; one that computes takes the greatest.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from padopt.execute.numbers import Data, dtype_of
from padopt.execute.stops import Trap
from padopt.ir import Operation, Type
from padopt.ir.types import DYNAMIC, RankedType, shape_of

Shape = tuple[int, ...]
_NO_MARK = np.int32(0)


class Array:
    """`marks` is None, or has the shape of `data`.

    Neither array is ever changed, unless `owned` says that nothing else can see them.
    """

    __slots__ = ("data", "marks", "owned")

    def __init__(self, data: Data, marks: Data | None = None) -> None:
        self.data = data
        self.marks = marks
        self.owned = False

    @property
    def shape(self) -> Shape:
        shape: Shape = self.data.shape
        return shape

    def all_marks(self) -> Data:
        return np.broadcast_to(_NO_MARK, self.shape) if self.marks is None else self.marks

    def undefined(self) -> Data | None:
        """The marks of the undefined elements alone, or None if there is no such element."""
        if self.marks is None or not self.marks.size or compact(self.marks).max() <= 0:
            return None
        return np.broadcast_to(np.maximum(compact(self.marks), 0), self.shape)

    def moved(self, move: Callable[[Data], Data]) -> "Array":
        """After a function that only picks, repeats or reorders elements."""
        data = move(np.asarray(self.data))
        if isinstance(data, int):
            data = np.array(data, object)
        return Array(data, None if self.marks is None else move(np.asarray(self.marks)))

    def copy(self) -> "Array":
        """One that shares no memory, and has no marks if all would be 0."""
        marks = self.marks
        keep = marks is not None and compact(marks).any()
        return Array(np.array(self.data, order="C"), np.array(marks, order="C") if keep else None)

    def reshape(self, shape: Sequence[int]) -> "Array":
        return self.moved(lambda data: data.reshape(shape))

    def transpose(self, order: Sequence[int]) -> "Array":
        return self.moved(lambda data: data.transpose(order))

    def broadcast(self, shape: Sequence[int]) -> "Array":
        return self if self.shape == shape else self.moved(lambda d: np.broadcast_to(d, shape))

    def __getitem__(self, key: object) -> "Array":
        return self.moved(lambda data: data[key])

    def assign(self, key: object, values: "Array") -> None:
        """Change an array that nothing else can see."""
        self.data[key] = values.data[()]
        if self.marks is None and values.marks is not None:
            self.marks = np.zeros(self.shape, np.int32)
        if self.marks is not None:
            self.marks[key] = 0 if values.marks is None else values.marks


def mark_of(op: Operation) -> int:
    return op.offset + 1


def compact(data: Data) -> Data:
    """The same elements, with each dimension that only repeats them cut to size 1."""
    if 0 not in data.strides:
        return data
    return data[tuple([slice(None if stride else 1) for stride in data.strides])]


def undefined_array(op: Operation, type_: Type, shape: Sequence[int]) -> Array:
    return Array(np.zeros((), dtype_of(type_)), np.int32(mark_of(op))).broadcast(tuple(shape))


def gathered(move: Callable[..., Data], *arrays: Array) -> Array:
    """After a function that picks each element from one of its arguments."""
    data = move(*[array.data for array in arrays])
    if all(array.marks is None for array in arrays):
        return Array(data)
    return Array(data, move(*[array.all_marks() for array in arrays]))


def choose(condition: Data, chosen: Array, other: Array) -> Array:
    return gathered(lambda a, b: np.where(condition, a, b), chosen, other)


def concatenate(arrays: Sequence[Array], axis: int) -> Array:
    return gathered(lambda *parts: np.concatenate(parts, axis), *arrays)


def greatest_marks(marks: Iterable[Data | None], shape: Shape) -> Data | None:
    greatest = None
    for found in marks:
        if found is not None:
            greatest = compact(found) if greatest is None else np.maximum(greatest, compact(found))
    return None if greatest is None else np.broadcast_to(greatest, shape)


def computed(data: Data, *operands: Array) -> Array:
    """A result whose every element depends on the operands' elements at the same place."""
    return Array(data, greatest_marks([operand.undefined() for operand in operands], data.shape))


def entangled(data: Data, *operands: Array) -> Array:
    """A result whose every element may depend on any element of the operands."""
    found = [operand.undefined() for operand in operands]
    return Array(data, greatest_marks([m.max() for m in found if m is not None], data.shape))


def poisoned(array: Array, where: Data, op: Operation) -> Array:
    if not np.any(where):
        return array
    own = np.where(where, np.int32(mark_of(op)), _NO_MARK)
    return Array(array.data, greatest_marks([array.undefined(), own], array.shape))


def defined(array: Array, role: str) -> Data:
    """The elements of an operand that steers the op, and so may not be undefined."""
    if array.marks is not None and (marks := array.undefined()) is not None:
        trap = Trap(f"uses an undefined value as {role}")
        raise trap.note("this op left the value undefined", int(marks.max()) - 1)
    return array.data


def spell_shape(shape: Iterable[int]) -> str:
    return "x".join(map(str, shape)) or "scalar"


def restride(data: Data, shape: Sequence[int], strides: Sequence[int]) -> Data:
    """A view that starts where `data` does. The caller has checked that it stays inside."""
    if data.dtype.isbuiltin == 2:  # NumPy can't describe the dtypes of ml_dtypes to itself
        return restride(data.view(f"u{data.itemsize}"), shape, strides).view(data.dtype)
    return np.lib.stride_tricks.as_strided(data, shape, strides)


def fits_shape(shape: Shape, type_: Type) -> bool:
    if not isinstance(type_, RankedType) or shape == type_.shape:
        return True
    pairs = zip(type_.shape, shape, strict=False)
    return len(shape) == type_.rank and all(wanted in (DYNAMIC, size) for wanted, size in pairs)


def check_shape(shape: Shape, type_: Type) -> None:
    """That of a result."""
    if not fits_shape(shape, type_):
        trap = Trap(f"gives the shape {spell_shape(shape)}, which contradicts '{type_}'")
        raise trap.between(shape, shape_of(type_) or (), stage=2)
