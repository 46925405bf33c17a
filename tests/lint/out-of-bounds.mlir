// RUN: not padopt lint --ignore legacy-syntax --output-format concise %s 2>&1 | FileCheck %s

func.func @elements(%m: memref<4x6xf32>, %t: tensor<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %back = arith.constant -1 : index
  // CHECK: :[[# @LINE + 1]]:8: error: the index is 6, but dimension 1 has size 6 [out-of-bounds]
  %0 = memref.load %m[%c0, %c6] : memref<4x6xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is -1, but dimension 0 has size 4
  memref.store %x, %m[%back, %c0] : memref<4x6xf32>
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at dim(%t, 0) = 1 the index is 1, but dimension 0 has size 1
  %1 = tensor.insert %x into %t[%n] : tensor<?xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 6, but dimension 0 has size 4
  %2 = memref.atomic_rmw addf %x, %m[%c6, %c0] : (f32, memref<4x6xf32>) -> f32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the vector ends at index 6, but dimension 1 has size 6
  %3 = affine.vector_load %m[0, 3] : memref<4x6xf32>, vector<4xf32>
  %u = tensor.cast %t : tensor<?xf32> to tensor<*xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: there is no dimension 6: the rank is 1
  %4 = tensor.dim %u, %c6 : tensor<*xf32>
  return
}

func.func @loops(%m: memref<10xf32>, %d: memref<?xf32>, %n: index, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c14 = arith.constant 14 : index
  scf.for %i = %c0 to %c14 step %c3 {
    scf.if %flag {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 12 the index is 12
      %0 = memref.load %m[%i] : memref<10xf32>
    }
  }
  %size = memref.dim %d, %c0 : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%size) step (%c1) {
    %next = arith.addi %i, %c1 : index
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at dim(%d, 0) = 1, %i = 0 the index is 1, but dimension 0 has size 1
    %0 = memref.load %d[%next] : memref<?xf32>
  }
  scf.for %i = %c0 to %c14 step %n {
    %before = arith.subi %i, %c1 : index
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %n = 1, %i = 0 the index is -1
    %0 = memref.load %m[%before] : memref<10xf32>
  }
  scf.forall (%i, %j) in (4, 4) {
    %flat = affine.linearize_index [%i, %j] by (4, 3) : index
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 3, %j = 3 the index is 12
    %0 = memref.load %m[%flat] : memref<10xf32>
  }
  affine.parallel (%i) = (0) to (1000) step (7) {
    affine.if affine_set<(i) : (i mod 100 - 53 == 0)>(%i) {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 553 the index is 11
      %0 = affine.load %m[%i floordiv 50] : memref<10xf32>
    }
  }
  %end = scf.for %i = %c0 to %c5 step %c1 iter_args(%at = %c0) -> index {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 4 the index is 12
    %0 = memref.load %m[%at] : memref<10xf32>
    %next = arith.addi %at, %c3 : index
    scf.yield %next : index
  }
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 15
  %1 = memref.load %m[%end] : memref<10xf32>
  %2 = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi sle, %i, %c14 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %j = 10 the index is 10
    %0 = memref.load %m[%j] : memref<10xf32>
    %next = arith.addi %j, %c5 : index
    scf.yield %next : index
  }
  scf.for %i = %c0 to %c5 step %c1 {
    %square = arith.muli %i, %i : index
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 4 the index is 16
    %0 = memref.load %m[%square] : memref<10xf32>
  }
  return
}

func.func @branches(%m: memref<10xf32>, %i: index, %x: f32) {
  %c10 = arith.constant 10 : index
  %c11 = arith.constant 11 : index
  %is_number = arith.cmpf oeq, %x, %x : f32
  cf.assert %is_number, "a check on data doesn't hide what follows"
  %small = arith.cmpi slt, %i, %c10 : index
  cf.cond_br %small, ^join(%c11 : index), ^large
^large:
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 10 the index is 10
  %0 = memref.load %m[%i] : memref<10xf32>
  cf.br ^join(%c10 : index)
^join(%at: index):
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 1 the index is 11
  %1 = memref.load %m[%at] : memref<10xf32>
  scf.index_switch %i
  case 12 {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 12 the index is 12
    %2 = memref.load %m[%i] : memref<10xf32>
    scf.yield
  }
  default {
  }
  return
}

func.func @slices(%t: tensor<10xf32>, %part: tensor<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %back = arith.constant -1 : index
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the slice ends at index -1, but dimension 0 has size 10
  %0 = tensor.extract_slice %t[%c2] [4] [%back] : tensor<10xf32> to tensor<4xf32>
  %empty = tensor.empty(%c10) : tensor<?xf32>
  %1 = scf.for %i = %c0 to %c10 step %c4 iter_args(%into = %empty) -> tensor<?xf32> {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 8 the slice ends at index 11, but dimension 0 has size 10
    %next = tensor.insert_slice %part into %into[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %2 = scf.forall (%i) = (0) to (10) step (4) shared_outs(%into = %1) -> tensor<?xf32> {
    scf.forall.in_parallel {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 8 the slice ends at index 11
      tensor.parallel_insert_slice %part into %into[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  %3 = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 10 the index is 10
    %edge = tensor.extract %t[%i] : tensor<10xf32>
    tensor.yield %edge : f32
  } : tensor<10xf32> to tensor<11xf32>
  return
}

#same = affine_map<(i, j) -> (i, j)>
func.func @maps(%a: tensor<?x66xf32>, %b: tensor<5xf32>, %out: tensor<?x3xf32>) {
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at d1 = 2 the index into %a is 66, but dimension 1 has size 66
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j + 64)>, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x66xf32>) outs(%out : tensor<?x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?x3xf32>
  %1 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]} outs(%out : tensor<?x3xf32>) {
  ^bb0(%y: f32):
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(j) -> (j * 3)>(%j)
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at d1 = 2 the index is 6, but dimension 0 has size 5
    %x = tensor.extract %b[%at] : tensor<5xf32>
    linalg.yield %x : f32
  } -> tensor<?x3xf32>
  return
}

func.func private @count_up(%m: memref<?xf32>, %i: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %more = arith.cmpi sle, %i, %c3 : index
  scf.if %more {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 3, but dimension 0 has size 3
    %0 = memref.load %m[%i] : memref<?xf32>
    %next = arith.addi %i, %c1 : index
    func.call @count_up(%m, %next) : (memref<?xf32>, index) -> ()
  }
  return
}

func.func private @allocate(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  return %m : memref<?xf32>
}

func.func @calls() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %enough = call @allocate(%c4) : (index) -> memref<?xf32>
  %short = call @allocate(%c3) : (index) -> memref<?xf32>
  call @count_up(%enough, %c0) : (memref<?xf32>, index) -> ()
  call @count_up(%short, %c0) : (memref<?xf32>, index) -> ()
  return
}
// CHECK-NEXT: Checked 1 file: 25 errors.
