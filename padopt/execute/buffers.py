"""Memory at run time: a buffer has the elements and a state, and a memref is a view of one."""

from collections.abc import Sequence
from enum import Enum
from math import prod

import numpy as np

from padopt.execute.arrays import Array, Shape, restride, spell_shape
from padopt.execute.numbers import Data
from padopt.execute.stops import Trap
from padopt.ir import Operation


class Storage(Enum):
    HEAP = "a buffer on the heap"
    STACK = "a buffer on the stack"
    GLOBAL = "a global"
    CONSTANT = "a constant"
    ARGUMENT = "an argument"
    VIEW = "a padded view"


class Buffer:
    """`data` and `marks` are flat. `ended_by` is the op that freed it or left its scope."""

    __slots__ = ("__weakref__", "data", "ended_by", "maker", "marks", "storage", "written")

    def __init__(self, contents: Array, storage: Storage, maker: Operation) -> None:
        self.data = contents.data
        self.marks = contents.marks
        self.storage = storage
        self.maker = maker
        self.ended_by: Operation | None = None
        self.written = 0

    @property
    def root(self) -> "Buffer":
        """The buffer that really holds the elements."""
        return self

    def check_alive(self, verb: str) -> None:
        if self.ended_by is None:
            return
        is_stack = self.storage is Storage.STACK
        trap = Trap(f"{verb} a buffer {'whose scope has ended' if is_stack else 'that was freed'}")
        trap.note("its scope ended here" if is_stack else "it was freed here", self.ended_by.offset)
        raise trap.note("it was allocated here", self.maker.offset)

    def settle(self) -> None:
        """Drop marks that are all 0. Looking only after enough writes keeps a store cheap."""
        if self.marks is not None and self.written >= self.marks.size:
            self.written = 0
            if not self.marks.any():
                self.marks = None


class MemRef:
    """`offset` and `strides` count elements, each a scalar or a vector of shape `vector`.

    `numbers` is the buffer's data from byte `shift` on, in this view's own dtype.
    """

    __slots__ = (
        "_data",
        "_marks",
        "buffer",
        "numbers",
        "offset",
        "shape",
        "shift",
        "strides",
        "vector",
    )

    def __init__(
        self,
        buffer: Buffer,
        offset: int,
        shape: Sequence[int],
        strides: Sequence[int],
        vector: Shape = (),
    ) -> None:
        self.buffer = buffer
        self.numbers = buffer.data
        self.shift = 0
        self.offset = offset
        self.shape = tuple(shape)
        self.strides = tuple(strides)
        self.vector = vector
        self._data: Data | None = None
        self._marks: tuple[Data, Data] | None = None

    def view(self, offset: int, shape: Sequence[int], strides: Sequence[int]) -> "MemRef":
        view = MemRef(self.buffer, offset, shape, strides, self.vector)
        view.numbers, view.shift = self.numbers, self.shift
        return view

    def backed(self) -> "MemRef":
        """Without the last rows, if they are past the buffer's end: only using those is a fault."""
        if self._data is not None or not self.shape or 0 in self.shape or self.strides[0] <= 0:
            return self
        _, last = extent(self.offset, self.shape, self.strides)
        excess = -((self.numbers.size // prod(self.vector) - last - 1) // self.strides[0])
        if not 0 < excess < self.shape[0]:
            return self
        return self.view(self.offset, [self.shape[0] - excess, *self.shape[1:]], self.strides)

    def _over(self, flat: Data) -> Data:
        size = prod(self.vector)
        shape = self.shape + self.vector
        if 0 in shape:
            return np.empty(shape, flat.dtype)
        first, last = extent(self.offset, self.shape, self.strides)
        if first < 0 or (last + 1) * size > flat.size:
            raise Trap(
                f"uses a {spell_shape(self.shape)} view of elements {first} to {last} "
                f"of a buffer that has {flat.size // size}"
            ).note("it was allocated here", self.buffer.maker.offset)
        strides = [stride * size for stride in self.strides] + list(row_major(self.vector))
        steps = [s * flat.strides[0] if n > 1 else 0 for s, n in zip(strides, shape, strict=True)]
        return restride(flat[self.offset * size :], shape, steps)

    @property
    def data(self) -> Data:
        if self._data is None:
            self._data = self._over(self.numbers)
        return self._data

    @property
    def marks(self) -> Data | None:
        """In a view of bytes as wider numbers, each number has the mark of its first byte."""
        flat = self.buffer.marks
        if flat is None:
            return None
        if self._marks is None or self._marks[0] is not flat:
            step = self.numbers.itemsize // self.buffer.data.itemsize
            self._marks = flat, self._over(flat[self.shift :: step])
        return self._marks[1]

    def contents(self, verb: str = "reads") -> Array:
        """The elements, not copied: they change with the buffer."""
        self.buffer.check_alive(verb)
        return Array(self.data, self.marks)

    def destination(self, values: Array) -> Array:
        """The elements, to be overwritten in part with `values`."""
        buffer = self.buffer
        if buffer.storage is Storage.CONSTANT:
            raise Trap("writes to a constant").note("it is defined here", buffer.maker.offset)
        if values.marks is not None and buffer.marks is None:
            buffer.marks = np.zeros(buffer.data.size, np.int32)
        buffer.written += values.data.size
        return self.contents("writes to")

    def write(self, key: object, values: Array) -> None:
        self.destination(values).assign(key, values)
        self.buffer.settle()

    def overlaps(self, other: "MemRef") -> bool:
        if self.buffer is not other.buffer:
            return self.buffer.root is other.buffer.root
        return np.may_share_memory(self.backed().data, other.backed().data)

    def is_same_view(self, other: "MemRef") -> bool:
        return bool(self.data.__array_interface__ == other.data.__array_interface__)

    def is_one_to_one(self) -> bool:
        """Whether different indices are known to name different elements."""
        reach = 1
        for stride, size in sorted(zip(map(abs, self.strides), self.shape, strict=True)):
            if size > 1:
                if stride < reach:
                    return False
                reach += stride * (size - 1)
        return self.buffer.root is self.buffer


def row_major(shape: Sequence[int]) -> Shape:
    return tuple([prod(shape[position + 1 :]) for position in range(len(shape))])


def extent(offset: int, shape: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    """The first and the last element of a view that has any."""
    spans = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]
    return offset + sum(s for s in spans if s < 0), offset + sum(s for s in spans if s > 0)


def buffer_of(array: Array, storage: Storage, maker: Operation) -> MemRef:
    """A row-major buffer that takes over the array's memory."""
    buffer = Buffer(array.reshape([-1]), storage, maker)
    return MemRef(buffer, 0, array.shape, row_major(array.shape))


def contents_of(source: Array | MemRef) -> Array:
    return source.contents() if isinstance(source, MemRef) else source
