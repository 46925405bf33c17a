// RUN: padopt %s --mlir-print-op-generic | FileCheck %s
// DIFFERS: `disjoint` of `affine.linearize_index` also counts when it is given in the dictionary, and the generic form keeps `disjoint = true` as written.

// CHECK: "affine.linearize_index"(%arg0) <{disjoint,
func.func @disjoint_in_the_dictionary(%i: index) {
  %0 = affine.linearize_index [%i] by (2) {disjoint} : index
  return
}
