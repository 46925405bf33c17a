"""In a repository, the files are those that git lists."""

import os
import shutil
import subprocess

import pytest

from padopt.learn.sources import Sources


def commit_all(git, folder="."):
    git("-C", folder, "add", "--force", ".")
    git("-C", folder, "commit", "--message=add")


def test_tracked_and_unignored_files_count_and_deleted_ones_do_not(project, git):
    project.write(".gitignore", "*.gen.mlir\nbuild/\n")
    for name in ("kept.gen", "build/kept", "deleted", "gone/deleted", "é *"):
        project.write(f"{name}.mlir")
    commit_all(git)
    os.remove("deleted.mlir")
    shutil.rmtree("gone")
    for name in ("new", "fresh/new", "fresh/out.gen", "build/out"):
        project.write(f"{name}.mlir")
    wanted = ["build/kept", "fresh/new", "kept.gen", "new", "é *"]
    assert project.paths() == [f"{name}.mlir" for name in wanted]
    assert project.paths("fresh") == ["fresh/new.mlir"]
    assert project.lint().err == ""


def test_an_ignored_folder_that_is_named_is_checked(project, git):
    project.write(".gitignore", "*.gen.mlir\nbuild/\n")
    project.write("build/kept.gen.mlir")
    commit_all(git)
    for name in ("build/a", "build/deep/b", "build/c.gen"):
        project.write(f"{name}.mlir")
    assert project.paths("build") == ["build/a.mlir", "build/deep/b.mlir", "build/kept.gen.mlir"]
    assert project.paths("build/deep") == ["build/deep/b.mlir"]


def test_every_exclude_file_is_read_even_in_a_linked_worktree(project, git, monkeypatch):
    git("commit", "--allow-empty", "--message=start")
    git("worktree", "add", "linked")
    git("config", "core.excludesFile", project.write("excludes", "personal.mlir\n"))
    project.write(".git/info/exclude", "local.mlir\n")
    for name in ("personal", "local", "a"):
        project.write(f"{name}.mlir")
        project.write(f"linked/{name}.mlir")
    assert project.paths() == ["a.mlir", "linked/a.mlir"]
    monkeypatch.chdir("linked")
    assert project.paths() == ["a.mlir"]


def test_submodules_and_nested_repositories_follow_their_own_rules(project, git, monkeypatch):
    project.write(".gitignore", "outer.mlir\n/origin\n")
    for folder in ("origin", "nested"):
        git("init", folder)
        project.write(f"{folder}/.gitignore", "inner.mlir\n")
        project.write(f"{folder}/outer.mlir")
        commit_all(git, folder)
    git("submodule", "add", "./origin", "third/party")
    project.write("third/party/inner.mlir")
    project.write("nested/inner.mlir")
    wanted = ["nested/outer.mlir", "third/party/outer.mlir"]
    assert project.paths() == wanted
    monkeypatch.setenv("GIT_DIR", str(project.root / ".git"))  # as in a hook
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert project.paths() == wanted


def test_a_folder_may_be_reached_by_a_link_or_have_an_odd_name(project, git):
    project.write(".gitignore", "b.mlir\n")
    for name in ("-:[x]*/a", "-:[x]*/b"):
        project.write(f"{name}.mlir")
    os.symlink("-:[x]*", "link")
    assert project.paths("link") == ["link/a.mlir"]


@pytest.mark.parametrize("trouble", ["cannot run git", "bad config"])
def test_without_an_answer_from_git_the_gitignore_files_decide(project, git, monkeypatch, trouble):
    project.write(".gitignore", "b.mlir\n")
    project.write("sub/a.mlir")
    project.write("sub/b.mlir")
    if trouble == "bad config":
        project.write(".git/config", "[")
    else:
        monkeypatch.setenv("PATH", "")
    assert project.paths() == project.paths("sub") == ["sub/a.mlir"]
    err = project.lint().err
    assert "only .gitignore files decide" in err and trouble in err and err.count("\n") == 1


def test_no_program_from_the_repositorys_configuration_runs(project, git):
    project.write("sub/a.mlir")
    commit_all(git)
    monitor = project.write("monitor", f"#!/bin/sh\ntouch '{project.root}/ran'\n")
    monitor.chmod(0o755)
    git("config", "core.fsmonitor", monitor)
    assert project.paths() == project.paths("sub") == ["sub/a.mlir"]
    assert not os.path.exists("ran")
    subprocess.run(["git", "ls-files", "--others"], check=True, capture_output=True)
    assert os.path.exists("ran")


def test_learning_leaves_out_ignored_files_but_may_include_them(project, git):
    project.write(".gitignore", "install/\nScratch.td\n")
    for name in ("include/Ops.td", "include/Scratch.td", "install/include/mlir/IR/OpBase.td"):
        project.write(name, 'include "mlir/IR/OpBase.td"\n')
    sources = Sources([project.root], [], project.root / "none")
    assert sources.own == [project.root / "include/Ops.td"]
    assert sources.folders_for(sources.own[0])[1:] == [project.root / "install/include"]
