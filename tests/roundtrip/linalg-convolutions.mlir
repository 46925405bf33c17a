// RUN: padopt %s --split-input-file | FileCheck %s
// RUN: padopt %s --split-input-file --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Convolutions and poolings. Every loop has a size of its own, so that a wrong map can't verify.

// CHECK-LABEL: @unit_steps_by_default(
// CHECK-NEXT: linalg.pooling_nwc_max ins(%arg0, %arg1 : memref<1x5x2xf16>, memref<2xf16>) outs(%arg2 : memref<1x4x2xf32>)
// CHECK-NEXT: return
// GENERIC: #map = affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>
// GENERIC: #map1 = affine_map<(d0, d1, d2, d3) -> (d3)>
// GENERIC: #map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
// GENERIC: sym_name = "unit_steps_by_default"
// GENERIC: "arith.extf"(%arg3)
// GENERIC: "arith.maximumf"(%arg5, %0)
// GENERIC: {linalg.memoized_indexing_maps = [#map, #map1, #map2]}
func.func @unit_steps_by_default(%a: memref<1x5x2xf16>, %b: memref<2xf16>, %c: memref<1x4x2xf32>) {
  linalg.pooling_nwc_max ins(%a, %b : memref<1x5x2xf16>, memref<2xf16>) outs(%c : memref<1x4x2xf32>)
  return
}

// -----

