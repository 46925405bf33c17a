// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @static_amounts(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1, 0] high[2, 3] {
// CHECK-NEXT: ^bb0(%arg2: index, %arg3: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<3x5xf32> to tensor<6x8xf32>
func.func @static_amounts(%m: tensor<3x5xf32>, %f: f32) {
  %0 = tensor.pad %m low[1, 0] high[2, 3] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<3x5xf32> to tensor<6x8xf32>
  return
}

// -----

// CHECK: func.func @mixed_amounts(
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[%arg1, 2] high[0, %arg2] {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: index):
// CHECK-NEXT: %0 = arith.addi %arg3, %arg4 : index
// CHECK-NEXT: tensor.yield %0 : index
// CHECK-NEXT: } {tag} : tensor<3x?xindex> to tensor<?x?xindex>
func.func @mixed_amounts(%m: tensor<3x?xindex>, %i: index, %j: index) {
  %0 = tensor.pad %m nofold low[%i, 2] high[0, %j] {
  ^bb0(%row: index, %column: index):
    %sum = arith.addi %row, %column : index
    tensor.yield %sum : index
  } {tag} : tensor<3x?xindex> to tensor<?x?xindex>
  return
}

// -----

// CHECK: func.func @result_more_static_than_inferred(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[%arg1] high[1] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<3xf32> to tensor<9xf32>
func.func @result_more_static_than_inferred(%m: tensor<3xf32>, %i: index, %f: f32) {
  %0 = tensor.pad %m low[%i] high[1] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<9xf32>
  return
}

// -----

// CHECK: func.func @rank_zero(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[] high[] {
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<f32> to tensor<f32>
func.func @rank_zero(%m: tensor<f32>, %f: f32) {
  %0 = tensor.pad %m low[] high[] {
    tensor.yield %f : f32
  } : tensor<f32> to tensor<f32>
  return
}

// -----

// CHECK: func.func @result_of_another_element_type(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[1] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : i32
// CHECK-NEXT: } : tensor<3xf32, "packed"> to tensor<5xi32>
func.func @result_of_another_element_type(%m: tensor<3xf32, "packed">, %n: i32) {
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: index):
    tensor.yield %n : i32
  } : tensor<3xf32, "packed"> to tensor<5xi32>
  return
}
