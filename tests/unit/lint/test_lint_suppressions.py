import pytest

WRONG = "%0 = arith.addi %x, %x : f32"
OLD = "%0 = addi %y, %y : i32"


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ([f"{WRONG} // padopt: ignore", WRONG], [2]),
        ([f"{WRONG} // on purpose // padopt: ignore[verifier]", WRONG], [2]),
        (["// padopt: ignore[syntax, verifier] on purpose", "", "// more", WRONG, WRONG], [5]),
        ([f"{WRONG} // padopt: ignore[syntax]"], [1]),
        (["// padopt: ignore", "// -----", WRONG], [3]),
        ([WRONG, "// padopt: ignore-snippet", WRONG, "// -----", WRONG], [5]),
        ([WRONG, "// -----", "// padopt: ignore-snippet", WRONG], [1]),
        ([WRONG, "// -----", OLD, "// padopt: ignore-file[verifier]"], [3]),
        (['%0 = arith.addi %x, %x {a = "// padopt: ignore"} : f32'], [1]),
        (["// padopt: a linter", WRONG], [2]),
    ],
)
def test_comments_in_code(project, lines, left):
    project.write("a.mlir", "\n".join(lines))
    assert [line for line, _ in project.rules("--fragments")] == left


@pytest.mark.parametrize(
    ("name", "comment", "block"),
    [
        ("a.md", "<!-- padopt: {} -->\n", f"```mlir\n{WRONG}\n```\n"),
        ("a.rst", ".. padopt: {}\n\n", f".. code:: mlir\n\n   {WRONG}\n\n"),
        ("a.td", "// padopt: {}\n", f"let d = [{{\n  ```mlir\n  {WRONG}\n  ```\n}}];\n"),
    ],
)
def test_comments_in_the_host(project, name, comment, block):
    text = block + comment.format("ignore-snippet") + block + block
    project.write(name, text)
    first, _, last = (n for n, line in enumerate(text.split("\n"), 1) if WRONG in line)
    assert project.rules() == [(first, "verifier"), (last, "verifier")]
    project.write(name, block + comment.format("ignore-file[verifier]"))
    assert project.rules() == []


def test_a_comment_that_is_only_quoted_does_nothing(project):
    quoted = "Write `<!-- padopt: ignore-file -->`.\n```text\n// padopt: ignore-file\n```\n"
    project.write("a.md", f"{quoted}```mlir\n{WRONG}\n```\n")
    assert project.rules() == [(6, "verifier")]


@pytest.mark.parametrize(
    ("comment", "complaint"),
    [
        ("ignore[verfier]", "unknown rule 'verfier'; did you mean 'verifier'?"),
        ("ignore-fle", "unknown directive 'ignore-fle'; did you mean 'ignore-file'?"),
        ("ignore[verifier", "expected ']' after the rule names"),
        ("ignore[]", "expected a rule name; without brackets, every rule is ignored"),
    ],
)
def test_a_mistaken_comment_silences_nothing(project, comment, complaint):
    project.write("a.mlir", f"{WRONG} // padopt: {comment}\n")
    error, warning = project.findings("--fragments")
    assert error["rule"] == "verifier"
    assert (warning["rule"], warning["message"]) == ("invalid-suppression", complaint)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2009", "\u3000"], ids=ascii)
def test_a_space_of_another_kind_is_a_space(project, run_padopt, space):
    def spaced(comment):
        return comment.replace(" ", space)

    project.write("a.mlir", spaced("// padopt: ignore [syntax, verifier] why\n") + project.WRONG)
    project.write("b.md", spaced("<!-- padopt: ignore-file -->") + "\n```mlir\n)\n```\n")
    assert project.findings() == []
    project.write("a.mlir", spaced("// padopt: ignore [syntax]\n") + project.WRONG)
    assert project.rules() == [(2, "verifier")]
    unformatted = spaced("// padopt: format off\n") + "module   {}\n"
    assert run_padopt("format", "-", stdin=unformatted).out == unformatted
