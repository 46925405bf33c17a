"""A lit test is read as its RUN lines say, and its directives are checked."""

import pytest

RUN = "// RUN: mlir-opt %s | FileCheck %s\n"
TWICE = "func.func private @f()\n// -----\nfunc.func private @f()\n"
WRONG = "func.func @f(%x: i32) -> i64 { return %x : i32 }\n"


def rules(project, text):
    project.write("a.mlir", text)
    return project.rules()


@pytest.mark.parametrize(
    "script",
    [
        "",
        "// RUN: my-opt %s -split-input-file\n",
        "// RUN: my-opt \\\n// RUN:   --split-input-file <%s\n",
        "// DEFINE: %{opt} = my-opt \\\n// DEFINE: --split-input-file\n// RUN: %{opt} %s\n",
        "// RUN: %if asserts %{ my-opt %s --split-input-file %}\n",
        "// RUN: my-opt %s %project_flags\n",
        "// RUN: true\n",
    ],
)
def test_a_marker_splits(project, script):
    assert rules(project, script + TWICE) == []


def test_a_marker_that_does_not_split_explains_the_error(project):
    project.write("a.mlir", "// RUN: my-opt %s\n// END.\n// RUN: x --split-input-file\n" + TWICE)
    (finding,) = project.findings()
    note = finding["notes"][-1]
    assert (finding["line"], note["line"]) == (6, 5)
    assert "no RUN line has --split-input-file" in note["message"]


def test_an_error_that_splitting_would_leave_has_no_such_note(project):
    project.write("a.mlir", "// RUN: my-opt %s\n// -----\n" + WRONG)
    assert [finding["notes"] for finding in project.findings()] == [[]]


def test_another_marker(project):
    script = '// RUN: my-opt %s --split-input-file="// ""====="\n'
    assert rules(project, script + TWICE.replace("-----", "=====")) == []
    assert rules(project, script + TWICE) == [(4, "verifier")]


def test_split_file_parts_have_their_own_commands(project):
    script = "// RUN: split-file %s %t\n// RUN: not my-opt %t/bad.mlir\n// RUN: my-opt %t/plain\n"
    parts = f"//--- x.c\nint x;\n//--- bad.mlir\n{WRONG}//--- plain\n{WRONG}"
    assert rules(project, script + parts) == [(9, "verifier")]


@pytest.mark.parametrize(
    ("script", "expects_errors"),
    [
        ("RUN: not my-opt %s", True),
        ("RUN: env A=1 not --crash my-opt %s", True),
        ("RUN: cat %s | not my-opt", True),
        ("RUN: my-opt %s || true", True),
        ("RUN: sed 's/addi/addf/' %s | my-opt", True),
        ("RUN: my-opt %s | sed 's/a/b/'", False),
        ("RUN: my-opt %s\n// XFAIL: *", True),
        ("RUN: my-opt %s\n// UNSUPPORTED: true", True),
        ("RUN: my-opt %s\n// XFAIL: system-windows", False),
        ("RUN: my-opt %s | not grep x", False),
        ("RUN: not my-opt %s --bad\n// RUN: my-opt %s", False),
    ],
)
def test_whether_errors_are_expected(project, script, expects_errors):
    assert (rules(project, f"// {script}\n{WRONG}") == []) == expects_errors


def test_an_expected_warning_covers_ours_on_its_line(project):
    old = "func @{}() {{ return }}".format
    assert rules(project, f"{old('f')} // expected-warning {{{{x}}}}\n{old('g')}") == [
        (2, "legacy-syntax")
    ]


def test_an_expected_error_in_unknown_syntax_ends_the_part(project):
    expected = "// expected-error @+1 {{no}}\n"
    assert rules(project, f"{expected}my.op 3\n{WRONG}// -----\n{WRONG}") == [(5, "verifier")]
    assert rules(project, f"{expected}#a = #my.attr<3>\n{WRONG}") == []
    assert rules(project, f"{expected}func.func private @g()\n{WRONG}") == [(3, "verifier")]


def test_a_brace_is_not_missed_after_an_expected_error_of_the_parser(project):
    unclosed = "module {\n// expected-error @+1 {{no}}\nmy.op 3\n"
    assert rules(project, unclosed) == []
    assert rules(project, "module {\nmy.op 3\n") == [(1, "syntax")]


def test_the_verifier_leaves_a_function_at_an_expected_error(project):
    add = "%{} = arith.addi %x, %x : f32{}\n".format
    body = add("a", "") + add("b", " // expected-error {{must be signless}}") + add("c", "")
    text = f"func.func @g(%x: f32) {{\n{body}return\n}}\n{WRONG}"
    assert rules(project, text) == [(2, "verifier"), (7, "verifier")]


