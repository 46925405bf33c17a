// RUN: padopt explain %s | FileCheck %s

func.func @f(%x: tensor<2x3xf32>, %zero: tensor<f32>, %i: tensor<i32>) {
  // CHECK: stablehlo.pad: proved safe
  // CHECK-NEXT: dim low size interior high result
  // CHECK-NEXT: 0 1 + 2 + 1 * 0 + 0 = 3
  // CHECK-NEXT: 1 -1 + 3 + 2 * 2 + 2 = 8
  // CHECK-NEXT: padded with %zero
  // CHECK: {{^}} . . . . . . . .{{$}}
  // CHECK-NEXT: {{^}} . . # . . # . .{{$}}
  // CHECK-NEXT: {{^}} . . # . . # . .{{$}}
  %0 = stablehlo.pad %x, %zero, low = [1, -1], high = [0, 2], interior = [0, 2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x8xf32>

  // CHECK: stablehlo.pad: invalid
  // CHECK: 1 0 + 3 + 2 * 1 + 0 = 5 but the type says 6
  %1 = stablehlo.pad %x, %zero, low = [0, 0], high = [0, 0], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x6xf32>

  // CHECK: stablehlo.reduce_window: proved safe
  // CHECK: 1 1 + 3 + 1 = 5
  // CHECK: dim kernel dilation stride windows left over
  // CHECK-NEXT: 1 2 1 2 2 1
  // CHECK: {{^}} . # # # .{{$}}
  %2 = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [1, 1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x2xf32>

  // CHECK: stablehlo.dynamic_slice: proved safe
  // CHECK: %x 0 1 1 .. 1 2 safe
  // CHECK-NEXT: %x 1 {{.*}} 0 .. 2 3 safe
  %far = stablehlo.constant dense<9> : tensor<i32>
  %3 = stablehlo.dynamic_slice %x, %far, %i, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  return
}
