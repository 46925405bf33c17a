// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s
// DIFFERS: A `cast` given as `<{cast = ...}>` is honoured in a named linalg op's body; mlir-opt builds the body as if it were absent.

// CHECK: "arith.extui"
func.func @cast_as_property(%a: memref<4xi8>, %b: memref<4xi32>) {
  linalg.copy <{cast = #linalg.type_fn<cast_unsigned>}> ins(%a : memref<4xi8>) outs(%b : memref<4xi32>)
  return
}
