import pytest

BOTH = [(1, "verifier"), (2, "legacy-syntax")]


@pytest.fixture(autouse=True)
def source(project):
    project.write("src/a.mlir", project.WRONG + project.OLD)


def test_select_and_ignore(project):
    assert project.rules() == BOTH
    assert project.rules("--select", "syntax,verifier") == BOTH[:1]
    assert project.rules("--ignore", "syntax", "--ignore", "verifier") == BOTH[1:]


def test_warnings_fail_a_run_only_on_request(project):
    assert project.lint("--ignore=verifier").status == 0
    assert project.lint("--ignore=verifier", "--warnings-as-errors").status == 1
    project.write("padopt.toml", "warnings-as-errors = true")
    assert [each["severity"] for each in project.findings()] == ["error", "error"]


def test_the_command_line_wins(project):
    project.write("pyproject.toml", '[tool.padopt]\nignore = ["verifier"]')
    assert project.rules() == BOTH[1:]
    assert project.rules("--select=verifier") == BOTH[:1]
    assert project.rules("--ignore=legacy-syntax") == []


def test_the_nearest_file_applies(project):
    project.write("padopt.toml", 'select = ["verifier"]')
    project.write("pyproject.toml", "[tool.padopt]\nselect = []")
    project.write("src/pyproject.toml", "not [ours")
    assert project.rules() == BOTH[:1]
    project.write("src/padopt.toml", 'select = ["legacy-syntax"]')
    assert project.rules() == BOTH[1:]
    assert project.rules("--config=padopt.toml") == BOTH[:1]


def test_patterns_are_relative_to_the_file(project, monkeypatch):
    project.write("padopt.toml", '[per-file-ignores]\n"src/*.mlir" = ["verifier"]')
    project.write("other/a.mlir")
    monkeypatch.chdir("src")
    assert project.rules() == BOTH[1:]
    assert project.rules("../other") == BOTH[:1]


def test_fragments(project):
    project.write("parts/a.mlir", "%0 = arith.addi %a, %b : i32\n")
    assert project.lint("parts").status == 1
    assert project.rules("parts", "--fragments") == []
    project.write("padopt.toml", 'fragments = ["parts/"]')
    assert project.rules("parts") == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(project, encoding):
    project.write("padopt.toml", '# é\r\nignore = ["verifier"]\r\n'.encode(encoding))
    assert project.rules() == BOTH[1:]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# ignor\nignor = []", "toml:2: error: unknown key 'ignor'; did you mean 'ignore'?"),
        ("[lint]\nselect = []", "toml:1: error: unknown key 'lint'; the keys are select, "),
        ('select = [\n  "syntx",\n]', "toml:2: error: unknown rule 'syntx'; did you mean 'syntax'"),
        ('exclude = "build"', "toml:1: error: 'exclude' must be a list of strings"),
        ('exclude = ["[z-a]"]', "toml:1: error: bad path pattern in 'exclude'"),
        ('warnings-as-errors = "no"', "must be true or false"),
        ("per-file-ignores = []", "must be a table"),
        ("select = [", "padopt.toml: error: invalid TOML"),
    ],
)
def test_a_mistake_stops_the_run(project, text, complaint):
    project.write("padopt.toml", text)
    status, out, err = project.lint()
    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("option", ["--select=nope", "--select=", "--config=missing.toml"])
def test_bad_options(project, option):
    assert project.lint(option).status == 2
