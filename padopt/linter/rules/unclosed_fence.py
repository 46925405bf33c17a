from padopt.linter.rule import WARNING, Rule
from padopt.text.diagnostics import Diagnostic

RULE = Rule(
    name="unclosed-fence",
    severity=WARNING,
    summary="A fenced `mlir` block that is never closed.",
    why="""\
The rendered page shows all that follows as code. In a TableGen description, that includes the
tables that are generated after it.
""",
    example="""\
def HalveOp : My_Op<"halve"> {
  let description = [{
    ```mlir
    %half = my.halve %x : f32
  }];
}
""",
    corrected="""\
def HalveOp : My_Op<"halve"> {
  let description = [{
    ```mlir
    %half = my.halve %x : f32
    ```
  }];
}
""",
    check_host=lambda document: [
        Diagnostic("this fence is never closed", start, end=end)
        for start, end in document.open_fences
    ],
    suffix=".td",
)
