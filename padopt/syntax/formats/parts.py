"""The parts of an op's format that stand for a piece of the op. Each both reads and prints."""

from collections.abc import Callable, Container, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import Any

from padopt.ir import Attribute, Block, Operation, Region, Type, Value
from padopt.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
)
from padopt.ir.types import I32, FunctionType
from padopt.schema import ONE, OPTIONAL, VARIADIC, AttrConstraint, OpDef, TypeConstraint
from padopt.schema.traits import SINGLE_BLOCK
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.enums import IntegerEnum
from padopt.syntax.formats.language import FormatError
from padopt.syntax.formats.values import AnyAttribute, AnyType
from padopt.syntax.printer import NoCustomForm, Printer, unusual_attributes
from padopt.syntax.properties import set_properties
from padopt.syntax.tokens import Ref

ALL_OPERANDS, ALL_RESULTS, ALL = "*operands", "*results", "*"
"""In place of a name, for `operands`, `results`, and `regions` or `successors`."""

_FIRST_CHARACTERS: dict[object, str] = {ArrayAttr: "[", StringAttr: '"', SymbolRefAttr: "@"}


class Found:
    """What has been read of one op, by the names in its definition."""

    __slots__ = ("dictionary", "op", "refs", "regions", "starts", "successors", "types")

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.refs: dict[str, list[Ref]] = {}
        self.types: dict[str, Sequence[Type] | Type] = {}  # a bare type is that of every value
        self.starts: dict[str, int] = {}  # of the custom directive that read these operands
        self.regions: dict[str, list[Region]] = {}
        self.successors: dict[str, list[Block]] = {}
        self.dictionary: DictionaryAttr | None = None


class Part:
    """`space` is printed before it."""

    space = ""
    always_prints_space = False

    def read(self, cursor: Cursor, found: Found) -> None:
        raise NotImplementedError

    def print(self, p: Printer, op: Operation) -> str:
        raise NotImplementedError

    def try_read(self, cursor: Cursor, found: Found) -> bool:
        """As the first part of an optional group: read it if it is there."""
        is_there = self.is_next(cursor)
        if is_there:
            self.read(cursor, found)
        return is_there

    def is_next(self, cursor: Cursor) -> bool:
        raise FormatError("a group must start with a literal, a variable or a custom directive")

    def is_present(self, op: Operation) -> bool:
        """As an anchor: whether the op has something here."""
        return False


class Variable(Part):
    """A part that can be the argument of a custom directive. `kind` says what it stands for."""

    kind = "other"

    def store(self, found: Found, value: Any) -> None:
        raise NotImplementedError

    def stored(self, found: Found) -> Any:
        raise NotImplementedError

    def value(self, op: Operation) -> Any:
        raise NotImplementedError


class ValueGroup:
    """One operand or result group of a definition, or all the operands or results."""

    def __init__(self, definition: OpDef, name: str) -> None:
        self.name = name
        self.is_operand = name == ALL_OPERANDS or name in definition.operands
        declared = definition.operands if self.is_operand else definition.results
        self.constraint = declared.get(name) or TypeConstraint("", bool, VARIADIC)
        self.arity = self.constraint.arity
        self.place = definition.getters.fixed_place(name) if name in declared else None
        self.plural = "ss" if self.constraint.segments else ("", "?", "s")[self.arity]
        self.of: Callable[[Operation], list[Value]] = (
            definition.getters[name]
            if name in declared
            else attrgetter("operands" if self.is_operand else "results")
        )

    def flatten(self, value: Any) -> list[Any]:
        """From what a directive reads."""
        if self.constraint.segments:
            return [item for inner in value for item in inner]
        return list(value or ()) if self.arity == VARIADIC else [] if value is None else [value]

    def shaped(self, items: list[Any], op: Operation) -> Any:
        """As a directive takes it."""
        if segments := self.constraint.segments:
            sizes = op.integers(segments) if segments in op.attributes else ()
            return [items[start:stop] for start, stop in pairwise([0, *accumulate(sizes)])]
        return items if self.arity == VARIADIC else items[0] if items else None


