"""The fewest edits that give an op's text other operands and attributes.

An entry of a dictionary, or a name, is changed where it stands. For the rest of a custom form, the
op is printed before and after the change, and the difference is carried over to its text.
"""

import re
from copy import copy
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from padopt.editing.names import name_edit
from padopt.ir import Attribute, Operation, Region, Value
from padopt.ir.attributes import UNIT
from padopt.ir.node import bare_or_quoted
from padopt.options import PrintOptions
from padopt.syntax.printer import Printer
from padopt.syntax.printer.aliases import BULK, AliasSpeller
from padopt.syntax.printer.value_names import ValueNames
from padopt.text.edits import Edit

_TOKEN = re.compile(
    r'//.*|"(?:[^"\\\n]|\\.)*+"|[%^](?:\d+|[\w$.-]+)(?:#\d+)?|-?[\w$.]+(?:(?<=\de)[+-]\d+)?|->|\S'
)
_REGION = "`"  # a whole region, as one token that MLIR has no use for
_KEY = re.compile(r'[A-Za-z_"]')
_PRINTED_LABEL = re.compile(r'"(?:[^"\\]|\\.)*+"|\^bb(\d+)')
_OPENING, _CLOSING = ("(", "[", "{", "<"), (")", "]", "}", ">")


class Change:
    """What one op is to become. An attribute of None is removed."""

    def __init__(self) -> None:
        self.operands: dict[int, Value] = {}
        self.attributes: dict[str, Attribute | None] = {}

    def applied_to(self, op: Operation) -> Operation:
        """A shallow copy."""
        twin = copy(op)
        twin.operands = [self.operands.get(i, value) for i, value in enumerate(op.operands)]
        merged = {**op.attributes, **self.attributes}
        kept = {name: value for name, value in merged.items() if value is not None}
        twin.attributes = {**(op.definition.defaults if op.definition else {}), **kept}
        return twin


class _Token(NamedTuple):
    text: str
    start: int
    end: int


def spelling_of(value: Value) -> str:
    """As an operand: the first of a group is `%r#0`, though `%r` would do."""
    op, name = value.defining_op, value.name or "%?"
    others = op.results[value.index + 1 : value.index + 2] if op else []
    return f"{name}#0" if others and others[0].name == f"{name}#1" else name


def respell(text: str, op: Operation, change: Change) -> list[Edit]:
    """Raises `ValueError` if the op's text can't say it."""
    tokens = _own_tokens(text, op)
    generic = text[op.offset] == '"'
    is_unread = op.opaque and not generic
    edits: list[Edit] = []
    rest = Change()
    for index, value in change.operands.items():
        if edit := _operand_edit(text, tokens, op, index, value, is_unread):
            edits.append(edit)
        else:
            rest.operands[index] = value
    dictionaries = _dictionaries(tokens)
    for name, attribute in change.attributes.items():
        if attribute is not None and attribute is op.attributes.get(name):
            continue
        is_plain = generic or not _has_own_spelling(op, name)
        if is_plain and (edit := _entry_edit(tokens, dictionaries, op, name, attribute)):
            edits.append(edit)
        elif attribute is not op.attributes.get(name):
            rest.attributes[name] = attribute
    if not (rest.operands or rest.attributes):
        return edits
    if is_unread:
        raise ValueError(f"the syntax of '{op.name}' is unknown; use replace() for this change")
    if not generic:
        _check_printable(op, rest)
    try:
        before, after = (
            _with_written_labels(_printed(each, generic), tokens, op)
            for each in (op, rest.applied_to(op))
        )
    except Exception as error:  # a printer counts on its op being valid, in any number of ways
        raise ValueError(f"'{op.name}' would not be valid after this change") from error
    return edits + _carried_over(tokens, before, after)


def _has_own_spelling(op: Operation, name: str) -> bool:
    """Whether the custom form's dictionary has the entry in other words, as `iterator_types`."""
    if op.opaque or not (op.definition and op.definition.is_inherent(name)):
        return False
    printed = _printed(op, generic=False) if name in op.attributes else ""
    return f"{name} = " in printed and f"{name} = {op.attributes[name]}" not in printed


