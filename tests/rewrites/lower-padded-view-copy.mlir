// RUN: padopt %s --split-input-file --lower-padded-view=copy -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file --allow-unknown
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file %}

// Reading the source meanwhile, and writing other memory, can't be observed.
// CHECK-LABEL: func.func @read_only
// CHECK-NEXT: %alloc = memref.alloc() : memref<6xf32>
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%alloc
// CHECK-NEXT: %subview = memref.subview %alloc[1] [4] [1]
// CHECK-NEXT: memref.copy %arg0, %subview
// CHECK-NEXT: affine.load %arg0[0]
// CHECK-NEXT: call @log
// CHECK-NEXT: memref.copy %alloc, %arg2
// CHECK-NEXT: memref.dealloc %alloc
// CHECK-NEXT: affine.store
func.func private @log(f32)
func.func @read_only(%m: memref<4xf32>, %v: f32, %out: memref<6xf32>) {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  %x = affine.load %m[0] : memref<4xf32>
  call @log(%x) : (f32) -> ()
  memref.copy %view, %out : memref<6xf32> to memref<6xf32>
  affine.store %v, %m[0] : memref<4xf32>
  return
}

// -----

// Each iteration reads its element before it writes it, so no write is read back.
// CHECK-LABEL: func.func @written
// CHECK: affine.store %{{.*}}, %alloc[
// CHECK-NEXT: }
// CHECK-NEXT: memref.copy %subview, %arg0
// CHECK-NEXT: memref.dealloc %alloc
// CHECK-NEXT: affine.load %arg0[0]
func.func @written(%m: memref<4xf32>, %v: f32) -> f32 {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  affine.for %i = 0 to 6 {
    %old = affine.load %view[%i] : memref<6xf32>
    %new = arith.addf %old, %old : f32
    affine.store %new, %view[%i] : memref<6xf32>
  }
  %x = affine.load %m[0] : memref<4xf32>
  return %x : f32
}

// -----

// Writes that stay inside may be read back, here by functions that only read.
// CHECK-LABEL: func.func @written_inside
// CHECK: call @printMemrefF32
// CHECK-NEXT: memref.copy %subview, %arg0
func.func private @printMemrefF32(memref<*xf32>)
func.func private @inspect(memref<6xf32> {bufferization.access = "read"})
func.func @first(%any: memref<6xf32>) -> f32 {
  %x = affine.load %any[0] : memref<6xf32>
  return %x : f32
}
func.func @written_inside(%m: memref<4xf32>, %v: f32) {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  affine.for %i = 1 to 5 {
    affine.store %v, %view[%i] : memref<6xf32>
  }
  %middle = memref.subview %view[2] [2] [1] : memref<6xf32> to memref<2xf32, strided<[1], offset: 2>>
  linalg.fill ins(%v : f32) outs(%middle : memref<2xf32, strided<[1], offset: 2>>)
  call @inspect(%view) : (memref<6xf32>) -> ()
  %x = call @first(%view) : (memref<6xf32>) -> f32
  %unranked = memref.cast %view : memref<6xf32> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  return
}

// -----

// A region that loads runs for the padding only.
// CHECK-LABEL: func.func @border_from_memory
// CHECK: %alloc = memref.alloc(%0) : memref<?xf32>
// CHECK: scf.for %arg2
// CHECK: scf.if
// CHECK-NEXT: memref.load %arg1[%arg2]
// CHECK-NEXT: memref.store %{{.*}}, %alloc[%arg2]
// CHECK: memref.cast %alloc : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
func.func @border_from_memory(%m: memref<?xf32>, %border: memref<2xf32>) -> f32 {
  %view = linalg.padded_view %m[2] [0] {
  ^bb0(%i: index):
    %x = memref.load %border[%i] : memref<2xf32>
    linalg.yield %x : f32
  } : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %x = affine.load %view[1] : memref<?xf32, strided<[?], offset: ?>>
  return %x : f32
}
