// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @reduce_sum(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.reduce_sum' op reduce axis must not be negative}}
  %0 = tosa.reduce_sum %a {axis = -1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @reduce_sum(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.reduce_sum' op expect input tensor rank (2) to be larger than reduce axis (2)}}
  %0 = tosa.reduce_sum %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @reduce_sum(%a: tensor<*xf32>) {
  // expected-error @below {{'tosa.reduce_sum' op expect output tensor rank (2) to be larger than reduce axis (2)}}
  %0 = tosa.reduce_sum %a {axis = 2 : i32} : (tensor<*xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @reduce_sum(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.reduce_sum' op expect output tensor rank to be equal to input tensor rank}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_max(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.reduce_max' op expect reduced dimension size to be 1, got 3}}
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_min(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.reduce_min' op inferred type(s) 'tensor<2x1xf32>' are incompatible with return type(s) of operation 'tensor<4x1xf32>'}}
  // expected-error @below {{'tosa.reduce_min' op failed to infer returned types}}
  %0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @argmax(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.argmax' op result tensor is not of integer type}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @argmax(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.argmax' op specified axis is outside the rank of the tensor}}
  %0 = tosa.argmax %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @argmax(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.argmax' op expected output shape '2', got '3'}}
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @concat() {
  // expected-error @below {{'tosa.concat' op expect at least one input}}
  %0 = tosa.concat {axis = 0 : i32} : () -> tensor<2xf32>
  return
}

// -----

func.func @concat(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.concat' op expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got 1}}
  %0 = tosa.concat %a, %a {axis = 1 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat(%a: tensor<2xf32>, %b: tensor<2x1xf32>) {
  // expected-error @below {{'tosa.concat' op expect all operands to have the same rank, but got 1 vs 2 on operands 0 and 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat(%a: tensor<2x1xf32>, %b: tensor<2x2xf32>) {
  // expected-error @below {{'tosa.concat' op expect all operand shapes to have the same sizes on non-axis dimensions, but got 2 vs 1 at index 1 on operands 0 and 1}}
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @concat(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.concat' op expect output rank to match inputs rank, got 2 vs 1}}
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @concat(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.concat' op requires sum of axis dimensions of input1 equal to output axis dimension, got 4 and 5}}
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @concat(%a: tensor<2x?xf32>, %b: tensor<2x1xf32>, %c: tensor<2x2xf32>) {
  // expected-error @below {{Cannot concat tensors with different sizes on the non-axis dimension 1}}
  // expected-error @below {{'tosa.concat' op failed to infer returned types}}
  %0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<2x?xf32>, tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<6x?xf32>
  return
}

// -----

func.func @concat(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.concat' op inferred type(s) 'tensor<4x3xf32>' are incompatible with return type(s) of operation 'tensor<4x4xf32>'}}
  // expected-error @below {{'tosa.concat' op failed to infer returned types}}
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op expected at most one target dimension to be -1}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op new shape does not match result rank}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<6xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op new shape is inconsistent with result shape}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op new shape has invalid tensor dimension size -2}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op cannot reshape 6 elements into 8}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6xf32>) {
  %c0 = tosa.const_shape {values = dense<[-1, 7]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op cannot reshape 6 elements into 7}}
  %0 = tosa.reshape %a, %c0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x7xf32>
  return
}

// -----

func.func @reshape(%a: tensor<6x!tosa.mxint8>) {
  %c0 = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.reshape' op inferred type(s) 'tensor<2x3x!tosa.mxint8>' are incompatible with return type(s) of operation 'tensor<2x3xi8>'}}
  // expected-error @below {{'tosa.reshape' op failed to infer returned types}}
  %0 = tosa.reshape %a, %c0 : (tensor<6x!tosa.mxint8>, !tosa.shape<2>) -> tensor<2x3xi8>
  return
}

// -----

func.func @reverse(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.reverse' op expected non-negative reverse axis}}
  %0 = tosa.reverse %a {axis = -1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reverse(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.reverse' op expect input tensor rank (1) to be larger than reverse axis (1)}}
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.slice' op expect input1 and output to have the same ranks, got 1 and 2}}
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2x1xf32>
  return
}

// -----

func.func @slice(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.slice' op length of size is not equal to rank of input shape}}
  %0 = tosa.slice %a, %c0, %c1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2xf32>
  return
}

// -----

func.func @tile(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.tile' op expect 'multiples' to have rank 1 but got 2.}}
  %0 = tosa.tile %a, %c0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<8xf32>
  return
}

// -----

func.func @tile(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.tile' op expect same input and output tensor rank.}}
  %0 = tosa.tile %a, %c0 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<8x1xf32>
  return
}

// -----

func.func @tile(%a: tensor<*xf32>) {
  %c0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.tile' op expect 'multiples' array to have length 2 but got 1.}}
  %0 = tosa.tile %a, %c0 : (tensor<*xf32>, !tosa.shape<1>) -> tensor<8x1xf32>
  return
}

// -----

func.func @tile(%a: tensor<4xf32>) {
  %c0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.tile' op expect element of 'multiples' to be positive integer or -1.}}
  %0 = tosa.tile %a, %c0 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op failed to verify that all of {input1, output} have same element type}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf16>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op expected perms attribute to have size 2 (input rank) but got size 1}}
  %0 = tosa.transpose %a {perms = array<i32: 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op expected input tensor rank to equal result tensor rank}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op expected valid permutation indices}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op expected input1 and output to have same numbers of elements, got 6 and 9}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.transpose' op expected output tensor dim 0 to match input dim 1 with value of 3}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x8x3xf32>, %b: tensor<2x5xi8>) {
  // expected-error @below {{'tosa.gather' op operand #1 must be tosa-conformant unranked tensor of number values or 2D tensor of 32-bit signless integer or 64-bit signless integer values, but got 'tensor<2x5xi8>'}}
  %0 = tosa.gather %a, %b : (tensor<2x8x3xf32>, tensor<2x5xi8>) -> tensor<2x5x3xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x8x3xf32>, %b: tensor<2x5xi32>) {
  // expected-error @below {{'tosa.gather' op requires output dimension 1 to have size 5, got 4}}
  %0 = tosa.gather %a, %b : (tensor<2x8x3xf32>, tensor<2x5xi32>) -> tensor<2x4x3xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2x8x3xf32>, %b: tensor<1x5xi32>, %c: tensor<2x5x3xf32>) {
  // expected-error @below {{'tosa.scatter' op requires indices dimension 0 to have size 2, got 1}}
  %0 = tosa.scatter %a, %b, %c : (tensor<2x8x3xf32>, tensor<1x5xi32>, tensor<2x5x3xf32>) -> tensor<2x8x3xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2x4x3xf32>, %b: tensor<2x5xi32>, %c: tensor<2x5x3xf32>) {
  // expected-error @below {{'tosa.scatter' op requires dimensions K >= W, got K=4 and W=5}}
  %0 = tosa.scatter %a, %b, %c : (tensor<2x4x3xf32>, tensor<2x5xi32>, tensor<2x5x3xf32>) -> tensor<2x4x3xf32>
  return
}

