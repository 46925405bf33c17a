"""The gpu dialect."""

from collections.abc import Sequence
from typing import Any

from padopt.ir import Attribute, Operation, Type, Value
from padopt.ir.attributes import (
    UNIT,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    spell_symbol,
)
from padopt.ir.operation import types_of
from padopt.ir.symbols import symbol_name
from padopt.ir.types import I32, INDEX, FunctionType, OpaqueType
from padopt.packs.supplements import signatures
from padopt.packs.supplements.signatures import Slot
from padopt.packs.supplements.supplement import (
    Supplement,
    Written,
    bare_keyword,
    read_attributes_with_keyword,
    require,
    set_operands,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.formats.nodes import AttrDef
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import Ref

_TOKEN = OpaqueType("gpu", "async.token")
_HANDLES = {
    "dense tensor handle type": OpaqueType("gpu", "sparse.dntensor_handle"),
    "sparse matrix handle type": OpaqueType("gpu", "sparse.spmat_handle"),
    "SpGEMM operation handle type": OpaqueType("gpu", "sparse.spgemmop_handle"),
}
_WORKGROUP_COUNT = "workgroup_attributions"
_KERNEL = "gpu.kernel"
_SPACES = ("workgroup", "private")
# For each level: its operands' stem, and where its ids and its sizes start among the arguments.
_LEVELS = {"clusters": ("cluster", 12, 15), "blocks": ("grid", 0, 6), "threads": ("block", 3, 9)}
_SYMBOLS = ("module", "function")


def _read_dependencies(cursor: Cursor) -> tuple[Type | None, list[Ref]]:
    token = _TOKEN if cursor.take("async") else None
    return token, cursor.bracketed_operands("[") if cursor.peek() == "[" else []


def _print_dependencies(p: Printer, op: Operation, token: Type | None, values: list[Value]) -> str:
    return " ".join(["async"] * bool(token) + [f"[{p.values(values)}]"] * bool(values))


def _read_size_type(cursor: Cursor, cluster: Ref | None) -> Sequence[Type | None]:
    type_ = cursor.type() if cursor.take(":") else INDEX
    return type_, *[type_ if cluster else None] * 3


def _print_size_type(p: Printer, op: Operation, type_: Type, _: Any, *clusters: Type | None) -> str:
    require(set(clusters) in ({None}, {type_}))
    return "" if type_ is INDEX else f": {p.type(type_)}"


def _read_kernel_operands(cursor: Cursor) -> tuple[list[Ref], list[Type]]:
    def operand() -> tuple[Ref, Type]:
        ref = cursor.operand()
        cursor.expect(":")
        return ref, cursor.type()

    pairs = cursor.bracketed("(", operand, " in argument list") if cursor.take("args") else []
    return [ref for ref, _ in pairs], [type_ for _, type_ in pairs]


def _print_kernel_operands(p: Printer, op: Operation, values: list[Value], types: object) -> str:
    return f"args({', '.join(p.typed_values([value]) for value in values)})" if values else ""


def _read_handler(cursor: Cursor) -> tuple[Attribute | None]:
    if cursor.take("<"):
        handler = cursor.attribute()
        cursor.expect(">")
        return (handler,)
    dialect = cursor.reader.registry.dialect("gpu")
    usual = dialect.attributes.get("select_object") if dialect else None
    return (usual(None) if isinstance(usual, AttrDef) and len(usual.parameters) == 1 else None,)


def _print_handler(p: Printer, op: Operation, handler: Attribute | None) -> str:
    text = p.attr(handler) if handler else ""
    return "" if text in ("", "#gpu.select_object") else f"<{text}>"


def _read_attributions(cursor: Cursor, op: Operation) -> list[Slot]:
    """The buffers of a kernel, which are its last arguments."""
    workgroup, private = (
        cursor.bracketed("(", lambda: signatures.read_slot(cursor)) if cursor.take(space) else []
        for space in _SPACES
    )
    op.attributes[_WORKGROUP_COUNT] = IntegerAttr(len(workgroup))
    signatures.set_slot_attributes(
        op, workgroup_attrib_attrs=workgroup, private_attrib_attrs=private
    )
    return workgroup + private


def _print_attributions(p: Printer, op: Operation, buffers: list[Value]) -> str:
    written = op.optional_attr(_WORKGROUP_COUNT, IntegerAttr)
    count, text = written.value if written else 0, ""
    require(0 <= count <= len(buffers))
    for space, values in zip(_SPACES, (buffers[:count], buffers[count:]), strict=True):
        texts = signatures.print_arguments(p, op, f"{space}_attrib_attrs", values)
        text += f" {space}({', '.join(t.replace(':', ' :', 1) for t in texts)})" * bool(texts)
    return text


_IN_ATTRIBUTIONS = (_WORKGROUP_COUNT, *[f"{space}_attrib_attrs" for space in _SPACES])


def _read_function(cursor: Cursor, op: Operation) -> None:
    op.attributes["sym_name"] = StringAttr(cursor.symbol_name())
    start, (parameters, _) = cursor.position, signatures.read_parameters(cursor)
    if not all(slot.name for slot in parameters):
        raise cursor.error("gpu.func requires named arguments", start)
    results = signatures.read_results(cursor) if cursor.take("->") else []
    type_ = FunctionType(signatures.slot_types(parameters), signatures.slot_types(results))
    op.attributes["function_type"] = TypeAttr(type_)
    signatures.set_slot_attributes(op, arg_attrs=parameters, res_attrs=results)
    buffers = _read_attributions(cursor, op)
    if cursor.take("kernel"):
        op.attributes[_KERNEL] = UNIT
    read_attributes_with_keyword(cursor, op)
    op.set_regions(cursor.region(signatures.as_arguments(parameters + buffers)))


def _print_function(p: Printer, op: Operation) -> str:
    type_ = op.attr("function_type", TypeAttr).value
    if not (isinstance(type_, FunctionType) and op.regions[0].blocks):
        raise NoCustomForm
    parameters, buffers = (
        op.body.arguments[: len(type_.inputs)],
        op.body.arguments[len(type_.inputs) :],
    )
    require(
        tuple(types_of(parameters)) == type_.inputs and op.attributes.get(_KERNEL) in (None, UNIT)
    )
    inputs = ", ".join(signatures.print_arguments(p, op, "arg_attrs", parameters))
    results = f" -> {signatures.print_results(p, op, type_.results)}" * bool(type_.results)
    elided = ("sym_name", "function_type", "arg_attrs", "res_attrs", _KERNEL, *_IN_ATTRIBUTIONS)
    return (
        f" {spell_symbol(symbol_name(op) or '')}({inputs}){results}"
        f"{_print_attributions(p, op, buffers)}{' kernel' * (_KERNEL in op.attributes)}"
        f"{p.attr_dict(op, elided, keyword=True)} {p.region(op.regions[0], arguments=False)}"
    )


def _read_level(cursor: Cursor) -> tuple[list[Ref], list[tuple[Ref, Ref]]]:
    """`(%x, %y, %z) in (%a = %0, %b = %1, %c = %2)`."""

    def size() -> tuple[Ref, Ref]:
        name = cursor.operand()
        cursor.expect("=")
        return name, cursor.operand()

    start, ids = cursor.position, cursor.bracketed_operands("(")
    cursor.expect("in")
    sizes = cursor.bracketed("(", size)
    if not len(ids) == len(sizes) == 3:
        raise cursor.error("expected 3 ids and 3 sizes", start)
    return ids, sizes


def _read_launch(cursor: Cursor, op: Operation) -> None:
    use, (token, dependencies) = cursor.reader.use_all, _read_dependencies(cursor)
    groups = {"asyncDependencies": use(dependencies, _TOKEN)}
    names: dict[int, Ref] = {}
    for word, (stem, first_id, first_size) in _LEVELS.items():
        if word != "clusters" or cursor.is_at(word):
            cursor.expect(word)
            ids, sizes = _read_level(cursor)
            for place, axis in enumerate("XYZ"):
                names[first_id + place], names[first_size + place] = ids[place], sizes[place][0]
                groups[f"{stem}Size{axis}"] = use([sizes[place][1]], INDEX)
    if cursor.take("dynamic_shared_memory_size"):
        groups["dynamicSharedMemorySize"] = use([cursor.operand()], I32)
    for word in _SYMBOLS:
        if cursor.take(word):
            cursor.expect("(")
            op.attributes[word] = cursor.attribute_of_kind(SymbolRefAttr)
            cursor.expect(")")
    slots = [Slot(names[place], INDEX) for place in sorted(names)] + _read_attributions(cursor, op)
    set_operands(op, **groups)
    op.set_results(*[token] if token else [])
    op.set_regions(cursor.region(signatures.as_arguments(slots)))
    cursor.take_attributes(op)


def _print_launch(p: Printer, op: Operation) -> str:
    count = 18 if op.group("clusterSizeX") else 12
    arguments = op.body.arguments if op.regions[0].blocks else []
    require(types_of(arguments[:count]) == [INDEX] * count)
    token = op.results[0].type if op.results else None
    parts = [_print_dependencies(p, op, token, op.group("asyncDependencies"))]
    for word, (stem, first_id, first_size) in _LEVELS.items():
        if sizes := [value for axis in "XYZ" for value in op.group(f"{stem}Size{axis}")]:
            require(len(sizes) == 3 and first_size < count)
            bound = map("{} = {}".format, map(p.value, arguments[first_size:]), map(p.value, sizes))
            parts.append(f"{word}({p.values(arguments[first_id:][:3])}) in ({', '.join(bound)})")
    parts += [
        f"dynamic_shared_memory_size {p.value(n)}" for n in op.group("dynamicSharedMemorySize")
    ]
    parts += [
        f"{word}({p.attr(op.attributes[word])})" for word in _SYMBOLS if word in op.attributes
    ]
    return (
        f" {' '.join(filter(None, parts))}{_print_attributions(p, op, arguments[count:])}"
        f" {p.region(op.regions[0], arguments=False)}"
        f"{p.attr_dict(op, (*_SYMBOLS, *_IN_ATTRIBUTIONS))}"
    )


_SIZES = " ".join(f"{stem}Size{axis}" for stem, _, _ in _LEVELS.values() for axis in "XYZ")

SUPPLEMENT = Supplement(
    directives={
        "AllReduceOperation": by_kinds({"Attribute": bare_keyword("op")}),
        "AsyncDependencies": by_kinds(
            {"type? operands": Directive(_read_dependencies, _print_dependencies)}
        ),
        "LaunchDimType": by_kinds(
            {"type ref(operand?) type? type? type?": Directive(_read_size_type, _print_size_type)}
        ),
        "LaunchFuncOperands": by_kinds(
            {"operands types": Directive(_read_kernel_operands, _print_kernel_operands)}
        ),
        "OffloadingHandler": by_kinds({"Attribute": Directive(_read_handler, _print_handler)}),
    },
    ops={
        "func": Written(_read_function, _print_function, attributes="function_type", regions=1),
        "launch": Written(
            _read_launch,
            _print_launch,
            f"asyncDependencies {_SIZES} dynamicSharedMemorySize",
            regions=1,
        ),
        "warp_execute_on_lane_0": "`(` $laneid `)` `` `[` $warp_size `]` "
        "(`args` `(` $args^ `:` type($args) `)`)? (`->` `(` type($results)^ `)`)? "
        "$warpRegion attr-dict",
    },
    implied_types={summary: lambda _, type_=type_: type_ for summary, type_ in _HANDLES.items()},
)
