// RUN: padopt %s --split-input-file | FileCheck %s
// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Map, reduce, transpose, broadcast, pack, softmax and the Winograd transforms.

// CHECK-LABEL: @map_short(
// CHECK-NEXT: %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>) {tag}
// CHECK-NEXT: return
func.func @map_short(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) {tag}
  return
}

// -----

// CHECK-LABEL: @map_shortened(
// CHECK-NEXT: linalg.map { arith.muli {overflowFlags = #arith.overflow<none>} } ins(%arg0, %arg1 : memref<4xi8>, memref<4xi8>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: return
func.func @map_shortened(%a: memref<4xi8>, %b: memref<4xi8>) {
  linalg.map ins(%a, %b : memref<4xi8>, memref<4xi8>) outs(%a : memref<4xi8>) (%x: i8, %y: i8, %z: i8) {
    %0 = arith.muli %x, %y : i8
    linalg.yield %0 : i8
  }
  return
}

// -----

// CHECK-LABEL: @map_long(
// CHECK-NEXT: %mapped = linalg.map ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg0 : tensor<4xf32>) {tag}
// CHECK-NEXT: (%in: f32, %in_0: f32, %init: f32) {
// CHECK-NEXT: %0 = arith.subf %in_0, %in : f32
// CHECK-NEXT: linalg.yield %0 : f32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @map_long(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.map ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) {tag} (%x: f32, %y: f32, %z: f32) {
    %difference = arith.subf %y, %x : f32
    linalg.yield %difference : f32
  }
  return
}

// -----

// CHECK-LABEL: @map_without_inputs(
// CHECK-NEXT: %mapped = linalg.map outs(%arg0 : tensor<4xindex>)
// CHECK-NEXT: (%init: index) {
// CHECK-NEXT: %0 = linalg.index 0 : index
// CHECK-NEXT: linalg.yield %0 : index
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @map_without_inputs(%a: tensor<4xindex>) {
  %0 = linalg.map outs(%a : tensor<4xindex>) (%x: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// -----

// CHECK-LABEL: @reduce_short(
// CHECK-NEXT: %reduced = linalg.reduce { arith.maximumf } ins(%arg0 : tensor<2x3x4xf32>) outs(%arg1 : tensor<3xf32>) dimensions = [0, 2]  {tag}
// CHECK-NEXT: return
// GENERIC: sym_name = "reduce_short"
// GENERIC: "arith.maximumf"(%arg3, %arg2)
func.func @reduce_short(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>) {
  %0 = linalg.reduce { arith.maximumf } ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3xf32>) dimensions = [0, 2] {tag}
  return
}

// -----

// CHECK-LABEL: @reduce_long(
// CHECK-NEXT: linalg.reduce ins(%arg0 : memref<2x3xf32>) outs(%arg1 : memref<2xf32>) dimensions = [1]
// CHECK-NEXT: (%in: f32, %init: f32) {
// CHECK-NEXT: %0 = arith.addf %in, %init : f32
// CHECK-NEXT: linalg.yield %0 : f32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @reduce_long(%a: memref<2x3xf32>, %b: memref<2xf32>) {
  linalg.reduce ins(%a : memref<2x3xf32>) outs(%b : memref<2xf32>) dimensions = [1] (%x: f32, %sum: f32) {
    %0 = arith.addf %x, %sum : f32
    linalg.yield %0 : f32
  }
  return
}

// -----

// CHECK-LABEL: @reduce_two(
// CHECK-NEXT: %reduced:2 = linalg.reduce ins(%arg0, %arg1 : tensor<?xf32>, tensor<?xi8>) outs(%arg2, %arg3 : tensor<f32>, tensor<i8>) dimensions = [0]  {tag}
// CHECK-NEXT: (%in: f32, %in_0: i8, %init: f32, %init_1: i8) {
// CHECK-NEXT: linalg.yield %in, %init_1 : f32, i8
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @reduce_two(%a: tensor<?xf32>, %b: tensor<?xi8>, %c: tensor<f32>, %d: tensor<i8>) {
  %0:2 = linalg.reduce ins(%a, %b : tensor<?xf32>, tensor<?xi8>) outs(%c, %d : tensor<f32>, tensor<i8>) dimensions = [0] {tag} (%x: f32, %y: i8, %u: f32, %v: i8) {
    linalg.yield %x, %v : f32, i8
  }
  return
}

// -----

// CHECK-LABEL: @transpose(
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg1 : tensor<3x4x2xf32>) permutation = [1, 2, 0]  {tag}
// CHECK-NEXT: return
func.func @transpose(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0] {tag}
  return
}

// -----

// CHECK-LABEL: @transpose_buffer(
// CHECK-NEXT: linalg.transpose ins(%arg0 : memref<2x?xf32>) outs(%arg1 : memref<?x2xf32>) permutation = [1, 0]
// CHECK-NEXT: return
func.func @transpose_buffer(%a: memref<2x?xf32>, %b: memref<?x2xf32>) {
  linalg.transpose ins(%a : memref<2x?xf32>) outs(%b : memref<?x2xf32>) permutation = [1, 0]
  return
}

