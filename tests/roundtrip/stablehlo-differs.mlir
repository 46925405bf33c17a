// RUN: padopt %s | FileCheck %s
// DIFFERS: What StableHLO has gained since jaxlib 0.10.2 is read too: `collective_reduce`, several operands and a dynamic root for `collective_broadcast`, and `is_stable` on `chlo.top_k`.
// DIFFERS: A hex string of `i1` elements may have a byte for each, as jaxlib writes it, and keeps that form.
// DIFFERS: A `stablehlo.while` whose regions or results have other types than its operands prints in generic form, since its custom form would lose them.

func.func @newer(%a: tensor<4xf32>, %root: tensor<1xi32>) {
  // CHECK: "stablehlo.collective_broadcast"(%arg0, %arg1) <{has_dynamic_root, replica_groups
  %0 = "stablehlo.collective_broadcast"(%a, %root) {has_dynamic_root, replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  // CHECK: "stablehlo.collective_reduce"(%arg0) <{replica_groups
  %1 = "stablehlo.collective_reduce"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK: chlo.top_k(%arg0, k = 1, is_stable = false)
  %2:2 = chlo.top_k(%a, k = 1, is_stable = false) : tensor<4xf32> -> (tensor<1xf32>, tensor<1xi32>)
  // CHECK: stablehlo.constant dense<"0x010000010000
  %3 = stablehlo.constant dense<"0x010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000"> : tensor<102xi1>
  return
}

// -----

// CHECK: "stablehlo.while"
func.func @loosely_typed_loop(%x: tensor<1xf32>, %go: tensor<i1>) {
  %0 = "stablehlo.while"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    stablehlo.return %go : tensor<i1>
  }, {
  ^bb0(%a: tensor<?xf32>):
    stablehlo.return %a : tensor<?xf32>
  }) : (tensor<1xf32>) -> tensor<1xf32>
  return
}
