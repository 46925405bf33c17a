"""The verifier. It knows no dialect: each op's definition says what to check."""

from padopt.ir import Operation
from padopt.options import VerifyOptions
from padopt.schema import Registry
from padopt.text.diagnostics import Diagnostic
from padopt.verify.walk import Verifier

__all__ = ["verify"]


def verify(root: Operation, registry: Registry, options: VerifyOptions) -> list[Diagnostic]:
    """The errors that mlir-opt reports: the first one in each function or module."""
    return Verifier(registry, options).run(root)
