#same = affine_map<(i, j) -> (i, j)>

func.func private @relu(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %zero = arith.constant 0.0 : f32
  %y = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<4x3xf32>) {
  ^bb0(%element: f32):
    %most = arith.maximumf %element, %zero : f32
    linalg.yield %most : f32
  } -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}

// One dense layer, on a batch of four.
func.func @main(%batch: tensor<4x2xf32>) -> tensor<4x3xf32> {
  %weights = arith.constant dense_resource<layer0> : tensor<2x3xf32>
  %bias = arith.constant dense<0.5> : tensor<4x3xf32>
  %sums = linalg.matmul ins(%batch, %weights : tensor<4x2xf32>, tensor<2x3xf32>)
      outs(%bias : tensor<4x3xf32>) -> tensor<4x3xf32>
  %active = call @relu(%sums) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return %active : tensor<4x3xf32>
}

{-#
  dialect_resources: {
    builtin: {
      layer0: "0x040000000000803F0000004000004040000080400000A0400000C040"
    }
  }
#-}
