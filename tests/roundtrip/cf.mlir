// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @assert(
// CHECK-NEXT: cf.assert %arg0, "size \22n\22 is\0Anegative" {fatal}
// CHECK-NEXT: cf.assert %arg0, "by alias"
// CHECK-NEXT: return
#message = "by alias"
func.func @assert(%ok: i1) {
  cf.assert %ok, "size \"n\" is\nnegative" {fatal}
  cf.assert %ok, #message
  return
}

// -----

// CHECK: func.func @branches(
// CHECK-NEXT: cf.br ^bb1(%arg1, %arg2 : i32, f32) {entry}
// CHECK-NEXT: ^bb1(%0: i32, %1: f32):  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT: cf.cond_br %arg0 weights([90, 10]), ^bb2, ^bb3(%0 : i32) {hot}
// CHECK-NEXT: ^bb2:  // pred: ^bb1
// CHECK-NEXT: %2 = arith.addi %0, %arg1 : i32
// CHECK-NEXT: cf.cond_br %arg0, ^bb1(%2, %1 : i32, f32), ^bb3(%2 : i32)
// CHECK-NEXT: ^bb3(%3: i32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT: return %3 : i32
func.func @branches(%c: i1, %n: i32, %x: f32) -> i32 {
  cf.br ^head(%n, %x : i32, f32) {entry}
^head(%i: i32, %y: f32):
  cf.cond_br %c weights([90, 10]), ^body, ^exit(%i : i32) {hot}
^body:
  %next = arith.addi %i, %n : i32
  cf.cond_br %c, ^head(%next, %y : i32, f32), ^exit(%next : i32)
^exit(%r: i32):
  return %r : i32
}

// -----

// CHECK: func.func @switch(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1(%arg1 : f32),
// CHECK-NEXT: 255: ^bb3,
// CHECK-NEXT: 16: ^bb2(%arg1, %arg0 : f32, i8)
// CHECK-NEXT: ] {sparse}
// CHECK-NEXT: ^bb1(%0: f32):  // pred: ^bb0
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb3]
// CHECK-NEXT: ^bb2(%1: f32, %2: i8):  // pred: ^bb0
// CHECK-NEXT: cf.br ^bb3
// CHECK-NEXT: ^bb3:  // 3 preds: ^bb0, ^bb1, ^bb2
// CHECK-NEXT: return
func.func @switch(%flag: i8, %x: f32) {
  cf.switch %flag : i8, [
    default: ^one(%x : f32),
    -1: ^none,
    0x10: ^two(%x, %flag : f32, i8)
  ] {sparse}
^one(%a: f32):
  cf.switch %flag : i8, [default: ^none]
^two(%b: f32, %c: i8):
  cf.br ^none
^none:
  return
}

// -----

// CHECK: func.func @definition_below_its_use(
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb2
// CHECK-NEXT: return %c1_i32 : i32
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb3:  // no predecessors
// CHECK-NEXT: return %c1_i32 : i32
func.func @definition_below_its_use() -> i32 {
  cf.br ^define
^use:
  return %one : i32
^define:
  %one = arith.constant 1 : i32
  cf.br ^use
^unreachable:
  return %one : i32
}

// -----

// CHECK: func.func @generic(
// CHECK-NEXT: cf.assert %arg0, "generic"
// CHECK-NEXT: cf.cond_br %arg0 weights([1, 2]), ^bb1, ^bb2(%arg1 : i32)
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT: cf.br ^bb2(%arg1 : i32)
// CHECK-NEXT: ^bb2(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
// CHECK-NEXT: cf.switch %0 : i32, [
// CHECK-NEXT: default: ^bb3,
// CHECK-NEXT: 3: ^bb1,
// CHECK-NEXT: 5: ^bb2(%arg1 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb3:  // pred: ^bb2
// CHECK-NEXT: return
func.func @generic(%c: i1, %k: i32) {
  "cf.assert"(%c) <{msg = "generic"}> : (i1) -> ()
  "cf.cond_br"(%c, %k)[^first, ^second] <{branch_weights = array<i32: 1, 2>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i32) -> ()
^first:
  "cf.br"(%k)[^second] : (i32) -> ()
^second(%flag: i32):
  "cf.switch"(%flag, %k)[^exit, ^first, ^second] <{case_operand_segments = array<i32: 0, 1>, case_values = dense<[3, 5]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, i32) -> ()
^exit:
  return
}
