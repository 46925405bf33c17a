"""`memref.dma_start` and `memref.dma_wait`."""

from collections.abc import Sequence

from padopt.dialects.memref.common import WrittenElement, print_element, use_element
from padopt.dialects.shared.constraints import ANY_TYPES, INDEX_TYPE, INDICES, RANKED_MEMREF
from padopt.ir import Operation, Type, Value
from padopt.ir.types import INDEX, MemRefType
from padopt.schema import Form, OpDef
from padopt.schema.effects import Effects
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


@action
def dma_start_op(
    reader: Reader,
    op: Operation,
    written: tuple[WrittenElement, WrittenElement, Ref, WrittenElement],
    stride: list[Ref],
    types: list[Type],
) -> None:
    source, destination, count, tag = written
    if len(stride) not in (0, 2):
        raise reader.op_error("expected two stride related operands", op.offset)
    if len(types) != 3:
        raise reader.op_error("fewer/more types expected", op.offset)
    op.operands = [
        *use_element(reader, source, types[0]),
        *use_element(reader, destination, types[1]),
        reader.use(count, INDEX),
        *use_element(reader, tag, types[2]),
        *reader.use_all(stride, INDEX),
    ]


def _are_indices(values: Sequence[Value]) -> bool:
    return all(value.type is INDEX for value in values)


def _element_at(op: Operation, start: int, role: str, later: int) -> list[Value]:
    """The memref at `start` and its indices, which at least `later` operands must follow."""
    memref = op.operands[start].type
    if not isinstance(memref, MemRefType):
        raise op.error(f"expected {role} to be of memref type")
    stop = start + 1 + memref.rank
    if len(op.operands) < stop + later:
        raise op.error(f"expected at least {stop + later} operands")
    if not _are_indices(op.operands[start + 1 : stop]):
        raise op.error(f"expected {role} indices to be of index type")
    return op.operands[start:stop]


def _split_operands(op: Operation) -> tuple[list[Value], ...]:
    """The source, destination, count, tag and stride. Only the memrefs' ranks tell them apart."""
    if len(op.operands) < 4:
        raise op.error("expected at least 4 operands")
    source = _element_at(op, 0, "source", 3)
    destination = _element_at(op, len(source), "destination", 2)
    count_at = len(source) + len(destination)
    if op.operands[count_at].type is not INDEX:
        raise op.error("expected num elements to be of index type")
    tag = _element_at(op, count_at + 1, "tag", 0)
    stride = op.operands[count_at + 1 + len(tag) :]
    return source, destination, [op.operands[count_at]], tag, stride


def _check_start(op: Operation) -> None:
    stride = _split_operands(op)[-1]
    if len(stride) not in (0, 2):
        raise op.error("incorrect number of operands")
    if not _are_indices(stride):
        raise op.error("expected stride and num elements per stride to be of type index")


def _print_start(p: Printer, op: Operation) -> str:
    if op.attributes:
        raise NoCustomForm  # whose parser takes no dictionary
    source, destination, count, tag, stride = _split_operands(op)
    texts = [print_element(p, source), print_element(p, destination), p.values(count)]
    texts += [print_element(p, tag), *map(p.value, stride)]
    return f" {', '.join(texts)} : {p.types_of([source[0], destination[0], tag[0]])}"


def _check_wait(op: Operation) -> None:
    rank, found = op.operands[0].type_as(MemRefType).rank, len(op.operands) - 2
    if found != rank:
        raise op.error(
            "expected tagIndices to have the same number of elements as the tagMemRef rank, "
            f"expected {rank}, but got {found}"
        )


OPS = [
    OpDef(
        "memref.dma_start",
        Form("DMA_START_OP", _print_start),
        operands={"operands": ANY_TYPES},
        effects=Effects(reads=["operands"], writes=["operands"]),
        checks=[_check_start],
    ),
    OpDef(
        "memref.dma_wait",
        "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
        operands={"tagMemRef": RANKED_MEMREF, "tagIndices": INDICES, "numElements": INDEX_TYPE},
        effects=Effects(reads=["tagMemRef"], writes=["tagMemRef"]),
        checks=[_check_wait],
    ),
]
