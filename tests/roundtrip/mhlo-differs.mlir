// RUN: padopt %s | FileCheck %s
// DIFFERS: `#mhlo` attributes, and the `#sdy` ones other than meshes and shardings, are carried as text and aren't checked.

// CHECK: attributes {mhlo.precision = #mhlo<precision HIGH>, sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=4}>}
func.func private @f() attributes {mhlo.precision = #mhlo<precision HIGH>, sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=4}>}
