// RUN: padopt %s --split-input-file | FileCheck %s

func.func @add(%a: index, %b: index) {
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.and %a, %b
  %r4 = index.or %a, %b
  %r5 = index.xor %a, %b
  %r6 = index.shl %a, %b
  %r7 = index.shrs %a, %b
  %r8 = index.shru %a, %b
  %r9 = index.maxs %a, %b
  %r10 = index.maxu %a, %b
  %r11 = index.mins %a, %b
  %r12 = index.minu %a, %b
  %r13 = index.divs %a, %b
  %r14 = index.divu %a, %b
  %r15 = index.ceildivs %a, %b
  %r16 = index.ceildivu %a, %b
  %r17 = index.floordivs %a, %b
  %r18 = index.rems %a, %b
  %r19 = index.remu %a, %b
  return
}
// CHECK: %0 = index.add %arg0, %arg1
// CHECK-NEXT: %1 = index.sub %arg0, %arg1
// CHECK-NEXT: %2 = index.mul %arg0, %arg1
// CHECK-NEXT: %3 = index.and %arg0, %arg1
// CHECK-NEXT: %4 = index.or %arg0, %arg1
// CHECK-NEXT: %5 = index.xor %arg0, %arg1
// CHECK-NEXT: %6 = index.shl %arg0, %arg1
// CHECK-NEXT: %7 = index.shrs %arg0, %arg1
// CHECK-NEXT: %8 = index.shru %arg0, %arg1
// CHECK-NEXT: %9 = index.maxs %arg0, %arg1
// CHECK-NEXT: %10 = index.maxu %arg0, %arg1
// CHECK-NEXT: %11 = index.mins %arg0, %arg1
// CHECK-NEXT: %12 = index.minu %arg0, %arg1
// CHECK-NEXT: %13 = index.divs %arg0, %arg1
// CHECK-NEXT: %14 = index.divu %arg0, %arg1
// CHECK-NEXT: %15 = index.ceildivs %arg0, %arg1
// CHECK-NEXT: %16 = index.ceildivu %arg0, %arg1
// CHECK-NEXT: %17 = index.floordivs %arg0, %arg1
// CHECK-NEXT: %18 = index.rems %arg0, %arg1
// CHECK-NEXT: %19 = index.remu %arg0, %arg1

// -----

func.func @casts(%a: index) {
  %0 = index.casts %a : index to i32
  return
}
// CHECK: %0 = index.casts %arg0 : index to i32

// -----

func.func @castu(%a: ui8) {
  %0 = index.castu %a : ui8 to index
  return
}
// CHECK: %0 = index.castu %arg0 : ui8 to index

// -----

func.func @cmp(%a: index, %b: index) {
  %0 = index.cmp ule(%a, %b)
  return
}
// CHECK: %0 = index.cmp ule(%arg0, %arg1)

// -----

func.func @sizeof() {
  %0 = index.sizeof
  %1 = index.constant {tag} -5
  %2 = index.bool.constant false
  return
}
// CHECK: %0 = index.sizeof
// CHECK-NEXT: %idx-5 = index.constant {tag} -5
// CHECK-NEXT: %false = index.bool.constant false
