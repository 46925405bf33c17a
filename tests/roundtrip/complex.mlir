// RUN: padopt %s --split-input-file | FileCheck %s

func.func @add(%a: complex<f32>, %b: complex<f32>) {
  %r0 = complex.add %a, %b : complex<f32>
  %r1 = complex.sub %a, %b : complex<f32>
  %r2 = complex.mul %a, %b : complex<f32>
  %r3 = complex.div %a, %b : complex<f32>
  %r4 = complex.pow %a, %b : complex<f32>
  %r5 = complex.atan2 %a, %b : complex<f32>
  %r6 = complex.eq %a, %b : complex<f32>
  %r7 = complex.neq %a, %b : complex<f32>
  return
}
// CHECK: %0 = complex.add %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %1 = complex.sub %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %2 = complex.mul %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %3 = complex.div %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %4 = complex.pow %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %5 = complex.atan2 %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %6 = complex.eq %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %7 = complex.neq %arg0, %arg1 : complex<f32>

// -----

func.func @conj(%a: complex<f64>) {
  %r0 = complex.conj %a fastmath<nnan> : complex<f64>
  %r1 = complex.cos %a fastmath<nnan> : complex<f64>
  %r2 = complex.exp %a fastmath<nnan> : complex<f64>
  %r3 = complex.expm1 %a fastmath<nnan> : complex<f64>
  %r4 = complex.log %a fastmath<nnan> : complex<f64>
  %r5 = complex.log1p %a fastmath<nnan> : complex<f64>
  %r6 = complex.neg %a fastmath<nnan> : complex<f64>
  %r7 = complex.rsqrt %a fastmath<nnan> : complex<f64>
  %r8 = complex.sign %a fastmath<nnan> : complex<f64>
  %r9 = complex.sin %a fastmath<nnan> : complex<f64>
  %r10 = complex.sqrt %a fastmath<nnan> : complex<f64>
  %r11 = complex.tan %a fastmath<nnan> : complex<f64>
  %r12 = complex.tanh %a fastmath<nnan> : complex<f64>
  %r13 = complex.abs %a fastmath<nnan> : complex<f64>
  %r14 = complex.angle %a fastmath<nnan> : complex<f64>
  %r15 = complex.re %a fastmath<nnan> : complex<f64>
  %r16 = complex.im %a fastmath<nnan> : complex<f64>
  return
}
// CHECK: %0 = complex.conj %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %1 = complex.cos %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %2 = complex.exp %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %3 = complex.expm1 %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %4 = complex.log %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %5 = complex.log1p %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %6 = complex.neg %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %7 = complex.rsqrt %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %8 = complex.sign %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %9 = complex.sin %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %10 = complex.sqrt %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %11 = complex.tan %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %12 = complex.tanh %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %13 = complex.abs %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %14 = complex.angle %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %15 = complex.re %arg0 fastmath<nnan> : complex<f64>
// CHECK-NEXT: %16 = complex.im %arg0 fastmath<nnan> : complex<f64>

// -----

func.func @abs(%a: complex<f32>) {
  %0 = complex.abs %a : complex<f32>
  return
}
// CHECK: %0 = complex.abs %arg0 : complex<f32>

// -----

func.func @powi(%a: complex<f32>, %b: i32) {
  %0 = complex.powi %a, %b : complex<f32>, i32
  return
}
// CHECK: %0 = complex.powi %arg0, %arg1 : complex<f32>, i32

// -----

func.func @create(%a: f16, %b: f16) {
  %0 = complex.create %a, %b : complex<f16>
  return
}
// CHECK: %0 = complex.create %arg0, %arg1 : complex<f16>

// -----

func.func @constant() {
  %0 = complex.constant [1.5 : f32, -2.0 : f32] {tag = #complex.number<:f32 0.1, 2.0>} : complex<f32>
  return
}
// CHECK: %cst = complex.constant [1.500000e+00 : f32, -2.000000e+00 : f32] {tag = #complex.number<:f32 1.000000e-01, 2.000000e+00> : complex<f32>} : complex<f32>

// -----

func.func @bitcast(%a: complex<f32>) {
  %0 = complex.bitcast %a : complex<f32> to i64
  return
}
// CHECK: %0 = complex.bitcast %arg0 : complex<f32> to i64
