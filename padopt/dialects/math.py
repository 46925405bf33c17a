"""The math dialect."""

from padopt.dialects.arith.forms import (
    BINARY,
    BOOLEAN_RESULT,
    TERNARY,
    TWO_TYPES,
    UNARY,
    has_boolean_result,
    same_type_op,
)
from padopt.dialects.arith.modifiers import WITH_FAST_MATH, print_modifiers
from padopt.dialects.arith.operators import same_typed
from padopt.dialects.shared.constraints import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from padopt.dialects.shared.forms import print_operand_and_type
from padopt.dialects.shared.traits import all_same_type, elementwise, same_operands_and_result_shape
from padopt.ir import Operation, Type
from padopt.schema import Dialect, Form, OpDef, rows
from padopt.schema.effects import PURE, TOTAL
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_FLOAT_FUNCTIONS = """
    absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor
    log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc
"""


@action
def clamp_op(
    reader: Reader, op: Operation, value: Ref, least: Ref, most: Ref, _: None, type_: Type
) -> None:
    same_type_op(reader, op, [value, least, most], None, type_)


def _print_clamp(p: Printer, op: Operation) -> str:
    value, *bounds = op.operands
    return (
        f" {p.value(value)} to [{p.values(bounds)}]{print_modifiers(p, op)}"
        f" : {p.type(op.result.type)}"
    )


DIALECT = Dialect(
    [
        *rows(
            "math",
            _FLOAT_FUNCTIONS,
            UNARY,
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "operand", WITH_FAST_MATH),
        ),
        *rows(
            "math",
            "absi ctlz cttz ctpop",
            UNARY,
            effects=TOTAL,
            **same_typed(INTEGER_LIKE, "operand"),
        ),
        *rows(
            "math",
            "atan2 copysign powf",
            BINARY,
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "lhs rhs", WITH_FAST_MATH),
        ),
        # A negative power of 0 divides by it.
        OpDef("math.ipowi", BINARY, effects=PURE, **same_typed(INTEGER_LIKE, "lhs rhs")),
        OpDef(
            "math.fma", TERNARY, effects=TOTAL, **same_typed(FLOAT_LIKE, "a b c", WITH_FAST_MATH)
        ),
        OpDef(
            "math.clampf",
            Form("CLAMP_OP", _print_clamp),
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "value min max", WITH_FAST_MATH),
        ),
        OpDef(
            "math.fpowi",
            TWO_TYPES,
            operands={"lhs": FLOAT_LIKE, "rhs": INTEGER_LIKE},
            results={"result": FLOAT_LIKE},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            checks=[all_same_type("lhs", "result"), same_operands_and_result_shape, elementwise],
        ),
        OpDef(
            "math.sincos",
            UNARY,
            operands={"operand": FLOAT_LIKE},
            results={"sin": FLOAT_LIKE, "cos": FLOAT_LIKE},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            result_names=lambda op: ["sin", "cos"],
            checks=[all_same_type("operand", "sin", "cos")],
        ),
        *rows(
            "math",
            "isfinite isinf isnan isnormal",
            Form("UNARY_OP", print_operand_and_type),
            operands={"operand": FLOAT_LIKE},
            results={"result": BOOL_LIKE},
            attributes=WITH_FAST_MATH,
            traits=BOOLEAN_RESULT | {"no_modifiers"},
            effects=TOTAL,
            checks=[has_boolean_result],
        ),
    ]
)
