"""The manual's examples give the output that it shows, and its links and limits are right."""

import os
import re
import shlex
import subprocess
import sysconfig

import pytest
from harness import HAS_ORACLE, ORACLE, ROOT

from padopt.text import limits

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = [
    pytest.param(command, output, id=command)
    for page in PAGES
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text("utf-8"))
    for command, output in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]


@pytest.mark.parametrize(("command", "output"), SESSIONS)
def test_a_command_prints_what_the_page_shows(run_padopt, monkeypatch, command, output):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    piped = ""
    for stage in command.split(" | "):
        program, *arguments = shlex.split(stage, comments=True)
        if program == "padopt":
            run = run_padopt(*arguments, stdin=piped)
            piped = run.out
        else:
            assert program == ORACLE
            if not HAS_ORACLE:
                pytest.skip(f"{ORACLE} is not installed")
            piped = subprocess.check_output([program, *arguments], text=True)
    assert (run.out + run.err).strip() == output.strip()


def test_the_commands_in_the_readmes_table_succeed(run_padopt, monkeypatch):
    monkeypatch.chdir(ROOT)
    commands = re.findall(r"\| `padopt ([^`]*examples/[^`]*)` \|", PAGES[0].read_text("utf-8"))
    assert [run_padopt(*command.split()).status for command in commands] == [0, 0, 0]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_limit_is_stated():
    page = (ROOT / "docs" / "performance.md").read_text("utf-8")
    stated = re.findall(r"\| ([\d,]+) \|\n", page.partition("## Limits")[2])
    actual = [
        f"{value:,}"
        for name, value in vars(limits).items()
        if re.fullmatch(r"[A-Z]\w+", name) and isinstance(value, int)
    ]
    assert sorted(stated) == sorted(actual)
