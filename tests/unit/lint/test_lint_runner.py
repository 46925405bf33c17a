import multiprocessing
import os
import signal
import time

import pytest

from padopt.linter import jobs, runner, workers
from padopt.linter.rules import RULES
from padopt.project.config import Settings
from padopt.project.discovery import Job

needs_fork = pytest.mark.skipif(
    multiprocessing.get_all_start_methods()[0] != "fork", reason="workers must inherit a patch"
)


@pytest.fixture
def many(project, monkeypatch):
    """Enough files for several batches, checked by two workers."""
    monkeypatch.setattr(workers, "usable_cores", lambda: 2)
    names = [f"{number:03}.mlir" for number in range(300)]
    for name in names:
        project.write(name)
    return names


def test_workers_give_the_same_report(project, many, monkeypatch):
    in_parallel = project.lint("--output-format=concise", "--statistics")
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)
    assert project.lint("--output-format=concise", "--statistics") == in_parallel
    assert "300  verifier" in in_parallel.out


@needs_fork
def test_a_dead_worker_costs_one_file(project, many, monkeypatch):
    def check_or_die(job):
        if job.path == "123.mlir":
            os.kill(os.getpid(), signal.SIGKILL)
        return jobs.check_job(job)

    monkeypatch.setattr(workers, "check_job", check_or_die)
    assert [(each["path"], each["rule"]) for each in project.findings()] == [
        (name, "internal-error" if name == "123.mlir" else "verifier") for name in many
    ]


@needs_fork
def test_an_interrupt_stops_busy_workers(many, monkeypatch):
    def check_or_stall(job):
        if job.path == many[0]:
            time.sleep(3600)
        return jobs.check_job(job)

    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "check_job", check_or_stall)
    with pytest.raises(KeyboardInterrupt):
        runner.run([Job(name, Settings()) for name in many], interrupt)
    assert multiprocessing.active_children() == []


def test_a_bug_in_a_rule_is_reported_and_the_rest_goes_on(project, monkeypatch):
    broken = RULES["legacy-syntax"]._replace(check=lambda context: 1 / 0)
    monkeypatch.setitem(RULES, broken.name, broken)
    project.write("a.mlir", f"{project.WRONG}// -----\n{project.WRONG}")
    rules = [rule for _, rule in project.rules()]
    assert rules == ["internal-error", "verifier", "internal-error", "verifier"]
    assert project.lint().status == 2
