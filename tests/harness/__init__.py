"""What the tests share: where the lit files are, and what their headers say."""

import re
import shutil
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
ROOT = TESTS.parent

ORACLE = "mlir-opt-22"
HAS_ORACLE = shutil.which(ORACLE) is not None

LIT_FOLDERS = ("roundtrip", "invalid", "lint", "rewrites", "cli")
ORACLE_FOLDERS = ("roundtrip", "invalid")

_READING_FLAGS = r"-(allow-unregistered-dialect|allow-negative-padding|no-implicit-module)\b"


def lit_files(folder):
    return sorted(path for path in (TESTS / folder).rglob("*.mlir") if is_lit_file(path))


def is_lit_file(path):
    if path.suffix != ".mlir" or not path.is_relative_to(TESTS):
        return False
    parts = path.relative_to(TESTS).parts
    return parts[0] in LIT_FOLDERS and "Inputs" not in parts


def short_name(path):
    return path.relative_to(TESTS).as_posix()


def deliberate_difference(path):
    """The reason after `// DIFFERS:`, which keeps a file from being run against mlir-opt."""
    found = re.search(r"(?m)^// DIFFERS: *(\S.*)", Path(path).read_text("latin-1"))
    return found and found[1]


def is_for_mlir_opt(path):
    """Whether mlir-opt knows the file's dialects, and should agree with it."""
    return not (deliberate_difference(path) or is_for_jaxlib(path))


def is_for_jaxlib(path):
    return "\n// ORACLE: jaxlib\n" in Path(path).read_text("latin-1")


def reading_flags(path):
    """The flags in a file's RUN lines that decide whether its input is accepted."""
    run_lines = "\n".join(re.findall(r"RUN:.*", path.read_text("latin-1")))
    return sorted({f"--{name}" for name in re.findall(_READING_FLAGS, run_lines)})
