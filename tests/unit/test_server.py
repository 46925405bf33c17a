"""The language server, over real standard input and output. `‸` marks the cursor."""

import asyncio
import gc
import itertools
import json
import os
import re
import subprocess
import sys
from concurrent.futures import Future

import pytest
from lsprotocol.types import SetTraceNotification, SetTraceParams, TraceValue

from padopt.server.features import make_server
from tools.lsp_client import Client

SERVER = [sys.executable, "-m", "padopt", "server"]
NOTE = '"my.note"() {text = "naïve 😀\u2028"} : () -> () '
WRONG = "func.func @f(%x: f32) { %0 = arith.addi %x, %x : f32 return }\n"
CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
    },
}
NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    root = tmp_path_factory.mktemp("workspace")
    (root / "padopt.toml").write_text('severity = { legacy-syntax = "error" }')
    client = Client(SERVER, root.as_uri(), CAPABILITIES)
    yield client
    assert client.close() == 0


class Buffer:
    """A document in an editor that counts in UTF-16."""

    def __init__(self, client, marked, uri=None, language="mlir"):
        self.client = client
        self.uri = uri or f"untitled:{next(NUMBERS)}"
        self.text = marked.replace("‸", "")
        *above, line = marked.partition("‸")[0].split("\n")
        self.cursor = {"line": len(above), "character": len(line.encode("utf-16-le")) // 2}
        client.type(self.uri, self.text, language)
        self.findings = client.findings(self.uri)

    def respond(self, method, **more):
        params = {"textDocument": {"uri": self.uri}, "position": self.cursor, **more}
        return self.client.request(f"textDocument/{method}", params)

    def ask(self, method, **more):
        return self.respond(method, **more)["result"]

    def offset(self, position):
        lines = self.text.split("\n")
        before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
        return sum(len(x) + 1 for x in lines[: position["line"]]) + len(before.decode("utf-16-le"))

    def at(self, range_):
        return self.text[self.offset(range_["start"]) : self.offset(range_["end"])]

    def edited(self, edits):
        if isinstance(edits, dict):
            (change,) = edits["documentChanges"]
            assert change["textDocument"] == {"uri": self.uri, "version": 1}
            edits = change["edits"]
        text = self.text
        for edit in sorted(edits, key=lambda e: self.offset(e["range"]["start"]), reverse=True):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def actions(self):
        here = {"start": self.cursor, "end": self.cursor}
        actions = self.ask("codeAction", range=here, context={"diagnostics": []})
        return {action["title"]: self.edited(action["edit"]) for action in actions}


def test_findings_have_ranges_and_notes(client):
    buffer = Buffer(client, f"%one = arith.constant 1 : i8\n{NOTE} %one = arith.constant 2 : i8")
    (finding,) = buffer.findings
    (note,) = finding["relatedInformation"]
    assert (finding["code"], finding["severity"]) == ("verifier", 1)
    assert buffer.at(finding["range"]) == buffer.at(note["location"]["range"]) == "%one"
    assert (finding["range"]["start"]["line"], note["message"]) == (1, "previously defined here")


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 6), ("utf-32", 2)])
def test_columns_are_counted_as_the_client_asks(tmp_path, encoding, width):
    client = Client(SERVER, tmp_path.as_uri(), {"general": {"positionEncodings": [encoding]}})
    client.type("untitled:1", 'my.op "é😀" %typo')
    (finding,) = client.findings("untitled:1")
    assert client.close() == 0
    assert finding["range"]["start"] == {"line": 0, "character": 9 + width}


def test_answers_follow_the_latest_text(client):
    buffer = Buffer(client, "%‸a = arith.constant 0 : i8\nmy.use %a")
    for number in range(1, 30):
        client.type(buffer.uri, f"%a = arith.constant {number} : i8\nmy.use %a")
    assert "Always 29." in buffer.ask("hover")["contents"]["value"]
    client.type(buffer.uri, WRONG)
    assert len(client.findings(buffer.uri)) == 1
    client.notify("textDocument/didClose", {"textDocument": {"uri": buffer.uri}})
    client.wait(lambda message: message.get("params") == {"uri": buffer.uri, "diagnostics": []})
    assert buffer.ask("hover") is None


