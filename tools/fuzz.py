"""Coverage-guided fuzzing of one kind of input, with atheris.

    pip install atheris
    python -m tools.fuzz FOLDER --target formatter --seconds 300
    python -m tools.fuzz FOLDER --target packs --pack PACK.json --samples PROJECT

It goes on after a crash or a hang. FOLDER gets the corpus, and the shortest input for each place
that failed. `--replay FILE` shows that failure again.
"""

import os
import signal
import sys
import traceback
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]
import click

with atheris.instrument_imports(include=["padopt"]):
    import padopt

    # What is imported on first use would not be instrumented.
    for module in walk_packages(padopt.__path__, "padopt."):
        if not module.name.startswith("padopt.server"):
            import_module(module.name)

from tools.fuzz_targets import LONGEST_INPUT, TARGETS, TESTS, Material, Target

HANG_SECONDS = 20


def _hang(*details: object) -> None:
    raise TimeoutError


def _keep(folder: Path, data: bytes, error: Exception) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith(padopt.__path__[0])]
    frame = (ours or frames)[-1]
    path = folder / f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)


def _fuzz(target: Target, seeds: Iterable[str], folder: Path, seconds: int) -> None:
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed, "latin-1")

    def test(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            target.run(data)
        except Exception as error:
            _keep(folder, data, error)

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        """A target's own slips get past the first check, where changed bytes mostly stop."""
        random = Random(seed)
        if data and random.random() < 0.8:
            mutant = target.mutate(data.decode("latin-1"), random)
            return mutant.encode("latin-1", "replace")[:longest]
        return bytes(atheris.Mutate(data, longest))

    signal.signal(signal.SIGVTALRM, _hang)
    flags = [f"-max_len={LONGEST_INPUT}", f"-max_total_time={seconds}"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], test, custom_mutator=mutate)
    atheris.Fuzz()


_EXISTING = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--target", "name", type=click.Choice(list(TARGETS)), default="mlir")
@click.option("--seconds", default=600, show_default=True)
@click.option("--pack", type=_EXISTING, help="What 'packs' and 'formats' start from.")
@click.option("--samples", type=_EXISTING, default=TESTS, help="A folder of .mlir files.")
@click.option("--replay", type=_EXISTING, help="Run this one input, and show how it fails.")
def main(
    folder: Path, name: str, seconds: int, pack: Path | None, samples: Path, replay: Path | None
) -> None:
    os.environ["PADOPT_TRACEBACK"] = "1"
    target = TARGETS[name]
    if replay:
        target.run(replay.read_bytes())
    elif seeds := list(target.seeds(Material(samples, pack))):
        _fuzz(target, seeds, folder / name, seconds)
    else:
        raise click.UsageError(f"'{name}' has nothing to start from; see --pack and --samples")


if __name__ == "__main__":
    main()
