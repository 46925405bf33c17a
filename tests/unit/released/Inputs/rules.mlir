// breaks: syntax
func.func @rows(%t: tensor<?x6xf32>, %axis: index) -> index {
  %rows = tensor.dim %t, %axis : tensor<?x6xf32
  return %rows : index
}

// -----

// breaks: verifier
func.func @pad(%t: tensor<4xf32>, %zero: f32) -> tensor<8xf32> {
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %padded : tensor<8xf32>
}

// -----

// breaks: negative-padding
func.func @crop(%t: tensor<4xf32>, %zero: f32) -> tensor<3xf32> {
  %cropped = tensor.pad %t low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<3xf32>
  return %cropped : tensor<3xf32>
}

// -----

// breaks: shape-mismatch
func.func @dense(%a: tensor<?x4xf32>, %b: tensor<5x2xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<5x2xf32>)
                           outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %product : tensor<?x2xf32>
}

// -----

// breaks: out-of-bounds
func.func @tiles(%buffer: memref<10xf32>) {
  affine.for %i = 0 to 10 step 4 {
    %tile = memref.subview %buffer[%i] [4] [1]
        : memref<10xf32> to memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// -----

// breaks: invalid-size
func.func @rest(%t: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %size = tensor.dim %t, %c0 : tensor<4xf32>
  %missing = arith.subi %size, %c6 : index
  %rest = tensor.empty(%missing) : tensor<?xf32>
  return %rest : tensor<?xf32>
}

// -----

// breaks: invalid-step
func.func @backwards(%buffer: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %back = arith.constant -1 : index
  scf.for %i = %c7 to %c0 step %back {
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}

// -----

// breaks: uninitialized-read
func.func @dot(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
                    outs(%empty : tensor<f32>) -> tensor<f32>
  return %dot : tensor<f32>
}

// -----

// breaks: escaping-padded-view
func.func @framed(%m: memref<4xf32>, %zero: f32) -> memref<6xf32> {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %zero : f32
  } : memref<4xf32> to memref<6xf32>
  return %view : memref<6xf32>
}

// -----

// breaks: legacy-syntax
func.func @sum(%a: i32, %b: i32) -> i32 {
  %sum = addi %a, %b : i32
  return %sum : i32
}

// -----

// breaks: invalid-suppression
func @old() {  // padopt: ignore[legacy-sytax]
  return
}
