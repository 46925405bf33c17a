// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @subview(
// CHECK-NEXT: %subview = memref.subview %arg0[1, 2] [2, 3] [1, 2] : memref<6x9xf32> to memref<2x3xf32, strided<[9, 2], offset: 11>>
// CHECK-NEXT: %subview_0 = memref.subview %arg0[%arg1, 0] [%arg2, 3] [%arg1, 1] {tag} : memref<6x9xf32> to memref<?x3xf32, strided<[?, 1], offset: ?>>
// CHECK-NEXT: %subview_1 = memref.subview %arg0[0, 0] [2, 9] [1, 1] : memref<6x9xf32> to memref<2x9xf32>
func.func @subview(%m: memref<6x9xf32>, %i: index, %j: index) {
  %0 = memref.subview %m[1, 2] [2, 3] [1, 2] : memref<6x9xf32> to memref<2x3xf32, strided<[9, 2], offset: 11>>
  %1 = memref.subview %m[%i, 0] [%j, 3] [%i, 1] {tag} : memref<6x9xf32> to memref<?x3xf32, strided<[?, 1], offset: ?>>
  %2 = memref.subview %m[0, 0] [2, 9] [1, 1] : memref<6x9xf32> to memref<2x9xf32>
  return
}

// -----

// CHECK: func.func @reversed_subview(
// CHECK-NEXT: %subview = memref.subview %arg0[5] [6] [-1] : memref<6xf32> to memref<6xf32, strided<[-1], offset: 5>>
func.func @reversed_subview(%m: memref<6xf32>) {
  %0 = memref.subview %m[5] [6] [-1] : memref<6xf32> to memref<6xf32, strided<[-1], offset: 5>>
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1)[s0] -> ((d0 + 1) * 8 + d1 * s0)>
// CHECK: #map1 = affine_map<(d0, d1)[s0] -> (d0 * 8 + d1 * s0 + 16)>
// CHECK: func.func @subview_of_map(
// CHECK-NEXT: %subview = memref.subview %arg0[1, 0] [2, 2] [1, 1] : memref<4x4xf32, #map> to memref<2x2xf32, #map1>
func.func @subview_of_map(%m: memref<4x4xf32, affine_map<(d0, d1)[s0] -> ((d0 + 1) * 8 + d1 * s0)>>) {
  %0 = memref.subview %m[1, 0] [2, 2] [1, 1] : memref<4x4xf32, affine_map<(d0, d1)[s0] -> ((d0 + 1) * 8 + d1 * s0)>> to memref<2x2xf32, affine_map<(d0, d1)[s0] -> (d0 * 8 + d1 * s0 + 16)>>
  return
}

// -----

