// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

// What an op's own types and constants spell out is wrong under any guard that may pass.

func.func @unknown_region(%t: tensor<4xf32>, %x: f32) {
  %c2 = arith.constant 2 : index
  flow.dispatch.region[%c2] {
    // CHECK: :[[# @LINE + 1]]:10: error: dimension 0 is padded to 2 + 4 + 2 = 8, but the result type says 9
    %0 = tensor.pad %t low[%c2] high[%c2] {
    ^bb0(%i: index):
      tensor.yield %x : f32
    } : tensor<4xf32> to tensor<9xf32>
    // The region may be what guards these.
    %1 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
    %2 = tensor.cast %1 : tensor<?xf32> to tensor<5xf32>
    %c4 = arith.constant 4 : index
    %3 = tensor.extract %t[%c4] : tensor<4xf32>
  }
  return
}

func.func @unknown_bound(%a: tensor<?x2xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %count = other.count : index
  scf.for %i = %c0 to %count step %c1 {
    // CHECK: :[[# @LINE + 1]]:10: error: the operands disagree on the size of loop d2
    %0 = linalg.matmul ins(%a, %b : tensor<?x2xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.if %false {
      %1 = linalg.matmul ins(%a, %b : tensor<?x2xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
    }
  }
  return
}

func.func @tosa_branches(%t: tensor<4xf32>, %flag: tensor<i1>) {
  %three = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %true = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<3xf32> {
    // CHECK: :[[# @LINE + 1]]:10: error: the slice ends at index 5, but dimension 0 has size 4
    %1 = tosa.slice %t, %three, %three : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
    tosa.yield %1 : tensor<3xf32>
  } else {
    %1 = tosa.cond_if %true : tensor<i1> -> tensor<3xf32> {
      %2 = tensor.empty() : tensor<3xf32>
      tosa.yield %2 : tensor<3xf32>
    } else {
      %2 = tosa.slice %t, %three, %three : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
      tosa.yield %2 : tensor<3xf32>
    }
    tosa.yield %1 : tensor<3xf32>
  }
  return
}
// CHECK-NEXT: Checked 1 file: 3 errors.
