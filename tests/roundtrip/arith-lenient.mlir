// RUN: padopt %s --split-input-file | FileCheck %s
// DIFFERS: An arith cast between two unranked tensors is valid; mlir-opt compares shapes that they don't have, and refuses it.

func.func @unranked(%t: tensor<*xi8>) {
  %0 = arith.extsi %t : tensor<*xi8> to tensor<*xi32>
  return
}
// CHECK:      func.func @unranked(%arg0: tensor<*xi8>) {
// CHECK-NEXT:   %0 = arith.extsi %arg0 : tensor<*xi8> to tensor<*xi32>
// CHECK-NEXT:   return
// CHECK-NEXT: }
