// RUN: padopt %s --split-input-file | FileCheck %s

// CHECK: func.func @alloc_tensor(
// CHECK-NEXT: %0 = bufferization.alloc_tensor(%arg0) : tensor<?x3xf32>
// CHECK-NEXT: %1 = bufferization.alloc_tensor() copy(%0) {memory_space = 1 : i64} : tensor<?x3xf32>
// CHECK-NEXT: %2 = bufferization.alloc_tensor(%arg0) size_hint=%arg1 : tensor<?xf32>
// CHECK-NEXT: %3 = bufferization.alloc_tensor() copy(%2) size_hint=%arg1 : tensor<?xf32>
// CHECK-NEXT: bufferization.dealloc_tensor %0 {tag} : tensor<?x3xf32>
func.func @alloc_tensor(%i: index, %j: index) {
  %0 = bufferization.alloc_tensor(%i) : tensor<?x3xf32>
  %1 = bufferization.alloc_tensor() copy(%0) {memory_space = 1 : i64} : tensor<?x3xf32>
  %2 = bufferization.alloc_tensor(%i) size_hint = %j : tensor<?xf32>
  %3 = bufferization.alloc_tensor() copy(%2) size_hint = %j : tensor<?xf32>
  bufferization.dealloc_tensor %0 {tag} : tensor<?x3xf32>
  return
}

// -----

// CHECK: func.func @clone(
// CHECK-NEXT: %0 = bufferization.clone %arg0 : memref<3xf32> to memref<?xf32>
// CHECK-NEXT: %1 = bufferization.clone %arg0 {bufferization.manual_deallocation} : memref<3xf32> to memref<3xf32>
func.func @clone(%m: memref<3xf32>) {
  %0 = bufferization.clone %m : memref<3xf32> to memref<?xf32>
  %1 = bufferization.clone %m {bufferization.manual_deallocation} : memref<3xf32> to memref<3xf32>
  return
}

// -----

// CHECK: func.func @dealloc(
// CHECK-NEXT: bufferization.dealloc (%arg0, %arg1 : memref<3xf32>, memref<*xi8>) if (%arg2, %arg2)
// CHECK-NEXT: %0:2 = bufferization.dealloc (%arg0 : memref<3xf32>) if (%arg2) retain (%arg0, %arg1 : memref<3xf32>, memref<*xi8>) {tag}
// CHECK-NEXT: %1 = bufferization.dealloc retain (%arg0 : memref<3xf32>)
// CHECK-NEXT: bufferization.dealloc
func.func @dealloc(%m: memref<3xf32>, %w: memref<*xi8>, %c: i1) {
  bufferization.dealloc (%m, %w : memref<3xf32>, memref<*xi8>) if (%c, %c)
  %0:2 = bufferization.dealloc (%m : memref<3xf32>) if (%c) retain (%m, %w : memref<3xf32>, memref<*xi8>) {tag}
  %1 = bufferization.dealloc retain (%m : memref<3xf32>)
  bufferization.dealloc
  return
}

// -----

// CHECK: func.func @to_buffer(
// CHECK-NEXT: %0 = bufferization.to_buffer %arg0 : tensor<3x?xf32> to memref<3x?xf32, strided<[?, ?], offset: ?>, 1>
// CHECK-NEXT: %1 = bufferization.to_buffer %arg1 read_only {tag} : tensor<*xf32> to memref<*xf32>
func.func @to_buffer(%m: tensor<3x?xf32>, %z: tensor<*xf32>) {
  %0 = bufferization.to_buffer %m : tensor<3x?xf32> to memref<3x?xf32, strided<[?, ?], offset: ?>, 1>
  %1 = bufferization.to_buffer %z read_only {tag} : tensor<*xf32> to memref<*xf32>
  return
}

// -----

// CHECK: func.func @to_tensor(
// CHECK-NEXT: %0 = bufferization.to_tensor %arg0 : memref<3xf32> to tensor<3xf32>
// CHECK-NEXT: %1 = bufferization.to_tensor %arg0 restrict writable {tag} : memref<3xf32> to tensor<3xf32, "packed">
// CHECK-NEXT: %2 = bufferization.to_tensor %arg0 writable : memref<3xf32> to tensor<3xf32>
func.func @to_tensor(%m: memref<3xf32>) {
  %0 = bufferization.to_tensor %m : memref<3xf32> to tensor<3xf32>
  %1 = bufferization.to_tensor %m restrict writable {tag} : memref<3xf32> to tensor<3xf32, "packed">
  %2 = bufferization.to_tensor %m writable : memref<3xf32> to tensor<3xf32>
  return
}

// -----

// CHECK: func.func @materialize(
// CHECK-NEXT: %0 = bufferization.materialize_in_destination %arg1 in %arg2 : (tensor<3xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: bufferization.materialize_in_destination %arg1 in restrict writable %arg0 {tag} : (tensor<3xf32>, memref<3xf32>) -> ()
// CHECK-NEXT: bufferization.materialize_in_destination %arg1 in writable %arg0 : (tensor<3xf32>, memref<3xf32>) -> ()
func.func @materialize(%buffer: memref<3xf32>, %m: tensor<3xf32>, %w: tensor<?xf32>) {
  %0 = bufferization.materialize_in_destination %m in %w : (tensor<3xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %m in restrict writable %buffer {tag} : (tensor<3xf32>, memref<3xf32>) -> ()
  bufferization.materialize_in_destination %m in writable %buffer : (tensor<3xf32>, memref<3xf32>) -> ()
  return
}

// -----

// CHECK: func.func @arguments(%arg0: tensor<3xf32> {bufferization.writable = false}, %arg1: tensor<3xf32> {bufferization.buffer_layout = strided<[2]>}) {
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @declared(tensor<3xf32> {bufferization.access = "read-write"}) -> (f32 {bufferization.anything})
func.func @arguments(%a: tensor<3xf32> {bufferization.writable = false}, %b: tensor<3xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}
func.func private @declared(tensor<3xf32> {bufferization.access = "read-write"}) -> (f32 {bufferization.anything})

// -----

// CHECK: func.func @manual_deallocation(
// CHECK-NEXT: %alloc = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
// CHECK-NEXT: memref.dealloc %alloc {bufferization.manual_deallocation} : memref<f32>
func.func @manual_deallocation() {
  %0 = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
  memref.dealloc %0 {bufferization.manual_deallocation} : memref<f32>
  return
}
