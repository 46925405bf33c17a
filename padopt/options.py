"""The settings of parsing, verifying and printing."""

from padopt.text.records import Record


class ParseOptions(Record):
    allow_unregistered_dialect: bool = False
    implicit_module: bool = True


class VerifyOptions(Record):
    allow_negative_padding: bool = False


class PrintOptions(Record):
    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False
    elide_elements_above: int | None = None
