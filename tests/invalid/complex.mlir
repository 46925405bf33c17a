// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @abs(%arg0: complex<f32>) {
  // expected-error @below {{'complex.abs' op failed to verify that complex element type matches result type}}
  %0 = "complex.abs"(%arg0) <{fastmath = #arith.fastmath<none>}> : (complex<f32>) -> f64
  return
}

// -----

func.func @bitcast(%arg0: f64) {
  // expected-error @below {{'complex.bitcast' op requires that either input or output has a complex type}}
  %0 = "complex.bitcast"(%arg0) : (f64) -> i64
  return
}

// -----

func.func @bitcast(%arg0: index) {
  // expected-error @below {{'complex.bitcast' op operand must be int/float/complex}}
  %0 = "complex.bitcast"(%arg0) : (index) -> i64
  return
}

// -----

func.func @bitcast(%arg0: complex<f32>) {
  // expected-error @below {{'complex.bitcast' op casting bitwidths do not match}}
  %0 = "complex.bitcast"(%arg0) : (complex<f32>) -> i32
  return
}

// -----

func.func @constant() {
  // expected-error @below {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant ["re", "im"] : complex<f32>
  return
}

// -----

func.func @constant() {
  // expected-error @below {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @constant() {
  // expected-error @below {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.5 : f32] {tag = #complex.number<:f32 0.1, 2.0>} : complex<f32>
  return
}

// -----

func.func @create(%arg0: f64, %arg1: f16) {
  // expected-error @below {{'complex.create' op failed to verify that all of {real, imaginary} have same type}}
  %0 = "complex.create"(%arg0, %arg1) : (f64, f16) -> complex<f16>
  return
}

// -----

func.func @create(%arg0: f64, %arg1: f64) {
  // expected-error @below {{'complex.create' op failed to verify that complex element type matches real operand type}}
  %0 = "complex.create"(%arg0, %arg1) : (f64, f64) -> complex<f16>
  return
}