def test_quick_fixes_and_silencing(client):
    line = f"{NOTE} %a = ‸constant 1 : i8"
    buffer = Buffer(client, line + "\r\n")
    assert buffer.findings[0]["severity"] == 1  # by the workspace's configuration
    assert buffer.actions() == {
        "Write 'arith.constant'": line.replace("‸", "arith.") + "\r\n",
        "Silence legacy-syntax here": buffer.text[:-2] + "  // padopt: ignore[legacy-syntax]\r\n",
    }


@pytest.mark.parametrize(
    "text",
    [
        "// RUN: my-opt %s | FileCheck %s\n  // ‸CHEKC: é\n",
        "%a = ‸constant 1 : i8 // padopt: ignore[syntax] as é\n",
        "%a = ‸constant 1 : i8 // é\n",
    ],
)
def test_each_action_removes_its_finding(client, text):
    results = Buffer(client, text).actions().values()
    assert [Buffer(client, result).findings for result in results] == [[], []]


def test_formatting(client):
    buffer = Buffer(client, '\ufeffmodule {\nmy.op "😀",1  // é \n}')
    edits = buffer.ask("formatting", options={"tabSize": 8, "insertSpaces": False})
    assert buffer.edited(edits) == '\ufeffmodule {\n  my.op "😀", 1  // é\n}\n'


# Each `«name»` is the same thing as the one at the cursor, and `«=name»` its definition.
NAMES = {
    "a value, by scope": f"""
        func.func @f(«=%x»: i8) {{ {NOTE} %0 = arith.addi «%‸x», «%x» : i8 return }} // %x
        func.func @g(%x: i8) {{ %0 = arith.addi %x, %x : i8 return }}""",
    "a group of results": '«=%r»:2 = my.two\nmy.use «%‸r»#1, «%r»#0, "%r"',
    "through an unknown op's header": """
        my.func @f(«=%n»: index) {
          my.loop %i to «%n» {
            my.use %i, «%‸n»
          }
        }""",
    "an unknown op's argument": "my.loop «=%i» {\n  my.use «%‸i»\n}\nmy.loop %i {\n  my.use %i\n}",
    "a value that is used first": "my.use «%‸late»\n«=%late» = my.make",
    "in broken text": "func.func @f(«=%x»: i8) {\n  %0 = arith.addi «%x» %\n  my.use «%‸x»",
    "a block": """
        func.func @f() { cf.br «^‸exit»
        «=^exit»: return }
        func.func @g() { cf.br ^exit
        ^exit: return }""",
    "a symbol": """
        func.func private «=@f»()
        module @inner { func.func private @f() }
        func.func @g() { call «@‸f»() : () -> () my.use @inner::@f return }""",
    "a nested symbol": "module @m { func.func private «=@f»() }\n%0 = my.use @m::«@‸f»",
    "an unknown op's symbol": "my.func «=@f»() {\n  my.call «@‸f»()\n}",
    "a symbol in a sibling of an unknown op": """
        my.executable @a {
          my.export «@‸f»
          builtin.module { func.func private «=@f»() }
        }
        my.executable @b { builtin.module { func.func private @f() } }
        %0 = my.use @a::«@f»""",
    "a nested symbol, past another table": """
        module @a { module @other {} my.table { func.func private «=@f»() } }
        %0 = my.use @a::«@‸f»""",
    "a path at the start of an op with a region": """
        my.executable «=@e» { my.export @f }
        func.func @g() {
          my.dispatch «@‸e»::@f {
            my.read
          }
        }""",
    "a global, after its visibility": 'memref.global "private" «=@‸g» : memref<1xf32>',
    "a module with a kernel of its name": """
        gpu.module «=@‸k» { gpu.func @k() kernel {
          gpu.return
        } }
        %0 = my.launch «@k»::@k""",
    "an alias, by part": "«=#map» = 1\nmy.op {a = «#‸map», b = #map.x}\n// -----\n#map = 2",
    "a type alias": "«=!t» = i8\nfunc.func private @f(«!‸t», !my.t<«!t»>)",
    "in a file that repeats itself": "".join(
        f"func.func @f{n}(%a: i8) {{\n  %b = arith.addi %a, %a : i8\n  return\n}}\n"
        for n in range(60)
    )
    + "func.func @g(%a: i8) {\n  «=%b» = arith.addi %a, %a : i8\n  my.use «%‸b»\n}",
}


