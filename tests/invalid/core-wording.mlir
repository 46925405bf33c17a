// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{expected '(' to start operand list}}
"my.op" : () -> ()

// -----

// expected-error @below {{expected ':' followed by operation type}}
"my.op"() i32

// -----

// expected-error @below {{expected '}' in attribute dictionary}}
"my.op"() {a = 1 b = 2} : () -> ()

// -----

// expected-error @below {{expected ')' in affine map range}}
#map = affine_map<(d0) -> (d0 d0)>

// -----

// expected-error @below {{expected ',' or '>' in memref type}}
!buffer = memref<4xf32 1>

// -----

// expected-error @below {{missing ']' closing scalable dimension}}
!lanes = vector<[4xf32>

// -----

// expected-error @below {{expected integer number of results}}
%0: = "my.op"() : () -> i32

// -----

// expected-error @below {{invalid integer width}}
!wide = i99999999999

// -----

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
!wide = i16777216

// -----

// expected-error @below {{integer constant out of range for attribute}}
%0 = arith.constant 256 : i8

// -----

func.func @f(%x: f32) {
  // expected-error @below {{successors in non-terminator}}
  %0 = "arith.negf"(%x)[^next] : (f32) -> f32
^next:
  return
}

// -----

// expected-error @below {{custom op 'memref.global' type should be static shaped memref, but got 'i32'}}
memref.global @g : i32

// -----

// expected-error @below {{invalid properties {values = dense<1.000000e+00> : tensor<1xf32>} for op tosa.const_shape: Invalid attribute `values` in property conversion}}
%0 = "tosa.const_shape"() <{values = dense<1.0> : tensor<1xf32>}> : () -> !tosa.shape<1>

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{custom op 'tensor.pad' expected 'low'}}
  %0 = tensor.pad %t high[1]
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+2 {{expected '[' in dynamic index list}}
  // expected-error @+1 {{custom op 'tensor.extract_slice' expected SSA value or integer}}
  %0 = tensor.extract_slice %t 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
}

// -----

// expected-error @below {{expected '=' after SSA name}}
%x "my.make"() : () -> i1

// -----

// expected-error @below {{expected '('}}
"my.op" : () -> ()

// -----

// expected-error @below {{expected '"' in string literal}}
"my.op"() {a = "unfinished} : () -> ()

// -----

// expected-error @below {{unbalanced '(' character in pretty dialect name}}
func.func private @f(!my.type<(>)

// -----

func.func @f() {
  // expected-error @below {{custom op 'func.call' invalid kind of type specified: expected builtin.function, but found 'i1'}}
  call @f() : i1
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected ','}}
  %0 = arith.addf %x %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{enum values for attribute 'predicate' [false, oeq, ogt,}}
  %0 = arith.cmpf less, %x, %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected 'to'}}
  %0 = arith.extf %x : f32 into f64
  return
}

// -----

// expected-error @below {{expected '{' to begin a region}}
module
  func.func private @f()
