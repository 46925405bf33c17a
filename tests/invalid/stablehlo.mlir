// RUN: padopt %s --split-input-file --verify-diagnostics
// ORACLE: jaxlib

func.func @abs(%a: tensor<2xf32>) {
  // expected-error @below {{mesh must be a FlatSymbolRefAttr or MeshAttr}}
  %0 = stablehlo.abs %a {groups = #stablehlo.replica_group_mesh_axes<mesh = 1, axes = []>} : tensor<2xf32>
  return
}

// -----

func.func @abs(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.abs' expected single output}}
  %0 = stablehlo.abs %a : (tensor<f32>) -> ()
  return
}

// -----

func.func @add(%a: tensor<!quant.uniform<i8:f32, 0.5>>, %b: tensor<f32>) {
  // expected-error @below {{expects  all operands and results to be either quantized or non-quantized}}
  %0 = stablehlo.add %a, %b : (tensor<!quant.uniform<i8:f32, 0.5>>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @add(%a: tensor<!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched operands and result quantization storage types}}
  %0 = stablehlo.add %a, %a : (tensor<!quant.uniform<i8:f32, 0.5>>, tensor<!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i4:f32, 1.0>>
  return
}

// -----

func.func @add(%a: tensor<!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched operands and result quantization expressed types}}
  %0 = stablehlo.add %a, %a : (tensor<!quant.uniform<i8:f32, 0.5>>, tensor<!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i8:f16, 1.0>>
  return
}

// -----

func.func @add(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{result is not per_axis quantized but lhs or rhs are}}
  %0 = stablehlo.add %a, %a : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>, tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<1x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @add(%a: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{result per_axis quantized but none from rhs and lhs are per_axis quantized}}
  %0 = stablehlo.add %a, %a : (tensor<1x!quant.uniform<i8:f32, 0.5>>, tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<1x!quant.uniform<i8:f32:0, {0.5}>>
  return
}

// -----

func.func @add(%a: tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{quantization_dimension of lhs and result are not same 0 vs 1}}
  %0 = stablehlo.add %a, %a : (tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>, tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<1x1x!quant.uniform<i8:f32:1, {0.5}>>
  return
}

// -----

func.func @add(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.add' 2 operands present, but expected 1}}
  %0 = stablehlo.add %a, %a : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @add(%arg0: tensor<2xf32>, %arg1: tensor<2xi8>) {
  // expected-error @below {{op requires the same element type for all operands and results}}
  %0 = "stablehlo.add"(%arg0, %arg1) {mhlo.sharding = "{replicated}"} : (tensor<2xf32>, tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @all_gather(%a: tensor<2xf32>) {
  // expected-error @below {{channel_id cannot be negative when useGlobalDeviceIds is set}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, channel_handle = #stablehlo.channel_handle<handle = -1, type = 1>, replica_groups = dense<0> : tensor<1x1xi64>, use_global_device_ids}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_gather(%a: tensor<2xf32>) {
  // expected-error @below {{replica groups should be a rank 2 tensor}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<0> : tensor<1xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_gather(%a: tensor<2xf32>) {
  // expected-error @below {{if `use_global_device_ids` is set, the replica groups cannot be empty}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<> : tensor<0x0xi64>, use_global_device_ids}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_gather(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.all_gather' op replica_groups: mesh symbol 'grid' not found}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grid, axes = []>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_gather(%arg0: tensor<f32>) {
  // expected-error @below {{all_gather_dim must be a valid index of operand}}
  %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<f32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @all_gather(%arg0: tensor<2xf32>) {
  // expected-error @below {{operand and result must have the same rank}}
  %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @all_gather(%a: tensor<2x3xf32>) {
  // expected-error @below {{Invalid replica id -1}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[-1, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @all_gather(%arg0: tensor<2x3xf32>) {
  // expected-error @below {{operand and result should have the same shape except for the dimension size at 'all_gather_dim'}}
  %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2x3xf32>) -> tensor<4x5xf32>
  return
}

// -----

func.func @all_gather(%arg0: tensor<2x3xf32>) {
  // expected-error @below {{result gather dimension has size 3, expected to be a multiple of operand gather dimension size 2}}
  %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @all_gather(%arg0: tensor<0x3xf32>) {
  // expected-error @below {{dimension size of operand at 'all_gather_dim' cannot be zero}}
  %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<0x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @all_reduce(%arg0: tensor<2xf32>) {
  // expected-error @below {{The type of reduction-region's parameter at index 1 is different than the corresponding result type: 'f32' vs 'tensor<f32>'}}
  %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: f32):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, f32) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_reduce(%arg0: tensor<2xf32>) {
  // expected-error @below {{The reduction-region expected to return some value(s)}}
  %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"() : () -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_reduce(%arg0: tensor<2xf32>) {
  // expected-error @below {{The element-type of reduction-region's result type at index 0 is expected to be promotable from the op's corresponding init-value element-type: 'tensor<i8>' vs 'tensor<f32>'}}
  %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<i8>, %arg2: tensor<i8>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<i8>, tensor<i8>) -> tensor<i8>
    "stablehlo.return"(%1) : (tensor<i8>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_reduce(%arg0: tensor<2xf32>) {
  // expected-error @below {{Reduction-region here must produce 1 tensors, but produces 2 instead}}
  %0 = "stablehlo.all_reduce"(%arg0) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1, %1) : (tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_to_all(%a: tensor<4x3xf32>) {
  // expected-error @below {{replica id #0 seen more than once}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @all_to_all(%a: tensor<4x3xf32>) {
  // expected-error @below {{replica id #1 not seen in replica groups}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 3]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @all_to_all(%arg0: tensor<f32>) {
  // expected-error @below {{AllToAll split_dimension 0 is out-of-bounds for input rank 0}}
  %0 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<f32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @all_to_all(%a: tensor<4x3xf32>) {
  // expected-error @below {{group size of replica_groups must be 3}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 3 : i64, split_dimension = 0 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @all_to_all(%a: tensor<4x3xf32>) {
  // expected-error @below {{split dimension has size 3, expected to be a multiple of split_count 2}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<4x3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @async_done(%a: !stablehlo.future<tensor<f32>, tensor<f32>>) {
  // expected-error @below {{'stablehlo.async_done' op future must have exactly one type parameter, but got 2}}
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<f32>, tensor<f32>>) -> tensor<f32>
  return
}

// -----

func.func @async_start(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.async_start' op region must contain exactly one operation and a return}}
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<f32>) -> !stablehlo.future<tensor<f32>>
  return
}

// -----

func.func @async_start(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.async_start' op region must contain a collective or slice operation}}
  %0 = "stablehlo.async_start"(%a, %a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<f32>, tensor<f32>) -> !stablehlo.future<tensor<f32>>
  return
}

// -----

func.func @async_start(%a: tensor<f16>) {
  // expected-error @below {{'stablehlo.async_start' op region must contain a collective or slice operation}}
  %0 = "stablehlo.async_start"(%a, %a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<f16>, tensor<f16>) -> !stablehlo.future<tensor<f32>>
  return
}

// -----

func.func @async_start(%a: tensor<4xf16>) {
  // expected-error @below {{'stablehlo.async_start' op operand type 'tensor<4xf16>' at index 0 must match region argument type 'tensor<4xf32>'}}
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<4xf32>):
    %y = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %y : tensor<2xf32>
  }) : (tensor<4xf16>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @async_start() {
  // expected-error @below {{'stablehlo.async_start' op number of operands (0) must match number of region arguments (1)}}
  %1 = "stablehlo.async_start"() ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 2>, start_indices = array<i64: 0>, strides = array<i64: 1>}> : (tensor<4xf32>) -> tensor<2xf32>
    "stablehlo.return"(%0) : (tensor<2xf32>) -> ()
  }) : () -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @batch_norm_inference(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<0xf32>) {
  // expected-error @below {{expects single-dimensional operands to have compatible shapes.}}
  %0 = "stablehlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg2, %arg2) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<0xf32>, tensor<0xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{expects featureIndex to be smaller than the rank of multi-dimensional operands; got featureIndex 7, and rank 2.}}
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %b) <{epsilon = 0.5 : f32, feature_index = 7 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{expects the size of single-dimensional operands to be compatible with feature count, but the size of single-dimensional operands is 3 and the feature count is 2.}}
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %b) <{epsilon = 0.5 : f32, feature_index = 0 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @bitcast_convert(%a: tensor<complex<f32>>) {
  // expected-error @below {{cannot convert between real and complex types, but got: 'tensor<complex<f32>>' and 'tensor<f64>'}}
  %0 = stablehlo.bitcast_convert %a : (tensor<complex<f32>>) -> tensor<f64>
  return
}

// -----

func.func @bitcast_convert(%arg0: tensor<3xf16>) {
  // expected-error @below {{requires compatible bit widths. Got: 'tensor<3xf16>' and 'tensor<3x4xi8>', but 8 * 4 != 16.}}
  %0 = "stablehlo.bitcast_convert"(%arg0) : (tensor<3xf16>) -> tensor<3x4xi8>
  return
}

// -----

func.func @bitcast_convert(%arg0: tensor<f32>) {
  // expected-error @below {{rank of smaller element type (2) should be 1 more than rank of larger element type (0), but 2 != 0 + 1.}}
  %0 = "stablehlo.bitcast_convert"(%arg0) : (tensor<f32>) -> tensor<3x4xi8>
  return
}

// -----

func.func @bitcast_convert(%arg0: tensor<3xf32>) {
  // expected-error @below {{operand and result shapes must match except for the innermost dimension of the shape with the smaller element type. Got: 'tensor<3xf32>' and 'tensor<0x4xi8>'.}}
  %0 = "stablehlo.bitcast_convert"(%arg0) : (tensor<3xf32>) -> tensor<0x4xi8>
  return
}

// -----

func.func @broadcast(%a: tensor<3xf32>) {
  // expected-error @below {{Broadcast with negative dimension size -1}}
  %0 = stablehlo.broadcast %a, sizes = [-1] : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{result quantization_dimension 0 not same as broadcast_dimensions[0] = 1}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [1] : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{mismatch result scale 1 (2.500000e-01) and operand scale 0 (5.000000e-01)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{mismatch result zero_point 1 (3) and operand zero_point 0 (0)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.5:3}>>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x3xf32>) {
  // expected-error @below {{broadcast_dimensions contains invalid value 7 for result with rank 3}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [2, 7] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x3xf32>) {
  // expected-error @below {{broadcast_dimensions size (1) does not match operand rank (2)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [2] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x3xf32>) {
  // expected-error @below {{size of operand dimension 1 (3) is not equal to 1 or size of result dimension 2 (4)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 2] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<1x3xf32>) {
  // expected-error @below {{broadcast_dimensions should not have duplicates}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 0] : (tensor<1x3xf32>) -> tensor<3x2x4xf32>
  return
}

// -----

func.func @case(%a: tensor<i32>) {
  // expected-error @below {{expect at least one branch}}
  "stablehlo.case"(%a) : (tensor<i32>) -> ()
  return
}

// -----

func.func @case(%a: tensor<i32>) {
  // expected-error @below {{branch 0 must have 0 arguments, but found 2}}
  "stablehlo.case"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<i32>) -> ()
  return
}

// -----

func.func @case(%arg0: tensor<1xi32>, %arg1: tensor<2xf32>) {
  // expected-error @below {{operand should be rank 0 tensor but got rank 1}}
  %0 = "stablehlo.case"(%arg0) ({
    "stablehlo.return"(%arg1) : (tensor<2xf32>) -> ()
  }) : (tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @cbrt(%arg0: tensor<f32>) {
  // expected-error @below {{'stablehlo.tanh' op requires compatible types for all operands and results}}
  %0 = "stablehlo.tanh"(%arg0) : (tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @cholesky(%a: tensor<3xf32>) {
  // expected-error @below {{argument 'a' must have rank >= 2, got shape 3.}}
  %0 = stablehlo.cholesky %a : tensor<3xf32>
  return
}

// -----

func.func @cholesky(%arg0: tensor<3x0xf32>) {
  // expected-error @below {{minor dimensions of 'a' must have equal size, got shape 3, 0.}}
  %0 = "stablehlo.cholesky"(%arg0) <{lower = true}> : (tensor<3x0xf32>) -> tensor<3x0xf32>
  return
}

// -----

func.func @clamp(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<2xf32>) {
  // expected-error @below {{max shape [2] is not scalar and is not compatible to operand shape []}}
  %0 = "stablehlo.clamp"(%arg0, %arg1, %arg2) : (tensor<f32>, tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_broadcast(%a: tensor<2xf32>) {
  // expected-error @below {{replica groups should be a rank 2 tensor,but instead it is of rank 1}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<0> : tensor<1xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_broadcast(%a: tensor<2xf32>) {
  // expected-error @below {{replica id #2 seen more than once}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[2, 2]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_broadcast(%a: tensor<2xf32>) {
  // expected-error @below {{replica_groups values must be positive, but was given -1}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[2, -1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  // expected-error @below {{expect source_target_pairs attribute to be of rank 2, but got rank 1}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<0> : tensor<2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  // expected-error @below {{expect source_target_pairs attribute of shape (N, 2), but got (1, 3)}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<0> : tensor<1x3xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  // expected-error @below {{replica ids in source_target_pairs must be >= 0.}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [1, -1]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  // expected-error @below {{duplicate sources not allowed.}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[1, 1], [1, 2]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @compare(%arg0: tensor<2xi8>, %arg1: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.compare' op requires compatible element types for all operands}}
  %0 = "stablehlo.compare"(%arg0, %arg1) <{compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<2xi8>, tensor<2xf32>) -> tensor<2xi1>
  return
}

// -----

func.func @complex(%a: tensor<f32>, %b: tensor<f64>) {
  // expected-error @below {{'stablehlo.complex' op requires the same element type for all operands}}
  %0 = stablehlo.complex %a, %b : (tensor<f32>, tensor<f64>) -> tensor<complex<f32>>
  return
}

// -----

func.func @complex(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.complex' expected tensor with complex element type}}
  %0 = stablehlo.complex %a, %a : tensor<f32>
  return
}

// -----

func.func @composite() {
  // expected-error @below {{name must be a valid namespaced op name, i.e. it must match the following regular expression: ^[a-zA-Z][a-zA-Z0-9_]*([.][a-zA-Z0-9_$]+)+$ e.g. "my_namespace.my_op"}}
  stablehlo.composite "gelu" {decomposition = @gelu} : () -> ()
  return
}

// -----

func.func @composite() {
  // expected-error @below {{'gelu' does not reference a valid function}}
  stablehlo.composite "nn.gelu" {decomposition = @gelu} : () -> ()
  return
}

// -----

func.func private @gelu(tensor<2xf32>) -> tensor<2xf32>
func.func @composite(%arg0: tensor<f32>) {
  // expected-error @below {{operand at index 0 has type 'tensor<f32>', but decomposition has type 'tensor<2xf32>'}}
  %0 = "stablehlo.composite"(%arg0) <{decomposition = @gelu, name = "nn.gelu", version = 1 : i32}> : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func private @gelu(tensor<2xf32>) -> tensor<2xf32>
func.func @composite(%arg0: tensor<2xf32>) {
  // expected-error @below {{has 0 result(s), but decomposition has 1}}
  "stablehlo.composite"(%arg0) <{decomposition = @gelu, name = "nn.gelu", version = 1 : i32}> : (tensor<2xf32>) -> ()
  return
}

// -----

func.func @concatenate() {
  // expected-error @below {{'stablehlo.concatenate' op expected 1 or more operands, but found 0}}
  %0 = "stablehlo.concatenate"() <{dimension = 0}> : () -> tensor<2xf32>
  return
}

// -----

func.func @concatenate(%a: tensor<?x1xf32>, %b: tensor<2x1xf32>, %c: tensor<3x1xf32>) {
  // expected-error @below {{Mismatched dimension sizes 2 and 3 in dimension 0}}
  %0 = stablehlo.concatenate %a, %b, %c, dim = 1 : (tensor<?x1xf32>, tensor<2x1xf32>, tensor<3x1xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @concatenate(%a: tensor<f32>) {
  // expected-error @below {{rank-0 values cannot be concatenated}}
  %0 = stablehlo.concatenate %a, %a, dim = 0 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @concatenate(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{dimension 2 is out-of-bounds for input rank 2}}
  %0 = stablehlo.concatenate %a, %b, dim = 2 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return
}

// -----

func.func @concatenate(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>) {
  // expected-error @below {{operands (0) and (1) do not match rank}}
  %0 = "stablehlo.concatenate"(%arg0, %arg1) <{dimension = 1 : i64}> : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x7xf32>
  return
}

// -----

func.func @concatenate(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{shapes of operand (0) and (1) are not compatible at non-concat index 1: (2, 3) != (2, 4)}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return
}

// -----

func.func @convert(%arg0: tensor<f32>) {
  // expected-error @below {{'stablehlo.convert' op requires the same shape for all operands and results}}
  %0 = "stablehlo.convert"(%arg0) : (tensor<f32>) -> tensor<2xui4>
  return
}

// -----

func.func @convert(%arg0: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.is_finite' op all non-scalar operands/results must have the same shape and base type}}
  %0 = "stablehlo.is_finite"(%arg0) : (tensor<2xf32>) -> tensor<i1>
  return
}

// -----

func.func @convolution(%a: tensor<1x1xf32>, %b: tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{quantization dimension of rhs should be same with kernel_output_feature_dimension}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x1xf32>, tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<1x1xf32>
  return
}

// -----

func.func @convolution(%a: tensor<1x1x1xf32>) {
  // expected-error @below {{expects convolution arguments to have 2 dimensions. Got: 3}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @convolution(%a: tensor<1x1xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Expected array with 2 elements, got 1 elements instead}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, o]->[b, f], window = {pad = [[1]]}
  return
}

// -----

func.func @convolution(%a: tensor<1x1xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Unexpected keyword strides}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, o]->[b, f], window = {strides = [1]}
  return
}

// -----

func.func @convolution(%a: tensor<1x1xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Unexpected dimension -1}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, -1, f]x[i, o]->[b, f]
  return
}

// -----

func.func @convolution(%a: tensor<1x1xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Unexpected dimension n, expecting b, f}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [n, c]x[i, o]->[b, f]
  return
}

// -----

func.func @convolution(%a: tensor<2x8x4xf32>, %b: tensor<3x2x6xf32>) {
  // expected-error @below {{expects window to have positive window dilation factor for 0-th window dimension, but got 0.}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], rhs_dilate = [0], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @convolution(%a: tensor<2x8x4xf32>, %b: tensor<3x2x6xf32>) {
  // expected-error @below {{expects window-dilation factors to have same dimension-size as size of window dimensions (1), but got: 2.}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], rhs_dilate = [3, 0], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]} : (tensor<2x8x4xf32>, tensor<3x2x6xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @convolution(%arg0: tensor<4x3xf32>, %arg1: tensor<3x6xf32>) {
  // expected-error @below {{expects the same size for input, kernel and output spatial-dimensions, but got 0, 0, and 1 resp.}}
  %0 = "stablehlo.convolution"(%arg0, %arg1) <{batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[f, b, 0]>, feature_group_count = 1 : i64}> : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%arg0: tensor<4x3xi8>, %arg1: tensor<3x6xf32>) {
  // expected-error @below {{expects lhs and rhs to have compatible element type. Got: 'i8' and 'f32'}}
  %0 = "stablehlo.convolution"(%arg0, %arg1) <{batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[f, b]>, feature_group_count = 1 : i64}> : (tensor<4x3xi8>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%a: tensor<4x3xf32>, %b: tensor<3x6xf32>) {
  // expected-error @below {{expects batch_group_count and feature_group_count not to be both greater than 1. Got 2 and 7 resp.}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[f, b], window = {} {batch_group_count = 2 : i64, feature_group_count = 7 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%a: tensor<4x3xf32>, %b: tensor<3x6xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Expected dimensions b not specified}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[f], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%a: tensor<4x3xf32>, %b: tensor<3x6xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Expected spatial dimensions 0 not specified}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[f, b, 1], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%arg0: tensor<4x3xf32>, %arg1: tensor<3xf32>) {
  // expected-error @below {{expects convolution arguments to have same number of dimensions. Got: 'tensor<4x3xf32>' and 'tensor<3xf32>'.}}
  %0 = "stablehlo.convolution"(%arg0, %arg1) <{batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[f, b]>, feature_group_count = 1 : i64}> : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @convolution(%a: tensor<4x3xf32>, %b: tensor<3x6xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Unexpected keyword b}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f, b]x[i, o]->[f, b], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x3xf32>, tensor<3x6xf32>) -> tensor<6x2xf32>
  return
}

// -----

func.func @custom_call(%a: tuple<>) {
  // expected-error @below {{'stablehlo.custom_call' op Tuple types are not fully supported with layout constraints yet}}
  stablehlo.custom_call @kernel(%a) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = []} : (tuple<>) -> ()
  return
}

// -----

func.func @custom_call(%a: !stablehlo.token) {
  // expected-error @below {{'stablehlo.custom_call' op Only tensor types can have non-empty layout: operand #0 of type '!stablehlo.token' has layout dense<0> : tensor<1xindex>}}
  stablehlo.custom_call @kernel(%a) {operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = []} : (!stablehlo.token) -> ()
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op Layout attributes should be specified for either both operands and results or none.}}
  stablehlo.custom_call @kernel() {result_layouts = []} : () -> ()
  return
}

// -----

func.func @custom_call(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.custom_call' op CreateBuffer custom_call shouldn't have any inputs}}
  %0 = stablehlo.custom_call @CreateBuffer(%a) {api_version = 4 : i32} : (tensor<f32>) -> memref<f32>
  return
}

// -----

func.func @custom_call(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.custom_call' op Unpin custom_call should have a memref input}}
  %0 = stablehlo.custom_call @Unpin(%a) {api_version = 4 : i32} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op buffer output [] is not used in output_operand_alias}}
  %0 = stablehlo.custom_call @kernel() : () -> memref<f32>
  return
}

