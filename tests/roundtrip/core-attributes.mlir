// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

"my.integers"() {a = 7, b = 255 : i8, c = 255 : ui8, d = -0x10 : index, e = 1 : i1, f = 1 : ui1} : () -> ()
"my.wide"() {a = 18446744073709551615, b = 340282366920938463463374607431768211455 : ui128} : () -> ()
"my.strings"() {a = "tab\t\"quote\"\\", b = "é\00", c = "typed" : i32, d = "untyped" : none} : () -> ()
"my.symbols"() {a = @f, b = @outer::@"inner name", c = @"plain"} : () -> ()
"my.arrays"() {a = [], b = [1, 1 : i32, 1.0, 1.0 : f32, true, [unit, {}], i32]} : () -> ()
"my.names"() {z, "a b" = 1, a = unit, i32 = {loc, dense = () -> ()}} : () -> ()
"my.dense_arrays"() {a = array<i8>, b = array<i1: true, false>, c = array<i8: 255, 1>, d = array<f32: 0.5>} : () -> ()
"my.layouts"() {a = strided<[]>, b = strided<[4, ?], offset: -3>} : () -> ()
"my.dialects"() {a = #my.attr, b = #my<"text">, c = #my.attr<1> : i32, d = #arith<fastmath<ninf, nnan>>} : () -> ()
// CHECK:      "my.integers"() {a = 7 : i64, b = -1 : i8, c = 255 : ui8, d = -16 : index, e = true, f = 1 : ui1} : () -> ()
// CHECK-NEXT: "my.wide"() {a = -1 : i64, b = 340282366920938463463374607431768211455 : ui128} : () -> ()
// CHECK-NEXT: "my.strings"() {a = "tab\09\22quote\22\\", b = "\C3\A9\00", c = "typed" : i32, d = "untyped"} : () -> ()
// CHECK-NEXT: "my.symbols"() {a = @f, b = @outer::@"inner name", c = @plain} : () -> ()
// CHECK-NEXT: "my.arrays"() {a = [], b = [1, 1 : i32, 1.000000e+00, 1.000000e+00 : f32, true, [unit, {}], i32]} : () -> ()
// CHECK-NEXT: "my.names"() {a, "a b" = 1 : i64, i32 = {dense = () -> (), loc}, z} : () -> ()
// CHECK-NEXT: "my.dense_arrays"() {a = array<i8>, b = array<i1: true, false>, c = array<i8: -1, 1>, d = array<f32: 5.000000e-01>} : () -> ()
// CHECK-NEXT: "my.layouts"() {a = strided<[]>, b = strided<[4, ?], offset: -3>} : () -> ()
// CHECK-NEXT: "my.dialects"() {a = #my.attr, b = #my<"text">, c = #my.attr<1> : i32, d = #arith.fastmath<nnan,ninf>} : () -> ()

// -----

// Six digits if they read back, else all that are needed, else the bits.
"my.f64"() {a = 1., b = -0.0, c = 0.1, d = 3.141592653589793, e = 1.0e400, f = 4.9e-324} : () -> ()
"my.f32"() {a = 0.1 : f32, b = 3.14159265 : f32, c = 16777216.0 : f32, d = 3.4028235e38 : f32} : () -> ()
"my.bits"() {a = 0x3F800000 : f32, b = 0x7FC00000 : f32, c = [0xFFF0000000000000 : f64]} : () -> ()
"my.halves"() {a = 0.1 : f16, b = 65520.0 : f16, c = 0.1 : bf16, d = 0.1 : tf32} : () -> ()
"my.wide"() {a = 0.1 : f80, b = 0.1 : f128, c = 0x40000000000000000001 : f80} : () -> ()
"my.small"() {a = 500.0 : f8E4M3FN, b = -0.0 : f8E5M2FNUZ, c = 9.0 : f4E2M1FN, d = 3.0 : f8E8M0FNU} : () -> ()
// CHECK:      "my.f64"() {a = 1.000000e+00 : f64, b = -0.000000e+00 : f64, c = 1.000000e-01 : f64, d = 3.1415926535897931 : f64, e = 0x7FF0000000000000 : f64, f = 4.940660e-324 : f64} : () -> ()
// CHECK-NEXT: "my.f32"() {a = 1.000000e-01 : f32, b = 3.14159274 : f32, c = 0x4B800000 : f32, d = 3.40282347E+38 : f32} : () -> ()
// CHECK-NEXT: "my.bits"() {a = 1.000000e+00 : f32, b = 0x7FC00000 : f32, c = [0xFFF0000000000000 : f64]} : () -> ()
// CHECK-NEXT: "my.halves"() {a = 9.997550e-02 : f16, b = 0x7C00 : f16, c = 1.000980e-01 : bf16, d = 9.997550e-02 : tf32} : () -> ()
// CHECK-NEXT: "my.wide"() {a = 0.100000000000000005551 : f80, b = 0.100000000000000005551115123125782702 : f128, c = 0x7FFF0000000000000001 : f80} : () -> ()
// CHECK-NEXT: "my.small"() {a = 0x7F : f8E4M3FN, b = 0.000000e+00 : f8E5M2FNUZ, c = 6.000000e+00 : f4E2M1FN, d = 4.000000e+00 : f8E8M0FNU} : () -> ()

// -----

"my.splats"() {a = dense<1> : tensor<4xi32>, b = dense<[2.0, 2.0]> : vector<2xf32>, c = dense<7> : tensor<i8>} : () -> ()
"my.empty"() {a = dense<> : tensor<0xi8>, b = dense<[[], []]> : tensor<2x0xi8>} : () -> ()
"my.rows"() {a = dense<[[1, -2], // a comment
                        [0x3, 4]]> : tensor<2x2xi4>} : () -> ()
"my.bits"() {a = dense<[true, 0, 1]> : tensor<3xi1>, b = dense<"0x05"> : tensor<3xui1>} : () -> ()
"my.hex"() {a = dense<"0x0000803F"> : tensor<8xf32>, b = dense<"0x0100FFFF"> : tensor<2xi16>} : () -> ()
"my.complex"() {a = dense<(1, 2)> : tensor<2xcomplex<i8>>, b = dense<[(1.0, 0.5), (0.0, 2.0)]> : tensor<2xcomplex<f32>>} : () -> ()
"my.strings"() {a = dense<["a", "b"]> : tensor<2x!my.string>, b = dense<["0x12", "0x12"]> : tensor<2x!my.string>} : () -> ()
"my.sparse"() {a = sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<2x2xi8>, b = sparse<> : tensor<2xi8>, c = sparse<0, 1.0> : tensor<2x2xf32>} : () -> ()
// CHECK:      "my.splats"() {a = dense<1> : tensor<4xi32>, b = dense<2.000000e+00> : vector<2xf32>, c = dense<7> : tensor<i8>} : () -> ()
// CHECK-NEXT: "my.empty"() {a = dense<> : tensor<0xi8>, b = dense<> : tensor<2x0xi8>} : () -> ()
// CHECK-NEXT{LITERAL}: "my.rows"() {a = dense<[[1, -2], [3, 4]]> : tensor<2x2xi4>} : () -> ()
// CHECK-NEXT: "my.bits"() {a = dense<[true, false, true]> : tensor<3xi1>, b = dense<[true, false, true]> : tensor<3xui1>} : () -> ()
// CHECK-NEXT: "my.hex"() {a = dense<1.000000e+00> : tensor<8xf32>, b = dense<[1, -1]> : tensor<2xi16>} : () -> ()
// CHECK-NEXT: "my.complex"() {a = dense<(1,2)> : tensor<2xcomplex<i8>>, b = dense<[(1.000000e+00,5.000000e-01), (0.000000e+00,2.000000e+00)]> : tensor<2xcomplex<f32>>} : () -> ()
// CHECK-NEXT: "my.strings"() {a = dense<["a", "b"]> : tensor<2x!my.string>, b = dense<"0x12"> : tensor<2x!my.string>} : () -> ()
// CHECK-NEXT{LITERAL}: "my.sparse"() {a = sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<2x2xi8>, b = sparse<> : tensor<2xi8>, c = sparse<0, 1.000000e+00> : tensor<2x2xf32>} : () -> ()

// -----

// Above 100 elements, data prints in hex.
"my.many"() {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>} : () -> ()
// CHECK:      "my.many"() {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>} : () -> ()

// -----

// Distinct attributes are numbered afresh.
"my.distinct"() {a = distinct[9]<>, b = distinct[5]<1>, c = distinct[5]<1>, d = distinct[3]<[distinct[7]<"x">]>} : () -> ()
// CHECK:      #distinct = distinct[0]<1 : i64>
// CHECK-NEXT: #distinct1 = distinct[1]<"x">
// CHECK-NEXT: #distinct2 = distinct[2]<[#distinct1]>
// CHECK:      "my.distinct"() {a = distinct[3]<>, b = #distinct, c = #distinct, d = #distinct2} : () -> ()

// -----

// Only the blobs in use are printed.
"my.resources"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<"first one"> : tensor<2xi8>, c = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {"first one": "0x010000000a0b", unused: "0x0100000000", second: "0x08000000FF"}},
  external_resources: {tool: {flag: true, text: "a\n", blob: "0x0100000001"}}
#-}
// CHECK:      "my.resources"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<"first one"> : tensor<2xi8>, c = dense_resource<absent> : tensor<1xi8>} : () -> ()
// CHECK:      {-#
// CHECK-NEXT: dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     second: "0x08000000FF",
// CHECK-NEXT:     "first one": "0x010000000A0B"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     flag: true,
// CHECK-NEXT:     text: "a\0A",
// CHECK-NEXT:     blob: "0x0100000001"
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: #-}

// -----

// A type without a sign or a zero reads -0.0 as its least value.
"my.unsigned"() {a = dense<[-0.0, 2.0]> : tensor<2xf8E8M0FNU>} : () -> ()
// CHECK: "my.unsigned"() {a = dense<[5.877470e-39, 2.000000e+00]> : tensor<2xf8E8M0FNU>}
