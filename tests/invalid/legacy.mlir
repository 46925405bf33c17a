// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// DIFFERS: `linalg.padded_view` has messages of its own, and `linalg.pad_tensor` also refuses negative amounts and lists of the wrong length.

func @list_length(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{expected size of lowPadding to match rank of source}}
  %0 = linalg.pad_tensor %a low[1, 1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func @unranked(%a: tensor<*xf32>, %b: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op expected the source and the result to be ranked}}
  %0 = linalg.pad_tensor %a low[1] high[1] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<*xf32> to tensor<6xf32>
  return
}

// -----

func @negative_amount(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op expected high padding to be non-negative, but got -2 in dimension 0}}
  %0 = linalg.pad_tensor %a low[1] high[-2] {
  ^bb0(%i: index):
    linalg.yield %b : f32
  } : tensor<4xf32> to tensor<3xf32>
  return
}

// -----

func @output_type(%a: tensor<4xf32>, %b: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op failed to verify that the output has the result's type}}
  %0 = "linalg.pad_tensor"(%a, %a) <{operandSegmentSizes = array<i32: 1, 0, 0, 1>, static_low = array<i64: 1>, static_high = array<i64: 1>}> ({
  ^bb0(%i: index):
    linalg.yield %b : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<6xf32>
  return
}

// -----

func @view_low_length(%a: memref<4xf32>) {
  // expected-error @+1 {{expected size of lowPadding to match rank of source}}
  %0 = linalg.padded_view %a[] [] {} : memref<4xf32> to memref<f32>
  return
}

// -----

func @view_high_length(%a: memref<4xf32>) {
  // expected-error @+1 {{expected size of highPadding to match rank of source}}
  %0 = linalg.padded_view %a[1] [1, 1] {} : memref<4xf32> to memref<f32>
  return
}

// -----

func @view_rank(%a: memref<4xf32>) {
  // expected-error @+1 {{expected result rank to match the rank of the source}}
  %0 = linalg.padded_view %a[-1] [1] {} : memref<4xf32> to memref<f32>
  return
}

// -----

func @view_negative_low(%a: memref<4x4xf32>) {
  // expected-error @+1 {{low padding values cannot be negative}}
  %0 = linalg.padded_view %a[1, -1] [-1, 1] {} : memref<4x4xf32> to memref<9x9xf32>
  return
}

// -----

func @view_negative_high(%a: memref<4xf32>) {
  // expected-error @+1 {{high padding values cannot be negative}}
  %0 = linalg.padded_view %a low[1] high[-1] {} : memref<4xf32> to memref<9xf32>
  return
}

// -----

func @view_size(%a: memref<4xf32>) {
  // expected-error @+1 {{expected output shape to be (1 + 4 + 2) = 7}}
  %0 = linalg.padded_view %a[1] [2] {} : memref<4xf32> to memref<9xf32>
  return
}

// -----

func @view_without_block(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.padded_view' op expected region with 1 block}}
  %0 = linalg.padded_view %a[1] [2] {} : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @view_argument_count(%a: memref<4xf32>) {
  // expected-error @+1 {{expected the block to have 1 arguments}}
  %0 = linalg.padded_view %a[1] [2] {
    linalg.yield
  } : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @view_argument_type(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.padded_view' op expected block argument 1 to be an index}}
  %0 = linalg.padded_view %a[1] [2] {
  ^bb0(%i: i64):
    linalg.yield
  } : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @view_yield_count(%a: memref<4xf32>, %b: f32) {
  %0 = linalg.padded_view %a[1] [2] {
  ^bb0(%i: index):
    // expected-error @+1 {{'linalg.yield' op expected single yield operand (got 2)}}
    linalg.yield %b, %b : f32, f32
  } : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @view_yield_type(%a: memref<4xf32>) {
  %0 = linalg.padded_view %a[1] [2] {
  ^bb0(%i: index):
    // expected-error @+1 {{'linalg.yield' op expected yield type to match shape element type}}
    linalg.yield %i : index
  } : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @view_terminator(%a: memref<4xf32>) {
  // expected-error @+1 {{'linalg.padded_view' op expected the block to end with 'linalg.yield'}}
  %0 = linalg.padded_view %a[1] [2] {
  ^bb0(%i: index):
    "other.end"() : () -> ()
  } : memref<4xf32> to memref<7xf32>
  return
}

// -----

func @range_parameters() {
  // expected-error @+1 {{unexpected text in '!linalg.range'}}
  %0 = "other.op"() : () -> !linalg.range<4>
  return
}

// -----

func @old_name_keeps_its_rules(%a: f32) {
  // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = addi %a, %a : f32
  return
}
