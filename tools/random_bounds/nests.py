"""Random loop nests, with guards, around loads and subviews."""

from random import Random

from tools.random_bounds.program import Program, Run, Step, Stopped, affine_expression, dim_list
from tools.random_bounds.values import condition, index, operand

_DEEPEST = 4


def loop_nest(random: Random, kind: "type[Nest]") -> Program:
    """The buffer's size is static, or given by a call, or an input."""
    program = Program(random)
    size, source = random.randint(4, 24), random.choice(["type", "type", "type", "call", "input"])
    buffer = f"memref<{size if source == 'type' else '?'}xf32>"
    program.write(f"func.func {'private ' * (source == 'call')}@nest(%buffer: {buffer}) {{")
    zero = program.constant(0)
    extent = program.define(
        f"memref.dim %buffer, {zero} : {buffer}", lambda run: run.get("%input", size)
    )
    program.unknown = "%input" if source == "input" else None
    nest = kind(program, buffer, extent)
    random.choice([nest.affine_loop] * 3 + [nest.loop] * 6 + [nest.branching_loop])(1)
    program.write("return }")
    if source == "call":
        program.write(f"func.func @main(%whole: memref<{size}xf32>) {{")
        program.write(f"%cast = memref.cast %whole : memref<{size}xf32> to {buffer}")
        program.write(f"call @nest(%cast) : ({buffer}) -> () return }}")
    return program


