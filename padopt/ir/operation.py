"""Operations, blocks, regions and values: the one IR, as MLIR's generic form spells it.

Invariants:
- `op.parent.operations` holds `op`, `block.parent.blocks` holds `block`, and
  `region.parent.regions` holds `region`.
- `value.owner.results[value.index]` or `value.owner.arguments[value.index]` is `value`. The owner
  is None only for a free value in a fragment.
- `op.attributes` holds inherent and discardable attributes alike; the definition tells them apart.
- Values keep no use lists. `value.uses` looks for them, and `builder.users` for all at once.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from padopt.ir.attributes import DenseArrayAttr, DictionaryAttr, IntegerAttr
from padopt.ir.locations import Location
from padopt.ir.node import Attribute, Type
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I32
from padopt.text.diagnostics import VERIFIER, Fault
from padopt.text.source import to_byte_text

A = TypeVar("A", bound=Attribute)
T = TypeVar("T", bound=Type)

SEGMENT_SIZES = "operandSegmentSizes"
RESULT_SEGMENT_SIZES = "resultSegmentSizes"
_OLD_SEGMENTS_NAMES = {
    "operand_segment_sizes": SEGMENT_SIZES,
    "result_segment_sizes": RESULT_SEGMENT_SIZES,
}

# The reasons, as bits of `Operation.doubts`, why the linter can't take an op at its word.
OPAQUE = 1  # it wasn't read in full; its operands and regions may be guesses
FAULTY = 2  # it breaks a rule, so nothing may rely on its rules
STAND_IN = 4  # the root of a fragment, in place of whatever surrounds it


class Value:
    """An op's result or a block's argument. `name` is the author's, such as `%x` or `%r#1`."""

    __slots__ = ("index", "location", "name", "offset", "owner", "type")

    def __init__(
        self, type_: Type, owner: "Operation | Block | None", index: int = 0, offset: int = 0
    ) -> None:
        self.type = type_
        self.owner = owner
        self.index = index
        self.offset = offset
        self.name: str | None = None
        self.location: Location | None = None

    def __repr__(self) -> str:
        return f"<Value {self.name or '%?'} : {self.type}>"

    @property
    def defining_op(self) -> "Operation | None":
        return self.owner if isinstance(self.owner, Operation) else None

    @property
    def block(self) -> "Block | None":
        """The block that defines this value."""
        return self.owner.parent if isinstance(self.owner, Operation) else self.owner

    @property
    def uses(self) -> "list[Use]":
        """In the order of the text."""
        region = self.block.parent if self.block else None
        ops = [op for block in (region.blocks if region else ()) for op in block.operations]
        return [
            Use(user, position)
            for op in ops
            for user in op.walk()
            for position, operand in enumerate(user.operands)
            if operand is self
        ]

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """None for a dynamic size, and in place of the shape of a type that has no rank."""
        return self.type.sizes

    @property
    def element_type(self) -> Type:
        """The type itself, if it has no elements."""
        return self.type.element_type

    @property
    def has_unknown_origin(self) -> bool:
        """Whether the linter must give whatever defines this value the benefit of the doubt."""
        op = self.owner.parent_op if isinstance(self.owner, Block) else self.owner
        return op is None or op.faulty or op.is_foreign

    def type_as(self, kind: type[T]) -> T:
        """The type, where a declared constraint has already established its kind."""
        assert isinstance(self.type, kind)
        return self.type


class Block:
    __slots__ = ("arguments", "operations", "parent")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments: list[Value] = []
        for type_ in argument_types:
            self.arguments.append(Value(type_, self, len(self.arguments)))
        self.operations: list[Operation] = []
        self.parent: Region | None = None

    @property
    def parent_op(self) -> "Operation | None":
        return self.parent.parent if self.parent else None

    def append(self, op: "Operation") -> "Operation":
        op.parent = self
        self.operations.append(op)
        return op


class Region:
    __slots__ = ("blocks", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks: list[Block] = []
        self.parent: Operation | None = None
        for block in blocks:
            self.append(block)

    def append(self, block: Block) -> Block:
        block.parent = self
        self.blocks.append(block)
        return block


class Resources:
    """The `{-# ... #-}` section of a file."""

    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}
        self.external: dict[str, dict[str, str]] = {}  # group -> key -> spelling


