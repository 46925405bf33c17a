// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @alloc(
// CHECK-NEXT: %alloc = memref.alloc() : memref<3x5xf32>
// CHECK-NEXT: %alloc_0 = memref.alloc(%arg0, %arg1) {alignment = 64 : i64, tag} : memref<?x?xi8, 2>
// CHECK-NEXT: memref.dealloc %alloc : memref<3x5xf32>
// CHECK-NEXT: memref.dealloc %alloc_0 {tag} : memref<?x?xi8, 2>
func.func @alloc(%i: index, %j: index) {
  %0 = memref.alloc() : memref<3x5xf32>
  %1 = memref.alloc(%i, %j) {alignment = 64 : i64, tag} : memref<?x?xi8, 2>
  memref.dealloc %0 : memref<3x5xf32>
  memref.dealloc %1 {tag} : memref<?x?xi8, 2>
  return
}

// -----

// CHECK: #map = affine_map<(d0)[s0] -> (d0 + s0)>
// CHECK: func.func @layout_symbols(
// CHECK-NEXT: %alloc = memref.alloc(%arg0)[%arg1] : memref<?xf32, #map>
// CHECK-NEXT: %alloca = memref.alloca()[%arg0, %arg1] : memref<3xf32, strided<[?], offset: ?>>
// CHECK-NEXT: %alloca_0 = memref.alloca() {alignment = 8 : i64} : memref<f32>
func.func @layout_symbols(%i: index, %j: index) {
  %0 = memref.alloc(%i)[%j] : memref<?xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %1 = memref.alloca()[%i, %j] : memref<3xf32, strided<[?], offset: ?>>
  %2 = memref.alloca()[] {alignment = 8} : memref<f32>
  return
}

// -----

// CHECK: func.func @realloc(
// CHECK-NEXT: %0 = memref.realloc %arg0 : memref<3xf32> to memref<6xf32>
// CHECK-NEXT: %1 = memref.realloc %0(%arg1) {alignment = 16 : i64} : memref<6xf32> to memref<?xf32, strided<[1]>>
func.func @realloc(%m: memref<3xf32>, %i: index) {
  %0 = memref.realloc %m : memref<3xf32> to memref<6xf32>
  %1 = memref.realloc %0(%i) {alignment = 16} : memref<6xf32> to memref<?xf32, strided<[1]>>
  return
}

// -----

// CHECK: func.func @alloca_scope(
// CHECK-NEXT: memref.alloca_scope {
// CHECK-NEXT: %alloca = memref.alloca() : memref<2xf32>
// CHECK-NEXT: } {tag}
// CHECK-NEXT: %0:2 = memref.alloca_scope -> (f32, index) {
// CHECK-NEXT: memref.alloca_scope.return {tag} %arg1, %arg0 : f32, index
// CHECK-NEXT: }
// CHECK-NEXT: %1 = memref.alloca_scope -> (f32) {
// CHECK-NEXT: memref.alloca_scope.return %arg1 : f32
func.func @alloca_scope(%i: index, %f: f32) {
  memref.alloca_scope {
    %0 = memref.alloca() : memref<2xf32>
  } {tag}
  %1:2 = memref.alloca_scope -> (f32, index) {
    memref.alloca_scope.return {tag} %f, %i : f32, index
  }
  %2 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %f : f32
  }
  return
}

// -----

