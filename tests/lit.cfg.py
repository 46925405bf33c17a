# ruff: noqa: F821 (lit defines `config` and `lit_config`)
"""Runs the .mlir files here. `--param tool=mlir-opt-22` puts that in the place of `padopt`."""

import atexit
import os
import shlex
import shutil
import sys
import tempfile

config.name = "padopt"
config.suffixes = [".mlir"]
config.excludes = ["Inputs", "harness", "unit"]
config.test_source_root = os.path.dirname(os.path.abspath(__file__))
config.test_exec_root = tempfile.mkdtemp(prefix="padopt-lit-")
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)

sys.path.insert(0, config.test_source_root)
from harness import ROOT  # noqa: E402
from harness.lit_format import MlirTest  # noqa: E402

tool = lit_config.params.get("tool")
config.test_format = MlirTest(against_oracle=tool is not None)
config.environment["PYTHONPATH"] = str(ROOT)
config.environment["PADOPT_NO_CACHE"] = "1"

python = shlex.quote(sys.executable)
commands = {"padopt": tool or f"{python} -m padopt", "FileCheck": f"{python} -m filecheck"}
for name, command in commands.items():
    config.substitutions.append((rf"(?<![^\s|;&]){name}(?![^\s|;&])", command))
config.substitutions.append(("%python", python))

for feature in ("mlir-opt-22", "mlir-opt-13", "mlir-runner-22"):
    if shutil.which(feature):
        config.available_features.add(feature)
