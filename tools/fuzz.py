"""Fuzz the round-trip and the linter with atheris, starting from our own test files.

    pip install atheris
    python -m tools.fuzz FOLDER [-max_total_time=SECONDS] [other libFuzzer flags]

It goes on after a crash or a hang. FOLDER gets the corpus, and the shortest input for each place
that failed.
"""

import os
import signal
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import atheris  # type: ignore[import-not-found,import-untyped,unused-ignore]

with atheris.instrument_imports(include=["padopt"]):
    import padopt
    from padopt.dialects import built_in_registry
    from padopt.lint.checker import diagnose
    from padopt.project.config import Settings
    from padopt.text.limits import deep_stack
    from padopt.text.source import SPLIT_MARKER, Source

    list(built_in_registry().all_ops())  # loads every dialect while imports are instrumented

from tools.mutations import mutate

TESTS = Path(__file__).parents[1] / "tests"
LONGEST_INPUT = 3_000
HANG_SECONDS = 20


def round_trip(data: bytes) -> None:
    try:
        document = padopt.parse(data, allow_unregistered_dialect=True)
    except padopt.MlirError:
        return
    document.to_text(debug_info=True)
    document.to_text(generic=True)


def lint(data: bytes) -> None:
    source = Source("input.mlir", data.replace(b"\0", b" ").decode("latin-1"))
    for fragments in (False, True):
        with deep_stack():
            diagnose(source, Settings()._replace(fragments=fragments), Counter())


def _hang(*details: object) -> None:
    raise TimeoutError


def _keep(folder: Path, data: bytes, error: Exception) -> None:
    frames = traceback.extract_tb(error.__traceback__)
    frame = next(f for f in reversed(frames) if f"padopt{os.sep}" in f.filename)
    path = folder / f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}.mlir"
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)


def _mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Editing slips reach the verifier, where changed bytes mostly stop at the parser."""
    random = Random(seed)
    if data and random.random() < 0.7:
        return mutate(data.decode("latin-1"), random).encode("latin-1", "replace")[:longest]
    return bytes(atheris.Mutate(data, longest))


def _seed(corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for path in TESTS.rglob("*.mlir"):
        for number, part in enumerate(path.read_bytes().split(SPLIT_MARKER.encode())):
            code = [line for line in part.splitlines(True) if not line.lstrip().startswith(b"//")]
            (corpus / f"{path.parent.name}-{path.stem}-{number}").write_bytes(b"".join(code))


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    _seed(folder / "corpus")
    os.environ["PADOPT_TRACEBACK"] = "1"
    signal.signal(signal.SIGVTALRM, _hang)

    def test(data: bytes) -> None:
        for mode in (round_trip, lint):
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            try:
                mode(data)
            except Exception as error:
                _keep(folder, data, error)

    flags = [sys.argv[0], str(folder / "corpus"), f"-max_len={LONGEST_INPUT}", *sys.argv[2:]]
    atheris.Setup(flags, test, custom_mutator=_mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
