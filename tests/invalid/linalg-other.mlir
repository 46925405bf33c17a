// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// Map, reduce, transpose, broadcast, pack, softmax and Winograd.

func.func @map_arity(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.map' op expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%x: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @map_argument_type(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.map' op expected element type of input 'f32' to match bbArg type 'f64'}}
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%x: f64, %y: f32) {
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @map_shape(%a: memref<?x2xf32>, %b: memref<4x2xf32>) {
  // expected-error @+1 {{'linalg.map' op expected shape of input (-9223372036854775808, 2) to match shape of output (4, 2)}}
  linalg.map { math.exp } ins(%a : memref<?x2xf32>) outs(%b : memref<4x2xf32>)
  return
}

// -----

func.func @payload_arity(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'arith.addf' op expected 2 operands, but found 1}}
  linalg.map { arith.addf } ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @reduce_input_shapes(%a: memref<4xf32>, %b: memref<5xf32>, %c: memref<f32>, %d: memref<f32>) {
  // expected-error @+1 {{'linalg.reduce' op expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce { arith.addf } ins(%a, %b : memref<4xf32>, memref<5xf32>) outs(%c, %d : memref<f32>, memref<f32>) dimensions = [0]
  return
}

// -----

func.func @reduce_output_shapes(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>, %d: memref<1xf32>) {
  // expected-error @+1 {{'linalg.reduce' op expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.}}
  linalg.reduce { arith.addf } ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c, %d : memref<f32>, memref<1xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_order(%a: memref<4x2xf32>, %b: memref<f32>) {
  // expected-error @+1 {{'linalg.reduce' op attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%a : memref<4x2xf32>) outs(%b : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_range(%a: memref<4x2xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.reduce' op dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%a : memref<4x2xf32>) outs(%b : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_rank(%a: memref<4x2xf32>, %b: memref<4x1xf32>) {
  // expected-error @+1 {{'linalg.reduce' op number of dimensions after reduction 1 doesn't match the init rank 2}}
  linalg.reduce { arith.addf } ins(%a : memref<4x2xf32>) outs(%b : memref<4x1xf32>) dimensions = [1]
  return
}

// -----

func.func @reduce_sizes(%a: memref<4x2x3xf32>, %b: memref<4x2xf32>) {
  // expected-error @+1 {{'linalg.reduce' op init dimensions [4, 2] doesn't match input dimensions after reduction [4, 3]}}
  linalg.reduce { arith.addf } ins(%a : memref<4x2x3xf32>) outs(%b : memref<4x2xf32>) dimensions = [1]
  return
}

// -----

func.func @reduce_arity(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{'linalg.reduce' op mismatching number of operands and block arguments}}
  linalg.reduce ins(%a : memref<4xf32>) outs(%b : memref<f32>) dimensions = [0] (%x: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @reduce_input_type(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{'linalg.reduce' op input element type 'f32' does not match corresponding block argument type 'i8'}}
  linalg.reduce ins(%a : memref<4xf32>) outs(%b : memref<f32>) dimensions = [0] (%x: i8, %y: f32) {
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @reduce_output_type(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{'linalg.reduce' op output element type 'f32' does not match corresponding block argument type 'i8'}}
  linalg.reduce ins(%a : memref<4xf32>) outs(%b : memref<f32>) dimensions = [0] (%x: f32, %y: i8) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @transpose_scalar(%a: f32, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op operand #0 must be memref of any type values or ranked tensor of any type values, but got 'f32'}}
  linalg.transpose ins(%a : f32) outs(%b : memref<4xf32>) permutation = [0]
  return
}

// -----

func.func @not_a_permutation(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op permutation is not valid}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transpose_ranks(%a: memref<4x4xf32>, %b: memref<16xf32>) {
  // expected-error @+1 {{'linalg.transpose' op input rank 2 does not match init rank 1}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<16xf32>) permutation = [1, 0]
  return
}

// -----

func.func @permutation_size(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @transpose_sizes(%a: memref<2x4xf32>, %b: memref<2x4xf32>) {
  // expected-error @+1 {{'linalg.transpose' op dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 4}}
  linalg.transpose ins(%a : memref<2x4xf32>) outs(%b : memref<2x4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_rank(%a: memref<4xf32>, %b: memref<4x2x2xf32>) {
  // expected-error @+1 {{'linalg.broadcast' op input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 3}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x2x2xf32>) dimensions = [1]
  return
}

// -----

func.func @broadcast_range(%a: memref<4xf32>, %b: memref<4x2xf32>) {
  // expected-error @+1 {{'linalg.broadcast' op dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x2xf32>) dimensions = [2]
  return
}

// -----

func.func @broadcast_sizes(%a: memref<4xf32>, %b: memref<4x2xf32>) {
  // expected-error @+1 {{'linalg.broadcast' op input dim 0 should match init dim 1. input: 4, init: 2}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x2xf32>) dimensions = [0]
  return
}

// -----

func.func @zero_tile(%a: tensor<8xf32>, %b: tensor<?x?xf32>) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{invalid zero tile factor}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%zero] into %b : tensor<8xf32> -> tensor<?x?xf32>
  return
}

// -----

func.func @tiled_dim_range(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @outer_dims_repeat(%a: tensor<8x2xf32>, %b: tensor<2x2x4xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %a outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x2xf32> -> tensor<2x2x4xf32>
  return
}

// -----

func.func @outer_dims_short(%a: tensor<8x2xf32>, %b: tensor<2x2x4xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x2xf32> -> tensor<2x2x4xf32>
  return
}

// -----

func.func @more_tiles_than_dims(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4, 2] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @tile_count(%a: tensor<2x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [] into %b : tensor<2x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @packed_rank(%a: tensor<2x1x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 3 != 2}}
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x1x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @tile_size(%a: tensor<8xf32>, %b: tensor<2x?xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x?xf32>
  return
}

// -----

func.func @outer_sizes(%a: tensor<8x3xf32>, %b: tensor<2x3x4xf32>) {
  // expected-error @+1 {{expected 'tensor<3x2x4xf32>' for the packed domain value, got 'tensor<2x3x4xf32>'}}
  %0 = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return
}

// -----

func.func @padding_type(%a: tensor<7xf32>, %b: i32, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{'linalg.pack' op expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %a padding_value(%b : i32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @partial_tile(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @partial_dynamic_tile(%a: tensor<7xf32>, %b: index, %c: tensor<2x?xf32>) {
  // expected-error @+1 {{'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%b] into %c : tensor<7xf32> -> tensor<2x?xf32>
  return
}

// -----

func.func @unpack_result(%a: tensor<2x4xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{'linalg.unpack' op failed to verify that result type matches type of dest}}
  %0 = "linalg.unpack"(%a, %b) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 4>}> : (tensor<2x4xf32>, tensor<8xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @softmax_elements(%a: memref<4xf32>, %b: memref<4xf16>) {
  // expected-error @+1 {{'linalg.softmax' op failed to verify that input and output have same element type}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<4xf16>)
  return
}

// -----

func.func @softmax_shape(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{'linalg.softmax' op incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @softmax_dimension(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.softmax' op incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @softmax_result(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.softmax' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)
  return
}

// -----

func.func @filter_elements(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x5x2xf16>) {
  // expected-error @+1 {{'linalg.winograd_filter_transform' op failed to verify that all of {filter, output} have same element type}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<6x6x5x2xf16>) -> tensor<6x6x5x2xf16>
  return
}

// -----

func.func @filter_width(%a: tensor<2x3x4x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{'linalg.winograd_filter_transform' op expect filter width either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x4x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @filter_of_one(%a: tensor<2x1x1x5xf32>, %b: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{'linalg.winograd_filter_transform' op expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x1x1x5xf32>) outs(%b : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @input_elements(%a: tensor<2x10x10x5xf16>, %b: tensor<6x6x2x2x2x5xf32>) {
  // expected-error @+1 {{'linalg.winograd_input_transform' op failed to verify that all of {input, output} have same element type}}
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf16>) outs(%b : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  return
}

// -----

func.func @input_tiles(%a: tensor<2x10x10x5xf32>, %b: tensor<6x6x3x2x2x5xf32>) {
  // expected-error @+1 {{'linalg.winograd_input_transform' op the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%b : tensor<6x6x3x2x2x5xf32>) -> tensor<6x6x3x2x2x5xf32>
  return
}

// -----

func.func @output_elements(%a: tensor<6x6x2x2x2x5xf16>, %b: tensor<2x8x8x5xf32>) {
  // expected-error @+1 {{'linalg.winograd_output_transform' op failed to verify that all of {value, output} have same element type}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x2x5xf16>) outs(%b : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}

// -----

func.func @output_tile_size(%a: tensor<5x6x2x2x2x5xf32>, %b: tensor<2x8x8x5xf32>) {
  // expected-error @+1 {{'linalg.winograd_output_transform' op expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<5x6x2x2x2x5xf32>) outs(%b : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}

// -----

func.func @index_type() {
  // expected-error @+1 {{custom op 'linalg.index' invalid kind of type specified: expected builtin.index, but found 'i64'}}
  %0 = linalg.index 0 : i64
  return
}

// -----

func.func @unknown_variant(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{enum values for attribute 'fmr' [F_2_3, F_4_3, F_2_5]}}
  %0 = linalg.winograd_filter_transform fmr(F_3_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}
