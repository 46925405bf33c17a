"""The ops that allocate and free memory."""

from padopt.dialects.memref.common import (
    ALIGNMENT,
    check_same_element,
    check_same_space,
    source_and_result,
)
from padopt.dialects.shared.constraints import (
    ANY_MEMREF,
    ANY_TYPES,
    INDEX_TYPE,
    INDICES,
    RANKED_MEMREF,
    optional,
)
from padopt.dialects.shared.forms import (
    Attributes,
    operand_format,
    yield_format,
)
from padopt.dialects.shared.layouts import has_identity_layout
from padopt.dialects.shared.region_flow import check_yields_results
from padopt.dialects.shared.traits import check_dynamic_size_count
from padopt.ir import Operation, Region, Type
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.operation import OPAQUE, STAND_IN
from padopt.ir.types import DYNAMIC, MemRefType
from padopt.meaning.steps import as_undefined
from padopt.schema import Check, Form, OpDef, TypeConstraint
from padopt.schema.effects import HEAP, PURE, RECURSIVE, STACK, Effects
from padopt.schema.traits import ALLOCATION_SCOPE, SEGMENTED, TERMINATOR
from padopt.schema.type_rules import by_signature
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_FLAT_MEMREF = TypeConstraint(
    "1D memref of any type values",
    lambda type_: isinstance(type_, MemRefType) and type_.rank == 1,
    kind=MemRefType,
)


def _symbol_count(memref: MemRefType) -> int:
    layout = memref.layout
    if isinstance(layout, StridedLayoutAttr):
        return (layout.offset, *layout.strides).count(DYNAMIC)
    return layout.symbols if isinstance(layout, AffineMap) else 0


@by_signature
def _check_alloc(op: Operation) -> None:
    memref, sizes = op.result.type_as(MemRefType), len(op.group("dynamicSizes"))
    check_dynamic_size_count(op, memref, sizes)
    if (found := len(op.operands) - sizes) != (wanted := _symbol_count(memref)):
        raise op.error(
            "symbol operand count does not equal memref symbol count: "
            f"expected {wanted}, got {found}"
        )


def _check_in_scope(op: Operation) -> None:
    for ancestor in op.ancestors():
        definition, is_unknown = ancestor.definition, ancestor.doubts & (OPAQUE | STAND_IN)
        if is_unknown or (definition and definition.has(ALLOCATION_SCOPE)):
            return
    raise op.error("requires an ancestor op with AutomaticAllocationScope trait")


def _check_realloc(op: Operation) -> None:
    source, result = source_and_result(op)
    for noun, memref in (("source", source), ("result", result)):
        if not has_identity_layout(memref):
            raise op.plain_error(f"unsupported layout for {noun} memref type '{memref}'")
    check_same_space(op, "source memref", "result memref")
    check_same_element(op, "source memref")
    if result.is_static != (len(op.operands) == 1):
        fault = "unnecessary" if result.is_static else "missing"
        raise op.plain_error(f"{fault} dimension operand for result type '{result}'")


@action
def alloca_scope_op(
    reader: Reader, op: Operation, results: list[Type] | None, body: Region, attributes: Attributes
) -> None:
    op.set_results(*results or ())
    op.set_regions(body)
    reader.ensure_terminator(op, body)
    reader.add_attributes(op, attributes)


def _print_scope(p: Printer, op: Operation) -> str:
    results = f" -> ({p.types_of(op.results)})" if op.results else ""
    body = p.region(op.regions[0], arguments=False, terminator=bool(op.results))
    return f" {results} {body}{p.attr_dict(op)}"


def _check_no_arguments(op: Operation) -> None:
    if op.body.arguments:
        raise op.error("region should have no arguments")


def _allocation(name: str, *checks: Check) -> OpDef:
    return OpDef(
        f"memref.{name}",
        "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
        operands={"dynamicSizes": INDICES, "symbolOperands": INDICES},
        results={"memref": RANKED_MEMREF},
        attributes={"alignment": ALIGNMENT},
        traits=SEGMENTED,
        meaning=as_undefined,
        effects=Effects(allocates=HEAP if name == "alloc" else STACK),
        result_names=name,
        checks=checks,
    )


OPS = [
    _allocation("alloc", _check_alloc),
    _allocation("alloca", _check_in_scope, _check_alloc),
    OpDef(
        "memref.realloc",
        "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)",
        operands={"source": _FLAT_MEMREF, "dynamicResultSize": optional(INDEX_TYPE)},
        results={"result": _FLAT_MEMREF},
        attributes={"alignment": ALIGNMENT},
        effects=Effects(reads=["source"], frees=["source"], allocates=HEAP),
        checks=[_check_realloc],
    ),
    OpDef(
        "memref.dealloc",
        operand_format("memref"),
        operands={"memref": ANY_MEMREF},
        effects=Effects(frees=["memref"]),
    ),
    OpDef(
        "memref.alloca_scope",
        Form("ALLOCA_SCOPE_OP", _print_scope),
        results={"results": ANY_TYPES},
        regions={"bodyRegion": 1},
        implicit_terminator="memref.alloca_scope.return",
        traits=ALLOCATION_SCOPE,
        effects=RECURSIVE,
        checks=[_check_no_arguments],
        region_checks=[lambda op: check_yields_results(op, "memref.alloca_scope.return")],
    ),
    OpDef(
        "memref.alloca_scope.return",
        yield_format("results"),
        operands={"results": ANY_TYPES},
        parents=["memref.alloca_scope"],
        traits=TERMINATOR,
        effects=PURE,
    ),
]