def test_symbols_are_not_looked_up_after_an_expected_error(project):
    call = "func.func @h() {\nfunc.call @missing() : () -> ()\nreturn\n}\n"
    add = "%0 = arith.addi %x, %x : f32 // expected-error {{must be signless}}"
    assert rules(project, call + f"func.func @g(%x: f32) {{\n{add}\nreturn\n}}") == []
    annotated = call.replace("@h", "@i").replace("-> ()", "-> () // expected-error {{missing}}")
    assert rules(project, call + annotated) == [(2, "verifier")]


def test_a_foreign_parent_may_give_the_expected_error(project):
    inside = " {\n// expected-error @+1 {{not allowed here}}\nfunc.func @f()\n}"
    assert rules(project, "my.class" + inside) == []
    assert rules(project, "module" + inside) == [(3, "verifier")]


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("CHECK-LABLE: @f", "CHECK-LABEL: @f"),
        ("CHEKC: return", "CHECK: return"),
        ("CHECK_NEXT: a b", "CHECK-NEXT: a b"),
        ("CHECK NEXT: a", "CHECK-NEXT: a"),
        ("CHECK-next: a", "CHECK-NEXT: a"),
        ("CHECK-NEXT my.op", "CHECK-NEXT: my.op"),
        ("CHECK return %0", "CHECK: return %0"),
        ("CHECK; a", "CHECK: a"),
        ("CHECK-DAG : a", "CHECK-DAG: a"),
        ("CHECK-COUTN-12: a", "CHECK-COUNT-12: a"),
        ("CHECK-SAME-LITERAL: [[1]]", "CHECK-SAME{LITERAL}: [[1]]"),
        ("CHECK{LITERAL}-SAME: [[1]]", "CHECK-SAME{LITERAL}: [[1]]"),
        ("CHECK{literal}: [[1]]", "CHECK{LITERAL}: [[1]]"),
        ("RUN my-opt %s", "RUN: my-opt %s"),
        ("RUN : not my-opt <%s", "RUN: not my-opt <%s"),
        ("RNU: FileCheck %s", "RUN: FileCheck %s"),
        ("CHECK-NET: a", None),
        ("CHECK-COUNT: a", None),
        ("CHECK-DAG-NEXT: a", None),
        ("expeced-error {{a}}", "expected-error {{a}}"),
        ("expected_note@+1 {{a}}", "expected-note@+1 {{a}}"),
        ("expected-error: {{a}}", "expected-error {{a}}"),
        ("expected-error @bellow {{a}}", "expected-error @below {{a}}"),
        ("expected-error @1 {{a}}", None),
        ("expected-error {{a}} b", None),
        ("expected-error {a}", None),
    ],
)
def test_a_malformed_directive(project, written, fixed):
    script = "// RUN: my-opt %s --verify-diagnostics | FileCheck %s\n"
    assert rules(project, f"{script}// {written}\n") == [(2, "malformed-directive")]
    assert ("1 unsafe fix needs --fix --unsafe-fixes" in project.lint("--fix").out) == bool(fixed)
    assert (project.root / "a.mlir").read_text() == f"{script}// {written}\n"
    out = project.lint("--fix", "--unsafe-fixes").out
    assert (project.root / "a.mlir").read_text() == f"{script}// {fixed or written}\n"
    assert ("Fixed 1 directive. Checked 1 file: no findings." in out) == bool(fixed)


@pytest.mark.parametrize(
    "comment",
    [
        "NOTE: %[[X]] is reused",
        "TODO: fold this",
        "Check that it folds",
        "Check: the loop is gone",
        "CHECK that the loop is gone",
        "LHS: 4x4",
        "RUN lines name this file %s",
        "RUN-DISABLED(slow): my-opt %s",
        "COM: CHEKC: a",
        "DISABLED-CHECK-NEXT: a",
        "CHECK{LITERAL}: [[X]]",
        "CHECK: {{[[a]]}} [[@LINE]] [[[1, 2]]]",
        "the expected error {{is}} below",
    ],
)
def test_prose_and_sound_directives_pass(project, comment):
    assert rules(project, f"{RUN}// {comment}\n") == []


def test_a_prefix_that_nothing_enables_is_reported_once_and_not_fixed(project):
    script = "// RUN: my-opt %s | FileCheck %s -check-prefixes=CDNA3,A --check-prefix B\n"
    checks = "// A: a\n// B-NEXT: b\n// RDNA3: c\n// RDNA3-NEXT: d\n// CHECK: e\n"
    assert rules(project, script + checks) == [(4, "dead-check"), (6, "dead-check")]
    assert project.lint("--diff").status == 0


