// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f(%i: index) {
  // expected-error @below {{'memref.alloc' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = memref.alloc(%i) : memref<3xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'memref.alloc' op symbol operand count does not equal memref symbol count: expected 0, got 1}}
  %0 = memref.alloc()[%i] : memref<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloca' op symbol operand count does not equal memref symbol count: expected 2, got 0}}
  %0 = memref.alloca() : memref<3xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.alloc() {alignment = 12} : memref<3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.alloc() {alignment = -9223372036854775808} : memref<3xf32>
  return
}

// -----

// expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<3xf32>

// -----

func.func @f(%m: memref<3xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<3xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<3xf32, strided<[2]>> to memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<6xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<3xf32> to memref<6xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<3xf32>' and result memref type 'memref<6xf32, 1>'}}
  %0 = memref.realloc %m : memref<3xf32> to memref<6xf32, 1>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<3xf32>' and result memref type 'memref<6xf16>'}}
  %0 = memref.realloc %m : memref<3xf32> to memref<6xf16>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %m : memref<3xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>, %i: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<6xf32>'}}
  %0 = memref.realloc %m(%i) : memref<3xf32> to memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.realloc' op result #0 must be 1D memref of any type values, but got 'memref<2x3xf32>'}}
  %0 = memref.realloc %m : memref<3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloca_scope' op region should have no arguments}}
  memref.alloca_scope {
  ^bb0(%x: index):
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloca_scope' op along control flow edge from Operation memref.alloca_scope.return to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = memref.alloca_scope -> f32 {
  }
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{'memref.alloca_scope' op along control flow edge from Operation memref.alloca_scope.return to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %0 = memref.alloca_scope -> f32 {
    // expected-note @below {{region branch point}}
    memref.alloca_scope.return %n : i32
  }
  return
}

// -----

// expected-error @below {{'memref.alloca_scope.return' op expects parent op 'memref.alloca_scope'}}
memref.alloca_scope.return

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{'memref.global' op type should be static shaped memref, but got 'memref<?xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @below {{'memref.global' op initial value should be a unit or elements attribute, but got "text"}}
memref.global @g : memref<2xf32> {initial_value = "text"}

// -----

// expected-error @below {{'memref.global' op initial value element expected to be of type 'f32', but was of type 'i8'}}
memref.global @g : memref<2xf32> {initial_value = dense<1> : tensor<2xi8>}

// -----

// expected-error @below {{'memref.global' op initial value shape expected to be 2, 3 but was 3, 2}}
memref.global @g : memref<2x3xi8> {initial_value = dense<1> : tensor<3x2xi8>}

// -----

// expected-error @below {{'memref.global' op visibility expected to be one of ["public", "private", "nested"], but got "hidden"}}
memref.global "hidden" @g : memref<2xf32>

// -----

func.func @f() {
  // expected-error @below {{'memref.global' op symbol's parent must have the SymbolTable trait}}
  memref.global @g : memref<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.get_global' op 'f' does not reference a valid global memref}}
  %0 = memref.get_global @f : memref<2xf32>
  return
}

// -----

memref.global @g : memref<2xf32>
// expected-error @below {{'memref.get_global' op result type 'memref<3xf32>' does not match type 'memref<2xf32>' of the global memref @g}}
%0 = memref.get_global @g : memref<3xf32>

// -----

func.func @f() {
  // expected-error @below {{'memref.get_global' op result #0 must be statically shaped memref of any type values, but got 'memref<?xf32>'}}
  %0 = memref.get_global @g : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<3x5xf32>, %i: index) {
  // expected-error @below {{'memref.load' op incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %m[%i] : memref<3x5xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.load' op failed to verify that result type matches element type of 'memref'}}
  %0 = "memref.load"(%m) : (memref<f32>) -> i32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.load' op attribute 'nontemporal' failed to satisfy constraint: bool attribute}}
  %0 = memref.load %m[] {nontemporal = 1} : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %f: f32) {
  // expected-error @below {{'memref.store' op store index operand count not equal to memref rank}}
  memref.store %f, %m[%i] : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @below {{'memref.store' op failed to verify that type of 'value' matches element type of 'memref'}}
  "memref.store"(%n, %m) : (i32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<3xf32>, %w: memref<4xi32>) {
  // expected-error @below {{'memref.copy' op requires the same element type for all operands}}
  memref.copy %m, %w : memref<3xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%m: memref<3xf32>, %w: memref<4xf32>) {
  // expected-error @below {{'memref.copy' op requires the same shape for all operands}}
  memref.copy %m, %w : memref<3xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<9xf32>) {
  // expected-error @below {{'memref.prefetch' op too few indices}}
  memref.prefetch %m[], read, locality<1>, data : memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<9xf32>, %i: index) {
  // expected-error @below {{'memref.prefetch' op attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  memref.prefetch %m[%i], read, locality<4>, data : memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<9xf32>, %i: index) {
  // expected-error @below {{integer constant out of range for attribute}}
  memref.prefetch %m[%i], read, locality<4294967296>, data : memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<9xf32>, %i: index) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[%i], modify, locality<1>, data : memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<9xf32>, %i: index) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[%i], read, locality<1>, code : memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %j: index) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %m[], %m[], %i, %m[], %j : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{fewer/more types expected}}
  memref.dma_start %m[], %m[], %i, %m[] : memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 4 operands}}
  "memref.dma_start"(%i) : (index) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %f: f32) {
  // expected-error @below {{'memref.dma_start' op expected source to be of memref type}}
  memref.dma_start %f[], %m[], %i, %m[] : f32, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %f: f32) {
  // expected-error @below {{'memref.dma_start' op expected destination to be of memref type}}
  memref.dma_start %m[], %f[], %i, %m[] : memref<f32>, f32, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %f: f32) {
  // expected-error @below {{'memref.dma_start' op expected tag to be of memref type}}
  memref.dma_start %m[], %m[], %i, %f[] : memref<f32>, memref<f32>, f32
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 5 operands}}
  memref.dma_start %m[], %m[], %i, %m[] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 6 operands}}
  memref.dma_start %m[%i], %m[], %i, %m[] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 7 operands}}
  memref.dma_start %m[%i], %m[%i], %i, %m[] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected source indices to be of index type}}
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op incorrect number of operands}}
  memref.dma_start %m[%i], %m[%i], %i, %m[%i, %i] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  // expected-error @below {{'memref.dma_start' op expected num elements to be of index type}}
  "memref.dma_start"(%m, %m, %n, %m) : (memref<f32>, memref<f32>, i32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index, %n: i32) {
  // expected-error @below {{'memref.dma_start' op expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%m, %m, %i, %m, %i, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index, i32) -> ()
  return
}

