"""Branches, loops and tuples."""

from padopt.dialects.shared.constraints import variadic
from padopt.dialects.stablehlo.attributes import NON_NEGATIVE_I32
from padopt.dialects.stablehlo.forms import SIGNATURE
from padopt.dialects.stablehlo.reducers import RETURN
from padopt.dialects.stablehlo.rules import has_terminator, infers, merged, returned_types
from padopt.dialects.stablehlo.tensors import all_compatible, tensors
from padopt.dialects.stablehlo.types import (
    BOOLS,
    BUFFER,
    I32S,
    TENSOR,
    TENSOR_OR_TOKEN,
    TOKEN_TYPE,
    TUPLE,
    either,
)
from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.types import I1, TensorType, TupleType
from padopt.schema import Handwritten, OpDef
from padopt.schema.effects import PURE, RECURSIVELY_PURE
from padopt.schema.traits import TERMINATOR, VARIADIC_REGIONS
from padopt.schema.type_rules import quoted
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import Ref

_CARRIED = variadic(either(TENSOR_OR_TOKEN, BUFFER))
_MEMBER = either(TENSOR_OR_TOKEN, TUPLE, BUFFER)
_HELD = variadic(either(TENSOR, TOKEN_TYPE))


def _chosen(op: Operation) -> list[Type]:
    if rank := tensors(op.operands)[0].rank:
        raise op.plain_error(f"operand should be rank 0 tensor but got rank {rank}")
    blocks = [region.blocks[0] for region in op.regions]
    if not blocks:
        raise op.plain_error("expect at least one branch")
    branches = list(map(returned_types, blocks))
    for number, (block, types) in enumerate(zip(blocks, branches, strict=True)):
        if block.arguments:
            raise op.plain_error(
                f"branch {number} must have 0 arguments, but found {len(block.arguments)}"
            )
        if not all_compatible(branches[0], types):
            raise op.plain_error(
                f"branch 0 and branch {number} have mismatched return types: "
                f"{quoted(branches[0])} vs {quoted(types)}"
            )
    return [merged(op, column, widen=True) for column in zip(*branches, strict=True)]


def _read_while(cursor: Cursor, op: Operation) -> None:
    """ "(" VALUE "=" VALUE, ... ")" [":" types] ["attributes" dictionary]
    "cond" region "do" region"""

    def assignment() -> tuple[Ref, Ref]:
        name = cursor.operand()
        cursor.expect("=")
        return name, cursor.operand()

    pairs, types = cursor.bracketed("(", assignment), []
    if pairs:
        cursor.expect(":")
        types = cursor.types()
    op.operands = cursor.reader.use_typed([initial for _, initial in pairs], types)
    op.set_results(*types)
    if cursor.take("attributes"):
        cursor.take_attributes(op)
    arguments, regions = list(zip([name for name, _ in pairs], types, strict=True)), []
    for keyword in ("cond", "do"):
        cursor.expect(keyword)
        regions.append(cursor.region(arguments))
    op.set_regions(*regions)


def _print_while(p: Printer, op: Operation) -> str:
    carried = [op.results, *[region.blocks[0].arguments for region in op.regions]]
    if any(types_of(values) != types_of(op.operands) for values in carried):
        raise NoCustomForm  # which has one list of types for them all
    pairs = zip(op.body.arguments, op.operands, strict=True)
    text = f"({', '.join([f'{p.value(name)} = {p.value(initial)}' for name, initial in pairs])})"
    if op.operands:
        text += f" : {p.types_of(op.operands)}"
    text += p.attr_dict(op, keyword=True)
    condition, body = [p.region(region, arguments=False) for region in op.regions]
    return f"{text}\n{p.indent}cond {condition} do {body}"


