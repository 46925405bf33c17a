"""Time the language server from an edit to its findings, and print a Markdown table.

python -m tools.benchmark_server [--padopt PATH] [--edits N] [FILE.mlir ...]

A FILE takes the settings of its folder, and is not changed. Linux only, as it reads /proc.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import click

from tools import benchmark_inputs as inputs
from tools.lsp_client import Client

LINES = 500
STAGES = 4
HEADER = ["File", "Edits", "Median", "95th percentile", "Slowest", "CPU per edit", "Memory"]


def _cpu_milliseconds(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def _resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def _ending_in_a_pad(text: str, width: int) -> str:
    """After a marker, so that no error that the text expects can hide the pad's."""
    return f"{text}// -----\n{inputs.pad('_typed', width)}"


def _rows(padopt: str, path: Path, text: str, edits: int) -> Iterator[list[str]]:
    """Each edit ends the text with a pad of another wrong size, so no two texts are alike."""
    client = Client([padopt, "server"], path.parent.as_uri(), {})
    uri, pid = path.as_uri(), client.process.pid
    client.type(uri, _ending_in_a_pad(text, width=10))
    client.findings(uri)
    step = edits // STAGES
    for first in range(0, step * STAGES, step):
        delays, cpu = [], _cpu_milliseconds(pid)
        for width in range(11 + first, 11 + first + step):
            start = time.perf_counter()
            client.type(uri, _ending_in_a_pad(text, width))
            findings = client.findings(uri)
            delays.append((time.perf_counter() - start) * 1000)
            if not any(f"7x{width}xf32" in finding["message"] for finding in findings):
                raise click.ClickException(f"the server missed a wrong pad at the end of {path}")
        cpu = (_cpu_milliseconds(pid) - cpu) / step
        figures = median(delays), quantiles(delays, n=20, method="inclusive")[-1], max(delays), cpu
        yield [
            f"{path.stem}, {len(text.splitlines())} lines" if first == 0 else "",
            f"{first + 1:,} to {first + step:,}",
            *(f"{figure:.0f} ms" for figure in figures),
            f"{_resident_megabytes(pid):.1f} MB",
        ]
    client.close()


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--padopt", default="padopt", help="The command, best from a fresh wheel.")
@click.option("--edits", default=1_000, show_default=True, type=click.IntRange(min=2 * STAGES))
def main(files: tuple[Path, ...], padopt: str, edits: int) -> None:
    click.echo(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    with tempfile.TemporaryDirectory() as folder:
        model = next(t for t in map(inputs.model, range(1, LINES)) if t.count("\n") >= LINES)
        texts = {path: path.read_text("utf-8") for path in files}
        for path, text in (texts or {Path(folder, "generated-model.mlir"): model}).items():
            for row in _rows(padopt, path, text, edits):
                click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
