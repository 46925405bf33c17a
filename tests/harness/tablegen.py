"""Pieces of small dialects, for tests that have the real tblgen evaluate them."""

import shutil
from pathlib import Path

import pytest

import padopt

PACK = "padopt-dialects.json"
HEADERS = "".join(
    f'include "mlir/IR/{name}.td"\n' for name in ("OpBase", "AttrTypeBase", "OpAsmInterface")
)
KILN = f"""{HEADERS}
def Kiln : Dialect {{ let name = "kiln"; let cppNamespace = "::kiln"; }}
class KilnOp<string name, list<Trait> traits = []> : Op<Kiln, name, traits>;
"""

needs_tblgen = pytest.mark.skipif(
    not (
        shutil.which("llvm-tblgen-22")
        and Path("/usr/lib/llvm-22/include/mlir/IR/OpBase.td").exists()
    ),
    reason="llvm-tblgen-22 or MLIR's headers are not installed",
)


def findings(text):
    return [finding.text for finding in padopt.lint(text, dialects=PACK)]
