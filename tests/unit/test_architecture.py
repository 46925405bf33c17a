"""What docs/architecture.md says: the order of the parts, and its walk-throughs."""

import ast
import json
import re
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

import pytest
from harness import ROOT
from harness.stock_lark import stock_lark

import padopt
from padopt.dialects import built_in_registry
from padopt.linter.rules import RULES
from padopt.schema import Form
from padopt.syntax.lalr.rules import ACTIONS, find_action
from padopt.syntax.reader import automaton

PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
PACKAGE = ROOT / "padopt"
LAYERS = [
    "text",
    "ir",
    "meaning",
    "schema",
    "syntax",
    "verify",
    "dialects",
    "packs",
    "analysis",
    "rewrites",
    "execute",
    "editing",
    "project",
    "compare",
    "diff",
    "reduce",
    "learn",
    "formatter",
    "linter",
    "explain",
    "server",
    "cli",
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_of(path, nodes):
    for node in nodes(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for name in node.names:
                member = f"{node.module}.{name.name}"
                yield member if member in MODULES else node.module


@cache
def top_level_imports(module):
    return set(imports_of(MODULES[module], lambda tree: tree.body))


def test_parts_import_only_from_those_before_them():
    """Not even for an annotation, or inside a function."""

    def rank(module):
        part = [*module.split("."), ""][1]
        return LAYERS.index(part) if part in LAYERS else None

    upward = [
        (module, imported)
        for module, path in MODULES.items()
        for imported in imports_of(path, ast.walk)
        if None not in (rank(module), rank(imported)) and rank(imported) > rank(module)
    ]
    assert upward == []


def strings_in(path):
    tree = ast.parse(path.read_text("utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from () if node in docstrings else [node.value]


def test_the_parser_and_the_verifier_name_no_dialect():
    """Apart from builtin, whose module is part of the language. Some names are the core's too."""
    dialects = set(built_in_registry().dialect_names) - {"builtin"}
    core_words = {"affine", "complex", "index", "memref", "tensor", "vector"}
    names_an_op = re.compile(rf"(?<![\w.])({'|'.join(dialects)})\.(\w|$)").search
    named = [
        (module, text)
        for module, path in MODULES.items()
        if module.startswith(("padopt.syntax", "padopt.verify"))
        for text in strings_in(path)
        if text in dialects - core_words or names_an_op(text)
    ]
    assert named == []


def test_no_handler_swallows_the_signs_of_a_bug():
    signs = {"AssertionError", "LookupError", "KeyError", "IndexError"}
    caught = [
        (module, name.id)
        for module, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        for handled in (
            [node.type]
            if isinstance(node, ast.ExceptHandler) and node.type
            else node.args
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "suppress"
            else []
        )
        for name in ast.walk(handled)
        if isinstance(name, ast.Name) and name.id in signs
    ]
    assert caught == []


def test_no_modules_import_each_other():
    graph = {module: top_level_imports(module) for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_a_module_of_ops_imports_every_action_that_its_forms_reach():
    """Modules load one by one, and a rule whose action isn't loaded yet would give a bare list."""
    list(built_in_registry().all_ops())
    rules = stock_lark().lark.rules
    by_origin = defaultdict(list)
    for rule in rules:
        by_origin[rule.origin.name].append(rule)

    def closure(start, following):
        found, pending = set(), list(start)
        while pending:
            if (each := pending.pop()) not in found:
                found.add(each)
                pending += following(each)
        return found

    def inner_rules(rule):
        names = [symbol.name for symbol in rule.expansion if symbol.name != "operation"]
        return [inner for name in names for inner in by_origin[name]]

    missing, checked = [], 0
    for module in (name for name in MODULES if name.startswith("padopt.dialects.")):
        ops = getattr(import_module(module), "OPS", ())
        terminals = {op.syntax.terminal for op in ops if isinstance(op.syntax, Form)}
        own = [rule for rule in rules if terminals & {each.name for each in rule.expansion}]
        loaded = closure([module], top_level_imports)
        for rule in closure(own, inner_rules):
            action = ACTIONS.get(rule.alias or rule.origin.name)
            if action and action.__module__.startswith("padopt.dialects"):
                checked += 1
                missing += [] if action.__module__ in loaded else [(module, action.__name__)]
    assert checked > 100 and missing == []


def test_every_rule_has_an_action_or_is_declared_a_list():
    for module in (name for name in MODULES if name.startswith("padopt.dialects.")):
        import_module(module)
    named = {record.split("\t")[2] for record in automaton().rule_records}
    assert named - {""} == ACTIONS.keys()
    with pytest.raises(LookupError, match="has no action"):
        find_action("undeclared")


def example(name):
    (code,) = [b for b in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL) if f"{name} = " in b]
    names = {}
    exec(code, names)
    return names[name]


def test_adding_an_op(add_op):
    add_op(example("ROOT"))
    text = "func.func @f(%x: f32) {{ %y = math.root degree({}) of %x : f32 return }}".format
    assert "%0 = math.root degree(3) of %arg0 : f32" in padopt.parse(text(3)).to_text()
    with pytest.raises(padopt.MlirError, match="op needs a degree of at least 2"):
        padopt.parse(text(1))


FRAMED = """\
func.func @f(%x: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %one = arith.constant 1.0 : f32
  %c8 = arith.constant 8 : index
  %p = tensor.frame %x by 2 with %one : (tensor<4xf32>, f32) -> tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%p : tensor<?xf32>) outs(%init : tensor<f32>)
         dimensions = [0]
  %past = tensor.extract %p[%c8] : tensor<?xf32>
  return %r : tensor<f32>
}
"""


def test_one_row_adds_a_pad_to_lint_explain_and_pads(add_op, run_padopt):
    add_op(example("FRAME"))
    found = [(each.line, each.rule) for each in padopt.lint(FRAMED)]
    assert found == [(4, "wrong-pad-value"), (7, "out-of-bounds")]

    entry = json.loads(run_padopt("explain", "--json", "-", stdin=FRAMED).out)[0]
    assert (entry["op"], entry["pad_value"]) == ("tensor.frame", "1.0")
    assert entry["padding"] == [
        {"dim": 0, "low": 2, "size": 4, "high": 2, "interior": 0, "total": 8, "result": 8}
    ]

    (pad,) = padopt.parse(FRAMED).pads()
    assert (pad.op.name, pad.low, pad.high, pad.value) == ("tensor.frame", (2,), (2,), 1.0)


def test_adding_a_rule(monkeypatch, run_padopt):
    monkeypatch.setitem(RULES, "empty-pad", example("RULE"))
    pad = "%0 = tensor.pad %t low[0] high[0] { ... } : tensor<4xf32> to tensor<4xf32>"
    flags = ["--fragments", "--select=empty-pad", "--output-format=concise"]
    assert "this pad adds nothing [empty-pad]" in run_padopt("lint", *flags, "-", stdin=pad).out
