"""Whole-array execution gives what one iteration at a time gives: values, origins and traps."""

from random import Random

import numpy as np
import pytest

import padopt
from padopt.execute import lanes
from padopt.execute.calls import call, entry_of, prepare, signature_of
from padopt.execute.inputs import declared_shape
from padopt.execute.machine import Machine
from padopt.execute.numbers import dtype_of
from padopt.execute.program import Program
from padopt.execute.settings import Settings
from padopt.execute.stops import Trap

COMBINERS = {
    "f": ["addf", "addf", "mulf", "maximumf", "minnumf", "subf"],
    "i": ["addi", "addi", "muli", "maxsi", "minui", "xori", "subi", "divsi"],
}
ELEMENTS = ["f32", "f32", "f16", "bf16", "i8", "i32", "i5"]


def combiner(random, element):
    return "arith." + random.choice(COMBINERS["i" if element[0] == "i" else "f"])


def shaped(kind, shape, element):
    return f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


class Nest:
    """Loops over two arguments, a view of the first, and a new buffer."""

    def __init__(self, random):
        self.random, self.lines, self.element = random, [], random.choice(ELEMENTS)
        self.plain = shaped("memref", (18, 18), self.element)
        view = f"memref<18x18x{self.element}, strided<[1, 18]>>"
        self.lines.append(f"%t = memref.transpose %a (i, j) -> (j, i) : {self.plain} to {view}")
        self.lines.append(f"%new = memref.alloc() : {self.plain}")
        self.types = {"%a": self.plain, "%b": self.plain, "%new": self.plain, "%t": view}
        self.loop([], ["%x"])

    def text(self):
        head = f"func.func @main(%a: {self.plain}, %b: {self.plain}, %x: {self.element})"
        return "\n".join(
            [f"{head} -> {self.plain} {{", *self.lines, f"return %new : {self.plain}}}"]
        )

    def value(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return self.lines[-1].split()[0]

    def index(self, counters):
        form = self.random.choice(["i"] * 9 + ["i + 1", "13 - i", "i floordiv 2", "3", "i + j"])
        operands = ", ".join(self.random.choices(counters, k=2))
        return self.value(f"affine.apply affine_map<(i, j) -> ({form})>({operands})")

    def place(self, counters):
        (name,) = self.random.choices(list(self.types), [4, 4, 2, 1])
        return f"{name}[{self.index(counters)}, {self.index(counters)}] : {self.types[name]}"

    def combine(self, a, b):
        return self.value(f"{combiner(self.random, self.element)} {a}, {b} : {self.element}")

    def term(self, counters, scalars):
        loaded = self.value(f"memref.load {self.place(counters)}")
        return self.random.choice([lambda a, b: a, self.combine])(loaded, scalars[-1])

    def loop(self, counters, scalars):
        random, counter, total = self.random, f"%i{len(self.lines)}", f"%s{len(self.lines)}"
        end = random.choice([13, 14] if len(counters) < 2 else [2, 3])
        span = [
            self.value(f"arith.constant {n} : index")
            for n in (0, end, random.randint(1, 5) // 5 + 1)
        ]
        head = "scf.for {} = {} to {} step {}".format(counter, *span)
        inside = [*counters, counter]
        if counters and random.random() < 0.3:
            result = self.value(f"{head} iter_args({total} = %x) -> {self.element} {{")
            yielded = self.combine(total, self.term(inside, scalars))
            self.lines += [f"scf.yield {yielded} : {self.element} }}"]
            self.lines += [f"memref.store {result}, {self.place(counters)}"]
            return
        self.lines.append(f"{head} {{")
        for _ in range(random.choice([1, 1, 1, 2])):
            self.statement(inside, scalars)
        self.lines.append("}")

    def statement(self, counters, scalars):
        choice = self.random.random()
        if choice < 0.6 and len(counters) < self.random.randint(2, 3):
            self.loop(counters, scalars)
        elif choice > 0.88:
            flag = self.value(f"arith.cmpi slt, {self.index(counters)}, {counters[0]} : index")
            self.lines.append(f"scf.if {flag} {{")
            self.statement(counters, scalars)
            self.lines.append("}")
        else:
            term, place = self.term(counters, scalars), self.place(counters)
            if self.random.random() < 0.5:
                term = self.combine(self.value(f"memref.load {place}"), term)
            self.lines.append(f"memref.store {term}, {place}")


def loop_nest(random):
    return Nest(random).text()


def generic(random):
    element, kind = random.choice(ELEMENTS), random.choice(["tensor", "memref"])
    sizes = [random.randint(1, 7) for _ in range(random.randint(1, 3))]
    loops = range(len(sizes))

    def access(dims, may_slide):
        pairs = [
            (d, random.choice(loops) if may_slide and random.random() < 0.3 else None) for d in dims
        ]
        results = ", ".join(f"d{d}" if e is None else f"d{d} + d{e}" for d, e in pairs)
        shape = [sizes[d] + (0 if e is None else sizes[e] - 1) for d, e in pairs]
        domain = ", ".join(f"d{d}" for d in loops)
        return f"affine_map<({domain}) -> ({results})>", shaped(kind, shape, element)

    def some():
        return random.sample(loops, random.randint(0, len(sizes)))

    maps, (a, b, c) = zip(
        access(random.sample(loops, len(sizes)), False),
        access(some(), True),
        access(some(), True),
        strict=True,
    )
    output = "%a" if a == c and random.random() < 0.5 else "%c"
    result = f"-> {c}" * (kind == "tensor")
    return f"""func.func @main(%a: {a}, %b: {b}, %c: {c}) {result} {{
      {"%r =" * bool(result)} linalg.generic {{indexing_maps = [{", ".join(maps)}],
          iterator_types = [{", ".join(['"reduction"'] * len(sizes))}]}}
          ins(%a, %b : {a}, {b}) outs({output} : {c}) {{
      ^bb0(%x: {element}, %y: {element}, %z: {element}):
        %0 = {combiner(random, element)} %x, %y : {element}
        %1 = {combiner(random, element)} {random.choice(["%z, %0", "%0, %z", "%0, %x"])} : {element}
        linalg.yield %1 : {element}
      }} {result}
      return {f"%r : {c}" * bool(result)} }}"""


def matrix_product(random):
    """Large enough for BLAS. The numbers are whole, so the order of the sum is no matter."""
    element, (m, n, k) = random.choice(["f32", "f64", "i8", "i32"]), random.sample(range(31, 37), 3)
    a, b, c = (shaped("tensor", shape, element) for shape in ((m, k), (k, n), (m, n)))
    return f"""func.func @main(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
      %r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c} }}"""


def stablehlo_reduction(random):
    element, shape = random.choice(["f32", "i32"]), [random.randint(1, 14) for _ in range(3)]
    dims = sorted(random.sample(range(3), random.randint(1, 3)))
    kept = [size for dim, size in enumerate(shape) if dim not in dims]
    a, one, r = (shaped("tensor", each, element) for each in (shape, [], kept))
    name = random.choice(["add", "maximum", "minimum"])
    second = random.choice(["%y", "%size"]) if name == "maximum" else "%y"
    return f"""func.func @main(%a: {a}) -> {r} {{
      %init = stablehlo.constant dense<0{".0" * (element == "f32")}> : {one}
      %r = stablehlo.reduce(%a init: %init) across dimensions = {dims} : ({a}, {one}) -> {r}
       reducer(%x: {one}, %y: {one}) {{
        %size = stablehlo.abs %y : {one}
        %0 = stablehlo.{name} %x, {second} : {one}
        stablehlo.return %0 : {one}
      }}
      return %r : {r} }}"""


def observe(text, seed, whole_arrays):
    module = padopt.parse(text).module
    program, function = Program(module), entry_of(module, None)
    prepare(program, function)
    random = np.random.default_rng(seed)
    inputs = [
        np.asarray(random.integers(-9, 10, declared_shape(type_))).astype(dtype_of(type_))
        for type_ in signature_of(function).inputs
    ]
    try:
        outcome = call(Machine(program, Settings(whole_arrays=whole_arrays), len), function, inputs)
    except Trap as trap:
        return trap.op.offset, trap.message, trap.notes
    return [
        (str(each.data[each.all_marks() == 0].tolist()), each.all_marks().tolist())
        for each in (*outcome.results, *outcome.memrefs.values())
    ]


@pytest.mark.parametrize(
    ("write", "count"),
    [(loop_nest, 60), (generic, 60), (matrix_product, 2), (stablehlo_reduction, 10)],
)
def test_both_ways_agree(write, count):
    for seed in range(count):
        text = write(Random(seed))
        assert observe(text, seed, True) == observe(text, seed, False), text


def test_the_random_nests_reach_the_fast_path_and_its_undoing(monkeypatch):
    events = []
    for owner, name in (lanes, "_attempt"), (lanes.Lanes, "undo"):
        original = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *all, f=original: events.append(f.__name__) or f(*all)
        )
    for seed in range(60):
        observe(loop_nest(Random(seed)), seed, True)
    assert events.count("_attempt") > 20 and "undo" in events