class Definition(Protocol):
    """An op's row as the IR sees it. `schema.OpDef` has the whole, and the types left open here."""

    name: str
    learned: bool
    constant: str | None
    traits: frozenset[str]
    terminator: bool
    no_terminator: bool
    implicit_terminator: str | None
    graph_regions: bool
    isolated: bool
    symbol: bool
    symbol_table: bool
    segmented: bool
    segments: dict[str, int]
    properties: list[str]
    defaults: dict[str, Attribute]
    regions: Mapping[str, int]
    default_dialect: str
    replaced_by: str | None
    refusal: str | None
    required_attributes: list[str]
    unprinted: dict[str, Attribute]
    unwritten: Mapping[str, Attribute]
    attributes: Mapping[str, Any]
    operands: Mapping[str, Any]
    results: Mapping[str, Any]
    getters: Any
    choose_version: Any
    meaning: Any
    effects: Any
    syntax: Any
    at_cursor: Any
    result_names: Any
    argument_names: Any
    region_checks: Any
    padding_check: Any
    symbol_check: Any

    def has(self, traits: frozenset[str]) -> bool: ...
    def is_inherent(self, name: str) -> bool: ...


class Operation:
    """`offset` is where the name stands in the source; `start` and `end` span the statement."""

    __slots__ = (
        "attributes",
        "definition",
        "doubts",
        "end",
        "location",
        "name",
        "offset",
        "operands",
        "parent",
        "properties",
        "regions",
        "resources",
        "results",
        "spelling",
        "start",
        "successors",
    )

    def __init__(self, name: str, definition: Definition | None = None, offset: int = 0) -> None:
        self.name = name
        self.definition = definition
        self.operands: list[Value] = []
        self.results: list[Value] = []
        self.attributes: dict[str, Attribute] = {}
        self.regions: Sequence[Region] = ()
        self.successors: Sequence[Block] = ()
        self.parent: Block | None = None
        self.offset = self.start = self.end = offset
        self.location: Location | None = None
        self.properties: Attribute | None = None  # the `<...>` of an op without a definition
        self.resources: Resources | None = None  # on the root of a parsed file
        self.spelling: str | None = None  # an old name, as written
        self.doubts = 0

    def __repr__(self) -> str:
        return f"<Operation {self.name}>"

    # Reading

    @property
    def opaque(self) -> bool:
        return bool(self.doubts & OPAQUE)

    @property
    def faulty(self) -> bool:
        return bool(self.doubts & FAULTY)

    @property
    def is_foreign(self) -> bool:
        """Whether it may have any interface that a built-in op asks of its neighbours."""
        return self.opaque or (self.definition is not None and self.definition.learned)

    @property
    def is_understood(self) -> bool:
        """Whether this is a sound op of a built-in dialect, so that its name says what it does."""
        return not (self.doubts or self.definition is None or self.definition.learned)

    @property
    def is_written(self) -> bool:
        """Unlike an implicit terminator, or the body of a named op."""
        return self.start < self.end

    @property
    def result(self) -> Value:
        return self.results[0]

    @property
    def body(self) -> Block:
        """The entry block of the first region."""
        return self.regions[0].blocks[0]

    @property
    def parent_op(self) -> "Operation | None":
        block = self.parent
        return block.parent.parent if block and block.parent else None

    @property
    def has_unknown_parent(self) -> bool:
        """Whether the linter must give the op's surroundings the benefit of the doubt."""
        parent = self.parent_op
        return parent is not None and (bool(parent.doubts) or parent.is_foreign)

    def ancestors(self) -> "Iterator[Operation]":
        op = self.parent_op
        while op is not None:
            yield op
            op = op.parent_op

    def children(self) -> "list[Operation]":
        """The ops directly in its regions."""
        return [op for region in self.regions for block in region.blocks for op in block.operations]

    def walk(self, name: str | None = None) -> "Iterator[Operation]":
        """This op and every op inside it, or those of one name, in source order."""
        pending = [self]
        while pending:
            op = pending.pop()
            if name is None or op.name == name:
                yield op
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    pending += reversed(block.operations)

    def group(self, name: str) -> list[Value]:
        """The operands, or results, that the definition declares under `name`."""
        assert self.definition is not None
        values: list[Value] = self.definition.getters[name](self)
        return values

    def attribute(self, name: str, default: Any = None) -> Any:
        """An attribute or property as a Python object, for the library's users."""
        from padopt.ir.python_values import to_python

        found = self.all_attributes().get(to_byte_text(name))
        return default if found is None else to_python(found)

    def enum(self, name: str) -> str | list[str] | None:
        """The name of an enum attribute's case, or a list for an array of them; None if unset."""
        from padopt.ir.python_values import to_case

        declared = self.definition.attributes.get(name) if self.definition else None
        found = self.all_attributes().get(name) or (declared and declared.implied)
        return None if found is None else to_case(found, declared and declared.syntax)

    def all_attributes(self) -> dict[str, Attribute]:
        """With the properties of an op that has no definition."""
        entries = self.properties.entries if isinstance(self.properties, DictionaryAttr) else ()
        return dict(entries) | self.attributes

    def attr(self, name: str, kind: type[A]) -> A:
        """An attribute whose presence and kind a declared constraint has established."""
        attribute = self.attributes[name]
        assert isinstance(attribute, kind)
        return attribute

    def optional_attr(self, name: str, kind: type[A]) -> A | None:
        attribute = self.attributes.get(name)
        return attribute if isinstance(attribute, kind) else None

    def integer(self, name: str) -> int:
        return self.attr(name, IntegerAttr).value

    def keyword(self, name: str) -> str:
        """The value of an attribute such as `#arith.fastmath<nnan,ninf>`."""
        return str(self.attr(name, DialectAttr)["value"])

    def integers(self, name: str) -> tuple[int, ...]:
        return self.attr(name, DenseArrayAttr).values

    # Building

    def set_results(self, *types: Type) -> None:
        self.results = []
        for type_ in types:
            self.results.append(Value(type_, self, len(self.results), self.offset))

    def set_regions(self, *regions: Region) -> None:
        self.regions = regions
        for region in regions:
            region.parent = self

    def set_operand_groups(self, *groups: Sequence[Value]) -> None:
        """Set the operands of an op that records the size of each group."""
        self.operands = [value for group in groups for value in group]
        self.attributes[SEGMENT_SIZES] = segment_sizes(*map(len, groups))

    def update_attributes(self, entries: Iterable[tuple[str, Attribute]]) -> None:
        """Like mlir-opt, pass over segment sizes that don't fit the op's operand groups."""
        definition = self.definition
        if definition is None or not (definition.segments or definition.properties):
            self.attributes.update(entries)
            return
        for name, value in entries:
            groups = definition.segments.get(modern_segments_name(name))
            if groups is None:
                self.attributes[_Namesake(name) if name in definition.properties else name] = value
            elif (
                isinstance(value, DenseArrayAttr)
                and value.element is I32
                and len(value.values) == groups
            ):
                self.attributes[modern_segments_name(name)] = value

    def fill_in_segment_sizes(self) -> None:
        """Sizes that weren't written are all 0."""
        for name, groups in self.definition.segments.items() if self.definition else ():
            if name not in self.attributes:
                self.attributes[name] = segment_sizes(*[0] * groups)

    # Reporting

    def error(self, message: str, rule: str = VERIFIER) -> Fault:
        """A fault that starts with `'dialect.name' op`."""
        return Fault(f"'{self.name}' op {message}", self.offset, rule)

    def plain_error(self, message: str, rule: str = VERIFIER) -> Fault:
        return Fault(message, self.offset, rule)


class _Namesake(str):
    """The key of an attribute that stands beside a property of the same name."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Namesake) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Use(NamedTuple):
    """A place where a value is an operand: `op.operands[position]`."""

    op: Operation
    position: int


def modern_segments_name(name: str) -> str:
    return _OLD_SEGMENTS_NAMES.get(name, name)


@lru_cache(maxsize=256)
def segment_sizes(*sizes: int) -> DenseArrayAttr:
    return DenseArrayAttr(I32, sizes)


def types_of(values: Iterable[Value]) -> list[Type]:
    return [value.type for value in values]
