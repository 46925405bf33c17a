// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @f() {}

// -----

// expected-error @below {{entry block must have 1 arguments to match function signature}}
func.func @unnamed_parameter(i1) {}

// -----

// expected-error @below {{custom op 'func.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
func.func private @f() attributes {sym_name = "g"}

// -----

// expected-error @below {{custom op 'func.func' attribute 'arg_attrs' occurs more than once in the attribute list}}
func.func private @f(i1 {my.a}) attributes {arg_attrs = [{my.b}]}

// -----

// expected-error @below {{'func.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 0, but expected 1}}
func.func private @f(i1) attributes {arg_attrs = []}

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @f(i1 {plain})

// -----

// expected-error @below {{'func.func' op results may only have dialect attributes}}
func.func private @f() -> (i1 {plain})

// -----

// expected-error @below {{'func.func' op entry block must have 1 arguments to match function signature}}
func.func @f(i1) {
  return
}

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('i8') must match the type of the corresponding argument in function signature('i1')}}
func.func @f(i1) {
^entry(%x: i8):
  return
}

// -----

func.func @f() -> i1 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%x: i8) -> i1 {
  // expected-error @below {{type of return operand 0 ('i8') doesn't match function result type ('i1') in function @f}}
  return %x : i8
}

// -----

func.func @f(%x: i1) -> i1 {
  // expected-error @below {{custom op 'func.return' number of operands and types do not match: got 1 operands and 2 types}}
  return %x : i1, i1
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op 'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%x: i1) {
  // expected-error @below {{'func.call' op incorrect number of operands for callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%x: i1) {
  %0 = arith.constant 1
  // expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i1', but provided 'i64' for operand number 0}}
  call @f(%0) : (i64) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op incorrect number of results for callee}}
  %0 = call @f() : () -> i1
  return
}

// -----

func.func @f() -> i8 {
  // expected-error @below {{'func.call' op result type mismatch at index 0}}
  // expected-note @below {{op result types: 'i1'}}
  // expected-note @below {{function result types: 'i8'}}
  %0 = call @f() : () -> i1
  "my.end"() : () -> ()
}

// -----

func.func @f(%callee: (i1) -> ()) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee input types match argument types}}
  "func.call_indirect"(%callee) : ((i1) -> ()) -> ()
  return
}

// -----

func.func @f(%callee: () -> i1) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee result types match result types}}
  "func.call_indirect"(%callee) : (() -> i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to undefined function 'missing'}}
  %0 = func.constant @missing : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %0 = func.constant @f : () -> i1
  return
}

// -----

// expected-note @below {{prior use here}}
func.func @f(%callee: (i1) -> (), %x: i1) {
  // expected-error @below {{use of value '%callee' expects different type than prior uses: '(i8) -> ()' vs '(i1) -> ()'}}
  call_indirect %callee(%x) : (i8) -> ()
  return
}
