// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// DIFFERS: `tosa.pad` with amounts that aren't constant is valid; mlir-opt fails there without a message.
// DIFFERS: Cases such as `#tosa.level<"8k">` keep their quotes; mlir-opt prints them so that it can't read them back.

// CHECK-LABEL: @computed_padding(
// CHECK: tosa.pad %arg0, %1, %arg1 : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
func.func @computed_padding(%a: tensor<?xf32>, %value: tensor<1xf32>) {
  %size = tosa.dim %a {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %amounts = tosa.concat_shape %size, %size : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.pad %a, %amounts, %value : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

// CHECK: attributes {level = #tosa.level<"8k">, version = #tosa.specification_version<"1.0">}
func.func private @quoted_cases() attributes {level = #tosa.level<"8k">, version = #tosa.specification_version<"1.0">}