@pytest.mark.parametrize("name", NAMES)
def test_definition_references_and_rename(client, name):
    marked = NAMES[name]
    buffer = Buffer(client, re.sub("«=?|»", "", marked))
    plain = marked.replace("‸", "")
    starts = {
        len(re.sub("«=?|»", "", plain[: each.start()])): each[0]
        for each in re.finditer("«=?", plain)
    }
    references = buffer.ask("references", context={"includeDeclaration": True})
    assert [buffer.offset(each["range"]["start"]) for each in references] == list(starts)
    assert [each["range"] for each in buffer.ask("documentHighlight")] == [
        each["range"] for each in references
    ]
    assert starts[buffer.offset(buffer.ask("definition")["range"]["start"])] == "«="
    assert f"{buffer.at(buffer.ask('prepareRename'))}»" in plain
    renamed = buffer.edited(buffer.ask("rename", newName="fresh"))
    assert renamed == re.sub(r"«=?(.)\w+»", r"\1fresh", plain)


def test_a_symbol_in_generic_form_takes_any_name(client):
    text = '"my.func"() {sym_name = "f"} : () -> ()\n%0 = my.use @‸f'
    buffer = Buffer(client, text)
    want = text.replace('"f"', '"a b"').replace("@‸f", '@"a b"')
    assert buffer.edited(buffer.ask("rename", newName="@a b")) == want


@pytest.mark.parametrize(
    ("name", "message"),
    [("%inner", "%inner is already in use in this scope"), ("1x", "'%1x' is not a valid name")],
)
def test_a_rename_that_would_break_the_file_is_refused(client, name, message):
    buffer = Buffer(client, "%‸a = my.make\nmy.scope {\n  %inner = my.make\n}")
    assert buffer.respond("rename", newName=name)["error"]["message"] == message


def test_a_symbol_that_an_unknown_op_may_mean_is_not_renamed(client):
    module = "module {{ func.func private @{}f() }}\n".format
    buffer = Buffer(client, module("‸") + module("") + "%0 = my.use @f")
    refusal = buffer.respond("rename", newName="g")["error"]["message"]
    assert refusal == "@f on line 3 may mean this or another"


LOOP = f"""func.func @f(%m: memref<8xf32>, %t: tensor<4xf32>, %z: f32) {{
  affine.for %i = 2 to 7 {{
    {NOTE} %v = memref.load %m[%i] : memref<8xf32>
  }}
  %p = tensor.pad %t low[1] high[2] {{
  ^bb0(%j: index):
    tensor.yield %z : f32
  }} : tensor<4xf32> to tensor<7xf32>
  return
}}"""


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("%m[%‸i]", "```mlir\n%i : index\n```\n\nFrom 2 to 6."),
        ("load %‸m", "```mlir\n%m : memref<8xf32>\n```"),
        ("memref.‸load", "memref.load: proved safe"),
        ("tensor.‸pad", "1    +  4     +  2     =  7"),
        ("@‸f", "func.func @f(%m: memref<8xf32>"),
    ],
)
def test_hover(client, place, shown):
    buffer = Buffer(client, LOOP.replace(place.replace("‸", ""), place, 1))
    assert shown in buffer.ask("hover")["contents"]["value"]


def test_completion(client):
    def offered(text):
        buffer = Buffer(client, text)
        items = (buffer.ask("completion") or {"items": []})["items"]
        return {item["label"]: buffer.edited([item["textEdit"]]) for item in items}

    assert offered("// é\n%0 = tensor.p‸x %t")["tensor.pad"] == "// é\n%0 = tensor.pad %t"
    assert "arith.addf" in offered("  ari‸")
    assert list(offered("my.first\nmy.‸")) == ["my.first"]
    assert "scf" in offered("%0 = ‸")
    assert offered("my.op ari‸") == offered("// ari‸") == {}


