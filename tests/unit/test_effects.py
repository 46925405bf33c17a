import re

from padopt.dialects import built_in_registry

ROWS = list(built_in_registry().all_ops())


def test_effects_name_declared_operand_groups():
    for row in ROWS:
        if effects := row.effects:
            named = {*effects.reads, *effects.writes, *effects.frees, *effects.inspects}
            assert named | {effects.view_of} <= {*row.operands, None}, row.name


def test_only_calls_have_unknown_effects():
    assert all(re.search("call|custom|composite", row.name) for row in ROWS if row.effects is None)