def _read_nested(cursor: Cursor, inner: Callable[[], list[Any]]) -> list[list[Any]]:
    """`(a, b), (), (c)`."""
    lists = []
    while cursor.take("("):
        lists.append([] if cursor.peek() == ")" else inner())
        cursor.expect(")")
        if not cursor.take(","):
            break
    return lists


class Operands(Variable):
    always_prints_space = True

    def __init__(self, group: ValueGroup) -> None:
        self.group = group
        self.name = group.name
        self.kind = "operand" + group.plural

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == ("(" if self.group.constraint.segments else "%")

    def read(self, cursor: Cursor, found: Found) -> None:
        arity = self.group.arity
        if arity == ONE or (arity == OPTIONAL and cursor.peek() == "%"):
            found.refs[self.name] = [cursor.operand()]
        elif self.group.constraint.segments:
            self.store(found, _read_nested(cursor, cursor.operands))
        elif arity == VARIADIC:
            found.refs[self.name] = cursor.operands()

    def print(self, p: Printer, op: Operation) -> str:
        if (place := self.group.place) is not None:
            return self.space + p.names[op.operands[place]]
        if self.group.constraint.segments:
            return self.space + ", ".join([f"({p.values(each)})" for each in self.value(op)])
        return self.space + ", ".join(map(p.value, self.group.of(op)))

    def is_present(self, op: Operation) -> bool:
        return bool(self.value(op))

    def store(self, found: Found, value: Any) -> None:
        found.refs[self.name] = self.group.flatten(value)
        if segments := self.group.constraint.segments:
            found.op.attributes[segments] = DenseArrayAttr(I32, tuple(map(len, value)))

    def stored(self, found: Found) -> Any:
        return self.group.shaped(found.refs.get(self.name, []), found.op)

    def value(self, op: Operation) -> Any:
        return self.group.shaped(self.group.of(op), op)


class Types(Variable):
    always_prints_space = True

    def __init__(self, group: ValueGroup, qualified: bool = False) -> None:
        self.group = group
        self.name = group.name
        self.kind = "type" + group.plural
        constraint = group.constraint
        plain = AnyType(Type if qualified else constraint.kind, constraint.summary)
        self.syntax = plain if qualified else constraint.syntax or plain
        self._is_plain = self.syntax is plain

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at_type()

    def read(self, cursor: Cursor, found: Found) -> None:
        arity = self.group.arity
        if arity == ONE:
            found.types[self.name] = [self.syntax.read(cursor)]
        elif self.group.constraint.segments:
            self.store(found, _read_nested(cursor, cursor.types))
        elif arity == VARIADIC:
            found.types[self.name] = cursor.types()
        elif cursor.is_at_type():
            found.types[self.name] = [cursor.type()]

    def print(self, p: Printer, op: Operation) -> str:
        group = self.group
        if group.place is not None and self._is_plain:
            value = (op.operands if group.is_operand else op.results)[group.place]
            return self.space + p.speller[value.type]
        if group.arity == ONE:
            return self.space + self.syntax.spell(p.speller, group.of(op)[0].type)
        if group.constraint.segments:
            return self.space + ", ".join([f"({p.types(each)})" for each in self.value(op)])
        return self.space + p.types_of(group.of(op))

    def is_present(self, op: Operation) -> bool:
        return bool(self.group.of(op))

    def store(self, found: Found, value: Any) -> None:
        found.types[self.name] = self.group.flatten(value)

    def stored(self, found: Found) -> Any:
        types = found.types.get(self.name, [])
        return self.group.shaped([types] if isinstance(types, Type) else list(types), found.op)

    def value(self, op: Operation) -> Any:
        return self.group.shaped([value.type for value in self.group.of(op)], op)


