from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule
from padopt.linter.rules.out_of_bounds import slice_message

_TWO_SIZES = (
    "dimension {dim} of {operand} has size {size}, "
    "but dimension {other_dim} of {other} has size {other_size}"
)

MESSAGES: Messages = {
    Kind.PAD_RESULT: "dimension {dim} is padded to {low} + {size} + {high} = {total}, but the "
    "result type says {result}",
    Kind.PAD_OVERFLOW: "dimension {dim} is padded to {low} + {size} + {high}, which overflows "
    "int64",
    Kind.PAD_RANK: "there are amounts for {count} dimensions, but the rank is {rank}",
    Kind.RESULT_SIZE: "dimension {dim} comes to size {size}, but the result type says {result}",
    Kind.CAST_SIZE: "dimension {dim} has size {size}, so the cast to size {result} can't hold",
    Kind.CAST_RANK: "the source has rank {rank}, so the cast to rank {result} can't hold",
    Kind.OPERAND_SIZES: _TWO_SIZES,
    Kind.LOOP_SIZES: "the operands disagree on the size of loop d{loop}: " + _TWO_SIZES,
    Kind.BROADCAST: "the operands can't be broadcast: " + _TWO_SIZES,
    Kind.CHANNELS: "the input has {size} channels, but the weights expect {expected}",
    Kind.BIAS: "the bias has {size} channels, but the weights give {expected}",
    Kind.CONTRACTION: "the left operand has {size} columns, but the right one has {expected} rows",
    Kind.BATCH: "the operands have batch sizes {size} and {expected}",
    Kind.STRIDE: "the window has {slack} places to move in dimension {dim}, which the stride "
    "{stride} doesn't divide",
    Kind.WINDOW_COUNT: "dimension {dim} of the source has size {size}, but there are {expected} "
    "windows",
    Kind.STRETCH: "dimension {dim} has size {size}, so it can't be broadcast to size {result}",
    Kind.EXPANSION: "dimension {dim} has size {size}, but expands into sizes whose product is "
    "{product}",
    Kind.OUTPUT_SHAPE: "output_shape gives dimension {dim} size {size}, but the result type says "
    "{result}",
    Kind.ELEMENT_COUNT: "the source has {count} elements, but the result has {result}",
    Kind.INSERTED_SIZE: "dimension {dim} of the source has size {size}, but the slice has size "
    "{expected}",
    Kind.TOSA_SLICE: slice_message,
    Kind.PARTIAL_TILE: "the tile size {tile} doesn't divide dimension {dim}, which has size "
    "{size}, and there is no padding_value",
    Kind.TILE_COUNT: "{count} tiles of size {tile} don't cover dimension {dim}, which has size "
    "{size}",
    Kind.SURPLUS_TILE: "{count} tiles of size {tile} are more than it takes to cover dimension "
    "{dim}, which has size {size}",
    Kind.TILE_SIZE: "dimension {dim} has tile size {tile}, but the packed operand has tiles of "
    "size {size}",
}

RULE = Rule(
    name="shape-mismatch",
    severity=ERROR,
    summary="Sizes that must agree, and are proved not to.",
    why="""\
The verifier compares only the sizes that types spell out, and for a linalg op none at all once one
is dynamic. The program then reads past an operand, or lies about a result. This rule follows sizes
through constants, casts and calls, and checks:

- a pad's low + size + high against its result type, and against int64;
- that the operands of a structured linalg op agree on the size of each loop;
- casts, reshapes and the sizes of `expand_shape`, concatenations, copies and inserted slices;
- the operands of `arith` and `math` ops on tensors;
- the tiles and the untiled dimensions of `linalg.pack` and `linalg.unpack`;
- TOSA's slices, matmuls, convolution channels, window strides, broadcasts and result sizes.
""",
    example="""\
func.func @dense(%a: tensor<?x4xf32>, %b: tensor<5x2xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<5x2xf32>)
                           outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %product : tensor<?x2xf32>
}
""",
    corrected="""\
func.func @dense(%a: tensor<?x4xf32>, %b: tensor<4x2xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x2xf32>)
                           outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %product : tensor<?x2xf32>
}
""",
    check=lambda context: findings(context, MESSAGES),
)
