"""Programs that read and write through padded views, and now and then through their source."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tools.random_rewrites.pads import ELEMENTS, choose_amounts, choose_region
from tools.random_rewrites.program import Array, Program, Sizes, joined, literal, shaped


class _Memory:
    """A memref and its meaning: `border` holds the padding, around the memory of `source`."""

    def __init__(self, name: str, sizes: Sizes, element: str, border: Array) -> None:
        self.name, self.sizes, self.element, self.border = name, sizes, element, border
        self.type = shaped("memref", sizes, element)
        self.source: _Memory | None = None
        self.interior: tuple[slice, ...] = ()

    def read(self) -> Array:
        values = self.border.copy()
        if self.source:
            values[self.interior] = self.source.read()
        return values

    def write(self, values: Array) -> None:
        if self.source:
            self.source.write(np.array(values[self.interior]))
        else:
            self.border = values


def _view(p: Program, source: _Memory) -> _Memory:
    amounts = choose_amounts(p, source.border, source.sizes, may_refine=False)
    lines, border = choose_region(p, source.border, amounts, source.element, "linalg.yield")
    head = f"linalg.padded_view {source.name}[{amounts.low}] [{amounts.high}] {{"
    tail = f"}} : {source.type} to {shaped('memref', amounts.result, source.element)}"
    view = _Memory(
        p.value("\n    ".join([head, *lines, tail])), amounts.result, source.element, border
    )
    view.source, view.interior = source, amounts.interior(source.border)
    return view


def _print(p: Program, memory: _Memory) -> None:
    p.print_all(memory.name, memory.type, memory.element, memory.read())


def _touch_one(p: Program, memory: _Memory, stores: bool) -> None:
    values = memory.read()
    if not values.size:
        return
    position = tuple(p.random.randrange(size) for size in values.shape)
    indices = joined(map(p.random.choice([p.index, p.index, p.hidden_index]), position))
    dialect = p.random.choice(["memref", "memref", "affine"])
    place = f"{memory.name}[{indices}] : {memory.type}"
    if stores:
        values[position] = number = p.random.randint(20, 99)
        stored = p.value(f"arith.constant {literal(number, memory.element)} : {memory.element}")
        is_taken = p.chance(0.8)
        condition = p.argument(f"arith.constant {str(is_taken).lower()}", "i1")
        p.line(f"scf.if {condition} {{ {dialect}.store {stored}, {place} }}")
        memory.write(values if is_taken else memory.read())
    else:
        p.print_scalar(p.value(f"{dialect}.load {place}"), memory.element)
        p.expect([values[position]])


def _double_all(p: Program, memory: _Memory) -> None:
    element = memory.element
    with p.loops(p.sizes_of(memory.name, memory.type, len(memory.sizes))) as indices:
        place = f"{memory.name}[{joined(indices)}] : {memory.type}"
        old = p.value(f"memref.load {place}")
        new = p.value(f"arith.add{element[0]} {old}, {old} : {element}")
        p.line(f"memref.store {new}, {place}")
    memory.write(np.array(memory.read() * 2))


_STEPS: list[Callable[[Program, _Memory], None]] = [
    _print,
    _double_all,
    partial(_touch_one, stores=False),
    partial(_touch_one, stores=True),
]


def views(p: Program, strategy: str) -> None:
    p.flags = [f"lower-padded-view={strategy}"]
    element = p.random.choice(ELEMENTS)
    array = p.array([p.size(3) for _ in range(p.random.randint(0, 4))])
    sizes = p.partly_dynamic(array.shape)
    source = _Memory(p.memref(array, sizes, element), sizes, element, array)
    memories = [source, _view(p, source)]
    if p.chance(0.3):
        memories.append(_view(p, p.random.choice(memories)))
    if p.chance(0.5):
        # Reads, then at most one step that writes: no copy could be told from the view.
        _print(p, memories[-1])
        p.random.choice(_STEPS)(p, memories[-1])
    else:
        p.may_be_refused = strategy == "copy"
        for _ in range(p.random.randint(1, 4)):
            p.random.choice(_STEPS)(p, p.random.choice(memories + memories[1:]))
    _print(p, source)
