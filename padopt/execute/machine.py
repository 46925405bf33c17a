"""The state of one run, and the loop that runs blocks."""

import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from padopt.execute.arrays import Array, defined, mark_of, spell_shape
from padopt.execute.buffers import Buffer, MemRef
from padopt.execute.indices import WIDEST, Divergent, Index, TooWide
from padopt.execute.kernels import Env
from padopt.execute.lanes import Lanes
from padopt.execute.numbers import Data
from padopt.execute.program import Code, Program
from padopt.execute.settings import Settings, spell_bytes
from padopt.execute.stops import Exhausted, Stop, Trap
from padopt.ir import Attribute, Block, Operation, Region
from padopt.ir.types import RankedType, ShapedType

_ELEMENTS_PER_STEP = 11  # as a power of two
_STEPS_PER_REPORT = 20_000
_TRACKED_BYTES = 1 << 16
_DEEPEST_CALL = 1_000


class Machine:
    """`mask` is that of the `vector.mask` whose op is running.

    `show` gets what the program prints, `on_print` the numbers in it, and `report` the steps so
    far, now and then.
    """

    def __init__(
        self,
        program: Program,
        settings: Settings,
        show: Callable[[str], object],
        report: Callable[[int], None] = lambda steps: None,
    ) -> None:
        self.program = program
        self.settings = settings
        self.show = show
        self.on_print: Callable[[Array], object] = lambda numbers: None
        self.env: Env = {}
        self.lanes: Lanes | None = None
        self.mask: Data | None = None
        self.globals: dict[Operation, Any] = {}
        self.points: dict[Operation | None, list[Index]] = {}  # where each structured op is
        self.addresses: dict[Buffer, int] = {}
        self.stack: weakref.WeakSet[Buffer] = weakref.WeakSet()  # a loop may drop millions
        self.steps = 0
        self.longest_sum = 1
        self.ticks = 0
        self._report = report
        self._checkpoint = 0
        self.depth = 0
        self._held: dict[int, int] = {}
        self._held_bytes = [0]  # a cell, so that finalizers don't keep the machine alive

    # Running

    def run(self, code: Code, env: Env) -> None:
        op = code.terminator
        try:
            self.steps += code.steps
            if self.steps > self._checkpoint:
                self._check_steps()
            for op, action in code.actions:  # noqa: B007
                action(self, env)
        except Stop as stop:
            stop.op = stop.op or op
            raise
        except MemoryError:
            raise Exhausted("needs more memory than this machine has", op) from None
        except ValueError as error:
            raise _size_trap(op, env) or error from None

    def code(self, block: Block) -> Code:
        found = self.program.code.get(block)
        if found is None:
            found = self.program.code[block] = self.program.compile(block)
        return found

    def run_block(self, block: Block, arguments: Sequence[Any] = ()) -> list[Any]:
        """The operands of its terminator."""
        code, env = self.code(block), self.env
        env.update(zip(block.arguments, arguments, strict=False))
        self.run(code, env)
        return [env[value] for value in code.terminator.operands]

    def run_region(self, region: Region, arguments: Sequence[Any] = ()) -> list[Any]:
        block, env = region.blocks[0], self.env
        while (code := self.code(block)).jump is not None:
            env.update(zip(block.arguments, arguments, strict=True))
            self.run(code, env)
            try:
                block, arguments = code.jump(self, env)
            except Stop as stop:
                stop.op = code.terminator
                raise
        return self.run_block(block, arguments)

    def call(self, function: Operation, arguments: Sequence[Any]) -> list[Any]:
        if self.depth >= _DEEPEST_CALL:
            raise Exhausted(f"nests calls more than {_DEEPEST_CALL:,} deep")
        outer, self.env = self.env, {}
        self.depth += 1
        try:
            with self.scope(function):
                return self.run_region(function.regions[0], arguments)
        finally:
            self.env = outer
            self.depth -= 1

    @contextmanager
    def scope(self, owner: Operation) -> Iterator[None]:
        """Buffers that are allocated on the stack within it end with it."""
        outer, self.stack = self.stack, weakref.WeakSet()
        try:
            yield
        finally:
            for buffer in self.stack:
                buffer.ended_by = owner
            self.stack = outer

    # Values

    def constant(self, attribute: Attribute) -> Array:
        return Array(self.program.constant(attribute, self.settings.seed))

    def group(self, op: Operation, name: str) -> list[Any]:
        return [self.env[value] for value in op.group(name)]

    def address(self, memref: MemRef) -> int:
        """Made up, and the same in every run."""
        return (
            self.addresses.setdefault(memref.buffer, len(self.addresses) + 1 << 32) + memref.shift
        )

    def condition(self, flag: Array) -> bool:
        data = flag.data if flag.marks is None else defined(flag, "a condition")
        if data.size != 1:
            raise Divergent
        return bool(data)

    def written_by(self, op: Operation, values: Array, argument: int = 0) -> Array:
        """The values as `op` stores them, which a traced run records.

        A function's `argument` has a mark within the function's header, so no op shares it.
        """
        if not self.settings.traces:
            return values
        marks = values.all_marks()
        return Array(values.data, np.where(marks > 0, marks, np.int32(-mark_of(op) - argument)))

    # Limits

    def count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._checkpoint:
            self._check_steps()

    def spend(self, elements: int) -> None:
        """Count whole-array work, of which one step is as long as one op on scalars."""
        self.count(elements >> _ELEMENTS_PER_STEP)

    def _check_steps(self) -> None:
        limit = self.settings.max_steps
        if self.steps > limit:
            raise Exhausted(f"was reached after more than {limit:,} steps; see --max-steps")
        self._checkpoint = min(self.steps + _STEPS_PER_REPORT, limit)
        self._report(self.steps)

    def check_room(self, size: int) -> None:
        limit, held = self.settings.max_memory, self._held_bytes[0]
        if held + size > limit:
            raise Exhausted(
                f"needs {spell_bytes(held + size)} of memory in all, "
                f"and the limit is {spell_bytes(limit)}; see --max-memory"
            )

    def reserve(self, count: int, dtype: np.dtype[Any]) -> None:
        """Call before making an array whose size the operands' sizes don't bound."""
        if self.lanes is not None and count > WIDEST:
            raise TooWide
        self.check_room(count * dtype.itemsize)
        self.spend(count)

    def track(self, data: Data) -> None:
        """Count an array's memory as held, for as long as it lives."""
        if data.nbytes < _TRACKED_BYTES:
            return
        while isinstance(data.base, np.ndarray):
            data = data.base
        if data.base is None and id(data) not in self._held:
            self.check_room(data.nbytes)
            self._held[id(data)] = data.nbytes
            self._held_bytes[0] += data.nbytes
            weakref.finalize(data, _release, self._held, self._held_bytes, id(data))


def _release(held: dict[int, int], total: list[int], key: int) -> None:
    total[0] -= held.pop(key)


def _size_trap(op: Operation, env: Env) -> Trap | None:
    """What NumPy's complaint means, if sizes that the verifier couldn't see are to blame."""
    types = [value.type for value in (*op.operands, *op.results)]
    shaped = [type_ for type_ in types if isinstance(type_, ShapedType)]
    if all(isinstance(type_, RankedType) and type_.is_static for type_ in shaped):
        return None
    found = [env.get(value) for value in op.operands]
    shapes = [spell_shape(each.shape) for each in found if isinstance(each, Array | MemRef)]
    return Trap(f"has operands whose sizes don't fit: {', '.join(shapes)}", op)
