// RUN: padopt %s --mlir-print-debuginfo --mlir-print-local-scope --mlir-print-op-generic | FileCheck %s

// The implicit body takes the locations of the operands.
// CHECK:      "linalg.transpose"
// CHECK-NEXT: ^bb0(%arg1: f32 loc("input"), %arg2: f32 loc("output")):
// CHECK-NEXT:   "linalg.yield"(%arg1) : (f32) -> () loc("{{.*}}":9:8)
func.func @transpose(%a: tensor<4xf32> loc("input")) {
  %b = tensor.empty() : tensor<4xf32> loc("output")
  %0 = linalg.transpose ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) permutation = [0]
  return
}
