// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @f(%m: tensor<?xf32>, %i: index) {
  // expected-error @below {{dynamic sizes not needed when copying a tensor}}
  %0 = bufferization.alloc_tensor(%i) copy(%m) : tensor<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{expected that `copy` and return type match}}
  %0 = "bufferization.alloc_tensor"(%m) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>, %c: i1) {
  // expected-error @below {{'bufferization.dealloc' op must have the same number of conditions as memrefs to deallocate}}
  bufferization.dealloc (%m : memref<3xf32>) if (%c, %c)
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{'bufferization.dealloc' op must have the same number of updated conditions (results) as retained operands}}
  "bufferization.dealloc"(%m) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (memref<3xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{'bufferization.to_buffer' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_buffer %m : tensor<3xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{'bufferization.to_buffer' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_buffer %m : tensor<3xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{element types do not match}}
  // expected-error @below {{'bufferization.to_buffer' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_buffer %m : tensor<3xf32> to memref<3xf16>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{'bufferization.to_buffer' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_buffer %m : tensor<3xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{'bufferization.to_tensor' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_tensor %m : memref<3xf32> to tensor<?xf16>
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{'bufferization.to_tensor' op failed to verify that specified tensor and buffer types match}}
  %0 = bufferization.to_tensor %m : memref<3xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>) {
  // expected-error @below {{'bufferization.to_tensor' op operand #0 must be BufferLikeType instance, but got 'tensor<3xf32>'}}
  %0 = "bufferization.to_tensor"(%m) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: vector<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'dest' must be a tensor or a memref}}
  bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, vector<3xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<3xf16>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op failed to verify that all of {source, dest} have same element type}}
  bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, tensor<3xf16>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, tensor<3xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op result and 'dest' types must match}}
  %0 = bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: memref<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op memref 'dest' implies zero results}}
  %0 = bufferization.materialize_in_destination %m in writable %w : (tensor<3xf32>, memref<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'restrict' is valid only for memref destinations}}
  %0 = bufferization.materialize_in_destination %m in restrict %w : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: tensor<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'writable' must be specified if and only if the destination is of memref type}}
  %0 = bufferization.materialize_in_destination %m in writable %w : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: memref<3xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, memref<3xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: memref<*xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %m in writable %w : (tensor<3xf32>, memref<*xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: memref<3x1xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op rank mismatch between source and destination shape}}
  bufferization.materialize_in_destination %m in writable %w : (tensor<3xf32>, memref<3x1xf32>) -> ()
  return
}

// -----

func.func @f(%m: tensor<3xf32>, %w: memref<4xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %m in writable %w : (tensor<3xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.load' op attribute 'bufferization.manual_deallocation' can be used only on ops that have an allocation and/or free side effect}}
  %0 = memref.load %m[] {bufferization.manual_deallocation} : memref<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{attribute '"bufferization.writable"' not supported as an op attribute by the bufferization dialect}}
  %0 = memref.alloc() {bufferization.writable = true} : memref<f32>
  return
}

// -----

// expected-error @below {{'bufferization.writable' is expected to be a boolean attribute}}
func.func private @f(tensor<3xf32> {bufferization.writable = 1})

// -----

// expected-error @below {{'bufferization.writable' is invalid on external functions}}
func.func private @f(tensor<3xf32> {bufferization.writable = true})

// -----

// expected-error @below {{'bufferization.access' is expected to be a string attribute}}
func.func private @f(tensor<3xf32> {bufferization.access})

// -----

// expected-error @below {{invalid value for 'bufferization.access'}}
func.func private @f(tensor<3xf32> {bufferization.access = "append"})

// -----

// expected-error @below {{'bufferization.buffer_layout' is expected to be a memref layout attribute}}
func.func private @f(tensor<3xf32> {bufferization.buffer_layout = "dense"})

// -----

// expected-error @below {{attribute 'bufferization.buffer_layout' not supported as a region arg attribute by the bufferization dialect}}
func.func private @f(tensor<3xf32> {bufferization.manual_deallocation})

// -----

func.func @f(%i: index) {
  // expected-error @below {{'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = bufferization.alloc_tensor(%i) : tensor<*xf32>
  return
}
