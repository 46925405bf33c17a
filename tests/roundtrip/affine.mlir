// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: #map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>
// CHECK: #map1 = affine_map<() -> (7)>
// CHECK: #map2 = affine_map<(d0)[s0] -> (4, -d0 + s0)>
// CHECK: func.func @maps(
// CHECK-NEXT: %0 = affine.apply #map(%arg0)[%arg1] {exact}
// CHECK-NEXT: %1 = affine.apply #map1()
// CHECK-NEXT: %2 = affine.min #map2(%arg0)[%arg1]
// CHECK-NEXT: %3 = affine.max #map2(%arg0)[%arg1] {clamp}
#tile = affine_map<(d0)[s0] -> (4, s0 - d0)>
func.func @maps(%i: index, %n: index) {
  %a = affine.apply affine_map<(i)[n] -> (i * 2 + n)>(%i)[%n] {exact}
  %b = affine.apply affine_map<() -> (7)>()[]
  %c = affine.min #tile(%i)[%n]
  %d = affine.max #tile(%i, %n) {clamp}
  return
}

// -----

// CHECK: func.func @bases(
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (%arg1, 4) : index, index
// CHECK-NEXT: %1:3 = affine.delinearize_index %arg0 into (2, 4) {outer} : index, index, index
// CHECK-NEXT: %2 = affine.linearize_index disjoint [%0#0, %0#1] by (%arg1, 4) : index
// CHECK-NEXT: %3 = affine.linearize_index [%arg0, %arg1] by (8) {outer} : index
func.func @bases(%i: index, %n: index) {
  %a:2 = affine.delinearize_index %i into (%n, 4) : index, index
  %b:3 = affine.delinearize_index %i into (2, 4) {outer} : index, index, index
  %c = affine.linearize_index disjoint [%a#0, %a#1] by (%n, 4) : index
  %d = affine.linearize_index [%i, %n] by (8) {outer} : index
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK: #map1 = affine_map<(d0)[s0] -> (d0 + 3, s0)>
// CHECK: #map2 = affine_map<()[s0] -> (0, s0)>
// CHECK: func.func @for(
// CHECK-NEXT: affine.for %arg2 = -2 to %arg0 step 3 {
// CHECK-NEXT: affine.for %arg3 = #map(%arg2) to min #map1(%arg2)[%arg0] {
// CHECK-NEXT: } {inner}
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %arg2 = max #map2()[%arg0] to 9 {
// CHECK-NEXT: }
// CHECK-NEXT: %0:2 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg1, %arg4 = %arg0) -> (f32, index) {
// CHECK-NEXT: affine.yield %arg3, %arg2 : f32, index
// CHECK-NEXT: }
#last = 9 : index
func.func @for(%n: index, %x: f32) {
  affine.for %i = -2 to %n step 3 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 3, s0)>(%i)[%n] {
    } {inner}
  }
  affine.for %i = max affine_map<()[s0] -> (0, s0)>()[%n] to #last step 1 {
    affine.yield
  }
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %x, %b = %n) -> (f32, index) {
    affine.yield %a, %i : f32, index
  }
  return
}

// -----

// CHECK: #set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0)>
// CHECK: #set1 = affine_set<(d0) : (d0 mod 2 == 0)>
// CHECK: func.func @if(
// CHECK-NEXT: affine.if #set(%arg0)[%arg1] {
// CHECK-NEXT: }
// CHECK-NEXT: affine.if #set1(%arg0) {
// CHECK-NEXT: } else {
// CHECK-NEXT: } {even}
// CHECK-NEXT: %0 = affine.if #set(%arg0)[%arg1] -> f32 {
// CHECK-NEXT: affine.yield %arg2 : f32
// CHECK-NEXT: } else {
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: affine.yield %cst : f32
// CHECK-NEXT: }
#inside = affine_set<(d0)[s0] : (d0 >= 1, s0 - d0 >= 0)>
func.func @if(%i: index, %n: index, %x: f32) {
  affine.if #inside(%i)[%n] {
  }
  affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) {
  } else {
  } {even}
  %r = affine.if #inside(%i)[%n] -> (f32) {
    affine.yield %x : f32
  } else {
    %zero = arith.constant 0.0 : f32
    affine.yield %zero : f32
  }
  return
}

// -----