def _with_written_labels(printed: str, written: list[_Token], op: Operation) -> str:
    labels = [token.text for token in written if token.text[0] == "^"]
    if len(labels) != len(op.successors):
        return printed
    return _PRINTED_LABEL.sub(lambda at: labels[int(at[1])] if at[1] else at[0], printed)


def _check_printable(op: Operation, change: Change) -> None:
    """A custom form can only be printed from attributes that meet their constraints."""
    for name, new in change.attributes.items():
        constraint = op.definition.attributes.get(name) if op.definition else None
        if constraint and new is None and not (constraint.optional or constraint.default):
            raise ValueError(f"'{op.name}' op requires attribute '{name}'")
        if constraint and new is not None and not constraint.allows(new):
            raise ValueError(f"'{op.name}' op {constraint.complaint(name)}")


def _tokens(text: str, start: int, end: int) -> list[_Token]:
    found = _TOKEN.finditer(text, start, end)
    return [_Token(each[0], *each.span()) for each in found if not each[0].startswith("//")]


def _own_tokens(text: str, op: Operation) -> list[_Token]:
    """From its name on."""
    tokens: list[_Token] = []
    position = op.offset
    for region in op.regions:
        inner = [
            e for block in region.blocks for e in block.operations if position <= e.start < e.end
        ]
        if inner:
            before = _tokens(text, position, inner[0].start)
            opening = _last_unclosed(before)
            closing = next(t for t in _TOKEN.finditer(text, inner[-1].end) if t[0] == "}")
            position = closing.end()
            tokens += [*before[:opening], _Token(_REGION, before[opening].start, position)]
    return tokens + _tokens(text, position, op.end)


def _last_unclosed(tokens: list[_Token]) -> int:
    braces: list[int] = []
    for index, token in enumerate(tokens):
        braces = (
            [*braces, index] if token.text == "{" else braces[:-1] if token.text == "}" else braces
        )
    return braces[-1]


def _operand_edit(
    text: str, tokens: list[_Token], op: Operation, index: int, new: Value, is_unread: bool
) -> Edit | None:
    old = op.operands[index]
    written = [token for token in tokens if token.text.removesuffix("#0") == old.name]
    is_plain = len(written) == op.operands.count(old) == 1 and new.type is old.type
    if not (is_plain or is_unread):
        return None
    if len(written) < op.operands.count(old):
        return None
    token = written[op.operands[:index].count(old)]
    return name_edit(text, token.start, token.end, spelling_of(new))


def _dictionaries(tokens: list[_Token]) -> dict[int, dict[str, range]]:
    """The tokens of each entry of each outermost dictionary, by the index of its `}`."""
    found: dict[int, dict[str, range]] = {}
    index = 0
    while index < len(tokens):
        index += 1
        if tokens[index - 1].text != "{" or _is_inside_a_value(tokens, index - 1):
            continue
        entries, first, depth = {}, index, 0
        while index < len(tokens) and depth >= 0:
            word = tokens[index].text
            is_comparison = (
                word in "<>" and tokens[index + 1 : index + 2] and tokens[index + 1].text == "="
            )
            depth += 0 if is_comparison else (word in _OPENING) - (word in _CLOSING)
            if depth < 0 or (depth == 0 and word == ","):
                is_entry = index == first + 1 or (index > first and tokens[first + 1].text == "=")
                if is_entry and _KEY.match(tokens[first].text):  # unlike the sizes in `{%n}`
                    entries[tokens[first].text.strip('"')] = range(first, index)
                first = index + 1
            index += 1
        found[index - 1] = entries
    return found


def _is_inside_a_value(tokens: list[_Token], brace: int) -> bool:
    """Such as a function argument's dictionary, or one in a dialect's attribute."""
    before = [token.text for token in tokens[:brace]]
    is_properties = before[-1:] == ["<"] and before[-2:-1] in ([")"], ["]"])
    depth = sum((word in _OPENING) - (word in _CLOSING) for word in before)
    return depth > is_properties


