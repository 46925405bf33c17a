"""Walking regions: branches between blocks, assertions, and ops that we don't understand."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from padopt.analysis.facts import Verdict
from padopt.analysis.frames import Fact, choose, known_op, width_of
from padopt.analysis.operators import all_of, equal, negation
from padopt.analysis.paths import DEAD, Path, merge
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, depends_on_counter, is_hidden
from padopt.ir import Block, Operation, Region, Value
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I1

_CONNECTIVES = ("arith.andi", "arith.ori", "arith.xori")
_FINAL_WORDS = "abort|assert|assume|check|error|exit|fail|fatal|panic|throw|trap|unreachable"


class Exit(NamedTuple):
    """Control leaves on `path`, and passes on values with these `facts`, if they are known."""

    path: Path
    facts: Sequence[Fact] | None = None


def join(exits: Sequence[Exit]) -> Exit:
    """Deepest first, so that the two arms of each branch meet and their conditions cancel."""
    joined = Exit(DEAD)
    for other in sorted(exits, key=lambda each: -each.path.depth):
        path, condition = merge(joined.path, other.path)
        facts = None
        if isinstance(condition, int):
            facts = joined.facts if condition else other.facts
        elif joined.facts and other.facts and len(joined.facts) == len(other.facts):
            facts = [
                choose(condition, a, b) for a, b in zip(joined.facts, other.facts, strict=True)
            ]
        joined = Exit(path, facts)
    return joined


def entry_block(op: Operation, region: int = 0) -> Block | None:
    blocks = op.regions[region].blocks
    return blocks[0] if blocks else None


def terminator_of(block: Block) -> Operation | None:
    """None if it is missing, or is nothing to rely on."""
    last = block.operations[-1] if block.operations else None
    if last and last.definition and last.definition.terminator and not last.doubts:
        return last
    return None


def run_region(state: State, region: Region, path: Path) -> Exit:
    """Walk a region once. Its entry block's arguments must already be bound, if they are known."""
    if len(region.blocks) > 1:
        return _run_graph(state, region.blocks, path)
    if not region.blocks:
        return Exit(path)
    return _leave(state, region.blocks[0], state.walk(region.blocks[0], path))


def _leave(state: State, block: Block, path: Path) -> Exit:
    last = terminator_of(block)
    return Exit(path, state.frame.facts(last.operands) if last and path is not DEAD else None)


def _run_graph(state: State, blocks: Sequence[Block], path: Path) -> Exit:
    """Follow the forward edges. The arguments of a block that a loop returns to are hidden."""
    if not _is_whole(blocks):
        guessed = state.walk(blocks[0], path).perhaps()
        for block in blocks[1:]:
            state.walk(block, guessed)
        return Exit(guessed)
    order = {block: number for number, block in enumerate(_reverse_postorder(blocks[0]))}
    headers = {
        successor
        for block in order
        for successor in block.operations[-1].successors
        if order[successor] <= order[block]
    }
    arrivals: dict[Block, list[Exit]] = {blocks[0]: [Exit(path)]}
    exits = []
    for block in order:
        arrival = join(arrivals.get(block, ()))
        if block not in headers:
            state.frame.bind_all(block.arguments, arrival.facts)
        end, last = state.walk(block, arrival.path), block.operations[-1]
        if not last.successors:
            exits.append(_leave(state, block, end))
        elif end is not DEAD:
            edges = zip(last.successors, _edges(state, last), strict=True)
            for successor, (condition, passed) in edges:
                edge = Exit(end.given(condition), state.frame.facts(passed))
                arrivals.setdefault(successor, []).append(edge)
    return join(exits)


def _is_whole(blocks: Sequence[Block]) -> bool:
    """Whether we know where each block goes."""
    endings = list(filter(None, map(terminator_of, blocks)))
    targets = {successor for last in endings for successor in last.successors}
    return len(endings) == len(blocks) and targets.issubset(blocks)


def _reverse_postorder(entry: Block) -> list[Block]:
    finished, seen = [], {entry}
    stack = [(entry, iter(entry.operations[-1].successors))]
    while stack:
        successor = next((each for each in stack[-1][1] if each not in seen), None)
        if successor is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(successor)
            stack.append((successor, iter(successor.operations[-1].successors)))
    return finished[::-1]


def _edges(state: State, branch: Operation) -> Iterator[tuple[Term, list[Value]]]:
    """The condition and the operands for each successor."""
    if branch.name == "cf.br":
        yield 1, branch.operands
        return
    flag = state.frame.integer(branch.operands[0])
    if branch.name == "cf.cond_br":
        yield flag, branch.group("trueDestOperands")
        yield negation(flag), branch.group("falseDestOperands")
        return
    values = branch.optional_attr("case_values", DenseElementsAttr)
    numbers = values.numbers() if values and len(branch.successors) > 1 else ()
    cases = {number: equal(flag, number) for number in numbers}
    yield all_of(map(negation, cases.values())), branch.group("defaultOperands")
    passed = branch.group("caseOperands")
    bounds = pairwise([0, *accumulate(branch.integers("case_operand_segments"))])
    for number, (start, stop) in zip(numbers, bounds, strict=False):
        yield cases.pop(number, 0), passed[start:stop]  # of two equal cases, the first is taken


def visit_unknown(state: State, op: Operation) -> None:
    """Its results are hidden, its regions may or may not run, and it may be an assertion."""
    if op.name == "func.func" or is_foreign_function(op):
        return
    stops = may_be_assertion(op, op.name)
    for region in op.regions:
        inside = state.path.perhaps()
        stops |= run_region(state, region, inside).path.since(inside) != 1
    if stops and "sym_name" not in op.attributes:
        state.path = state.path.perhaps()


def is_foreign_function(op: Operation) -> bool:
    """One such as `util.func` or `gpu.func`, whose body runs from its start when it is called."""
    is_named_so = op.opaque and not op.faulty and op.name.endswith(".func")
    return is_named_so and len(op.regions) == 1 and bool(op.regions[0].blocks)


def may_be_assertion(op: Operation, name: str) -> bool:
    """Whether an op or a call that we can't see into looks as if it may end the program."""
    if op.results:
        return False
    takes_condition = any(value.type is I1 for value in op.operands)
    return takes_condition or bool(re.search(_FINAL_WORDS, name.lower()))


def _assert(state: State, op: Operation) -> None:
    condition = state.frame.integer(op.operands[0])
    if is_hidden(condition) and _tests_floats(op.operands[0]):
        return  # a check on the data, which we take to pass
    # One that always holds mustn't cast doubt on a loop's later iterations.
    varies = depends_on_counter(condition) and not state.path.partial
    if not varies or state.solver.decide(condition, state.path).verdict is not Verdict.SAFE:
        state.path = state.path.given(condition)


def _tests_floats(condition: Value, depth: int = 3) -> bool:
    op = known_op(condition)
    if op is None or not width_of(condition.type):
        return False
    if op.name in _CONNECTIVES and depth:
        return all(_tests_floats(operand, depth - 1) for operand in op.operands)
    return op.name in ("arith.cmpf", "arith.constant") or op.name.startswith("math.is")


def _execute(state: State, op: Operation) -> None:
    state.path, facts = run_region(state, op.regions[0], state.path)
    state.frame.bind_all(op.results, facts)


def _module(state: State, op: Operation) -> None:
    run_region(state, op.regions[0], state.path)


HANDLERS: dict[str, Handler] = {
    "builtin.module": _module,
    "cf.assert": _assert,
    "memref.alloca_scope": _execute,
    "scf.execute_region": _execute,
    "scf.forall.in_parallel": _execute,
}
