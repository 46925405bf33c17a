func.func @pad(%image: tensor<4x?xf32>, %right: index, %zero: f32) -> tensor<7x?xf32> {
  %padded = tensor.pad %image low[1, 2] high[2, %right] {
  ^bb0(%row: index, %column: index):
    tensor.yield %zero : f32
  } : tensor<4x?xf32> to tensor<7x?xf32>
  return %padded : tensor<7x?xf32>
}
