"""Check `padopt diff` against random edits of each MODEL, time it, and print a Markdown table."""

import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

import click

import padopt
from padopt.ir import Operation, Value
from padopt.options import PrintOptions
from padopt.syntax.printer import print_op
from tools.benchmark import Row, measure, print_table, ratio

_NAME = re.compile(r"%[\w$.-]+")
_WEIGHTS = re.compile(r'(?<=dense<)[\[".][^>]*|(?<=dense_resource<)[^>]*')
_EDITS = 10


def _earlier_alike(op: Operation, value: Value) -> list[Value]:
    assert op.parent is not None
    before = op.parent.operations[: op.parent.operations.index(op)]
    values = [*op.parent.arguments, *[result for each in before for result in each.results]]
    return [each for each in values if each.type is value.type and each is not value]


def _edit(document: padopt.Document, op: Operation, random: Random, fresh: str) -> str | None:
    """What takes the place of an op's line, if the edit that is drawn suits it."""
    line = document.text[op.start : op.end]
    kind = random.choice(["add", "erase", "rewire", "attribute"])
    if kind == "add" and len(op.results) == 1:
        return f"{line}\n{fresh} = {document.text[op.offset : op.end]}"
    if kind == "erase" and not any(result.uses for result in op.results):
        return ""
    if kind == "rewire" and op.operands:
        old = random.choice(op.operands)
        if others := _earlier_alike(op, old):
            new = str(random.choice(others).name)
            return re.sub(rf"{old.name}(?![\w#])", new, line, count=1)
    if kind == "attribute" and "{" not in line and " : " in line:
        return line.replace(" : ", " {edited} : ", 1)
    return None


def edited(text: str, random: Random, edits: int) -> tuple[str, Counter[str]]:
    """A valid copy with all values renumbered, and the `changed_lines` that lead to it."""
    without_aliases = print_op(padopt.parse(text).module, PrintOptions(local_scope=True))
    document = padopt.parse(without_aliases + "".join(text.partition("{-#")[1:]))
    ops = [op for op in document.walk() if op.is_written and not op.regions]
    lines: list[str] = []
    made: list[tuple[Operation, str]] = []
    result = document
    numbers = count()
    while len(made) < edits:
        op = random.choice(ops)
        new = _edit(document, op, random, f"%added{next(numbers)}")
        if new is None:
            continue
        editor = document.edit()
        for each, replacement in [*made, (op, new)]:
            editor.replace(each, replacement)
        try:
            result = padopt.parse(editor.text())
        except padopt.MlirError:
            continue
        made.append((op, new))
        ops.remove(op)
        old, news = document.text[op.start : op.end], new.splitlines()
        lines += [f"+{line}" for line in news if line != old] + [f"-{old}"] * (old not in news)
    return result.to_text(), changed_lines(lines)


def changed_lines(diff: Iterable[str]) -> Counter[str]:
    """Without their indents, names and weights."""
    changed = [line for line in diff if line[0] in "+-" and line[:3] not in ("---", "+++")]
    return Counter(line[0] + _WEIGHTS.sub("", _NAME.sub("%", line[1:].strip())) for line in changed)


def _rows(command: str, models: Sequence[Path], seeds: int, runs: int) -> Iterator[Row]:
    yield ["Model", "Renamed", "Exact diffs", "padopt diff", "Round trip", "Ratio to two"]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.mlir")

        def diff(model: Path, text: str) -> list[str]:
            copy.write_text(text)
            done = subprocess.run([command, "diff", model, copy], capture_output=True, text=True)
            return (done.stdout + done.stderr).splitlines()

        for model in models:
            text = model.read_text()
            renamed = diff(model, _NAME.sub(lambda name: f"%v{name[0][:0:-1]}", text))
            trials = [edited(text, Random(seed), _EDITS) for seed in range(seeds)]
            exact = sum(changed_lines(diff(model, new)) == lines for new, lines in trials)
            ours, trip = measure([[command, "diff", model, copy], [command, model]], runs, (0, 1))
            verdicts = ["differs" if renamed else "empty", f"{exact} of {seeds}"]
            times = [str(ours), str(trip), ratio(ours.seconds, 2 * trip.seconds, 2)]
            yield [model.name, *verdicts, *times]


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--padopt", "command", default="padopt", help="Best from a fresh wheel.")
@click.option("--seeds", default=5, show_default=True, help="Edited copies of each model.")
@click.option("--runs", default=11, show_default=True)
def main(models: Sequence[Path], command: str, seeds: int, runs: int) -> None:
    print_table(_rows(command, models, seeds, runs))


if __name__ == "__main__":
    main()
