// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: sed 's/bound = true/bound = false/' %s | padopt --split-input-file --allow-unregistered-dialect | FileCheck %s --check-prefix=UNBOUND

// CHECK-LABEL: @unary(
// CHECK: tosa.abs %arg0 :
// CHECK: tosa.ceil %arg0 :
// CHECK: tosa.floor %arg0 :
// CHECK: tosa.cos %arg0 :
// CHECK: tosa.sin %arg0 :
// CHECK: tosa.erf %arg0 :
func.func @unary(%a: tensor<2x3xf32>) {
  %0 = tosa.abs %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.ceil %a : (tensor<2x3xf32>) -> tensor<?x3xf32>
  %2 = tosa.floor %a : (tensor<2x3xf32>) -> tensor<*xf32>
  %3 = tosa.cos %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tosa.sin %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tosa.erf %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// CHECK-LABEL: @more_unary(
// CHECK: tosa.exp %arg0 :
// CHECK: tosa.log %arg0 :
// CHECK: tosa.reciprocal %arg0 :
// CHECK: tosa.rsqrt %arg0 :
// CHECK: tosa.sigmoid %arg0 :
// CHECK: tosa.tanh %arg0 {note = "kept"} :
func.func @more_unary(%a: tensor<f16>) {
  %0 = tosa.exp %a : (tensor<f16>) -> tensor<f16>
  %1 = tosa.log %a : (tensor<f16>) -> tensor<f16>
  %2 = tosa.reciprocal %a : (tensor<f16>) -> tensor<f16>
  %3 = tosa.rsqrt %a : (tensor<f16>) -> tensor<f16>
  %4 = tosa.sigmoid %a : (tensor<f16>) -> tensor<f16>
  %5 = tosa.tanh %a {note = "kept"} : (tensor<f16>) -> tensor<f16>
  return
}

// -----

// CHECK-LABEL: @bits(
// CHECK: tosa.bitwise_not %arg0 :
// CHECK: tosa.clz %arg0 :
// CHECK: tosa.bitwise_and %arg0, %arg1 :
// CHECK: tosa.bitwise_or %arg1, %arg0 :
// CHECK: tosa.bitwise_xor %arg0, %arg0 :
func.func @bits(%a: tensor<4xi32>, %b: tensor<1xi32>) {
  %0 = tosa.bitwise_not %a : (tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.clz %a : (tensor<4xi32>) -> tensor<4xi32>
  %2 = tosa.bitwise_and %a, %b : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %3 = tosa.bitwise_or %b, %a : (tensor<1xi32>, tensor<4xi32>) -> tensor<4xi32>
  %4 = tosa.bitwise_xor %a, %a : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

// CHECK-LABEL: @shifts(
// CHECK: tosa.logical_left_shift %arg0, %arg0 :
// CHECK: tosa.logical_right_shift %arg0, %arg1 :
// CHECK: tosa.arithmetic_right_shift %arg0, %arg0 {round = true} :
func.func @shifts(%a: tensor<4xi8>, %b: tensor<1xi8>) {
  %0 = tosa.logical_left_shift %a, %a : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %1 = tosa.logical_right_shift %a, %b : (tensor<4xi8>, tensor<1xi8>) -> tensor<4xi8>
  %2 = tosa.arithmetic_right_shift %a, %a {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

// CHECK-LABEL: @logic(
// CHECK: tosa.logical_not %arg0 :
// CHECK: tosa.logical_and %arg0, %arg1 :
// CHECK: tosa.logical_or %arg0, %arg0 :
// CHECK: tosa.logical_xor %arg1, %arg0 :
func.func @logic(%a: tensor<2x4xi1>, %b: tensor<2x1xi1>) {
  %0 = tosa.logical_not %a : (tensor<2x4xi1>) -> tensor<2x4xi1>
  %1 = tosa.logical_and %a, %b : (tensor<2x4xi1>, tensor<2x1xi1>) -> tensor<2x4xi1>
  %2 = tosa.logical_or %a, %a : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
  %3 = tosa.logical_xor %b, %a : (tensor<2x1xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
  return
}

// -----

// CHECK-LABEL: @arithmetic(
// CHECK: tosa.add %arg0, %arg1 :
// CHECK: tosa.sub %arg2, %arg0 :
// CHECK: tosa.pow %arg3, %arg4 :
// CHECK: tosa.intdiv %arg5, %arg5 :
func.func @arithmetic(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>, %c: tensor<?x3xf32>, %d: tensor<*xf32>, %e: tensor<2x5xf32>, %f: tensor<3xi64>) {
  %0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.sub %c, %a : (tensor<?x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %2 = tosa.pow %d, %e : (tensor<*xf32>, tensor<2x5xf32>) -> tensor<2x5xf32>
  %3 = tosa.intdiv %f, %f : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  return
}

// -----

// CHECK-LABEL: @multiply(
// CHECK: tosa.mul %arg0, %arg1, %0 :
// CHECK: tosa.mul %arg2, %arg2, %arg3 :
func.func @multiply(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>, %c: tensor<4xi8>, %d: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c0 : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %1 = tosa.mul %c, %c, %d : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  return
}

// -----

// CHECK-LABEL: @negate(
// CHECK: tosa.negate %arg0, %0, %1 :
// CHECK: tosa.negate %arg1, %3, %arg2 :
func.func @negate(%a: tensor<2x4xi8>, %b: tensor<4xf32>, %c: tensor<1xf32>) {
  %c0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %a, %c0, %c1 : (tensor<2x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
  %c2 = "tosa.const"() <{values = dense<-0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.negate %b, %c2, %c : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

// CHECK-LABEL: @extremes(
// CHECK: tosa.maximum %arg0, %arg1 :
// CHECK: tosa.minimum %arg0, %arg0 {nan_mode = IGNORE} :
// CHECK: tosa.maximum %arg0, %arg0 :
// CHECK: tosa.minimum %arg0, %arg0 {flag = unit, nan_mode = IGNORE} :
func.func @extremes(%a: tensor<2x3xf32>, %b: tensor<2x1xf32>) {
  %0 = tosa.maximum %a, %b : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %1 = tosa.minimum %a, %a {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.maximum %a, %a {nan_mode = PROPAGATE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = tosa.minimum %a, %a {nan_mode = #tosa.nan_mode<IGNORE>, flag = unit} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// CHECK-LABEL: @clamp(
// CHECK: tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} :
// CHECK: tosa.clamp %arg0 {max_val = 1.000000e+00 : f32, min_val = 0xFF800000 : f32, nan_mode = IGNORE} :
// CHECK: tosa.clamp %arg1 {max_val = 200 : ui8, min_val = 1 : ui8} :
// CHECK: tosa.clamp %arg2 {max_val = 5 : i8, min_val = -5 : i8} :
func.func @clamp(%a: tensor<4xf32>, %b: tensor<4xui8>, %c: tensor<4xi8>) {
  %0 = tosa.clamp %a {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.clamp %a {min_val = 0xFF800000 : f32, max_val = 1.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.clamp %b {min_val = 1 : ui8, max_val = 200 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  %3 = tosa.clamp %c {min_val = -5 : i8, max_val = 5 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

// CHECK-LABEL: @compare(
// CHECK: tosa.equal %arg0, %arg1 :
// CHECK: tosa.greater %arg0, %arg0 :
// CHECK: tosa.greater_equal %arg1, %arg0 :
// CHECK: tosa.select %arg2, %arg0, %arg1 :
func.func @compare(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>, %c: tensor<2x1xi1>) {
  %0 = tosa.equal %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %1 = tosa.greater %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %2 = tosa.greater_equal %b, %a : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<?x3xi1>
  %3 = tosa.select %c, %a, %b : (tensor<2x1xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// CHECK-LABEL: @convert(
// CHECK: tosa.cast %arg0 :
// CHECK: tosa.table %arg0, %arg1 :
// CHECK: tosa.identity %arg0 :
func.func @convert(%a: tensor<2x3xi8>, %b: tensor<256xi8>) {
  %0 = tosa.cast %a : (tensor<2x3xi8>) -> tensor<2x3xbf16>
  %1 = tosa.table %a, %b : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x?xi8>
  %2 = tosa.identity %a : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

// CHECK-LABEL: @custom(
// CHECK: %0:2 = tosa.custom %arg0, %arg1 {domain_name = "audio", implementation_attrs = "", operator_name = "mix"} :
// CHECK: tosa.custom  {domain_name = "clock", implementation_attrs = "1", operator_name = "tick"} :
func.func @custom(%a: tensor<4xf32>, %b: tensor<2xi8>) {
  %0:2 = tosa.custom %a, %b {operator_name = "mix", domain_name = "audio", implementation_attrs = ""} : (tensor<4xf32>, tensor<2xi8>) -> (tensor<4xf32>, tensor<i1>)
  tosa.custom {operator_name = "tick", domain_name = "clock", implementation_attrs = "1"} : () -> ()
  return
}

// -----

// CHECK-LABEL: @reductions(
// CHECK: tosa.reduce_all %arg0 {axis = 0 : i32} :
// CHECK: tosa.reduce_any %arg0 {axis = 1 : i32} :
// CHECK: tosa.reduce_sum %arg1 {axis = 1 : i32} :
// CHECK: tosa.reduce_product %arg2 {axis = 2 : i32} :
func.func @reductions(%a: tensor<2x3xi1>, %b: tensor<2x?xf32>, %c: tensor<*xf32>) {
  %0 = tosa.reduce_all %a {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %1 = tosa.reduce_any %a {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x?xi1>
  %2 = tosa.reduce_sum %b {axis = 1 : i32} : (tensor<2x?xf32>) -> tensor<2x1xf32>
  %3 = tosa.reduce_product %c {axis = 2 : i32} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

// CHECK-LABEL: @reductions_with_nan_modes(
// CHECK: tosa.reduce_max %arg0 {axis = 0 : i32} :
// CHECK: tosa.reduce_min %arg0 {axis = 1 : i32, nan_mode = IGNORE} :
// CHECK: tosa.argmax %arg0 {axis = 1 : i32} :
// CHECK: tosa.argmax %arg1 {axis = 0 : i32, nan_mode = IGNORE} :
func.func @reductions_with_nan_modes(%a: tensor<2x3xf32>, %b: tensor<5xf32>) {
  %0 = tosa.reduce_max %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %1 = tosa.reduce_min %a {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %2 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %3 = tosa.argmax %b {axis = 0 : i32, nan_mode = IGNORE} : (tensor<5xf32>) -> tensor<i32>
  return
}

// -----

// CHECK-LABEL: @pad(
// CHECK: tosa.pad %arg0, %0, %1 :
// CHECK: tosa.pad %arg0, %3, %arg1 :
// CHECK: tosa.pad %arg2, %5, %arg3 :
func.func @pad(%a: tensor<2x3xf32>, %b: tensor<1xf32>, %c: tensor<*xi8>, %d: tensor<1xi8>) {
  %c0 = tosa.const_shape {values = dense<[0, 1, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %c0, %c1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x8xf32>
  %c2 = tosa.const_shape {values = dense<[-1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.pad %a, %c2, %b : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x3xf32>
  %c3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.pad %c, %c3, %d : (tensor<*xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9xi8>
  return
}

// -----

// CHECK-LABEL: @concat(
// CHECK: tosa.concat %arg0, %arg1 {axis = 0 : i32} :
// CHECK: tosa.concat %arg0, %arg2, %arg0 {axis = 1 : i32} :
// CHECK: tosa.concat %arg3, %arg0 {axis = 1 : i32} :
func.func @concat(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>, %c: tensor<?x?xf32>, %d: tensor<*xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<6x3xf32>
  %1 = tosa.concat %a, %c, %a {axis = 1 : i32} : (tensor<2x3xf32>, tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<2x9xf32>
  %2 = tosa.concat %d, %a {axis = 1 : i32} : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<2x7xf32>
  return
}

// -----

// CHECK-LABEL: @reshape(
// CHECK: tosa.const_shape  {values = dense<[3, 4]> : tensor<2xindex>} :
// CHECK: tosa.reshape %arg0, %0 :
// CHECK: tosa.const_shape  {values = dense<[-1, 2, 2]> : tensor<3xindex>} :
// CHECK: tosa.reshape %arg0, %2 :
// CHECK: tosa.const_shape  {values = dense<> : tensor<0xindex>} :
// CHECK: tosa.reshape %arg1, %4 :
// CHECK: tosa.const_shape  {values = dense<1> : tensor<2xindex>} :
// CHECK: tosa.exp2_shape %6 :
// CHECK: tosa.reshape %arg0, %7 :
func.func @reshape(%a: tensor<2x6xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %c0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  %c1 = tosa.const_shape {values = dense<[-1, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %1 = tosa.reshape %a, %c1 : (tensor<2x6xf32>, !tosa.shape<3>) -> tensor<?x2x2xf32>
  %c2 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %2 = tosa.reshape %b, %c2 : (tensor<1xf32>, !tosa.shape<0>) -> tensor<f32>
  %c3a = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.exp2_shape %c3a : (!tosa.shape<2>) -> !tosa.shape<2>
  %3 = tosa.reshape %a, %c3 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

// CHECK-LABEL: @rearrange(
// CHECK: tosa.reverse %arg0 {axis = 1 : i32} :
// CHECK: tosa.slice %arg1, %1, %2 :
// CHECK: tosa.tile %arg0, %4 :
// CHECK: tosa.transpose %arg2 {perms = array<i32: 2, 0, 1>} :
func.func @rearrange(%a: tensor<2x3xf32>, %b: tensor<4x6xf32>, %c: tensor<2x3x4xf32>) {
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.slice %b, %c0, %c1 : (tensor<4x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  %c2 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.tile %a, %c2 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x?xf32>
  %3 = tosa.transpose %c {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return
}

// -----

// CHECK-LABEL: @indexing(
// CHECK: tosa.gather %arg0, %arg1 :
// CHECK: tosa.scatter %arg0, %arg2, %arg3 :
func.func @indexing(%a: tensor<2x8x3xf32>, %b: tensor<2x5xi32>, %c: tensor<2x5xi64>, %d: tensor<2x5x3xf32>) {
  %0 = tosa.gather %a, %b : (tensor<2x8x3xf32>, tensor<2x5xi32>) -> tensor<2x5x3xf32>
  %1 = tosa.scatter %a, %c, %d : (tensor<2x8x3xf32>, tensor<2x5xi64>, tensor<2x5x3xf32>) -> tensor<2x8x3xf32>
  return
}

// -----

// CHECK-LABEL: @resize(
// CHECK: tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} :
// CHECK: tosa.resize %arg1, %0, %1, %2 {mode = NEAREST_NEIGHBOR} :
func.func @resize(%a: tensor<1x4x5x3xf32>, %b: tensor<1x1x?x3xf32>) {
  %c0 = tosa.const_shape {values = dense<[4, 2, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c2 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %c0, %c1, %c2 {mode = BILINEAR} : (tensor<1x4x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x11x3xf32>
  %1 = tosa.resize %b, %c0, %c1, %c2 {mode = NEAREST_NEIGHBOR} : (tensor<1x1x?x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x9x3xf32>
  return
}

// -----

// CHECK-LABEL: @shape_arithmetic(
// CHECK: tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} :
// CHECK: tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} :
// CHECK: tosa.add_shape %0, %1 :
// CHECK: tosa.sub_shape %0, %1 :
// CHECK: tosa.mul_shape %0, %1 :
// CHECK: tosa.div_ceil_shape %0, %1 :
// CHECK: tosa.div_floor_shape %0, %1 :
// CHECK: tosa.mod_shape %0, %1 :
func.func @shape_arithmetic() {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.add_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %1 = tosa.sub_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %2 = tosa.mul_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %3 = tosa.div_ceil_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %4 = tosa.div_floor_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %5 = tosa.mod_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

// CHECK-LABEL: @shape_functions(
// CHECK: tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} :
// CHECK: tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} :
// CHECK: tosa.max_shape %0, %1 :
// CHECK: tosa.min_shape %0, %1 :
// CHECK: tosa.exp2_shape %0 :
// CHECK: tosa.log2_ceil_shape %0 :
// CHECK: tosa.log2_floor_shape %0 :
func.func @shape_functions() {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c1 = tosa.const_shape {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.max_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %1 = tosa.min_shape %c0, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %2 = tosa.exp2_shape %c0 : (!tosa.shape<2>) -> !tosa.shape<2>
  %3 = tosa.log2_ceil_shape %c0 : (!tosa.shape<2>) -> !tosa.shape<2>
  %4 = tosa.log2_floor_shape %c0 : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

// CHECK-LABEL: @shape_pieces(
// CHECK: tosa.dim %arg0 {axis = 1 : i32} :
// CHECK: tosa.const_shape  {values = dense<1> : tensor<1xindex>} :
// CHECK: tosa.const_shape  {values = dense<[2, 3, 4]> : tensor<3xindex>} :
// CHECK: tosa.concat_shape %1, %2 :
// CHECK: tosa.slice_shape %2, %4, %5 :
func.func @shape_pieces(%a: tensor<2x?xf32>) {
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2x?xf32>) -> !tosa.shape<1>
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2, 3, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %1 = tosa.concat_shape %c0, %c1 : (!tosa.shape<1>, !tosa.shape<3>) -> !tosa.shape<4>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c3 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.slice_shape %c1, %c2, %c3 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

// CHECK-LABEL: @conv2d(
// CHECK: tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} :
// CHECK: tosa.conv2d %arg3, %arg4, %arg5, %2, %arg6 {acc_type = i32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} :
func.func @conv2d(%a: tensor<1x9x7x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<8xf32>, %d: tensor<1x9x7x3xi8>, %e: tensor<8x3x3x3xi8>, %f: tensor<1xi32>, %g: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %c0, %c0 {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x9x7x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x8xf32>
  %c1 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.conv2d %d, %e, %f, %c1, %g {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = i32, local_bound = true} : (tensor<1x9x7x3xi8>, tensor<8x3x3x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x4x8xi32>
  return
}

// -----

// CHECK-LABEL: @conv3d(
// CHECK: tosa.conv3d %arg0, %arg1, %arg2, %arg3, %arg3 {acc_type = f16, dilation = array<i64: 2, 1, 1>, pad = array<i64: 0, 1, 0, 0, 1, 1>, stride = array<i64: 1, 3, 2>} :
func.func @conv3d(%a: tensor<1x5x6x7x2xf16>, %b: tensor<4x2x3x3x2xf16>, %c: tensor<4xf16>, %d: tensor<1xf16>) {
  %0 = tosa.conv3d %a, %b, %c, %d, %d {pad = array<i64: 0, 1, 0, 0, 1, 1>, stride = array<i64: 1, 3, 2>, dilation = array<i64: 2, 1, 1>, acc_type = f16} : (tensor<1x5x6x7x2xf16>, tensor<4x2x3x3x2xf16>, tensor<4xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x2x4x4xf16>
  return
}

// -----

// CHECK-LABEL: @depthwise_conv2d(
// CHECK: tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} :
func.func @depthwise_conv2d(%a: tensor<1x9x7x3xi16>, %b: tensor<3x5x3x2xi8>, %c: tensor<6xi48>) {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %a, %b, %c, %c0, %c1 {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = i48} : (tensor<1x9x7x3xi16>, tensor<3x5x3x2xi8>, tensor<6xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x5x3x6xi48>
  return
}

// -----

// CHECK-LABEL: @transpose_conv2d(
// CHECK: tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg3, %arg3 {acc_type = f32, out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 3>} :
func.func @transpose_conv2d(%a: tensor<1x4x5x3xbf16>, %b: tensor<8x3x2x3xbf16>, %c: tensor<8xbf16>, %d: tensor<1xbf16>) {
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 3>, acc_type = f32} : (tensor<1x4x5x3xbf16>, tensor<8x3x2x3xbf16>, tensor<8xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x8x15x8xbf16>
  return
}

// -----

// CHECK-LABEL: @pooling(
// CHECK: tosa.avg_pool2d %arg0, %0, %0 {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 2>} :
// CHECK: tosa.max_pool2d %arg0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 2>} :
// CHECK: tosa.max_pool2d %arg1 {kernel = array<i64: 1, 3>, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 3>} :
func.func @pooling(%a: tensor<1x7x9x3xf32>, %b: tensor<?x?x9x3xf32>) {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.avg_pool2d %a, %c0, %c0 {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 0, 1>, acc_type = f32} : (tensor<1x7x9x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x3xf32>
  %1 = tosa.max_pool2d %a {kernel = array<i64: 3, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 0, 1>} : (tensor<1x7x9x3xf32>) -> tensor<1x4x5x3xf32>
  %2 = tosa.max_pool2d %b {kernel = array<i64: 1, 3>, stride = array<i64: 1, 3>, pad = array<i64: 0, 0, 0, 0>, nan_mode = IGNORE} : (tensor<?x?x9x3xf32>) -> tensor<?x?x3x3xf32>
  return
}

// -----

// CHECK-LABEL: @matmul(
// CHECK: tosa.matmul %arg0, %arg1, %0, %0 :
// CHECK: tosa.matmul %arg2, %arg3, %2, %arg4 :
func.func @matmul(%a: tensor<1x2x3xf32>, %b: tensor<1x3x4xf32>, %c: tensor<1x2x3xi8>, %d: tensor<1x3x4xi8>, %e: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c0, %c0 : (tensor<1x2x3xf32>, tensor<1x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4xf32>
  %c1 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.matmul %c, %d, %c1, %e : (tensor<1x2x3xi8>, tensor<1x3x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4xi32>
  return
}

// -----

// CHECK-LABEL: @fourier(
// CHECK: %output_real, %output_imag = tosa.fft2d %arg0, %arg0 {inverse = true} :
// CHECK: %output_real_0, %output_imag_1 = tosa.fft2d %arg1, %arg2 {inverse = false} :
// CHECK: %output_real_2, %output_imag_3 = tosa.rfft2d %arg0 {local_bound = true} :
// UNBOUND: tosa.rfft2d %arg0 :
func.func @fourier(%a: tensor<1x4x8xf32>, %b: tensor<1x?x8xf32>, %c: tensor<1x3x8xf32>) {
  %0:2 = tosa.fft2d %a, %a {inverse = true} : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
  %1:2 = tosa.fft2d %b, %c {inverse = false} : (tensor<1x?x8xf32>, tensor<1x3x8xf32>) -> (tensor<1x3x8xf32>, tensor<1x3x8xf32>)
  %2:2 = tosa.rfft2d %a {local_bound = true} : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @rescale(
// CHECK: tosa.rescale %arg0, %arg1, %arg2, %0, %1 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} :
// CHECK: tosa.rescale %arg3, %arg4, %arg5, %3, %4 {input_unsigned = true, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = false} :
func.func @rescale(%a: tensor<2x3xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<2x3xi16>, %e: tensor<3xi16>, %f: tensor<3xi8>) {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %c0, %c1 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %c2 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = tosa.rescale %d, %e, %f, %c2, %c3 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2x3xi16>, tensor<3xi16>, tensor<3xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<2x3xi16>
  return
}

// -----

// CHECK-LABEL: @apply_scale(
// CHECK: tosa.apply_scale %arg0, %arg0, %arg1 {rounding_mode = INEXACT_ROUND} :
// CHECK: tosa.apply_scale %arg2, %arg3, %arg4 {rounding_mode = SINGLE_ROUND} :
// CHECK: tosa.apply_scale %arg5, %arg5, %arg6 {rounding_mode = SINGLE_ROUND} :
func.func @apply_scale(%a: i32, %b: i8, %c: vector<4xi48>, %d: vector<4xi16>, %e: vector<4xi8>, %f: tensor<4xi32>, %g: tensor<4xi8>) {
  %0 = tosa.apply_scale %a, %a, %b {rounding_mode = INEXACT_ROUND} : (i32, i32, i8) -> i32
  %1 = tosa.apply_scale %c, %d, %e {rounding_mode = SINGLE_ROUND} : (vector<4xi48>, vector<4xi16>, vector<4xi8>) -> vector<4xi32>
  %2 = tosa.apply_scale %f, %f, %g {rounding_mode = SINGLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  return
}

// -----

// CHECK-LABEL: @block_scaled_casts(
// CHECK: %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} :
// CHECK: tosa.cast_from_block_scaled %arg1, %arg2 {block_size = BLOCK_SIZE_32} :
func.func @block_scaled_casts(%a: tensor<3x64xf32>, %b: tensor<3x64x!tosa.mxint8>, %c: tensor<3x2xf8E8M0FNU>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<3x64xf32>) -> (tensor<3x64xf4E2M1FN>, tensor<3x2xf8E8M0FNU>)
  %1 = tosa.cast_from_block_scaled %b, %c {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<3x64x!tosa.mxint8>, tensor<3x2xf8E8M0FNU>) -> tensor<3x64xf32>
  return
}

// -----

// CHECK-LABEL: @block_scaled_matmul(
// CHECK: tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} :
func.func @block_scaled_matmul(%a: tensor<2x3x64xf8E5M2>, %b: tensor<2x3x2xf8E8M0FNU>, %c: tensor<1x5x64xf8E5M2>, %d: tensor<1x5x2xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E5M2>, tensor<2x3x2xf8E8M0FNU>, tensor<1x5x64xf8E5M2>, tensor<1x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32>
  return
}

// -----

// CHECK-LABEL: @quantized(
// CHECK: tosa.clamp %arg0 {max_val = 5 : i8, min_val = -5 : i8} :
// CHECK: tosa.negate %arg1, %arg2, %arg2 :
// CHECK: tosa.matmul %arg3, %arg4, %arg5, %arg5 :
// CHECK: tosa.pad %arg0, %3, %arg6 :
func.func @quantized(%a: tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<4x!quant.uniform<u8:f32, 5.000000e-01>>, %c: tensor<1xui8>, %d: tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01>>, %e: tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, %f: tensor<1xi8>, %g: tensor<1x!quant.uniform<i8:f32, 5.000000e-01>>) {
  %0 = tosa.clamp %a {min_val = -5 : i8, max_val = 5 : i8} : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>
  %1 = tosa.negate %b, %c, %c : (tensor<4x!quant.uniform<u8:f32, 5.000000e-01>>, tensor<1xui8>, tensor<1xui8>) -> tensor<4x!quant.uniform<u8:f32, 5.000000e-01>>
  %2 = tosa.matmul %d, %e, %f, %f : (tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01:3>>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.pad %a, %c0, %g : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01>>, !tosa.shape<2>, tensor<1x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<6x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

// -----

// CHECK-LABEL: @quantized_convolution(
// CHECK: tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg3 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} :
// CHECK: tosa.rescale %arg2, %arg4, %arg3, %arg4, %arg3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} :
func.func @quantized_convolution(%a: tensor<1x9x7x3x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<2x3x3x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, %c: tensor<2xi32>, %d: tensor<1xi8>, %e: tensor<1xi32>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %d {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x9x7x3x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2x3x3x3x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x4x2xi32>
  %1 = tosa.rescale %c, %e, %d, %e, %d {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>
  return
}
