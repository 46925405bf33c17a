"""Finding inputs on which a function is defined: sizes that fit each other, and indices in range.

A trial has a number for each knob, and a style and a seed for all other data. When a trial traps,
the trap says by how much something missed. Moves that get further through the function, or that
miss by less, are kept.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

from padopt.compare.arithmetic import Arithmetic
from padopt.compare.corners import Corner, draw_corner
from padopt.compare.sides import Run
from padopt.execute.inputs import Style, draw
from padopt.execute.numbers import Data, Integer, Number, narrow, number_type
from padopt.execute.stops import Stop, Trap
from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.affine import AffineMap, Constant
from padopt.ir.attributes import DenseArrayAttr, IntegerAttr
from padopt.ir.types import ANY_MEMREF_KIND, DYNAMIC, I1, INDEX, MemRefType, VectorType

SIZE, NUMBER, BOUND, SLACK = range(4)
"""A dynamic size; an element of a few integers; what many stay below, or 0; gaps in memrefs."""

_FEW = 8
_LARGEST_TILE = 128
_MOST_ELEMENTS = 1 << 20
_MOST_MOVES = 60


class Knob(NamedTuple):
    kind: int
    argument: int
    position: int = 0


class Trial(NamedTuple):
    numbers: tuple[int, ...]
    style: Style | Corner
    seed: int

    def turned(self, changes: Iterable[tuple[int, int]]) -> "Trial":
        new = dict(changes)
        return self._replace(numbers=tuple([new.get(i, n) for i, n in enumerate(self.numbers)]))


def _integers_in(attribute: Attribute) -> Iterable[int]:
    if isinstance(attribute, AffineMap):
        parts = (part for result in attribute.results for part in result.walk())
        return [abs(part.value) for part in parts if isinstance(part, Constant)]
    if isinstance(attribute, DenseArrayAttr) and isinstance(attribute.element, Integer):
        return attribute.values
    return [attribute.value] if isinstance(attribute, IntegerAttr) else []


def landmarks_of(ops: Iterable[Operation]) -> list[int]:
    """The integers that programs mention: among them are their tiles, and their special cases."""
    found = {0, 1}
    for op in ops:
        for name, attribute in op.attributes.items():
            if name not in ("alignment", "predicate", "operandSegmentSizes"):
                found.update(_integers_in(attribute))
        found.update(n for v in op.results if isinstance(v.type, VectorType) for n in v.type.shape)
    return sorted(found - {DYNAMIC})


class Space:
    """The inputs of a function whose arguments have these types and shapes."""

    def __init__(
        self,
        types: Sequence[Type],
        shapes: Sequence[Sequence[int]],
        landmarks: list[int],
        arithmetic: Arithmetic,
        allows_slack: bool,
    ) -> None:
        self.arithmetic = arithmetic
        self.types, self._shapes, self.landmarks = types, shapes, landmarks
        self.elements = [number_type(type_) for type_ in types]
        self._drawn: dict[int, tuple[object, Data]] = {}  # a move leaves most arguments alone
        self.static = [prod(size for size in shape if size != DYNAMIC) for shape in shapes]
        self.knobs: list[Knob] = []
        for argument, (shape, element) in enumerate(zip(shapes, self.elements, strict=True)):
            self.knobs += [Knob(SIZE, argument, d) for d, n in enumerate(shape) if n == DYNAMIC]
            if isinstance(element, Integer) and element is not I1:
                is_few = DYNAMIC not in shape and prod(shape) <= _FEW
                kind, count = (NUMBER, prod(shape)) if is_few else (BOUND, 1)
                self.knobs += [Knob(kind, argument, position) for position in range(count)]
        if allows_slack and any(isinstance(t, MemRefType) and "?" in str(t.layout) for t in types):
            self.knobs.append(Knob(SLACK, -1))

    def has(self, kind: int) -> bool:
        return any(knob.kind == kind for knob in self.knobs)

    def has_slack(self, trial: Trial) -> bool:
        return self.has(SLACK) and bool(trial.numbers[-1])

    def shapes(self, trial: Trial) -> list[list[int]]:
        shapes = [list(shape) for shape in self._shapes]
        for knob, number in zip(self.knobs, trial.numbers, strict=True):
            if knob.kind == SIZE:
                shapes[knob.argument][knob.position] = number
        return shapes

    def inputs(self, trial: Trial) -> list[Data]:
        inputs = []
        for argument, (shape, element) in enumerate(
            zip(self.shapes(trial), self.elements, strict=True)
        ):
            random = np.random.default_rng([trial.seed, argument])
            own: dict[int, list[int]] = {NUMBER: [], BOUND: [], SIZE: []}
            for knob, number in zip(self.knobs, trial.numbers, strict=True):
                if knob.argument == argument:
                    own[knob.kind].append(number)
            if own[NUMBER]:
                inputs.append(narrow(np.array(own[NUMBER], object).reshape(shape), element))
            elif any(own[BOUND]):
                inputs.append(
                    narrow(_below(own[BOUND][0], prod(shape), random), element).reshape(shape)
                )
            else:
                recipe = trial.style, trial.seed, shape
                if self._drawn.get(argument, (None,))[0] != recipe:
                    self._drawn[argument] = recipe, self._draw(trial.style, shape, element, random)
                inputs.append(self._drawn[argument][1])
        return inputs

    def _draw(
        self, style: Style | Corner, shape: list[int], element: Number, random: np.random.Generator
    ) -> Data:
        if isinstance(style, Corner):
            return draw_corner(style, shape, element, self.arithmetic, random)
        return draw(style, shape, element, random)

    def is_sound(self, trial: Trial) -> bool:
        least = {SIZE: 1, BOUND: 0, SLACK: 0}
        pairs = zip(self.knobs, trial.numbers, strict=True)
        if any(number < least.get(knob.kind, number) for knob, number in pairs):
            return False
        counts = map(prod, self.shapes(trial))
        return all(
            n <= max(_MOST_ELEMENTS, 4 * s) for n, s in zip(counts, self.static, strict=True)
        )

    def _styles(self) -> list[Style]:
        styles = [Style.MIXED, Style.NEGATIVE, Style.DISTINCT, Style.POSITIVE, Style.FINE]
        if any(
            isinstance(element, Integer) and element not in (I1, INDEX) for element in self.elements
        ):
            styles.insert(3, Style.EXTREME)
        # Only exact sums show a lost term in a small float, and a large program gets few runs.
        is_urgent = self.arithmetic.keeps_whole and self.arithmetic.epsilon > 1e-4
        styles.insert(2 if is_urgent else len(styles), Style.UNITS)
        return styles

    def starts(self, seed: int) -> Iterator[Trial]:
        """The likeliest to show a bug come first. There is no end to them."""
        random, styles = Random(seed), self._styles()
        tile = max(n for n in [4, *self.landmarks] if n <= _LARGEST_TILE)
        ragged = next(n for n in range(tile + 1 + (tile <= 8) * tile, 999) if n % 2 and n % 3)
        plans: list[Callable[[int], int]] = [
            lambda n: (5, 7, 3, 6)[n % 4],
            lambda n: ragged + 2 * (n % 3),
            lambda n: 4,
            lambda n: random.randint(1, 9),
            lambda n: 2 * tile if tile <= 16 else tile,
            lambda n: random.choice((1, 2, 3, ragged)),
            lambda n: random.randint(1, 2 * min(tile, 16)),
            lambda n: 1,
        ]
        for turn in range(1 << 62):
            style, plan = styles[turn % len(styles)], plans[(turn + turn // 24) % len(plans)]
            style = (
                Style.EXTREME
                if turn > len(styles) and turn % 2 and Style.EXTREME in styles
                else style
            )
            numbers = [
                plan(n) if knob.kind == SIZE
                else self._number(knob, turn, style, random) if knob.kind == NUMBER
                else turn % 2 if knob.kind == SLACK
                else 0
                for n, knob in enumerate(self.knobs)
            ]  # fmt: skip
            trial = Trial(tuple(numbers), style, random.getrandbits(32))
            while not self.is_sound(trial):
                _, largest = max(
                    (n, i) for i, n in enumerate(trial.numbers) if self.knobs[i].kind == SIZE
                )
                trial = trial.turned(
                    [
                        (
                            largest,
                            trial.numbers[largest] // 2 | 1 if trial.numbers[largest] > 3 else 1,
                        )
                    ]
                )
            yield trial

    def _number(self, knob: Knob, turn: int, style: Style, random: Random) -> int:
        element = self.elements[knob.argument]
        if turn >= 4 and style is not Style.EXTREME and random.random() < 0.4:
            near = [n for n in self.landmarks if element is not INDEX or abs(n) <= 1 << 16]
            return random.choice(near) + random.choice((-1, 0, 0, 1))
        if element is INDEX and not (style is Style.NEGATIVE and turn > 4):
            return random.randint(*((1, 4), (1, 9), (0, 2), (0, 20))[turn % 4])
        generator = np.random.default_rng(random.getrandbits(32))
        return int(draw(Style.MIXED if style is Style.DISTINCT else style, (), element, generator))

    def moves(
        self, trial: Trial, stop: Stop, function: Operation, random: Random
    ) -> Iterator[Trial]:
        """Changes that may get past the stop, the likeliest first."""
        involved, numbers = _arguments_behind(stop.op, function), trial.numbers
        knobs = [i for i, knob in enumerate(self.knobs) if knob.argument in involved | {-1}]
        random.shuffle(knobs)
        of_kind = [[i for i in knobs if self.knobs[i].kind == kind] for kind in range(4)]
        turnable = of_kind[SIZE] + of_kind[NUMBER]
        if self.has_slack(trial) and not getattr(stop, "misfits", ()):
            yield trial.turned([(len(numbers) - 1, 0)])
        for found, wanted in stop.misfits[:2] if isinstance(stop, Trap) else ():
            for old, new in random.sample([(found, wanted), (wanted, found)], 2):
                yield from (trial.turned([(i, new)]) for i in turnable if numbers[i] == old)
            yield from (trial.turned([(i, max(wanted, 1))]) for i in of_kind[BOUND])
            for i in turnable:
                for sign in 1, -1:
                    yield trial.turned([(i, numbers[i] + sign * (found - wanted))])
                if wanted > 0 and found > 0 and numbers[i] * wanted % found == 0:
                    yield trial.turned([(i, numbers[i] * wanted // found)])
        for small in 2, 1:
            yield trial.turned([(i, small) for i in of_kind[BOUND] + of_kind[NUMBER]])
        yield trial.turned([(i, 0) for i in of_kind[NUMBER]])
        if isinstance(stop, Trap) and not stop.misfits:
            yield trial._replace(style=Style.POSITIVE)
        near = [n for n in self.landmarks if 0 <= n <= 1024] + [0, 1, 1, 2, 4, 8, 16, *numbers]
        while knobs:
            chosen = random.sample(knobs, min(random.choice((1, 1, 2, 3)), len(knobs)))
            same = random.choice(near)
            yield trial.turned([(i, random.choice([same, random.choice(near)])) for i in chosen])

    def smaller(self, trial: Trial) -> Iterator[Trial]:
        """Trials that would make a plainer report."""
        numbers = trial.numbers
        sizes = [i for i, knob in enumerate(self.knobs) if knob.kind == SIZE]
        if self.has_slack(trial):
            yield trial.turned([(len(numbers) - 1, 0)])
        for size in sorted({numbers[i] for i in sizes}, reverse=True):
            for new in sorted({1, 2, 3, size // 2, size - 2, size - 1}):
                if 0 < new < size:
                    yield trial.turned([(i, new) for i in sizes if numbers[i] == size])
        for i, knob in enumerate(self.knobs):
            for new in {SIZE: (1, 2), NUMBER: (0, 1)}.get(knob.kind, ()):
                if abs(new) < abs(numbers[i]):
                    yield trial.turned([(i, new)])
        if trial.style in (Style.FINE, Style.EXTREME, *Corner):
            yield trial._replace(style=Style.MIXED)


def _below(bound: int, count: int, random: np.random.Generator) -> Data:
    """Numbers from 0 up to the bound, distinct if there are enough."""
    numbers = random.permutation(count)
    return (
        numbers % bound
        if bound <= count
        else (bound - 1) - numbers * ((bound - 1) // max(count - 1, 1))
    )


def _arguments_behind(op: Operation | None, function: Operation) -> set[int]:
    """The function's arguments that the op's operands may depend on."""
    if op is None or function not in op.ancestors():
        return set(range(len(function.body.arguments)))
    seen: set[Value] = set()
    pending = [value for each in (op, *op.ancestors()) for value in each.operands]
    while pending:
        if (value := pending.pop()) not in seen:
            seen.add(value)
            owner = value.owner.parent_op if isinstance(value.owner, Block) else value.owner
            if owner is not None and value.owner is not function.body:
                pending += [operand for inner in owner.walk() for operand in inner.operands]
    arguments = function.body.arguments
    return {v.index for v in arguments if v in seen or isinstance(v.type, ANY_MEMREF_KIND)}


def _progress(stop: Stop) -> tuple[int, int, int, int]:
    misfits = stop.misfits if isinstance(stop, Trap) else ()
    offset = stop.op.offset if stop.op and isinstance(stop, Trap) else -1
    stage = stop.stage if isinstance(stop, Trap) else 0
    return offset, stage, -len(misfits), -sum(abs(found - wanted) for found, wanted in misfits)


def repair(
    space: Space, trial: Trial, function: Operation, run: Callable[[Trial], Run | None]
) -> tuple[Trial, Run] | None:
    """The nearest trial that got furthest, and its run. `run` gives None once time is up."""
    random, seen = Random(trial.seed), {trial}
    current = run(trial)
    while current is not None and isinstance(stop := current.outcome, Stop):
        for move in islice(space.moves(trial, stop, function, random), _MOST_MOVES):
            if move in seen or not space.is_sound(move):
                continue
            seen.add(move)
            if (found := run(move)) is None:
                return trial, current
            if not isinstance(found.outcome, Stop):
                return move, found
            if _progress(found.outcome) > _progress(stop):
                trial, current = move, found
                break
        else:
            break
    return None if current is None else (trial, current)
