// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func @transfers(%m: memref<4x6xf32>, %x: f32, %v: vector<8xf32>, %unknown: vector<8xi1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %back = arith.constant -1 : index
  %0 = vector.transfer_read %m[%c0, %c7], %x : memref<4x6xf32>, vector<8xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is -1, but dimension 1 has size 6 [vector-out-of-bounds]
  %1 = vector.transfer_read %m[%c0, %back], %x : memref<4x6xf32>, vector<8xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 4, but dimension 0 has size 4
  %2 = vector.transfer_read %m[%c4, %c0], %x : memref<4x6xf32>, vector<8xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: in_bounds is true, yet the vector ends at index 7, but dimension 1 has size 6
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x6xf32>
  %six = vector.create_mask %c6 : vector<8xi1>
  vector.transfer_write %v, %m[%c0, %c0], %six {in_bounds = [true]} : vector<8xf32>, memref<4x6xf32>
  vector.mask %six { vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x6xf32> } : vector<8xi1>
  vector.transfer_write %v, %m[%c0, %c0], %unknown {in_bounds = [true]} : vector<8xf32>, memref<4x6xf32>
  %seven = vector.constant_mask [7] : vector<8xi1>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: in_bounds is true, yet the vector ends at index 6
  vector.mask %seven { vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true]} : vector<8xf32>, memref<4x6xf32> } : vector<8xi1>
  %3 = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [true, true], permutation_map = affine_map<(r, c) -> (0, c)>} : memref<4x6xf32>, vector<9x6xf32>
  %4 = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [true]} : memref<4x6xf32>, vector<[4]xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: in_bounds is true, yet the vector ends at index {{.*}}, but dimension 1 has size 6
  %5 = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [true]} : memref<4x6xf32>, vector<[8]xf32>
  return
}

func.func @loads(%m: memref<?xf32>, %grid: memref<4x6xf32>, %v: vector<4xf32>) {
  %c0 = index.constant 0
  %c3 = index.constant 3
  %c4 = index.constant 4
  %n = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c4 {
    %rest = index.sub %n, %i
    %mask = vector.create_mask %rest : vector<4xi1>
    %0 = vector.maskedload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %next = index.add %i, %c4
    %is_whole = index.cmp sle(%next, %n)
    scf.if %is_whole {
      %1 = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
    } else {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: {{.*}} [vector-overhang]
      %2 = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
    }
  }
  %flat = vector.load %grid[%c0, %c3] : memref<4x6xf32>, vector<4xf32>
  %3 = vector.load %grid[%c0, %c0] : memref<4x6xf32>, vector<24xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the vector ends at index 26, counting across rows, but there are 24 elements
  %4 = vector.load %grid[%c0, %c3] : memref<4x6xf32>, vector<24xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the vector ends at index 6, but dimension 1 has size 6
  vector.store %v, %grid[%c0, %c3] : memref<4x6xf32>, vector<4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the position is 4, but dimension 0 of the vector has size 4
  %5 = vector.extract %v[%c4] : f32 from vector<4xf32>
  vector.print %5 : f32
  %unused = vector.extract %v[%c4] : f32 from vector<4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the divisor is 0
  %6 = index.remu %n, %c0
  return
}

func.func @pad_values(%m: memref<6xf32>, %long: memref<?xf32>, %start: vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the minimum that it reaches; pad with inf
  %a = vector.transfer_read %m[%c0], %zero : memref<6xf32>, vector<8xf32>
  %0 = vector.reduction <minimumf>, %a : vector<8xf32> into f32
  %b = vector.transfer_read %m[%c0], %zero : memref<6xf32>, vector<8xf32>
  %1 = vector.reduction <add>, %b : vector<8xf32> into f32
  %six = vector.create_mask %c6 : vector<8xi1>
  %2 = vector.mask %six { vector.reduction <mul>, %b : vector<8xf32> into f32 } : vector<8xi1> -> f32
  %real = vector.extract_strided_slice %b {offsets = [0], sizes = [6], strides = [1]} : vector<8xf32> to vector<6xf32>
  %3 = vector.reduction <mul>, %real : vector<6xf32> into f32
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: this product starts from 0.0
  %4 = vector.reduction <mul>, %real, %zero : vector<6xf32> into f32
  %n = memref.dim %long, %c0 : memref<?xf32>
  %5 = scf.for %i = %c0 to %n step %c8 iter_args(%best = %start) -> vector<8xf32> {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the maximum that it reaches; pad with -inf
    %c = vector.transfer_read %long[%i], %zero : memref<?xf32>, vector<8xf32>
    %better = arith.maximumf %best, %c : vector<8xf32>
    scf.yield %better : vector<8xf32>
  }
  return
}

func.func @races(%in: memref<32xf32>, %out: memref<32xf32>) {
  affine.parallel (%i) = (0) to (16) step (4) {
    %v = vector.load %in[%i] : memref<32xf32>, vector<4xf32>
    vector.store %v, %out[%i] : memref<32xf32>, vector<4xf32>
  }
  affine.parallel (%i) = (0) to (16) step (2) {
    %v = vector.load %in[%i] : memref<32xf32>, vector<4xf32>
    vector.store %v, %out[%i] : memref<32xf32>, vector<4xf32>
  }
  affine.parallel (%i) = (0) to (16) step (2) {
    %old = vector.load %out[%i] : memref<32xf32>, vector<4xf32>
    %v = arith.addf %old, %old : vector<4xf32>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}} [data-race]
    vector.store %v, %out[%i] : memref<32xf32>, vector<4xf32>
  }
  return
}

func.func @masked_lanes(%m: memref<8xf32>, %n: index, %at: index) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.create_mask %n : vector<8xi1>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the pad value 0.0 isn't neutral in the maximum that it reaches; pad with -inf
  %a = vector.transfer_read %m[%c0], %zero, %mask {in_bounds = [true]} : memref<8xf32>, vector<8xf32>
  %0 = vector.reduction <maximumf>, %a : vector<8xf32> into f32
  %b = vector.transfer_read %m[%at], %zero : memref<8xf32>, vector<4xf32>
  %1 = vector.reduction <maximumf>, %b : vector<4xf32> into f32
  return
}
// CHECK-NEXT: Checked 1 file: 8 errors, 7 warnings.