// -----

func.func @custom_call(%a: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.custom_call' op operand_tuple_indices in the output_operand_alias attribute out of bounds}}
  %0 = stablehlo.custom_call @kernel(%a) {api_version = 4 : i32, backend_config = {n = 1}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = [1]>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call(%a: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.custom_call' op incorrect layout dense<1> : tensor<2xindex> for type 'tensor<2x3xf32>', layout must be a permutation of [0, 2)}}
  %0 = stablehlo.custom_call @kernel(%a) {api_version = 4 : i32, backend_config = {n = 1}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call(%arg0: tensor<2x3xi1>) {
  // expected-error @below {{'stablehlo.custom_call' op shapes mismatch in the output_operand_alias attribute: operand part has type 'tensor<2x3xi1>' and output part has type 'tensor<2x3xf32>'}}
  %0 = "stablehlo.custom_call"(%arg0) <{api_version = 4 : i32, backend_config = {n = 1 : i64}, call_target_name = "kernel", operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]}> : (tensor<2x3xi1>) -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call(%a: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.custom_call' op expects operandIndex in the output_operand_alias attribute to be in range [0, 1); got: 2.}}
  %0 = stablehlo.custom_call @kernel(%a) {api_version = 4 : i32, backend_config = {n = 1}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op Number of operands must match the number of operand layouts, 0 != 1}}
  %0 = "stablehlo.custom_call"() <{api_version = 4 : i32, backend_config = {n = 1 : i64}, call_target_name = "kernel", operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]}> : () -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call(%a: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.custom_call' op backend_config for api_version API_VERSION_STATUS_RETURNING must be a string attribute.}}
  %0 = stablehlo.custom_call @kernel(%a) {api_version = 2 : i32, backend_config = {n = 1}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @custom_call(%arg0: tensor<f32>) {
  // expected-error @below {{'stablehlo.custom_call' op Pin custom_call should have compatible input and output types}}
  %0 = "stablehlo.custom_call"(%arg0) <{api_version = 4 : i32, call_target_name = "Pin"}> : (tensor<f32>) -> memref<2xf32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op Pin custom_call should have one input}}
  %0 = "stablehlo.custom_call"() <{api_version = 4 : i32, call_target_name = "Pin"}> : () -> memref<2xf32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op CreateBuffer custom_call should have a memref result}}
  %0 = "stablehlo.custom_call"() <{api_version = 4 : i32, call_target_name = "CreateBuffer"}> : () -> tensor<*xf32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{'stablehlo.custom_call' op CreateBuffer custom_call should have one result}}
  "stablehlo.custom_call"() <{api_version = 4 : i32, call_target_name = "CreateBuffer"}> : () -> ()
  return
}

