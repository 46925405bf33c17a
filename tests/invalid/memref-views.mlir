// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<6xf32>' and subview memref type 'memref<2xf32, 1>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<6xf32, affine_map<(d0) -> (d0 floordiv 2)>>) {
  // expected-error @below {{base type 'memref<6xf32, affine_map<(d0) -> (d0 floordiv 2)>>' is not strided}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32, affine_map<(d0) -> (d0 floordiv 2)>> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<1x2xf32>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32> to memref<1x2xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result element type to be 'f32', but got 'memref<2xf16>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32> to memref<2xf16>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'}}
  %0 = memref.subview %m[1] [2] [1] : memref<6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<6x4xf32>) {
  // expected-error @below {{expected result type to be 'memref<2x1xf32, strided<[4, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'}}
  %0 = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<6x4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 6 >= 6}}
  %0 = memref.subview %m[0] [7] [1] : memref<6xf32> to memref<7xf32>
  return
}

// -----

func.func @f(%m: memref<6x4xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = memref.subview %m[0] [2] [1] : memref<6x4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{different memory spaces specified for source type 'memref<6xf32>' and result memref type 'memref<3xf32, 1>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<6xf32> to memref<3xf32, 1>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{different element types specified for source type 'memref<6xf32>' and result memref type 'memref<3xi32>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<6xf32> to memref<3xi32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %i: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 3 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result type with offset = 2 instead of 0}}
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [3], strides: [1] : memref<6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [3, 2], strides: [2, 1] : memref<6xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%m: memref<96xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{unsupported map for base memref type 'memref<96xi8, strided<[2]>>'}}
  %0 = memref.view %m[%i][] : memref<96xi8, strided<[2]>> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<96xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<3xf32, strided<[2]>>'}}
  %0 = memref.view %m[%i][] : memref<96xi8> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<96xi8>, %i: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<96xi8>' and view memref type 'memref<3xf32, 1>'}}
  %0 = memref.view %m[%i][] : memref<96xi8> to memref<3xf32, 1>
  return
}

// -----

func.func @f(%m: memref<96xi8>, %i: index) {
  // expected-error @below {{'memref.view' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.view %m[%i][] : memref<96xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<96xf32>, %i: index) {
  // expected-error @below {{'memref.view' op operand #0 must be 1D memref of 8-bit signless integer values, but got 'memref<96xf32>'}}
  %0 = memref.view %m[%i][] : memref<96xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<3x5xf32>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map}}
  %0 = memref.transpose %m (d0, d1) -> (d0, d0) : memref<3x5xf32> to memref<3x3xf32>
  return
}

// -----

func.func @f(%m: memref<3x5xf32>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map of same rank as the input}}
  %0 = memref.transpose %m (d0) -> (d0) : memref<3x5xf32> to memref<3x5xf32>
  return
}

// -----

func.func @f(%m: memref<3x5xf32>) {
  // expected-error @below {{'memref.transpose' op result type 'memref<5x3xf32>' is not equivalent to the canonical transposed input type 'memref<5x3xf32, affine_map<(d0, d1) -> (d0 + d1 * 5)>>'}}
  %0 = memref.transpose %m (d0, d1) -> (d1, d0) : memref<3x5xf32> to memref<5x3xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32, strided<[?, 2], offset: ?>>) {
  // expected-error @below {{'memref.transpose' op result type 'memref<?x?xf32>' is not equivalent to the canonical transposed input type 'memref<?x?xf32, affine_map<(d0, d1)[s0, s1] -> (d0 * 2 + s0 + d1 * s1)>>'}}
  %0 = memref.transpose %m (d0, d1) -> (d1, d0) : memref<?x?xf32, strided<[?, 2], offset: ?>> to memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{'memref.collapse_shape' op has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %0 = memref.collapse_shape %m [[0]] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.collapse_shape' op invalid number of reassociation groups: found 2, expected 1}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation index 2 is out of bounds}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim size (5) must equal reassociation group size (6)}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<2x1xf32>) {
  // expected-error @below {{'memref.collapse_shape' op rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %m [] : memref<2x1xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<2x1xf32>) {
  // expected-error @below {{'memref.collapse_shape' op expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %0 = memref.collapse_shape %m [[0]] : memref<2x1xf32> into memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @below {{'memref.collapse_shape' op invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[6, 2]>>) {
  // expected-error @below {{'memref.collapse_shape' op expected collapsed type to be 'memref<6xf32, strided<[2]>>' but found 'memref<6xf32>'}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[6, 2]>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>>) {
  // expected-error @below {{'memref.collapse_shape' op operand #0 must be strided memref of any type values, but got 'memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>>'}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @below {{'memref.expand_shape' op has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [6] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @below {{'memref.expand_shape' op expected expanded type to be 'memref<2x3xf32, strided<[6, 2]>>' but found 'memref<2x3xf32>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{'memref.expand_shape' op expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [6] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %i: index) {
  // expected-error @below {{'memref.expand_shape' op invalid output shape provided at pos 1}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, %i] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %i: index) {
  // expected-error @below {{'memref.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "memref.expand_shape"(%m, %i) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 3>}> : (memref<6xf32>, index) -> memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %w: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op element types of source and destination memref types should be the same}}
  %0 = memref.reshape %m(%w) : (memref<6xf32>, memref<1xi32>) -> memref<6xi32>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>, %w: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op source memref type should have identity affine map}}
  %0 = memref.reshape %m(%w) : (memref<6xf32, strided<[2]>>, memref<1xi32>) -> memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %w: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op result memref type should have identity affine map}}
  %0 = memref.reshape %m(%w) : (memref<6xf32>, memref<1xi32>) -> memref<6xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %w: memref<?xi32>) {
  // expected-error @below {{'memref.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %m(%w) : (memref<6xf32>, memref<?xi32>) -> memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %w: memref<2xi32>) {
  // expected-error @below {{'memref.reshape' op length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %m(%w) : (memref<6xf32>, memref<2xi32>) -> memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32, affine_map<(d0)[s0] -> (d0 + s0 floordiv 2)>>) {
  // expected-error @below {{base type 'memref<6xf32, affine_map<(d0)[s0] -> (d0 + s0 floordiv 2)>>' is not strided}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xf32, affine_map<(d0)[s0] -> (d0 + s0 floordiv 2)>> to memref<2xf32>
  return
}
