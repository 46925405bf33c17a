// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func private @stop(i32)
func.func private @log()

func.func private @give_up(%code: i32) {
  call @stop(%code) : (i32) -> ()
  return
}

func.func @guarded_by_a_callee(%m: memref<8xi32>, %code: i32) {
  affine.for %i = 0 to 16 {
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
      func.call @give_up(%code) : (i32) -> ()
    }
    affine.store %code, %m[%i] : memref<8xi32>
  }
  return
}

func.func @guarded_by_a_branch(%m: memref<8xi32>, %code: i32) {
  %true = arith.constant true
  cf.cond_br %true, ^fail, ^go
^fail:
  %never = other.leave %code : i32
  cf.br ^go
^go:
  affine.store %code, %m[8] : memref<8xi32>
  return
}

func.func @given_the_index(%m: memref<8xi32>, %code: i32) {
  affine.for %i = 0 to 16 {
    "other.test"(%i) : (index) -> ()
    affine.store %code, %m[%i] : memref<8xi32>
  }
  return
}

func.func @nothing_could_stop_it(%m: memref<8xi32>, %code: i32, %flag: i1) {
  %c0 = arith.constant 0 : index
  call @log() : () -> ()
  scf.if %flag {
    memref.prefetch %m[%c0], read, locality<3>, data : memref<8xi32>
  }
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 8
  affine.store %code, %m[8] : memref<8xi32>
  return
}

func.func @fails_before_it_may_stop(%m: memref<2xi32>, %code: i32) {
  affine.for %i = 0 to 16 {
    affine.if affine_set<(i) : (i - 3 >= 0)>(%i) {
      func.call @stop(%code) : (i32) -> ()
    } else {
      // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 2 the index is 2
      affine.store %code, %m[%i] : memref<2xi32>
    }
  }
  return
}
// CHECK-NEXT: Checked 1 file: 2 errors.
