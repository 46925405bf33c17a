"""What an op may do to the memrefs that it is given, and to the memory beyond them."""

import re
from typing import NamedTuple

from padopt.dialects.linalg.structured import structure_of
from padopt.ir import Operation, Value
from padopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr, TypeAttr
from padopt.ir.symbols import Symbols, symbol_name
from padopt.ir.types import ANY_MEMREF_KIND, FunctionType
from padopt.schema.effects import effects_of, touched

READ, WRITE, KEEP = "read", "write", "keep"
"""To keep a memref is to hand it on, or free it, in a way that we don't follow."""

# The printing functions of MLIR's runner library.
_PRINTERS = re.compile(
    r"(_mlir_ciface_)?print(Memref\w+|(BF|F|I|U)\d+|Flops|Open|Close|Comma|Newline)"
)
_DEEPEST_CALL = 100


class Effect(NamedTuple):
    """`memref` is None for whatever code outside the module can reach."""

    memref: Value | None
    kind: str


def is_memref(value: Value) -> bool:
    return isinstance(value.type, ANY_MEMREF_KIND)


def is_allocation(op: Operation) -> bool:
    declared = effects_of(op)
    return bool(declared and declared.allocates and not declared.frees and is_memref(op.result))


def is_alias(op: Operation) -> bool:
    """Whether it gives another name to the elements of its first operand, or to some of them."""
    declared = effects_of(op)
    return bool(declared and declared.view_of and not declared.reinterprets)


class MemoryUse:
    def __init__(self) -> None:
        self._symbols = Symbols()
        self._summaries: dict[Operation, set[tuple[int | None, str]] | None] = {}
        self._call_depth = 0

    def callee(self, op: Operation) -> Operation | None:
        if op.name != "func.call":
            return None
        return self._symbols.lookup(op, op.attr("callee", SymbolRefAttr))

    def of(self, op: Operation) -> list[Effect]:
        """The op's own effects, without those of the ops in its regions."""
        memrefs = [value for value in op.operands if is_memref(value)]
        if callee := self.callee(op):
            summary = self._summary(callee)
            if summary is None:
                return _anything([*memrefs, None])
            return [Effect(n if n is None else op.operands[n], kind) for n, kind in summary]
        declared = effects_of(op)
        if declared is None:
            return _anything([*memrefs, None])
        if not memrefs:
            return []
        reads, writes = touched(op, declared.reads), touched(op, declared.writes)
        if structure := structure_of(op):
            used = {value for inner in op.walk() for value in inner.operands}
            pairs = zip([*structure.inputs, *structure.outputs], op.body.arguments, strict=False)
            reads = [value for value, scalar in pairs if scalar in used]
        followed = {*declared.reads, *declared.writes, *declared.inspects}
        if declared.view_of:
            followed = followed | {declared.view_of} if is_alias(op) else set()
        assert op.definition is not None
        groups = [group for group in op.definition.operands if group not in followed]
        freed = touched(op, declared.frees)
        kinds = {READ: reads, WRITE: writes + freed, KEEP: touched(op, groups) + freed}
        return [Effect(each, kind) for kind in kinds for each in kinds[kind] if is_memref(each)]

    def _summary(self, function: Operation) -> set[tuple[int | None, str]] | None:
        """A function's effects, by argument number. None if it may do anything."""
        if function not in self._summaries:
            self._summaries[function] = None  # which is what a recursive call finds
            if not function.regions[0].blocks:
                self._summaries[function] = _declared_effects(function)
            elif self._call_depth < _DEEPEST_CALL:
                self._call_depth += 1
                self._summaries[function] = self._summarise(function)
                self._call_depth -= 1
        return self._summaries[function]

    def _summarise(self, function: Operation) -> set[tuple[int | None, str]]:
        parameters = [value.index for value in function.body.arguments if is_memref(value)]
        bases: dict[Value, Value] = {}
        summary: set[tuple[int | None, str]] = set()
        untraced: set[str] = set()
        for op in function.walk():
            if is_alias(op):
                bases[op.result] = bases.get(op.operands[0], op.operands[0])
            for memref, kind in self.of(op):
                base = memref and bases.get(memref, memref)
                maker = base.defining_op if base else None
                if base is None or (maker and maker.name == "memref.get_global"):
                    summary.add((None, kind))
                elif base.owner is function.body:
                    summary.add((base.index, kind))
                elif not (maker and is_allocation(maker)):
                    untraced.add(kind)
        return summary | {(target, kind) for kind in untraced for target in [*parameters, None]}


def _anything(memrefs: list[Value | None]) -> list[Effect]:
    return [Effect(memref, kind) for memref in memrefs for kind in (READ, WRITE, KEEP)]


def _declared_effects(function: Operation) -> set[tuple[int | None, str]]:
    signature = function.attr("function_type", TypeAttr).value
    assert isinstance(signature, FunctionType)
    printer = _PRINTERS.fullmatch(symbol_name(function) or "") is not None
    attributes = function.optional_attr("arg_attrs", ArrayAttr)
    summary: set[tuple[int | None, str]] = set() if printer else {(None, READ), (None, WRITE)}
    for number, type_ in enumerate(signature.inputs):
        if isinstance(type_, ANY_MEMREF_KIND):
            own = attributes.items[number] if attributes else None
            access = own.get("bufferization.access") if isinstance(own, DictionaryAttr) else None
            only_reads = printer or access is StringAttr("read")
            summary.update(
                (number, kind) for kind in ((READ,) if only_reads else (READ, WRITE, KEEP))
            )
    return summary
