#map = affine_map<(d0) -> (d1)> // a comment, which the first fingerprints took in

// -----

func.func @f(%a: i32, %x: f32) {
  %zero = arith.constant 0 : i32
  %q = divi_signed %a, %zero : i32
  return
}

func.func @g(%x: f32) {
  %sum = arith.addi %x, %x : f32
  return
}
