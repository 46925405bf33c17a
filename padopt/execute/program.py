"""A module made ready to run: each block is compiled once, to a list of actions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from padopt.execute import elementwise, movement, reductions, structured
from padopt.execute.arrays import Array, check_shape, mark_of
from padopt.execute.buffers import MemRef
from padopt.execute.constants import data_of, generated_weights, is_elided, scalar_data
from padopt.execute.functions import convert
from padopt.execute.kernels import Action, Env, Kernel, kernel_for
from padopt.execute.numbers import Data, dtype_of, number_type
from padopt.execute.stops import Stop, Unsupported
from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr, SymbolRefAttr
from padopt.ir.elements import DenseResourceAttr
from padopt.ir.operation import Definition
from padopt.ir.symbols import Symbols
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    FunctionType,
    RankedType,
    ShapedType,
    TupleType,
    VectorType,
    element_of,
    shape_of,
)
from padopt.meaning import meaning_of
from padopt.meaning.steps import CountedLoop, Elementwise, Reduce, Slice, Structure, Windowed
from padopt.schema.traits import TERMINATOR

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

T = TypeVar("T")
_HIGHEST_RANK = 32  # that NumPy broadcasts


class Code(NamedTuple):
    """`jump` picks the next block of a region, and its arguments."""

    actions: list[tuple[Operation, Action]]
    steps: int
    terminator: Operation
    jump: Callable[["Machine", Env], tuple[Block, list[Any]]] | None


class Program:
    """What all runs of one verified module share."""

    def __init__(self, module: Operation) -> None:
        self.module = module
        self.symbols = Symbols()
        self.code: dict[Block, Code] = {}
        self._remembered: dict[object, Any] = {}
        self._actions: dict[Operation, Action] = {}

    def remembered(self, find: Callable[..., T], *arguments: object) -> T:
        """What `find` says of a part of the IR, worked out once."""
        key = find, *arguments
        if key not in self._remembered:
            self._remembered[key] = find(*arguments)
        found: T = self._remembered[key]
        return found

    def constant(self, attribute: Attribute, seed: int) -> Data:
        if isinstance(attribute, DenseResourceAttr) and is_elided(attribute, self.module):
            return self.remembered(generated_weights, attribute, seed)
        return self.remembered(data_of, attribute, self.module)

    def lookup(self, op: Operation, attribute: str) -> Operation:
        found = self.symbols.lookup(op, op.attr(attribute, SymbolRefAttr))
        if found is None:
            raise Unsupported(f"can't run: {op.attributes[attribute]} is not in this module", op)
        return found

    def reachable(self, function: Operation) -> Iterator[Operation]:
        """The ops of a function, and of the functions and globals that it names."""
        seen, pending = {function}, [function]
        while pending:
            for op in pending.pop().walk():
                yield op
                for name, attribute in op.attributes.items():
                    if isinstance(attribute, SymbolRefAttr) and _is_inherent(op, name):
                        found = self.symbols.lookup(op, attribute)
                        if found is not None and found not in seen:
                            seen.add(found)
                            pending.append(found)

    def elided_weights(self, function: Operation) -> set[DenseResourceAttr]:
        return {
            attribute
            for op in self.reachable(function)
            for attribute in op.attributes.values()
            if isinstance(attribute, DenseResourceAttr) and is_elided(attribute, self.module)
        }

    def prepare(self, function: Operation) -> None:
        """Raise `Unsupported` for the first op that a call may reach and that can't run."""
        for op in self.reachable(function):
            self._action(op)

    def _action(self, op: Operation) -> Action:
        if op not in self._actions:
            try:
                self._actions[op] = _build(op)
            except Stop as stop:
                stop.op = stop.op or op
                raise
        return self._actions[op]

    def compile(self, block: Block, omitted: Collection[Operation] = ()) -> Code:
        """The caller does the work of the ops that are `omitted`."""
        lifetimes = _Lifetimes(block)
        actions: list[tuple[Operation, Action]] = []
        for op in block.operations:
            if op not in omitted:
                before, after = _guards(op)
                steps = [lifetimes.sharing(op), before, self._action(op), after, lifetimes.end(op)]
                actions += [
                    (op, step) for step in steps if step is not None and step is not nothing
                ]
        terminator = block.operations[-1]
        jump = None
        if terminator.successors:
            from padopt.execute.ops.cf import jump_of

            jump = jump_of(terminator)
        return Code(actions, sum(map(_steps_of, block.operations)), terminator, jump)


def _steps_of(op: Operation) -> int:
    """An op that makes an array takes longer than one on scalars, however small that array is."""
    return 10 if any(isinstance(value.type, ShapedType) for value in op.results) else 1


def _is_inherent(op: Operation, name: str) -> bool:
    return op.definition is not None and name in op.definition.attributes


def can_run(definition: Definition) -> bool:
    """Whether the op has a kernel. Its types may still be ones that have no values here."""
    has_kernel = definition.meaning is not None or kernel_for(definition.name) is not None
    is_plain = bool(definition.traits & TERMINATOR) or definition.constant is not None
    return not definition.learned and (has_kernel or is_plain)


def nothing(m: "Machine", env: Env) -> None:
    """The op around a terminator reads its operands."""


def _constant(result: Value, attribute: Attribute) -> Action:
    scalar = (
        Array(scalar_data(attribute)) if isinstance(attribute, IntegerAttr | FloatAttr) else None
    )

    def action(m: "Machine", env: Env) -> None:
        env[result] = scalar or m.constant(attribute)

    return action


