"""Draw docs/lint-report.svg from a real run on a small project with mistakes in it."""

import io
import re
from pathlib import Path

from rich.console import Console

from padopt.lint import runner
from padopt.lint.config import Settings
from padopt.lint.discovery import Job
from padopt.lint.formats import full
from padopt.lint.formats.text import summary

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
    "test/crop.mlir": """\
func.func @crop(%row: tensor<16xf32>, %zero: f32) -> tensor<14xf32> {
  %cropped = tensor.pad %row low[0] high[-2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<16xf32> to tensor<14xf32>
  return %cropped : tensor<14xf32>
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
    # A picture in a README may not fetch fonts.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8", newline="\n")
