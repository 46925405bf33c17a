"""Random divisions and shifts."""

from tools.random_bounds.nests import Nest
from tools.random_bounds.program import Run
from tools.random_bounds.values import condition, index, operand

_DIVISIONS = "divsi divui remsi remui floordivsi ceildivsi ceildivui"


class ArithmeticNest(Nest):
    def statement(self) -> None:
        self.random.choice([self._divide, self._shift])()

    def _divide(self) -> None:
        program, random = self.program, self.random
        a, b = operand(program), index(program)
        forms = [
            f"arith.{random.choice(_DIVISIONS.split())} {a}, {b} : index",
            f"index.{random.choice(['divs', 'divu', 'rems', 'remu', 'floordivs'])} {a}, {b}",
        ]
        if random.random() < 0.2:  # a symbol can't vary with a loop
            b, word = program.constant(random.randint(0, 3)), random.choice(["mod", "floordiv"])
            forms = [f"affine.apply affine_map<(d0)[s0] -> (d0 {word} s0)>({a})[{b}]"]
        line = program.write(f"{program.fresh()} = {random.choice(forms)}")
        program.steps.append(lambda run: run.judge(line, run[b] != 0))

    def _shift(self) -> None:
        """The result is stored, or is added to and stored, or a select may drop it first."""
        program, random = self.program, self.random
        width, wide = random.choice([8, 8, 16]), index(program)
        type_, result = f"i{width}", program.fresh()
        amount = program.define(
            f"arith.index_cast {wide} : index to {type_}", lambda run: run[wide] % (1 << width)
        )
        name = random.choice(["shli", "shrui", "shrsi"])
        line = program.write(f"{result} = arith.{name} {amount}, {amount} : {type_}")
        if random.random() < 0.3:
            result = program.define(f"arith.addi {result}, {amount} : {type_}", lambda run: 0)
        flag, is_kept_if = (
            condition(program) if random.random() < 0.5 else None,
            random.randint(0, 1),
        )
        if flag:
            arms = ", ".join([result, amount] if is_kept_if else [amount, result])
            result = program.define(f"arith.select {flag}, {arms} : {type_}", lambda run: 0)
        cell = program.define(f"memref.alloc() : memref<{type_}>", lambda run: 0)
        program.write(f"memref.store {result}, {cell}[] : memref<{type_}>")

        def check(run: Run) -> None:
            is_used = flag is None or run[flag] == is_kept_if
            run.judge(line, run[amount] < width or not is_used)

        program.steps.append(check)
