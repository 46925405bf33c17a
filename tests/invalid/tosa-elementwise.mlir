// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @abs(%a: tensor<0xf32>) {
  // expected-error @below {{'tosa.abs' op operand #0 must be tosa-conformant tensor of number values, but got 'tensor<0xf32>'}}
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @abs(%a: tensor<2xsi8>) {
  // expected-error @below {{'tosa.abs' op operand #0 must be tosa-conformant tensor of number values, but got 'tensor<2xsi8>'}}
  %0 = tosa.abs %a : (tensor<2xsi8>) -> tensor<2xsi8>
  return
}

// -----

func.func @sin(%a: tensor<2xi32>) {
  // expected-error @below {{'tosa.sin' op operand #0 must be tosa-conformant tensor of floating-point values, but got 'tensor<2xi32>'}}
  %0 = tosa.sin %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @abs(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.abs' op requires the same shape for all operands and results}}
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @abs(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.abs' op requires the same element type for all operands and results}}
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf16>
  return
}

// -----

func.func @add(%a: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>) {
  // expected-error @below {{'tosa.add' op requires the same element type for all operands and results}}
  %0 = tosa.add %a, %b : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
  return
}

// -----

func.func @add(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{'tosa.add' op operands don't have broadcast-compatible shapes}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @add(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) {
  // expected-error @below {{'tosa.add' op result type '2x?x4' not broadcast compatible with broadcasted operands's shapes '2x3'}}
  %0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x?x4xf32>
  return
}

// -----

func.func @add(%a: tensor<3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @below {{'tosa.add' op operands don't have matching ranks}}
  %0 = tosa.add %a, %b : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @add(%a: tensor<3xf32>) {
  // expected-error @below {{'tosa.add' op result type has different rank than operands}}
  %0 = tosa.add %a, %a : (tensor<3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @equal(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{'tosa.equal' op requires the same element type for all operands}}
  %0 = tosa.equal %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

func.func @greater(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.greater' op result #0 must be tosa-conformant tensor of 1-bit signless integer values, but got 'tensor<2xi8>'}}
  %0 = tosa.greater %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @select(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf16>) {
  // expected-error @below {{'tosa.select' op expect input and output to have same element type, got 'f16' and 'f32'}}
  %0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @arithmetic_right_shift(%a: tensor<2xi8>) {
  // expected-error @below {{custom op 'tosa.arithmetic_right_shift' 'tosa.arithmetic_right_shift' op attribute 'round' failed to satisfy constraint: bool attribute}}
  %0 = tosa.arithmetic_right_shift %a, %a {round = 1} : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @clamp(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.clamp' op min/max attributes types are incompatible with input/output element types.}}
  %0 = tosa.clamp %a {min_val = 0, max_val = 6} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp(%a: tensor<2xf32>) {
  // expected-error @below {{'tosa.clamp' op min/max attributes should not be 'NaN', got min_val=0x7FC00000 : f32, max_val=6.000000e+00 : f32}}
  %0 = tosa.clamp %a {min_val = 0x7FC00000 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp(%a: tensor<2xi8>) {
  // expected-error @below {{'tosa.clamp' op expected min_val <= max_val, got min_val=0 : i8, max_val=-56 : i8}}
  %0 = tosa.clamp %a {min_val = 0 : i8, max_val = 200 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @mul(%a: tensor<2xi8>, %b: tensor<2xi16>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op requires the same element type for all operands}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @mul(%a: tensor<2xi16>, %b: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op invalid data type size for operands or result}}
  %0 = tosa.mul %a, %a, %b : (tensor<2xi16>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @mul(%a: tensor<2xf16>, %b: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op requires the same element type for all operands and results}}
  %0 = tosa.mul %a, %a, %b : (tensor<2xf16>, tensor<2xf16>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @mul(%a: tensor<2xf32>) {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @below {{'tosa.mul' op require shift to be 0 for float type}}
  %0 = tosa.mul %a, %a, %c0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @mul(%a: tensor<2xf32>, %b: tensor<1x2xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op a and b operands don't have matching ranks, got 1 and 2}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<1x2xf32>, tensor<1xi8>) -> tensor<1x2xf32>
  return
}

// -----

func.func @mul(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op a and b operands don't have broadcast-compatible shapes, got 'tensor<2xf32>' and 'tensor<3xf32>'}}
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>
  return
}

// -----

func.func @mul(%a: tensor<*xf32>, %b: tensor<2xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.mul' op result type has different rank than b, got 2 vs 1}}
  %0 = tosa.mul %a, %b, %c : (tensor<*xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<1x2xf32>
  return
}

// -----

func.func @negate(%a: tensor<2xi8>, %b: tensor<1xi8>) {
  // expected-error @below {{'tosa.negate' op requires the same shape for input1 and output}}
  %0 = tosa.negate %a, %b, %b : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @negate(%a: tensor<2xi8>, %b: tensor<1xi16>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.negate' op expect both input1 and its zero point are the same element type, got 'i8' and 'i16'}}
  %0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @negate(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{'tosa.negate' op output zero point must be zero for non-int8 integer types}}
  %0 = tosa.negate %a, %b, %c0 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @negate(%a: tensor<2xf8E8M0FNU>, %b: tensor<1xf8E8M0FNU>) {
  %c0 = "tosa.const"() <{values = dense<0x00> : tensor<1xf8E8M0FNU>}> : () -> tensor<1xf8E8M0FNU>
  // expected-error @below {{'tosa.negate' op input1 zero point must be zero for non-int8 integer types}}
  %0 = tosa.negate %a, %c0, %b : (tensor<2xf8E8M0FNU>, tensor<1xf8E8M0FNU>, tensor<1xf8E8M0FNU>) -> tensor<2xf8E8M0FNU>
  return
}

// -----

func.func @table(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  // expected-error @below {{'tosa.table' op expected input tensor rank to equal result tensor rank}}
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<2x1xi8>
  return
}

// -----

func.func @table(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  // expected-error @below {{'tosa.table' op dim(result, 0) = 3 doesn't match dim(input, 0) = 2}}
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @rescale(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xf32>) {
  // expected-error @below {{'tosa.rescale' op expect input to have integer element type, got 'f32'}}
  %0 = tosa.rescale %a, %b, %c, %d, %c {scale32 = true, per_channel = false, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @rescale(%a: tensor<2xi16>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.rescale' op expected input and input_zp to both be integer of the same bitwidth, but got 'i16' vs. 'i8'}}
  %0 = tosa.rescale %a, %b, %c, %c, %c {scale32 = true, per_channel = false, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @rescale(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<-4> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @below {{'tosa.rescale' op expect output_zp of 0, got -4}}
  %0 = tosa.rescale %a, %b, %c, %c, %c0 {scale32 = true, per_channel = false, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @rescale(%a: tensor<2xi16>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<-4> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @below {{'tosa.rescale' op expect input_zp of 0 or 32768 for unsigned int16 input, got 65532}}
  %0 = tosa.rescale %a, %b, %c, %c0, %c {scale32 = true, per_channel = false, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @rescale(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.rescale' op expect i16 element type for multiplier for scale32=false, got 'i32'}}
  %0 = tosa.rescale %a, %b, %c, %c, %c {scale32 = false, per_channel = false, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @rescale(%a: tensor<i8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.rescale' op requires input to be at least rank 1 when per_channel is true, but got rank 0}}
  %0 = tosa.rescale %a, %b, %c, %c, %c {scale32 = true, per_channel = true, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

func.func @rescale(%a: tensor<2xi8>, %b: tensor<2xi32>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.rescale' op expect shape of { 2 } for shift input, got { 1 }}
  %0 = tosa.rescale %a, %b, %c, %c, %c {scale32 = true, per_channel = true, rounding_mode = SINGLE_ROUND, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @apply_scale(%a: i32, %b: i16) {
  // expected-error @below {{'tosa.apply_scale' op operand #2 must be signless-integer-8-bit-like, but got 'i16'}}
  %0 = tosa.apply_scale %a, %a, %b {rounding_mode = SINGLE_ROUND} : (i32, i32, i16) -> i32
  return
}
