"""The cache makes a run faster, and changes nothing else."""

import json
import os
import random
import shutil
import subprocess
import sys
import threading

import pytest
from harness import ROOT

from padopt.formatter import jobs as format_jobs
from padopt.linter import jobs, workers
from padopt.linter.formats import FORMATS
from padopt.linter.rules import RULES
from padopt.project import cache

LOG = ".padopt_cache/lint.cache"
TILES = RULES["out-of-bounds"].example


@pytest.fixture(autouse=True)
def with_the_cache(monkeypatch):
    monkeypatch.delenv("PADOPT_NO_CACHE")
    monkeypatch.delenv("PADOPT_CACHE_DIR", raising=False)


@pytest.fixture
def checked(project, monkeypatch):
    """Runs the linter, and gives the files that the cache didn't answer for."""
    paths = []

    def check(job):
        paths.append(job.path)
        return jobs.check_job(job)

    def run(*arguments):
        uncached = project.lint("--no-cache", "--statistics", *arguments)
        paths.clear()
        assert project.lint("--statistics", *arguments) == uncached
        return sorted(paths)

    monkeypatch.setattr(workers, "check_job", check)
    return run


def write_pack(project, *ops):
    dialects = {"my": {"ops": {name: {} for name in ops}}}
    project.write("pack.json", json.dumps({"padopt-dialects": 1, "dialects": dialects}))


@pytest.mark.parametrize("output_format", FORMATS)
def test_a_second_run_checks_nothing_and_prints_the_same(project, checked, output_format):
    project.write("a.mlir", TILES)
    project.write("é/b.md", f"```mlir\n// 漢\t\n{project.OLD}```\n".encode() + b"\xff")
    project.write("newer.mlir", "%0 = arith.constant 漢 : i32")
    assert len(checked(f"--output-format={output_format}")) == 3
    assert checked(f"--output-format={output_format}") == []
    assert "'padopt learn' reads that of another version" in project.lint().out


