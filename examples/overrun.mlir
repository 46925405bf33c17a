// Scales a table, and sums its rows. One loop makes a trip too many.
func.func @sums(%table: memref<8x16xf32>, %sums: memref<8xf32>, %scale: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c17 = arith.constant 17 : index
  %zero = arith.constant 0.0 : f32
  scf.for %row = %c0 to %c8 step %c1 {
    %sum = scf.for %column = %c0 to %c17 step %c1 iter_args(%partial = %zero) -> f32 {
      %entry = memref.load %table[%row, %column] : memref<8x16xf32>
      %scaled = arith.mulf %entry, %scale : f32
      %next = arith.addf %partial, %scaled : f32
      scf.yield %next : f32
    }
    memref.store %sum, %sums[%row] : memref<8xf32>
  }
  return
}
