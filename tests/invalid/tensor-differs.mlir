// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: These are errors where mlir-opt crashes or reads garbage: `tensor.concat` on a negative dimension, `collapse_shape` or `expand_shape` with an unranked tensor or an empty group, and a generic `tensor.pad` whose dynamic amounts and operands differ in number.

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.concat' op concatenation dim must be non-negative}}
  %0 = tensor.concat dim(-1) %m : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<*xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expects ranked tensor types}}
  %0 = tensor.collapse_shape %m [[0]] : tensor<*xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<1x6xf32>) {
  // expected-error @below {{'tensor.expand_shape' op reassociation indices must not be empty}}
  %0 = tensor.expand_shape %m [[], [0, 1]] output_shape [2, 3] : tensor<1x6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{'tensor.pad' op expected 1 dynamic low padding values}}
  %0 = "tensor.pad"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0>, static_low = array<i64: -9223372036854775808>, static_high = array<i64: 1>}> ({
  ^bb0(%position: index):
    tensor.yield %f : f32
  }) : (tensor<3xf32>) -> tensor<?xf32>
  return
}