def test_it_goes_by_content_and_name_but_not_by_folder_or_time(project, checked):
    path = project.write("a.mlir")
    checked()
    times = path.stat()
    project.write("a.mlir", project.WRONG.replace("addi", "addf"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert checked() == ["a.mlir"]
    for name in ("a.mlir", "moved/a.mlir", "a.md", "b.mlir"):
        project.write(name)
    assert checked() == ["a.md", "b.mlir"]


@pytest.mark.parametrize(
    "setting",
    [
        'ignore = ["verifier"]',
        'select = ["syntax"]',
        'extend-select = ["unused-suppression"]',
        'fragments = ["*"]',
        'severity = "warning"',
        "warnings-as-errors = true",
        'per-file-ignores = { "a.mlir" = ["verifier"] }',
        'formats = { "my.*" = "attr-dict" }',
    ],
)
def test_a_setting_is_part_of_the_key(project, checked, setting):
    project.write("a.mlir")
    checked()
    project.write("padopt.toml", setting)
    assert checked() == ["a.mlir"]
    assert checked() == []


def test_a_pack_counts_by_its_content(project, checked):
    project.write("a.mlir", '"my.one"() : () -> ()')
    write_pack(project, "one")
    assert [checked("--dialects=pack.json") for _ in range(2)] == [["a.mlir"], []]
    write_pack(project, "other")
    assert checked("--dialects=pack.json") == ["a.mlir"]
    project.write("pack.json", "{")
    assert project.lint("--dialects=pack.json").status == 2
    os.remove("pack.json")
    assert project.lint("--dialects=pack.json").status == 2


def test_the_version_the_code_and_islpy_are_part_of_the_key(project, checked, monkeypatch):
    project.write("a.mlir")
    monkeypatch.setattr(
        "padopt.project.cache.__file__", str(project.write(".src/padopt/project/cache.py", ""))
    )
    assert [checked(), checked()] == [["a.mlir"], []]
    for source in (".src/padopt/version.py", ".src/grammar/core.lark"):
        project.write(source, "# edited")
        assert checked() == ["a.mlir"]
    pytest.importorskip("islpy")
    monkeypatch.setattr("padopt.project.cache.find_spec", lambda name: None)
    assert checked() == ["a.mlir"]


def test_a_baseline_applies_to_cached_findings(project, checked):
    project.write("a.mlir")
    project.lint("--no-cache", "--write-baseline=cold.json")
    checked()
    project.lint("--write-baseline=warm.json")
    assert (project.root / "warm.json").read_text() == (project.root / "cold.json").read_text()
    assert checked("--baseline=warm.json") == []
    assert project.lint("--baseline=warm.json").status == 0


def test_fixing_reads_only_the_files_that_have_a_fix(project, checked):
    project.write("a.mlir")
    old = project.write("old.mlir", project.OLD)
    checked()
    assert checked("--diff") == ["old.mlir"]
    assert "Fixed 1 op. Checked 2 files: 1 error." in project.lint("--fix").out
    assert "arith.addi" in old.read_text()
    assert checked() == ["old.mlir"]
    project.write("old.mlir", project.OLD)
    assert project.rules("old.mlir") == [(1, "legacy-syntax")]


def test_a_diff_leaves_no_result_for_a_check(project, checked):
    project.write("a.mlir")
    checked("--diff")
    assert checked() == ["a.mlir"]


def test_a_bug_is_not_remembered(project, monkeypatch):
    project.write("a.mlir")
    with monkeypatch.context() as patch:
        patch.setitem(RULES, "syntax", RULES["syntax"]._replace(check=lambda context: 1 / 0))
        assert project.lint().status == 2
    assert project.rules() == [(1, "verifier")]


@pytest.mark.parametrize("changed", ["a.mlir", "pack.json"])
def test_a_change_during_a_run_poisons_nothing(project, monkeypatch, changed):
    def write_files():
        project.write("a.mlir", '"my.one"() : () -> ()')
        write_pack(project, "other")

    def change_then_check(job):
        write_pack(project, "one") if changed == "pack.json" else project.write("a.mlir", "")
        return jobs.check_job(job)

    write_files()
    with monkeypatch.context() as patch:
        patch.setattr(workers, "check_job", change_then_check)
        assert project.paths("--dialects=pack.json") == []
    write_files()
    assert project.paths("--dialects=pack.json") == ["a.mlir"]


def test_a_pipe_is_read_once(project):
    project.write("a.mlir")
    project.lint()
    os.mkfifo("pipe")
    writer = threading.Thread(target=project.write, args=["pipe"])
    writer.start()
    assert project.paths("pipe") == ["pipe"]
    writer.join()


def test_damage_changes_no_result(project):
    project.write("a.mlir", TILES)
    project.write("b.mlir")
    wanted = project.lint("--statistics")
    whole = (project.root / LOG).read_bytes()
    chance = random.Random(0)
    for at in chance.sample(range(len(whole)), 15):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            project.write(LOG, damaged)
            assert project.lint("--statistics") == wanted
    keys = [line.split()[0] for line in whole.split(b"\n") if line]
    for value in (b"{", b"3", b"[0,{},[[]]]", b"\xff"):
        project.write(LOG, b"\n".join(cache._line(key, value) for key in keys))
        assert project.lint("--statistics") == wanted


def test_a_torn_line_costs_only_itself(project, checked):
    project.write("a.mlir")
    checked()
    project.write(LOG, (project.root / LOG).read_bytes()[:-9])
    assert [checked(), checked()] == [["a.mlir"], []]


@pytest.mark.parametrize("obstacle", [".padopt_cache", f"{LOG}/folder"])
def test_a_cache_that_cannot_be_written_is_done_without(project, checked, obstacle):
    project.write("a.mlir")
    project.write(obstacle, "")
    assert checked() == checked() == ["a.mlir"]


def test_a_link_in_the_cache_is_not_written_through(project, checked):
    project.write("a.mlir")
    precious = project.write("precious", "mine")
    project.write(".padopt_cache/.gitignore", "*\n")
    os.symlink(precious, LOG)
    assert [checked(), checked()] == [["a.mlir"], []]
    assert precious.read_text() == "mine"


def test_runs_that_share_a_cache_keep_each_others_results(project, checked):
    names = [project.write(f"{number}.mlir").name for number in range(5)]
    project.lint(names[0])
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "padopt", "lint"]
    runs = [subprocess.Popen([*command, name], env=environment) for name in names[1:]]
    assert [run.wait() for run in runs] == [1] * 4
    assert checked() == []


def test_it_stays_within_its_room_and_keeps_what_is_in_use(project, checked, monkeypatch):
    monkeypatch.setattr(cache, "_ROOM", 4000)
    project.write("steady.mlir")
    checked()
    for number in range(40):
        project.write("edited.mlir", f"// {number}\n{project.WRONG}")
        assert checked() == ["edited.mlir"]
        assert os.path.getsize(LOG) < 4100
    for number in range(40):
        project.write(f"{number}.mlir")
    assert len(checked()) == 40 and checked() == []


def test_it_lies_at_the_repositorys_root_and_git_ignores_it(project, git, monkeypatch):
    project.write("sub/a.mlir")
    monkeypatch.chdir("sub")
    project.lint()
    assert (project.root / LOG).is_file()
    status = subprocess.run(["git", "status", "--porcelain", "-uall"], capture_output=True)
    assert status.stdout == b"?? sub/a.mlir\n"


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_it_to_the_owner_of_the_checkout(project):
    project.write("a.mlir")
    os.chown(project.root, 1234, 5678)
    project.lint()
    folder = (project.root / LOG).parent
    assert [path.stat().st_uid for path in (folder, *folder.iterdir())] == [1234] * 3


def test_it_can_be_moved_or_turned_off(project, checked, monkeypatch):
    project.write("mine/a.mlir")
    project.lint("--no-cache")
    project.lint("-", stdin=project.WRONG)
    assert checked("--cache-dir=mine") == ["mine/a.mlir"]
    monkeypatch.setenv("PADOPT_CACHE_DIR", "mine")
    assert checked() == []
    assert checked("--no-cache") == ["mine/a.mlir"]
    assert os.listdir() == ["mine"] and sorted(os.listdir("mine")) == ["a.mlir", "lint.cache"]


def test_a_cached_run_loads_no_parser(project):
    project.write("a.mlir", TILES)
    project.write("padopt.toml", 'ignore = ["dead-check"]\ndialects = "pack.json"')
    write_pack(project, "one")
    project.lint()
    code = "import sys, padopt.cli; padopt.cli.main(['lint']); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    report, _, modules = done.stdout.decode().strip().rpartition("\n")
    assert "error[out-of-bounds]" in report
    heavy = "padopt.ir", "padopt.syntax", "padopt.analysis", "padopt.packs", "multiprocessing"
    assert [name for name in modules.split() if name.startswith(heavy)] == []


def test_the_formatter_uses_it_too(project, run_padopt, monkeypatch):
    project.write("tidy.mlir", "module {}\n")
    project.write("open.mlir", "module {\n")
    messy = project.write("messy.mlir", "module   {}\n")
    cold = [run_padopt("format", "--no-cache", flag) for flag in ("--check", "--diff")]
    assert run_padopt("format", "--check") == cold[0] and "open.mlir:1:" in cold[0].err
    with monkeypatch.context() as patch:
        patch.delattr(format_jobs, "format_source")
        assert run_padopt("format", "--check") == cold[0]
    assert run_padopt("format", "--diff") == cold[1]
    run_padopt("format")
    assert messy.read_text() == "module {}\n"
    assert run_padopt("format", "--check").status == 0


@pytest.mark.parametrize("is_tracked", [True, False])
def test_it_is_trusted_unless_git_tracks_it(project, git, checked, is_tracked):
    project.write("a.mlir")
    checked()
    git("add", "-f", LOG if is_tracked else "a.mlir")
    before = (project.root / LOG).read_bytes()
    assert checked() == ["a.mlir"] * is_tracked
    assert (project.root / LOG).read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "misses"), [([], ["a.mlir"]), (["--cache-dir=.padopt_cache"], [])]
)
def test_outside_git_one_from_elsewhere_counts_only_if_named(project, checked, flags, misses):
    project.write("a.mlir")
    checked()
    os.rename(".padopt_cache", ".elsewhere")
    shutil.copytree(".elsewhere", ".padopt_cache")
    assert [checked(*flags), checked(*flags)] == [misses, []]
