"""The driver runs the grammar as Lark does, no conflict goes unnoticed, and a format agrees."""

from contextlib import suppress
from copy import copy
from types import SimpleNamespace

import pytest
from harness import TESTS, lit_files, short_name
from harness.parsing import chunks_of
from harness.stock_lark import NoParse, stock_lark

from padopt.dialects import built_in_registry
from padopt.options import PrintOptions, VerifyOptions
from padopt.schema import Form, Registry
from padopt.syntax.lalr import driver
from padopt.syntax.lalr.automaton import Automaton
from padopt.syntax.lalr.tables import load_tables
from padopt.syntax.parser import parse_chunk
from padopt.syntax.policy import Policy
from padopt.syntax.printer import print_op
from padopt.syntax.reader import Reader
from padopt.syntax.scopes import Scopes
from padopt.text.diagnostics import Fault
from padopt.verify import verify

# The rule that could end, and the token that is shifted instead. mlir-opt reads each the same way.
AUDITED_CONFLICTS = {
    # A linalg op without `ins` and `outs`: `{` starts the dictionary that may stand before them.
    ("operand_lists", "{"),
}


@pytest.fixture(scope="module")
def tree_automaton():
    def find_action(rule):
        return lambda _, *children: (rule, list(children))

    return Automaton(load_tables(), find_action, {})


class RecordingReader(Reader):
    def open_op(self, definition, name, offset, is_old):
        terminal, op, end = super().open_op(definition, name, offset, is_old)
        self.ends[offset] = end
        return terminal, op, end


def op_terminals(chunk, options):
    """Lark can't see into an op that is read at a cursor, so a real parse says where it ends."""
    reader = RecordingReader(chunk, built_in_registry(), options, Scopes(), Policy())
    reader.ends, reader.repeats, reader.repeated_ops = {}, None, lambda offset: None
    with suppress(Fault):
        reader.parse("start", chunk.start)

    def op_terminal(name, offset):
        for reader.scopes.scope.default_dialect in ("func", "builtin"):
            definition, _ = reader.resolve_op_name(name, offset)
            if definition and isinstance(definition.syntax, Form):
                return definition.syntax.terminal, offset + len(name)
        if offset in reader.ends:
            return "FORMAT_OP", reader.ends[offset]
        raise NoParse(offset)

    return op_terminal


def drive(automaton, chunk, op_terminal):
    def open_custom_op(name, offset):
        terminal, end = op_terminal(name, offset)
        return terminal, name, end

    client = SimpleNamespace(
        text=chunk.buffer,
        open_custom_op=open_custom_op,
        shortcut=lambda rule, offset: None,
        repeated_ops=lambda offset: None,
        op_name=lambda: "",
        stuck=lambda fault: fault,
    )
    return driver.run(automaton, client, "start", chunk.start)[0]


def tree_or_none(parse, *arguments):
    try:
        return parse(*arguments)
    except (Fault, NoParse):
        return None


@pytest.mark.parametrize("path", lit_files("roundtrip") + lit_files("invalid"), ids=short_name)
def test_the_driver_builds_the_tree_that_lark_builds(tree_automaton, path):
    for chunk, options in chunks_of(path):
        op_terminal = op_terminals(chunk, options)
        ours = tree_or_none(drive, tree_automaton, chunk, op_terminal)
        larks = tree_or_none(stock_lark().parse, chunk.buffer, chunk.start, op_terminal)
        assert ours == larks, f"the case at line {chunk.source.position(chunk.start)[0]}"
        assert ours or "invalid" in path.parts


def test_every_shift_reduce_conflict_has_been_audited():
    assert set(stock_lark().conflicts()) == AUDITED_CONFLICTS


PAD_FORMAT = """
    $source (`nofold` $nofold^)?
    `low` `` custom<DynamicIndexList>($low, $static_low)
    `high` `` custom<DynamicIndexList>($high, $static_high)
    $region attr-dict `:` type($source) `to` type($result)
"""


@pytest.fixture(scope="module")
def pad_by_format():
    """The built-in dialects, but with a format string for `tensor.pad`."""
    ours = built_in_registry()
    tensor = copy(ours.dialect("tensor"))
    tensor.ops = {**tensor.ops, "tensor.pad": ours.op("tensor.pad").changed(syntax=PAD_FORMAT)}
    return Registry(
        ours.dialect_names,
        lambda name: tensor if name == "tensor" else ours.dialect(name),
        ours.legacy,
    )


def both_forms_or_error(chunk, registry, options):
    try:
        module = parse_chunk(chunk, registry, options)
    except Fault as fault:
        return chunk.source.position(fault.diagnostic.offset)[0]
    if errors := verify(module, registry, VerifyOptions()):
        return [(error.offset, error.message) for error in errors]
    return [print_op(module, PrintOptions(form, True), chunk.source) for form in (True, False)]


@pytest.mark.parametrize("folder", ["roundtrip", "invalid"])
def test_a_pad_is_the_same_by_its_rule_and_by_a_format(pad_by_format, folder):
    for chunk, options in chunks_of(TESTS / folder / "tensor-pad.mlir"):
        by_rule = both_forms_or_error(chunk, built_in_registry(), options)
        assert both_forms_or_error(chunk, pad_by_format, options) == by_rule
        assert folder == "invalid" or '"tensor.pad"(' in by_rule[0]
    assert pad_by_format.op("tensor.pad").at_cursor, "the format was never compiled"
    assert isinstance(built_in_registry().op("tensor.pad").syntax, Form)
