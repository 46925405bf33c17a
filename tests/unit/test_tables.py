"""Whatever state the cached parse tables are in, the same tables are loaded."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from padopt.syntax.lalr import tables

COMPILED = b"first\nsection\n\nsecond"
LOADED = [["first", "section"], ["second"]]


@pytest.fixture
def compilations(monkeypatch):
    grammars = []
    monkeypatch.setattr(tables, "_compile", lambda grammar: grammars.append(grammar) or COMPILED)
    return grammars


@pytest.fixture
def folder(tmp_path, compilations):
    (tmp_path / "core.lark").write_text("start: A")
    return tmp_path


def test_they_are_rebuilt_only_when_the_grammar_changes(folder, compilations):
    assert tables.load_tables(folder) == tables.load_tables(folder) == LOADED
    (folder / "more.lark").write_text("other: B")
    assert tables.load_tables(folder) == LOADED
    assert compilations == ["start: A", "start: A\nother: B"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"first", b"\xff")],
)
def test_a_corrupt_file(folder, damage):
    tables.load_tables(folder)
    cache = folder / "tables.generated"
    whole = cache.read_bytes()
    cache.write_bytes(damage(whole))
    assert tables.load_tables(folder) == LOADED
    assert cache.read_bytes() == whole


def test_a_folder_that_cant_be_written(folder, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "replace", refuse)
    assert tables.load_tables(folder) == LOADED
    assert os.listdir(folder) == ["core.lark"]


def test_several_first_runs_at_once(folder):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tables.load_tables, [folder] * 32)) == [LOADED] * 32
    assert tables.load_tables(folder) == LOADED
    assert sorted(os.listdir(folder)) == ["core.lark", "tables.generated"]
