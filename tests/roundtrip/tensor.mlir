// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @empty(
// CHECK-NEXT: %0 = tensor.empty() : tensor<3x5xf32>
// CHECK-NEXT: %1 = tensor.empty(%arg0, %arg1) {tag} : tensor<?x2x?xi8, "packed">
func.func @empty(%i: index, %j: index) {
  %0 = tensor.empty() : tensor<3x5xf32>
  %1 = tensor.empty(%i, %j) {tag} : tensor<?x2x?xi8, "packed">
  return
}

// -----

// CHECK: func.func @from_elements(
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg1, %arg1, %arg0 : tensor<2x2xindex>
// CHECK-NEXT: %from_elements_0 = tensor.from_elements %arg2 {tag} : tensor<f32>
// CHECK-NEXT: %from_elements_1 = tensor.from_elements : tensor<0xf32>
func.func @from_elements(%i: index, %j: index, %f: f32) {
  %0 = tensor.from_elements %i, %j, %j, %i : tensor<2x2xindex>
  %1 = tensor.from_elements %f {tag} : tensor<f32>
  %2 = tensor.from_elements : tensor<0xf32>
  return
}

// -----

// CHECK: func.func @splat(
// CHECK-NEXT: %splat = tensor.splat %arg2 : tensor<3xf32>
// CHECK-NEXT: %splat_0 = tensor.splat %arg2[%arg0, %arg1] {tag} : tensor<?x?xf32>
// CHECK-NEXT: %splat_1 = tensor.splat %arg2 : tensor<f32>
func.func @splat(%i: index, %j: index, %f: f32) {
  %0 = tensor.splat %f : tensor<3xf32>
  %1 = tensor.splat %f[%i, %j] {tag} : tensor<?x?xf32>
  %2 = tensor.splat %f[] : tensor<f32>
  return
}

// -----

// CHECK: func.func @generate(
// CHECK-NEXT: %generated = tensor.generate %arg0 {
// CHECK-NEXT: ^bb0(%arg2: index, %arg3: index):
// CHECK-NEXT: tensor.yield %arg2 {tag} : index
// CHECK-NEXT: } {tag} : tensor<?x3xindex>
// CHECK-NEXT: %generated_0 = tensor.generate {
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<f32>
func.func @generate(%i: index, %f: f32) {
  %0 = tensor.generate %i {
  ^bb0(%row: index, %column: index):
    tensor.yield %row {tag} : index
  } {tag} : tensor<?x3xindex>
  %1 = tensor.generate {
    tensor.yield %f : f32
  } : tensor<f32>
  return
}

// -----

// CHECK: func.func @elements(
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2, %arg3] : tensor<3x?xf32>
// CHECK-NEXT: %inserted = tensor.insert %extracted into %arg0[%arg3, %arg2] {tag} : tensor<3x?xf32>
// CHECK-NEXT: %extracted_0 = tensor.extract %arg1[] {tag} : tensor<i8>
func.func @elements(%m: tensor<3x?xf32>, %z: tensor<i8>, %i: index, %j: index) {
  %0 = tensor.extract %m[%i, %j] : tensor<3x?xf32>
  %1 = tensor.insert %0 into %m[%j, %i] {tag} : tensor<3x?xf32>
  %2 = tensor.extract %z[] {tag} : tensor<i8>
  return
}

// -----

// CHECK: func.func @queries(
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg2 : tensor<3x?xf32>
// CHECK-NEXT: %dim_0 = tensor.dim {tag} %arg1, %arg2 : tensor<*xf32>
// CHECK-NEXT: %rank = tensor.rank %arg1 {tag} : tensor<*xf32>
func.func @queries(%m: tensor<3x?xf32>, %w: tensor<*xf32>, %i: index) {
  %0 = tensor.dim %m, %i : tensor<3x?xf32>
  %1 = tensor.dim {tag} %w, %i : tensor<*xf32>
  %2 = tensor.rank %w {tag} : tensor<*xf32>
  return
}

// -----

// CHECK: func.func @casts(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<3x?xf32> to tensor<?x5xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg0 {tag} : tensor<3x?xf32> to tensor<*xf32>
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<3x?xf32> to tensor<3x5xui32>
func.func @casts(%m: tensor<3x?xf32>) {
  %0 = tensor.cast %m : tensor<3x?xf32> to tensor<?x5xf32>
  %1 = tensor.cast %m {tag} : tensor<3x?xf32> to tensor<*xf32>
  %2 = tensor.bitcast %m : tensor<3x?xf32> to tensor<3x5xui32>
  return
}

// -----

// CHECK: func.func @concat(
// CHECK-NEXT: %concat = tensor.concat dim(1) %arg0, %arg1 : (tensor<3x2xf32>, tensor<?x5xf32>) -> tensor<3x7xf32>
// CHECK-NEXT: %concat_0 = tensor.concat dim(0) %arg1, %arg1 {tag} : (tensor<?x5xf32>, tensor<?x5xf32>) -> tensor<8x?xf32>
func.func @concat(%m: tensor<3x2xf32>, %w: tensor<?x5xf32>) {
  %0 = tensor.concat dim(1) %m, %w : (tensor<3x2xf32>, tensor<?x5xf32>) -> tensor<3x7xf32>
  %1 = tensor.concat dim(0) %w, %w {tag} : (tensor<?x5xf32>, tensor<?x5xf32>) -> tensor<8x?xf32>
  return
}

// -----

