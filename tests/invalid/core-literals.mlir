// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
func.func private @f(i16777216)

// -----

// expected-error @below {{invalid element type for complex}}
func.func private @f(complex<index>)

// -----

// expected-error @below {{invalid tensor element type}}
func.func private @f(tensor<4xtensor<4xf32>>)

// -----

// expected-error @below {{invalid dimension}}
func.func private @f(tensor<4xf32, 1>, tensor<9223372036854775808xf32>)

// -----

// expected-error @below {{expected 'x' in dimension list}}
func.func private @f(tensor<4x8f32>)

// -----

// expected-error @below {{vector types must have positive constant sizes but got 0}}
func.func private @f(vector<0xf32>)

// -----

// expected-error @below {{failed to verify 'elementType': VectorElementTypeInterface instance}}
func.func private @f(vector<4xcomplex<f32>>)

// -----

// expected-error @below {{invalid memref element type}}
func.func private @f(memref<4xnone>)

// -----

// expected-error @below {{expected the number of strides to match the rank}}
func.func private @f(memref<4xf32, strided<[1, 1]>>)

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 2}}
func.func private @f(memref<4xf32, affine_map<(i, j) -> (i)>>)

// -----

// expected-error @below {{expected memory space to be last in memref type}}
func.func private @f(memref<4xf32, 1, strided<[1]>>)

// -----

// expected-error @below {{multiple memory spaces specified in memref type}}
func.func private @f(memref<4xf32, 1, 2>)

// -----

// expected-error @below {{unsupported memory space Attribute}}
func.func private @f(memref<4xf32, 1.0>)

// -----

// expected-error @below {{cannot have affine map for unranked memref type}}
func.func private @f(memref<*xf32, strided<[1]>>)

// -----

// expected-error @below {{dialect 'func' provides no type parsing hook}}
func.func private @f(!func.type)

// -----

// expected-error @below {{integer constant out of range for attribute}}
"my.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"my.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"my.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"my.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{floating point value not valid for specified type}}
"my.op"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @below {{integer literal not valid for specified type}}
"my.op"() {a = 1 : none} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range for type}}
"my.op"() {a = 0x1FFFF : f16} : () -> ()

// -----

// expected-error @below {{hexadecimal float literal should not have a leading minus}}
"my.op"() {a = -0x1 : f16} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"my.op"() {a = "\q"} : () -> ()

// -----

// expected-error @below {{duplicate key 'twice' in dictionary attribute}}
"my.op"() {a = {twice, twice}} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"my.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"my.op"() {a = array<ui1: 1>} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"my.op"() {a = distinct[0]<1>, b = distinct[0]<2>} : () -> ()

// -----

// expected-error @below {{unknown attribute `nothing` in dialect `arith`}}
"my.op"() {a = #arith.nothing} : () -> ()

// -----

// expected-error @below {{redefinition of identifier 'i'}}
"my.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @below {{use of undeclared identifier}}
"my.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"my.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
"my.op"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()

// -----

// expected-error @below {{unexpected ssa identifier}}
"my.op"() {a = affine_map<(i) -> (%i)>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([1]) does not match type ([2])}}
"my.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{parsed zero elements, but type ('tensor<2xi8>') expected at least 1}}
"my.op"() {a = dense<> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"my.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{elements literal must be a shaped type}}
"my.op"() {a = dense<1> : i8} : () -> ()

// -----

// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"my.op"() {a = dense<true> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected unsigned integer elements, but parsed negative value}}
"my.op"() {a = dense<-1> : tensor<2xui8>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"my.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

"my.op"() {a = dense<[[1, 2],
  // expected-error @below {{expected integer elements, but parsed floating-point}}
  [3, 4.0]]> : tensor<2x2xi8>} : () -> ()

// -----

"my.op"() {a = dense<[[1, 2],
  // expected-error @below {{integer constant out of range for type}}
  [3, 300]]> : tensor<2x2xi8>} : () -> ()

// -----

"my.op"() {a = dense<[[1, 2],
  // expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
  [3],
  [5, 6]]> : tensor<3x2xi8>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape, with index=[2], and type='tensor<2xi8>'}}
"my.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected shape ([2]); inferred shape of indices literal ([1, 1]); inferred shape of values literal ([2])}}
"my.op"() {a = sparse<[[0]], [1, 2]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected 1-d tensor for sparse element values}}
"my.op"() {a = sparse<[[0]], [[1]]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{`dense_resource` expected a shaped type}}
"my.op"() {a = dense_resource<blob> : i8} : () -> ()

// -----

// expected-error @below {{unknown key 'settings' in file metadata dictionary}}
{-# settings: {} #-}

// -----

// expected-error @below {{dialect 'nothing' is unknown}}
{-# dialect_resources: {nothing: {}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob'}}
{-# dialect_resources: {builtin: {blob: true}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {blob: "0x01"}} #-}

// -----

// expected-error @below {{expected hex string blob for key 'blob' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {blob: "0x0300000001"}} #-}

// -----

func.func @float_of_integer_type() {
  %0 = arith.constant 1.0 : i32
  // expected-error @below {{floating point value not valid for specified type}}
  return
}

// -----

func.func @percent_alone() {
  // expected-error @below {{invalid SSA name}}
  %% = arith.constant 1 : i32
}

// -----

// expected-error @below {{expected '>' in tensor type}}
func.func private @f(tensor<4xf32, strided<[1]>>)

// -----

"my.op"() {a = dense<[[1.0, 2.0],
  // expected-error @below {{unexpected decimal integer literal for a floating point value}}
  // expected-note @below {{add a trailing dot to make the literal a float}}
  [3.0, 4]]> : tensor<2x2xf32>} : () -> ()
