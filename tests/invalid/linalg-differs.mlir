// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// DIFFERS: An error in the implicit body of a named linalg op is reported at the op; mlir-opt gives it no location.
// DIFFERS: These are errors where mlir-opt crashes or reads garbage: an indexing map that overflows or divides by zero, `linalg.map` or `linalg.reduce` without operands, repeated `linalg.broadcast` dimensions, and a generic `linalg.pack` or `linalg.unpack` that lacks a dynamic tile size.

func.func @body_of_mixed_floats(%a: memref<4xf32>, %b: memref<4xf64>, %c: memref<4xf32>) {
  // expected-error @+1 {{'arith.addf' op requires the same type for all operands and results}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf64>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @complex_integers(%a: memref<4xcomplex<i8>>, %b: complex<i8>, %c: memref<4xcomplex<i8>>) {
  // expected-error @+1 {{'complex.add' op operand #0 must be complex type with floating-point elements}}
  linalg.add ins(%a, %b : memref<4xcomplex<i8>>, complex<i8>) outs(%c : memref<4xcomplex<i8>>)
  return
}

// -----

func.func @no_conversion(%a: memref<4xi32>, %b: memref<4xindex>) {
  // expected-error @+1 {{'linalg.yield' op type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('index')}}
  linalg.copy ins(%a : memref<4xi32>) outs(%b : memref<4xindex>)
  return
}

// -----

func.func @iterator_as_enum(%a: memref<f32>) {
  // expected-error @+1 {{custom op 'linalg.generic' unexpected iterator_type (#linalg.iterator_type<parallel>)}}
  linalg.generic {indexing_maps = [], iterator_types = [#linalg.iterator_type<parallel>]} outs(%a : memref<f32>) {}
  return
}

// -----

func.func @zero_divisor(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{'linalg.generic' op expression #0 in (d0) -> (d0 floordiv 0) has no value: it overflows or has an invalid divisor}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @elementwise_on_integers(%a: memref<4xi32>, %b: memref<4xi32>) {
  // expected-error @+1 {{custom op 'linalg.elementwise' unsupported non numeric type}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}

// -----

func.func @payload_without_operands() {
  linalg.map { math.exp }
  // expected-error @+1 {{custom op 'linalg.map' expected 'outs'}}
  return
}

// -----

func.func @reduce_nothing() {
  // expected-error @+1 {{'linalg.reduce' op expects at least one input and one output}}
  linalg.reduce dimensions = [0] () {
    linalg.yield
  }
  return
}

// -----

func.func @repeated_broadcast(%a: memref<4xf32>, %b: memref<4x2x2xf32>) {
  // expected-error @+1 {{'linalg.broadcast' op dimensions must not repeat}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x2x2xf32>) dimensions = [1, 1]
  return
}

// -----

func.func @missing_tile_operand(%a: tensor<2x?xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{'linalg.unpack' op expected 1 dynamic tile sizes}}
  %0 = "linalg.unpack"(%a, %b) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<2x?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @unknown_payload(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+2 {{unregistered operation 'math.nonsense' found in dialect ('math') that does not allow unknown operations}}
  // expected-note @+1 {{did you mean 'math.sincos'?}}
  linalg.map { math.nonsense } ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
