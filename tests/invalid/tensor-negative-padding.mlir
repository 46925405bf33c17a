// RUN: padopt %s --split-input-file --verify-diagnostics
// RUN: padopt %s --split-input-file --allow-negative-padding | FileCheck %s
// DIFFERS: A negative amount in `tensor.pad` or `linalg.pad_tensor`, literal or constant, is an error unless `--allow-negative-padding` is given. The flag affects neither `tosa.pad` nor `linalg.padded_view`.

// CHECK: tensor.pad %arg0 low[-2, 0] high[0, 0]
func.func @literal(%m: tensor<6x6xf32>, %f: f32) {
  // expected-error @below {{'tensor.pad' op expected low padding to be non-negative, but got -2 in dimension 0}}
  %0 = tensor.pad %m low[-2, 0] high[0, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<6x6xf32> to tensor<4x6xf32>
  return
}

// -----

// CHECK: tensor.pad %arg0 low[0, 3] high[0, -1]
func.func @sum_is_positive(%m: tensor<6x6xf32>, %f: f32) {
  // expected-error @below {{'tensor.pad' op expected high padding to be non-negative, but got -1 in dimension 1}}
  %0 = tensor.pad %m low[0, 3] high[0, -1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<6x6xf32> to tensor<6x8xf32>
  return
}

// -----

// CHECK: tensor.pad %arg0 low[0, 0] high[%c-1, %arg1]
func.func @constant(%m: tensor<6x6xf32>, %i: index, %f: f32) {
  %amount = arith.constant -1 : index
  // expected-error @below {{'tensor.pad' op expected high padding to be non-negative, but got -1 in dimension 0}}
  %0 = tensor.pad %m low[0, 0] high[%amount, %i] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<6x6xf32> to tensor<?x?xf32>
  return
}