def test_document_symbols(client):
    text = '#map = 1\nmodule @"é" {\n  my.global @g\n  func.func @f() { return }\n}'
    alias, module = Buffer(client, text).ask("documentSymbol")
    assert (alias["name"], module["name"], module["range"]["end"]["line"]) == ("#map", "@é", 4)
    assert [(each["name"], each["kind"]) for each in module["children"]] == [("@g", 13), ("@f", 12)]


@pytest.mark.parametrize(
    ("name", "language"), [("a b.md", "markdown"), ("README", "markdown"), ("a.md", "text")]
)
def test_snippets_in_docs(client, tmp_path, name, language):
    page = f"  é,  x=y\n\n> ```mlir\n> {WRONG}> ```"
    buffer = Buffer(client, page, (tmp_path / name).as_uri(), language)
    assert buffer.ask("formatting", options={"tabSize": 2, "insertSpaces": True}) == []
    assert [buffer.at(finding["range"]) for finding in buffer.findings] == ["arith.addi"]


def test_each_folder_has_its_settings_and_they_reload(client, tmp_path, run_padopt):
    config, baseline, path = (tmp_path / n for n in ("padopt.toml", "known.json", "a.mlir"))
    path.write_text(WRONG)
    run_padopt("lint", "--write-baseline", baseline, path)
    assert len(Buffer(client, WRONG, path.as_uri()).findings) == 1
    config.write_text('baseline = "known.json"')
    assert client.findings(path.as_uri()) == []
    baseline.write_text("{")
    shown = client.wait(lambda message: message.get("method") == "window/showMessage")
    assert "known.json:1: error: the baseline is not valid JSON" in shown["params"]["message"]
    assert len(client.findings(path.as_uri())) == 1


def test_handled_notifications_leave_nothing_behind():
    def futures():
        return sum(isinstance(each, Future) for each in gc.get_objects())

    async def left_behind():
        server = make_server()
        gc.collect()
        before = futures()
        for _ in range(20):
            server.protocol.handle_message(SetTraceNotification(SetTraceParams(TraceValue.Off)))
        server.keep_house()
        gc.collect()
        return futures() - before

    assert asyncio.run(left_behind()) == 0


def test_only_the_server_imports_pygls_and_it_ends_with_its_input():
    code = "import sys, padopt.cli.lint, padopt.cli.format; print('pygls' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
    ended = subprocess.run(SERVER, input=b"", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, b"", b"")


def test_a_new_name_does_not_take_in_what_follows_it(client):
    text = "func.func @f(%m: memref<4xf32>, %‸0: index) { %v = affine.load %m[%0-1] : memref<4xf32>"
    buffer = Buffer(client, text + " return }")
    assert "%i: index) { %v = affine.load %m[%i -1]" in buffer.edited(
        buffer.ask("rename", newName="i")
    )


def test_a_rename_that_would_lose_a_use_is_refused(client):
    module = (
        "module { func.func private @‸f() func.func @g() { func.call #to() : () -> () return } }"
    )
    generic = module.replace("func.call #to()", '"func.call"() <{callee = #to}>')
    refusal = Buffer(client, "#to = @f\n" + generic).respond("rename", newName="h")["error"]
    assert "@f can't be renamed to @h" in refusal["message"]


def test_an_unsafe_fix_is_marked_and_a_selection_ends_before_its_end(client):
    buffer = Buffer(client, "// RUN: my-opt %s | FileCheck %s\n// ‸CHEKC: a\n")
    assert "Write 'CHECK:' (unsafe: a test may fail)" in buffer.actions()
    first_line = {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}
    assert buffer.ask("codeAction", range=first_line, context={"diagnostics": []}) == []


def test_a_fix_in_another_tests_input_is_unsafe(client, tmp_path):
    (tmp_path / "test.mlir").write_text("// RUN: old-opt %S/input.mlir\n")
    buffer = Buffer(client, "%a = ‸constant 1 : i8\n", (tmp_path / "input.mlir").as_uri())
    assert "Write 'arith.constant' (unsafe: a test may fail)" in buffer.actions()


