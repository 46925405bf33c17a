"""What a pack gives: each feature of formats, the declared checks, and no guesses."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from harness import ROOT

import padopt

CUSTOM = """\
module {
  loom.pattern @p(%arg0: !loom.cloth<f32, [2, 3]>, %arg1: index, %arg2: memref<4xf32>) -> f32 {
    %0 = loom.spin 2
    %1 = loom.spin 3 twill finish<washed|pressed> {note}
    %2 = loom.join %arg0, %arg0 hidden : <f32, [2, 3]>
    %3 = loom.join %2, %2 seen : <f32, [2, 3]>
    %4 = loom.pick %3[%arg1, 1] : !loom.cloth<f32, [2, 3]>
    %5:3 = loom.cut width(%arg1) dye <name = "woad", dips = 2>[(%4, %0), ()] : \
[(f32, !loom.thread), ()] -> i8, i8 and i1
    %6 = loom.cut[] : [] -> i8 attributes {dyed = #loom.dye<name = "", finish = <raw>>}
    %7 = loom.weigh %arg2, %4 <{unit = 1 : i64}> : (memref<4xf32>, f32) -> f32
    loom.branch ^bb1, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb0
    loom.stop %7 : f32
  }
  loom.frame @f {
    %0 = spin 1
  } weft {
    %0 = spin 1
    stop %0 : !loom.thread
  }
}
"""


def in_pattern(body):
    header = "%c: !loom.cloth<f32>, %i: index, %m: memref<4xf32>, %t: !loom.thread"
    return f"loom.pattern @p({header}) {{\n{body}\nloom.stop\n}}\n"


def first_error(text, pack):
    with pytest.raises(padopt.MlirError) as error:
        padopt.parse(text, dialects=[pack])
    return error.value.diagnostics[0].text


def findings(run_padopt, text, *flags):
    run = run_padopt("lint", "--output-format=json", *flags, "-", stdin=text)
    return [(each["line"], each["rule"]) for each in json.loads(run.out)]


def test_both_forms_round_trip(pack):
    document = padopt.parse(CUSTOM, dialects=pack)
    assert document.to_text() == CUSTOM
    generic = document.to_text(generic=True)
    assert '"loom.spin"() <{plies = 2 : i32, weave = 0 : i32}> : () -> !loom.thread' in generic
    assert (
        "operandSegmentSizes = array<i32: 1, 2>, resultSegmentSizes = array<i32: 2, 1>" in generic
    )
    assert "row_sizes = array<i32: 2, 0>" in generic
    assert padopt.parse(generic, dialects=pack).to_text() == CUSTOM


def test_clauses_and_parameters_come_in_any_order(pack):
    text = in_pattern('%0 = loom.cut dye <dips = 1, name = "a"> width(%i) [] : [] -> i8')
    assert 'width(%arg1) dye <name = "a">' in padopt.parse(text, dialects=pack).to_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%0 = loom.spin 0", "attribute 'plies' failed to satisfy constraint: 32-bit signless"),
        ('%0 = "loom.spin"() : () -> !loom.thread', "requires attribute 'plies'"),
        ('%0 = loom.spin 1 "satin"', 'invalid weave attribute specification: "satin"'),
        ("%0 = loom.spin 1 finish<wet>", "expected ::mill::loom::Finish to be one of: raw,"),
        ("%0 = loom.spun 1", "custom op 'loom.spun' is unknown"),
        ("%0 = loom.join %c, %c seen <f32>", "expected ':'"),
        ("%0 = loom.join %c, %t seen : <f32>", "expects different type than prior uses"),
        ('%0 = "loom.tie"(%c) : (!loom.cloth<f32>) -> i1', "operand #0 must be a thread"),
        ('%0 = "loom.tie"() : () -> i1', "requires a single operand"),
        (
            '%0 = "loom.pick"(%c) <{static_at = array<i64>}> : (!loom.cloth<f32>) -> f16',
            "failed to verify that result is the fibre",
        ),
        (
            "%0 = loom.weigh %m, %i <{unit = 1}> : (memref<4xf32>, index) -> f16",
            "failed to verify that all of {bale, weight} have same element type",
        ),
        ("%0 = loom.cut width(%i) width(%i) [] : [] -> i8", "`width` clause can appear at most"),
        ("%0 = loom.cut dye <dips = 2> [] : [] -> i8", "missing required parameter: name"),
        ('%0 = loom.cut dye <hue = ""> [] : [] -> i8', "unknown struct parameter name: hue"),
        ("%0 = loom.cut [] : [] -> !loom.rope", "unknown  type `rope` in dialect `loom`"),
        ("loom.stop", "must be the last operation in the parent block"),
        ("scf.execute_region { loom.stop }", "expects parent op to be one of 'loom.frame, loom."),
    ],
)
def test_errors(pack, run_padopt, line, message):
    assert message in first_error(in_pattern(line), pack)
    assert 2 in dict(findings(run_padopt, in_pattern(line), "--dialects", pack))


def test_a_learned_type_of_another_kind_stops_only_the_round_trip(pack, run_padopt):
    """C++ may let one learned type stand for another, as an alias does."""
    text = in_pattern("%0 = loom.join %c, %c seen : !loom.thread")
    assert "invalid kind of type specified" in first_error(text, pack)
    assert findings(run_padopt, text, "--dialects", pack) == []


def test_symbols_and_isolation(pack):
    assert "redefinition of symbol named 'f'" in first_error("loom.frame @f {}\n" * 2, pack)
    text = "%t = loom.spin 1\nloom.frame @f { stop %t : !loom.thread }"
    assert "using value defined outside the region" in first_error(text, pack)


def test_an_unknown_op_gets_a_suggestion(pack, run_padopt):
    assert "did you mean 'loom.spin'?" in run_padopt("--dialects", pack, stdin="loom.spun").err


def test_syntax_in_cpp_is_skimmed_and_prints_generic(pack, run_padopt):
    custom = in_pattern("%0 = loom.tie %t twice")
    assert "has a syntax that is written in C++" in first_error(custom, pack)
    assert findings(run_padopt, custom, "--dialects", pack) == []
    generic = in_pattern('%0 = "loom.tie"(%t) : (!loom.thread) -> !loom.knot<bow #a>')
    printed = padopt.parse("#a = 7 : i8\n" + generic, dialects=pack).to_text()
    assert '"loom.tie"(%arg3) : (!loom.thread) -> !loom.knot<bow 7 : i8>' in printed


def test_a_type_that_cpp_infers_is_never_guessed(pack, run_padopt):
    text = (
        "loom.pattern @p(%k: !loom.knot<bow>) {\n%0 = loom.unravel %k : <bow>\nloom.stop %0 : i8\n}"
    )
    assert "the result type of 'loom.unravel' is computed in C++" in first_error(text, pack)
    assert findings(run_padopt, text, "--dialects", pack) == []


def test_an_unusual_function_is_skimmed(pack, run_padopt):
    text = "loom.pattern @p(%i: i32) woven {\n  %0 = arith.addf %i, %i : i32\n  loom.stop\n}"
    assert findings(run_padopt, text, "--dialects", pack) == [(2, "verifier")]
    assert "expected '{' to begin a region" in first_error(text, pack)


def test_the_configuration_names_packs_and_formats(pack, run_padopt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "dialects.md").read_text("utf-8")
    (entry,) = re.findall(r'"torch\.aten\.\*" = (.*)', page)
    Path("padopt.toml").write_text(f"dialects = ['{pack}']\n[formats]\n'loom.*' = {entry}\n")
    line = "%0 = loom.tie %arg3 : !loom.thread -> !loom.knot<bow>"
    Path("a.mlir").write_text(in_pattern(line.replace("%arg3", "%t") + "\n%1 = loom.spin 2"))
    assert line in run_padopt("a.mlir").out
    assert "loom.tie" in run_padopt("ops", "loom").out.split()
    Path("padopt.toml").write_text(
        f"dialects = ['{pack}']\n[formats]\n'loom.tie' = '$x attr-dict'\n"
    )
    assert "doesn't fit: it has no operand" in run_padopt("a.mlir").err
    Path("padopt.toml").write_text("[formats]\n'loom.tie' = '(`a`'\n")
    assert "padopt.toml:2: error: the format of 'loom.tie' is malformed" in run_padopt("lint").err


def edited(pack, tmp_path, change):
    contents = json.loads(pack.read_text())
    change(contents)
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(contents))
    return path


def with_ops(pack, tmp_path, dialect, **ops):
    def change(contents):
        contents["constraints"] |= {
            "any": {"summary": "any type", "test": True},
            "data": {"summary": "any attribute", "test": True},
            "i64": {"summary": "64 bits", "optional": True, "syntax": ["typed", ["type", "i64"]]},
        }
        contents["dialects"][dialect] = {"ops": ops}

    return edited(pack, tmp_path, change)


def test_another_signature_replaces_ours(pack, tmp_path, run_padopt):
    const = {"attributes": [["value", "data"]], "results": [["output", "any"]]}
    old = with_ops(pack, tmp_path, "tosa", const=const, div={"format": "attr-dict"})
    text = '%0 = "tosa.const"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>\ntosa.div\n'
    assert findings(run_padopt, text, "--dialects", old) == []
    assert (1, "verifier") in findings(run_padopt, text)


def test_another_syntax_keeps_our_checks_where_they_fit(pack, tmp_path, run_padopt):
    alloc = {
        "operands": [[name, "any", "variadic"] for name in ("dynamicSizes", "symbolOperands")],
        "results": [["memref", "any"]],
        "attributes": [["alignment", "i64"]],
        "traits": ["segmented"],
        "format": "`(` $dynamicSizes `)` (`[` $symbolOperands^ `]`)? "
        "(`alignment` `=` $alignment^)? attr-dict `:` type($memref)",
    }
    newer = with_ops(pack, tmp_path, "memref", alloc=alloc)
    text = "%0 = memref.alloc() alignment = 64 : {}".format
    assert "alloc() alignment = 64" in padopt.parse(text("memref<2xi8>"), dialects=newer).to_text()
    assert "incorrect number of dynamic sizes" in first_error(text("memref<?xi8>"), newer)
    assert not list(padopt.parse(text("i8"), dialects=newer).walk())[1].is_understood
    summary = run_padopt("lint", "-", stdin=text("memref<2xi8>") + "\n" + text("i8")).out
    assert summary.count("padopt learn") == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is corrupt"),
        (b'{"padopt-dialects": 1, "dialects": {"lo', "is corrupt"),
        (b"[" * 100_000, "is corrupt"),
        (b'{"padopt-dialects": 1, "dialects": []}', "is corrupt"),
        (b'{"name": "package"}', "is not a pack"),
        (b'{"padopt-dialects": 3}', "is from a newer padopt"),
    ],
    ids=range(6),
)
def test_a_bad_pack_is_one_clear_error(run_padopt, tmp_path, data, cause):
    (path := tmp_path / "bad.json").write_bytes(data)
    for command, status in (([], 1), (["lint", "-"], 2), (["explain", "-"], 1), (["ops"], 2)):
        run = run_padopt(*command, "--dialects", path, stdin="module {}")
        assert (run.status, run.out) == (status, "") and f"{path} {cause}" in run.err


def test_a_pack_that_is_damaged_inside_never_crashes(pack, tmp_path):
    random, refused = Random(1), 0
    junk = [None, 0, -1, "", "x", [], {}, [[]], ["self"], ["and", {}], True, 1.5, [["a", "b"]]]

    def damage(value):
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if isinstance(value[key], dict | list) and value[key] and random.random() < 0.85:
            damage(value[key])
        else:
            value[key] = random.choice(junk)

    for number in range(300):
        (folder := tmp_path / str(number)).mkdir()
        try:
            padopt.parse(CUSTOM, dialects=edited(pack, folder, damage)).to_text()
        except padopt.MlirError:
            refused += 1
    assert 100 < refused < 300


def test_the_analysis_sees_through_pure_ops_only(pack, run_padopt):
    text = """\
func.func @f(%m: memref<4xf32>, %t: !loom.thread, %c: i1) {{
  %c9 = arith.constant 9 : index
  scf.if %c {{
    {}
  }}
  %v = memref.load %m[%c9] : memref<4xf32>
  return
}}""".format
    flags = "--dialects", pack
    assert findings(run_padopt, text("%0 = loom.spin 1"), *flags) == [(6, "out-of-bounds")]
    may_stop = '%0 = "loom.tie"(%t) : (!loom.thread) -> !loom.knot<bow>'
    without_pack = findings(run_padopt, text(may_stop))
    assert findings(run_padopt, text(may_stop), *flags) == without_pack


@pytest.mark.parametrize("indent", [None, 1, 2, 4])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_pack_may_be_laid_out_in_any_way(pack, tmp_path, indent, newline):
    text = (
        pack.read_text() if indent == 1 else json.dumps(json.loads(pack.read_text()), indent=indent)
    )
    (tmp_path / "pack.json").write_text(text, newline=newline)
    assert padopt.parse(CUSTOM, dialects=tmp_path / "pack.json").to_text() == CUSTOM


def test_a_line_that_is_no_json_is_an_error_at_its_op(pack, tmp_path):
    damaged = tmp_path / "pack.json"
    damaged.write_text(pack.read_text().replace('    "spin": {"', '    "spin": {""'))
    padopt.parse("loom.frame @f {}", dialects=damaged)
    assert "is corrupt: 'spin' is malformed" in first_error("%0 = loom.spin 1", damaged)
