"""Arithmetic, comparison and selection."""

from collections.abc import Iterable, Mapping
from typing import Any

from padopt.dialects.arith.modifiers import MAYBE_EXACT, WITH_FAST_MATH, WITH_OVERFLOW, modified
from padopt.dialects.shared.constraints import ANY_TYPE, BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.speculation import division
from padopt.dialects.shared.traits import elementwise, holds
from padopt.ir import Operation, Type
from padopt.ir.builder import constant_integer
from padopt.ir.types import I1, ShapedType, shape_of, with_element
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Elementwise, Step, applies, applies_each
from padopt.schema import AttrConstraint, Form, OpDef, TypeConstraint, elementwise_rows, rows
from padopt.schema.effects import TOTAL, Effects
from padopt.schema.type_rules import (
    AllSameType,
    Derivation,
    Infers,
    TypeFollows,
    TypeRule,
    same_operands_and_result_type,
    same_type_operands,
)
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

PREDICATES = {
    "arith.cmpi": IntegerEnum(Enum("eq ne slt sle sgt sge ult ule ugt uge")),
    "arith.cmpf": IntegerEnum(
        Enum("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
    ),
}
# The function of each predicate, by its number.
_ORDERS = ("less", "less_equal", "greater", "greater_equal")
INTEGER_TESTS = ["equal", "not_equal", *[o + s for s in ("_signed", "_unsigned") for o in _ORDERS]]
_ORDERED = ("equal", *_ORDERS[2:], *_ORDERS[:2])
_FLOAT_TESTS = ["false", *_ORDERED, "ordered_not_equal", "ordered"]
_FLOAT_TESTS += [*[f"unordered_or_{each}" for each in _ORDERED], "not_equal", "unordered", "true"]


class _UniformTypes(TypeRule):
    """Three of MLIR's traits at once, since nearly every op passes them at a glance."""

    _like_operand = Infers(lambda op: [op.operands[0].type])

    def __call__(self, op: Operation) -> None:
        type_ = op.results[0].type
        for operand in op.operands:
            if operand.type is not type_:
                same_operands_and_result_type(op)
                elementwise(op)
                self._like_operand(op)
                return

    def derivations(self, definition: OpDef) -> Iterable[Derivation]:
        return same_operands_and_result_type.derivations(definition)


def has_boolean_result(operand: str) -> TypeRule:
    summary = "result type has i1 element type and same shape as operands"
    return TypeFollows(summary, operand, "result", lambda type_: with_element(type_, I1))


def same_typed(
    constraint: TypeConstraint,
    operands: str,
    attributes: Mapping[str, AttrConstraint] = {},
    syntax: str = "",
) -> dict[str, Any]:
    """The fields of an op whose operands and result have one type."""
    return {
        "syntax": syntax or f"{modified(operands, attributes)} type($result)",
        "operands": dict.fromkeys(operands.split(), constraint),
        "results": {"result": constraint},
        "attributes": attributes,
        "checks": [_UniformTypes()],
    }


def _product_name(op: Operation) -> list[str | None]:
    """A constant multiple of a scalable vector's unit is named after both."""
    for unit, factor in (op.operands, op.operands[::-1]):
        is_unit = unit.defining_op is not None and unit.defining_op.name == "vector.vscale"
        if is_unit and (number := constant_integer(factor)) is not None:
            return [f"c{number}_vscale"]
    return [None]


def _binary(
    names: str,
    constraint: TypeConstraint,
    attributes: Mapping[str, AttrConstraint] = {},
    effects: Effects = TOTAL,
) -> list[OpDef]:
    return elementwise_rows(
        "arith", names, effects=effects, **same_typed(constraint, "lhs rhs", attributes)
    )


def _wide_product(op: Operation) -> Step | list[Step]:
    is_signed = op.name == "arith.mulsi_extended"
    return applies_each("mul", "mul_high_signed" if is_signed else "mul_high_unsigned")(op)


def _as_comparison(op: Operation) -> Elementwise:
    tests = INTEGER_TESTS if op.name == "arith.cmpi" else _FLOAT_TESTS
    return Elementwise(op.result, FUNCTIONS[tests[op.integer("predicate")]], op.operands)


def _comparison(name: str, kind: TypeConstraint, more: Mapping[str, AttrConstraint]) -> OpDef:
    return OpDef(
        name,
        f"$predicate `,` {modified('lhs rhs', more)} type($lhs)",
        operands={"lhs": kind, "rhs": kind},
        results={"result": BOOL_LIKE},
        attributes={"predicate": PREDICATES[name].constraint, **more},
        meaning=_as_comparison,
        effects=TOTAL,
        checks=[has_boolean_result("lhs"), same_type_operands, elementwise],
    )


words_for(
    {
        "select_op: . three_values": "expected operand",
        "three_values: . ,": "{op}expected 3 operands",
    }
)


@action
def select_op(
    reader: Reader,
    op: Operation,
    refs: list[Ref],
    attributes: Attributes,
    first: Type,
    second: Type | None,
) -> None:
    condition, type_ = (first, second) if second else (I1, first)
    op.operands = reader.use_each(refs, [condition, type_, type_])
    op.set_results(type_)
    reader.add_attributes(op, attributes)


def _print_select(p: Printer, op: Operation) -> str:
    condition = op.operands[0].type
    types = [condition, op.result.type] if isinstance(condition, ShapedType) else [op.result.type]
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types(types)}"


