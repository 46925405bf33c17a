"""Stores what llvm-tblgen makes of the tests' dialect, so that they pass without it.

Only the records that the dialect refers to are kept, without the prose and code of MLIR's own.
"""

import json
import re
from pathlib import Path
from typing import Any

from padopt.learn.tblgen import evaluate, find_tblgen, installed_headers

SOURCE = Path(__file__).parent.parent / "tests" / "unit" / "packs" / "Inputs" / "Loom.td"
_CLASSES = ("Dialect", "Op", "TypeDef", "AttrDef", "EnumInfo")
_UNUSED = re.compile(
    r"!(locs|fields|name|anonymous)|description|methods|builders|dependentTraits|verify|allocator"
    r"|extra(Shared|Trait)\w+|extraClassOf|convertFromStorage|printable"
)


def _trimmed(value: Any, is_own: bool) -> Any:
    if isinstance(value, list):
        return [_trimmed(item, is_own) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: "..." if key in ("parser", "printer", "parameterParser") else _trimmed(item, is_own)
        for key, item in value.items()
        if item is not None
        and not _UNUSED.fullmatch(key)
        and (is_own or key != "extraClassDeclaration")
    }


def stored_json() -> str:
    tblgen = find_tblgen(None)
    records = json.loads(evaluate(tblgen, SOURCE, [installed_headers(tblgen)]))
    own = {c: [n for n in records["!instanceof"][c] if n.startswith("Loom_")] for c in _CLASSES}
    kept: dict[str, Any] = {"!instanceof": own}
    pending = [name for names in own.values() for name in names]
    while pending:
        if (name := pending.pop()) not in kept:
            kept[name] = _trimmed(records[name], name.startswith("Loom_"))
            pending += re.findall(r'"def": "([^"]+)"', json.dumps(kept[name]))
    lines = [f"{json.dumps(name)}: {json.dumps(kept[name])}" for name in sorted(kept)]
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    SOURCE.with_suffix(".tblgen.json").write_text(stored_json(), "utf-8")
