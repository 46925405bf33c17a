import pytest

from padopt.analysis import solver
from tools.random_bounds.compare import GENERATORS, compare


def check(kind, seeds, share):
    results = [compare(kind, seed) for seed in seeds]
    for result in results:
        assert not result.false_alarms and not result.false_proofs, result.text
    faults = sum(len(result.faults) for result in results)
    assert faults >= len(seeds) // 5
    assert sum(len(result.found) for result in results) >= share * faults


@pytest.mark.parametrize("kind", GENERATORS)
def test_verdicts_agree_with_brute_force(kind):
    check(kind, range(150), 0.95)


@pytest.mark.skipif(not solver.has_isl(), reason="islpy is not installed")
@pytest.mark.parametrize("kind", ["nests", "maps"])
def test_isl_alone_agrees_with_brute_force(kind, monkeypatch):
    monkeypatch.setattr(solver, "_probe", lambda question: None)
    monkeypatch.setattr(solver, "MANY_POINTS", 0)
    check(kind, range(200, 300), 0.9)


def test_verdicts_are_sound_without_isl(monkeypatch):
    monkeypatch.setattr(solver, "has_isl", lambda: False)
    check("nests", range(300, 400), 0.6)
