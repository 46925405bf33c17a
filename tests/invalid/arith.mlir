// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{custom op 'arith.constant' invalid kind of attribute specified}}
%0 = arith.constant unit

// -----

// expected-error @below {{'arith.constant' op integer return type must be signless}}
%0 = arith.constant 1 : si8

// -----

// expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
%0 = arith.constant "text" : i8

// -----

// expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
%0 = arith.constant dense<[1, 2]> : vector<[2]xi8>

// -----

// expected-error @below {{'arith.constant' op failed to verify that all of {value, result} have same type}}
%0 = "arith.constant"() <{value = 1 : i8}> : () -> i16

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @f(%x: i8, %y: i16) {
  // expected-error @below {{'arith.addi' op requires the same type for all operands and results}}
  %0 = "arith.addi"(%x, %y) : (i8, i16) -> i8
  return
}

// -----

func.func @f(%x: tensor<4xi8>) {
  // expected-error @below {{'arith.addi' op requires the same encoding for all operands and results}}
  %0 = "arith.addi"(%x, %x) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8, "packed">
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error @below {{'arith.addi' op inferred type(s) 'tensor<?xi8>' are incompatible with return type(s) of operation 'tensor<4xi8>'}}
  // expected-error @below {{'arith.addi' op failed to infer returned types}}
  %0 = "arith.addi"(%x, %x) : (tensor<?xi8>, tensor<?xi8>) -> tensor<4xi8>
  return
}

// -----

func.func @f(%x: tensor<4xi8>) {
  // expected-error @below {{'arith.addi' op all non-scalar operands/results must have the same shape and base type}}
  %0 = "arith.addi"(%x, %x) : (tensor<4xi8>, tensor<4xi8>) -> vector<4xi8>
  return
}

// -----

func.func @f(%x: i8, %y: i16) {
  // expected-error @below {{'arith.addui_extended' op failed to verify that all of {lhs, rhs, sum} have same type}}
  %0:2 = "arith.addui_extended"(%x, %y) : (i8, i16) -> (i8, i1)
  return
}

// -----

func.func @f(%x: vector<4xi8>) {
  // expected-error @below {{'arith.addui_extended' op if an operand is non-scalar, then all results must be non-scalar}}
  %0:2 = arith.addui_extended %x, %x : vector<4xi8>, i1
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.addui_extended' op if a result is non-scalar, then at least one operand must be non-scalar}}
  %0:2 = arith.addui_extended %x, %x : i8, vector<4xi1>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.mulsi_extended' op failed to verify that all of {lhs, rhs, low, high} have same type}}
  %0:2 = "arith.mulsi_extended"(%x, %x) : (i8, i8) -> (i8, i16)
  return
}

// -----

func.func @f(%x: i8, %y: i16) {
  // expected-error @below {{'arith.cmpi' op requires all operands to have the same type}}
  %0 = "arith.cmpi"(%x, %y) <{predicate = 0}> : (i8, i16) -> i1
  return
}

// -----

func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{'arith.cmpf' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpf"(%x, %x) <{predicate = 0}> : (vector<4xf32>, vector<4xf32>) -> i1
  return
}

// -----

func.func @f(%c: i1, %x: i8) {
  // expected-error @below {{'arith.select' op failed to verify that all of {true_value, false_value, result} have same type}}
  %0 = "arith.select"(%c, %x, %x) : (i1, i8, i8) -> i16
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: vector<4xi8>) {
  // expected-error @below {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %x, %x : vector<2xi1>, vector<4xi8>
  return
}

// -----

func.func @f(%c: vector<4xi1>, %x: memref<4xi8>) {
  // expected-error @below {{'arith.select' op if an operand is non-scalar, then there must be at least one non-scalar result}}
  %0 = arith.select %c, %x, %x : vector<4xi1>, memref<4xi8>
  return
}

// -----

func.func @f(%c: tensor<4xi1>, %x: tensor<4xi8, "packed">) {
  // expected-error @below {{'arith.select' op expected condition type to have the same shape as the result type, expected 'tensor<4xi1, "packed">', but got 'tensor<4xi1>'}}
  %0 = arith.select %c, %x, %x : tensor<4xi1>, tensor<4xi8, "packed">
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.extsi' op operand type 'i8' and result type 'i8' are cast incompatible}}
  %0 = arith.extsi %x : i8 to i8
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.truncf %x : f32 to f64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'arith.bitcast' op operand type 'f32' and result type 'i64' are cast incompatible}}
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.index_cast' op operand type 'i8' and result type 'i16' are cast incompatible}}
  %0 = arith.index_cast %x : i8 to i16
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.extui' op result #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %0 = arith.extui %x : i8 to index
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error @below {{'arith.extsi' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extsi %x : tensor<?xi8> to tensor<4xi16>
  return
}

// -----

func.func @f(%x: tensor<4xi8>) {
  // expected-error @below {{'arith.extsi' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extsi %x : tensor<4xi8> to vector<4xi16>
  return
}

// -----

func.func @f(%x: vector<2xi8>) {
  // expected-error @below {{'arith.sitofp' op requires the same shape for all operands and results}}
  %0 = arith.sitofp %x : vector<2xi8> to vector<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xi8, "packed">) {
  // expected-error @below {{'arith.sitofp' op operand type 'tensor<4xi8, "packed">' and result type 'tensor<4xf32>' are cast incompatible}}
  %0 = arith.sitofp %x : tensor<4xi8, "packed"> to tensor<4xf32>
  return
}

// -----

func.func @f(%x: vector<2xf16>) {
  // expected-error @below {{'arith.scaling_extf' op operand types 'vector<2xf16>', 'vector<2xf16>' and result type 'vector<4xf32>' are cast incompatible}}
  %0 = arith.scaling_extf %x, %x : vector<2xf16>, vector<2xf16> to vector<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{custom op 'arith.cmpi' 'lhs' must be signless-integer-like, but got 'f32'}}
  %0 = arith.cmpi eq, %x, %x : f32
  return
}

// -----

func.func @f() {
  %0 = arith.constant 1.0 : i32
  // expected-error @below {{floating point value not valid for specified type}}
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{Invalid attribute `predicate` in property conversion: 10 : i64}}
  %0 = "arith.cmpi"(%x, %x) <{predicate = 10}> : (i8, i8) -> i1
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{Invalid attribute `overflowFlags` in property conversion}}
  %0 = "arith.addi"(%x, %x) <{overflowFlags = #arith.fastmath<fast>}> : (i8, i8) -> i8
  return
}
