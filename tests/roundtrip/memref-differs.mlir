// RUN: padopt %s --split-input-file | FileCheck %s
// DIFFERS: An identity layout with unused symbols, such as `(d0)[s0] -> (d0)`, is the same as none; to mlir-opt it makes another type that prints alike.
// DIFFERS: A layout map that multiplies or divides sums of symbols is simplified less, so a stride that mlir-opt finds static may count as dynamic.

// CHECK: @unused_symbol(%arg0: memref<4xf32>) -> memref<4xf32>
func.func @unused_symbol(%m: memref<4xf32, affine_map<(d0)[s0] -> (d0)>>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

// -----

// CHECK: memref.cast %arg0 : memref<4xf32, #map> to memref<4xf32, strided<[2]>>
#unit_stride = affine_map<(d0)[s0, s1] -> (d0 * (s0 + s1) - d0 * s0 - d0 * s1 + d0)>
func.func @symbols_that_cancel(%m: memref<4xf32, #unit_stride>) {
  %0 = memref.cast %m : memref<4xf32, #unit_stride> to memref<4xf32, strided<[2]>>
  return
}
