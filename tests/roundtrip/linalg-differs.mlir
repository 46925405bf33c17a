// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s
// DIFFERS: A `cast` given as `<{cast = ...}>` is honoured in a named linalg op's body; mlir-opt builds the body as if it were absent.
// DIFFERS: The implicit body of a named linalg op on complex numbers holds `complex.*` ops, which padopt lacks. Its generic form reads back only with `--allow-unregistered-dialect`.

// CHECK: "arith.extui"
func.func @cast_as_property(%a: memref<4xi8>, %b: memref<4xi32>) {
  linalg.copy <{cast = #linalg.type_fn<cast_unsigned>}> ins(%a : memref<4xi8>) outs(%b : memref<4xi32>)
  return
}
