// RUN: padopt lint --ignore legacy-syntax,escaping-padded-view --output-format concise %s 2>&1 | FileCheck %s

func.func @windows(%x: tensor<1x6x1xf32>, %window: tensor<3xf32>, %out: tensor<1x6x1xf32>) -> (tensor<1x6x1xf32>, tensor<1x6x1xf32>, tensor<1x4x1xf32>, tensor<1x6x1xf32>) {
  %zero = arith.constant 0.0 : f32
  %mask = arith.constant -1.0e9 : f32
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the maximum that it reaches; pad with -inf [wrong-pad-value]
  %a = tensor.pad %x low[0, 1, 0] high[0, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index): tensor.yield %zero : f32 } : tensor<1x6x1xf32> to tensor<1x8x1xf32>
  %0 = linalg.pooling_nwc_max ins(%a, %window : tensor<1x8x1xf32>, tensor<3xf32>) outs(%out : tensor<1x6x1xf32>) -> tensor<1x6x1xf32>

  %relu = linalg.map ins(%x : tensor<1x6x1xf32>) outs(%out : tensor<1x6x1xf32>) (%v: f32, %old: f32) {
    %positive = arith.cmpf ugt, %v, %zero : f32
    %kept = arith.select %positive, %v, %zero : f32
    linalg.yield %kept : f32
  }
  %b = tensor.pad %relu low[0, 1, 0] high[0, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index): tensor.yield %zero : f32 } : tensor<1x6x1xf32> to tensor<1x8x1xf32>
  %1 = linalg.pooling_nwc_max ins(%b, %window : tensor<1x8x1xf32>, tensor<3xf32>) outs(%out : tensor<1x6x1xf32>) -> tensor<1x6x1xf32>

  %c = tensor.pad %x low[0, 0, 0] high[0, 2, 0] { ^bb0(%i0: index, %i1: index, %i2: index): tensor.yield %zero : f32 } : tensor<1x6x1xf32> to tensor<1x8x1xf32>
  %spoiled = linalg.pooling_nwc_max ins(%c, %window : tensor<1x8x1xf32>, tensor<3xf32>) outs(%out : tensor<1x6x1xf32>) -> tensor<1x6x1xf32>
  %2 = tensor.extract_slice %spoiled[0, 0, 0] [1, 4, 1] [1, 1, 1] : tensor<1x6x1xf32> to tensor<1x4x1xf32>

  %d = tensor.pad %x low[0, 1, 0] high[0, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index): tensor.yield %mask : f32 } : tensor<1x6x1xf32> to tensor<1x8x1xf32>
  %3 = linalg.pooling_nwc_max ins(%d, %window : tensor<1x8x1xf32>, tensor<3xf32>) outs(%out : tensor<1x6x1xf32>) -> tensor<1x6x1xf32>
  return %0, %1, %2, %3 : tensor<1x6x1xf32>, tensor<1x6x1xf32>, tensor<1x4x1xf32>, tensor<1x6x1xf32>
}

