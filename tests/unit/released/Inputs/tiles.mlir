func.func @tiles(%image: tensor<3x20xf32>, %zero: f32) {
  %framed = tensor.pad %image low[1, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x20xf32> to tensor<5x22xf32>
  affine.for %j = 0 to 22 step 8 {
    // padopt: ignore[out-of-bounds] wrong on purpose, for 'padopt explain'
    %tile = tensor.extract_slice %framed[0, %j] [5, 8] [1, 1] : tensor<5x22xf32> to tensor<5x8xf32>
  }
  return
}
func.func private @dot(%a: memref<?xf32>, %b: memref<4xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<?xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}
func.func @caller(%b: memref<4xf32>, %sum: memref<f32>, %i: index) {
  %a = memref.cast %b : memref<4xf32> to memref<?xf32>
  call @dot(%a, %b, %sum) : (memref<?xf32>, memref<4xf32>, memref<f32>) -> ()
  %unknown = memref.load %b[%i] : memref<4xf32>
  affine.for %j = 0 to 0 {
    %never = memref.load %b[%j] : memref<4xf32>
  }
  return
}
// -----
%invalid = tensor.empty(%none) : tensor<?xf32>
