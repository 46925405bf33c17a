import io
import sys
import threading

import pytest

from padopt.cli import progress
from padopt.formatter import jobs as format_jobs
from padopt.linter import jobs as lint_jobs


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.shows_a_count = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "0/1" in text:
            self.shows_a_count.set()
        return super().write(text)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "a.mlir").write_text("module {}\n")
    return tmp_path / "a.mlir"


@pytest.mark.parametrize(
    ("command", "module", "reader", "label"),
    [
        ("lint", lint_jobs, "decode", "Checking"),
        ("format", format_jobs, "decode_verbatim", "Formatting"),
    ],
)
def test_a_long_run_shows_a_bar_even_on_one_file(
    run_padopt, monkeypatch, path, command, module, reader, label
):
    terminal, decode = Terminal(), getattr(module, reader)
    in_a_pipe = run_padopt(command, path)

    def decode_slowly(data):
        assert terminal.shows_a_count.wait(60)
        return decode(data)

    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SHOWN", 0)
    monkeypatch.setattr(module, reader, decode_slowly)
    monkeypatch.setattr(sys, "stderr", terminal)
    assert run_padopt(command, path) == in_a_pipe
    assert label in terminal.getvalue() and terminal.getvalue().endswith("\x1b[2K")


def test_a_short_run_shows_none(run_padopt, monkeypatch, path):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SHOWN", 3600)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert run_padopt("lint", path).status == 0
    assert terminal.getvalue() == ""
