"""Special functions, constants, and ops that broadcast their operands as NumPy does."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce

from padopt.dialects.shared.constraints import TYPED_ATTR, optional_attr
from padopt.dialects.stablehlo.attributes import (
    COMPARISON_SUMMARY,
    COMPARISONS,
    DIRECTION_SUMMARY,
    DIRECTIONS,
    MAYBE_INTEGERS,
    bare_enum,
)
from padopt.dialects.stablehlo.creation import ELEMENTS_ATTR, value_type
from padopt.dialects.stablehlo.elementwise import (
    ELEMENTWISE,
    SHAPE_CHECKS,
    SHIFTS,
    UNARY_CHECKS,
    as_comparison,
    as_sum,
    with_elements,
)
from padopt.dialects.stablehlo.rules import (
    compatible_element_types,
    compatible_types,
    infers,
    like_operands,
    same_element_type,
    same_shape,
)
from padopt.dialects.stablehlo.tensors import all_compatible, compatible_elements
from padopt.dialects.stablehlo.types import (
    ANY,
    BOOL,
    BOOLS,
    COMPLEX,
    FLOAT,
    INT,
    INTEGERS,
    PER_AXIS,
    maybe_ranked,
    static,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.types import (
    DYNAMIC,
    I1,
    ComplexType,
    Shape,
    TensorType,
    UnrankedTensorType,
    element_of,
    shape_of,
)
from padopt.meaning.amounts import sizes_of
from padopt.meaning.steps import Broadcast, Elementwise, Meaning, Step, applies, intermediate
from padopt.schema import AttrConstraint, Check, OpDef, TypeConstraint, elementwise_rows
from padopt.schema.effects import PURE, TOTAL
from padopt.schema.type_rules import Infers, attribute_type

_DIRECTION = bare_enum("chlo.comparison_direction", "ComparisonDirection", DIRECTIONS)
_COMPARISON = bare_enum("chlo.comparison_type", "ComparisonType", COMPARISONS)
ATTRIBUTES = [_DIRECTION, _COMPARISON]

TENSOR = maybe_ranked(ANY | PER_AXIS)
_FLOATS = maybe_ranked(FLOAT)


def _unary(
    names: str, operand: TypeConstraint, result: TypeConstraint | None = None
) -> list[OpDef]:
    return elementwise_rows(
        "chlo",
        names,
        "$operand attr-dict `:` type($operand) `->` type($result)",
        operands={"operand": operand},
        results={"result": result or operand},
        traits=ELEMENTWISE,
        effects=PURE,
        checks=SHAPE_CHECKS if result else UNARY_CHECKS,
        region_checks=with_elements(lambda _: I1) if result else (),
    )


def _binary(names: str, kind: TypeConstraint) -> list[OpDef]:
    return elementwise_rows(
        "chlo",
        names,
        "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type(results)",
        operands={"lhs": kind, "rhs": kind},
        results={"result": kind},
        traits=ELEMENTWISE,
        effects=PURE,
        checks=[compatible_types],
        region_checks=infers(like_operands),
    )


def _common_size(a: int, b: int) -> int | None:
    known = {a, b} - {1, DYNAMIC}
    return None if len(known) > 1 else known.pop() if known else min(a, b)


def _common_shape(a: Shape | None, b: Shape | None, dims: Shape | None = None) -> Shape | None:
    """`dims` places the lower rank within the higher. None, as jaxlib has it, if they clash."""
    if a is None or b is None:
        return None
    small, large = sorted([a, b], key=len)
    if dims is None or len(a) == len(b):
        dims = tuple(range(len(large) - len(small), len(large)))
    if len(dims) != len(small) or not all(0 <= dim < len(large) for dim in dims):
        return None
    shape = list(large)
    for dim, size in zip(dims, small, strict=True):
        if (common := _common_size(size, large[dim])) is None:
            return None
        shape[dim] = common
    return tuple(shape)


def _broadcasts(change: Callable[[Type], Type] = element_of) -> list[Check]:
    def infer(op: Operation) -> list[Type]:
        lhs, rhs = [element_of(value.type) for value in op.operands[-2:]]
        if not compatible_elements(lhs, rhs):
            raise op.plain_error("mismatched operand types")
        placed = op.optional_attr("broadcast_dimensions", DenseArrayAttr)
        dims = placed.values if placed and len(op.operands) == 2 else None
        shapes = [shape_of(value.type) for value in reversed(op.operands)]
        shape = reduce(lambda a, b: _common_shape(a, b, dims), shapes)
        return [
            UnrankedTensorType(change(lhs)) if shape is None else TensorType(change(lhs), shape)
        ]

    return infers(infer)


def _broadcasting(
    names: str,
    checks: Sequence[Check],
    operand: TypeConstraint = TENSOR,
    result: TypeConstraint = TENSOR,
    change: Callable[[Type], Type] = element_of,
    attributes: Mapping[str, AttrConstraint] = {},
    meaning: Meaning | None = None,
) -> list[OpDef]:
    found = elementwise_rows(
        "chlo",
        " ".join([f"broadcast_{name}" + f"={name}" * ("=" not in name) for name in names.split()]),
        "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type(results)",
        operands={"lhs": operand, "rhs": operand},
        results={"result": result},
        attributes={"broadcast_dimensions": MAYBE_INTEGERS, **attributes},
        meaning=meaning,
        effects=PURE,
        checks=checks,
        region_checks=_broadcasts(change),
    )
    return [row.changed(meaning=partial(_stretched, row.meaning)) for row in found if row.meaning]


def _stretched(meaning: Meaning, op: Operation) -> list[Step]:
    """`broadcast_dimensions` places the operand of lower rank, which NumPy's rule then serves."""
    step, placed = meaning(op), op.optional_attr("broadcast_dimensions", DenseArrayAttr)
    assert isinstance(step, Elementwise)
    small, large = sorted(op.operands, key=lambda each: len(sizes_of(each)))
    sizes, rank = sizes_of(small), len(sizes_of(large))
    if not (placed and 0 < len(sizes) < rank):
        return [step._replace(broadcasts=True)]
    if len(set(placed.values).intersection(range(rank))) != len(sizes):
        return []
    spread = [sizes[placed.values.index(d)] if d in placed.values else 1 for d in range(rank)]
    wider = intermediate(small, spread)
    operands = [wider if each is small else each for each in op.operands]
    return [
        Broadcast(wider, small, spread, placed.values),
        step._replace(operands=operands, broadcasts=True),
    ]


