// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Named elementwise ops, and the bodies that their names stand for.

// CHECK-LABEL: @unary(
// CHECK-NEXT: linalg.abs ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.ceil ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.erf ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.floor ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.log ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.negf ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.round ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.rsqrt ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.sqrt ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.square ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.tanh ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @unary(%a: memref<4xf32>) {
  linalg.abs ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.ceil ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.erf ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.exp ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.floor ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.log ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.negf ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.round ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.rsqrt ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.sqrt ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.square ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.tanh ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

// CHECK-LABEL: @binary(
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.div ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.max ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.min ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.mul ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.powf ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: linalg.sub ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @binary(%a: memref<4xf32>) {
  linalg.add ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.div ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.max ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.min ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.mul ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.powf ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.sub ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

// CHECK-LABEL: @integer_bodies(
// CHECK-NEXT: linalg.div ins(%arg0, %arg0 : memref<4xi8>, memref<4xi8>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: linalg.div_unsigned ins(%arg0, %arg0 : memref<4xi8>, memref<4xi8>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: linalg.min ins(%arg0, %arg0 : memref<4xi8>, memref<4xi8>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: return
// GENERIC: sym_name = "integer_bodies"
// GENERIC: "arith.divsi"(%arg7, %arg8)
// GENERIC: "arith.divui"(%arg4, %arg5)
// GENERIC: "arith.minsi"(%arg1, %arg2)
func.func @integer_bodies(%a: memref<4xi8>) {
  linalg.div ins(%a, %a : memref<4xi8>, memref<4xi8>) outs(%a : memref<4xi8>)
  linalg.div_unsigned ins(%a, %a : memref<4xi8>, memref<4xi8>) outs(%a : memref<4xi8>)
  linalg.min ins(%a, %a : memref<4xi8>, memref<4xi8>) outs(%a : memref<4xi8>)
  return
}

// -----

// CHECK-LABEL: @boolean_bodies(
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : memref<4xi1>, memref<4xi1>) outs(%arg0 : memref<4xi1>)
// CHECK-NEXT: linalg.mul ins(%arg0, %arg0 : memref<4xi1>, memref<4xi1>) outs(%arg0 : memref<4xi1>)
// CHECK-NEXT: return
// GENERIC: sym_name = "boolean_bodies"
// GENERIC: "arith.ori"(%arg4, %arg5)
// GENERIC: "arith.andi"(%arg1, %arg2)
func.func @boolean_bodies(%a: memref<4xi1>) {
  linalg.add ins(%a, %a : memref<4xi1>, memref<4xi1>) outs(%a : memref<4xi1>)
  linalg.mul ins(%a, %a : memref<4xi1>, memref<4xi1>) outs(%a : memref<4xi1>)
  return
}

// -----

// CHECK-LABEL: @complex_body(
// CHECK-NEXT: linalg.sub ins(%arg0, %arg1 : memref<4xcomplex<f32>>, complex<f32>) outs(%arg0 : memref<4xcomplex<f32>>)
// CHECK-NEXT: return
// GENERIC: sym_name = "complex_body"
// GENERIC: "complex.sub"(%arg2, %arg3)
func.func @complex_body(%a: memref<4xcomplex<f32>>, %b: complex<f32>) {
  linalg.sub ins(%a, %b : memref<4xcomplex<f32>>, complex<f32>) outs(%a : memref<4xcomplex<f32>>)
  return
}

// -----

// CHECK-LABEL: @reciprocal_body(
// CHECK-NEXT: linalg.reciprocal ins(%arg0 : memref<4xf16>) outs(%arg0 : memref<4xf16>)
// CHECK-NEXT: return
// GENERIC: sym_name = "reciprocal_body"
// GENERIC: "arith.constant"()
// GENERIC: "arith.divf"(%0, %arg1)
func.func @reciprocal_body(%a: memref<4xf16>) {
  linalg.reciprocal ins(%a : memref<4xf16>) outs(%a : memref<4xf16>)
  return
}

// -----

