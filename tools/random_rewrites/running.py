"""Takes one program through padopt, mlir-opt-22 and mlir-runner-22."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

import padopt
from tools.random_rewrites import pads, structured, views
from tools.random_rewrites.program import Program

OUTCOMES = RIGHT, STOPPED, REFUSED, WRONG = "right", "rightly stopped", "refused", "wrong"

FAMILIES: dict[str, Callable[[Program], None]] = {
    "legacy": pads.legacy_pads,
    "tosa": pads.tosa_pads,
    "stablehlo": pads.stablehlo_pads,
    "decompose": pads.tensor_pads,
    "fold": partial(views.views, strategy="fold"),
    "copy": partial(views.views, strategy="copy"),
    "generic-domain": structured.generic_domains,
    "named-domain": structured.named_domains,
    "checks": structured.checked_kernels,
}

CHECK_FAILED = "ERROR: Runtime op verification failed"

_PASSES = [
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
_SECONDS = 120


def runtime_library() -> Path | None:
    runner = shutil.which("mlir-runner-22")
    folder = Path(runner or ".").resolve().parent.parent / "lib"
    return next(folder.glob("libmlir_c_runner_utils.*"), None) if runner else None


def is_available() -> bool:
    return all([shutil.which("mlir-opt-22"), shutil.which("stdbuf"), runtime_library()])


def execute(text: str) -> subprocess.CompletedProcess[str]:
    """Run `@main`. If the program can't be compiled, the result is mlir-opt's."""
    run = partial(subprocess.run, capture_output=True, text=True, timeout=_SECONDS)
    lowered = run(["mlir-opt-22", *_PASSES], input=text)
    if lowered.returncode:
        return lowered
    # A failed assertion aborts, and would lose its message in the output buffer.
    runner = ["stdbuf", "-oL", "mlir-runner-22", "--entry-point-result=void"]
    return run([*runner, f"--shared-libs={runtime_library()}"], input=lowered.stdout)


def program_for(family: str, seed: int) -> Program:
    program = Program(Random(f"{family} {seed}"))
    FAMILIES[family](program)
    return program


def rewritten(document: padopt.Document, flags: Sequence[str]) -> padopt.Document:
    for flag in flags:
        name, _, value = flag.partition("=")
        document = document.rewritten(name, value or None)
    return document


def try_seed(family: str, seed: int) -> tuple[str, str]:
    """The outcome, and what shows it."""
    program = program_for(family, seed)
    text = program.text()
    outcome, details = _judge(program, text)
    return outcome, f"{' '.join(program.flags)}\n{details}\n{text}"


def _judge(program: Program, text: str) -> tuple[str, str]:
    try:
        document = rewritten(padopt.parse(text), program.flags)
    except padopt.MlirError as error:
        is_refusal = all("op can't be" in each.text for each in error.diagnostics)
        return REFUSED if is_refusal and program.may_be_refused else WRONG, str(error)
    run = execute(document.to_text())
    if program.expected is None:
        return STOPPED if run.returncode and CHECK_FAILED in run.stdout else WRONG, run.stderr
    if run.returncode:
        return WRONG, run.stdout + run.stderr
    printed = np.array(run.stdout.split(), np.int64).view(np.float64)
    is_right = np.array_equal(printed, program.expected, equal_nan=True)
    return RIGHT if is_right else WRONG, f"expected {np.array(program.expected)}\ngot {printed}"
