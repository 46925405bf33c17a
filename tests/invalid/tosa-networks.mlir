// RUN: padopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf16>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.conv2d' op expect both bias and result to have same element type, got 'f16' and 'f32'}}
  %0 = tosa.conv2d %a, %a, %b, %c, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xf8E5M2>, %b: tensor<1x1x1x1xf16>, %c: tensor<1xf16>, %d: tensor<1xf8E5M2>) {
  // expected-error @below {{'tosa.conv2d' op expect both input and weight to have same element type, got 'f8E5M2' and 'f16'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f16} : (tensor<1x1x1x1xf8E5M2>, tensor<1x1x1x1xf16>, tensor<1xf16>, tensor<1xf8E5M2>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1x1x1x1xi8>, %c: tensor<1xf32>, %d: tensor<1xi8>) {
  // expected-error @below {{'tosa.conv2d' op expect both input and weight to be float or not together, got 'f32' and 'i8'}}
  %0 = tosa.conv2d %a, %b, %c, %c, %d {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi8>, tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xi8>, %b: tensor<1x1x1x1x!quant.uniform<u8:f32, 5.000000e-01>>, %c: tensor<1xi32>, %d: tensor<1xi8>) {
  // expected-error @below {{'tosa.conv2d' op expect both weight and its zero point are the same element type, got 'ui8' and 'i8'}}
  %0 = tosa.conv2d %a, %b, %c, %d, %d {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x1x1xi8>, tensor<1x1x1x1x!quant.uniform<u8:f32, 5.000000e-01>>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xi16>, %b: tensor<1x1x1x1xi8>, %c: tensor<1xi48>, %d: tensor<1xi16>, %e: tensor<1xi8>) {
  // expected-error @below {{'tosa.conv2d' op accumulator type for i16 tensor is not i48}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x1x1xi16>, tensor<1x1x1x1xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x1x1x1xi48>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xf8E5M2>, %b: tensor<1xf16>, %c: tensor<1xf8E5M2>) {
  // expected-error @below {{'tosa.conv2d' op accumulator type for f8 tensor is not f16}}
  %0 = tosa.conv2d %a, %a, %b, %c, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf8E5M2>, tensor<1x1x1x1xf8E5M2>, tensor<1xf16>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x1x1x1xf16>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<2xf32>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.conv2d' op bias channels expected to be equal to output channels (1) or 1, got 2}}
  %0 = tosa.conv2d %a, %a, %b, %c, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) {
  // expected-error @below {{'tosa.conv2d' op expect all padding values to be >= 0, got 0, -1, 0, 0}}
  %0 = tosa.conv2d %a, %a, %b, %b, %b {pad = array<i64: 0, -1, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @conv2d(%a: tensor<1x4x1x1xf32>, %b: tensor<1x1x1x1xf32>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.conv2d' op expected input_height - 1 + pad_top + pad_bottom - (kernel_height - 1) * dilation_y to be wholly divisible by stride_y, got (4 - 1 + 0 + 0 - (1 - 1) * 1) / 2}}
  %0 = tosa.conv2d %a, %b, %c, %c, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x4x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

func.func @depthwise_conv2d(%a: tensor<1x1x4x1xf32>, %b: tensor<1x2x1x1xf32>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.depthwise_conv2d' op calculated output width did not match expected: calculated=3, expected=4}}
  %0 = tosa.depthwise_conv2d %a, %b, %c, %c, %c {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x4x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x4x1xf32>
  return
}

// -----

func.func @transpose_conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) {
  // expected-error @below {{'tosa.transpose_conv2d' op expect all stride values to be >= 1, got [0, 1]}}
  %0 = tosa.transpose_conv2d %a, %a, %b, %b, %b {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 0, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @transpose_conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) {
  // expected-error @below {{'tosa.transpose_conv2d' op expected out_pad_left > -KW, but got: out_pad_left=-1 and KW=1}}
  %0 = tosa.transpose_conv2d %a, %a, %b, %b, %b {out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @transpose_conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) {
  // expected-error @below {{'tosa.transpose_conv2d' op dimension mismatch: expected OH == (IH - 1) * stride_y + out_pad_top + out_pad_bottom + KH, but got 1 != (1 - 1) * 1 + 0 + 1 + 1}}
  %0 = tosa.transpose_conv2d %a, %a, %b, %b, %b {out_pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @transpose_conv2d(%a: tensor<1x1x1x1xf32>, %b: tensor<1x1x?x1xf32>, %c: tensor<1xf32>) {
  // expected-error @below {{'tosa.transpose_conv2d' op dimension mismatch: expected OW == (IW - 1) * stride_x + out_pad_left + out_pad_right + KW, but got 1 != (1 - 1) * 1 + 0 + 0 + -9223372036854775808}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %c, %c {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x?x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @avg_pool2d(%a: tensor<1x1x1x1xi8>, %b: tensor<1xi8>) {
  // expected-error @below {{'tosa.avg_pool2d' op accumulator type for integer tensor is not i32}}
  %0 = tosa.avg_pool2d %a, %b, %b {kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x1x1x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi8>
  return
}

// -----

func.func @max_pool2d(%a: tensor<1x1x1x1xf32>) {
  // expected-error @below {{'tosa.max_pool2d' op expect all kernel values to be >= 1, got 0, 1}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 0, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @max_pool2d(%a: tensor<1x1x1x1xf32>) {
  // expected-error @below {{'tosa.max_pool2d' op requires attribute 'kernel'}}
  %0 = tosa.max_pool2d %a {kernel = 1, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @max_pool2d(%a: tensor<1x1x1x1xf32>) {
  // expected-error @below {{'tosa.max_pool2d' op attribute 'kernel' failed to satisfy constraint: i64 dense array attribute with exactly 2 elements}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @max_pool2d(%a: tensor<1x1x1x1xf32>) {
  // expected-error @below {{'tosa.max_pool2d' op expected left/right padding to be less than the width of the kernel, got pad_left=0, pad_right=2, kernel_x=2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 2>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @max_pool2d(%a: tensor<1x5x1x1xf32>) {
  // expected-error @below {{'tosa.max_pool2d' op expected input_height + pad_top + pad_bottom - kernel_y to be wholly divisible by stride_y, got (5 + 0 + 0 - 2) / 2}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x5x1x1xf32>) -> tensor<1x2x1x1xf32>
  return
}

// -----

func.func @resize(%a: tensor<1x1x1x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 0, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.resize' op expect all scale values to be > 0, got 1, 0, 1, 1}}
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @resize(%a: tensor<1x1x4x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[1, 1, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.resize' op expected (input_width - 1) * scale_x_n - offset_x + border_x to be wholly divisible by scale_x_d, got ((4 - 1) * 1 - 0 + 0) / 2}}
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x1x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x2x1xf32>
  return
}

// -----

func.func @resize(%a: tensor<1x4x1x1xf32>) {
  %c0 = tosa.const_shape {values = dense<[2, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{'tosa.resize' op calculated output height did not match expected: calculated=7, expected=8}}
  %0 = tosa.resize %a, %c0, %c1, %c1 {mode = BILINEAR} : (tensor<1x4x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x1x1xf32>
  return
}

// -----

func.func @matmul(%a: tensor<1x1x1x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<1x1x1xi8>, %c: tensor<1xi8>) {
  // expected-error @below {{'tosa.matmul' op expect operands to be both quantized or both not quantized, got '!quant.uniform<i8:f32, 5.000000e-01>' and 'i8'}}
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<1x1x1x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<1x1x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @matmul(%a: tensor<1x1x1x!quant.uniform<i8:f32, 5.000000e-01>>, %b: tensor<1x1x1x!quant.uniform<i16:f32, 5.000000e-01>>, %c: tensor<1xi8>, %d: tensor<1xi16>) {
  // expected-error @below {{'tosa.matmul' op expect quantized operands to have same widths, got 8 and 16}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x1x!quant.uniform<i8:f32, 5.000000e-01>>, tensor<1x1x1x!quant.uniform<i16:f32, 5.000000e-01>>, tensor<1xi8>, tensor<1xi16>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @matmul(%a: tensor<1x1x1xf32>, %b: tensor<1xf32>, %c: tensor<1xf16>) {
  // expected-error @below {{'tosa.matmul' op expect input b and b_zp have the same element type, got 'f32' and 'f16'}}
  %0 = tosa.matmul %a, %a, %b, %c : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf16>) -> tensor<1x1x1xf32>
  return
}

// -----

func.func @fft2d(%a: tensor<1x2x2xi32>) {
  // expected-error @below {{'tosa.fft2d' op requires a floating point type}}
  %0:2 = tosa.fft2d %a, %a {inverse = false} : (tensor<1x2x2xi32>, tensor<1x2x2xi32>) -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>)
  return
}

// -----

func.func @fft2d(%a: tensor<1x3x2xf32>) {
  // expected-error @below {{'tosa.fft2d' op expected height to be a power of two, got 3}}
  %0:2 = tosa.fft2d %a, %a {inverse = false} : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> (tensor<1x3x2xf32>, tensor<1x3x2xf32>)
  return
}

// -----

func.func @rfft2d(%a: tensor<1x2x4xf32>) {
  // expected-error @below {{'tosa.rfft2d' op expected output shapes to match, got 'tensor<1x2x3xf32>', 'tensor<1x2x2xf32>'}}
  %0:2 = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x2xf32>)
  return
}

// -----

func.func @rfft2d(%a: tensor<1x2x4xf32>) {
  // expected-error @below {{'tosa.rfft2d' op expected batch and height dimensions of input/output to match, got input='tensor<1x2x4xf32>' output='tensor<2x2x3xf32>'}}
  %0:2 = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>)
  return
}

// -----

func.func @rfft2d(%a: tensor<1x2x4xf32>) {
  // expected-error @below {{'tosa.rfft2d' op expected output width to be equal to input_width / 2 + 1, got 4}}
  %0:2 = tosa.rfft2d %a : (tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return
}

// -----

func.func @cast_from_block_scaled(%a: tensor<32x!tosa.mxint8>, %b: tensor<1xf8E8M0FNU>) {
  // expected-error @below {{'tosa.cast_from_block_scaled' op require compatible shapes for input_data ('tensor<32x!tosa.mxint8>') and output_data ('tensor<64xf32>')}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}

// -----

func.func @cast_from_block_scaled(%a: tensor<48x!tosa.mxint8>, %b: tensor<1xf8E8M0FNU>) {
  // expected-error @below {{'tosa.cast_from_block_scaled' op expect last dimension of input_data (48) to be divisible by block_size (32)}}
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<48x!tosa.mxint8>, tensor<1xf8E8M0FNU>) -> tensor<48xf32>
  return
}

// -----

func.func @cast_to_block_scaled(%a: tensor<2x32xf32>) {
  // expected-error @below {{'tosa.cast_to_block_scaled' op require compatible shapes for output_data ('tensor<2x32x!tosa.mxint8>') and output_scale ('tensor<3x1xf8E8M0FNU>') except for the last dimension}}
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<2x32x!tosa.mxint8>, tensor<3x1xf8E8M0FNU>)
  return
}

// -----

func.func @cast_to_block_scaled(%a: tensor<64xf32>) {
  // expected-error @below {{'tosa.cast_to_block_scaled' op expect last dimension of output_scale (1) to be equal to last dimension of output_data / block_size (2)}}
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<64xf32>) -> (tensor<64x!tosa.mxint8>, tensor<1xf8E8M0FNU>)
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<*xf8E5M2>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*xf4E2M1FN>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expect A_data and B_data to have same element type, got 'f8E5M2' and 'f4E2M1FN'}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %b {block_size = BLOCK_SIZE_32} : (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>, tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<1x2x32x!tosa.mxint8>, %b: tensor<1x3x1xf8E8M0FNU>, %c: tensor<*x!tosa.mxint8>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expected height of a_scale to match size 2, got 3}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32x!tosa.mxint8>, tensor<1x3x1xf8E8M0FNU>, tensor<*x!tosa.mxint8>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<1x2x32x!tosa.mxint8>, %b: tensor<*xf8E8M0FNU>, %c: tensor<2x2x32x!tosa.mxint8>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expect B matrix batch size to be broadcast compatible with A, got D=2 vs N=1}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %b {block_size = BLOCK_SIZE_32} : (tensor<1x2x32x!tosa.mxint8>, tensor<*xf8E8M0FNU>, tensor<2x2x32x!tosa.mxint8>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<1x2x40x!tosa.mxint8>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*x!tosa.mxint8>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expect C to be a multiple of block size, got C=40, block_size=32}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %b {block_size = BLOCK_SIZE_32} : (tensor<1x2x40x!tosa.mxint8>, tensor<*xf8E8M0FNU>, tensor<*x!tosa.mxint8>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<1x2x32x!tosa.mxint8>, %b: tensor<1x2x2xf8E8M0FNU>, %c: tensor<*x!tosa.mxint8>, %d: tensor<*xf8E8M0FNU>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expect scale operands dimension 2 to equal C/block_size (32/32), got 2}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32x!tosa.mxint8>, tensor<1x2x2xf8E8M0FNU>, tensor<*x!tosa.mxint8>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_t_block_scaled(%a: tensor<1x2x32x!tosa.mxint8>, %b: tensor<*xf8E8M0FNU>, %c: tensor<*x!tosa.mxint8>) {
  // expected-error @below {{'tosa.matmul_t_block_scaled' op expected output shape 1, 3, 4 to be compatible with expected output shape 1, 2, ?}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %b {block_size = BLOCK_SIZE_32} : (tensor<1x2x32x!tosa.mxint8>, tensor<*xf8E8M0FNU>, tensor<*x!tosa.mxint8>, tensor<*xf8E8M0FNU>) -> tensor<1x3x4xf32>
  return
}
