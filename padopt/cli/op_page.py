"""The description of one op, for `padopt ops`."""

import re
from collections.abc import Iterator, Mapping

from padopt.schema import AttrConstraint, Form, Handwritten, OpDef
from padopt.schema.constraints import OPTIONAL
from padopt.schema.op import ANY_NUMBER
from padopt.syntax.formats.enums import Enum, IntegerEnum
from padopt.syntax.formats.nodes import Stripped
from padopt.syntax.lalr.tables import grammar_folder, read_grammar
from padopt.text.source import to_readable
from padopt.text.spelling import counted

_RULE = re.compile(r"(?m)^[?!]?([a-z_]\w*)(?:\.\d+)?:(.*(?:\n[ \t]+\S.*)*)")
_TOKEN = re.compile(r'//.*|-> *\w+|("(?:[^"\\]|\\.)*"|\w+|[\s\S])')
_SELF_EVIDENT = re.compile(
    r"[A-Z_].*|values|types|(?:result_|non_function_|shaped_)?types?|attribute|dictionary|region"
    r"|trailing_location|affine_(?:map|set|expr)\w*"
)


def describe(row: OpDef, can_run: bool) -> Iterator[str]:
    yield f"{row.name}: {'can' if can_run else 'cannot'} run"
    if row.replaced_by:
        yield f"MLIR has replaced it by {row.replaced_by}."
    for title, values in (("Operands", row.operands), ("Results", row.results)):
        summaries = {
            name: each.summary + " (optional)" * (each.arity == OPTIONAL)
            for name, each in values.items()
        }
        yield from _section(title, summaries)
    yield from _section("Attributes", {n: _attribute(each) for n, each in row.attributes.items()})
    blocks = {
        name: "any number of blocks" if count == ANY_NUMBER else counted(count, "block")
        for name, count in row.regions.items()
    }
    yield from _section("Regions", blocks)
    yield from _section("Successors", dict.fromkeys(row.successors, ""))
    yield from ("", "Format:", *[f"  {to_readable(line)}" for line in _format(row)])


def _section(title: str, rows: Mapping[str, str]) -> Iterator[str]:
    yield from ("", f"{title}:") if rows else ()
    for name, summary in rows.items():
        yield to_readable(f"  {name:{max(map(len, rows))}}  {summary}".rstrip())


def _attribute(constraint: AttrConstraint) -> str:
    syntax, summary = constraint.syntax, constraint.summary
    parts = [*syntax.definition.parameters.values()] if isinstance(syntax, Stripped) else []
    enum = syntax.enum if isinstance(syntax, IntegerEnum) else parts[0] if len(parts) == 1 else None
    if isinstance(enum, Enum):
        summary = " | ".join(enum.cases)
    if usual := constraint.default or constraint.implied:
        return f"{summary} (by default {usual})"
    return summary + " (optional)" * constraint.optional


def _format(row: OpDef) -> list[str]:
    if isinstance(row.syntax, Form):
        return _rules(row.syntax.terminal, row.name)
    if isinstance(row.syntax, str):
        return [" ".join(row.syntax.split())]
    if isinstance(row.syntax, Handwritten) and not row.learned:
        return [" ".join((row.syntax.read.__doc__ or "").split())]
    return ["generic form only" if row.syntax is None else "written in C++"]


def _rules(terminal: str, name: str) -> list[str]:
    """The op's rule in the grammar, and then those that it names, short of the common ones."""
    found = _RULE.findall(read_grammar(grammar_folder()))
    rules = {rule: [each for each in _TOKEN.findall(body) if each] for rule, body in found}
    shown = [rule for rule, tokens in rules.items() if terminal in tokens]
    while outer := [r for r in rules if r not in shown and set(shown) & set(rules[r][:2])]:
        shown[:0] = outer  # the name stands in a rule for the op's header
    for rule in shown:
        named = dict.fromkeys(rules[rule])
        shown += [
            each
            for each in named
            if each in rules and each not in shown and not _SELF_EVIDENT.fullmatch(each)
        ]
    bodies = [" ".join("".join(rules[rule]).split()) for rule in shown]
    return [
        f"{rule}: {body}".replace(terminal, f'"{name}"')
        for rule, body in zip(shown, bodies, strict=True)
    ]
