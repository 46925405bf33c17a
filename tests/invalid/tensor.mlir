// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @below {{'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%i) : tensor<3xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'result' must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = tensor.from_elements %f : tensor<?xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %f : tensor<2xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'tensor.from_elements' op failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%f) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'tensor.splat' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %f : tensor<?xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'tensor.splat' op failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%f) : (f32) -> tensor<2xi32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'tensor.generate' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%position: i32):
    tensor.yield %f : f32
  } : tensor<3xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
    tensor.yield %f : f32
  } : tensor<3xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
    tensor.yield %f : f32
  } : tensor<i32>
  return
}

// -----

%0 = arith.constant 0 : index
// expected-error @below {{'tensor.yield' op expects parent op to be one of 'tensor.generate, tensor.pad'}}
tensor.yield %0 : index

// -----

func.func @f(%m: tensor<3x5xf32>, %i: index) {
  // expected-error @below {{'tensor.extract' op incorrect number of indices for extract_element}}
  %0 = tensor.extract %m[%i] : tensor<3x5xf32>
  return
}

// -----

func.func @f(%m: tensor<f32>) {
  // expected-error @below {{'tensor.extract' op failed to verify that result type matches element type of tensor}}
  %0 = "tensor.extract"(%m) : (tensor<f32>) -> i32
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{'tensor.insert' op incorrect number of indices}}
  %0 = tensor.insert %f into %m[] : tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<f32>, %f: f32) {
  // expected-error @below {{'tensor.insert' op failed to verify that result type matches type of dest}}
  %0 = "tensor.insert"(%f, %m) : (f32, tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @f(%m: tensor<f32>, %n: i32) {
  // expected-error @below {{'tensor.insert' op failed to verify that scalar type matches element type of dest}}
  %0 = "tensor.insert"(%n, %m) : (i32, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%m: tensor<f32>, %i: index) {
  // expected-error @below {{'tensor.dim' op operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %m, %i : tensor<f32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.cast' op operand type 'tensor<3xf32>' and result type 'tensor<4xf32>' are cast incompatible}}
  %0 = tensor.cast %m : tensor<3xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.cast' op operand type 'tensor<3xf32>' and result type 'tensor<3xi32>' are cast incompatible}}
  %0 = tensor.cast %m : tensor<3xf32> to tensor<3xi32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.bitcast' op operand type 'tensor<3xf32>' and result type 'tensor<3xi16>' are cast incompatible}}
  %0 = tensor.bitcast %m : tensor<3xf32> to tensor<3xi16>
  return
}

// -----

func.func @f(%m: tensor<3xindex>) {
  // expected-error @below {{'tensor.bitcast' op operand #0 must be tensor of signless integer or unsigned integer or signed integer or floating-point values, but got 'tensor<3xindex>'}}
  %0 = tensor.bitcast %m : tensor<3xindex> to tensor<3xi64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'tensor.concat' op requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.concat' op rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %m : (tensor<3xf32>) -> tensor<3x1xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.concat' op inputs and result element type must match}}
  %0 = tensor.concat dim(0) %m : (tensor<3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.concat' op concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %m : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3x2xf32>, %w: tensor<3x4xf32>) {
  // expected-error @below {{'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %m, %w : (tensor<3x2xf32>, tensor<3x4xf32>) -> tensor<6x?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<4xf32>) {
  // expected-error @below {{'tensor.concat' op result type 'tensor<8xf32>'does not match inferred shape 'tensor<7xf32>' static sizes}}
  %0 = tensor.concat dim(0) %m, %w : (tensor<3xf32>, tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %w: tensor<1xi32>) {
  // expected-error @below {{'tensor.reshape' op element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %m(%w) : (tensor<6xf32>, tensor<1xi32>) -> tensor<6xi32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %w: tensor<1xi32>) {
  // expected-error @below {{'tensor.reshape' op source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %m(%w) : (tensor<6xf32>, tensor<1xi32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %w: tensor<?xi32>) {
  // expected-error @below {{'tensor.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %m(%w) : (tensor<6xf32>, tensor<?xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %w: tensor<2xi32>) {
  // expected-error @below {{'tensor.reshape' op length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %m(%w) : (tensor<6xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<6x1xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %m [[0], []] : tensor<6x1xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.collapse_shape %m [[0]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %m [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  3.}}
  %0 = tensor.collapse_shape %m [[0, 1, 2]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  4294967294.}}
  %0 = tensor.collapse_shape %m [[-3, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %m [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x?xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{'tensor.collapse_shape' op expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %m [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%m: tensor<?xf32>) {
  // expected-error @below {{'tensor.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 1 dynamic dims while output_shape has 0 values}}
  %0 = "tensor.expand_shape"(%m) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 3>}> : (tensor<?xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %m[0, 0] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 2) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %m[0] [2] [1, 1] : tensor<6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6x4xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = tensor.extract_slice %m[0] [2] [1] : tensor<6x4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected the number of 'offsets' to match the number of dynamic entries in 'static_offsets' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %i: index) {
  // expected-error @below {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (1 vs 0)}}
  %0 = "tensor.extract_slice"(%m, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<6xf32>, index) -> tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: -9223372036854775808>}> : (tensor<6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected the number of 'strides' to match the number of dynamic entries in 'static_strides' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: -9223372036854775808>}> : (tensor<6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %m[-1] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected sizes to be non-negative, but got -2}}
  %0 = tensor.extract_slice %m[0] [-2] [1] : tensor<6xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %m[0] [2] [1] : tensor<6xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32, "packed">) {
  // expected-error @below {{expected type to be 'tensor<2xf32, "packed">' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %m[0] [2] [1] : tensor<6xf32, "packed"> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %m[0] [2] [1] : tensor<6xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%m: tensor<6xf32>, %i: index) {
  // expected-error @below {{offset 0 is out-of-bounds: 6 >= 6}}
  %0 = tensor.extract_slice %m[6] [%i] [1] : tensor<6xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<6xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 7 >= 6}}
  %0 = tensor.insert_slice %m into %w[1] [3] [3] : tensor<3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%m: tensor<f32>) {
  // expected-error @below {{'tensor.insert_slice' op failed to verify that expected result type to match dest type}}
  %0 = "tensor.insert_slice"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : (tensor<f32>, tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %m into %m[0] [3] [1] : tensor<3xf32> into tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  tensor.parallel_insert_slice %m into %m[0, 0] [3] [1] : tensor<3xf32> into tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<7x1xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims must be non-empty}}
  %0 = tensor.gather %m[%w] gather_dims([]) : (tensor<3xf32>, tensor<7x1xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<7x2xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims overflow source rank}}
  %0 = tensor.gather %m[%w] gather_dims([0, 1]) : (tensor<3xf32>, tensor<7x2xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<7x2xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %m[%w] gather_dims([0]) : (tensor<3xf32>, tensor<7x2xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<7x1xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims value must be non-negative}}
  %0 = tensor.gather %m[%w] gather_dims([-1]) : (tensor<3xf32>, tensor<7x1xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<7x1xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %m[%w] gather_dims([1]) : (tensor<3xf32>, tensor<7x1xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3x4xf32>, %w: tensor<7x2xindex>) {
  // expected-error @below {{'tensor.gather' op gather_dims values must be strictly increasing}}
  %0 = tensor.gather %m[%w] gather_dims([1, 0]) : (tensor<3x4xf32>, tensor<7x2xindex>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32, "packed">, %w: tensor<7x1xindex>) {
  // expected-error @below {{'tensor.gather' op result type mismatch: expected 'tensor<7x1xf32, "packed">' or its rank-reduced variant 'tensor<7xf32, "packed">' (got: 'tensor<8xf32>')}}
  %0 = tensor.gather %m[%w] gather_dims([0]) : (tensor<3xf32, "packed">, tensor<7x1xindex>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%m: tensor<7xf32>, %w: tensor<3xf32>, %z: tensor<7x1xi32>) {
  // expected-error @below {{'tensor.scatter' op requires 'unique' attribute to be set}}
  %0 = tensor.scatter %m into %w[%z] scatter_dims([0]) : (tensor<7xf32>, tensor<3xf32>, tensor<7x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<8xf32>, %w: tensor<3xf32>, %z: tensor<7x1xi32>) {
  // expected-error @below {{'tensor.scatter' op source type mismatch: expected 'tensor<7x1xf32>' or its rank-reduced variant 'tensor<7xf32>' (got: 'tensor<8xf32>')}}
  %0 = tensor.scatter %m into %w[%z] scatter_dims([0]) unique : (tensor<8xf32>, tensor<3xf32>, tensor<7x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<4xf32>) {
  // expected-error @below {{'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 0}}
  %0 = tensor.concat dim(-1) %m, %w : (tensor<3xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>, %i: index) {
  // expected-error @below {{custom op 'tensor.dim' invalid kind of type specified}}
  %0 = tensor.dim %m, %i : memref<3xf32>
  return
}
