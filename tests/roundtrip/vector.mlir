// RUN: padopt %s --split-input-file | FileCheck %s

func.func @print(%a: vector<4xf32>, %b: i32) {
  vector.print %a : vector<4xf32>
  vector.print %b : i32 punctuation <comma>
  vector.print str "done"
  vector.print punctuation <open>
  return
}
// CHECK: vector.print %arg0 : vector<4xf32>
// CHECK-NEXT: vector.print %arg1 : i32 punctuation <comma>
// CHECK-NEXT: vector.print str "done"
// CHECK-NEXT: vector.print punctuation <open>

// -----

func.func @fma(%a: vector<2x4xf32>) {
  %0 = vector.fma %a, %a, %a : vector<2x4xf32>
  return
}
// CHECK: %0 = vector.fma %arg0, %arg0, %arg0 : vector<2x4xf32>

// -----

func.func @step() {
  %0 = vector.step : vector<[4]xindex>
  return
}
// CHECK: %0 = vector.step : vector<[4]xindex>

// -----

func.func @vscale() {
  %0 = vector.vscale
  %1 = arith.constant 8 : index
  %2 = arith.muli %1, %0 : index
  return
}
// CHECK: %vscale = vector.vscale
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: %c8_vscale = arith.muli %c8, %vscale : index

// -----

func.func @reduction(%a: vector<8xf32>, %b: f32) {
  %0 = vector.reduction <add>, %a, %b fastmath<reassoc> : vector<8xf32> into f32
  return
}
// CHECK: %0 = vector.reduction <add>, %arg0, %arg1 fastmath<reassoc> : vector<8xf32> into f32

// -----

func.func @reduction(%a: vector<8xi32>) {
  %0 = vector.reduction <xor>, %a : vector<8xi32> into i32
  return
}
// CHECK: %0 = vector.reduction <xor>, %arg0 : vector<8xi32> into i32

// -----

func.func @multi_reduction(%a: vector<2x[4]x8xf32>, %b: vector<[4]xf32>) {
  %0 = vector.multi_reduction <maximumf>, %a, %b [0, 2] : vector<2x[4]x8xf32> to vector<[4]xf32>
  return
}
// CHECK: %0 = vector.multi_reduction <maximumf>, %arg0, %arg1 [0, 2] : vector<2x[4]x8xf32> to vector<[4]xf32>

// -----

func.func @scan(%a: vector<3x5xi32>, %b: vector<3xi32>) {
  %0:2 = vector.scan <minsi>, %a, %b {inclusive = true, reduction_dim = 1 : i64} : vector<3x5xi32>, vector<3xi32>
  return
}
// CHECK: %dest, %accumulated_value = vector.scan <minsi>, %arg0, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<3x5xi32>, vector<3xi32>

// -----

func.func @contract(%a: vector<2x3xi8>, %b: vector<3x4xi8>, %c: vector<2x4xi32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xi8>, vector<3x4xi8> into vector<2x4xi32>
  return
}
// CHECK: %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x3xi8>, vector<3x4xi8> into vector<2x4xi32>

// -----

func.func @contract(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %a, %b, %c {tag} : vector<4xf32>, vector<4xf32> into f32
  return
}
// CHECK: %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %arg0, %arg1, %arg2 {tag} : vector<4xf32>, vector<4xf32> into f32

// -----

func.func @contract(%a: vector<2x3xf32>, %b: vector<2x3xf32>, %c: vector<2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<2x3xf32> into vector<2xf32>
  return
}
// CHECK: %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x3xf32>, vector<2x3xf32> into vector<2xf32>

// -----

