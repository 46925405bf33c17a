// RUN: padopt %s --split-input-file | FileCheck %s
// ORACLE: jaxlib

func.func @cbrt(%a: tensor<2xf32>) {
  %r0 = stablehlo.cbrt %a : tensor<2xf32>
  %r1 = stablehlo.cosine %a : tensor<2xf32>
  %r2 = stablehlo.exponential %a : tensor<2xf32>
  %r3 = stablehlo.exponential_minus_one %a : tensor<2xf32>
  %r4 = stablehlo.log %a : tensor<2xf32>
  %r5 = stablehlo.log_plus_one %a : tensor<2xf32>
  %r6 = stablehlo.logistic %a : tensor<2xf32>
  %r7 = stablehlo.rsqrt %a : tensor<2xf32>
  %r8 = stablehlo.sine %a : tensor<2xf32>
  %r9 = stablehlo.sqrt %a : tensor<2xf32>
  %r10 = stablehlo.tan %a : tensor<2xf32>
  %r11 = stablehlo.tanh %a : tensor<2xf32>
  %r12 = stablehlo.ceil %a : tensor<2xf32>
  %r13 = stablehlo.floor %a : tensor<2xf32>
  %r14 = stablehlo.round_nearest_afz %a : tensor<2xf32>
  %r15 = stablehlo.round_nearest_even %a : tensor<2xf32>
  %r16 = stablehlo.negate %a : tensor<2xf32>
  %r17 = stablehlo.sign %a : tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.cbrt %arg0 : tensor<2xf32>
// CHECK-NEXT: %1 = stablehlo.cosine %arg0 : tensor<2xf32>
// CHECK-NEXT: %2 = stablehlo.exponential %arg0 : tensor<2xf32>
// CHECK-NEXT: %3 = stablehlo.exponential_minus_one %arg0 : tensor<2xf32>
// CHECK-NEXT: %4 = stablehlo.log %arg0 : tensor<2xf32>
// CHECK-NEXT: %5 = stablehlo.log_plus_one %arg0 : tensor<2xf32>
// CHECK-NEXT: %6 = stablehlo.logistic %arg0 : tensor<2xf32>
// CHECK-NEXT: %7 = stablehlo.rsqrt %arg0 : tensor<2xf32>
// CHECK-NEXT: %8 = stablehlo.sine %arg0 : tensor<2xf32>
// CHECK-NEXT: %9 = stablehlo.sqrt %arg0 : tensor<2xf32>
// CHECK-NEXT: %10 = stablehlo.tan %arg0 : tensor<2xf32>
// CHECK-NEXT: %11 = stablehlo.tanh %arg0 : tensor<2xf32>
// CHECK-NEXT: %12 = stablehlo.ceil %arg0 : tensor<2xf32>
// CHECK-NEXT: %13 = stablehlo.floor %arg0 : tensor<2xf32>
// CHECK-NEXT: %14 = stablehlo.round_nearest_afz %arg0 : tensor<2xf32>
// CHECK-NEXT: %15 = stablehlo.round_nearest_even %arg0 : tensor<2xf32>
// CHECK-NEXT: %16 = stablehlo.negate %arg0 : tensor<2xf32>
// CHECK-NEXT: %17 = stablehlo.sign %arg0 : tensor<2xf32>

// -----

func.func @count_leading_zeros(%a: tensor<2xi32>) {
  %r0 = stablehlo.count_leading_zeros %a : tensor<2xi32>
  %r1 = stablehlo.popcnt %a : tensor<2xi32>
  %r2 = stablehlo.not %a : tensor<2xi32>
  return
}
// CHECK: %0 = stablehlo.count_leading_zeros %arg0 : tensor<2xi32>
// CHECK-NEXT: %1 = stablehlo.popcnt %arg0 : tensor<2xi32>
// CHECK-NEXT: %2 = stablehlo.not %arg0 : tensor<2xi32>

// -----

func.func @maximum(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  %r0 = stablehlo.maximum %a, %b : tensor<2xi32>
  %r1 = stablehlo.minimum %a, %b : tensor<2xi32>
  %r2 = stablehlo.multiply %a, %b : tensor<2xi32>
  %r3 = stablehlo.and %a, %b : tensor<2xi32>
  %r4 = stablehlo.or %a, %b : tensor<2xi32>
  %r5 = stablehlo.xor %a, %b : tensor<2xi32>
  %r6 = stablehlo.divide %a, %b : tensor<2xi32>
  %r7 = stablehlo.power %a, %b : tensor<2xi32>
  %r8 = stablehlo.remainder %a, %b : tensor<2xi32>
  %r9 = stablehlo.subtract %a, %b : tensor<2xi32>
  %r10 = stablehlo.shift_left %a, %b : tensor<2xi32>
  %r11 = stablehlo.shift_right_arithmetic %a, %b : tensor<2xi32>
  %r12 = stablehlo.shift_right_logical %a, %b : tensor<2xi32>
  return
}
// CHECK: %0 = stablehlo.maximum %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %1 = stablehlo.minimum %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %2 = stablehlo.multiply %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %3 = stablehlo.and %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %4 = stablehlo.or %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %5 = stablehlo.xor %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %6 = stablehlo.divide %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %7 = stablehlo.power %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %8 = stablehlo.remainder %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %9 = stablehlo.subtract %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %10 = stablehlo.shift_left %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %11 = stablehlo.shift_right_arithmetic %arg0, %arg1 : tensor<2xi32>
// CHECK-NEXT: %12 = stablehlo.shift_right_logical %arg0, %arg1 : tensor<2xi32>

// -----

func.func @atan2(%a: tensor<?xf32, #stablehlo.bounds<4>>, %b: tensor<2xf32>) {
  %0 = stablehlo.atan2 %a, %b : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<2xf32>) -> tensor<?xf32>
  return
}
// CHECK: %0 = stablehlo.atan2 %arg0, %arg1 : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<2xf32>) -> tensor<?xf32>

