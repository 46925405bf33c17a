// RUN: padopt lint %s 2>&1 | FileCheck %s --check-prefix=LINT
// RUN: not padopt %s 2>&1 | FileCheck %s

// LINT: no findings
func.func @f(%v: vector<8xf32>) -> vector<4xf32> {
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: expected ':'
  %0 = vector.extract_strided_slice %v offsets = [0], sizes = [4], strides = [1] : vector<8xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}
