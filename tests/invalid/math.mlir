// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @f(%n: i32) {
  // expected-error @below {{'math.exp' op operand #0 must be floating-point-like, but got 'i32'}}
  %0 = math.exp %n : i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'math.ctpop' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = math.ctpop %x : f32
  return
}

// -----

func.func @f(%x: f32, %n: i32) {
  // expected-error @below {{'math.fpowi' op failed to verify that all of {lhs, result} have same type}}
  %0 = "math.fpowi"(%x, %n) : (f32, i32) -> f64
  return
}

// -----

func.func @f(%x: vector<4xf32>, %n: i32) {
  // expected-error @below {{'math.fpowi' op requires the same shape for all operands and results}}
  %0 = math.fpowi %x, %n : vector<4xf32>, i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'math.sincos' op failed to verify that all of {operand, sin, cos} have same type}}
  %0:2 = "math.sincos"(%x) : (f32) -> (f32, f64)
  return
}

// -----

func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{'math.isnan' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "math.isnan"(%x) : (vector<4xf32>) -> i1
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{custom op 'math.isnan' 'operand' must be floating-point-like, but got 'i32'}}
  %0 = math.isnan %n : i32
  return
}
