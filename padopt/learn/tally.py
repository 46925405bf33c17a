"""How much of each dialect a pack lets us read and check."""

from typing import Any, NamedTuple

from padopt.learn.predicates import is_whole
from padopt.packs import registry_of
from padopt.packs.pack import Pack, versioned
from padopt.schema import UNKNOWN_SYNTAX


class Tally(NamedTuple):
    """`untranslated` counts the distinct constraints and rules of which some part is unknown."""

    dialect: str
    ops: int
    read_in_full: int
    in_cpp: int
    untranslated: int


def tallies(contents: dict[str, Any]) -> list[Tally]:
    registry = registry_of([Pack("the pack", versioned(contents))])
    rows = []
    for name, dialect in sorted(contents["dialects"].items()):
        ops = dialect.get("ops", {})
        definitions = [registry.op(f"{name}.{short}") for short in ops]
        in_cpp = sum(each is None or each.syntax is UNKNOWN_SYNTAX for each in definitions)
        unknown = set()
        for op in ops.values():
            keys = [
                row[1] for part in ("operands", "results", "attributes") for row in op.get(part, ())
            ]
            unknown |= {
                key for key in keys if not is_whole(contents["constraints"][key].get("test"))
            }
            unknown |= {str(rule) for rule in op.get("rules", ()) if not is_whole(rule)}
        rows.append(Tally(name, len(ops), len(ops) - in_cpp, in_cpp, len(unknown)))
    return rows