def _check_like(op: Operation) -> None:
    if attribute_type(op.attributes["value"]) is not element_of(op.result.type):
        raise op.error("value's type doesn't match element return type")


OPS = [
    *_unary(
        "acos acosh asin asinh atan atanh bessel_i1e conj cosh sinh square tan",
        maybe_ranked(FLOAT | COMPLEX),
    ),
    *_unary("_asin_acos_kernel=asin_acos_kernel", maybe_ranked(COMPLEX)),
    *_unary("digamma erf erf_inv erfc lgamma", _FLOATS),
    *_unary("is_inf is_neg_inf is_pos_inf", _FLOATS, maybe_ranked(BOOL)),
    *_binary("next_after polygamma zeta", _FLOATS),
    *_binary("mulhi=mul_high", INTEGERS),
    *_broadcasting("add", [compatible_element_types], meaning=as_sum),
    *_broadcasting("maximum=max minimum=min", [compatible_element_types]),
    *_broadcasting(
        "atan2 divide=div multiply=mul next_after polygamma power=pow remainder=rem subtract=sub "
        + SHIFTS,
        [same_element_type],
    ),
    *_broadcasting("zeta", [same_element_type], _FLOATS, _FLOATS),
    *_broadcasting("and or xor", [], maybe_ranked(BOOL | INT)),
    *_broadcasting("complex", [], _FLOATS, maybe_ranked(COMPLEX), ComplexType),
    *_broadcasting(
        "compare",
        [],
        result=maybe_ranked(BOOL),
        change=lambda _: I1,
        meaning=as_comparison,
        attributes={
            "comparison_direction": _DIRECTION.constraint(DIRECTION_SUMMARY),
            "compare_type": optional_attr(_COMPARISON.constraint(COMPARISON_SUMMARY)),
        },
    ),
    OpDef(
        "chlo.broadcast_select",
        "$pred `,` $on_true `,` $on_false attr-dict `:` "
        "`(` type($pred) `,` type($on_true) `,` type($on_false) `)` `->` type(results)",
        operands={"pred": BOOLS, "on_true": TENSOR, "on_false": TENSOR},
        results={"result": TENSOR},
        meaning=applies("select", broadcasts=True),
        effects=PURE,
        region_checks=_broadcasts(),
    ),
    OpDef(
        "chlo.constant",
        "attr-dict $value",
        results={"output": static(ANY)},
        attributes={"value": ELEMENTS_ATTR},
        effects=TOTAL,
        constant="value",
        region_checks=[Infers(value_type, all_compatible)],
    ),
    OpDef(
        "chlo.constant_like",
        None,
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"value": TYPED_ATTR},
        traits=ELEMENTWISE,
        effects=TOTAL,
        checks=[same_shape, _check_like],
    ),
]
