// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// Which line gets the error, and which error comes first.

func.func @attribute_in_a_custom_form() {
  %0 = memref.alloc()
    // expected-error @below {{custom op 'memref.alloc' 'memref.alloc' op attribute 'alignment' failed to satisfy constraint}}
    {alignment = 3}
    : memref<4xf32>
  return
}

// -----

func.func @attribute_in_a_generic_form(%i: i32) {
  %0 = "arith.negf"(%i) : (i32) -> i32
  // expected-error @below {{'arith.cmpi' op attribute 'predicate' failed to satisfy constraint}}
  %1 = "arith.cmpi"(%i, %i) {predicate = "eq"} : (i32, i32) -> i1
  return
}

// -----

func.func @array_of_another_type(%t: tensor<4xf32>) {
  // expected-error @below {{Invalid attribute `permutation` in property conversion: array<f64: 0.000000e+00>}}
  %0 = "linalg.transpose"(%t, %t) <{permutation = array<f64: 0.0>}> ({}) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @attribute_given_twice() {
  // expected-error @below {{custom op 'affine.for' attribute 'step' occurs more than once in the attribute list}}
  affine.for %i = 0 to 8 step 2 {
  } {step = 4 : index}
  return
}

// -----

func.func @unclosed_dialect_type() {
  // expected-error @below {{unbalanced '<' character in pretty dialect name}}
  %0 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1
  return
}

// -----

func.func @type_of_another_kind(%m: memref<8xf32>, %t: tensor<2x4xf32>) {
  %0 = linalg.pack %m inner_dims_pos = [0] inner_tiles = [4] into %t
    // expected-error @below {{custom op 'linalg.pack'}}
    : memref<8xf32>
    -> tensor<2x4xf32>
  return
}

// -----

func.func @cast_by_mistake(%x: f32) {
  // expected-error @below {{custom op 'tensor.cast'}}
  tensor.cast %x : f32
}

// -----

func.func @unclosed_inputs(%t: tensor<4xf32>) {
  %0 = linalg.add ins(%t, %t
    // expected-error @below {{')'}}
    : tensor<4xf32> tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

memref.global @table
  // expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
  : memref<3xi8> = dense<[1, 2]>

// -----

func.func @first_caller() {
  call @missing() : () -> ()
  return
}
func.func @last_caller() {
  scf.execute_region {
    func.call @missing() : () -> ()
    scf.yield
  }
  // expected-error @below {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

%outer = arith.constant 1.0 : f32
// expected-note @below {{required by region isolation constraints}}
func.func @captures(%c: i1) {
  scf.if %c {
    %0 = arith.negf %outer : f32
  } else {
    // expected-error @below {{'math.absf' op using value defined outside the region}}
    %0 = math.absf %outer : f32
  }
  return
}

// -----

func.func @header_twice(%x: f32) {
func.func @header_twice(%x: f32) {
// expected-error @below {{invalid block name in region with named arguments}}
^entry:
  return
}

// -----

// expected-error @below {{custom op 'memref.global' type should be static shaped memref, but got 'tensor<3xi8>'}}
memref.global @not_a_memref
  : tensor<3xi8>

// -----

func.func @negative_step() {
  affine.for %i = 0 to 8
    // expected-error @below {{expected step to be representable as a positive signed integer}}
    step -1 {
  }
  return
}

// -----

func.func @no_predicate() {
  arith.cmpi
// expected-error @below {{expected}}
}

// -----

func.func @unranked_with_encoding() {
  %0 = "my.make"() : () -> tensor<*xf32, "packed">
  // expected-error @below {{cannot apply encoding to unranked tensor}}
  return
}
