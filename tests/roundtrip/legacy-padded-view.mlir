// RUN: padopt %s | FileCheck %s
// DIFFERS: `linalg.padded_view`, which no release of MLIR has, is read and verified. Old and new spellings may be mixed in one file.

// CHECK-LABEL: func.func @padded_view(
// CHECK-NEXT: %0 = linalg.padded_view %arg0[1, 0] [2, 5] {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: index):
// CHECK-NEXT:   linalg.yield %arg2 : i8
// CHECK-NEXT: } {tag} : memref<4x?xi8> to memref<7x9xi8>
// CHECK-NEXT: %1 = linalg.padded_view %arg0[%arg1, 0] [0, 1] {
func.func @padded_view(%source: memref<4x?xi8>, %n: index, %zero: i8) {
  %bare = linalg.padded_view %source[1, 0] [2, 5] {
  ^bb0(%i: index, %j: index):
    linalg.yield %zero : i8
  } {tag} : memref<4x?xi8> to memref<7x9xi8>
  %worded = linalg.padded_view %source low[%n, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    linalg.yield %zero : i8
  } : memref<4x?xi8> to memref<?x?xi8>
  return
}

// CHECK-LABEL: {{^ *}}func @mixed_spellings(
// CHECK-NEXT: %0 = addf %arg0, %arg0 : f32
// CHECK-NEXT: %1 = arith.mulf %0, %arg0 : f32
// CHECK-NEXT: %2 = arith.maxf %1, %arg0 : f32
// CHECK-NEXT: %3 = math.abs %2 : f32
// CHECK-NEXT: %4 = sqrt %3 : f32
func @mixed_spellings(%x: f32) -> f32 {
  %sum = addf %x, %x : f32
  %product = arith.mulf %sum, %x : f32
  %larger = arith.maxf %product, %x : f32
  %size = math.abs %larger : f32
  %root = sqrt %size : f32
  func.return %root : f32
}
