// RUN: padopt %s --split-input-file | FileCheck %s
// DIFFERS: An arith cast between two unranked tensors is valid; mlir-opt compares shapes that they don't have, and refuses it.
// DIFFERS: Where a custom form and its dictionary give the same attribute, the form wins; in mlir-opt the dictionary does.

func.func @unranked(%t: tensor<*xi8>) {
  %0 = arith.extsi %t : tensor<*xi8> to tensor<*xi32>
  return
}
// CHECK:      func.func @unranked(%arg0: tensor<*xi8>) {
// CHECK-NEXT:   %0 = arith.extsi %arg0 : tensor<*xi8> to tensor<*xi32>
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

%0 = arith.constant {value = 2} 1
// CHECK:      %c1_i64 = arith.constant 1 : i64
