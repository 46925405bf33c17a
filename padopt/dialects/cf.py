"""The cf dialect: branches between blocks, and assertions."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    I1_TYPE,
    I32_DENSE_ARRAY,
    STRING_ATTR,
    of_kind,
    optional_attr,
)
from padopt.ir import Block, Operation, Type, Value
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import IndexType, IntegerType, VectorType, wrap
from padopt.schema import AttrConstraint, Dialect, OpDef
from padopt.schema.effects import PURE, Effects
from padopt.schema.traits import SEGMENTED, TERMINATOR, TYPE_BLIND, VARIADIC_SUCCESSORS
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import Ref

Target = tuple[Block, list[Value]]
WrittenTarget = tuple[Block, list[Ref], list[Type]]

_SEGMENTS = "case_operand_segments"


def targets_of(op: Operation) -> list[Target]:
    """Each successor of a branch, with the values that it is passed."""
    if op.name == "cf.br":
        groups = [op.operands]
    elif op.name == "cf.cond_br":
        groups = [op.group("trueDestOperands"), op.group("falseDestOperands")]
    else:
        operands, ends = op.group("caseOperands"), accumulate(op.integers(_SEGMENTS), initial=0)
        groups = [op.group("defaultOperands"), *[operands[a:b] for a, b in pairwise(ends)]]
    return list(zip(op.successors, groups, strict=False))


def _check_targets(op: Operation) -> None:
    for number, (block, operands) in enumerate(targets_of(op)):
        if len(operands) != len(block.arguments):
            raise op.plain_error(
                f"branch has {len(operands)} operands for successor #{number}, "
                f"but target block has {len(block.arguments)}"
            )
        for index, (operand, argument) in enumerate(zip(operands, block.arguments, strict=True)):
            if operand.type is not argument.type:
                raise op.plain_error(
                    f"type mismatch for bb argument #{index} of successor #{number}"
                )


def _check_weights(op: Operation) -> None:
    weights = op.integers("branch_weights") if "branch_weights" in op.attributes else ()
    if weights and len(weights) != len(op.successors):
        raise op.plain_error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights)} vs {len(op.successors)}"
        )
    if weights and not any(weights):
        raise op.plain_error("branch weights cannot all be zero")


def _target(name: str) -> str:
    return f"${name} (`(` ${name}Operands^ `:` type(${name}Operands) `)`)?"


def _read_target(cursor: Cursor) -> WrittenTarget:
    block = cursor.successor()
    if not cursor.take("("):
        return block, [], []
    refs = cursor.operands()
    cursor.expect(":")
    types = cursor.types()
    cursor.expect(")")
    return block, refs, types


def _read_cases(cursor: Cursor, flag: Type) -> Sequence[object]:
    cursor.expect("default")
    cursor.expect(":")
    default, refs, types = _read_target(cursor)
    for name, offset in refs:
        if "#" in name:
            raise cursor.reader.error("result number not allowed in argument list", offset)
    numbers, cases = [], []
    while cursor.take(","):
        numbers.append(cursor.integer())
        cursor.expect(":")
        cases.append(_read_target(cursor))
    values = DenseElementsAttr.of(VectorType(flag, (len(cases),)), numbers) if cases else None
    blocks, case_refs, case_types = zip(*cases, strict=True) if cases else ((), (), ())
    return [default, *blocks], refs, types, values, case_refs, case_types


def _case_label(number: int, flag: IntegerType) -> int:
    """Unsigned, as in mlir-opt, unless the parser's 64 signed bits can't hold that."""
    for label in (wrap(number, flag.width, False), wrap(number, flag.width)):
        if label == wrap(label):
            return label
    raise NoCustomForm


def _print_cases(p: Printer, op: Operation, flag: IntegerType, *_: object) -> str:
    values = op.optional_attr("case_values", DenseElementsAttr)
    cases = [_case_label(number, flag) for number in values.numbers()] if values else []
    if any("#" in p.value(value) for value in op.group("defaultOperands")):
        raise NoCustomForm
    lines = [
        f"  {label}: {p.successor(block)}{f'({p.typed_values(operands)})' if operands else ''}"
        for label, (block, operands) in zip(["default", *cases], targets_of(op), strict=True)
    ]
    return f",\n{p.indent}".join(lines) + (f"\n{p.indent}" if values else "")


def _check_cases(op: Operation) -> None:
    flag, values = op.operands[0], op.optional_attr("case_values", DenseElementsAttr)
    if values and values.type.element is not flag.type:
        raise op.error(
            f"'flag' type ('{flag.type}') should match case value type ('{values.type.element}')"
        )
    destinations = len(op.successors) - 1
    counts = {
        "case values": values.type.element_count if values else 0,
        "case operand segments": min(len(op.integers(_SEGMENTS)), destinations),
    }
    for what, count in counts.items():
        if count != destinations:
            raise op.error(
                f"number of {what} ({count}) should match "
                f"number of case destinations ({destinations})"
            )


_INTEGER_ELEMENTS = AttrConstraint(
    "integer elements attribute",
    DenseElementsAttr,
    lambda attribute: isinstance(attribute.type.element, IntegerType | IndexType),
)

DIALECT = Dialect(
    [
        OpDef(
            "cf.assert",
            "$arg `,` $msg attr-dict",
            operands={"arg": I1_TYPE},
            attributes={"msg": STRING_ATTR},
            effects=Effects(may_stop=True),
        ),
        OpDef(
            "cf.br",
            f"{_target('dest')} attr-dict",
            operands={"destOperands": ANY_TYPES},
            successors=["dest"],
            traits=TERMINATOR,
            effects=PURE,
            checks=[_check_targets],
        ),
        OpDef(
            "cf.cond_br",
            "$condition (`weights` `(` $branch_weights^ `)`)? "
            f"`,` {_target('trueDest')} `,` {_target('falseDest')} attr-dict",
            operands={
                "condition": I1_TYPE,
                "trueDestOperands": ANY_TYPES,
                "falseDestOperands": ANY_TYPES,
            },
            attributes={"branch_weights": optional_attr(I32_DENSE_ARRAY)},
            successors=["trueDest", "falseDest"],
            traits=SEGMENTED | TERMINATOR,
            effects=PURE,
            checks=[_check_targets, _check_weights],
        ),
        OpDef(
            "cf.switch",
            "$flag `:` type($flag) `,` `[` `\\n` custom<Cases>(ref(type($flag)), successors, "
            "$defaultOperands, type($defaultOperands), $case_values, $caseOperands, "
            "type($caseOperands)) `]` attr-dict",
            directives={"Cases": Directive(_read_cases, _print_cases)},
            operands={
                "flag": of_kind("integer", IntegerType),
                "defaultOperands": ANY_TYPES,
                "caseOperands": ANY_TYPES._replace(segments=_SEGMENTS),
            },
            attributes={
                "case_values": optional_attr(_INTEGER_ELEMENTS),
                _SEGMENTS: I32_DENSE_ARRAY,
            },
            successors=["defaultDestination", "caseDestinations"],
            traits=VARIADIC_SUCCESSORS | SEGMENTED | TERMINATOR,
            effects=PURE,
            checks=[_check_targets, _check_cases],
        ),
    ],
    traits=TYPE_BLIND,
)
