"""Branches and assertions."""

from collections.abc import Callable
from typing import Any

from padopt.execute.arrays import Array, defined
from padopt.execute.kernels import Env, kernel
from padopt.execute.machine import Machine
from padopt.execute.stops import Trap
from padopt.ir import Block, Operation
from padopt.ir.attributes import StringAttr
from padopt.ir.elements import DenseElementsAttr

Jump = Callable[[Machine, Env], tuple[Block, list[Any]]]


@kernel("cf.assert", lanewise=True)
def _assert(m: Machine, op: Operation, flag: Array) -> None:
    holds = defined(flag, "a condition")
    if m.lanes is not None and m.lanes.active is not None:
        holds = holds | ~m.lanes.active
    if not holds.all():
        raise Trap(f"failed: {op.attr('msg', StringAttr).value}")


def jump_of(op: Operation) -> Jump:
    if op.name == "cf.br":
        return lambda m, env: (op.successors[0], [env[value] for value in op.operands])
    flag, rest, edges = op.operands[0], iter(op.operands[1:]), []
    for block in op.successors:
        edges.append((block, [next(rest) for _ in block.arguments]))
    listed = op.optional_attr("case_values", DenseElementsAttr)
    cases = list(listed.numbers()) if listed else []

    def jump(m: Machine, env: Env) -> tuple[Block, list[Any]]:
        if op.name == "cf.cond_br":
            block, operands = edges[not m.condition(env[flag])]
        else:
            number = int(defined(env[flag], "a condition"))
            block, operands = edges[cases.index(number) + 1 if number in cases else 0]
        return block, [env[value] for value in operands]

    return jump
