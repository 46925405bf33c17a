// RUN: padopt %s --split-input-file --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s

"my.kept"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense<1> : tensor<9xi8>, c = array<i8: 1, 2, 3>} : () -> ()
"my.numbers"() {a = [dense<[1, 2, 3]> : vector<3xi8>]} : () -> ()
"my.strings"() {a = dense<["a", "b", "c"]> : tensor<3x!my.string>} : () -> ()
"my.sparse"() {a = sparse<[[0], [1], [2]], 1> : tensor<3xi8>, b = sparse<[[0]], [1]> : tensor<9xi8>} : () -> ()
// CHECK:      "my.kept"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense<1> : tensor<9xi8>, c = array<i8: 1, 2, 3>} : () -> ()
// CHECK-NEXT: "my.numbers"() {a = [dense_resource<__elided__> : vector<3xi8>]} : () -> ()
// CHECK-NEXT: "my.strings"() {a = dense_resource<__elided__> : tensor<3x!my.string>} : () -> ()
// CHECK-NEXT: "my.sparse"() {a = dense_resource<__elided__> : tensor<3xi8>, b = sparse<0, 1> : tensor<9xi8>} : () -> ()
