"""The ops that query a memref's shape, layout and address."""

from padopt.dialects.memref.common import STRIDED_MEMREF
from padopt.dialects.shared.constraints import ANY_MEMREF, INDEX_TYPE, INDICES
from padopt.dialects.shared.forms import DIM_FORM, RANK_FORM, Attributes, expect_declared
from padopt.dialects.shared.speculation import TAKES_DIMENSION
from padopt.dialects.shared.traits import infers
from padopt.ir import Operation, Type
from padopt.ir.types import ANY_MEMREF_KIND, INDEX, MemRefType, shape_of
from padopt.schema import Form, OpDef, TypeConstraint
from padopt.schema.effects import PURE, Effects, view
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_HAS_DIMENSIONS = TypeConstraint(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda type_: isinstance(type_, ANY_MEMREF_KIND) and shape_of(type_) != (),
)
_BASE_BUFFER = TypeConstraint(
    f"{STRIDED_MEMREF.summary} of rank 0",
    lambda type_: STRIDED_MEMREF.accepts(type_) and shape_of(type_) == (),
)


@action
def metadata_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    type_: Type,
    results: list[Type],
    attributes: Attributes,
) -> None:
    expect_declared(reader, op, type_)
    op.operands = [reader.use(source, type_)]
    op.set_results(*results)
    reader.add_attributes(op, attributes)


def _print_metadata(p: Printer, op: Operation) -> str:
    return f" {p.typed_values(op.operands)} -> {p.types_of(op.results)}{p.attr_dict(op)}"


def _metadata_types(op: Operation) -> list[Type]:
    source = op.operands[0].type_as(MemRefType)
    base = MemRefType(source.element, (), None, source.memory_space)
    return [base, *[INDEX] * (1 + 2 * source.rank)]


def _metadata_names(op: Operation) -> list[str | None]:
    rank = (len(op.results) - 2) // 2
    return ["base_buffer", "offset", *(["sizes", *[None] * (rank - 1), "strides"] if rank else [])]


_METADATA_FORM = Form("METADATA_OP", _print_metadata)

OPS = [
    OpDef(
        "memref.dim",
        DIM_FORM,
        operands={"source": _HAS_DIMENSIONS, "index": INDEX_TYPE},
        results={"result": INDEX_TYPE},
        effects=TAKES_DIMENSION,
        result_names="dim",
    ),
    OpDef(
        "memref.rank",
        RANK_FORM,
        operands={"memref": ANY_MEMREF},
        results={"result": INDEX_TYPE},
        effects=Effects(inspects=["memref"], speculatable=True),
    ),
    OpDef(
        "memref.extract_aligned_pointer_as_index",
        _METADATA_FORM,
        operands={"source": ANY_MEMREF},
        results={"aligned_pointer": INDEX_TYPE},
        effects=PURE,
        result_names="intptr",
    ),
    OpDef(
        "memref.extract_strided_metadata",
        _METADATA_FORM,
        operands={"source": STRIDED_MEMREF},
        results={"base_buffer": _BASE_BUFFER, "offset": INDEX_TYPE, "sizes_and_strides": INDICES},
        effects=view("source", reinterprets=True),
        result_names=_metadata_names,
        region_checks=[infers(_metadata_types)],
    ),
]
