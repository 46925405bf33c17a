// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: An empty group in `memref.collapse_shape`, and a global's initial value that is an alias of something other than elements, are errors in padopt's own words.

func.func @f(%m: memref<6x1xf32, strided<[2, 1]>>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation indices must not be empty}}
  %0 = memref.collapse_shape %m [[0, 1], []] : memref<6x1xf32, strided<[2, 1]>> into memref<6x1xf32>
  return
}

// -----

#flag = unit
// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @g : memref<2xi8> = #flag

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected ':', 'restrict', 'writable' or '{'}}
  %0 = bufferization.to_tensor %m read_only : memref<3xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @below {{enum values for attribute 'kind' [addf, addi, andi,}}
  %0 = memref.atomic_rmw subf %f, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<3xf32>) {
  // expected-error @below {{expected ranked or unranked memref of any type values, but got 'tensor<3xf32>'}}
  %0 = memref.cast %m : memref<3xf32> to tensor<3xf32>
  %1 = memref.rank %0 : memref<3xf32>
  return
}
