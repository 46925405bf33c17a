"""The table of rewrites. Each is a flag of the command, and its module is loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from padopt.options import VerifyOptions

if TYPE_CHECKING:
    from padopt.ir import Operation


class Rewrite(NamedTuple):
    flag: str
    """The flag's name, without dashes in front."""
    help: str
    function: str
    """`module:name` in this package. It takes `apply`'s arguments, and may raise `Fault`."""
    metavar: str | None = None
    """Set if the flag takes `=VALUE`. The function gets None when the value is left out."""

    def apply(self, module: "Operation", value: str | None, options: VerifyOptions) -> None:
        """Change the module in place."""
        module_name, _, name = self.function.partition(":")
        getattr(import_module(f"{__name__}.{module_name}"), name)(module, value, options)


REWRITES: tuple[Rewrite, ...] = ()