// -----

// CHECK-LABEL: @broadcast(
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg0 : tensor<3xf32>) outs(%arg1 : tensor<2x3x?xf32>) dimensions = [2, 0]  {tag}
// CHECK-NEXT: return
func.func @broadcast(%a: tensor<3xf32>, %b: tensor<2x3x?xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<2x3x?xf32>) dimensions = [2, 0] {tag}
  return
}

// -----

// CHECK-LABEL: @pack(
// CHECK-NEXT: %pack = linalg.pack %arg0 inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %arg1 : tensor<8x6xf32> -> tensor<4x2x3x2xf32>
// CHECK-NEXT: return
func.func @pack(%a: tensor<8x6xf32>, %b: tensor<4x2x3x2xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %b : tensor<8x6xf32> -> tensor<4x2x3x2xf32>
  return
}

// -----

// CHECK-LABEL: @pack_padded(
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg1 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg3 {tag} : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
// CHECK-NEXT: return
// GENERIC: sym_name = "pack_padded"
// GENERIC: <{inner_dims_pos = array<i64: 0, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 1>, outer_dims_perm = array<i64: 1, 0>, static_inner_tiles = array<i64: 4, -9223372036854775808>}>
func.func @pack_padded(%a: tensor<7x6xf32>, %b: f32, %c: index, %d: tensor<?x2x4x?xf32>) {
  %0 = linalg.pack %a padding_value(%b : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %c] into %d {tag} : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
  return
}

// -----

// CHECK-LABEL: @unpack(
// CHECK-NEXT: %unpack = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg1] into %arg2 {tag} : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
// CHECK-NEXT: return
func.func @unpack(%a: tensor<?x2x4x?xf32>, %b: index, %c: tensor<7x6xf32>) {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %b] into %c {tag} : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
  return
}

// -----

// CHECK-LABEL: @softmax(
// CHECK-NEXT: %0 = linalg.softmax {tag} dimension(1) ins(%arg0 : tensor<2x?xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return
func.func @softmax(%a: tensor<2x?xf32>, %b: tensor<2x3xf32>) {
  %0 = linalg.softmax {tag} dimension(1) ins(%a : tensor<2x?xf32>) outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// CHECK-LABEL: @softmax_buffer(
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg0 : memref<2xf32>) outs(%arg0 : memref<2xf32>)
// CHECK-NEXT: return
func.func @softmax_buffer(%a: memref<2xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  return
}

// -----

// CHECK-LABEL: @winograd_filter(
// CHECK-NEXT: %0 = linalg.winograd_filter_transform {tag} fmr(F_4_3) ins(%arg0 : tensor<2x3x1x5xf32>) outs(%arg1 : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
// CHECK-NEXT: return
func.func @winograd_filter(%a: tensor<2x3x1x5xf32>, %b: tensor<6x1x5x2xf32>) {
  %0 = linalg.winograd_filter_transform {tag} fmr(F_4_3) ins(%a : tensor<2x3x1x5xf32>) outs(%b : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  return
}

// -----

// CHECK-LABEL: @winograd_input(
// CHECK-NEXT: %0 = linalg.winograd_input_transform fmr(F_2_5) ins(%arg0 : tensor<2x10x?x5xf32>) outs(%arg1 : tensor<6x6x3x?x2x5xf32>) -> tensor<6x6x3x?x2x5xf32>
// CHECK-NEXT: return
func.func @winograd_input(%a: tensor<2x10x?x5xf32>, %b: tensor<6x6x3x?x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr("F_2_5") ins(%a : tensor<2x10x?x5xf32>) outs(%b : tensor<6x6x3x?x2x5xf32>) -> tensor<6x6x3x?x2x5xf32>
  return
}

// -----

// CHECK-LABEL: @winograd_input_one_way(
// CHECK-NEXT: %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%arg0 : tensor<2x6x7x5xf32>) outs(%arg1 : tensor<4x1x2x7x2x5xf32>) -> tensor<4x1x2x7x2x5xf32>
// CHECK-NEXT: return
func.func @winograd_input_one_way(%a: tensor<2x6x7x5xf32>, %b: tensor<4x1x2x7x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%a : tensor<2x6x7x5xf32>) outs(%b : tensor<4x1x2x7x2x5xf32>) -> tensor<4x1x2x7x2x5xf32>
  return
}

// -----

// CHECK-LABEL: @winograd_output(
// CHECK-NEXT: %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%arg0 : tensor<4x1x3x7x2x5xf32>) outs(%arg1 : tensor<2x6x7x5xf32>) -> tensor<2x6x7x5xf32>
// CHECK-NEXT: return
func.func @winograd_output(%a: tensor<4x1x3x7x2x5xf32>, %b: tensor<2x6x7x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<4x1x3x7x2x5xf32>) outs(%b : tensor<2x6x7x5xf32>) -> tensor<2x6x7x5xf32>
  return
}
