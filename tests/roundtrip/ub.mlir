// RUN: padopt %s --split-input-file | FileCheck %s

func.func @poison() {
  %0 = ub.poison : vector<4xf32>
  %1 = ub.poison <#ub.poison> : i32
  return
}
// CHECK: %0 = ub.poison : vector<4xf32>
// CHECK-NEXT: %1 = ub.poison : i32

// -----

func.func @unreachable() {
  scf.execute_region { ub.unreachable }
  return
}
// CHECK: scf.execute_region {
// CHECK-NEXT: ub.unreachable
// CHECK-NEXT: }
