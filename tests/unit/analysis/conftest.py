import json

import pytest


@pytest.fixture
def lint(run_padopt):
    """The findings for a text, and the counts of `--statistics` by label."""

    def run(text):
        _, out, err = run_padopt("lint", "--output-format=json", "--statistics", "-", stdin=text)
        rows = [row.split(maxsplit=1) for row in err.splitlines()]
        return json.loads(out), {label: int(count) for count, label in rows}

    return run
