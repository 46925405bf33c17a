// RUN: padopt %s --split-input-file | FileCheck %s
// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Contractions. Every loop has a size of its own, so that a wrong map can't verify.

// CHECK-LABEL: @matmul(
// CHECK-NEXT: %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
// CHECK-NEXT: return
// GENERIC: #map = affine_map<(d0, d1, d2) -> (d0, d2)>
// GENERIC: #map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
// GENERIC: #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
// GENERIC: sym_name = "matmul"
// GENERIC: "arith.extsi"(%arg3)
// GENERIC: "arith.extsi"(%arg4)
// GENERIC: "arith.muli"(%1, %2)
// GENERIC: "arith.addi"(%arg5, %3)
func.func @matmul(%a: tensor<2x4xi8>, %b: tensor<4x3xi8>, %c: tensor<2x3xi32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xi8>, tensor<4x3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1, d2) -> (d2, d0)>
// CHECK: #map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK: #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK: @matmul_transposed(
// CHECK-NEXT: linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : memref<4x2xi8>, memref<3x4xi8>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @matmul_transposed(%a: memref<4x2xi8>, %b: memref<3x4xi8>, %c: memref<2x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : memref<4x2xi8>, memref<3x4xi8>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1, d2) -> (d2)>
// CHECK: #map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK: #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK: @matmul_broadcast(
// CHECK-NEXT: linalg.matmul indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg1 : memref<4xf32>, memref<4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @matmul_broadcast(%a: memref<4xf32>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4xf32>, memref<4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @matmul_default_maps(
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg1 : memref<2x4xf32>, memref<4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @matmul_default_maps(%a: memref<2x4xf32>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<2x4xf32>, memref<4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @batch_matmul(
// CHECK-NEXT: linalg.batch_matmul ins(%arg0, %arg1 : memref<5x2x4xf32>, memref<5x4x3xf32>) outs(%arg2 : memref<5x2x3xf32>)
// CHECK-NEXT: return
func.func @batch_matmul(%a: memref<5x2x4xf32>, %b: memref<5x4x3xf32>, %c: memref<5x2x3xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<5x2x4xf32>, memref<5x4x3xf32>) outs(%c : memref<5x2x3xf32>)
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
// CHECK: #map1 = affine_map<(d0, d1, d2, d3) -> (d0, d3)>
// CHECK: #map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
// CHECK: @batch_matmul_broadcast(
// CHECK-NEXT: linalg.batch_matmul indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg1 : memref<2x4xf32>, memref<5x4xf32>) outs(%arg2 : memref<5x2x3xf32>)
// CHECK-NEXT: return
func.func @batch_matmul_broadcast(%a: memref<2x4xf32>, %b: memref<5x4xf32>, %c: memref<5x2x3xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<2x4xf32>, memref<5x4xf32>) outs(%c : memref<5x2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @batch_reduce_matmul(
// CHECK-NEXT: linalg.batch_reduce_matmul ins(%arg0, %arg1 : memref<5x2x4xf32>, memref<5x4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @batch_reduce_matmul(%a: memref<5x2x4xf32>, %b: memref<5x4x3xf32>, %c: memref<2x3xf32>) {
  linalg.batch_reduce_matmul ins(%a, %b : memref<5x2x4xf32>, memref<5x4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>
// CHECK: #map1 = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
// CHECK: #map2 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
// CHECK: @batch_reduce_matmul_transposed(
// CHECK-NEXT: linalg.batch_reduce_matmul indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg1 : memref<5x4x2xf32>, memref<4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @batch_reduce_matmul_transposed(%a: memref<5x4x2xf32>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (m, n)>] ins(%a, %b : memref<5x4x2xf32>, memref<4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1, d2) -> (d2, d0, d1)>
// CHECK: #map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK: #map2 = affine_map<(d0, d1, d2) -> (d0)>
// CHECK: @contract(
// CHECK-NEXT: %0 = linalg.contract indexing_maps = [#map, #map1, #map2] {tag} ins(%arg0, %arg1 : tensor<5x2x4xf16>, tensor<4x5xf16>) outs(%arg2 : tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: return
func.func @contract(%a: tensor<5x2x4xf16>, %b: tensor<4x5xf16>, %c: tensor<2xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(i, k, l) -> (l, i, k)>, affine_map<(i, k, l) -> (k, l)>, affine_map<(i, k, l) -> (i)>] {tag} ins(%a, %b : tensor<5x2x4xf16>, tensor<4x5xf16>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// CHECK-LABEL: @from_generic_form(
// CHECK-NEXT: linalg.matmul ins(%arg0, %arg1 : memref<2x4xf16>, memref<4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @from_generic_form(%a: memref<2x4xf16>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  "linalg.matmul"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f16, %y: f32, %sum: f32):
    %wide = arith.extf %x : f16 to f32
    %product = arith.mulf %y, %wide : f32
    %next = arith.addf %product, %sum : f32
    linalg.yield %next : f32
  }) : (memref<2x4xf16>, memref<4x3xf32>, memref<2x3xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: @dot(
// CHECK-NEXT: linalg.dot ins(%arg0, %arg1 : memref<2xf32>, memref<2xf32>) outs(%arg2 : memref<f32>)
// CHECK-NEXT: return
func.func @dot(%a: memref<2xf32>, %b: memref<2xf32>, %c: memref<f32>) {
  linalg.dot ins(%a, %b : memref<2xf32>, memref<2xf32>) outs(%c : memref<f32>)
  return
}

// -----

// CHECK-LABEL: @matvec(
// CHECK-NEXT: linalg.matvec ins(%arg0, %arg1 : memref<2x3xf32>, memref<3xf32>) outs(%arg2 : memref<2xf32>)
// CHECK-NEXT: return
func.func @matvec(%a: memref<2x3xf32>, %b: memref<3xf32>, %c: memref<2xf32>) {
  linalg.matvec ins(%a, %b : memref<2x3xf32>, memref<3xf32>) outs(%c : memref<2xf32>)
  return
}

// -----

// CHECK-LABEL: @vecmat(
// CHECK-NEXT: linalg.vecmat ins(%arg0, %arg1 : memref<3xf32>, memref<3x2xf32>) outs(%arg2 : memref<2xf32>)
// CHECK-NEXT: return
func.func @vecmat(%a: memref<3xf32>, %b: memref<3x2xf32>, %c: memref<2xf32>) {
  linalg.vecmat ins(%a, %b : memref<3xf32>, memref<3x2xf32>) outs(%c : memref<2xf32>)
  return
}

// -----

// CHECK-LABEL: @batch_matvec(
// CHECK-NEXT: linalg.batch_matvec ins(%arg0, %arg1 : memref<2x3x4xf32>, memref<2x4xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @batch_matvec(%a: memref<2x3x4xf32>, %b: memref<2x4xf32>, %c: memref<2x3xf32>) {
  linalg.batch_matvec ins(%a, %b : memref<2x3x4xf32>, memref<2x4xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @batch_vecmat(
// CHECK-NEXT: linalg.batch_vecmat ins(%arg0, %arg1 : memref<2x4xf32>, memref<2x4x3xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @batch_vecmat(%a: memref<2x4xf32>, %b: memref<2x4x3xf32>, %c: memref<2x3xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x4xf32>, memref<2x4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @mmt4d(
// CHECK-NEXT: linalg.mmt4d ins(%arg0, %arg1 : memref<2x4x5x7xf32>, memref<3x4x6x7xf32>) outs(%arg2 : memref<2x3x5x6xf32>)
// CHECK-NEXT: return
func.func @mmt4d(%a: memref<2x4x5x7xf32>, %b: memref<3x4x6x7xf32>, %c: memref<2x3x5x6xf32>) {
  linalg.mmt4d ins(%a, %b : memref<2x4x5x7xf32>, memref<3x4x6x7xf32>) outs(%c : memref<2x3x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @batch_mmt4d(
// CHECK-NEXT: linalg.batch_mmt4d ins(%arg0, %arg1 : memref<2x3x5x6x8xf32>, memref<2x4x5x7x8xf32>) outs(%arg2 : memref<2x3x4x6x7xf32>)
// CHECK-NEXT: return
func.func @batch_mmt4d(%a: memref<2x3x5x6x8xf32>, %b: memref<2x4x5x7x8xf32>, %c: memref<2x3x4x6x7xf32>) {
  linalg.batch_mmt4d ins(%a, %b : memref<2x3x5x6x8xf32>, memref<2x4x5x7x8xf32>) outs(%c : memref<2x3x4x6x7xf32>)
  return
}

// -----

// CHECK-LABEL: @quantized_matmul(
// CHECK-NEXT: linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<2x4xi8>, memref<4x3xi8>, i32, i32) outs(%arg4 : memref<2x3xi32>)
// CHECK-NEXT: return
func.func @quantized_matmul(%a: memref<2x4xi8>, %b: memref<4x3xi8>, %c: i32, %d: i32, %e: memref<2x3xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : memref<2x4xi8>, memref<4x3xi8>, i32, i32) outs(%e : memref<2x3xi32>)
  return
}

// -----

// CHECK-LABEL: @quantized_batch_matmul(
// CHECK-NEXT: linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<2x3x5xi8>, memref<2x5x4xi8>, i32, i32) outs(%arg4 : memref<2x3x4xi32>)
// CHECK-NEXT: return
func.func @quantized_batch_matmul(%a: memref<2x3x5xi8>, %b: memref<2x5x4xi8>, %c: i32, %d: i32, %e: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %c, %d : memref<2x3x5xi8>, memref<2x5x4xi8>, i32, i32) outs(%e : memref<2x3x4xi32>)
  return
}
