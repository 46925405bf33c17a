// RUN: padopt lint %s | FileCheck %s

// Each function looks faulty, but is right or can't be decided.
// CHECK: Checked 1 file: no findings.

func.func @dead_code(%m: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %false = arith.constant false
  scf.for %i = %c9 to %c9 step %c2 {
    %0 = memref.load %m[%c9] : memref<4xf32>
  }
  %small = arith.cmpi slt, %n, %c2 : index
  %large = arith.cmpi sgt, %n, %c9 : index
  scf.if %small {
    scf.for %i = %c9 to %n step %c2 {
      %0 = memref.load %m[%c9] : memref<4xf32>
    }
    scf.if %large {
      %0 = tensor.empty(%c0) : tensor<?xf32>
      %1 = tensor.cast %0 : tensor<?xf32> to tensor<3xf32>
    }
  }
  affine.for %i = 0 to 1000 step 2 {
    affine.if affine_set<(i) : (i mod 2 - 1 == 0)>(%i) {
      %0 = affine.load %m[9] : memref<4xf32>
    }
  }
  cf.cond_br %false, ^never, ^stop
^stop:
  cf.assert %false, "always"
  cf.br ^never
^never:
  %1 = memref.load %m[%c9] : memref<4xf32>
  return
^orphan:
  %2 = memref.load %m[%c9] : memref<4xf32>
  return
}

func.func private @abort()
func.func private @fits(index) -> i1

func.func @guards(%m: memref<4xf32>, %mask: memref<9xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %masked = memref.load %mask[%i] : memref<9xi1>
    scf.if %masked {
      %0 = memref.load %m[%i] : memref<4xf32>
    }
    %fits = func.call @fits(%i) : (index) -> i1
    %chosen = arith.select %fits, %i, %c0 : index
    %1 = memref.load %m[%chosen] : memref<4xf32>
    "other.when"(%i) ({
      %0 = memref.load %m[%i] : memref<4xf32>
      "other.end"() : () -> ()
    }) : (index) -> ()
    %before = arith.subi %i, %c1 : index
    %inside = arith.cmpi ult, %before, %c4 : index
    scf.if %inside {
      %0 = memref.load %m[%before] : memref<4xf32>
    }
  }
  scf.for %i = %c0 to %c9 step %c1 {
    %outside = arith.cmpi sge, %i, %c4 : index
    scf.if %outside {
      func.call @abort() : () -> ()
    }
    %0 = memref.load %m[%i] : memref<4xf32>
  }
  return
}

func.func @stops_in_time(%m: memref<4xf32>) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 9 {
    %0 = affine.load %m[%i] : memref<4xf32>
    %goes_on = arith.cmpi ne, %i, %c2 : index
    cf.assert %goes_on, "no later iteration runs"
  }
  %1 = affine.load %m[9] : memref<4xf32>
  return
}

// Only the first iteration runs, and it is in bounds for all but the smallest sizes.
func.func @stops_at_once(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %n = memref.dim %m, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %0 = affine.load %m[%i + 2] : memref<?xf32>
    cf.assert %false, "always"
  }
  return
}

func.func @machine_arithmetic(%m: memref<64xf32>, %n: index) {
  %huge = arith.constant 4611686018427387904 : index
  %c4 = arith.constant 4 : index
  %zero = arith.muli %huge, %c4 : index
  %0 = memref.load %m[%zero] : memref<64xf32>
  %far = arith.addi %n, %huge : index
  %1 = memref.load %m[%far] : memref<64xf32>
  %a = arith.constant 100 : i8
  %twice = arith.addi %a, %a : i8
  %sum = arith.addi %twice, %a : i8
  %at = arith.index_cast %sum : i8 to index
  %2 = memref.load %m[%at] : memref<64xf32>
  %back = arith.constant -1 : index
  %rest = arith.remui %back, %c4 : index
  %3 = memref.load %m[%rest] : memref<64xf32>
  affine.for %i = 256 to 300 {
    %narrow = arith.index_cast %i : index to i8
    %low = arith.index_cast %narrow : i8 to index
    %4 = memref.load %m[%low] : memref<64xf32>
  }
  return
}

func.func @carried(%m: memref<4xf32>, %t: tensor<1xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %start = tensor.cast %t : tensor<1xf32> to tensor<?xf32>
  %0:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%lag = %c0, %grown = %start) -> (index, tensor<?xf32>) {
    %gap = arith.subi %i, %lag : index
    %1 = memref.load %m[%gap] : memref<4xf32>
    %2 = tensor.extract %grown[%i] : tensor<?xf32>
    %next = tensor.concat dim(0) %grown, %t : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
    scf.yield %i, %next : index, tensor<?xf32>
  }
  %last = scf.while (%i = %c9) : (index) -> index {
    %more = arith.cmpi sgt, %i, %c1 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.subi %i, %c1 : index
    scf.yield %next : index
  }
  %3 = memref.load %m[%last] : memref<4xf32>
  cf.br ^head(%c9 : index)
^head(%i: index):
  %next = arith.subi %i, %c1 : index
  %more = arith.cmpi sgt, %i, %c1 : index
  cf.cond_br %more, ^head(%next : index), ^done
^done:
  %4 = memref.load %m[%i] : memref<4xf32>
  return
}

func.func @nothing_accessed(%t: tensor<4xf32>, %none: tensor<0xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.extract_slice %t[%c4] [%c0] [1] : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %t[%c4] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 64)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xf32>) outs(%0 : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    %3 = tensor.extract %t[%c4] : tensor<4xf32>
    linalg.yield %3 : f32
  } -> tensor<?xf32>
  return
}

func.func private @only_when(%flag: i1, %m: memref<4xf32>) {
  scf.if %flag {
    %0 = affine.load %m[9] : memref<4xf32>
  }
  return
}

func.func private @read(%cell: memref<index>) -> index {
  %0 = memref.load %cell[] : memref<index>
  return %0 : index
}

func.func @calls(%m: memref<4xf32>, %cell: memref<index>) {
  %false = arith.constant false
  call @only_when(%false, %m) : (i1, memref<4xf32>) -> ()
  %c9 = arith.constant 9 : index
  %before = call @read(%cell) : (memref<index>) -> index
  memref.store %c9, %cell[] : memref<index>
  %after = call @read(%cell) : (memref<index>) -> index
  %change = arith.subi %before, %after : index
  %at = arith.addi %change, %c9 : index
  %0 = memref.load %m[%at] : memref<4xf32>
  return
}

func.func @never_returns(%m: memref<4xf32>) {
  call @never_returns(%m) : (memref<4xf32>) -> ()
  %0 = affine.load %m[9] : memref<4xf32>
  return
}

// The verifier can't judge the maps of an op whose body ends in an unknown op.
func.func @unverified(%t: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 9)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    other.yield %x : f32
  } -> tensor<4xf32>
  return
}
