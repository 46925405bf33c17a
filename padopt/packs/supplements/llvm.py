"""The llvm dialect: its instructions here, and its types, calls and symbols beside."""

from collections.abc import Sequence
from typing import Any

from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.attributes import UNIT, DenseArrayAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.node import quote
from padopt.ir.types import I1, I32, IntegerType, VectorType, wrap
from padopt.packs.supplements import llvm_calls, llvm_symbols
from padopt.packs.supplements.llvm_types import ARRAY, FUNCTION, STRUCT, member_at
from padopt.packs.supplements.supplement import (
    Supplement,
    Written,
    bare_keyword,
    derived_type,
    keyword_attribute,
    keyword_of,
    learned_type,
    print_successor,
    read_typed_operands,
    require,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref

_DYNAMIC_INDEX = -(2**31)
_COMPARISON = (
    "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs) `` "
    "custom<ComparisonType>(type($res), ref(type($lhs)))"
)


def _read_predicate(cursor: Cursor) -> tuple[Attribute]:
    assert cursor.op is not None
    start, word = cursor.position, cursor.string()
    if predicate := keyword_attribute(cursor.op, "predicate", word):
        return (predicate,)
    raise cursor.error(f"'{word}' is an incorrect value of the 'predicate' attribute", start)


def _comparison_type(operand: Type) -> Type:
    return operand.with_element(I1) if isinstance(operand, VectorType) else I1


def _shuffled_type(vector: Type, mask: DenseArrayAttr) -> Type | None:
    is_list = isinstance(vector, VectorType) and vector.rank == 1 and mask.values
    return (
        vector.with_shape([len(mask.values)])
        if isinstance(vector, VectorType) and is_list
        else None
    )


def _read_indices(cursor: Cursor) -> tuple[list[Ref], DenseArrayAttr]:
    values: list[Ref] = []

    def index() -> int:
        if cursor.peek() != "%":
            return wrap(cursor.integer(32), 32)
        values.append(cursor.operand())
        return _DYNAMIC_INDEX

    return values, DenseArrayAttr(I32, tuple(cursor.separated(index)))


def _print_indices(p: Printer, op: Operation, values: list[Value], indices: DenseArrayAttr) -> str:
    require(indices.values and indices.values.count(_DYNAMIC_INDEX) == len(values))
    names = map(p.value, values)
    return ", ".join(next(names) if n == _DYNAMIC_INDEX else str(n) for n in indices.values)


def _read_destination(cursor: Cursor) -> tuple[Block, list[Ref], list[Type]]:
    return cursor.successor(), *read_typed_operands(cursor)


def _columns(destinations: Sequence[Sequence[Any]]) -> list[list[Any]]:
    return [[each[place] for each in destinations] for place in range(3)]


def _read_cases(cursor: Cursor, flag: Type) -> Sequence[Any]:
    numbers: list[int] = []

    def case() -> Sequence[Any]:
        numbers.append(cursor.integer())
        cursor.expect(":")
        return _read_destination(cursor)

    start, destinations = cursor.position, cursor.bracketed("[", case)
    if not isinstance(flag, IntegerType):
        cursor.reader.give_up_if_doubted(flag)
        raise cursor.error(f"expected an integer to switch on, but got '{flag}'", start)
    values = DenseElementsAttr.of(VectorType(flag, (len(numbers),)), numbers) if numbers else None
    return values, *_columns(destinations)


def _print_cases(
    p: Printer,
    op: Operation,
    flag: Type,
    values: DenseElementsAttr | None,
    blocks: list[Block],
    operands: list[list[Value]],
    types: object,
) -> str:
    require(not values or values.type is VectorType(flag, (len(blocks),)))
    numbers = list(values.numbers()) if values else []
    require(len(numbers) == len(blocks) == len(operands))
    lines = [
        f"\n{p.indent}  {number}: {print_successor(p, block, passed)}"
        for number, block, passed in zip(numbers, blocks, operands, strict=True)
    ]
    return f"[{','.join(lines)}\n{p.indent}]"


def _print_targets(
    p: Printer,
    op: Operation,
    _: Type,
    blocks: list[Block],
    operands: list[list[Value]],
    types: object,
) -> str:
    require(len(blocks) == len(operands))
    lines = [
        f"\n{p.indent}{print_successor(p, *each)}" for each in zip(blocks, operands, strict=True)
    ]
    return f"[{','.join(lines)}\n{p.indent}]"


def _read_landing_pad(cursor: Cursor, op: Operation) -> None:
    if cursor.take("cleanup"):
        op.attributes["cleanup"] = UNIT
    while cursor.take("("):
        if not cursor.take("filter"):
            cursor.expect("catch")
        ref = cursor.operand()
        cursor.expect(":")
        op.operands.append(cursor.reader.use(ref, cursor.type()))
        cursor.expect(")")
    cursor.take_attributes(op)
    cursor.expect(":")
    op.set_results(cursor.type())


def _print_landing_pad(p: Printer, op: Operation) -> str:
    clauses = [
        f" ({'filter' if ARRAY.holds(value.type) else 'catch'} {p.typed_values([value])})"
        for value in op.operands
    ]
    return (
        f"{' cleanup' * ('cleanup' in op.attributes)}{''.join(clauses)}"
        f"{p.attr_dict(op, ['cleanup'])} : {p.types_of(op.results)}"
    )


_PREDICATE = Directive(_read_predicate, lambda p, op, _: quote(keyword_of(op, "predicate")))
_MEMBER_TYPE = derived_type(
    lambda container, position: member_at(container, position.values),
    "position out of bounds, or not in an LLVM IR structure/array type",
)
_TARGETS = Directive(
    lambda cursor, _: _columns(cursor.bracketed("[", lambda: _read_destination(cursor))),
    _print_targets,
)

SUPPLEMENT = Supplement(
    directives={
        "ComparisonType": by_kinds({"type ref(type)": derived_type(_comparison_type, "")}),
        "GEPIndices": by_kinds(
            {"operands DenseArrayAttr": Directive(_read_indices, _print_indices)}
        ),
        "IndirectBrOpSucessors": by_kinds({"ref(type) other operandss typess": _TARGETS}),
        "InsertExtractValueElementType": by_kinds(
            {"type ref(type) ref(DenseArrayAttr)": _MEMBER_TYPE}
        ),
        "LLVMLinkage": by_kinds({"Attribute": bare_keyword("linkage", "external")}),
        "OpBundles": by_kinds({"operandss typess ArrayAttr": llvm_calls.BUNDLES}),
        "Predicate": by_kinds({"IntegerAttr": _PREDICATE}),
        "ShuffleType": by_kinds(
            {
                "ref(type) type ref(DenseArrayAttr)": derived_type(
                    _shuffled_type, "expected an LLVM compatible vector type", place=1
                )
            }
        ),
        "SwitchOpCases": by_kinds(
            {
                "ref(type) DenseElementsAttr other operandss typess": Directive(
                    _read_cases, _print_cases
                )
            }
        ),
    },
    ops={
        "alloca": "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` "
        "functional-type(operands, results)",
        "fcmp": _COMPARISON,
        "icmp": _COMPARISON,
        "landingpad": Written(_read_landing_pad, _print_landing_pad, "operand#0", "cleanup"),
        **llvm_calls.OPS,
        **llvm_symbols.OPS,
    },
    types=[ARRAY, FUNCTION, STRUCT],
    implied_types={
        "LLVM pointer in address space 0": lambda registry: learned_type(registry, "llvm.ptr", 0)
    },
    transforms={
        "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool": (
            lambda value: STRUCT(None, "", (value, I1))
        )
    },
)
