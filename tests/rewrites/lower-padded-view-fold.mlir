// RUN: padopt %s --split-input-file --verify-diagnostics --lower-padded-view=fold -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK-LABEL: func.func @load_and_store
// CHECK-NOT: memref.alloc
// CHECK: %0 = arith.subi %arg2, %c1
// CHECK: %dim = memref.dim %arg0
// CHECK: %1 = arith.cmpi ult, %0, %dim
// CHECK: %2 = scf.if %1 -> (index) {
// CHECK-NEXT: memref.load %arg0[%0, %arg3]
// CHECK: } else {
// CHECK-NEXT: arith.addi %arg2, %arg3
// CHECK: scf.if
// CHECK-NEXT: memref.store %2, %arg0
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @load_and_store(%m: memref<?x4xindex>, %n: index, %i: index, %j: index) {
  %view = linalg.padded_view %m[1, 0] [%n, 0] {
  ^bb0(%a: index, %b: index):
    %sum = arith.addi %a, %b : index
    linalg.yield %sum : index
  } : memref<?x4xindex> to memref<?x4xindex>
  %x = memref.load %view[%i, %j] : memref<?x4xindex>
  memref.store %x, %view[%j, %j] : memref<?x4xindex>
  return
}

// -----

// Constant indices need no guard, even through two views.
// CHECK-LABEL: func.func @known_elements
// CHECK: %0 = memref.load %arg0[%c1
// CHECK-NOT: memref.store
// CHECK: return %arg2, %arg1, %0
func.func @known_elements(%m: memref<4xf32>, %inner: f32, %outer: f32) -> (f32, f32, f32) {
  %first = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %inner : f32
  } : memref<4xf32> to memref<6xf32>
  %second = linalg.padded_view %first[1] [1] {
  ^bb0(%i: index):
    linalg.yield %outer : f32
  } : memref<6xf32> to memref<8xf32>
  %0 = affine.load %second[0] : memref<8xf32>
  %1 = affine.load %second[1] : memref<8xf32>
  %2 = affine.load %second[3] : memref<8xf32>
  affine.store %2, %second[6] : memref<8xf32>
  return %0, %1, %2 : f32, f32, f32
}

// -----

// CHECK-LABEL: func.func @sizes
// CHECK: %dim = memref.dim %arg0
// CHECK: %0 = arith.addi %dim, %c3
// CHECK: %1 = arith.cmpi eq, %arg1, %c1
// CHECK: %2 = arith.select %1, %c5, %0
// CHECK: return %2, %c2
func.func @sizes(%m: memref<?x4xf32>, %which: index, %v: f32) -> (index, index) {
  %view = linalg.padded_view %m[1, 0] [2, 1] {
  ^bb0(%i: index, %j: index):
    linalg.yield %v : f32
  } : memref<?x4xf32> to memref<?x5xf32>
  %size = memref.dim %view, %which : memref<?x5xf32>
  %rank = memref.rank %view : memref<?x5xf32>
  return %size, %rank : index, index
}

// -----

func.func @escapes(%m: memref<4xf32>, %v: f32, %box: memref<memref<6xf32>>) -> memref<6xf32> {
  // expected-error @+1 {{it escapes to 'func.return', and only loads and stores can be folded}}
  %returned = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-error @+1 {{it escapes to 'memref.store'}}
  %stored = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the view is used here}}
  memref.store %stored, %box[] : memref<memref<6xf32>>
  // expected-note @+1 {{the view is used here}}
  return %returned : memref<6xf32>
}

// -----

// The top level of a module allows cycles.
%m = memref.alloc() : memref<4xf32>
%view = linalg.padded_view %m[1] [1] {
^bb0(%i: index):
  linalg.yield %x : f32
} : memref<4xf32> to memref<6xf32>
%zero = arith.constant 0 : index
// expected-error @+1 {{its result is defined by itself}}
%x = memref.load %view[%zero] : memref<6xf32>

// -----

%m = memref.alloc() : memref<4xf32>
// expected-error @+1 {{views are nested more than 32 deep}}
%view = linalg.padded_view %m[1] [1] {
^bb0(%i: index):
  %x = memref.load %view[%i] : memref<6xf32>
  linalg.yield %x : f32
} : memref<4xf32> to memref<6xf32>
