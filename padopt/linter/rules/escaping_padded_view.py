from collections.abc import Iterator

from padopt.linter.rule import WARNING, Context, Rule
from padopt.meaning import meaning_of
from padopt.meaning.steps import Cast, Reshape, Transpose
from padopt.text.diagnostics import Diagnostic

_ESCAPES = {
    "func.return": "returned",
    "func.call": "passed to a function",
    "func.call_indirect": "passed to a function",
    **dict.fromkeys(("scf.yield", "affine.yield"), "passed out of its region"),
    **dict.fromkeys(("cf.br", "cf.cond_br", "cf.switch"), "passed to another block"),
    "memref.cast": "cast",
    "memref.memory_space_cast": "cast",
    "memref.reinterpret_cast": "cast",
    "builtin.unrealized_conversion_cast": "cast",
}


def _check(context: Context) -> Iterator[Diagnostic]:
    views = {
        op.result: op
        for op in context.operations
        if op.name == "linalg.padded_view" and op.is_understood
    }
    for op in context.operations if views else ():
        for step in meaning_of(op) if op.name not in _ESCAPES else ():
            # Their result holds the whole border. A slice may leave it out.
            if isinstance(step, Cast | Reshape | Transpose) and step.source in views:
                views[step.result] = views[step.source]
        if op.name in _ESCAPES and not op.opaque:
            for value in dict.fromkeys(filter(views.__contains__, op.operands)):
                name = value.name or "a value"
                message = (
                    f"the padded view {name} is {_ESCAPES[op.name]}, "
                    "but its type doesn't carry the padding"
                )
                note = "the view is created here"
                yield Diagnostic(message, op.offset).note(note, views[value].offset)


RULE = Rule(
    name="escaping-padded-view",
    severity=WARNING,
    summary="A `linalg.padded_view` that is returned, passed or cast.",
    why="""\
The view's type is that of a plain memref, but no memory stands behind its border. Code that can't
see the op takes the border for real elements, and reads outside the buffer. Pass a copy instead.
""",
    example="""\
func.func @framed(%m: memref<4xf32>, %zero: f32) -> memref<6xf32> {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %zero : f32
  } : memref<4xf32> to memref<6xf32>
  return %view : memref<6xf32>
}
""",
    corrected="""\
func.func @framed(%m: memref<4xf32>, %zero: f32) -> memref<6xf32> {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %zero : f32
  } : memref<4xf32> to memref<6xf32>
  %copy = memref.alloc() : memref<6xf32>
  linalg.copy ins(%view : memref<6xf32>) outs(%copy : memref<6xf32>)
  return %copy : memref<6xf32>
}
""",
    check=_check,
)
