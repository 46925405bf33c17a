import re
from collections.abc import Iterator

from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.project.lit.filecheck import patterns
from padopt.schema import Registry
from padopt.text.diagnostics import Diagnostic
from padopt.text.spelling import is_one_slip

# Where an op's name stands, but for a file's. What `=` or `<` follows is an attribute or its name.
_OP_NAME = re.compile(
    r"""[ \t]*+ (?: (?P<results> (?:(?:%|\[\[|\{\{) (?:\[\^[ ]|[^ =])*+ [ ]*+)*+ =[ ]*+ )
                  | \{\{\.[*+]\}\}[ ]*+ )? "?
        (?P<name> (?P<dialect>[a-z]\w*+) \.(?!(?:h|c|cpp|o|so|py|mlir)\b) [A-Za-z_][\w.]*+ )
        (?![ ]*+[=<,}]|:) (?P<closed>[ ]\S|")?""",
    re.ASCII | re.VERBOSE,
)
_COMMENT = re.compile(r"//.*")
_NEGATIVE_CHECK = re.compile(r"-NOT\b.*")
_ONE_WORD = re.compile(r"\w+\.[a-z\d]+")
# Upstream's discardable attributes that look like ops. A pass may add them.
_ATTRIBUTES = ("bufferization.access", "bufferization.writable", "func.varargs", "gpu.kernel")


def check(context: TestContext) -> Iterator[Diagnostic]:
    text, registry = context.text, context.registry
    written = {
        pattern
        for run in context.passing_runs
        for _, pattern in patterns(text, run.check_file, run.options)
    }
    names = filter(None, map(_OP_NAME.match, written))
    if not (context.directives_if("LITERAL") or any(_is_missing(each, registry) for each in names)):
        return  # as nearly always, and without the cost of positions
    for directive in {each for read in context.directives.values() for each in read}:
        found = _OP_NAME.match(text, *directive.pattern)
        if found is None or not _is_missing(found, registry):
            continue
        name = found["name"]
        nearest = _nearest(name, found["dialect"], registry)
        if _is_a_fault(text, found, directive.suffix == "NOT", nearest):
            effect = ", so this check can never fail" if directive.suffix == "NOT" else ""
            advice = f"; did you mean '{nearest}'?" if nearest else ""
            message = f"there is no op '{name}'{effect}{advice}"
            yield Diagnostic(message, found.start("name"), end=found.end("name"))


def _is_missing(found: re.Match[str], registry: Registry) -> bool:
    """A pattern may be the start of a name, or the end of one, as `gpu.` is of `amdgpu.`."""
    name, dialect = found["name"], registry.dialect(found["dialect"])
    if dialect is None or dialect.may_have(name) or name in dialect.ops:
        return False
    if not found["closed"] and any(
        each.startswith(name) for each in (*dialect.ops, *dialect.names_only)
    ):
        return False
    mnemonic = name.partition(".")[2]
    if any(each.startswith(mnemonic) for each in (*dialect.attributes, *dialect.types)):
        return False
    ending = " " if found["closed"] else ""
    return not any(name + ending in each + ending for each in registry.op_names())


def _nearest(name: str, dialect_name: str, registry: Registry) -> str | None:
    dialect = registry.dialect(dialect_name)
    assert dialect is not None
    if moved := registry.legacy.modern_name(name, True):
        return moved
    if slip := next((each for each in dialect.ops if is_one_slip(name, each)), None):
        return slip
    from difflib import get_close_matches

    mnemonics = [each.partition(".")[2] for each in dialect.ops]
    close = get_close_matches(name.partition(".")[2], mnemonics, n=1, cutoff=0.75)
    return f"{dialect_name}.{close[0]}" if close else None


def _is_a_fault(text: str, found: re.Match[str], is_negative: bool, nearest: str | None) -> bool:
    """The name may be a discardable attribute's, or an op's in another version of the dialect."""
    name = found["name"]
    if name in _ATTRIBUTES or name in _COMMENT.sub("", text):
        return False
    if nearest and is_one_slip(name, nearest):
        return True
    # A wrong positive check fails at once, so one that is there is evidence for its name.
    if not is_negative or name in _NEGATIVE_CHECK.sub("", text):
        return False
    return bool(nearest or found["results"] or found["closed"] or _ONE_WORD.fullmatch(name))


RULE = Rule(
    name="unknown-check-op",
    severity=WARNING,
    summary="A check that names an op which its dialect doesn't have.",
    why="""\
A `CHECK-NOT` of a misspelt or renamed op can never fail, and any other such check can never pass.
The rule covers the dialects whose ops are all known, built in or [learned](dialects.md), and a name
where an op's would stand. The start of a name is fine, and so is a name that the test's code has.
Since a name may be an attribute's, or come from another version of MLIR, a positive check is
reported only if it is one slip from an op, and a negative one only if it looks like an op.
""",
    example="""\
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// CHECK-LABEL: @unused
// CHECK-NOT: arith.contsant
func.func @unused() {
  %one = arith.constant 1 : i32
  return
}
""",
    corrected="""\
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// CHECK-LABEL: @unused
// CHECK-NOT: arith.constant
func.func @unused() {
  %one = arith.constant 1 : i32
  return
}
""",
    check_test=check,
)
