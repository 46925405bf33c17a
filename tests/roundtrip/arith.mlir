// RUN: padopt %s --split-input-file | FileCheck %s

func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant 0 : i1
  %2 = arith.constant -5 : i8
  %3 = arith.constant -5 : i8
  %4 = arith.constant 7 : index
  %5 = arith.constant {my.note} 7
  %6 = arith.constant 1.5 : f32
  %7 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %8 = arith.constant dense<0.0> : vector<[4]xf16>
  return
}
// CHECK:      func.func @constants() {
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %false = arith.constant false
// CHECK-NEXT:   %c-5_i8 = arith.constant -5 : i8
// CHECK-NEXT:   %c-5_i8_0 = arith.constant -5 : i8
// CHECK-NEXT:   %c7 = arith.constant 7 : index
// CHECK-NEXT:   %c7_i64 = arith.constant {my.note} 7 : i64
// CHECK-NEXT:   %cst = arith.constant 1.500000e+00 : f32
// CHECK-NEXT:   %cst_1 = arith.constant dense<[1, 2]> : tensor<2xui8>
// CHECK-NEXT:   %cst_2 = arith.constant dense<0.000000e+00> : vector<[4]xf16>
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @integers(%a: i32, %i: index, %t: tensor<4x?xi8>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %i, %i overflow<nsw> : index
  %2 = arith.muli %t, %t overflow<nuw, nsw> {my.note} : tensor<4x?xi8>
  %3 = arith.shli %a, %a overflow<none> : i32
  %4 = arith.divsi %a, %a exact : i32
  %5 = arith.divui %i, %i : index
  %6 = arith.shrsi %a, %a exact : i32
  %7 = arith.shrui %i, %i : index
  %8 = arith.andi %a, %a : i32
  %9 = arith.ori %i, %i : index
  %10 = arith.xori %t, %t : tensor<4x?xi8>
  %11 = arith.maxsi %a, %a : i32
  %12 = arith.maxui %i, %i : index
  %13 = arith.minsi %t, %t : tensor<4x?xi8>
  %14 = arith.minui %a, %a : i32
  %15 = arith.ceildivsi %i, %i : index
  %16 = arith.ceildivui %t, %t : tensor<4x?xi8>
  %17 = arith.floordivsi %a, %a : i32
  %18 = arith.remsi %i, %i : index
  %19 = arith.remui %t, %t : tensor<4x?xi8>
  return
}
// CHECK:      func.func @integers(%arg0: i32, %arg1: index, %arg2: tensor<4x?xi8>) {
// CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT:   %1 = arith.subi %arg1, %arg1 overflow<nsw> : index
// CHECK-NEXT:   %2 = arith.muli %arg2, %arg2 overflow<nsw, nuw> {my.note} : tensor<4x?xi8>
// CHECK-NEXT:   %3 = arith.shli %arg0, %arg0 : i32
// CHECK-NEXT:   %4 = arith.divsi %arg0, %arg0 exact : i32
// CHECK-NEXT:   %5 = arith.divui %arg1, %arg1 : index
// CHECK-NEXT:   %6 = arith.shrsi %arg0, %arg0 exact : i32
// CHECK-NEXT:   %7 = arith.shrui %arg1, %arg1 : index
// CHECK-NEXT:   %8 = arith.andi %arg0, %arg0 : i32
// CHECK-NEXT:   %9 = arith.ori %arg1, %arg1 : index
// CHECK-NEXT:   %10 = arith.xori %arg2, %arg2 : tensor<4x?xi8>
// CHECK-NEXT:   %11 = arith.maxsi %arg0, %arg0 : i32
// CHECK-NEXT:   %12 = arith.maxui %arg1, %arg1 : index
// CHECK-NEXT:   %13 = arith.minsi %arg2, %arg2 : tensor<4x?xi8>
// CHECK-NEXT:   %14 = arith.minui %arg0, %arg0 : i32
// CHECK-NEXT:   %15 = arith.ceildivsi %arg1, %arg1 : index
// CHECK-NEXT:   %16 = arith.ceildivui %arg2, %arg2 : tensor<4x?xi8>
// CHECK-NEXT:   %17 = arith.floordivsi %arg0, %arg0 : i32
// CHECK-NEXT:   %18 = arith.remsi %arg1, %arg1 : index
// CHECK-NEXT:   %19 = arith.remui %arg2, %arg2 : tensor<4x?xi8>
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @two_results(%a: i32, %v: vector<4xi8>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.addui_extended %v, %v : vector<4xi8>, vector<4xi1>
  %2:2 = arith.mulsi_extended %a, %a : i32
  %3:2 = arith.mului_extended %v, %v : vector<4xi8>
  return
}
// CHECK:      func.func @two_results(%arg0: i32, %arg1: vector<4xi8>) {
// CHECK-NEXT:   %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
// CHECK-NEXT:   %sum_0, %overflow_1 = arith.addui_extended %arg1, %arg1 : vector<4xi8>, vector<4xi1>
// CHECK-NEXT:   %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
// CHECK-NEXT:   %low_2, %high_3 = arith.mului_extended %arg1, %arg1 : vector<4xi8>
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @floats(%x: f32, %v: vector<[4]xf16>) {
  %0 = arith.addf %x, %x : f32
  %1 = arith.subf %v, %v fastmath<ninf, nnan> : vector<[4]xf16>
  %2 = arith.mulf %x, %x fastmath<fast> : f32
  %3 = arith.divf %x, %x {fastmath = #arith.fastmath<afn>} : f32
  %4 = arith.remf %x, %x : f32
  %5 = arith.maximumf %v, %v fastmath<ninf, nnan> : vector<[4]xf16>
  %6 = arith.minimumf %x, %x fastmath<fast> : f32
  %7 = arith.maxnumf %x, %x {fastmath = #arith.fastmath<afn>} : f32
  %8 = arith.minnumf %x, %x : f32
  %9 = arith.negf %x fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : f32
  return
}
// CHECK:      func.func @floats(%arg0: f32, %arg1: vector<[4]xf16>) {
// CHECK-NEXT:   %0 = arith.addf %arg0, %arg0 : f32
// CHECK-NEXT:   %1 = arith.subf %arg1, %arg1 fastmath<nnan,ninf> : vector<[4]xf16>
// CHECK-NEXT:   %2 = arith.mulf %arg0, %arg0 fastmath<fast> : f32
// CHECK-NEXT:   %3 = arith.divf %arg0, %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %4 = arith.remf %arg0, %arg0 : f32
// CHECK-NEXT:   %5 = arith.maximumf %arg1, %arg1 fastmath<nnan,ninf> : vector<[4]xf16>
// CHECK-NEXT:   %6 = arith.minimumf %arg0, %arg0 fastmath<fast> : f32
// CHECK-NEXT:   %7 = arith.maxnumf %arg0, %arg0 fastmath<afn> : f32
// CHECK-NEXT:   %8 = arith.minnumf %arg0, %arg0 : f32
// CHECK-NEXT:   %9 = arith.negf %arg0 fastmath<fast> : f32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @choices(%c: i1, %a: i32, %t: tensor<4xf32>, %mask: tensor<4xi1>) {
  %0 = arith.cmpi slt, %a, %a : i32
  %1 = arith.cmpi "uge", %mask, %mask : tensor<4xi1>
  %2 = arith.cmpf true, %t, %t : tensor<4xf32>
  %3 = arith.cmpf oeq, %t, %t fastmath<nnan> : tensor<4xf32>
  %4 = arith.select %c, %a, %a {my.note} : i32
  %5 = arith.select %c, %t, %t : i1, tensor<4xf32>
  %6 = arith.select %mask, %t, %t : tensor<4xi1>, tensor<4xf32>
  return
}
// CHECK:      func.func @choices(%arg0: i1, %arg1: i32, %arg2: tensor<4xf32>, %arg3: tensor<4xi1>) {
// CHECK-NEXT:   %0 = arith.cmpi slt, %arg1, %arg1 : i32
// CHECK-NEXT:   %1 = arith.cmpi uge, %arg3, %arg3 : tensor<4xi1>
// CHECK-NEXT:   %2 = arith.cmpf true, %arg2, %arg2 : tensor<4xf32>
// CHECK-NEXT:   %3 = arith.cmpf oeq, %arg2, %arg2 fastmath<nnan> : tensor<4xf32>
// CHECK-NEXT:   %4 = arith.select %arg0, %arg1, %arg1 {my.note} : i32
// CHECK-NEXT:   %5 = arith.select %arg0, %arg2, %arg2 : tensor<4xf32>
// CHECK-NEXT:   %6 = arith.select %arg3, %arg2, %arg2 : tensor<4xi1>, tensor<4xf32>
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @casts(%a: i32, %x: f32, %t: tensor<?xi8>, %m: memref<4xi32>) {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %t : tensor<?xi8> to tensor<?xi16>
  %2 = arith.trunci %a overflow<nuw> : i32 to i8
  %3 = arith.extf %x : f32 to f64
  %4 = arith.extf %x fastmath<none> : f32 to f64
  %5 = arith.truncf %x : f32 to bf16
  %6 = arith.truncf %x toward_zero fastmath<fast> : f32 to f16
  %7 = arith.sitofp %a : i32 to f32
  %8 = arith.uitofp %t : tensor<?xi8> to tensor<?xf32>
  %9 = arith.fptosi %x : f32 to i32
  %10 = arith.fptoui %x {my.note} : f32 to i1
  %11 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %12 = arith.index_castui %a : i32 to index
  %13 = arith.bitcast %x : f32 to i32
  return
}
// CHECK:      func.func @casts(%arg0: i32, %arg1: f32, %arg2: tensor<?xi8>, %arg3: memref<4xi32>) {
// CHECK-NEXT:   %0 = arith.extsi %arg0 : i32 to i64
// CHECK-NEXT:   %1 = arith.extui %arg2 : tensor<?xi8> to tensor<?xi16>
// CHECK-NEXT:   %2 = arith.trunci %arg0 overflow<nuw> : i32 to i8
// CHECK-NEXT:   %3 = arith.extf %arg1 : f32 to f64
// CHECK-NEXT:   %4 = arith.extf %arg1 fastmath<none> : f32 to f64
// CHECK-NEXT:   %5 = arith.truncf %arg1 : f32 to bf16
// CHECK-NEXT:   %6 = arith.truncf %arg1 toward_zero fastmath<fast> : f32 to f16
// CHECK-NEXT:   %7 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT:   %8 = arith.uitofp %arg2 : tensor<?xi8> to tensor<?xf32>
// CHECK-NEXT:   %9 = arith.fptosi %arg1 : f32 to i32
// CHECK-NEXT:   %10 = arith.fptoui %arg1 {my.note} : f32 to i1
// CHECK-NEXT:   %11 = arith.index_cast %arg3 : memref<4xi32> to memref<4xindex>
// CHECK-NEXT:   %12 = arith.index_castui %arg0 : i32 to index
// CHECK-NEXT:   %13 = arith.bitcast %arg1 : f32 to i32
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

func.func @scaled(%x: vector<4xf16>, %scale: vector<4xf8E8M0FNU>) {
  %0 = arith.scaling_extf %x, %scale : vector<4xf16>, vector<4xf8E8M0FNU> to vector<4xf32>
  %1 = arith.scaling_truncf %x, %scale upward fastmath<nsz> : vector<4xf16>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN>
  return
}
// CHECK:      func.func @scaled(%arg0: vector<4xf16>, %arg1: vector<4xf8E8M0FNU>) {
// CHECK-NEXT:   %0 = arith.scaling_extf %arg0, %arg1 : vector<4xf16>, vector<4xf8E8M0FNU> to vector<4xf32>
// CHECK-NEXT:   %1 = arith.scaling_truncf %arg0, %arg1 upward fastmath<nsz> : vector<4xf16>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN>
// CHECK-NEXT:   return
// CHECK-NEXT: }
