"""The dialects that one run, or one project, knows."""

from _thread import RLock
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol

from padopt.ir.node import Attribute, Node, Speller, Type
from padopt.ir.operation import Block, Definition, Operation, Region, Value
from padopt.ir.parametrized import Parametrized
from padopt.schema.op import OpDef
from padopt.schema.traits import NO_TRAITS, Traits

AttributeCheck = Callable[[Operation, str, Attribute], None]

ANY_KEYWORD = "*"

# Dialects import one another, and two threads that did so at once could see half a module.
_LOADING = RLock()


class NodeDef:
    """A dialect's type or attribute. `padopt.syntax.formats.nodes` has the two kinds of row."""

    is_readable = True
    """If not, its syntax is unknown, and it is carried as text."""

    def __init__(self, name: str, parameters: Sequence[str], traits: Traits) -> None:
        self.name = name
        self.dialect, _, self.mnemonic = name.partition(".")
        self.positions = {parameter: place for place, parameter in enumerate(parameters)}
        self.traits = traits

    def read_body(self, cursor: Any, type_: Type | None = None) -> Node:
        """Read what follows the mnemonic. `type_` is the one after an attribute's colon."""
        raise NotImplementedError

    def spell_body(self, speller: Speller, node: Parametrized) -> str:
        raise NotImplementedError


class OpsByModule(Mapping[str, OpDef]):
    """The `OPS` of a package's modules, which are imported in order until an op is found.

    Start-up is most of a small file's time, so the commonest ops come first.
    """

    def __init__(self, package: str, modules: str) -> None:
        self.traits = NO_TRAITS
        self._unread = [f"{package}.{module}" for module in modules.split()]
        self._rows: dict[str, OpDef] = {}

    def _read_until(self, name: str | None) -> dict[str, OpDef]:
        with _LOADING:
            while self._unread and name not in self._rows:
                self._rows.update(_by_name(import_module(self._unread[0]).OPS, self.traits))
                del self._unread[0]
        return self._rows

    def __getitem__(self, name: str) -> OpDef:
        return self._rows.get(name) or self._read_until(name)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._read_until(None))

    def __len__(self) -> int:
        return len(self._read_until(None))


def _by_name(ops: Sequence[OpDef], traits: Traits) -> dict[str, OpDef]:
    for op in ops:
        op.traits |= traits
    return {op.name: op for op in ops}


class Dialect:
    """`check_attribute(op, name, attribute)` checks a discardable attribute with this dialect's
    prefix, and `check_argument_attribute(function, name, attribute)` one on a function's argument.
    """

    def __init__(
        self,
        ops: Sequence[OpDef] | OpsByModule,
        attributes: Sequence[NodeDef] = (),
        types: Sequence[NodeDef] = (),
        check_attribute: AttributeCheck | None = None,
        check_argument_attribute: AttributeCheck | None = None,
        traits: Traits = NO_TRAITS,  # of all its ops
        incomplete: Container[str] = (),  # of "op", "type" and "attribute": it may have others
    ) -> None:
        if isinstance(ops, OpsByModule):
            ops.traits = traits
        self.ops: Mapping[str, OpDef] = (
            ops if isinstance(ops, OpsByModule) else _by_name(ops, traits)
        )
        self.attributes: Mapping[str, NodeDef] = {each.mnemonic: each for each in attributes}
        self.types: Mapping[str, NodeDef] = {each.mnemonic: each for each in types}
        self.incomplete = incomplete
        self.names_only: Collection[str] = ()
        """Its ops of which nothing is known but the name."""
        self.whole_groups: Collection[str] = ()
        """Each `dialect.group` of which it has every `dialect.group.op`, even if incomplete."""
        self.check_attribute = check_attribute
        self.check_argument_attribute = check_argument_attribute

    def lists_all(self, noun: str) -> bool:
        return noun not in self.incomplete

    def may_have(self, op_name: str) -> bool:
        """Whether there may be such an op, though it has no row."""
        is_open = "op" in self.incomplete and op_name.rpartition(".")[0] not in self.whole_groups
        return is_open or op_name in self.names_only


