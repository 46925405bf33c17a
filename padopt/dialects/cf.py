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
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.attributes import DenseArrayAttr, StringAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I1, I32, IndexType, IntegerType, VectorType, wrap
from padopt.schema import AttrConstraint, Dialect, Form, OpDef
from padopt.schema.effects import PURE, Effects
from padopt.schema.traits import SEGMENTED, TERMINATOR, VARIADIC_SUCCESSORS
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

Target = tuple[Block, list[Value]]
WrittenTarget = tuple[Block, Sequence[Ref], Sequence[Type]]
Case = tuple[int, Target]

_SEGMENTS = "case_operand_segments"


@action
def cf_assert_op(
    reader: Reader, op: Operation, condition: Ref, message: str | Attribute, attributes: Attributes
) -> None:
    text = StringAttr(message) if isinstance(message, str) else message
    op.attributes["msg"] = reader.expect(text, StringAttr, "a string")
    op.operands = [reader.use(condition, I1)]
    reader.add_attributes(op, attributes)


def _print_assert(p: Printer, op: Operation) -> str:
    message = StringAttr(op.attr("msg", StringAttr).value)
    return f" {p.value(op.operands[0])}, {p.attr(message)}{p.attr_dict(op, ('msg',))}"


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


@action
def branch_target(reader: Reader, block: Block, operands: list[Value] | None) -> Target:
    return block, operands or []


def _print_targets(p: Printer, op: Operation) -> list[str]:
    return [
        f"{p.successor(block)}({p.typed_values(operands)})" if operands else p.successor(block)
        for block, operands in targets_of(op)
    ]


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


@action
def branch_op(reader: Reader, op: Operation, target: Target, attributes: Attributes) -> None:
    op.successors, op.operands = [target[0]], target[1]
    reader.add_attributes(op, attributes)


def _print_branch(p: Printer, op: Operation) -> str:
    return f" {_print_targets(p, op)[0]}{p.attr_dict(op)}"


@action
def branch_weights(reader: Reader, weights: list[int]) -> Attribute:
    if any(weight != wrap(weight, 32) for weight in weights):
        raise reader.op_error("integer value too large")
    return DenseArrayAttr(I32, tuple(weights))


@action
def conditional_branch_op(
    reader: Reader,
    op: Operation,
    condition: Ref,
    weights: Attribute | None,
    then: Target,
    otherwise: Target,
    attributes: Attributes,
) -> None:
    if weights is not None:
        op.attributes["branch_weights"] = weights
    op.successors = [then[0], otherwise[0]]
    op.set_operand_groups([reader.use(condition, I1)], then[1], otherwise[1])
    reader.add_attributes(op, attributes)


def _print_conditional_branch(p: Printer, op: Operation) -> str:
    weights = op.optional_attr("branch_weights", DenseArrayAttr)
    return (
        f" {p.value(op.operands[0])}{f' weights({list(weights.values)})' if weights else ''}"
        f", {', '.join(_print_targets(p, op))}{p.attr_dict(op, ('branch_weights',))}"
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


@action
def switch_flag(reader: Reader, flag: Ref, type_: Type) -> Value:
    return reader.use(flag, reader.expect(type_, IntegerType, "an integer type"))


@action
def switch_target(
    reader: Reader, block: Block, refs: Sequence[Ref] = (), types: Sequence[Type] = ()
) -> WrittenTarget:
    return block, refs, types


@action
def switch_cases(
    reader: Reader, default: WrittenTarget, *cases: tuple[int, WrittenTarget]
) -> tuple[Target, list[Case]]:
    def resolve(block: Block, refs: Sequence[Ref], types: Sequence[Type]) -> Target:
        if len(refs) != len(types):
            # mlir-opt reports a slip in any case at the first one.
            raise reader.error(str(reader.count_mismatch(refs, len(types))))
        return block, reader.use_each(refs, types)

    for name, offset in default[1]:
        if "#" in name:
            raise reader.error("result number not allowed in argument list", offset)
    return resolve(*default), [(value, resolve(*target)) for value, target in cases]


@action
def cf_switch_op(
    reader: Reader,
    op: Operation,
    flag: Value,
    targets: tuple[Target, list[Case]],
    attributes: Attributes,
) -> None:
    default, cases = targets
    groups = [operands for _, (_, operands) in cases]
    op.successors = [default[0], *[block for _, (block, _) in cases]]
    op.set_operand_groups([flag], default[1], [value for group in groups for value in group])
    op.attributes[_SEGMENTS] = DenseArrayAttr(I32, tuple(map(len, groups)))
    if cases:
        type_ = VectorType(flag.type, (len(cases),))
        op.attributes["case_values"] = DenseElementsAttr.of(type_, [value for value, _ in cases])
    reader.add_attributes(op, attributes)


def _print_switch(p: Printer, op: Operation) -> str:
    flag, values = op.operands[0], op.optional_attr("case_values", DenseElementsAttr)
    head = f" {p.value(flag)} : {p.type(flag.type)}, ["
    # As in mlir-opt, a case prints unsigned, and saturates at 64 bits.
    width = flag.type_as(IntegerType).width
    cases = [min(wrap(n, width, False), 2**64 - 1) for n in values.numbers()] if values else []
    lines = [
        f"\n{p.indent}  {label}: {target}"
        for label, target in zip(["default", *cases], _print_targets(p, op), strict=True)
    ]
    end = f"\n{p.indent}]" if values else "]"
    return f"{head}{','.join(lines)}{end}{p.attr_dict(op, ('case_values', _SEGMENTS))}"


def _check_case_segments(op: Operation) -> None:
    sizes, found = op.integers(_SEGMENTS), len(op.group("caseOperands"))
    if any(size < 0 for size in sizes):
        raise op.error(f"'{_SEGMENTS}' attribute cannot have negative elements")
    if sum(sizes) != found:
        raise op.error(
            f"caseOperands count ({found}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{_SEGMENTS}'"
        )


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
            Form("CF_ASSERT_OP", _print_assert),
            operands={"arg": I1_TYPE},
            attributes={"msg": STRING_ATTR},
            effects=Effects(may_stop=True),
        ),
        OpDef(
            "cf.br",
            Form("BRANCH_OP", _print_branch),
            operands={"destOperands": ANY_TYPES},
            successors=["dest"],
            traits=TERMINATOR,
            effects=PURE,
            checks=[_check_targets],
        ),
        OpDef(
            "cf.cond_br",
            Form("CONDITIONAL_BRANCH_OP", _print_conditional_branch),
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
            Form("CF_SWITCH_OP", _print_switch),
            operands={
                "flag": of_kind("integer", IntegerType),
                "defaultOperands": ANY_TYPES,
                "caseOperands": ANY_TYPES,
            },
            attributes={
                "case_values": optional_attr(_INTEGER_ELEMENTS),
                _SEGMENTS: I32_DENSE_ARRAY,
            },
            successors=["defaultDestination", "caseDestinations"],
            traits=VARIADIC_SUCCESSORS | SEGMENTED | TERMINATOR,
            effects=PURE,
            checks=[_check_case_segments, _check_targets, _check_cases],
        ),
    ]
)