def test_checks_and_annotations_that_no_tool_reads(project):
    comments = "// CHECK: a\n// expected-remark {{b}}\n"
    assert rules(project, "// RUN: my-opt %s\n" + comments) == [(n, "dead-check") for n in (2, 3)]
    assert rules(project, comments) == []
    assert rules(project, "// RUN: true\n" + comments) == []
    assert rules(project, "// RUN: %run_test %s\n" + comments) == []


@pytest.mark.parametrize(
    ("flags", "checks", "lines"),
    [
        ("", ["CHECK: [[X]]", "CHECK: [[X:.*]]"], [2]),
        ("", ["CHECK: [[X:[a-z]]] [[[X]]]"], []),
        ("-DX=1 -D Y=2 -D#N=3", ["CHECK: [[X]] [[Y]] [[#N+1]]"], []),
        ("", ["CHECK: [[#%x,N:]]", "CHECK: [[#add(N,M)]]"], [3]),
        ("", ["CHECK-NOT: [[X]]", "CHECK: [[X:a]]"], []),
        ("", ["CHECK-NOT: [[X:a]]", "CHECK: [[X]]"], [3]),
        ("", ["COM: CHECK: [[X:a]]", "CHECK: [[X]]"], [3]),
        ("", ["CHECK: [[X:a]]", "CHECK-LABEL: f", "CHECK: [[X]]"], []),
        ("--enable-var-scope", ["CHECK: [[X:a]]", "CHECK-LABEL: f", "CHECK: [[X]]"], [4]),
        ("--enable-var-scope", ["CHECK: [[$X:a]]", "CHECK-LABEL: f", "CHECK: [[$X]]"], []),
        ("--enable-var-scope -DX=1", ["CHECK-LABEL: f", "CHECK: [[X]]"], [3]),
    ],
)
def test_variables(project, flags, checks, lines):
    text = f"{RUN.strip()} {flags}\n" + "".join(f"// {check}\n" for check in checks)
    assert rules(project, text) == [(line, "undefined-check-variable") for line in lines]


def test_a_misspelt_variable_gets_a_suggestion(project):
    project.write("a.mlir", f"{RUN}// CHECK: [[SIZE:.*]] [[SZIE]]\n")
    assert project.findings()[0]["notes"][0]["message"] == "did you mean 'SIZE'?"


def test_a_comment_above_a_directive_silences_it(project):
    assert rules(project, f"{RUN}// padopt: ignore[dead-check]\n// OLD-NEXT: a\nmodule {{}}") == []


@pytest.mark.parametrize(
    ("script", "dead"),
    [
        (
            "x %s | FileCheck %s --check-prefix=%if a %{ON%} %else %{%if b %{TWO%} %else %{ONE%}%}",
            0,
        ),
        ("x %s | FileCheck %s %if a %{--check-prefixes=ON,ONE,TWO%}", 0),
        ("x %s | FileCheck %s --check-prefix=%if a %{ON%} %else %{ONE%}", 1),
        ("x %s | timeout -k 1 5 FileCheck %s --check-prefixes=ON,ONE", 1),
        ("x %s | my-wrapper --quiet FileCheck-22 %s --check-prefixes=ON,ONE", 1),
        ("export FILECHECK_OPTS='--check-prefixes=ON,ONE' && x %s | FileCheck %s", 1),
        ("export FILECHECK_OPTS=--check-prefix=ON; x %s | env -u FILECHECK_OPTS FileCheck %s", 3),
        ("x %s | FileCheck %s @%S/flags", 0),
        ("x %s | FileCheck %s $FLAGS", 0),
        ("python3 %S/drive.py %s", 0),
    ],
)
def test_which_prefixes_a_script_enables(project, script, dead):
    checks = "".join(f"// {prefix}-DAG: a\n" for prefix in ("ON", "ONE", "TWO"))
    assert [rule for _, rule in rules(project, f"// RUN: {script}\n{checks}")] == [
        "dead-check"
    ] * dead


@pytest.mark.parametrize("join", ["cat %t/b.mlir %t/a.mlir", "cat %t/*.mlir"])
def test_parts_that_are_joined_lack_nothing_but_are_still_checked(project, join):
    script = f"// RUN: split-file %s %t\n// RUN: {join} | my-opt\n"
    calls = "func.func @g() { call @elsewhere() : () -> () return }\n"
    assert rules(project, f"{script}//--- a.mlir\n{calls}//--- b.mlir\n{WRONG}") == [
        (6, "verifier")
    ]


