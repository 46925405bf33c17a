"""A short, seeded run of each of the fuzzer's targets, which needs no atheris."""

from random import Random

import pytest
from test_learned_dialects import CUSTOM

import padopt
from tools.fuzz_targets import TARGETS, TESTS, Material


@pytest.fixture
def loom(pack, tmp_path):
    (tmp_path / "custom.mlir").write_text(CUSTOM)
    return Material(tmp_path, pack)


@pytest.mark.parametrize("name", TARGETS)
def test_no_mutant_crashes(loom, monkeypatch, name):
    monkeypatch.setenv("PADOPT_TRACEBACK", "1")
    target, random = TARGETS[name], Random(0)
    seeds = list(target.seeds(loom if name in ("packs", "formats") else Material(TESTS)))
    mutants = {target.mutate(random.choice(seeds), random) for _ in range(40)}
    assert len(mutants.difference(seeds)) > 20
    for mutant in sorted(mutants):
        target.run(mutant.encode("latin-1"))


def test_a_seed_holds_all_that_its_program_needs(loom, tmp_path):
    (seed,) = TARGETS["packs"].seeds(loom)
    part, _, program = seed.partition("\n")
    (path := tmp_path / "part.json").write_text(part)
    assert "unravel" not in part
    assert padopt.parse(program, dialects=path).to_text() == CUSTOM
