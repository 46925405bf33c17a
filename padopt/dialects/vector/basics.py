"""Ops that need no more than their signature: `print`, `fma`, `step` and `vscale`."""

from padopt.dialects.shared.constraints import (
    INDEX_TYPE,
    is_float,
    optional,
    with_default,
)
from padopt.dialects.shared.traits import elementwise, holds
from padopt.dialects.vector.common import vector, vector_with
from padopt.ir import Operation
from padopt.ir.attributes import StringAttr
from padopt.ir.types import INDEX, FloatType, IndexType, IntegerType, VectorType
from padopt.meaning.steps import applies
from padopt.schema import AttrConstraint, OpDef, TypeConstraint
from padopt.schema.effects import OTHER, TOTAL
from padopt.schema.type_rules import AllSameType
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import enum_attribute

PUNCTUATION = enum_attribute(
    "vector.punctuation",
    Enum("no_punctuation newline comma open close", class_name="::mlir::vector::PrintPunctuation"),
)
_NEWLINE = PUNCTUATION("newline")
_PRINTABLE = TypeConstraint(
    "", lambda type_: isinstance(type_, VectorType | IntegerType | IndexType | FloatType)
)
_FLOATS = vector_with("floating-point", is_float, least_rank=0)


def _prints_one_thing(op: Operation) -> bool:
    is_plain = not op.operands and op.attributes.get("punctuation", _NEWLINE) is _NEWLINE
    return is_plain or "stringLiteral" not in op.attributes


OPS = [
    OpDef(
        "vector.print",
        "($source^ `:` type($source))? "
        "oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
        operands={"source": optional(_PRINTABLE)},
        attributes={
            "punctuation": with_default(
                PUNCTUATION.constraint("Punctuation for separating vectors or vector elements"),
                _NEWLINE,
            ),
            "stringLiteral": AttrConstraint(
                "An Attribute containing a string", StringAttr, optional=True
            ),
        },
        effects=OTHER,
        checks=[
            holds("`source` or `punctuation` are not set when printing strings", _prints_one_thing)
        ],
    ),
    OpDef(
        "vector.fma",
        "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
        operands={"lhs": _FLOATS, "rhs": _FLOATS, "acc": _FLOATS},
        results={"result": _FLOATS},
        meaning=applies("fma"),
        effects=TOTAL,
        checks=[AllSameType("lhs", "rhs", "acc", "result"), elementwise],
    ),
    OpDef(
        "vector.step",
        "attr-dict `:` type($result)",
        results={
            "result": vector(
                "vector of index values of ranks 1", lambda v: v.rank == 1 and v.element is INDEX
            )
        },
        effects=TOTAL,
    ),
    OpDef(
        "vector.vscale",
        "attr-dict",
        results={"res": INDEX_TYPE},
        effects=TOTAL,
        result_names="vscale",
    ),
]
