"""The linter.

    discovery (paths, config) -> runner (cache) -> workers -> jobs (one file) -> checker -> formats

The checker finds a file's snippets, reads each tolerantly, and hands the result to the rules.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _CallablePackage(ModuleType):
    """Once it is imported, this package takes the place of the library's function `padopt.lint`."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return import_module("padopt.library").lint(*arguments, **options)


sys.modules[__name__].__class__ = _CallablePackage