def test_no_other_part_can_define_a_name_inside_a_whole_function(project):
    script = "// RUN: split-file %s %t\n// RUN: cat %t/a.mlir %t/b.mlir | my-opt\n"
    use = "%0 = arith.negf %x : f32\n"
    parts = f"//--- a.mlir\nfunc.func @f() {{\n{use}return\n}}\n//--- b.mlir\n{use}"
    assert rules(project, script + parts) == [(5, "verifier")]


@pytest.mark.parametrize(
    "comment",
    [
        "Check: %x is not folded",
        "CHECK-NOTE: the order of %a and %b is free",
        "CHECK (until the pass is back): my.op %a",
        "XCHECK: my.op %a",
        "C_HECK-NEXT: my.op %a",
        "CHECK-OFF: my.op %a",
        "CHECK{ LITERAL , LITERAL }: [[1]]",
        "my-opt %s --other | FileCheck %s",
    ],
)
def test_notes_and_parked_checks_pass(project, comment):
    assert rules(project, f"{RUN}// CHECK: a\n// {comment}\n") == []


@pytest.mark.parametrize(
    ("checks", "found"),
    [
        (["CHECK-COUNT-0: a"], "malformed-directive"),
        (["CHECK: [[X:]]", "CHECK: [[X]]"], "empty-capture"),
        (["CHECK: [[X:]] [[#N:]] [[#N]]"], None),
        (["CHECK-NOT: my.op  %[[#]]", "CHECK-LABEL: my.op"], "vacuous-check-not"),
        (["CHECK-NOT: my.op", "CHECK: my.op %a"], None),
        (["CHECK-NOT: my.op", "CHECK: my.op", "CHECK-NOT: my.op"], None),
        (["CHECK-NOT: {{a|b}}", "CHECK: b"], None),
        (["CHECK-NOT: tensor.pack"], "unknown-check-op"),
        (["CHECK: %[[A:.+]] = arith.adf %a"], "unknown-check-op"),
        (["CHECK-NOT: linalg.conv_2 ins"], "unknown-check-op"),
        (["CHECK-NOT: {{.*}}linalg.generci"], "unknown-check-op"),
        (["CHECK: %[[A:[^ ]+]]:2 = scf.fro %i"], "unknown-check-op"),
        (["CHECK-NOT: math.h", "CHECK-NOT: bufferization.writable"], None),
        (["CHECK lines come from generate-checks.py", "CHECKS: that my.op works"], None),
        (["CHECK-LABEL and CHECK-SAME are used below."], None),
        (["WARNING: uses {{x}}", "SHAPE: [[N, C], [H]]"], None),
        (["CHECK-NOT: linalg.conv_2"], None),
        (["CHECK-NOT: arith.fastmath", "CHECK-SAME: tosa.note = 1"], None),
        (["CHECK: vector.op_of_a_later_version"], None),
    ],
)
def test_checks_that_check_nothing(project, checks, found):
    text = RUN + "".join(f"// {check}\n" for check in checks)
    assert rules(project, text) == [(2, found)] * bool(found)


def test_the_only_command_has_lost_its_keyword(project):
    assert rules(project, RUN.replace("RUN: ", "") + "// CHECK: a\n") == [
        (1, "malformed-directive")
    ]
    project.lint("--fix", "--unsafe-fixes")
    assert (project.root / "a.mlir").read_text() == RUN + "// CHECK: a\n"


@pytest.mark.parametrize(
    ("flag", "marker", "is_broken"),
    [
        ("--split-input-file", "// ------", True),
        ("--split-input-file", "// ----- // next", False),
        ("", "// ------", False),
    ],
)
def test_a_marker_with_more_after_it(project, flag, marker, is_broken):
    found = rules(project, f"// RUN: my-opt %s {flag}\n{marker}\n")
    assert found == [(2, "broken-split-marker")] * is_broken


@pytest.mark.parametrize(
    ("head", "is_fixed"),
    [
        ("", True),
        ("// RUN: padopt %s | FileCheck %s\n// CHECK: @g\n", True),
        ("// RUN: padopt %s | FileCheck %s\n// CHECK: = add\n", False),
        ("// RUN: padopt %s | FileCheck %s\n// CHECK-NOT: arith\n", False),
        ("// RUN: padopt %s | diff - %S/wanted\n", False),
        ("// RUN: old-opt %s\n", False),
        ("// CHECK: addi\n", False),
    ],
)
def test_an_op_is_renamed_only_where_no_test_can_tell(project, head, is_fixed):
    path = project.write("a.mlir", head + project.OLD)
    assert ("1 unsafe fix" in project.lint("--diff").err) != is_fixed
    project.lint("--fix")
    assert ("arith.addi" in path.read_text()) == is_fixed
    project.lint("--fix", "--unsafe-fixes")
    assert "arith.addi" in path.read_text()
