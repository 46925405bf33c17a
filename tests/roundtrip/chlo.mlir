// RUN: padopt %s --split-input-file | FileCheck %s
// ORACLE: jaxlib

func.func @acos(%a: tensor<2xf32>) {
  %r0 = chlo.acos %a : tensor<2xf32> -> tensor<2xf32>
  %r1 = chlo.acosh %a : tensor<2xf32> -> tensor<2xf32>
  %r2 = chlo.asin %a : tensor<2xf32> -> tensor<2xf32>
  %r3 = chlo.asinh %a : tensor<2xf32> -> tensor<2xf32>
  %r4 = chlo.atan %a : tensor<2xf32> -> tensor<2xf32>
  %r5 = chlo.atanh %a : tensor<2xf32> -> tensor<2xf32>
  %r6 = chlo.bessel_i1e %a : tensor<2xf32> -> tensor<2xf32>
  %r7 = chlo.conj %a : tensor<2xf32> -> tensor<2xf32>
  %r8 = chlo.cosh %a : tensor<2xf32> -> tensor<2xf32>
  %r9 = chlo.sinh %a : tensor<2xf32> -> tensor<2xf32>
  %r10 = chlo.square %a : tensor<2xf32> -> tensor<2xf32>
  %r11 = chlo.tan %a : tensor<2xf32> -> tensor<2xf32>
  %r12 = chlo.digamma %a : tensor<2xf32> -> tensor<2xf32>
  %r13 = chlo.erf %a : tensor<2xf32> -> tensor<2xf32>
  %r14 = chlo.erf_inv %a : tensor<2xf32> -> tensor<2xf32>
  %r15 = chlo.erfc %a : tensor<2xf32> -> tensor<2xf32>
  %r16 = chlo.lgamma %a : tensor<2xf32> -> tensor<2xf32>
  return
}
// CHECK: %0 = chlo.acos %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %1 = chlo.acosh %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %2 = chlo.asin %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %3 = chlo.asinh %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %4 = chlo.atan %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %5 = chlo.atanh %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %6 = chlo.bessel_i1e %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %7 = chlo.conj %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %8 = chlo.cosh %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %9 = chlo.sinh %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %10 = chlo.square %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %11 = chlo.tan %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %12 = chlo.digamma %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %13 = chlo.erf %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %14 = chlo.erf_inv %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %15 = chlo.erfc %arg0 : tensor<2xf32> -> tensor<2xf32>
// CHECK-NEXT: %16 = chlo.lgamma %arg0 : tensor<2xf32> -> tensor<2xf32>

// -----

func.func @_asin_acos_kernel(%a: tensor<2xcomplex<f32>>) {
  %0 = chlo._asin_acos_kernel %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return
}
// CHECK: %0 = chlo._asin_acos_kernel %arg0 : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>

// -----

func.func @is_inf(%a: tensor<*xf32>) {
  %r0 = chlo.is_inf %a : tensor<*xf32> -> tensor<*xi1>
  %r1 = chlo.is_neg_inf %a : tensor<*xf32> -> tensor<*xi1>
  %r2 = chlo.is_pos_inf %a : tensor<*xf32> -> tensor<*xi1>
  return
}
// CHECK: %0 = chlo.is_inf %arg0 : tensor<*xf32> -> tensor<*xi1>
// CHECK-NEXT: %1 = chlo.is_neg_inf %arg0 : tensor<*xf32> -> tensor<*xi1>
// CHECK-NEXT: %2 = chlo.is_pos_inf %arg0 : tensor<*xf32> -> tensor<*xi1>

// -----

func.func @next_after(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  %r0 = chlo.next_after %a, %b : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>
  %r1 = chlo.polygamma %a, %b : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>
  %r2 = chlo.zeta %a, %b : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>
  return
}
// CHECK: %0 = chlo.next_after %arg0, %arg1 : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>
// CHECK-NEXT: %1 = chlo.polygamma %arg0, %arg1 : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>
// CHECK-NEXT: %2 = chlo.zeta %arg0, %arg1 : tensor<2xf32>, tensor<?xf32> -> tensor<2xf32>

// -----

func.func @mulhi(%a: tensor<2xui32>) {
  %0 = chlo.mulhi %a, %a : tensor<2xui32>, tensor<2xui32> -> tensor<2xui32>
  return
}
// CHECK: %0 = chlo.mulhi %arg0, %arg0 : tensor<2xui32>, tensor<2xui32> -> tensor<2xui32>

// -----

