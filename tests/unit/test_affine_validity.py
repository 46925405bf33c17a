"""Valid dims and symbols, where a lit file can't go: long chains and the linter's doubts."""

import pytest

from padopt.dialects.affine import validity


def in_a_loop(*lines):
    body = "\n".join(lines)
    return (
        "func.func @f(%m: memref<4xf32>, %n: index) {\n"
        f"affine.for %i = 0 to 4 {{\n{body}\n}}\nreturn\n}}\n"
    )


def chain(start, length):
    """Each link uses the one before twice, and is itself used as a subscript."""
    lines = [f"%v0 = affine.apply affine_map<(d0) -> (d0)>({start})"]
    for k in range(1, length):
        lines.append(f"%v{k} = affine.apply affine_map<(a, b) -> (a + b)>(%v{k - 1}, %v{k - 1})")
    lines += [f"%x{k} = affine.load %m[%v{k}] : memref<4xf32>" for k in reversed(range(length))]
    return in_a_loop(*lines, f"affine.for %j = 0 to %v{length - 1} {{}}")


@pytest.mark.parametrize(("start", "is_symbol"), [("%n", True), ("%i", False)])
def test_each_link_of_a_long_chain_is_judged_once(run_padopt, monkeypatch, start, is_symbol):
    judged = []
    monkeypatch.setattr(validity, "is_pure", lambda op: judged.append(op) or True)
    run = run_padopt(stdin=chain(start, 3000))
    assert run.status == (0 if is_symbol else 1)
    assert ("operand cannot be used as a symbol" in run.err) != is_symbol
    assert len(judged) == 3000


def lint(run_padopt, tmp_path, text):
    path = tmp_path / "input.mlir"
    path.write_text(text)
    return run_padopt("lint", path)


@pytest.mark.parametrize(
    "lines",
    [
        ["%id = other.thread_id x", "affine.for %j = 0 to %id {}"],
        [
            "%id = other.thread_id x",
            "%sum = affine.apply affine_map<(a, b) -> (a + b)>(%i, %id)",
            "%r = affine.apply affine_map<()[s] -> (s)>()[%sum]",
        ],
        ["other.launch {", "affine.for %j = 0 to %i {}", "}"],
        ["other.launch {", "%k = arith.muli %i, %i : index", "affine.for %j = 0 to %k {}", "}"],
    ],
    ids=["unknown op", "derived from one", "above an unknown op", "inside an unknown op"],
)
def test_what_might_be_a_symbol_raises_no_alarm(run_padopt, tmp_path, lines):
    run = lint(run_padopt, tmp_path, in_a_loop(*lines))
    assert run.status == 0, run.out


def test_a_loop_inside_an_unknown_op_is_still_judged(run_padopt, tmp_path):
    lines = ["other.launch {", "affine.for %j = 0 to 4 {", "affine.for %k = 0 to %j {}", "}", "}"]
    run = lint(run_padopt, tmp_path, in_a_loop(*lines))
    assert run.status == 1
    assert "operand cannot be used as a symbol" in run.out


def test_bound_operands_are_counted_though_the_terminator_is_unknown(run_padopt, tmp_path):
    loop = """"affine.for"() <{step = 1 : index, lowerBoundMap = affine_map<() -> (0)>,
                                upperBoundMap = affine_map<()[n] -> (n)>}> ({
              ^bb0(%j: index):
                other.yield
              }) : () -> ()"""
    run = lint(run_padopt, tmp_path, in_a_loop(loop))
    assert run.status == 1
    assert "upper bound map takes 1 operands, not 0" in run.out
