// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func @views(%given: memref<4xf32>, %n: index) {
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<40xi8>
  %fits = memref.view %bytes[%c8][] : memref<40xi8> to memref<8xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the view takes bytes 8 to 71, but its source has 40 [out-of-bounds]
  %wide = memref.view %bytes[%c8][] : memref<40xi8> to memref<8xf64>
  %grid = memref.alloc() : memref<3x4xf32>
  %row = memref.subview %grid[0, 0] [1, 4] [1, 1] : memref<3x4xf32> to memref<4xf32, strided<[1]>>
  %flat = memref.reinterpret_cast %row to offset: [0], sizes: [12], strides: [1] : memref<4xf32, strided<[1]>> to memref<12xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the view takes elements 0 to 12, but its buffer has 12
  %long = memref.reinterpret_cast %grid to offset: [0], sizes: [13], strides: [1] : memref<3x4xf32> to memref<13xf32>
  %unknown = memref.reinterpret_cast %given to offset: [0], sizes: [13], strides: [1] : memref<4xf32> to memref<13xf32>
  return
}

func.func @empty_slices(%t: tensor<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %0 = tensor.extract_slice %t[%c4, 0] [%c0, 1] [1, 1] : tensor<4x4xf32> to tensor<?x1xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the empty slice starts at index 5, but dimension 1 has size 4
  %1 = tensor.extract_slice %t[0, %c5] [%c0, 1] [1, 1] : tensor<4x4xf32> to tensor<?x1xf32>
  return
}

func.func @unpacking(%packed: tensor<2x3x8xf32>) {
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %right = tensor.empty(%c3, %c16) : tensor<?x?xf32>
  %0 = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [8] into %right : tensor<2x3x8xf32> -> tensor<?x?xf32>
  %narrow = tensor.empty(%c3, %c8) : tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: 2 tiles of size 8 are more than it takes to cover dimension 1, which has size 8
  %1 = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [8] into %narrow : tensor<2x3x8xf32> -> tensor<?x?xf32>
  %tall = tensor.empty(%c8, %c16) : tensor<?x?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 1 of %packed has size 3, but dimension 0 of %tall has size 8
  %2 = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [8] into %tall : tensor<2x3x8xf32> -> tensor<?x?xf32>
  return
}
// CHECK-NEXT: Checked 1 file: 5 errors.
