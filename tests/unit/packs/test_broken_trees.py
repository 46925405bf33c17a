"""Trouble with a project's files costs only the ops that it touches, and is never silent."""

from pathlib import Path

import pytest
from harness.tablegen import HEADERS, KILN, PACK, findings, needs_tblgen

pytestmark = needs_tblgen

FIRE = 'def Fire : KilnOp<"fire"> { let assemblyFormat = "`at` attr-dict"; }\n'
GLAZE = 'def Glaze : KilnOp<"glaze">;\n'
WRONG_FIRE = ["custom op 'kiln.fire' expected 'at'"]


@pytest.mark.parametrize(
    "text",
    [
        'def G : KilnOp<"glaze"> { let arguments = (ins Theirs:$x); }',
        'def G : KilnOp<"glaze", [NewTrait]>;',
        'class Newer<string n> : KilnOp<n>, NewMixin;\ndef G : Newer<"glaze">;',
        'foreach n = ["glaze"] in def G#n : KilnOp<n> { let results = (outs NewType:$r); }',
        'def G : KilnOp<"glaze"> { let arguments = (ins 3:$x); }',
    ],
)
def test_an_op_that_needs_what_is_missing_keeps_its_name(learn_from, text):
    assert "warning" in learn_from({"K.td": f'include "other/Base.td"\n{KILN}{text}\n{FIRE}'})
    assert findings("kiln.glaze any text") == []
    assert findings("kiln.fire on") == WRONG_FIRE
    assert findings("kiln.smash") == ["custom op 'kiln.smash' is unknown"]


def test_a_missing_attribute_constraint_costs_only_itself(learn_from):
    warnings = learn_from("""def G : KilnOp<"glaze"> {
        let arguments = (ins NewColourAttr:$colour, I32:$pot);
        let assemblyFormat = "$colour `on` $pot attr-dict"; }""")
    assert "NewColourAttr" in warnings
    text = '%pot = "x.y"() : () -> i32\nkiln.glaze <deep blue> on %pot\n'
    assert findings(text) == []
    assert findings(text.replace("on %pot", "on %pan")) == ["use of undeclared SSA value name"]


def test_an_op_of_a_missing_dialect_costs_no_other(learn_from):
    text = 'include "other/Dialect.td"\ndef Alien : Op<Other_Dialect, "alien">;\n'
    errors = learn_from(text + FIRE, status=1)
    assert "in K.td, Alien could not be learned" in errors and "'other/Dialect.td'" in errors
    assert findings("kiln.fire on") == WRONG_FIRE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GLAZE, "no file that was learned includes them"),
        ('include "gen/All.td"\n' + GLAZE, "could not find include file 'gen/All.td'"),
        (f'include "K.td"\n<<<<<<< ours\n{GLAZE}=======\n>>>>>>> theirs\n', "Part.td:2:1"),
        (('include "K.td"\n' + GLAZE).encode("utf-16"), "it is in UTF-16"),
        ('include "K.td"\ndef Glaze : KilnOp<"glaze"> { let summary = "\n', "Part.td:2:"),
    ],
)
def test_a_file_whose_ops_are_lost_is_an_error_and_leaves_its_dialect_open(learn_from, text, cause):
    errors = learn_from({"K.td": KILN + FIRE, "Part.td": text}, status=1)
    assert "error" in errors and "Part.td" in errors and cause in errors
    assert findings("kiln.fire on") == WRONG_FIRE
    assert findings("kiln.glaze") == []


def test_a_lost_op_opens_only_its_own_dialect(learn_from):
    test = """include "K.td"
        def Probe : Dialect { let name = "probe"; }
        #ifdef MUST_FAIL
        def Bad : Op<Probe, "bad">;
        def Bad : Op<Probe, "other">;
        #endif"""
    assert learn_from({"K.td": KILN + FIRE, "errors.td": test}) == ""
    assert findings("kiln.smash\nprobe.other") == ["custom op 'kiln.smash' is unknown"]


def test_files_for_other_back_ends_are_no_trouble(learn_from):
    files = {
        "K.td": KILN + FIRE,
        "Options.td": 'include "clang/Flags.td"\ndef OptLevel : Flag<"O">;',
        "Rules.td": 'include "other/Rules.td"\ndef : InactiveOp<"a.b">;',
        "Formats.td": "class BinOp<int code>;",
        "Instructions.td": "def ADD : BinOp<1>;",
        "._K.td": b"\x00\x05\x16\x07",
    }
    assert learn_from(files) == ""


def test_a_file_as_windows_saves_it(learn_from):
    assert learn_from({"K.td": (KILN + FIRE).replace("\n", "\r\n").encode("utf-8-sig")}) == ""
    assert findings("kiln.fire on") == WRONG_FIRE


def test_a_better_pack_stays(learn_from):
    learn_from(FIRE + GLAZE)
    before = Path(PACK).read_bytes()
    errors = learn_from(FIRE + GLAZE.replace('"glaze"', '"glaze", [Gone]'), status=1)
    assert "couldn't learn: kiln.glaze" in errors and Path(PACK).read_bytes() == before
    learn_from(FIRE)
    assert findings("kiln.glaze") == ["custom op 'kiln.glaze' is unknown"]


def test_macros_add_ops_and_choose_between_them(learn_from):
    text = f"#ifdef HOT\n{FIRE}{GLAZE}#else\n{FIRE.replace('`at`', '`on`')}#endif\n"
    assert "stay unchecked: kiln.fire" in learn_from(text)
    assert findings('"kiln.glaze"() : () -> ()\nkiln.fire on') == []
    assert learn_from(text, "-D", "HOT") == ""
    assert findings("kiln.fire on") == WRONG_FIRE


def test_a_macro_may_add_a_parent(learn_from):
    holder = "{ let regions = (region AnyRegion:$r); }"
    text = f"""
        def OvenOp : KilnOp<"oven", [NoTerminator]> {holder}
        def PitOp : KilnOp<"pit", [NoTerminator]> {holder}
        def Ash : KilnOp<"ash", [ParentOneOf<["OvenOp"
        #ifdef TESTS
          , "PitOp"
        #endif
        ]>]>;"""
    assert learn_from(text) == ""
    ash = '"kiln.ash"() : () -> ()'
    assert findings(f'"kiln.pit"() ({{ {ash} }}) : () -> ()') == []
    assert findings(ash) == ["'kiln.ash' op expects parent op to be one of 'kiln.oven, kiln.pit'"]


def test_files_that_include_each_other_in_a_linked_folder(learn_from, tmp_path_factory):
    outside = tmp_path_factory.mktemp("elsewhere")
    for name, other, text in (("A", "B", KILN + FIRE), ("B", "A", HEADERS)):
        guarded = f'#ifndef {name}\n#define {name}\n{text}include /* it */ "{other}.td"\n#endif\n'
        (outside / f"{name}.td").write_text(guarded)
    Path("linked").symlink_to(outside)
    assert learn_from({}) == ""
    assert findings("kiln.fire on") == WRONG_FIRE


def test_given_folders_come_first(learn_from, tmp_path_factory):
    given = tmp_path_factory.mktemp("given")
    (given / "Word.td").write_text('defvar word = "`at`";')
    fire = FIRE.replace('"`at` attr-dict"', 'word # " attr-dict"')
    files = {"K.td": f'{KILN}include "Word.td"\n{fire}', "Word.td": 'defvar word = "`on`";'}
    learn_from(files, "-I", given)
    assert findings("kiln.fire on") == WRONG_FIRE
