"""Random indexing maps and pads, with their sizes hidden behind casts and arithmetic."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random

from tools.random_bounds.program import Program, affine_expression, dim_list


def _type(sizes: Sequence[int | str], kind: str = "tensor") -> str:
    return f"{kind}<{''.join(f'{size}x' for size in sizes)}f32>"


def _disguised(program: Program, name: str, sizes: Sequence[int], kind: str = "tensor") -> str:
    """Cast the argument `name` to `name_cast`, with a dynamic first size at least."""
    shown = ["?", *[program.random.choice(["?", str(size)]) for size in sizes[1:]]]
    program.write(
        f"{name}_cast = {kind}.cast {name} : {_type(sizes, kind)} to {_type(shown, kind)}"
    )
    return _type(shown, kind)


def indexing_map(random: Random) -> Program:
    program = Program(random)
    loops = [random.choice([0, *range(1, 8), *range(1, 8)]) for _ in range(random.randint(1, 3))]
    results = [affine_expression(random, len(loops), 3) for _ in range(random.randint(1, 2))]
    results = [each for each in results if not _is_lone_loop(each[1], len(loops))]
    results = results or [("d0 + 1", lambda *point: point[0] + 1)]
    points = list(product(*map(range, loops)))
    used = [[function(*point) for point in points] for _, function in results]
    sizes = [max(1, max(indices, default=3) + random.choice([1, 1, 1, 0, 2])) for indices in used]
    program.write(f"func.func @map(%a: {_type(sizes)}, %b: {_type(loops)}) {{")
    source, output = _disguised(program, "%a", sizes), _disguised(program, "%b", loops)
    dims = dim_list(len(loops))
    maps = f"affine_map<({dims}) -> ({', '.join(text for text, _ in results)})>"
    iterators = ", ".join(['"parallel"'] * len(loops))
    line = program.write(
        f"%r = linalg.generic {{indexing_maps = [{maps}, affine_map<({dims}) -> ({dims})>], "
        f"iterator_types = [{iterators}]}} ins(%a_cast : {source}) outs(%b_cast : {output}) {{"
    )
    program.write(f"^bb0(%x: f32, %y: f32): linalg.yield %x : f32 }} -> {output} return }}")
    fits = all(0 <= at < size for indices, size in zip(used, sizes, strict=True) for at in indices)
    program.steps.append(lambda run: run.judge(line, fits))
    return program


def _is_lone_loop(function: Callable[..., int], count: int) -> bool:
    """Such an index must match its size exactly, and not only stay below it."""
    points = list(product((0, 1, 7, 100), repeat=count))
    return any(all(function(*point) == point[dim] for point in points) for dim in range(count))


def pad(random: Random) -> Program:
    program = Program(random)
    name = random.choice(["tensor.pad", "tosa.pad", "linalg.pad_tensor", "linalg.padded_view"])
    kind = "memref" if name == "linalg.padded_view" else "tensor"
    sizes = [random.randint(1, 9) for _ in range(random.randint(1, 3))]
    choices = [*range(5)] * 8 + [-1, -2, -3, 2**63 - 9]
    lows, highs = ([random.choice(choices) for _ in sizes] for _ in range(2))
    totals = [sum(parts) for parts in zip(lows, sizes, highs, strict=True)]
    declared: list[int | str] = [
        random.choice(["?", "?", *[total] * 6, total + 1]) if 0 < total < 99 else "?"
        for total in totals
    ]
    program.write(f"func.func @pad(%t: {_type(sizes, kind)}, %x: f32, %s: tensor<1xf32>) {{")
    source, result = _disguised(program, "%t", sizes, kind), _type(declared, kind)
    if name == "tosa.pad":
        shape = _computed_shape(
            program, [n for pair in zip(lows, highs, strict=True) for n in pair]
        )
        types = f"({source}, {shape}, tensor<1xf32>) -> {result}"
        line = program.write(f"%r = tosa.pad %t_cast, %amounts, %s : {types}")
    else:
        low, high = (", ".join(_computed(program, n) for n in side) for side in (lows, highs))
        lists = f"[{low}] [{high}]" if kind == "memref" else f" low[{low}] high[{high}]"
        line = program.write(f"%r = {name} %t_cast{lists} {{")
        arguments = ", ".join(f"%i{dim}: index" for dim in range(len(sizes)))
        program.write(f"^bb0({arguments}): {name[:6]}.yield %x : f32 }} : {source} to {result}")
    program.write("return }")
    agrees = all(size in ("?", total) for size, total in zip(declared, totals, strict=True))
    is_fine = agrees and min(lows + highs) >= 0 and max(totals) < 2**63
    program.steps.append(lambda run: run.judge(line, is_fine))
    return program


def _computed(program: Program, number: int) -> str:
    part = program.random.randint(0, 5)
    a, b = program.constant(number + part), program.constant(part)
    return program.define(f"arith.subi {a}, {b} : index", lambda run: number)


def _computed_shape(program: Program, numbers: list[int]) -> str:
    """Define `%amounts`, and return its type."""
    count = len(numbers)
    shape = f"!tosa.shape<{count}>"
    for name, values in (("%more", [number + 3 for number in numbers]), ("%less", [3] * count)):
        attribute = f"{{values = dense<{values}> : tensor<{count}xindex>}}"
        program.write(f"{name} = tosa.const_shape {attribute} : () -> {shape}")
    program.write(f"%amounts = tosa.sub_shape %more, %less : ({shape}, {shape}) -> {shape}")
    return shape
