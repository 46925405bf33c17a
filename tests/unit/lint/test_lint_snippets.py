import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from padopt.project.snippets import read_document
from padopt.text.source import END, Source, to_byte_text


def words(name, text):
    """The words of each chunk, checked to stand at the same offsets as in the host."""
    text = to_byte_text(text)
    chunks = read_document(Source(name, text)).chunks
    for chunk in chunks:
        assert chunk.buffer[chunk.end] == END
        assert all(chunk.buffer[i] in (text[i], " ") for i in range(chunk.start, chunk.end))
    return [" ".join(chunk.buffer[chunk.start : chunk.end].split()) for chunk in chunks]


@pytest.mark.parametrize(
    "text",
    [
        "```mlir\na\nb\n```\n",
        "~~~~ mlir\na\nb\n~~~~",
        "é\r\n\r\n```mlir\r\na\r\nb\r\n```\r\n",
        "```mlir\na\nb",
        "> quoted\n> ```mlir\n> a\n>\n>\tb\n> ```\n",
        "1. one\n   - two\n\n     ```mlir\n     a\n     b\n     ```\n",
        "- > ```mlir\n  > a\n  > b\n  > ```\n",
        "-\t```mlir\n\ta\n\tb\n\t```\n",
        "!!! note\n    ```mlir\n    a\n    b\n    ```\n\nafter\n",
        '???+ tip "T"\n\n    === "Tab"\n\n        ```mlir\n        a\n        b\n        ```\n',
        '- item\n\n    === "Tab"\n        ```mlir\n        a\n        b\n        ```\n',
        '```mlir\na\n--8<-- "more.mlir"\nb\n```\n',
        "```{code-block} mlir\n:linenos:\n\na\nb\n```\n",
        "<details>\n\n```mlir\na\nb\n```\n\n</details>\n",
    ],
)
def test_markdown_block(text):
    assert words("doc.md", text) == ["a b"]


@pytest.mark.parametrize(
    "info", ["MLIR", 'mlir title="x"', "mlir{1,3}", "mlir,x", "{.mlir}", "{ #id .mlir }", "{mlir}"]
)
def test_info_string(info):
    assert words("doc.md", f"```{info}\na\n```\n") == ["a"]


@pytest.mark.parametrize(
    "text",
    [
        "```mlir-output\na\n```\n",
        "```text title=a.mlir\na\n```\n",
        '```{.text title="a.mlir"}\na\n```\n',
        "````markdown\n```mlir\na\n```\n````\n",
        "shown:\n\n    ```mlir\n    a\n    ```\n",
        "<!--\n```mlir\na\n```\n-->\n",
        "```mlir\n```\n",
        "inline ```mlir a``` code\n",
    ],
)
def test_markdown_without_mlir(text):
    assert words("doc.md", text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".. code-block:: mlir\n\n   a\n\n   b\n\nprose\n", ["a b"]),
        (".. code:: MLIR\r\n\r\n\ta\r\n", ["a"]),
        (".. sourcecode:: mlir\n   :caption: one\n      two\n   :linenos:\n\n   a", ["a"]),
        (".. note::\n\n   .. code-block:: mlir\n\n      a\n\n   prose\n", ["a"]),
        ("- .. code-block:: mlir\n\n     a\n\n  prose\n", ["a"]),
        (
            "x::\n\n  no\n\n.. highlight:: mlir\n\ny::\n\n  a\n\n.. code-block::\n\n  b\n",
            ["a", "b"],
        ),
        (".. highlight:: mlir\n.. highlight:: c\n\ny::\n\n  no\n", []),
        (".. code-block:: rst\n\n   .. code-block:: mlir\n\n      no\n", []),
        ("Write::\n\n   .. code-block:: mlir\n\n      no\n", []),
        (".. a comment\n\n   .. code-block:: mlir\n\n      no\n", []),
    ],
)
def test_restructuredtext(text, expected):
    assert words("doc.rst", text) == expected


def test_tablegen():
    text = """
    // [{ in a comment
    def A : Op<"[{"> {
      let description = [{
        Example:
            ```mlir
            a
            ```
        ```mlir
        b
      }];
      let other = [{
        ```mlir
        incomplete }] # name # [{
        ```
      }];
    }
    /* [{
    ```mlir
    no
    ```
    }] */
    """
    assert words("Ops.td", text) == ["a", "b"]


def test_markers_split_but_ruled_lines_do_not():
    text = 'a\n// -----\nb\n// ----------\nc "// -----"\n// -----// Dump\nd'
    assert words("x.mlir", text) == ["a", 'b // ---------- c "// -----"', "// Dump d"]
    assert words("x.md", "```mlir\na\n// -----\nb\n```\n") == ["a", "b"]


PIECES = ["```", "mlir", "\n", "\r\n", "\r", "> ", "- ", "    ", "\t", "!!! note", "é", "a", "[{"]
PIECES += ["}]", ".. code:: mlir\n", "::", "// -----", "```mlir\n", "<!--", "\x85", "\x0c"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from([".md", ".rst", ".td"]), st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_keeps_its_offsets(suffix, pieces):
    words("doc" + suffix, "".join(pieces))


@pytest.mark.parametrize(
    ("line", "is_wrong"),
    [
        ("%0 = tensor.empty() : tensor<NxMxf32>", False),
        ("%0 = tensor.empty() : tensor<4x<size>xf32>", False),
        ("%0 = arith.addf %a, <value> : T", False),
        ("%0 = tensor.collapse_shape %a [[0, 1\\]\\] : tensor<2x3xi8> into tensor<6xi8>", False),
        ("<more ops>", False),
        ("%0 = tensor.empty() : tensor<${M}x{N}xf32>", False),
        ("%0 = tensor.empty() : tensor<batch x 4 x f32>", False),
        ("%0 = tensor.empty() : tensor<d0x(N+1)xf32>", False),
        ("%0 = arith.addi %a, %b : $type", False),
        ("%0 = arith.addi %a, %b : iN", False),
        ("%0 = tensor.empty() : tensor<f32x4>", True),
        ("%0 = tensor.empty() : tensor<4xfloat>", True),
        ("%0 = tensor.empty() : tensor<4xF32>", True),
        ("%0 = tensor.empty() : tensor<4X4xf32>", True),
    ],
)
def test_a_placeholder_is_no_error_but_a_slip_is(project, line, is_wrong):
    project.write("a.md", f"```mlir\n{line}\n```\n")
    assert project.rules() == [(2, "syntax")] * is_wrong


@pytest.mark.parametrize("rest", ["", "\nProse.\n\n```mlir\nmy.other\n```\n"])
def test_a_fence_that_is_never_closed(project, rest):
    project.write("a.md", f"```mlir\nmy.op\n{rest}")
    assert project.rules() == [(1, "unclosed-fence")]
