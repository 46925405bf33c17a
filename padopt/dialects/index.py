"""The index dialect."""

from padopt.dialects.arith.operators import INTEGER_TESTS, PREDICATES
from padopt.dialects.shared.constraints import BOOL_ATTR, I1_TYPE, INDEX_ATTR, INDEX_TYPE
from padopt.dialects.shared.speculation import division
from padopt.dialects.shared.traits import castable
from padopt.ir import Operation
from padopt.ir.types import INDEX, IndexType, IntegerType
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Elementwise
from padopt.schema import Dialect, OpDef, TypeConstraint, elementwise_rows
from padopt.schema.effects import TOTAL, Effects
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import enum_attribute

_PREDICATE = enum_attribute(
    "index.cmp_predicate",
    Enum("eq ne slt sle sgt sge ult ule ugt uge", class_name="::mlir::index::IndexCmpPredicate"),
    "$value",
)
_INTEGER = TypeConstraint("integer or index", lambda t: isinstance(t, IntegerType | IndexType))
_PAIR = {"lhs": INDEX_TYPE, "rhs": INDEX_TYPE}
_RESULT = {"result": INDEX_TYPE}


def _binary(names: str, effects: Effects) -> list[OpDef]:
    syntax = "$lhs `,` $rhs attr-dict"
    return elementwise_rows(
        "index", names, syntax, operands=_PAIR, results=_RESULT, effects=effects
    )


def _as_comparison(op: Operation) -> Elementwise:
    number = PREDICATES["arith.cmpi"].enum.cases[op.keyword("pred")]
    return Elementwise(op.result, FUNCTIONS[INTEGER_TESTS[number]], op.operands)


DIALECT = Dialect(
    [
        *_binary("add sub mul and or xor shl=shift_left", TOTAL),
        *_binary("shrs=shift_right_signed shru=shift_right_unsigned", TOTAL),
        *_binary("maxs=max_signed maxu=max_unsigned mins=min_signed minu=min_unsigned", TOTAL),
        *_binary(
            "divs=div_signed ceildivs=ceil_div_signed floordivs=floor_div_signed rems=rem_signed",
            division(signed=True)._replace(speculatable=False),
        ),
        *_binary(
            "divu=div_unsigned ceildivu=ceil_div_unsigned remu=rem_unsigned",
            division(signed=False)._replace(speculatable=False),
        ),
        *elementwise_rows(
            "index",
            "casts=convert_signed castu=convert_unsigned",
            "$input attr-dict `:` type($input) `to` type($output)",
            operands={"input": _INTEGER},
            results={"output": _INTEGER},
            effects=TOTAL,
            checks=[castable(lambda a, b: (a is INDEX) != (b is INDEX))],
        ),
        OpDef(
            "index.cmp",
            "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
            operands=_PAIR,
            results={"result": I1_TYPE},
            attributes={"pred": _PREDICATE.constraint("index comparison predicate kind")},
            meaning=_as_comparison,
            effects=TOTAL,
        ),
        OpDef("index.sizeof", "attr-dict", results=_RESULT, effects=TOTAL),
        OpDef(
            "index.constant",
            "attr-dict $value",
            results=_RESULT,
            attributes={"value": INDEX_ATTR},
            effects=TOTAL,
            constant="value",
            result_names=lambda op: [f"idx{op.integer('value')}"],
        ),
        OpDef(
            "index.bool.constant",
            "attr-dict $value",
            results={"result": I1_TYPE},
            attributes={"value": BOOL_ATTR},
            effects=TOTAL,
            constant="value",
            result_names=lambda op: ["true" if op.integer("value") else "false"],
        ),
    ],
    attributes=[_PREDICATE],
)
