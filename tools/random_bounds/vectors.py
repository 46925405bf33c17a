"""Random vector loads, stores, transfers and positions, judged lane by lane."""

from itertools import product

from tools.random_bounds.nests import Nest
from tools.random_bounds.program import Run, dim_list
from tools.random_bounds.values import index


class VectorNest(Nest):
    def statement(self) -> None:
        self.random.choice([self._plain, self._masked, self._transfer, self._position])()

    def _vector(self, lanes: list[int]) -> tuple[str, str]:
        type_ = f"vector<{''.join(f'{count}x' for count in lanes)}f32>"
        return self.program.define(f"arith.constant dense<0.0> : {type_}", lambda run: 0), type_

    def _mask(self, lanes: list[int]) -> tuple[str, str, list[str]]:
        """Its name, its type, and how many lanes are on in each dimension."""
        program, type_ = self.program, f"vector<{''.join(f'{count}x' for count in lanes)}i1>"
        if self.random.random() < 0.3:
            numbers = [self.random.randint(1, count) for count in lanes]
            counts, text = list(map(program.constant, numbers)), f"constant_mask {numbers}"
        else:
            counts = [index(program) for _ in lanes]
            text = f"create_mask {', '.join(counts)}"
        return program.define(f"vector.{text} : {type_}", lambda run: 0), type_, counts

    def _scratch(self) -> str:
        """A buffer of the same size, which no other iteration could race for."""
        size = self.extent * ("?" in self.buffer)
        return self.program.define(f"memref.alloc({size}) : {self.buffer}", lambda run: 0)

    def _judge_run(self, line: int, start: str, lanes: int, count: str | None) -> None:
        def check(run: Run) -> None:
            on = range(lanes if count is None else min(lanes, run[count]))
            run.judge(line, all(0 <= run[start] + lane < run[self.extent] for lane in on))

        self.program.steps.append(check)

    def _plain(self) -> None:
        program, lanes = self.program, self.random.choice([1, 2, 4, 8])
        start, (vector, type_) = index(program), self._vector([lanes])
        op = self.random.choice([f"{program.fresh()} = vector.load", f"vector.store {vector},"])
        line = program.write(f"{op} {self._scratch()}[{start}] : {self.buffer}, {type_}")
        self._judge_run(line, start, lanes, None)

    def _masked(self) -> None:
        program, lanes = self.program, self.random.choice([2, 4, 8])
        start, (vector, type_) = index(program), self._vector([lanes])
        mask, mask_type, (count,) = self._mask([lanes])
        text = f"{self._scratch()}[{start}], {mask}, {vector} : {self.buffer}, {mask_type}, {type_}"
        load = f"{program.fresh()} = vector.maskedload {text} into {type_}"
        line = program.write(self.random.choice([load, f"vector.maskedstore {text}"]))
        self._judge_run(line, start, lanes, count)

    def _transfer(self) -> None:
        """On a grid of its own, with the vector's dimensions along some of the grid's."""
        program, random = self.program, self.random
        sizes = [random.randint(4, 24) for _ in range(random.randint(1, 3))]
        dims = random.sample(range(len(sizes)), random.randint(1, min(len(sizes), 2)))
        lanes = {dim: random.randint(1, 5) for dim in dims}
        claimed = {dim: random.random() < 0.6 for dim in dims}
        grid_type = f"memref<{''.join(f'{size}x' for size in sizes)}f32>"
        grid = program.define(f"memref.alloc() : {grid_type}", lambda run: 0)
        starts = [index(program) if random.random() < 0.6 else program.constant(0) for _ in sizes]
        vector, type_ = self._vector(list(lanes.values()))
        counts, masking = {}, ""
        if random.random() < 0.4:
            mask, _, names = self._mask([lanes[dim] for dim in sorted(dims)])
            counts, masking = dict(zip(sorted(dims), names, strict=True)), f", {mask}"
        map_ = f"({dim_list(len(sizes))}) -> ({', '.join(f'd{dim}' for dim in dims)})"
        flags = str(list(claimed.values())).lower()
        rest = f"{masking} {{in_bounds = {flags}, permutation_map = affine_map<{map_}>}}"
        place = f"{grid}[{', '.join(starts)}]"
        filler = program.define("arith.constant 0.0 : f32", lambda run: 0)
        read = f"{program.fresh()} = vector.transfer_read {place}, {filler}{rest}"
        write = f"vector.transfer_write {vector}, {place}{rest} : {type_}, {grid_type}"
        line = program.write(random.choice([f"{read} : {grid_type}, {type_}", write]))

        def check(run: Run) -> None:
            is_fine = True
            for lane in product(*[range(lanes.get(dim, 1)) for dim in range(len(sizes))]):
                if all(lane[dim] < run[count] for dim, count in counts.items()):
                    for dim, size in enumerate(sizes):
                        at = run[starts[dim]] + lane[dim]
                        is_fine &= at >= 0 and (at < size or not claimed.get(dim, True))
            run.judge(line, is_fine)

        program.steps.append(check)

    def _position(self) -> None:
        program, lanes = self.program, self.random.randint(2, 16)
        at, (vector, type_) = index(program), self._vector([lanes])
        name = program.fresh()
        line = program.write(f"{name} = vector.extract {vector}[{at}] : f32 from {type_}")
        program.write(f"vector.print {name} : f32")  # poison does no harm until it is used
        # Position -1 asks for poison.
        program.steps.append(lambda run: run.judge(line, -1 <= run[at] < lanes))
