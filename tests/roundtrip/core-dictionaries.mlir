// RUN: padopt %s --split-input-file | FileCheck %s

// In a declarative form, the dictionary overrides the rest.
// CHECK-LABEL: @overrides(
// CHECK-NEXT: arith.constant 2 : i64
// CHECK-NEXT: arith.cmpi ne, %arg0, %arg0 : i32
// CHECK-NEXT: arith.addi %arg0, %arg0 overflow<nuw> : i32
func.func @overrides(%i: i32) {
  %0 = arith.constant {value = 2} 1
  %1 = arith.cmpi eq, %i, %i {predicate = 1} : i32
  %2 = arith.addi %i, %i overflow<nsw> {overflowFlags = #arith.overflow<nuw>} : i32
  return
}

// -----

// CHECK-LABEL: @segment_sizes_that_do_not_fit(
// CHECK-NEXT: memref.alloc(%arg0) : memref<?xf32>
// CHECK-NEXT: memref.alloc(%arg0) : memref<?xf32>
func.func @segment_sizes_that_do_not_fit(%n: index) {
  %0 = memref.alloc(%n) {operandSegmentSizes = array<i32: 1>} : memref<?xf32>
  %1 = memref.alloc(%n) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>} : memref<?xf32>
  return
}
