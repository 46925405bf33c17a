// RUN: padopt %s | FileCheck %s
// RUN: %if mlir-opt-13 %{ padopt %s | mlir-opt-13 | FileCheck %s --check-prefix=OLD %}
// DIFFERS: `linalg.pad_tensor`, `linalg.range` and the old names of func, cf, arith and math ops (`func @f`, `addi`, `std.br`) are read. They print as written, so that mlir-opt 13 reads the output.

// CHECK-LABEL: func @pad_tensor(
// CHECK-NEXT: %0 = linalg.pad_tensor %arg0 low[1, %arg1] high[2, 0] {
// CHECK-NEXT: ^bb0(%arg4: index, %arg5: index):
// CHECK-NEXT:   linalg.yield %arg2 : f32
// CHECK-NEXT: } {tag} : tensor<4x?xf32> to tensor<7x?xf32>
// CHECK-NEXT: %1 = linalg.pad_tensor %arg0 low[3, 0] high[0, %arg1] into %arg3 {
// OLD: linalg.pad_tensor %arg0 low[1, %arg1] high[2, 0] {
// OLD: linalg.pad_tensor %arg0 low[3, 0] high[0, %arg1] into %arg3 {
func @pad_tensor(%source: tensor<4x?xf32>, %n: index, %zero: f32, %out: tensor<7x?xf32>) {
  %padded = linalg.pad_tensor %source low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    linalg.yield %zero : f32
  } {tag} : tensor<4x?xf32> to tensor<7x?xf32>
  %placed = linalg.pad_tensor %source low[3, 0] high[0, %n] into %out {
  ^bb0(%i: index, %j: index):
    linalg.yield %zero : f32
  } : tensor<4x?xf32> to tensor<7x?xf32>
  return
}

// CHECK-LABEL: func @range(
// CHECK-NEXT: %0 = linalg.range %arg0 : %arg1 : %arg0 {tag} : !linalg.range
// OLD: linalg.range %arg0 : %arg1 : %arg0 {tag} : !linalg.range
func @range(%one: index, %n: index) -> !linalg.range {
  %range = linalg.range %one:%n:%one {tag} : !linalg.range
  return %range : !linalg.range
}

// CHECK: func private @declared(i32) -> i32
func private @declared(i32) -> i32

// CHECK-LABEL: func @calls(
// CHECK-NEXT: %c1_i32 = constant 1 : i32
// CHECK-NEXT: %true = std.constant true
// CHECK-NEXT: %f = constant @declared : (i32) -> i32
// CHECK-NEXT: %0 = call_indirect %f(%c1_i32) : (i32) -> i32
// CHECK-NEXT: %1 = std.call @declared(%0) : (i32) -> i32
// CHECK-NEXT: std.return %1 : i32
// OLD: call_indirect %f(%c1_i32)
func @calls() -> i32 {
  %one = constant 1 : i32
  %yes = std.constant true
  %function = constant @declared : (i32) -> i32
  %first = call_indirect %function(%one) : (i32) -> i32
  %second = std.call @declared(%first) : (i32) -> i32
  std.return %second : i32
}

// CHECK-LABEL: func @branches(
// CHECK-NEXT: assert %arg0, "holds"
// CHECK-NEXT: cond_br %arg0, ^bb1, ^bb2
// CHECK: br ^bb2
// OLD: cond_br %arg0, ^bb1, ^bb2
func @branches(%c: i1) {
  assert %c, "holds"
  cond_br %c, ^then, ^end
^then:
  br ^end
^end:
  return
}

