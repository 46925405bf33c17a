// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: `vector.insert` needs an operand for each dynamic position, and `vector.to_elements` is limited in its results.
// DIFFERS: A `vector.contract` with one operand type, a `permutation_map` that is no map, and a `#complex.number` or quantized type of the wrong number type are errors; mlir-opt crashes or prints garbage.

func.func @insert(%a: f32, %b: vector<4xf32>) {
  // expected-error @below {{mismatch between dynamic and static positions}}
  %0 = "vector.insert"(%a, %b) <{static_position = array<i64: -9223372036854775808>}> : (f32, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @to_elements(%a: vector<4000000000xf32>) {
  // expected-error @below {{has more results than the limit}}
  vector.to_elements %a : vector<4000000000xf32>
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: f32) {
  // expected-error @below {{expected the types of both lhs and rhs}}
  %0 = vector.contract {} %a, %a, %b : vector<4xf32> into f32
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %i: index, %zero: f32) {
  // expected-error @below {{expected an affine map as permutation_map}}
  %0 = vector.transfer_read %a[%i], %zero {permutation_map = [0]} : memref<4xf32>, vector<4xf32>
  return
}

// -----

// expected-error @below {{element type of the complex attribute must be float like type.}}
#number = #complex.number<:i32 1.0, 2.0>

// -----

// expected-error @below {{'f32' is no integer type}}
!stored = !quant.any<f32>
