// RUN: padopt %s --split-input-file | FileCheck %s

func.func @qcast(%a: f32) {
  %0 = quant.qcast %a : f32 to !quant.uniform<i8<-127:127>:f32, 0.25:-3>
  return
}
// CHECK: %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8<-127:127>:f32, 2.500000e-01:-3>

// -----

func.func @qcast(%a: tensor<3x2xf32>) {
  %0 = quant.qcast %a : tensor<3x2xf32> to tensor<3x2x!quant.uniform<u8:f32:1, {0.5:128, 0.9872}>>
  return
}
// CHECK: %0 = quant.qcast %arg0 : tensor<3x2xf32> to tensor<3x2x!quant.uniform<u8:f32:1, {5.000000e-01:128,0.98719999999999996}>>

// -----

func.func @dcast(%a: tensor<2x4x!quant.uniform<i4:f16:{0:1, 1:2}, {{0.1, 0.2:1}, {0.3, 0.4}}>>) {
  %0 = quant.dcast %a : tensor<2x4x!quant.uniform<i4:f16:{0:1, 1:2}, {{0.1, 0.2:1}, {0.3, 0.4}}>> to tensor<2x4xf16>
  return
}
// CHECK: %0 = quant.dcast %arg0 : tensor<2x4x!quant.uniform<i4:f16:{0:1, 1:2}, {{[{][{]}}9.997550e-02, 1.999510e-01:1}, {3.000490e-01, 3.999020e-01}}>> to tensor<2x4xf16>

// -----

func.func @scast(%a: tensor<*x!quant.any<i16:f32>>) {
  %0 = quant.scast %a : tensor<*x!quant.any<i16:f32>> to tensor<*xi16>
  return
}
// CHECK: %0 = quant.scast %arg0 : tensor<*x!quant.any<i16:f32>> to tensor<*xi16>

// -----

func.func @scast(%a: i8) {
  %0 = quant.scast %a : i8 to !quant.any<u8>
  return
}
// CHECK: %0 = quant.scast %arg0 : i8 to !quant.any<u8>

// -----

func.func @dcast(%a: !quant.calibrated<f32<-0.5:1.25>>) {
  %0 = quant.dcast %a : !quant.calibrated<f32<-0.5:1.25>> to f32
  return
}
// CHECK: %0 = quant.dcast %arg0 : !quant.calibrated<f32<-5.000000e-01:1.250000e+00>> to f32
