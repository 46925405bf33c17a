// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

memref.global "private" @table : memref<4xf32> = uninitialized
func.func private @print(memref<*xf32>)

func.func private @release(%m: memref<4xf32>) {
  memref.dealloc %m : memref<4xf32>
  return
}

func.func @through_calls_and_views(%x: f32) -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %half = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  call @release(%m) : (memref<4xf32>) -> ()
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: %half is used after its buffer was freed [use-after-free]
  memref.store %x, %half[%c0] : memref<2xf32, strided<[1]>>
  %any = memref.cast %m : memref<4xf32> to memref<*xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %any is used after its buffer was freed
  call @print(%any) : (memref<*xf32>) -> ()
  %size = memref.dim %m, %c0 : memref<4xf32>
  return %size : index
}

func.func @through_blocks(%flag: i1) -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  cf.cond_br %flag, ^free(%a, %b : memref<4xf32>, memref<4xf32>), ^free(%b, %a : memref<4xf32>, memref<4xf32>)
^free(%dropped: memref<4xf32>, %kept: memref<4xf32>):
  memref.dealloc %dropped : memref<4xf32>
  %0 = affine.load %kept[0] : memref<4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %dropped is returned after its buffer was freed
  return %dropped : memref<4xf32>
}

func.func @every_free_is_followed(%flag: i1, %m: memref<4xf32>) {
  scf.if %flag {
    memref.dealloc %m : memref<4xf32>
  }
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %m is used after
  %0 = affine.load %m[0] : memref<4xf32>
  return
}

func.func @ownership_flags(%first: i1, %second: i1, %m: memref<4xf32>) {
  scf.if %first {
    memref.dealloc %m : memref<4xf32>
  }
  bufferization.dealloc (%m : memref<4xf32>) if (%second)
  return
}

func.func @frees_and_exits(%bad: i1, %m: memref<4xf32>) {
  scf.if %bad {
    memref.dealloc %m : memref<4xf32>
    other.leave
  }
  memref.dealloc %m : memref<4xf32>
  return
}

func.func @in_loops(%n: index) {
  %outer = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to %n {
    %inner = memref.alloc() : memref<4xf32>
    memref.dealloc %inner : memref<4xf32>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %n = 2, %i = 1 the buffer of %outer is freed a second time [invalid-free]
    memref.dealloc %outer : memref<4xf32>
  }
  return
}

func.func @swaps_buffers(%first: memref<4xf32>) {
  %last = affine.for %i = 0 to 4 iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    memref.dealloc %old : memref<4xf32>
    affine.yield %new : memref<4xf32>
  }
  memref.dealloc %last : memref<4xf32>
  return
}

func.func @not_on_the_heap(%m: memref<4xf32>) {
  %global = memref.get_global @table : memref<4xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %global is freed, but its buffer is a global
  memref.dealloc %global : memref<4xf32>
  %grown = memref.realloc %m : memref<4xf32> to memref<8xf32>
  %0 = affine.load %grown[0] : memref<8xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %m is used after
  %1 = affine.load %m[0] : memref<4xf32>
  %2 = memref.alloca_scope -> memref<4xf32> {
    %local = memref.alloca() : memref<4xf32>
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: %local is returned, but its buffer is on the stack that ends here [escaping-stack-buffer]
    memref.alloca_scope.return %local : memref<4xf32>
  }
  return
}

func.func @swaps_between_blocks(%first: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  cf.br ^test(%c0, %first : index, memref<4xf32>)
^test(%i: index, %old: memref<4xf32>):
  %more = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^body, ^end
^body:
  %new = memref.alloc() : memref<4xf32>
  memref.dealloc %old : memref<4xf32>
  %next = arith.addi %i, %c1 : index
  cf.br ^test(%next, %new : index, memref<4xf32>)
^end:
  memref.dealloc %old : memref<4xf32>
  return
}
// CHECK-NEXT: Checked 1 file: 8 errors.
