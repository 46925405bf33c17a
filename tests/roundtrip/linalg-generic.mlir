// RUN: padopt %s --split-input-file | FileCheck %s
// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// `linalg.generic`, `linalg.yield` and `linalg.index`.

// CHECK: #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK: #map1 = affine_map<(d0, d1) -> ()>
// CHECK: #map2 = affine_map<(d0, d1) -> (d0)>
// CHECK: @on_tensors(
// CHECK-NEXT: %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : tensor<4x?xf32>, f32) outs(%arg2 : tensor<4xf32>) {
// CHECK-NEXT: ^bb0(%in: f32, %in_0: f32, %out: f32):
// CHECK-NEXT: %1 = arith.mulf %in, %in_0 : f32
// CHECK-NEXT: %2 = arith.addf %out, %1 : f32
// CHECK-NEXT: linalg.yield %2 : f32
// CHECK-NEXT: } -> tensor<4xf32>
// CHECK-NEXT: return
func.func @on_tensors(%a: tensor<4x?xf32>, %b: f32, %c: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a, %b : tensor<4x?xf32>, f32) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %scale: f32, %sum: f32):
    %scaled = arith.mulf %x, %scale : f32
    %next = arith.addf %sum, %scaled : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (-d0 + 3)>
// CHECK: #map1 = affine_map<(d0) -> (d0)>
// CHECK: @two_results(
// CHECK-NEXT: %0:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xf32>) outs(%arg1, %arg2 : tensor<4xf32>, tensor<4xindex>) {
// CHECK-NEXT: ^bb0(%in: f32, %out: f32, %out_0: index):
// CHECK-NEXT: %1 = linalg.index 0 {tag} : index
// CHECK-NEXT: linalg.yield %in, %1 {tag} : f32, index
// CHECK-NEXT: } -> (tensor<4xf32>, tensor<4xindex>)
// CHECK-NEXT: return
func.func @two_results(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xindex>) {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b, %c : tensor<4xf32>, tensor<4xindex>) {
  ^bb0(%x: f32, %y: f32, %z: index):
    %i = linalg.index 0 {tag} : index
    linalg.yield %x, %i {tag} : f32, index
  } -> (tensor<4xf32>, tensor<4xindex>)
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK: @every_attribute(
// CHECK-NEXT: linalg.generic {doc = "zeroes", indexing_maps = [#map], iterator_types = ["parallel"], library_call = "clear"} outs(%arg0 : memref<4xf32, strided<[2]>>) attrs =  {first, second = 2 : i64} {
// CHECK-NEXT: ^bb0(%out: f32):
// CHECK-NEXT: linalg.yield %out : f32
// CHECK-NEXT: }
// CHECK-NEXT: return
// GENERIC: #map = affine_map<(d0) -> (d0)>
// GENERIC: sym_name = "every_attribute"
// GENERIC: <{doc = "zeroes", indexing_maps = [#map], iterator_types = [#linalg.iterator_type<parallel>], library_call = "clear", operandSegmentSizes = array<i32: 0, 1>}>
func.func @every_attribute(%a: memref<4xf32, strided<[2]>>) {
  linalg.generic {library_call = "clear", doc = "zeroes", first, iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>]} outs(%a : memref<4xf32, strided<[2]>>) attrs = {second = 2} {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

// CHECK: #map = affine_map<(d0) -> ()>
// CHECK: #map1 = affine_map<(d0) -> (d0)>
// CHECK: @vector_input(
// CHECK-NEXT: linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} ins(%arg0 : vector<2xf32>) outs(%arg1 : memref<4xvector<2xf32>>) {
// CHECK-NEXT: ^bb0(%in: vector<2xf32>, %out: vector<2xf32>):
// CHECK-NEXT: linalg.yield %in : vector<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @vector_input(%a: vector<2xf32>, %b: memref<4xvector<2xf32>>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : vector<2xf32>) outs(%b : memref<4xvector<2xf32>>) {
  ^bb0(%x: vector<2xf32>, %y: vector<2xf32>):
    linalg.yield %x : vector<2xf32>
  }
  return
}

// -----

// CHECK: #map = affine_map<() -> ()>
// CHECK: @no_output(
// CHECK-NEXT: linalg.generic {indexing_maps = [#map], iterator_types = []} ins(%arg0 : memref<f32>) {
// CHECK-NEXT: ^bb0(%in: f32):
// CHECK-NEXT: linalg.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @no_output(%a: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} ins(%a : memref<f32>) {
  ^bb0(%x: f32):
    linalg.yield
  }
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1) -> (d0 * 2 + d1)>
// CHECK: #map1 = affine_map<(d0, d1) -> (d1)>
// CHECK: #map2 = affine_map<(d0, d1) -> (d0)>
// CHECK: @window(
// CHECK-NEXT: linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : memref<9xi8>, memref<3xi8>) outs(%arg2 : memref<4xi8>) {
// CHECK-NEXT: ^bb0(%in: i8, %in_0: i8, %out: i8):
// CHECK-NEXT: linalg.yield %in : i8
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @window(%a: memref<9xi8>, %b: memref<3xi8>, %c: memref<4xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i * 2 + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i floordiv 1)>], iterator_types = ["parallel", "reduction"]} ins(%a, %b : memref<9xi8>, memref<3xi8>) outs(%c : memref<4xi8>) {
  ^bb0(%x: i8, %y: i8, %z: i8):
    linalg.yield %x : i8
  }
  return
}

// -----

// CHECK-LABEL: @enums(
// CHECK-NEXT: linalg.copy {a = #linalg.unary_fn<tanh>, b = #linalg.binary_fn<powf>, c = #linalg.ternary_fn<select>, d = #linalg.iterator_type<parallel>} ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @enums(%a: memref<4xf32>) {
  linalg.copy {a = #linalg.unary_fn<tanh>, b = #linalg.binary_fn<powf>, c = #linalg.ternary_fn<select>, d = #linalg.iterator_type<"parallel">} ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
