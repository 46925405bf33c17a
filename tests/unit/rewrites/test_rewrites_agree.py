"""Random programs compute the same after a rewrite, by `equiv`, and `run` gives NumPy's values."""

import numpy as np
import pytest

import padopt
from tools.random_rewrites.running import FAMILIES, program_for, rewritten


@pytest.mark.parametrize("family", FAMILIES)
def test_a_rewrite_keeps_the_meaning(family, capsys):
    compared = 0
    for seed in range(8):
        program = program_for(family, seed)
        before = padopt.parse(program.text())
        try:
            after = rewritten(before, program.flags)
        except padopt.MlirError:
            assert program.may_be_refused
            continue
        if program.expected is None:
            with pytest.raises(padopt.MlirError):
                after.run("main")
            capsys.readouterr()
            continue
        assert padopt.equiv(before, after, "main").verdict == "agree", program.text()
        after.run("main")
        printed = np.array(capsys.readouterr().out.split(), np.int64).view(np.float64)
        np.testing.assert_array_equal(printed, program.expected)
        compared += 1
    assert compared
