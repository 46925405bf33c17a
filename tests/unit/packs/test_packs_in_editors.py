"""Packs in the language server, and in the library's linter."""

import shutil
import sys

import pytest

import padopt
from tools.lsp_client import Client

MISSPELT = "// é\n%0 = loom.spinn 2\n"


def test_the_library_lints_with_a_pack(pack, tmp_path):
    assert padopt.lint(MISSPELT) == []
    (finding,) = padopt.lint(MISSPELT, dialects=pack)
    assert (finding.line, finding.rule) == (2, "syntax")
    assert "did you mean 'loom.spin'?" in finding.notes[0].text
    with pytest.raises(padopt.MlirError, match="cannot read the pack"):
        padopt.lint(MISSPELT, dialects=[pack, tmp_path / "missing.json"])


def test_the_server_follows_a_folders_pack(pack, tmp_path):
    own = tmp_path / "own" / "pack.json"
    own.parent.mkdir()
    (own.parent / "padopt.toml").write_text('dialects = "pack.json"\nignore = ["legacy-syntax"]')
    inside, outside = (own.parent / "a.mlir").as_uri(), (tmp_path / "a.mlir").as_uri()
    client = Client([sys.executable, "-m", "padopt", "server"], tmp_path.as_uri(), {})

    def warning():
        shown = client.wait(lambda message: message.get("method") == "window/showMessage")
        return shown["params"]["message"]

    def offered(uri):
        place = {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 10}}
        items = client.request("textDocument/completion", place)["result"]["items"]
        return {item["label"] for item in items}

    client.type(inside, MISSPELT + "%1 = constant 1 : i8")
    assert warning().startswith(f"padopt: error: cannot read the pack {own}")
    assert client.findings(inside) == []  # the other settings hold

    shutil.copy(pack, tmp_path / "new.json")
    (tmp_path / "new.json").replace(own)
    (finding,) = client.findings(inside)
    assert "did you mean 'loom.spin'?" in finding["message"]
    assert {"loom.spin", "loom.weigh"} <= offered(inside)

    client.type(outside, MISSPELT)
    assert (client.findings(outside), offered(outside)) == ([], set())

    own.write_text("{")
    assert f"{own} is corrupt" in warning()
    assert client.findings(inside) == []
    assert client.close() == 0
