"""The settings of parsing, verifying and printing."""

from typing import NamedTuple


class ParseOptions(NamedTuple):
    allow_unregistered_dialect: bool = False
    implicit_module: bool = True


class VerifyOptions(NamedTuple):
    allow_negative_padding: bool = False


class PrintOptions(NamedTuple):
    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False
    elide_elements_above: int | None = None
