"""Judge the rules on pad values and undefined elements by running random programs.

A program moves a matrix through pads, insertions, slices, reshapes, packs and vectors, and ends in
a maximum. One of its fillers is suspect: 0.0 or undefined. The others are -inf.
"""

import random
import subprocess
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import click
import numpy as np

import padopt

RULES = ("wrong-pad-value", "uninitialized-read")
_SIDE = 12


class _Matrix(NamedTuple):
    name: str
    shape: Sequence[int]

    @property
    def type(self) -> str:
        return _type(self.shape)

    def __str__(self) -> str:
        return f"{self.name} : {self.type}"


def _type(shape: Sequence[int], kind: str = "tensor") -> str:
    return f"{kind}<{''.join(f'{size}x' for size in shape)}f32>"


class _Program:
    def __init__(self, seed: int, is_undefined: bool) -> None:
        self._random = random.Random(seed)
        self._is_undefined = is_undefined
        self._fillers = iter(["%suspect"] if seed % 5 else ["%least", "%suspect"])
        self._lines: list[str] = []

    def text(self) -> str:
        """With `FILLER` for the op that gives the suspect filler."""
        growing = [self._pad, self._surround, self._pack, self._vector]
        others = [self._insert, self._insert, self._slice, self._transpose, self._reshape]
        value = self._random.choice(growing)(self._data(self._sizes([1, 1], [4, 4])))
        for step in self._random.choices([*growing, *others, *others, self._double], k=3):
            if max(value.shape) <= _SIDE:
                value = step(value)
        value = self._peak(value)
        if self._random.random() < 0.5:
            value = self._slice(value)
        return "\n".join(
            [
                f"func.func @f(%x: {_type([_SIDE] * 2)}) -> {value.type} {{",
                "%suspect = FILLER : f32",
                "%least = arith.constant 0xFF800000 : f32",
                *self._lines,
                f"return {value}\n}}",
            ]
        )

    def _add(self, shape: Sequence[int], op: str) -> _Matrix:
        """`RESULT` stands for the result's type."""
        value = _Matrix(f"%v{len(self._lines)}", shape)
        self._lines.append(f"{value.name} = {op.replace('RESULT', value.type)}")
        return value

    def _sizes(self, least: Sequence[int], most: Sequence[int]) -> list[int]:
        return [self._random.randint(a, b) for a, b in zip(least, most, strict=True)]

    def _filler(self) -> str:
        return next(self._fillers, "%least")

    def _empty(self, shape: Sequence[int]) -> _Matrix:
        return self._add(shape, "tensor.empty() : RESULT")

    def _filled(self, shape: Sequence[int], filler: str) -> _Matrix:
        empty = self._empty(shape)
        if self._is_undefined and filler == "%suspect":
            return empty
        return self._add(shape, f"linalg.fill ins({filler} : f32) outs({empty}) -> RESULT")

    def _data(self, shape: Sequence[int]) -> _Matrix:
        whole = _type([_SIDE] * 2)
        return self._add(shape, f"tensor.extract_slice %x[0, 0] {shape} [1, 1] : {whole} to RESULT")

    def _place(self, shape: Sequence[int]) -> tuple[str, list[int]]:
        """Often all of a dimension, or every other element, so that insertions cover a whole."""
        rows = []
        for size in shape:
            stride = self._random.choice([1, 1, 2])
            offset = self._random.choice([0, min(1, size - 1), self._random.randrange(size)])
            most = (size - offset - 1) // stride + 1
            rows.append(
                (offset, self._random.choice([most, self._random.randint(1, most)]), stride)
            )
        offsets, sizes, strides = map(list, zip(*rows, strict=True))
        return f"{offsets} {sizes} {strides}", sizes

    def _pad(self, value: _Matrix) -> _Matrix:
        low, high = self._sizes([0, 0], [1, 1]), self._sizes([0, 0], [2, 2])
        body = f"{{ ^bb0(%i: index, %j: index): tensor.yield {self._filler()} : f32 }}"
        shape = list(map(sum, zip(low, value.shape, high, strict=True)))
        return self._add(
            shape, f"tensor.pad {value.name} low{low} high{high} {body} : {value.type} to RESULT"
        )

    def _surround(self, value: _Matrix) -> _Matrix:
        low, strides = self._sizes([0, 0], [1, 1]), self._random.choices([1, 1, 2], k=2)
        ends = [a + (n - 1) * s + 1 for a, n, s in zip(low, value.shape, strides, strict=True)]
        whole = self._filled(self._sizes(ends, [end + 1 for end in ends]), self._filler())
        return self._put(value, whole, f"{low} {value.shape} {strides}")

    def _put(self, part: _Matrix, whole: _Matrix, place: str) -> _Matrix:
        op = f"tensor.insert_slice {part.name} into {whole.name}{place} : {part.type} into RESULT"
        return self._add(whole.shape, op)

    def _insert(self, value: _Matrix) -> _Matrix:
        place, sizes = self._place(value.shape)
        return self._put(self._data(sizes), value, place)

    def _slice(self, value: _Matrix) -> _Matrix:
        place, sizes = self._place(value.shape)
        return self._add(
            sizes, f"tensor.extract_slice {value.name}{place} : {value.type} to RESULT"
        )

    def _transpose(self, value: _Matrix) -> _Matrix:
        empty = self._empty(value.shape[::-1])
        op = f"linalg.transpose ins({value}) outs({empty}) permutation = [1, 0]"
        return self._add(empty.shape, op)

    def _collapse(self, value: _Matrix, groups: list[list[int]]) -> _Matrix:
        shape = [prod(value.shape[dim] for dim in group) for group in groups]
        op = f"tensor.collapse_shape {value.name} {groups} : {value.type} into RESULT"
        return self._add(shape, op)

    def _reshape(self, value: _Matrix) -> _Matrix:
        flat, count = self._collapse(value, [[0, 1]]), prod(value.shape)
        rows = self._random.choice([n for n in range(1, count + 1) if count % n == 0])
        shape = [rows, count // rows]
        op = f"tensor.expand_shape {flat.name} [[0, 1]] output_shape {shape}"
        return self._add(shape, f"{op} : {flat.type} into RESULT")

    def _pack(self, value: _Matrix) -> _Matrix:
        dim, tile = self._random.randrange(2), self._random.randint(2, 4)
        outer = [-(-size // tile) if d == dim else size for d, size in enumerate(value.shape)]
        empty = self._empty([*outer, tile])
        op = f"linalg.pack {value.name} padding_value({self._filler()} : f32)"
        op += f" inner_dims_pos = [{dim}] inner_tiles = [{tile}] into {empty.name}"
        packed = self._add(empty.shape, f"{op} : {value.type} -> RESULT")
        return self._collapse(packed, self._random.choice([[[0, 1], [2]], [[0], [1, 2]]]))

    def _vector(self, value: _Matrix) -> _Matrix:
        lanes = self._sizes([1, 1], [size + 2 for size in value.shape])
        vector, filler = _type(lanes, "vector"), self._filler()
        zero = self._add([], "arith.constant 0 : index").name
        op = f"vector.transfer_read {value.name}[{zero}, {zero}], {filler} : {value.type}, {vector}"
        read = self._add([], op)
        whole = self._filled(self._sizes(value.shape, [n + 2 for n in value.shape]), "%least")
        op = f"vector.transfer_write {read.name}, {whole.name}[{zero}, {zero}] : {vector}, RESULT"
        return self._add(whole.shape, op)

    def _double(self, value: _Matrix) -> _Matrix:
        inputs = f"{value.name}, {value.name} : RESULT, RESULT"
        op = f"linalg.add ins({inputs}) outs({self._empty(value.shape)}) -> RESULT"
        return self._add(value.shape, op)

    def _peak(self, value: _Matrix) -> _Matrix:
        dim = self._random.randrange(2)
        start = self._filled([value.shape[1 - dim]], "%least")
        op = f"linalg.reduce {{ arith.maximumf }} ins({value}) outs({start}) dimensions = [{dim}]"
        return self._add(start.shape, op)


def judge(seed: int, passes: Sequence[str] = ()) -> tuple[str, str, str]:
    """The rule at stake, the outcome, and the program.

    A finding is `false` if the filler reaches no result. One is `missed` only if the filler spoils
    a maximum of real data, since a row of nothing but padding is as it was meant to be.
    """
    is_undefined = seed % 2 == 1
    template, rule = _Program(seed, is_undefined).text(), RULES[is_undefined]
    text = template.replace("FILLER", "ub.poison" if is_undefined else "arith.constant 0.0")
    (result,) = padopt.parse(text).run("f", np.full((_SIDE, _SIDE), -1, np.float32))
    reached = np.ma.filled(result, 0) == 0
    neutral = _Program(seed, False).text().replace("FILLER", "arith.constant 0xFF800000")
    (right,) = padopt.parse(neutral).run("f", np.full((_SIDE, _SIDE), -1, np.float32))
    if passes:
        run = subprocess.run(["mlir-opt-22", *passes], input=text, text=True, capture_output=True)
        if not (text := run.stdout):
            return rule, "not lowered", text
    if padopt.lint(text):
        return rule, "found" if reached.any() else "false", text
    return rule, "missed" if (reached & np.isfinite(right)).any() else "clean", text


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--count", default=2000, show_default=True, help="How many programs to try.")
@click.option("--seed", default=1, show_default=True, help="The first program's seed.")
@click.argument("passes", nargs=-1)
def main(count: int, seed: int, passes: tuple[str, ...]) -> None:
    """Fail on any false finding. PASSES are flags with which mlir-opt-22 lowers each program."""
    totals: dict[str, Counter[str]] = {rule: Counter() for rule in RULES}
    for number in range(seed, seed + count):
        rule, outcome, text = judge(number, passes)
        totals[rule][outcome] += 1
        if outcome == "false":
            click.echo(f"// {number}: a false finding of {rule}\n{text}")
    for rule, total in totals.items():
        click.echo(f"{rule}: {dict(sorted(total.items()))}")
    raise SystemExit(any(total["false"] for total in totals.values()))


if __name__ == "__main__":
    main()
