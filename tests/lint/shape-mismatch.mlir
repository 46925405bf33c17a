// RUN: not padopt lint --ignore legacy-syntax --output-format concise %s 2>&1 | FileCheck %s

func.func @casts(%t: tensor<6xf32>, %any: tensor<?xf32>) {
  %d = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  // CHECK: :[[# @LINE + 1]]:8: error: dimension 0 has size 6, so the cast to size 7 can't hold [shape-mismatch]
  %0 = tensor.cast %d : tensor<?xf32> to tensor<7xf32>
  %u = tensor.cast %t : tensor<6xf32> to tensor<*xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the source has rank 1, so the cast to rank 2 can't hold
  %1 = tensor.cast %u : tensor<*xf32> to tensor<?x?xf32>
  %2 = tensor.cast %any : tensor<?xf32> to tensor<4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at dim(%any, 0) = 4 dimension 0 has size 4, so the cast to size 5 can't hold
  %3 = tensor.cast %any : tensor<?xf32> to tensor<5xf32>
  return
}

func.func @reshapes(%t: tensor<6xf32>, %wide: tensor<2x8xf32>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %d = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 has size 6, but expands into sizes whose product is 8
  %0 = tensor.expand_shape %d [[0, 1]] output_shape [%c2, 4] : tensor<?xf32> into tensor<?x4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: output_shape gives dimension 0 size 4, but the result type says 2
  %1 = tensor.expand_shape %t [[0, 1]] output_shape [%c4, 3] : tensor<6xf32> into tensor<2x3xf32>
  %shape = tensor.from_elements %c2, %c4 : tensor<2xindex>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the source has 6 elements, but the result has 8
  %2 = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 comes to size 12, but the result type says 13
  %3 = tensor.concat dim(0) %d, %d : (tensor<?xf32>, tensor<?xf32>) -> tensor<13xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 of the source has size 6, but the slice has size 4
  %4 = tensor.insert_slice %d into %wide[0, 0] [1, %c4] [1, 1] : tensor<?xf32> into tensor<2x8xf32>
  return
}

func.func @linalg(%t: tensor<6xf32>, %tiles: tensor<?x?xf32>, %short: tensor<1x4xf32>, %m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %more = arith.addi %n, %c1 : index
  %longer = memref.alloc(%more) : memref<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at dim(%m, 0) = 1 the operands disagree on the size of loop d0: dimension 0 of %m has size 1, but dimension 0 of %longer has size 2
  linalg.copy ins(%m : memref<?xf32>) outs(%longer : memref<?xf32>)
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at dim(%m, 0) = 1 dimension 0 of %m has size 1, but dimension 0 of %longer has size 2
  memref.copy %m, %longer : memref<?xf32> to memref<?xf32>
  %d = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the tile size 4 doesn't divide dimension 0, which has size 6, and there is no padding_value
  %0 = linalg.pack %d inner_dims_pos = [0] inner_tiles = [%c4] into %tiles : tensor<?xf32> -> tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: 1 tiles of size 4 don't cover dimension 0, which has size 6
  %1 = linalg.unpack %short inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<1x4xf32> -> tensor<?xf32>
  %few = tensor.cast %short : tensor<1x4xf32> to tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 has tile size 1, but the packed operand has tiles of size 4
  %2 = linalg.unpack %few inner_dims_pos = [0] inner_tiles = [%c1] into %d : tensor<?x?xf32> -> tensor<?xf32>
  return
}

func.func @tosa(%a: tensor<2x3x4xf32>, %b: tensor<2x5x6xf32>, %image: tensor<1x8x8x3xf32>, %w: tensor<4x1x1x2xf32>, %zero: tensor<1xf32>) {
  %left = tensor.cast %a : tensor<2x3x4xf32> to tensor<?x?x?xf32>
  %twice = tosa.add %left, %left : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the left operand has 4 columns, but the right one has 5 rows
  %0 = tosa.matmul %twice, %b, %zero, %zero : (tensor<?x?x?xf32>, tensor<2x5x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the operands can't be broadcast: dimension 1 of %left has size 3, but dimension 1 of %b has size 5
  %1 = tosa.sub %left, %b : (tensor<?x?x?xf32>, tensor<2x5x6xf32>) -> tensor<?x?x?xf32>
  %start = tosa.const_shape {values = dense<[0, 2, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %size = tosa.const_shape {values = dense<[-1, 2, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the slice ends at index 3, but dimension 1 has size 3 [shape-mismatch]
  %2 = tosa.slice %left, %start, %size : (tensor<?x?x?xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x2x4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the input has 3 channels, but the weights expect 2
  %3 = tosa.conv2d %image, %w, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x8x8x3xf32>, tensor<4x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  %any = tensor.cast %image : tensor<1x8x8x3xf32> to tensor<1x?x?x3xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 2 comes to size 4, but the result type says 5
  %4 = tosa.max_pool2d %any {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x?x?x3xf32>) -> tensor<1x4x5x3xf32>
  return
}

func.func @sizes_and_steps(%t: tensor<6xf32>, %tiles: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %back = arith.constant -4 : index
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the size of dimension 1 is -4 [invalid-size]
  %0 = memref.alloc(%back) : memref<2x?xf32>
  affine.for %i = 0 to 12 step 4 {
    %rest = affine.apply affine_map<(i) -> (6 - i)>(%i)
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 8 the size of dimension 0 is -2 [invalid-size]
    %1 = tensor.extract_slice %t[%i] [%rest] [1] : tensor<6xf32> to tensor<?xf32>
  }
  %none = arith.subi %c4, %c4 : index
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the tile size of dimension 0 is 0 [invalid-size]
  %2 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%none] into %tiles : tensor<6xf32> -> tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the step is 0, but it must be positive [invalid-step]
  scf.for %i = %c0 to %c4 step %none {
  }
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the step is -4, but it must be positive [invalid-step]
  scf.forall (%i) = (4) to (0) step (%back) {
  }
  return
}

func.func @through_casts(%t: tensor<1x5x4x1xf32>, %u: tensor<?x6x?x?xf32>) {
  %image = tensor.cast %t : tensor<1x5x4x1xf32> to tensor<?x?x?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:8: error: the window has 3 places to move in dimension 1, which the stride 2 doesn't divide
  %0 = tosa.max_pool2d %image {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %other = tensor.cast %u : tensor<?x6x?x?xf32> to tensor<?x?x?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:8: error: dimension 1 of %image has size 5, but dimension 1 of %other has size 6
  %1 = arith.addf %image, %other : tensor<?x?x?x?xf32>
  return
}
// CHECK-NEXT: Checked 1 file: 25 errors.
