"""Parses a chunk as mlir-opt does: the first error ends it."""

import padopt.syntax.actions  # noqa: F401 (registers the core actions)
from padopt.ir import Operation
from padopt.ir.locations import FileLocation, Location
from padopt.options import ParseOptions
from padopt.schema import Registry
from padopt.syntax.policy import Policy
from padopt.syntax.reader import Reader
from padopt.syntax.scopes import Scopes
from padopt.text.diagnostics import Fault
from padopt.text.source import Chunk, to_byte_text


def parse_chunk(chunk: Chunk, registry: Registry, options: ParseOptions) -> Operation:
    """The top-level op, not yet verified. Raises `Fault`."""
    reader = Reader(chunk, registry, options, Scopes(), Policy())
    reader.parse("start", chunk.start)
    if undefined := reader.scopes.undefined_values():
        faults = [Fault("use of undeclared SSA value name", value.offset) for value in undefined]
        faults[0].further = [fault.diagnostic for fault in faults[1:]]
        raise faults[0]
    for target, alias in reader.deferred_locations:
        location = reader.attribute_aliases.get(alias[0])
        if not isinstance(location, Location):
            raise reader.not_a_location(alias)
        target.location = location
    reader.scopes.check_blocks_defined()
    return top_level_op(reader)


def top_level_op(reader: Reader) -> Operation:
    ops = reader.scopes.current_block().operations
    chunk = reader.chunk
    if len(ops) == 1 and (ops[0].name == "builtin.module" or not reader.options.implicit_module):
        root = ops[0]
        root.parent = None
    elif reader.options.implicit_module:
        root = reader.registry.create(
            "builtin.module", chunk.start, regions=[reader.scopes.scope.region]
        )
        root.end = chunk.end
        if chunk.start == 0:
            root.location = FileLocation(to_byte_text(chunk.source.name), 0, 0, 0, 0)
    else:
        message = f"source must contain a single top-level operation, found: {len(ops)}"
        raise reader.error(message, chunk.start)
    root.resources = reader.resources
    return root