class Nest:
    """Other kinds of program put their own ops in place of the accesses."""

    def __init__(self, program: Program, buffer: str, extent: str) -> None:
        self.program = program
        self.random = program.random
        self.buffer = buffer
        self.extent = extent

    def _body(self, depth: int, *arguments: str) -> list[Step]:
        random, program = self.random, self.program
        with program.block(*arguments) as steps:
            for _ in range(random.randint(1, 2)):
                if random.random() < 0.3:
                    program.names.append(index(program))
                if random.random() < 0.02:
                    self._assertion()
                if depth < _DEEPEST and random.random() < 0.55:
                    nested = [self.loop] * 8 + [self._guard] * 8 + [self._unseen_guard]
                    random.choice(nested)(depth + 1)
                else:
                    self.statement()
        return steps

    def statement(self) -> None:
        self.random.choice([self._load, self._load, self._subview])()

    def _bound(self, least: int, most: int) -> str:
        program, choice = self.program, self.random.random()
        if choice < 0.2 and program.names:
            # Clamped, so that brute force ends.
            value, low, high = operand(program), program.constant(-4), program.constant(24)
            text = f"arith.minsi {value}, {high} : index"
            capped = program.define(text, lambda run: min(run[value], 24))
            text = f"arith.maxsi {capped}, {low} : index"
            return program.define(text, lambda run: max(run[capped], -4))
        return program.constant(self.random.randint(least, most))

    def loop(self, depth: int) -> None:
        program, random = self.program, self.random
        to_size = depth == 1 and random.random() < 0.5
        bounds = self._bound(0, 2), self.extent if to_size else self._bound(0, 18 - 3 * depth)
        step, counter = program.constant(random.choice([1, 1, 1, 2, 3, 4, 8])), program.fresh()
        form = random.choice(
            [
                "scf.for {} = {} to {} step {} {{",
                "scf.for {} = {} to {} step {} {{",
                "scf.parallel ({}) = ({}) to ({}) step ({}) {{",
                "scf.forall ({}) = ({}) to ({}) step ({}) {{",
            ]
        )
        program.write(form.format(counter, *bounds, step))
        body = self._body(depth, counter)
        program.write("}")

        def repeat(run: Run) -> None:
            for number in range(run[bounds[0]], run[bounds[1]], run[step]):
                run[counter] = number
                run.perform(body)

        program.steps.append(repeat)

    def branching_loop(self, depth: int) -> None:
        """A counted loop of `cf` branches, and a statement that follows it."""
        program, random = self.program, self.random
        first, limit = self._bound(0, 2), random.choice([self.extent, self._bound(0, 18)])
        step, counter = program.constant(random.choice([1, 1, 2, 3, 8])), program.fresh()
        predicate = random.choice(["slt", "slt", "sle"])
        program.write(f"cf.br ^test({first} : index) ^test({counter}: index):")
        program.write(f"%more = arith.cmpi {predicate}, {counter}, {limit} : index")
        program.write("cf.cond_br %more, ^body, ^end ^body:")
        body = self._body(depth, counter)
        program.write(f"%next = arith.addi {counter}, {step} : index")
        program.write("cf.br ^test(%next : index) ^end:")

        def repeat(run: Run) -> None:
            run[counter] = run[first]
            while run[counter] < run[limit] + (predicate == "sle"):
                run.perform(body)
                run[counter] += run[step]

        program.steps.append(repeat)
        program.names.append(counter)
        self.statement()

    def affine_loop(self, depth: int) -> None:
        """Two affine loops, the inner one with bounds that depend on the outer, and a guard."""
        program, random = self.program, self.random
        outer, inner = program.fresh(), program.fresh()
        rows, cap, step = random.randint(0, 12), random.randint(1, 14), random.randint(1, 4)
        limit_text, limit = affine_expression(random, 1)
        test_text, test = affine_expression(random, 2)
        relation, shift = random.choice([">=", ">=", "=="]), random.randint(0, 5)
        program.write(f"affine.for {outer} = 0 to {rows} step {step} {{")
        limits = f"affine_map<(d0) -> ({limit_text}, {cap})>({outer})"
        program.write(f"affine.for {inner} = 0 to min {limits} {{")
        domain = f"affine_set<({dim_list(2)}) : ({test_text} - {shift} {relation} 0)>"
        program.write(f"affine.if {domain}({outer}, {inner}) {{")
        then = self._body(depth + 2, outer, inner)
        program.write("} else {")
        otherwise = self._body(depth + 2, outer, inner)
        program.write("}}}")

        def repeat(run: Run) -> None:
            for i in range(0, rows, step):
                for j in range(min(limit(i), cap)):
                    run[outer], run[inner], gap = i, j, test(i, j) - shift
                    run.perform(then if gap == 0 or (gap > 0 and relation == ">=") else otherwise)

        program.steps.append(repeat)

    def _guard(self, depth: int) -> None:
        program, flag = self.program, condition(self.program)
        program.write(f"scf.if {flag} {{")
        then, otherwise = self._body(depth), []
        if self.random.random() < 0.3:
            program.write("} else {")
            otherwise = self._body(depth)
        program.write("}")
        program.steps.append(lambda run: run.perform(then if run[flag] else otherwise))

    def _unseen_guard(self, depth: int) -> None:
        """It never passes, so any error under it is a false alarm."""
        program, tested = self.program, operand(self.program)
        flag = program.define(f'"test.never"({tested}) : (index) -> i1', lambda run: 0)
        program.write(f"scf.if {flag} {{")
        self._body(depth)
        program.write("}")

    def _assertion(self) -> None:
        flag = condition(self.program)
        self.program.write(f'cf.assert {flag}, "stop"')

        def check(run: Run) -> None:
            if not run[flag]:
                raise Stopped

        self.program.steps.append(check)

    def _load(self) -> None:
        program, at = self.program, index(self.program)
        line = program.write(f"{program.fresh()} = memref.load %buffer[{at}] : {self.buffer}")
        program.steps.append(lambda run: run.judge(line, 0 <= run[at] < run[self.extent]))

    def _subview(self) -> None:
        program, random = self.program, self.random
        offset, size = index(program), program.constant(random.randint(0, 6))
        stride = program.constant(random.choice([1, 1, 1, 2, -1]))
        line = program.write(
            f"{program.fresh()} = memref.subview %buffer[{offset}] [{size}] [{stride}] "
            f": {self.buffer} to memref<?xf32, strided<[?], offset: ?>>"
        )

        def check(run: Run) -> None:
            touched = [run[offset] + run[stride] * each for each in range(run[size])]
            starts_by_the_end = 0 <= run[offset] <= run[self.extent]
            run.judge(line, starts_by_the_end and all(0 <= at < run[self.extent] for at in touched))

        program.steps.append(check)
