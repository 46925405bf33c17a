"""The ops that lay a new shape or new strides over a memref's buffer."""

from padopt.dialects.memref.common import (
    STRIDED_MEMREF,
    check_same_element,
    check_same_space,
    expect_memref,
    known_layout,
    source_and_result,
)
from padopt.dialects.shared.constraints import (
    ANY_MEMREF,
    INDEX_TYPE,
    INDICES,
    MAP_ATTR,
    RANKED_MEMREF,
)
from padopt.dialects.shared.forms import Attributes, print_conversion
from padopt.dialects.shared.layouts import canonical_type, has_identity_layout
from padopt.dialects.shared.mixed import index_list
from padopt.dialects.shared.slices import (
    SLICE_ATTRIBUTES,
    SLICE_OPERANDS,
    check_slice_lists,
    static_slice,
)
from padopt.dialects.shared.traits import check_dynamic_size_count
from padopt.ir import Operation, Type
from padopt.ir.affine import AffineExpr, AffineMap, Dim
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import DYNAMIC, I8, MemRefType
from padopt.meaning.steps import Transpose
from padopt.schema import Form, OpDef, TypeConstraint
from padopt.schema.effects import view
from padopt.schema.traits import SEGMENTED
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_BYTES = TypeConstraint(
    "1D memref of 8-bit signless integer values",
    lambda type_: isinstance(type_, MemRefType) and type_.rank == 1 and type_.element is I8,
    kind=MemRefType,
)


def _check_stated(op: Operation, noun: str, stated: int, typed: int, dim: int | None) -> None:
    if typed not in (DYNAMIC, stated):
        raise op.plain_error(
            f"expected result type with {noun} = {'dynamic' if stated == DYNAMIC else stated} "
            f"instead of {typed}{'' if dim is None else f' in dim = {dim}'}"
        )


def _check_reinterpret(op: Operation) -> None:
    result = op.result.type_as(MemRefType)
    check_slice_lists(op, result.rank, offset_count=1)
    check_same_space(op, "source", "result memref")
    check_same_element(op, "source")
    (offsets, sizes, strides), layout = static_slice(op), known_layout(result)
    for dim, size in enumerate(sizes):
        _check_stated(op, "size", size, result.shape[dim], dim)
    _check_stated(op, "offset", offsets[0], layout.offset, None)
    for dim, stride in enumerate(strides):
        _check_stated(op, "stride", stride, layout.strides[dim], dim)


def _check_view(op: Operation) -> None:
    source, result = source_and_result(op)
    for noun, memref in (("base", source), ("result", result)):
        if not has_identity_layout(memref):
            raise op.plain_error(f"unsupported map for {noun} memref type '{memref}'")
    check_same_space(op, "base memref", "view memref")
    check_dynamic_size_count(op, result, len(op.operands) - 2)


@action
def view_permutation(reader: Reader, inputs: tuple[int, int], *results: AffineExpr) -> AffineMap:
    return AffineMap(*inputs, results)


@action
def permute_view_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    permutation: AffineMap,
    attributes: Attributes,
    source_type: Type,
    result_type: Type,
) -> None:
    op.operands = [reader.use(source, expect_memref(reader, source_type))]
    op.set_results(result_type)
    op.attributes["permutation"] = permutation
    reader.add_attributes(op, attributes)


def _print_transpose(p: Printer, op: Operation) -> str:
    return (
        f" {p.value(op.operands[0])} {op.attr('permutation', AffineMap).spell_bare()}"
        f"{p.attr_dict(op, ('permutation',))}{print_conversion(p, op)}"
    )


def _check_transpose(op: Operation) -> None:
    (source, result), permutation = source_and_result(op), op.attr("permutation", AffineMap)
    order = [expr.position if isinstance(expr, Dim) else -1 for expr in permutation.results]
    if permutation.symbols or sorted(order) != list(range(permutation.dims)):
        raise op.error("expected a permutation map")
    if permutation.dims != source.rank:
        raise op.error("expected a permutation map of same rank as the input")
    layout = known_layout(source)
    expected = MemRefType(
        source.element,
        tuple([source.shape[dim] for dim in order]),
        StridedLayoutAttr(tuple([layout.strides[dim] for dim in order]), layout.offset),
        source.memory_space,
    )
    if canonical_type(result) is not (expected := canonical_type(expected)):
        raise op.error(
            f"result type '{result}' is not equivalent to the canonical transposed "
            f"input type '{expected}'"
        )


def _as_transpose(op: Operation) -> Transpose:
    dims = op.attr("permutation", AffineMap).results
    return Transpose(op.result, op.operands[0], [d.position for d in dims if isinstance(d, Dim)])


OPS = [
    OpDef(
        "memref.reinterpret_cast",
        f"$source `to` `offset` `` `:` {index_list('offsets')} "
        f"`` `,` `sizes` `` `:` {index_list('sizes')} "
        f"`` `,` `strides` `` `:` {index_list('strides')} "
        "attr-dict `:` type($source) `to` type($result)",
        operands={"source": ANY_MEMREF, **SLICE_OPERANDS},
        results={"result": STRIDED_MEMREF},
        attributes=SLICE_ATTRIBUTES,
        traits=SEGMENTED,
        effects=view("source", reinterprets=True),
        result_names="reinterpret_cast",
        checks=[_check_reinterpret],
    ),
    OpDef(
        "memref.view",
        "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` "
        "type(results)",
        operands={"source": _BYTES, "byte_shift": INDEX_TYPE, "sizes": INDICES},
        results={"result": RANKED_MEMREF},
        effects=view("source", reinterprets=True),
        result_names="view",
        checks=[_check_view],
    ),
    OpDef(
        "memref.transpose",
        Form("PERMUTE_VIEW_OP", _print_transpose, declarative=False),
        operands={"in": STRIDED_MEMREF},
        results={"result": STRIDED_MEMREF},
        attributes={"permutation": MAP_ATTR},
        meaning=_as_transpose,
        effects=view("in"),
        result_names="transpose",
        checks=[_check_transpose],
    ),
]
