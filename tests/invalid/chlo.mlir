// RUN: padopt %s --split-input-file --verify-diagnostics
// ORACLE: jaxlib

func.func @acos(%arg0: tensor<2xf32>) {
  // expected-error @below {{'chlo.sinh' op all non-scalar operands/results must have the same shape and base type}}
  %0 = "chlo.sinh"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @broadcast_complex(%arg0: tensor<f32>, %arg1: tensor<?xf16>) {
  // expected-error @below {{mismatched operand types}}
  %0 = "chlo.broadcast_complex"(%arg0, %arg1) : (tensor<f32>, tensor<?xf16>) -> tensor<?xcomplex<f32>>
  return
}

// -----

func.func @constant_like(%arg0: tensor<i32>) {
  // expected-error @below {{'chlo.constant_like' op requires the same shape for all operands and results}}
  %0 = "chlo.constant_like"(%arg0) <{value = 1.500000e+00 : f32}> : (tensor<i32>) -> tensor<?xf32>
  return
}

// -----

func.func @constant_like(%arg0: tensor<?xi32>) {
  // expected-error @below {{'chlo.constant_like' op value's type doesn't match element return type}}
  %0 = "chlo.constant_like"(%arg0) <{value = 1.500000e+00 : f32}> : (tensor<?xi32>) -> tensor<?xi8>
  return
}

// -----

func.func @ragged_dot(%a: tensor<6x4xf32>, %b: tensor<4x3xf32>, %c: tensor<3xi32>) {
  // expected-error @below {{There must be zero group dimensions in the rhs when the ragged dimension is batch or contracting.}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1], rhs_group_dimensions = [1]>}> : (tensor<6x4xf32>, tensor<4x3xf32>, tensor<3xi32>) -> tensor<3x6xf32>
  return
}

// -----

func.func @ragged_dot(%arg0: tensor<2x6x4xf32>, %arg1: tensor<3x2x4x5xf32>, %arg2: tensor<2x0xi32>) {
  // expected-error @below {{rhs group dimension is expected to have size=0, got 3}}
  %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<2x0xi32>) -> tensor<2x6x5xf32>
  return
}

// -----

func.func @ragged_dot(%a: tensor<2x6x4xf32>, %b: tensor<3x2x4x5xf32>, %c: tensor<2x3xi32>) {
  // expected-error @below {{There must be exactly one group dimension in the rhs when the lhs ragged dimension is non-contracting.}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = []>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<2x3xi32>) -> tensor<2x6x5xf32>
  return
}

// -----

func.func @ragged_dot(%arg0: tensor<6x4xf32>, %arg1: tensor<4x5xf32>, %arg2: tensor<i32>) {
  // expected-error @below {{expected group_sizes to have rank 1, got 0}}
  %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<6x4xf32>, tensor<4x5xf32>, tensor<i32>) -> tensor<3x6x5xf32>
  return
}

// -----

func.func @ragged_dot(%arg0: tensor<2x6x4xf32>, %arg1: tensor<3x2x4x5xf32>, %arg2: tensor<0x3xi32>) {
  // expected-error @below {{group_sizes is expected to have shape [2, 3], got [0, 3]}}
  %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<0x3xi32>) -> tensor<2x6x5xf32>
  return
}

// -----

func.func @ragged_dot(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>, %c: tensor<3xi32>) {
  // expected-error @below {{There must be exactly one ragged dimension in the lhs.}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = []>}> : (tensor<6x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> tensor<3x6x5xf32>
  return
}

// -----

func.func @scan(%a: tensor<4xf32>) {
  // expected-error @below {{'chlo.scan' op expects 1 arguments in the body, but got 2}}
  %0 = chlo.scan(%a) inits () dimension=0 {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  } : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @scan(%a: tensor<4xf32>, %b: tensor<f16>) {
  // expected-error @below {{'chlo.scan' op operand and body argument 1 are incompatible}}
  %0 = chlo.scan(%a) inits (%b) dimension=0 {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  } : (tensor<4xf32>, tensor<f16>) -> tensor<f32>
  return
}

// -----

func.func @scan(%a: tensor<4x2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{'chlo.scan' op invalid scan dimension size of operand 0}}
  %0:2 = chlo.scan(%a) inits (%b) dimension=1 attributes {is_reverse = true, scan_dim_size = 4 : i64} {
  ^bb0(%x: tensor<2xf32>, %y: tensor<2xf32>):
    stablehlo.return %x, %y : tensor<2xf32>, tensor<2xf32>
  } : (tensor<4x2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @scan(%a: tensor<4x2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{'chlo.scan' op scan dimension of operand 0 is out of bounds}}
  %0:2 = chlo.scan(%a) inits (%b) dimension=7 attributes {is_reverse = true, scan_dim_size = 4 : i64} {
  ^bb0(%x: tensor<2xf32>, %y: tensor<2xf32>):
    stablehlo.return %x, %y : tensor<2xf32>, tensor<2xf32>
  } : (tensor<4x2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @top_k(%a: tensor<f32>) {
  // expected-error @below {{operand's rank must be at least 1}}
  %0:2 = chlo.top_k(%a, k = 1) : tensor<f32> -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @top_k(%a: tensor<2x8xf32>) {
  // expected-error @below {{operand's last dimension must be at least 200}}
  %0:2 = chlo.top_k(%a, k = 200) : tensor<2x8xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}

// -----

func.func @scan(%a: tensor<*xf32>) {
  // expected-error @below {{'chlo.scan' op operand 0 is not ranked}}
  %0 = chlo.scan(%a) inits () dimension=0 {
  ^bb0(%x: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  } : (tensor<*xf32>) -> tensor<?xf32>
  return
}
