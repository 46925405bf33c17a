"""The linter's policy: record an error, or let a doubt pass, and go on."""

import re
from collections.abc import Callable, Container
from functools import lru_cache

from padopt.ir import Operation, Region
from padopt.ir.locations import Location
from padopt.ir.node import Node
from padopt.ir.unknowns import Opaque, is_learned, placeholder
from padopt.options import ParseOptions
from padopt.schema import OpDef, Registry
from padopt.schema.traits import UNKNOWN_DEFAULT_DIALECT
from padopt.syntax.policy import Doubt, Policy
from padopt.syntax.reader import Reader
from padopt.syntax.recovery.gaps import TYPESET_ELLIPSIS
from padopt.syntax.recovery.names import LenientScopes
from padopt.syntax.recovery.skim import ELLIPSIS
from padopt.syntax.recovery.slips import meant_op, misspelt_dialect
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Fault
from padopt.text.source import Chunk

_match_plain_head = re.compile(r"(?:%(?:\d++|[a-z]\w*+) = )?([a-z]\w*+\.[\w$.]++)", re.ASCII).match


@lru_cache(maxsize=4096)
def _is_foreign(registry: Registry, name: str) -> bool:
    prefix = name.partition(".")[0]
    if prefix in registry.dialect_names or registry.legacy.modern_name(name, True):
        return False
    return not meant_op(registry, name)


class Recovery(Policy):
    """Owns the reader that it steers. `read_region` reads a region one statement at a time."""

    is_lenient = True

    def __init__(
        self,
        chunk: Chunk,
        registry: Registry,
        fragment: bool,
        read_region: Callable[[int], tuple[Region, int]],
        own_ops: Container[str],
    ) -> None:
        self._own_ops = own_ops
        self.fragment = fragment
        self.read_region = read_region
        self.scopes = LenientScopes(chunk.start, fragment)
        self.report = self.scopes.report
        options = ParseOptions(allow_unregistered_dialect=True)
        self.reader = reader = Reader(chunk, registry, options, self.scopes, self)
        if fragment and reader.text.find(TYPESET_ELLIPSIS, chunk.start, chunk.end) >= 0:
            reader.text = reader.text.replace(TYPESET_ELLIPSIS, ELLIPSIS)
        self._missing_aliases: set[str] = set()

    def doubts(self, node: object) -> bool:
        return isinstance(node, Opaque) or is_learned(node)

    def give_up(self) -> None:
        raise Doubt

    def stuck(self, fault: Fault) -> Fault:
        self.scopes.attempt.met_missing_alias = False  # no alias could have made this right
        return fault

    def expect_defined(self, ref: Ref) -> None:
        if not self.fragment:
            self.scopes.loose.expect(ref, self.scopes.values)

    def region(self, offset: int) -> tuple[Region, int]:
        return self.read_region(offset)

    def may_remember(self, op: Operation | None = None) -> bool:
        if self.scopes.attempt.met_missing_alias:
            return False
        errors = self.scopes.errors
        has_errors = op and errors and errors[-1].offset >= op.start
        return not (has_errors or (op and self.fragment and op.regions))

    # Op names

    def has_unknown_default_dialect(self) -> bool:
        owner = self.scopes.frames[-1].owner
        return (
            self.fragment
            if owner is None
            else owner.definition is None or owner.definition.has(UNKNOWN_DEFAULT_DIALECT)
        )

    def trails_previous_statement(self, offset: int) -> bool:
        end = self.scopes.attempt.previous_end
        return end is not None and not self.reader.text[end:offset].strip(" \t")

    def starts_foreign_op(self, offset: int) -> bool:
        """Whether the statement plainly has a name that `op_named` would give up at."""
        head = _match_plain_head(self.reader.text, offset)
        return head is not None and _is_foreign(self.reader.registry, head[1])

    def op_named(self, name: str, offset: int) -> OpDef | None:
        reader = self.reader
        if "." in name:
            dialect = reader.registry.dialect(name.partition(".")[0])
            is_judged = dialect and (name in dialect.ops or not dialect.may_have(name))
            if not (is_judged or reader.modern_name(name)):
                if meant := meant_op(reader.registry, name):
                    raise misspelt_dialect(name, meant, offset)
                raise Doubt
        elif self.trails_previous_statement(offset):
            return None
        elif self.has_unknown_default_dialect():
            definition, is_old = reader.resolve_op_name(name, offset)
            if definition is None or self.scopes.frames[-1].owner:
                raise Doubt
            if reader.registry.legacy.is_current_in_a_function(name, definition.name):
                return definition  # which is the parent that is missing
            if is_old and name in self._own_ops:
                raise Doubt
        elif name in self._own_ops or self._default_dialect_may_have(name):
            definition, is_old = reader.resolve_op_name(name, offset)
            if definition is None or is_old:
                raise Doubt
        return None

    def _default_dialect_may_have(self, name: str) -> bool:
        prefix = self.scopes.scope.default_dialect
        dialect = self.reader.registry.dialect(prefix)
        return dialect is not None and dialect.may_have(f"{prefix}.{name}")

    # Aliases

    def undefined_alias(self, name: str, fault: Fault) -> Node:
        self.scopes.attempt.met_missing_alias = True
        if not self.fragment and name not in self._missing_aliases:
            self.report(fault)
        self._missing_aliases.add(name)
        return placeholder(name)

    def lose_alias(self, name: str) -> None:
        """Its definition can't be read, so its uses are no further errors."""
        self._missing_aliases.add(name)
        reader = self.reader
        (reader.type_aliases if name[0] == "!" else reader.attribute_aliases).pop(name, None)

    def may_redefine_aliases(self) -> bool:
        return self.fragment

    def after_alias(self, name: str) -> None:
        if self.scopes.attempt.met_missing_alias:
            self.lose_alias(name)

    def check_location_aliases(self) -> None:
        for _, ref in self.reader.deferred_locations:
            location = self.reader.attribute_aliases.get(ref[0])
            if isinstance(location, Location | Opaque):
                continue
            if location or not (self.fragment or ref[0] in self._missing_aliases):
                self._missing_aliases.add(ref[0])
                self.report(self.reader.not_a_location(ref))
