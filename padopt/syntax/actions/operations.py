"""Actions for operations, regions, blocks and file-level definitions."""

import re
from collections.abc import Iterable

from padopt.ir import Attribute, Block, Operation, Region, Type
from padopt.ir.attributes import DictionaryAttr
from padopt.ir.node import quote
from padopt.ir.types import FunctionType
from padopt.syntax.lalr.rules import action
from padopt.syntax.properties import set_properties
from padopt.syntax.reader import Argument, Reader, WrittenLocation
from padopt.syntax.scopes import member_name
from padopt.syntax.tokens import HexString, Ref, to_integer
from padopt.text import limits
from padopt.text.diagnostics import Malformed

ResourceValue = HexString | str | Attribute
Resource = tuple[str, ResourceValue, int]


def result_groups(results: Ref) -> list[tuple[str, int, int]]:
    """The name, offset and size of each group in `%a, %b:2 =`."""
    text, start = results
    groups = []
    for found in re.finditer(r"//.*|(%[\w$.-]+)(?:\s*:\s*(\d+))?", text):
        if found[1]:
            offset = start + found.start()
            size = to_integer(found[2] or "1", offset)
            if size < 1:
                raise Malformed("expected named operation to have at least 1 result")
            groups.append((found[1], offset, size))
    if sum(size for _, _, size in groups) > limits.RESULTS:
        raise Malformed(f"an op has more results than the limit of {limits.RESULTS}")
    return groups


def bind_results(reader: Reader, op: Operation, results: Ref) -> None:
    name = results[0][:-1].rstrip()
    if len(op.results) == 1 and not ("," in name or ":" in name or "/" in name):
        op.results[0] = reader.scopes.define(name, results[1], op.results[0])
        return
    members = [
        (member_name(name, number), offset)
        for name, offset, size in result_groups(results)
        for number in range(size)
    ]
    if not op.results:
        raise reader.error("cannot name an operation with no results", results[1])
    if len(members) != len(op.results):
        raise reader.error(
            f"operation defines {len(op.results)} results but was provided {len(members)} to bind",
            results[1],
        )
    op.results = [
        reader.scopes.define(*member, result)
        for member, result in zip(members, op.results, strict=True)
    ]


@action
def operation(
    reader: Reader, results: Ref | None, _: object, location: WrittenLocation
) -> Operation:
    op = reader.open_ops[-1]
    op.start, op.end = reader.start, reader.end
    if (definition := op.definition) is not None:
        if definition.defaults:
            op.attributes = definition.defaults | op.attributes
        if definition.choose_version:
            definition.choose_version(op)
    if location is not None:
        reader.set_location(op, location)
    if results is not None:
        bind_results(reader, op, results)
    if location is None:
        reader.remember_op(op)
    return reader.scopes.current_block().append(reader.open_ops.pop())


def check_unregistered(reader: Reader, op: Operation) -> None:
    """Whether an op without a definition may stand."""
    name = op.name
    dialect, _, short_name = name.partition(".")
    if short_name and (known := reader.registry.dialect(dialect)):
        if known.may_have(name):
            return
        message = (
            f"unregistered operation '{name}' found in dialect ('{dialect}') "
            "that does not allow unknown operations"
        )
        raise reader.suggest(op.plain_error(message), name)
    if not reader.options.allow_unregistered_dialect:
        raise reader.error(
            "operation being parsed with an unregistered dialect. If this is intended, "
            "please use -allow-unregistered-dialect with the MLIR tool used",
            reader.end,
        )


@action
def generic_name(reader: Reader, name: str) -> Operation:
    if not name or "\0" in name:
        raise reader.error(
            "null character not allowed in operation name"
            if name
            else "empty operation name is invalid"
        )
    op = Operation(name, reader.registry.op(name), reader.start)
    if op.definition is None:
        if modern := reader.modern_name(name, reader.end, generic=True):
            op.name, op.definition, op.spelling = modern, reader.registry.op(modern), name
        else:
            check_unregistered(reader, op)
    elif op.definition.refusal:
        raise reader.error(op.definition.refusal)
    reader.open_ops.append(op)
    reader.generic_ops.add(op)
    return op


@action
def generic_signature(reader: Reader, type_: Type) -> tuple[FunctionType, int]:
    if not isinstance(type_, FunctionType):
        raise Malformed("expected function type")
    return type_, reader.start


