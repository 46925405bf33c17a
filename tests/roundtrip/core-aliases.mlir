// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

// Aliases are named afresh, in the order of first use, and unused ones go.
#unused = affine_map<(i) -> (i * 9)>
#shifted = affine_map<(i) -> (i + 1)>
#pair = [#shifted, affine_set<(i) : (i >= 0)>]
"my.op"() {a = affine_map<(i) -> (i * 2)>, b = #pair, c = #shifted} : () -> ()
// CHECK:      #map = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK:      "my.op"() {a = #map, b = [#map1, #set], c = #map1} : () -> ()

// -----

// In a generic op, regions come first, then types, then attributes.
%0 = "my.op"() ({
  "my.op"() {a = affine_map<(i) -> (i + 1)>} : () -> ()
}) {a = affine_map<(i) -> (i + 3)>} : () -> memref<1xf32, affine_map<(i) -> (i + 2)>>
// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map2 = affine_map<(d0) -> (d0 + 3)>
// CHECK:      %0 = "my.op"() ({
// CHECK-NEXT:   "my.op"() {a = #map} : () -> ()
// CHECK-NEXT: }) {a = #map2} : () -> memref<1xf32, #map1>

// -----

// The properties of an unregistered op use aliases, but earn none.
"my.op"() <{a = affine_map<(i) -> (i + 1)>, b = affine_map<(i) -> (i + 2)>}> : () -> ()
"my.op"() {a = affine_map<(i) -> (i + 2)>} : () -> ()
// CHECK:      #map = affine_map<(d0) -> (d0 + 2)>
// CHECK:      "my.op"() <{a = affine_map<(d0) -> (d0 + 1)>, b = #map}> : () -> ()
// CHECK-NEXT: "my.op"() {a = #map} : () -> ()

// -----

// So do the attributes of a defined function's arguments.
func.func @f(%x: i1 {my.a = affine_map<(i) -> (i + 1)>, my.b = affine_map<(i) -> (i + 2)>}) {
  "my.op"() {a = affine_map<(i) -> (i + 2)>} : () -> ()
  return
}
// CHECK:      #map = affine_map<(d0) -> (d0 + 2)>
// CHECK:      func.func @f(%arg0: i1 {my.a = affine_map<(d0) -> (d0 + 1)>, my.b = #map}) {
// CHECK-NEXT:   "my.op"() {a = #map} : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

// An alias is defined after those inside it.
"my.op"() {a = loc("outer"("inner")), b = distinct[0]<affine_map<() -> (0)>>} : () -> ()
// CHECK:      #loc = loc("inner")
// CHECK-NEXT: #map = affine_map<() -> (0)>
// CHECK-NEXT: #distinct = distinct[0]<#map>
// CHECK-NEXT: #loc1 = loc("outer"(#loc))
// CHECK:      "my.op"() {a = #loc1, b = #distinct} : () -> ()