// CHECK: func.func @parallel(
// CHECK-NEXT: affine.parallel (%arg4, %arg5) = (0, max(%arg0, symbol(%arg1) - 4)) to (min(%arg1 + %arg0, 64), %arg1 + %arg0) step (2, 1) {
// CHECK-NEXT: affine.parallel (%arg6) = (%arg4) to (%arg4 + 2) {
// CHECK-NEXT: } {inner}
// CHECK-NEXT: }
// CHECK-NEXT: %0:2 = affine.parallel (%arg4) = (0) to (symbol(%arg1)) reduce ("maximumf", "ori") -> (f32, i32) {
// CHECK-NEXT: affine.yield %arg2, %arg3 : f32, i32
// CHECK-NEXT: }
// CHECK-NEXT: affine.parallel () = () to () {
// CHECK-NEXT: }
func.func @parallel(%a: index, %n: index, %x: f32, %k: i32) {
  affine.parallel (%i, %j) = (0, max(%a, symbol(%n) - 4)) to (min(%n + %a, 64), %a + %n) step (2, 1) {
    affine.parallel (%l) = (%i) to (%i + 2) step (1) {
    } {inner}
  }
  %r:2 = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("maximumf", "ori") -> (f32, i32) {
    affine.yield %x, %k : f32, i32
  }
  affine.parallel () = () to () {
  }
  return
}

// -----

// CHECK: func.func @accesses(
// CHECK-NEXT: affine.for %arg3 = 0 to 8 {
// CHECK-NEXT: %0 = affine.load %arg0[-%arg3 + symbol(%arg2), (%arg3 + 1) floordiv 2] {volatile} : memref<8x?xf32>
// CHECK-NEXT: affine.store %0, %arg1[] : memref<f32>
// CHECK-NEXT: affine.store %0, %arg0[%arg3, %arg3 mod 3] {volatile} : memref<8x?xf32>
// CHECK-NEXT: %1 = affine.vector_load %arg0[%arg3, 0] : memref<8x?xf32>, vector<4xf32>
// CHECK-NEXT: affine.vector_store %1, %arg0[%arg3, %arg2 * 4] {aligned} : memref<8x?xf32>, vector<4xf32>
// CHECK-NEXT: affine.prefetch %arg0[%arg3 + 1, 0], read, locality<3>, data : memref<8x?xf32>
// CHECK-NEXT: affine.prefetch %arg1[], write, locality<0>, instr {early} : memref<f32>
// CHECK-NEXT: }
func.func @accesses(%m: memref<8x?xf32>, %cell: memref<f32>, %n: index) {
  affine.for %i = 0 to 8 {
    %x = affine.load %m[symbol(%n) - %i, (%i + 1) floordiv 2] {volatile} : memref<8x?xf32>
    affine.store %x, %cell[] : memref<f32>
    affine.store %x, %m[%i, %i mod 3] {volatile} : memref<8x?xf32>
    %v = affine.vector_load %m[%i, 0] : memref<8x?xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, %n * 4] {aligned} : memref<8x?xf32>, vector<4xf32>
    affine.prefetch %m[%i + 1, 0], read, locality<3>, data : memref<8x?xf32>
    affine.prefetch %cell[], write, locality<0>, instr {early} : memref<f32>
  }
  return
}

// -----

// CHECK: func.func @transfers(
// CHECK-NEXT: affine.for %arg4 = 0 to 8 {
// CHECK-NEXT: affine.dma_start %arg0[%arg4 * 8 + symbol(%arg3)], %arg1[0], %arg2[%arg4 mod 2], %arg3 : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
// CHECK-NEXT: affine.dma_start %arg1[0], %arg0[%arg4], %arg2[1], %arg3, %arg3, %arg4 : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
// CHECK-NEXT: affine.dma_start %arg1[0], %arg0[0], %arg2[0], %arg3 : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
// CHECK-NEXT: affine.dma_wait %arg2[%arg4 mod 2], %arg3 : memref<2xi32>
// CHECK-NEXT: }
func.func @transfers(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<2xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.dma_start %far[%i * 8 + symbol(%n)], %near[0], %tag[%i mod 2], %n : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
    affine.dma_start %near[0], %far[%i], %tag[1], %n, %n, %i : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
    affine.dma_start %near[0], %far[0], %tag[0], %n, : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
    affine.dma_wait %tag[%i mod 2], %n : memref<2xi32>
  }
  return
}

// -----

