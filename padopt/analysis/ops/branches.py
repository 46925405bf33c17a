"""Regions of several blocks. Forward edges are followed, and so are loops that count."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from padopt.analysis.operators import all_of, equal, floor_div, less, negation
from padopt.analysis.ops.carried import carried_fact, increment
from padopt.analysis.ops.counting import (
    Range,
    begin_loop,
    counter_for,
    end_loop,
    may_wrap,
    range_tested,
)
from padopt.analysis.ops.regions import Exit, join, leave, passing, receive, terminator_of
from padopt.analysis.paths import DEAD, Path
from padopt.analysis.state import State
from padopt.analysis.terms import Subject, Term
from padopt.ir import Block, Operation, Value
from padopt.ir.elements import DenseElementsAttr
from padopt.text.limits import NESTING


def run_graph(state: State, blocks: Sequence[Block], path: Path) -> Exit:
    if not _is_whole(blocks):
        guessed = state.walk(blocks[0], path).perhaps()
        for block in blocks[1:]:
            state.walk(block, guessed)
        return Exit(guessed)
    return _Graph(state, blocks[0]).run(path)


class _Counted(NamedTuple):
    """A loop whose header tests `counter`, and is the only way in or out."""

    body: list[Block]
    counter: Value
    span: Range
    initials: Sequence[Value]
    following: Sequence[Value]


class _Graph:
    def __init__(self, state: State, entry: Block) -> None:
        self._state = state
        self._order = {block: number for number, block in enumerate(_reverse_postorder(entry))}
        self._predecessors: dict[Block, list[Block]] = {block: [] for block in self._order}
        for block in self._order:
            for successor in _successors(block):
                self._predecessors[successor].append(block)
        self._arrivals: dict[Block, list[Exit]] = {}
        self._pending = set(self._order)
        self._chosen: set[Block] = set()  # the targets of branches that could go elsewhere
        self._exits: list[Exit] = []
        self._loops_open = 0

    def run(self, path: Path) -> Exit:
        self._arrivals[next(iter(self._order))] = [Exit(path)]
        self._run_blocks(list(self._order), path)
        return join(self._exits)

    def _run_blocks(self, blocks: Sequence[Block], start: Path) -> None:
        state = self._state
        for block in blocks:
            if block not in self._pending:
                continue
            self._pending.remove(block)
            arrival = join(self._arrivals.pop(block, ()))
            if not self._latches(block):
                receive(state, block.arguments, arrival)
            elif arrival.path is not DEAD and (loop := self._counted(block)):
                self._run_loop(block, loop, arrival.path)
                continue
            is_conditional = block in self._chosen or arrival.path.since(start) != 1
            state.conditions += is_conditional
            end, last = state.walk(block, arrival.path), block.operations[-1]
            state.conditions -= is_conditional
            if not last.successors:
                self._exits.append(leave(state, block, end))
            elif end is not DEAD:
                self._chosen.update(last.successors if len(last.successors) > 1 else ())
                edges = zip(last.successors, _conditions(state, last), _passed(last), strict=True)
                for successor, condition, values in edges:
                    self._arrive(successor, end.given(condition), values)

    def _arrive(self, block: Block, path: Path, values: Sequence[Value]) -> None:
        self._arrivals.setdefault(block, []).append(passing(self._state, path, values))

    def _latches(self, block: Block) -> list[Block]:
        return [
            each for each in self._predecessors[block] if self._order[each] >= self._order[block]
        ]

    def _counted(self, header: Block) -> _Counted | None:
        test, latches = header.operations[-1], self._latches(header)
        entries = [each for each in self._predecessors[header] if each not in latches]
        is_plain = test.name == "cf.cond_br" and not any(op.regions for op in header.operations)
        if not (is_plain and len(latches) == len(entries) == 1 and self._loops_open < NESTING):
            return None
        body = self._body(header, latches[0])
        inside = {header, *body}
        if not body or test.successors[0] not in body or test.successors[1] in inside:
            return None
        if not all(inside.issuperset(_successors(block)) for block in body):
            return None
        initials, following = (_passed_to(header, each) for each in (entries[0], latches[0]))
        for argument, initial, later in zip(header.arguments, initials, following, strict=True):
            span = range_tested(
                self._state,
                argument,
                self._state.frame.integer(initial),
                increment(self._state, self._name_in(later, argument), later),
                test.operands[0],
                lambda value: value.block in inside,
            )
            if span:
                ordered = sorted(body, key=self._order.__getitem__)
                return _Counted(ordered, argument, span, initials, following)
        return None

    def _body(self, header: Block, latch: Block) -> set[Block]:
        """The blocks on the way from the header to the latch. None if there is another way in."""
        body, pending = set(), [latch]
        while pending:
            block = pending.pop()
            if self._order[block] < self._order[header]:
                return set()
            if block is not header and block not in body:
                body.add(block)
                pending += self._predecessors[block]
        return body

    def _name_in(self, later: Value, argument: Value) -> Value:
        """What the op that makes `later` calls the header's argument, which a branch may rename."""
        for operand in later.defining_op.operands if later.defining_op else ():
            block = operand.owner
            if not isinstance(block, Block) or self._predecessors.get(block) != [argument.owner]:
                continue
            if _passed_to(block, self._predecessors[block][0])[operand.index] is argument:
                return operand
        return argument

    def _run_loop(self, header: Block, loop: _Counted, path: Path) -> None:
        """Walk the header twice: for the iterations, and for the test that ends them."""
        state, span, test = self._state, loop.span, header.operations[-1]
        counter, wraps = counter_for(span, Subject(loop.counter)), may_wrap(loop.counter, span)
        self._enter(header, loop, floor_div(counter - span.first, span.step), counter)
        inside = path.given(less(span.first, span.limit))
        walked = begin_loop(state, [header, *loop.body], inside, [counter])
        outer, state.may_wrap = state.may_wrap, state.may_wrap or wraps
        self._arrive(test.successors[0], state.walk(header, inside), _passed(test)[0])
        self._loops_open += 1
        self._run_blocks(loop.body, inside)
        self._loops_open -= 1
        goes_on = end_loop(state, walked, join(self._arrivals.pop(header, ())).path)
        state.headers_rerun += 1
        last = span.first + span.length * span.step
        self._enter(header, loop, None if wraps else span.length, None if wraps else last)
        end = state.walk(header, path if goes_on == 1 and not wraps else path.perhaps())
        state.may_wrap = outer
        self._arrive(test.successors[1], end, _passed(test)[1])

    def _enter(self, header: Block, loop: _Counted, rounds: Term | None, at: Term | None) -> None:
        state = self._state
        for value in [*header.arguments, *(v for op in header.operations for v in op.results)]:
            state.frame.known.pop(value, None)
        for link in zip(header.arguments, loop.initials, loop.following, strict=True):
            fact = at if link[0] is loop.counter else carried_fact(state, *link, rounds)
            state.frame.bind(link[0], fact)


