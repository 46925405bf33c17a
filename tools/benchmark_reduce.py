"""Plant faults in models, shrink them with padopt and with mlir-reduce-22, and print a table.

LOOPS is a model in loop form. Each TENSORS is one on f32 tensors, which `padopt equiv` can run.
"""

import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import padopt
from padopt.ir.builder import constant_integer
from tools.benchmark import ORACLE, Row, print_table

_MASKED_COPY = """\
%at = arith.constant 0 : index
%two = arith.constant 2 : index
%fill = arith.constant 0.0 : f32
%ones = arith.constant dense<1.0> : {type}
%mask = vector.create_mask {extents} : {vector}i1>
%all = vector.transfer_read {value}[{origin}], %fill {{in_bounds = {flags}}} : {type}, {vector}f32>
%copy = vector.transfer_write %all, %ones[{origin}], %mask {{in_bounds = {flags}}}
    : {vector}f32>, {type}"""


def with_long_loop(document: padopt.Document) -> str:
    """The middle one of the innermost loops that index a load makes one trip too many."""
    loops = [
        loop
        for loop in document.walk("scf.for")
        if any(
            load.parent_op is loop and load.operands[-1] is loop.body.arguments[0]
            for load in loop.walk("memref.load")
        )
    ]
    loop, editor = loops[len(loops) // 2], document.edit()
    outermost = [loop, *[op for op in loop.ancestors() if op.name == "scf.for"]][-1]
    bound = (constant_integer(loop.operands[1]) or 0) + 1
    editor.insert_before(outermost, f"%past = arith.constant {bound} : index")
    editor.set_operand(loop, 1, "%past")
    return editor.apply().text


def with_masked_copy(document: padopt.Document) -> str:
    """A value in the middle goes through the copy whose mask --canonicalize drops."""
    values = [
        op.result
        for op in next(document.walk("func.func")).body.operations
        if op.operands and op.results and len(op.result.shape or ()) == 4
    ]
    value, editor = values[len(values) // 2], document.edit()
    assert value.defining_op and value.shape
    text = _MASKED_COPY.format(
        value=value.name,
        type=value.type,
        vector="vector<" + "".join([f"{size}x" for size in value.shape]),
        extents=", ".join(["%two"] * 4),
        origin=", ".join(["%at"] * 4),
        flags="[true, true, true, true]",
    )
    editor.insert_after(value.defining_op, text)
    editor.replace_uses(value, "%copy")
    return editor.apply().text


def _timed(command: Sequence[str | Path], result: Path, check: Path, limit: int) -> str:
    result.unlink(missing_ok=True)
    start = time.perf_counter()
    done = subprocess.run(["timeout", str(limit), *command], capture_output=True)
    seconds = time.perf_counter() - start
    if not (result.exists() and result.read_text().strip()):
        has_crashed = done.returncode < 0 or done.returncode > 128
        return f"{'crashes' if has_crashed else 'no result'}, {seconds:.0f} s"
    is_valid = subprocess.run([ORACLE, result], capture_output=True).returncode == 0
    is_interesting = subprocess.run([check, result]).returncode == 1
    remark = "" if is_valid and is_interesting else " (wrong)"
    return f"{len(result.read_text().strip().splitlines()):,} lines{remark}, {seconds:.0f} s"


def _rows(command: str, loops: Path, tensors: Sequence[Path], limit: int) -> Iterator[Row]:
    yield ["Fault", "Lines", "padopt reduce", "mlir-reduce-22"]
    miscompile = f"{ORACLE} {{}} --canonicalize | {command} equiv {{}} -"
    cases = [(loops, with_long_loop, f"{command} lint {{}}", "out-of-bounds")]
    cases += [(model, with_masked_copy, miscompile, ": differ: ") for model in tensors]
    with tempfile.TemporaryDirectory() as folder:
        source, result, check = (Path(folder, name) for name in ("in.mlir", "out.mlir", "check"))
        for model, plant, test, pattern in cases:
            source.write_text(text := plant(padopt.parse_file(model)))
            # To mlir-reduce, exit status 1 means interesting.
            matches = f"{test.replace('{}', '$1')} 2>&1 | grep -q {shlex.quote(pattern)}"
            check.write_text(f"#!/bin/sh\n! ({matches})\n")
            check.chmod(0o755)
            ours = [command, "reduce", f"--test={test}", f"--grep={pattern}"]
            theirs = ["mlir-reduce-22", f"--reduction-tree=traversal-mode=0 test={check}"]
            costs = [
                _timed([*each, source, "-o", result], result, check, limit)
                for each in (ours, theirs)
            ]
            yield [f"{plant.__name__} in {model.name}", f"{len(text.splitlines()):,}", *costs]


@click.command(help=__doc__)
@click.argument("loops", type=click.Path(exists=True, path_type=Path))
@click.argument("tensors", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--padopt", "command", default="padopt", help="Best from a fresh wheel.")
@click.option("--limit", default=120, show_default=True, help="Seconds for each reduction.")
def main(loops: Path, tensors: Sequence[Path], command: str, limit: int) -> None:
    print_table(_rows(command, loops, tensors, limit))


if __name__ == "__main__":
    main()
