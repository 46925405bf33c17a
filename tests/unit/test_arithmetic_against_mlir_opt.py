"""Seeded random affine expressions and floats print as mlir-opt prints them."""

from random import Random

import pytest

from padopt.ir.floats import FORMATS
from tools.differential import ORACLE, PADOPT, run_batch

pytestmark = pytest.mark.oracle

CONSTANTS = ["0", "1", "2", "3", "4", "8", "12", "-1", "-2", "-4", str(2**62), str(2**63 - 1)]
SHAPES = [
    "{a} + {b}",
    "{a} + {b}",
    "{a} - {b}",
    "-{a}",
    "{a} * {k}",
    "{k} * {a}",
    "{a} mod {k}",
    "{a} floordiv {k}",
    "{a} ceildiv {k}",
    "{b} + {a} - ({a} floordiv {k}) * {k}",
]


def affine_expression(random, depth, names):
    if depth == 0:
        return random.choice(names if random.random() < 0.7 else CONSTANTS)
    a, b = (affine_expression(random, random.randrange(depth), names) for _ in range(2))
    is_constant = random.random() < 0.7
    k = random.choice(CONSTANTS) if is_constant else affine_expression(random, depth - 1, ["n"])
    return f"({random.choice(SHAPES).format(a=a, b=b, k=k)})"


def float_literals(random, form):
    for _ in range(60):
        yield f"0x{random.getrandbits(form.width):X}"
        yield f"{random.random() * 10 ** random.randint(-45, 40):.{random.choice([2, 6, 17])}e}"
        # These fall on the ties between neighbours in the narrow formats.
        yield f"{random.randint(0, 64) * 2 ** random.randint(-20, 12):.17e}"


def assert_printed_alike(attributes):
    text = "".join(f'"my.op"() {{a = {attribute}}} : () -> ()\n' for attribute in attributes)
    [theirs], [ours] = (
        run_batch([*tool, "--mlir-print-local-scope"], [text]) for tool in (ORACLE, PADOPT)
    )
    assert theirs.output, str(theirs)
    # mlir-opt can't read its spelling of -2^63 in a map. Ours must mean what it prints so.
    if "(-9223372036854775807 - 1)" in ours.output:
        pairs = list(zip(ours.output.splitlines(), theirs.output.splitlines(), strict=True))
        assert all(a == b or "-9223372036854775808" in b for a, b in pairs)
        respelled = "\n".join(a for a, b in pairs if a != b)
        [again] = run_batch([*ORACLE, "--mlir-print-local-scope"], [respelled])
        assert again.output.strip().splitlines()[1:-1] == [b for a, b in pairs if a != b]
    else:
        assert ours.output.splitlines() == theirs.output.splitlines()


def test_affine_expressions_simplify_alike():
    random = Random(0)
    expressions = [affine_expression(random, 4, ["i", "j", "n"]) for _ in range(1500)]
    assert_printed_alike(f"affine_map<(i, j)[n] -> ({each})>" for each in expressions)


def test_floats_round_and_print_alike():
    random = Random(0)
    assert_printed_alike(
        f"{literal} : {name}"
        for name, form in FORMATS.items()
        for literal in float_literals(random, form)
    )
