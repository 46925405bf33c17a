"""Packs, format strings and baselines: past a limit one clear error, and within it a result."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from padopt.text import limits

FAULTY = "%0 = arith.negf %x : f32\n"
USES_A_TYPE = "func.func private @f(!x.t0<i1>)\n"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pack(constraints=None, **dialect):
    contents = {"constraints": constraints or {}, "dialects": {"x": dialect}}
    return json.dumps({"padopt-dialects": 1, **contents})


def op_with(**fields):
    return pack(ops={"a": {"format": "attr-dict", **fields}})


def type_with(format_, *syntaxes):
    return {"format": format_, "parameters": list(zip("pq", syntaxes, strict=False))}


def keywords(length):
    return "`k` " * (length // 4 - 3) + "attr-dict"


def nested_groups(depth):
    return "(" * depth + "`k`" + ")?" * depth


def defaults_to(name):
    return type_with("`<` $p `>`", ["optional", ["type", "Type"], ["make", f"!x.{name}"]])


def pairs_of_nothing(depth):
    pairs = [type_with("$p `` $q", *[["stripped-type", f"x.t{n + 1}"]] * 2) for n in range(depth)]
    last = type_with("($p^)?", ["optional", ["string"]])
    return {f"t{n}": each for n, each in enumerate([*pairs, last])}


def past(limit):
    return f"the limit of {limit}"


BAD_PACKS = {
    "size": (lambda: op_with().ljust(limits.PACK_BYTES + 1), "x.a", past(limits.PACK_BYTES)),
    "declarations": (
        lambda: pack(ops={f"a{n}": {} for n in range(limits.PACK_DECLARATIONS)}),
        "x.a",
        past(limits.PACK_DECLARATIONS),
    ),
    "a large op": (
        lambda: op_with(successors=["s"] * limits.DECLARATION_BYTES),
        "x.a",
        past(limits.DECLARATION_BYTES),
    ),
    "a large constraint": (
        lambda: pack(
            {"c": {"summary": "s" * limits.DECLARATION_BYTES}}, ops={"a": {"results": [["r", "c"]]}}
        ),
        "x.a",
        past(limits.DECLARATION_BYTES),
    ),
    "a long format": (
        lambda: op_with(format=keywords(limits.FORMAT_LENGTH + 8)),
        "x.a",
        past(limits.FORMAT_LENGTH),
    ),
    "a type's deep format": (
        lambda: pack(types={"t0": type_with(nested_groups(limits.FORMAT_NESTING))}),
        USES_A_TYPE,
        past(limits.FORMAT_NESTING),
    ),
    "a type that is its own default": (
        lambda: pack(types={"t0": defaults_to("t0")}),
        USES_A_TYPE,
        past(limits.DEFAULT_NESTING),
    ),
    "a type that starts with itself": (
        lambda: pack(types={"t0": type_with("($p^)?", ["optional", ["stripped-type", "x.t0"]])}),
        USES_A_TYPE,
        past(limits.NESTING),
    ),
    "types that double with no text": (
        lambda: pack(types=pairs_of_nothing(60)),
        "func.func private @f(!x.t0)\n",
        "expected 'x.t60'",
    ),
    "a region's size": (lambda: op_with(regions=[["r", 0, ""]]), "x.a", "a region is malformed"),
    "a quoted version": (lambda: pack().replace(": 1", ': "1"'), "x.a", "is not a version"),
    "a merge conflict": (lambda: "{\n<<<<<<< HEAD\n", "x.a", "merge conflict on line 2"),
    "half a character in a value": (lambda: op_with(parents=["\ud800"]), "x.a", "not Unicode"),
    "half a character in a name": (lambda: pack(ops={"\ud800": {}}), "x.a", "not Unicode"),
}


@pytest.mark.parametrize("command", [[], ["lint", "--output-format=concise"]], ids=["read", "lint"])
@pytest.mark.parametrize("name", BAD_PACKS)
def test_a_pack_that_is_damaged_or_past_a_limit_is_one_clear_error(run_padopt, name, command):
    generate, text, reason = BAD_PACKS[name]
    Path("pack.json").write_text(generate())
    run = run_padopt(*command, "--dialects", "pack.json", "-", stdin=text)
    (error,) = [line for line in (run.out + run.err).splitlines() if "error: " in line]
    assert run.status and reason in error and len(error) < 300


def test_a_type_whose_format_may_skip_a_required_parameter_is_carried_as_text(run_padopt):
    skips = type_with("`<` (`of` $p^)? `>`", ["type", "Type"])
    Path("pack.json").write_text(pack(types={"t0": skips}))
    assert (
        "(!x.t0<>)"
        in run_padopt("--dialects", "pack.json", stdin="func.func private @f(!x.t0<>)").out
    )


def test_a_pack_at_its_limits_is_read(run_padopt):
    ops = {f"a{n}": {} for n in range(limits.PACK_DECLARATIONS - 1_002)}
    ops["a"] = {"format": keywords(limits.FORMAT_LENGTH)}
    chain = {f"t{n}": defaults_to(f"t{n + 1}") for n in range(1_000)}
    Path("pack.json").write_text(pack(ops=ops, types=chain).ljust(limits.PACK_BYTES))
    op = "x.a" + " k" * ops["a"]["format"].count("k")
    run = run_padopt("--dialects", "pack.json", stdin=f"{op}\n{USES_A_TYPE}")
    assert op in run.out and "!x.t0<i1>" in run.out


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (keywords(limits.FORMAT_LENGTH + 8), limits.FORMAT_LENGTH),
        (nested_groups(limits.FORMAT_NESTING), limits.FORMAT_NESTING),
    ],
    ids=["long", "deep"],
)
def test_a_configured_format_past_a_limit_is_an_error_on_its_line(run_padopt, text, limit):
    Path("padopt.toml").write_text(f"[formats]\n'x.a' = '{text}'\n")
    run = run_padopt("lint")
    assert run.status == 2 and "padopt.toml:2: error: " in run.err and past(limit) in run.err


@pytest.fixture
def baseline(run_padopt):
    """One that knows the fault in `a.mlir`."""
    Path("a.mlir").write_text(FAULTY)
    assert run_padopt("lint", "--write-baseline", "baseline.json").status == 0
    return Path("baseline.json")


def test_a_baseline_is_read_up_to_its_limit(run_padopt, baseline):
    baseline.write_text(baseline.read_text().ljust(limits.BASELINE_BYTES))
    assert run_padopt("lint", "--baseline", baseline).status == 0
    baseline.write_text(baseline.read_text() + " ")
    run = run_padopt("lint", "--baseline", baseline)
    assert run.status == 2 and past(limits.BASELINE_BYTES) in run.err


def test_a_baseline_that_could_not_be_read_is_not_written(run_padopt, baseline, monkeypatch):
    before = baseline.read_bytes()
    monkeypatch.setattr(limits, "BASELINE_BYTES", len(before))
    Path("b.mlir").write_text(FAULTY)
    run = run_padopt("lint", "--write-baseline", baseline)
    assert run.status == 2 and "larger than the limit" in run.err
    assert baseline.read_bytes() == before


def test_a_long_path_in_a_baseline_is_refused(run_padopt, baseline):
    baseline.write_text(baseline.read_text().replace("a.mlir", "a/" * limits.BASELINE_PATH))
    run = run_padopt("lint", "--baseline", baseline)
    assert run.status == 2 and past(limits.BASELINE_PATH) in run.err


def test_a_large_baseline_still_tells_known_from_new(run_padopt, baseline):
    table = json.loads(baseline.read_text())
    table["findings"] += [{**table["findings"][0], "fingerprint": str(n)} for n in range(10_000)]
    baseline.write_text(json.dumps(table))
    assert "1 known, 10000 gone" in run_padopt("lint", "--baseline", baseline).out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/zero and a limit on memory")
@pytest.mark.parametrize("flag", ["--dialects", "--baseline"])
def test_an_endless_file_is_refused_within_a_gigabyte(flag):
    command = [sys.executable, "-m", "padopt", "lint", flag, "/dev/zero", "-"]
    capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *command]
    run = subprocess.run(capped, input="", capture_output=True, text=True, check=False)
    assert run.returncode == 2 and "larger than the limit" in run.stderr
