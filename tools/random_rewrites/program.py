"""Writes a program: `@main` makes the inputs, and `@test` computes with them and prints."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
"""Whatever the element type, the values are small whole numbers or infinities, and so exact."""

Sizes = Sequence[int | None]
"""None is a `?`."""

_PRINTERS = "func.func private @printI64(i64)\nfunc.func private @printNewline()\n"


def joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def shaped(kind: str, sizes: Sizes, element: str) -> str:
    return f"{kind}<{''.join(['?x' if size is None else f'{size}x' for size in sizes])}{element}>"


def literal(number: float, element: str) -> str:
    if np.isinf(number):
        return "0x7F800000" if number > 0 else "0xFF800000"
    return str(float(number) if element == "f32" else int(number))


class Program:
    """`expected` is what a run prints; None if a run-time check must stop it."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.flags: list[str] = []
        self.expected: list[float] | None = []
        self.may_be_refused = False
        self._main: list[str] = []
        self._test: list[str] = []
        self._arguments: list[tuple[str, str]] = []
        self._names = 0

    def text(self) -> str:
        names, types = ([pair[side] for pair in self._arguments] for side in (0, 1))
        parameters = joined(f"{name}: {type_}" for name, type_ in self._arguments)
        call = f"func.call @test({joined(names)}) : ({joined(types)}) -> ()"
        test, main = ("\n  ".join([*ops, "return"]) for ops in (self._test, [*self._main, call]))
        return (
            f"{_PRINTERS}func.func @test({parameters}) {{\n  {test}\n}}\n"
            f"func.func @main() {{\n  {main}\n}}\n"
        )

    # Random choices

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def size(self, largest: int = 4) -> int:
        return 0 if self.chance(0.07) else self.random.randint(1, largest)

    def array(self, shape: Sequence[int], choices: Sequence[float] = range(-9, 10)) -> Array:
        numbers = self.random.choices(choices, k=int(np.prod(shape)))
        return np.array(numbers, np.float64).reshape(shape)

    def partly_dynamic(self, shape: Sequence[int]) -> list[int | None]:
        share = self.random.choice([0, 0.5, 1])
        return [None if self.chance(share) else size for size in shape]

    # Ops

    def name(self) -> str:
        self._names += 1
        return f"%v{self._names}"

    def line(self, text: str) -> None:
        self._test.append(text)

    def value(self, text: str) -> str:
        self.line(f"{(name := self.name())} = {text}")
        return name

    def index(self, number: int) -> str:
        return self.value(f"arith.constant {number} : index")

    def argument(self, definition: str, type_: str) -> str:
        """A value that `@test` can't see through."""
        self._arguments.append((self._in_main(definition), type_))
        return self._arguments[-1][0]

    def _in_main(self, text: str) -> str:
        self._main.append(f"{(name := self.name())} = {text}")
        return name

    def hidden_index(self, number: int) -> str:
        return self.argument(f"arith.constant {number} : index", "index")

    def tensor(self, array: Array, sizes: Sizes, element: str) -> str:
        static, type_ = shaped("tensor", array.shape, element), shaped("tensor", sizes, element)
        made = self._in_main(_tensor_of(array, element))
        return self.argument(f"tensor.cast {made} : {static} to {type_}", type_)

    def memref(self, array: Array, sizes: Sizes, element: str) -> str:
        static, type_ = shaped("memref", array.shape, element), shaped("memref", sizes, element)
        made = self._in_main(f"memref.alloc() : {static}")
        for position in np.ndindex(array.shape):
            indices = joined(self._in_main(f"arith.constant {i} : index") for i in position)
            number = self._in_main(
                f"arith.constant {literal(array.item(position), element)} : {element}"
            )
            self._main.append(f"memref.store {number}, {made}[{indices}] : {static}")
        return self.argument(f"memref.cast {made} : {static} to {type_}", type_)

    @contextmanager
    def loops(self, sizes: Sequence[str]) -> Iterator[list[str]]:
        zero, one, variables = self.index(0), self.index(1), [self.name() for _ in sizes]
        for variable, size in zip(variables, sizes, strict=True):
            self.line(f"scf.for {variable} = {zero} to {size} step {one} {{")
        yield variables
        self.line("}" * len(sizes))

    def sizes_of(self, value: str, type_: str, rank: int) -> list[str]:
        kind = type_.partition("<")[0]
        return [self.value(f"{kind}.dim {value}, {self.index(d)} : {type_}") for d in range(rank)]

    # Printing

    def expect(self, numbers: Iterable[float]) -> None:
        if self.expected is not None:
            self.expected += numbers

    def print_scalar(self, value: str, element: str) -> None:
        """As the bits of a double."""
        if element == "index":
            value, element = self.value(f"arith.index_cast {value} : index to i32"), "i32"
        widen = "extf" if element == "f32" else "sitofp"
        wide = self.value(f"arith.{widen} {value} : {element} to f64")
        bits = self.value(f"arith.bitcast {wide} : f64 to i64")
        self.line(f"func.call @printI64({bits}) : (i64) -> ()")
        self.line("func.call @printNewline() : () -> ()")

    def print_all(self, value: str, type_: str, element: str, wanted: Array) -> None:
        """The sizes, then the elements."""
        sizes = self.sizes_of(value, type_, wanted.ndim)
        for size in sizes:
            self.print_scalar(size, "index")
        read = "tensor.extract" if type_.startswith("tensor") else "memref.load"
        with self.loops(sizes) as indices:
            self.print_scalar(self.value(f"{read} {value}[{joined(indices)}] : {type_}"), element)
        self.expect([*wanted.shape, *wanted.flat])


def _tensor_of(array: Array, element: str) -> str:
    def nested(part: Array) -> str:
        return f"[{joined(map(nested, part))}]" if part.ndim else literal(float(part), element)

    type_ = shaped("tensor", array.shape, element)
    if not array.size:
        return f"tensor.empty() : {type_}"
    return f"arith.constant dense<{nested(array)}> : {type_}"
