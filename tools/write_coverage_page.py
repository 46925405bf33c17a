"""Write docs/coverage.md from its template, the registry and the tests, after any of them changes.

python -m tools.write_coverage_page
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from padopt.dialects import built_in_registry

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "coverage.md"

_TEMPLATE = ROOT / "tools" / "coverage_page.md"
_JAX_DIALECTS = ("chlo", "sdy", "stablehlo")
_WITHOUT_HEIR = ("linalg.padded_view", "linalg.range")


def _table(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows
    )


def _ops() -> Iterator[tuple[str, str]]:
    counts = Counter(name.partition(".")[0] for name in built_in_registry().op_names())
    for owner, is_for_jax in (("MLIR's", False), ("What JAX exports", True)):
        names = [name for name in sorted(counts) if (name in _JAX_DIALECTS) == is_for_jax]
        yield owner, ", ".join(f"{name} {counts[name]}" for name in names)


def _lacked() -> str:
    ops = [op for op in built_in_registry().all_ops() if op.replaced_by or op.name in _WITHOUT_HEIR]
    *others, last = sorted(f"`{op.name}`" for op in ops)
    return f"{', '.join(others)} and {last}"


def _unchecked() -> Iterator[tuple[str, str]]:
    names_by_rule: dict[str, list[str]] = {}
    for op in built_in_registry().all_ops():
        for rule in op.unchecked:
            names_by_rule.setdefault(rule, []).append(f"`{op.name}`")
    for rule, names in names_by_rule.items():
        yield ", ".join(names), rule[0].upper() + rule[1:]


def _differences() -> Iterator[tuple[str, str]]:
    for folder in ("roundtrip", "invalid"):
        for path in sorted((ROOT / "tests" / folder).rglob("*.mlir")):
            name = path.relative_to(ROOT / "tests").as_posix()
            for reason in re.findall(r"(?m)^// DIFFERS: *(\S.*)", path.read_text("latin-1")):
                yield f"[{name}](../tests/{name})", reason.rstrip(".")


def coverage_page() -> str:
    return _TEMPLATE.read_text("utf-8").format(
        total=len(list(built_in_registry().op_names())),
        lacked=_lacked(),
        ops=_table(_ops()),
        unchecked=_table(_unchecked()),
        differences=_table(_differences()),
    )


if __name__ == "__main__":
    PAGE.write_text(coverage_page(), encoding="utf-8", newline="\n")
