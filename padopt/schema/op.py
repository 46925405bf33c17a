"""An op is one `OpDef` row: its syntax, signature, traits and hooks."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter, countOf
from typing import Any

from padopt.ir.node import Attribute
from padopt.ir.operation import RESULT_SEGMENT_SIZES, SEGMENT_SIZES, Operation, Value
from padopt.ir.symbols import Symbols
from padopt.meaning.steps import Meaning, applies
from padopt.schema import traits as known
from padopt.schema.constraints import ONE, AttrConstraint, TypeConstraint
from padopt.schema.effects import Effects
from padopt.schema.traits import NO_TRAITS, Traits
from padopt.text.records import Record

ANY_NUMBER = -1

Check = Callable[[Operation], None]
"""Raises a `Fault` if the op breaks one rule."""


_arity = attrgetter("arity")


class Form(Record):
    """A syntax in the Lark grammar: the terminal that stands for its op names, and its printer.

    `print(printer, op)` returns the text after the op's name.

    In a `declarative` form, one that MLIR derives from a format string, the attribute dictionary
    is checked at once and overrides the rest of the form. In any other it may not repeat a name.
    """

    terminal: str
    print: Callable[[Any, Operation], str]
    declarative: bool = True


class Handwritten(Record):
    """A syntax that `read(cursor, op)` reads from just after the op's name.

    `print(printer, op)` returns that text. A type or attribute has its own pair of arguments.
    """

    read: Callable[..., Any]
    print: Callable[[Any, Any], str]


class UnknownSyntax:
    """There is a custom form, but we can't read it: the linter skims it, and it prints generic."""


UNKNOWN_SYNTAX = UnknownSyntax()

Syntax = str | Form | Handwritten | UnknownSyntax | None
"""A string is in MLIR's `assemblyFormat` language. None is for an op with no custom form."""


class OpDef:
    """One op's definition.

    The verifier runs, in order: the counts of regions, results, successors and operands;
    `parents` and `SINGLE_BLOCK`; the declared attributes, operands, results and regions;
    `TERMINATOR`; `checks`; the ops inside; `implicit_terminator`; `region_checks`;
    `padding_check`; and, once the enclosing symbol table is complete, `symbol_check`.
    """

    def __init__(
        self,
        name: str,
        syntax: Syntax,
        *,
        directives: Mapping[str, Any] = {},  # for the `custom<...>` in its format
        # The signature
        operands: Mapping[str, TypeConstraint] = {},
        results: Mapping[str, TypeConstraint] = {},
        attributes: Mapping[str, AttrConstraint] = {},
        regions: Mapping[str, int] = {},  # name -> its number of blocks, or ANY_NUMBER
        successors: Sequence[str] = (),
        # Traits
        traits: Traits = NO_TRAITS,
        effects: Effects | None = None,  # None if they are unknown
        parents: Sequence[str] = (),
        implicit_terminator: str | None = None,
        default_dialect: str = "",
        constant: str | None = None,  # the attribute that is this op's value
        replaced_by: str | None = None,  # for an op that MLIR has removed
        meaning: Meaning | None = None,  # what it computes
        learned: bool = False,  # from a pack, so that its name says nothing of its meaning
        # Hooks
        checks: Sequence[Check] = (),
        region_checks: Sequence[Check] = (),
        symbol_check: Callable[[Operation, Symbols], None] | None = None,
        padding_check: Check | None = None,  # off under --allow-negative-padding
        unchecked: Sequence[str] = (),  # mlir-opt's rules that we don't check
        result_names: str | Callable[[Operation], Sequence[str | None]] | None = None,
        argument_names: Callable[[Operation], Sequence[str | None]] | None = None,
    ) -> None:
        self.name = name
        self.syntax = syntax
        self.directives = directives
        self.at_cursor = syntax if isinstance(syntax, Handwritten) else None
        """Also that of a format, once it has been compiled."""
        self.refusal: str | None = None
        """Why no op of this name can be read, such as a corrupt pack."""
        self.unwritten: Mapping[str, Attribute] = {}
        """Defaults that our checks count on, of attributes that a pack's version lacks."""
        self.choose_version: Callable[[Operation], None] | None = None
        """For a row that a pack declares too: gives an op that was just read the row it fits."""
        self.operands = operands
        self.results = results
        self.attributes = attributes
        self.regions = regions
        self.successors = successors
        self.traits = traits
        self.effects = effects
        self.parents = parents
        self.implicit_terminator = implicit_terminator
        self.default_dialect = default_dialect
        self.constant = constant
        self.replaced_by = replaced_by
        self.meaning = meaning
        self.learned = learned
        self.checks = checks
        self.region_checks = region_checks
        self.symbol_check = symbol_check
        self.padding_check = padding_check
        self.unchecked = unchecked
        self.result_names = result_names
        self.argument_names = argument_names
        self._summarise()

    def changed(self, **fields: Any) -> "OpDef":
        """A copy with other values in some fields."""
        twin = object.__new__(OpDef)
        vars(twin).update(vars(self), **fields)
        twin._summarise()
        return twin

    def _summarise(self) -> None:
        """Work out what hot loops ask about."""
        traits, attributes, operands, results = (
            self.traits,
            self.attributes,
            self.operands,
            self.results,
        )
        self.getters = _Getters(self)
        self.segmented = traits >= known.SEGMENTED
        self.terminator = traits >= known.TERMINATOR
        self.no_terminator = traits >= known.NO_TERMINATOR
        self.graph_regions = traits >= known.GRAPH_REGIONS
        self.single_block = traits >= known.SINGLE_BLOCK or self.implicit_terminator is not None
        self.isolated = traits >= known.ISOLATED
        self.symbol = traits >= known.SYMBOL
        self.symbol_table = traits >= known.SYMBOL_TABLE

        self.defaults: dict[str, Attribute] = {}
        self.unprinted: dict[str, Attribute] = {}
        self.required_attributes: list[str] = []
        for key, constraint in attributes.items():
            if usual := constraint.default or constraint.implied:
                self.unprinted[key] = usual
            if constraint.default:
                self.defaults[key] = constraint.default
            elif not constraint.optional:
                self.required_attributes.append(key)
        self.required_attributes.sort()
        self.properties = [key for key, constraint in attributes.items() if constraint.is_property]
        self.least_counts = (
            len(self.regions) - (traits >= known.VARIADIC_REGIONS),
            countOf(map(_arity, results.values()), ONE),
            len(self.successors) - (traits >= known.VARIADIC_SUCCESSORS),
            countOf(map(_arity, operands.values()), ONE),
        )
        self.segments: dict[str, int] = {}
        """The attributes that hold the sizes of groups, with the number of groups in each."""
        if self.segmented:
            self.segments[SEGMENT_SIZES] = len(operands)
        if traits >= known.SEGMENTED_RESULTS:
            self.segments[RESULT_SEGMENT_SIZES] = len(results)

    def has(self, traits: Traits) -> bool:
        return traits <= self.traits

    def is_inherent(self, name: str) -> bool:
        """Whether the generic form prints this attribute among the properties."""
        return name in self.attributes or name in self.segments

    def operand_groups(self, op: Operation) -> dict[str, list[Value]]:
        sizes = op.integers(SEGMENT_SIZES) if self.segmented else None
        return split_groups(self.operands, op.operands, sizes)

    def result_groups(self, op: Operation) -> dict[str, list[Value]]:
        is_segmented = RESULT_SEGMENT_SIZES in self.segments
        sizes = op.integers(RESULT_SEGMENT_SIZES) if is_segmented else None
        return split_groups(self.results, op.results, sizes)


