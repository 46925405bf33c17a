// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<3xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %m low[1, 1] high[1] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<3xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %m low[1] high[] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{specified type 'tensor<5xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = tensor.pad %m low[1] high[2] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32, "packed">, %f: f32) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = tensor.pad %m low[1] high[2] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32, "packed"> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{specified type 'tensor<f32>' does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<f32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{specified type 'tensor<5x1xf32>' does not match the inferred type 'tensor<5xf32>'}}
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5x1xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %m low[1] high[1] {
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %f: f32) {
  // expected-error @below {{'tensor.pad' op expected block argument 1 to be an index}}
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: i32):
    tensor.yield %f : f32
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf16>, %f: f32) {
  // expected-error @below {{'tensor.pad' op expected yield type to match shape element type}}
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: index):
    tensor.yield %f : f32
  } : tensor<3xf16> to tensor<5xf16>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.yield' op requires a single operand}}
  %0 = tensor.pad %m low[1] high[1] {
  ^bb0(%position: index):
  } : tensor<3xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'tensor.yield' op requires a single operand}}
  %0 = tensor.pad %m low[1] high[1] {
  } : tensor<3xf32> to tensor<5xf32>
  return
}
