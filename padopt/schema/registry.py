"""The dialects that one run, or one project, knows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from padopt.ir.node import Attribute, Type
from padopt.ir.operation import Block, Operation, Region, Value
from padopt.schema.op import OpDef

AttributeCheck = Callable[[Operation, str, Attribute], None]


class Dialect:
    """`attributes` and `types` map a mnemonic to a reader of the text between `<` and `>`.

    A reader raises `Malformed`. `check_attribute(op, name, attribute)` checks a discardable
    attribute with this dialect's prefix, and `check_argument_attribute(function, name, attribute)`
    one on a function's argument.
    """

    def __init__(
        self,
        ops: Sequence[OpDef],
        attributes: Mapping[str, Callable[[str], Attribute]] = {},
        types: Mapping[str, Callable[[str], Type]] = {},
        check_attribute: AttributeCheck | None = None,
        check_argument_attribute: AttributeCheck | None = None,
    ) -> None:
        self.ops = {op.name: op for op in ops}
        self.attributes = attributes
        self.types = types
        self.check_attribute = check_attribute
        self.check_argument_attribute = check_argument_attribute


class Registry:
    """`load` makes one of the named dialects, when it is first met."""

    def __init__(
        self,
        dialect_names: Sequence[str],
        load: Callable[[str], Dialect],
        modern_name: Callable[[str, str, bool], str | None],
    ) -> None:
        self.dialect_names = dialect_names
        self.modern_name = modern_name
        self._load = load
        self._dialects: dict[str, Dialect] = {}

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects and name in self.dialect_names:
            self._dialects.setdefault(name, self._load(name))
        return self._dialects.get(name)

    def attribute_dialect(self, name: str) -> Dialect | None:
        """The dialect that a discardable attribute's name belongs to."""
        prefix, _, rest = name.partition(".")
        return self.dialect(prefix) if rest else None

    def op(self, name: str) -> OpDef | None:
        prefix = name.partition(".")[0]
        dialect = self._dialects.get(prefix) or self.dialect(prefix)
        return dialect.ops.get(name) if dialect else None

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
            block.append(Operation(name, self.op(name), offset))
