// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func @divisions(%x: i32, %t: tensor<2xi32>, %n: index, %m: memref<8xf32>) {
  %0 = arith.divsi %x, %x : i32
  %some = arith.constant dense<[1, 0]> : tensor<2xi32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the divisor is 0 [division-by-zero]
  %1 = arith.remui %t, %some : tensor<2xi32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the divisor is 0
  %2 = tosa.intdiv %t, %some : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %none = arith.subi %n, %n : index
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the divisor is 0
  %3 = affine.load %m[%n floordiv symbol(%none)] : memref<8xf32>
  affine.for %i = 0 to 4 {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %4 = arith.divui %n, %i : index
    }
  }
  return
}

func.func @shifts(%x: i8, %out: memref<9xi8>) {
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %unused = arith.shli %x, %eight : i8
  affine.for %i = 0 to 9 {
    %amount = arith.index_cast %i : index to i8
    %dropped = arith.shli %x, %amount : i8
    %more = arith.addi %dropped, %x : i8
    %fits = arith.cmpi ult, %amount, %eight : i8
    %chosen = arith.select %fits, %more, %zero : i8
    affine.store %chosen, %out[%i] : memref<9xi8>
    scf.if %fits {
      affine.store %dropped, %out[%i] : memref<9xi8>
    }
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 8 this shifts a value of 8 bits by 8, and the result is used [oversized-shift]
    %kept = arith.shrui %x, %amount : i8
    %wrong = arith.select %fits, %zero, %kept : i8
    affine.store %wrong, %out[%i] : memref<9xi8>
  }
  return
}

func.func @truncations() {
  %byte = arith.constant 200 : i32
  %0 = arith.trunci %byte : i32 to i8
  %more = arith.constant dense<300> : vector<4xi32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the constant 300 becomes 44 in i8 [truncated-constant]
  %1 = arith.trunci %more : vector<4xi32> to vector<4xi8>
  %address = arith.constant 5000000000 : i64
  %c32 = arith.constant 32 : i64
  %low = arith.trunci %address : i64 to i32
  %high = arith.shrui %address, %c32 : i64
  %third = arith.constant 0.333333 : f32
  %2 = arith.truncf %third : f32 to f16
  %epsilon = arith.constant 1.0e-12 : f32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the constant 1e-12 becomes 0.0 in f16
  %3 = arith.truncf %epsilon : f32 to f16
  return
}

func.func @in_a_body(%t: tensor<4xi32>) {
  %zero = arith.constant 0 : i32
  %zeros = linalg.fill ins(%zero : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the divisor is 0
  %0 = linalg.div ins(%t, %zeros : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return
}

func.func private @left(%x: i8, %amount: i8) -> i8 {
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: this shifts a value of 8 bits by 9
  %y = arith.shli %x, %amount : i8
  return %y : i8
}

func.func @callers(%x: i8) -> (i8, i8) {
  %false = arith.constant false
  %eight = arith.constant 8 : i8
  %nine = arith.constant 9 : i8
  %dropped = call @left(%x, %eight) : (i8, i8) -> i8
  %0 = arith.select %false, %dropped, %x : i8
  %1 = call @left(%x, %nine) : (i8, i8) -> i8
  return %0, %1 : i8, i8
}
// CHECK-NEXT: Checked 1 file: 6 errors, 2 warnings.
