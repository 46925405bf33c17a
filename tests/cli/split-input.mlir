// A part that fails prints nothing, the others go on, and lines count from the top of the file.
// RUN: not padopt %s -split-input-file --output-split-marker=CUT 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t

// CHECK: module @first
// CHECK: CUT
// CHECK-NEXT: CUT
// CHECK-NEXT: module @last
module @first {}

// -----

// ERROR: split-input.mlir:14:17: error: use of undeclared SSA value name
%0 = arith.negf %missing : f32

// -----

module @last {}
