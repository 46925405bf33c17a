"""Programs with one structured op, whose meaning comes from a plain loop over its domain."""

import math
import operator
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from tools.random_rewrites.program import Array, Program, joined, shaped


class Index(NamedTuple):
    """An affine expression, as MLIR writes it and as a function of the loops."""

    text: str
    at: Callable[[Sequence[int]], int]
    loop: int | None = None  # if it is just that


class Body(NamedTuple):
    """`ops` make `%r` from `%a`, `%b` and the output `%c`; `T` is the element type."""

    element: str
    ops: str
    compute: Callable[[float, float, float], float]
    has_neutral: bool = True
    choices: Sequence[float] = range(-9, 10)


_MULTIPLY_ADD = {
    element: Body(
        element,
        f"%m = arith.mul{element[0]} %a, %b : T\n%r = arith.add{element[0]} %c, %m : T",
        lambda a, b, c: c + a * b,
    )
    for element in ("i32", "f32")
}
_MAXIMUM = Body("f32", "%r = arith.maximumf %c, %a : T", lambda a, b, c: max(a, c))
_BODIES = [
    *_MULTIPLY_ADD.values(),
    _MAXIMUM,
    Body("f32", "%r = arith.minnumf %a, %c : T", lambda a, b, c: min(a, c)),
    Body("i32", "%r = arith.maxsi %c, %a : T", lambda a, b, c: max(a, c)),
    Body("i32", "%r = arith.minsi %c, %a : T", lambda a, b, c: min(a, c)),
    Body("i32", "%r = arith.andi %c, %a : T", lambda a, b, c: int(a) & int(c)),
    Body("i32", "%r = arith.subi %c, %a : T", lambda a, b, c: c - a),
    Body("f32", "%r = arith.mulf %a, %c : T", lambda a, b, c: a * c, choices=(-1, 1)),
    Body("i32", "%r = arith.divsi %b, %a : T", lambda a, b, c: int(b / a), False, (-3, -1, 2, 7)),
    Body("i32", "%r = arith.subi %a, %c : T", lambda a, b, c: a - c, False),
    Body("f32", "%r = arith.addf %a, %b : T", lambda a, b, c: a + b, False),
    Body("i32", "%s = arith.addi %a, %b : T\n%r = arith.addi %s, %c : T", lambda *x: sum(x), False),
]


def _loop(n: int) -> Index:
    return Index(f"d{n}", operator.itemgetter(n), n)


def _window(outer: int, stride: int, inner: int, dilation: int) -> Index:
    text = f"d{outer} * {stride} + d{inner} * {dilation}"
    return Index(text, lambda d: d[outer] * stride + d[inner] * dilation)


