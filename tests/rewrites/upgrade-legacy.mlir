// RUN: padopt %s --split-input-file --verify-diagnostics --upgrade-legacy -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK-LABEL: func.func @old_names
// CHECK: %c3_i32 = arith.constant 3 : i32
// CHECK: arith.addi %arg0, %c3_i32
// CHECK: arith.divsi
// CHECK: cf.br ^bb1
// CHECK: func.call @old_names
func @old_names(%a: i32, %c: i1) -> i32 {
  %three = constant 3 : i32
  %sum = std.addi %a, %three : i32
  %quotient = "std.divi_signed"(%sum, %three) : (i32, i32) -> i32
  br ^next
^next:
  scf.if %c {
    %again = call @old_names(%quotient, %c) : (i32, i1) -> i32
  }
  return %quotient : i32
}

// -----

// The yield of a linalg op inside the pad stays a linalg.yield, and `into` goes.
// CHECK-LABEL: func.func @pad_tensor
// CHECK: tensor.pad %arg0 low[1, %arg1] high[2, 0] {
// CHECK: linalg.yield %in : f32
// CHECK: tensor.yield %extracted : f32
// CHECK-NEXT: } {note} : tensor<4x?xf32> to tensor<7x?xf32>
func.func @pad_tensor(%t: tensor<4x?xf32>, %n: index, %out: tensor<7x?xf32>, %s: tensor<f32>) {
  %0 = linalg.pad_tensor %t low[1, %n] high[2, 0] into %out {
  ^bb0(%i: index, %j: index):
    %copy = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%s : tensor<f32>) outs(%s : tensor<f32>) {
    ^bb0(%in: f32, %old: f32):
      linalg.yield %in : f32
    } -> tensor<f32>
    %value = tensor.extract %copy[] : tensor<f32>
    linalg.yield %value : f32
  } {note} : tensor<4x?xf32> to tensor<7x?xf32>
  return
}

// -----

// An invalid op is reported as it was written, and nothing is upgraded.
func @invalid(%t: tensor<4xf32>, %v: f32) {
  // expected-error @+1 {{'linalg.pad_tensor' op expected low padding to be non-negative}}
  %0 = linalg.pad_tensor %t low[-1] high[0] {
  ^bb0(%i: index):
    linalg.yield %v : f32
  } : tensor<4xf32> to tensor<3xf32>
  return
}
