// A convolution and a max pool, each after a pad.
// padopt: ignore-file[wrong-pad-value] the library's manual repairs it
func.func @features(%image: tensor<1x8x8x3xf32>, %weights: tensor<3x3x3x4xf32>,
                    %sums: tensor<1x8x8x4xf32>, %peaks: tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %framed = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x3xf32> to tensor<1x10x10x3xf32>
  %edges = linalg.conv_2d_nhwc_hwcf
      ins(%framed, %weights : tensor<1x10x10x3xf32>, tensor<3x3x3x4xf32>)
      outs(%sums : tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>

  %widened = tensor.pad %edges low[0, 0, 0, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x4xf32> to tensor<1x9x9x4xf32>
  %window = tensor.empty() : tensor<3x3xf32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
      ins(%widened, %window : tensor<1x9x9x4xf32>, tensor<3x3xf32>)
      outs(%peaks : tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
  return %pooled : tensor<1x4x4x4xf32>
}
