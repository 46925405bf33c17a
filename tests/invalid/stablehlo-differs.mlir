// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: These break StableHLO's specification, though jaxlib lets them pass: an operand left over in a `reduce`, `reduce_window` or `scatter`, a `bitcast_convert` that changes the rank but not the width, a `dynamic_conv` with computed padding and malformed windows or the wrong batch or feature size, and a `chlo.broadcast_select` or `chlo.scan` whose result has the wrong element type.

func.func @bitcast_convert(%a: tensor<3xf32>) {
  // expected-error @below {{operand and result shapes must match}}
  %0 = stablehlo.bitcast_convert %a : (tensor<3xf32>) -> tensor<3x4xi32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{inferred shape '[1, ?, 1]' is incompatible with return type}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x5xf32>
  return
}

// -----

func.func @collective_broadcast(%a: tensor<4xf32>, %root: tensor<2xi32>) {
  // expected-error @below {{must have the same number of elements as data operands (1), but got 2}}
  %0 = "stablehlo.collective_broadcast"(%a, %root) {has_dynamic_root, replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<4xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @broadcast_select(%p: tensor<i1>, %a: tensor<2xf32>) {
  // expected-error @+2 {{failed to infer returned types}}
  // expected-error @below {{inferred type(s) 'tensor<2xf32>' are incompatible}}
  %0 = chlo.broadcast_select %p, %a, %a : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf16>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{expects window-strides to have same dimension-size as size of window dimensions (1), but got: 2.}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1, window_strides = array<i64: 2, 2>}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}
