"""The state of one parse, which every action receives."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from padopt.ir import Attribute, Operation, Region, Type, Value
from padopt.ir.affine import AffineExpr
from padopt.ir.attributes import DictionaryAttr
from padopt.ir.locations import Location
from padopt.ir.node import Node, nodes_within
from padopt.ir.operation import Resources
from padopt.ir.types import UNKNOWN
from padopt.ir.unknowns import could_be_anything
from padopt.options import ParseOptions
from padopt.schema import Form, OpDef, Registry
from padopt.schema.registry import ANY_KEYWORD
from padopt.schema.traits import UNKNOWN_DEFAULT_DIALECT
from padopt.syntax.cursor import Cursor, wrong_kind
from padopt.syntax.formats import compiled_syntax
from padopt.syntax.lalr import driver
from padopt.syntax.lalr.automaton import Automaton
from padopt.syntax.lalr.rules import find_action
from padopt.syntax.lalr.tables import load_tables
from padopt.syntax.policy import Lacking, Policy
from padopt.syntax.scopes import Scopes
from padopt.syntax.tokens import CONVERTERS, Ref, skip_space
from padopt.text import limits
from padopt.text.diagnostics import SYNTAX, Fault
from padopt.text.source import Chunk

if TYPE_CHECKING:
    from padopt.syntax.repeats import Repeats

T = TypeVar("T")

WrittenLocation = Location | Ref | None
"""A trailing `loc(...)`. An alias there may be defined at the end of the file."""

Argument = tuple[Ref, Type, WrittenLocation]

_CLOSERS = {"shaped_type": ">", "affine_map": ">", "dictionary": "}", "block_arguments": ")"}
_LONGEST_REMEMBERED = 1_000
_DEEPEST_REMEMBERED = 3  # closing brackets, as in `memref<4xf32, strided<[1]>>`
_REPEATS_PAY_ABOVE = 20_000  # characters in a chunk


@cache
def automaton() -> Automaton:
    return Automaton(load_tables(), find_action, CONVERTERS)


@lru_cache(maxsize=100)
def _hint_for(registry: Registry, name: str) -> str | None:
    from difflib import get_close_matches

    modern_name = registry.legacy.modern_name
    if moved := modern_name(name, True) or modern_name(name, True, generic=True):
        return f"'{name}' is now '{moved}'"
    prefix, dot, _ = name.partition(".")
    dialect = registry.dialect(prefix) if dot else None
    names = list(dialect.ops) if dialect else list(registry.op_names())
    by_spelling = {known if dot else known.partition(".")[2]: known for known in names}
    if close := get_close_matches(name, by_spelling, 1, 0.6 if dialect else 0.8):
        return f"did you mean '{by_spelling[close[0]]}'?"
    if dot and not dialect:
        return (
            "padopt reads other dialects from a pack that 'padopt learn' makes, or in generic "
            "form with --allow-unregistered-dialect; 'padopt lint' also skims their custom forms"
        )
    return None


class _Nesting:
    """Counts the types and attributes that a cursor is inside, on the way down."""

    depth = 0

    def at(self, offset: int) -> "_Nesting":
        if self.depth >= limits.NESTING:
            message = f"types and attributes nest deeper than the limit of {limits.NESTING}"
            raise Fault(message, offset, SYNTAX)
        return self

    def __enter__(self) -> None:
        self.depth += 1

    def __exit__(self, *details: object) -> None:
        self.depth -= 1


class Reader:
    """`scopes` resolves names, and `policy` decides what to do about trouble."""

    def __init__(
        self,
        chunk: Chunk,
        registry: Registry,
        options: ParseOptions,
        scopes: Scopes,
        policy: Policy,
    ) -> None:
        self.scopes = scopes
        self.policy = policy
        self.use = scopes.use
        self.doubts = policy.doubts
        self.stuck = policy.stuck
        self.chunk = chunk
        self.registry = registry
        self.options = options
        self.text = chunk.buffer
        self.start = self.end = chunk.start
        self.open_ops = scopes.open_ops
        self.generic_ops: set[Operation] = set()
        self.region_offset = self.region_end = 0  # of the region that was read last
        self.entry_arguments: Sequence[Argument] = ()
        self.attribute_aliases: dict[str, Attribute] = {}
        self.type_aliases: dict[str, Type] = {}
        self.distinct: dict[int, Attribute] = {}
        self.deferred_locations: list[tuple[Operation | Value, Ref]] = []
        self.resources = Resources()
        self.affine_names: dict[str, AffineExpr] = {}
        self.affine_operands: dict[str, tuple[AffineExpr, Ref]] | None = None
        self._remembered: dict[str, Any] = {}
        self.known_types: dict[str, Type] = {}  # by their text
        self.misreadings: list[tuple[str, str, int]] = []  # what `is_other_spelling` was asked
        self.nesting = _Nesting()
        self.repeats: Repeats | None = None
        self.repeated_ops: Callable[[int], tuple[Any, int] | None] = lambda offset: None
        if chunk.end - chunk.start > _REPEATS_PAY_ABOVE:
            from padopt.syntax import repeats

            self.repeats = repeats.Repeats(self.text, scopes)
            self.repeated_ops = self.repeats.copy_from

    def parse(self, rule: str, offset: int) -> tuple[Any, int]:
        return driver.run(automaton(), self, rule, offset)

    # For the actions of forms

    @property
    def op(self) -> Operation:
        """The op that is being read, for actions that run before its end."""
        return self.open_ops[-1]

    def error(self, message: str, offset: int | None = None) -> Fault:
        """A syntax error, by default at the start of the current rule."""
        return Fault(message, self.start if offset is None else offset, SYNTAX)

    def op_error(self, message: str, offset: int | None = None) -> Fault:
        """A syntax error in a custom form, by default at the end of the current rule."""
        at = self.end - 1 if offset is None else offset
        return self.error(f"custom op '{self.op.name}' {message}", at)

    def next_offset(self) -> int:
        """Where the token after the current rule starts."""
        space = skip_space(self.text, self.end)
        return space.end() if space else self.end

    def expect(self, node: object, kind: type[T] | tuple[type[T], ...], what: str) -> T:
        """Require a type or attribute to be of the kind that the form needs."""
        if not isinstance(node, kind):
            if self.doubts(node):
                self.policy.give_up()
            raise self.op_error(wrong_kind(node, kind, what), self._offset_of(node))
        return node

    def _offset_of(self, node: object) -> int | None:
        """Where the current rule spells `node`, after any regions. Nodes keep no position."""
        head = str(node)[:_LONGEST_REMEMBERED].partition(",")[0]  # the rest may be an alias
        spelling = re.compile(rf"(?<![\w<%]){re.escape(head)}")
        found = spelling.search(self.text, max(self.start, self.region_end), self.end)
        return found and found.start()

    def add_attribute(self, op: Operation, name: str, value: Attribute) -> None:
        """For a form with several places for attributes, where a name may stand in only one."""
        if name in op.attributes:
            message = f"attribute '{name}' occurs more than once in the attribute list"
            raise self.op_error(message, op.offset)
        op.attributes[name] = value

    def add_attributes(self, op: Operation, dictionary: DictionaryAttr | None) -> None:
        """Add a custom form's `{...}`, after the attributes that the rest of the form gives."""
        if dictionary is None:
            return
        definition = op.definition
        assert definition is not None
        if isinstance(definition.syntax, Form) and not definition.syntax.declarative:
            for name, value in dictionary.entries:
                self.add_attribute(op, name, value)
        elif problem := self.unfit_attribute(op, dictionary.entries):
            raise Fault(f"custom op '{op.name}' {problem}", self._dictionary_offset(op, dictionary))
        else:
            op.update_attributes(dictionary.entries)

    def unfit_attribute(
        self, op: Operation, entries: Iterable[tuple[str, Attribute]]
    ) -> str | None:
        """The error for the first of the op's own attributes that breaks its constraint."""
        assert op.definition is not None
        for name, value in entries:
            constraint = op.definition.attributes.get(name)
            if constraint is None or constraint.allows(value) or constraint.is_property:
                continue
            if not any(map(self.doubts, nodes_within([value]))):
                return f"'{op.name}' op {constraint.complaint(name)}"
        return None

    def _dictionary_offset(self, op: Operation, dictionary: DictionaryAttr) -> int:
        """Dictionaries are interned and have no position, so an error looks for it."""
        names = "|".join(re.escape(name) for name, _ in dictionary.entries)
        opening = re.compile(rf'\{{\s*"?(?:{names})"?\s*[=,}}]')
        found = opening.search(self.text, op.offset, self.end)
        return found.start() if found else op.offset

    def declare_arguments(self, arguments: Iterable[tuple[Ref, Type] | Argument]) -> None:
        """Name the arguments of the next region, from an action that runs just before it."""
        self.entry_arguments = [(*argument, None)[:3] for argument in arguments]  # type: ignore[misc]

    def ensure_terminator(self, op: Operation, region: Region) -> None:
        assert op.definition is not None and op.definition.implicit_terminator is not None
        self.registry.ensure_terminator(region, op.definition.implicit_terminator, op.offset)

    def use_all(self, refs: Iterable[Ref], type_: Type) -> list[Value]:
        return [self.use(ref, type_) for ref in refs]

    def use_each(self, refs: Sequence[Ref] | None, types: Sequence[Type] | None) -> list[Value]:
        """Pair names with types; None is an empty list."""
        return self.use_typed(refs or (), types or ())

    def count_mismatch(self, refs: Sequence[Ref], types: int, offset: int | None = None) -> Fault:
        return self.op_error(
            f"number of operands and types do not match: got {len(refs)} operands "
            f"and {types} types",
            offset or (refs[0][1] if refs else self.start),
        )

    # For formats

    def use_typed(
        self, refs: Sequence[Ref], types: Sequence[Type] | Type | None, offset: int | None = None
    ) -> list[Value]:
        """With one type for all, one for each, or None where only C++ knows them."""
        if isinstance(types, Type):
            return [self.use(ref, types) for ref in refs]
        if types is None:
            return list(map(self.use_as_defined, refs))
        if len(refs) != len(types):
            raise self.count_mismatch(refs, len(types), offset)
        return list(map(self.use, refs, types))

    def use_as_defined(self, ref: Ref) -> Value:
        value = self.scopes.values.get(ref[0].removesuffix("#0"))
        if value is None:
            self.lack(f"the type of '{ref[0]}', which isn't defined yet,", ref[1], True)
            self.policy.expect_defined(ref)
            return Value(UNKNOWN, None, 0, ref[1])
        return value

    def lack(self, what: str, offset: int, can_go_on: bool) -> None:
        """Something is computed in C++. If `can_go_on`, an unknown type may stand for it."""
        if not (can_go_on and self.policy.is_lenient):
            self.policy.give_up()
            raise Lacking(
                f"{what} is computed in C++; write this op in generic form", offset, SYNTAX
            )

    def is_other_spelling(self, subject: str, offset: int) -> bool:
        """Whether a keyword that stops an op, type or attribute is one of another version's."""
        cursor = Cursor(self, offset)
        word, known = cursor.next_word(), self.registry.other_spellings.get(subject, ())
        if word is None or (word not in known and "." in word):
            return False
        self.misreadings.append((subject, word, offset))
        return word in known or (ANY_KEYWORD in known and not cursor.is_at_type())

    def give_up_if_doubted(self, *nodes: Node) -> None:
        """Before an error that rests on what these are."""
        if any(map(self.doubts, nodes)):
            self.policy.give_up()

    def give_up_if_missing(self, types: Iterable[Type]) -> None:
        """Before other types are derived from these."""
        if self.policy.is_lenient and any(map(could_be_anything, types)):
            self.policy.give_up()

    def without_aliases(self, text: str) -> str:
        """For text that is carried as it is, and so printed where its aliases aren't defined."""

        def spelled(found: re.Match[str]) -> str:
            node = self.attribute_aliases.get(found[0]) or self.type_aliases.get(found[0])
            return str(node) if node else found[0]

        return re.sub(r'"(?:[^"\\]|\\.)*+"|[#!][\w$.-]++(?!<)', spelled, text)

    # For the driver and the core actions

    def remember_type(self, text: str, type_: Type) -> None:
        if len(text) < _LONGEST_REMEMBERED and self.policy.may_remember():
            self.known_types[text] = type_

    def remember(self, value: T) -> T:
        """Let `shortcut` find the value of the current rule when its text comes again."""
        if self.end - self.start < _LONGEST_REMEMBERED and self.policy.may_remember():
            self._remembered[self.text[self.start : self.end]] = value
        return value

    def remember_op(self, op: Operation) -> None:
        deferred = self.deferred_locations
        has_alias_for_location = deferred and deferred[-1][1][1] >= op.start
        if self.repeats and not has_alias_for_location and self.policy.may_remember(op):
            self.repeats.learn(op)

    def shortcut(self, rule: str, offset: int) -> tuple[Any, int] | None:
        if rule == "region":
            return self.policy.region(offset)
        closer = _CLOSERS.get(rule)
        stop, nested = offset, 0
        while closer and nested < _DEEPEST_REMEMBERED:
            stop = self.text.find(closer, stop, offset + _LONGEST_REMEMBERED) + 1
            if not stop:
                break
            if (value := self._remembered.get(self.text[offset:stop])) is not None:
                return value, stop
            nested += 1
        return None

    def op_name(self) -> str:
        is_custom = self.open_ops and self.op not in self.generic_ops
        return self.op.name if is_custom else ""

    def open_custom_op(self, name: str, offset: int) -> tuple[str, Operation, int]:
        if chosen := self.policy.op_named(name, offset):
            return self.open_op(chosen, name, offset, False)
        definition, is_old = self.resolve_op_name(name, offset)
        if definition is None:
            raise self.unknown_op(name, offset)
        return self.open_op(definition, name, offset, is_old)

    def open_op(
        self, definition: OpDef, name: str, offset: int, is_old: bool
    ) -> tuple[str, Operation, int]:
        syntax = definition.syntax
        if definition.refusal:
            raise self.error(definition.refusal, offset)
        if syntax is None:
            raise self.error(f"custom op '{definition.name}' has no custom assembly form", offset)
        op = Operation(definition.name, definition, offset)
        if is_old:
            op.spelling = name
        self.open_ops.append(op)
        if isinstance(syntax, Form):
            return syntax.terminal, op, offset + len(name)
        at_cursor = definition.at_cursor or compiled_syntax(definition)
        if at_cursor is None:
            self.policy.give_up()
            message = f"custom op '{op.name}' has a syntax that is written in C++"
            raise self.error(message, offset).hint(
                "write it in generic form, or give it a format in the configuration"
            )
        cursor = Cursor(self, offset + len(name), op)
        at_cursor.read(cursor, op)
        return "FORMAT_OP", op, cursor.end

    def resolve_op_name(self, name: str, offset: int) -> tuple[OpDef | None, bool]:
        """The definition that a custom op name means here, and whether the name is an old one."""
        qualified = name if "." in name else f"{self.scopes.scope.default_dialect}.{name}"
        definition = self.registry.op(qualified)
        if definition and (definition.learned or name not in self.registry.legacy.AMBIGUOUS):
            return definition, False
        modern = self.modern_name(name, offset + len(name))
        if modern is None or (definition is not None and definition.name == modern):
            return definition, False
        return self.registry.op(modern), True

    def modern_name(self, name: str, end: int | None = None, generic: bool = False) -> str | None:
        """Today's name for an old one that ends at `end`."""
        after = ("", 0) if end is None else (self.text, end)
        return self.registry.legacy.modern_name(name, self.policy.is_lenient, after, generic)

    def unknown_op(self, name: str, offset: int) -> Fault:
        dialect, dot, _ = name.partition(".")
        if not dot and self.scopes.scope.default_dialect:
            tried = f"{self.scopes.scope.default_dialect}.{name}"
            message = f"custom op '{name}' is unknown (tried '{tried}' as well)"
        elif not dot and any(
            op.definition and op.definition.has(UNKNOWN_DEFAULT_DIALECT)
            for op in self.open_ops[-1:]
        ):
            message = f"the default dialect here is chosen in C++; write '{name}' with its dialect"
        elif self.registry.dialect(dialect) and dot:
            message = f"custom op '{name}' is unknown"
        else:
            message = f"Dialect `{dialect if dot else ''}' not found for custom op '{name}' "
            message += "" if dot else f" (tried '.{name}' as well)"
        return self.suggest(self.error(message, offset), name)

    def suggest(self, fault: Fault, name: str) -> Fault:
        """Add a note with the op that was probably meant."""
        hint = _hint_for(self.registry, name[:100])
        return fault.hint(hint) if hint else fault

    def set_location(self, target: Operation | Value, location: WrittenLocation) -> None:
        if isinstance(location, tuple):
            self.deferred_locations.append((target, location))
        else:
            target.location = location

    def not_a_location(self, alias: Ref) -> Fault:
        """The error for a trailing `loc(#alias)`, once the whole chunk has been read."""
        if found := self.attribute_aliases.get(alias[0]):
            return self.error(f"expected location, but found '{found}'", alias[1])
        return self.error("operation location alias was never defined", alias[1])

    def undefined_alias(self, name: str) -> Any:
        return self.policy.undefined_alias(
            name, self.error(f"undefined symbol alias id '{name[1:]}'")
        )

    def define_alias(self, aliases: dict[str, T], name: str, value: T) -> None:
        kind = "attribute" if name[0] == "#" else "type"
        if "." in name:
            raise self.error(f"{kind} names with a '.' are reserved for dialect-defined names")
        if name in aliases:
            if not self.policy.may_redefine_aliases():
                raise self.error(f"redefinition of {kind} alias id '{name[1:]}'")
            self._remembered.clear()
            self.known_types.clear()
            if self.repeats:
                self.repeats.clear()
        aliases[name] = value
        self.policy.after_alias(name)

    def abandon(self, depth: int) -> Operation | None:
        """Forget a statement that failed, and give the op that it began inside `depth` others."""
        failed = self.open_ops[depth] if len(self.open_ops) > depth else None
        del self.open_ops[depth:]
        self.entry_arguments, self.affine_operands = (), None
        return failed
