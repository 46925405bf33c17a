"""Time padopt, mlir-opt-22 and xdsl-opt as whole processes, and print Markdown tables.

python -m tools.benchmark [OPTIONS] [MODEL.mlir ...]
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click

from tools import benchmark_inputs as inputs

ORACLE = "mlir-opt-22"
SMALL_FILES = 2_000
SCALE = 5_000
FINDINGS_OR_NONE = (0, 1)
Command = Sequence[str | Path]
Row = list[str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.megabytes:.0f} MB"


def run_once(command: Command, status: Container[int] = (0,)) -> Cost:
    # GNU time, because a child's own peak would start from the size of this process.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
        if done.returncode not in status:
            raise click.ClickException(f"{command} failed: {done.stderr[-300:]!r}")
        return Cost(seconds, int(peak.read()) / 1024)


def measure(commands: Sequence[Command], runs: int, status: Container[int] = (0,)) -> list[Cost]:
    """The median of each. Runs are interleaved, so that a busy moment hits all alike."""
    rounds = [[run_once(command, status) for command in commands] for _ in range(runs)]
    return [
        Cost(median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def ratio(ours: float, theirs: float, digits: int = 1) -> str:
    return f"{ours / theirs:.{digits}f}"


def print_table(rows: Iterable[Row]) -> None:
    for number, row in enumerate(rows):
        line = f"| {' | '.join(row)} |"
        click.echo(line if number else f"\n{line}\n{'|---' * len(row)}|")


class Benchmark:
    """Each section yields a table's heading and rows, or nothing if it lacks an input."""

    def __init__(
        self,
        folder: Path,
        models: Sequence[Path],
        padopt: str,
        earlier: str | None,
        xdsl: str | None,
        project: Path | None,
        pack: Path | None,
        runs: int,
    ) -> None:
        self.folder, self.runs = folder, runs
        self.padopt, self.earlier, self.xdsl = padopt, earlier, xdsl
        self.project_folder, self.pack_file = project, pack
        self.models = [self.write("generated-model", inputs.model()), *models]
        self.first_lint = [padopt, "lint", "--no-cache"]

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
        run_once([ORACLE, pad])  # so that only padopt is cold
        first = run_once([self.padopt, pad])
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

    def release(self) -> Iterator[Row]:
        if not self.earlier:
            return
        yield ["Round-trip", "padopt", "Earlier release", "Ratio"]
        for path in self.models:
            ours, theirs = measure([[self.padopt, path], [self.earlier, path]], self.runs)
            yield [path.stem, str(ours), str(theirs), ratio(ours.seconds, theirs.seconds, 2)]

    def pack(self) -> Iterator[Row]:
        if not self.pack_file:
            return
        yield ["A small file", "Without a pack", "With it", "Difference"]
        pad = self.write("pad", inputs.pad())
        for name, start in {"round-trip": [self.padopt], "lint": self.first_lint}.items():
            commands: list[Command] = [[*start, pad], [*start, pad, "--dialects", self.pack_file]]
            plain, packed = measure(commands, self.runs)
            extra = f"{(packed.seconds - plain.seconds) * 1000:.0f} ms"
            yield [name, str(plain), str(packed), extra]

    def project(self) -> Iterator[Row]:
        if not (root := self.project_folder):
            return
        yield [f"Linting {root.name}", "Time and memory", "Ratio to the top row"]
        pack = self.folder / "learned.json"
        learning = run_once([self.padopt, "learn", root, "-o", pack])
        cached: Command = [self.padopt, "lint", "--cache-dir", self.folder / "cache", root]
        uncached = "env", "PADOPT_NO_CACHE=1"
        commands: dict[str, Command] = {
            **(
                {"earlier release": [*uncached, self.earlier, "lint", root]} if self.earlier else {}
            ),
            "first run": [*self.first_lint, root],
            "second run": cached,
            "first run, with its pack": [*self.first_lint, "--dialects", pack, root],
            "second run, with its pack": [*cached, "--dialects", pack],
        }
        for name, command in commands.items():
            if name.startswith("second"):
                run_once(command, FINDINGS_OR_NONE)
        costs = measure(list(commands.values()), min(self.runs, 5), FINDINGS_OR_NONE)
        for name, cost in zip(commands, costs, strict=True):
            yield [name, str(cost), ratio(cost.seconds, costs[0].seconds, 3)]
        yield ["learning the pack", str(learning), ""]

    def lint(self) -> Iterator[Row]:
        yield ["Lint", "padopt lint", "padopt", "Ratio"]
        for path in self.models:
            lint, plain = measure([[*self.first_lint, path], [self.padopt, path]], self.runs)
            yield [path.stem, str(lint), str(plain), ratio(lint.seconds, plain.seconds)]

    def files(self) -> Iterator[Row]:
        yield ["Small files", "padopt lint", "mlir-opt on each", "Times faster"]
        paths = [self.write(f"small/{i}", inputs.pad(i)) for i in range(SMALL_FILES)]
        listing = self.write("listing", "\0".join(map(str, paths)))
        each: Command = ["xargs", "-0", "-a", listing, "-n1", f"-P{os.cpu_count()}", ORACLE]
        (ours,) = measure([[*self.first_lint, paths[0].parent]], self.runs)
        theirs = run_once(each)
        yield [f"{SMALL_FILES:,}", str(ours), str(theirs), ratio(theirs.seconds, ours.seconds)]

    def scaling(self) -> Iterator[Row]:
        yield ["Ten times the input", "Command", "Small", "Large", "Time ratio", "Memory ratio"]
        for generate in inputs.SCALABLE:
            paths = [self.write(f"scale{count}", generate(count)) for count in (SCALE, 10 * SCALE)]
            is_faulty = generate is inputs.findings
            modes = {"round-trip": [self.padopt, "--split-input-file"], "lint": self.first_lint}
            for mode, start in modes.items():
                commands: list[Command] = [[*start, path] for path in paths]
                small, large = measure(commands, min(self.runs, 3), [int(is_faulty)])
                yield [
                    generate.__name__.replace("_", " "),
                    mode,
                    *(str(small), str(large)),
                    *map(ratio, large, small),
                ]


SECTIONS = ("roundtrip", "release", "pack", "project", "lint", "files", "scaling")


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--padopt", default="padopt", help="The command, best from a fresh wheel.")
@click.option("--earlier", help="The command of an earlier release, to compare with.")
@click.option("--project", type=click.Path(exists=True, path_type=Path), help="To learn and lint.")
@click.option("--pack", type=click.Path(exists=True, path_type=Path), help="To time its loading.")
@click.option("--xdsl", default=shutil.which("xdsl-opt"), help="xdsl-opt, if not on PATH.")
@click.option("--runs", default=11, show_default=True)
@click.option("--only", multiple=True, type=click.Choice(SECTIONS))
def main(padopt: str, only: tuple[str, ...], **options: Any) -> None:
    for program in (padopt, ORACLE, "time"):
        if not shutil.which(program):
            raise click.UsageError(f"the benchmark needs {program}")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(Path(folder), padopt=padopt, **options)
        for section in only or SECTIONS:
            print_table(getattr(benchmark, section)())


if __name__ == "__main__":
    main()
