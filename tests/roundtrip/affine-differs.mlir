// RUN: padopt %s --mlir-print-op-generic | FileCheck %s
// DIFFERS: The generic form of `affine.linearize_index` keeps `disjoint = true` as written.

// CHECK: "affine.linearize_index"(%arg0) <{disjoint = true,
func.func @disjoint_as_a_boolean(%i: index) {
  %0 = "affine.linearize_index"(%i) <{disjoint = true, static_basis = array<i64: 2>, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> index
  return
}
