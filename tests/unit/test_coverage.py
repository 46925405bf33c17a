"""Every op has a round-trip test, and every verifier message has a case in tests/invalid."""

import ast
import inspect
import traceback
from contextlib import suppress

import pytest
from harness import ROOT, lit_files
from harness.parsing import chunks_of

from padopt.dialects import built_in_registry
from padopt.dialects.shared.traits import holds
from padopt.options import VerifyOptions
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import Fault, Malformed
from padopt.text.limits import deep_stack
from padopt.verify import verify
from tools.write_coverage_page import PAGE, coverage_page

PACKAGE = ROOT / "padopt"
NOT_DIAGNOSTICS = (
    "AssertionError",
    "NoCustomForm",
    "NotImplementedError",
    "TypeError",
    "ValueError",
    "_Reported",
)
# No text can break this rule. test_library.py breaks it by changing the IR.
BEYOND_TEXT = "branching to block of a different region"


def modules_of(part):
    if part == "verify":
        # The linter's verifier never runs on tests/invalid.
        paths = (PACKAGE / part).rglob("*.py")
        return [path for path in paths if path.stem not in ("tolerant", "reading")]
    dialects = PACKAGE / "dialects"
    return [*dialects.glob(f"{part}.py"), *(dialects / part).rglob("*.py")]


def raise_lines(path):
    return [
        node.lineno
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Raise)
        and node.exc
        and not ast.unparse(node.exc).startswith(NOT_DIAGNOSTICS)
        and BEYOND_TEXT not in ast.unparse(node.exc)
    ]


def holds_summaries(definition):
    code = holds("", bool).__code__
    return [
        inspect.getclosurevars(check).nonlocals["summary"]
        for check in (*definition.checks, *definition.region_checks)
        if getattr(check, "__code__", None) is code
    ]


@pytest.fixture(scope="module")
def round_trip_ops():
    names = set()
    for path in lit_files("roundtrip"):
        for chunk, options in chunks_of(path):
            with suppress(Fault), deep_stack():
                names.update(
                    op.name for op in parse_chunk(chunk, built_in_registry(), options).walk()
                )
    return names


@pytest.fixture(scope="module")
def raised():
    """Every Fault and Malformed that the files in tests/invalid give rise to."""
    errors = []

    def recording(initialise):
        def record(error, *arguments, **keywords):
            errors.append(error)
            initialise(error, *arguments, **keywords)

        return record

    with pytest.MonkeyPatch.context() as patch, deep_stack():
        for kind in (Fault, Malformed):
            patch.setattr(kind, "__init__", recording(kind.__init__))
        for path in lit_files("invalid"):
            for chunk, options in chunks_of(path):
                with suppress(Fault):
                    verify(
                        parse_chunk(chunk, built_in_registry(), options),
                        built_in_registry(),
                        VerifyOptions(),
                    )
    return errors


@pytest.mark.parametrize("dialect", built_in_registry().dialect_names)
def test_every_op_has_a_round_trip_test(round_trip_ops, dialect):
    missing = sorted(built_in_registry().dialect(dialect).ops.keys() - round_trip_ops)
    assert not missing, f"no file in tests/roundtrip has: {' '.join(missing)}"


@pytest.mark.parametrize("part", [*built_in_registry().dialect_names, "shared", "verify"])
def test_every_raise_has_an_invalid_test(raised, part):
    reached = {
        (frame.f_code.co_filename, line)
        for error in raised
        for frame, line in traceback.walk_tb(error.__traceback__)
    }
    assert modules_of(part)
    missing = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in sorted(modules_of(part))
        for line in sorted(raise_lines(path))
        if (str(path), line) not in reached
    ]
    assert not missing, "no case in tests/invalid reaches:\n" + "\n".join(missing)


@pytest.mark.parametrize("dialect", built_in_registry().dialect_names)
def test_every_holds_rule_has_an_invalid_test(raised, dialect):
    broken = {
        str(error).partition(" op failed to verify that ")[2]
        for error in raised
        if str(error).startswith(f"'{dialect}.")
    }
    missing = {
        summary: definition.name
        for definition in built_in_registry().dialect(dialect).ops.values()
        for summary in holds_summaries(definition)
        if summary not in broken
    }
    report = "\n".join(f"{name}: {summary}" for summary, name in missing.items())
    assert not missing, f"no case in tests/invalid breaks:\n{report}"


def test_the_coverage_page_is_current():
    assert PAGE.read_text("utf-8") == coverage_page(), "run python -m tools.write_coverage_page"
