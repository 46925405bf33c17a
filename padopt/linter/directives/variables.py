"""FileCheck variables that are used where they have no value."""

import re
from collections.abc import Iterator
from itertools import islice

from padopt.project.lit import FileCheckRun
from padopt.project.lit.filecheck import directives, patterns
from padopt.text.records import Record
from padopt.text.spans import Span
from padopt.text.spelling import is_one_slip

# In `[[[X]]]`, the first bracket is plain text.
_BLOCK = re.compile(
    r"""\{\{.{0,2000}?\}\}
      | \[\[(?!\[) (?: (?P<name>\$?[A-Za-z_]\w*+) (?: \]\] | (?P<regex>:) )
                     | \# (?:\s*+%[^,\]]*+,)? (?:\s*+(?P<number>\$?\w++)\s*+:)?
                       (?P<sum>[^\[\]]*+) \]\] )
    """,
    re.ASCII | re.VERBOSE,
)
_REGEX_END = re.compile(r"(?:[^\[\]\\]++|\\.|\[(?:[^\[\]\\]++|\\.|\[[^\]]*+\])*+\])*+\]\]")
_find_names = re.compile(r"\[\[(#|\$?\w++)(:?)", re.ASCII).findall
_OPERAND = re.compile(r"(?<![\w@$%])\$?[A-Za-z_]\w*+(?!\s*\()", re.ASCII)
_MOST_GUESSES = 200


class Undefined(Record):
    """`forgotten` is an earlier definition, which a label has put out of scope."""

    name: str
    span: Span
    forgotten: int | None
    meant: str | None


def undefined_variables(text: str, run: FileCheckRun) -> Iterator[Undefined]:
    if text.find("[[", *run.check_file) < 0:
        return
    if not run.options.has_scopes and _defines_before_use(text, run):
        return
    defined = set(run.options.variables)
    last_definitions: dict[str, int] = {}
    # A `-NOT` is tried only once the check after it has matched, and may use what that captures.
    waiting: list[tuple[str, Span]] = []

    def missing(uses: list[tuple[str, Span]]) -> Iterator[Undefined]:
        for name, span in uses:
            if name not in defined:
                recent = islice(reversed(last_definitions), _MOST_GUESSES)
                near = (other for other in recent if other in defined and is_one_slip(name, other))
                yield Undefined(name, span, last_definitions.get(name), next(near, None))
                defined.add(name)  # once is enough

    for _, suffix, pattern, is_literal in directives(text, run.check_file, run.options):
        for name, span, is_definition in () if is_literal else variables_in(text, pattern):
            if suffix == "NOT":
                waiting += [] if is_definition else [(name, span)]
                if is_definition and text.count(f"[[{name}]]", *pattern):
                    defined.add(name)  # for its own pattern
            elif is_definition:
                defined.add(name)
                last_definitions[name] = span.start
            elif name not in defined:
                yield from missing([(name, span)])
        if waiting and suffix not in ("NOT", "DAG"):
            yield from missing(waiting)
            waiting = []
        if suffix == "LABEL" and run.options.has_scopes:
            defined = {name for name in defined if name.startswith("$")}
    yield from missing(waiting)


def _defines_before_use(text: str, run: FileCheckRun) -> bool:
    """A quick look, which spares nearly every test the careful one."""
    found = patterns(text, run.check_file, run.options)
    names = _find_names("\n".join([pattern for suffix, pattern in found if suffix != "NOT"]))
    if not all(colon or name.isdigit() for name, colon in dict(reversed(names)).items()):
        return False
    if not any(suffix == "NOT" and "[[" in pattern for suffix, pattern in found):
        return True
    everywhere = _find_names("\n".join([pattern for _, pattern in found]))
    first = dict(reversed(everywhere))
    return all(first.values()) and first.keys() == dict(names).keys()


def variables_in(text: str, pattern: Span) -> Iterator[tuple[str, Span, bool]]:
    """Each name in a pattern, and whether it is being defined."""
    position, end = pattern
    while block := _BLOCK.search(text, position, end):
        position = block.end()
        if block["name"]:
            yield block["name"], Span(*block.span("name")), bool(block["regex"])
            if block["regex"] and (closed := _REGEX_END.match(text, position, end)):
                position = closed.end()
        elif block["sum"] is not None:
            for operand in _OPERAND.finditer(text, *block.span("sum")):
                yield operand[0], Span(*operand.span()), False
            if block["number"]:
                yield block["number"], Span(*block.span("number")), True
