"""Calling a function of a module from outside."""

from collections.abc import Sequence
from difflib import get_close_matches
from math import prod
from typing import Any, NamedTuple

import numpy as np

from padopt.execute.arrays import Array, Shape
from padopt.execute.buffers import MemRef, Storage, contents_of
from padopt.execute.inputs import declared_shape
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data, dtype_of
from padopt.execute.program import Program
from padopt.execute.settings import Settings, spell_bytes
from padopt.execute.stops import Exhausted, Stop, Unsupported
from padopt.execute.views import allocate, vector_of
from padopt.ir import Operation, Type
from padopt.ir.attributes import StringAttr, TypeAttr
from padopt.ir.symbols import symbol_name
from padopt.ir.types import ANY_MEMREF_KIND, DYNAMIC, FunctionType, TupleType
from padopt.text.diagnostics import Fault
from padopt.text.limits import deep_stack
from padopt.text.source import to_byte_text, to_readable


class Outcome(NamedTuple):
    """`memrefs` has the final contents of each memref argument that lives, by position.

    A comparison adds those of the globals that it watches, as `variables`.
    """

    results: list[Array]
    memrefs: dict[int, Array]
    variables: dict[str, Array]


def functions_of(module: Operation) -> dict[str, Operation]:
    """By name. One in a named inner module is `inner::@name`."""
    found: dict[str, Operation] = {}
    for op in (op for region in module.regions for b in region.blocks for op in b.operations):
        name = to_readable(symbol_name(op) or "")
        if op.name == "builtin.module":
            prefix = f"{name}::@" if name else ""
            found |= {prefix + inner: each for inner, each in functions_of(op).items()}
        elif op.name == "func.func":
            found[name] = op
    return found


def is_public(function: Operation) -> bool:
    visibility = function.optional_attr("sym_visibility", StringAttr)
    return bool(function.regions[0].blocks) and (not visibility or visibility.value == "public")


def entry_of(module: Operation, name: str | None) -> Operation:
    """Without a name: `@main`, or else the only public function."""
    functions = functions_of(module)
    public = [each for each, function in functions.items() if is_public(function)]
    if name is None and "main" not in functions and len(public) != 1:
        found = f"several: @{', @'.join(public[:8])}" if public else "none"
        message = f"name the entry: there is no @main, and of public functions there are {found}"
        raise Fault(to_byte_text(message), module.offset)
    name = (name or ("main" if "main" in functions else public[0])).removeprefix("@")
    if name not in functions:
        close = get_close_matches(name, functions, 1) or list(functions)[:8]
        others = f"; it has @{', @'.join(close)}" if close else ""
        raise Fault(to_byte_text(f"the module has no function @{name}{others}"), module.offset)
    return functions[name]


def signature_of(function: Operation) -> FunctionType:
    type_ = function.attr("function_type", TypeAttr).value
    assert isinstance(type_, FunctionType)
    return type_


def prepare(program: Program, function: Operation) -> None:
    """Raise `Unsupported` unless the function can be called with arrays, and all of it can run."""
    if not function.regions[0].blocks:
        raise Unsupported("can't run: it has no body", function)
    with deep_stack():
        program.prepare(function)
    for type_ in signature_of(function).inputs + _flat(signature_of(function).results):
        try:
            dtype_of(type_)
        except Unsupported:
            raise Unsupported(f"can't run: no array can stand for '{type_}'", function) from None


def check_room_for_inputs(
    function: Operation, settings: Settings, shapes: Sequence[Shape] = ()
) -> None:
    """Raise `Exhausted` before any is made. Given `shapes` may be those of huge splats."""
    types = signature_of(function).inputs
    size = sum(
        prod(n for n in shape if n != DYNAMIC) * dtype_of(type_).itemsize
        for type_, shape in zip(types, shapes or map(declared_shape, types), strict=True)
    )
    if size > settings.max_memory:
        limit = spell_bytes(settings.max_memory)
        message = f"takes {spell_bytes(size)} of inputs, and the limit is {limit}; see --max-memory"
        raise Exhausted(message, function)


def _flat(types: Sequence[Type]) -> tuple[Type, ...]:
    nested = [_flat(each.members) if isinstance(each, TupleType) else (each,) for each in types]
    return tuple([each for group in nested for each in group])


def result_types(function: Operation) -> tuple[Type, ...]:
    """A tuple counts as its members."""
    return _flat(signature_of(function).results)


def _contents(results: Sequence[Any]) -> list[Array]:
    nested = [
        _contents(each) if isinstance(each, tuple) else [contents_of(each)] for each in results
    ]
    return [each for group in nested for each in group]


def _memref(m: Machine, function: Operation, position: int, data: Data) -> MemRef:
    type_ = signature_of(function).inputs[position]
    vector = vector_of(type_)
    memref = allocate(m, function, type_, data.shape[: data.ndim - len(vector)], Storage.ARGUMENT)
    memref.write(..., m.written_by(function, Array(data), position))
    if not m.settings.traces:
        memref.buffer.marks = None
    return memref


def call(m: Machine, function: Operation, inputs: Sequence[Data]) -> Outcome:
    """The inputs have their types' dtypes and shapes, and aren't changed. Raises a `Stop`.

    One array that is given for two memrefs of one type is one buffer.
    """
    types = signature_of(function).inputs
    shared: dict[tuple[int, Type], MemRef] = {}
    arguments: list[Array | MemRef] = []
    with deep_stack(), np.errstate(all="ignore"):
        try:
            for position, (type_, data) in enumerate(zip(types, inputs, strict=True)):
                if not isinstance(type_, ANY_MEMREF_KIND):
                    array = Array(data)
                    arguments.append(
                        m.written_by(function, array, position) if data.ndim else array
                    )
                    continue
                if (key := (id(data), type_)) not in shared:
                    shared[key] = _memref(m, function, position, data)
                arguments.append(shared[key])
            results = _contents(m.call(function, arguments))
            memrefs = {
                position: each.contents()
                for position, each in enumerate(arguments)
                if isinstance(each, MemRef) and each.buffer.ended_by is None
            }
        except RecursionError:
            raise Exhausted("nests calls and regions too deep", function) from None
        except Stop as stop:
            stop.op = stop.op or function
            raise
    return Outcome(results, memrefs, {})


def note_on_weights(program: Program, function: Operation, seed: int) -> str | None:
    count = len(program.elided_weights(function))
    weights = "1 elided weight is" if count == 1 else f"{count} elided weights are"
    return f"{weights} generated from seed {seed}" if count else None
