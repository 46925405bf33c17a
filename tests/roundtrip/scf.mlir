// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK: func.func @for(
// CHECK-NEXT: scf.for %arg3 = %arg0 to %arg1 step %arg1 {
// CHECK-NEXT: } {unroll = 2 : i64}
// CHECK-NEXT: %0:2 = scf.for %arg3 = %arg0 to %arg1 step %arg1 iter_args(%arg4 = %arg2, %arg5 = %arg0) -> (f32, index) {
// CHECK-NEXT: %1 = arith.addf %arg4, %arg2 : f32
// CHECK-NEXT: scf.yield {note} %1, %arg3 : f32, index
// CHECK-NEXT: }
func.func @for(%lo: index, %hi: index, %x: f32) -> f32 {
  scf.for %i = %lo to %hi step %hi {
    scf.yield
  } {unroll = 2}
  %sum, %last = scf.for %i = %lo to %hi step %hi iter_args(%a = %x, %b = %lo) -> (f32, index) {
    %next = arith.addf %a, %x : f32
    scf.yield {note} %next, %i : f32, index
  }
  return %sum : f32
}

// -----

// CHECK: func.func @for_over_integers(
// CHECK-NEXT: scf.for unsigned %arg1 = %arg0 to %arg0 step %arg0  : i32 {
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (i32)  : i32 {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
func.func @for_over_integers(%n: i32) {
  scf.for unsigned %i = %n to %n step %n : i32 {
  }
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> i32 : i32 {
    scf.yield %i : i32
  }
  return
}

// -----

// CHECK: func.func @while(
// CHECK-NEXT: %0:2 = scf.while (%arg2 = %arg0) : (i32) -> (i32, i1) {
// CHECK-NEXT: %1 = arith.cmpi slt, %arg2, %arg0 : i32
// CHECK-NEXT: scf.condition(%1) {likely} %arg2, %1 : i32, i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32, %arg3: i1):
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: } attributes {rotated}
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: scf.condition(%arg1)
// CHECK-NEXT: } do {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
func.func @while(%n: i32, %c: i1) {
  %r:2 = scf.while (%i = %n) : (i32) -> (i32, i1) {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) {likely} %i, %more : i32, i1
  } do {
  ^body(%j: i32, %flag: i1):
    scf.yield %j : i32
  } attributes {rotated}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

// CHECK: func.func @if(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: } else {
// CHECK-NEXT: } {cold}
// CHECK-NEXT: %0 = scf.if %arg0 -> (f32) {
// CHECK-NEXT: scf.yield %arg1 : f32
// CHECK-NEXT: } else {
// CHECK-NEXT: %1 = arith.negf %arg1 : f32
// CHECK-NEXT: scf.yield %1 : f32
// CHECK-NEXT: }
func.func @if(%c: i1, %x: f32) -> f32 {
  scf.if %c {
  }
  scf.if %c {
    scf.yield
  } else {
  } {cold}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    %y = arith.negf %x : f32
    scf.yield %y : f32
  }
  return %r : f32
}

// -----

// CHECK: func.func @execute_region(
// CHECK-NEXT: scf.execute_region no_inline {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: } {once}
// CHECK-NEXT: %0 = scf.execute_region -> f32 {
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : f32)
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: scf.yield %arg1 : f32
// CHECK-NEXT: ^bb2(%1: f32):  // pred: ^bb0
// CHECK-NEXT: scf.yield %1 : f32
// CHECK-NEXT: }
func.func @execute_region(%c: i1, %x: f32) {
  scf.execute_region no_inline {
    scf.yield
  } {once}
  %r = scf.execute_region -> (f32) {
    cf.cond_br %c, ^early, ^late(%x : f32)
  ^early:
    scf.yield %x : f32
  ^late(%y: f32):
    scf.yield %y : f32
  }
  return
}

// -----

// CHECK: func.func @index_switch(
// CHECK-NEXT: scf.index_switch %arg0
// CHECK-NEXT: default {
// CHECK-NEXT: }
// CHECK-NEXT: %0:2 = scf.index_switch %arg0 {dense} -> f32, index
// CHECK-NEXT: case -1 {
// CHECK-NEXT: scf.yield %arg1, %arg0 : f32, index
// CHECK-NEXT: }
// CHECK-NEXT: case 16 {
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: scf.yield %arg1, %c0 : f32, index
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg1, %arg0 : f32, index
// CHECK-NEXT: }
func.func @index_switch(%n: index, %x: f32) {
  scf.index_switch %n default {
  }
  %r:2 = scf.index_switch %n {dense} -> f32, index
  case -1 {
    scf.yield %x, %n : f32, index
  }
  case 0x10 {
    %zero = arith.constant 0 : index
    scf.yield %x, %zero : f32, index
  }
  default {
    scf.yield %x, %n : f32, index
  }
  return
}

// -----

