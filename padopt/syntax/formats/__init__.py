"""MLIR's `assemblyFormat` language: one string both reads and prints an op, type or attribute.

language     the string, as a tree
operations   compiles an op's format, on the op's first use, from `parts` and `groups`
inference    the types that an op's format leaves out
nodes        `TypeDef` and `AttrDef`, and their formats
values       the syntax of one attribute or parameter; `enums` has that of keywords
directives   `custom<Name>(...)`
gaps         matches text against a format of which some parts are C++
"""

from padopt.schema import Handwritten, OpDef


def compiled_syntax(definition: OpDef) -> Handwritten | None:
    """The reader and printer of an op that has a format string."""
    if definition.at_cursor is None and isinstance(definition.syntax, str):
        from padopt.syntax.formats.operations import compile_format

        definition.at_cursor = compile_format(definition, definition.syntax)
    return definition.at_cursor