func.func @outerproduct(%a: vector<2xf32>, %b: vector<[4]xf32>, %c: vector<2x[4]xf32>) {
  %0 = vector.outerproduct %a, %b, %c {kind = #vector.kind<mul>} : vector<2xf32>, vector<[4]xf32>
  return
}
// CHECK: %0 = vector.outerproduct %arg0, %arg1, %arg2 {kind = #vector.kind<mul>} : vector<2xf32>, vector<[4]xf32>

// -----

func.func @outerproduct(%a: vector<4xi32>, %b: i32) {
  %0 = vector.outerproduct %a, %b : vector<4xi32>, i32
  return
}
// CHECK: %0 = vector.outerproduct %arg0, %arg1 : vector<4xi32>, i32

// -----

func.func @extract(%a: vector<2x3x4xf32>, %b: index) {
  %0 = vector.extract %a[1, %b] : vector<4xf32> from vector<2x3x4xf32>
  return
}
// CHECK: %0 = vector.extract %arg0[1, %arg1] : vector<4xf32> from vector<2x3x4xf32>

// -----

func.func @extract(%a: vector<2x1xf32>) {
  %0 = vector.extract %a[-1, 0] : f32 from vector<2x1xf32>
  return
}
// CHECK: %0 = vector.extract %arg0[-1, 0] : f32 from vector<2x1xf32>

// -----

func.func @insert(%a: vector<4xf32>, %b: vector<2x3x4xf32>, %c: index) {
  %0 = vector.insert %a, %b[%c, 2] : vector<4xf32> into vector<2x3x4xf32>
  return
}
// CHECK: %0 = vector.insert %arg0, %arg1 [%arg2, 2] : vector<4xf32> into vector<2x3x4xf32>

// -----

func.func @insert(%a: f32, %b: vector<2xf32>) {
  %0 = vector.insert %a, %b[1] : f32 into vector<2xf32>
  return
}
// CHECK: %0 = vector.insert %arg0, %arg1 [1] : f32 into vector<2xf32>

// -----

func.func @from_elements(%a: f32, %b: f32) {
  %0 = vector.from_elements %a, %b : vector<1x2xf32>
  return
}
// CHECK: %0 = vector.from_elements %arg0, %arg1 : vector<1x2xf32>

// -----

func.func @to_elements(%a: vector<3xi8>) {
  %0:3 = vector.to_elements %a : vector<3xi8>
  return
}
// CHECK: %0:3 = vector.to_elements %arg0 : vector<3xi8>

// -----

func.func @shuffle(%a: vector<2x4xf32>, %b: vector<3x4xf32>) {
  %0 = vector.shuffle %a, %b [4, -1, 0] : vector<2x4xf32>, vector<3x4xf32>
  return
}
// CHECK: %0 = vector.shuffle %arg0, %arg1 [4, -1, 0] : vector<2x4xf32>, vector<3x4xf32>

// -----

func.func @shuffle(%a: vector<f32>, %b: vector<f32>) {
  %0 = vector.shuffle %a, %b [1] : vector<f32>, vector<f32>
  return
}
// CHECK: %0 = vector.shuffle %arg0, %arg1 [1] : vector<f32>, vector<f32>

// -----

func.func @extract_strided_slice(%a: vector<4x[8]xf32>) {
  %0 = vector.extract_strided_slice %a {offsets = [1, 0], sizes = [2, 8], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}
// CHECK: %0 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [2, 8], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>

// -----

func.func @insert_strided_slice(%a: vector<2x[4]xf32>, %b: vector<3x4x[4]xf32>) {
  %0 = vector.insert_strided_slice %a, %b {offsets = [2, 1, 0], strides = [1, 1]} : vector<2x[4]xf32> into vector<3x4x[4]xf32>
  return
}
// CHECK: %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2, 1, 0], strides = [1, 1]} : vector<2x[4]xf32> into vector<3x4x[4]xf32>

// -----

func.func @scalable_extract(%a: vector<[8]xf32>) {
  %0 = vector.scalable.extract %a[4] : vector<4xf32> from vector<[8]xf32>
  return
}
// CHECK: %0 = vector.scalable.extract %arg0[4] : vector<4xf32> from vector<[8]xf32>

// -----

func.func @scalable_insert(%a: vector<4xf32>, %b: vector<[8]xf32>) {
  %0 = vector.scalable.insert %a, %b[8] : vector<4xf32> into vector<[8]xf32>
  return
}
// CHECK: %0 = vector.scalable.insert %arg0, %arg1[8] : vector<4xf32> into vector<[8]xf32>

// -----

func.func @broadcast(%a: vector<1x4xf32>) {
  %0 = vector.broadcast %a : vector<1x4xf32> to vector<2x[3]x4xf32>
  return
}
// CHECK: %0 = vector.broadcast %arg0 : vector<1x4xf32> to vector<2x[3]x4xf32>

// -----

func.func @broadcast(%a: f32) {
  %0 = vector.broadcast %a : f32 to vector<f32>
  return
}
// CHECK: %0 = vector.broadcast %arg0 : f32 to vector<f32>

// -----

func.func @shape_cast(%a: vector<2x[6]xi8>) {
  %0 = vector.shape_cast %a : vector<2x[6]xi8> to vector<[12]xi8>
  return
}
// CHECK: %0 = vector.shape_cast %arg0 : vector<2x[6]xi8> to vector<[12]xi8>

// -----

func.func @bitcast(%a: vector<2x4xi16>) {
  %0 = vector.bitcast %a : vector<2x4xi16> to vector<2x2xf32>
  return
}
// CHECK: %0 = vector.bitcast %arg0 : vector<2x4xi16> to vector<2x2xf32>

// -----

func.func @transpose(%a: vector<2x3x4xf32>) {
  %0 = vector.transpose %a, [2, 0, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
  return
}
// CHECK: %0 = vector.transpose %arg0, [2, 0, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>

// -----

func.func @type_cast(%a: memref<2x4xf32>) {
  %0 = vector.type_cast %a : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}
// CHECK: %0 = vector.type_cast %arg0 : memref<2x4xf32> to memref<vector<2x4xf32>>

// -----

func.func @interleave(%a: vector<2x[4]xi8>, %b: vector<2x[4]xi8>) {
  %0 = vector.interleave %a, %b : vector<2x[4]xi8> -> vector<2x[8]xi8>
  return
}
// CHECK: %0 = vector.interleave %arg0, %arg1 : vector<2x[4]xi8> -> vector<2x[8]xi8>

// -----

func.func @deinterleave(%a: vector<2x8xi8>) {
  %0:2 = vector.deinterleave %a : vector<2x8xi8> -> vector<2x4xi8>
  return
}
// CHECK: %res1, %res2 = vector.deinterleave %arg0 : vector<2x8xi8> -> vector<2x4xi8>

// -----

func.func @load(%a: memref<?x8xf32>, %b: index, %c: index) {
  %0 = vector.load %a[%b, %c] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf32>, vector<4xf32>
  return
}
// CHECK: %0 = vector.load %arg0[%arg1, %arg2] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf32>, vector<4xf32>

// -----

func.func @store(%a: vector<4xf32>, %b: memref<8xvector<4xf32>>, %c: index) {
  vector.store %a, %b[%c] : memref<8xvector<4xf32>>, vector<4xf32>
  return
}
// CHECK: vector.store %arg0, %arg1[%arg2] : memref<8xvector<4xf32>>, vector<4xf32>

// -----

func.func @maskedload(%a: memref<?xf32>, %b: index, %c: vector<4xi1>, %d: vector<4xf32>) {
  %0 = vector.maskedload %a[%b], %c, %d : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK: %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>

// -----

func.func @maskedstore(%a: memref<?xf32>, %b: index, %c: vector<4xi1>, %d: vector<4xf32>) {
  vector.maskedstore %a[%b], %c, %d : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
// CHECK: vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32>

// -----

func.func @expandload(%a: memref<?xf32>, %b: index, %c: vector<4xi1>, %d: vector<4xf32>) {
  %0 = vector.expandload %a[%b], %c, %d : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK: %0 = vector.expandload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>

// -----

func.func @compressstore(%a: memref<?xf32>, %b: index, %c: vector<4xi1>, %d: vector<4xf32>) {
  vector.compressstore %a[%b], %c, %d : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
// CHECK: vector.compressstore %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32>

// -----

func.func @gather(%a: tensor<?xf32>, %b: index, %c: vector<4xi32>, %d: vector<4xi1>, %e: vector<4xf32>) {
  %0 = vector.gather %a[%b] [%c], %d, %e : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK: %0 = vector.gather %arg0[%arg1] [%arg2], %arg3, %arg4 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>

// -----

func.func @scatter(%a: tensor<?xf32>, %b: index, %c: vector<4xindex>, %d: vector<4xi1>, %e: vector<4xf32>) {
  %0 = vector.scatter %a[%b] [%c], %d, %e : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return
}
// CHECK: %0 = vector.scatter %arg0[%arg1] [%arg2], %arg3, %arg4 : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>

// -----

func.func @transfer_read(%a: memref<?x?xf32>, %b: index, %c: index, %d: f32, %e: vector<4x2xi1>) {
  %0 = vector.transfer_read %a[%b, %c], %d, %e {in_bounds = [true, false, false], permutation_map = affine_map<(i, j) -> (0, j, i)>} : memref<?x?xf32>, vector<3x2x4xf32>
  return
}
// CHECK: %0 = vector.transfer_read %arg0[%arg1, %arg2], %arg3, %arg4 {in_bounds = [true, false, false], permutation_map = #map} : memref<?x?xf32>, vector<3x2x4xf32>

// -----

func.func @transfer_read(%a: memref<?xvector<4xf32>>, %b: index, %c: vector<4xf32>) {
  %0 = vector.transfer_read %a[%b], %c : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}
// CHECK: %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xvector<4xf32>>, vector<2x4xf32>

// -----

func.func @transfer_write(%a: vector<4xf32>, %b: tensor<2x?xf32>, %c: index, %d: index, %e: vector<4xi1>) {
  %0 = vector.transfer_write %a, %b[%c, %d], %e : vector<4xf32>, tensor<2x?xf32>
  return
}
// CHECK: %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg3], %arg4 : vector<4xf32>, tensor<2x?xf32>

// -----

func.func @transfer_write(%a: vector<f32>, %b: memref<f32>) {
  vector.transfer_write %a, %b[] : vector<f32>, memref<f32>
  return
}
// CHECK: vector.transfer_write %arg0, %arg1[] : vector<f32>, memref<f32>

// -----

func.func @constant_mask() {
  %0 = vector.constant_mask [2, 4] : vector<3x[4]xi1>
  return
}
// CHECK: %0 = vector.constant_mask [2, 4] : vector<3x[4]xi1>

// -----

func.func @constant_mask() {
  %0 = vector.constant_mask [1] : vector<i1>
  return
}
// CHECK: %0 = vector.constant_mask [1] : vector<i1>

// -----

func.func @create_mask(%a: index, %b: index) {
  %0 = vector.create_mask %a, %b : vector<2x4xi1>
  return
}
// CHECK: %0 = vector.create_mask %arg0, %arg1 : vector<2x4xi1>

// -----

func.func @mask(%a: vector<8xi1>, %b: vector<8xi32>) {
  %0 = vector.mask %a { vector.reduction <add>, %b : vector<8xi32> into i32 } : vector<8xi1> -> i32
  return
}
// CHECK: %0 = vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<8xi32> into i32 } : vector<8xi1> -> i32

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>, %c: memref<?xf32>, %d: index, %e: f32) {
  %0 = vector.mask %a, %b { vector.transfer_read %c[%d], %e : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// CHECK: %0 = vector.mask %arg0, %arg1 { vector.transfer_read %arg2[%arg3], %arg4 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>, %c: memref<?xf32>, %d: index, %e: vector<4xi32>) {
  %0 = vector.mask %a { vector.gather %c[%d] [%e], %a, %b : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// CHECK: %0 = vector.mask %arg0 { vector.gather %arg2[%arg3] [%arg4], %arg0, %arg1 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>) {
  %0 = vector.mask %a { vector.yield %b : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// CHECK: %0 = vector.mask %arg0 { vector.yield %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
