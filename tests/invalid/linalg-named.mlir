// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// Named ops and their bodies.

func.func @operand_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.add ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  // expected-error @+1 {{custom op 'linalg.add' [parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  return
}

// -----

func.func @float_and_integer(%a: memref<4xf32>, %b: memref<4xi32>, %c: memref<4xf32>) {
  // expected-error @+1 {{custom op 'linalg.add' Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xi32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @exp_of_integer(%a: memref<4xi32>, %b: memref<4xi32>) {
  // expected-error @+1 {{custom op 'linalg.exp' unsupported non numeric type}}
  linalg.exp ins(%a : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}

// -----

func.func @boolean_difference(%a: memref<4xi1>, %b: memref<4xi1>, %c: memref<4xi1>) {
  // expected-error @+1 {{custom op 'linalg.sub' unsupported operation: sub with bools}}
  linalg.sub ins(%a, %b : memref<4xi1>, memref<4xi1>) outs(%c : memref<4xi1>)
  return
}

// -----

func.func @unsigned_floats(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{custom op 'linalg.div_unsigned' unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @unsigned_float_pooling(%a: memref<1x4x2xf32>, %b: memref<1xf32>, %c: memref<1x4x2xf32>) {
  // expected-error @+1 {{custom op 'linalg.pooling_nwc_max_unsigned' unsupported operation: unsigned max not on uint}}
  linalg.pooling_nwc_max_unsigned ins(%a, %b : memref<1x4x2xf32>, memref<1xf32>) outs(%c : memref<1x4x2xf32>)
  return
}

// -----

func.func @cast_of_other_kind(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{custom op 'linalg.copy' 'linalg.copy' op attribute 'cast' failed to satisfy constraint: allowed 32-bit signless integer cases: 0, 1}}
  linalg.copy {cast = 1} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @fill_without_input(%a: memref<4xf32>) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  "linalg.fill"(%a) <{operandSegmentSizes = array<i32: 0, 1>}> ({}) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @fill_from_buffer(%a: memref<f32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%a : memref<f32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @fill_type(%a: f32, %b: memref<4xf64>) {
  // expected-error @+1 {{'linalg.fill' op expected fill value type ('f32') to match output element type ('f64')}}
  linalg.fill ins(%a : f32) outs(%b : memref<4xf64>)
  return
}

// -----

func.func @kind_of_other_enum(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{custom op 'linalg.elementwise' expected ElementwiseKind attribute}}
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @scalar_elementwise(%a: f32, %b: f32) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : f32) outs(%b : f32)
  // expected-error @+1 {{custom op 'linalg.elementwise' return type needs to be shaped type}}
  return
}

// -----

func.func @strides_shape(%a: memref<1x4x4xf32>, %b: memref<1x4x4xf32>, %c: memref<1x4x4xf32>) {
  // expected-error @+1 {{custom op 'linalg.conv_1d_nwc_wcf' 'linalg.conv_1d_nwc_wcf' op attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %b : memref<1x4x4xf32>, memref<1x4x4xf32>) outs(%c : memref<1x4x4xf32>)
  return
}

// -----

func.func @zero_stride(%a: memref<1x4x4xf32>, %b: memref<1x4x4xf32>, %c: memref<1x4x4xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%a, %b : memref<1x4x4xf32>, memref<1x4x4xf32>) outs(%c : memref<1x4x4xf32>)
  return
}

// -----

func.func @zero_dilation(%a: memref<1x4x4xf32>, %b: memref<1x4x4xf32>, %c: memref<1x4x4xf32>) {
  // expected-error @+1 {{unexpected input index map for convolutions}}
  linalg.conv_1d_nwc_wcf {dilations = dense<0> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%a, %b : memref<1x4x4xf32>, memref<1x4x4xf32>) outs(%c : memref<1x4x4xf32>)
  return
}

// -----

func.func @convolution_operands(%a: memref<4xf32>, %b: memref<1xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  linalg.conv_1d ins(%a : memref<4xf32>) outs(%b, %c : memref<1xf32>, memref<4xf32>)
  return
}

// -----

func.func @kernel_map(%a: memref<4xf32>, %b: memref<1xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{expected output/filter indexing maps to be projected permutations}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j * 2)>, affine_map<(i, j) -> (i)>]} ins(%a, %b : memref<4xf32>, memref<1xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @output_along_reduction(%a: memref<4xf32>, %b: memref<1xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{expected all iterators used to access outputs to be parallel}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>]} ins(%a, %b : memref<4xf32>, memref<1xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @window_along_parallel(%a: memref<4xf32>, %b: memref<1x1xf32>, %c: memref<f32>) {
  // expected-error @+1 {{expected all iterators not used to access outputs to be reduction}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i,  j)>, affine_map<(i, j) -> ()>]} ins(%a, %b : memref<4xf32>, memref<1x1xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @nothing_convolved(%a: memref<4x1xf32>, %b: memref<1xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{expected convolved dim to be non-empty}}
  linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i,  j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]} ins(%a, %b : memref<4x1xf32>, memref<1xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @contract_without_reduction(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @repeated_loop(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @body_without_product(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{expected add/mul op in the body}}
  "linalg.dot"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %0 = arith.addf %x, %y : f32
    %1 = arith.addf %sum, %0 : f32
    linalg.yield %1 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @maps_hold_a_number(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{custom op 'linalg.matmul' element of indexing_maps array is not an affine_map}}
  linalg.matmul indexing_maps = [1] ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @maps_in_dictionary(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{custom op 'linalg.matmul' attribute 'indexing_maps' occurs more than once in the attribute list}}
  linalg.matmul {indexing_maps = []} ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @foreign_loop(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.matmul' op Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @broadcast_without_k(%a: memref<4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{'linalg.matmul' op Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @batch_map_count(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_foreign_loop(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_long_map(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_broadcast(%a: memref<4x4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_not_first(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_output_rank(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_reduce_matmul' op expects 2 dims, but got (3).}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_output_order(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'linalg.batch_matmul' op Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @contract_without_maps(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{custom op 'linalg.contract' expected 'indexing_maps' attribute}}
  linalg.contract ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @contract_sum_of_loops(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>] ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @contract_rank(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @contract_spaces(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{iteration spaces of provided affine_maps differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k, j) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @contract_unused_loop(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 1 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(k, j) -> (k)>, affine_map<(k, j) -> (k)>, affine_map<(k, j) -> ()>] ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @contract_lone_loop(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 1 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(k, j) -> (k, j)>, affine_map<(k, j) -> (k)>, affine_map<(k, j) -> ()>] ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}
