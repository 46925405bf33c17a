"""Draw docs/lint-report.svg from a real run on a small project with mistakes in it."""

import io
import re
from pathlib import Path

from rich.console import Console

from padopt.linter import runner
from padopt.linter.formats import full
from padopt.linter.formats.text import summary
from padopt.project.config import Settings
from padopt.project.discovery import Job

PICTURE = Path(__file__).parents[1] / "docs" / "lint-report.svg"
WIDTH = 108
FILES = {
    "docs/padding.md": """\
# Padding

```mlir
%padded = tensor.pad %image low[1, 1] high[1, 2] {
^bb0(%i: index, %j: index):
  tensor.yield %zero : f32
} : tensor<8x8xf32> to tensor<10x10xf32>
%sum = addf %padded, %bias : tensor<10x10xf32>
```
""",
    "test/tiles.mlir": """\
func.func @tiles(%row: tensor<20xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c20 = arith.constant 20 : index
  scf.for %i = %c0 to %c20 step %c8 {
    %tile = tensor.extract_slice %row[%i] [8] [1] : tensor<20xf32> to tensor<8xf32>
  }
  return
}
""",
}


def draw() -> str:
    report = runner.run([Job(path, Settings(), text.encode()) for path, text in FILES.items()])
    console = Console(file=io.StringIO(), record=True, width=WIDTH, force_terminal=True)
    console.out("$ padopt lint", highlight=False)
    console.print(full.render(report.findings, WIDTH), crop=False)
    console.out(summary(report), highlight=False)
    svg = console.export_svg(title="padopt", unique_id="report")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # A picture in a README may not fetch fonts.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8", newline="\n")
