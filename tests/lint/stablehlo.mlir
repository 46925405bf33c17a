// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func private @spread(%x: tensor<?xf32>, %zero: tensor<f32>) -> tensor<?xf32> {
  %0 = stablehlo.pad %x, %zero, low = [-1], high = [2], interior = [2] : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = stablehlo.tanh %0 : tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @through_a_pad(%x: tensor<5xf32>, %zero: tensor<f32>, %y: tensor<15xf32>, %z: tensor<14xf32>) {
  %any = stablehlo.convert %x : (tensor<5xf32>) -> tensor<?xf32>
  %0 = call @spread(%any, %zero) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %right = stablehlo.add %0, %z : (tensor<?xf32>, tensor<14xf32>) -> tensor<?xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}}14{{.*}}15 [shape-mismatch]
  %wrong = stablehlo.add %0, %y : (tensor<?xf32>, tensor<15xf32>) -> tensor<?xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the slice ends at index 14, but dimension 0 has size 14 [out-of-bounds]
  %part = stablehlo.slice %0 [1:15] : (tensor<?xf32>) -> tensor<14xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the size of dimension 0 is -1 [invalid-size]
  %less = stablehlo.pad %0, %zero, low = [-8], high = [-7], interior = [0] : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

func.func @clamped(%x: tensor<4xf32>, %update: tensor<2xf32>) {
  %far = stablehlo.constant dense<100> : tensor<i32>
  %any = stablehlo.convert %x : (tensor<4xf32>) -> tensor<?xf32>
  %0 = stablehlo.dynamic_slice %any, %far, sizes = [4] : (tensor<?xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_update_slice %any, %update, %far : (tensor<?xf32>, tensor<2xf32>, tensor<i32>) -> tensor<?xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: the slice ends at index 4, but dimension 0 has size 4 [out-of-bounds]
  %2 = stablehlo.dynamic_slice %1, %far, sizes = [5] : (tensor<?xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

func.func @computed_shapes(%x: tensor<?x6xf32>, %row: tensor<3xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
  %rows = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %twice = stablehlo.add %rows, %rows : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %shape = stablehlo.concatenate %twice, %three, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = stablehlo.dot_general %0, %row, contracting_dims = [1] x [0] : (tensor<?x?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %2 = stablehlo.transpose %0, dims = [1, 0] : (tensor<?x?xf32>) -> tensor<?x?xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}}6{{.*}}3 [shape-mismatch]
  %3 = stablehlo.dot %x, %2 : (tensor<?x6xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %any = stablehlo.convert %row : (tensor<3xf32>) -> tensor<?xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 has size 3, so it can't be broadcast to size 4 [shape-mismatch]
  %4 = stablehlo.broadcast_in_dim %any, dims = [1] : (tensor<?xf32>) -> tensor<2x4xf32>
  return
}

func.func @windows(%x: tensor<1x9x4xf32>, %kernel: tensor<3x4x1xf32>, %flags: tensor<6xi1>, %some: tensor<2xi1>, %no: tensor<i1>) {
  %any = stablehlo.convert %x : (tensor<1x9x4xf32>) -> tensor<1x?x4xf32>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 1 comes to size 5, but the result type says 4 [shape-mismatch]
  %0 = stablehlo.convolution(%any, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 1]]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x?x4xf32>, tensor<3x4x1xf32>) -> tensor<1x4x1xf32>
  %six = stablehlo.convert %flags : (tensor<6xi1>) -> tensor<?xi1>
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: dimension 0 of the source has size 2, but there are 3 windows [shape-mismatch]
  %1 = "stablehlo.select_and_scatter"(%six, %some, %no) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    stablehlo.return %a : tensor<i1>
  }, {
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    stablehlo.return %b : tensor<i1>
  }) : (tensor<?xi1>, tensor<2xi1>, tensor<i1>) -> tensor<?xi1>
  return
}
// CHECK-NEXT: Checked 1 file: 8 errors.
