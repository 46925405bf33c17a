// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

func.func private @declared(i1 {my.a}, f32 {}) -> (i1 {my.b = 1}, () -> ()) attributes {no_inline, note}
func.func nested @"returns a function"() -> (() -> ())
func.func private @named(%x: i1) -> ()
func.func public @defined(%x: i1 {my.a} loc("x"), %y: tensor<2xf32>) -> (tensor<2xf32> {my.b}) {
  func.return {my.note} %y : tensor<2xf32>
}
func.func @labelled(i8) -> (i8, i8) {
^entry(%x: i8):
  return %x, %x : i8, i8
}
// CHECK:      func.func private @declared(i1 {my.a}, f32) -> (i1 {my.b = 1 : i64}, () -> ()) attributes {no_inline, note}
// CHECK-NEXT: func.func nested @"returns a function"() -> (() -> ())
// CHECK-NEXT: func.func private @named(i1)
// CHECK-NEXT: func.func public @defined(%arg0: i1 {my.a}, %arg1: tensor<2xf32>) -> (tensor<2xf32> {my.b}) {
// CHECK-NEXT:   return {my.note} %arg1 : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: func.func @labelled(%arg0: i8) -> (i8, i8) {
// CHECK-NEXT:   return %arg0, %arg0 : i8, i8
// CHECK-NEXT: }

// -----

func.func @calls(%x: f32, %n: i32) -> f32 {
  call @nothing() : () -> ()
  %pair:2 = func.call @later(%x, %n) {no_inline} : (f32, i32) -> (f32, i32)
  %f = constant @later : (f32, i32) -> (f32, i32)
  %g = func.constant {my.note} @nothing : () -> ()
  %again:2 = call_indirect %f(%pair#0, %pair#1) : (f32, i32) -> (f32, i32)
  func.call_indirect %g() {my.note} : () -> ()
  return %again#0 : f32
}
func.func private @nothing()
func.func private @later(f32, i32) -> (f32, i32)
// CHECK:      func.func @calls(%arg0: f32, %arg1: i32) -> f32 {
// CHECK-NEXT:   call @nothing() : () -> ()
// CHECK-NEXT:   %0:2 = call @later(%arg0, %arg1) {no_inline} : (f32, i32) -> (f32, i32)
// CHECK-NEXT:   %f = constant @later : (f32, i32) -> (f32, i32)
// CHECK-NEXT:   %f_0 = constant {my.note} @nothing : () -> ()
// CHECK-NEXT:   %1:2 = call_indirect %f(%0#0, %0#1) : (f32, i32) -> (f32, i32)
// CHECK-NEXT:   call_indirect %f_0() {my.note} : () -> ()
// CHECK-NEXT:   return %1#0 : f32
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @nothing()
// CHECK-NEXT: func.func private @later(f32, i32) -> (f32, i32)
