// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @constants(
// CHECK: "tosa.const"() <{values = dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
// CHECK: "tosa.const"() <{values = dense<2.500000e-01> : tensor<100000x100000xf32>}> : () -> tensor<100000x100000xf32>
// CHECK: "tosa.const"() <{values = dense_resource<__elided__> : tensor<8xf32>}> : () -> tensor<8xf32>
// CHECK: "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>
// CHECK: tosa.const_shape  {values = dense<1> : tensor<2000000000xindex>} : () -> !tosa.shape<2000000000>
func.func @constants() {
  %0 = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %1 = "tosa.const"() {values = dense<0.25> : tensor<100000x100000xf32>} : () -> tensor<100000x100000xf32>
  %2 = "tosa.const"() <{values = dense_resource<__elided__> : tensor<8xf32>}> : () -> tensor<8xf32>
  %3 = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>
  %4 = tosa.const_shape {values = dense<1> : tensor<2000000000xindex>} : () -> !tosa.shape<2000000000>
  return
}

// -----

// CHECK-LABEL: @branches(
// CHECK: tosa.cond_if %arg0 : tensor<i1> -> tensor<4xf32> {
// CHECK: tosa.abs %arg1 : (tensor<4xf32>) -> tensor<4xf32>
// CHECK: tosa.yield %1 {likely} : tensor<4xf32>
// CHECK: } else {
// CHECK: tosa.yield %arg1 : tensor<4xf32>
// CHECK: } {note = 1 : i8}
// CHECK: return %0 : tensor<4xf32>
func.func @branches(%flag: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<4xf32> {
    %1 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %1 {likely} : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  } {note = 1 : i8}
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @branches_with_inputs(
// CHECK: %0:2 = tosa.cond_if %arg0 (%arg3 = %arg1, %arg4 = %arg2) : tensor<1x1xi1> (tensor<4xf32>, tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
// CHECK: ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<?xf32>):
// CHECK: tosa.yield %arg3, %arg4 : tensor<4xf32>, tensor<?xf32>
// CHECK: } else {
// CHECK: ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<*xf32>):
// CHECK: tosa.yield %arg4, %arg3 : tensor<*xf32>, tensor<4xf32>
func.func @branches_with_inputs(%flag: tensor<1x1xi1>, %x: tensor<4xf32>, %y: tensor<?xf32>) {
  %0:2 = tosa.cond_if %flag (%a = %x, %b = %y) : tensor<1x1xi1> (tensor<4xf32>, tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  ^bb0(%a: tensor<4xf32>, %b: tensor<?xf32>):
    tosa.yield %a, %b : tensor<4xf32>, tensor<?xf32>
  } else {
  ^bb0(%c: tensor<4xf32>, %d: tensor<*xf32>):
    tosa.yield %d, %c : tensor<*xf32>, tensor<4xf32>
  }
  return
}

// -----

// CHECK-LABEL: @loop(
// CHECK: %0:2 = tosa.while_loop (%arg3 = %arg0, %arg4 = %arg2) : (tensor<i32>, tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>) {
// CHECK: tosa.greater %arg1, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK: tosa.yield %1 : tensor<i1>
// CHECK: } do {
// CHECK: ^bb0(%arg3: tensor<i32>, %arg4: tensor<4xf32>):
// CHECK: tosa.add %arg3, %arg3 : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK: tosa.yield %1, %arg4 : tensor<i32>, tensor<4xf32>
// CHECK: } attributes {unroll}
func.func @loop(%start: tensor<i32>, %limit: tensor<i32>, %x: tensor<4xf32>) {
  %0:2 = tosa.while_loop (%i = %start, %sum = %x) : (tensor<i32>, tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>) {
    %more = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %sum: tensor<4xf32>):
    %next = tosa.add %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next, %sum : tensor<i32>, tensor<4xf32>
  } attributes {unroll}
  return
}

// -----

// CHECK: tosa.variable @state = dense<1.500000e+00> : tensor<2x3xf32>
// CHECK: tosa.variable @"scratch space" {shared} : tensor<?x3xi8>
// CHECK: tosa.variable @counter : tensor<i32>
// CHECK-LABEL: @variables(
// CHECK: tosa.variable_read @state {cached} : tensor<2x3xf32>
// CHECK: tosa.variable_write @state, %0 : tensor<2x3xf32>
// CHECK: tosa.variable_write @"scratch space" {flush}, %arg0 : tensor<5x3xi8>
tosa.variable @state = dense<1.5> : tensor<2x3xf32>
tosa.variable @"scratch space" {shared} : tensor<?x3xi8>
tosa.variable @counter : tensor<i32>
func.func @variables(%x: tensor<5x3xi8>) {
  %0 = tosa.variable_read @state {cached} : tensor<2x3xf32>
  tosa.variable_write @state, %0 : tensor<2x3xf32>
  tosa.variable_write @"scratch space" {flush}, %x : tensor<5x3xi8>
  return
}

// -----

// CHECK: module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int4, fft]>} {
// CHECK: func.func private @zero_points() attributes {a = #tosa.conv_quant<input_zp = -2, weight_zp = 1>, b = #tosa.unary_quant<input_zp = 0, output_zp = 3>, c = #tosa.matmul_quant<a_zp = 1, b_zp = 2>, d = #tosa.pad_quant<input_zp = 4>}
// CHECK: func.func private @keywords() attributes {a = #tosa.level<none>, b = #tosa.prof<pro_fp>, c = #tosa.ext<mxfp>, d = #tosa.resize_mode<BILINEAR>}
// CHECK: func.func private @types(!tosa.shape<0>, !tosa.shape<3>, !tosa.mxint8)
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, "pro_fp"], extensions = [int4, fft]>} {
  func.func private @zero_points() attributes {a = #tosa.conv_quant<weight_zp = 1, input_zp = -0x2>, b = #tosa.unary_quant<input_zp = 0, output_zp = 3>, c = #tosa.matmul_quant<a_zp = 1, b_zp = 2>, d = #tosa.pad_quant<input_zp = 4>}
  func.func private @keywords() attributes {a = #tosa.level<none>, b = #tosa.prof<pro_fp>, c = #tosa.ext<mxfp>, d = #tosa.resize_mode<"BILINEAR">}
  func.func private @types(!tosa.shape<0>, !tosa<shape<3>>, !tosa.mxint8)
}

// -----

// CHECK-LABEL: @generic_form(
// CHECK: tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
// CHECK: tosa.argmax %arg0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
func.func @generic_form(%x: tensor<2x3xf32>) {
  %0 = "tosa.reduce_max"(%x) <{axis = 0 : i32}> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %1 = "tosa.argmax"(%x) {axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}
