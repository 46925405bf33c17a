// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

util.func public @past_the_end(%buffer: memref<8xf32>, %n: index) {
  %c8 = arith.constant 8 : index
  %unknown = memref.load %buffer[%n] : memref<8xf32>
  other.maybe {
    %unreached = memref.load %buffer[%c8] : memref<8xf32>
  }
  // CHECK: foreign-functions.mlir:10:12: error: {{.*}} size 8 [out-of-bounds]
  %wrong = memref.load %buffer[%c8] : memref<8xf32>
  util.return
}

// CHECK-NEXT: Checked 1 file: 1 error.