// -----

func.func @f(%m: memref<2xi32>, %i: index) {
  // expected-error @below {{'memref.dma_wait' op expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %m[], %i : memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<9xf32>, %f: f32) {
  // expected-error @below {{'memref.atomic_rmw' op expects the number of subscripts to be equal to memref rank}}
  %0 = memref.atomic_rmw addf %f, %m[] : (f32, memref<9xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %f, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i32>, %n: i32) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %n, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{'memref.atomic_rmw' op failed to verify that all of {value, result} have same type}}
  %0 = memref.atomic_rmw addf %f, %m[] : (f32, memref<f32>) -> f16
  return
}

// -----

func.func @f(%m: memref<f16>, %f: f32) {
  // expected-error @below {{'memref.atomic_rmw' op failed to verify that value type matches element type of memref}}
  %0 = memref.atomic_rmw addf %f, %m[] : (f32, memref<f16>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected single number of entry block arguments}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
    memref.atomic_yield %f : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected block argument of the same type result type}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: i32):
    memref.atomic_yield %f : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{'memref.atomic_yield' op types mismatch between yield op: 'i32' and its parent: 'f32'}}
    memref.atomic_yield %n : i32
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    memref.alloca_scope {
      // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
      memref.store %old, %m[] : memref<f32>
    }
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.generic_atomic_rmw' op failed to verify that result type matches element type of memref}}
  %0 = "memref.generic_atomic_rmw"(%m) ({
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }) : (memref<f32>) -> i32
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<3xf32>' and result type 'memref<4xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<3xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<3xf32>' and result type 'memref<3xf32, strided<[2]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<3xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<3xf32>' and result type 'memref<3xf32, 1>' are cast incompatible}}
  %0 = memref.cast %m : memref<3xf32> to memref<3xf32, 1>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>' are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.memory_space_cast' op operand type 'memref<3xf32>' and result type 'memref<?xf32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<3xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.assume_alignment' op alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 6 : memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.assume_alignment' op attribute 'alignment' failed to satisfy constraint: 32-bit signless integer attribute whose value is positive}}
  %0 = memref.assume_alignment %m, 0 : memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.assume_alignment' op requires the same type for all operands and results}}
  %0 = "memref.assume_alignment"(%m) <{alignment = 4 : i32}> : (memref<3xf32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.assume_alignment' op inferred type(s) 'memref<3xf32>' are incompatible with return type(s) of operation 'memref<?xf32>'}}
  // expected-error @below {{'memref.assume_alignment' op failed to infer returned types}}
  %0 = "memref.assume_alignment"(%m) <{alignment = 4 : i32}> : (memref<3xf32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.distinct_objects' op operand types and result types must match}}
  %0 = "memref.distinct_objects"(%m) : (memref<3xf32>) -> memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.distinct_objects' op expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dim' op operand #0 must be unranked.memref of any type values or non-0-ranked.memref of any type values, but got 'memref<f32>'}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.extract_strided_metadata' op inferred type(s) 'memref<f32>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index'}}
  // expected-error @below {{'memref.extract_strided_metadata' op failed to infer returned types}}
  %0:2 = memref.extract_strided_metadata %m : memref<3xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.extract_strided_metadata' op inferred type(s) 'memref<f32>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index', 'index'}}
  // expected-error @below {{'memref.extract_strided_metadata' op failed to infer returned types}}
  %0:3 = memref.extract_strided_metadata %m : memref<3xf32> -> memref<f32>, index, index
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'memref.extract_strided_metadata' op result #0 must be strided memref of any type values of rank 0, but got 'memref<3xf32>'}}
  %0:4 = memref.extract_strided_metadata %m : memref<3xf32> -> memref<3xf32>, index, index, index
  return
}

// -----

"other.scope"() ({
  // expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
  %0 = memref.alloca() : memref<f32>
}) : () -> ()

// -----

func.func @f(%m: memref<1x5xf32, strided<[9, 1]>>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<1x5xf32, strided<[9, 1]>>' and result type 'memref<1x5xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<1x5xf32, strided<[9, 1]>> to memref<1x5xf32>
  return
}

// -----

#wide = dense<1> : tensor<3xi8>
// expected-error @+2 {{attribute type different than expected: expected 'tensor<2xi8>', but got 'tensor<3xi8>'}}
memref.global @g : memref<2xi8> = #wide

// -----

#flag = unit
// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @g : memref<2xi8> = #flag

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{enum values for attribute 'kind' [addf, addi, andi,}}
  %0 = memref.atomic_rmw subf %f, %m[] : (f32, memref<f32>) -> f32
  return
}
