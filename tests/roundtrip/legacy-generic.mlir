// RUN: padopt %s | FileCheck %s
// RUN: %if mlir-opt-13 %{ padopt %s | mlir-opt-13 --mlir-print-op-generic | padopt | FileCheck %s %}
// DIFFERS: MLIR 13's generic form of those ops, of `func` and of `module` is read, with the attributes of that age (`type`, `operand_segment_sizes = dense<...>`, `static_low = [...]`). The generic form that padopt prints is always today's.

// CHECK:      module {
// CHECK-NEXT:   func @f(%arg0: tensor<4x?xf32>, %arg1: index, %arg2: f32, %arg3: i32, %arg4: i1) {
// CHECK-NEXT:     linalg.pad_tensor %arg0 low[1, %arg1] high[2, 0] {
// CHECK:          std.constant @f :
// CHECK-NEXT:     std.cond_br %arg4, ^bb1(%arg3 : i32), ^bb2
// CHECK:          default: ^bb2,
// CHECK-NEXT:     5: ^bb2,
// CHECK-NEXT:     6: ^bb1(%arg3 : i32)
"module"() ( {
  "func"() ( {
  ^bb0(%t: tensor<4x?xf32>, %n: index, %x: f32, %k: i32, %c: i1):
    %0 = "linalg.pad_tensor"(%t, %n) ( {
    ^bb0(%i: index, %j: index):
      "linalg.yield"(%x) : (f32) -> ()
    }) {operand_segment_sizes = dense<[1, 1, 0, 0]> : vector<4xi32>, static_high = [2, 0], static_low = [1, -1]} : (tensor<4x?xf32>, index) -> tensor<7x?xf32>
    %1 = "std.constant"() {value = @f} : () -> ((tensor<4x?xf32>, index, f32, i32, i1) -> ())
    "std.cond_br"(%c, %k)[^choose, ^end] {operand_segment_sizes = dense<[1, 1, 0]> : vector<3xi32>} : (i1, i32) -> ()
  ^choose(%key: i32):
    "std.switch"(%key, %k)[^end, ^end, ^choose] {case_operand_offsets = dense<0> : vector<2xi32>, case_values = dense<[5, 6]> : vector<2xi32>, operand_segment_sizes = dense<[1, 0, 1]> : vector<3xi32>} : (i32, i32) -> ()
  ^end:
    "std.return"() : () -> ()
  }) {sym_name = "f", type = (tensor<4x?xf32>, index, f32, i32, i1) -> ()} : () -> ()
}) : () -> ()
