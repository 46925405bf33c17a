module {
  func.func @f(%arg0: f32, %arg1: tensor<4xf32>, %arg2: tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) {
    %0 = "vector.splat"(%arg0) : (f32) -> vector<4xf32>
    %1 = "stablehlo.broadcast_in_dim"(%arg1) {broadcast_dimensions = dense<1> : tensor<1xi64>, mhlo.sharding = "{replicated}"} : (tensor<4xf32>) -> tensor<2x4xf32>
    %2 = "stablehlo.compare"(%arg1, %arg1) {comparison_direction = #stablehlo<"comparison_direction LT">} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %3 = tosa.identity %arg2 : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>
    %4 = "quant.stats"(%arg1) {layerStats = dense<[-1.000000e+00, 1.000000e+00]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }
}