// CHECK: memref.global @external : memref<3xf32>
// CHECK-NEXT: memref.global "private" @blank : memref<2x2xi8, 1> = uninitialized
// CHECK-NEXT: memref.global "private" constant @table : memref<3xi32> = dense<[7, 8, 9]> {alignment = 32 : i64}
// CHECK-NEXT: memref.global "public" constant @"odd name" : memref<f16> = dense<5.000000e-01>
// CHECK: func.func @get_global(
// CHECK-NEXT: %0 = memref.get_global @table : memref<3xi32> {tag}
memref.global @external : memref<3xf32>
memref.global "private" @blank : memref<2x2xi8, 1> = uninitialized
memref.global "private" constant @table : memref<3xi32> = dense<[7, 8, 9]> {alignment = 32 : i64}
memref.global "public" constant @"odd name" : memref<f16> = dense<0.5>
func.func @get_global() {
  %0 = memref.get_global @table : memref<3xi32> {tag}
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0 * 2)>
// CHECK: memref.global @aliased : memref<2xi8> = dense<1>
// CHECK-NEXT: memref.global @sparse : memref<2x2xf32> = sparse<{{\[\[}}0, 1]], 2.000000e+00>
// CHECK-NEXT: memref.global "nested" @resource : memref<9xf32> = dense_resource<__elided__>
// CHECK-NEXT: memref.global @mapped : memref<2xf32, #map> = dense<0.000000e+00>
#ones = dense<1> : tensor<2xi8>
memref.global @aliased : memref<2xi8> = #ones
memref.global @sparse : memref<2x2xf32> = sparse<[[0, 1]], [2.0]>
memref.global "nested" @resource : memref<9xf32> = dense_resource<__elided__>
memref.global @mapped : memref<2xf32, affine_map<(d0) -> (d0 * 2)>> = dense<0.0>

// -----

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK: memref.global @encoded : memref<2xi8> = dense<1>
"memref.global"() <{initial_value = dense<1> : tensor<2xi8, affine_map<(d0) -> (d0)>>, sym_name = "encoded", type = memref<2xi8>}> : () -> ()

// -----

// CHECK: func.func @load_and_store(
// CHECK-NEXT: %0 = memref.load %arg0[%arg1, %arg2] : memref<3x?xf32>
// CHECK-NEXT: %1 = memref.load %arg0[%arg2, %arg1] {alignment = 4 : i64, nontemporal = true} : memref<3x?xf32>
// CHECK-NEXT: memref.store %0, %arg0[%arg1, %arg1] : memref<3x?xf32>
func.func @load_and_store(%m: memref<3x?xf32>, %i: index, %j: index) {
  %0 = memref.load %m[%i, %j] : memref<3x?xf32>
  %1 = memref.load %m[%j, %i] {alignment = 4, nontemporal = true} : memref<3x?xf32>
  memref.store %0, %m[%i, %i] {nontemporal = false} : memref<3x?xf32>
  return
}

// -----

// CHECK: func.func @rank_zero(
// CHECK-NEXT: %0 = memref.load %arg0[] : memref<f32>
// CHECK-NEXT: memref.store %0, %arg0[] {tag} : memref<f32>
func.func @rank_zero(%m: memref<f32>) {
  %0 = memref.load %m[] : memref<f32>
  memref.store %0, %m[] {tag} : memref<f32>
  return
}

// -----

// CHECK: func.func @copy(
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<3x?xf32> to memref<?x5xf32, strided<[8, 1]>, 1>
// CHECK-NEXT: memref.copy %arg2, %arg0 {tag} : memref<*xf32> to memref<3x?xf32>
func.func @copy(%m: memref<3x?xf32>, %w: memref<?x5xf32, strided<[8, 1]>, 1>, %z: memref<*xf32>) {
  memref.copy %m, %w : memref<3x?xf32> to memref<?x5xf32, strided<[8, 1]>, 1>
  memref.copy %z, %m {tag} : memref<*xf32> to memref<3x?xf32>
  return
}

// -----

// CHECK: func.func @prefetch(
// CHECK-NEXT: memref.prefetch %arg0[%arg1], read, locality<0>, data : memref<9xf32>
// CHECK-NEXT: memref.prefetch %arg0[%arg2], write, locality<3>, instr : memref<9xf32>
func.func @prefetch(%m: memref<9xf32>, %i: index, %j: index) {
  memref.prefetch %m[%i], read, locality<0>, data : memref<9xf32>
  memref.prefetch %m[%j], write, locality<3>, instr : memref<9xf32>
  return
}

// -----

