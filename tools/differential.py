"""A differential fuzzer: makes editing slips in test files and compares padopt with mlir-opt.

python tools/differential.py --each 20 --seed 1 tests/roundtrip/tensor*.mlir
"""

import os
import re
import resource
import subprocess
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import unified_diff
from itertools import accumulate
from pathlib import Path
from random import Random
from shutil import which
from typing import NamedTuple

import click

ROOT = Path(__file__).resolve().parent.parent
if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))

from tools.mutations import mutate, wrap_lines  # noqa: E402

ORACLE = ["mlir-opt-22", "--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"]
PADOPT = [sys.executable, "-m", "padopt", "--allow-negative-padding"]
KINDS = ("crash", "accepts", "rejects", "output", "line", "text")
"""From worst to mildest: what padopt does that mlir-opt doesn't, or what differs between them."""

_MARKER = "// -----\n"
_BATCH = 200
_SECONDS = 60
_MEMORY = 4 << 30
_ERROR = re.compile(r"(?m)^<stdin>:(\d+):\d+: error: (.*)")
# padopt's syntax errors go on after mlir-opt's text, so only other errors are compared by text.
_WORDED = re.compile(
    r"'[\w.]+' op |use of |redefinition |operand #|reference to |block with no |empty block"
)


class Case(NamedTuple):
    origin: str
    text: str


class Outcome(NamedTuple):
    output: str = ""
    line: int = 0
    """Of the first error, within the case; 0 if there is none."""
    message: str = ""
    crashed: bool = False

    def __str__(self) -> str:
        if self.crashed:
            return f"crashed: {self.message}"
        return "accepted" if self.output else f"line {self.line}: {self.message}"


class Difference(NamedTuple):
    kind: str
    case: Case
    mutant: str
    theirs: Outcome
    ours: Outcome


def read_cases(paths: Iterable[Path]) -> list[Case]:
    """The chunks of the files that are meant to agree with mlir-opt, without comments."""
    cases = []
    for path in paths:
        text = path.read_text("latin-1")
        if "// DIFFERS:" in text or "// ORACLE: jaxlib" in text:
            continue
        for chunk in text.split(_MARKER.strip()):
            code = re.sub(r'("(?:[^"\\\n]|\\.)*")|//.*', r"\1", chunk)
            if lines := [line.rstrip() + "\n" for line in code.split("\n") if line.strip()]:
                cases.append(Case(path.name, "".join(lines)))
    return cases


def run_batch(tool: Sequence[str], texts: Sequence[str]) -> list[Outcome]:
    """One outcome per text. A batch that crashes or hangs is halved to find the culprit."""
    try:
        run = subprocess.run(
            [*tool, "--split-input-file", "--allow-unregistered-dialect"],
            input=_MARKER.join(texts),
            capture_output=True,
            encoding="latin-1",
            cwd=ROOT,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        crash = "timed out"
    else:
        outputs = run.stdout.split(_MARKER)
        if run.returncode in (0, 1) and len(outputs) == len(texts):
            return _outcomes(texts, outputs, run.stderr)
        crash = run.stderr.partition("\n")[0] or f"status {run.returncode}"
    if len(texts) == 1:
        return [Outcome(message=crash, crashed=True)]
    half = len(texts) // 2
    return run_batch(tool, texts[:half]) + run_batch(tool, texts[half:])


def _outcomes(texts: Sequence[str], outputs: list[str], errors: str) -> list[Outcome]:
    starts = [0, *accumulate(text.count("\n") + 1 for text in texts[:-1])]
    first_errors: dict[int, tuple[int, str]] = {}
    for line, message in _ERROR.findall(errors):
        if index := bisect_right(starts, int(line) - 1):
            first_errors.setdefault(index - 1, (int(line) - starts[index - 1], message.rstrip()))
    return [Outcome(out, *first_errors.get(i, (0, ""))) for i, out in enumerate(outputs)]


def compare(theirs: Outcome, ours: Outcome) -> str | None:
    """The kind of difference, if any. Where mlir-opt crashes or gives no line, that isn't one."""
    if ours.crashed:
        return "crash"
    if theirs.crashed:
        return None
    if bool(ours.output) != bool(theirs.output):
        return "accepts" if ours.output else "rejects"
    if ours.output:
        return "output" if ours.output != theirs.output else None
    if theirs.line and ours.line != theirs.line:
        return "line"
    return "text" if _WORDED.match(theirs.message) and ours.message != theirs.message else None


def mutants_of(cases: Iterable[Case], each: int, seed: int) -> dict[str, Case]:
    """Up to `each` of every case. They depend on its text and the seed, and on no other case."""
    mutants: dict[str, Case] = {}
    for case in cases:
        random = Random(f"{seed}\n{case.text}")
        for _ in range(each):
            mutants.setdefault(mutate(case.text, random), case)
    return mutants


def find_differences(
    mutants: dict[str, Case], jobs: int = 1
) -> tuple[list[Difference], Counter[str]]:
    """The differences, and a tally of mlir-opt's verdicts."""
    texts = list(mutants)
    batches = [texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH)]

    def run_both(batch: list[str]) -> list[tuple[str, Outcome, Outcome]]:
        return list(zip(batch, run_batch(ORACLE, batch), run_batch(PADOPT, batch), strict=True))

    differences = []
    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(jobs) as pool:
        for results in pool.map(run_both, batches):
            for text, theirs, ours in results:
                tally["crash" if theirs.crashed else "valid" if theirs.output else "invalid"] += 1
                if kind := compare(theirs, ours):
                    differences.append(Difference(kind, mutants[text], text, theirs, ours))
    return differences, tally


