// RUN: padopt %s --split-input-file --verify-diagnostics --lower-tosa-pad --allow-negative-padding -o %t
// RUN: FileCheck %s < %t
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK: tensor.pad %arg0 low[%c-1] high[%c2] {
// CHECK: } : tensor<4xi8> to tensor<?xi8>
func.func @placeholder(%t: tensor<4xi8>, %value: tensor<1xi8>) -> tensor<?xi8> {
  %amounts = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %t, %amounts, %value : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
