// RUN: padopt %s --split-input-file | FileCheck %s
// ORACLE: jaxlib

sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @sharding_constraint(%a: tensor<8x8xf32>) {
  %0 = sdy.sharding_constraint %a <@mesh, [{"x", ?}p1, {"y":(1)2}], replicated={"y":(2)2}> : tensor<8x8xf32>
  return
}
// CHECK: sdy.mesh @mesh = <["x"=2, "y"=4]>
// CHECK: %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x", ?}p1, {"y":(1)2}], replicated={"y":(2)2}> : tensor<8x8xf32>

// -----

sdy.mesh @mesh = <["x"=2], device_ids=[1, 0]>
func.func @reshard(%a: tensor<8xf32>) {
  %0 = sdy.reshard %a <mesh<["x"=2]>, [{}], unreduced={"x"}> : tensor<8xf32>
  return
}
// CHECK: sdy.mesh @mesh = <["x"=2], device_ids=[1, 0]>
// CHECK: %0 = sdy.reshard %arg0 <mesh<["x"=2]>, [{}], unreduced={"x"}> : tensor<8xf32>

// -----

func.func @sharding_group(%a: tensor<8xf32>) {
  sdy.sharding_group %a group_id=1 : tensor<8xf32>
  %0 = sdy.propagation_barrier %a allowed_direction=BACKWARD : tensor<8xf32>
  return
}
// CHECK: sdy.sharding_group %arg0 group_id=1 : tensor<8xf32>
// CHECK-NEXT: %0 = sdy.propagation_barrier %arg0 allowed_direction=BACKWARD : tensor<8xf32>

// -----

sdy.mesh @mesh = <["x"=2]>
func.func @manual_computation(%a: tensor<8xf32>) {
  %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%x: tensor<4xf32>) {
    sdy.return %x : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return
}
// CHECK: sdy.mesh @mesh = <["x"=2]>
// CHECK: %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%arg1: tensor<4xf32>) {
// CHECK-NEXT: sdy.return %arg1 : tensor<4xf32>
// CHECK-NEXT: } : (tensor<8xf32>) -> tensor<8xf32>

// -----

sdy.mesh @in_order = <["x"=2], device_ids=[0, 1]>
func.func @one_device_or_one_member(%a: tensor<8xf32>, %b: tuple<tensor<8xf32>>) {
  %0 = sdy.reshard %a <mesh<[], device_ids=[3]>, []> : tensor<8xf32>
  %1 = sdy.reshard %b <@in_order, [{"x"}]> : tuple<tensor<8xf32>>
  return
}
// CHECK: sdy.mesh @in_order = <["x"=2]>
// CHECK: %0 = sdy.reshard %arg0 <mesh<[], device_ids=[3]>, []> : tensor<8xf32>
// CHECK-NEXT: %1 = sdy.reshard %arg1 <@in_order, [{"x"}]> : tuple<tensor<8xf32>>
