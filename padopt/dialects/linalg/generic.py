"""`linalg.generic`, and the two ops that stand inside any structured op."""

from functools import lru_cache

from padopt.dialects.linalg.attributes import ITERATOR_TYPE, ITERATORS, MAP_ARRAY, enum_constraint
from padopt.dialects.linalg.forms import print_ins_outs
from padopt.dialects.linalg.structured import (
    CACHE_SIZE,
    Family,
    Indexing,
    family_of,
    maps_in,
    scalar_type,
    split_operands,
)
from padopt.dialects.linalg.verifier import structured_op
from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    I64_ATTR,
    INDEX_TYPE,
    STRING_ATTR,
    array_of,
    integer_attr,
    optional_attr,
)
from padopt.dialects.shared.forms import Attributes, print_results
from padopt.ir import Attribute, Operation, Region, Type
from padopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I64, element_of
from padopt.schema import Form, Handwritten, OpDef
from padopt.schema.effects import TOTAL
from padopt.schema.traits import TERMINATOR
from padopt.syntax.cursor import Cursor
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_TRAIT = {
    "doc": optional_attr(STRING_ATTR),
    "indexing_maps": MAP_ARRAY,
    "iterator_types": array_of("Iterator type should be an enum.", enum_constraint(ITERATOR_TYPE)),
    "library_call": optional_attr(STRING_ATTR),
}


@lru_cache(CACHE_SIZE)
def _as_enums(written: ArrayAttr) -> ArrayAttr | Attribute:
    """The iterator types for the strings of the custom form, or the first item that is none."""
    enums = []
    for item in written.items:
        if not isinstance(item, StringAttr) or item.value not in ITERATORS.split():
            return StringAttr(item.value if isinstance(item, StringAttr) else str(item))
        enums.append(ITERATOR_TYPE(item.value))
    return ArrayAttr(tuple(enums))


@lru_cache(CACHE_SIZE)
def _words(enums: ArrayAttr) -> tuple[str, ...]:
    return tuple([item["value"] for item in enums.items if isinstance(item, DialectAttr)])


@lru_cache(CACHE_SIZE)
def _as_strings(enums: ArrayAttr) -> ArrayAttr:
    return ArrayAttr(tuple(map(StringAttr, _words(enums))))


def _indexing(op: Operation) -> Indexing:
    return maps_in(op) or (), _words(op.attr("iterator_types", ArrayAttr))


@action
def generic_trait(reader: Reader, trait: Attribute) -> None:
    op = reader.op
    op.attributes = dict(reader.expect(trait, DictionaryAttr, "a dictionary").entries)
    written = op.optional_attr("iterator_types", ArrayAttr)
    if written is None:
        raise reader.op_error('expected "iterator_types" array attribute', reader.start)
    enums = op.attributes["iterator_types"] = _as_enums(written)
    if isinstance(enums, StringAttr):
        raise reader.op_error(f"unexpected iterator_type ({enums.value})", reader.next_offset())


@action
def linalg_generic_op(
    reader: Reader,
    op: Operation,
    _trait: None,
    _operands: None,
    extra: Attributes,
    region: Region,
    results: list[Type] | None,
) -> None:
    reader.add_attributes(op, extra)
    op.set_regions(region)
    op.set_results(*results or ())


def _print_generic(p: Printer, op: Operation) -> str:
    trait = {name: op.attributes[name] for name in _TRAIT if name in op.attributes}
    trait["iterator_types"] = _as_strings(op.attr("iterator_types", ArrayAttr))
    text = p.entries(trait.items()) + print_ins_outs(p, op)
    if extra := p.attr_dict(op, _TRAIT):
        text += f" attrs = {extra}"
    return f"{text} {p.region(op.regions[0])}{print_results(p, op)}"


def _argument_names(op: Operation) -> list[str]:
    inputs, outputs = split_operands(op)
    return ["in"] * len(inputs) + ["out"] * len(outputs)


def _read_yield(cursor: Cursor, op: Operation) -> None:
    """[values] [dictionary] [":" types]"""
    refs, types = cursor.operands(), []
    cursor.reader.add_attributes(op, cursor.take_dictionary())
    if refs:
        cursor.expect(":")
        types = cursor.types()
    op.operands = cursor.reader.use_each(refs, types)


def _print_yield(p: Printer, op: Operation) -> str:
    if not op.operands:
        return p.attr_dict(op)
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types_of(op.operands)}"


def _enclosing(op: Operation) -> tuple[Operation, Family]:
    parent = op.parent_op
    family = family_of(parent)
    if parent is None or family is None:
        raise op.error("expected parent op with LinalgOp interface")
    return parent, family


def _check_padding_yield(op: Operation, pad: Operation) -> None:
    """For a `linalg.yield` in one of the two pads."""
    if len(op.operands) != 1:
        raise op.error(f"expected single yield operand (got {len(op.operands)})")
    if op.operands[0].type is not element_of(pad.result.type):
        raise op.error("expected yield type to match shape element type")


def _check_yield(op: Operation) -> None:
    parent = op.parent_op
    if op.has_unknown_parent:
        return
    if parent is not None and len(parent.regions) != 1:
        raise op.error("expected single non-empty parent region")
    if parent is not None and parent.name in ("linalg.pad_tensor", "linalg.padded_view"):
        _check_padding_yield(op, parent)
        return
    outputs = split_operands(_enclosing(op)[0])[1]
    if len(op.operands) != len(outputs):
        raise op.error(
            f"expected number of yield values ({len(op.operands)}) to match the number of inits / "
            f"outs operands of the enclosing LinalgOp ({len(outputs)})"
        )
    for number, (value, output) in enumerate(zip(op.operands, outputs, strict=True), 1):
        if value.type is not scalar_type(output.type):
            raise op.error(
                f"type of yield operand {number} ('{value.type}') doesn't match the element type "
                f"of the enclosing linalg.generic op ('{scalar_type(output.type)}')"
            )


def _check_index(op: Operation) -> None:
    if op.has_unknown_parent:
        return
    parent, family = _enclosing(op)
    dim, loops = op.integer("dim"), len(family.indexing(parent)[1])
    if dim >= loops:
        raise op.error(
            f"expected dim ({dim}) to be lower than the number of loops ({loops}) "
            "of the enclosing LinalgOp"
        )


OPS = [
    structured_op(
        "generic",
        Form("LINALG_GENERIC_OP", _print_generic, declarative=False),
        Family(_indexing),
        attributes=_TRAIT,
        argument_names=_argument_names,
    ),
    OpDef(
        "linalg.yield",
        Handwritten(_read_yield, _print_yield),
        operands={"values": ANY_TYPES},
        traits=TERMINATOR,
        effects=TOTAL,
        checks=[_check_yield],
    ),
    OpDef(
        "linalg.index",
        "$dim attr-dict `:` type($result)",
        results={"result": INDEX_TYPE},
        attributes={
            "dim": integer_attr(
                f"{I64_ATTR.summary} whose minimum value is 0", I64, lambda n: n >= 0
            )
        },
        effects=TOTAL,
        checks=[_check_index],
    ),
]