def _entry_edit(
    tokens: list[_Token],
    dictionaries: dict[int, dict[str, range]],
    op: Operation,
    name: str,
    new: Attribute | None,
) -> Edit | None:
    entry = bare_or_quoted(name) + ("" if new is UNIT else f" = {new}")
    for close, entries in dictionaries.items():
        if name not in entries:
            continue
        first, last = entries[name][0], entries[name][-1]
        if new is not None and new is not UNIT and last > first:
            return Edit(tokens[first + 2].start, tokens[last].end, str(new))
        if new is not None:
            return Edit(tokens[first].start, tokens[last].end, entry)
        if last + 1 < close:
            return Edit(tokens[first].start, tokens[last + 2].start, "")
        if tokens[first - 1].text == ",":
            return Edit(tokens[first - 2].end, tokens[last].end, "")
        return None if op.definition else Edit(tokens[first].start, tokens[last].end, "")
    is_plain = not (op.definition and op.definition.is_inherent(name)) and name not in op.attributes
    for close, entries in reversed(dictionaries.items()):
        is_properties = tokens[close + 1 : close + 2] and tokens[close + 1].text == ">"
        may_be_region = len(entries) == 1 and all(len(each) == 1 for each in entries.values())
        is_own = (op.opaque and not may_be_region) or entries.keys() <= op.attributes.keys()
        if new is not None and is_plain and entries and is_own and not is_properties:
            return Edit(tokens[close - 1].end, tokens[close - 1].end, f", {entry}")
    return None


class _AuthorsNames(ValueNames):
    def __init__(self, op: Operation) -> None:
        self.definitions = {op: "%"}
        self.blocks = {block: number for number, block in enumerate(op.successors)}

    def __missing__(self, value: Value) -> str:
        return spelling_of(value)


class _HeaderPrinter(Printer):
    def region(
        self,
        region: Region,
        arguments: bool = True,
        terminator: bool = True,
        empty_block: bool = False,
    ) -> str:
        ops = [op for block in region.blocks for op in block.operations]
        return _REGION if any(op.start < op.end for op in ops) else "{}"


def _printed(op: Operation, generic: bool) -> str:
    speller = AliasSpeller(False, None)
    printer = _HeaderPrinter(_AuthorsNames(op), speller, PrintOptions(generic), None)
    pieces = printer.operation(op).removeprefix("% = ").split(BULK)
    pieces[1::2] = [speller.bulk_data[int(index)].hex().upper() for index in pieces[1::2]]
    return "".join(pieces)


def _matches(ours: list[_Token], theirs: list[_Token]) -> dict[int, int]:
    matcher = SequenceMatcher(
        None, [t.text for t in ours], [t.text for t in theirs], autojunk=False
    )
    blocks = matcher.get_matching_blocks()
    return {a + step: b + step for a, b, size in blocks for step in range(size)}


def _carried_over(written: list[_Token], before: str, after: str) -> list[Edit]:
    """Between two tokens that all three texts share, a change replaces what is written."""
    old, new = _tokens(before, 0, len(before)), _tokens(after, 0, len(after))
    in_written, in_new = _matches(old, written) | {0: 0}, _matches(old, new)
    shared = [(i, in_written[i], in_new[i]) for i in sorted(in_written.keys() & in_new.keys())]
    shared.append((len(old), _end_before_location(written), len(new)))
    edits = []
    for (o1, w1, n1), (o2, w2, n2) in pairwise(shared):
        if [t.text for t in old[o1:o2]] == [t.text for t in new[n1:n2]]:
            continue
        replacement = after[new[n1].end : new[n2 - 1].end]
        if o2 == o1 + 1:  # an insertion, which goes after what only the author wrote, like `-> ()`
            w1 = w2 - 1
        start, end = written[w1].end, written[w2 - 1].end
        if replacement and start < end:
            start, replacement = written[w1 + 1].start, replacement.lstrip()
        edits.append(Edit(start, end, replacement))
    return edits


def _end_before_location(tokens: list[_Token]) -> int:
    """The printer leaves out a trailing `loc(...)`."""
    depth = 0
    for index in reversed(range(1, len(tokens))):
        depth += (tokens[index].text == ")") - (tokens[index].text == "(")
        if depth == 0:
            is_location = tokens[index].text == "(" and tokens[index - 1].text == "loc"
            return index - 1 if is_location else len(tokens)
    return len(tokens)