// CHECK-LABEL: @select(
// CHECK-NEXT: %0 = linalg.select ins(%arg0, %arg1, %arg2 : tensor<4xi1>, tensor<4xf32>, f32) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return
func.func @select(%a: tensor<4xi1>, %b: tensor<4xf32>, %c: f32) {
  %0 = linalg.select ins(%a, %b, %c : tensor<4xi1>, tensor<4xf32>, f32) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// CHECK-LABEL: @fill(
// CHECK-NEXT: %0 = linalg.fill {after, before} ins(%arg0 : f32) outs(%arg1 : tensor<?x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return
func.func @fill(%a: f32, %b: tensor<?x2xf32>) {
  %0 = linalg.fill {before} ins(%a : f32) outs(%b : tensor<?x2xf32>) {after} -> tensor<?x2xf32>
  return
}

// -----

// CHECK-LABEL: @conversions(
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<4xi8>) outs(%arg1 : memref<4xi32>)
// CHECK-NEXT: linalg.copy ins(%arg1 : memref<4xi32>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<4xi8>) outs(%arg2 : memref<4xf32>)
// CHECK-NEXT: linalg.copy ins(%arg2 : memref<4xf32>) outs(%arg0 : memref<4xi8>)
// CHECK-NEXT: linalg.copy ins(%arg2 : memref<4xf32>) outs(%arg3 : memref<4xf64>)
// CHECK-NEXT: linalg.copy ins(%arg4 : memref<4xindex>) outs(%arg1 : memref<4xi32>)
// CHECK-NEXT: return
// GENERIC: sym_name = "conversions"
// GENERIC: "arith.extsi"(%arg15)
// GENERIC: "arith.trunci"(%arg13)
// GENERIC: "arith.uitofp"(%arg11)
// GENERIC: "arith.fptosi"(%arg9)
// GENERIC: "arith.extf"(%arg7)
// GENERIC: "arith.index_cast"(%arg5)
func.func @conversions(%a: memref<4xi8>, %b: memref<4xi32>, %c: memref<4xf32>, %d: memref<4xf64>, %e: memref<4xindex>) {
  linalg.copy ins(%a : memref<4xi8>) outs(%b : memref<4xi32>)
  linalg.copy ins(%b : memref<4xi32>) outs(%a : memref<4xi8>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<4xi8>) outs(%c : memref<4xf32>)
  linalg.copy ins(%c : memref<4xf32>) outs(%a : memref<4xi8>)
  linalg.copy ins(%c : memref<4xf32>) outs(%d : memref<4xf64>)
  linalg.copy ins(%e : memref<4xindex>) outs(%b : memref<4xi32>)
  return
}

// -----

// CHECK-LABEL: @complex_conversions(
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<4xi8>) outs(%arg1 : memref<4xcomplex<f32>>)
// CHECK-NEXT: linalg.copy ins(%arg1 : memref<4xcomplex<f32>>) outs(%arg2 : memref<4xcomplex<f64>>)
// CHECK-NEXT: return
// GENERIC: sym_name = "complex_conversions"
// GENERIC: "arith.sitofp"(%arg5)
// GENERIC: "arith.constant"()
// GENERIC: "complex.create"(%5, %6)
// GENERIC: "complex.re"(%arg3)
// GENERIC: "complex.im"(%arg3)
// GENERIC: "arith.extf"(%0)
// GENERIC: "arith.extf"(%1)
// GENERIC: "complex.create"(%2, %3)
func.func @complex_conversions(%a: memref<4xi8>, %b: memref<4xcomplex<f32>>, %c: memref<4xcomplex<f64>>) {
  linalg.copy ins(%a : memref<4xi8>) outs(%b : memref<4xcomplex<f32>>)
  linalg.copy ins(%b : memref<4xcomplex<f32>>) outs(%c : memref<4xcomplex<f64>>)
  return
}

// -----

// CHECK-LABEL: @properties(
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @properties(%a: memref<4xf32>) {
  linalg.copy <{cast = #linalg.type_fn<cast_signed>}> ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

// CHECK-LABEL: @random(
// CHECK-NEXT: %0 = linalg.fill_rng_2d ins(%arg0, %arg1, %arg2 : f64, f64, i32) outs(%arg3 : tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return
func.func @random(%a: f64, %b: f64, %c: i32, %d: tensor<2x3xf32>) {
  %0 = linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%d : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

// CHECK-LABEL: @by_kind(
// CHECK-NEXT: %0 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%arg0, %arg1 : tensor<4xi8>, tensor<4xi8>) outs(%arg0 : tensor<4xi8>) -> tensor<4xi8>
// CHECK-NEXT: return
func.func @by_kind(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  %0 = linalg.elementwise kind = #linalg.elementwise_kind<max_unsigned> ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%a : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----

// CHECK: #map = affine_map<(d0, d1) -> (d1)>
// CHECK: #map1 = affine_map<(d0, d1) -> (d0, d1)>
// CHECK: @by_kind_with_maps(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#map, #map1] {tag} ins(%arg0 : memref<3xf32>) outs(%arg1 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @by_kind_with_maps(%a: memref<3xf32>, %b: memref<2x3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] {tag} ins(%a : memref<3xf32>) outs(%b : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @by_kind_with_default_maps(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%arg0, %arg1, %arg2 : memref<3xi1>, memref<3xf32>, memref<3xf32>) outs(%arg1 : memref<3xf32>)
// CHECK-NEXT: return
func.func @by_kind_with_default_maps(%a: memref<3xi1>, %b: memref<3xf32>, %c: memref<3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<select> indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b, %c : memref<3xi1>, memref<3xf32>, memref<3xf32>) outs(%b : memref<3xf32>)
  return
}
