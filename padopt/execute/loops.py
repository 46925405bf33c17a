"""The counted loops and the conditionals of scf and affine: as lanes where they can be."""

from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from padopt.execute.arrays import Array, choose
from padopt.execute.buffers import Buffer, MemRef
from padopt.execute.folds import fold
from padopt.execute.indices import Divergent, Index, Ramp, index_array, index_of, numbers_of
from padopt.execute.lanes import accumulate, iterate
from padopt.execute.nests import STORES, Plan, induction_variables, memref_of, plan_of
from padopt.execute.numbers import Data, narrow, number_type
from padopt.execute.settings import Latitude
from padopt.execute.stops import Trap
from padopt.ir import Operation, Region, Value
from padopt.ir.affine import ARITHMETIC, CEILDIV, FLOORDIV, MOD, AffineExpr, AffineMap, evaluate
from padopt.ir.types import INDEX

if TYPE_CHECKING:
    from padopt.execute.machine import Machine
    from padopt.execute.program import Code, Program

_WORTH_LANES = 12
"""The iterations of an innermost loop from which lanes are quicker."""


def _checked(kind: str) -> Callable[[Index, Index], Index]:
    def divide(a: Index, b: Index) -> Index:
        if (least := b if type(b) is int else numbers_of(b).min()) <= 0:
            raise Trap(f"computes {a} {kind} {least}, whose divisor isn't positive")
        quotient: Index = ARITHMETIC[kind](a, b)
        return quotient

    return divide


AFFINE: dict[str, Callable[..., Any]] = ARITHMETIC | {
    kind: _checked(kind) for kind in (MOD, FLOORDIV, CEILDIV)
}


def evaluate_all(
    results: Sequence[AffineExpr], dims: int, operands: Sequence[Array]
) -> list[Index]:
    indices = [index_of(operand) for operand in operands]
    return [evaluate(expr, indices[:dims], indices[dims:], AFFINE) for expr in results]


def subscripts(m: "Machine", access: Operation) -> list[Index]:
    """Of a load or a store, with or without an affine map."""
    first = 1 + (access.name in STORES or access.name.endswith("_store"))
    operands = [m.env[value] for value in access.operands[first:]]
    map_ = access.attributes.get("map")
    if isinstance(map_, AffineMap):
        return evaluate_all(map_.results, map_.dims, operands)
    return [index_of(operand) for operand in operands]


def span(m: "Machine", low: int, high: int, step: int) -> range:
    if step <= 0 and (low < high or m.settings.latitude is Latitude.STRICT):
        raise Trap(f"has the step {step}, which isn't positive")
    return range(low, high, max(step, 1))


def _plan(program: "Program", loop: Operation) -> Plan:
    return plan_of(loop, lambda inner: program.remembered(_plan, program, inner))


def _code_for_lanes(program: "Program", loop: Operation) -> "Code":
    plan = program.remembered(_plan, program, loop)
    folded = [*plan.carried, *([plan.store[1]] if plan.store else [])]
    return program.compile(loop.body, {op for each in folded for op in each.absorbed})


def written_buffers(stored: Sequence[MemRef], others: Sequence[MemRef]) -> set[Buffer] | None:
    """None if a write may reach an element that has another name too."""
    for position, memref in enumerate(stored):
        rest = (*stored[position + 1 :], *others)
        if not memref.is_one_to_one() or any(memref.overlaps(other) for other in rest):
            return None
    return {memref.buffer for memref in stored}


def _counter(variable: Value, index: Index) -> Array:
    if variable.type is INDEX:
        return index_array(index)
    return Array(narrow(numbers_of(index), number_type(variable.type)))


def run_loop(
    m: "Machine",
    loop: Operation,
    spans: Sequence[range],
    carried: list[Any],
    after_each: Callable[[list[Any], list[Any]], list[Any]] = lambda carried, yielded: yielded,
) -> list[Any]:
    """`after_each` gives what the next iteration carries."""
    program, env, body = m.program, m.env, loop.body
    plan = program.remembered(_plan, program, loop)
    variables = induction_variables(loop)
    written = None
    is_small = plan.is_innermost and prod(len(s[:_WORTH_LANES]) for s in spans) < _WORTH_LANES
    if any(plan.wide) and not (is_small and m.lanes is None):
        others = [env[value] for value in plan.accessed if value not in plan.stored]
        written = written_buffers([env[value] for value in plan.stored], others)

    def visit(indices: list[Index]) -> None:
        arguments = [*map(_counter, variables, indices), *carried]
        if m.lanes is None or not (plan.store or plan.carried):
            carried[:] = after_each(carried, m.run_block(body, arguments))
            return
        env.update(zip(body.arguments, arguments, strict=False))
        m.run(program.remembered(_code_for_lanes, program, loop), env)
        if plan.store:
            store, how = plan.store
            accumulate(m, env[memref_of(store)], subscripts(m, store), how, store)
        counts = {-len(m.lanes.counts): m.lanes.counts[-1]} if isinstance(indices[0], Ramp) else {}
        totals = [
            fold(m, how.function, how.element, total, [env[v] for v in how.factors], counts)
            for total, how in zip(carried, plan.carried, strict=True)
        ]
        carried[:] = [total[0] if counts else total for total in totals]

    wide = plan.wide if written is not None else [False] * len(spans)
    iterate(m, loop, spans, names_of(variables), wide, written or (), visit)
    return carried


def names_of(variables: Sequence[Value]) -> list[str]:
    return [value.name or f"index {position}" for position, value in enumerate(variables)]


def branch(m: "Machine", op: Operation, condition: Data) -> list[Any]:
    """Run an op's first region or its second. Lanes that disagree each run their own."""

    def side(region: Region) -> list[Any]:
        return m.run_block(region.blocks[0]) if region.blocks else []

    if m.lanes is None or condition.all() or not condition.any():
        return side(op.regions[not condition.any()])
    with m.lanes.only(condition):
        chosen = side(op.regions[0])
    with m.lanes.only(~condition):
        others = side(op.regions[1])
    for pair in zip(chosen, others, strict=True):
        if not all(isinstance(each, Array) for each in pair):
            raise Divergent
        m.lanes.check_width([condition, *[each.data for each in pair]])
    return [choose(condition, *pair) for pair in zip(chosen, others, strict=True)]
