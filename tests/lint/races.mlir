// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func private @put(%x: f32, %out: memref<64xf32>, %at: index) {
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: iterations (%i = 0) and (%i = 1) write different values to %out[0] [data-race]
  memref.store %x, %out[%at] : memref<64xf32>
  return
}

func.func @scalars(%in: memref<64xf32>, %out: memref<64xf32>, %flag: memref<i1>) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %in[%i] : memref<64xf32>
    affine.store %x, %out[2 * %i] : memref<64xf32>
    affine.store %x, %out[2 * %i + 1] : memref<64xf32>
    affine.store %true, %flag[] : memref<i1>
    %own = memref.alloca() : memref<f32>
    affine.store %x, %own[] : memref<f32>
  }
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %in[%i] : memref<64xf32>
    func.call @put(%x, %out, %c0) : (f32, memref<64xf32>, index) -> ()
  }
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %out[%i + 1] : memref<64xf32>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: iteration (%i = 1) writes %out[1], which iteration (%i = 0) reads
    affine.store %x, %out[%i] : memref<64xf32>
  }
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %out[%i + 1] : memref<64xf32>
    other.barrier
    affine.store %x, %out[%i] : memref<64xf32>
  }
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %in[%i] : memref<64xf32>
    %0 = memref.atomic_rmw addf %x, %out[%c0] : (f32, memref<64xf32>) -> f32
  }
  return
}

func.func @any_size(%in: memref<?x?xf32>, %out: memref<f32>, %zero: f32, %n: index) {
  affine.parallel (%i) = (0) to (symbol(%n)) {
    %sum = affine.for %k = 0 to 4 iter_args(%total = %zero) -> f32 {
      %x = affine.load %in[%i, %k] : memref<?x?xf32>
      %next = arith.addf %total, %x : f32
      affine.yield %next : f32
    }
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %n = 2 iterations (%i = 0) and (%i = 1) write different values to %out[]
    affine.store %sum, %out[] : memref<f32>
  }
  return
}

func.func @split_reduction(%a: memref<4x8xf32>, %b: memref<8x4xf32>, %c: memref<4x4xf32>) {
  scf.forall (%k) = (0) to (8) step (4) {
    %left = memref.subview %a[0, %k] [4, 4] [1, 1] : memref<4x8xf32> to memref<4x4xf32, strided<[8, 1], offset: ?>>
    %right = memref.subview %b[%k, 0] [4, 4] [1, 1] : memref<8x4xf32> to memref<4x4xf32, strided<[4, 1], offset: ?>>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}} %c[0, 0]
    linalg.matmul ins(%left, %right : memref<4x4xf32, strided<[8, 1], offset: ?>>, memref<4x4xf32, strided<[4, 1], offset: ?>>) outs(%c : memref<4x4xf32>)
  }
  return
}

func.func @slices(%in: tensor<16xf32>, %tile: tensor<4xf32>, %init: tensor<16xf32>) {
  %0 = scf.forall (%i) = (0) to (16) step (4) shared_outs(%out = %init) -> tensor<16xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  }
  %1 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<16xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [4] [4] : tensor<4xf32> into tensor<16xf32>
    }
  }
  %2 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<16xf32> {
    %same = tensor.extract_slice %in[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %same into %out[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  }
  %3 = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<16xf32> {
    scf.forall.in_parallel {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the slices of iterations (%i = 0) and (%i = 3) overlap at %out[3]
      tensor.parallel_insert_slice %tile into %out[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  }
  return
}

func.func @zeros_of_two_types(%out: memref<16xf32>) {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  affine.parallel (%i) = (0) to (8) {
    affine.store %zero, %out[%i] : memref<16xf32>
    vector.store %zeros, %out[%i] : memref<16xf32>, vector<2xf32>
  }
  return
}
// CHECK-NEXT: Checked 1 file: 5 errors.
