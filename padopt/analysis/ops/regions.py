"""Walking regions, assertions, and ops that we can't see into."""

from collections.abc import Sequence
from functools import reduce

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Verdict
from padopt.analysis.frames import Alias, Fact, Frame, choose, known_op, width_of
from padopt.analysis.lifetimes import check_escape
from padopt.analysis.operators import any_of
from padopt.analysis.paths import DEAD, Path, common_ancestor, merge
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Sum, Term, depends_on_counter, is_hidden
from padopt.ir import Block, Operation, Region, Value
from padopt.ir.builder import constant_of
from padopt.ir.types import I1, FloatType
from padopt.meaning import step_behind
from padopt.meaning.steps import Elementwise
from padopt.schema.effects import effects_of, has_own_effects
from padopt.schema.traits import FUNCTION
from padopt.text.records import Record


class Exit(Record):
    """Control leaves on `path`, and passes on values with these `facts`, if they are known.

    If there are memrefs among them, `passed` has the values themselves, for each way to get here.
    """

    path: Path
    facts: Sequence[Fact] | None = None
    passed: tuple[tuple[Path, Sequence[Value]], ...] = ()


def passing(state: State, path: Path, values: Sequence[Value]) -> Exit:
    if path is DEAD:
        return Exit(path)
    passed = ((path, values),) if any(map(is_memref, values)) else ()
    return Exit(path, state.frame.facts(values), passed)


def receive(state: State, values: Sequence[Value], exit_: Exit, frame: Frame | None = None) -> None:
    """Bind the values to those that are passed on, which belong to `frame` or the current one."""
    state.frame.bind_all(values, exit_.facts)
    ways = [way for way in exit_.passed if len(way[1]) == len(values)]
    if not ways:
        return
    fork = reduce(common_ancestor, [exit_.path, *(path for path, _ in ways)])
    is_sole = len(ways) == 1 and ways[0][0] is exit_.path
    for number, value in enumerate(values):
        if is_memref(value):
            conditions: dict[Value, list[Term]] = {}
            for path, passed in ways:
                conditions.setdefault(passed[number], []).append(1 if is_sole else path.since(fork))
            state.frame.sources[value] = [
                Alias(any_of(each), source, frame or state.frame)
                for source, each in conditions.items()
            ]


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
        joined = Exit(path, facts, joined.passed + other.passed)
    return joined


def entry_block(op: Operation, region: int = 0) -> Block | None:
    blocks = op.regions[region].blocks
    return blocks[0] if blocks else None


def terminator_of(block: Block) -> Operation | None:
    """None if it is missing, or is nothing to rely on."""
    last = block.operations[-1] if block.operations else None
    if last and last.is_understood and last.definition and last.definition.terminator:
        return last
    return None


def run_region(state: State, region: Region, path: Path) -> Exit:
    """Walk a region once. Its entry block's arguments must already be bound, if they are known."""
    if len(region.blocks) > 1:
        from padopt.analysis.ops.branches import run_graph

        return run_graph(state, region.blocks, path)
    if not region.blocks:
        return Exit(path)
    return leave(state, region.blocks[0], state.walk(region.blocks[0], path))


def leave(state: State, block: Block, path: Path) -> Exit:
    last = terminator_of(block)
    return passing(state, path, last.operands) if last else Exit(path)


def visit_unknown(state: State, op: Operation) -> None:
    """Its results are hidden, its regions may or may not run, and it may not return."""
    if op.regions and (op.name == "func.func" or is_foreign_function(op)):
        return
    stops = False
    for region in op.regions:
        inside = state.path.perhaps()
        stops |= run_region(state, region, inside).path.since(inside) != 1
    if "sym_name" in op.attributes:
        return
    if stops:
        state.path = state.path.perhaps()
    effects = effects_of(op)
    if effects is None or effects.may_stop or (not op.is_understood and has_own_effects(op)):
        pass_unseen(state, op)


def pass_unseen(state: State, op: Operation) -> None:
    """An op or a callee that we can't see into is taken to return only if nothing could decide it.

    A branch around it could, and so could a condition or a loop's index that it is given to check.
    """
    state.unseen_statements += not op.results or _may_lock(op)
    if state.conditions or (not op.results and any(_is_testable(state, v) for v in op.operands)):
        state.path = state.path.perhaps()


def _may_lock(op: Operation) -> bool:
    """Any call may, but for one that takes and gives only floats, as `sqrtf` does."""
    is_numeric = all(
        isinstance(v.element_type, FloatType) and not is_memref(v)
        for v in (*op.operands, *op.results)
    )
    return "call" in op.name.partition(".")[2] and not (op.operands and is_numeric)


def _is_testable(state: State, value: Value) -> bool:
    fact = state.frame.known.get(value)
    return value.type is I1 or (isinstance(fact, Sum) and depends_on_counter(fact))


def is_foreign_function(op: Operation) -> bool:
    """One such as `util.func` or `gpu.func`, whose body runs from its start when it is called."""
    if len(op.regions) != 1 or not op.regions[0].blocks or op.faulty:
        return False
    if op.definition and op.definition.learned and op.definition.has(FUNCTION):
        return True
    return op.opaque and op.name.endswith(".func")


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
    step = step_behind(condition)
    if not isinstance(step, Elementwise):
        return constant_of(condition) is not None
    if step.function.name in ("and", "or", "xor") and depth:
        return all(_tests_floats(operand, depth - 1) for operand in op.operands)
    return isinstance(op.operands[0].type, FloatType)


def execute(state: State, op: Operation) -> None:
    exit_ = run_region(state, op.regions[0], state.path)
    state.path = exit_.path
    receive(state, op.results, exit_)


def _module(state: State, op: Operation) -> None:
    run_region(state, op.regions[0], state.path)


HANDLERS: dict[str, Handler] = {
    "builtin.module": _module,
    "cf.assert": _assert,
    "func.return": check_escape,
    "memref.alloca_scope": execute,
    "memref.alloca_scope.return": check_escape,
    "scf.execute_region": execute,
    "scf.forall.in_parallel": execute,
}
