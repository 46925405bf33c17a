"""Write docs/coverage.md from the registry and the tests. Run it after changing either.

python -m tools.write_coverage_page
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from padopt.dialects import built_in_registry

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "coverage.md"

_TEMPLATE = """\
<!-- Written by `python -m tools.write_coverage_page`. -->

# Coverage

padopt reads all of MLIR's core text: generic ops, regions and blocks, every builtin type and
attribute, aliases, locations and the `{{-# #-}}` section. It reads, prints and verifies the ops
below, as mlir-opt 22 does. Ops of other dialects are read in generic form with
`--allow-unregistered-dialect`, and are not verified.

## Ops

`padopt ops [DIALECT]` prints the same list. A dagger marks an op that mlir-opt 22 lacks.

| Dialect | Count | Ops |
|---|---|---|
{ops}

## Rules that are not checked

mlir-opt checks these, and padopt doesn't.

| Op | Rule |
|---|---|
| Any | Those that a dialect outside the table has for its types and attributes |
{unchecked}

## Deliberate differences

The lit files in `tests/roundtrip` and `tests/invalid` also run against mlir-opt 22, apart from
these, which hold the cases where padopt differs. The command's own differences are in
[its manual](command-line.md#where-the-command-differs-from-mlir-opts).

| Cases | Difference |
|---|---|
{differences}

## How this is tested

| Test | Fails when |
|---|---|
| `tests/unit/test_coverage.py` | An op has no round-trip case, or a message no invalid one |
| `tests/unit/test_roundtrip_files.py` | Output is not mlir-opt's, or doesn't read back |
| `tests/unit/test_grammar.py` | Lark's own parser builds another tree, or a conflict is new |
| `tests/unit/test_differential.py` | A short run of the fuzzer shows too many differences |

## Conformance

padopt is scored against mlir-opt 22.1.8's recorded answers on cases that aren't in this repository.
They derive from the tests of LLVM, IREE, torch-mlir, StableHLO, xDSL, buddy-mlir and tpp-mlir.

| Cases | What must hold | Pass |
|---|---|---|
| 4,926 valid | The custom form, the generic form, and that read back print alike | All |
| 3,674 with one editing slip | Refused, on mlir-opt's line | All |
| 2,401 of those, from verifiers and name resolution | The first error has mlir-opt's text | 2,400 |
| 2,227 with other upstream dialects | The linter has no `syntax` or `verifier` finding | All |
| 5,662 with other projects' dialects | Likewise; three are invalid in MLIR 22 | 5,659 |

## Agreement on editing slips

The fuzzer makes one editing slip in a case from the test files, and compares verdict, output and
the first error's line and text with mlir-opt 22's. It skips the files of deliberate differences,
and the text of syntax errors. `--wrap` first spreads each op over several lines.

    python -m tools.differential --count 50000 --seed 4104 tests/roundtrip tests/invalid

Of these 50,000 mutants, mlir-opt accepts 4,022, refuses 45,879 and crashes on 99. padopt crashes
on none, and differs on 122. The mutants of a seed change with the test files.

| Cause of the difference | Verdict | Output | Line | Text |
|---|---|---|---|---|
| Deliberate: the mutant has a `!quant.*` type | 4 | 2 | 30 | 18 |
| Deliberate: mlir-opt reads garbage | 0 | 0 | 0 | 14 |
| Deliberate: an old op name is read, such as a stray `call` | 1 | 0 | 13 | 0 |
| Deliberate: a type or attribute of another dialect | 2 | 0 | 0 | 0 |
| Other, in a case that was invalid before the slip | 1 | 0 | 23 | 11 |
| Other, in a case that was valid | 0 | 0 | 3 | 0 |

The one other verdict is on `bufferization.to_buffer` from a tensor of rank 0 to an unranked
memref, which only mlir-opt accepts.
"""


def _table(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows
    )


def _ops() -> Iterator[tuple[str, str, str]]:
    for dialect in built_in_registry().dialect_names:
        names = [
            f"`{op.name.partition('.')[2]}`" + "†" * bool(op.replaced_by)
            for op in built_in_registry().all_ops()
            if op.name.startswith(f"{dialect}.")
        ]
        yield dialect, str(len(names)), ", ".join(names)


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
    return _TEMPLATE.format(
        ops=_table(_ops()), unchecked=_table(_unchecked()), differences=_table(_differences())
    )


if __name__ == "__main__":
    PAGE.write_text(coverage_page(), encoding="utf-8", newline="\n")