// CHECK: func.func @parallel(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg1, %arg1) step (%c2, %arg1) {
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: } {tiled}
// CHECK-NEXT: %0:2 = scf.parallel (%arg3) = (%arg0) to (%arg1) step (%c2) init (%arg2, %arg0) -> (f32, index) {
// CHECK-NEXT: scf.reduce(%arg2, %arg3 : f32, index) {
// CHECK-NEXT: ^bb0(%arg4: f32, %arg5: f32):
// CHECK-NEXT: %1 = arith.addf %arg4, %arg5 : f32
// CHECK-NEXT: scf.reduce.return %1 : f32
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg4: index, %arg5: index):
// CHECK-NEXT: scf.reduce.return %arg5 {last} : index
// CHECK-NEXT: } {ordered}
// CHECK-NEXT: }
func.func @parallel(%lo: index, %hi: index, %x: f32) {
  %two = arith.constant 2 : index
  scf.parallel (%i, %j) = (%lo, %lo) to (%hi, %hi) step (%two, %hi) {
  } {tiled}
  %r:2 = scf.parallel (%i) = (%lo) to (%hi) step (%two) init (%x, %lo) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }, {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b {last} : index
    } {ordered}
  }
  return
}

// -----

// CHECK: func.func @forall(
// CHECK-NEXT: scf.forall (%arg3, %arg4) = (1, %arg0) to (%arg0, 8) step (2, %arg0) {
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<?x4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg4[%arg3, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x4xf32>
// CHECK-NEXT: } {disjoint}
// CHECK-NEXT: }
func.func @forall(%n: index, %row: tensor<4xf32>, %init: tensor<?x4xf32>) {
  scf.forall (%i, %j) = (1, %n) to (%n, 8) step (2, %n) {
  }
  %r = scf.forall (%i) in (%n) shared_outs(%out = %init) -> tensor<?x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x4xf32>
    } {disjoint}
  }
  return
}

// -----

// CHECK: func.func @forall_from_zero_by_one_prints_short(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: scf.forall (%arg0, %arg1) in (4, 8) {
// CHECK-NEXT: } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
func.func @forall_from_zero_by_one_prints_short() {
  %zero = arith.constant 0 : index
  scf.forall (%i, %j) = (%zero, 0) to (4, 8) step (1, 1) {
    scf.forall.in_parallel {
    }
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}

// -----

// CHECK: func.func @generic(
// CHECK-NEXT: %0 = scf.for unsigned %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i1) {
// CHECK-NEXT: scf.if %arg4 {
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %arg4 : i1
// CHECK-NEXT: }
// CHECK-NEXT: %1 = scf.while (%arg3 = %arg0) : (index) -> i1 {
// CHECK-NEXT: scf.condition(%arg1) %0 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg3: i1):
// CHECK-NEXT: scf.yield %arg0 : index
// CHECK-NEXT: }
// CHECK-NEXT: %2 = scf.forall (%arg3) = (0) to (%arg0) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @generic(%n: index, %c: i1, %t: tensor<4xf32>) {
  %a = "scf.for"(%n, %n, %n, %c) <{unsignedCmp}> ({
  ^bb0(%i: index, %flag: i1):
    "scf.if"(%flag) ({
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    "scf.yield"(%flag) : (i1) -> ()
  }) : (index, index, index, i1) -> i1
  %b = "scf.while"(%n) ({
  ^bb0(%i: index):
    "scf.condition"(%c, %a) : (i1, i1) -> ()
  }, {
  ^bb0(%flag: i1):
    "scf.yield"(%n) : (index) -> ()
  }) : (index) -> i1
  %r = "scf.forall"(%n, %t) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 2>, staticUpperBound = array<i64: -9223372036854775808>}> ({
  ^bb0(%i: index, %out: tensor<4xf32>):
    "scf.forall.in_parallel"() ({
    ^bb0:
    }) : () -> ()
  }) : (index, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// CHECK: func.func @generic_reduction(
// CHECK-NEXT: %0 = scf.parallel (%arg1) = (%arg0) to (%arg0) step (%arg0) init (%arg0) -> index {
// CHECK-NEXT: %1 = scf.index_switch %arg1 -> index
// CHECK-NEXT: case 1 {
// CHECK-NEXT: scf.yield %arg0 : index
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg1 : index
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce(%1 : index) {
// CHECK-NEXT: ^bb0(%arg2: index, %arg3: index):
// CHECK-NEXT: scf.reduce.return %arg2 : index
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @generic_reduction(%n: index) {
  %r = "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%i: index):
    %picked = "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
      "scf.yield"(%i) : (index) -> ()
    }, {
      "scf.yield"(%n) : (index) -> ()
    }) : (index) -> index
    "scf.reduce"(%picked) ({
    ^bb0(%a: index, %b: index):
      "scf.reduce.return"(%a) : (index) -> ()
    }) : (index) -> ()
  }) : (index, index, index, index) -> index
  return
}
