// RUN: padopt lint --statistics %s | FileCheck %s

// CHECK: warning[legacy-syntax]: 'addf' is now spelled 'arith.addf'
// CHECK: 1 legacy-syntax
// CHECK-NEXT: 1 files
// CHECK: 3 ops checked
// CHECK-NEXT: 2 ops opaque
// CHECK: Checked 1 file: 1 warning.
func.func @f(%x: f32) {
  %0 = other.first %x : f32
  %1 = addf %0, %x : f32
  "other.second"(%1) : (f32) -> ()
  return
}
