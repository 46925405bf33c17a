"""A run traps at the first fault that the random programs' own steps mark, and nowhere else."""

import pytest

from tools.random_bounds import traps


@pytest.mark.parametrize("kind", traps.KINDS)
def test_random_programs(kind):
    results = [traps.try_seed(kind, seed) for seed in range(25)]
    assert [details for outcome, details in results if outcome == traps.WRONG] == []
    assert traps.ENDED in dict(results)
