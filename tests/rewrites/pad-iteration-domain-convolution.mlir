// RUN: padopt %s --split-input-file --verify-diagnostics --pad-iteration-domain=0,0,4,0,0,0,8 -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// The width needs (8 - 1) * 2 + (3 - 1) * 3 + 1 = 21.
// CHECK-LABEL: func.func @strided_and_dilated
// CHECK: %cst = arith.constant 0.000000e+00 : f32
// CHECK: tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 6, 5]
// CHECK: linalg.conv_2d_nhwc_fhwc
// CHECK-SAME: tensor<1x15x21x8xf32>, tensor<2x3x3x8xf32>) outs(%padded_1 : tensor<1x5x8x2xf32>)
// CHECK: tensor.extract_slice %0[0, 0, 0, 0] [1, 5, 5, 2] [1, 1, 1, 1]
func.func @strided_and_dilated(%image: tensor<1x15x15x3xf32>, %filter: tensor<2x3x3x3xf32>, %out: tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>, dilations = dense<3> : tensor<2xi64>} ins(%image, %filter : tensor<1x15x15x3xf32>, tensor<2x3x3x3xf32>) outs(%out : tensor<1x5x5x2xf32>) -> tensor<1x5x5x2xf32>
  return %0 : tensor<1x5x5x2xf32>
}