class Signature(Part):
    """`functional-type(inputs, results)`."""

    always_prints_space = True

    def __init__(self, inputs: ValueGroup, results: ValueGroup) -> None:
        self.inputs = inputs
        self.results = results

    def read(self, cursor: Cursor, found: Found) -> None:
        signature = cursor.type_of_kind(FunctionType)
        found.types[self.inputs.name] = list(signature.inputs)
        found.types[self.results.name] = list(signature.results)

    def print(self, p: Printer, op: Operation) -> str:
        inputs = p.types_of(self.inputs.of(op))
        results = p.result_types([value.type for value in self.results.of(op)])
        return f"{self.space}({inputs}) -> {results}"

    def is_present(self, op: Operation) -> bool:
        return bool(self.inputs.of(op))


class Attr(Variable):
    """Outside any group, an optional attribute `may_be_absent` by itself."""

    def __init__(
        self, name: str, constraint: AttrConstraint, qualified: bool, may_be_absent: bool
    ) -> None:
        self.name = name
        self.constraint = constraint
        self.kind = getattr(constraint.kind, "__name__", "Attribute")
        self.may_be_absent = may_be_absent
        self.usual = constraint.default or constraint.implied
        syntax = constraint.syntax or AnyAttribute()
        if isinstance(syntax, IntegerEnum):
            syntax = syntax.named(name)
        self.syntax = syntax.qualified() if qualified else syntax
        self._is_short = not isinstance(self.syntax, AnyAttribute)

    def is_next(self, cursor: Cursor) -> bool:
        first = _FIRST_CHARACTERS.get(self.constraint.kind)
        if first and isinstance(self.syntax, AnyAttribute):
            return cursor.peek() == first
        return self.syntax.is_next(cursor)

    def read(self, cursor: Cursor, found: Found) -> None:
        if self.may_be_absent and not self.is_next(cursor):
            return
        start, attribute = cursor.position, self.syntax.read(cursor)
        if not self.constraint.is_of_class(attribute):
            raise cursor.wrong_attribute(attribute, start, self.constraint.summary)
        found.op.attributes[self.name] = attribute

    def print(self, p: Printer, op: Operation) -> str:
        attribute = op.attributes.get(self.name, self.usual)
        if attribute is not None:
            text = self.syntax.spell(p.speller, attribute)
            if self._is_short and isinstance(attribute, OpaqueAttr) and text[0] == "#":
                raise NoCustomForm  # its long form would swallow a `: type` that follows
            return self.space + text
        if not self.may_be_absent:
            raise NoCustomForm  # its default is computed in C++
        return ""

    def is_present(self, op: Operation) -> bool:
        return op.attributes.get(self.name, self.usual) is not self.usual

    def store(self, found: Found, value: Attribute | None) -> None:
        if value is not None:
            found.op.attributes[self.name] = value

    def stored(self, found: Found) -> Attribute | None:
        return self.value(found.op)

    def value(self, op: Operation) -> Attribute | None:
        return op.attributes.get(self.name)


class _Listed(Variable):
    """One region or successor, the last few if it is variadic, or all."""

    def __init__(self, name: str, declared: Sequence[str], last_repeats: bool) -> None:
        self.name = name
        self.place = 0 if name == ALL else declared.index(name)
        self.is_list = name == ALL or (last_repeats and name == declared[-1])

    def among(self, items: Sequence[Any]) -> list[Any]:
        return list(items[self.place : None if self.is_list else self.place + 1])

    def as_list(self, value: Any) -> list[Any]:
        return list(value) if self.is_list else [] if value is None else [value]

    def shaped(self, items: list[Any]) -> Any:
        return items if self.is_list else items[0] if items else None