func.func @broadcast_add(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  %r0 = chlo.broadcast_add %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r1 = chlo.broadcast_maximum %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r2 = chlo.broadcast_minimum %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r3 = chlo.broadcast_atan2 %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r4 = chlo.broadcast_divide %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r5 = chlo.broadcast_multiply %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r6 = chlo.broadcast_next_after %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r7 = chlo.broadcast_polygamma %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r8 = chlo.broadcast_power %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r9 = chlo.broadcast_remainder %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r10 = chlo.broadcast_subtract %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r11 = chlo.broadcast_zeta %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = chlo.broadcast_add %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %1 = chlo.broadcast_maximum %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %2 = chlo.broadcast_minimum %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %3 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %4 = chlo.broadcast_divide %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %5 = chlo.broadcast_multiply %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %6 = chlo.broadcast_next_after %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %7 = chlo.broadcast_polygamma %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %8 = chlo.broadcast_power %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %9 = chlo.broadcast_remainder %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %10 = chlo.broadcast_subtract %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %11 = chlo.broadcast_zeta %arg0, %arg1 : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>

// -----

func.func @broadcast_and(%a: tensor<2x3xi8>, %b: tensor<2xi8>) {
  %r0 = chlo.broadcast_and %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %r1 = chlo.broadcast_or %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %r2 = chlo.broadcast_xor %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %r3 = chlo.broadcast_shift_left %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %r4 = chlo.broadcast_shift_right_arithmetic %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  %r5 = chlo.broadcast_shift_right_logical %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
  return
}
// CHECK: %0 = chlo.broadcast_and %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
// CHECK-NEXT: %1 = chlo.broadcast_or %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
// CHECK-NEXT: %2 = chlo.broadcast_xor %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
// CHECK-NEXT: %3 = chlo.broadcast_shift_left %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
// CHECK-NEXT: %4 = chlo.broadcast_shift_right_arithmetic %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>
// CHECK-NEXT: %5 = chlo.broadcast_shift_right_logical %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi8>, tensor<2xi8>) -> tensor<2x3xi8>

// -----

func.func @broadcast_complex(%a: tensor<f32>, %b: tensor<?xf32>) {
  %0 = chlo.broadcast_complex %a, %b : (tensor<f32>, tensor<?xf32>) -> tensor<?xcomplex<f32>>
  return
}
// CHECK: %0 = chlo.broadcast_complex %arg0, %arg1 : (tensor<f32>, tensor<?xf32>) -> tensor<?xcomplex<f32>>

// -----

func.func @broadcast_compare(%a: tensor<1xf32>, %b: tensor<2xf32>) {
  %0 = chlo.broadcast_compare %a, %b {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction LT>} : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xi1>
  return
}
// CHECK: %0 = chlo.broadcast_compare %arg0, %arg1 {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction LT>} : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xi1>

// -----

func.func @broadcast_select(%a: tensor<3x1xi1>, %b: tensor<2xf32>, %c: tensor<f32>) {
  %0 = chlo.broadcast_select %a, %b, %c : (tensor<3x1xi1>, tensor<2xf32>, tensor<f32>) -> tensor<3x2xf32>
  return
}
// CHECK: %0 = chlo.broadcast_select %arg0, %arg1, %arg2 : (tensor<3x1xi1>, tensor<2xf32>, tensor<f32>) -> tensor<3x2xf32>

// -----

func.func @constant() {
  %0 = chlo.constant dense<1.5> : tensor<2xf32>
  return
}
// CHECK: %0 = chlo.constant dense<1.500000e+00> : tensor<2xf32>

// -----

func.func @constant_like(%a: tensor<?xi32>) {
  %0 = "chlo.constant_like"(%a) <{value = 1.5 : f32}> : (tensor<?xi32>) -> tensor<?xf32>
  return
}
// CHECK: %0 = "chlo.constant_like"(%arg0) <{value = 1.500000e+00 : f32}> : (tensor<?xi32>) -> tensor<?xf32>

// -----

func.func @top_k(%a: tensor<2x8xf32>) {
  %0:2 = chlo.top_k(%a, k = 3) : tensor<2x8xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
  return
}
// CHECK: %values, %indices = chlo.top_k(%arg0, k = 3) : tensor<2x8xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)

// -----

func.func @scan(%a: tensor<4x2xf32>, %b: tensor<2xf32>) {
  %0:2 = chlo.scan(%a) inits (%b) dimension=0 attributes {is_reverse = true, scan_dim_size = 4 : i64} {
  ^bb0(%x: tensor<2xf32>, %y: tensor<2xf32>):
    stablehlo.return %x, %y : tensor<2xf32>, tensor<2xf32>
  } : (tensor<4x2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>)
  return
}
// CHECK: %0:2 = chlo.scan(%arg0) inits (%arg1) dimension=0  attributes {is_reverse = true, scan_dim_size = 4 : i64} {
// CHECK-NEXT: ^bb0(%input: tensor<2xf32>, %carry: tensor<2xf32>):
// CHECK-NEXT: stablehlo.return %input, %carry : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT: } : (tensor<4x2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>)

// -----

func.func @ragged_dot(%a: tensor<2x6x4xf32>, %b: tensor<3x2x4x5xf32>, %c: tensor<2x3xi32>) {
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<2x3xi32>) -> tensor<2x6x5xf32>
  return
}
// CHECK: %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<2x3xi32>) -> tensor<2x6x5xf32>

// -----

func.func @ragged_dot(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>, %c: tensor<3xi32>) {
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<6x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> tensor<3x6x5xf32>
  return
}
// CHECK: %0 = "chlo.ragged_dot"(%arg0, %arg1, %arg2) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<6x4xf32>, tensor<4x5xf32>, tensor<3xi32>) -> tensor<3x6x5xf32>