// CHECK-LABEL: @splat_steps(
// CHECK-NEXT: linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : vector<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%arg0, %arg1 : memref<1x?x7x2xf32>, memref<3x3x2x4xf32>) outs(%arg2 : memref<1x?x3x4xf32>)
// CHECK-NEXT: return
func.func @splat_steps(%a: memref<1x?x7x2xf32>, %b: memref<3x3x2x4xf32>, %c: memref<1x?x3x4xf32>) {
  linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : vector<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%a, %b : memref<1x?x7x2xf32>, memref<3x3x2x4xf32>) outs(%c : memref<1x?x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_1d(
// CHECK-NEXT: linalg.conv_1d ins(%arg0, %arg1 : memref<4xf32>, memref<3xf32>) outs(%arg2 : memref<2xf32>)
// CHECK-NEXT: return
func.func @conv_1d(%a: memref<4xf32>, %b: memref<3xf32>, %c: memref<2xf32>) {
  linalg.conv_1d ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%c : memref<2xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d(
// CHECK-NEXT: linalg.conv_2d ins(%arg0, %arg1 : memref<5x7xf32>, memref<4x5xf32>) outs(%arg2 : memref<2x3xf32>)
// CHECK-NEXT: return
func.func @conv_2d(%a: memref<5x7xf32>, %b: memref<4x5xf32>, %c: memref<2x3xf32>) {
  linalg.conv_2d ins(%a, %b : memref<5x7xf32>, memref<4x5xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_3d(
// CHECK-NEXT: linalg.conv_3d ins(%arg0, %arg1 : memref<6x8x10xf32>, memref<5x6x7xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @conv_3d(%a: memref<6x8x10xf32>, %b: memref<5x6x7xf32>, %c: memref<2x3x4xf32>) {
  linalg.conv_3d ins(%a, %b : memref<6x8x10xf32>, memref<5x6x7xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_1d_ncw_fcw(
// CHECK-NEXT: linalg.conv_1d_ncw_fcw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x5x22xf32>, memref<3x5x6xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @conv_1d_ncw_fcw(%a: memref<2x5x22xf32>, %b: memref<3x5x6xf32>, %c: memref<2x3x4xf32>) {
  linalg.conv_1d_ncw_fcw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x5x22xf32>, memref<3x5x6xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_1d_nwc_wcf(
// CHECK-NEXT: linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x6xf32>, memref<5x6x4xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @conv_1d_nwc_wcf(%a: memref<2x17x6xf32>, %b: memref<5x6x4xf32>, %c: memref<2x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x6xf32>, memref<5x6x4xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nchw_fchw(
// CHECK-NEXT: linalg.conv_2d_nchw_fchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x6x25x20xf32>, memref<3x6x7x8xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @conv_2d_nchw_fchw(%a: memref<2x6x25x20xf32>, %b: memref<3x6x7x8xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x6x25x20xf32>, memref<3x6x7x8xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nchw_fchw_q(
// CHECK-NEXT: linalg.conv_2d_nchw_fchw_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x6x25x20xi8>, memref<3x6x7x8xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @conv_2d_nchw_fchw_q(%a: memref<2x6x25x20xi8>, %b: memref<3x6x7x8xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5xi32>) {
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x6x25x20xi8>, memref<3x6x7x8xi8>, i32, i32) outs(%e : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_ngchw_fgchw(
// CHECK-NEXT: linalg.conv_2d_ngchw_fgchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x3x7x30x24xf32>, memref<4x3x7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @conv_2d_ngchw_fgchw(%a: memref<2x3x7x30x24xf32>, %b: memref<4x3x7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x3x7x30x24xf32>, memref<4x3x7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_ngchw_gfchw(
// CHECK-NEXT: linalg.conv_2d_ngchw_gfchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x3x7x30x24xf32>, memref<3x4x7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @conv_2d_ngchw_gfchw(%a: memref<2x3x7x30x24xf32>, %b: memref<3x4x7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x3x7x30x24xf32>, memref<3x4x7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_ngchw_gfchw_q(
// CHECK-NEXT: linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x3x7x30x24xi8>, memref<3x4x7x8x9xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5x6xi32>)
// CHECK-NEXT: return
func.func @conv_2d_ngchw_gfchw_q(%a: memref<2x3x7x30x24xi8>, %b: memref<3x4x7x8x9xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5x6xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x3x7x30x24xi8>, memref<3x4x7x8x9xi8>, i32, i32) outs(%e : memref<2x3x4x5x6xi32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwc_fhwc(
// CHECK-NEXT: linalg.conv_2d_nhwc_fhwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x8xf32>, memref<5x6x7x8xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwc_fhwc(%a: memref<2x20x16x8xf32>, %b: memref<5x6x7x8xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x8xf32>, memref<5x6x7x8xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwc_fhwc_q(
// CHECK-NEXT: linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x20x16x8xi8>, memref<5x6x7x8xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x20x16x8xi8>, %b: memref<5x6x7x8xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x20x16x8xi8>, memref<5x6x7x8xi8>, i32, i32) outs(%e : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwc_hwcf(
// CHECK-NEXT: linalg.conv_2d_nhwc_hwcf {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x8xf32>, memref<6x7x8x5xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwc_hwcf(%a: memref<2x20x16x8xf32>, %b: memref<6x7x8x5xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x8xf32>, memref<6x7x8x5xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwc_hwcf_q(
// CHECK-NEXT: linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x20x16x8xi8>, memref<6x7x8x5xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwc_hwcf_q(%a: memref<2x20x16x8xi8>, %b: memref<6x7x8x5xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x20x16x8xi8>, memref<6x7x8x5xi8>, i32, i32) outs(%e : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwgc_gfhwc(
// CHECK-NEXT: linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x23x17x5x9xf32>, memref<5x6x7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwgc_gfhwc(%a: memref<2x23x17x5x9xf32>, %b: memref<5x6x7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x23x17x5x9xf32>, memref<5x6x7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_2d_nhwgc_gfhwc_q(
// CHECK-NEXT: linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x23x17x5x9xi8>, memref<5x6x7x8x9xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5x6xi32>)
// CHECK-NEXT: return
func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x23x17x5x9xi8>, %b: memref<5x6x7x8x9xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5x6xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x23x17x5x9xi8>, memref<5x6x7x8x9xi8>, i32, i32) outs(%e : memref<2x3x4x5x6xi32>)
  return
}

// -----

// CHECK-LABEL: @conv_3d_ncdhw_fcdhw(
// CHECK-NEXT: linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x7x28x21x24xf32>, memref<3x7x8x9x10xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x7x28x21x24xf32>, %b: memref<3x7x8x9x10xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x7x28x21x24xf32>, memref<3x7x8x9x10xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_3d_ndhwc_dhwcf(
// CHECK-NEXT: linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x23x17x21x10xf32>, memref<7x8x9x10x6xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @conv_3d_ndhwc_dhwcf(%a: memref<2x23x17x21x10xf32>, %b: memref<7x8x9x10x6xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x23x17x21x10xf32>, memref<7x8x9x10x6xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @conv_3d_ndhwc_dhwcf_q(
// CHECK-NEXT: linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x23x17x21x10xi8>, memref<7x8x9x10x6xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5x6xi32>)
// CHECK-NEXT: return
func.func @conv_3d_ndhwc_dhwcf_q(%a: memref<2x23x17x21x10xi8>, %b: memref<7x8x9x10x6xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5x6xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b, %c, %d : memref<2x23x17x21x10xi8>, memref<7x8x9x10x6xi8>, i32, i32) outs(%e : memref<2x3x4x5x6xi32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_1d_ncw_cw(
// CHECK-NEXT: linalg.depthwise_conv_1d_ncw_cw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x4x17xf32>, memref<4x5xf32>) outs(%arg2 : memref<2x4x3xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x4x17xf32>, %b: memref<4x5xf32>, %c: memref<2x4x3xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x4x17xf32>, memref<4x5xf32>) outs(%c : memref<2x4x3xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_1d_nwc_wc(
// CHECK-NEXT: linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xf32>, memref<5x4xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_1d_nwc_wc(%a: memref<2x17x4xf32>, %b: memref<5x4xf32>, %c: memref<2x3x4xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xf32>, memref<5x4xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_1d_nwc_wcm(
// CHECK-NEXT: linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x20x4xf32>, memref<6x4x5xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_1d_nwc_wcm(%a: memref<2x20x4xf32>, %b: memref<6x4x5xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x20x4xf32>, memref<6x4x5xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_2d_nchw_chw(
// CHECK-NEXT: linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x5x20x16xf32>, memref<5x6x7xf32>) outs(%arg2 : memref<2x5x3x4xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_2d_nchw_chw(%a: memref<2x5x20x16xf32>, %b: memref<5x6x7xf32>, %c: memref<2x5x3x4xf32>) {
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x5x20x16xf32>, memref<5x6x7xf32>) outs(%c : memref<2x5x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_2d_nhwc_hwc(
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xf32>, memref<6x7x5xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x20x16x5xf32>, %b: memref<6x7x5xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xf32>, memref<6x7x5xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_2d_nhwc_hwc_q(
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x20x16x5xi8>, memref<6x7x5xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @depthwise_conv_2d_nhwc_hwc_q(%a: memref<2x20x16x5xi8>, %b: memref<6x7x5xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x20x16x5xi8>, memref<6x7x5xi8>, i32, i32) outs(%e : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_2d_nhwc_hwcm(
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x23x17x5xf32>, memref<7x8x5x6xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_2d_nhwc_hwcm(%a: memref<2x23x17x5xf32>, %b: memref<7x8x5x6xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x23x17x5xf32>, memref<7x8x5x6xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_2d_nhwc_hwcm_q(
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : memref<2x23x17x5xi8>, memref<7x8x5x6xi8>, i32, i32) outs(%arg4 : memref<2x3x4x5x6xi32>)
// CHECK-NEXT: return
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: memref<2x23x17x5xi8>, %b: memref<7x8x5x6xi8>, %c: i32, %d: i32, %e: memref<2x3x4x5x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x23x17x5xi8>, memref<7x8x5x6xi8>, i32, i32) outs(%e : memref<2x3x4x5x6xi32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_3d_ncdhw_cdhw(
// CHECK-NEXT: linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x9x20x16x19xf32>, memref<9x6x7x8xf32>) outs(%arg2 : memref<2x9x3x4x5xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x9x20x16x19xf32>, %b: memref<9x6x7x8xf32>, %c: memref<2x9x3x4x5xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x9x20x16x19xf32>, memref<9x6x7x8xf32>) outs(%c : memref<2x9x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_3d_ndhwc_dhwc(
// CHECK-NEXT: linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x20x16x19x9xf32>, memref<6x7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x9xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_3d_ndhwc_dhwc(%a: memref<2x20x16x19x9xf32>, %b: memref<6x7x8x9xf32>, %c: memref<2x3x4x5x9xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x20x16x19x9xf32>, memref<6x7x8x9xf32>) outs(%c : memref<2x3x4x5x9xf32>)
  return
}

// -----

// CHECK-LABEL: @depthwise_conv_3d_ndhwc_dhwcm(
// CHECK-NEXT: linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x23x17x21x10xf32>, memref<7x8x9x10x6xf32>) outs(%arg2 : memref<2x3x4x5x10x6xf32>)
// CHECK-NEXT: return
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: memref<2x23x17x21x10xf32>, %b: memref<7x8x9x10x6xf32>, %c: memref<2x3x4x5x10x6xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x23x17x21x10xf32>, memref<7x8x9x10x6xf32>) outs(%c : memref<2x3x4x5x10x6xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_ncw_sum(
// CHECK-NEXT: linalg.pooling_ncw_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x3x19xf32>, memref<5xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @pooling_ncw_sum(%a: memref<2x3x19xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_ncw_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x19xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_ncw_max(
// CHECK-NEXT: linalg.pooling_ncw_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x3x19xf32>, memref<5xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @pooling_ncw_max(%a: memref<2x3x19xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_ncw_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x19xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nwc_sum(
// CHECK-NEXT: linalg.pooling_nwc_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xf32>, memref<5xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @pooling_nwc_sum(%a: memref<2x17x4xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nwc_max(
// CHECK-NEXT: linalg.pooling_nwc_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xf32>, memref<5xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @pooling_nwc_max(%a: memref<2x17x4xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_nwc_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nwc_min(
// CHECK-NEXT: linalg.pooling_nwc_min {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xf32>, memref<5xf32>) outs(%arg2 : memref<2x3x4xf32>)
// CHECK-NEXT: return
func.func @pooling_nwc_min(%a: memref<2x17x4xf32>, %b: memref<5xf32>, %c: memref<2x3x4xf32>) {
  linalg.pooling_nwc_min {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xf32>, memref<5xf32>) outs(%c : memref<2x3x4xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nwc_max_unsigned(
// CHECK-NEXT: linalg.pooling_nwc_max_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xi8>, memref<5xi32>) outs(%arg2 : memref<2x3x4xi32>)
// CHECK-NEXT: return
func.func @pooling_nwc_max_unsigned(%a: memref<2x17x4xi8>, %b: memref<5xi32>, %c: memref<2x3x4xi32>) {
  linalg.pooling_nwc_max_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xi8>, memref<5xi32>) outs(%c : memref<2x3x4xi32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nwc_min_unsigned(
// CHECK-NEXT: linalg.pooling_nwc_min_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<2x17x4xi8>, memref<5xi32>) outs(%arg2 : memref<2x3x4xi32>)
// CHECK-NEXT: return
func.func @pooling_nwc_min_unsigned(%a: memref<2x17x4xi8>, %b: memref<5xi32>, %c: memref<2x3x4xi32>) {
  linalg.pooling_nwc_min_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x17x4xi8>, memref<5xi32>) outs(%c : memref<2x3x4xi32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nchw_sum(
// CHECK-NEXT: linalg.pooling_nchw_sum {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x3x22x19xf32>, memref<6x7xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @pooling_nchw_sum(%a: memref<2x3x22x19xf32>, %b: memref<6x7xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nchw_sum {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x3x22x19xf32>, memref<6x7xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nchw_max(
// CHECK-NEXT: linalg.pooling_nchw_max {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x3x22x19xf32>, memref<6x7xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @pooling_nchw_max(%a: memref<2x3x22x19xf32>, %b: memref<6x7xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nchw_max {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x3x22x19xf32>, memref<6x7xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nhwc_sum(
// CHECK-NEXT: linalg.pooling_nhwc_sum {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @pooling_nhwc_sum(%a: memref<2x20x16x5xf32>, %b: memref<6x7xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nhwc_sum {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nhwc_max(
// CHECK-NEXT: linalg.pooling_nhwc_max {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @pooling_nhwc_max(%a: memref<2x20x16x5xf32>, %b: memref<6x7xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nhwc_max {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nhwc_min(
// CHECK-NEXT: linalg.pooling_nhwc_min {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%arg2 : memref<2x3x4x5xf32>)
// CHECK-NEXT: return
func.func @pooling_nhwc_min(%a: memref<2x20x16x5xf32>, %b: memref<6x7xf32>, %c: memref<2x3x4x5xf32>) {
  linalg.pooling_nhwc_min {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xf32>, memref<6x7xf32>) outs(%c : memref<2x3x4x5xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nhwc_max_unsigned(
// CHECK-NEXT: linalg.pooling_nhwc_max_unsigned {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xi8>, memref<6x7xi32>) outs(%arg2 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @pooling_nhwc_max_unsigned(%a: memref<2x20x16x5xi8>, %b: memref<6x7xi32>, %c: memref<2x3x4x5xi32>) {
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xi8>, memref<6x7xi32>) outs(%c : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @pooling_nhwc_min_unsigned(
// CHECK-NEXT: linalg.pooling_nhwc_min_unsigned {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : memref<2x20x16x5xi8>, memref<6x7xi32>) outs(%arg2 : memref<2x3x4x5xi32>)
// CHECK-NEXT: return
func.func @pooling_nhwc_min_unsigned(%a: memref<2x20x16x5xi8>, %b: memref<6x7xi32>, %c: memref<2x3x4x5xi32>) {
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[3, 1]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%a, %b : memref<2x20x16x5xi8>, memref<6x7xi32>) outs(%c : memref<2x3x4x5xi32>)
  return
}

// -----

// CHECK-LABEL: @pooling_ndhwc_sum(
// CHECK-NEXT: linalg.pooling_ndhwc_sum {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @pooling_ndhwc_sum(%a: memref<2x23x17x21x6xf32>, %b: memref<7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.pooling_ndhwc_sum {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_ndhwc_max(
// CHECK-NEXT: linalg.pooling_ndhwc_max {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @pooling_ndhwc_max(%a: memref<2x23x17x21x6xf32>, %b: memref<7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.pooling_ndhwc_max {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}

// -----

// CHECK-LABEL: @pooling_ndhwc_min(
// CHECK-NEXT: linalg.pooling_ndhwc_min {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%arg0, %arg1 : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%arg2 : memref<2x3x4x5x6xf32>)
// CHECK-NEXT: return
func.func @pooling_ndhwc_min(%a: memref<2x23x17x21x6xf32>, %b: memref<7x8x9xf32>, %c: memref<2x3x4x5x6xf32>) {
  linalg.pooling_ndhwc_min {dilations = dense<[3, 1, 2]> : tensor<3xi64>, strides = dense<[2, 3, 1]> : tensor<3xi64>} ins(%a, %b : memref<2x23x17x21x6xf32>, memref<7x8x9xf32>) outs(%c : memref<2x3x4x5x6xf32>)
  return
}
