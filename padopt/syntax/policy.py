"""What a reader does about trouble. This policy is mlir-opt's; the linter's is in `recovery/`."""

from padopt.ir import Operation, Region
from padopt.ir.node import Node
from padopt.schema import OpDef
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Fault


class Doubt(Exception):
    """An op needs to look inside something that we carry as text, so we can't read it."""


class Lacking(Fault):
    """The text may be right, but only C++ could read it."""


class Policy:
    is_lenient = False
    """Whether a value may be of unknown type, and an op have a name that MLIR has moved."""

    def doubts(self, node: object) -> bool:
        """Whether `node` might be of any kind, so that no error may rest on its kind."""
        return False

    def give_up(self) -> None:
        """The op can't be read for want of knowledge. Returning makes that an error."""

    def stuck(self, fault: Fault) -> Fault:
        """Sees each fault about a token that doesn't fit the syntax."""
        return fault

    def expect_defined(self, ref: Ref) -> None:
        """An operand whose type only C++ knows."""

    def undefined_alias(self, name: str, fault: Fault) -> Node:
        raise fault

    def may_redefine_aliases(self) -> bool:
        return False

    def after_alias(self, name: str) -> None:
        """It has just been defined."""

    def may_remember(self, op: Operation | None = None) -> bool:
        """Whether what was just read, or this op, can stand for later copies of its text."""
        return True

    def op_named(self, name: str, offset: int) -> OpDef | None:
        """The op that a name means here, if that isn't the usual one."""
        return None

    def region(self, offset: int) -> tuple[Region, int] | None:
        """The region at `offset` and its end, unless the grammar is to read it."""
        return None
