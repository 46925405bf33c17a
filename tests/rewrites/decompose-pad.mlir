// RUN: padopt %s --split-input-file --verify-diagnostics --decompose-pad --allow-negative-padding -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file --allow-unknown
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK-LABEL: func.func @dynamic
// CHECK: %dim = tensor.dim %arg0, %c0
// CHECK: %0 = arith.addi %arg1, %c1
// CHECK: %1 = arith.addi %dim, %0
// CHECK: %2 = tensor.empty(%1) : tensor<?x9xf32, "tag">
// CHECK: %3 = linalg.fill ins(%arg2 : f32) outs(%2
// CHECK: %inserted_slice = tensor.insert_slice %arg0 into %3[%arg1, 2] [%dim, 4] [1, 1]
// CHECK: return %inserted_slice
func.func @dynamic(%t: tensor<?x4xf32, "tag">, %n: index, %v: f32) -> tensor<?x9xf32, "tag"> {
  %0 = tensor.pad %t low[%n, 2] high[1, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32, "tag"> to tensor<?x9xf32, "tag">
  return %0 : tensor<?x9xf32, "tag">
}

// -----

// CHECK-LABEL: func.func @computed_once
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %extracted = tensor.extract %arg0[%c0]
// CHECK-NEXT: %0 = arith.negf %extracted
// CHECK-NEXT: tensor.empty()
// CHECK-NEXT: linalg.fill ins(%0 : f32)
func.func @computed_once(%t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    %unused = arith.addi %i, %i : index
    %zero = arith.constant 0 : index
    %first = tensor.extract %t[%zero] : tensor<4xf32>
    %v = arith.negf %first : f32
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// CHECK-LABEL: func.func @by_index
// CHECK-NEXT: %generated = tensor.generate {
// CHECK-NEXT: ^bb0(%arg1: index):
// CHECK-NEXT: tensor.yield %arg1 : index
// CHECK: tensor.insert_slice %arg0 into %generated[1] [4] [1]
func.func @by_index(%t: tensor<4xindex>) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<6xindex>
  return
}

// -----

// A region that could trap runs for the padding only. A pad inside it is decomposed too.
// CHECK-LABEL: func.func @guarded
// CHECK: tensor.generate
// CHECK: %0 = arith.subi %arg2, %c1
// CHECK: %1 = arith.cmpi ult, %0, %c4
// CHECK: scf.if %1 -> (f32) {
// CHECK-NEXT: tensor.extract %arg0[%0]
// CHECK: } else {
// CHECK: %inserted_slice = tensor.insert_slice
// CHECK: tensor.extract %inserted_slice[%arg2]
// CHECK-NOT: tensor.pad
// CHECK: return
func.func @guarded(%t: tensor<4xf32>, %v: f32) {
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %inner = tensor.pad %t low[0] high[1] {
    ^bb0(%j: index):
      tensor.yield %v : f32
    } : tensor<4xf32> to tensor<5xf32>
    %element = tensor.extract %inner[%i] : tensor<5xf32>
    tensor.yield %element : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

// CHECK-LABEL: func.func @empty_source
// CHECK: %1 = linalg.fill
// CHECK-NEXT: return %1
func.func @empty_source(%t: tensor<?xf32>, %v: f32) -> tensor<2xf32> {
  %0 = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// Every refused op is named, not just the first.
func.func @refused(%t: tensor<4xf32>, %v: f32, %w: f16) {
  %one = arith.constant 1 : index
  // expected-error @+1 {{negative padding has no meaning, and the high padding of dimension 0 is -1}}
  %0 = tensor.pad %t low[0] high[-1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<3xf32>
  // expected-error @+1 {{dimension 0 is padded to 5, but the result type says 9}}
  %1 = tensor.pad %t low[%one] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<9xf32>
  // expected-error @+1 {{it has elements of 'f32' and of 'f16'}}
  %2 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %w : f16
  } : tensor<4xf32> to tensor<5xf16>
  // expected-error @+1 {{the size of dimension 0 overflows 64 bits}}
  %3 = tensor.pad %t low[%one] high[9223372036854775807] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}
