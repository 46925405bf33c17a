from padopt.analysis.facts import Kind, Violation
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

_BUT = ", but dimension {dim} has size {size}"


def starts_inside(violation: Violation) -> bool:
    return 0 <= violation.numbers["first"] < violation.numbers["size"]


def slice_message(violation: Violation) -> str:
    end = "ends at index {last}" if starts_inside(violation) else "starts at index {first}"
    return f"the slice {end}{_BUT}"


def index_message(violation: Violation) -> str:
    is_run = starts_inside(violation)
    what = "the vector ends at index {last}" if is_run else "the index is {first}"
    if "dim" not in violation.numbers:
        return what + ", counting across rows, but there are {size} elements"
    return what + _BUT


def _dimension_message(violation: Violation) -> str:
    return "there is no dimension {first}" + ": the rank is {size}" * ("size" in violation.numbers)


MESSAGES: Messages = {
    Kind.INDEX: index_message,
    Kind.SLICE: slice_message,
    Kind.EMPTY_SLICE: "the empty slice starts at index {first}" + _BUT,
    Kind.VIEW_BYTES: "the view takes bytes {first} to {last}, but its source has {size}",
    Kind.VIEW_ELEMENTS: "the view takes elements {first} to {last}, but its buffer has {size}",
    Kind.MAPPED_INDEX: "the index into {operand} is {first}" + _BUT,
    Kind.DIMENSION: _dimension_message,
    Kind.AXIS: "there is no dimension {first} to reduce: the rank is {size}",
    Kind.ROW: "an index is {first}, but there are {size} rows",
}

RULE = Rule(
    name="out-of-bounds",
    severity=ERROR,
    summary="An access that is proved to fall outside its tensor or memref.",
    why="""\
It is undefined behaviour, and nothing checks it at run time. The rule covers loads, stores,
`extract`, `insert`, slices, subviews, `dim`, the axes of a reduction, the constant indices of
TOSA's `gather` and `scatter`, and every structured linalg op over the whole domain of its indexing
maps; also a `memref.view` or `reinterpret_cast` that is larger than its buffer. The message gives
an iteration that passes every loop bound and guard on the way. A domain with a dimension of size 0
accesses nothing. An empty slice may start at the end, but not past it.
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