def _check_while(op: Operation) -> None:
    condition, body = [region.blocks[0] for region in op.regions]
    carried = types_of(op.operands)

    def check(noun: str, types: list[Type]) -> None:
        if not all_compatible(carried, types):
            raise op.plain_error(
                f"expect operands to be compatible with {noun} but got {quoted(carried)} vs "
                f"{quoted(types)}"
            )

    check("condition block arguments", types_of(condition.arguments))
    check("body block arguments", types_of(body.arguments))
    if not has_terminator(body):
        raise op.plain_error("The while body-region expected to have a terminator")
    check("body block return types", returned_types(body))
    if not has_terminator(condition):
        return  # the verifier says so next
    verdicts = returned_types(condition)
    if len(verdicts) != 1:
        raise op.plain_error(
            f"expect condition body returns a single value but got {len(verdicts)}"
        )
    if verdicts[0] is not TensorType(I1, ()):
        raise op.plain_error(
            f"expect condition block return a zero-ranked tensor of i1 but got '{verdicts[0]}'"
        )


def _operand_types(op: Operation) -> list[Type]:
    return types_of(op.operands)


def check_pairs(op: Operation, noun: str, before: list[Type], after: list[Type]) -> None:
    if len(before) != len(after):
        raise op.error("requires the same number of operands and results")
    for number, (operand, result) in enumerate(zip(before, after, strict=True)):
        if operand is not result:
            raise op.error(f"requires the same {noun} for operand and result at index {number}")


def _read_tuple_type(cursor: Cursor) -> tuple[list[Type], Type]:
    start, type_ = cursor.position, cursor.type()
    if not isinstance(type_, TupleType):
        raise cursor.error("expected tuple type", start)
    return list(type_.members), type_


def _member(op: Operation) -> list[Type]:
    members, index = op.operands[0].type_as(TupleType).members, op.integer("index")
    if index >= len(members):
        raise op.plain_error(f"index {index} is out of bounds of operand with size {len(members)}")
    return [members[index]]


_DIRECTIVES = {
    "Tuple": Directive(_read_tuple_type, lambda p, op, members, type_: p.type(type_)),
    "Pairs": Directive(lambda cursor: [cursor.types()] * 2, lambda p, op, types, _: p.types(types)),
}

OPS = [
    OpDef(
        RETURN,
        "$results attr-dict (`:` type($results)^)?",
        operands={"results": _CARRIED},
        traits=TERMINATOR,
        effects=PURE,
    ),
    OpDef(
        "stablehlo.if",
        None,
        operands={"pred": BOOLS},
        results={"results": variadic(TENSOR_OR_TOKEN)},
        regions={"true_branch": 1, "false_branch": 1},
        effects=RECURSIVELY_PURE,
        implicit_terminator=RETURN,
        region_checks=infers(_chosen),
    ),
    OpDef(
        "stablehlo.case",
        None,
        operands={"index": I32S},
        results={"results": variadic(TENSOR_OR_TOKEN)},
        regions={"branches": 1},
        traits=VARIADIC_REGIONS,
        effects=RECURSIVELY_PURE,
        implicit_terminator=RETURN,
        region_checks=infers(_chosen),
    ),
    OpDef(
        "stablehlo.while",
        Handwritten(_read_while, _print_while),
        operands={"operand": _CARRIED},
        results={"results": _CARRIED},
        regions={"cond": 1, "body": 1},
        effects=RECURSIVELY_PURE,
        implicit_terminator=RETURN,
        checks=[_check_while],
        region_checks=infers(_operand_types),
        argument_names=lambda op: ["iterArg"] * len(op.operands),
    ),
    OpDef(
        "stablehlo.optimization_barrier",
        "attr-dict ($operand^ `:` custom<Pairs>(type($operand), type($result))) : (`(` `)`)?",
        directives=_DIRECTIVES,
        operands={"operand": _HELD},
        results={"result": _HELD},
        effects=PURE,
        checks=[lambda op: check_pairs(op, "type", _operand_types(op), types_of(op.results))],
    ),
    OpDef(
        "stablehlo.tuple",
        "$val attr-dict `:` custom<Tuple>(type($val), type($result))",
        directives=_DIRECTIVES,
        operands={"val": variadic(_MEMBER)},
        results={"result": TUPLE},
        effects=PURE,
        region_checks=infers(lambda op: [TupleType(tuple(_operand_types(op)))]),
    ),
    OpDef(
        "stablehlo.get_tuple_element",
        f"$operand `[` $index `]` {SIGNATURE}",
        operands={"operand": TUPLE},
        results={"result": _MEMBER},
        attributes={"index": NON_NEGATIVE_I32},
        effects=PURE,
        region_checks=infers(_member),
    ),
]
