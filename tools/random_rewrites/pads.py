"""Programs with the pad ops on tensors, and the amounts and regions that views have too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tools.random_rewrites.program import Array, Program, Sizes, joined, literal, shaped

ELEMENTS = ("i32", "f32")


class Amounts(NamedTuple):
    pairs: list[tuple[int, int]]
    low: str
    high: str
    result: Sizes

    def interior(self, source: Array) -> tuple[slice, ...]:
        lows = [low for low, _ in self.pairs]
        return tuple(slice(low, low + size) for low, size in zip(lows, source.shape, strict=True))


def choose_amounts(p: Program, source: Array, sizes: Sizes, may_refine: bool) -> Amounts:
    """With `may_refine`, the result type may know a size that the operands leave open."""
    pairs = [(p.random.choice([0, 0, 1, 2]), p.random.choice([0, 0, 1, 3])) for _ in sizes]
    share = p.random.choice([0, 0.4])
    written = [
        [p.random.choice([p.hidden_index, p.index])(n) if p.chance(share) else n for n in pair]
        for pair in pairs
    ]
    result = [
        sum(pair) + actual
        if (size is not None and list(pair) == texts) or (may_refine and p.chance(0.3))
        else None
        for pair, texts, size, actual in zip(pairs, written, sizes, source.shape, strict=True)
    ]
    return Amounts(pairs, joined(t[0] for t in written), joined(t[1] for t in written), result)


def constant_pad(source: Array, pairs: list[tuple[int, int]], value: float) -> Array:
    return np.pad(source, pairs, constant_values=value) if pairs else source.copy()


def choose_region(
    p: Program, source: Array, amounts: Amounts, element: str, terminator: str
) -> tuple[list[str], Array]:
    """The lines of a region, and the padded array."""
    number = p.random.randint(-9, 9)
    padded = constant_pad(source, amounts.pairs, number)
    indices = [p.name() for _ in source.shape]
    lines = [f"^bb0({joined(f'{index}: index' for index in indices)}):"] if indices else []

    def value(text: str) -> str:
        lines.append(f"{(name := p.name())} = {text}")
        return name

    constant = f"arith.constant {literal(number, element)} : {element}"
    kind = p.random.choice(["captured", "constant", "indexed", "indexed", "dividing"])
    if kind in ("captured", "constant"):
        result = p.argument(constant, element) if kind == "captured" else value(constant)
        return [*lines, f"{terminator} {result} : {element}"], padded

    total, values = p.hidden_index(number), np.full(padded.shape, float(number))
    for index, grid in zip(indices, np.indices(padded.shape), strict=True):
        factor = p.random.randint(0, 11)
        term = value(f"arith.muli {index}, {p.index(factor)} : index")
        total, values = value(f"arith.addi {total}, {term} : index"), values + grid * factor
    if kind == "dividing":
        # The divisor is 1 in the padding and 0 inside, where the region must not run.
        divisor = p.index(0)
        for index, (low, _), size in zip(indices, amounts.pairs, source.shape, strict=True):
            shifted = value(f"arith.subi {index}, {p.index(low)} : index")
            is_outside = value(f"arith.cmpi uge, {shifted}, {p.hidden_index(size)} : index")
            divisor = value(f"arith.select {is_outside}, {p.hidden_index(1)}, {divisor} : index")
        total = value(f"arith.divsi {total}, {divisor} : index")
    result = value(f"arith.index_cast {total} : index to i32")
    if element == "f32":
        result = value(f"arith.sitofp {result} : i32 to f32")
    values[amounts.interior(source)] = source
    return [*lines, f"{terminator} {result} : {element}"], values


def _pads(p: Program, name: str, terminator: str, may_refine: bool) -> None:
    element = p.random.choice(ELEMENTS)
    array = p.array([p.size(3) for _ in range(p.random.randint(0, 4))])
    sizes: Sizes = p.partly_dynamic(array.shape)
    value = p.tensor(array, sizes, element)
    for _ in range(p.random.choice([1, 1, 2])):
        amounts = choose_amounts(p, array, sizes, may_refine)
        lines, array = choose_region(p, array, amounts, element, terminator)
        types = " to ".join(shaped("tensor", each, element) for each in (sizes, amounts.result))
        head = f"{name} {value} low[{amounts.low}] high[{amounts.high}] {{"
        value, sizes = p.value("\n    ".join([head, *lines, f"}} : {types}"])), amounts.result
    p.print_all(value, shaped("tensor", sizes, element), element, array)


def tensor_pads(p: Program) -> None:
    p.flags = ["generate-runtime-verification"] * p.chance(0.2) + ["decompose-pad"]
    _pads(p, "tensor.pad", "tensor.yield", may_refine=True)


def legacy_pads(p: Program) -> None:
    p.flags = ["upgrade-legacy", "decompose-pad"]
    _pads(p, "linalg.pad_tensor", "linalg.yield", may_refine=False)
    a, b = p.random.randint(-99, 99), p.random.randint(1, 9)
    name, wanted = p.random.choice(
        [("addi", a + b), ("std.muli", a * b), ("and", a & b), ("shift_right_signed", a >> b)]
    )
    left, right = (p.value(f"constant {number} : i32") for number in (a, b))
    p.print_scalar(p.value(f"{name} {left}, {right} : i32"), "i32")
    p.expect([wanted])


def tosa_pads(p: Program) -> None:
    p.flags = ["lower-tosa-pad"] + ["decompose-pad"] * p.chance(0.5)
    element, number = p.random.choice(ELEMENTS), p.random.randint(-9, 9)
    array = p.array([p.size(3) for _ in range(p.random.randint(1, 4))])
    pairs = [(p.random.randint(0, 2), p.random.randint(0, 2)) for _ in array.shape]
    padded = constant_pad(array, pairs, number)
    # TOSA has no static size 0.
    before, after = ([n or None for n in p.partly_dynamic(a.shape)] for a in (array, padded))
    if not array.size:
        p.flags = ["lower-tosa-pad", "decompose-pad"]
    source, scalar = p.tensor(array, before, element), shaped("tensor", [1], element)
    if p.chance(0.5):
        value = p.tensor(np.array([float(number)]), [1], element)
    else:
        values = f"values = dense<{literal(number, element)}> : {scalar}"
        value = p.value(f'"tosa.const"() <{{{values}}}> : () -> {scalar}')
    count, amounts = 2 * len(pairs), [n for pair in pairs for n in pair]
    shape = p.value(
        f"tosa.const_shape {{values = dense<{amounts}> : tensor<{count}xindex>}}"
        f" : () -> !tosa.shape<{count}>"
    )
    types = [shaped("tensor", before, element), f"!tosa.shape<{count}>", scalar]
    type_ = shaped("tensor", after, element)
    result = p.value(f"tosa.pad {source}, {shape}, {value} : ({joined(types)}) -> {type_}")
    p.print_all(result, type_, element, padded)


def interior_pad(array: Array, amounts: Sequence[tuple[int, int, int]], value: float) -> Array:
    """What `jax.lax.pad` gives, as a test checks where jax is installed."""
    for axis, (low, high, interior) in enumerate(amounts):
        gaps = np.repeat(np.arange(1, array.shape[axis]), interior)
        array = np.insert(array, gaps, value, axis)
        size, edges = low + array.shape[axis] + high, [(0, 0)] * array.ndim
        edges[axis] = max(low, 0), max(high, 0)
        array = constant_pad(array, edges, value).take(np.arange(size) - min(low, 0), axis)
    return array


def stablehlo_pads(
    p: Program,
    reference: Callable[[Array, Sequence[tuple[int, int, int]], float], Array] = interior_pad,
) -> None:
    p.flags = ["lower-stablehlo-pad"] + ["decompose-pad"] * p.chance(0.5)
    element, number = p.random.choice(ELEMENTS), p.random.randint(-9, 9)
    array = p.array([p.size(3) for _ in range(p.random.randint(1, 3))])
    least, widest, amounts = p.random.choice([0, -4]), p.random.choice([0, 2]), []
    for size in array.shape:
        low, interior = p.random.randint(least, 3), p.random.randint(0, widest)
        room = low + size + max(size - 1, 0) * interior
        amounts.append((low, max(p.random.randint(least, 3), -room), interior))
    padded = reference(array, amounts, number)
    if not array.size:
        p.flags = ["lower-stablehlo-pad", "decompose-pad"]
    before, after = p.partly_dynamic(array.shape), p.partly_dynamic(padded.shape)
    source, scalar = p.tensor(array, before, element), shaped("tensor", [], element)
    if p.chance(0.5):
        value = p.tensor(np.array(float(number)), [], element)
    else:
        value = p.value(f"stablehlo.constant dense<{literal(number, element)}> : {scalar}")
    lists = [list(each) for each in zip(*amounts, strict=True)]
    types, type_ = [shaped("tensor", before, element), scalar], shaped("tensor", after, element)
    if p.chance(0.6):
        op = "stablehlo.pad {}, {}, low = {}, high = {}, interior = {}".format(
            source, value, *lists
        )
    else:
        types += [shaped("tensor", [array.ndim], p.random.choice(["i32", "i64"]))] * 3
        given = [
            p.argument(f"arith.constant dense<{each}> : {types[-1]}", types[-1])
            if p.chance(0.7)
            else p.value(f"stablehlo.constant dense<{each}> : {types[-1]}")
            for each in lists
        ]
        op = f"stablehlo.dynamic_pad {joined([source, value, *given])}"
    result = p.value(f"{op} : ({joined(types)}) -> {type_}")
    p.print_all(result, type_, element, padded)