def _awkward(p: Program, loops: Sequence[int]) -> Index:
    i, j = (p.random.randrange(len(loops)) for _ in range(2))
    c = p.random.randint(1, 4)
    return p.random.choice(
        [
            _window(i, c, j, 1),
            Index(f"d{i} + {c}", lambda d: d[i] + c),
            Index(f"{loops[i] + c - 2} - d{i}", lambda d: loops[i] + c - 2 - d[i]),
            Index(f"d{i} - d{j} + {c}", lambda d: d[i] - d[j] + c),
            Index(f"(d{i} + d{j}) mod {c + 1}", lambda d: (d[i] + d[j]) % (c + 1)),
            Index(f"(d{i} + {c}) floordiv 2", lambda d: (d[i] + c) // 2),
            Index(f"(d{i} * 3) ceildiv {c + 3}", lambda d: -(-d[i] * 3 // (c + 3))),
        ]
    )


class _Kernel(NamedTuple):
    """Two inputs and an output. A `linalg.generic` has no `head`."""

    loops: list[int]
    maps: list[list[Index]]
    body: Body
    head: str | None = None

    def points(self) -> list[tuple[int, ...]]:
        return list(product(*map(range, self.loops)))

    def shapes(self) -> list[list[int]]:
        """The least that hold every index."""
        points = list(product(*[range(max(size, 1)) for size in self.loops]))
        return [
            [
                max(0, *[index.at(point) + 1 for point in points])
                if index.loop is None
                else self.loops[index.loop]
                for index in map_
            ]
            for map_ in self.maps
        ]

    def is_within(self, shapes: list[list[int]]) -> bool:
        return all(
            0 <= index.at(point) < size and (index.loop is None or size == self.loops[index.loop])
            for map_, shape in zip(self.maps, shapes, strict=True)
            for index, size in zip(map_, shape, strict=True)
            for point in self.points()
        )

    def run(self, arrays: list[Array]) -> Array:
        arrays = [*arrays[:2], arrays[2].copy()]
        for point in self.points():
            places = [tuple(index.at(point) for index in map_) for map_ in self.maps]
            scalars = [float(array[place]) for array, place in zip(arrays, places, strict=True)]
            arrays[2][places[2]] = self.body.compute(*scalars)
        return arrays[2]


def _generic(p: Program, awkward: bool) -> _Kernel:
    body = p.random.choice(_BODIES)
    # MLIR's bufferization drops an output that the body ignores, though an empty loop keeps it.
    loops = [max(p.size(), int("%c" not in body.ops)) for _ in range(p.random.randint(1, 4))]

    def some_loops(least: int) -> list[Index]:
        count = p.random.randint(least, len(loops))
        return [_loop(n) for n in p.random.sample(range(len(loops)), count)]

    second = some_loops(0) + [_awkward(p, loops) for _ in range(awkward)]
    return _Kernel(loops, [some_loops(len(loops)), second, some_loops(0)], body)


def _named(p: Program) -> _Kernel:
    body = _MULTIPLY_ADD[p.random.choice(["i32", "f32"])]
    s, t, u, v = (p.random.randint(1, 3) for _ in range(4))
    attributes = (
        f"{{strides = dense<[{s}, {t}]> : tensor<2xi64>, "
        f"dilations = dense<[{u}, {v}]> : tensor<2xi64>}}"
    )
    d = [_loop(n) for n in range(7)]
    nhwc = [d[0], _window(1, s, 4, u), _window(2, t, 5, v)]
    nchw = [d[0], d[4], _window(2, s, 5, u), _window(3, t, 6, v)]
    name, count, maps = p.random.choice(
        [
            ("conv_2d_nhwc_fhwc", 7, [[*nhwc, d[6]], d[3:], d[:4]]),
            ("conv_2d_nhwc_hwcf", 7, [[*nhwc, d[6]], [*d[4:], d[3]], d[:4]]),
            ("conv_2d_nchw_fchw", 7, [nchw, [d[1], *d[4:]], d[:4]]),
            ("depthwise_conv_2d_nhwc_hwc", 6, [[*nhwc, d[3]], [d[4], d[5], d[3]], d[:4]]),
            ("pooling_nhwc_max", 6, [[*nhwc, d[3]], d[4:6], d[:4]]),
            ("matmul", 3, [[d[0], d[2]], [d[2], d[1]], d[:2]]),
        ]
    )
    if "pooling" in name:
        body = _MAXIMUM._replace(has_neutral=False)
    elif body.element == "f32" and p.chance(0.5):
        # A padded window must not let an infinity in from outside the real one.
        body = body._replace(choices=[*range(1, 10), *range(1, 10), math.inf])
    loops = [p.size(3) if p.chance(0.3) else p.random.randint(1, 3) for _ in range(count)]
    return _Kernel(loops, maps, body, f"linalg.{name} {attributes * (count > 3)}")


def _write(p: Program, kernel: _Kernel, shapes: list[list[int]], is_dynamic: bool) -> None:
    element, count = kernel.body.element, len(kernel.loops)
    arrays = [p.array(shape, kernel.body.choices) for shape in shapes]
    sizes = [[None] * len(shape) if is_dynamic else p.partly_dynamic(shape) for shape in shapes]
    a, b, c = (p.tensor(array, each, element) for array, each in zip(arrays, sizes, strict=True))
    types = [shaped("tensor", each, element) for each in sizes]
    text = f"ins({a}, {b} : {joined(types[:2])}) outs({c} : {types[2]})"
    if kernel.head:
        text = f"{kernel.head} {text}"
    else:
        dims = joined(f"d{n}" for n in range(count))
        maps = joined(f"affine_map<({dims}) -> ({joined(i.text for i in m)})>" for m in kernel.maps)
        kept = [index.loop for index in kernel.maps[2]]
        kinds = joined('"parallel"' if n in kept else '"reduction"' for n in range(count))
        body = f"^bb0(%a: T, %b: T, %c: T):\n{kernel.body.ops}\nlinalg.yield %r : T"
        text = (
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {text} "
            f"{{\n{body.replace('T', element)}\n}}"
        )
    result = p.value(f"{text} -> {types[2]}")
    if kernel.is_within(shapes):
        p.print_all(result, types[2], element, kernel.run(arrays))
    else:
        p.print_all(result, types[2], element, arrays[2])
        p.expected = None


def _pad_kernel(p: Program, kernel: _Kernel) -> None:
    multiples = [p.random.choice([0, 0, 1, 2, 3, 4]) for _ in kernel.loops]
    checks = ["generate-runtime-verification"]  # so that a padded operand can't be too small
    p.flags = [f"pad-iteration-domain={joined(multiples)}", *checks, "decompose-pad"]
    shapes = kernel.shapes()
    for map_, shape in zip(kernel.maps, shapes, strict=True):
        for dim, index in enumerate(map_):
            shape[dim] += p.random.choice([0, 0, 1, 5]) if index.loop is None else 0
    _write(p, kernel, shapes, is_dynamic=0 in kernel.loops)


def generic_domains(p: Program) -> None:
    is_awkward = p.chance(0.4)
    kernel = _generic(p, is_awkward)
    while not kernel.is_within(kernel.shapes()):
        kernel = _generic(p, is_awkward)
    p.may_be_refused = is_awkward or not kernel.body.has_neutral
    _pad_kernel(p, kernel)


def named_domains(p: Program) -> None:
    kernel = _named(p)
    p.may_be_refused = not kernel.body.has_neutral
    _pad_kernel(p, kernel)


def checked_kernels(p: Program) -> None:
    """Half of them have a size that is off by one, which the run must notice if it matters."""
    p.flags = ["generate-runtime-verification"]
    kernel = _generic(p, awkward=True) if p.chance(0.7) else _named(p)
    shapes = kernel.shapes()
    if p.chance(0.5) and 0 not in kernel.loops:
        # Not a dimension that gives a loop its size: then the loop would change with it.
        seen: set[int | None] = set()
        places = []
        for map_, shape in zip(kernel.maps, shapes, strict=True):
            for dim, index in enumerate(map_):
                places += [(shape, dim)] * (index.loop is None or index.loop in seen)
                seen.add(index.loop)
        shape, dim = p.random.choice(places)
        shape[dim] = max(shape[dim] + p.random.choice([-1, -1, 1]), 0)
    _write(p, kernel, shapes, is_dynamic=True)
