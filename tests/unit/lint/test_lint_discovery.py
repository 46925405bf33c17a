import os


def test_walks_the_current_folder_in_order(project):
    for name in ("b/z.mlir", "a.mlir", "b/a.MLIR", "notes.txt", "node_modules/x.mlir", "v/x.mlir"):
        project.write(name)
    project.write("v/pyvenv.cfg", "")
    assert project.paths() == ["a.mlir", "b/a.MLIR", "b/z.mlir"]


def test_gitignore_files_nest(project):
    project.write(".gitignore", "\ufeffbuild/\r\n*.gen.mlir\r\n/top.mlir\r\n!\r\n[z-a]\r\n")
    project.write("sub/.gitignore", "!kept.gen.mlir\n")
    for name in ("build/a", "top", "sub/top", "sub/x.gen", "sub/kept.gen", "sub/build/a"):
        project.write(name + ".mlir")
    assert project.paths() == project.paths("sub") == ["sub/kept.gen.mlir", "sub/top.mlir"]


def test_taking_a_folder_back_leaves_its_contents_ignored(project):
    project.write(".gitignore", "out\ngenerated/**\n!src\n!generated/kept.mlir\n")
    for name in ("src/a", "src/out/b", "generated/deep/c", "generated/kept"):
        project.write(name + ".mlir")
    assert project.paths() == ["generated/kept.mlir", "src/a.mlir"]


def test_a_named_path_is_checked_even_if_ignored(project):
    project.write(".gitignore", "build/\n")
    project.write("padopt.toml", 'exclude = ["./old"]')
    for name in ("build/a.mlir", "old/b.mlir", "c.txt"):
        project.write(name)
    assert project.paths() == []
    assert project.paths("build", "old", "c.txt") == ["build/a.mlir", "c.txt", "old/b.mlir"]
    assert project.paths("--force-exclude", "old/b.mlir", "c.txt") == ["c.txt"]


def test_each_file_is_checked_once(project):
    project.write("real/b.mlir")
    os.symlink("real/b.mlir", "a.mlir")
    os.symlink("..", "real/loop")
    os.mkfifo("pipe.mlir")
    assert project.paths(".", "real", "real/../real/b.mlir") == ["real/b.mlir"]


def test_unreadable_files_do_not_stop_the_rest(project):
    project.write("bytecode.mlir", b"ML\xefR\x00")
    project.write("wrong.mlir")
    os.symlink("nowhere", "broken.mlir")
    assert [(each["path"], each["rule"]) for each in project.findings()] == [
        ("broken.mlir", "unreadable-file"),
        ("bytecode.mlir", "unreadable-file"),
        ("wrong.mlir", "verifier"),
    ]
    assert project.lint().status == 1


def test_a_missing_path_is_a_usage_error_and_the_rest_goes_on(project):
    project.write("a.mlir")
    status, out, err = project.lint("typo.mlir", "a.mlir")
    assert status == 2
    assert "a.mlir:1:" in out
    assert "cannot read 'typo.mlir'" in err


def test_wildcards_are_expanded_where_the_shell_has_not(project):
    for name in ("a.mlir", "b.mlir", "c.txt", "[x]/deep/d.mlir"):
        project.write(name)
    assert project.paths("*.mlir") == ["a.mlir", "b.mlir"]
    assert project.paths("[x]/**/?.mlir") == ["[x]/deep/d.mlir"]
    assert project.paths(".", "--exclude", "[ab].mlir") == ["[x]/deep/d.mlir"]
    status, _, err = project.lint("*.td")
    assert status == 2 and "cannot read '*.td'" in err


def test_finding_no_files_is_said_aloud(project):
    status, out, err = project.lint("--output-format=json")
    assert (status, out) == (0, "[]\n")
    assert "no files to check" in err


def test_standard_input(project):
    assert "--> <stdin>:1:" in project.lint("-", stdin=project.WRONG).out
    page = f"# Title\n```mlir\n{project.WRONG}```\n"
    assert "--> a.md:3:" in project.lint("-", "--stdin-filename=a.md", stdin=page).out
