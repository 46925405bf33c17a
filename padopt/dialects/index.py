"""The index dialect."""

from padopt.dialects.shared.constraints import BOOL_ATTR, I1_TYPE, INDEX_ATTR, INDEX_TYPE
from padopt.dialects.shared.speculation import division
from padopt.dialects.shared.traits import castable
from padopt.ir.types import INDEX, IndexType, IntegerType
from padopt.schema import Dialect, OpDef, TypeConstraint, rows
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
    return rows("index", names, syntax, operands=_PAIR, results=_RESULT, effects=effects)


DIALECT = Dialect(
    [
        *_binary("add sub mul and or xor shl shrs shru maxs maxu mins minu", TOTAL),
        *_binary(
            "divs ceildivs floordivs rems", division(signed=True)._replace(speculatable=False)
        ),
        *_binary("divu ceildivu remu", division(signed=False)._replace(speculatable=False)),
        *rows(
            "index",
            "casts castu",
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
