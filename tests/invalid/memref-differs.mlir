// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: An empty group in `memref.collapse_shape` is an error; mlir-opt crashes.

func.func @f(%m: memref<6x1xf32, strided<[2, 1]>>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation indices must not be empty}}
  %0 = memref.collapse_shape %m [[0, 1], []] : memref<6x1xf32, strided<[2, 1]>> into memref<6x1xf32>
  return
}
