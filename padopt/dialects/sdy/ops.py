"""Meshes, constraints on sharding, and regions that see one device's part of each value."""

from math import prod

from padopt.dialects.sdy.attributes import MANUAL_AXES, MESH, SHARDING, SHARDING_LIST, SHARDINGS
from padopt.dialects.sdy.shardings import check_sharding, check_shardings, mesh_of
from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    ANY_TYPES,
    I64_ATTR,
    RANKED_TENSOR,
    SYMBOL_NAME_ATTR,
)
from padopt.dialects.stablehlo.reductions import read_argument
from padopt.dialects.stablehlo.rules import returned_types
from padopt.ir import Operation, Region, Type
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import DYNAMIC, I32, TensorType
from padopt.schema import OpDef, rows
from padopt.schema.effects import OTHER, PURE, RECURSIVE
from padopt.schema.traits import ISOLATED, SYMBOL, TERMINATOR
from padopt.schema.type_rules import AllSameType
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.printer import Printer

_SHARDINGS = SHARDINGS.constraint("Tensor sharding per operand/result of an op")
_DIRECTION = IntegerEnum(Enum("NONE FORWARD BACKWARD BOTH", "propagation direction enum"), I32)


def _read_body(cursor: Cursor) -> list[Region]:
    return [cursor.region(cursor.bracketed("(", lambda: read_argument(cursor)))]


def _print_body(p: Printer, op: Operation, body: Region) -> str:
    return f"({', '.join(map(p.argument, op.body.arguments))}) {p.region(body, arguments=False)}"


def _local_type(op: Operation, sharding: DialectAttr, type_: Type, noun: str) -> Type | None:
    """One device's part, along the manual axes."""
    mesh = mesh_of(op, sharding)
    if mesh is None or not isinstance(type_, TensorType):
        return None
    if not sharding["splits"]:
        return type_
    sizes = dict(mesh["axes"])
    manual = {axis.name for axis in op.attr("manual_axes", DialectAttr)["axes"]}
    parts = [
        prod([axis.size or sizes[axis.name] for axis in split.axes if axis.name in manual])
        for split in sharding["splits"]
    ]
    pairs = list(zip(type_.shape, parts, strict=True))
    for size, count in pairs:
        if size != DYNAMIC and size % count:
            raise op.error(
                f"{noun} dimension size {size} is not divisible by the manual axes size {count}"
            )
    return type_.with_shape(size if size == DYNAMIC else size // count for size, count in pairs)


def _check_manual(op: Operation) -> None:
    for noun, name, outer, inner in (
        ("operand", "in_shardings", types_of(op.operands), types_of(op.body.arguments)),
        ("result", "out_shardings", types_of(op.results), returned_types(op.body)),
    ):
        shardings = op.attr(name, DialectAttr)
        check_shardings(op, shardings, outer, noun)
        if len(outer) != len(inner):
            raise op.error(
                f"number of op {noun}s and region {noun}s must match. Op has {len(outer)} op "
                f"{noun}s and {len(inner)} region {noun}s"
            )
        for number, (whole, part) in enumerate(zip(outer, inner, strict=True)):
            wanted = _local_type(op, shardings["shardings"][number], whole, noun)
            if wanted not in (None, part):
                raise op.error(
                    f"{noun} shape, corresponding sharding, and region {noun} shape at index "
                    f"{number} must match. Expected local shape '{wanted}', actual local shape "
                    f"'{part}'"
                )


OPS = [
    OpDef(
        "sdy.mesh",
        "$sym_name `=` $mesh attr-dict",
        attributes={
            "sym_name": SYMBOL_NAME_ATTR,
            "mesh": MESH.constraint("Mesh of axes and a list of devices"),
        },
        traits=SYMBOL,
        effects=OTHER,
        parents=["builtin.module"],
    ),
    *rows(
        "sdy",
        "sharding_constraint reshard",
        "$input $sharding attr-dict `:` type($result)",
        operands={"input": ANY_TYPE},
        results={"result": ANY_TYPE},
        attributes={"sharding": SHARDING.constraint("Tensor sharding")},
        effects=PURE,
        checks=[
            AllSameType("input", "result"),
            lambda op: check_sharding(op, op.attr("sharding", DialectAttr), op.result.type),
        ],
    ),
    OpDef(
        "sdy.sharding_group",
        "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)",
        operands={"input": RANKED_TENSOR},
        attributes={"group_id": I64_ATTR},
        effects=OTHER,
    ),
    OpDef(
        "sdy.propagation_barrier",
        "$input `allowed_direction` `` `=` `` $allowed_direction attr-dict `:` type($input)",
        operands={"input": RANKED_TENSOR},
        results={"result": RANKED_TENSOR},
        attributes={"allowed_direction": _DIRECTION.constraint},
        effects=PURE,
        checks=[AllSameType("input", "result")],
    ),
    OpDef(
        "sdy.manual_computation",
        "`(` operands `)` `in_shardings` `` `=` `` custom<Shardings>($in_shardings) "
        "`out_shardings` `` `=` `` custom<Shardings>($out_shardings) "
        "`manual_axes` `` `=` `` $manual_axes custom<Body>($body) "
        "attr-dict `:` functional-type(operands, results)",
        directives={
            "Shardings": Directive(
                lambda cursor: [SHARDINGS(SHARDING_LIST.read(cursor))],
                lambda p, op, each: SHARDING_LIST.spell(p.speller, each["shardings"]),
            ),
            "Body": Directive(_read_body, _print_body),
        },
        operands={"tensors": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes={
            "in_shardings": _SHARDINGS,
            "out_shardings": _SHARDINGS,
            "manual_axes": MANUAL_AXES.constraint(
                "A list of axes that a ManualComputationOp is manual on"
            ),
        },
        regions={"body": 1},
        traits=ISOLATED,
        effects=RECURSIVE,
        implicit_terminator="sdy.return",
        checks=[_check_manual],
    ),
    OpDef(
        "sdy.return",
        "attr-dict $results (`:` type($results)^)?",
        operands={"results": ANY_TYPES},
        traits=TERMINATOR,
        effects=PURE,
    ),
]
