// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

func.func private @integers(i0, i1, si8, ui64, i16777215, index, none)
func.func private @floats(f16, bf16, tf32, f32, f64, f80, f128)
func.func private @small_floats(f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN)
func.func private @no_negative_zero(f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ)
func.func private @composites(complex<f32>, complex<ui8>, tuple<>, tuple<i1, tuple<f16>>)
func.func private @functions(() -> (), (i1) -> (i1), (() -> i1) -> (() -> ()), () -> (i1, i1))
// CHECK:      func.func private @integers(i0, i1, si8, ui64, i16777215, index, none)
// CHECK-NEXT: func.func private @floats(f16, bf16, tf32, f32, f64, f80, f128)
// CHECK-NEXT: func.func private @small_floats(f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN)
// CHECK-NEXT: func.func private @no_negative_zero(f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ)
// CHECK-NEXT: func.func private @composites(complex<f32>, complex<ui8>, tuple<>, tuple<i1, tuple<f16>>)
// CHECK-NEXT: func.func private @functions(() -> (), (i1) -> i1, (() -> i1) -> (() -> ()), () -> (i1, i1))

// -----

// `0x4` and `0xf32` are not hex numbers here.
func.func private @tensors(tensor<f32>, tensor<0xf32>, tensor<0x4xf32>, tensor< 2 x ? x i8 >, tensor<*xf32>)
func.func private @elements(tensor<4xvector<2xi1>>, tensor<4xcomplex<f32>>, tensor<4x!my.string>)
func.func private @encodings(tensor<4xf32, "packed">, tensor<4xf32, 1>, tensor<4xf32, #my.sparse<[1]>>)
func.func private @vectors(vector<f32>, vector<2x3xindex>, vector<2x[4]x[8]xf16>)
// CHECK:      func.func private @tensors(tensor<f32>, tensor<0xf32>, tensor<0x4xf32>, tensor<2x?xi8>, tensor<*xf32>)
// CHECK-NEXT: func.func private @elements(tensor<4xvector<2xi1>>, tensor<4xcomplex<f32>>, tensor<4x!my.string>)
// CHECK-NEXT: func.func private @encodings(tensor<4xf32, "packed">, tensor<4xf32, 1 : i64>, tensor<4xf32, #my.sparse<[1]>>)
// CHECK-NEXT: func.func private @vectors(vector<f32>, vector<2x3xindex>, vector<2x[4]x[8]xf16>)

// -----

// The identity layout and memory space 0 are defaults.
func.func private @plain(memref<f32>, memref<4xf32, affine_map<(i) -> (i)>, 0>, memref<2xmemref<*xi8>>)
func.func private @spaces(memref<4xf32, 1>, memref<4xf32, 1 : i32>, memref<4xf32, "shared">, memref<*xf32, 3>)
func.func private @strided(memref<4x?xf32, strided<[?, -1], offset: ?>, 2>, memref<4xf32, strided<[1], offset: 0>>)
func.func private @mapped(memref<4xf32, affine_map<(i)[base] -> (base + i)>>)
// CHECK:      #map = affine_map<(d0)[s0] -> (d0 + s0)>
// CHECK:      func.func private @plain(memref<f32>, memref<4xf32>, memref<2xmemref<*xi8>>)
// CHECK-NEXT: func.func private @spaces(memref<4xf32, 1>, memref<4xf32, 1 : i32>, memref<4xf32, "shared">, memref<*xf32, 3>)
// CHECK-NEXT: func.func private @strided(memref<4x?xf32, strided<[?, -1], offset: ?>, 2>, memref<4xf32, strided<[1]>>)
// CHECK-NEXT: func.func private @mapped(memref<4xf32, #map>)

// -----

func.func private @unregistered(!my.type, !my<short>, !my<"a string">, !my<two words>, !my<>)
func.func private @balanced(!my.fn<(a, [b], {c}) -> d>, !my.text<"no > end">)
// CHECK:      func.func private @unregistered(!my.type, !my.short, !my<"a string">, !my<two words>, !my<>)
// CHECK-NEXT: func.func private @balanced(!my.fn<(a, [b], {c}) -> d>, !my.text<"no > end">)

// -----

!element = f32
!row = tensor<4x!element>
func.func private @aliases(!row) -> !element
// CHECK:      func.func private @aliases(tensor<4xf32>) -> f32

// -----

// A long tuple earns an alias.
func.func private @long(tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>)
// CHECK:      !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
// CHECK:      func.func private @long(!tuple)
