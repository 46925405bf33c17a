import sys
from random import Random

import pytest
from harness import ROOT, lit_files

from tools.differential import (
    Outcome,
    compare,
    describe,
    find_differences,
    group,
    mutants_of,
    read_cases,
    run_batch,
)
from tools.mutations import SLIPS, mutate, wrap_lines

VALID = Outcome("module {}")
WORDED = Outcome(line=2, message="'a.b' op is wrong")
CRASH = Outcome(message="status -11", crashed=True)


@pytest.mark.parametrize(
    ("theirs", "ours", "kind"),
    [
        (VALID, VALID, None),
        (WORDED, WORDED, None),
        (VALID, CRASH, "crash"),
        (CRASH, VALID, None),
        (WORDED, VALID, "accepts"),
        (VALID, WORDED, "rejects"),
        (VALID, Outcome("module @m {}"), "output"),
        (WORDED, WORDED._replace(line=3), "line"),
        (WORDED, WORDED._replace(message="other"), "text"),
        (WORDED._replace(message="expected ')'"), WORDED, None),
    ],
)
def test_kinds_of_difference(theirs, ours, kind):
    assert compare(theirs, ours) == kind


def test_a_batch_gives_each_case_its_own_line():
    texts = ["module {\n}\n", "\n%0 = arith.negf %x : f32\n", "%0 = arith.negf %x : f32\n"]
    outcomes = run_batch([sys.executable, "-m", "padopt"], texts)
    assert [(bool(each.output), each.line) for each in outcomes] == [(1, 0), (0, 2), (0, 1)]


def test_a_crash_costs_only_its_own_case():
    tool = "import sys; text = sys.stdin.read(); print(text); sys.exit(9 * ('bomb' in text))"
    outcomes = run_batch([sys.executable, "-c", tool], ["a\n", "bomb\n", "c\n"])
    assert [each.crashed for each in outcomes] == [False, True, False]


def test_mutants_depend_on_the_seed_alone():
    text = (ROOT / "examples" / "pad.mlir").read_text()
    first, second = ([mutate(text, Random(seed)) for seed in range(50)] for _ in range(2))
    assert first == second and text not in first and len(set(first)) > 30
    assert all(slip("", Random(0)) == "" for slip in SLIPS)


def test_wrapping_changes_only_the_layout(run_padopt):
    text = (ROOT / "examples" / "pad.mlir").read_text()
    assert wrap_lines('a {b = "c : d"} : e') == 'a\n    {b = "c : d"}\n    : e'
    assert run_padopt(stdin=wrap_lines(text)) == run_padopt(stdin=text)


def test_a_case_keeps_its_mutants_when_others_are_added():
    first, second = read_cases([ROOT / "examples" / name for name in ("pad.mlir", "tiles.mlir")])
    alone, together = mutants_of([second], 5, seed=0), mutants_of([first, second], 5, seed=0)
    assert list(alone) == [text for text, case in together.items() if case == second]
    assert len(alone) > 1 and alone != mutants_of([second], 5, seed=1)


KNOWN = [
    # No element type after a shape that ends in a comment: mlir-opt blames the line before.
    ("core-spacing.mlir", "line", "expected non-function type"),
]
"""For each mutant that differs: its file, the kind of difference and mlir-opt's message."""


@pytest.mark.oracle
def test_a_short_run_differs_from_mlir_opt_only_where_it_is_known_to():
    """A new or edited case has new mutants. Fix what they find, or pin it here with its reason."""
    differences, tally = find_differences(mutants_of(read_cases(lit_files("roundtrip")), 6, seed=0))
    found = [(each.case.origin, each.kind, each.theirs.message) for each in differences]
    assert tally["valid"] > 100 and tally["invalid"] > 1_000
    assert sorted(found) == sorted(KNOWN), "\n\n".join(map(describe, group(differences)))
