"""`llvm.call`, `llvm.invoke` and `llvm.call_intrinsic`, and their operand bundles."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import ArrayAttr, DenseArrayAttr, StringAttr, SymbolRefAttr, TypeAttr
from padopt.ir.operation import types_of
from padopt.ir.types import I32
from padopt.packs.supplements import signatures
from padopt.packs.supplements.supplement import (
    Written,
    print_keywords,
    print_successor,
    read_keywords,
    read_typed_operands,
    require,
    set_operands,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref

_CALL_KEYWORDS = {"CConv": "ccc", "TailCallKind": "none"}
_IN_FORM = ("callee", "intrin", "var_callee_type", "arg_attrs", "res_attrs", *_CALL_KEYWORDS)
_IN_FORM += ("op_bundle_sizes", "op_bundle_tags")


def _read_bundles(cursor: Cursor) -> tuple[Any, ...] | None:
    """`["tag"(%a : i8), "other"()]`: the lists of names, the lists of types, and the tags."""

    def bundle() -> tuple[list[Ref], list[Type], StringAttr]:
        tag = StringAttr(cursor.string())
        if cursor.peek() != "(":
            cursor.expect("(")
        return *read_typed_operands(cursor), tag

    if cursor.peek() != "[":
        return None
    bundles = cursor.bracketed("[", bundle)
    refs, types, tags = ([each[place] for each in bundles] for place in range(3))
    return refs, types, ArrayAttr(tuple(tag for *_, tag in bundles)) if tags else None


def _print_bundles(
    p: Printer, op: Operation, operands: list[list[Value]], types: object, tags: ArrayAttr | None
) -> str:
    names = tags.items if tags else ()
    require(len(names) == len(operands) and all(isinstance(name, StringAttr) for name in names))
    texts = [
        f"{p.attr(name)}({p.typed_values(values) if values else ''})"
        for name, values in zip(names, operands, strict=True)
    ]
    return f"[{', '.join(texts)}]" if texts else ""


BUNDLES = Directive(_read_bundles, _print_bundles)


def _read_callee(cursor: Cursor, op: Operation) -> list[Ref]:
    """The arguments, after the function's pointer if it has no name."""
    pointer = [cursor.operand()] if cursor.peek() == "%" else []
    if not pointer:
        op.attributes["callee"] = cursor.attribute_of_kind(SymbolRefAttr)
    return pointer + cursor.bracketed_operands("(")


def _print_callee(p: Printer, op: Operation) -> str:
    operands = op.group("callee_operands")
    if "callee" in op.attributes:
        return f" {p.attr(op.attributes['callee'])}({p.values(operands)})"
    require(operands)
    return f" {p.value(operands[0])}({p.values(operands[1:])})"


def _read_rest(
    cursor: Cursor, op: Operation, group: str, refs: list[Ref], **others: Sequence[Value]
) -> None:
    """From `vararg` to the end."""
    if cursor.take("vararg"):
        cursor.expect("(")
        op.attributes["var_callee_type"] = TypeAttr(cursor.type())
        cursor.expect(")")
    bundle_refs, bundle_types, tags = _read_bundles(cursor) or ([], [], None)
    op.attributes["op_bundle_sizes"] = DenseArrayAttr(I32, tuple(map(len, bundle_refs)))
    op.attributes.update({"op_bundle_tags": tags} if tags else {})
    cursor.take_attributes(op)
    cursor.expect(":")
    start, pointer = cursor.position, []
    if group == "callee_operands" and "callee" not in op.attributes:
        pointer = [cursor.type()]
        cursor.expect(",")
    inputs, _ = signatures.read_parameters(cursor)
    cursor.expect("->")
    results = signatures.read_results(cursor)
    if len(results) > 1:
        raise cursor.error("expected function with 0 or 1 result", start)
    signatures.set_slot_attributes(op, arg_attrs=inputs, res_attrs=results)
    use = cursor.reader.use_typed
    arguments = use(refs, [*pointer, *signatures.slot_types(inputs)], op.offset)
    bundled = [value for each in map(use, bundle_refs, bundle_types) for value in each]
    set_operands(op, **{group: arguments}, op_bundle_operands=bundled, **others)
    op.set_results(*signatures.slot_types(results))


def _print_rest(p: Printer, op: Operation, group: str) -> str:
    vararg, types = op.attributes.get("var_callee_type"), types_of(op.group(group))
    bundled, ends = op.group("op_bundle_operands"), [0, *accumulate(op.integers("op_bundle_sizes"))]
    lists = [bundled[start:stop] for start, stop in pairwise(ends)]
    bundles = _print_bundles(p, op, lists, None, op.optional_attr("op_bundle_tags", ArrayAttr))
    text = f"{f' vararg({p.attr(vararg)})' if vararg else ''}{bundles and ' ' + bundles}"
    text += f"{p.attr_dict(op, _IN_FORM)} : "
    if group == "callee_operands" and "callee" not in op.attributes:
        text += f"{p.type(types.pop(0))}, "
    inputs = ", ".join(signatures.print_types(p, op, "arg_attrs", types))
    return f"{text}({inputs}) -> {signatures.print_results(p, op, types_of(op.results))}"


def _read_call(cursor: Cursor, op: Operation) -> None:
    read_keywords(cursor, op, **_CALL_KEYWORDS)
    _read_rest(cursor, op, "callee_operands", _read_callee(cursor, op))


def _print_call(p: Printer, op: Operation) -> str:
    callee = _print_callee(p, op)
    return print_keywords(op, **_CALL_KEYWORDS) + callee + _print_rest(p, op, "callee_operands")


def _read_invoke(cursor: Cursor, op: Operation) -> None:
    read_keywords(cursor, op, CConv="ccc")
    refs, blocks, passed = _read_callee(cursor, op), [], {}
    for word, group in (("to", "normalDestOperands"), ("unwind", "unwindDestOperands")):
        cursor.expect(word)
        blocks.append(cursor.successor())
        passed[group] = cursor.reader.use_typed(*read_typed_operands(cursor))
    op.successors = blocks
    _read_rest(cursor, op, "callee_operands", refs, **passed)


def _print_invoke(p: Printer, op: Operation) -> str:
    return (
        f"{print_keywords(op, CConv='ccc')}{_print_callee(p, op)}"
        f" to {print_successor(p, op.successors[0], op.group('normalDestOperands'))}"
        f" unwind {print_successor(p, op.successors[1], op.group('unwindDestOperands'))}"
        f"{_print_rest(p, op, 'callee_operands')}"
    )


def _read_intrinsic(cursor: Cursor, op: Operation) -> None:
    op.attributes["intrin"] = StringAttr(cursor.string())
    _read_rest(cursor, op, "args", cursor.bracketed_operands("("))


def _print_intrinsic(p: Printer, op: Operation) -> str:
    name, arguments = p.attr(op.attributes["intrin"]), p.values(op.group("args"))
    return f" {name}({arguments}){_print_rest(p, op, 'args')}"


OPS = {
    "call": Written(
        _read_call,
        _print_call,
        "callee_operands op_bundle_operands",
        "callee op_bundle_sizes",
        "CConv TailCallKind",
    ),
    "invoke": Written(
        _read_invoke,
        _print_invoke,
        "callee_operands normalDestOperands unwindDestOperands op_bundle_operands",
        "callee op_bundle_sizes",
        "CConv",
        successors=2,
    ),
    "call_intrinsic": Written(
        _read_intrinsic, _print_intrinsic, "args op_bundle_operands", "intrin op_bundle_sizes"
    ),
}
