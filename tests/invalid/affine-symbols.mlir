// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @induction_variable_as_a_symbol(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{'affine.load' op operand cannot be used as a symbol}}
    %r = affine.load %m[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----

func.func @induction_variable_as_a_bound() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @induction_variable_as_a_symbol_of_apply() {
  affine.parallel (%i) = (0) to (4) {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %r = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @scf_induction_variable(%n: index, %x: f32, %m: memref<4xf32>) {
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @iter_arg(%n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
    // expected-error @+1 {{'affine.if' op operand cannot be used as a dimension id}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%a) {}
    affine.yield %a : index
  }
  return
}

// -----

func.func @arithmetic_on_a_dim(%n: index) {
  affine.for %i = 0 to 4 {
    %sum = arith.addi %i, %n : index
    // expected-error @+1 {{'affine.parallel' op operand cannot be used as a dimension id}}
    affine.parallel (%j) = (0) to (%sum) {}
  }
  return
}

// -----

func.func @minimum_of_a_dim(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %least = affine.min affine_map<(d0) -> (d0, 2)>(%i)
    // expected-error @+1 {{'affine.prefetch' op index must be a valid dimension or symbol identifier}}
    affine.prefetch %m[%least], read, locality<0>, data : memref<4xf32>
  }
  return
}

// -----

func.func @apply_on_a_dim_is_no_symbol() {
  affine.for %i = 0 to 4 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    // expected-error @+1 {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = %next to 4 {}
  }
  return
}

// -----

func.func @cast_in_a_loop(%n: index, %k: i32, %m: memref<4xf32>, %tag: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %cast = arith.index_cast %k : i32 to index
    // expected-error @+1 {{'affine.dma_start' op dst index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[0], %m[%cast], %tag[0], %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @division_that_may_trap(%n: index, %tag: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %quotient = arith.divui %n, %n : index
    // expected-error @+1 {{'affine.dma_wait' op index must be a valid dimension or symbol identifier}}
    affine.dma_wait %tag[%quotient], %n : memref<1xi32>
  }
  return
}

// -----

func.func @size_that_varies() {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %buffer = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %buffer, %zero : memref<?xf32>
    // expected-error @+1 {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

func.func @size_of_a_stack_buffer(%n: index) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %buffer = memref.alloca(%n) : memref<?xf32>
    %size = memref.dim %buffer, %zero : memref<?xf32>
    // expected-error @+1 {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

func.func @loop_with_an_effect(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %last = affine.for %j = 0 to 4 iter_args(%a = %n) -> index {
      affine.store %x, %m[%j] : memref<4xf32>
      affine.yield %j : index
    }
    // expected-error @+1 {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = 0 to %last {}
  }
  return
}

// -----

func.func @unregistered_op_starts_no_scope(%m: memref<4xf32>) {
  "test.launch"() ({
  ^bb0(%id: index):
    // expected-error @+1 {{'affine.load' op operand cannot be used as a dimension id}}
    %r = affine.load %m[%id] : memref<4xf32>
    "test.end"() : () -> ()
  }) : () -> ()
  return
}
