"""The table of kernels for ops whose row has no meaning. Each dialect's is loaded on first use."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from padopt.ir import Operation, Value

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

Env = dict[Value, Any]
"""The values of one call. The verifier has established the kind of each: most are an `Array`."""

Action = Callable[["Machine", Env], None]
"""Runs one op, and puts its results in the `Env`."""

F = TypeVar("F", bound=Callable[..., Any])


class Kernel(NamedTuple):
    """`lanewise` if it can run for many iterations at once.

    One that `borrows` keeps no reference to a tensor operand, not even a view.
    """

    build: Callable[[Operation], Action]
    lanewise: bool = False
    borrows: bool = False


_KERNELS: dict[str, Kernel] = {}


def kernel_for(name: str) -> Kernel | None:
    module = f"padopt.execute.ops.{name.partition('.')[0]}"
    if name not in _KERNELS and find_spec(module):
        import_module(module)
    return _KERNELS.get(name)


def builds(*names: str, lanewise: bool = False, borrows: bool = False) -> Callable[[F], F]:
    """Registers a function that reads an op once, and returns its `Action`."""

    def register(build: F) -> F:
        _KERNELS.update(dict.fromkeys(names, Kernel(build, lanewise, borrows)))
        return build

    return register


def kernel(*names: str, lanewise: bool = False, borrows: bool = False) -> Callable[[F], F]:
    """Registers `run(m, op, *operands)`, which returns the result, or a list of all results."""

    def register(run: F) -> F:
        builds(*names, lanewise=lanewise, borrows=borrows)(partial(_action, run))
        return run

    return register


def _action(run: Callable[..., Any], op: Operation) -> Action:
    operands, results = op.operands, op.results

    def action(m: "Machine", env: Env) -> None:
        found = run(m, op, *[env[operand] for operand in operands])
        if type(found) is list:
            env.update(zip(results, found, strict=True))
        elif results:
            env[results[0]] = found

    return action