def _check_type(type_: Type, op: Operation) -> None:
    if isinstance(type_, TupleType):
        for member in type_.members:
            _check_type(member, op)
    elif not (isinstance(type_, FunctionType) or str(element_of(type_)) == "!stablehlo.token"):
        dtype_of(type_)
        shape = shape_of(type_) or ()
        is_too_wide = 0 in shape and prod(size for size in shape if size > 0) >> 56
        if len(shape) > _HIGHEST_RANK or is_too_wide:
            raise Unsupported(f"can't run: no array has the shape of '{type_}'")
        element = element_of(type_)
        is_nested = isinstance(element, ShapedType)
        if is_nested and not (
            isinstance(type_, ANY_MEMREF_KIND) and isinstance(element, VectorType)
        ):
            raise Unsupported(f"can't run: padopt has no values of type '{type_}'")
        if not is_nested and element is not number_type(element) and "hlo." in op.name:
            raise Unsupported(f"can't run on the quantized type '{element}'")


def _build(op: Operation) -> Action:
    definition = op.definition
    if definition is None or not op.is_understood or not can_run(definition):
        raise Unsupported("can't run: padopt doesn't know what it computes")
    blocks = [block for region in op.regions for block in region.blocks]
    for value in (*op.results, *[value for block in blocks for value in block.arguments]):
        _check_type(value.type, op)
    if found := kernel_for(op.name):
        return found.build(op)
    if definition.traits & TERMINATOR:
        return nothing
    if definition.constant is not None:
        return _constant(op.result, op.attributes[definition.constant])
    steps = meaning_of(op)
    match steps:
        case []:
            raise Unsupported("can't run: its types don't give the rank or the sizes that it needs")
        case [Structure() as structure]:
            return structured.build(op, structure)
        case [Reduce() | Windowed(), *_]:
            return reductions.build(op, steps)
    actions = [
        elementwise.build(op, step) if isinstance(step, Elementwise) else movement.build(op, step)
        for step in steps
    ]
    results = [
        step.result
        for step in steps
        if not isinstance(step, Structure | CountedLoop) and step.result
    ]
    between = [value for value in results if value.owner is None]

    def in_turn(m: "Machine", env: Env) -> None:
        for action in actions:
            action(m, env)
        for value in between:
            del env[value]

    return actions[0] if len(actions) == 1 else in_turn


def _guards(op: Operation) -> tuple[Action | None, Action | None]:
    """Before an op with shaped results, a check of their size; after it, of their types."""
    shaped = [(v, v.type) for v in op.results if isinstance(v.type, ShapedType)]
    if not shaped:
        return None, None
    sizes = [
        (prod(type_.shape), dtype_of(type_))
        for _, type_ in shaped
        if isinstance(type_, RankedType) and type_.is_static
        if not isinstance(type_, ANY_MEMREF_KIND)
    ]

    def before(m: "Machine", env: Env) -> None:
        for count, dtype in large:
            m.check_room(count * dtype.itemsize)

    def after(m: "Machine", env: Env) -> None:
        if m.lanes is None:
            for value, type_ in shaped:
                env[value] = _conformed(m, op, env[value], type_)

    large = [(count, dtype) for count, dtype in sizes if count > 1 << 16]
    return before if large else None, after


def _conformed(
    m: "Machine", op: Operation, found: Array | MemRef, type_: ShapedType
) -> Array | MemRef:
    """A kernel may compute in a wider type than its result's."""
    check_shape(found.shape, type_)
    if isinstance(found, MemRef):
        return found
    if found.data.dtype != dtype_of(type_):
        found = Array(convert(found.data, number_type(type_)), found.marks)
    m.track(found.data)
    if m.settings.traces and not found.owned:
        marks = found.all_marks()
        found = Array(found.data, np.where(marks == 0, np.int32(-mark_of(op)), marks))
    return found


class _Lifetimes:
    """Where a block last uses its large values, so that they can be changed in place and dropped.

    An array stays `owned` only while each op that takes it borrows it or is its last use.
    """

    def __init__(self, block: Block) -> None:
        self._last: dict[Operation, list[Value]] = {}
        self._uses: dict[Operation, Counter[Value]] = {}
        if block.parent is None or len(block.parent.blocks) > 1:
            return
        own = [*block.arguments, *[value for op in block.operations for value in op.results]]
        alive = {
            value for value in own if isinstance(value.type, ANY_TENSOR_KIND + ANY_MEMREF_KIND)
        }
        for op in reversed(block.operations) if alive else ():
            uses = Counter([v for inner in op.walk() for v in inner.operands if v in alive])
            self._uses[op], self._last[op] = uses, list(uses)
            alive.difference_update(uses)

    def sharing(self, op: Operation) -> Action | None:
        tensors = [value for value in op.operands if isinstance(value.type, ANY_TENSOR_KIND)]
        shared = [value for value in tensors if op not in self._uses or self._uses[op][value] != 1]
        if not shared or _borrows(op):
            return None

        def disown(m: "Machine", env: Env) -> None:
            for value in shared:
                env[value].owned = False

        return disown

    def end(self, op: Operation) -> Action | None:
        dead = self._last.get(op)
        if not dead or op.definition is None or op.definition.traits & TERMINATOR:
            return None

        def drop(m: "Machine", env: Env) -> None:
            for value in dead:
                del env[value]

        return drop


def _borrows(op: Operation) -> bool:
    found: Kernel | None = kernel_for(op.name)
    return found.borrows if found else [type(step) for step in meaning_of(op)] == [Slice]
