// RUN: padopt %s --split-input-file --verify-diagnostics --pad-iteration-domain=2,4 -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file %}

// CHECK-LABEL: func.func @dynamic
// CHECK: %0 = arith.ceildivsi %dim, %c2
// CHECK: %1 = arith.muli %0, %c2
// CHECK: %2 = arith.subi %1, %dim
// CHECK: tensor.pad %arg0 low[0, 0] high[%2, 3]
// CHECK: linalg.matvec ins(%padded, %padded_{{.}} : tensor<?x8xi8>, tensor<8xi8>)
// CHECK: tensor.extract_slice
func.func @dynamic(%a: tensor<?x?xi8>, %b: tensor<5xi8>, %out: tensor<?xi32>) {
  %0 = linalg.matvec ins(%a, %b : tensor<?x?xi8>, tensor<5xi8>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
  return
}

// -----

// Already a multiple, on buffers, with another number of loops, and empty.
// CHECK-LABEL: func.func @left_alone
// CHECK-NOT: tensor.pad
// CHECK: return
func.func @left_alone(%v: f32, %a: tensor<4x8xf32>, %b: memref<3x5xf32>, %c: tensor<3xf32>, %d: tensor<0x5xf32>) {
  %0 = linalg.fill ins(%v : f32) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  linalg.fill ins(%v : f32) outs(%b : memref<3x5xf32>)
  %1 = linalg.fill ins(%v : f32) outs(%c : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.fill ins(%v : f32) outs(%d : tensor<0x5xf32>) -> tensor<0x5xf32>
  return
}

// -----

// 0 times an infinity from outside the window would be NaN, so the added steps are masked.
// CHECK-LABEL: func.func @float_window
// CHECK: linalg.generic
// CHECK-SAME: tensor<7xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>)
// CHECK: %2 = arith.addf %out, %1
// CHECK: %3 = linalg.index 1
// CHECK: %4 = arith.cmpi slt, %3, %c3
// CHECK: %5 = arith.select %4, %2, %out
// CHECK: linalg.yield %5
func.func @float_window(%a: tensor<6xf32>, %b: tensor<3xf32>, %out: tensor<4xf32>) {
  %0 = linalg.conv_1d ins(%a, %b : tensor<6xf32>, tensor<3xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// CHECK-LABEL: func.func @without_a_scalar_constant
// CHECK: %cst = arith.constant dense<0> : tensor<ui8>
// CHECK: %extracted = tensor.extract %cst[]
// CHECK: linalg.transpose ins(%padded : tensor<8x4xui8>) outs(%padded_{{.}} : tensor<4x8xui8>)
func.func @without_a_scalar_constant(%a: tensor<5x3xui8>, %out: tensor<3x5xui8>) {
  %0 = linalg.transpose ins(%a : tensor<5x3xui8>) outs(%out : tensor<3x5xui8>) permutation = [1, 0]
  return
}

// -----

// CHECK-LABEL: func.func @two_results
// CHECK: %cst = arith.constant 0xFF800000 : f32
// CHECK: tensor.pad %arg0
// CHECK: tensor.yield %cst
// CHECK: %c1_i32 = arith.constant 1 : i32
// CHECK: tensor.pad %arg1
// CHECK: tensor.yield %c1_i32
// CHECK: tensor.extract_slice %0#0[0] [3] [1]
// CHECK: tensor.extract_slice %0#1[0] [3] [1]
func.func @two_results(%x: tensor<3x5xf32>, %y: tensor<3x5xi32>, %out: tensor<3xf32>, %out2: tensor<3xi32>) {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<3x5xf32>, tensor<3x5xi32>) outs(%out, %out2 : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%a: f32, %b: i32, %acc: f32, %acc2: i32):
    %max = arith.maximumf %a, %acc : f32
    %product = arith.muli %acc2, %b : i32
    linalg.yield %max, %product : f32, i32
  } -> (tensor<3xf32>, tensor<3xi32>)
  return
}

// -----

// CHECK-LABEL: func.func @without_infinities
// CHECK: arith.constant 3.40282347E+38 : f32
func.func @without_infinities(%x: tensor<3x5xf32>, %out: tensor<3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x5xf32>) outs(%out : tensor<3xf32>) {
  ^bb0(%a: f32, %acc: f32):
    %min = arith.minnumf %a, %acc fastmath<fast> : f32
    linalg.yield %min : f32
  } -> tensor<3xf32>
  return
}

// -----

// CHECK-LABEL: func.func @division
// CHECK: %c1_i32 = arith.constant 1 : i32
// CHECK: tensor.pad %arg1
// CHECK: tensor.yield %c1_i32
func.func @division(%x: tensor<3x5xi32>, %y: tensor<5xi32>, %out: tensor<3x5xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %y : tensor<3x5xi32>, tensor<5xi32>) outs(%out : tensor<3x5xi32>) {
  ^bb0(%a: i32, %b: i32, %acc: i32):
    %quotient = arith.divsi %a, %b : i32
    linalg.yield %quotient : i32
  } -> tensor<3x5xi32>
  return
}

