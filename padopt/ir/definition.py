"""What a dialect declares: an op is one `Op` row, and its syntax is a `Form`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from padopt.ir.node import Attribute, Type
from padopt.ir.operation import SEGMENT_SIZES, Operation, Value

if TYPE_CHECKING:
    from padopt.ir.symbols import Symbols

ONE, OPTIONAL, VARIADIC = range(3)
ANY_NUMBER = -1

Check = Callable[[Operation], None]
"""Raises a `Fault` if the op breaks one rule."""

AttributeCheck = Callable[[Operation, str, Attribute], None]


class TypeConstraint(NamedTuple):
    """`summary` is mlir-opt's wording, as in "operand #0 must be <summary>".

    `kind` is the class of type that the shared forms insist on while they are still being read.
    """

    summary: str
    accepts: Callable[[Type], bool]
    arity: int = ONE
    kind: type[Type] | tuple[type[Type], ...] = Type


class AttrConstraint(NamedTuple):
    """`kind` is the class that holds the attribute, and `accepts` any further test.

    A missing attribute takes `default` when the op is built; failing that it is an error unless
    `optional`. With `is_class`, mlir-opt has a class for just the accepted attributes, and so
    refuses any other as soon as it reads the properties.
    """

    summary: str
    kind: type[Attribute] | tuple[type[Attribute], ...]
    accepts: Callable[[Any], bool] | None = None
    optional: bool = False
    default: Attribute | None = None
    is_class: bool = False

    def allows(self, attribute: Attribute) -> bool:
        return isinstance(attribute, self.kind) and (not self.accepts or self.accepts(attribute))

    def complaint(self, name: str) -> str:
        return f"attribute '{name}' failed to satisfy constraint: {self.summary}"


class Form(NamedTuple):
    """A custom syntax: the grammar terminal that stands for its op names, and its printer.

    `print(printer, op)` returns the text after the op's name.

    In a `declarative` form, one that MLIR derives from a format string, the attribute dictionary
    is checked at once and overrides the rest of the form. In any other it may not repeat a name.
    """

    terminal: str
    print: Callable[[Any, Operation], str]
    declarative: bool = True


class Op:
    """One op's definition.

    The verifier runs, in order: the counts of regions, results, successors and operands;
    `parents` and `single_block`; the declared attributes, operands, results and regions;
    `terminator`; `checks`; the ops inside; `implicit_terminator`; `region_checks`;
    `padding_check`; and, once the enclosing symbol table is complete, `symbol_check`.
    """

    def __init__(
        self,
        name: str,
        form: Form | None,
        *,
        operands: Mapping[str, TypeConstraint] = {},
        results: Mapping[str, TypeConstraint] = {},
        attributes: Mapping[str, AttrConstraint] = {},
        regions: Mapping[str, int] = {},  # name -> its number of blocks, or ANY_NUMBER
        variadic_regions: bool = False,  # the last entry of `regions` repeats
        successors: int = 0,
        variadic_successors: bool = False,  # any number more than `successors`
        segmented: bool = False,  # has `operandSegmentSizes`
        parents: Sequence[str] = (),
        terminator: bool = False,
        no_terminator: bool = False,  # its blocks need none
        single_block: bool = False,
        implicit_terminator: str | None = None,
        no_region_arguments: bool = False,  # for an op with single blocks
        graph_regions: bool = False,
        isolated: bool = False,
        symbol: bool = False,
        symbol_table: bool = False,
        default_dialect: str = "",
        constant: str | None = None,  # the attribute that is this op's value
        traits: frozenset[str] = frozenset(),  # properties that only dialects look at
        checks: Sequence[Check] = (),
        region_checks: Sequence[Check] = (),
        symbol_check: "Callable[[Operation, Symbols], None] | None" = None,
        padding_check: Check | None = None,  # off under --allow-negative-padding
        result_names: str | Callable[[Operation], Sequence[str | None]] | None = None,
        argument_names: Callable[[Operation], Sequence[str | None]] | None = None,
        replaced_by: str | None = None,  # for an op that MLIR has removed
        unchecked: Sequence[str] = (),  # mlir-opt's rules that we don't check
        data: Any = None,  # facts that the op's form or checks share with its family
    ) -> None:
        self.name = name
        self.form = form
        self.operands = operands
        self.results = results
        self.attributes = attributes
        self.regions = regions
        self.variadic_regions = variadic_regions
        self.successors = successors
        self.variadic_successors = variadic_successors
        self.segmented = segmented
        self.parents = parents
        self.terminator = terminator
        self.no_terminator = no_terminator
        self.single_block = single_block or graph_regions or implicit_terminator is not None
        self.implicit_terminator = implicit_terminator
        self.no_region_arguments = no_region_arguments
        self.graph_regions = graph_regions
        self.isolated = isolated
        self.symbol = symbol
        self.symbol_table = symbol_table
        self.default_dialect = default_dialect
        self.constant = constant
        self.traits = traits
        self.checks = checks
        self.region_checks = region_checks
        self.symbol_check = symbol_check
        self.padding_check = padding_check
        self.result_names = result_names
        self.argument_names = argument_names
        self.replaced_by = replaced_by
        self.unchecked = unchecked
        self.data = data
        self.defaults = {key: c.default for key, c in attributes.items() if c.default}
        self.required_attributes = sorted(
            key for key, c in attributes.items() if not (c.optional or c.default)
        )
        self.least_counts = (
            len(regions) - variadic_regions,
            sum(constraint.arity == ONE for constraint in results.values()),
            successors,
            sum(constraint.arity == ONE for constraint in operands.values()),
        )

    def is_inherent(self, name: str) -> bool:
        """Whether the generic form prints this attribute among the properties."""
        return name in self.attributes or (self.segmented and name == SEGMENT_SIZES)

    def operand_groups(self, op: Operation) -> dict[str, list[Value]]:
        sizes = op.integers(SEGMENT_SIZES) if self.segmented else None
        return split_groups(self.operands, op.operands, sizes)


def split_groups(
    declared: Mapping[str, TypeConstraint], values: list[Value], sizes: Sequence[int] | None = None
) -> dict[str, list[Value]]:
    """Without `sizes`, the variable groups share equally what the single ones leave."""
    if sizes is None:
        variable = sum([constraint.arity != ONE for constraint in declared.values()])
        share = (len(values) - len(declared) + variable) // max(variable, 1)
        sizes = [1 if constraint.arity == ONE else share for constraint in declared.values()]
    groups, start = {}, 0
    for name, size in zip(declared, sizes, strict=True):
        groups[name] = values[start : start + size]
        start += size
    return groups


def rows(dialect: str, names: str, form: Form | None, **fields: Any) -> list[Op]:
    """One row for each of the space-separated names."""
    return [Op(f"{dialect}.{name}", form, **fields) for name in names.split()]


class Dialect:
    """`attributes` and `types` map a mnemonic to a reader of the text between `<` and `>`.

    A reader raises `Malformed`. `check_attribute(op, name, attribute)` checks a discardable
    attribute with this dialect's prefix, and `check_argument_attribute(function, name, attribute)`
    one on a function's argument.
    """

    def __init__(
        self,
        ops: Sequence[Op],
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
    """The known dialects. Each is the `DIALECT` of a module that is imported on first use."""

    def __init__(
        self,
        package: str,
        dialect_names: Sequence[str],
        modern_name: Callable[[str, str, bool], str | None],
    ) -> None:
        self.dialect_names = dialect_names
        self.modern_name = modern_name
        self._package = package
        self._dialects: dict[str, Dialect] = {}

    def dialect(self, name: str) -> Dialect | None:
        if name not in self._dialects and name in self.dialect_names:
            self._dialects[name] = import_module(f"{self._package}.{name}").DIALECT
        return self._dialects.get(name)

    def attribute_dialect(self, name: str) -> Dialect | None:
        """The dialect that a discardable attribute's name belongs to."""
        prefix, _, rest = name.partition(".")
        return self.dialect(prefix) if rest else None

    def op(self, name: str) -> Op | None:
        prefix = name.partition(".")[0]
        dialect = self._dialects.get(prefix) or self.dialect(prefix)
        return dialect.ops.get(name) if dialect else None

    def all_ops(self) -> Iterator[Op]:
        for name in self.dialect_names:
            if dialect := self.dialect(name):
                yield from sorted(dialect.ops.values(), key=lambda op: op.name)