// CHECK: #map = affine_map<()[s0, s1, s2] -> (s0, s1, s2)>
// CHECK: func.func @symbols_made_inside_a_loop(
// CHECK-NEXT: affine.for %arg2 = 0 to %arg1 {
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.divsi %arg1, %c2 : index
// CHECK-NEXT: %dim = memref.dim %arg0, %c0 : memref<?xf32>
// CHECK-NEXT: %subview = memref.subview %arg0[%arg2] [%0] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %dim_0 = memref.dim %subview, %c0 : memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %alloc = memref.alloc() : memref<4xf32>
// CHECK-NEXT: %cast = memref.cast %alloc : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: %dim_1 = memref.dim %cast, %c0 : memref<?xf32>
// CHECK-NEXT: %1 = affine.min #map()[%dim, %dim_0, %dim_1]
// CHECK-NEXT: affine.for %arg3 = %0 to %1 {
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @symbols_made_inside_a_loop(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %zero = arith.constant 0 : index
    %two = arith.constant 2 : index
    %half = arith.divsi %n, %two : index
    %size = memref.dim %m, %zero : memref<?xf32>
    %part = memref.subview %m[%i] [%half] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %length = memref.dim %part, %zero : memref<?xf32, strided<[1], offset: ?>>
    %fixed = memref.alloc() : memref<4xf32>
    %erased = memref.cast %fixed : memref<4xf32> to memref<?xf32>
    %four = memref.dim %erased, %zero : memref<?xf32>
    %least = affine.min affine_map<()[s0, s1, s2] -> (s0, s1, s2)>()[%size, %length, %four]
    affine.for %j = %half to %least {
    }
  }
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0 * 2)>
// CHECK: func.func @dims_made_inside_a_loop(
// CHECK-NEXT: affine.parallel (%arg1) = (0) to (8) {
// CHECK-NEXT: %0 = affine.apply #map(%arg1)
// CHECK-NEXT: %1:2 = affine.delinearize_index %0 into (4, 4) : index, index
// CHECK-NEXT: %2 = affine.load %arg0[%1#0, 0] : memref<4x4xf32>
// CHECK-NEXT: affine.store %2, %arg0[0, %1#1] : memref<4x4xf32>
// CHECK-NEXT: }
func.func @dims_made_inside_a_loop(%m: memref<4x4xf32>) {
  affine.parallel (%i) = (0) to (8) {
    %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    %row, %column = affine.delinearize_index %twice into (4, 4) : index, index
    %x = affine.load %m[%row, 0] : memref<4x4xf32>
    affine.store %x, %m[0, %column] : memref<4x4xf32>
  }
  return
}

// -----

// CHECK: #set = affine_set<(d0) : (d0 == 0)>
// CHECK: func.func @generic(
// CHECK-NEXT: %0 = affine.for %arg4 = 0 to %arg2 step 2 iter_args(%arg5 = %arg3) -> (f32) {
// CHECK-NEXT: %3 = affine.load %arg0[%arg4 + symbol(%arg2)] : memref<4xf32>
// CHECK-NEXT: affine.if #set(%arg4) {
// CHECK-NEXT: affine.store %arg5, %arg0[3] : memref<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: affine.yield %3 : f32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = affine.parallel (%arg4) = (0) to (min(%arg2, 16)) step (4) reduce ("addf") -> (f32) {
// CHECK-NEXT: affine.yield %arg3 : f32
// CHECK-NEXT: }
// CHECK-NEXT: %2 = affine.linearize_index [%arg2, %arg2] by (2) : index
// CHECK-NEXT: affine.dma_wait %arg1[], %arg2 : memref<i32>
func.func @generic(%m: memref<4xf32>, %tag: memref<i32>, %n: index, %x: f32) {
  %r = "affine.for"(%n, %x) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 1, 1>, step = 2 : index, upperBoundMap = affine_map<()[s0] -> (s0)>}> ({
  ^bb0(%i: index, %a: f32):
    %y = "affine.load"(%m, %i, %n) <{map = affine_map<(d0)[s0] -> (d0 + s0)>}> : (memref<4xf32>, index, index) -> f32
    "affine.if"(%i) <{condition = affine_set<(d0) : (d0 == 0)>}> ({
      "affine.store"(%a, %m) <{map = affine_map<() -> (3)>}> : (f32, memref<4xf32>) -> ()
      "affine.yield"() : () -> ()
    }, {
    }) : (index) -> ()
    "affine.yield"(%y) : (f32) -> ()
  }) : (index, f32) -> f32
  %s = "affine.parallel"(%n) <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [0], steps = [4], upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<(d0) -> (d0, 16)>}> ({
  ^bb0(%i: index):
    "affine.yield"(%x) : (f32) -> ()
  }) : (index) -> f32
  %l = "affine.linearize_index"(%n, %n) <{disjoint = false, operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 2>}> : (index, index) -> index
  "affine.dma_wait"(%tag, %n) {tag_map = affine_map<() -> ()>} : (memref<i32>, index) -> ()
  return
}
