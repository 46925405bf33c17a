"""Name resolution for SSA values and blocks, with forward references."""

from padopt.ir import Block, Operation, Region, Type, Value
from padopt.syntax.tokens import Ref, to_integer
from padopt.text import limits
from padopt.text.diagnostics import SYNTAX, Fault


class Scope:
    """A region that is being read."""

    __slots__ = ("block", "blocks", "default_dialect", "names", "region", "undefined_blocks")

    def __init__(self, default_dialect: str) -> None:
        self.default_dialect = default_dialect
        self.region = Region()
        self.block: Block | None = None
        self.names: list[str] = []
        self.blocks: dict[str, Block] = {}
        self.undefined_blocks: dict[Block, int] = {}


class Scopes:
    """A value that is used before its definition has no owner until then.

    As in MLIR, no op of our dialects hides outer names, so one table serves all regions.
    """

    def __init__(self) -> None:
        self.open_ops: list[Operation] = []
        self.values: dict[str, Value] = {}
        self.scope = Scope("builtin")
        self.outer_scopes: list[Scope] = []

    def enter_region(self, default_dialect: str, offset: int) -> None:
        if len(self.outer_scopes) >= limits.NESTING:
            raise Fault(f"regions nest deeper than the limit of {limits.NESTING}", offset, SYNTAX)
        self.outer_scopes.append(self.scope)
        self.scope = Scope(default_dialect)

    def leave_region(self) -> Region:
        scope = self.scope
        self.check_blocks_defined()
        for name in scope.names:
            self.values.pop(name, None)
        self.scope = self.outer_scopes.pop()
        return scope.region

    def check_blocks_defined(self) -> None:
        for offset in self.scope.undefined_blocks.values():
            raise Fault("reference to an undefined block", offset)

    def current_block(self) -> Block:
        scope = self.scope
        if scope.block is None:
            scope.block = scope.region.append(Block())
        return scope.block

    def refer_to_block(self, name: str, offset: int) -> Block:
        scope = self.scope
        if name not in scope.blocks:
            block = scope.blocks[name] = Block()
            scope.undefined_blocks[block] = offset
        return scope.blocks[name]

    def define_block(self, name: str, offset: int) -> Block:
        block = self.refer_to_block(name, offset)
        if self.scope.undefined_blocks.pop(block, None) is None:
            raise Fault(f"redefinition of block '{name}'", offset)
        self.scope.block = self.scope.region.append(block)
        return block

    def use(self, ref: Ref, type_: Type) -> Value:
        value = self.values.get(ref[0])
        if value is not None and value.type is type_:
            return value
        return self._use_unusual(ref, type_)

    def _use_unusual(self, ref: Ref, type_: Type) -> Value:
        written, offset = ref
        group, _, number = written.partition("#")
        group = group.rstrip()
        name = member_name(group, to_integer(number or "0", offset))
        value = self.values.get(name)
        if value is None:
            if group in self.values and self.values[group].owner is not None:
                raise Fault("reference to invalid result number", offset)
            value = self.values[name] = Value(type_, None, 0, offset)
            value.name = name
        elif value.type is not type_:
            return self.use_with_other_type(value, (group, offset), type_)
        return value

    def use_with_other_type(self, value: Value, ref: Ref, type_: Type) -> Value:
        raise Fault(
            f"use of value '{ref[0]}' expects different type than prior uses: "
            f"'{type_}' vs '{value.type}'",
            ref[1],
        ).note("prior use here", value.offset)

    def define(self, name: str, offset: int, value: Value) -> Value:
        """Bind `name`. If it was used before, the value that those uses hold is returned."""
        if name in self.values:
            value = self.define_again(self.values[name], name, offset, value)
        value.name = name
        value.offset = offset
        self.values[name] = value
        self.scope.names.append(name)
        return value

    def define_again(self, earlier: Value, name: str, offset: int, value: Value) -> Value:
        group, _, number = name.partition("#")
        if earlier.owner is not None:
            raise Fault(f"redefinition of SSA value '{group}'", offset).note(
                "previously defined here", earlier.offset
            )
        if earlier.type is not value.type:
            raise Fault(
                f"definition of SSA value '{group}#{number or 0}' has type '{value.type}'", offset
            ).note(f"previously used here with type '{earlier.type}'", earlier.offset)
        earlier.owner, earlier.index = value.owner, value.index
        return earlier

    def check_entry_argument(self, ref: Ref) -> None:
        if earlier := self.values.get(ref[0]):
            raise Fault(f"region entry argument '{ref[0]}' is already in use", ref[1]).note(
                "previously referenced here", earlier.offset
            )

    def add_argument(self, block: Block, ref: Ref, type_: Type) -> Value:
        if "#" in ref[0]:
            raise Fault("result number not allowed in argument list", ref[1], SYNTAX)
        argument = self.define(*ref, Value(type_, block, len(block.arguments)))
        block.arguments.append(argument)
        return argument

    def undefined_values(self) -> list[Value]:
        undefined = [value for value in self.values.values() if value.owner is None]
        return sorted(undefined, key=lambda value: value.offset)


def member_name(group: str, number: int) -> str:
    return f"{group}#{number}" if number else group
