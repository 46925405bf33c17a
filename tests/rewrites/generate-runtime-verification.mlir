// RUN: padopt %s --split-input-file --verify-diagnostics --generate-runtime-verification -o %t
// RUN: FileCheck %s < %t
// RUN: padopt equiv %s %t --split-input-file --allow-unknown
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --split-input-file --allow-unregistered-dialect %}

// CHECK-LABEL: func.func @sizes
// CHECK: %[[ROWS:.*]] = memref.dim %arg0
// CHECK: %[[ANY:.*]] = arith.cmpi sgt, %[[ROWS]], %c0
// CHECK: scf.if %[[ANY]] {
// CHECK: arith.cmpi eq, %c6, %dim
// CHECK-NEXT: cf.assert %{{.*}}, "ERROR: Runtime op verification failed\0Alinalg.matvec ins(%arg0, %arg1 : memref<?x6xf32>, memref<?xf32>) outs(%arg2 : memref<3xf32>)\0A^ dimension #0 of input/output operand #1 is incompatible with inferred dimension size\0ALocation: loc(\22model.py\22:7:1)"
// CHECK: arith.cmpi eq, %[[ROWS]], %c3
// CHECK-NEXT: dimension #0 of input/output operand #2 is incompatible
// CHECK-NEXT: }
// CHECK-NEXT: linalg.matvec
func.func @sizes(%a: memref<?x6xf32>, %b: memref<?xf32>, %out: memref<3xf32>) {
  linalg.matvec ins(%a, %b : memref<?x6xf32>, memref<?xf32>) outs(%out : memref<3xf32>) loc("model.py":7:1)
  return
}

// -----

// The first and last points are fine here, but (0, 2) reads index -1.
// CHECK-LABEL: func.func @mixed_signs
// CHECK: cf.assert %false, "{{.*}}^ unexpected negative result on dimension #0 of input/output operand #0
func.func @mixed_signs(%a: memref<9xf32>, %out: memref<3x3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i - j + 1)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<9xf32>) outs(%out : memref<3x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

// With a remainder, each index is checked.
// CHECK-LABEL: func.func @remainder
// CHECK: scf.for
// CHECK: cf.assert
func.func @remainder(%a: memref<?xf32>, %out: memref<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ((i * 2) mod 8)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%out : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

// CHECK-LABEL: func.func @nothing_to_check
// CHECK-NEXT: linalg.copy
// CHECK-NEXT: linalg.copy
func.func @nothing_to_check(%a: memref<4xf32>, %empty: memref<0xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.copy ins(%empty : memref<0xf32>) outs(%empty : memref<0xf32>)
  return
}

// -----

// CHECK-LABEL: func.func @pad
// CHECK: %0 = arith.cmpi sge, %arg1, %c0
// CHECK-NEXT: cf.assert %0, "{{.*}}^ unexpected negative low padding on dimension #0
// CHECK: arith.cmpi eq, %{{.*}}, %c9
// CHECK-NEXT: ^ dimension #0 of the result is incompatible with the padded size
// CHECK-NEXT: tensor.pad
func.func @pad(%t: tensor<?xf32>, %n: index, %v: f32) {
  %0 = tensor.pad %t low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<9xf32>
  return
}

// -----

func.func @undefined_index(%a: memref<?xf32>) {
  // expected-error @+1 {{can't be checked: an indexing map divides by zero or less}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i mod -2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%a : memref<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
