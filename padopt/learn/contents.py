"""The sections of a pack, from the records that were found."""

from collections.abc import Container
from typing import Any

from padopt.learn.catalogue import Catalogue
from padopt.learn.operations import OpEntry
from padopt.learn.tblgen import Record
from padopt.learn.values import Entry, Values, without_blanks


def contents_of(
    catalogue: Catalogue, in_doubt: set[str], upstream: Container[str]
) -> dict[str, Any]:
    """`in_doubt` names the dialects' records that may have more than was found.

    Of MLIR's own dialects, only those in `upstream` are wanted.
    """
    values = Values(catalogue)
    dialects: dict[str, Entry] = {}

    def section(dialect: Record, name: str) -> Entry:
        if dialect["name"] not in dialects:
            is_upstream = dialect["name"] in upstream
            is_whole = (is_upstream or catalogue.is_own(dialect)) and dialect.name not in in_doubt
            dialects[dialect["name"]] = without_blanks(incomplete=_gaps(dialect, is_whole))
        entries: Entry = dialects[dialect["name"]].setdefault(name, {})
        return entries

    def is_wanted(record: Record, dialect: Record) -> bool:
        return catalogue.is_own(record) or dialect["name"] in upstream

    for op in catalogue.ops.values():
        if is_wanted(op, op["opDialect"]):
            ops = section(op["opDialect"], "ops")
            if catalogue.is_sound(op):
                ops[op["opName"]] = OpEntry(op, values).entry()
            else:
                dialect = dialects[op["opDialect"]["name"]]
                dialect["names-only"] = sorted([*dialect.get("names-only", ()), op["opName"]])
    for name, nodes in (("types", catalogue.types), ("attributes", catalogue.attributes)):
        for node in nodes.values():
            if is_wanted(node, node["dialect"]):
                entry = values.node(node) if catalogue.is_sound(node) else {}
                section(node["dialect"], name)[node["mnemonic"]] = entry
    for name, entry in dialects.items():
        if "op" in entry.get("incomplete", ()) and catalogue.dialects[name].name not in in_doubt:
            entry.update(without_blanks(whole_groups=_own_groups(catalogue, name)))
        gaps = {noun for noun in ("op", "type", "attribute") if f"{noun}s" not in entry}
        entry.update(without_blanks(incomplete=sorted(gaps.union(entry.get("incomplete", ())))))
    return {"constraints": values.constraints, "dialects": dialects, "enums": values.enums}


def _own_groups(catalogue: Catalogue, dialect: str) -> list[str]:
    """A project adds to another's dialect under a prefix of its own, as in `transform.my.op`."""
    ops = [op for op in catalogue.ops.values() if op["opDialect"]["name"] == dialect]
    if catalogue.is_own(catalogue.dialects[dialect]):
        return []
    groups = {op["opName"].rpartition(".")[0] for op in ops}
    others = [op["opName"] for op in ops if not catalogue.is_own(op)]
    return sorted(g for g in groups if g and not any(n.startswith(f"{g}.") for n in others))


def _gaps(dialect: Record, is_whole: bool) -> list[str]:
    """What the dialect may have more of than the pack holds."""
    is_extended = "Extension" in dialect.text("extraClassDeclaration")
    is_scratch = dialect["name"] == "test"  # where every project's tests make up their ops
    is_open = not is_whole or is_scratch or dialect["isExtensible"] or is_extended
    gaps = {
        "op": is_open,
        "type": is_open or not dialect["useDefaultTypePrinterParser"],
        "attribute": is_open or not dialect["useDefaultAttributePrinterParser"],
    }
    return [noun for noun, has_gap in gaps.items() if has_gap]