// CHECK: func.func @strides_choose_the_dropped_dimension(
// CHECK-NEXT: %subview = memref.subview %arg0[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<1x4xf32, strided<[12, 1]>>
// CHECK-NEXT: %subview_0 = memref.subview %arg0[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<1x4xf32, strided<[4, 1]>>
// CHECK-NEXT: %subview_1 = memref.subview %arg0[1, 1, 1] [1, 1, 1] [1, 1, 1] : memref<2x3x4xf32> to memref<f32, strided<[], offset: 17>>
func.func @strides_choose_the_dropped_dimension(%m: memref<2x3x4xf32>) {
  %0 = memref.subview %m[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<1x4xf32, strided<[12, 1]>>
  %1 = memref.subview %m[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<1x4xf32, strided<[4, 1]>>
  %2 = memref.subview %m[1, 1, 1] [1, 1, 1] [1, 1, 1] : memref<2x3x4xf32> to memref<f32, strided<[], offset: 17>>
  return
}

// -----

// CHECK: func.func @subview_of_empty(
// CHECK-NEXT: %subview = memref.subview %arg0[0, %arg1] [2, 0] [1, 1] : memref<2x0xf32> to memref<2x0xf32, strided<[?, 1], offset: ?>>
func.func @subview_of_empty(%m: memref<2x0xf32>, %i: index) {
  %0 = memref.subview %m[0, %i] [2, 0] [1, 1] : memref<2x0xf32> to memref<2x0xf32, strided<[?, 1], offset: ?>>
  return
}

// -----

// CHECK: func.func @reinterpret_cast(
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, 5], strides: [5, 1] : memref<*xf32> to memref<3x5xf32>
// CHECK-NEXT: %reinterpret_cast_0 = memref.reinterpret_cast %reinterpret_cast to offset: [%arg1], sizes: [%arg2, 2], strides: [4, %arg1] {tag} : memref<3x5xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK-NEXT: %reinterpret_cast_1 = memref.reinterpret_cast %reinterpret_cast to offset: [2], sizes: [], strides: [] : memref<3x5xf32> to memref<f32, strided<[], offset: 2>>
func.func @reinterpret_cast(%m: memref<*xf32>, %i: index, %j: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3, 5], strides: [5, 1] : memref<*xf32> to memref<3x5xf32>
  %1 = memref.reinterpret_cast %0 to offset: [%i], sizes: [%j, 2], strides: [4, %i] {tag} : memref<3x5xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %2 = memref.reinterpret_cast %0 to offset: [2], sizes: [], strides: [] : memref<3x5xf32> to memref<f32, strided<[], offset: 2>>
  return
}

// -----

// CHECK: func.func @view(
// CHECK-NEXT: %view = memref.view %arg0[%arg1][] : memref<96xi8> to memref<3x4xf32>
// CHECK-NEXT: %view_0 = memref.view %arg0[%arg1][%arg2, %arg1] {tag} : memref<96xi8> to memref<?x?xi16>
func.func @view(%m: memref<96xi8>, %i: index, %j: index) {
  %0 = memref.view %m[%i][] : memref<96xi8> to memref<3x4xf32>
  %1 = memref.view %m[%i][%j, %i] {tag} : memref<96xi8> to memref<?x?xi16>
  return
}

// -----

// CHECK: func.func @transpose(
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<3x5xf32> to memref<5x3xf32, strided<[1, 5]>>
// CHECK-NEXT: %transpose_0 = memref.transpose %transpose (d0, d1) -> (d1, d0) {tag} : memref<5x3xf32, strided<[1, 5]>> to memref<3x5xf32>
func.func @transpose(%m: memref<3x5xf32>) {
  %0 = memref.transpose %m (row, column) -> (column, row) : memref<3x5xf32> to memref<5x3xf32, strided<[1, 5]>>
  %1 = memref.transpose %0 (d0, d1) -> (d1, d0) {tag} : memref<5x3xf32, strided<[1, 5]>> to memref<3x5xf32>
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d1 * s0 + d0)>
// CHECK: func.func @dynamic_transpose(
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<?x?xf32> to memref<?x?xf32, #map>
func.func @dynamic_transpose(%m: memref<?x?xf32>) {
  %0 = memref.transpose %m (d0, d1) -> (d1, d0) : memref<?x?xf32> to memref<?x?xf32, affine_map<(d0, d1)[s0] -> (d1 * s0 + d0)>>
  return
}

// -----

// CHECK: func.func @collapse_shape(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1], [2]] : memref<2x?x4xf32> into memref<?x4xf32>
// CHECK-NEXT: %collapse_shape_0 = memref.collapse_shape %arg1 [] {tag} : memref<1x1xf32> into memref<f32>
func.func @collapse_shape(%m: memref<2x?x4xf32>, %z: memref<1x1xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x?x4xf32> into memref<?x4xf32>
  %1 = memref.collapse_shape %z [] {tag} : memref<1x1xf32> into memref<f32>
  return
}

// -----