func.func @contractions(%x: tensor<6xf32>, %y: tensor<8xf32>, %out: tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %ones = tensor.pad %x low[0] high[2] { ^bb0(%i0: index): tensor.yield %one : f32 } : tensor<6xf32> to tensor<8xf32>
  %zeros = tensor.pad %x low[0] high[2] { ^bb0(%i0: index): tensor.yield %zero : f32 } : tensor<6xf32> to tensor<8xf32>
  %0 = linalg.dot ins(%ones, %zeros : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  %1 = linalg.dot ins(%zeros, %y : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 1.0 isn't neutral in the sum that it reaches; pad with 0.0
  %alone = tensor.pad %x low[0] high[2] { ^bb0(%i0: index): tensor.yield %one : f32 } : tensor<6xf32> to tensor<8xf32>
  %2 = linalg.dot ins(%alone, %y : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return
}

func.func @through_other_ops(%x: tensor<2x6xf32>, %n: index, %out: tensor<f32>, %rows: tensor<2x8xf32>) {
  %zero = arith.constant 0.0 : f32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the product that it reaches; pad with 1.0
  %a = tensor.pad %x low[0, 0] high[0, 2] { ^bb0(%i0: index, %i1: index): tensor.yield %zero : f32 } : tensor<2x6xf32> to tensor<2x8xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x8xf32> into tensor<16xf32>
  %0 = linalg.reduce { arith.mulf } ins(%flat : tensor<16xf32>) outs(%out : tensor<f32>) dimensions = [0]

  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the sum that it reaches; pad with -inf
  %b = tensor.pad %x low[0, 0] high[0, 2] { ^bb0(%i0: index, %i1: index): tensor.yield %zero : f32 } : tensor<2x6xf32> to tensor<2x8xf32>
  %1 = linalg.softmax dimension(1) ins(%b : tensor<2x8xf32>) outs(%rows : tensor<2x8xf32>) -> tensor<2x8xf32>

  %c = tensor.pad %x low[0, 0] high[0, %n] { ^bb0(%i0: index, %i1: index): tensor.yield %zero : f32 } : tensor<2x6xf32> to tensor<2x?xf32>
  %lengths = math.absf %c : tensor<2x?xf32>
  %2 = linalg.reduce { arith.maximumf } ins(%lengths : tensor<2x?xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]

  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the sum that it reaches; no pad value would be, so mask it or slice it off
  %d = tensor.pad %x low[0, 0] high[0, %n] { ^bb0(%i0: index, %i1: index): tensor.yield %zero : f32 } : tensor<2x6xf32> to tensor<2x?xf32>
  %waves = math.cos %d : tensor<2x?xf32>
  %3 = linalg.reduce { arith.addf } ins(%waves : tensor<2x?xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]
  return
}

func.func @quantized(%x: tensor<1x2x2x1xi8>, %w: tensor<3x3x1x1xi8>, %given: i32, %out: tensor<1x2x2x1xi32>) -> (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>) {
  %zero = arith.constant 0 : i8
  %point = arith.constant -128 : i32
  %narrow_point = arith.constant -128 : i8
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0 isn't neutral in the sum that it reaches; pad with -128
  %a = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index, %i3: index): tensor.yield %zero : i8 } : tensor<1x2x2x1xi8> to tensor<1x4x4x1xi8>
  %0 = linalg.conv_2d_nhwc_hwcf_q ins(%a, %w, %point, %given : tensor<1x4x4x1xi8>, tensor<3x3x1x1xi8>, i32, i32) outs(%out : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  %b = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index, %i3: index): tensor.yield %narrow_point : i8 } : tensor<1x2x2x1xi8> to tensor<1x4x4x1xi8>
  %1 = linalg.conv_2d_nhwc_hwcf_q ins(%b, %w, %point, %given : tensor<1x4x4x1xi8>, tensor<3x3x1x1xi8>, i32, i32) outs(%out : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0 isn't neutral in the sum that it reaches; pad with %given
  %c = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] { ^bb0(%i0: index, %i1: index, %i2: index, %i3: index): tensor.yield %zero : i8 } : tensor<1x2x2x1xi8> to tensor<1x4x4x1xi8>
  %2 = linalg.conv_2d_nhwc_hwcf_q ins(%c, %w, %given, %point : tensor<1x4x4x1xi8>, tensor<3x3x1x1xi8>, i32, i32) outs(%out : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %0, %1, %2 : tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>
}

func.func @tosa(%x: tensor<1x2x2x1xi8>, %w: tensor<1x3x3x1xi8>, %bias: tensor<1xi32>) -> (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi8>) {
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %point = "tosa.const"() {values = dense<7> : tensor<1xi8>} : () -> tensor<1xi8>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0 isn't neutral in the sum that it reaches; pad with 7
  %a = tosa.pad %x, %amounts, %zero : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x4x1xi8>
  %0 = tosa.conv2d %a, %w, %bias, %point, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xi8>, tensor<1x3x3x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  %relu = tosa.clamp %x {min_val = 0 : i8, max_val = 127 : i8} : (tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8>
  %b = tosa.pad %relu, %amounts, %zero : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x4x1xi8>
  %1 = tosa.max_pool2d %b {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xi8>) -> tensor<1x2x2x1xi8>
  return %0, %1 : tensor<1x2x2x1xi32>, tensor<1x2x2x1xi8>
}

func.func private @least(%m: memref<6xi32>, %out: memref<i32>) {
  linalg.reduce { arith.minsi } ins(%m : memref<6xi32>) outs(%out : memref<i32>) dimensions = [0]
  return
}

func.func @in_memory(%m: memref<4xi32>, %out: memref<i32>) {
  %zero = arith.constant 0 : i32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0 isn't neutral in the minimum that it reaches; pad with 2147483647
  %view = linalg.padded_view %m[1] [1] { ^bb0(%i: index): linalg.yield %zero : i32 } : memref<4xi32> to memref<6xi32>
  call @least(%view, %out) : (memref<6xi32>, memref<i32>) -> ()
  return
}

func.func @initial_values(%m: memref<4xf32>, %out: memref<f32>) {
  %zero = arith.constant 0.0 : f32
  %largest = arith.constant 3.40282347E+38 : f32
  linalg.fill ins(%largest : f32) outs(%out : memref<f32>)
  linalg.reduce { arith.minimumf } ins(%m : memref<4xf32>) outs(%out : memref<f32>) dimensions = [0]
  linalg.fill ins(%largest : f32) outs(%out : memref<f32>)
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: this maximum starts from 3.402823e+38, which it then gives for any input; start from -inf [absorbing-initial-value]
  linalg.reduce { arith.maximumf } ins(%m : memref<4xf32>) outs(%out : memref<f32>) dimensions = [0]
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: this product starts from 0.0, which it then gives for any input; start from 1.0
  %0 = affine.for %i = 0 to 4 iter_args(%product = %zero) -> f32 {
    %x = affine.load %m[%i] : memref<4xf32>
    %next = arith.mulf %product, %x : f32
    affine.yield %next : f32
  }
  return
}

func.func @scalar_loops(%x: tensor<6xf32>, %start: f32) {
  %zero = arith.constant 0.0 : f32
  %a = tensor.pad %x low[0] high[2] { ^bb0(%i0: index): tensor.yield %zero : f32 } : tensor<6xf32> to tensor<8xf32>
  %0 = affine.for %i = 0 to 6 iter_args(%best = %start) -> f32 {
    %v = tensor.extract %a[%i] : tensor<8xf32>
    %better = arith.maximumf %best, %v : f32
    affine.yield %better : f32
  }
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the sum that it reaches; pad with -inf
  %b = tensor.pad %x low[0] high[2] { ^bb0(%i0: index): tensor.yield %zero : f32 } : tensor<6xf32> to tensor<8xf32>
  %1 = affine.for %i = 0 to 8 iter_args(%sum = %start) -> f32 {
    %v = tensor.extract %b[%i] : tensor<8xf32>
    %weight = math.exp %v : f32
    %more = arith.addf %sum, %weight : f32
    affine.yield %more : f32
  }
  return
}

func.func @tiles(%x: tensor<4x20xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %c8 = arith.constant 8 : index
  %r = affine.for %j = 0 to 20 step 8 iter_args(%best = %init) -> tensor<4xf32> {
    %width = affine.min affine_map<(j) -> (8, 20 - j)>(%j)
    %rest = arith.subi %c8, %width : index
    %tile = tensor.extract_slice %x[0, %j] [4, %width] [1, 1] : tensor<4x20xf32> to tensor<4x?xf32>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the maximum that it reaches; pad with -inf
    %full = tensor.pad %tile low[0, 0] high[0, %rest] { ^bb0(%i0: index, %i1: index): tensor.yield %zero : f32 } : tensor<4x?xf32> to tensor<4x8xf32>
    %better = linalg.reduce { arith.maximumf } ins(%full : tensor<4x8xf32>) outs(%best : tensor<4xf32>) dimensions = [1]
    affine.yield %better : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-NEXT: Checked 1 file: 13 warnings.
