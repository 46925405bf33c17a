// RUN: padopt %s --split-input-file --verify-diagnostics

// expected-error @below {{'tosa.const' op failed to verify that all of {values, output} have same shape}}
%0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>

// -----

// expected-error @below {{'tosa.const' op expected tensors for attr/result type}}
%0 = "tosa.const"() <{values = dense<1> : vector<2xi8>}> : () -> tensor<2xi8>

// -----

// expected-error @below {{'tosa.const' op expected same attr/result element types}}
%0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi16>

// -----

// expected-error @below {{'tosa.const_shape' op expect elements in attribute values with rank 1}}
%0 = tosa.const_shape {values = dense<1> : tensor<1x2xindex>} : () -> !tosa.shape<2>

// -----

// expected-error @below {{'tosa.const_shape' op expect number of elements in attribute values (2) to be equal to the rank (3) for the result shape type}}
%0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>

// -----

// expected-error @below {{'tosa.const_shape' op requires attribute 'values'}}
%0 = tosa.const_shape %a : (tensor<1xf32>) -> !tosa.shape<3>

// -----

// expected-error @below {{invalid rank (must be >= 0): -1}}
func.func private @f(!tosa.shape<-1>)

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = tosa.maximum %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // expected-error @below {{custom op 'tosa.maximum' number of operands and types do not match: got 1 operands and 2 types}}
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'tosa.maximum' attribute 'flag' occurs more than once in the attribute list}}
  %0 = tosa.maximum %a, %a {flag = 1, flag = 2} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%flag: tensor<i1>, %a: tensor<f32>) {
  // expected-error @below {{'tosa.cond_if' op region #1 ('else_graph') failed to verify constraint: region with 1 blocks}}
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  }
  return
}

// -----

func.func @f(%flag: tensor<i1>, %a: tensor<f32>) {
  // expected-error @below {{'tosa.cond_if' op require same number of values in 'then_graph' arguments (0) and 'input_list' (1)}}
  %0 = tosa.cond_if %flag (%x = %a) : tensor<i1> (tensor<f32>) -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield %a : tensor<f32>
  }
  return
}

// -----

func.func @f(%flag: tensor<i1>, %a: tensor<f32>) {
  // expected-error @below {{'tosa.cond_if' op require same element type for 'else_graph' results ('i1') and 'output_list' ('f32')}}
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield %flag : tensor<i1>
  }
  return
}

// -----

func.func @f(%flag: tensor<2xi1>, %a: tensor<f32>) {
  // expected-error @below {{'tosa.cond_if' op 'condition' must be a size 1 tensor, got 'tensor<2xi1>'}}
  %0 = tosa.cond_if %flag : tensor<2xi1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield %a : tensor<f32>
  }
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error @below {{'tosa.while_loop' op require same shapes for 'input_list' ('tensor<i1>') and 'output_list' ('tensor<1xi1>')}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i1>) -> tensor<1xi1> {
    tosa.yield %x : tensor<i1>
  } do {
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  }
  return
}

// -----

func.func @f(%a: tensor<i1>) {
  // expected-error @below {{'tosa.while_loop' op require 'cond_graph' only have one result}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %x, %x : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%x: tensor<i1>):
    tosa.yield %x : tensor<i1>
  }
  return
}

// -----

func.func @f(%a: tensor<i8>) {
  // expected-error @below {{'tosa.while_loop' op 'cond_graph' result must be a boolean tensor, got 'tensor<i8>'}}
  %0 = tosa.while_loop (%x = %a) : (tensor<i8>) -> tensor<i8> {
    tosa.yield %x : tensor<i8>
  } do {
  ^bb0(%x: tensor<i8>):
    tosa.yield %x : tensor<i8>
  }
  return
}

// -----

tosa.variable @other : tensor<2xf32>
// expected-error @below {{'tosa.variable_read' op 'state' has not been declared by 'tosa.variable'}}
%0 = tosa.variable_read @state : tensor<2xf32>

// -----

tosa.variable @state : tensor<2xf32>
// expected-error @below {{'tosa.variable_read' op require same element type for 'output1' ('i32') and the input tensor ('f32')}}
%0 = tosa.variable_read @state : tensor<2xi32>

// -----

tosa.variable @state : tensor<2xf32>
func.func @f(%a: tensor<3xf32>) {
  // expected-error @below {{'tosa.variable_write' op require same shapes for 'input1' ('tensor<3xf32>') and the input tensor ('tensor<2xf32>')}}
  tosa.variable_write @state, %a : tensor<3xf32>
  return
}

// -----

// expected-error @below {{expected ','}}
func.func private @f() attributes {zero_points = #tosa.matmul_quant<a_zp = 1>}

// -----

// expected-error @below {{expected 'specification_version'}}
module attributes {tosa.target_env = #tosa.target_env<level = none>} {}

// -----

func.func @unknown_mode(%a: tensor<2xf32>) {
  // expected-error @below {{invalid nan_mode value: SKIP}}
  %0 = tosa.maximum %a, %a {nan_mode = SKIP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @mode_of_another_op(%a: tensor<2xf32>) {
  // expected-error @below {{expected attribute value}}
  %0 = tosa.maximum %a, %a {mode = BILINEAR} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

tosa.variable @state : tensor<*xf32>
// expected-error @below {{expected ranked type}}
func.func private @f()

// -----

// expected-error @below {{invalid kind of type specified}}
%0 = tosa.variable_read @state : vector<2xf32>