class _Getters(dict[str, Callable[[Operation], list[Value]]]):
    """For each operand or result group, a function that finds it in an op of the right counts."""

    def __init__(self, definition: OpDef) -> None:
        self._definition = definition

    def __missing__(self, name: str) -> Callable[[Operation], list[Value]]:
        getter = self[name] = self._getter(name)
        return getter

    def fixed_place(self, name: str) -> int | None:
        """For a single value that only single values precede."""
        definition = self._definition
        declared = definition.operands if name in definition.operands else definition.results
        for place, (each, constraint) in enumerate(declared.items()):
            if constraint.arity != ONE:
                break
            if each == name:
                return place
        return None

    def _getter(self, name: str) -> Callable[[Operation], list[Value]]:
        definition = self._definition
        is_operand = name in definition.operands
        declared = definition.operands if is_operand else definition.results
        arities, place = [each.arity for each in declared.values()], list(declared).index(name)
        if self.fixed_place(name) is not None:
            places = slice(place, place + 1)
        elif set(arities[:place] + arities[place + 1 :]) <= {ONE}:
            places = slice(place, place + 1 - len(arities) or None)
        else:
            groups = definition.operand_groups if is_operand else definition.result_groups
            return lambda op: groups(op)[name]
        return (lambda op: op.operands[places]) if is_operand else lambda op: op.results[places]


def split_groups(
    declared: Mapping[str, TypeConstraint], values: list[Value], sizes: Sequence[int] | None = None
) -> dict[str, list[Value]]:
    """Without `sizes`, the variable groups share equally what the single ones leave."""
    if sizes is None:
        variable = len(declared) - countOf(map(_arity, declared.values()), ONE)
        share = (len(values) - len(declared) + variable) // max(variable, 1)
        sizes = [1 if constraint.arity == ONE else share for constraint in declared.values()]
    groups, start = {}, 0
    for name, size in zip(declared, sizes, strict=True):
        groups[name] = values[start : start + size]
        start += size
    return groups


def rows(dialect: str, names: str, syntax: Syntax, **fields: Any) -> list[OpDef]:
    """One row for each of the space-separated names."""
    return [OpDef(f"{dialect}.{name}", syntax, **fields) for name in names.split()]


def elementwise_rows(
    dialect: str,
    names: str,
    syntax: Syntax,
    broadcasts: bool = False,
    meaning: Meaning | None = None,
    **fields: Any,
) -> list[OpDef]:
    """Each name is `op=function`, or that of both. A `meaning` takes the function's place."""
    return [
        OpDef(
            f"{dialect}.{name}",
            syntax,
            meaning=meaning or applies(function or name, broadcasts),
            **fields,
        )
        for name, _, function in (each.partition("=") for each in names.split())
    ]
