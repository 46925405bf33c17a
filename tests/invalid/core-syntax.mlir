// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics
// DIFFERS: A syntax error contains mlir-opt's text, and goes on to say what else could have stood there.
// DIFFERS: After a syntax error, the notes are padopt's own, and there is no second error such as "failed to parse ... parameter".
// DIFFERS: Literals that mlir-opt misreads or crashes on are errors, such as `dense<(1, 2)>` for plain numbers, `array<ui8: -1>`, `array<index: 1>` and `-1.0 : f8E8M0FNU`. So are operands that a generic op's groups can't share equally.
// DIFFERS: A scalable `[2]` in a list of integers and values that takes none is an error; mlir-opt drops the brackets.
// DIFFERS: One of an op's own attributes that is of the wrong kind is always an error; mlir-opt drops it in silence in some custom forms, such as that of `func.func`.
// DIFFERS: A generic op that its dialect lacks is reported as soon as it is read; mlir-opt first reports errors in its regions and in earlier ops.
// DIFFERS: An operand that is defined inside its own op's region "does not dominate this use"; mlir-opt may call it unlinked.

// expected-error @below {{expected '(', ':', '<', '[' or '{'}}
"my.op"()
"my.next"() : () -> ()

// -----

// expected-error @below {{MLIR has no block comments; use '//'}}
/* comment */

// -----

// expected-error @below {{expected an attribute}}
"my.op"() {a = [1,]} : () -> ()

// -----

// expected-error @below {{expected an affine expression}}
"my.op"() {a = affine_map<(i) -> (i +)>} : () -> ()

// -----

// expected-error @below {{expected a type}}
func.func private @f(tensor<4xf33>)

// -----

// expected-error @below {{expected a type or a shape such as '4x?x'}}
func.func private @f(tensor<>)

// -----

// expected-error @below {{only a vector may have a scalable dimension}}
func.func private @f(tensor<[4]xf32>)

// -----

// expected-error @below {{a vector can't have a dynamic size}}
func.func private @f(vector<?xf32>)

// -----

// expected-error @below {{expected a location or an alias such as '#map'}}
"my.op"() : () -> () loc(1)

// -----

// expected-error @below {{expected a symbol name such as '@f'}}
func.func private f()

// -----

func.func @f(%x: f32) {
  // expected-error @below {{custom op 'arith.adf' is unknown}}
  // expected-note @below {{did you mean 'arith.addf'?}}
  %0 = arith.adf %x, %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected ':', 'fastmath' or '{'}}
  %0 = arith.addf %x, %x exact : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{to be one of: none, reassoc, nnan, ninf, nsz, arcp, contract, afn, fast}}
  %0 = arith.addf %x, %x fastmath<quick> : f32
  return
}

// -----

// expected-error @below {{Dialect `my' not found for custom op 'my.op'}}
// expected-note @below {{padopt reads other dialects from a pack that 'padopt learn' makes, or in generic form with --allow-unregistered-dialect}}
my.op

// -----

// expected-error @below {{expected plain numbers as the elements of 'tensor<2xi8>'}}
"my.op"() {a = dense<(1, 2)> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected unsigned integer elements, but parsed negative value}}
"my.op"() {a = array<ui8: -1>} : () -> ()

// -----

// expected-error @below {{expected integer or float type, got: 'index'}}
"my.op"() {a = array<index: 1>} : () -> ()

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{'linalg.reduce' op has 3 operands, which its groups can't share equally}}
  "linalg.reduce"(%t, %t, %t) <{dimensions = array<i64: 0>}> ({
    linalg.yield
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func private @f(%x: i1,
  // expected-error @below {{expected an SSA value}}
  i1)

// -----

// expected-error @below {{'f8E8M0FNU' has no negative values}}
%0 = arith.constant -1.0 : f8E8M0FNU

// -----

// A lost `}` shows at the `return`, not at the end of the file.
func.func @f(%c: i1) {
  scf.if %c {
  // expected-error @below {{custom op 'return'}}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected SSA value or integer}}
  %0:2 = affine.delinearize_index %i into ([2], 3) : index, index
}

// -----

// expected-error @below {{'func.func' op attribute 'no_inline' failed to satisfy constraint: unit attribute}}
func.func private @f() attributes {no_inline = 1}

// -----

// expected-error @+2 {{unregistered operation 'scf.execute_regoin' found in dialect ('scf')}}
// expected-note @+1 {{did you mean 'scf.execute_region'?}}
"scf.execute_regoin"() ({
  scf.yield
}) : () -> ()

// -----

func.func @f(%i: index) {
  // expected-error @below {{operand #1 does not dominate this use}}
  scf.parallel (%j) = (%i) to (%inner) step (%i) {
    // expected-note @below {{operand defined here (op in a child region)}}
    %inner = arith.constant 1 : index
  }
  return
}

// -----

func.func @module_needs_its_prefix_here() {
  // expected-error @+2 {{custom op 'module' is unknown (tried 'func.module' as well)}}
  // expected-note @+1 {{'module' is now 'builtin.module'}}
  module {}
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected ':', 'restrict', 'writable' or '{'}}
  %0 = bufferization.to_tensor %m read_only : memref<3xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected ranked or unranked memref of any type values, but got 'tensor<3xf32>'}}
  %0 = memref.cast %m : memref<3xf32> to tensor<3xf32>
  %1 = memref.rank %0 : memref<3xf32>
  return
}

// -----

func.func @loop_left_open(%n: index) {
  scf.for %i = %n to %n step %n {
  // expected-error @+2 {{Dialect `' not found for custom op 'return'}}
  // expected-note @+1 {{'return' is now 'func.return'}}
  return
}

// -----

// expected-error @below {{expected integer value}}
func.func private @f(!tosa.shape<two>)

// -----

// expected-error @below {{integer value too large}}
func.func private @f(!tosa.shape<4294967296>)
