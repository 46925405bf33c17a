// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

%one, %pair:2 = "my.three"() : () -> (i1, i8, i16)
"my.use"(%pair#1, %pair, %one#0) : (i16, i8, i1) -> ()
"my.parts"() <{a = 1}> ({}, {
^empty:
}) {b = 2} : () -> ()
"my.property"() <"anything"> : () -> ()
"no_dialect"() : () -> ()
// CHECK:      %0:3 = "my.three"() : () -> (i1, i8, i16)
// CHECK-NEXT: "my.use"(%0#2, %0#1, %0#0) : (i16, i8, i1) -> ()
// CHECK-NEXT: "my.parts"() <{a = 1 : i64}> ({
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0:
// CHECK-NEXT: }) {b = 2 : i64} : () -> ()
// CHECK-NEXT: "my.property"() <"anything"> : () -> ()
// CHECK-NEXT: "no_dialect"() : () -> ()

// -----

// The regions of modules and unregistered ops are graphs, where order is free.
"my.use"(%late#1) : (i8) -> ()
%late:2 = "my.cycle"(%late#0) : (i1) -> (i1, i8)
// CHECK:      module {
// CHECK-NEXT:   "my.use"(%0#1) : (i8) -> ()
// CHECK-NEXT:   %0:2 = "my.cycle"(%0#0) : (i1) -> (i1, i8)
// CHECK-NEXT: }

// -----

func.func @blocks(%x: i32) {
  "my.branch"(%x)[^loop, ^exit] : (i32) -> ()
^exit:
  return
^loop(%i: i32):
  %next = "my.step"(%i) : (i32) -> i32
  "my.branch"(%next)[^loop, ^exit] : (i32) -> ()
^unreachable():
  "my.use"(%afterwards) : (i32) -> ()
  %afterwards = "my.step"(%next) : (i32) -> i32
  return
}
// CHECK:      func.func @blocks(%arg0: i32) {
// CHECK-NEXT:   "my.branch"(%arg0)[^bb2, ^bb1] : (i32) -> ()
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2(%0: i32):  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT:   %1 = "my.step"(%0) : (i32) -> i32
// CHECK-NEXT:   "my.branch"(%1)[^bb2, ^bb1] : (i32) -> ()
// CHECK-NEXT: ^bb3:  // no predecessors
// CHECK-NEXT:   "my.use"(%2) : (i32) -> ()
// CHECK-NEXT:   %2 = "my.step"(%1) : (i32) -> i32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

// A definition may dominate a use that is written before it.
func.func @forward() {
  "my.branch"()[^define] : () -> ()
^use:
  "my.use"(%x) : (i1) -> ()
  return
^define:
  %x = "my.make"() : () -> i1
  "my.branch"()[^use] : () -> ()
}
// CHECK:      func.func @forward() {
// CHECK-NEXT:   "my.branch"()[^bb2] : () -> ()
// CHECK-NEXT: ^bb1:  // pred: ^bb2
// CHECK-NEXT:   "my.use"(%0) : (i1) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT:   %0 = "my.make"() : () -> i1
// CHECK-NEXT:   "my.branch"()[^bb1] : () -> ()
// CHECK-NEXT: }

// -----

// A region's values are named before those inside it, and siblings share names.
func.func @names(%x: i1) {
  %outer = "my.op"() ({
  ^entry(%y: i1):
    %a = "my.op"(%x, %y) : (i1, i1) -> i1
    %b = arith.constant 1.0 : f32
  }, {
  ^entry(%y: i1):
    %a = arith.constant 2.0 : f32
  }) : () -> i1
  %c = arith.constant 3.0 : f32
  %d = "my.op"(%outer) : (i1) -> i1
  return
}
// CHECK:      func.func @names(%arg0: i1) {
// CHECK-NEXT:   %0 = "my.op"() ({
// CHECK-NEXT:   ^bb0(%arg1: i1):
// CHECK-NEXT:     %2 = "my.op"(%arg0, %arg1) : (i1, i1) -> i1
// CHECK-NEXT:     %cst_0 = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%arg1: i1):
// CHECK-NEXT:     %cst_0 = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:   }) : () -> i1
// CHECK-NEXT:   %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT:   %1 = "my.op"(%0) : (i1) -> i1
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

// Before properties, the dictionary held an op's own attributes too.
"func.func"() ({
^entry(%x: i8):
  %0 = "arith.cmpi"(%x, %x) {my.note, predicate = 2 : i64} : (i8, i8) -> i1
  "func.return"() : () -> ()
}) {function_type = (i8) -> (), sym_name = "old_style"} : () -> ()
// CHECK:      func.func @old_style(%arg0: i8) {
// CHECK-NEXT:   %0 = arith.cmpi slt, %arg0, %arg0 {my.note} : i8
// CHECK-NEXT:   return
// CHECK-NEXT: }
