// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// DIFFERS: A type or attribute of a dialect that padopt lacks may be a memref's layout, space or element, or a vector's element; mlir-opt allows that only for dialects that it has.
// DIFFERS: `func.call` finds its callee from inside an unregistered op, which mlir-opt takes for a symbol table.

func.func private @spaces(memref<4xf32, #my.space<shared>>, memref<4xf32, #my.layout, 1>)
func.func private @elements(memref<4x!my.pointer>, vector<4x!my.pointer>)
// CHECK:      func.func private @spaces(memref<4xf32, #my.space<shared>>, memref<4xf32, #my.layout, 1>)
// CHECK-NEXT: func.func private @elements(memref<4x!my.pointer>, vector<4x!my.pointer>)

// -----

func.func @f() {
  "my.launch"() ({
    func.call @f() : () -> ()
  }) : () -> ()
  return
}
// CHECK:      func.func @f() {
// CHECK-NEXT:   "my.launch"() ({
// CHECK-NEXT:     func.call @f() : () -> ()
// CHECK-NEXT:   }) : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
