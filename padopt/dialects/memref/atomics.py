"""The ops that read, modify and write one element atomically."""

from collections.abc import Iterator

from padopt.dialects.memref.common import (
    WrittenElement,
    print_element,
    use_element,
)
from padopt.dialects.shared.constraints import ANY_TYPE, INDICES, is_float, is_signless
from padopt.dialects.shared.enums import COMBINING_KINDS
from padopt.dialects.shared.forms import Attributes, operand_format
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation, Region, Type
from padopt.ir.attributes import IntegerAttr
from padopt.ir.types import MemRefType, element_of
from padopt.schema import ANY_NUMBER, Form, OpDef, TypeConstraint
from padopt.schema.effects import PURE, Effects, effects_of, has_own_effects
from padopt.schema.traits import TERMINATOR
from padopt.schema.type_rules import AllSameType
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_FLOAT_KINDS = ("addf", "maximumf", "minimumf", "mulf")
_UNCHECKED_KINDS = ("assign", "maxnumf", "minnumf")
_NUMBER = TypeConstraint(
    "signless integer or floating-point", lambda type_: is_signless(type_) or is_float(type_)
)
_NUMBER_MEMREF = TypeConstraint(
    f"memref of {_NUMBER.summary} values",
    lambda type_: isinstance(type_, MemRefType) and _NUMBER.accepts(type_.element),
    kind=MemRefType,
)


def _check_atomic(op: Operation) -> None:
    if op.operands[1].type_as(MemRefType).rank != len(op.operands) - 2:
        raise op.error("expects the number of subscripts to be equal to memref rank")
    kind = COMBINING_KINDS.word(op.attr("kind", IntegerAttr))
    if kind not in _UNCHECKED_KINDS and is_float(op.result.type) != (kind in _FLOAT_KINDS):
        wanted = "a floating-point" if kind in _FLOAT_KINDS else "an integer"
        raise op.error(f"with kind '{kind}' expects {wanted} type")


@action
def generic_atomic_header(
    reader: Reader, op: Operation, element: WrittenElement, type_: Type
) -> Operation:
    op.operands = use_element(reader, element, type_)
    op.set_results(element_of(type_))
    return op


@action
def generic_atomic_op(reader: Reader, op: Operation, body: Region, attributes: Attributes) -> None:
    op.set_regions(body)
    reader.add_attributes(op, attributes)


def _print_generic_atomic(p: Printer, op: Operation) -> str:
    return (
        f" {print_element(p, op.operands)} : {p.type(op.operands[0].type)}"
        f" {p.region(op.regions[0])}{p.attr_dict(op)}"
    )


def _innermost_first(op: Operation) -> Iterator[Operation]:
    for region in op.regions:
        for block in region.blocks:
            for inner in block.operations:
                yield from _innermost_first(inner)
                yield inner


def _check_atomic_body(op: Operation) -> None:
    if not op.regions[0].blocks or len(op.body.arguments) != 1:
        raise op.error("expected single number of entry block arguments")
    if op.body.arguments[0].type is not op.result.type:
        raise op.error("expected block argument of the same type result type")
    for inner in _innermost_first(op):
        if (
            inner.doubts
            or (inner.is_foreign and effects_of(inner) is None)
            or not has_own_effects(inner)
        ):
            continue
        raise inner.plain_error(
            "body of 'memref.generic_atomic_rmw' should contain only operations "
            "with no side effects"
        )


def _check_yield(op: Operation) -> None:
    parent, yielded = op.parent_op, op.operands[0].type
    if parent and not op.has_unknown_parent and parent.result.type is not yielded:
        raise op.error(
            f"types mismatch between yield op: '{yielded}' and its parent: '{parent.result.type}'"
        )


OPS = [
    OpDef(
        "memref.atomic_rmw",
        "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` "
        "type($memref) `)` `->` type($result)",
        operands={"value": _NUMBER, "memref": _NUMBER_MEMREF, "indices": INDICES},
        results={"result": _NUMBER},
        attributes={"kind": COMBINING_KINDS.constraint},
        effects=Effects(reads=["memref"], writes=["memref"]),
        checks=[
            AllSameType("value", "result"),
            holds(
                "value type matches element type of memref",
                lambda op: op.operands[0].type is element_of(op.operands[1].type),
            ),
            _check_atomic,
        ],
    ),
    OpDef(
        "memref.generic_atomic_rmw",
        Form("GENERIC_ATOMIC_OP", _print_generic_atomic),
        operands={"memref": _NUMBER_MEMREF, "indices": INDICES},
        results={"result": _NUMBER},
        regions={"atomic_body": ANY_NUMBER},
        implicit_terminator="memref.atomic_yield",
        effects=Effects(reads=["memref"], writes=["memref"]),
        checks=[
            holds(
                "result type matches element type of memref",
                lambda op: op.result.type is element_of(op.operands[0].type),
            ),
            _check_atomic_body,
        ],
    ),
    OpDef(
        "memref.atomic_yield",
        operand_format("result"),
        operands={"result": ANY_TYPE},
        parents=["memref.generic_atomic_rmw"],
        traits=TERMINATOR,
        effects=PURE,
        checks=[_check_yield],
    ),
]
