// RUN: padopt %s --split-input-file --verify-diagnostics --lower-padded-view=copy

func.func @source_written(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{its source may be written while the view is in use}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  affine.store %v, %m[1] : memref<4xf32>
  %x = affine.load %view[2] : memref<6xf32>
  return
}

// -----

func.func @source_written_under_another_name(%m: memref<4xf32>, %v: f32, %other: memref<4xf32>, %c: i1) {
  %either = arith.select %c, %m, %other : memref<4xf32>
  // expected-error @+1 {{its source may be written while the view is in use}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  memref.dealloc %either : memref<4xf32>
  %x = affine.load %view[2] : memref<6xf32>
  return
}

// -----

func.func @caller_passes_it_twice(%m: memref<4xf32>, %v: f32, %twin: memref<4xf32>) {
  // expected-error @+1 {{its source may be written while the view is in use}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  affine.store %v, %twin[1] : memref<4xf32>
  %x = affine.load %view[2] : memref<6xf32>
  return
}
func.func @caller(%m: memref<4xf32>, %v: f32) {
  call @caller_passes_it_twice(%m, %v, %m) : (memref<4xf32>, f32, memref<4xf32>) -> ()
  return
}

// -----

memref.global @shared : memref<4xf32>
func.func @clear(%v: f32) {
  %global = memref.get_global @shared : memref<4xf32>
  affine.store %v, %global[1] : memref<4xf32>
  return
}
func.func @callee_writes_the_global(%m: memref<4xf32>, %v: f32) {
  %global = memref.get_global @shared : memref<4xf32>
  // expected-error @+1 {{its source may be written while the view is in use}}
  %view = linalg.padded_view %global[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  call @clear(%v) : (f32) -> ()
  %x = affine.load %view[2] : memref<6xf32>
  return
}

// -----

func.func private @register(memref<4xf32>)
func.func private @tick()
func.func @source_is_known_outside(%m: memref<4xf32>, %v: f32) {
  call @register(%m) : (memref<4xf32>) -> ()
  // expected-error @+1 {{its source may be written while the view is in use}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  call @tick() : () -> ()
  %x = affine.load %view[2] : memref<6xf32>
  return
}

// -----

func.func @source_read_too_early(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{its source may be read before the writes to the view are copied back}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  affine.for %i = 0 to 4 {
    // expected-note @+1 {{the read is here}}
    %x = affine.load %m[0] : memref<4xf32>
    affine.store %x, %view[%i + 1] : memref<6xf32>
  }
  return
}

// -----

func.func @read_back(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{a write to its padding may be read back}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  affine.store %v, %view[5] : memref<6xf32>
  %other = affine.load %view[0] : memref<6xf32>
  // expected-note @+1 {{the read is here}}
  %x = affine.load %view[5] : memref<6xf32>
  return
}

// -----

func.func @read_back_in_the_next_iteration(%m: memref<4xf32>, %v: f32, %j: index) {
  // expected-error @+1 {{a write to its padding may be read back}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  affine.for %i = 0 to 2 {
    // expected-note @+1 {{the read is here}}
    %x = memref.load %view[%j] : memref<6xf32>
    // expected-note @+1 {{the write is here}}
    memref.store %v, %view[%j] : memref<6xf32>
  }
  return
}

// -----

func.func @read_back_by_linalg(%m: memref<4xf32>, %v: f32, %out: memref<6xf32>) {
  // expected-error @+1 {{a write to its padding may be read back}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  linalg.fill ins(%v : f32) outs(%view : memref<6xf32>)
  // expected-note @+1 {{the read is here}}
  linalg.copy ins(%view : memref<6xf32>) outs(%out : memref<6xf32>)
  return
}

// -----

func.func private @keep(memref<6xf32>)
func.func @escapes(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{it escapes to 'func.call', so its last use isn't known}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the view is used here}}
  call @keep(%view) : (memref<6xf32>) -> ()
  return
}

// -----

func.func @another_block(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{it is used in another block}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  cf.br ^next
^next:
  // expected-note @+1 {{the view is used here}}
  %x = affine.load %view[2] : memref<6xf32>
  return
}

// -----

func.func @regions(%m: memref<4xf32>, %cell: memref<f32>, %v: f32) {
  // expected-error @+1 {{the 'memref.store' in its region may have an effect at each read}}
  %effect = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    // expected-note @+1 {{the op is here}}
    memref.store %v, %cell[] : memref<f32>
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-error @+1 {{its region reads memory that may be written while the view is in use}}
  %late = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    %x = memref.load %cell[] : memref<f32>
    linalg.yield %x : f32
  } : memref<4xf32> to memref<6xf32>
  // expected-note @+1 {{the write is here}}
  memref.store %v, %cell[] : memref<f32>
  %x = affine.load %late[0] : memref<6xf32>
  return
}

// -----

func.func @in_parallel(%m: memref<4xf32>, %v: f32) {
  // expected-note @+1 {{the op is here}}
  scf.forall (%i) in (6) {
    // expected-error @+1 {{copying it back could undo the writes of other threads of 'scf.forall'}}
    %view = linalg.padded_view %m[1] [1] {
    ^bb0(%k: index):
      linalg.yield %v : f32
    } : memref<4xf32> to memref<6xf32>
    memref.store %v, %view[%i] : memref<6xf32>
  }
  return
}

// -----

func.func @layout(%m: memref<4xf32>, %v: f32) {
  // expected-error @+1 {{a fresh buffer doesn't have the layout of 'memref<6xf32, strided<[2]>>'}}
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%k: index):
    linalg.yield %v : f32
  } : memref<4xf32> to memref<6xf32, strided<[2]>>
  return
}