// CHECK: func.func @reshape(
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg1) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<6x2xf32>
// CHECK-NEXT: %reshape_0 = tensor.reshape %arg0(%arg1) {tag} : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
func.func @reshape(%m: tensor<3x4xf32>, %w: tensor<2xi32>) {
  %0 = tensor.reshape %m(%w) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %1 = tensor.reshape %m(%w) {tag} : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

// CHECK: func.func @collapse_shape(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1], [2, 3]] : tensor<2x3x?x4xf32> into tensor<6x?xf32>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg1 [] {tag} : tensor<1x1xf32> into tensor<f32>
func.func @collapse_shape(%m: tensor<2x3x?x4xf32>, %z: tensor<1x1xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1], [2, 3]] : tensor<2x3x?x4xf32> into tensor<6x?xf32>
  %1 = tensor.collapse_shape %z [] {tag} : tensor<1x1xf32> into tensor<f32>
  return
}

// -----

// CHECK: func.func @expand_shape(
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1], [2, 3]] output_shape [2, 3, %arg2, %arg3] : tensor<6x?xf32> into tensor<2x3x?x?xf32>
// CHECK-NEXT: %expanded_0 = tensor.expand_shape %arg1 [] output_shape [1] {tag} : tensor<f32> into tensor<1xf32>
func.func @expand_shape(%m: tensor<6x?xf32>, %z: tensor<f32>, %i: index, %j: index) {
  %0 = tensor.expand_shape %m [[0, 1], [2, 3]] output_shape [2, 3, %i, %j] : tensor<6x?xf32> into tensor<2x3x?x?xf32>
  %1 = tensor.expand_shape %z [] output_shape [1] {tag} : tensor<f32> into tensor<1xf32>
  return
}

// -----

// CHECK: func.func @slices(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[1, %arg1] [2, %arg2] [2, 1] : tensor<6x9xf32> to tensor<2x?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [2, %arg2] [1, %arg1] {tag} : tensor<2x?xf32> into tensor<6x9xf32>
func.func @slices(%m: tensor<6x9xf32>, %i: index, %j: index) {
  %0 = tensor.extract_slice %m[1, %i] [2, %j] [2, 1] : tensor<6x9xf32> to tensor<2x?xf32>
  %1 = tensor.insert_slice %0 into %m[0, 0] [2, %j] [1, %i] {tag} : tensor<2x?xf32> into tensor<6x9xf32>
  return
}

// -----

// CHECK: func.func @rank_reducing_slices(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[5, 0, 0] [1, 4, 1] [1, 1, 1] {tag} : tensor<6x4x2xf32> to tensor<4xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 3, 1] [1, 4, 1] [1, -1, 1] : tensor<4xf32> into tensor<6x4x2xf32>
func.func @rank_reducing_slices(%m: tensor<6x4x2xf32>) {
  %0 = tensor.extract_slice %m[5, 0, 0] [1, 4, 1] [1, 1, 1] {tag} : tensor<6x4x2xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %m[0, 3, 1] [1, 4, 1] [1, -1, 1] : tensor<4xf32> into tensor<6x4x2xf32>
  return
}

// -----

// CHECK: func.func @parallel_insert_slice(
// CHECK-NEXT: %0 = scf.forall (%arg2) in (6) shared_outs(%arg3 = %arg0) -> (tensor<6x4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 4] [1, 1] {tag} : tensor<4xf32> into tensor<6x4xf32>
func.func @parallel_insert_slice(%m: tensor<6x4xf32>, %w: tensor<4xf32>) {
  %0 = scf.forall (%row) in (6) shared_outs(%out = %m) -> (tensor<6x4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %out[%row, 0] [1, 4] [1, 1] {tag} : tensor<4xf32> into tensor<6x4xf32>
    }
  }
  return
}

// -----

// CHECK: func.func @gather(
// CHECK-NEXT: %gather = tensor.gather %arg0[%arg1] gather_dims([0, 2]) : (tensor<3x4x5xf32>, tensor<7x2xindex>) -> tensor<7x1x4x1xf32>
// CHECK-NEXT: %gather_0 = tensor.gather %arg0[%arg1] gather_dims([1, 2]) unique {tag} : (tensor<3x4x5xf32>, tensor<7x2xindex>) -> tensor<7x3xf32>
func.func @gather(%m: tensor<3x4x5xf32>, %w: tensor<7x2xindex>) {
  %0 = tensor.gather %m[%w] gather_dims([0, 2]) : (tensor<3x4x5xf32>, tensor<7x2xindex>) -> tensor<7x1x4x1xf32>
  %1 = tensor.gather %m[%w] gather_dims([1, 2]) unique {tag} : (tensor<3x4x5xf32>, tensor<7x2xindex>) -> tensor<7x3xf32>
  return
}

// -----

// CHECK: func.func @scatter(
// CHECK-NEXT: %scatter = tensor.scatter %arg0 into %arg1[%arg2] scatter_dims([0]) unique : (tensor<7x4xf32>, tensor<3x4xf32>, tensor<7x1xi32>) -> tensor<3x4xf32>
func.func @scatter(%m: tensor<7x4xf32>, %w: tensor<3x4xf32>, %z: tensor<7x1xi32>) {
  %0 = tensor.scatter %m into %w[%z] scatter_dims([0]) unique : (tensor<7x4xf32>, tensor<3x4xf32>, tensor<7x1xi32>) -> tensor<3x4xf32>
  return
}
