// RUN: padopt %s --allow-unregistered-dialect | FileCheck %s
// DIFFERS: What mlir-opt prints so that it can't read it back is spelled otherwise, or in generic form: -2^63 in an affine expression, `@""`, a negative 64-bit case of `cf.switch`, a negative step of `affine.for`, two results of one op in an affine subscript, attributes on `memref.dma_start` or on an empty `scf.reduce`, and memoized maps that a convolution's strides don't give.

// CHECK: affine_map<(d0, d1) -> (d0 * 3 + (-9223372036854775807 - 1), d0 + d1 * (-9223372036854775807 - 1))>
"t.least"() {m = affine_map<(i, j) -> (i * 3 - 9223372036854775807 - 1, i + j * (-9223372036854775807 - 1))>} : () -> ()

// CHECK: func.func private @""()
func.func private @""()

// CHECK: -1: ^bb1
// CHECK: 255: ^bb2
// CHECK: "cf.switch"
func.func @cases(%wide: i64, %narrow: i8) {
  %two:2 = "t.two"() : () -> (i8, i8)
  cf.switch %wide : i64, [default: ^a, -1: ^a]
^a:
  cf.switch %narrow : i8, [default: ^b, -1: ^b]
^b:
  "cf.switch"(%narrow, %two#1)[^c] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i8, i8) -> ()
^c(%x: i8):
  return
}

// CHECK: "affine.for"
// CHECK: "affine.load"
// CHECK: "memref.dma_start"
// CHECK: "scf.reduce"() {note}
func.func @generic(%m: memref<4x4xf32>, %tag: memref<1xi32>, %i: index) {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (4)>, upperBoundMap = affine_map<() -> (0)>, step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%k: index):
    affine.yield
  }) : () -> ()
  %at:2 = "t.two"() : () -> (index, index)
  %0 = "affine.load"(%m, %at#0, %at#1) <{map = affine_map<(i, j) -> (i, j)>}> : (memref<4x4xf32>, index, index) -> f32
  "memref.dma_start"(%m, %i, %i, %m, %i, %i, %i, %tag, %i) {note} : (memref<4x4xf32>, index, index, memref<4x4xf32>, index, index, index, memref<1xi32>, index) -> ()
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    "scf.reduce"() {note} : () -> ()
  }
  return
}

// CHECK: linalg.conv_1d_nwc_wcf {linalg.memoized_indexing_maps = [
func.func @stale_maps(%in: memref<1x4x1xf32>, %w: memref<2x1x1xf32>, %out: memref<1x3x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<5> : tensor<1xi64>, linalg.memoized_indexing_maps = [affine_map<(n, w, f, k, c) -> (n, w + k, c)>, affine_map<(n, w, f, k, c) -> (k, c, f)>, affine_map<(n, w, f, k, c) -> (n, w, f)>]} ins(%in, %w : memref<1x4x1xf32>, memref<2x1x1xf32>) outs(%out : memref<1x3x1xf32>)
  return
}
