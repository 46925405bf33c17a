// RUN: padopt %s --split-input-file --allow-unregistered-dialect --mlir-print-debuginfo | FileCheck %s

module {
  "my.point"() : () -> () loc("a.py":3:4)
  "my.line"() : () -> () loc("a.py":3)
  "my.columns"() : () -> () loc("a.py":3:4 to :9)
  "my.range"() : () -> () loc("a.py":3:4 to 5:1)
  "my.call"() : () -> () loc(callsite("inner"("a.py":3:4) at "outer"))
} loc(unknown)
// CHECK:      module {
// CHECK-NEXT:   "my.point"() : () -> () loc(#loc1)
// CHECK-NEXT:   "my.line"() : () -> () loc(#loc2)
// CHECK-NEXT:   "my.columns"() : () -> () loc(#loc3)
// CHECK-NEXT:   "my.range"() : () -> () loc(#loc4)
// CHECK-NEXT:   "my.call"() : () -> () loc(#loc7)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a.py":3:4)
// CHECK-NEXT: #loc2 = loc("a.py":3:0)
// CHECK-NEXT: #loc3 = loc("a.py":3:4 to :9)
// CHECK-NEXT: #loc4 = loc("a.py":3:4 to 5:1)
// CHECK-NEXT: #loc5 = loc("outer")
// CHECK-NEXT: #loc6 = loc("inner"(#loc1))
// CHECK-NEXT: #loc7 = loc(callsite(#loc6 at #loc5))

// -----

// A fusion drops repeats and unknowns, and absorbs fusions with the same metadata.
module {
  "my.none"() : () -> () loc(fused[])
  "my.one"() : () -> () loc(fused["a", unknown, "a"])
  "my.flat"() : () -> () loc(fused["a", fused["b", "c"]])
  "my.tagged"() : () -> () loc(fused<loc("tag")>["d", fused["b", "c"]])
} loc(unknown)
// CHECK:      module {
// CHECK-NEXT:   "my.none"() : () -> () loc(#loc)
// CHECK-NEXT:   "my.one"() : () -> () loc(#loc1)
// CHECK-NEXT:   "my.flat"() : () -> () loc(#loc6)
// CHECK-NEXT:   "my.tagged"() : () -> () loc(#loc8)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("a")
// CHECK-NEXT: #loc2 = loc("b")
// CHECK-NEXT: #loc3 = loc("c")
// CHECK-NEXT: #loc4 = loc("tag")
// CHECK-NEXT: #loc5 = loc("d")
// CHECK-NEXT: #loc6 = loc(fused[#loc1, #loc2, #loc3])
// CHECK-NEXT: #loc7 = loc(fused[#loc2, #loc3])
// CHECK-NEXT: #loc8 = loc(fused<#loc4>[#loc5, #loc7])

// -----

// Aliases follow the IR, unless an argument or an attribute needs them.
#shared = loc("shared")
module {
  func.func @f(%x: i1 loc(#argument)) {
    "my.op"() {from = #shared} : () -> () loc("op"(#shared))
    return loc(#late)
  } loc(#late)
} loc(unknown)
#argument = loc("x")
#late = loc("late")
// CHECK:      #loc2 = loc("x")
// CHECK-NEXT: #loc3 = loc("shared")
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: i1 loc("x")) {
// CHECK-NEXT:     "my.op"() {from = #loc3} : () -> () loc(#loc4)
// CHECK-NEXT:     return loc(#loc1)
// CHECK-NEXT:   } loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("late")
// CHECK-NEXT: #loc4 = loc("op"(#loc3))