def _is_whole(blocks: Sequence[Block]) -> bool:
    """Whether we know where each block goes."""
    if not all(terminator_of(block) or _returns(block) for block in blocks):
        return False
    return {successor for block in blocks for successor in _successors(block)}.issubset(blocks)


def _returns(block: Block) -> bool:
    """Whether it ends in a terminator that has nowhere to branch to, as a learned return does."""
    last = block.operations[-1] if block.operations else None
    if last is None or last.doubts or last.definition is None:
        return False
    return last.definition.terminator and not last.successors


def _successors(block: Block) -> Sequence[Block]:
    return block.operations[-1].successors


def _reverse_postorder(entry: Block) -> list[Block]:
    finished, seen = [], {entry}
    stack = [(entry, iter(_successors(entry)))]
    while stack:
        successor = next((each for each in stack[-1][1] if each not in seen), None)
        if successor is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(successor)
            stack.append((successor, iter(_successors(successor))))
    return finished[::-1]


def _conditions(state: State, branch: Operation) -> Iterator[Term]:
    """For going to each successor."""
    if branch.name == "cf.br":
        yield 1
        return
    flag = state.frame.integer(branch.operands[0])
    if branch.name == "cf.cond_br":
        yield from (flag, negation(flag))
        return
    values = branch.optional_attr("case_values", DenseElementsAttr)
    numbers = values.numbers() if values and len(branch.successors) > 1 else ()
    cases = {number: equal(flag, number) for number in numbers}
    yield all_of(map(negation, cases.values()))
    for number in numbers:
        yield cases.pop(number, 0)  # of two equal cases, the first is taken


def _passed(branch: Operation) -> list[list[Value]]:
    """The operands for each successor."""
    if branch.name == "cf.br":
        return [branch.operands]
    if branch.name == "cf.cond_br":
        return [branch.group("trueDestOperands"), branch.group("falseDestOperands")]
    passed = branch.group("caseOperands")
    bounds = pairwise([0, *accumulate(branch.integers("case_operand_segments"))])
    cases = [passed[start:stop] for start, stop in bounds]
    return [branch.group("defaultOperands"), *cases][: len(branch.successors)]


def _passed_to(block: Block, predecessor: Block) -> list[Value]:
    return _passed(predecessor.operations[-1])[list(_successors(predecessor)).index(block)]
