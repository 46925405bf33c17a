// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

// Correct code that comes close to a rule, each time beside a fault that differs from it a little.

func.func @symmetric(%v: memref<8xf32>, %w: memref<8xf32>, %gram: memref<8x8xf32>, %outer: memref<8x8xf32>) {
  affine.parallel (%i, %j) = (0, 0) to (8, 8) {
    %a = affine.load %v[%i] : memref<8xf32>
    %b = affine.load %v[%j] : memref<8xf32>
    %gap = arith.subf %a, %b : f32
    %square = arith.mulf %gap, %gap : f32
    affine.store %square, %gram[%i, %j] : memref<8x8xf32>
    affine.store %square, %gram[%j, %i] : memref<8x8xf32>
    %c = affine.load %w[%j] : memref<8xf32>
    %product = arith.mulf %a, %c : f32
    // CHECK: :[[# @LINE + 2]]:{{.*}} write different values to %outer
    // CHECK-NEXT: :[[# @LINE + 2]]:{{.*}} write different values to %outer
    affine.store %product, %outer[%i, %j] : memref<8x8xf32>
    affine.store %product, %outer[%j, %i] : memref<8x8xf32>
  }
  return
}

func.func private @pick(%flag: i1, %a: i8, %b: i8) -> i8 {
  %picked = arith.select %flag, %a, %b : i8
  return %picked : i8
}

func.func @shifts(%x: i8, %cell: memref<i8>) -> (i8, i8) {
  %false = arith.constant false
  %0 = arith.constant 0 : i8
  %1 = arith.constant 1 : i8
  %8 = arith.constant 8 : i8
  %9 = arith.constant 9 : i8
  %poison = arith.shli %x, %8 : i8
  %picked = call @pick(%false, %poison, %x) : (i1, i8, i8) -> i8
  %dropped = scf.for %i = %1 to %9 step %1 iter_args(%bit = %1) -> i8 : i8 {
    memref.store %bit, %cell[] : memref<i8>
    %next = arith.shli %1, %i : i8
    scf.yield %next : i8
  }
  %kept = scf.for %i = %1 to %9 step %1 iter_args(%bit = %1) -> i8 : i8 {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{.*}} at %i = 8 this shifts a value of 8 bits by 8
    %next = arith.shli %1, %i : i8
    scf.yield %next : i8
  }
  %carried = scf.for %i = %0 to %8 step %1 iter_args(%bit = %1) -> i8 : i8 {
    memref.store %bit, %cell[] : memref<i8>
    %amount = arith.subi %8, %i : i8
    // CHECK-NEXT: :[[# @LINE + 1]]:{{.*}} at %i = 0 this shifts a value of 8 bits by 8
    %next = arith.shli %1, %amount : i8
    scf.yield %next : i8
  }
  return %picked, %kept : i8, i8
}

func.func @narrowing(%x: i32, %otherwise: i8) -> (i8, i8, i8) {
  %most = arith.constant 127 : i32
  %tested = arith.constant 300 : i32
  %fits = arith.cmpi sle, %tested, %most : i32
  %0 = arith.trunci %tested : i32 to i8
  %1 = arith.select %fits, %0, %otherwise : i8
  %tried = arith.constant 400 : i32
  %2 = arith.trunci %tried : i32 to i8
  %back = arith.extsi %2 : i8 to i32
  %survives = arith.cmpi eq, %back, %tried : i32
  %3 = arith.select %survives, %2, %otherwise : i8
  %bound = arith.constant 500 : i32
  %exceeds = arith.cmpi sgt, %x, %bound : i32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{.*}} the constant 500 becomes -12 in i8
  %4 = arith.trunci %bound : i32 to i8
  %5 = arith.select %exceeds, %4, %otherwise : i8
  return %1, %3, %5 : i8, i8, i8
}
// CHECK-NEXT: Checked 1 file: 4 errors, 1 warning.