class Legacy(Protocol):
    """The spellings of older releases. `padopt.dialects.legacy.old_names` explains each member."""

    @property
    def AMBIGUOUS(self) -> Container[str]: ...

    @property
    def EVERYDAY(self) -> Container[str]: ...

    @property
    def COMMON_WORDS(self) -> Container[str | None]: ...

    def modern_name(
        self, name: str, include_moved: bool, after: tuple[str, int] = ..., generic: bool = ...
    ) -> str | None: ...

    def is_current_in_a_function(self, name: str, modern: str) -> bool: ...

    def modern_entries(
        self, definition: Definition, entries: Iterable[tuple[str, Attribute]]
    ) -> list[tuple[str, Attribute]]: ...


class Registry:
    """`load` makes one of the named dialects, when it is first met."""

    def __init__(
        self,
        dialect_names: Collection[str],
        load: Callable[[str], Dialect],
        legacy: Legacy,
        learned: Container[str] | None = None,  # the dialects that only packs declare
    ) -> None:
        self.dialect_names = dialect_names
        self.legacy = legacy
        self.other_spellings: dict[str, set[str]] = {}
        """By an op, `!type` or `#attribute`: keywords that only the project's version has."""
        self.other_rules: dict[str, set[str]] = {}
        """By an op: the gist of each error that the project's version doesn't give."""
        self.has_packs = learned is not None
        self._learned = learned or ()
        self._load = load
        self._dialects: dict[str, Dialect] = {}
        self._ops: dict[str, OpDef] = {}

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects and name in self.dialect_names:
            with _LOADING:
                self._dialects.setdefault(name, self._load(name))
        return self._dialects.get(name)

    def without(self, names: Container[str]) -> "Registry":
        """These dialects' ops and attributes are carried as text. Other dialects need the types."""

        def load(name: str) -> Dialect:
            if name not in names:
                return self._load(name)
            types = list(self._load(name).types.values())
            return Dialect([], types=types, incomplete=("op", "type", "attribute"))

        learned = self._learned if self.has_packs else None
        registry = Registry(self.dialect_names, load, self.legacy, learned)
        registry.other_spellings, registry.other_rules = self.other_spellings, self.other_rules
        return registry

    def is_built_in(self, name: str) -> bool:
        return name in self.dialect_names and name not in self._learned

    def attribute_dialect(self, name: str) -> Dialect | None:
        """The dialect that a discardable attribute's name belongs to."""
        prefix, _, rest = name.partition(".")
        return self.dialect(prefix) if rest else None

    def op(self, name: str) -> OpDef | None:
        row = self._ops.get(name)
        if row is None:
            dialect = self.dialect(name.partition(".")[0])
            if dialect and (row := dialect.ops.get(name)):
                self._ops[name] = row
        return row

    def op_names(self) -> Iterator[str]:
        """Without making the row of any that a pack holds."""
        for dialect in filter(None, map(self.dialect, self.dialect_names)):
            yield from dialect.ops

    def all_ops(self) -> Iterator[OpDef]:
        for name in self.dialect_names:
            if dialect := self.dialect(name):
                yield from sorted(dialect.ops.values(), key=lambda op: op.name)

    def create(
        self,
        name: str,
        offset: int,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] = {},
        regions: Sequence[Region] = (),
    ) -> Operation:
        """A detached op with its default attributes. Diagnostics about it point at `offset`."""
        definition = self.op(name)
        assert definition is not None, name
        op = Operation(name, definition, offset)
        op.operands = list(operands)
        op.set_results(*result_types)
        op.attributes = {**definition.defaults, **attributes}
        op.set_regions(*regions)
        return op

    def ensure_terminator(self, region: Region, name: str, offset: int) -> None:
        """End the region with an empty `name` op unless it already ends in a terminator."""
        block = region.blocks[-1] if region.blocks else region.append(Block())
        last = block.operations[-1].definition if block.operations else None
        if not (last and last.terminator):
            block.append(Operation(name, self.op(name), offset)).fill_in_segment_sizes()