// -----

func.func @sum_of_powers(%x: tensor<3x5xf32>, %out: tensor<3xf32>) {
  // expected-error @+1 {{no pad value is known that is neutral in the reduction of result #0 over loop d1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x5xf32>) outs(%out : tensor<3xf32>) {
  ^bb0(%a: f32, %acc: f32):
    %power = math.exp %a : f32
    %sum = arith.addf %acc, %power : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  return
}

// -----

// The least i32 doesn't fit the input.
func.func @widened_maximum(%x: tensor<3x5xi8>, %out: tensor<3xi32>) {
  // expected-error @+1 {{no pad value is known that is neutral in the reduction of result #0 over loop d1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x5xi8>) outs(%out : tensor<3xi32>) {
  ^bb0(%a: i8, %acc: i32):
    %wide = arith.extsi %a : i8 to i32
    %max = arith.maxsi %acc, %wide : i32
    linalg.yield %max : i32
  } -> tensor<3xi32>
  return
}

// -----

// One input would need two pad values.
func.func @sum_and_product(%x: tensor<3x5xi32>, %out: tensor<3xi32>, %out2: tensor<3xi32>) {
  // expected-error @+1 {{no pad value is known that is neutral in the reduction of result #1 over loop d1}}
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x5xi32>) outs(%out, %out2 : tensor<3xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %acc: i32, %acc2: i32):
    %sum = arith.addi %acc, %a : i32
    %product = arith.muli %acc2, %a : i32
    linalg.yield %sum, %product : i32, i32
  } -> (tensor<3xi32>, tensor<3xi32>)
  return
}

// -----

// The added steps would read data, not padding.
func.func @window_maximum(%x: tensor<7xf32>, %y: tensor<5xf32>, %out: tensor<3xf32>) {
  // expected-error @+1 {{no pad value is known that is neutral in the reduction of result #0 over loop d1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<7xf32>, tensor<5xf32>) outs(%out : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %max = arith.maximumf %acc, %a : f32
    linalg.yield %max : f32
  } -> tensor<3xf32>
  return
}

// -----

func.func @reversed(%x: tensor<3x5xf32>, %out: tensor<3x5xf32>) {
  // expected-error @+1 {{the added iterations could take the index '-d1 + 4' below 0}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 4 - j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xf32>) outs(%out : tensor<3x5xf32>) {
  ^bb0(%a: f32, %acc: f32):
    linalg.yield %a : f32
  } -> tensor<3x5xf32>
  return
}

// -----

func.func @overlapping_output(%x: tensor<3x5xf32>, %out: tensor<7xf32>) {
  // expected-error @+1 {{the added iterations could overwrite results through 'd0 + d1'}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xf32>) outs(%out : tensor<7xf32>) {
  ^bb0(%a: f32, %acc: f32):
    linalg.yield %a : f32
  } -> tensor<7xf32>
  return
}

// -----

func.func @computed_divisor(%x: tensor<3x5xi32>, %out: tensor<3x5xi32>) {
  // expected-error @+1 {{its 'arith.remui' could trap or have an effect in the added iterations}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xi32>) outs(%out : tensor<3x5xi32>) {
  ^bb0(%a: i32, %acc: i32):
    %sum = arith.addi %a, %acc : i32
    // expected-note @+1 {{the op is here}}
    %rest = arith.remui %a, %sum : i32
    linalg.yield %rest : i32
  } -> tensor<3x5xi32>
  return
}

// -----

func.func @disagreeing_sizes(%x: tensor<?x5xf32>, %out: tensor<3x6xf32>) {
  // expected-error @+1 {{its operands give loop d1 the sizes 5 and 6}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x5xf32>) outs(%out : tensor<3x6xf32>) {
  ^bb0(%a: f32, %acc: f32):
    linalg.yield %a : f32
  } -> tensor<3x6xf32>
  return
}
