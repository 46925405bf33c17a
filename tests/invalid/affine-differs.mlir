// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: Generic affine ops need their maps, the operands that those take, and an induction variable; mlir-opt crashes without them, or prints what it can't read back.
// DIFFERS: A subscript that is an `affine.apply` of its own result is a dominance error; mlir-opt crashes.

func.func @generic_bound_operand_count() {
  // expected-error @+1 {{'affine.for' op upper bound map takes 1 operands, not 0}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @no_induction_variable() {
  // expected-error @+1 {{'affine.for' op expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_operand_count() {
  // expected-error @+1 {{'affine.parallel' op bound maps take 1 operands, not 0}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<(d0) -> (d0)>, reductions = [], steps = [1]}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @wait_without_map(%n: index, %tag: memref<1xi32>) {
  // expected-error @+1 {{'affine.dma_wait' op requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%tag, %n) : (memref<1xi32>, index) -> ()
  return
}

// -----

func.func @two_results_of_one_op(%n: index, %m: memref<4xf32>) {
  %r:2 = affine.delinearize_index %n into (2, 2) : index, index
  // expected-error @+1 {{one map can name the results of '%r' by number only once}}
  %e = affine.load %m[%r#0 * 2 + %r#1] : memref<4xf32>
  return
}

// -----

func.func @cycle(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+2 {{operand #0 does not dominate this use}}
    // expected-note @+1 {{operand defined here (op in the same block)}}
    %a = affine.apply affine_map<(d0) -> (d0)>(%a)
    %r = affine.load %m[%a] : memref<4xf32>
  }
  return
}
