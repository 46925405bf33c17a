// RUN: padopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @below {{use of undeclared SSA value name}}
"my.use"(%missing) : (i1) -> ()
// expected-error @below {{use of undeclared SSA value name}}
"my.use"(%absent) : (i1) -> ()

// -----

// expected-note @below {{previously defined here}}
%x = "my.make"() : () -> i1
// expected-error @below {{redefinition of SSA value '%x'}}
%x = "my.make"() : () -> i1

// -----

// expected-note @below {{prior use here}}
%x = "my.make"() : () -> i1
// expected-error @below {{use of value '%x' expects different type than prior uses: 'i8' vs 'i1'}}
"my.use"(%x) : (i8) -> ()

// -----

// expected-note @below {{previously used here with type 'i1'}}
"my.use"(%x#1) : (i1) -> ()
// expected-error @below {{definition of SSA value '%x#1' has type 'i8'}}
%x:2 = "my.make"() : () -> (i1, i8)

// -----

%x:2 = "my.make"() : () -> (i1, i1)
// expected-error @below {{reference to invalid result number}}
"my.use"(%x#2) : (i1) -> ()

// -----

// expected-error @below {{cannot name an operation with no results}}
%x = "my.make"() : () -> ()

// -----

// expected-error @below {{operation defines 2 results but was provided 3 to bind}}
%x, %y:2 = "my.make"() : () -> (i1, i1)

// -----

// expected-error @below {{expected named operation to have at least 1 result}}
%x:0 = "my.make"() : () -> ()

// -----

// expected-note @below {{previously referenced here}}
%x = "my.make"() : () -> i1
// expected-error @below {{region entry argument '%x' is already in use}}
func.func @f(%x: i1) {
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to an undefined block}}
  "my.branch"()[^nowhere] : () -> ()
  return
}

// -----

func.func @f() {
^twice:
  return
// expected-error @below {{redefinition of block '^twice'}}
^twice:
  return
}

// -----

func.func @f(%x: i1) {
// expected-error @below {{invalid block name in region with named arguments}}
^entry:
  return
}

// -----

"my.op"() :
  // expected-error @below {{expected 0 operand types but had 2}}
  (i1,
   i1) -> ()

// -----

// expected-error @below {{expected function type}}
"my.op"() : i1

// -----

// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @below {{unregistered operation 'func.nothing' found in dialect ('func') that does not allow unknown operations}}
"func.nothing"() : () -> ()

// -----

#twice = 1
// expected-error @below {{redefinition of attribute alias id 'twice'}}
#twice = 2

// -----

// expected-error @below {{type names with a '.' are reserved for dialect-defined names}}
!my.name = i1

// -----

// expected-error @below {{undefined symbol alias id 'undefined'}}
"my.op"() {a = #undefined} : () -> ()

// -----

// expected-error @below {{operation location alias was never defined}}
"my.op"() : () -> () loc(#undefined)

// -----

// expected-error @below {{expected location, but found '1 : i64'}}
"my.op"() : () -> () loc(#number)
#number = 1

// -----

// expected-error @below {{invalid properties 1 : i64 for op builtin.module: expected DictionaryAttr to set properties}}
"builtin.module"() <1> ({}) : () -> ()

// -----

// expected-error @below {{invalid properties {sym_name = 1 : i64} for op builtin.module: Invalid attribute `sym_name` in property conversion: 1 : i64}}
"builtin.module"() <{sym_name = 1}> ({}) : () -> ()

// -----

// expected-error @below {{invalid properties {a} for op builtin.unrealized_conversion_cast: this operation does not support properties}}
"builtin.unrealized_conversion_cast"() <{a}> : () -> i1

// -----

func.func @f(%n: index) {
  // expected-error @below {{invalid properties {operandSegmentSizes = array<i64: 1, 0>} for op memref.alloc: expected DenseI32ArrayAttr for key `value`}}
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i64: 1, 0>}> : (index) -> memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{invalid properties {operandSegmentSizes = array<i32: 1>} for op memref.alloc: size mismatch in attribute conversion: 1 vs 2}}
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1>}> : (index) -> memref<?xf32>
  return
}
