"""The ops that query a memref's shape, layout and address."""

from padopt.dialects.memref.common import STRIDED_MEMREF
from padopt.dialects.shared.constraints import ANY_MEMREF, INDEX_TYPE, INDICES
from padopt.dialects.shared.forms import DIM_FORMAT, operand_format
from padopt.dialects.shared.speculation import TAKES_DIMENSION
from padopt.ir import Operation, Type
from padopt.ir.types import ANY_MEMREF_KIND, INDEX, MemRefType, shape_of
from padopt.meaning.steps import as_dimension
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE, Effects, view
from padopt.schema.type_rules import Infers

_HAS_DIMENSIONS = TypeConstraint(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda type_: isinstance(type_, ANY_MEMREF_KIND) and shape_of(type_) != (),
)
_BASE_BUFFER = TypeConstraint(
    f"{STRIDED_MEMREF.summary} of rank 0",
    lambda type_: STRIDED_MEMREF.accepts(type_) and shape_of(type_) == (),
)


def _metadata_types(op: Operation) -> list[Type]:
    source = op.operands[0].type_as(MemRefType)
    base = MemRefType(source.element, (), None, source.memory_space)
    return [base, *[INDEX] * (1 + 2 * source.rank)]


def _metadata_names(op: Operation) -> list[str | None]:
    rank = (len(op.results) - 2) // 2
    return ["base_buffer", "offset", *(["sizes", *[None] * (rank - 1), "strides"] if rank else [])]


_METADATA_FORMAT = "$source `:` type($source) `->` type(results) attr-dict"

OPS = [
    OpDef(
        "memref.dim",
        DIM_FORMAT,
        operands={"source": _HAS_DIMENSIONS, "index": INDEX_TYPE},
        results={"result": INDEX_TYPE},
        meaning=as_dimension,
        effects=TAKES_DIMENSION,
        result_names="dim",
    ),
    OpDef(
        "memref.rank",
        operand_format("memref"),
        operands={"memref": ANY_MEMREF},
        results={"result": INDEX_TYPE},
        effects=Effects(inspects=["memref"], speculatable=True),
    ),
    OpDef(
        "memref.extract_aligned_pointer_as_index",
        _METADATA_FORMAT,
        operands={"source": ANY_MEMREF},
        results={"aligned_pointer": INDEX_TYPE},
        effects=PURE,
        result_names="intptr",
    ),
    OpDef(
        "memref.extract_strided_metadata",
        _METADATA_FORMAT,
        operands={"source": STRIDED_MEMREF},
        results={
            "base_buffer": _BASE_BUFFER,
            "offset": INDEX_TYPE,
            "sizes": INDICES,
            "strides": INDICES,
        },
        effects=view("source", reinterprets=True),
        result_names=_metadata_names,
        region_checks=[Infers(_metadata_types)],
    ),
]