// CHECK-LABEL: func @arithmetic(
// OLD-LABEL: func @arithmetic(
func @arithmetic(%i: i32, %x: f32, %c: i1) {
  // CHECK-NEXT: = addi %arg0, %arg0 : i32
  %0 = addi %i, %i : i32
  // CHECK-NEXT: = subi %arg0, %arg0 : i32
  %1 = subi %i, %i : i32
  // CHECK-NEXT: = muli %arg0, %arg0 : i32
  %2 = muli %i, %i : i32
  // CHECK-NEXT: = and %arg0, %arg0 : i32
  %3 = and %i, %i : i32
  // CHECK-NEXT: = or %arg0, %arg0 : i32
  %4 = or %i, %i : i32
  // CHECK-NEXT: = xor %arg0, %arg0 : i32
  %5 = xor %i, %i : i32
  // CHECK-NEXT: = divi_signed %arg0, %arg0 : i32
  %6 = divi_signed %i, %i : i32
  // CHECK-NEXT: = divi_unsigned %arg0, %arg0 : i32
  %7 = divi_unsigned %i, %i : i32
  // CHECK-NEXT: = ceildivi_signed %arg0, %arg0 : i32
  %8 = ceildivi_signed %i, %i : i32
  // CHECK-NEXT: = floordivi_signed %arg0, %arg0 : i32
  %9 = floordivi_signed %i, %i : i32
  // CHECK-NEXT: = remi_signed %arg0, %arg0 : i32
  %10 = remi_signed %i, %i : i32
  // CHECK-NEXT: = remi_unsigned %arg0, %arg0 : i32
  %11 = remi_unsigned %i, %i : i32
  // CHECK-NEXT: = shift_left %arg0, %arg0 : i32
  %12 = shift_left %i, %i : i32
  // CHECK-NEXT: = shift_right_signed %arg0, %arg0 : i32
  %13 = shift_right_signed %i, %i : i32
  // CHECK-NEXT: = shift_right_unsigned %arg0, %arg0 : i32
  %14 = shift_right_unsigned %i, %i : i32
  // CHECK-NEXT: = addf %arg1, %arg1 : f32
  %15 = addf %x, %x : f32
  // CHECK-NEXT: = subf %arg1, %arg1 : f32
  %16 = subf %x, %x : f32
  // CHECK-NEXT: = mulf %arg1, %arg1 : f32
  %17 = mulf %x, %x : f32
  // CHECK-NEXT: = divf %arg1, %arg1 : f32
  %18 = divf %x, %x : f32
  // CHECK-NEXT: = remf %arg1, %arg1 : f32
  %19 = remf %x, %x : f32
  // CHECK-NEXT: = copysign %arg1, %arg1 : f32
  %20 = copysign %x, %x : f32
  // CHECK-NEXT: = absf %arg1 : f32
  %21 = absf %x : f32
  // CHECK-NEXT: = ceilf %arg1 : f32
  %22 = ceilf %x : f32
  // CHECK-NEXT: = floorf %arg1 : f32
  %23 = floorf %x : f32
  // CHECK-NEXT: = negf %arg1 : f32
  %24 = negf %x : f32
  // CHECK-NEXT: = fmaf %arg1, %arg1, %arg1 : f32
  %25 = fmaf %x, %x, %x : f32
  // CHECK-NEXT: = cmpi slt, %arg0, %arg0 : i32
  %26 = cmpi slt, %i, %i : i32
  // CHECK-NEXT: = cmpf olt, %arg1, %arg1 : f32
  %27 = cmpf olt, %x, %x : f32
  // CHECK-NEXT: = select %arg2, %arg1, %arg1 : f32
  %28 = select %c, %x, %x : f32
  // CHECK-NEXT: = fpext %arg1 : f32 to f64
  %29 = fpext %x : f32 to f64
  // CHECK-NEXT: = fptrunc %arg1 : f32 to f16
  %30 = fptrunc %x : f32 to f16
  // CHECK-NEXT: = fptosi %arg1 : f32 to i32
  %31 = fptosi %x : f32 to i32
  // CHECK-NEXT: = fptoui %arg1 : f32 to i32
  %32 = fptoui %x : f32 to i32
  // CHECK-NEXT: = sitofp %arg0 : i32 to f32
  %33 = sitofp %i : i32 to f32
  // CHECK-NEXT: = uitofp %arg0 : i32 to f32
  %34 = uitofp %i : i32 to f32
  // CHECK-NEXT: = sexti %arg0 : i32 to i64
  %35 = sexti %i : i32 to i64
  // CHECK-NEXT: = zexti %arg0 : i32 to i64
  %36 = zexti %i : i32 to i64
  // CHECK-NEXT: = trunci %arg0 : i32 to i8
  %37 = trunci %i : i32 to i8
  // CHECK-NEXT: = index_cast %arg0 : i32 to index
  %38 = index_cast %i : i32 to index
  return
}