// -----

func.func @dot(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) {
  // expected-error @below {{inferred shape '[]' is incompatible with return type of operation 'tensor<2xf32>'}}
  %0 = "stablehlo.dot"(%arg0, %arg1) <{precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @dot(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{expects precision config to be empty or have <= 2 elements, got 3}}
  %0 = stablehlo.dot %a, %b, precision = [HIGH, HIGHEST, HIGH] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @dot(%arg0: tensor<2x4xf32>, %arg1: tensor<3xf32>) {
  // expected-error @below {{expected both lhs/rhs ranks to be either 1 or 2}}
  %0 = "stablehlo.dot"(%arg0, %arg1) <{precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<2x4xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @dot(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>) {
  // expected-error @below {{expected both lhs/rhs ranks to be either 1 or 2}}
  %0 = "stablehlo.dot"(%arg0, %arg1) <{precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @dot_general(%a: tensor<1x!quant.uniform<i8:f32, 0.5>>, %b: tensor<1xf32>) {
  // expected-error @below {{rhs should be quantized for quantized operations and is_quantized(lhs)=is_quantized(result) should hold}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<1x!quant.uniform<i8:f32, 0.5>>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<1xf16>, %b: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched rhs quantization expressed type and lhs and result element type}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<1xf16>, tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<1x!quant.uniform<i4:f32, 1.0>>, %b: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched lhs and rhs quantization storage types}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<1x!quant.uniform<i4:f32, 1.0>>, tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @dot_general(%a: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched lhs, rhs and result quantization expressed types}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<1x!quant.uniform<i8:f32, 0.5>>, tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i8:f16, 1.0>>
  return
}

// -----

func.func @dot_general(%a: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{mismatched rhs and result quantization granularity}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [] x [] : (tensor<1x!quant.uniform<i8:f32, 0.5>>, tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>
  return
}

// -----

func.func @dot_general(%a: tensor<1x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @below {{Zero point of rhs should be 0}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<1x!quant.uniform<i8:f32, 0.5:1>>, tensor<1x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @dot_general(%a: tensor<1xf32>, %b: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{Quantization dimension of rhs should not be in the contracting dimension of rhs}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<1xf32>, tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<1xf32>) {
  // expected-error @below {{lhs and rhs should have the same number of contracting dimensions}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [] : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<1xf32>) {
  // expected-error @below {{must specify DEFAULT precision config when algorithm is set.}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], precision = [HIGH, HIGH], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<1xf32>) {
  // expected-error @below {{custom op 'stablehlo.dot_general' lhs component count must be positive}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 0, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @dot_general(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{custom op 'stablehlo.dot_general' dot algorithm not known to be supported on any hardware: {lhs:'bf16', rhs:'bf16', accum:'f32', lhs_components:2, rhs_components:1, primitive_ops:3, imprecise:0}}
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 2, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @dot_general(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{batching dimension sizes must match for lhs/rhs}}
  %0 = stablehlo.dot_general %a, %b, batching_dims = [1] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @dot_general(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{rhs_batching_dimensions value: 3 is out of range: [0, 3)}}
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [3], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @dot_general(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{has duplicated dimension from lhs_batching_dimensions and lhs_contracting_dimensions: 2}}
  %0 = stablehlo.dot_general %a, %b, batching_dims = [2] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim(%a: tensor<2xf32>) {
  %0 = stablehlo.constant dense<3> : tensor<1xi64>
  // expected-error @below {{size of operand dimension 0 (2) is not equal to 1 or value of shape at index 0 (3)}}
  %1 = stablehlo.dynamic_broadcast_in_dim %a, %0, dims = [0] : (tensor<2xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim(%arg0: tensor<1x3xf32>) {
  %0 = "stablehlo.constant"() <{value = dense<[2, 3, 4]> : tensor<3xi64>}> : () -> tensor<3xi64>
  // expected-error @below {{result rank (0) is less than operand rank (2)}}
  %1 = "stablehlo.dynamic_broadcast_in_dim"(%arg0, %0) <{broadcast_dimensions = array<i64: 0, 1>, known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 1>}> : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<f32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim(%a: tensor<1x3xf32>) {
  %0 = stablehlo.constant dense<[2, 3, 4]> : tensor<3xi64>
  // expected-error @below {{hint for expanding dimension 2 does not refer to a valid operand dimension}}
  %1 = stablehlo.dynamic_broadcast_in_dim %a, %0, dims = [0, 1] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 2>} : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<2x?x4xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim(%arg0: tensor<1x3xf32>) {
  %0 = "stablehlo.constant"() <{value = dense<[2, 3, 4]> : tensor<3xi64>}> : () -> tensor<3xi64>
  // expected-error @below {{duplicate expansion hint for at least one operand dimension}}
  %1 = "stablehlo.dynamic_broadcast_in_dim"(%arg0, %0) <{broadcast_dimensions = array<i64: 0, 1>, known_expanding_dimensions = array<i64: 0, 1>, known_nonexpanding_dimensions = array<i64: 1>}> : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<2x?x4xf32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x1xf32>, %b: tensor<1x2xi32>) {
  // expected-error @below {{expects padding to be of shape [0, 2], but got [1, 2]}}
  %0 = "stablehlo.dynamic_conv"(%a, %a, %b) <{batch_group_count = 1, dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[b, f]>, feature_group_count = 1}> : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x2xi32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{expects output dimension-numbers to be unique, got {0, 0, 1}.}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<raw input_feature_dimension = 2, input_spatial_dimensions = [1], kernel_input_feature_dimension = 1, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [0], output_feature_dimension = 0, output_spatial_dimensions = [1]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{expected one of: `input_batch_dimension`, `input_feature_dimension`, `input_spatial_dimensions`, `kernel_input_feature_dimension`, `kernel_output_feature_dimension`, `kernel_spatial_dimensions`, `output_batch_dimension`, `output_feature_dimension`, `output_spatial_dimensions`}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<raw input_feature_dimension = 2, input_spatial_dimensions = [1], kernel_input_feature_dimension = 1, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [0], f32 = 2, output_spatial_dimensions = [1]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<1x8x1xf32>, %b: tensor<3x1x1xf32>, %c: tensor<1x2xi32>) {
  // expected-error @below {{expects input, kernel, and output dimension-numbers to be in-range [0, 3).}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<raw input_feature_dimension = 2, input_spatial_dimensions = [1], kernel_input_feature_dimension = 7, kernel_output_feature_dimension = 2, kernel_spatial_dimensions = [0], output_feature_dimension = 2, output_spatial_dimensions = [1]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @dynamic_conv(%arg0: tensor<1x8x1xf32>, %arg1: tensor<3x1x1xf32>, %arg2: tensor<1x2xi32>) {
  // expected-error @below {{Duplicate entries for spatial dimension 0}}
  %0 = "stablehlo.dynamic_conv"(%arg0, %arg1, %arg2) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f, 0]>, feature_group_count = 1 : i64}> : (tensor<1x8x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return
}

// -----

func.func @dynamic_gather(%a: tensor<5x6xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{Expects each element of offset_dims to be in range [0, implied-result-rank) i.e. [0, 2). got: 2.}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_gather(%a: tensor<5x6xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{offset_dims size (1) plus collapse_slice_dims size (0) plus operand_batching_dims size (0) is not equal to operand rank (2)}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_gather(%a: tensor<5x6xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{start_index_map size (3) is not equal to size of index dimension (0) of start_indices (2)}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0, 1, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_gather(%arg0: tensor<5x6xf32>, %arg1: tensor<2xi32>, %arg2: tensor<3xi32>) {
  // expected-error @below {{slice_sizes size (3) not equal to operand rank (2)}}
  %0 = "stablehlo.dynamic_gather"(%arg0, %arg1, %arg2) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<3xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_gather(%a: tensor<5x6xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{expects offset_dims to be sorted, got: [1, 0]}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 0], start_index_map = [0, 1]>}> : (tensor<5x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_iota() {
  %0 = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  // expected-error @below {{output shape [3, 2] is incompatible with return type of operation 'tensor<2x3xf32>'}}
  %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<2xi64>) -> tensor<2x3xf32>
  return
}

// -----

func.func @dynamic_pad(%a: tensor<2xf32>, %b: tensor<f32>, %c: tensor<2xi32>) {
  // expected-error @below {{padding operands size (2) must match operand rank (1)}}
  %0 = stablehlo.dynamic_pad %a, %b, %c, %c, %c : (tensor<2xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  %0 = stablehlo.constant dense<2> : tensor<1xi32>
  // expected-error @below {{expected output dimension at index 0 to equal 11, but got 7}}
  %1 = stablehlo.dynamic_pad %a, %b, %0, %0, %0 : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>
  return
}

// -----

func.func @dynamic_pad(%arg0: tensor<3xf32>, %arg1: tensor<i1>) {
  %0 = "stablehlo.constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'stablehlo.dynamic_pad' op failed to verify that all of {operand, padding_value, result} have same element type}}
  %1 = "stablehlo.dynamic_pad"(%arg0, %arg1, %0, %0, %0) : (tensor<3xf32>, tensor<i1>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>
  return
}

// -----

func.func @dynamic_pad(%arg0: tensor<3xf32>, %arg1: tensor<f32>) {
  %0 = "stablehlo.constant"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{'stablehlo.dynamic_pad' op failed to verify that all of {operand, result} have same rank}}
  %1 = "stablehlo.dynamic_pad"(%arg0, %arg1, %0, %0, %0) : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x7xf32>
  return
}

// -----

func.func @dynamic_pad(%arg0: tensor<3xf32>, %arg1: tensor<f32>) {
  %0 = "stablehlo.constant"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{interior_padding must be non-negative, but got -1}}
  %1 = "stablehlo.dynamic_pad"(%arg0, %arg1, %0, %0, %0) : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>
  return
}

// -----

func.func @dynamic_reshape(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{result should have a rank equal to the number of elements in output_shape}}
  %0 = stablehlo.dynamic_reshape %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_reshape(%arg0: tensor<6xi1>) {
  %0 = "stablehlo.constant"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-error @below {{expects operand and result to have compatible element type. Got: 'tensor<6xi1>' and 'tensor<?x3xf32>'}}
  %1 = "stablehlo.dynamic_reshape"(%arg0, %0) : (tensor<6xi1>, tensor<2xi32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @dynamic_reshape(%a: tensor<6xf32>) {
  %0 = stablehlo.constant dense<[200, 3]> : tensor<2xi32>
  // expected-error @below {{output_shape is incompatible with input type of operation: input has 6 elements, but output_shape has 600}}
  %1 = stablehlo.dynamic_reshape %a, %0 : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @dynamic_slice(%a: tensor<4x8xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @below {{has mismatched number of slice sizes (1) and number of start indices (2)}}
  %0 = stablehlo.dynamic_slice %a, %b, %c, sizes = [2] : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @dynamic_slice(%a: tensor<4x8xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @below {{has slice size 9 greater than dimension size 8 in dimension 1 of operand}}
  %0 = stablehlo.dynamic_slice %a, %b, %c, sizes = [2, 9] : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @dynamic_slice(%arg0: tensor<4x8xf32>, %arg1: tensor<i8>, %arg2: tensor<i32>) {
  // expected-error @below {{start indices must have same element type}}
  %0 = "stablehlo.dynamic_slice"(%arg0, %arg1, %arg2) <{slice_sizes = array<i64: 2, 8>}> : (tensor<4x8xf32>, tensor<i8>, tensor<i32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @dynamic_slice(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) {
  // expected-error @below {{has mismatched number of start indices (2) and the rank of operand (1)}}
  %0 = "stablehlo.dynamic_slice"(%arg0, %arg1, %arg2) <{slice_sizes = array<i64: 2, 8>}> : (tensor<4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @dynamic_slice(%arg0: tensor<i1>) {
  // expected-error @below {{'stablehlo.dynamic_slice' op failed to verify that all of {operand, result} have same element type}}
  %0 = "stablehlo.dynamic_slice"(%arg0) <{slice_sizes = array<i64>}> : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @dynamic_slice(%arg0: tensor<4x8xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) {
  // expected-error @below {{has negative size index to dynamic slice: -1}}
  %0 = "stablehlo.dynamic_slice"(%arg0, %arg1, %arg2) <{slice_sizes = array<i64: 2, -1>}> : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<2x8xf32>
  return
}

// -----

func.func @dynamic_update_slice(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>) {
  // expected-error @below {{update rank does not match operand rank: 0 vs 1.}}
  %0 = "stablehlo.dynamic_update_slice"(%arg0, %arg1, %arg2) : (tensor<4xf32>, tensor<f32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @dynamic_update_slice(%arg0: tensor<4xi1>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) {
  // expected-error @below {{'stablehlo.dynamic_update_slice' op failed to verify that all of {operand, update, result} have same element type}}
  %0 = "stablehlo.dynamic_update_slice"(%arg0, %arg1, %arg2) : (tensor<4xi1>, tensor<2xf32>, tensor<i32>) -> tensor<4xi1>
  return
}

// -----

func.func @dynamic_update_slice(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) {
  // expected-error @below {{expects number of start_indices to match operand rank: 0 vs 1.}}
  %0 = "stablehlo.dynamic_update_slice"(%arg0, %arg1) : (tensor<4xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @dynamic_update_slice(%arg0: tensor<4xf32>, %arg1: tensor<5xf32>, %arg2: tensor<i32>) {
  // expected-error @below {{expects size at dimension 0 of update to be in range [0, 4]. Got: 5.}}
  %0 = "stablehlo.dynamic_update_slice"(%arg0, %arg1, %arg2) : (tensor<4xf32>, tensor<5xf32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @exponential(%a: tensor<2xf32>) {
  // expected-error @below {{Negative tolerance}}
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 1.0, ulps = -1, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
  return
}

// -----

// expected-error @below {{future element type must be a ranked tensor, but got 'f32'}}
func.func @f(%a: !stablehlo.future<f32>) {
  
  return
}

// -----

func.func @fft(%a: tensor<8xf16>) {
  // expected-error @below {{RFFT requires f32 or f64 input type, but is given 'f16'.}}
  %0 = stablehlo.fft %a, type = RFFT, length = [8] : (tensor<8xf16>) -> tensor<5xcomplex<f32>>
  return
}

// -----

func.func @fft(%a: tensor<3x8xf32>) {
  // expected-error @below {{RFFT requires innermost dimensions to be compatible with fft_length. Got: 3, 8 but wanted 3.}}
  %0 = stablehlo.fft %a, type = RFFT, length = [3] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>
  return
}

// -----

func.func @fft(%a: tensor<3x8xf32>) {
  // expected-error @below {{rank must be between 1 and 3, but got 0.}}
  %0 = stablehlo.fft %a, type = RFFT, length = [] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>
  return
}

// -----

func.func @fft(%a: tensor<3x5xcomplex<f32>>) {
  // expected-error @below {{IRFFT requires non-final dimensions to be compatible with fft_length. Got: 3, 5 but wanted 0, 8, and 3 != 0.}}
  %0 = stablehlo.fft %a, type = IRFFT, length = [0, 8] : (tensor<3x5xcomplex<f32>>) -> tensor<3x8xf32>
  return
}

// -----

func.func @fft(%a: tensor<3x5xcomplex<f32>>) {
  // expected-error @below {{IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. Got: 5 but fft_length is 3.}}
  %0 = stablehlo.fft %a, type = IRFFT, length = [3] : (tensor<3x5xcomplex<f32>>) -> tensor<3x8xf32>
  return
}

// -----

func.func @fft(%a: tensor<3x5xcomplex<f32>>) {
  // expected-error @below {{operand rank must not be less than fft rank of 3 for operand of type 'tensor<3x5xcomplex<f32>>'.}}
  %0 = stablehlo.fft %a, type = IRFFT, length = [3, 8, 3] : (tensor<3x5xcomplex<f32>>) -> tensor<3x8xf32>
  return
}

// -----

func.func @fft(%arg0: tensor<3x5xf32>) {
  // expected-error @below {{FFT/IFFT/IRFFT take a complex tensor as input, but is given 'tensor<3x5xf32>'.}}
  %0 = "stablehlo.fft"(%arg0) <{fft_length = array<i64: 3, 8>, fft_type = #stablehlo<fft_type IRFFT>}> : (tensor<3x5xf32>) -> tensor<3x8xf32>
  return
}

// -----

func.func @gather(%arg0: tensor<2x5x6xf32>, %arg1: tensor<i32>) {
  // expected-error @below {{Expects index_vector_dim to be in range [0, rank-of('start_indices')] i.e. [0, 0]. got: 2.}}
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x5x6xf32>, tensor<i32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>) {
  // expected-error @below {{Expects that for each dim in collapsed_slice_dims, slice_sizes[dim] should be <= 1, but got 2}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 2, 4>}> : (tensor<2x5x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @gather(%arg0: tensor<2x0x6xf32>, %arg1: tensor<2x3x1xi32>) {
  // expected-error @below {{slice size (1) is out of bounds for operand dimension (0) at index 1}}
  %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x0x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>) {
  // expected-error @below {{operand_batching_dims and start_indices_batching_dims should have the same size}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0, 1], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x5x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>) {
  // expected-error @below {{expects start_indices_batching_dims not to include index_vector_dim 2}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [2], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 4>}> : (tensor<2x5x6xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @get_dimension_size(%a: tensor<?xf32>) {
  // expected-error @below {{requires dimension attribute in range [0, 1); found (3)}}
  %0 = stablehlo.get_dimension_size %a, dim = 3 : (tensor<?xf32>) -> tensor<i32>
  return
}

// -----

func.func @get_tuple_element(%a: tuple<tensor<f32>, tensor<i1>>) {
  // expected-error @below {{index 2 is out of bounds of operand with size 2}}
  %0 = stablehlo.get_tuple_element %a[2] : (tuple<tensor<f32>, tensor<i1>>) -> tensor<i1>
  return
}

// -----

func.func @if(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
  // expected-error @below {{branch 0 and branch 1 have mismatched return types: 'tensor<2xf32>' vs }}
  %0 = "stablehlo.if"(%arg0) ({
    "stablehlo.return"(%arg1) : (tensor<2xf32>) -> ()
  }, {
    "stablehlo.return"() : () -> ()
  }) : (tensor<i1>) -> tensor<?xf32>
  return
}

// -----

func.func @infeed(%a: !stablehlo.token) {
  // expected-error @below {{layout-attribute size must be 0 (which is the number of op-results - 1 (for token result)), but got 1}}
  %0 = "stablehlo.infeed"(%a) <{layout = [[0]]}> : (!stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @infeed(%a: !stablehlo.token) {
  // expected-error @below {{result is expected to be at least of size 1, but got 0}}
  "stablehlo.infeed"(%a) : (!stablehlo.token) -> ()
  return
}

// -----

func.func @infeed(%a: !stablehlo.token) {
  // expected-error @below {{layout-attribute expected to have elements of type array, but got 0 : i64}}
  %0:2 = "stablehlo.infeed"(%a) <{layout = [0]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}

// -----

func.func @infeed(%a: !stablehlo.token) {
  // expected-error @below {{layout-attribute's leaf elements are expected to be of type integer, but got "0"}}
  %0:2 = "stablehlo.infeed"(%a) <{layout = [["0"]]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}

// -----

func.func @infeed(%arg0: !stablehlo.token) {
  // expected-error @below {{last element of result types is expected to be of token type, but got 'tensor<f32>'}}
  %0:2 = "stablehlo.infeed"(%arg0) <{infeed_config = "", layout = [[0]]}> : (!stablehlo.token) -> (tensor<2xf32>, tensor<f32>)
  return
}

// -----

func.func @infeed(%arg0: !stablehlo.token) {
  // expected-error @below {{all elements of result types, except the last element, are expected to be of tensor type, but got '!stablehlo.token'}}
  %0:3 = "stablehlo.infeed"(%arg0) <{infeed_config = "", layout = [[0]]}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token, !stablehlo.token)
  return
}

// -----

func.func @iota() {
  // expected-error @below {{iota dimension cannot go beyond the output rank.}}
  %0 = stablehlo.iota dim = 3 : tensor<2x3xi32>
  return
}

// -----

func.func @iota() {
  // expected-error @below {{does not support scalars.}}
  %0 = "stablehlo.iota"() <{iota_dimension = 1 : i64}> : () -> tensor<i32>
  return
}

// -----

func.func @map(%a: tensor<2xf32>) {
  // expected-error @below {{computation arguments must be 0-rank tensor, but got: arg #0 of type 'tensor<2xf32>'}}
  %0 = "stablehlo.map"(%a, %a) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<2xf32>, %y: tensor<2xf32>):
    %z = stablehlo.add %x, %y : tensor<2xf32>
    stablehlo.return %z : tensor<2xf32>
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @map() {
  %0 = "stablehlo.constant"() <{value = dense<0> : tensor<2xi8>}> : () -> tensor<2xi8>
  // expected-error @below {{computation must return 0-rank tensor, but got: 'tensor<2xi8>'}}
  %1 = "stablehlo.map"(%0) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<i8>):
    stablehlo.return %0 : tensor<2xi8>
  }) : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @map(%a: tensor<2xi8>) {
  // expected-error @below {{computation must return single output, but got: 0}}
  %1 = "stablehlo.map"(%a) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<i8>):
    stablehlo.return
  }) : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @map(%arg0: tensor<2xf32>) {
  // expected-error @below {{expects number of operands to match the arity of map computation, but got: 1 and 2}}
  %0 = "stablehlo.map"(%arg0) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @map(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{requires monotonically increasing dimension numbers, but got: 1}}
  %0 = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @map(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @below {{element type of operands and computation arguments must match, but got: 'f32' and 'i8'}}
  %0 = "stablehlo.map"(%arg0, %arg1) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg2: tensor<i8>, %arg3: tensor<i8>):
    %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<i8>, tensor<i8>) -> tensor<i8>
    "stablehlo.return"(%1) : (tensor<i8>) -> ()
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @map(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{applied to a subset of dimensions currently not supported: operand dimensions = 1, requested map dimensions size = 0}}
  %0 = "stablehlo.map"(%a, %b) <{dimensions = array<i64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @optimization_barrier(%arg0: tensor<f32>, %arg1: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.optimization_barrier' op requires the same number of operands and results}}
  %0 = "stablehlo.optimization_barrier"(%arg0, %arg1) : (tensor<f32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @optimization_barrier(%arg0: tensor<i1>, %arg1: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.optimization_barrier' op requires the same type for operand and result at index 0}}
  %0:2 = "stablehlo.optimization_barrier"(%arg0, %arg1) : (tensor<i1>, tensor<2xi32>) -> (tensor<f32>, tensor<2xi32>)
  return
}

// -----

func.func @pad(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @below {{Padding result in negative size for dimension 0}}
  %0 = stablehlo.pad %a, %b, low = [-2], high = [-1], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @pad(%a: tensor<4x5xf32>, %b: tensor<f32>) {
  // expected-error @below {{'stablehlo.pad' op failed to verify that all of {edge_padding_low, edge_padding_high, interior_padding} have same size}}
  %0 = stablehlo.pad %a, %b, low = [1, -1], high = [0, 2], interior = [2] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x14xf32>
  return
}

// -----

func.func @pad(%arg0: tensor<4x5xf32>, %arg1: tensor<f32>) {
  // expected-error @below {{Interior padding cannot be negative: -1}}
  %0 = "stablehlo.pad"(%arg0, %arg1) <{edge_padding_high = array<i64: 0, 2>, edge_padding_low = array<i64: 1, -1>, interior_padding = array<i64: 0, -1>}> : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x14xf32>
  return
}

// -----

func.func @pad(%arg0: tensor<4xf32>, %arg1: tensor<f32>) {
  // expected-error @below {{edge_padding_low length (2) must match operand rank (1)}}
  %0 = "stablehlo.pad"(%arg0, %arg1) <{edge_padding_high = array<i64: 0, 2>, edge_padding_low = array<i64: 1, -1>, interior_padding = array<i64: 0, 2>}> : (tensor<4xf32>, tensor<f32>) -> tensor<5x14xf32>
  return
}

// -----

func.func @real_dynamic_slice(%arg0: tensor<?xf32>, %arg1: tensor<1xi8>, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>) {
  // expected-error @below {{'stablehlo.real_dynamic_slice' op failed to verify that all of {start_indices, limit_indices, strides} have same type}}
  %0 = "stablehlo.real_dynamic_slice"(%arg0, %arg1, %arg2, %arg3) : (tensor<?xf32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @real_dynamic_slice(%arg0: tensor<?xf32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi32>, %arg3: tensor<?xi32>) {
  // expected-error @below {{has mismatched number of operand rank (1) and start_indices size (-9223372036854775808)}}
  %0 = "stablehlo.real_dynamic_slice"(%arg0, %arg1, %arg2, %arg3) : (tensor<?xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @recv(%a: !stablehlo.token) {
  // expected-error @below {{channel_type should be DEVICE_TO_DEVICE when is_host_transfer is false}}
  %0:2 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<type = 0, handle = 1>}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}

// -----

func.func @reduce(%a: tensor<2x3xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{The shape of reduction-region's argument at index 1 is not compatible with that of reduce-op's input-parameter at index 0}}
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<4xf32>, %y: tensor<4xf32>):
    %z = stablehlo.add %x, %y : tensor<4xf32>
    stablehlo.return %z : tensor<4xf32>
  }) : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @reduce(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.reduce' expected the inner-op to be a commutative binary-op from the stablehlo dialect, with zero region, producing single result}}
  %0 = stablehlo.reduce(%a init: %a) applies stablehlo.subtract across dimensions = [] : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @reduce() {
  // expected-error @below {{custom op 'stablehlo.reduce' input types missing in reduce-op function type}}
  stablehlo.reduce applies stablehlo.add across dimensions = [] : () -> ()
  return
}

// -----

func.func @reduce(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @below {{Out-of-bounds dimension 2, expected to be in range [0, 2)}}
  %0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce(%arg0: tensor<2x3xf32>, %arg1: tensor<i8>) {
  // expected-error @below {{The element-type of reduction-region's argument at index 1 is expected to be promotable from 'f32', but got 'i8'}}
  %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1>}> ({
  ^bb0(%arg2: tensor<i8>, %arg3: tensor<i8>):
    %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<i8>, tensor<i8>) -> tensor<i8>
    "stablehlo.return"(%1) : (tensor<i8>) -> ()
  }) : (tensor<2x3xf32>, tensor<i8>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>) {
  // expected-error @below {{Duplicate reduction dimension: 1}}
  %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1, 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce(%arg0: tensor<2x3xf32>, %arg1: tensor<1xf32>) {
  // expected-error @below {{The shape of reduction-region's result type at index 0 differs from the op's corresponding init-value type: 'tensor<f32>' vs 'tensor<1xf32>'}}
  %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 1>}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
    %1 = "stablehlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce(%arg0: tensor<3xf32>, %arg1: tensor<3xi32>, %arg2: tensor<f32>, %arg3: tensor<i32>) {
  // expected-error @below {{Reduction-region here must produce tensor-typed result(s), but produces 'f32' instead}}
  %0:2 = "stablehlo.reduce"(%arg0, %arg1, %arg2, %arg3) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg4: f32, %arg5: tensor<i32>, %arg6: tensor<f32>, %arg7: tensor<i32>):
    "stablehlo.return"(%arg4, %arg7) : (f32, tensor<i32>) -> ()
  }) : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @reduce(%arg0: tensor<3xf32>, %arg1: tensor<3xi32>, %arg2: tensor<2xf32>, %arg3: tensor<i32>) {
  // expected-error @below {{The rank of reduction-region's argument at index 2 is expected to be <= 0, got 1}}
  %0:2 = "stablehlo.reduce"(%arg0, %arg1, %arg2, %arg3) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg4: tensor<2xf32>, %arg5: tensor<i32>, %arg6: tensor<2xf32>, %arg7: tensor<i32>):
    "stablehlo.return"(%arg4, %arg7) : (tensor<2xf32>, tensor<i32>) -> ()
  }) : (tensor<3xf32>, tensor<3xi32>, tensor<2xf32>, tensor<i32>) -> (tensor<2xf32>, tensor<i32>)
  return
}

// -----

func.func @reduce(%arg0: tensor<3xf32>, %arg1: tensor<4xi32>, %arg2: tensor<f32>, %arg3: tensor<i32>) {
  // expected-error @below {{expects all inputs to have compatible shapes. Shape at input-index 1 is not compatible with shape at input-index 0}}
  %0:2 = "stablehlo.reduce"(%arg0, %arg1, %arg2, %arg3) <{dimensions = array<i64: 0>}> ({
  ^bb0(%arg4: tensor<f32>, %arg5: tensor<i32>, %arg6: tensor<f32>, %arg7: tensor<i32>):
    "stablehlo.return"(%arg4, %arg7) : (tensor<f32>, tensor<i32>) -> ()
  }) : (tensor<3xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @reduce_precision(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.reduce_precision' unable to parse mantissa '3000000000'}}
  %0 = stablehlo.reduce_precision %a, format = e5m3000000000 : tensor<f32>
  return
}

// -----

func.func @reduce_precision(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.reduce_precision' expected exponent mantissa in format e#m#, saw x}}
  %0 = stablehlo.reduce_precision %a, format = x : tensor<2xf32>
  return
}

// -----

func.func @reduce_scatter(%a: tensor<2xf32>) {
  // expected-error @below {{scatter dim should be less than operand/result rank}}
  %0 = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<0> : tensor<1x1xi64>, scatter_dimension = 1}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_scatter(%a: tensor<f32>) {
  // expected-error @below {{The reduction-region expected to have a terminator}}
  %0 = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<0> : tensor<1x1xi64>, scatter_dimension = 0}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @reduce_scatter(%arg0: tensor<4x3xf32>) {
  // expected-error @below {{result element-type is expected to be 'f32', but got 'i8'}}
  %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<4x3xf32>) -> tensor<2x3xi8>
  return
}

// -----

func.func @reduce_scatter(%a: tensor<4x3xf32>) {
  // expected-error @below {{non scatter dimensions should be same for operand (4) and result (2)}}
  %0 = "stablehlo.reduce_scatter"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 1 : i64, use_global_device_ids}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_scatter(%arg0: tensor<0x3xf32>) {
  // expected-error @below {{operand dimension size at scatter_dimension cannot be zero}}
  %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<0x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_scatter(%arg0: tensor<4x3xf32>) {
  // expected-error @below {{channel_id must be positive when useGlobalDeviceIds is set but got: 0}}
  %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 0, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_scatter(%arg0: tensor<3xf32>) {
  // expected-error @below {{operand and result should have same rank}}
  %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_scatter(%arg0: tensor<3x3xf32>) {
  // expected-error @below {{operand scatter dimension has size 3, expected to be a multiple of result scatter dimension size 2}}
  %0 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
  ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
    %1 = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<3x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reduce_window(%a: tensor<4xf32>, %b: tensor<f32>) {
  // expected-error @below {{expects the shape of padding-attribute to be {N, 2}, but got {2}.}}
  %0 = "stablehlo.reduce_window"(%a, %b) <{padding = dense<0> : tensor<2xi64>, window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @reduce_window() {
  // expected-error @below {{requires at least 1 input value}}
  "stablehlo.reduce_window"() <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : () -> ()
  return
}

// -----

func.func @reduce_window(%a: tensor<4x6xf32>, %b: tensor<f32>) {
  // expected-error @below {{expects window-dimensions size == input rank, but got window-dimensions size: 3 and input: 'tensor<4x6xf32>' with rank = 2.}}
  %0 = "stablehlo.reduce_window"(%a, %b) <{base_dilations = array<i64: 2, 1>, padding = dense<[[1, 0], [0, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 2>, window_dimensions = array<i64: 2, 3, 1>, window_strides = array<i64: 2, 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.maximum %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @reshape(%a: tensor<1x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{expect same quantization scale and zero_point but got 'tensor<1x!quant.uniform<i8:f32, 5.000000e-01>>' vs 'tensor<!quant.uniform<i8:f32, 2.500000e-01>>'}}
  %0 = stablehlo.reshape %a : (tensor<1x!quant.uniform<i8:f32, 0.5>>) -> tensor<!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @reshape(%a: tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.5}>>) {
  // expected-error @below {{expect same quantization dimension size for operand and result but got 'tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01,5.000000e-01}>>' and 'tensor<1x2x!quant.uniform<i8:f32:0, {5.000000e-01}>>'}}
  %0 = stablehlo.reshape %a : (tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.5}>>) -> tensor<1x2x!quant.uniform<i8:f32:0, {0.5}>>
  return
}

// -----

func.func @reshape(%a: tensor<1x2x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{product of dimensions before quantization dimension must match between operand and result for 'tensor<1x2x!quant.uniform<i8:f32:0, {5.000000e-01}>>' and 'tensor<2x1x!quant.uniform<i8:f32:1, {5.000000e-01}>>'}}
  %0 = stablehlo.reshape %a : (tensor<1x2x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<2x1x!quant.uniform<i8:f32:1, {0.5}>>
  return
}

// -----

func.func @reshape(%arg0: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.reshape' op requires compatible element types for all operands and results}}
  %0 = "stablehlo.reshape"(%arg0) : (tensor<2x3xf32>) -> tensor<6xf16>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  // expected-error @below {{number of output elements (1) doesn't match expected number of elements (6)}}
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<f32>
  return
}

// -----

func.func @reverse(%a: tensor<2xf32>) {
  // expected-error @below {{all dimensions should be non-negative. Got dimension: -1.}}
  %0 = stablehlo.reverse %a, dims = [-1] : tensor<2xf32>
  return
}

// -----

func.func @reverse(%arg0: tensor<2x3xi8>) {
  // expected-error @below {{'stablehlo.reverse' op requires the same element type for all operands and results}}
  %0 = "stablehlo.reverse"(%arg0) <{dimensions = array<i64: 0, 1>}> : (tensor<2x3xi8>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reverse(%a: tensor<2x3xf32>) {
  // expected-error @below {{all dimensions should be between [0, 2). Got dimension: 3.}}
  %0 = stablehlo.reverse %a, dims = [3, 1] : tensor<2x3xf32>
  return
}

// -----

func.func @reverse(%a: tensor<2x3xf32>) {
  // expected-error @below {{dimensions should be unique. Got: 1, 1}}
  %0 = stablehlo.reverse %a, dims = [1, 1] : tensor<2x3xf32>
  return
}

// -----

func.func @rng(%a: tensor<i32>, %b: tensor<1xi64>) {
  // expected-error @below {{mu and sigma must be floats}}
  %0 = stablehlo.rng %a, %a, %b, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<2xi32>
  return
}

// -----

func.func @rng(%arg0: tensor<i1>, %arg1: tensor<i1>, %arg2: tensor<2xi64>) {
  // expected-error @below {{'stablehlo.rng' op failed to verify that all of {a, b, result} have same element type}}
  %0 = "stablehlo.rng"(%arg0, %arg1, %arg2) <{rng_distribution = #stablehlo<rng_distribution NORMAL>}> : (tensor<i1>, tensor<i1>, tensor<2xi64>) -> tensor<2x3xf32>
  return
}

// -----

func.func @rng_bit_generator(%arg0: tensor<2xui64>) {
  // expected-error @below {{output state shape must be compatible with initial state shape. Got: 'tensor<2xui64>' and 'tensor<3xui64>'}}
  %0:2 = "stablehlo.rng_bit_generator"(%arg0) <{rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>}> : (tensor<2xui64>) -> (tensor<3xui64>, tensor<4xui32>)
  return
}

// -----

func.func @scatter(%a: tensor<i32>) {
  // expected-error @below {{Reduction-region must take 0 parameters, but takes 2 parameter(s)}}
  "stablehlo.scatter"(%a) <{scatter_dimension_numbers = #stablehlo.scatter<>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<i32>) -> ()
  return
}

// -----

func.func @scatter(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<3xf32>) {
  // expected-error @below {{expects bounds of the window dimensions of updates to not exceed the bounds of the corresponding dimensions of operand. For dimension 0, updates bound is 3, operand bound is 2.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0]>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>, tensor<1xi32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<3xf32>) {
  // expected-error @below {{Not all inputs have compatible shapes.}}
  %0 = "stablehlo.scatter"(%a, %c, %b, %c, %c) <{scatter_dimension_numbers = #stablehlo.scatter<>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>, tensor<3xf32>, tensor<1xi32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>, %c: tensor<2x3x4xf32>) {
  // expected-error @below {{Expects rank-of operand to match size-of('update_window_dims') + size-of('inserted_window_dims') + size-of('input_batching_dims') i.e. 2 but got 3.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @scatter(%arg0: tensor<2x5x6xf32>, %arg1: tensor<2x3x1xi32>, %arg2: tensor<2x3x4xf32>) {
  // expected-error @below {{expects updates tensor must be}}
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %1 = "stablehlo.add"(%arg3, %arg4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>, %c: tensor<2x3x4xf32>) {
  // expected-error @below {{Scatter op has 1 elements in scatter_dims_to_operand_dims and the bound of dimension index_vector_dim=1 of scatter_indices is 3. These two numbers must be equal.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @scatter(%arg0: tensor<2x5x6xf32>, %arg1: tensor<0x3x1xi32>, %arg2: tensor<2x3x4xf32>) {
  // expected-error @below {{input_batching_dims[0] and scatter_indices_batching_dims[0] must have compatible sizes, but got 2 and 0.}}
  %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
    %1 = "stablehlo.add"(%arg3, %arg4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%1) : (tensor<f32>) -> ()
  }) : (tensor<2x5x6xf32>, tensor<0x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2x5x6xf32>, %b: tensor<2x3x1xi32>, %c: tensor<2x3x4xf32>) {
  // expected-error @below {{expects bounds of the scatter dimensions of updates to be same as the bounds of the corresponding dimensions of scatter indices. For scatter dimension 2, updates bound is 4 , scatter_indices bound is 3.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2x5x6xf32>, tensor<2x3x1xi32>, tensor<2x3x4xf32>) -> tensor<2x5x6xf32>
  return
}

// -----

func.func @select(%a: tensor<?xf32, #stablehlo.bounds<2>>, %b: tensor<3xf32>, %c: tensor<i1>) {
  // expected-error @below {{Mismatched dimension size 3 and bound 2 in dimension 0}}
  %0 = stablehlo.select %c, %a, %b : (tensor<i1>, tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @select(%arg0: tensor<2xi1>, %arg1: tensor<2xf32>, %arg2: tensor<f32>) {
  // expected-error @below {{requires compatible types for non-predicate operands}}
  %0 = "stablehlo.select"(%arg0, %arg1, %arg2) : (tensor<2xi1>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @select(%arg0: tensor<2xi1>, %arg1: tensor<f32>, %arg2: tensor<f32>) {
  // expected-error @below {{requires the same shape for all operands}}
  %0 = "stablehlo.select"(%arg0, %arg1, %arg2) : (tensor<2xi1>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @select(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.select' expected functional type or list of two types}}
  %0 = stablehlo.select %a, %b, %c : f32<2xi1>, tensor<2xf32>
  return
}

// -----

func.func @select_and_scatter(%a: tensor<f32>) {
  // expected-error @below {{expects the return-type of select-region to be tensor<i1>, but got: 'tensor<f32>'}}
  %0 = "stablehlo.select_and_scatter"(%a, %a, %a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @select_and_scatter(%arg0: tensor<4xi8>, %arg1: tensor<2xi1>, %arg2: tensor<i1>) {
  // expected-error @below {{expects the type of select-region's parameter at index 0 to be 'tensor<i8>', but got 'tensor<i1>'}}
  %0 = "stablehlo.select_and_scatter"(%arg0, %arg1, %arg2) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%arg5: tensor<i1>, %arg6: tensor<i1>):
    %2 = "stablehlo.and"(%arg5, %arg6) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%2) : (tensor<i1>) -> ()
  }, {
  ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
    %1 = "stablehlo.or"(%arg3, %arg4) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<4xi8>, tensor<2xi1>, tensor<i1>) -> tensor<4xi8>
  return
}

// -----

func.func @select_and_scatter(%a: tensor<4xi1>, %b: tensor<2xi1>, %c: tensor<i1>) {
  // expected-error @below {{expects source-type to be 'tensor<3xi1>', but got'tensor<2xi1>'}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>, window_strides = array<i64>}> ({
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.and %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }, {
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.or %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4xi1>, tensor<2xi1>, tensor<i1>) -> tensor<4xi1>
  return
}

// -----

func.func @select_and_scatter(%arg0: tensor<4xi1>, %arg1: tensor<2xi1>, %arg2: tensor<i1>) {
  // expected-error @below {{expects select-region to return single value, but got: 2}}
  %0 = "stablehlo.select_and_scatter"(%arg0, %arg1, %arg2) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%arg5: tensor<i1>, %arg6: tensor<i1>):
    %2 = "stablehlo.and"(%arg5, %arg6) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%2, %2) : (tensor<i1>, tensor<i1>) -> ()
  }, {
  ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
    %1 = "stablehlo.or"(%arg3, %arg4) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<4xi1>, tensor<2xi1>, tensor<i1>) -> tensor<4xi1>
  return
}

// -----

func.func @select_and_scatter(%arg0: tensor<4xi1>, %arg1: tensor<2xi1>, %arg2: tensor<i1>) {
  // expected-error @below {{expects the select-region to take 2 parameters, but takes 3}}
  %0 = "stablehlo.select_and_scatter"(%arg0, %arg1, %arg2) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%arg5: tensor<i1>, %arg6: tensor<i1>, %arg7: tensor<i1>):
    %2 = "stablehlo.and"(%arg5, %arg6) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%2) : (tensor<i1>) -> ()
  }, {
  ^bb0(%arg3: tensor<i1>, %arg4: tensor<i1>):
    %1 = "stablehlo.or"(%arg3, %arg4) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<4xi1>, tensor<2xi1>, tensor<i1>) -> tensor<4xi1>
  return
}

// -----

func.func @set_dimension_size(%arg0: tensor<4xf32>, %arg1: tensor<1xi32>) {
  // expected-error @below {{size operand should be of rank-0}}
  %0 = "stablehlo.set_dimension_size"(%arg0, %arg1) <{dimension = 0 : i64}> : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  return
}

// -----

func.func @slice(%a: tensor<4x8xf32>) {
  // expected-error @below {{the number of elements in start_indices (1) does not match the rank of the operand (2)}}
  %0 = stablehlo.slice %a [1:3] : (tensor<4x8xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @slice(%a: tensor<4x8xf32>) {
  // expected-error @below {{limit index 7 is larger than dimension size 4 in dimension 0}}
  %0 = stablehlo.slice %a [1:7, 0:7:2] : (tensor<4x8xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @slice(%arg0: tensor<4x8xf32>) {
  // expected-error @below {{'stablehlo.slice' op failed to verify that all of {start_indices, limit_indices, strides} have same size}}
  %0 = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 3, 7>, start_indices = array<i64: 1, 0, 1>, strides = array<i64: 1, 2>}> : (tensor<4x8xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @sort(%a: tensor<2xf32>) {
  // expected-error @below {{comparator must return tensor<i1> but got 'tensor<f32>'}}
  %0 = "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @sort(%a: tensor<2x3xi1>) {
  // expected-error @below {{dimension attribute value must be in range [-2, 2), but found 3}}
  %0 = "stablehlo.sort"(%a) <{dimension = 3 : i64, is_stable = true}> ({
  ^bb0(%x: tensor<i1>, %y: tensor<i1>):
    %z = stablehlo.and %x, %y : tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

// -----

func.func @sort(%arg0: tensor<2x3xi8>) {
  // expected-error @below {{comparator block argument #0 should be of type 'tensor<i8>' but got 'tensor<i1>'}}
  %0 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
    %1 = "stablehlo.and"(%arg1, %arg2) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @sort(%arg0: tensor<2x3xi1>) {
  // expected-error @below {{comparator block should have 4 arguments}}
  %0 = "stablehlo.sort"(%arg0, %arg0) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
    %1 = "stablehlo.and"(%arg1, %arg2) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1) : (tensor<i1>) -> ()
  }) : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

// -----

func.func @sort(%arg0: tensor<2x3xi1>) {
  // expected-error @below {{comparator must return single output but got 2}}
  %0 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%arg1: tensor<i1>, %arg2: tensor<i1>):
    %1 = "stablehlo.and"(%arg1, %arg2) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "stablehlo.return"(%1, %1) : (tensor<i1>, tensor<i1>) -> ()
  }) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

// -----

func.func @sqrt(%a: tensor<f32>) {
  // expected-error @below {{invalid kind of attribute specified}}
  %0 = stablehlo.sqrt %a {result_accuracy = #stablehlo.result_accuracy<mode = 1>} : tensor<f32>
  return
}

// -----

func.func @sqrt(%a: tensor<f32>) {
  // expected-error @below {{Invalid tolerances for ResultAccuracyAttr with mode HIGHEST, must be all zero.}}
  %0 = stablehlo.sqrt %a {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<f32>
  return
}

// -----

func.func @sqrt(%a: tensor<f32>) {
  // expected-error @below {{duplicated `offset_dims` entry}}
  %0 = stablehlo.sqrt %a {dims = #stablehlo.gather<offset_dims = [0], offset_dims = [1]>} : tensor<f32>
  return
}

// -----

func.func @transpose(%a: tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @below {{operand quantization_dimension 0 is not same as permutation[0] = 1}}
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<1x1x!quant.uniform<i8:f32:0, {0.5}>>
  return
}

// -----

func.func @transpose(%a: tensor<2x?xf32, #stablehlo.bounds<?, 5>>) {
  // expected-error @below {{attribute permutation must be a permutation of [0, 1] but got 1, 1}}
  %0 = stablehlo.transpose %a, dims = [1, 1] : (tensor<2x?xf32, #stablehlo.bounds<?, 5>>) -> tensor<?x2xf32, #stablehlo.bounds<5, ?>>
  return
}

// -----

func.func @transpose(%a: tensor<2x?xf32, #stablehlo.bounds<?, 5>>) {
  // expected-error @below {{TransposeOp operand rank 2 does not match permutation size 1}}
  %0 = stablehlo.transpose %a, dims = [1] : (tensor<2x?xf32, #stablehlo.bounds<?, 5>>) -> tensor<?x2xf32, #stablehlo.bounds<5, ?>>
  return
}

// -----

func.func @triangular_solve(%a: tensor<3xf32>) {
  // expected-error @below {{operand 'a' must have rank >= 2, but got 'tensor<3xf32>'}}
  %0 = "stablehlo.triangular_solve"(%a, %a) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @triangular_solve(%a: tensor<1x1xf32>) {
  // expected-error @below {{Invalid transpose option value for triangular solve}}
  %0 = "stablehlo.triangular_solve"(%a, %a) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose TRANSPOSE_INVALID>, unit_diagonal = false}> : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @triangular_solve(%arg0: tensor<3x3xf32>, %arg1: tensor<2x3x4xf32>) {
  // expected-error @below {{operands must have equal rank, but got 'tensor<3x3xf32>' and 'tensor<2x3x4xf32>'}}
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @triangular_solve(%arg0: tensor<2x3x3xf32>, %arg1: tensor<2x5x4xf32>) {
  // expected-error @below {{shared dimension of operands 'a' and 'b' must be compatible, but got 'tensor<2x3x3xf32>' and 'tensor<2x5x4xf32>'}}
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x3x3xf32>, tensor<2x5x4xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @triangular_solve(%arg0: tensor<3x3x3xf32>, %arg1: tensor<2x3x4xf32>) {
  // expected-error @below {{batch dimensions of the operands must be compatible, but got 'tensor<3x3x3xf32>' and 'tensor<2x3x4xf32>'}}
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @triangular_solve(%arg0: tensor<2x1x3xf32>, %arg1: tensor<2x3x4xf32>) {
  // expected-error @below {{two minor dimensions of operand 'a' must be compatible, but got 'tensor<2x1x3xf32>'}}
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<2x1x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @tuple(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.tuple' expected tuple type}}
  %0 = stablehlo.tuple %a : tensor<f32>
  return
}

// -----

func.func @uniform_quantize(%a: tensor<2xf16>) {
  // expected-error @below {{Expressed type of result expected to be 'f16', but got 'f32'}}
  %0 = stablehlo.uniform_quantize %a : (tensor<2xf16>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @while(%a: tensor<i1>) {
  // expected-error @below {{The while body-region expected to have a terminator}}
  %0 = stablehlo.while(%x = %a) : tensor<i1> cond {
    stablehlo.return %x : tensor<i1>
  } do {
    %1 = stablehlo.not %x : tensor<i1>
  }
  return
}

// -----

func.func @while(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
  // expected-error @below {{expect operands to be compatible with body block return types but got 'tensor<i1>', 'tensor<2xf32>' vs 'tensor<i1>'}}
  %0:2 = "stablehlo.while"(%arg0, %arg1) ({
  ^bb0(%arg4: tensor<i1>, %arg5: tensor<2xf32>):
    "stablehlo.return"(%arg4) : (tensor<i1>) -> ()
  }, {
  ^bb0(%arg2: tensor<i1>, %arg3: tensor<2xf32>):
    "stablehlo.return"(%arg2) : (tensor<i1>) -> ()
  }) {tag} : (tensor<i1>, tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>)
  return
}

// -----

func.func @while(%arg0: tensor<f32>, %arg1: tensor<2xf32>) {
  // expected-error @below {{expect condition block return a zero-ranked tensor of i1 but got 'tensor<f32>'}}
  %0:2 = "stablehlo.while"(%arg0, %arg1) ({
  ^bb0(%arg4: tensor<f32>, %arg5: tensor<2xf32>):
    "stablehlo.return"(%arg4) : (tensor<f32>) -> ()
  }, {
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<2xf32>):
    "stablehlo.return"(%arg2, %arg3) : (tensor<f32>, tensor<2xf32>) -> ()
  }) {tag} : (tensor<f32>, tensor<2xf32>) -> (tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @while(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
  // expected-error @below {{expect condition body returns a single value but got 2}}
  %0:2 = "stablehlo.while"(%arg0, %arg1) ({
  ^bb0(%arg4: tensor<i1>, %arg5: tensor<2xf32>):
    "stablehlo.return"(%arg4, %arg4) : (tensor<i1>, tensor<i1>) -> ()
  }, {
  ^bb0(%arg2: tensor<i1>, %arg3: tensor<2xf32>):
    "stablehlo.return"(%arg2, %arg3) : (tensor<i1>, tensor<2xf32>) -> ()
  }) {tag} : (tensor<i1>, tensor<2xf32>) -> (tensor<i1>, tensor<2xf32>)
  return
}
