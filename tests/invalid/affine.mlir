// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @apply_operand_count(%n: index) {
  // expected-error @+1 {{custom op 'affine.apply' dimension or symbol index mismatch}}
  %r = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%n, %n)
  return
}

// -----

func.func @generic_apply_operand_count() {
  // expected-error @+1 {{'affine.apply' op operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @apply_with_two_results(%n: index) {
  // expected-error @+1 {{'affine.apply' op mapping must produce one value}}
  %r = "affine.apply"(%n) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @custom_apply_with_two_results(%n: index) {
  // expected-error @+1 {{'affine.apply' op requires one result}}
  %r:2 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @min_operand_count() {
  // expected-error @+1 {{'affine.min' op operand count and affine map dimension and symbol count must match}}
  %r = affine.min affine_map<(d0) -> (d0, 4)>()
  return
}

// -----

func.func @max_of_nothing() {
  // expected-error @+1 {{'affine.max' op affine map expect at least one result}}
  %r = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @delinearize_result_count(%n: index) {
  // expected-error @+1 {{'affine.delinearize_index' op should return an index for each basis element and up to one extra index}}
  %r = affine.delinearize_index %n into (2, 3) : index
  return
}

// -----

func.func @delinearize_by_zero(%n: index) {
  // expected-error @+1 {{'affine.delinearize_index' op no basis element may be statically non-positive}}
  %r:2 = affine.delinearize_index %n into (2, 0) : index, index
  return
}

// -----

func.func @dynamic_basis_without_marker(%n: index) {
  // expected-error @+1 {{'affine.delinearize_index' op mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite}}
  %r = "affine.delinearize_index"(%n, %n) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----

func.func @linearize_basis_count(%n: index) {
  // expected-error @+1 {{'affine.linearize_index' op should be passed a basis element for each index except possibly the first}}
  %r = affine.linearize_index [%n, %n, %n] by (2) : index
  return
}

// -----

func.func @bound_dim_count(%n: index) {
  // expected-error @+1 {{custom op 'affine.for' dim operand count and affine map dim count must match}}
  affine.for %i = affine_map<(d0) -> (d0)>()[%n] to 4 {}
  return
}

// -----

func.func @bound_symbol_count(%n: index) {
  // expected-error @+1 {{custom op 'affine.for' symbol operand count and affine map symbol count must match}}
  affine.for %i = 0 to affine_map<(d0) -> (d0)>(%n)[%n] {}
  return
}

// -----

func.func @lower_bound_without_max() {
  // expected-error @+1 {{custom op 'affine.for' lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @upper_bound_without_min() {
  // expected-error @+1 {{custom op 'affine.for' upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (3, 4)>() {}
  return
}

// -----

func.func @bound_without_results() {
  // expected-error @+1 {{'affine.for' op expected upper bound map to have at least one result}}
  affine.for %i = 0 to affine_map<() -> ()>() {}
  return
}

// -----

func.func @negative_step() {
  // expected-error @+1 {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @more_types_than_iter_args(%x: f32) {
  // expected-error @+1 {{custom op 'affine.for' mismatch between the number of loop-carried values and results}}
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f32, f32) {}
  return
}

// -----

func.func @induction_variable_type() {
  // expected-error @+1 {{'affine.for' op expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
  ^bb0(%i: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @result_without_init(%x: f32) {
  // expected-error @+1 {{'affine.for' op different number of region iter_args and yielded values: 0 != 1}}
  %r = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
  ^bb0(%i: index):
    affine.yield %x : f32
  }) : () -> f32
  return
}

// -----

func.func @init_without_result(%x: f32) {
  // expected-error @+1 {{'affine.for' op along control flow edge from Operation affine.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%i: index, %a: f32):
    // expected-note @+1 {{region branch point}}
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @init_without_result_or_known_trips(%n: index, %x: f32) {
  // expected-error @+2 {{'affine.for' op along control flow edge from parent to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @+1 {{region branch point}}
  "affine.for"(%n, %x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 1, 1>}> ({
  ^bb0(%i: index, %a: f32):
    affine.yield
  }) : (index, f32) -> ()
  return
}

// -----

func.func @forgotten_yield(%x: f32) {
  // expected-error @+1 {{'affine.yield' op parent of yield must have same number of results as the yield operands}}
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {}
  return
}

// -----

func.func @yield_of_another_type(%x: f32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{'affine.yield' op types mismatch between yield op and its parent}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @yield_in_scf() {
  scf.execute_region {
    // expected-error @+1 {{'affine.yield' op only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @condition_dim_count() {
  // expected-error @+1 {{custom op 'affine.if' dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {}
  return
}

// -----

func.func @generic_condition_operand_count() {
  // expected-error @+1 {{'affine.if' op operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @results_without_else(%n: index, %x: f32) {
  // expected-error @+2 {{'affine.if' op along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @+1 {{region branch point}}
  %r = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @then_with_arguments(%n: index) {
  // expected-error @+1 {{'affine.if' op region #0 should have no arguments}}
  affine.if affine_set<(d0) : (d0 >= 0)>(%n) {
  ^bb0(%a: f32):
  }
  return
}

// -----

func.func @parallel_group_count() {
  // expected-error @+1 {{'affine.parallel' op the number of region arguments (2) and the number of map groups for lower (2) and upper bound (1), and the number of steps (2) must all match}}
  affine.parallel (%i, %j) = (0, 0) to (4) {}
  return
}

// -----

func.func @empty_group() {
  // expected-error @+1 {{'affine.parallel' op expected lower bound map to have at least one result}}
  affine.parallel (%i) = (max()) to (4) {}
  return
}

// -----

func.func @groups_unlike_map() {
  // expected-error @+1 {{'affine.parallel' op expected upper bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @dynamic_step(%n: index) {
  // expected-error @+1 {{custom op 'affine.parallel' steps must be constant integers}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @unknown_reduction() {
  // expected-error @+1 {{custom op 'affine.parallel' invalid reduction value: "subf"}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("subf") -> f32 {}
  return
}

// -----

func.func @result_without_reduction() {
  // expected-error @+1 {{'affine.parallel' op a reduction must be specified for each output}}
  %r = affine.parallel (%i) = (0) to (4) -> f32 {}
  return
}

// -----

func.func @signed_maximum_of_signless() {
  // expected-error @+1 {{'affine.parallel' op result type cannot match reduction attribute}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {}
  return
}

// -----

func.func @load_rank(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.load' op affine map num results must equal memref rank}}
  %r = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @load_operand_count(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.load' op expects as many subscripts as affine map inputs}}
  %r = "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @load_type(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.load' op result type must match element type of memref}}
  %r = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xf32>) -> i32
  return
}

// -----

func.func @load_type_and_rank(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.load' op result type must match element type of memref}}
  %r = "affine.load"(%m) <{map = affine_map<() -> ()>}> : (memref<4xf32>) -> i32
  return
}

// -----

func.func @store_type(%k: i32, %m: memref<4xf32>) {
  // expected-error @+1 {{'affine.store' op value to store must have the same type as memref element type}}
  "affine.store"(%k, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<4xf32>) -> ()
  return
}

// -----

func.func @vector_element_type(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.vector_load' op requires memref and vector types of the same elemental type}}
  %r = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @vector_store_rank(%m: memref<4xf32>, %v: vector<2xf32>) {
  // expected-error @+1 {{'affine.vector_store' op affine map num results must equal memref rank}}
  affine.vector_store %v, %m[] : memref<4xf32>, vector<2xf32>
  return
}

// -----

func.func @prefetch_direction(%m: memref<4xf32>) {
  // expected-error @+1 {{custom op 'affine.prefetch' rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[0], fetch, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_cache(%m: memref<4xf32>) {
  // expected-error @+1 {{custom op 'affine.prefetch' cache type has to be 'data' or 'instr'}}
  affine.prefetch %m[0], read, locality<1>, code : memref<4xf32>
  return
}

// -----

func.func @prefetch_locality(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.prefetch' op attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @huge_locality(%m: memref<4xf32>) {
  // expected-error @+1 {{integer constant out of range for attribute}}
  affine.prefetch %m[0], read, locality<4294967296>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_rank(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.prefetch' op affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[], read, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_operand_count(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.prefetch' op too few operands}}
  "affine.prefetch"(%m) <{isDataCache = true, isWrite = true, localityHint = 0 : i32, map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> ()
  return
}

// -----

func.func @one_stride_operand(%n: index, %m: memref<4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[0], %m[0], %tag[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @two_types(%n: index, %m: memref<4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{custom op 'affine.dma_start' expected three types}}
  affine.dma_start %m[0], %m[0], %tag[0], %n : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @tensor_destination(%n: index, %m: memref<4xf32>, %t: tensor<4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{'affine.dma_start' op expected DMA destination to be of memref type}}
  affine.dma_start %m[0], %t[0], %tag[0], %n : memref<4xf32>, tensor<4xf32>, memref<1xi32>
  return
}

// -----

func.func @transfer_without_size(%m: memref<4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{'affine.dma_start' op incorrect number of operands}}
  "affine.dma_start"(%m, %m, %tag) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<4xf32>, memref<4xf32>, memref<1xi32>) -> ()
  return
}

// -----

func.func @tensor_tag(%n: index, %t: tensor<4xf32>) {
  // expected-error @+1 {{custom op 'affine.dma_wait' expected tag to be of memref type}}
  affine.dma_wait %t[0], %n : tensor<4xf32>
  return
}

// -----

func.func @float_tag_index(%n: index, %x: f32, %tag: memref<1xi32>) {
  // expected-error @+1 {{'affine.dma_wait' op index to dma_wait must have 'index' type}}
  "affine.dma_wait"(%tag, %x, %n) {tag_map = affine_map<(d0) -> (d0)>} : (memref<1xi32>, f32, index) -> ()
  return
}

// -----

#four = 4 : i32
func.func @bound_that_is_no_index() {
  // expected-error @+1 {{attribute type different than expected: expected 'index', but got 'i32'}}
  affine.for %i = 0 to #four {}
  return
}

// -----

func.func @vector_without_dimensions(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.vector_load' op result #0 must be vector of any type values, but got 'vector<f32>'}}
  %r = affine.vector_load %m[0] : memref<4xf32>, vector<f32>
  return
}

// -----

func.func @init_taken_for_a_bound(%n: index) {
  // expected-error @+1 {{'affine.for' op mismatch between the number of loop-carried values and results}}
  %r = "affine.for"(%n) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%i: index, %a: index):
    affine.yield %a : index
  }) : (index) -> index
  return
}
