from padopt.analysis.facts import Kind
from padopt.lint.proofs import Messages, findings
from padopt.lint.rule import ERROR, Rule

_BUT = ", but dimension {dim} has size {size}"


def _starts_inside(numbers: dict[str, int]) -> bool:
    return 0 <= numbers["first"] < numbers["size"]


def slice_message(numbers: dict[str, int]) -> str:
    end = "ends at index {last}" if _starts_inside(numbers) else "starts at index {first}"
    return f"the slice {end}{_BUT}"


def _index_message(numbers: dict[str, int]) -> str:
    what = "the vector ends at index {last}" if _starts_inside(numbers) else "the index is {first}"
    return what + _BUT


def _dimension_message(numbers: dict[str, int]) -> str:
    return "there is no dimension {first}" + ": the rank is {size}" * ("size" in numbers)


MESSAGES: Messages = {
    Kind.INDEX: _index_message,
    Kind.SLICE: slice_message,
    Kind.MAPPED_INDEX: "the index into {operand} is {first}" + _BUT,
    Kind.DIMENSION: _dimension_message,
}

RULE = Rule(
    name="out-of-bounds",
    severity=ERROR,
    summary="An access that is proved to fall outside its tensor or memref.",
    why="""\
It is undefined behaviour, and nothing checks it at run time. The rule covers loads, stores,
`extract`, `insert`, slices, subviews, `dim`, and every structured linalg op over the whole domain
of its indexing maps. The message gives an iteration that passes every loop bound and guard on the
way. An empty slice, or a domain with a dimension of size 0, accesses nothing.
""",
    example="""\
func.func @tiles(%buffer: memref<10xf32>) {
  affine.for %i = 0 to 10 step 4 {
    %tile = memref.subview %buffer[%i] [4] [1]
        : memref<10xf32> to memref<4xf32, strided<[1], offset: ?>>
  }
  return
}
""",
    corrected="""\
func.func @tiles(%buffer: memref<10xf32>) {
  affine.for %i = 0 to 10 step 4 {
    %size = affine.min affine_map<(i) -> (4, 10 - i)>(%i)
    %tile = memref.subview %buffer[%i] [%size] [1]
        : memref<10xf32> to memref<?xf32, strided<[1], offset: ?>>
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
