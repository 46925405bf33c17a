// RUN: padopt %s --mlir-print-op-generic | FileCheck %s

// An entry of the dictionary doesn't set a property of its name, but stands beside it.
// CHECK: "affine.linearize_index"(%arg0) <{disjoint = false, {{.*}}}> {disjoint} :
// CHECK: "affine.linearize_index"(%arg0) <{disjoint, {{.*}}}> {disjoint = "no"} :
func.func @namesakes(%i: index) {
  %0 = affine.linearize_index [%i] by (2) {disjoint} : index
  %1 = affine.linearize_index disjoint [%i] by (2) {disjoint = "no"} : index
  return
}
