#loc3 = loc("<stdin>":5:19)
#loc4 = loc("<stdin>":5:43)
#loc5 = loc("<stdin>":5:57)
#loc8 = loc("<stdin>":8:10)
#loc9 = loc("<stdin>":8:24)
#loc12 = loc("<stdin>":12:10)
#loc13 = loc("<stdin>":12:20)
#loc19 = loc("<stdin>":19:21)
#loc20 = loc("<stdin>":19:43)
#loc25 = loc("<stdin>":24:18)
#loc26 = loc("<stdin>":24:40)
#loc27 = loc("<stdin>":24:52)
#loc29 = loc("<stdin>":26:10)
#loc33 = loc("<stdin>":31:10)
#loc36 = loc("<stdin>":34:21)
#loc43 = loc("<stdin>":44:8)
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  memref.global "private" constant @weights : memref<3xf32> = dense<[1.000000e+00, 2.500000e+00, -3.000000e+00]> loc(#loc1)
  func.func @sums(%arg0: tensor<2x?xf32> loc("<stdin>":5:19), %arg1: index loc("<stdin>":5:43), %arg2: tensor<4xf32> loc("<stdin>":5:57)) -> tensor<4xf32> {
    %cst = arith.constant 0.000000e+00 : f32 loc(#loc6)
    %padded = tensor.pad %arg0 low[1, 0] high[1, %arg1] {
    ^bb0(%arg3: index loc("<stdin>":8:10), %arg4: index loc("<stdin>":8:24)):
      tensor.yield %cst : f32 loc(#loc10)
    } : tensor<2x?xf32> to tensor<4x?xf32> loc(#loc7)
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%padded : tensor<4x?xf32>) outs(%arg2 : tensor<4xf32>) {
    ^bb0(%in: f32 loc("<stdin>":12:10), %out: f32 loc("<stdin>":12:20)):
      %1 = math.absf %in : f32 loc(#loc14)
      %2 = arith.addf %1, %out fastmath<nnan> : f32 loc(#loc15)
      linalg.yield %2 : f32 loc(#loc16)
    } -> tensor<4xf32> loc(#loc11)
    return %0 : tensor<4xf32> loc(#loc17)
  } loc(#loc2)
  func.func @framed(%arg0: tensor<4xf32> loc("<stdin>":19:21), %arg1: tensor<1xf32> loc("<stdin>":19:43)) -> tensor<6xf32> {
    %0 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2> loc(#loc21)
    %1 = tosa.pad %arg0, %0, %arg1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32> loc(#loc22)
    return %1 : tensor<6xf32> loc(#loc23)
  } loc(#loc18)
  func.func @old(%arg0: tensor<4xf32> loc("<stdin>":24:18), %arg1: f32 loc("<stdin>":24:40), %arg2: i1 loc("<stdin>":24:52)) -> f32 {
    %0 = linalg.pad_tensor %arg0 low[1] high[0] {
    ^bb0(%arg3: index loc("<stdin>":26:10)):
      linalg.yield %arg1 : f32 loc(#loc30)
    } : tensor<4xf32> to tensor<5xf32> loc(#loc28)
    %1 = bufferization.to_buffer %0 : tensor<5xf32> to memref<5xf32> loc(#loc31)
    %2 = linalg.padded_view %1[1] [1] {
    ^bb0(%arg3: index loc("<stdin>":31:10)):
      linalg.yield %arg1 : f32 loc(#loc34)
    } : memref<5xf32> to memref<7xf32> loc(#loc32)
    %3 = affine.for %arg3 loc("<stdin>":34:21) = 0 to 7 iter_args(%arg4 = %arg1) -> (f32) {
      %5 = memref.load %2[%arg3] : memref<7xf32> loc(#loc37)
      %6 = scf.if %arg2 -> (f32) {
        scf.yield %5 : f32 loc(#loc39)
      } else {
        scf.yield %arg4 : f32 loc(#loc40)
      } loc(#loc38)
      affine.yield %6 : f32 loc(#loc41)
    } loc(#loc35)
    cf.br ^bb1(%3 : f32) loc(#loc42)
  ^bb1(%4: f32 loc("<stdin>":44:8)):  // pred: ^bb0
    return %4 : f32 loc(#loc44)
  } loc(#loc24)
} loc(#loc)
#loc = loc("<stdin>":3:1)
#loc1 = loc("<stdin>":4:3)
#loc2 = loc("<stdin>":5:3)
#loc6 = loc("<stdin>":6:12)
#loc7 = loc("<stdin>":7:15)
#loc10 = loc("<stdin>":9:7)
#loc11 = loc("<stdin>":11:10)
#loc14 = loc("<stdin>":13:12)
#loc15 = loc("<stdin>":14:12)
#loc16 = loc("<stdin>":15:7)
#loc17 = loc("<stdin>":17:5)
#loc18 = loc("<stdin>":19:3)
#loc21 = loc("<stdin>":20:10)
#loc22 = loc("<stdin>":21:10)
#loc23 = loc("<stdin>":22:5)
#loc24 = loc("<stdin>":24:3)
#loc28 = loc("<stdin>":25:10)
#loc30 = loc("<stdin>":27:7)
#loc31 = loc("<stdin>":29:10)
#loc32 = loc("<stdin>":30:10)
#loc34 = loc("<stdin>":32:7)
#loc35 = loc("<stdin>":34:10)
#loc37 = loc("<stdin>":35:12)
#loc38 = loc("<stdin>":36:12)
#loc39 = loc("<stdin>":37:9)
#loc40 = loc("<stdin>":39:9)
#loc41 = loc("<stdin>":41:7)
#loc42 = loc("<stdin>":43:5)
#loc44 = loc("<stdin>":45:5)

