"""Input at and past each limit: a result or a located refusal, in both modes."""

import pytest

from padopt.text import limits
from tools.benchmark_inputs import ops_in_a_block

HUGE = 100_000


def attribute(text):
    return f'"my.op"() {{a = {text}}} : () -> ()\n'


def regions(depth, head="module {", tail="}"):
    return f"{head}\n" * depth + f"{tail}\n" * depth


def loops(depth):
    heads = "".join(f"affine.for %i{n} = 0 to 2 {{\n" for n in range(depth))
    return (
        f"func.func @f(%m: memref<2xf32>) {{\n{heads}%v = affine.load %m[%i0] : memref<2xf32>\n"
        + ("}\n" * depth + "return\n}\n")
    )


def nested(opener, core, closer, depth):
    return attribute(opener * depth + core + closer * depth)


def affine_sum(terms):
    total = " + ".join(f"d0 floordiv {n + 2}" for n in range(terms))
    return attribute(f"affine_map<(d0) -> ({total})>")


def doubling(sigil, first, pair, times):
    lines = [f"{sigil}a{n + 1} = {pair.format(f'{sigil}a{n}')}\n" for n in range(times)]
    return f"{sigil}a0 = {first}\n{''.join(lines)}" + attribute(f"{sigil}a{times}")


NESTING = f"limit of {limits.NESTING}"
REFUSED = {
    "regions": (lambda: regions(HUGE), NESTING),
    "generic regions": (lambda: regions(HUGE, '"my.op"() ({', "}) : () -> ()"), NESTING),
    "types": (lambda: nested("tuple<", "i1", ">", HUGE), NESTING),
    "arrays": (lambda: nested("[", "", "]", HUGE), NESTING),
    "dictionaries": (lambda: nested("{a = ", "1", "}", HUGE), NESTING),
    "elements": (lambda: attribute(f"dense<{'[' * HUGE}1{']' * HUGE}> : tensor<1xi8>"), NESTING),
    "affine sum": (lambda: affine_sum(10_000), f"limit of {limits.AFFINE_DEPTH}"),
    "doubling attributes": (lambda: doubling("#", "1", "[{0}, {0}]", 60), f"of {limits.EXPANSION}"),
    "doubling types": (
        lambda: doubling("!", "i1", "tuple<{0}, {0}>", 60),
        f"of {limits.EXPANSION}",
    ),
    "long integer": (lambda: attribute("9" * HUGE), f"limit of {limits.LITERAL_DIGITS}"),
    "results": (lambda: '%0:2000000000 = "my.op"() : () -> ()\n', f"limit of {limits.RESULTS}"),
    "unclosed string": (lambda: '"my.op"() {a = "' + "x" * 9_000_000, "in string literal"),
}

DEEPEST = limits.NESTING - 2
ACCEPTED = {
    "regions": lambda: regions(limits.NESTING),
    "loops": lambda: loops(limits.NESTING - 1),
    "types": lambda: nested("tuple<", "i1", ">", DEEPEST - 1),
    "arrays": lambda: nested("[", "", "]", DEEPEST),
    "affine sum": lambda: affine_sum(limits.AFFINE_DEPTH - 1),
    "affine sum that folds": lambda: attribute(f"affine_map<(d0) -> (d0{' + d0' * 10_000})>"),
    "long integer": lambda: attribute(f"{'9' * limits.LITERAL_DIGITS} : i16000"),
    "splat": lambda: "%0 = arith.constant dense<1.0> : tensor<1000000x1000000xf32>\n",
    "chain": lambda: ops_in_a_block(HUGE),
}

MODES = [
    pytest.param(["--allow-unregistered-dialect", "-"], id="round-trip"),
    pytest.param(["lint", "--output-format=concise", "-"], id="lint"),
]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit_is_one_located_error(run_padopt, name, mode):
    generate, reason = REFUSED[name]
    run = run_padopt(*mode, stdin=generate())
    (error,) = [line for line in (run.out + run.err).splitlines() if ": error: " in line]
    assert run.status == 1
    assert error.startswith("<stdin>:")
    assert reason in error
    assert len(run.out + run.err) < 2_000


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", ACCEPTED)
def test_within_the_limits_is_accepted(run_padopt, name, mode):
    text = ACCEPTED[name]()
    run = run_padopt(*mode, stdin=text)
    assert run.status == 0, run.err[:500]
    assert len(run.out) < 200_000 + 2 * len(text)


def test_unknown_ops_nested_past_the_limit(run_padopt):
    run = run_padopt("lint", "--output-format=concise", "-", stdin=regions(HUGE, "my.op {"))
    assert run.status == 1
    assert run.out.count(NESTING) == 1
