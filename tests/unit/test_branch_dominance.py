"""Dominance between blocks, on random control flow graphs, irreducible ones included."""

import random
import subprocess

import pytest
from harness import ORACLE


def reachable(edges, without=None):
    seen, pending = set(), [0]
    while pending:
        if (block := pending.pop()) not in seen and block != without:
            seen.add(block)
            pending += edges[block]
    return seen


def random_function(rng):
    """A function with one use of one block's value, and whether that use is allowed."""
    size = rng.randint(2, 9)
    edges = [rng.choices(range(1, size), k=rng.choice([0, 1, 2, 2, 3])) for _ in range(size)]
    definer, user = rng.sample(range(size), 2)
    lines = ["func.func @f(%k: i32) {"]
    for block, targets in enumerate(edges):
        lines += [f"^b{block}:"] if block else []
        lines += ["%ok = arith.constant true"] if block == definer else []
        lines += ['cf.assert %ok, "used"'] if block == user else []
        cases = [f"{n or 'default'}: ^b{target}" for n, target in enumerate(targets)]
        lines.append(f"cf.switch %k : i32, [{', '.join(cases)}]" if cases else "return")
    return "\n".join([*lines, "}\n"]), user not in reachable(edges, without=definer)


@pytest.fixture(scope="module")
def functions():
    rng = random.Random(0)
    return [random_function(rng) for _ in range(400)]


def joined(functions):
    return "// -----\n".join(text for text, _ in functions)


def test_a_use_is_allowed_when_no_path_to_it_avoids_the_definition(run_padopt, functions):
    run = run_padopt("--split-input-file", stdin=joined(functions))
    verdicts = ["module" in chunk for chunk in run.out.split("// -----")]
    assert verdicts == [is_allowed for _, is_allowed in functions]
    assert run.err.count("does not dominate this use") == verdicts.count(False) > 50


@pytest.mark.oracle
def test_verdicts_and_predecessor_comments_are_mlir_opts(run_padopt, functions):
    text = joined(functions)
    theirs = subprocess.run(
        [ORACLE, "--split-input-file"], input=text, capture_output=True, text=True
    )
    assert run_padopt("--split-input-file", stdin=text).out == theirs.stdout