class Regions(_Listed):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at("{")

    def read(self, cursor: Cursor, found: Found) -> None:
        if not self.is_list:
            regions = [cursor.region()]
        else:
            regions = cursor.separated(cursor.region) if self.is_next(cursor) else []
        definition = found.op.definition
        assert definition is not None
        for region in regions:
            if definition.implicit_terminator:
                cursor.reader.ensure_terminator(found.op, region)
            elif definition.has(SINGLE_BLOCK) and not region.blocks:
                region.append(Block())
        found.regions[self.name] = regions

    def print(self, p: Printer, op: Operation) -> str:
        is_implicit = op.definition is not None and op.definition.implicit_terminator is not None
        texts = [
            p.region(region, terminator=not is_implicit or _ends_with_content(region))
            for region in self.among(op.regions)
        ]
        return self.space + ", ".join(texts)

    def is_present(self, op: Operation) -> bool:
        regions = self.among(op.regions)
        return bool(regions if self.is_list else regions[0].blocks)

    def store(self, found: Found, value: Any) -> None:
        found.regions[self.name] = self.as_list(value)

    def stored(self, found: Found) -> Any:
        return self.shaped(found.regions.get(self.name, []))

    def value(self, op: Operation) -> Any:
        return self.shaped(self.among(op.regions))


def _ends_with_content(region: Region) -> bool:
    ends = [last for block in region.blocks[:1] for last in block.operations[-1:]]
    return any(last.operands or last.attributes or last.results for last in ends)


class Successors(_Listed):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == "^"

    def read(self, cursor: Cursor, found: Found) -> None:
        if not self.is_list:
            found.successors[self.name] = [cursor.successor()]
        elif self.is_next(cursor):
            found.successors[self.name] = cursor.separated(cursor.successor)

    def print(self, p: Printer, op: Operation) -> str:
        return self.space + ", ".join(map(p.successor, self.among(op.successors)))

    def is_present(self, op: Operation) -> bool:
        return bool(self.among(op.successors))

    def store(self, found: Found, value: Any) -> None:
        found.successors[self.name] = self.as_list(value)

    def stored(self, found: Found) -> Any:
        return self.shaped(found.successors.get(self.name, []))

    def value(self, op: Operation) -> Any:
        return self.shaped(self.among(op.successors))


class AttrDict(Variable):
    """`elided` holds the attributes that the rest of the format spells."""

    region_before: Part | None = None
    """Where that is absent, the dictionary would be read as the region."""

    def __init__(self, elided: set[str], keyword: bool) -> None:
        self.elided = elided
        self.keyword = keyword

    def read(self, cursor: Cursor, found: Found) -> None:
        if self.keyword and not cursor.take("attributes"):
            return
        start = cursor.position
        if dictionary := cursor.take_dictionary():
            if problem := cursor.reader.unfit_attribute(found.op, dictionary.entries):
                raise cursor.error(problem, start)
            found.dictionary = dictionary

    def print(self, p: Printer, op: Operation) -> str:
        if self.elided.issuperset(op.attributes):
            return ""
        entries = unusual_attributes(op, self.elided)
        if entries and self.region_before and not self.region_before.is_present(op):
            raise NoCustomForm
        return p.entries(entries, " attributes " if self.keyword else " ") if entries else ""

    def store(self, found: Found, value: DictionaryAttr | None) -> None:
        found.dictionary = value

    def stored(self, found: Found) -> DictionaryAttr | None:
        return found.dictionary

    def value(self, op: Operation) -> DictionaryAttr:
        return DictionaryAttr.of(op.attributes)


class PropDict(Part):
    """`<{...}>`: the op's own attributes, apart from the `elided` ones."""

    def __init__(self, elided: Container[str]) -> None:
        self.elided = elided

    def read(self, cursor: Cursor, found: Found) -> None:
        if cursor.take("<"):
            properties = cursor.attribute()
            cursor.expect(">")
            set_properties(found.op, properties)

    def print(self, p: Printer, op: Operation) -> str:
        definition = op.definition
        assert definition is not None
        entries = [e for e in unusual_attributes(op, self.elided) if e[0] in definition.attributes]
        return f" <{p.entries(entries, '')}>" if entries else ""
