// RUN: padopt lint --output-format concise %s | FileCheck %s

// CHECK: :4:1: warning: 'func' is now spelled 'func.func' [legacy-syntax]
func @f(%t: tensor<4xf32>, %tiles: tensor<2x2xf32>, %x: f32) {
  // CHECK-NEXT: :6:8: warning: 'std.addf' is now spelled 'arith.addf'
  %0 = "std.addf"(%x, %x) : (f32, f32) -> f32
  // CHECK-NEXT: :8:8: warning: 'tensor.pack' is now spelled 'linalg.pack'
  %1 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xf32> -> tensor<2x2xf32>
  // CHECK-NEXT: :10:8: warning: 'linalg.pad_tensor' is now spelled 'tensor.pad'
  %2 = linalg.pad_tensor %t low[1] high[0] {
  ^bb0(%i: index):
    linalg.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}
// CHECK-NOT: warning
