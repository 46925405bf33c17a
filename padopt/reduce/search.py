"""The order of the steps, and the search for the places where each may be taken."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from padopt.reduce import attributes, blocks, functions, ops, regions, surroundings
from padopt.reduce.draft import Draft
from padopt.reduce.specimen import Specimen
from padopt.text.limits import deep_stack
from padopt.text.spans import Span

_HEAVY = 1_000  # characters of a weight that slows every test down


class Step(NamedTuple):
    """`take` is tried on all of the `places`, then on halves, and so on down to single ones."""

    places: Callable[[Specimen], Iterable[Any]]
    take: Callable[[Draft, Sequence[Any]], None]


class _Position(NamedTuple):
    step: int
    width: int | None
    start: int


def _everything(specimen: Specimen) -> list[list[Span]]:
    return [[Span(0, len(specimen.text))]]


def _heavy_weights(specimen: Specimen) -> list[list[tuple[Span, str]]]:
    """As one place, since those that matter are found for less once most ops are gone."""
    text, found = specimen.text, attributes.weights(specimen)
    has_blobs = any(
        part.module.resources and part.module.resources.blobs for part in specimen.parts
    )

    def is_heavy(at: Span) -> bool:
        return at.end - at.start > _HEAVY or (has_blobs and text.startswith("dense_res", at.start))

    return [[(at, new) for at, new in found if is_heavy(at)]]


def steps(depth: int) -> list[Step]:
    """Large ones first, for a specimen whose ops nest this deep."""
    levels = [partial(ops.ops_at, level) for level in range(1, depth + 1)]
    unused = Step(surroundings.unused_definitions, surroundings.cut)
    return [
        Step(_everything, surroundings.cut),
        Step(surroundings.parts, surroundings.drop_parts),
        Step(lambda each: [_all(surroundings.comments(each))], surroundings.cut),
        Step(lambda each: [_all(surroundings.locations(each))], surroundings.cut),
        Step(partial(ops.ops_at, 1), ops.drop),
        Step(_heavy_weights, lambda draft, chosen: attributes.overwrite(draft, chosen[0])),
        unused,
        *[Step(level, ops.drop) for level in [*levels[1:], *levels[:1]]],
        Step(blocks.branching_regions, blocks.straighten),
        Step(blocks.targets, blocks.jump),
        Step(blocks.block_arguments, blocks.drop_block_arguments),
        Step(blocks.spare_blocks, blocks.drop_blocks),
        Step(blocks.straight_jumps, blocks.merge),
        Step(functions.spare_results, functions.drop_results),
        Step(regions.bodies, partial(regions.hoist, as_arguments=True)),
        *[Step(level, ops.to_arguments) for level in levels[1:]],
        Step(regions.bodies, partial(regions.hoist, as_arguments=False)),
        *[Step(level, take) for level in levels for take in (ops.bypass, ops.to_constants)],
        Step(functions.spare_inputs, functions.drop_inputs),
        Step(attributes.weights, attributes.overwrite),
        Step(attributes.entries, attributes.drop_entries),
        Step(attributes.keywords, attributes.drop_keywords),
        Step(surroundings.locations, surroundings.cut),
        unused,
        Step(surroundings.comments, surroundings.cut),
    ]


def finishing_steps() -> list[Step]:
    """Small numbers make for chance coincidences, so they wait until nothing else can go."""
    smaller: list[Callable[[int], int]] = [lambda n: 1, lambda n: 2, lambda n: n // 2]
    return [
        *[
            Step(places, partial(attributes.shrink, smaller=each))
            for places in (attributes.sizes, attributes.bounds)
            for each in smaller
        ],
        Step(surroundings.printable_parts, surroundings.reprint),
    ]


def _all(places: Iterable[list[Span]]) -> list[Span]:
    return [span for spans in places for span in spans]


class Search:
    """Candidates are judged in their order, so the result doesn't depend on `jobs`."""

    def __init__(
        self, first: Specimen, is_interesting: Callable[[str], bool], pool: Executor, jobs: int
    ) -> None:
        self.best = first
        self._flaws = first.flaws
        self._is_interesting, self._pool, self._jobs = is_interesting, pool, jobs
        self._verdicts: dict[bytes, Future[bool] | None] = {}  # None for an invalid text

    def improvements(self) -> Iterator[Specimen]:
        with deep_stack():
            while True:
                before = self.best
                depth = max([len(list(op.ancestors())) for op in before.ops], default=0)
                yield from self._round(steps(depth))
                if self.best is before:
                    yield from self._round(finishing_steps())
                if self.best is before:
                    return

    def _round(self, order: list[Step]) -> Iterator[Specimen]:
        position = _Position(0, None, 0)
        while found := self._first_interesting(self._candidates(order, position)):
            position, self.best = found
            yield self.best

    def _first_interesting(
        self, candidates: Iterator[tuple[_Position, Specimen, Future[bool]]]
    ) -> tuple[_Position, Specimen] | None:
        waiting: deque[tuple[_Position, Specimen, Future[bool]]] = deque()
        while True:
            is_ready = len(waiting) >= self._jobs or (waiting and waiting[0][2].done())
            if not is_ready and (candidate := next(candidates, None)):
                waiting.append(candidate)
            elif not waiting:
                return None
            elif (first := waiting.popleft())[2].result():
                return first[:2]

    def _candidates(
        self, order: list[Step], resumed: _Position
    ) -> Iterator[tuple[_Position, Specimen, Future[bool]]]:
        for position, text in _drafts(self.best, order, resumed):
            if text == self.best.text:
                continue
            if self._is_refused(key := sha256(text.encode("latin-1")).digest()):
                continue
            candidate = Specimen.of(text, self.best.registry)
            if candidate.size >= self.best.size or candidate.flaws - self._flaws:
                self._verdicts[key] = None
                continue
            verdict = self._verdicts.get(key) or self._pool.submit(self._is_interesting, text)
            self._verdicts[key] = verdict
            yield position, candidate, verdict

    def _is_refused(self, key: bytes) -> bool:
        verdict = self._verdicts.get(key)
        return verdict.done() and not verdict.result() if verdict else key in self._verdicts


def _drafts(
    specimen: Specimen, order: list[Step], resumed: _Position
) -> Iterator[tuple[_Position, str]]:
    first, width, start = resumed
    for number, step in list(enumerate(order))[first:]:
        places = list(step.places(specimen))
        width = min(width or len(places), len(places))
        while width:
            for at in range(start, len(places), width):
                draft = Draft(specimen)
                step.take(draft, places[at : at + width])
                yield _Position(number, width, at), draft.text()
            width, start = (width + 1) // 2 if width > 1 else 0, 0
        start = 0
