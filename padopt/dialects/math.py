"""The math dialect."""

from padopt.dialects.arith.modifiers import WITH_FAST_MATH, modified
from padopt.dialects.arith.operators import has_boolean_result, same_typed
from padopt.dialects.shared.constraints import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from padopt.dialects.shared.forms import operand_format
from padopt.dialects.shared.traits import elementwise, same_operands_and_result_shape
from padopt.meaning.steps import applies, applies_each
from padopt.schema import Dialect, OpDef, elementwise_rows
from padopt.schema.effects import PURE, TOTAL
from padopt.schema.type_rules import AllSameType

_FLOAT_FUNCTIONS = """
    absf=abs acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor
    log log10 log1p log2 round roundeven=round_even rsqrt sin sinh sqrt tan tanh trunc
"""


_CLAMP = f"$value `to` ` ` `[` $min `,` $max `]` {modified('', WITH_FAST_MATH)} type($result)"

DIALECT = Dialect(
    [
        *elementwise_rows(
            "math",
            _FLOAT_FUNCTIONS,
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "operand", WITH_FAST_MATH),
        ),
        *elementwise_rows(
            "math",
            "absi=abs_signed ctlz=leading_zeros cttz=trailing_zeros ctpop=count_ones",
            effects=TOTAL,
            **same_typed(INTEGER_LIKE, "operand"),
        ),
        *elementwise_rows(
            "math",
            "atan2 copysign powf=pow",
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "lhs rhs", WITH_FAST_MATH),
        ),
        # A negative power of 0 divides by it.
        *elementwise_rows(
            "math", "ipowi=pow_signed", effects=PURE, **same_typed(INTEGER_LIKE, "lhs rhs")
        ),
        *elementwise_rows(
            "math", "fma", effects=TOTAL, **same_typed(FLOAT_LIKE, "a b c", WITH_FAST_MATH)
        ),
        OpDef(
            "math.clampf",
            meaning=applies("clamp"),
            effects=TOTAL,
            **same_typed(FLOAT_LIKE, "value min max", WITH_FAST_MATH, _CLAMP),
        ),
        OpDef(
            "math.fpowi",
            f"{modified('lhs rhs', WITH_FAST_MATH)} type($lhs) `,` type($rhs)",
            operands={"lhs": FLOAT_LIKE, "rhs": INTEGER_LIKE},
            results={"result": FLOAT_LIKE},
            attributes=WITH_FAST_MATH,
            meaning=applies("pow_integer"),
            effects=TOTAL,
            checks=[AllSameType("lhs", "result"), same_operands_and_result_shape, elementwise],
        ),
        OpDef(
            "math.sincos",
            f"{modified('operand', WITH_FAST_MATH)} type($operand)",
            operands={"operand": FLOAT_LIKE},
            results={"sin": FLOAT_LIKE, "cos": FLOAT_LIKE},
            attributes=WITH_FAST_MATH,
            meaning=applies_each("sin", "cos"),
            effects=TOTAL,
            result_names=lambda op: ["sin", "cos"],
            checks=[AllSameType("operand", "sin", "cos")],
        ),
        *elementwise_rows(
            "math",
            "isfinite=is_finite isinf=is_inf isnan=is_nan isnormal=is_normal",
            operand_format("operand"),
            operands={"operand": FLOAT_LIKE},
            results={"result": BOOL_LIKE},
            attributes=WITH_FAST_MATH,
            effects=TOTAL,
            checks=[has_boolean_result("operand")],
        ),
    ]
)