// -----

func.func @add(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %0 = stablehlo.add %a, %b {mhlo.sharding = "{replicated}"} : tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.add %arg0, %arg1 {mhlo.sharding = "{replicated}"} : tensor<2xf32>

// -----

func.func @exponential(%a: tensor<2xf32>) {
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 1.0, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e+00, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>

// -----

func.func @abs(%a: tensor<2xcomplex<f32>>) {
  %r0 = stablehlo.abs %a : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r1 = stablehlo.real %a : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r2 = stablehlo.imag %a : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.abs %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
// CHECK-NEXT: %1 = stablehlo.real %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
// CHECK-NEXT: %2 = stablehlo.imag %arg0 : (tensor<2xcomplex<f32>>) -> tensor<2xf32>

// -----

func.func @convert(%a: tensor<2xf32>) {
  %0 = stablehlo.convert %a : (tensor<2xf32>) -> tensor<2xui4>
  %1 = stablehlo.is_finite %a : (tensor<2xf32>) -> tensor<2xi1>
  return
}
// CHECK: %0 = stablehlo.convert %arg0 : (tensor<2xf32>) -> tensor<2xui4>
// CHECK-NEXT: %1 = stablehlo.is_finite %arg0 : (tensor<2xf32>) -> tensor<2xi1>

// -----

func.func @compare(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %0 = stablehlo.compare GE, %a, %b, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return
}
// CHECK: %0 = stablehlo.compare GE, %arg0, %arg1, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>

// -----

func.func @complex(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %0 = stablehlo.complex %a, %b : tensor<2xcomplex<f32>>
  return
}
// CHECK: %0 = stablehlo.complex %arg0, %arg1 : tensor<2xcomplex<f32>>

// -----

func.func @clamp(%a: tensor<f32>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  %0 = stablehlo.clamp %a, %b, %c : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.clamp %arg0, %arg1, %arg2 : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @select(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  %0 = stablehlo.select %a, %b, %c : tensor<2xi1>, tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<2xi1>, tensor<2xf32>

// -----

func.func @reduce_precision(%a: tensor<2xf32>) {
  %0 = stablehlo.reduce_precision %a, format = e5m10 : tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2xf32>

// -----

func.func @constant() {
  %0 = stablehlo.constant dense<[1, 2]> : tensor<2xi8>
  %1 = stablehlo.constant {tag} dense<0.5> : tensor<f32>
  return
}
// CHECK: %c = stablehlo.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: %cst = stablehlo.constant {tag} dense<5.000000e-01> : tensor<f32>

// -----

func.func @iota() {
  %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  return
}
// CHECK: %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>

// -----

func.func @dynamic_iota() {
  %0 = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<2xi64>) -> tensor<2x3xf32>
  return
}
// CHECK: %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
// CHECK-NEXT: %0 = stablehlo.dynamic_iota %c, dim = 0 : (tensor<2xi64>) -> tensor<2x3xf32>

// -----

func.func @partition_id() {
  %0 = stablehlo.partition_id : tensor<ui32>
  %1 = stablehlo.replica_id : tensor<ui32>
  return
}
// CHECK: %0 = stablehlo.partition_id : tensor<ui32>
// CHECK-NEXT: %1 = stablehlo.replica_id : tensor<ui32>

// -----

func.func @rng(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<2xi64>) {
  %0 = stablehlo.rng %a, %b, %c, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = stablehlo.rng %arg0, %arg1, %arg2, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>

// -----

func.func @rng_bit_generator(%a: tensor<2xui64>) {
  %0:2 = stablehlo.rng_bit_generator %a, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return
}
// CHECK: %output_state, %output = stablehlo.rng_bit_generator %arg0, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)

// -----

func.func @broadcast(%a: tensor<3xf32>) {
  %0 = stablehlo.broadcast %a, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = stablehlo.broadcast %arg0, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>

// -----

func.func @broadcast_in_dim(%a: tensor<1x3xf32>) {
  %0 = stablehlo.broadcast_in_dim %a, dims = [2, 0] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>
  return
}
// CHECK: %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>

// -----

func.func @dynamic_broadcast_in_dim(%a: tensor<1x3xf32>) {
  %0 = stablehlo.constant dense<[2, 3, 4]> : tensor<3xi64>
  %1 = stablehlo.dynamic_broadcast_in_dim %a, %0, dims = [0, 1] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 1>} : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<2x?x4xf32>
  return
}
// CHECK: %c = stablehlo.constant dense<[2, 3, 4]> : tensor<3xi64>
// CHECK-NEXT: %0 = stablehlo.dynamic_broadcast_in_dim %arg0, %c, dims = [0, 1] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 1>} : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<2x?x4xf32>

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}
// CHECK: %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>

// -----

func.func @dynamic_reshape(%a: tensor<6xf32>) {
  %0 = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %1 = stablehlo.dynamic_reshape %a, %0 : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return
}
// CHECK: %c = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
// CHECK-NEXT: %0 = stablehlo.dynamic_reshape %arg0, %c : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x3xf32>

// -----

func.func @bitcast_convert(%a: tensor<3xf32>) {
  %0 = stablehlo.bitcast_convert %a : (tensor<3xf32>) -> tensor<3x4xi8>
  return
}
// CHECK: %0 = stablehlo.bitcast_convert %arg0 : (tensor<3xf32>) -> tensor<3x4xi8>

// -----

func.func @transpose(%a: tensor<2x?xf32, #stablehlo.bounds<?, 5>>) {
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x?xf32, #stablehlo.bounds<?, 5>>) -> tensor<?x2xf32, #stablehlo.bounds<5, ?>>
  return
}
// CHECK: %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x?xf32, #stablehlo.bounds<?, 5>>) -> tensor<?x2xf32, #stablehlo.bounds<5, ?>>

// -----

func.func @reverse(%a: tensor<2x3xf32>) {
  %0 = stablehlo.reverse %a, dims = [0, 1] : tensor<2x3xf32>
  return
}
// CHECK: %0 = stablehlo.reverse %arg0, dims = [0, 1] : tensor<2x3xf32>

// -----

func.func @concatenate(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %0 = stablehlo.concatenate %a, %b, dim = 1 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return
}
// CHECK: %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>

// -----

func.func @get_dimension_size(%a: tensor<?xf32>) {
  %0 = stablehlo.get_dimension_size %a, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  return
}
// CHECK: %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?xf32>) -> tensor<i32>

// -----

func.func @set_dimension_size(%a: tensor<4xf32>, %b: tensor<i32>) {
  %0 = stablehlo.set_dimension_size %a, %b, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  return
}
// CHECK: %0 = stablehlo.set_dimension_size %arg0, %arg1, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>

// -----

func.func @slice(%a: tensor<4x8xf32>) {
  %0 = stablehlo.slice %a [1:3, 0:7:2] : (tensor<4x8xf32>) -> tensor<2x4xf32>
  return
}
// CHECK: %0 = stablehlo.slice %arg0 [1:3, 0:7:2] : (tensor<4x8xf32>) -> tensor<2x4xf32>

// -----

func.func @dynamic_slice(%a: tensor<4x8xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  %0 = stablehlo.dynamic_slice %a, %b, %c, sizes = [2, 8] : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
  return
}
// CHECK: %0 = stablehlo.dynamic_slice %arg0, %arg1, %arg2, sizes = [2, 8] : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>

// -----

func.func @dynamic_slice(%a: tensor<f32>) {
  %0 = "stablehlo.dynamic_slice"(%a) <{slice_sizes = array<i64>}> : (tensor<f32>) -> tensor<f32>
  return
}
// CHECK: %0 = stablehlo.dynamic_slice %arg0, , sizes = [] : (tensor<f32>) -> tensor<f32>

// -----

func.func @dynamic_update_slice(%a: tensor<4xf32>, %b: tensor<2xf32>, %c: tensor<i32>) {
  %0 = stablehlo.dynamic_update_slice %a, %b, %c : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return
}
// CHECK: %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>

// -----

func.func @real_dynamic_slice(%a: tensor<?xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %d: tensor<1xi32>) {
  %0 = stablehlo.real_dynamic_slice %a, %b, %c, %d : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}
// CHECK: %0 = stablehlo.real_dynamic_slice %arg0, %arg1, %arg2, %arg3 : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>

// -----

func.func @pad(%a: tensor<4x5xf32>, %b: tensor<f32>) {
  %0 = stablehlo.pad %a, %b, low = [1, -1], high = [0, 2], interior = [0, 2] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x14xf32>
  return
}
// CHECK: %0 = stablehlo.pad %arg0, %arg1, low = [1, -1], high = [0, 2], interior = [0, 2] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x14xf32>

// -----

func.func @dynamic_pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  %0 = stablehlo.constant dense<1> : tensor<1xi32>
  %1 = stablehlo.dynamic_pad %a, %b, %0, %0, %0 : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>
  return
}
// CHECK: %c = stablehlo.constant dense<1> : tensor<1xi32>
// CHECK-NEXT: %0 = stablehlo.dynamic_pad %arg0, %arg1, %c, %c, %c : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>

// -----

func.func @reduce(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  %0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>

// -----

func.func @reduce(%a: tensor<3xf32>, %b: tensor<3xi32>, %c: tensor<f32>, %d: tensor<i32>) {
  %0:2 = stablehlo.reduce(%a init: %c), (%b init: %d) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  reducer(%x: tensor<f32>, %y: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    stablehlo.return %x, %j : tensor<f32>, tensor<i32>
  }
  return
}
// CHECK: %0:2 = stablehlo.reduce(%arg0 init: %arg2), (%arg1 init: %arg3) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
// CHECK-NEXT: reducer(%arg4: tensor<f32>, %arg6: tensor<f32>) (%arg5: tensor<i32>, %arg7: tensor<i32>)  {
// CHECK-NEXT: stablehlo.return %arg4, %arg7 : tensor<f32>, tensor<i32>
// CHECK-NEXT: }

// -----

func.func @map(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %0 = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.map"(%arg0, %arg1) <{dimensions = array<i64: 0>}> ({
// CHECK-NEXT: ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.add %arg2, %arg3 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @sort(%a: tensor<2x3xi1>) {
  %0 = "stablehlo.sort"(%a) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.and %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}
// CHECK: %0 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
// CHECK-NEXT: ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
// CHECK-NEXT: %1 = stablehlo.and %arg1, %arg2 : tensor<i1>
// CHECK-NEXT: stablehlo.return %1 : tensor<i1>
// CHECK-NEXT: }) : (tensor<2x3xi1>) -> tensor<2x3xi1>

// -----

func.func @reduce_window(%a: tensor<4x6xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.reduce_window"(%a, %b) <{base_dilations = array<i64: 2, 1>, padding = dense<[[1, 0], [0, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 2>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.maximum %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x3xf32>
  return
}
// CHECK: %0 = "stablehlo.reduce_window"(%arg0, %arg1) <{base_dilations = array<i64: 2, 1>, padding = dense<{{[[][[]}}1, 0], [0, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 2>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 1>}> ({
// CHECK-NEXT: ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.maximum %arg2, %arg3 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x3xf32>

// -----

func.func @select_and_scatter(%a: tensor<4xi1>, %b: tensor<2xi1>, %c: tensor<i1>) {
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.and %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }, {
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.or %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4xi1>, tensor<2xi1>, tensor<i1>) -> tensor<4xi1>
  return
}
// CHECK: %0 = "stablehlo.select_and_scatter"(%arg0, %arg1, %arg2) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
// CHECK-NEXT: ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
// CHECK-NEXT: %1 = stablehlo.and %arg3, %arg4 : tensor<i1>
// CHECK-NEXT: stablehlo.return %1 : tensor<i1>
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
// CHECK-NEXT: %1 = stablehlo.or %arg3, %arg4 : tensor<i1>
// CHECK-NEXT: stablehlo.return %1 : tensor<i1>
// CHECK-NEXT: }) : (tensor<4xi1>, tensor<2xi1>, tensor<i1>) -> tensor<4xi1>

// -----

func.func @convolution(%a: tensor<2x8x4xf32>, %b: tensor<3x2x6xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], rhs_dilate = [3], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x5x6xf32>
  return
}
// CHECK: %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = {{[[][[]}}1, -1]], lhs_dilate = [2], rhs_dilate = [3], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x5x6xf32>

// -----

func.func @convolution(%a: tensor<4x3xf32>, %b: tensor<3x6xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[f, b], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}
// CHECK: %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f]x[i, o]->[f, b], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<raw input_feature_dimension = 2, input_spatial_dimensions = [1], kernel_input_feature_dimension = 1, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [0], output_feature_dimension = 2, output_spatial_dimensions = [1]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}
// CHECK: %0 = "stablehlo.dynamic_conv"(%arg0, %arg1, %arg2) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>

// -----

func.func @dot(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0 = stablehlo.dot %a, %b, precision = [HIGH, HIGHEST] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.dot %arg0, %arg1, precision = [HIGH, HIGHEST] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>

// -----

func.func @dot_general(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>) {
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}
// CHECK: %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>

// -----

func.func @einsum(%a: tensor<2xf32>) {
  %0 = stablehlo.einsum %a, %a, config = "i,i->" : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  %1 = stablehlo.unary_einsum %a, config = "i->" : (tensor<2xf32>) -> tensor<f32>
  return
}
// CHECK: %0 = stablehlo.einsum %arg0, %arg0, config = "i,i->" : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
// CHECK-NEXT: %1 = stablehlo.unary_einsum %arg0, config = "i->" : (tensor<2xf32>) -> tensor<f32>

// -----

func.func @gather(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x5x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  return
}
// CHECK: %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x5x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>

// -----

func.func @dynamic_gather(%a: tensor<5x6xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}
// CHECK: %0 = "stablehlo.dynamic_gather"(%arg0, %arg1, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>

// -----

func.func @scatter(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>, %c: tensor<2x3x4xf32>) {
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}
// CHECK: %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
// CHECK-NEXT: ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.add %arg3, %arg4 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>

// -----

func.func @torch_index_select(%a: tensor<5xf32>, %b: tensor<2xi32>) {
  %0 = "stablehlo.torch_index_select"(%a, %b) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<5xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.torch_index_select"(%arg0, %arg1) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<5xf32>, tensor<2xi32>) -> tensor<2xf32>

// -----

func.func @if(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<?xf32>) {
  %0 = "stablehlo.if"(%a) ({
    stablehlo.return %b : tensor<2xf32>
  }, {
    stablehlo.return %c : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return
}
// CHECK: %0 = "stablehlo.if"(%arg0) ({
// CHECK-NEXT: stablehlo.return %arg1 : tensor<2xf32>
// CHECK-NEXT: }, {
// CHECK-NEXT: stablehlo.return %arg2 : tensor<?xf32>
// CHECK-NEXT: }) : (tensor<i1>) -> tensor<?xf32>

// -----

func.func @case(%a: tensor<i32>, %b: tensor<2xf32>) {
  %0 = "stablehlo.case"(%a) ({
    stablehlo.return %b : tensor<2xf32>
  }) : (tensor<i32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.case"(%arg0) ({
// CHECK-NEXT: stablehlo.return %arg1 : tensor<2xf32>
// CHECK-NEXT: }) : (tensor<i32>) -> tensor<2xf32>

// -----

func.func @while(%a: tensor<i1>, %b: tensor<2xf32>) {
  %0:2 = stablehlo.while(%x = %a, %y = %b) : tensor<i1>, tensor<2xf32> attributes {tag}
  cond {
    stablehlo.return %x : tensor<i1>
  } do {
    stablehlo.return %x, %y : tensor<i1>, tensor<2xf32>
  }
  return
}
// CHECK: %0:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<i1>, tensor<2xf32> attributes {tag}
// CHECK-NEXT: cond {
// CHECK-NEXT: stablehlo.return %iterArg : tensor<i1>
// CHECK-NEXT: } do {
// CHECK-NEXT: stablehlo.return %iterArg, %iterArg_0 : tensor<i1>, tensor<2xf32>
// CHECK-NEXT: }

// -----

func.func @optimization_barrier(%a: tensor<f32>, %b: tensor<2xi32>) {
  %0:2 = stablehlo.optimization_barrier %a, %b : tensor<f32>, tensor<2xi32>
  stablehlo.optimization_barrier()
  return
}
// CHECK: %0:2 = stablehlo.optimization_barrier %arg0, %arg1 : tensor<f32>, tensor<2xi32>
// CHECK-NEXT: stablehlo.optimization_barrier()

// -----

func.func @tuple(%a: tensor<f32>, %b: !stablehlo.token) {
  %0 = stablehlo.tuple %a, %b : tuple<tensor<f32>, !stablehlo.token>
  return
}
// CHECK: %0 = stablehlo.tuple %arg0, %arg1 : tuple<tensor<f32>, !stablehlo.token>

// -----

func.func @get_tuple_element(%a: tuple<tensor<f32>, tensor<i1>>) {
  %0 = stablehlo.get_tuple_element %a[1] : (tuple<tensor<f32>, tensor<i1>>) -> tensor<i1>
  return
}
// CHECK: %0 = stablehlo.get_tuple_element %arg0[1] : (tuple<tensor<f32>, tensor<i1>>) -> tensor<i1>

// -----

func.func @create_token() {
  %0 = stablehlo.create_token : !stablehlo.token
  %1 = stablehlo.after_all %0, %0 : !stablehlo.token
  %2 = stablehlo.after_all : !stablehlo.token
  return
}
// CHECK: %0 = stablehlo.create_token : !stablehlo.token
// CHECK-NEXT: %1 = stablehlo.after_all %0, %0 : !stablehlo.token
// CHECK-NEXT: %2 = stablehlo.after_all  : !stablehlo.token

// -----

func.func @infeed(%a: !stablehlo.token) {
  %0:2 = "stablehlo.infeed"(%a) <{layout = [[0]]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}
// CHECK: %0:2 = "stablehlo.infeed"(%arg0) <{infeed_config = "", layout = {{[[][[]}}0]]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)

// -----

func.func @outfeed(%a: tensor<2xf32>, %b: !stablehlo.token) {
  %0 = "stablehlo.outfeed"(%a, %b) : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}
// CHECK: %0 = "stablehlo.outfeed"(%arg0, %arg1) <{outfeed_config = ""}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token

// -----

func.func @send(%a: tensor<2xf32>, %b: !stablehlo.token) {
  %0 = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}
// CHECK: %0 = "stablehlo.send"(%arg0, %arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token

// -----

func.func @recv(%a: !stablehlo.token) {
  %0:2 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<type = 1, handle = 1>}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}
// CHECK: %0:2 = "stablehlo.recv"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)

// -----

func.func @all_gather(%a: tensor<2x3xf32>) {
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}
// CHECK: %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<{{[[][[]}}0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2x3xf32>) -> tensor<4x3xf32>

// -----

func.func @all_reduce(%a: tensor<2xf32>) {
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<{{[[][[]}}0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
// CHECK-NEXT: ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @all_reduce(%a: tensor<2xf32>) {
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>}> ({
// CHECK-NEXT: ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @reduce_scatter(%a: tensor<4x3xf32>) {
  %0 = "stablehlo.reduce_scatter"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<{{[[][[]}}0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
// CHECK-NEXT: ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT: %1 = stablehlo.add %arg1, %arg2 : tensor<f32>
// CHECK-NEXT: stablehlo.return %1 : tensor<f32>
// CHECK-NEXT: }) : (tensor<4x3xf32>) -> tensor<2x3xf32>

// -----

func.func @all_to_all(%a: tensor<4x3xf32>) {
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>
  return
}
// CHECK: %0 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 1 : i64, replica_groups = dense<{{[[][[]}}0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>

// -----

func.func @collective_broadcast(%a: tensor<2xf32>) {
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[2, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.collective_broadcast"(%arg0) <{replica_groups = dense<{{[[][[]}}2, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.collective_permute"(%arg0) <{source_target_pairs = dense<{{[[][[]}}0, 1], [1, 2]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @cross_replica_sum(%a: tensor<2xf32>) {
  %0 = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<{{[[][[]}}0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @async_start(%a: tensor<4xf32>) {
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<4xf32>):
    %y = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %y : tensor<2xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}
// CHECK: %0 = "stablehlo.async_start"(%arg0) ({
// CHECK-NEXT: ^bb0(%arg1: tensor<4xf32>):
// CHECK-NEXT: %1 = stablehlo.slice %arg1 [0:2] : (tensor<4xf32>) -> tensor<2xf32>
// CHECK-NEXT: stablehlo.return %1 : tensor<2xf32>
// CHECK-NEXT: }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>

// -----

func.func @async_done(%a: !stablehlo.future<tensor<2xf32>>) {
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
  return
}
// CHECK: %0 = "stablehlo.async_done"(%arg0) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>

// -----

func.func @custom_call(%a: tensor<2x3xf32>) {
  %0 = stablehlo.custom_call @kernel(%a) {api_version = 4 : i32, backend_config = {n = 1}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = stablehlo.custom_call @kernel(%arg0) {api_version = 4 : i32, backend_config = {n = 1 : i64}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

func.func @custom_call(%a: tensor<2xf32>) {
  %0 = stablehlo.custom_call @Pin(%a) {api_version = 4 : i32} : (tensor<2xf32>) -> memref<2xf32>
  return
}
// CHECK: %0 = stablehlo.custom_call @Pin(%arg0) {api_version = 4 : i32} : (tensor<2xf32>) -> memref<2xf32>

// -----

func.func @custom_call() {
  %0 = stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<2xf32>
  return
}
// CHECK: %0 = stablehlo.custom_call @CreateBuffer() {api_version = 4 : i32} : () -> memref<2xf32>

// -----

func.func private @gelu(tensor<2xf32>) -> tensor<2xf32>
func.func @composite(%a: tensor<2xf32>) {
  %0 = stablehlo.composite "nn.gelu" %a {decomposition = @gelu, version = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.composite "nn.gelu" %arg0 {decomposition = @gelu, version = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>

// -----

func.func @batch_norm_inference(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>) {
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %b, %c, %c) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// CHECK: %0 = "stablehlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg2, %arg2) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>

// -----

func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %b) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
// CHECK: %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)

// -----

func.func @batch_norm_grad(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<2x3xf32>) {
  %0:3 = "stablehlo.batch_norm_grad"(%a, %b, %b, %b, %c) <{epsilon = 0.5 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
// CHECK: %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg1, %arg1, %arg1, %arg2) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)

// -----

func.func @fft(%a: tensor<3x8xf32>) {
  %0 = stablehlo.fft %a, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>
  return
}
// CHECK: %0 = stablehlo.fft %arg0, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>

// -----

func.func @fft(%a: tensor<3x5xcomplex<f32>>) {
  %0 = stablehlo.fft %a, type = IRFFT, length = [3, 8] : (tensor<3x5xcomplex<f32>>) -> tensor<3x8xf32>
  return
}
// CHECK: %0 = stablehlo.fft %arg0, type = IRFFT, length = [3, 8] : (tensor<3x5xcomplex<f32>>) -> tensor<3x8xf32>

// -----

func.func @cholesky(%a: tensor<3x3xf32>) {
  %0 = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
  return
}
// CHECK: %0 = stablehlo.cholesky %arg0, lower = true : tensor<3x3xf32>

// -----

func.func @triangular_solve(%a: tensor<2x3x3xf32>, %b: tensor<2x3x4xf32>) {
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}
// CHECK: %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>

// -----

func.func @uniform_quantize(%a: tensor<2xf32>) {
  %0 = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  return
}
// CHECK: %0 = stablehlo.uniform_quantize %arg0 : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>

// -----

func.func @uniform_dequantize(%a: tensor<2x!quant.uniform<i8:f32, 0.5:1>>) {
  %0 = stablehlo.uniform_dequantize %a : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2xf32>
  return
}
// CHECK: %0 = stablehlo.uniform_dequantize %arg0 : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<2xf32>

// -----

func.func @constant() {
  %0 = "stablehlo.constant"() <{value = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}
// CHECK: %cst = stablehlo.constant() <{value = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>

// -----

func.func @dot_general(%a: tensor<2x3x!quant.uniform<i8:f32, 0.5>>, %b: tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>, tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {1.0, 2.0}>>
  return
}
// CHECK: %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<3x2x!quant.uniform<i8:f32:1, {5.000000e-01,2.500000e-01}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {1.000000e+00,2.000000e+00}>>
