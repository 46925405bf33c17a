"""Changing the IR in place. Values keep no use lists, so each change takes many ops at once."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping

from padopt.ir.operation import Operation, Value


def erase(ops: Collection[Operation]) -> None:
    """Take the ops out of their blocks. Nothing may use their results afterwards."""
    gone = set(ops)
    for block in {op.parent for op in gone if op.parent}:
        block.operations = [op for op in block.operations if op not in gone]
    for op in gone:
        op.parent = None


def final_value(value: Value, replacements: dict[Value, Value]) -> Value:
    """The end of a chain of replacements, which this shortens."""
    path = []
    while value in replacements:
        path.append(value)
        value = replacements[value]
    replacements.update(dict.fromkeys(path, value))
    return value


def replace_uses(root: Operation, replacements: Mapping[Value, Value]) -> None:
    """A replacement may be replaced in its turn."""
    chains = dict(replacements)
    for op in root.walk() if chains else ():
        op.operands = [final_value(v, chains) if v in chains else v for v in op.operands]


def remove_dead(root: Operation, may_go: Callable[[Operation], bool]) -> None:
    """Erase the unused ops that `may_go`, and then those of them that only these used."""
    uses = Counter(value for op in root.walk() for value in op.operands)
    dead: set[Operation] = set()
    pending = list(root.walk())[1:]
    while pending:
        op = pending.pop()
        if op in dead or any(uses[result] for result in op.results) or not may_go(op):
            continue
        for inner in [each for each in op.walk() if each not in dead]:
            dead.add(inner)
            uses.subtract(inner.operands)
            pending += [value.defining_op for value in inner.operands if value.defining_op]
    erase(dead)
