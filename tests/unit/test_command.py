"""The main command's options, and how a run ends."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from harness import ORACLE, ROOT

import padopt
from padopt.cli import flags, opt, usage
from padopt.dialects import built_in_registry
from padopt.rewrites import Rewrite
from padopt.text.diagnostics import Fault

COMMAND = [sys.executable, "-m", "padopt"]
EXAMPLE = ROOT / "examples" / "pad.mlir"
EMPTY = "module {\n}\n\n"
BAD = "%0 = arith.negf %x : f32\n"
FUNCTION = """\
#map = affine_map<(d0) -> (d0 + 1)>
func.func private @f() attributes {map = #map, data = dense<[1, 2, 3]> : tensor<3xi8>}
"""
PARTS = "module @a {}\n// -----\n" + BAD + "// CUT\nmodule @b {}\n// -----\nmodule @c {}\n"


@pytest.mark.oracle
@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["-"], FUNCTION),
        (["-o", "-"], FUNCTION),
        (["-mlir-print-op-generic"], FUNCTION),
        (["--mlir-print-op-generic=false", "--mlir-disable-threading=1"], FUNCTION),
        (["--mlir-print-debuginfo"], FUNCTION),
        (["--mlir-print-local-scope"], FUNCTION),
        (["--mlir-print-local-scope", "--mlir-print-debuginfo"], FUNCTION),
        (["--mlir-elide-elementsattrs-if-larger=2"], FUNCTION),
        (["--mlir-elide-elementsattrs-if-larger", "3"], FUNCTION),
        (["--no-implicit-module"], FUNCTION),
        (["--no-implicit-module"], "module {}\nmodule {}\n"),
        (["--verify-roundtrip"], FUNCTION),
        (["--allow-unregistered-dialect"], '"other.op"() : () -> ()'),
        ([], '"other.op"() : () -> ()'),
        ([], ""),
        (["--split-input-file"], PARTS),
        (["--split-input-file=", "-"], PARTS),
        (["--split-input-file=// CUT"], PARTS),
        (["--split-input-file", "--output-split-marker", "NEXT"], PARTS),
        (["--split-input-file", "--output-split-marker="], PARTS),
        (["--split-input-file", "--mlir-print-debuginfo"], PARTS),
    ],
)
def test_output_and_status_are_mlir_opts(run_padopt, arguments, text):
    theirs = subprocess.run([ORACLE, *arguments], input=text, capture_output=True, text=True)
    assert run_padopt(*arguments, stdin=text)[:2] == (theirs.returncode, theirs.stdout)


def test_an_optional_value_never_takes_the_file(run_padopt):
    assert "tensor.pad" in run_padopt("-split-input-file", EXAMPLE).out
    assert "tensor.pad" in run_padopt("--verify-diagnostics", "--", EXAMPLE).out


def test_a_near_miss_warns_but_passes(run_padopt):
    warning = "<stdin>:2:7: warning: near miss with file split marker\n// ----\n      ^\n"
    assert run_padopt("--split-input-file", stdin="\n// ----\n") == (0, EMPTY, warning)
    assert run_padopt(stdin="\n// ----\n") == (0, EMPTY, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--canonicalize"], "no option or pass '--canonicalize'. It doesn't run mlir-opt's"),
        (["-pass-pipeline=builtin.module(cse)"], "'-pass-pipeline=builtin.module(cse)'"),
        (["--split-input-files"], "Did you mean '--split-input-file'?"),
        (["-o"], "-o needs a value"),
        (["-o="], "-o takes a file name"),
        (["--verify-diagnostics=some"], "takes all or only-expected, but got 'some'"),
        (["--verify-roundtrip=maybe"], "takes true or false"),
        (["--mlir-elide-elementsattrs-if-larger=-1"], "takes a number from 0 up"),
        (["a.mlir", "b.mlir"], "expected one input file"),
    ],
)
def test_misuse_is_refused_by_name(run_padopt, arguments, message):
    run = run_padopt(*arguments)
    assert (run.status, run.out) == (1, "")
    assert message in run.err


def test_help_and_the_manual_name_every_flag(run_padopt):
    run = run_padopt("--help")
    manual = (ROOT / "docs" / "command-line.md").read_text()
    assert run.status == 0
    for name in [*(flags.dashed(flag.name) for flag in flags.FLAGS), *flags.SUBCOMMANDS]:
        assert name in run.out and name in manual


@pytest.mark.parametrize("name", flags.SUBCOMMANDS)
def test_each_subcommand_has_help(run_padopt, name):
    run = run_padopt(name, "--help")
    assert run.status == 0 and run.out.startswith(f"Usage: padopt {name}")


def test_version(run_padopt):
    assert run_padopt("-version") == (0, f"padopt {padopt.__version__}\n", "")


def test_ops(run_padopt):
    assert run_padopt("ops").out.split() == sorted(op.name for op in built_in_registry().all_ops())
    tensor = run_padopt("ops", "tensor").out.split()
    assert "tensor.pad" in tensor and all(name.startswith("tensor.") for name in tensor)
    unknown = run_padopt("ops", "gpu")
    assert unknown.status == 2 and "no dialect 'gpu'" in unknown.err


@pytest.fixture
def applied(monkeypatch):
    """Puts rewrites of the test's own in the table, and lists the calls that they get."""
    calls = []

    class Recorded(Rewrite):
        def apply(self, module, value, origin):
            calls.append((self.flag, value))
            if value == "refuse":
                raise Fault("it can't be done", 0)
            if value == "damage":
                [*module.walk()][-1].operands = []

    table = (Recorded("plain", "Help."), Recorded("valued", "Help.", "HOW", str.lower))
    monkeypatch.setattr(flags, "REWRITES", table)
    monkeypatch.setattr(usage, "REWRITES", table)
    return calls


def test_rewrites_apply_in_the_order_given(run_padopt, applied):
    assert run_padopt("--valued=X", "-plain", "--valued=y", EXAMPLE).status == 0
    assert applied == [("valued", "x"), ("plain", None), ("valued", "y")]
    assert "--valued=HOW" in run_padopt("--help").out
    assert "--plain takes no value" in run_padopt("--plain=x").err


@pytest.mark.parametrize(
    ("how", "message"), [("refuse", "it can't be done"), ("damage", "in the output of --valued")]
)
def test_a_failed_rewrite_prints_no_ir(run_padopt, applied, how, message):
    run = run_padopt(f"--valued={how}", "--plain", EXAMPLE)
    assert (run.status, run.out, applied) == (1, "", [("valued", how)])
    assert message in run.err


def test_verify_roundtrip_notices_a_bad_printer(run_padopt, monkeypatch):
    texts = iter(["module @a {}", "module @b {}", "module {"])
    monkeypatch.setattr(opt, "print_op", lambda *_: next(texts))
    assert "reads back as different IR" in run_padopt("--verify-roundtrip").err
    assert "does not read back" in run_padopt("--verify-roundtrip").err


def test_a_bug_is_one_line_and_the_other_parts_go_on(run_padopt, monkeypatch):
    verdicts = iter([None, []])
    monkeypatch.setattr(opt, "verify", lambda *_: next(verdicts)[:])
    monkeypatch.delenv("PADOPT_TRACEBACK", raising=False)
    run = run_padopt("--split-input-file", stdin="\n// -----\n")
    assert (run.status, run.out) == (2, "// -----\n" + EMPTY)
    assert run.err.startswith("<stdin>:1:1: internal error: TypeError")
    assert run.err.count("\n") == 1


def test_a_plain_run_imports_nothing_heavy():
    subprocess.run([*COMMAND, EXAMPLE], cwd=ROOT, capture_output=True)  # builds stale tables
    code = (
        "import sys; before = set(sys.modules); from padopt.cli import main; main(sys.argv[1:]);"
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    run = subprocess.run([sys.executable, "-c", code, EXAMPLE], cwd=ROOT, capture_output=True)
    loaded = set(run.stderr.decode().split())
    assert "padopt.cli.opt" in loaded
    assert not loaded & {"click", "rich", "lark", "dataclasses", "inspect", "json", "pathlib"}


@pytest.mark.parametrize("command", [[], ["lint"], ["explain"], ["format", "--check"]])
def test_only_running_a_program_imports_numpy(command):
    code = (
        "import sys; from padopt.cli import main; main(sys.argv[1:]);"
        "sys.exit(len({'numpy', 'ml_dtypes'} & set(sys.modules)))"
    )
    arguments = [sys.executable, "-c", code, *command, ROOT / "examples" / "model.mlir"]
    assert subprocess.run(arguments, cwd=ROOT, capture_output=True).returncode == 0


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    for arguments in ([EXAMPLE], ["ops"], ["--help"]):
        run = subprocess.run(
            [*COMMAND, *arguments], cwd=ROOT, stdout=writing, stderr=subprocess.PIPE
        )
        assert (run.returncode, run.stderr) == (1, b"")
    os.close(writing)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full:
        run = subprocess.run([*COMMAND, EXAMPLE], cwd=ROOT, stdout=full, stderr=subprocess.PIPE)
    assert run.returncode == 1
    assert run.stderr.startswith(b"padopt: error: ") and run.stderr.count(b"\n") == 1


def test_ctrl_c_is_quiet_and_leaves_no_file(tmp_path):
    source = tmp_path / "input"
    os.mkfifo(source)
    process = subprocess.Popen(
        [*COMMAND, source, "-o", tmp_path / "out.mlir"],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(source, "wb"):  # returns once padopt has opened its end
        process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"")
    assert os.listdir(tmp_path) == ["input"]


def errors_on_a_terminal(text, **environment):
    reading, terminal = pty.openpty()
    environment = {"TERM": "xterm", **environment}
    subprocess.run(COMMAND, cwd=ROOT, input=text.encode(), stderr=terminal, env=environment)
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(reading, 4096)
    os.close(terminal)
    os.close(reading)
    return shown.decode()


def test_colour_is_for_terminals_and_text_is_never_markup():
    line = BAD.strip() + " // low[1, 2] [bold]x[/bold] :smile:"
    coloured = errors_on_a_terminal(line)
    assert "\x1b[1;31merror: " in coloured and line in coloured
    plain = errors_on_a_terminal(line, NO_COLOR="1")
    assert "\x1b" not in plain and line in plain


def test_show_dialects_lists_them_and_reads_no_input(run_padopt):
    status, out, err = run_padopt("--show-dialects", "missing.mlir")
    assert (status, err) == (0, "")
    assert out.startswith("Available Dialects: affine,arith,") and out.endswith(",vector\n")


def test_color_overrides_what_the_stream_is(run_padopt, monkeypatch):
    plain = run_padopt(stdin=")")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[1;31merror: " in run_padopt("--color", stdin=")").err
    monkeypatch.delenv("NO_COLOR")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run_padopt("--color=false", stdin=")") == plain != run_padopt(stdin=")")


@pytest.mark.parametrize("flag", ["--verify-each", "--mlir-print-op-on-diagnostic"])
@pytest.mark.parametrize("value", ["", "=false", "=1"])
def test_flags_that_change_nothing_are_accepted(run_padopt, flag, value):
    for text in ("module {}", '"arith.addf"() : () -> ()'):
        assert run_padopt(flag + value, stdin=text) == run_padopt(stdin=text)
