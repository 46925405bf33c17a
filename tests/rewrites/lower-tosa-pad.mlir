// RUN: padopt %s --split-input-file --verify-diagnostics --lower-tosa-pad -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file --allow-unknown
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK-LABEL: func.func @constants
// CHECK-NEXT: %cst = arith.constant 2.500000e+00 : f32
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1, 3] high[2, 4] {
// CHECK: tensor.yield %cst : f32
// CHECK-NEXT: } : tensor<2x?xf32> to tensor<5x?xf32>
// CHECK-NEXT: tensor.cast %padded : tensor<5x?xf32> to tensor<?x?xf32>
func.func @constants(%t: tensor<2x?xf32>) -> tensor<?x?xf32> {
  %amounts = tosa.const_shape {values = dense<[1, 2, 3, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %value = "tosa.const"() <{values = dense<2.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %t, %amounts, %value : (tensor<2x?xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----

// An unsigned value has no arith.constant, so its tensor stays in use.
// CHECK-LABEL: func.func @unranked_and_unsigned
// CHECK-NEXT: %0 = "tosa.const"
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<*xui8> to tensor<?xui8>
// CHECK: %extracted = tensor.extract %0[%c0]
// CHECK: tensor.pad %cast low[2] high[2]
// CHECK: tensor.cast %padded : tensor<?xui8> to tensor<*xui8>
func.func @unranked_and_unsigned(%t: tensor<*xui8>) -> tensor<*xui8> {
  %amounts = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %value = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.pad %t, %amounts, %value : (tensor<*xui8>, !tosa.shape<2>, tensor<1xui8>) -> tensor<*xui8>
  return %0 : tensor<*xui8>
}

// -----

func.func @placeholder(%t: tensor<4xi8>, %value: tensor<1xi8>) {
  %amounts = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+2 {{the amount -1 in dimension 0 is a placeholder, and has no value}}
  // expected-note @+1 {{--allow-negative-padding}}
  %0 = tosa.pad %t, %amounts, %value : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @computed_amounts(%t: tensor<4xi8>, %value: tensor<1xi8>) {
  %half = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %amounts = tosa.add_shape %half, %half : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // expected-error @+1 {{its amounts aren't a constant}}
  %0 = tosa.pad %t, %amounts, %value : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @contradictions(%t: tensor<*xi8>, %value: tensor<1xi8>) {
  %amounts = tosa.const_shape {values = dense<3> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{dimension 0 is padded to at least 6, but the result type says 5}}
  %0 = tosa.pad %t, %amounts, %value : (tensor<*xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<5xi8>
  // expected-error @+1 {{it doesn't have two amounts for each dimension of 'tensor<9x9xi8>'}}
  %1 = tosa.pad %t, %amounts, %value : (tensor<*xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<9x9xi8>
  return
}
