"""Time padopt, mlir-opt-22 and xdsl-opt as whole processes, and print Markdown tables.

python -m tools.benchmark [--padopt PATH] [--only SECTION] [MODEL.mlir ...]
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from tools import benchmark_inputs as inputs

ORACLE = "mlir-opt-22"
SMALL_FILES = 2_000
SCALE = 5_000
Command = Sequence[str | Path]
Row = list[str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.megabytes:.0f} MB"


def run_once(command: Command, status: int) -> Cost:
    # GNU time, because a child's own peak would start from the size of this process.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
        if done.returncode != status:
            raise click.ClickException(f"{command} failed: {done.stderr[-300:]!r}")
        return Cost(seconds, int(peak.read()) / 1024)


def measure(commands: Sequence[Command], runs: int, status: int = 0) -> list[Cost]:
    """The median of each. Runs are interleaved, so that a busy moment hits all alike."""
    rounds = [[run_once(command, status) for command in commands] for _ in range(runs)]
    return [
        Cost(median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.1f}"


class Benchmark:
    def __init__(self, folder: Path, padopt: str, xdsl: str | None, runs: int) -> None:
        self.folder, self.padopt, self.xdsl, self.runs = folder, padopt, xdsl, runs
        self.models = [self.write("generated-model", inputs.model())]

    def write(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.mlir"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def _xdsl_command(self, path: Path) -> list[Command]:
        """None at all if xdsl-opt is missing, or can't read the file."""
        if self.xdsl and subprocess.run([self.xdsl, path], capture_output=True).returncode == 0:
            return [[self.xdsl, path]]
        return []

    def roundtrip(self) -> Iterator[Row]:
        yield ["Round-trip", "padopt", "mlir-opt", "Ratio", "xdsl-opt", "Times faster"]
        pad = self.write("pad", inputs.pad())
        run_once([ORACLE, pad], 0)  # so that only padopt is cold
        first = run_once([self.padopt, pad], 0)
        weights = [
            self.write(f.__name__, f()) for f in (inputs.dense_weights, inputs.resource_weights)
        ]
        for path in [pad, *self.models, *weights]:
            commands: list[Command] = [
                [self.padopt, path],
                [ORACLE, path],
                *self._xdsl_command(path),
            ]
            ours, theirs, *others = measure(commands, self.runs)
            xdsl = others[0] if others else None
            if path is pad:
                yield [
                    "first run",
                    str(first),
                    str(theirs),
                    ratio(first.seconds, theirs.seconds),
                    "",
                    "",
                ]
            yield [
                f"{path.stem}, {path.stat().st_size / 1000:,.1f} kB",
                *(str(ours), str(theirs), ratio(ours.seconds, theirs.seconds)),
                str(xdsl or ("fails" if self.xdsl else "")),
                ratio(xdsl.seconds, ours.seconds) if xdsl else "",
            ]

    def lint(self) -> Iterator[Row]:
        yield ["Lint", "padopt lint", "padopt", "Ratio"]
        for path in self.models:
            lint, plain = measure([[self.padopt, "lint", path], [self.padopt, path]], self.runs)
            yield [path.stem, str(lint), str(plain), ratio(lint.seconds, plain.seconds)]

    def files(self) -> Iterator[Row]:
        yield ["Small files", "padopt lint", "mlir-opt on each", "Times faster"]
        paths = [self.write(f"small/{i}", inputs.pad(i)) for i in range(SMALL_FILES)]
        listing = self.write("listing", "\0".join(map(str, paths)))
        each: Command = ["xargs", "-0", "-a", listing, "-n1", f"-P{os.cpu_count()}", ORACLE]
        (ours,) = measure([[self.padopt, "lint", paths[0].parent]], self.runs)
        theirs = run_once(each, 0)
        yield [f"{SMALL_FILES:,}", str(ours), str(theirs), ratio(theirs.seconds, ours.seconds)]

    def scaling(self) -> Iterator[Row]:
        yield ["Ten times the input", "Command", "Small", "Large", "Time ratio", "Memory ratio"]
        for generate in inputs.SCALABLE:
            paths = [self.write(f"scale{count}", generate(count)) for count in (SCALE, 10 * SCALE)]
            is_faulty = generate is inputs.findings
            for mode in ("--split-input-file", "lint"):
                commands: list[Command] = [[self.padopt, mode, path] for path in paths]
                small, large = measure(commands, min(self.runs, 3), int(is_faulty))
                yield [
                    generate.__name__.replace("_", " "),
                    "lint" if mode == "lint" else "round-trip",
                    *(str(small), str(large)),
                    *map(ratio, large, small),
                ]


SECTIONS = ("roundtrip", "lint", "files", "scaling")


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--padopt", default="padopt", help="The command, best from a fresh wheel.")
@click.option("--xdsl", default=shutil.which("xdsl-opt"), help="xdsl-opt, if not on PATH.")
@click.option("--runs", default=11, show_default=True)
@click.option("--only", multiple=True, type=click.Choice(SECTIONS))
def main(
    models: tuple[Path, ...], padopt: str, xdsl: str | None, runs: int, only: tuple[str, ...]
) -> None:
    for program in (padopt, ORACLE, "time"):
        if not shutil.which(program):
            raise click.UsageError(f"the benchmark needs {program}")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(Path(folder), padopt, xdsl, runs)
        benchmark.models += models
        for section in only or SECTIONS:
            for number, row in enumerate(getattr(benchmark, section)()):
                click.echo(f"| {' | '.join(row)} |")
                if number == 0:
                    click.echo("|---" * len(row) + "|")
            click.echo()


if __name__ == "__main__":
    main()