// CHECK: func.func @dma(
// CHECK-NEXT: memref.dma_start %arg0[%arg3, %arg4], %arg1[%arg3], %arg4, %arg2[] : memref<3x5xf32>, memref<15xf32, 1>, memref<i32>
// CHECK-NEXT: memref.dma_start %arg1[%arg3], %arg0[%arg3, %arg3], %arg4, %arg2[], %arg3, %arg4 : memref<15xf32, 1>, memref<3x5xf32>, memref<i32>
// CHECK-NEXT: memref.dma_wait %arg2[], %arg4 {tag} : memref<i32>
func.func @dma(%m: memref<3x5xf32>, %w: memref<15xf32, 1>, %z: memref<i32>, %i: index, %j: index) {
  memref.dma_start %m[%i, %j], %w[%i], %j, %z[] : memref<3x5xf32>, memref<15xf32, 1>, memref<i32>
  memref.dma_start %w[%i], %m[%i, %i], %j, %z[], %i, %j : memref<15xf32, 1>, memref<3x5xf32>, memref<i32>
  memref.dma_wait %z[], %j {tag} : memref<i32>
  return
}

// -----

// CHECK: func.func @dma_wait(
// CHECK-NEXT: memref.dma_wait %arg0[%arg1], %arg2 : memref<2xi32>
func.func @dma_wait(%m: memref<2xi32>, %i: index, %j: index) {
  memref.dma_wait %m[%i], %j : memref<2xi32>
  return
}

// -----

// CHECK: func.func @float_atomics(
// CHECK-NEXT: %0 = memref.atomic_rmw addf %arg2, %arg0[%arg1] : (f32, memref<9xf32>) -> f32
// CHECK-NEXT: %1 = memref.atomic_rmw assign %arg2, %arg0[%arg1] {tag} : (f32, memref<9xf32>) -> f32
// CHECK-NEXT: %2 = memref.atomic_rmw maxnumf %arg2, %arg0[%arg1] : (f32, memref<9xf32>) -> f32
func.func @float_atomics(%m: memref<9xf32>, %i: index, %f: f32) {
  %0 = memref.atomic_rmw addf %f, %m[%i] : (f32, memref<9xf32>) -> f32
  %1 = memref.atomic_rmw "assign" %f, %m[%i] {tag} : (f32, memref<9xf32>) -> f32
  %2 = memref.atomic_rmw maxnumf %f, %m[%i] : (f32, memref<9xf32>) -> f32
  return
}

// -----

// CHECK: func.func @integer_atomics(
// CHECK-NEXT: %0 = memref.atomic_rmw xori %arg1, %arg0[] : (i32, memref<i32>) -> i32
// CHECK-NEXT: %1 = memref.atomic_rmw minu %arg1, %arg0[] : (i32, memref<i32>) -> i32
// CHECK-NEXT: %2 = memref.atomic_rmw minnumf %arg1, %arg0[] : (i32, memref<i32>) -> i32
func.func @integer_atomics(%m: memref<i32>, %n: i32) {
  %0 = memref.atomic_rmw xori %n, %m[] : (i32, memref<i32>) -> i32
  %1 = memref.atomic_rmw minu %n, %m[] : (i32, memref<i32>) -> i32
  %2 = memref.atomic_rmw minnumf %n, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

// CHECK: func.func @generic_atomic(
// CHECK-NEXT: %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<9xf32> {
// CHECK-NEXT: ^bb0(%arg3: f32):
// CHECK-NEXT: %dim = memref.dim %arg0, %arg1 : memref<9xf32>
// CHECK-NEXT: %1 = arith.mulf %arg3, %arg2 : f32
// CHECK-NEXT: memref.atomic_yield %1 {tag} : f32
// CHECK-NEXT: } {tag}
func.func @generic_atomic(%m: memref<9xf32>, %i: index, %f: f32) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<9xf32> {
  ^bb0(%old: f32):
    %size = memref.dim %m, %i : memref<9xf32>
    %new = arith.mulf %old, %f : f32
    memref.atomic_yield %new {tag} : f32
  } {tag}
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1) -> (d1 + d0 * 5)>
// CHECK: func.func @cast(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<3x5xf32> to memref<?x5xf32, strided<[?, 1], offset: ?>>
// CHECK-NEXT: %cast_0 = memref.cast %arg0 {tag} : memref<3x5xf32> to memref<*xf32>
// CHECK-NEXT: %cast_1 = memref.cast %cast_0 : memref<*xf32> to memref<7xf32, strided<[2]>>
// CHECK-NEXT: %cast_2 = memref.cast %arg0 : memref<3x5xf32> to memref<3x5xf32, #map>
func.func @cast(%m: memref<3x5xf32>) {
  %0 = memref.cast %m : memref<3x5xf32> to memref<?x5xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m {tag} : memref<3x5xf32> to memref<*xf32>
  %2 = memref.cast %1 : memref<*xf32> to memref<7xf32, strided<[2]>>
  %3 = memref.cast %m : memref<3x5xf32> to memref<3x5xf32, affine_map<(d0, d1) -> (d1 + d0 * 5)>>
  return
}

