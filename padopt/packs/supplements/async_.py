"""The async dialect."""

from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectType
from padopt.packs.supplements.supplement import (
    TYPE_TRAITS,
    Supplement,
    Written,
    learned_type,
    read_attributes_with_keyword,
    require,
    set_operands,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.formats.nodes import TypeDef
from padopt.syntax.formats.values import AnyType
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref

VALUE = TypeDef("async.value", "`<` $valueType `>`", {"valueType": AnyType()}, traits=TYPE_TRAITS)


def _held(type_: Type) -> Type | None:
    """What awaiting it gives."""
    return type_["valueType"] if isinstance(type_, DialectType) and VALUE.holds(type_) else None


def _read_awaited(cursor: Cursor) -> tuple[Type, Type | None]:
    type_ = cursor.type()
    cursor.reader.give_up_if_missing([type_])
    return type_, _held(type_)


def _print_awaited(p: Printer, op: Operation, type_: Type, result: Type | None) -> str:
    require(_held(type_) is result)
    return p.type(type_)


def _read_execute(cursor: Cursor, op: Operation) -> None:
    def operand() -> tuple[Ref, Type, Ref, Type]:
        ref = cursor.operand()
        cursor.expect("as")
        name = cursor.operand()
        cursor.expect(":")
        start, type_ = cursor.position, cursor.type()
        if held := _held(type_):
            return ref, type_, name, held
        cursor.reader.give_up_if_missing([type_])
        raise cursor.error(f"expected an async value type, but got '{type_}'", start)

    reader, token = cursor.reader, learned_type(cursor.reader.registry, "async.token")
    if token is None:
        raise cursor.error("needs the type '!async.token', which the pack lacks", op.offset)
    dependencies = cursor.bracketed_operands("[") if cursor.peek() == "[" else []
    operands = cursor.bracketed("(", operand) if cursor.peek() == "(" else []
    set_operands(
        op,
        dependencies=reader.use_all(dependencies, token),
        bodyOperands=[reader.use(ref, type_) for ref, type_, _, _ in operands],
    )
    op.set_results(token, *cursor.result_types() if cursor.take("->") else [])
    read_attributes_with_keyword(cursor, op)
    op.set_regions(cursor.region([(name, held) for _, _, name, held in operands]))


def _print_execute(p: Printer, op: Operation) -> str:
    dependencies, operands = op.group("dependencies"), op.group("bodyOperands")
    require(op.regions[0].blocks)
    require(types_of(op.body.arguments) == [_held(each.type) for each in operands])
    bound = ", ".join(
        f"{p.value(value)} as {p.value(argument)}: {p.type(value.type)}"
        for value, argument in zip(operands, op.body.arguments, strict=True)
    )
    results = types_of(op.results[1:])
    return (
        f"{f' [{p.values(dependencies)}]' * bool(dependencies)}{bound and f' ({bound})'}"
        f"{f' -> {p.result_types(results)}' * bool(results)}{p.attr_dict(op, keyword=True)}"
        f" {p.region(op.regions[0], arguments=False)}"
    )


SUPPLEMENT = Supplement(
    directives={
        "AwaitResultType": by_kinds({"type type?": Directive(_read_awaited, _print_awaited)})
    },
    ops={"execute": Written(_read_execute, _print_execute, "dependencies bodyOperands", regions=1)},
    types=[VALUE],
)
