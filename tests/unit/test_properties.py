"""Seeded properties of printing: it loses nothing, and its output prints as itself."""

from random import Random

from harness import lit_files, strategies
from hypothesis import HealthCheck, given, settings

import padopt
from tools.differential import read_cases
from tools.mutations import mutate

# The custom forms of other dialects leave out defaults, as they do in mlir-opt.
LOSSLESS = ("arith", "builtin", "core", "func", "math")


def parse(text):
    return padopt.parse(text, allow_unregistered_dialect=True)


def both_forms(document):
    return document.to_text(), document.to_text(generic=True)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(strategies.attributes, strategies.types)
def test_attributes_and_types_print_as_a_fixed_point(attribute, type_):
    first = parse(f'"my.op"() {{a = {attribute}}} : () -> ({type_})')
    second = parse(first.to_text())
    assert second.to_text() == first.to_text()
    before, after = (next(document.walk("my.op")) for document in (first, second))
    assert after.result.type is before.result.type
    assert after.attributes == before.attributes


def test_valid_mutants_read_back_as_the_same_ir_from_either_form():
    """Editing slips reach combinations of a form's parts that no test file has."""
    random = Random(0)
    cases = read_cases(path for path in lit_files("roundtrip") if path.stem.startswith(LOSSLESS))
    # As in mlir-opt, a second reading may simplify a sum with a `floordiv` further.
    cases = [case for case in cases if " floordiv " not in case.text]
    valid = 0
    for _ in range(400):
        mutant = mutate(random.choice(cases).text, random).encode("latin-1")
        try:
            custom, generic = both_forms(parse(mutant))
        except padopt.MlirError:
            continue
        valid += 1
        assert both_forms(parse(custom)) == (custom, generic), mutant.decode()
        assert parse(generic).to_text(generic=True) == generic, mutant.decode()
    assert valid > 30
