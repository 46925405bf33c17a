// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// RUN: %if mlir-opt-13 %{ mlir-opt-13 %s --split-input-file --verify-diagnostics --allow-unregistered-dialect %}
// DIFFERS: `linalg.pad_tensor` and `linalg.range` have the verdicts and messages of mlir-opt 13.

func @result_size(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{specified type 'tensor<7xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

func @result_less_static(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func @result_rank(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{expected the block to have 2 arguments}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<6x1xf32>
  return
}

// -----

func @buffer_source(%a: memref<4xf32>, %b: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op operand #0 must be tensor of any type values, but got 'memref<4xf32>'}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : memref<4xf32> to tensor<6xf32>
  return
}

// -----

func @no_block(%a: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.pad_tensor' op region #0 ('region') failed to verify constraint: region with 1 blocks}}
  %0 = linalg.pad_tensor %a low[1] high[1] {} : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @argument_count(%a: tensor<4xf32>, %b: i32) {
  // expected-error @+1 {{expected the block to have 1 arguments}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
    linalg.yield %b : i32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @argument_type(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op expected block argument 1 to be an index}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: i32):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @yield_count(%a: tensor<4xf32>) {
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    // expected-error @+1 {{'linalg.yield' op expected single yield operand (got 0)}}
    linalg.yield
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @yield_type(%a: tensor<4xf32>, %b: i32) {
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    // expected-error @+1 {{'linalg.yield' op expected yield type to match shape element type}}
    linalg.yield %b : i32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @range_result(%a: index) {
  // expected-error @+1 {{'linalg.range' op result #0 must be range, but got 'index'}}
  %0 = linalg.range %a : %a : %a : index
  return
}