// -----

func.func @add_shape() {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.add_shape' op operands don't have matching ranks}}
  %0 = tosa.add_shape %c0, %c1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @exp2_shape() {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{'tosa.exp2_shape' op result shape has different rank than operands}}
  %0 = tosa.exp2_shape %c0 : (!tosa.shape<1>) -> !tosa.shape<2>
  return
}

// -----

func.func @exp2_shape(%a: !tosa.shape<1>) {
  // expected-error @below {{'tosa.exp2_shape' op shape operand is not compile time resolvable}}
  %0 = tosa.exp2_shape %a : (!tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @dim(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.dim' op expect output shape type to contain one element, got '!tosa.shape<2>'}}
  %0 = tosa.dim %a {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<2>
  return
}

// -----

func.func @dim(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.dim' op expect axis to be in the range [0, 1), got 1}}
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @concat_shape() {
  %c0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c1 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.concat_shape' op requires output shape rank to be equal to the sum of the input shape ranks (3), got 2}}
  %0 = tosa.concat_shape %c0, %c1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

// -----

func.func @slice_shape() {
  %c0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'tosa.slice_shape' op expected non-negative start index, got -1}}
  %0 = tosa.slice_shape %c0, %c1, %c2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_shape(%a: tensor<1xi32>) {
  %c0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'tosa.slice_shape' op expected positive size, got 0}}
  %0 = tosa.slice_shape %c0, %a, %c1 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_shape(%a: tensor<1xi32>) {
  %c0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'tosa.slice_shape' op expected output type size to be equal to size attribute, got 1 vs 2}}
  %0 = tosa.slice_shape %c0, %a, %c1 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_shape() {
  %c0 = tosa.const_shape {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'tosa.slice_shape' op expected start + size to be less than or equal to input shape rank (3), got 4}}
  %0 = tosa.slice_shape %c0, %c1, %c1 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}
