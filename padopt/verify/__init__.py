"""The verifier. It knows no dialect: each op's definition says what to check."""

from padopt.diagnostics import Diagnostic
from padopt.ir import Operation
from padopt.ir.definition import Registry
from padopt.options import VerifyOptions
from padopt.verify.walk import Verifier

__all__ = ["verify"]


def verify(root: Operation, registry: Registry, options: VerifyOptions) -> list[Diagnostic]:
    """The errors that mlir-opt reports: the first one in each function or module."""
    return Verifier(registry, options).run(root)
