"""Random parallel loops. Every iteration's reads and writes are listed, and compared in pairs."""

from collections.abc import Callable, Hashable
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from tools.random_bounds.program import Program, Run, Step, dim_list
from tools.random_bounds.values import condition, index

_SIZE = 64
_TYPE = f"memref<{_SIZE}xindex>"


class _Access(NamedTuple):
    iteration: tuple[int, ...]
    line: int
    value: Hashable = None  # None for a read


def parallel_loop(random: Random) -> Program:
    return _Loop(Program(random)).build()


class _Loop:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.random = program.random
        self.counters = [program.fresh() for _ in range(self.random.choice([1, 1, 2]))]
        self.accesses: dict[int, list[_Access]] = {}

    def build(self) -> Program:
        program, random = self.program, self.random
        program.write(
            f"func.func @race(%out: {_TYPE}, %in: {_TYPE}, %counts: memref<{_SIZE}xi32>) {{"
        )
        spans = [
            (random.randint(0, 1), random.randint(1, 8), random.randint(1, 3))
            for _ in self.counters
        ]
        name = random.choice(["scf.parallel", "scf.forall", "affine.parallel"])
        spell = str if name == "affine.parallel" else program.constant
        lists = [
            ", ".join(spell(number) for number in column) for column in zip(*spans, strict=True)
        ]
        program.write(
            "{} ({}) = ({}) to ({}) step ({}) {{".format(name, ", ".join(self.counters), *lists)
        )
        body = self._block(random.randint(1, 2), *self.counters)
        program.write("} return }")

        def run_all(run: Run) -> None:
            for iteration in product(*[range(*span) for span in spans]):
                run.update(zip(self.counters, iteration, strict=True))
                run.perform(body)
            for accesses in self.accesses.values():
                _judge(run, accesses)

        program.steps.append(run_all)
        return program

    def _block(self, count: int, *arguments: str) -> list[Step]:
        kinds = [self._store] * 5 + [self._load, self._atomic, self._guard, self._inner_loop]
        with self.program.block(*arguments) as steps:
            for _ in range(count):
                self.random.choice(kinds)()
        return steps

    def _guard(self) -> None:
        flag = condition(self.program)
        self.program.write(f"scf.if {flag} {{")
        then = self._block(1)
        self.program.write("}")
        self.program.steps.append(lambda run: run.perform(then if run[flag] else []))

    def _inner_loop(self) -> None:
        program, counter, count = self.program, self.program.fresh(), self.random.randint(1, 4)
        program.write(f"affine.for {counter} = 0 to {count} {{")
        body = self._block(1, counter)
        program.write("}")

        def repeat(run: Run) -> None:
            for number in range(count):
                run[counter] = number
                run.perform(body)

        program.steps.append(repeat)

    def _index(self) -> str:
        """In bounds, and often with a stride for each counter, as tiled code has."""
        program, names = self.program, list(self.program.names)
        if self.random.random() < 0.5:
            strides, offset = (
                [self.random.choice([1, 2, 4, 8]) for _ in names],
                self.random.randint(0, 2),
            )
            total = " + ".join(f"d{dim} * {stride}" for dim, stride in enumerate(strides))
            map_ = f"affine_map<({dim_list(len(names))}) -> ({total} + {offset})>"
            at = program.define(
                f"affine.apply {map_}({', '.join(names)})",
                lambda run: offset + sum(run[n] * s for n, s in zip(names, strides, strict=True)),
            )
        else:
            at = index(program)
        text = f"arith.remui {at}, {program.constant(_SIZE)} : index"
        return program.define(text, lambda run: run[at] % _SIZE)

    def _record(self, line: int, at: str, value: Callable[[Run], Hashable]) -> None:
        def record(run: Run) -> None:
            run.judge(line, True)
            iteration = tuple(run[counter] for counter in self.counters)
            self.accesses.setdefault(run[at], []).append(_Access(iteration, line, value(run)))

        self.program.steps.append(record)

    def _load(self) -> None:
        at = self._index()
        line = self.program.write(f"{self.program.fresh()} = memref.load %out[{at}] : {_TYPE}")
        self._record(line, at, lambda run: None)

    def _store(self) -> None:
        """It stores a number, or an element of `%in`, all of which differ from any other value."""
        program, at, is_loaded = self.program, self._index(), self.random.random() < 0.5
        number = stored = self._index() if is_loaded else index(program)
        if is_loaded:
            stored = program.define(f"memref.load %in[{number}] : {_TYPE}", lambda run: 0)
        line = program.write(f"memref.store {stored}, %out[{at}] : {_TYPE}")
        self._record(line, at, lambda run: (is_loaded, run[number]))

    def _atomic(self) -> None:
        program, at = self.program, self._index()
        one = program.define("arith.constant 1 : i32", lambda run: 1)
        types = f"(i32, memref<{_SIZE}xi32>) -> i32"
        program.write(f"{program.fresh()} = memref.atomic_rmw addi {one}, %counts[{at}] : {types}")


def _judge(run: Run, accesses: list[_Access]) -> None:
    """Of the accesses to one element, in the order of the text within an iteration."""
    for a, b in combinations(accesses, 2):
        if a.iteration == b.iteration or a.value == b.value:
            continue
        for write, other in ((a, b), (b, a)):
            # A read can't tell this write from an equal one that its own iteration made before it.
            own = [
                each
                for each in accesses[: accesses.index(other)]
                if each.iteration == other.iteration
            ]
            is_hidden = other.value is None and any(each.value == write.value for each in own)
            if write.value is not None and not is_hidden:
                run.judge(write.line, False)
