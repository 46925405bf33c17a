"""--verify-diagnostics. Each case also runs against mlir-opt, for its status and messages."""

import re
import subprocess

import pytest
from harness import ORACLE

BAD = "%0 = arith.negf %x : f32"
TWICE = "func.func private @f() NOTE\nfunc.func private @f() // expected-error {{redefinition}}"
UNEXPECTED = "unexpected error: use of undeclared SSA value name"


def unmet(text, severity="error"):
    return f'expected {severity} "{text}" was not produced'


def regex(text):
    return BAD + " // expected-error-re {{" + text + "}}"


CASES = {
    "same line": (BAD + " // expected-error {{undeclared SSA}}", []),
    "no spaces": (BAD + " //expected-error{{undeclared}}", []),
    "blanks at the end": (BAD + " // expected-error {{undeclared}} \t\r", []),
    "empty text": (BAD + " // expected-error {{}}", []),
    "text after the braces": (BAD + " // expected-error {{undeclared}} so", [(1, UNEXPECTED)]),
    "case matters": (BAD + " // expected-error {{ssa}}", [(1, UNEXPECTED), (1, unmet("ssa"))]),
    "nothing expected": (BAD, [(1, UNEXPECTED)]),
    "nothing produced": ("// expected-remark {{x}}", [(1, unmet("x", "remark"))]),
    "lines below": ("// expected-error @+2 {{SSA}}\n\n" + BAD, []),
    "lines above": (BAD + "\n// expected-error@-1 {{SSA}}", []),
    "below skips annotations": (
        "// expected-error @below {{SSA}}\n// expected-error @below {{x}}\n" + BAD,
        [(2, unmet("x"))],
    ),
    "above skips annotations": (
        BAD + "\n// expected-error @above {{x}}\n// expected-error @above {{SSA}}",
        [(2, unmet("x"))],
    ),
    "below skips no comment": (
        "// expected-error @below {{SSA}}\n// a comment\n" + BAD,
        [(3, UNEXPECTED), (1, unmet("SSA"))],
    ),
    "a diagnostic meets one annotation": (
        "// expected-error @below {{use}}\n// expected-error @below {{SSA}}\n" + BAD,
        [(2, unmet("SSA"))],
    ),
    "wrong severity": (
        BAD + " // expected-warning {{SSA}}",
        [
            (1, "'error' diagnostic emitted when expecting a 'warning'"),
            (1, unmet("SSA", "warning")),
        ],
    ),
    "note expected": (TWICE.replace("NOTE", "// expected-note {{existing}}"), []),
    "note not expected": (
        TWICE.replace("NOTE", ""),
        [(1, "unexpected note: see existing symbol definition here")],
    ),
    "a hint needs no annotation": (
        "// expected-error @+1 {{is unknown}}\narith.adf",
        [],
    ),
    "unknown location": (
        "func.func @f() -> i32 {\n  return loc(unknown)\n}\n"
        "// expected-error @unknown {{0 operands}}",
        [],
    ),
    "regex": (regex("use {{.*}} value {{name|number}}"), []),
    "regex class": (regex("use {{[[:lower:]_]+}} undeclared{{[^]a-z\\]}}SSA"), []),
    "regex only in braces": (regex("use.of"), [(1, UNEXPECTED), (1, unmet("use.of"))]),
    "regex is POSIX": (regex("{{\\w+}} of"), [(1, UNEXPECTED), (1, unmet("{{\\w+}} of"))]),
    "regex left open": (
        regex("use {{.* of"),
        [(1, "found start of regex with no end '}}'"), (1, UNEXPECTED)],
    ),
    "parts are whole-file": (
        f"{BAD} // expected-error {{{{SSA}}}}\n// -----\n{BAD}",
        [(3, UNEXPECTED)],
    ),
}


def errors_in(stderr):
    found = re.findall(r"(?m)^<stdin>:(\d+):\d+: error: (.*)", stderr)
    return [(int(line), message) for line, message in found]


@pytest.mark.parametrize(("text", "errors"), CASES.values(), ids=CASES)
def test_annotation(run_padopt, text, errors):
    run = run_padopt("--verify-diagnostics", "--split-input-file", stdin=text + "\n")
    assert (run.status, errors_in(run.err)) == (bool(errors), errors)


@pytest.mark.oracle
@pytest.mark.parametrize(("text", "errors"), CASES.values(), ids=CASES)
def test_annotation_with_mlir_opt(text, errors):
    command = [ORACLE, "--verify-diagnostics", "--split-input-file"]
    run = subprocess.run(command, input=text + "\n", capture_output=True, text=True)
    assert (run.returncode, errors_in(run.stderr)) == (bool(errors), errors)


@pytest.mark.parametrize("pattern", ["{{(}}", "{{}}", "{{[[:nothing:]]}}", "{{a{99999999999}b}}"])
def test_a_broken_regex_is_an_error_at_its_annotation(run_padopt, pattern):
    run = run_padopt("--verify-diagnostics", stdin="// expected-error-re {{" + pattern + " x}}")
    assert run.status == 1
    assert run.err.startswith("<stdin>:1:4: error: invalid regex: ")


def test_only_expected_ignores_the_rest(run_padopt):
    flag = "--verify-diagnostics=only-expected"
    assert run_padopt(flag, stdin=BAD) == (0, "", "")
    run = run_padopt(flag, stdin=BAD + " // expected-error {{x}}")
    assert (run.status, errors_in(run.err)) == (1, [(1, unmet("x"))])