@pytest.mark.parametrize("language", ["plaintext", ""])
def test_prose_in_another_language_is_left_alone(client, tmp_path, language):
    uri = (tmp_path / "NOTES").as_uri()
    client.type(uri, "  a,b", language)
    options = {"tabSize": 2, "insertSpaces": True}
    reply = client.request(
        "textDocument/formatting", {"textDocument": {"uri": uri}, "options": options}
    )
    assert reply["result"] is None


def test_localhost_is_this_machine(client, tmp_path):
    (tmp_path / "padopt.toml").write_text('ignore = ["verifier"]')
    uri = (tmp_path / "a.mlir").as_uri().replace("file://", "file://localhost")
    assert Buffer(client, WRONG, uri).findings == []


def test_a_client_with_no_capabilities(tmp_path):
    client = Client(SERVER, tmp_path.as_uri(), {})
    buffer = Buffer(
        client, "module @m { func.func private @f() }\n%‸a = constant 1 : i8\n%a = my.op"
    )
    assert buffer.ask("hover")["contents"] == {"kind": "plaintext", "value": "%a : i8\n\nAlways 1."}
    symbols = buffer.ask("documentSymbol")
    assert [(each["name"], each.get("containerName")) for each in symbols] == [
        ("@m", None),
        ("@f", "@m"),
    ]
    twice = buffer.findings[-1]
    assert "relatedInformation" not in twice and "line 2: previously defined" in twice["message"]
    here = {"start": buffer.cursor, "end": buffer.cursor}
    command = buffer.ask("codeAction", range=here, context={"diagnostics": []})[0]
    assert client.request("workspace/executeCommand", command)["result"] is None
    (asked,) = [each for each in client.notifications if each["method"] == "workspace/applyEdit"]
    assert "%a = arith.constant" in buffer.edited(asked["params"]["edit"]["changes"][buffer.uri])
    client.send(
        json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": {"applied": True}}).encode()
    )
    client.type(buffer.uri, "")
    assert client.request("workspace/executeCommand", command)["error"]["code"] == -32801
    assert client.close() == 0


def test_every_request_gets_its_reply(tmp_path):
    def code(method, params):
        return client.request(method, params).get("error", {}).get("code")

    client = Client(SERVER, tmp_path.as_uri(), None)
    at = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}}
    newer = {
        "hover": {"contentFormat": ["asciidoc"]},
        "documentSymbol": {"symbolKind": {"valueSet": [1, 99]}},
    }
    greeting = {"processId": None, "capabilities": {"textDocument": newer}, "trace": "loud"}
    assert code("textDocument/hover", at) == -32002
    assert code("initialize", {"capabilities": 3}) == -32602
    assert code("initialize", greeting | {"initializationOptions": {"jsonrpc": 1}}) is None
    assert code("initialize", greeting) == -32600
    assert code("textDocument/completion", at | {"context": {"triggerKind": 99}}) is None
    assert code("textDocument/hover", {}) == code("textDocument/hover", None) == -32602
    assert code("textDocument/hover", at | {"position": {"line": -1, "character": 0}}) == -32602
    assert code("workspace/executeCommand", {"command": "other"}) == -32602
    assert code("textDocument/rename", at | {"newName": None}) == -32602
    assert code("initialized", {}) == -32600
    assert code("textDocument/foldingRange", {}) == code("my/own", {}) == -32601
    for body, wanted in [(b"{", -32700), (b"[]", -32600)]:
        client.send(body)
        assert client.wait(lambda message: "error" in message)["error"]["code"] == wanted
    assert code("shutdown", None) is None
    assert code("textDocument/hover", at) == -32600
    assert client.close() == 0


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_it_ends_when_its_parent_does(tmp_path):
    client = Client(SERVER, tmp_path.as_uri(), None)
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client.request("initialize", {"processId": editor.pid, "capabilities": {}})
        editor.kill()
    with client.process as server:
        assert server.wait(60) == 1