def _condition_fits(op: Operation) -> bool:
    condition, result = op.operands[0].type, op.result.type
    return condition is I1 or shape_of(condition) == shape_of(result)


def _check_select(op: Operation) -> None:
    condition, result = op.operands[0].type, op.result.type
    if condition is not I1 and condition is not (wanted := with_element(result, I1)):
        raise op.error(
            "expected condition type to have the same shape as the result type, "
            f"expected '{wanted}', but got '{condition}'"
        )


_TWO_INTEGERS = {"lhs": INTEGER_LIKE, "rhs": INTEGER_LIKE}

OPS = [
    *_binary("addi=add subi=sub shli=shift_left", INTEGER_LIKE, WITH_OVERFLOW),
    OpDef(
        "arith.muli",
        meaning=applies("mul"),
        effects=TOTAL,
        result_names=_product_name,
        **same_typed(INTEGER_LIKE, "lhs rhs", WITH_OVERFLOW),
    ),
    *_binary("shrsi=shift_right_signed shrui=shift_right_unsigned", INTEGER_LIKE, MAYBE_EXACT),
    *_binary("divsi=div_signed", INTEGER_LIKE, MAYBE_EXACT, division(signed=True)),
    *_binary("divui=div_unsigned", INTEGER_LIKE, MAYBE_EXACT, division(signed=False)),
    *_binary("andi=and ori=or xori=xor maxsi=max_signed minsi=min_signed", INTEGER_LIKE),
    *_binary("maxui=max_unsigned minui=min_unsigned", INTEGER_LIKE),
    *_binary("ceildivsi=ceil_div_signed", INTEGER_LIKE, effects=division(signed=True)),
    *_binary("ceildivui=ceil_div_unsigned", INTEGER_LIKE, effects=division(signed=False)),
    *_binary(
        "floordivsi=floor_div_signed remsi=rem_signed",
        INTEGER_LIKE,
        {},
        division(signed=True, always_speculated=True),
    ),
    *_binary(
        "remui=rem_unsigned", INTEGER_LIKE, effects=division(signed=False, always_speculated=True)
    ),
    *_binary("addf=add subf=sub mulf=mul divf=div remf=rem", FLOAT_LIKE, WITH_FAST_MATH),
    *_binary(
        "maximumf=max minimumf=min maxnumf=max_num minnumf=min_num", FLOAT_LIKE, WITH_FAST_MATH
    ),
    *elementwise_rows(
        "arith", "negf=neg", effects=TOTAL, **same_typed(FLOAT_LIKE, "operand", WITH_FAST_MATH)
    ),
    OpDef(
        "arith.addui_extended",
        "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        operands=_TWO_INTEGERS,
        results={"sum": INTEGER_LIKE, "overflow": BOOL_LIKE},
        meaning=applies_each("add", "carry_unsigned"),
        effects=TOTAL,
        result_names=lambda op: ["sum", "overflow"],
        checks=[AllSameType("lhs", "rhs", "sum"), elementwise],
    ),
    *rows(
        "arith",
        "mulsi_extended mului_extended",
        "$lhs `,` $rhs attr-dict `:` type($lhs)",
        operands=_TWO_INTEGERS,
        results={"low": INTEGER_LIKE, "high": INTEGER_LIKE},
        meaning=_wide_product,
        effects=TOTAL,
        result_names=lambda op: ["low", "high"],
        checks=[AllSameType("lhs", "rhs", "low", "high"), elementwise],
    ),
    _comparison("arith.cmpi", INTEGER_LIKE, {}),
    _comparison("arith.cmpf", FLOAT_LIKE, WITH_FAST_MATH),
    OpDef(
        "arith.select",
        Form("SELECT_OP", _print_select),
        operands={"condition": BOOL_LIKE, "true_value": ANY_TYPE, "false_value": ANY_TYPE},
        results={"result": ANY_TYPE},
        meaning=applies("select"),
        effects=TOTAL,
        checks=[
            AllSameType("true_value", "false_value", "result"),
            holds("condition is signless i1 or has matching shape", _condition_fits),
            elementwise,
            _check_select,
        ],
    ),
]
