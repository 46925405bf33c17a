// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func @covered(%x: f32) {
  // expected-error @+1 {{operand #0 must be signless-integer-like}}
  %0 = arith.addi %x, %x : f32
  return
}

func.func @only_a_pass_would_meet_it(%x: i32) {
  // expected-error @below {{failed to legalize operation}}
  %0 = arith.addi %x, %x : i32
  return
}

func.func @another_error_was_expected(%x: f32) {
  // CHECK: expected-errors.mlir:18:8: error: {{.*}}operand #0
  // expected-error @below {{failed to legalize operation}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

// The parser's wording is free, and what follows its error is never reached.
func.func @syntax(%x: f32) {
  // expected-error @+1 {{in other words}}
  %0 = arith.addf %x, : f32
  %1 = arith.addi %x, %x : f32
}

// -----

func.func @next_part(%x: f32) {
  // CHECK: expected-errors.mlir:35:8: error: 'arith.addi' op operand #0
  %0 = arith.addi %x, %x : f32
  return
}

// -----

// mlir-opt reports this fault a line late.
%0 = arith.constant 1.0 : i32
%1 = arith.constant 1 : i32 // expected-error {{floating point value}}

// CHECK: Checked 1 file: 2 errors.
