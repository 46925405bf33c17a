// RUN: not padopt lint --ignore legacy-syntax --output-format concise %s 2>&1 | FileCheck %s

func.func @negative(%t: tensor<6xf32>, %d: tensor<?xf32>, %m: memref<6xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<6xf32>
  %rest = affine.apply affine_map<(n) -> (4 - n)>(%size)
  // CHECK: :[[# @LINE + 1]]:8: error: the high padding of dimension 0 is -2 [negative-padding]
  %0 = tensor.pad %t low[0] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the low padding of dimension 0 is -2 [negative-padding]
  %1 = linalg.pad_tensor %t low[%rest] high[0] {
  ^bb0(%i: index):
    linalg.yield %x : f32
  } : tensor<6xf32> to tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the low padding of dimension 0 is -2 [negative-padding]
  %2 = linalg.padded_view %m[%rest] [1] {
  ^bb0(%i: index):
    linalg.yield %x : f32
  } : memref<6xf32> to memref<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the result type says 7, but dimension 0 takes 6 + 2 = 8 before its unknown padding, which must then be -1 [negative-padding]
  %3 = tensor.pad %t low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<7xf32>
  affine.for %tile = 0 to 16 step 4 {
    %left = affine.apply affine_map<(i) -> (8 - i)>(%tile)
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %tile = 12 the high padding of dimension 0 is -4
    %4 = tensor.pad %d low[0] high[%left] {
    ^bb0(%i: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
  }
  return
}

func.func @tosa(%u: tensor<*xf32>, %t: tensor<6xf32>, %x: tensor<1xf32>) {
  %crop = tosa.const_shape {values = dense<[0, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the high padding of dimension 0 is -2 [negative-padding]
  %0 = tosa.pad %u, %crop, %x : (tensor<*xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<*xf32>
  %open = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the result type says 5, but dimension 0 takes 6 + 0 = 6 before its unknown padding
  %1 = tosa.pad %t, %open, %x : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  %one = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %two = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %less = tosa.sub_shape %one, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the low padding of dimension 0 is -1 [negative-padding]
  %2 = tosa.pad %t, %less, %x : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  %both = tosa.add_shape %one, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 is padded to 3 + 6 + 1 = 10, but the result type says 9 [shape-mismatch]
  %3 = tosa.pad %t, %both, %x : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<9xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: there are amounts for 1 dimensions, but the rank is 2 [shape-mismatch]
  %4 = tosa.pad %u, %one, %x : (tensor<*xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<9x9xf32>
  return
}

func.func @results(%t: tensor<6xf32>, %x: f32) {
  %d = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 is padded to 1 + 6 + 1 = 8, but the result type says 9 [shape-mismatch]
  %0 = tensor.pad %d low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<9xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 is padded to 9223372036854775807 + 6 + 0, which overflows int64 [shape-mismatch]
  %1 = tensor.pad %d low[9223372036854775807] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}
// CHECK-NEXT: Checked 1 file: 12 errors.
