// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @any() {
  // expected-error @below {{illegal storage type prefix}}
  %0 = ub.poison : !quant.any<b8>
  return
}

// -----

func.func @any() {
  // expected-error @below {{expected storage type width}}
  %0 = ub.poison : !quant.any<ux>
  return
}

// -----

func.func @any() {
  // expected-error @below {{illegal storage type size: 33}}
  %0 = ub.poison : !quant.any<i33>
  return
}

// -----

func.func @any() {
  // expected-error @below {{illegal storage type minimum: -200}}
  %0 = ub.poison : !quant.any<i8<-200:5>>
  return
}

// -----

func.func @any() {
  // expected-error @below {{illegal storage min and storage max: (5:5)}}
  %0 = ub.poison : !quant.any<i8<5:5>>
  return
}

// -----

func.func @calibrated() {
  // expected-error @below {{illegal min and max: (3.000000e+00:2.000000e+00)}}
  %0 = ub.poison : !quant.calibrated<f32<3.0:2.0>>
  return
}

// -----

func.func @dcast(%arg0: !quant.calibrated<f32<-5.000000e-01:1.250000e+00>>) {
  // expected-error @below {{expressed type in quantized type expected to match float type}}
  %0 = "quant.dcast"(%arg0) : (!quant.calibrated<f32<-5.000000e-01:1.250000e+00>>) -> f64
  return
}

// -----

func.func @dcast(%a: tensor<2x4x!quant.uniform<i4:f16:{0:1, 1:2}, {{0.1, 0.2:1}, {0.3, 0.4}}>>) {
  // expected-error @below {{illegal block size: 0}}
  %0 = quant.dcast %a : tensor<2x4x!quant.uniform<i4:f16:{0:1, 1:0}, {{0.1, 0.2:1}, {0.3, 0.4}}>> to tensor<2x4xf16>
  return
}

// -----

func.func @qcast(%a: f32) {
  // expected-error @below {{scalar types may not use per-axis quantization}}
  %0 = quant.qcast %a : f32 to !quant.uniform<i8:f32:0, {1.0}>
  return
}

// -----

func.func @qcast(%a: f32) {
  // expected-error @below {{scalar types may not use sub-channel quantization}}
  %0 = quant.qcast %a : f32 to !quant.uniform<i8:f32:{0:1}, {1.0}>
  return
}

// -----

func.func @qcast(%a: tensor<*xf32>) {
  // expected-error @below {{tensor containing the sub-channel quantized type must be ranked}}
  %0 = quant.qcast %a : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{0:1}, {1.0}>>
  return
}

// -----

func.func @qcast(%a: tensor<0xf32>) {
  // expected-error @below {{tensor dimension size of zero is not allowed with sub-channel quantization}}
  %0 = quant.qcast %a : tensor<0xf32> to tensor<0x!quant.uniform<i8:f32:{0:1}, {1.0}>>
  return
}

// -----

func.func @qcast(%a: tensor<1xf32>) {
  // expected-error @below {{Rank of scales 2 must match the rank of the tensor 1}}
  %0 = quant.qcast %a : tensor<1xf32> to tensor<1x!quant.uniform<i8:f32:{0:1}, {{1.0}}>>
  return
}

// -----

func.func @qcast(%a: tensor<4xf32>) {
  // expected-error @below {{quantized dimension 1 must be less than tensor rank 1}}
  %0 = quant.qcast %a : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{1:1}, {1.0}>>
  return
}

// -----

func.func @qcast(%a: tensor<4xf32>) {
  // expected-error @below {{tensor dimension size 4 at axis 0 must be divisible by the corresponding block size 3}}
  %0 = quant.qcast %a : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:3}, {1.0}>>
  return
}

// -----

func.func @qcast(%a: tensor<4xf32>) {
  // expected-error @below {{dimension size 2 of scales tensor at axis 0 should match (tensor dimension at axis / block sizes at axis) = 2}}
  %0 = quant.qcast %a : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:2}, {1.0}>>
  return
}

// -----

func.func @qcast(%a: tensor<4xf32>) {
  // expected-error @below {{dimension size 1 of scales tensor at axis 0 should match (tensor dimension at axis / block sizes at axis) = 1}}
  %0 = quant.qcast %a : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:4}, {1.0, 2.0}>>
  return
}

// -----

func.func @qcast(%a: f32) {
  // expected-error @below {{illegal storage type maximum: 128}}
  %0 = quant.qcast %a : f32 to !quant.uniform<i8<-127:128>:f32, 0.25:-3>
  return
}

// -----

func.func @qcast(%a: tensor<3x2xf32>) {
  // expected-error @below {{illegal quantized dimension: -1}}
  %0 = quant.qcast %a : tensor<3x2xf32> to tensor<3x2x!quant.uniform<u8:f32:-1, {0.5:128, 0.9872}>>
  return
}

// -----

func.func @qcast(%a: tensor<3x2xf32>) {
  // expected-error @below {{quantized dimension must be less than tensor rank}}
  %0 = quant.qcast %a : tensor<3x2xf32> to tensor<3x2x!quant.uniform<u8:f32:3, {0.5:128, 0.9872}>>
  return
}

// -----

func.func @qcast(%arg0: tensor<3x2xf32>) {
  // expected-error @below {{quantized dimension size does not match number of scales}}
  %0 = "quant.qcast"(%arg0) : (tensor<3x2xf32>) -> tensor<3x2x!quant.uniform<u8:f32:0, {5.000000e-01:128,0.98719999999999996}>>
  return
}

// -----

func.func @scast(%a: i8) {
  // expected-error @below {{'quant.scast' op failed to verify that input must be integer and result must be quantized, or vice versa}}
  %0 = quant.scast %a : i8 to i8
  return
}

// -----

func.func @scast(%arg0: i32) {
  // expected-error @below {{'quant.scast' op failed to verify that input and result are both scalars or both tensors with matching shape}}
  %0 = "quant.scast"(%arg0) : (i32) -> tensor<*xi16>
  return
}

// -----

func.func @scast(%arg0: i32) {
  // expected-error @below {{storage type in quantized type expected to match integer type}}
  %0 = "quant.scast"(%arg0) : (i32) -> !quant.any<u8>
  return
}

// -----

func.func @uniform() {
  // expected-error @below {{scale 1.000000e+10 out of expressed type range [5.960464e-08, 6.550400e+04]}}
  %0 = ub.poison : !quant.uniform<i8:f16, 1.0e10>
  return
}

// -----

func.func @uniform() {
  // expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
  %0 = ub.poison : !quant.uniform<i8:f32:{0:1}, {{1.0}, 2.0}>
  return
}
