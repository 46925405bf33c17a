"""Which memrefs may share memory, by following each from the places where memory comes about.

A function's arguments share memory only if a call in the module makes them: callers outside are
taken to pass memory that nothing else reaches.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from padopt.ir import Operation, Value
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.symbols import symbol_name
from padopt.rewrites.lower_padded_view.effects import (
    KEEP,
    MemoryUse,
    is_alias,
    is_allocation,
    is_memref,
)
from padopt.rewrites.lower_padded_view.views import element_access

_UNKNOWN = "any memory that has been exposed"
_EXPOSED = "some memory that has been exposed"
_MOST_ORIGINS = 16  # with more, a memref counts as unknown; this keeps the work linear
_HAND_ON = ("scf.", "affine.", "arith.", "memref.alloca_scope")

Node = Value | Operation | str
"""An op stands for all that its regions yield."""


class Aliasing:
    def __init__(self, module: Operation, effects: MemoryUse) -> None:
        self._effects = effects
        self._flows: defaultdict[Node, list[Node]] = defaultdict(list)
        self._origins: defaultdict[Node, set[Hashable]] = defaultdict(set)
        self._exposed: set[Hashable] = set()
        self._pending: list[tuple[Node, Hashable]] = [(_UNKNOWN, _UNKNOWN)]
        ops = list(module.walk())
        self._called_indirectly = {
            op.attr("value", SymbolRefAttr).root for op in ops if op.name == "func.constant"
        }
        for op in ops:
            self._connect(op)
        self._propagate()

    def labels(self, memref: Value | None) -> set[Hashable]:
        """Two memrefs may overlap if the `labels` of one meet the `rivals` of the other."""
        origins = self._origins[memref or _UNKNOWN]
        return origins if self._exposed.isdisjoint(origins) else origins | {_EXPOSED}

    def rivals(self, memref: Value | None) -> set[Hashable]:
        origins = self._origins[memref or _UNKNOWN]
        if _UNKNOWN in origins:
            return origins | {_EXPOSED}
        return origins if self._exposed.isdisjoint(origins) else origins | {_UNKNOWN}

    def _flow(self, sources: Iterable[Node], targets: Iterable[Node]) -> None:
        targets = list(targets)
        for source in sources:
            self._flows[source] += targets

    def _connect(self, op: Operation) -> None:
        operands, results = _memrefs(op.operands), _memrefs(op.results)
        entries = [region.blocks[0] for region in op.regions if region.blocks]
        arguments = _memrefs(value for block in entries for value in block.arguments)
        callee = self._effects.callee(op)
        if is_allocation(op):
            self._pending.append((op.result, op))
        elif op.name == "memref.get_global":
            self._pending.append((op.result, op.attributes["name"]))
            self._exposed.add(op.attributes["name"])
        elif op.name == "func.func":
            self._pending += [(argument, argument) for argument in arguments]
            if symbol_name(op) in self._called_indirectly:
                self._flow([_UNKNOWN], arguments)
                self._flow([op], [_UNKNOWN])
        elif callee and callee.regions[0].blocks:
            for operand, parameter in zip(op.operands, callee.body.arguments, strict=True):
                self._flow(_memrefs([operand]), [parameter])
            self._flow([callee], results)
        elif is_alias(op):
            self._flow(operands[:1], results)
        elif op.definition and op.definition.terminator:
            receivers = _memrefs(value for block in op.successors for value in block.arguments)
            self._flow(operands, receivers if op.successors else [op.parent_op or _UNKNOWN])
        elif op.definition and op.name.startswith(_HAND_ON) and not element_access(op):
            self._flow(operands, [op])
            self._flow([op], results + arguments)
        elif operands or results or op.regions or op.successors:
            kept = [memref for memref, kind in self._effects.of(op) if memref and kind == KEEP]
            receivers = _memrefs(value for block in op.successors for value in block.arguments)
            self._flow([*kept, op] if op.name != "memref.dealloc" else [], [_UNKNOWN])
            self._flow([_UNKNOWN], results + arguments + receivers)

    def _propagate(self) -> None:
        while self._pending:
            node, origin = self._pending.pop()
            origins = self._origins[node]
            if origin in origins:
                continue
            if origin is not _UNKNOWN and (node is _UNKNOWN or len(origins) >= _MOST_ORIGINS):
                self._exposed.add(origin)
                self._pending.append((node, _UNKNOWN))
            else:
                origins.add(origin)
                self._pending += [(target, origin) for target in self._flows.get(node, ())]


def _memrefs(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if is_memref(value)]
