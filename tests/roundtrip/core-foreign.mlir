// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// DIFFERS: A type or attribute of a dialect that padopt lacks may be a memref's layout, space or element, or a vector's element; mlir-opt allows that only for dialects that it has.
// DIFFERS: `func.call` finds its callee from inside an unregistered op, which mlir-opt takes for a symbol table.
// DIFFERS: The names of the former standard dialect are read anywhere, so `call` needs no prefix outside a function's own body.

func.func private @spaces(memref<4xf32, #my.space<shared>>, memref<4xf32, #my.layout, 1>)
func.func private @elements(memref<4x!my.pointer>, vector<4x!my.pointer>)
// CHECK:      func.func private @spaces(memref<4xf32, #my.space<shared>>, memref<4xf32, #my.layout, 1>)
// CHECK-NEXT: func.func private @elements(memref<4x!my.pointer>, vector<4x!my.pointer>)

// -----

func.func @f() {
  scf.execute_region {
    call @f() : () -> ()
    scf.yield
  }
  return
}
// CHECK:      func.func @f() {
// CHECK-NEXT:   scf.execute_region {
// CHECK-NEXT:     call @f() : () -> ()
// CHECK-NEXT:     scf.yield
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @f() {
  // CHECK: func.call @f() : () -> ()
  "my.launch"() ({
    func.call @f() : () -> ()
  }) : () -> ()
  return
}
