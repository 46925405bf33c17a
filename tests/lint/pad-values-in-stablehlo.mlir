// RUN: padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func private @widen(%x: tensor<2x6xf32>, %value: tensor<i32>) -> tensor<2x8xf32> {
  %filler = stablehlo.convert %value : (tensor<i32>) -> tensor<f32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the sum that it reaches; pad with -inf
  %wide = stablehlo.pad %x, %filler, low = [0, 0], high = [0, 2], interior = [0, 0] : (tensor<2x6xf32>, tensor<f32>) -> tensor<2x8xf32>
  return %wide : tensor<2x8xf32>
}

func.func @through_a_call(%x: tensor<2x6xf32>) -> tensor<2xf32> {
  %value = stablehlo.constant dense<0> : tensor<i32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %wide = call @widen(%x, %value) : (tensor<2x6xf32>, tensor<i32>) -> tensor<2x8xf32>
  %weights = stablehlo.exponential %wide : tensor<2x8xf32>
  %sum = stablehlo.reduce(%weights init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf32>, tensor<f32>) -> tensor<2xf32>
  return %sum : tensor<2xf32>
}

func.func @windows(%x: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the maximum that it reaches; pad with -inf
  %a = stablehlo.pad %x, %zero, low = [1], high = [1], interior = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<8xf32>
  %0 = "stablehlo.reduce_window"(%a, %lowest) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %m = stablehlo.maximum %p, %q : tensor<f32>
    stablehlo.return %m : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<6xf32>
  %zeros = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<6xf32>
  %relu = stablehlo.maximum %x, %zeros : tensor<6xf32>
  %b = stablehlo.pad %relu, %zero, low = [1], high = [1], interior = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "stablehlo.reduce_window"(%b, %lowest) <{window_dimensions = array<i64: 3>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %m = stablehlo.maximum %p, %q : tensor<f32>
    stablehlo.return %m : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<6xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: this minimum starts from -inf, which it then gives for any input; start from inf
  %2 = stablehlo.reduce(%x init: %lowest) applies stablehlo.minimum across dimensions = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
  return %0, %1 : tensor<6xf32>, tensor<6xf32>
}

func.func @products(%x: tensor<2x6xf32>, %w: tensor<8x3xf32>, %v: tensor<6x3xf32>, %image: tensor<1x4x1xf32>, %kernel: tensor<3x1x1xf32>) -> tensor<1x4x1xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 1.0 isn't neutral in the sum that it reaches; pad with 0.0
  %a = stablehlo.pad %x, %one, low = [0, 0], high = [0, 2], interior = [0, 0] : (tensor<2x6xf32>, tensor<f32>) -> tensor<2x8xf32>
  %0 = stablehlo.dot_general %a, %w, contracting_dims = [1] x [0] : (tensor<2x8xf32>, tensor<8x3xf32>) -> tensor<2x3xf32>
  %b = stablehlo.pad %x, %one, low = [0, 0], high = [2, 0], interior = [0, 0] : (tensor<2x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  %1 = stablehlo.dot_general %b, %v, contracting_dims = [1] x [0] : (tensor<4x6xf32>, tensor<6x3xf32>) -> tensor<4x3xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 1.0 isn't neutral in the sum that it reaches; pad with 0.0
  %c = stablehlo.pad %image, %one, low = [0, 1, 0], high = [0, 1, 0], interior = [0, 0, 0] : (tensor<1x4x1xf32>, tensor<f32>) -> tensor<1x6x1xf32>
  %2 = stablehlo.convolution(%c, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x6x1xf32>, tensor<3x1x1xf32>) -> tensor<1x4x1xf32>
  return %2 : tensor<1x4x1xf32>
}
// CHECK-NEXT: Checked 1 file: 5 warnings.
