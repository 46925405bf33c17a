module @jit_branches attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<i32>, %arg1: tensor<6xf32>) -> (tensor<6xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<2> : tensor<i32>
    %0 = stablehlo.clamp %c, %arg0, %c_0 : tensor<i32>
    %1 = "stablehlo.case"(%0) ({
      %7 = stablehlo.sine %arg1 : tensor<6xf32>
      stablehlo.return %7 : tensor<6xf32>
    }, {
      %7 = stablehlo.exponential %arg1 : tensor<6xf32>
      stablehlo.return %7 : tensor<6xf32>
    }, {
      %7 = stablehlo.negate %arg1 : tensor<6xf32>
      stablehlo.return %7 : tensor<6xf32>
    }) : (tensor<i32>) -> tensor<6xf32>
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.compare GT, %arg0, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %3 = stablehlo.optimization_barrier %1 : tensor<6xf32>
    %4 = stablehlo.convert %2 : (tensor<i1>) -> tensor<i32>
    %5 = "stablehlo.case"(%4) ({
      %7 = stablehlo.abs %3 : tensor<6xf32>
      stablehlo.return %7 : tensor<6xf32>
    }, {
      %7 = stablehlo.sqrt %3 : tensor<6xf32>
      stablehlo.return %7 : tensor<6xf32>
    }) : (tensor<i32>) -> tensor<6xf32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6:3 = stablehlo.while(%iterArg = %c_2, %iterArg_3 = %arg0, %iterArg_4 = %5) : tensor<i32>, tensor<i32>, tensor<6xf32>
    cond {
      %7 = stablehlo.compare LT, %iterArg, %iterArg_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    } do {
      %c_5 = stablehlo.constant dense<1> : tensor<i32>
      %7 = stablehlo.add %iterArg, %c_5 : tensor<i32>
      %c_6 = stablehlo.constant dense<0> : tensor<i32>
      %8 = stablehlo.compare LT, %iterArg, %c_6, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_7 = stablehlo.constant dense<6> : tensor<i32>
      %9 = stablehlo.add %iterArg, %c_7 : tensor<i32>
      %10 = stablehlo.select %8, %9, %iterArg : tensor<i1>, tensor<i32>
      %11 = stablehlo.convert %10 : tensor<i32>
      %12 = stablehlo.broadcast_in_dim %11, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
      %13 = "stablehlo.scatter"(%iterArg_4, %12, %cst) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %14 = stablehlo.multiply %arg2, %arg3 : tensor<f32>
        stablehlo.return %14 : tensor<f32>
      }) : (tensor<6xf32>, tensor<1xi32>, tensor<f32>) -> tensor<6xf32>
      stablehlo.return %7, %iterArg_3, %13 : tensor<i32>, tensor<i32>, tensor<6xf32>
    }
    return %6#2 : tensor<6xf32>
  }
}
