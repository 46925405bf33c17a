// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// The rules that all structured ops share.

func.func @foreign_attribute(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{attribute '"linalg.tiled"' not supported by the linalg dialect}}
  linalg.copy {linalg.tiled} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @vector_output(%a: vector<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expected that operand #0 is a tensor or a memref}}
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>], iterator_types = ["parallel"]} outs(%a : vector<4xf32>) {
  ^bb0(%x: vector<4xf32>):
    linalg.yield %x : vector<4xf32>
  }
  return
}

// -----

func.func @missing_result(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.add' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>)
  return
}

// -----

func.func @result_type(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.exp' op expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<5xf32>')}}
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @tensor_and_buffer(%a: tensor<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{'linalg.add' op expected to have pure tensor or buffer semantics}}
  linalg.add ins(%a, %b : tensor<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @map_count(%a: memref<f32>) {
  // expected-error @+1 {{'linalg.generic' op expected the number of indexing_map (0) to be equal to the number of input/output operands (1)}}
  linalg.generic {indexing_maps = [], iterator_types = []} outs(%a : memref<f32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @symbol_in_map(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @operand_rank(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.matmul' op expected operand #1 rank (1) to match the result rank of indexing_map (2)}}
  linalg.matmul ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @loop_without_size(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op invalid indexing maps are non-invertible: ((d0, d1) -> (d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @loop_count(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @negative_index(%a: memref<1x4x4xf32>, %b: memref<1x4x4xf32>, %c: memref<1x4x4xf32>) {
  // expected-error @+1 {{'linalg.conv_1d_nwc_wcf' op unexpected result less than 0 at expression #1 in (d0, d1, d2, d3, d4) -> (d0, -d1 + d3, d4)}}
  linalg.conv_1d_nwc_wcf {strides = dense<-1> : tensor<1xi64>} ins(%a, %b : memref<1x4x4xf32>, memref<1x4x4xf32>) outs(%c : memref<1x4x4xf32>)
  return
}

// -----

func.func @sizes_disagree(%a: memref<2x4xf32>, %b: memref<5x3xf32>, %c: memref<2x3xf32>) {
  // expected-error @+1 {{'linalg.matmul' op inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<5x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

// -----

func.func @window_too_large(%a: memref<4xf32>, %b: memref<2xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{'linalg.conv_1d' op inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.conv_1d ins(%a, %b : memref<4xf32>, memref<2xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @dilated_window_too_large(%a: memref<1x7x2xf32>, %b: memref<2xf32>, %c: memref<1x3x2xf32>) {
  // expected-error @+1 {{'linalg.pooling_nwc_sum' op inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 8, but found 7}}
  linalg.pooling_nwc_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%a, %b : memref<1x7x2xf32>, memref<2xf32>) outs(%c : memref<1x3x2xf32>)
  return
}

// -----

func.func @no_block(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expects to have 1 region with 1 block}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {}
  return
}

// -----

func.func @argument_count(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @argument_type(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expected type of bb argument #0 ('i32') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: i32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @other_terminator(%a: memref<4xf32>) {
  // expected-error @+2 {{'linalg.generic' op expects regions to end with 'linalg.yield', found 'other.end'}}
  // expected-note @+1 {{in custom textual format, the absence of terminator implies 'linalg.yield'}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    "other.end"() : () -> ()
  }
  return
}

// -----

func.func @no_iterator_types(%a: memref<f32>) {
  // expected-error @+1 {{custom op 'linalg.generic' expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} outs(%a : memref<f32>) {}
  return
}

// -----

func.func @window_iterator(%a: memref<f32>) {
  // expected-error @+1 {{custom op 'linalg.generic' unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} outs(%a : memref<f32>) {}
  return
}

// -----

func.func @maps_of_other_kind(%a: memref<f32>) {
  // expected-error @+1 {{custom op 'linalg.generic' 'linalg.generic' op attribute 'indexing_maps' failed to satisfy constraint: AffineMap array attribute}}
  linalg.generic {indexing_maps = 3, iterator_types = []} outs(%a : memref<f32>) {}
  return
}

// -----

func.func @attribute_twice(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{custom op 'linalg.copy' attribute 'tag' occurs more than once in the attribute list}}
  linalg.copy {tag} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {tag}
  return
}

// -----

func.func @yield_count(%a: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    // expected-error @+1 {{'linalg.yield' op expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield
  }
  return
}

// -----

func.func @yield_type(%a: memref<4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xi32>) {
  ^bb0(%x: f32):
    // expected-error @+1 {{'linalg.yield' op type of yield operand 1 ('f32') doesn't match the element type of the enclosing linalg.generic op ('i32')}}
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @yield_outside() {
  "other.op"() ({
    // expected-error @+1 {{'linalg.yield' op expected parent op with LinalgOp interface}}
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @yield_in_two_regions() {
  "other.op"() ({
    // expected-error @+1 {{'linalg.yield' op expected single non-empty parent region}}
    linalg.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @index_outside() {
  // expected-error @+1 {{'linalg.index' op expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @negative_index_dim() {
  // expected-error @+1 {{'linalg.index' op attribute 'dim' failed to satisfy constraint: 64-bit signless integer attribute whose minimum value is 0}}
  %0 = linalg.index -1 : index
  return
}

// -----

func.func @index_past_the_loops(%a: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%x: index) {
    // expected-error @+1 {{'linalg.index' op expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %0 = linalg.index 1 : index
    linalg.yield %0 : index
  }
  return
}
