#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  memref.global "private" constant @weights : memref<3xf32> = dense<[1.000000e+00, 2.500000e+00, -3.000000e+00]>
  func.func @sums(%arg0: tensor<2x?xf32>, %arg1: index, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %padded = tensor.pad %arg0 low[1, 0] high[1, %arg1] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x?xf32> to tensor<4x?xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%padded : tensor<4x?xf32>) outs(%arg2 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = math.absf %in : f32
      %2 = arith.addf %1, %out fastmath<nnan> : f32
      linalg.yield %2 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @framed(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<6xf32> {
    %0 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.pad %arg0, %0, %arg1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
    return %1 : tensor<6xf32>
  }
  func.func @old(%arg0: tensor<4xf32>, %arg1: f32, %arg2: i1) -> f32 {
    %0 = linalg.pad_tensor %arg0 low[1] high[0] {
    ^bb0(%arg3: index):
      linalg.yield %arg1 : f32
    } : tensor<4xf32> to tensor<5xf32>
    %1 = bufferization.to_buffer %0 : tensor<5xf32> to memref<5xf32>
    %2 = linalg.padded_view %1[1] [1] {
    ^bb0(%arg3: index):
      linalg.yield %arg1 : f32
    } : memref<5xf32> to memref<7xf32>
    %3 = affine.for %arg3 = 0 to 7 iter_args(%arg4 = %arg1) -> (f32) {
      %5 = memref.load %2[%arg3] : memref<7xf32>
      %6 = scf.if %arg2 -> (f32) {
        scf.yield %5 : f32
      } else {
        scf.yield %arg4 : f32
      }
      affine.yield %6 : f32
    }
    cf.br ^bb1(%3 : f32)
  ^bb1(%4: f32):  // pred: ^bb0
    return %4 : f32
  }
}