def group(differences: Iterable[Difference]) -> list[list[Difference]]:
    """Differences whose messages are alike but for names and numbers; worst and commonest first."""
    groups = defaultdict(list)
    for each in sorted(differences, key=lambda each: len(each.mutant)):
        message = (each.ours if each.kind in ("crash", "rejects") else each.theirs).message
        shape = re.sub(r"'[^']*'|\"[^\"]*\"|%\w+|-?\d+", "_", message)[:80]
        groups[each.kind, shape or each.case.origin].append(each)
    return sorted(groups.values(), key=lambda alike: (KINDS.index(alike[0].kind), -len(alike)))


def describe(alike: list[Difference], whole: bool = False) -> str:
    """A group, by its shortest mutant."""
    kind, case, mutant, theirs, ours = alike[0]
    lines = [f"[{kind}] {len(alike)} x, such as in {case.origin}"]
    if whole:
        lines += [f"  {number:3} {line}" for number, line in enumerate(mutant.splitlines(), 1)]
    else:
        lines += _changed_lines(case.text, mutant, "  was:      ", "  now:      ")
    if kind == "output":
        lines += _changed_lines(theirs.output, ours.output, "  mlir-opt: ", "  padopt:   ")
    else:
        lines += [f"  mlir-opt: {theirs}", f"  padopt:   {ours}"]
    return "\n".join(line[:400] for line in lines)


def _changed_lines(old: str, new: str, old_label: str, new_label: str) -> list[str]:
    changes = list(unified_diff(old.splitlines(), new.splitlines(), n=0))[2:]
    return [
        *[old_label + line[1:].strip() for line in changes if line[0] == "-"][:2],
        *[new_label + line[1:].strip() for line in changes if line[0] == "+"][:2],
    ]


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--each", default=5, show_default=True, help="Mutants to try of each case.")
@click.option("--seed", default=0, show_default=True)
@click.option("--jobs", default=1, show_default=True, help="Batches to run at once.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS), help="Show only these.")
@click.option("--show", default=20, show_default=True, help="Groups of differences to show.")
@click.option("--wrap", is_flag=True, help="Spread each op over several lines first.")
@click.option("--whole", is_flag=True, help="Show each group's whole mutant.")
def main(
    paths: tuple[Path, ...],
    each: int,
    seed: int,
    jobs: int,
    kinds: tuple[str, ...],
    show: int,
    wrap: bool,
    whole: bool,
) -> None:
    """Compare padopt with mlir-opt-22 on mutants of PATHS (default: tests/roundtrip)."""
    if not which(ORACLE[0]):
        raise click.ClickException(f"{ORACLE[0]} is not installed")
    files = [
        file
        for path in paths or [ROOT / "tests" / "roundtrip"]
        for file in (sorted(path.rglob("*.mlir")) if path.is_dir() else [path])
    ]
    if not (cases := read_cases(files)):
        raise click.ClickException("found no file without a DIFFERS mark to mutate")
    if wrap:
        cases = [Case(origin, wrap_lines(text)) for origin, text in cases]
    # Some mutants make mlir-opt allocate without end, or crash it; children inherit these limits.
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    differences, tally = find_differences(mutants_of(cases, each, seed), jobs)
    for alike in group(found for found in differences if found.kind in (kinds or KINDS))[:show]:
        click.echo(describe(alike, whole) + "\n")
    by_kind = Counter(found.kind for found in differences)
    click.echo(
        f"{tally.total()} mutants; for mlir-opt {tally['valid']} are valid, "
        f"{tally['invalid']} invalid and {tally['crash']} crash it.\n"
        f"{len(differences)} differ: " + ", ".join(f"{kind} {by_kind[kind]}" for kind in KINDS)
    )
    sys.exit(bool(differences))


if __name__ == "__main__":
    main()