@action
def generic_op(
    reader: Reader,
    op: Operation,
    operands: list[Ref],
    successors: list[Block] | None,
    properties: Attribute | None,
    regions: list[Region] | None,
    attributes: DictionaryAttr | None,
    written_signature: tuple[FunctionType, int],
) -> None:
    signature, signature_offset = written_signature
    if len(operands) != len(signature.inputs):
        plural = "s" if len(operands) != 1 else " "
        raise reader.error(
            f"expected {len(operands)} operand type{plural} but had {len(signature.inputs)}",
            signature_offset,
        )
    op.operands = reader.use_each(operands, signature.inputs)
    op.set_results(*signature.results)
    op.successors = successors or ()
    op.set_regions(*regions or ())
    definition = op.definition
    entries: Iterable[tuple[str, Attribute]] = attributes.entries if attributes else ()
    if definition is None:
        op.attributes.update(entries)
        op.properties = properties
        return
    if successors and not definition.terminator:
        raise reader.error("successors in non-terminator")
    if properties is None and (op.spelling or definition.replaced_by):
        entries = reader.registry.legacy.modern_entries(definition, entries)
    if properties is None and (problem := reader.unfit_attribute(op, entries)):
        raise op.plain_error(problem)
    op.update_attributes(entries)
    if properties is not None:
        set_properties(op, properties)
    op.fill_in_segment_sizes()


@action
def successor(reader: Reader, name: str) -> Block:
    return reader.scopes.refer_to_block(name, reader.start)


@action
def region_start(reader: Reader) -> None:
    op = reader.op
    dialect = reader.scopes.scope.default_dialect
    if op.definition is not None and op not in reader.generic_ops:
        dialect = op.definition.default_dialect
    reader.scopes.enter_region(dialect, reader.start)
    arguments, reader.entry_arguments = reader.entry_arguments, ()
    if arguments and reader.text[reader.next_offset()] == "^":
        raise reader.error(
            "invalid block name in region with named arguments", reader.next_offset()
        )
    for ref, type_, location in arguments:
        reader.scopes.check_entry_argument(ref)
        argument = reader.scopes.add_argument(reader.scopes.current_block(), ref, type_)
        if location:
            reader.set_location(argument, location)


@action
def region(reader: Reader, *_: object) -> Region:
    reader.region_offset, reader.region_end = reader.start, reader.end
    return reader.scopes.leave_region()


@action
def block_name(reader: Reader, name: str) -> Block:
    return reader.scopes.define_block(name, reader.start)


@action
def block_arguments(reader: Reader, *arguments: Argument) -> list[Argument]:
    """Offsets count from the `(`, so that the same text can have the same value."""
    relative = [((name, at - reader.start), type_, loc) for (name, at), type_, loc in arguments]
    return relative if any(loc for _, _, loc in arguments) else reader.remember(relative)


@action
def block_label(reader: Reader, block: Block, arguments: list[Argument] | None) -> None:
    base = reader.text.find("(", reader.start, reader.end)
    for (name, offset), type_, location in arguments or ():
        argument = reader.scopes.add_argument(block, (name, base + offset), type_)
        if location:
            reader.set_location(argument, location)


@action
def attribute_alias(reader: Reader, name: str, value: Attribute) -> None:
    reader.define_alias(reader.attribute_aliases, name, value)


@action
def type_alias(reader: Reader, name: str, value: Type) -> None:
    reader.define_alias(reader.type_aliases, name, value)


@action
def resource(reader: Reader, key: str, value: ResourceValue) -> Resource:
    return key, value, reader.start


def _blob(reader: Reader, key: str, value: ResourceValue, offset: int) -> bytes:
    if not isinstance(value, HexString):
        raise reader.error(f"expected hex string blob for key '{key}'", offset)
    data = value.data()
    alignment = int.from_bytes(data[:4], "little")
    expected = f"expected hex string blob for key '{key}' to encode alignment in first 4 bytes"
    if len(data) < 4:
        raise reader.error(expected, offset)
    if alignment & (alignment - 1):
        raise reader.error(f"{expected}, but got non-power-of-2 value: {alignment}", offset)
    return data


@action
def resource_group(
    reader: Reader, name: str, *entries: Resource
) -> tuple[str, int, list[Resource]]:
    return name, reader.start, list(entries)


@action
def metadata_section(reader: Reader, key: str, *groups: tuple[str, int, list[Resource]]) -> None:
    if key not in ("dialect_resources", "external_resources"):
        raise reader.error(f"unknown key '{key}' in file metadata dictionary")
    for group, group_offset, entries in groups:
        if key == "external_resources":
            spellings = reader.resources.external.setdefault(group, {})
            for name, value, offset in entries:
                if isinstance(value, HexString):
                    spellings[name] = f'"0x{_blob(reader, name, value, offset).hex().upper()}"'
                else:
                    spellings[name] = quote(value) if isinstance(value, str) else str(value)
        elif group == "builtin":
            for entry in entries:
                reader.resources.blobs[entry[0]] = _blob(reader, *entry)
        elif not (reader.policy.is_lenient or reader.registry.dialect(group)):
            raise reader.error(f"dialect '{group}' is unknown", group_offset)
        elif entries and not reader.policy.is_lenient:
            raise reader.error(f"unexpected 'resource' section for dialect '{group}'", group_offset)
