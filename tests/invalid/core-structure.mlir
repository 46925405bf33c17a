// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{'builtin.module' op requires one region}}
"builtin.module"() : () -> ()

// -----

// expected-error @below {{'builtin.module' op requires zero results}}
%0 = "builtin.module"() ({
^entry:
}) : () -> i1

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'arith.addf' op expected 2 operands, but found 1}}
  %0 = "arith.addf"(%x) : (f32) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.negf' op requires a single operand}}
  %0 = "arith.negf"() : () -> f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.call_indirect' op expected 1 or more operands, but found 0}}
  "func.call_indirect"() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.return' op requires 0 successors but found 1}}
  "func.return"()[^next] : () -> ()
^next:
  return
}

// -----

// expected-error @below {{'builtin.module' op region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

// expected-error @below {{'builtin.module' op expects region #0 to have 0 or 1 blocks}}
module {
^first:
^second:
}

// -----

// expected-error @below {{'arith.constant' op requires attribute 'value'}}
%0 = "arith.constant"() : () -> i1

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'arith.cmpi' op attribute 'predicate' failed to satisfy constraint: allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
  %0 = "arith.cmpi"(%x, %x) {predicate = 10} : (i8, i8) -> i1
  return
}

// -----

// expected-error @below {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

func.func @f() {
  // expected-error @below {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @f(%x: i1) {
}

// -----

func.func @f() {
  // expected-error @below {{block with no terminator, has %0 = "arith.constant"() <{value = 1 : i64}> : () -> i64}}
  %0 = arith.constant 1
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
func.func @f() {
^entry:
  "my.branch"()[^entry] : () -> ()
^next:
  return
}

// -----

func.func @f() {
  // expected-error @below {{operation with block successors must terminate its parent block}}
  "my.branch"()[^next] : () -> ()
  return
^next:
  return
}

// -----

%x = "my.make"() : () -> i1
// expected-note @below {{required by region isolation constraints}}
func.func @f() {
  // expected-error @below {{'my.use' op using value defined outside the region}}
  "my.use"(%x) : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "my.use"(%x) : (i1) -> ()
  // expected-note @below {{operand defined here (op in the same block)}}
  %x = "my.make"() : () -> i1
  return
}

// -----

func.func @f() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %x = "my.make"() ({
    // expected-error @below {{operand #0 does not dominate this use}}
    "my.use"(%x) : (i1) -> ()
  }) : () -> i1
  return
}

// -----

func.func @f() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "my.use"(%x) : (i1) -> ()
  "my.op"() ({
    // expected-note @below {{operand defined here (op in a child region)}}
    %x = "my.make"() : () -> i1
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "my.branch"()[^left, ^join] : () -> ()
^left:
  // expected-note @below {{operand defined here (op in the same region)}}
  %x = "my.make"() : () -> i1
  "my.branch"()[^join] : () -> ()
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  "my.use"(%x) : (i1) -> ()
  return
}

// -----

// expected-note @below {{operand defined as a block argument (block #1 in the same region)}}
func.func @f() {
  "my.branch"()[^join] : () -> ()
^other(%x: i1):
  "my.branch"()[^join] : () -> ()
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  "my.use"(%x) : (i1) -> ()
  return
}

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
"my.symbol"() <{sym_name = "twice"}> : () -> ()

// -----

// expected-error @below {{'builtin.module' op visibility expected to be one of ["public", "private", "nested"], but got "secret"}}
module @m attributes {sym_visibility = "secret"} {}

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @declared()

// -----

func.func @f() {
  // expected-error @below {{'func.func' op symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

// Each function reports its first error.
func.func @first() -> i1 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@first) returns 1}}
  return
}
func.func @second() -> i8 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@second) returns 1}}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'memref.alloc' op 'operandSegmentSizes' attribute cannot have negative elements}}
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 2, -1>}> : (index) -> memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'memref.alloc' op operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'bufferization.alloc_tensor' op operand group starting at #0 requires 0 or 1 element, but found 2}}
  %0 = "bufferization.alloc_tensor"(%n, %n) <{operandSegmentSizes = array<i32: 0, 0, 2>}> : (index, index) -> tensor<4xf32>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op expects a non-empty block}}
  "scf.if"(%c) ({
^empty:
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op expects region #0 to have 0 or 1 blocks}}
  scf.if %c {
    scf.yield
^second:
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op expects regions to end with 'scf.yield', found 'my.end'}}
  // expected-note @below {{in custom textual format, the absence of terminator implies 'scf.yield'}}
  "scf.if"(%c) ({
    "my.end"() : () -> ()
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{empty block: expect at least a terminator}}
  "scf.execute_region"() ({
^empty:
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'tensor.generate' op region #0 ('body') failed to verify constraint: region with 1 blocks}}
  %0 = "tensor.generate"() ({}) : () -> tensor<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'cf.br' op requires 1 successor but found 0}}
  "cf.br"() : () -> ()
^next:
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected 0 dynamic lower bound values}}
  "scf.forall"(%i) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^body(%j: index):
    scf.forall.in_parallel {
    }
  }) : (index) -> ()
  return
}
