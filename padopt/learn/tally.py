"""How much of each dialect a pack lets us read and check."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from padopt.learn.predicates import is_whole
from padopt.packs.configured import Configured, directives_in
from padopt.schema import UNKNOWN_SYNTAX, Registry
from padopt.syntax.formats.operations import Formatted


class Tally(NamedTuple):
    """`untranslated` counts the distinct constraints and rules of which some part is unknown."""

    dialect: str
    ops: int
    read_in_full: int
    read_in_part: int
    in_cpp: int
    untranslated: int


class Cost(NamedTuple):
    """A directive, or an op whose whole syntax is C++, with the uses and the ops that it costs."""

    what: str
    uses: int
    ops: list[str]


def costs(contents: dict[str, Any], registry: Registry, skimmed: Mapping[str, int]) -> list[Cost]:
    """The dearest first. `skimmed` counts the uses of ops in the project's IR, if it has any."""
    ops: dict[str, list[str]] = {}
    for prefix, dialect in contents["dialects"].items():
        for name in (f"{prefix}.{short}" for short in dialect.get("ops", ())):
            definition = registry.op(name)
            if (
                definition
                and definition.syntax is UNKNOWN_SYNTAX
                and (name in skimmed or not skimmed)
            ):
                syntax = definition.at_cursor
                gaps = syntax.format.gaps if isinstance(syntax, Formatted) else []
                directives = {gap for gap in gaps if gap.startswith("custom")}
                for what in sorted(directives) or [name]:
                    ops.setdefault(what, []).append(name)
    found = [
        Cost(what, sum(skimmed.get(n, 0) for n in names), names) for what, names in ops.items()
    ]
    return sorted(found, key=lambda cost: (-cost.uses, -len(cost.ops), cost.what))


def tallies(contents: dict[str, Any], registry: Registry) -> list[Tally]:
    rows = []
    for name, dialect in sorted(contents["dialects"].items()):
        ops = dialect.get("ops", {})
        definitions = [registry.op(f"{name}.{short}") for short in ops]
        unread = [each for each in definitions if each and each.syntax is UNKNOWN_SYNTAX]
        in_part = sum(each.at_cursor is not None for each in unread)
        in_cpp = len(unread) - in_part + len(dialect.get("names-only", ()))
        in_full, unknown = len(ops) - len(unread), set()
        for op in ops.values():
            keys = [
                row[1] for part in ("operands", "results", "attributes") for row in op.get(part, ())
            ]
            unknown |= {
                key for key in keys if not is_whole(contents["constraints"][key].get("test"))
            }
            unknown |= {str(rule) for rule in op.get("rules", ()) if not is_whole(rule)}
        rows.append(Tally(name, in_full + in_part + in_cpp, in_full, in_part, in_cpp, len(unknown)))
    return rows


def idle_entries(
    contents: dict[str, Any], registry: Registry, configured: Configured
) -> Iterator[str]:
    """A complaint about each entry of the configuration that applies to nothing."""
    ops: list[str] = []
    directives: set[str] = set()
    for prefix, dialect in contents["dialects"].items():
        ops += [f"{prefix}.{short}" for short in dialect.get("ops", ())]
        for section in ("ops", "types", "attributes"):
            for entry in dialect.get(section, {}).values():
                for name in directives_in(entry.get("format", "")):
                    directives |= {name, f"{prefix}.{name}"}
    idle = [
        ("formats", key, ops)
        for key in configured.formats
        if not (registry.op(key) or any(fnmatchcase(op, key) for op in ops))
    ]
    idle += [("directives", k, [*directives]) for k in configured.directives if k not in directives]
    for table, key, known in idle:
        guess = "".join(f"; did you mean '{each}'?" for each in get_close_matches(key, known, n=1))
        yield f"'{key}' in [{table}] applies to nothing{guess}"
