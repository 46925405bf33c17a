"""Random programs that allocate, alias, use and free buffers, run against a record of each."""

from random import Random

from tools.random_bounds.program import Program, Run, Step
from tools.random_bounds.values import condition

_TYPE = "memref<4xf32>"
_DEEPEST = 3


def buffer_program(random: Random) -> Program:
    program = Program(random)
    program.write(f"func.func private @same(%m: {_TYPE}) -> {_TYPE} {{ return %m : {_TYPE} }}")
    program.write(f"func.func private @release(%m: {_TYPE}) {{")
    releases = program.write(f"memref.dealloc %m : {_TYPE}")
    program.write(f"return }} func.func @main(%x: f32) -> {_TYPE} {{")
    _Buffers(program, releases).fill_function()
    return program


class _Buffers:
    """A run maps a memref's name to its buffer's number, and has `freed N` once that is freed.

    Buffers on the stack have negative numbers.
    """

    def __init__(self, program: Program, releases: int) -> None:
        self.program = program
        self.random = program.random
        self.releases = releases
        self.memrefs: list[str] = []

    def fill_function(self) -> None:
        for _ in range(self.random.randint(2, 3)):
            self._allocate()
        self._statements(0, self.random.randint(2, 6))
        result = self._pick()
        line = self.program.write(f"return {result} : {_TYPE} }}")
        self.program.steps.append(
            lambda run: run.judge(line, run[result] > 0 and f"freed {run[result]}" not in run)
        )

    def _pick(self) -> str:
        return self.random.choice(self.memrefs)

    def _statements(self, depth: int, count: int) -> None:
        for _ in range(count):
            if depth < _DEEPEST and self.random.random() < 0.35:
                self.random.choice([self._loop, self._branch])(depth + 1)
            else:
                plain = [self._allocate, self._alias, self._alias, self._use, self._use, self._free]
                self.random.choice(plain)()

    def _block(self, depth: int, *arguments: str) -> tuple[list[Step], str]:
        """Its steps, and a memref that it could yield."""
        scope = len(self.memrefs)
        with self.program.block(*arguments) as steps:
            self._statements(depth, self.random.randint(1, 3))
        last = self._pick()
        del self.memrefs[scope:]
        return steps, last

    def _allocate(self) -> None:
        def fresh_buffer(run: Run) -> int:
            run["buffers"] = run.get("buffers", 0) + 1
            return run["buffers"]

        if self.random.random() < 0.1:
            name = self.program.define(f"memref.alloca() : {_TYPE}", lambda run: -fresh_buffer(run))
        else:
            name = self.program.define(f"memref.alloc() : {_TYPE}", fresh_buffer)
        self.memrefs.append(name)

    def _alias(self) -> None:
        program, a, b = self.program, self._pick(), self._pick()
        if self.random.random() < 0.3:
            flag = condition(program)
            text = f"arith.select {flag}, {a}, {b} : {_TYPE}"
            self.memrefs.append(program.define(text, lambda run: run[a if run[flag] else b]))
            return
        layout = "offset: [0], sizes: [4], strides: [1]"
        forms = [
            f"memref.cast {a} : {_TYPE} to {_TYPE}",
            f"memref.subview {a}[0] [4] [1] : {_TYPE} to {_TYPE}",
            f"memref.reinterpret_cast {a} to {layout} : {_TYPE} to {_TYPE}",
            f"func.call @same({a}) : ({_TYPE}) -> {_TYPE}",
        ]
        self.memrefs.append(program.define(self.random.choice(forms), lambda run: run[a]))

    def _use(self) -> None:
        program, name = self.program, self._pick()
        forms = [
            f"{program.fresh()} = affine.load {name}[1] : {_TYPE}",
            f"affine.store %x, {name}[2] : {_TYPE}",
            f"linalg.fill ins(%x : f32) outs({name} : {_TYPE})",
        ]
        line = program.write(self.random.choice(forms))
        program.steps.append(lambda run: run.judge(line, f"freed {run[name]}" not in run))

    def _free(self) -> None:
        name = self._pick()
        if self.random.random() < 0.2:
            self.program.write(f"func.call @release({name}) : ({_TYPE}) -> ()")
            line = self.releases
        else:
            line = self.program.write(f"memref.dealloc {name} : {_TYPE}")

        def free(run: Run) -> None:
            run.judge(line, run[name] > 0 and f"freed {run[name]}" not in run)
            run[f"freed {run[name]}"] = 1

        self.program.steps.append(free)

    def _loop(self, depth: int) -> None:
        program, counter = self.program, self.program.fresh()
        span = self.random.randint(0, 1), self.random.randint(1, 6), self.random.randint(1, 2)
        program.write(
            "scf.for {} = {} to {} step {} {{".format(counter, *map(program.constant, span))
        )
        body, _ = self._block(depth, counter)
        program.write("}")

        def repeat(run: Run) -> None:
            for number in range(*span):
                run[counter] = number
                run.perform(body)

        program.steps.append(repeat)

    def _branch(self, depth: int) -> None:
        program, flag, result = self.program, condition(self.program), self.program.fresh()
        program.write(f"{result} = scf.if {flag} -> {_TYPE} {{")
        arms = []
        for ending in ("} else {", "}"):
            arms.append(self._block(depth))
            program.write(f"scf.yield {arms[-1][1]} : {_TYPE} {ending}")
        self.memrefs.append(result)

        def choose(run: Run) -> None:
            steps, yielded = arms[not run[flag]]
            run.perform(steps)
            run[result] = run[yielded]

        program.steps.append(choose)
