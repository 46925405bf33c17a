"""What other dialects' code and docs may do without a finding, and the slips that still show."""

import pytest

SELECT = "%r = select %c, %a, %b : i32"


def page(snippet, prose=""):
    return f"{prose}\n```mlir\n{snippet}\n```\n"


@pytest.mark.parametrize(
    "snippet",
    [
        "%0 = node<@Add>(%a)\nnode<@Store> @s(%0)",
        "func.func @f(%a: i8) {\n  %0 = wire %a\n  probe<@P> %0\n  return\n}",
        "%1 = br %0 : i32",
        "my.op {\n^entry:\n  my.a\n^entry:\n  my.b\n}",
        "(\n  in %clock: !my.clock,\n  out %done: i1\n)",
        "@f(%a: i32) -> i32",
        "func.func @f(%a: i32) -> i32",
        "module {\n  func.func @f(%a: i32) {",
        "func.func @f() {\n  ... and so on, for each row\n  return\n}",
        "{{#include ../add.mlir}}",
        "{% include 'add.mlir' %}\n{{ more }}",
    ],
)
def test_a_snippet_is_clean(project, snippet):
    project.write("a.md", page(snippet))
    assert project.findings() == []


@pytest.mark.parametrize(
    "snippet",
    [
        "func.func @f() {\n  retrun\n}",
        "func.func @f() {\n  my.op",
        "... and then\n%0 = arith.addi %a : i32",
        "tensor<4xf32",
    ],
)
def test_a_snippet_still_has_its_error(project, snippet):
    project.write("a.md", page(snippet))
    assert [rule for _, rule in project.rules()] == ["syntax"]


def test_a_bare_name_is_the_op_that_its_page_describes(project):
    inside = f"func.func @f() {{\n  {SELECT}\n}}"
    project.write("a.md", page(inside, "## `my.select`"))
    project.write("b.td", f'def S : My_Op<"select"> {{ let description = [{{{page(SELECT)}}}]; }}')
    assert project.findings() == []


def test_a_common_word_is_fixed_only_inside_a_function(project):
    inside = f"func.func @f() {{\n  {SELECT}\n}}"
    path = project.write("a.md", page(SELECT) + page(inside))
    assert project.rules("--fix") == [(3, "legacy-syntax")]
    assert path.read_text() == page(SELECT) + page(inside.replace("select", "arith.select"))


@pytest.mark.parametrize(
    ("header", "lines"),
    [("my.module @m(%a: i8)", []), ("my.func @m(inout %a: i8)", []), ("my.func @m(%a: i8)", [2])],
)
def test_whose_argument_types_are_trusted(project, header, lines):
    project.write("a.mlir", f'{header} {{\n  "my.use"(%a) : (!my.ref<i8>) -> ()\n}}')
    assert [line for line, _ in project.rules()] == lines


@pytest.mark.parametrize(
    ("op", "meant"),
    [
        ("airth.addf %x, %x : f32", "arith.addf"),
        ("tensr.empty() : tensor<f32>", "tensor.empty"),
        ('"mmath.absf"(%x) : (f32) -> f32', "math.absf"),
        ("airth.other %x", None),
        ("pcf.if %x", None),
        ("linalgx.matmul %x", None),
    ],
)
def test_a_misspelt_dialect(project, op, meant):
    project.write("a.mlir", f"func.func @f(%x: f32) {{\n  %0 = {op}\n  return\n}}")
    hints = [note["message"] for each in project.findings() for note in each["notes"]]
    assert hints == ([f"did you mean '{meant}'?"] if meant else [])


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("%0 = my.add %x, %typo#1\nmy.use %typo", [2]),
        ("my.call @g(%typo) : (i8) -> ()", [2]),
        ("my.scope {\n%inner = my.make\n}\nmy.use %inner", [5]),
        ("my.use %later\n%later = my.make", []),
        ("my.scope {\nmy.use %later\n}\n%later = my.make", []),
        ("my.extern @g(in %port : i8)", []),
        ("my.for %i in %x {}", []),
        ("my.loop (%i)\nbody {\n  my.end\n}", []),
        ("my.loop (%i)\nbody {\nmy.use %i\n}", []),
    ],
)
def test_an_undefined_name_in_an_unknown_op(project, body, lines):
    project.write("a.mlir", f"my.func @f(%x: i8) {{\n{body}\n}}")
    assert project.rules() == [(line, "verifier") for line in lines]


@pytest.mark.parametrize("inside", ["my.one", "my.one, my.two", "my.one = 1,\nmy.two"])
def test_braces_need_no_indentation(project, inside):
    project.write("a.mlir", f"module {{\nmy.apply {{\n{inside}\n}} : i8\n}}\n")
    assert project.findings() == []