// CHECK: func.func @collapse_strided(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2], [3]] : memref<2x1x3x4xf32, strided<[24, 99, 8, 1], offset: 5>> into memref<6x4xf32, strided<[8, 1], offset: 5>>
func.func @collapse_strided(%m: memref<2x1x3x4xf32, strided<[24, 99, 8, 1], offset: 5>>) {
  %0 = memref.collapse_shape %m [[0, 1, 2], [3]] : memref<2x1x3x4xf32, strided<[24, 99, 8, 1], offset: 5>> into memref<6x4xf32, strided<[8, 1], offset: 5>>
  return
}

// -----

// CHECK: func.func @collapse_maybe_unit(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<2x?xf32, strided<[?, 2]>> into memref<?xf32, strided<[?]>>
func.func @collapse_maybe_unit(%m: memref<2x?xf32, strided<[?, 2]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32, strided<[?, 2]>> into memref<?xf32, strided<[?]>>
  return
}

// -----

// CHECK: func.func @expand_shape(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [%arg2, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
// CHECK-NEXT: %expand_shape_0 = memref.expand_shape %arg1 [] output_shape [1, 1] {tag} : memref<f32> into memref<1x1xf32>
func.func @expand_shape(%m: memref<?x4xf32>, %z: memref<f32>, %i: index) {
  %0 = memref.expand_shape %m [[0, 1], [2]] output_shape [%i, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
  %1 = memref.expand_shape %z [] output_shape [1, 1] {tag} : memref<f32> into memref<1x1xf32>
  return
}

// -----

// CHECK: func.func @expand_strided(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [%arg1, %arg2, 3] : memref<?xf32, strided<[2], offset: 1>> into memref<?x?x3xf32, strided<[?, 6, 2], offset: 1>>
func.func @expand_strided(%m: memref<?xf32, strided<[2], offset: 1>>, %i: index, %j: index) {
  %0 = memref.expand_shape %m [[0, 1, 2]] output_shape [%i, %j, 3] : memref<?xf32, strided<[2], offset: 1>> into memref<?x?x3xf32, strided<[?, 6, 2], offset: 1>>
  return
}

// -----

// CHECK: func.func @unit_stride_is_the_identity(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32>
func.func @unit_stride_is_the_identity(%m: memref<6xf32, strided<[1]>>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32>
  return
}

// -----

// CHECK: func.func @reshape(
// CHECK-NEXT: %reshape = memref.reshape %arg0(%arg1) : (memref<3x4xf32>, memref<3xindex>) -> memref<2x?x3xf32>
// CHECK-NEXT: %reshape_0 = memref.reshape %arg0(%arg1) {tag} : (memref<3x4xf32>, memref<3xindex>) -> memref<*xf32>
func.func @reshape(%m: memref<3x4xf32>, %w: memref<3xindex>) {
  %0 = memref.reshape %m(%w) : (memref<3x4xf32>, memref<3xindex>) -> memref<2x?x3xf32>
  %1 = memref.reshape %m(%w) {tag} : (memref<3x4xf32>, memref<3xindex>) -> memref<*xf32>
  return
}

// -----

// CHECK: #map = affine_map<(d0)[s0] -> ((d0 + 1) * s0)>
// CHECK: func.func @symbolic_factor(
// CHECK-NEXT: %subview = memref.subview %arg0[0] [2] [1] : memref<4xf32, #map> to memref<2xf32, strided<[?], offset: ?>>
func.func @symbolic_factor(%m: memref<4xf32, affine_map<(d0)[s0] -> ((d0 + 1) * s0)>>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32, affine_map<(d0)[s0] -> ((d0 + 1) * s0)>> to memref<2xf32, strided<[?], offset: ?>>
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0 * 2 + 4)>
// CHECK: func.func @exact_division(
// CHECK-NEXT: %subview = memref.subview %arg0[0] [2] [1] : memref<4xf32, #map> to memref<2xf32, strided<[2], offset: 4>>
func.func @exact_division(%m: memref<4xf32, affine_map<(d0) -> ((d0 * 4 + 8) floordiv 2)>>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32, affine_map<(d0) -> ((d0 * 4 + 8) floordiv 2)>> to memref<2xf32, strided<[2], offset: 4>>
  return
}
