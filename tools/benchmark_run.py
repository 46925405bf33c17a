"""Time `padopt run` and `padopt equiv` as whole processes, and print Markdown tables.

Each MODEL is in TOSA, with f32 tensors, and with one argument and one result of its `@main`.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import click

import padopt
from padopt.execute.calls import entry_of, signature_of
from padopt.execute.program import Program
from padopt.ir.elements import DenseResourceAttr
from padopt.ir.types import shape_of
from tools.benchmark import ORACLE, Command, Row, measure, print_table, ratio, run_once
from tools.random_rewrites.running import runtime_library

_TO_LINALG = "func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-tensor,tosa-to-arith"
_BUFFERIZE = "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
_LOWERINGS = {
    "tosa": f"{_TO_LINALG},canonicalize",
    "linalg": f"one-shot-bufferize{{{_BUFFERIZE}}},convert-linalg-to-loops,canonicalize",
    "loops": "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,"
    "convert-math-to-libm,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts",
}
"""What takes each form to the next."""

_SMALL_PRODUCT = """func.func @main() -> tensor<32x32xf32> {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %b = tensor.empty() : tensor<32x32xf32>
  %c = tensor.empty() : tensor<32x32xf32>
  %a = linalg.fill ins(%half : f32) outs(%b : tensor<32x32xf32>) -> tensor<32x32xf32>
  %d = linalg.fill ins(%zero : f32) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  %r = linalg.matmul ins(%a, %a : tensor<32x32xf32>, tensor<32x32xf32>)
      outs(%d : tensor<32x32xf32>) -> tensor<32x32xf32>
  func.return %r : tensor<32x32xf32>
}
"""


def _lowering(source: Path, forms: Sequence[str], target: Path) -> Command:
    passes = ",".join([_LOWERINGS[form] for form in forms])
    return [ORACLE, source, f"--pass-pipeline=builtin.module({passes})", "-o", target]


def _with_weights_and_driver(model: Path) -> str:
    """`@driver` prints the first element of the result."""
    document = padopt.parse_file(model)
    program, main = Program(document.module), entry_of(document.module, "main")
    weights = {
        (each.key, str(each.type)): program.constant(each, 0).tobytes().hex()
        for op in main.walk()
        for each in op.attributes.values()
        if isinstance(each, DenseResourceAttr)
    }
    text = re.sub(
        r"dense_resource<([^>]*)> : (tensor<\w+>)",
        lambda found: f'dense<"0x{weights[found[1], found[2]]}"> : {found[2]}',
        document.text,
    )
    type_ = signature_of(main)
    (argument,), (result,) = type_.inputs, type_.results
    corner = ", ".join(["%zero" for _ in shape_of(result) or ()])
    return f"""{text.partition("{-#")[0].rstrip().removesuffix("}")}
      func.func @driver() {{
        %zero = arith.constant 0 : index
        %ones = arith.constant dense<1.0> : {argument}
        %all = func.call @main(%ones) : {type_}
        %first = tensor.extract %all[{corner}] : {result}
        vector.print %first : f32
        return
      }}
    }}"""


def _runs(command: str, models: Sequence[Path], folder: Path, runs: int) -> Iterator[Row]:
    yield ["Model", "padopt run", "mlir-opt", "mlir-runner", "Ratio"]
    source, lowered, forms = folder / "form.mlir", folder / "llvm.mlir", list(_LOWERINGS)
    runner: Command = [
        *("mlir-runner-22", lowered, "-e", "driver", "--entry-point-result=void"),
        f"--shared-libs={runtime_library()}",
    ]
    for model in models:
        source.write_text(_with_weights_and_driver(model))
        for number, form in enumerate(forms):
            ours: Command = [command, "run", source, "--entry", "driver"]
            costs = measure([ours, _lowering(source, forms[number:], lowered), runner], runs)
            theirs = costs[1].seconds + costs[2].seconds
            name = f"{model.name.partition('.')[0]} as {form}"
            yield [name, *map(str, costs), ratio(costs[0].seconds, theirs, 2)]
            run_once(_lowering(source, [form], lowered))
            lowered.replace(source)


def _swap_sides(text: str) -> str:
    """Those of the first pad that has 0 before and 1 after its last dimension."""
    return re.sub(r"0, 1(?=\]> : tensor<8xindex>)", "1, 0", text, count=1)


def _comparisons(
    command: str, models: Sequence[Path], pairs: Path | None, folder: Path, runs: int
) -> Iterator[Row]:
    yield ["Comparison", "padopt equiv"]
    befores = sorted(pairs.glob("*.before.mlir")) if pairs else []
    costs = [
        run_once([command, "equiv", path, str(path).replace(".before.", ".after.")], (0, 1, 2))
        for path in befores
    ]
    if costs:
        yield [f"the median of {len(costs)} pairs", f"{median(c.seconds for c in costs):.2f} s"]
    changed, lowered = folder / "changed.mlir", folder / "linalg.mlir"
    for model in models:
        text = model.read_text()
        variants = {_swap_sides(text): ("differs, with a pad swapped", 1), text: ("agrees", 0)}
        for variant, (verdict, status) in reversed(variants.items()):
            changed.write_text(variant)
            run_once(_lowering(changed, ["tosa"], lowered))
            (cost,) = measure([[command, "equiv", model, lowered]], runs, [status])
            yield [f"{model.name} against linalg: {verdict}", str(cost)]


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--padopt", "command", default="padopt", help="Best from a fresh wheel.")
@click.option(
    "--pairs",
    type=click.Path(exists=True, path_type=Path),
    help="A folder of NAME.before.mlir and NAME.after.mlir.",
)
@click.option("--xdsl", default=shutil.which("xdsl-run"), help="xdsl-run, if not on PATH.")
@click.option("--runs", default=3, show_default=True)
def main(
    models: Sequence[Path], command: str, pairs: Path | None, xdsl: str | None, runs: int
) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(_runs(command, models, folder, runs))
        if xdsl:
            (small := folder / "small.mlir").write_text(_SMALL_PRODUCT)
            costs = measure([[command, "run", small], [xdsl, small]], runs)
            print_table([["", "padopt run", "xdsl-run"], ["32x32 matmul", *map(str, costs)]])
        print_table(_comparisons(command, models, pairs, folder, runs))


if __name__ == "__main__":
    main()
