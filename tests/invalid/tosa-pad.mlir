// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @pad(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.pad' op expect input and output to have same element type, got 'f32' and 'f16'}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf16>
  return
}

// -----

func.func @pad(%a: tensor<2xf32>, %b: tensor<1xi8>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.pad' op expect input and output to have same element type, got 'i8' and 'f32'}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xi8>) -> tensor<4xf32>
  return
}

// -----

func.func @pad(%a: tensor<2xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.pad' op operand #2 must be tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or tosa-conformant scalar tensor of number values, but got 'tensor<2xf32>'}}
  %0 = tosa.pad %a, %c0, %a : (tensor<2xf32>, !tosa.shape<2>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @pad(%a: tensor<f32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  // expected-error @below {{'tosa.pad' op operand #0 must be tosa-conformant tensor of at least rank 1, but got 'tensor<f32>'}}
  %0 = tosa.pad %a, %c0, %b : (tensor<f32>, !tosa.shape<0>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @pad(%a: tensor<2xf32>, %b: !tosa.shape<2>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.pad' op shape operand is not compile time resolvable}}
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @pad(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.pad' op expect same input and output tensor rank, but got inputRank: 1, outputRank: 2}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @pad(%a: tensor<2x2xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.pad' op padding tensor must have 2 * 2 = 4 elements, but got 2}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2x2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @pad(%a: tensor<2x5xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[0, 0, 1, -2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @below {{'tosa.pad' op invalid padding values at dimension 1: values must be non-negative or -1 for dynamic padding, got [1, -2]}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2x5xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @pad(%a: tensor<2x5xf32>, %b: tensor<1xf32>) {
  %c0 = tosa.const_shape {values = dense<[0, 0, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @below {{'tosa.pad' op mismatch in output shape at dimension 1: expected 5 + 1 + 2 = 8, but got 9}}
  %0 = tosa.pad %a, %c0, %b : (tensor<2x5xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x9xf32>
  return
}
