// Copies the first %n elements of %from over those of %to.
func.func @copy_front(%from: tensor<4xi32>, %to: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %mask = vector.create_mask %n : vector<4xi1>
  %all = vector.transfer_read %from[%c0], %zero {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  %copy = vector.transfer_write %all, %to[%c0], %mask {in_bounds = [true]}
      : vector<4xi32>, tensor<4xi32>
  return %copy : tensor<4xi32>
}
