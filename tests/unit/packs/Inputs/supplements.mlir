llvm.mlir.global internal constant @greeting("hi\00") {addr_space = 0 : i32}
llvm.mlir.global private thread_local unnamed_addr @counter(7 : i32) {alignment = 4 : i64} : i32
llvm.mlir.global external @table() : !llvm.array<2 x i64> {
  %0 = llvm.mlir.zero : !llvm.array<2 x i64>
  llvm.return %0 : !llvm.array<2 x i64>
}
llvm.mlir.alias external @other_name : i32 {
  %0 = llvm.mlir.addressof @counter : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @report(!llvm.ptr, ...) -> i32
llvm.func @unwinder(...) -> i32
llvm.func internal fastcc @twice(%x: i32 {llvm.noundef}) -> (i32 {llvm.signext}) {
  %0 = llvm.add %x, %x overflow<nsw> : i32
  %1 = llvm.add %x, %0 {overflowFlags = "beside"} : i32
  llvm.return %1 : i32
}
llvm.func @memory(%n: i64, %i: i32, %v: vector<4xf32>, %f: f32) {
  %p = llvm.alloca %n x !llvm.struct<"pair", (i32, array<3 x f32>)> {alignment = 8 : i64} : (i64) -> !llvm.ptr
  %q = llvm.getelementptr inbounds %p[%n, 1, %i] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.struct<"pair", (i32, array<3 x f32>)>
  %s = llvm.load %p : !llvm.ptr -> !llvm.struct<packed (i32, array<3 x f32>)>
  %e = llvm.extractvalue %s[1, 2] : !llvm.struct<packed (i32, array<3 x f32>)>
  %t = llvm.insertvalue %f, %s[1, 0] : !llvm.struct<packed (i32, array<3 x f32>)>
  %w = llvm.shufflevector %v, %v [0, 5] : vector<4xf32>
  %less = llvm.fcmp "olt" %v, %v : vector<4xf32>
  %same = llvm.icmp "eq" %p, %q : !llvm.ptr
  %swap = llvm.cmpxchg %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  %won = llvm.extractvalue %swap[1] : !llvm.struct<(i32, i1)>
  llvm.intr.assume %same : i1
  llvm.intr.assume %same ["align"(%p, %i : !llvm.ptr, i32)] : i1
  llvm.return
}
llvm.func @control(%x: i32, %p: !llvm.ptr) -> i32 attributes {personality = @unwinder} {
  %a = llvm.call fastcc tail @twice(%x) : (i32) -> i32
  %b = llvm.call @report(%p, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %c = llvm.call %p(%b) : !llvm.ptr, (i32) -> i32
  %d = llvm.call_intrinsic "llvm.bswap.i32"(%c) : (i32) -> i32
  llvm.switch %d : i32, ^try [
    -1: ^done(%a : i32),
    4: ^try
  ]
^try:
  %e = llvm.invoke fastcc @twice(%x) to ^done(%x : i32) unwind ^caught : (i32) -> i32
^caught:
  %pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return %x : i32
^done(%r: i32):
  llvm.return %r : i32
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @sum(%m: memref<8xf32>) workgroup(%shared: memref<8xf32, #gpu.address_space<workgroup>>) kernel {
      %i = gpu.thread_id x
      %x = memref.load %m[%i] : memref<8xf32>
      %all = gpu.all_reduce add %x uniform {} : (f32) -> f32
      gpu.return
    }
  }
  func.func @host(%m: memref<8xf32>, %n: index) {
    %ready = gpu.wait async
    %done = gpu.launch_func async [%ready] @kernels::@sum blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<8xf32>)
    gpu.wait [%done]
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      gpu.warp_execute_on_lane_0(%tx)[32] {
        gpu.yield
      }
      gpu.terminator
    }
    return
  }
}

// -----

func.func @later(%x: f32) -> f32 {
  %token, %value = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  %after = async.execute [%token] (%value as %inner: !async.value<f32>) {
    async.yield
  }
  async.await %after : !async.token
  %y = async.await %value : !async.value<f32>
  return %y : f32
}

// -----

ml_program.global private mutable @state(dense<0> : tensor<2xi32>) : tensor<?xi32>
ml_program.subgraph @step() -> tensor<?xi32> {
  %first = ml_program.token
  %v, %second = ml_program.global_load_graph @state ordering(%first -> !ml_program.token) : tensor<?xi32>
  ml_program.output %v : tensor<?xi32>
}

// -----

pdl.pattern @fold : benefit(2) {
  %types = types
  %inputs = operands
  %flag = attribute
  %root = operation "kiln.fire"(%inputs : !pdl.range<value>) {"hot" = %flag} -> (%types : !pdl.range<type>)
  rewrite %root {
    %all = results of %root
    %joined = range %inputs, %all : !pdl.range<value>, !pdl.range<value>
    replace %root with (%joined : !pdl.range<value>)
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
  %halves = transform.structured.split %ops after 8 {dimension = 0 : i64} : !transform.any_op
  %low, %high, %at = transform.structured.multitile_sizes %halves {dimension = 1 : i64, target_size = 3 : i64} : (!transform.any_op) -> !transform.any_op
  %tidy = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %root : (!transform.any_op) -> !transform.any_op
}