// -----

// CHECK: func.func @memory_space_cast(
// CHECK-NEXT: %memspacecast = memref.memory_space_cast %arg0 : memref<?xf32> to memref<?xf32, 3>
// CHECK-NEXT: %memspacecast_0 = memref.memory_space_cast %arg1 : memref<*xf32, "far"> to memref<*xf32>
func.func @memory_space_cast(%m: memref<?xf32>, %z: memref<*xf32, "far">) {
  %0 = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 3>
  %1 = memref.memory_space_cast %z : memref<*xf32, "far"> to memref<*xf32>
  return
}

// -----

// CHECK: func.func @assumptions(
// CHECK-NEXT: %assume_align = memref.assume_alignment %arg0, 32 : memref<9xf32>
// CHECK-NEXT: %assume_align_0 = memref.assume_alignment %arg0, 1 {tag} : memref<9xf32>
// CHECK-NEXT: %0:2 = memref.distinct_objects %assume_align, %assume_align_0 {tag} : memref<9xf32>, memref<9xf32>
func.func @assumptions(%m: memref<9xf32>) {
  %0 = memref.assume_alignment %m, 32 : memref<9xf32>
  %1 = memref.assume_alignment %m, 1 {tag} : memref<9xf32>
  %2:2 = memref.distinct_objects %0, %1 {tag} : memref<9xf32>, memref<9xf32>
  return
}

// -----

// CHECK: func.func @queries(
// CHECK-NEXT: %dim = memref.dim %arg0, %arg2 : memref<3x?xf32>
// CHECK-NEXT: %dim_0 = memref.dim {tag} %arg1, %arg2 : memref<*xf32>
// CHECK-NEXT: %0 = memref.rank %arg1 : memref<*xf32>
// CHECK-NEXT: %intptr = memref.extract_aligned_pointer_as_index %arg1 : memref<*xf32> -> index {tag}
func.func @queries(%m: memref<3x?xf32>, %w: memref<*xf32>, %i: index) {
  %0 = memref.dim %m, %i : memref<3x?xf32>
  %1 = memref.dim {tag} %w, %i : memref<*xf32>
  %2 = memref.rank %w : memref<*xf32>
  %3 = memref.extract_aligned_pointer_as_index %w : memref<*xf32> -> index {tag}
  return
}

// -----

// CHECK: func.func @metadata(
// CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<3x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
// CHECK-NEXT: %base_buffer_0, %offset_1 = memref.extract_strided_metadata %base_buffer : memref<f32, 1> -> memref<f32, 1>, index {tag}
// CHECK-NEXT: %0 = arith.addi %sizes#1, %strides#0 : index
func.func @metadata(%m: memref<3x?xf32, 1>) {
  %0:6 = memref.extract_strided_metadata %m : memref<3x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  %1:2 = memref.extract_strided_metadata %0#0 : memref<f32, 1> -> memref<f32, 1>, index {tag}
  %2 = arith.addi %0#3, %0#4 : index
  return
}

// -----

// CHECK: func.func @metadata_of_vector(
// CHECK-NEXT: %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<3xf32> -> memref<f32>, index, index, index
func.func @metadata_of_vector(%m: memref<3xf32>) {
  %0:4 = memref.extract_strided_metadata %m : memref<3xf32> -> memref<f32>, index, index, index
  return
}

// -----

// CHECK: func.func @dma_trailing_comma(
// CHECK-NEXT: memref.dma_start %arg0[], %arg0[], %arg1, %arg0[] : memref<f32>, memref<f32>, memref<f32>
func.func @dma_trailing_comma(%m: memref<f32>, %i: index) {
  memref.dma_start %m[], %m[], %i, %m[], : memref<f32>, memref<f32>, memref<f32>
  return
}
