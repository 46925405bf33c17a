// RUN: padopt %s --split-input-file --verify-diagnostics
// ORACLE: jaxlib

// expected-error @below {{custom op 'sdy.mesh' axis size must be at least 1, got: 0}}
sdy.mesh @mesh = <["x"=0]>
func.func @f() {
  
  return
}

// -----

// expected-error @below {{custom op 'sdy.mesh' duplicate axis name: "x"}}
sdy.mesh @mesh = <["x"=2, "x"=2]>
func.func @f() {
  
  return
}

// -----

// expected-error @below {{custom op 'sdy.mesh' total product of axis sizes must match total number of device ids, got: 2 != 1}}
sdy.mesh @mesh = <["x"=2], device_ids=[0]>
func.func @f() {
  
  return
}

// -----

// expected-error @below {{'func.func' op arg 0 - unknown axis name: "y"}}
func.func @f(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<mesh<["x"=2]>, [{"y"}]>}) {
  
  return
}

// -----

func.func @manual_computation(%a: tensor<8xf32>) {
  // expected-error @below {{'sdy.manual_computation' op operand shardings don't match number of values: 0 shardings vs 1 values}}
  sdy.manual_computation(%a) in_shardings=[] out_shardings=[] manual_axes={} (%x: tensor<8xf32>) {
    sdy.return
  } : (tensor<8xf32>) -> ()
  return
}

// -----

func.func @manual_computation() {
  // expected-error @below {{'sdy.manual_computation' op number of op operands and region operands must match. Op has 0 op operands and 1 region operands}}
  sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} (%x: tensor<8xf32>) {
    sdy.return
  } : () -> ()
  return
}

// -----

sdy.mesh @mesh = <["x"=2]>
func.func @manual_computation(%a: tensor<8xf32>) {
  // expected-error @below {{'sdy.manual_computation' op operand shape, corresponding sharding, and region operand shape at index 0 must match. Expected local shape 'tensor<8xf32>', actual local shape 'tensor<4xf32>'}}
  %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"f32"} (%x: tensor<4xf32>) {
    sdy.return %x : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @reshard(%a: tensor<8xf32>) {
  // expected-error @below {{'sdy.reshard' op duplicate axis ref: "x"}}
  %0 = sdy.reshard %a <mesh<["x"=2]>, [{"x", "x"}]> : tensor<8xf32>
  return
}

// -----

func.func @sharding(%a: tensor<8xf32>) {
  // expected-error @below {{'stablehlo.abs' op result - unknown mesh: @mesh}}
  %0 = stablehlo.abs %a {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tensor<8xf32>
  return
}

// -----

sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @sharding_constraint(%a: tensor<8x8xf32>) {
  // expected-error @below {{'sdy.sharding_constraint' op sharding doesn't match tensor rank: 1 != 2}}
  %0 = sdy.sharding_constraint %a <@mesh, [{"y":(1)2}], replicated={"y":(2)2}> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @mesh = <["x"=2, "y"=4]>
func.func @sharding_constraint(%a: tensor<8x8xf32>) {
  // expected-error @below {{'sdy.sharding_constraint' op sub-axis next pre-size 3 doesn't divide the size of the full axis 4: "y":(1)3}}
  %0 = sdy.sharding_constraint %a <@mesh, [{"x", ?}p1, {"y":(1)3}], replicated={"y":(2)2}> : tensor<8x8xf32>
  return
}

// -----

// expected-error @below {{device id must be non-negative, got: -3}}
sdy.mesh @mesh = <[], device_ids=[-3]>

// -----

// expected-error @below {{axes is empty and device_ids has more than one element}}
sdy.mesh @mesh = <[], device_ids=[0, 1]>

// -----

// expected-error @below {{sorted device ids must be iota(product(axes)), got: 1, 2}}
sdy.mesh @mesh = <["x"=2], device_ids=[2, 1]>

// -----

func.func @f(%a: tensor<8xf32>) {
  // expected-error @below {{a maximal sharding can only have a sharding with rank 0}}
  %0 = sdy.reshard %a <mesh<[], device_ids=[3]>, [{}]> : tensor<8xf32>
  return
}

// -----

func.func @f(%a: tensor<*xf32>) {
  // expected-error @below {{only ranked tensors can have a sharding. type: 'tensor<*xf32>'}}
  %0 = sdy.reshard %a <mesh<["x"=2]>, []> : tensor<*xf32>
  return
}

// -----

func.func @f(%a: !stablehlo.token) {
  // expected-error @below {{non-shaped tensors can only have a sharding with rank 0}}
  %0 = sdy.reshard %a <mesh<["x"=2]>, [{}]> : !stablehlo.token
  return
}

// -----

func.func @f(%a: tuple<tensor<8xf32>, i1>) {
  // expected-error @below {{ops can only have a sharding for a tuple of size 1}}
  %0 = sdy.reshard %a <mesh<["x"=2]>, []> : tuple<tensor<8xf32>, i1>
  return
}

// -----

sdy.mesh @mesh = <["x"=2]>
func.func @f(%a: tensor<7xf32>) {
  // expected-error @below {{operand dimension size 7 is not divisible by the manual axes size 2}}
  sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[] manual_axes={"x"} (%x: tensor<3xf32>) {
    sdy.return
  } : (tensor<7xf32>) -> ()
  return
}

// -----

func.func @no_results() {
  // expected-error @below {{'stablehlo.custom_call' op result 0 - unknown mesh: @missing}}
  stablehlo.custom_call @log() {sdy.sharding = #sdy.sharding_per_value<[<@missing, []>]>} : () -> ()
  return
}

// -----

func.func @reshard(%a: tensor<8xf32>) {
  // expected-error @below {{'sdy.reshard' op two consecutive sub-axes can be merged: "x":(2)2, "x":(4)4}}
  %0 = sdy.reshard %a <mesh<["x"=8]>, [{"x":(2)2, "x":(4)4}]> : tensor<8xf32>
  return
}
