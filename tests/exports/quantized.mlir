module @jit_quantized attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x8xf32>, %arg1: tensor<8x4xi4>, %arg2: tensor<f32>) -> (tensor<2x4xf32> {jax.result_info = "result[0]"}, tensor<2x2xf32> {jax.result_info = "result[1]"}, tensor<2x8xf8E4M3FN> {jax.result_info = "result[2]"}) {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<2x8xf32>
    %1 = stablehlo.divide %arg0, %0 : tensor<2x8xf32>
    %2 = call @round(%1) : (tensor<2x8xf32>) -> tensor<2x8xf32>
    %c = stablehlo.constant dense<-128> : tensor<i32>
    %c_0 = stablehlo.constant dense<127> : tensor<i32>
    %3 = call @clip(%2, %c, %c_0) : (tensor<2x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
    %4 = stablehlo.convert %3 : (tensor<2x8xf32>) -> tensor<2x8xi8>
    %5 = stablehlo.convert %arg1 : (tensor<8x4xi4>) -> tensor<8x4xi8>
    %6 = stablehlo.dot_general %4, %5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x8xi8>, tensor<8x4xi8>) -> tensor<2x4xi32>
    %7 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x8xf32>
    %8 = stablehlo.convert %7 : (tensor<2x8xf32>) -> tensor<2x8xf8E4M3FN>
    %9 = stablehlo.convert %6 : (tensor<2x4xi32>) -> tensor<2x4xf32>
    %10 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %11 = stablehlo.multiply %9, %10 : tensor<2x4xf32>
    %12 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x8xf32>) -> tensor<8x2xf32>
    %13 = stablehlo.dot_general %arg0, %12, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x8xf32>, tensor<8x2xf32>) -> tensor<2x2xf32>
    return %11, %13, %8 : tensor<2x4xf32>, tensor<2x2xf32>, tensor<2x8xf8E4M3FN>
  }
  func.func private @round(%arg0: tensor<2x8xf32>) -> tensor<2x8xf32> {
    %0 = stablehlo.round_nearest_even %arg0 : tensor<2x8xf32>
    return %0 : tensor<2x8xf32>
  }
  func.func private @clip(%arg0: tensor<2x8xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2x8xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x8xf32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<2x8xf32>
    %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<2x8xf32>
    %5 = stablehlo.minimum %4, %2 : tensor<2x8xf32>
    return %5 : tensor<2x8xf32>
  }
}
