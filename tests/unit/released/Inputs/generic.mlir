#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<() -> (0)>
#map3 = affine_map<() -> (7)>
"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[1.000000e+00, 2.500000e+00, -3.000000e+00]> : tensor<3xf32>, sym_name = "weights", sym_visibility = "private", type = memref<3xf32>}> : () -> ()
  "func.func"() <{function_type = (tensor<2x?xf32>, index, tensor<4xf32>) -> tensor<4xf32>, sym_name = "sums"}> ({
  ^bb0(%arg9: tensor<2x?xf32>, %arg10: index, %arg11: tensor<4xf32>):
    %9 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
    %10 = "tensor.pad"(%arg9, %arg10) <{operandSegmentSizes = array<i32: 1, 0, 1>, static_high = array<i64: 1, -9223372036854775808>, static_low = array<i64: 1, 0>}> ({
    ^bb0(%arg14: index, %arg15: index):
      "tensor.yield"(%9) : (f32) -> ()
    }) : (tensor<2x?xf32>, index) -> tensor<4x?xf32>
    %11 = "linalg.generic"(%10, %arg11) <{indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg12: f32, %arg13: f32):
      %12 = "math.absf"(%arg12) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %13 = "arith.addf"(%12, %arg13) <{fastmath = #arith.fastmath<nnan>}> : (f32, f32) -> f32
      "linalg.yield"(%13) : (f32) -> ()
    }) : (tensor<4x?xf32>, tensor<4xf32>) -> tensor<4xf32>
    "func.return"(%11) : (tensor<4xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>, tensor<1xf32>) -> tensor<6xf32>, sym_name = "framed"}> ({
  ^bb0(%arg7: tensor<4xf32>, %arg8: tensor<1xf32>):
    %7 = "tosa.const_shape"() <{values = dense<1> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %8 = "tosa.pad"(%arg7, %7, %arg8) : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
    "func.return"(%8) : (tensor<6xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>, f32, i1) -> f32, sym_name = "old"}> ({
  ^bb0(%arg0: tensor<4xf32>, %arg1: f32, %arg2: i1):
    %0 = "linalg.pad_tensor"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_high = array<i64: 0>, static_low = array<i64: 1>}> ({
    ^bb0(%arg6: index):
      "linalg.yield"(%arg1) : (f32) -> ()
    }) : (tensor<4xf32>) -> tensor<5xf32>
    %1 = "bufferization.to_buffer"(%0) : (tensor<5xf32>) -> memref<5xf32>
    %2 = "linalg.padded_view"(%1) <{operandSegmentSizes = array<i32: 1, 0, 0>, static_high = array<i64: 1>, static_low = array<i64: 1>}> ({
    ^bb0(%arg5: index):
      "linalg.yield"(%arg1) : (f32) -> ()
    }) : (memref<5xf32>) -> memref<7xf32>
    %3 = "affine.for"(%arg1) <{lowerBoundMap = #map2, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map3}> ({
    ^bb0(%arg3: index, %arg4: f32):
      %5 = "memref.load"(%2, %arg3) : (memref<7xf32>, index) -> f32
      %6 = "scf.if"(%arg2) ({
        "scf.yield"(%5) : (f32) -> ()
      }, {
        "scf.yield"(%arg4) : (f32) -> ()
      }) : (i1) -> f32
      "affine.yield"(%6) : (f32) -> ()
    }) : (f32) -> f32
    "cf.br"(%3)[^bb1] : (f32) -> ()
  ^bb1(%4: f32):  // pred: ^bb0
    "func.return"(%4) : (f32) -> ()
  }) : () -> ()
}) : () -> ()

