"""Structured control flow. The iterations of a parallel loop run in order."""

from typing import Any

from padopt.dialects.shared.mixed import join_mixed
from padopt.execute.arrays import Array, defined
from padopt.execute.indices import Index, index_array, number_of
from padopt.execute.kernels import kernel
from padopt.execute.lanes import iterate
from padopt.execute.loops import branch, names_of, run_loop, span
from padopt.execute.machine import Machine
from padopt.execute.movement import amounts, insert_into
from padopt.execute.numbers import number_type, width_of
from padopt.execute.stops import Stop
from padopt.ir import Operation
from padopt.meaning import meaning_of
from padopt.meaning.steps import Insert

_BOUNDS = ("LowerBound", "UpperBound", "Step")


@kernel("scf.for", lanewise=True)
def _for(m: Machine, op: Operation, *operands: Any) -> list[Any]:
    bounds = [number_of(each, "a loop's bound") for each in operands[:3]]
    if "unsignedCmp" in op.attributes:
        bounds = [bound % (1 << width_of(number_type(op.operands[0].type))) for bound in bounds]
    return run_loop(m, op, [span(m, *bounds)], list(operands[3:]))


@kernel("scf.parallel", lanewise=True)
def _parallel(m: Machine, op: Operation, *operands: Any) -> list[Any]:
    rank, reducers = len(op.body.arguments), op.body.operations[-1].regions
    bounds = [number_of(each, "a loop's bound") for each in operands[: 3 * rank]]

    def reduce(totals: list[Any], terms: list[Any]) -> list[Any]:
        return [m.run_region(r, pair)[0] for r, *pair in zip(reducers, totals, terms, strict=True)]

    spans = [span(m, *bounds[dim::rank]) for dim in range(rank)]
    return run_loop(m, op, spans, list(operands[3 * rank :]), reduce)


@kernel("scf.forall")
def _forall(m: Machine, op: Operation, *operands: Any) -> list[Array]:
    lists = [join_mixed(op.integers(f"static{n}"), op.group(f"dynamic{n}")) for n in _BOUNDS]
    spans = [span(m, *amounts(m.env, bounds)) for bounds in zip(*lists, strict=True)]
    variables, shared = op.body.arguments[: len(spans)], op.body.arguments[len(spans) :]
    initial = [Array(each.data, each.marks) for each in m.group(op, "outputs")]
    outputs = {value: each.copy() for value, each in zip(shared, initial, strict=True)}
    writers = op.body.operations[-1].body.operations
    inserts = [
        (w, s)
        for w in writers
        for s in m.program.remembered(meaning_of, w)
        if isinstance(s, Insert)
    ]

    def visit(point: list[Index]) -> None:
        m.run_block(op.body, [*map(index_array, point), *initial])
        for writer, insert in inserts:
            try:
                insert_into(outputs[insert.place.source], insert.place, m, writer)
            except Stop as stop:
                stop.op = writer
                raise

    iterate(m, op, spans, names_of(variables), [False] * len(spans), (), visit)
    return list(outputs.values())


@kernel("scf.if", lanewise=True)
def _if(m: Machine, op: Operation, flag: Array) -> list[Any]:
    return branch(m, op, defined(flag, "a condition"))


@kernel("scf.while")
def _while(m: Machine, op: Operation, *initial: Any) -> list[Any]:
    carried, count = list(initial), 0
    try:
        while True:
            flag, *carried = m.run_region(op.regions[0], carried)
            if not m.condition(flag):
                return carried
            carried = m.run_region(op.regions[1], carried)
            count += 1
    except Stop as stop:
        stop.note(f"after {count} iterations of this loop", op.offset)
        raise


@kernel("scf.index_switch")
def _switch(m: Machine, op: Operation, selector: Array) -> list[Any]:
    cases, number = op.integers("cases"), number_of(selector, "a condition")
    return m.run_region(op.regions[cases.index(number) + 1 if number in cases else 0])


@kernel("scf.execute_region")
def _execute_region(m: Machine, op: Operation) -> list[Any]:
    return m.run_region(op.regions[0])
