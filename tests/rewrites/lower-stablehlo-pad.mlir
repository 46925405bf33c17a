// RUN: padopt %s --split-input-file --verify-diagnostics --lower-stablehlo-pad -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file %}

// CHECK-LABEL: func.func @plain
// CHECK-NEXT: %cst = arith.constant 2.500000e+00 : f32
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1, 3] high[2, 0] {
// CHECK: } : tensor<2x?xf32> to tensor<5x?xf32>
func.func @plain(%t: tensor<2x?xf32>) -> tensor<5x?xf32> {
  %value = stablehlo.constant dense<2.5> : tensor<f32>
  %0 = stablehlo.pad %t, %value, low = [1, 3], high = [2, 0], interior = [0, 0] : (tensor<2x?xf32>, tensor<f32>) -> tensor<5x?xf32>
  return %0 : tensor<5x?xf32>
}

// -----

// CHECK-LABEL: func.func @spread_and_trim
// CHECK-NEXT: %extracted = tensor.extract %arg1[] : tensor<ui8>
// CHECK-NEXT: %0 = tensor.empty() : tensor<15xui8>
// CHECK-NEXT: %1 = linalg.fill ins(%extracted : ui8) outs(%0 : tensor<15xui8>)
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg0 into %1[0] [5] [3]
// CHECK-NEXT: tensor.extract_slice %inserted_slice[1] [14] [1] : tensor<15xui8> to tensor<14xui8>
func.func @spread_and_trim(%t: tensor<5xui8>, %value: tensor<ui8>) -> tensor<14xui8> {
  %0 = stablehlo.pad %t, %value, low = [-1], high = [2], interior = [2] : (tensor<5xui8>, tensor<ui8>) -> tensor<14xui8>
  return %0 : tensor<14xui8>
}

// -----

// CHECK-LABEL: func.func @constant_operands
// CHECK-NOT: stablehlo
// CHECK: tensor.insert_slice %arg0 into %1[1] [3] [2] : tensor<3xf32> into tensor<7xf32>
func.func @constant_operands(%t: tensor<3xf32>, %value: tensor<f32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %0 = stablehlo.dynamic_pad %t, %value, %one, %one, %one : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @computed
// CHECK: %[[LOW:.*]] = arith.index_cast %extracted : i32 to index
// CHECK: %[[BEFORE:.*]] = arith.maxsi %[[LOW]], %c0
// CHECK: tensor.insert_slice %arg0 into %{{.*}}[%[[BEFORE]]] [3] [1]
// CHECK-NEXT: %[[TRIMMED:.*]] = arith.subi %[[BEFORE]], %[[LOW]]
// CHECK-NEXT: tensor.extract_slice %inserted_slice[%[[TRIMMED]]]
func.func @computed(%t: tensor<3xf32>, %value: tensor<f32>, %n: tensor<1xi32>) {
  %none = stablehlo.constant dense<0> : tensor<1xi32>
  %0 = stablehlo.dynamic_pad %t, %value, %n, %none, %none : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @unsigned(%t: tensor<3xf32>, %value: tensor<f32>, %n: tensor<1xui32>) {
  // expected-error @below {{its amounts are computed, and arith can't read 'ui32'}}
  %0 = stablehlo.dynamic_pad %t, %value, %n, %n, %n : (tensor<3xf32>, tensor<f32>, tensor<1xui32>, tensor<1xui32>, tensor<1xui32>) -> tensor<?xf32>
  return
}

// -----

func.func @overtrimmed(%t: tensor<3xf32>, %value: tensor<f32>) {
  %less = stablehlo.constant dense<-2> : tensor<1xi32>
  %none = stablehlo.constant dense<0> : tensor<1xi32>
  // expected-error @below {{dimension 0 has a negative size}}
  %0 = stablehlo.dynamic_pad %t, %value, %less, %less, %none : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @vast(%t: tensor<3xf32>, %value: tensor<f32>) {
  // expected-error @below {{dimension 0 overflows 64 bits}}
  %0 = stablehlo.pad %t, %value, low = [0], high = [0], interior = [9000000000000000000] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}
