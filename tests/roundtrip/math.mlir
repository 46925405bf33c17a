// RUN: padopt %s --split-input-file | FileCheck %s

func.func @trigonometry(%x: f32, %t: tensor<4x?xf16>) {
  %0 = math.acos %x : f32
  %1 = math.acosh %t : tensor<4x?xf16>
  %2 = math.asin %x fastmath<afn> : f32
  %3 = math.asinh %x : f32
  %4 = math.atan %t : tensor<4x?xf16>
  %5 = math.atanh %x fastmath<afn> : f32
  %6 = math.cos %x : f32
  %7 = math.cosh %t : tensor<4x?xf16>
  %8 = math.sin %x fastmath<afn> : f32
  %9 = math.sinh %x : f32
  %10 = math.tan %t : tensor<4x?xf16>
  %11 = math.tanh %x fastmath<afn> : f32
  %12:2 = math.sincos %x : f32
  %13 = math.atan2 %x, %x : f32
  return
}
// CHECK:      func.func @trigonometry(%arg0: f32, %arg1: tensor<4x?xf16>) {
// CHECK-NEXT:   %0 = math.acos %arg0 : f32
// CHECK-NEXT:   %1 = math.acosh %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %2 = math.asin %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %3 = math.asinh %arg0 : f32
// CHECK-NEXT:   %4 = math.atan %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %5 = math.atanh %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %6 = math.cos %arg0 : f32
// CHECK-NEXT:   %7 = math.cosh %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %8 = math.sin %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %9 = math.sinh %arg0 : f32
// CHECK-NEXT:   %10 = math.tan %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %11 = math.tanh %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %sin, %cos = math.sincos %arg0 : f32
// CHECK-NEXT:   %12 = math.atan2 %arg0, %arg0 : f32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @powers(%x: f32, %t: tensor<4x?xf16>, %n: i32) {
  %0 = math.cbrt %x : f32
  %1 = math.erf %t : tensor<4x?xf16>
  %2 = math.erfc %x fastmath<afn> : f32
  %3 = math.exp %x : f32
  %4 = math.exp2 %t : tensor<4x?xf16>
  %5 = math.expm1 %x fastmath<afn> : f32
  %6 = math.log %x : f32
  %7 = math.log10 %t : tensor<4x?xf16>
  %8 = math.log1p %x fastmath<afn> : f32
  %9 = math.log2 %x : f32
  %10 = math.rsqrt %t : tensor<4x?xf16>
  %11 = math.sqrt %x fastmath<afn> : f32
  %12 = math.powf %t, %t : tensor<4x?xf16>
  %13 = math.fpowi %x, %n fastmath<fast> : f32, i32
  %14 = math.ipowi %n, %n : i32
  return
}
// CHECK:      func.func @powers(%arg0: f32, %arg1: tensor<4x?xf16>, %arg2: i32) {
// CHECK-NEXT:   %0 = math.cbrt %arg0 : f32
// CHECK-NEXT:   %1 = math.erf %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %2 = math.erfc %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %3 = math.exp %arg0 : f32
// CHECK-NEXT:   %4 = math.exp2 %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %5 = math.expm1 %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %6 = math.log %arg0 : f32
// CHECK-NEXT:   %7 = math.log10 %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %8 = math.log1p %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %9 = math.log2 %arg0 : f32
// CHECK-NEXT:   %10 = math.rsqrt %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %11 = math.sqrt %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %12 = math.powf %arg1, %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %13 = math.fpowi %arg0, %arg2 fastmath<fast> : f32, i32
// CHECK-NEXT:   %14 = math.ipowi %arg2, %arg2 : i32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @rounding(%x: f32, %t: tensor<4x?xf16>) {
  %0 = math.absf %x : f32
  %1 = math.ceil %t : tensor<4x?xf16>
  %2 = math.floor %x fastmath<afn> : f32
  %3 = math.round %x : f32
  %4 = math.roundeven %t : tensor<4x?xf16>
  %5 = math.trunc %x fastmath<afn> : f32
  %6 = math.copysign %x, %x {my.note} : f32
  %7 = math.fma %x, %x, %x fastmath<contract> : f32
  %8 = math.clampf %x to [%x, %x] fastmath<nnan> : f32
  return
}
// CHECK:      func.func @rounding(%arg0: f32, %arg1: tensor<4x?xf16>) {
// CHECK-NEXT:   %0 = math.absf %arg0 : f32
// CHECK-NEXT:   %1 = math.ceil %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %2 = math.floor %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %3 = math.round %arg0 : f32
// CHECK-NEXT:   %4 = math.roundeven %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %5 = math.trunc %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %6 = math.copysign %arg0, %arg0 {my.note} : f32
// CHECK-NEXT:   %7 = math.fma %arg0, %arg0, %arg0 fastmath<contract> : f32
// CHECK-NEXT:   %8 = math.clampf %arg0 to [%arg0, %arg0] fastmath<nnan> : f32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @classes(%x: f32, %t: tensor<4x?xf16>) {
  %0 = math.isfinite %x : f32
  %1 = math.isinf %t : tensor<4x?xf16>
  %2 = math.isnan %x {fastmath = #arith.fastmath<nsz>} : f32
  %3 = math.isnormal %x : f32
  return
}
// CHECK:      func.func @classes(%arg0: f32, %arg1: tensor<4x?xf16>) {
// CHECK-NEXT:   %0 = math.isfinite %arg0 : f32
// CHECK-NEXT:   %1 = math.isinf %arg1 : tensor<4x?xf16>
// CHECK-NEXT:   %2 = math.isnan %arg0 {fastmath = #arith.fastmath<nsz>} : f32
// CHECK-NEXT:   %3 = math.isnormal %arg0 : f32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @bits(%n: i32, %v: vector<2xindex>) {
  %0 = math.absi %n : i32
  %1 = math.ctlz %v : vector<2xindex>
  %2 = math.cttz %n : i32
  %3 = math.ctpop %v : vector<2xindex>
  return
}
// CHECK:      func.func @bits(%arg0: i32, %arg1: vector<2xindex>) {
// CHECK-NEXT:   %0 = math.absi %arg0 : i32
// CHECK-NEXT:   %1 = math.ctlz %arg1 : vector<2xindex>
// CHECK-NEXT:   %2 = math.cttz %arg0 : i32
// CHECK-NEXT:   %3 = math.ctpop %arg1 : vector<2xindex>
// CHECK-NEXT:   return
// CHECK-NEXT: }
