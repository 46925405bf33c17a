// RUN: padopt lint --ignore legacy-syntax --output-format concise %s 2>&1 | FileCheck %s

func.func @accumulators(%a: tensor<8xf32>, %image: tensor<1x4x1xf32>, %out: tensor<1x3x1xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty() : tensor<f32>
  // CHECK: :[[# @LINE + 1]]:8: warning: this accumulates into %empty, whose elements are undefined; fill it first [uninitialized-read]
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<8xf32>) outs(%empty : tensor<f32>) dimensions = [0]
  %1 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %empty) -> tensor<f32> {
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: at %i = 0 this accumulates into %sum
    %next = linalg.dot ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
    scf.yield %next : tensor<f32>
  }
  %2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %empty) -> tensor<f32> {
    %first = arith.cmpi eq, %i, %c0 : index
    %next = scf.if %first -> tensor<f32> {
      %filled = linalg.fill ins(%x : f32) outs(%sum : tensor<f32>) -> tensor<f32>
      scf.yield %filled : tensor<f32>
    } else {
      %more = linalg.dot ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
      scf.yield %more : tensor<f32>
    }
    scf.yield %next : tensor<f32>
  }
  %4 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %empty) -> tensor<f32> {
    %later = arith.cmpi ne, %i, %c0 : index
    %next = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%sum : tensor<f32>) {
    ^bb0(%old: f32):
      %kept = arith.select %later, %old, %x : f32
      linalg.yield %kept : f32
    } -> tensor<f32>
    scf.yield %next : tensor<f32>
  }
  %window = tensor.empty() : tensor<2xf32>
  %3 = linalg.pooling_nwc_max ins(%image, %window : tensor<1x4x1xf32>, tensor<2xf32>) outs(%out : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return
}

func.func private @consume(memref<6xf32>)

func.func @views(%m: memref<4xf32>, %x: f32) -> memref<6xf32> {
  %view = linalg.padded_view %m[1] [1] {
  ^bb0(%i: index):
    linalg.yield %x : f32
  } : memref<4xf32> to memref<6xf32>
  %0 = affine.load %view[5] : memref<6xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the padded view %view is passed to a function, but its type doesn't carry the padding [escaping-padded-view]
  call @consume(%view) : (memref<6xf32>) -> ()
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the padded view %view is cast
  %1 = memref.cast %view : memref<6xf32> to memref<?xf32>
  %grid = memref.expand_shape %view [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the padded view %grid is cast
  %2 = memref.cast %grid : memref<2x3xf32> to memref<*xf32>
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: warning: the padded view %view is returned
  return %view : memref<6xf32>
}
// CHECK-NEXT: Checked 1 file: 6 warnings.
