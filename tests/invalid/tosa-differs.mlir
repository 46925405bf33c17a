// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: The padding of `tosa.pad` must have 2 x rank elements even if it isn't constant. An operand of `tosa.const_shape`, a parameter of `!tosa.mxint8`, and a mode such as `nan_mode` of the wrong kind, are errors; mlir-opt drops them.
// DIFFERS: The `var_shape` of a `tosa.variable` is limited to 100,000 dimensions.

func.func @computed_padding(%a: tensor<2x2xf32>, %value: tensor<1xf32>) {
  %one = tosa.dim %a {axis = 0 : i32} : (tensor<2x2xf32>) -> !tosa.shape<1>
  // expected-error @below {{'tosa.pad' op padding tensor must have 2 * 2 = 4 elements, but got 1}}
  %0 = tosa.pad %a, %one, %value : (tensor<2x2xf32>, !tosa.shape<1>, tensor<1xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @operand_of_a_constant(%a: tensor<1xf32>) {
  // expected-error @below {{'tosa.const_shape' op requires zero operands}}
  %0 = tosa.const_shape %a {values = dense<1> : tensor<1xindex>} : (tensor<1xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @mode_of_another_kind(%a: tensor<2xf32>) {
  // expected-error @below {{attribute 'nan_mode' failed to satisfy constraint: Supported NaN propagation strategies}}
  %0 = tosa.maximum %a, %a {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// expected-error @below {{unexpected text in '!tosa.mxint8'}}
func.func private @f(!tosa.mxint8<4>)

// -----

// expected-error @below {{'tosa.variable' op has more dimensions than the limit of 100000}}
"tosa.variable"() <{sym_name = "state", type = f32, var_shape = dense<1> : tensor<2000000000xindex>}> : () -> ()
