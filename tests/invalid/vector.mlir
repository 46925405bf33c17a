// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @bitcast(%a: vector<2xf32>) {
  // expected-error @below {{'vector.bitcast' op failed to verify that all of {source, result} have same rank}}
  %0 = vector.bitcast %a : vector<2xf32> to vector<1x2xi32>
  return
}

// -----

func.func @bitcast(%arg0: vector<1x4xi16>) {
  // expected-error @below {{'vector.bitcast' op dimension size mismatch at: 0}}
  %0 = "vector.bitcast"(%arg0) : (vector<1x4xi16>) -> vector<2x2xf32>
  return
}

// -----

func.func @bitcast(%arg0: vector<2x4xi8>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = "vector.bitcast"(%arg0) : (vector<2x4xi8>) -> vector<2x2xf32>
  return
}

// -----

func.func @broadcast(%arg0: f32) {
  // expected-error @below {{'vector.broadcast' op failed to verify that source operand and result have same element type}}
  %0 = "vector.broadcast"(%arg0) : (f32) -> vector<i1>
  return
}

// -----

func.func @broadcast(%arg0: tensor<*xf32>) {
  // expected-error @below {{'vector.broadcast' op source type is not a vector}}
  %0 = "vector.broadcast"(%arg0) : (tensor<*xf32>) -> vector<2x[3]x4xf32>
  return
}

// -----

func.func @broadcast(%arg0: vector<1x4xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch (4 vs. [4])}}
  %0 = "vector.broadcast"(%arg0) : (vector<1x4xf32>) -> vector<2x[4]xf32>
  return
}

// -----

func.func @broadcast(%arg0: vector<2xf32>) {
  // expected-error @below {{'vector.broadcast' op source rank higher than destination rank}}
  %0 = "vector.broadcast"(%arg0) : (vector<2xf32>) -> vector<f32>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{'vector.constant_mask' op array attr of size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [2, 7] : vector<3x[4]xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{'vector.constant_mask' op must specify array attr of size equal vector result rank}}
  %0 = vector.constant_mask [2] : vector<3x[4]xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{'vector.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %0 = vector.constant_mask [0, 4] : vector<3x[4]xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [2, 2] : vector<3x[4]xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @below {{array attr must have length 1 for 0-D vectors}}
  %0 = "vector.constant_mask"() <{mask_dim_sizes = array<i64>}> : () -> vector<i1>
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: f32) {
  // expected-error @below {{custom op 'vector.contract' unexpected iterator_type (window)}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["window"]} %a, %a, %b : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: f32) {
  // expected-error @below {{custom op 'vector.contract' expected "iterator_types" array attribute}}
  %0 = vector.contract {indexing_maps = []} %a, %a, %b : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: f32) {
  // expected-error @below {{custom op 'vector.contract' expected zero or exactly 2 vector mask operands}}
  %0 = vector.contract {iterator_types = []} %a, %a, %b, %a : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: f32) {
  // expected-error @below {{'vector.contract' op expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %a, %a, %b : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: vector<4x2xf32>, %c: vector<2xf32>) {
  // expected-error @below {{'vector.contract' op expected all dimensions to be either a LHS or a RHS dimension}}
  %0 = vector.contract {indexing_maps = [affine_map<(k, n, u) -> (k)>, affine_map<(k, n, u) -> (k, n)>, affine_map<(k, n, u) -> (n)>], iterator_types = ["reduction", "parallel", "parallel"]} %a, %b, %c : vector<4xf32>, vector<4x2xf32> into vector<2xf32>
  return
}

// -----

func.func @contract(%a: vector<4xui8>, %b: ui8) {
  // expected-error @below {{'vector.contract' op only supports signless integer types}}
  %0 = vector.contract {indexing_maps = [], iterator_types = []} %a, %a, %b : vector<4xui8>, vector<4xui8> into ui8
  return
}

// -----

func.func @contract(%arg0: vector<2x3xf32>, %arg1: vector<2x3xf32>, %arg2: vector<2xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<2xf32>'}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x3xf32>, vector<2x3xf32>, vector<2xf32>) -> vector<f32>
  return
}

// -----

func.func @contract(%arg0: vector<4xf64>, %arg1: vector<4xf32>, %arg2: f32) {
  // expected-error @below {{'vector.contract' op failed to verify that lhs and rhs have same element type}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<maxnumf>}> {tag} : (vector<4xf64>, vector<4xf32>, f32) -> f32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to have 0 number of inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [], kind = #vector.kind<maxnumf>} %a, %b, %c {tag} : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%arg0: vector<4xf32>, %arg1: vector<2xf32>, %arg2: f32) {
  // expected-error @below {{'vector.contract' op invalid contracting dimension map}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<maxnumf>}> {tag} : (vector<4xf32>, vector<2xf32>, f32) -> f32
  return
}

// -----

func.func @contract(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) {
  // expected-error @below {{'vector.contract' op failed to verify that third operand acc and result have same element type}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<maxnumf>}> {tag} : (vector<4xf32>, vector<4xf32>, f32) -> i32
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{'vector.contract' op expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %a, %b, %c {tag} : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: i32) {
  // expected-error @below {{'vector.contract' op unsupported contraction type}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<maxnumf>}> {tag} : (vector<4xf32>, vector<4xf32>, i32) -> i32
  return
}

// -----

func.func @contract(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<maxnumf>}> {tag} : (vector<4xf32>, vector<4xf32>, f32) -> vector<2xf32>
  return
}

// -----

func.func @create_mask() {
  // expected-error @below {{'vector.create_mask' op must specify exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask : vector<i1>
  return
}

// -----

func.func @create_mask(%arg0: index) {
  // expected-error @below {{'vector.create_mask' op must specify an operand for each result vector dimension}}
  %0 = "vector.create_mask"(%arg0) : (index) -> vector<2x4xi1>
  return
}

// -----

func.func @deinterleave(%arg0: vector<8xi8>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  %0:2 = "vector.deinterleave"(%arg0) : (vector<8xi8>) -> (vector<2x4xi8>, vector<2x4xi8>)
  return
}

// -----

func.func @deinterleave(%arg0: vector<2x8xi8>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that all of {res1, res2} have same type}}
  %0:2 = "vector.deinterleave"(%arg0) : (vector<2x8xi8>) -> (vector<2x4xi8>, vector<2xi8>)
  return
}

// -----

func.func @deinterleave(%arg0: vector<2x9xi8>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %0:2 = "vector.deinterleave"(%arg0) : (vector<2x9xi8>) -> (vector<2x4xi8>, vector<2x4xi8>)
  return
}

// -----

func.func @extract(%a: vector<2xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %a[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @extract(%a: vector<2xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %a[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract(%arg0: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  %0 = "vector.extract"(%arg0) <{static_position = array<i64: 1, -9223372036854775808>}> : (vector<2x3x4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @extract(%arg0: vector<2x1xi8>) {
  // expected-error @below {{'vector.extract' op failed to verify that operand and result have same element type}}
  %0 = "vector.extract"(%arg0) <{static_position = array<i64: -1, 0>}> : (vector<2x1xi8>) -> f32
  return
}

// -----

func.func @extract(%a: vector<2x1xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %a[2, 0] : f32 from vector<2x1xf32>
  return
}

// -----

func.func @extract_strided_slice(%a: vector<4x[8]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sizes dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %a {offsets = [1, 0], sizes = [-1, 8], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

// -----

func.func @extract_strided_slice(%arg0: vector<4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets attribute of rank no greater than vector rank}}
  %0 = "vector.extract_strided_slice"(%arg0) <{offsets = [1, 0], sizes = [2, 8], strides = [1, 1]}> : (vector<4xf32>) -> vector<2x[8]xf32>
  return
}

// -----

func.func @extract_strided_slice(%a: vector<4x[8]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected result type to be 'vector<2x[1]xf32>'}}
  %0 = vector.extract_strided_slice %a {offsets = [1, 0], sizes = [2, 1], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

// -----

func.func @extract_strided_slice(%a: vector<4x[8]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets, sizes and strides attributes of same size}}
  %0 = vector.extract_strided_slice %a {offsets = [1, 0, 0], sizes = [2, 8], strides = [1, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

// -----

func.func @extract_strided_slice(%a: vector<4x[8]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %a {offsets = [1, 0], sizes = [2, 8], strides = [2, 1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

// -----

func.func @extract_strided_slice(%arg0: vector<4x[9]xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected size at idx=1 to match the corresponding base size from the input vector (8 vs 9)}}
  %0 = "vector.extract_strided_slice"(%arg0) <{offsets = [1, 0], sizes = [2, 8], strides = [1, 1]}> : (vector<4x[9]xf32>) -> vector<2x[8]xf32>
  return
}

// -----

func.func @fma(%arg0: vector<2x4xf32>) {
  // expected-error @below {{'vector.fma' op failed to verify that all of {lhs, rhs, acc, result} have same type}}
  %0 = "vector.fma"(%arg0, %arg0, %arg0) : (vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>) -> vector<2xf32>
  return
}

// -----

func.func @from_elements(%arg0: f32) {
  // expected-error @below {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %0 = "vector.from_elements"(%arg0) : (f32) -> vector<1x2xf32>
  return
}

// -----

func.func @gather(%arg0: tensor<*xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: vector<4xf32>) {
  // expected-error @below {{'vector.gather' op requires base to be a memref or ranked tensor type}}
  %0 = "vector.gather"(%arg0, %arg1, %arg2, %arg3, %arg4) : (tensor<*xf32>, index, vector<4xi32>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @insert(%arg0: f32, %arg1: vector<2xi8>) {
  // expected-error @below {{'vector.insert' op failed to verify that all of {dest, result} have same type}}
  %0 = "vector.insert"(%arg0, %arg1) <{static_position = array<i64: 1>}> : (f32, vector<2xi8>) -> vector<2xf32>
  return
}

// -----

func.func @insert(%a: vector<4xf32>, %b: vector<2x3x4xf32>, %c: index) {
  // expected-error @below {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %a, %b[%c] : vector<4xf32> into vector<2x3x4xf32>
  return
}

// -----

func.func @insert(%arg0: vector<f32>, %arg1: vector<2xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the source operand}}
  %0 = "vector.insert"(%arg0, %arg1) <{static_position = array<i64: 1>}> : (vector<f32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @insert(%a: f32, %b: vector<2xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %a, %b[] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert(%a: f32, %b: vector<2xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute of rank no greater than dest vector rank}}
  %0 = vector.insert %a, %b[1, 1] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert_strided_slice(%a: vector<2x2xf32>, %b: vector<4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected source rank to be no greater than destination rank}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1, 1]} : vector<2x2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_strided_slice(%arg0: vector<4xf32>, %arg1: vector<3x4x[4]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected strides of same size as source vector rank}}
  %0 = "vector.insert_strided_slice"(%arg0, %arg1) <{offsets = [2, 1, 0], strides = [1, 1]}> : (vector<4xf32>, vector<3x4x[4]xf32>) -> vector<3x4x[4]xf32>
  return
}

// -----

func.func @insert_strided_slice(%arg0: vector<[2]x[4]xf32>, %arg1: vector<3x4x[4]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  %0 = "vector.insert_strided_slice"(%arg0, %arg1) <{offsets = [2, 1, 0], strides = [1, 1]}> : (vector<[2]x[4]xf32>, vector<3x4x[4]xf32>) -> vector<3x4x[4]xf32>
  return
}

// -----

func.func @insert_strided_slice(%a: vector<2x[4]xf32>, %b: vector<3x4x[4]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected offsets of same size as destination vector rank}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [2, 1], strides = [1, 1]} : vector<2x[4]xf32> into vector<3x4x[4]xf32>
  return
}

// -----

func.func @insert_strided_slice(%arg0: vector<2x[4]xi1>, %arg1: vector<3x4x[4]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op failed to verify that operand #0 and result have same element type}}
  %0 = "vector.insert_strided_slice"(%arg0, %arg1) <{offsets = [2, 1, 0], strides = [1, 1]}> : (vector<2x[4]xi1>, vector<3x4x[4]xf32>) -> vector<3x4x[4]xf32>
  return
}

// -----

func.func @interleave(%a: vector<2x[4]xi8>, %b: vector<2x[4]xi8>) {
  // expected-error @below {{'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %a, %b : vector<2x[4]xi8> -> vector<2x[9]xi8>
  return
}

// -----

func.func @interleave(%arg0: vector<2xi8>, %arg1: vector<2x[4]xi8>) {
  // expected-error @below {{'vector.interleave' op failed to verify that all of {lhs, rhs} have same type}}
  %0 = "vector.interleave"(%arg0, %arg1) : (vector<2xi8>, vector<2x[4]xi8>) -> vector<2x[8]xi8>
  return
}

// -----

func.func @load(%a: memref<4xf32, strided<[2]>>, %b: index) {
  // expected-error @below {{'vector.load' op most minor memref dim must have unit stride}}
  %0 = vector.load %a[%b] : memref<4xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>, %c: memref<?xf32>, %d: index, %e: vector<4xi32>) {
  // expected-error @below {{'vector.mask' op doesn't expect a passthru argument for this maskable operation}}
  %0 = vector.mask %a, %b { vector.gather %c[%d] [%e], %a, %b : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: f32) {
  // expected-error @below {{'vector.mask' op expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %a { arith.negf %b : f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: f32) {
  // expected-error @below {{'vector.mask' op expects only one operation to mask}}
  vector.mask %a { vector.print %b : f32  vector.print %b : f32 } : vector<4xi1>
  return
}

// -----

func.func @mask(%a: vector<4xi1>) {
  // expected-error @below {{'vector.mask' op expects a terminator within the mask region}}
  "vector.mask"(%a) ({ ub.unreachable }) : (vector<4xi1>) -> ()
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{'vector.mask' op expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %0 = vector.mask %a { %1 = vector.reduction <add>, %b : vector<4xf32> into f32  vector.yield %c : f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>) {
  // expected-error @below {{'vector.mask' op expects number of results to match maskable operation number of results}}
  vector.mask %a { %1 = vector.reduction <add>, %b : vector<4xf32> into f32  vector.yield } : vector<4xi1>
  return
}

// -----

func.func @mask(%a: vector<4xi1>) {
  // expected-error @below {{custom op 'vector.mask' expects a result if passthru operand is provided}}
  vector.mask %a, %a { } : vector<4xi1>
  return
}

// -----

func.func @mask(%arg0: vector<2xi1>, %arg1: vector<8xi32>) {
  // expected-error @below {{'vector.mask' op expects a 'vector<8xi1>' mask for the maskable operation}}
  %0 = "vector.mask"(%arg0) ({
    %1 = "vector.reduction"(%arg1) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<add>}> : (vector<8xi32>) -> i32
    "vector.yield"(%1) : (i32) -> ()
  }) : (vector<2xi1>) -> i32
  return
}

// -----

func.func @mask(%arg0: vector<8xi1>, %arg1: vector<8xi32>) {
  // expected-error @below {{'vector.mask' op expects result type to match maskable operation result type}}
  %0 = "vector.mask"(%arg0) ({
    %1 = "vector.reduction"(%arg1) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<add>}> : (vector<8xi32>) -> i32
    "vector.yield"(%1) : (i32) -> ()
  }) : (vector<8xi1>) -> f64
  return
}

// -----

func.func @mask(%arg0: vector<4xi1>, %arg1: vector<4xf32>) {
  // expected-error @below {{'vector.mask' op expects number of results to match mask region yielded values}}
  "vector.mask"(%arg0) ({
    "vector.yield"(%arg1) : (vector<4xf32>) -> ()
  }) : (vector<4xi1>) -> ()
  return
}

// -----

func.func @mask(%arg0: vector<4xi1>, %arg1: vector<4xi1>, %arg2: memref<?xf32>, %arg3: index, %arg4: f32) {
  // expected-error @below {{'vector.mask' op expects passthru type to match result type}}
  %0 = "vector.mask"(%arg0, %arg1) ({
    %1 = "vector.transfer_read"(%arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32) -> vector<4xf32>
    "vector.yield"(%1) : (vector<4xf32>) -> ()
  }) : (vector<4xi1>, vector<4xi1>) -> vector<4xf32>
  return
}

// -----

func.func @maskedload(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<1xf32>) {
  // expected-error @below {{'vector.maskedload' op expected pass_thru of same type as result type}}
  %0 = "vector.maskedload"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<4xi1>, vector<1xf32>) -> vector<4xf32>
  return
}

// -----

func.func @maskedstore(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<2x4xf32>) {
  // expected-error @below {{'vector.maskedstore' op expected valueToStore shape to match mask shape}}
  "vector.maskedstore"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<4xi1>, vector<2x4xf32>) -> ()
  return
}

// -----

func.func @maskedstore(%arg0: memref<?xi1>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  // expected-error @below {{'vector.maskedstore' op base and valueToStore element type should match}}
  "vector.maskedstore"(%arg0, %arg1, %arg2, %arg3) : (memref<?xi1>, index, vector<4xi1>, vector<4xf32>) -> ()
  return
}

// -----

func.func @multi_reduction(%a: vector<2x[4]x8xf32>, %b: vector<[4]xf32>) {
  // expected-error @below {{'vector.multi_reduction' op destination type 'vector<[4]xf32>' is incompatible with source type 'vector<2x[4]x8xf32>'}}
  %0 = vector.multi_reduction <maximumf>, %a, %b [0, -1] : vector<2x[4]x8xf32> to vector<[4]xf32>
  return
}

// -----

func.func @multi_reduction(%arg0: vector<2x[4]x8xf32>, %arg1: f32) {
  // expected-error @below {{'vector.multi_reduction' op failed to verify that all of {dest, acc} have same type}}
  %0 = "vector.multi_reduction"(%arg0, %arg1) <{kind = #vector.kind<maximumf>, reduction_dims = array<i64: 0, 2>}> : (vector<2x[4]x8xf32>, f32) -> vector<[4]xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<[4]xf32>, %b: vector<4xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %a, %b : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.outerproduct' expected at least 2 operands}}
  %0 = vector.outerproduct %a : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @outerproduct(%a: f32) {
  // expected-error @below {{custom op 'vector.outerproduct' expected vector type for operand #1}}
  %0 = vector.outerproduct %a, %a : f32, f32
  return
}

// -----

func.func @outerproduct(%a: vector<4xf32>) {
  // expected-error @below {{'vector.outerproduct' op unsupported outerproduct type}}
  %0 = vector.outerproduct %a, %a {kind = #vector.kind<and>} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @outerproduct(%arg0: vector<4xi32>, %arg1: i32) {
  // expected-error @below {{'vector.outerproduct' op expected #1 operand dim to match result dim #1}}
  %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<4xi32>, i32) -> vector<3xi32>
  return
}

// -----

func.func @outerproduct(%arg0: vector<4xi32>, %arg1: i32) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector result}}
  %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<4xi32>, i32) -> vector<4x1xi32>
  return
}

// -----

func.func @outerproduct(%arg0: vector<2xf32>, %arg1: vector<[4]xf32>, %arg2: vector<2xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected operand #3 of same type as result type}}
  %0 = "vector.outerproduct"(%arg0, %arg1, %arg2) <{kind = #vector.kind<mul>}> : (vector<2xf32>, vector<[4]xf32>, vector<2xf32>) -> vector<2x[4]xf32>
  return
}

// -----

func.func @outerproduct(%arg0: vector<4xi32>, %arg1: i32) {
  // expected-error @below {{'vector.outerproduct' op failed to verify that lhs operand and result have same element type}}
  %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<4xi32>, i32) -> vector<4xi8>
  return
}

// -----

func.func @outerproduct(%arg0: vector<4xi8>, %arg1: i32) {
  // expected-error @below {{'vector.outerproduct' op failed to verify that rhs operand and result have same element type}}
  %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<4xi8>, i32) -> vector<4xi8>
  return
}

// -----

func.func @outerproduct(%arg0: vector<2xf32>, %arg1: vector<[1]x4xf32>, %arg2: vector<2x[4]xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #2}}
  %0 = "vector.outerproduct"(%arg0, %arg1, %arg2) <{kind = #vector.kind<mul>}> : (vector<2xf32>, vector<[1]x4xf32>, vector<2x[4]xf32>) -> vector<2x[4]xf32>
  return
}

// -----

func.func @outerproduct(%arg0: vector<1x4xi32>, %arg1: i32) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<1x4xi32>, i32) -> vector<4xi32>
  return
}

// -----

func.func @print(%a: vector<4xf32>, %b: memref<?xf32>, %c: index) {
  // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
  %0 = memref.generic_atomic_rmw %b[%c] : memref<?xf32> { ^bb0(%x: f32): vector.print %x : f32  memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @print(%a: f32) {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %a : f32 str "both"
  return
}

// -----

func.func @reduction(%arg0: vector<8xf32>, %arg1: f64) {
  // expected-error @below {{'vector.reduction' op failed to verify that dest and acc have the same type}}
  %0 = "vector.reduction"(%arg0, %arg1) <{fastmath = #arith.fastmath<reassoc>, kind = #vector.kind<add>}> : (vector<8xf32>, f64) -> f32
  return
}

// -----

func.func @reduction(%arg0: vector<8x2xi32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction rank: 2}}
  %0 = "vector.reduction"(%arg0) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<xor>}> : (vector<8x2xi32>) -> i32
  return
}

// -----

func.func @reduction(%arg0: vector<8xi32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''vector<i32>'' for kind 'xor'}}
  %0 = "vector.reduction"(%arg0) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<xor>}> : (vector<8xi32>) -> vector<i32>
  return
}

// -----

func.func @scalable_extract(%a: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %a[1] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @scalable_extract(%arg0: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that all of {source, result} have same element type}}
  %0 = "vector.scalable.extract"(%arg0) <{pos = 4 : i64}> : (vector<[8]xf32>) -> vector<4xf16>
  return
}

// -----

func.func @scalable_insert(%arg0: vector<4xf32>, %arg1: vector<[8]xi1>) {
  // expected-error @below {{'vector.scalable.insert' op failed to verify that all of {valueToStore, dest} have same element type}}
  %0 = "vector.scalable.insert"(%arg0, %arg1) <{pos = 8 : i64}> : (vector<4xf32>, vector<[8]xi1>) -> vector<[8]xi1>
  return
}

// -----

func.func @scalable_insert(%a: vector<4xf32>, %b: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.insert' op failed to verify that position is a multiple of the source length.}}
  %0 = vector.scalable.insert %a, %b[3] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

func.func @scan(%a: vector<3xf32>, %b: vector<f32>) {
  // expected-error @below {{'vector.scan' op unsupported reduction type 'f32' for kind 'xor'}}
  %0:2 = vector.scan <xor>, %a, %b {inclusive = true, reduction_dim = 0 : i64} : vector<3xf32>, vector<f32>
  return
}

// -----

func.func @scan(%arg0: vector<3x5xi32>, %arg1: vector<i32>) {
  // expected-error @below {{'vector.scan' op failed to verify that all of {initial_value, accumulated_value} have same type}}
  %0:2 = "vector.scan"(%arg0, %arg1) <{inclusive = true, kind = #vector.kind<minsi>, reduction_dim = 1 : i64}> : (vector<3x5xi32>, vector<i32>) -> (vector<3x5xi32>, vector<3xi32>)
  return
}

// -----

func.func @scan(%arg0: vector<3xi32>, %arg1: vector<3xi32>) {
  // expected-error @below {{'vector.scan' op failed to verify that all of {source, dest} have same type}}
  %0:2 = "vector.scan"(%arg0, %arg1) <{inclusive = true, kind = #vector.kind<minsi>, reduction_dim = 1 : i64}> : (vector<3xi32>, vector<3xi32>) -> (vector<3x5xi32>, vector<3xi32>)
  return
}

// -----

func.func @scan(%a: vector<3x5xi32>, %b: vector<3xi32>) {
  // expected-error @below {{'vector.scan' op incompatible input/initial value shapes}}
  %0:2 = vector.scan <minsi>, %a, %b {inclusive = true, reduction_dim = 0 : i64} : vector<3x5xi32>, vector<3xi32>
  return
}

// -----

func.func @scan(%a: vector<3x5xi32>, %b: vector<3xi32>) {
  // expected-error @below {{'vector.scan' op reduction dimension 2 has to be less than 2}}
  %0:2 = vector.scan <minsi>, %a, %b {inclusive = true, reduction_dim = 2 : i64} : vector<3x5xi32>, vector<3xi32>
  return
}

// -----

func.func @scan(%arg0: vector<3x5xi32>, %arg1: vector<i32>) {
  // expected-error @below {{'vector.scan' op initial value rank 0 has to be equal to 1}}
  %0:2 = "vector.scan"(%arg0, %arg1) <{inclusive = true, kind = #vector.kind<minsi>, reduction_dim = 1 : i64}> : (vector<3x5xi32>, vector<i32>) -> (vector<3x5xi32>, vector<i32>)
  return
}

// -----

func.func @shape_cast(%a: vector<2x[6]xi8>) {
  // expected-error @below {{'vector.shape_cast' op has different number of elements at source (12) and result (7)}}
  %0 = vector.shape_cast %a : vector<2x[6]xi8> to vector<[7]xi8>
  return
}

// -----

func.func @shape_cast(%arg0: vector<2x[6]xi8>) {
  // expected-error @below {{'vector.shape_cast' op has different source and result element types}}
  %0 = "vector.shape_cast"(%arg0) : (vector<2x[6]xi8>) -> vector<[12]xi1>
  return
}

// -----

func.func @shuffle(%arg0: vector<f32>, %arg1: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op mask length mismatch}}
  %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 1>}> : (vector<f32>, vector<f32>) -> vector<5xf32>
  return
}

// -----

func.func @shuffle(%a: vector<f32>, %b: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op mask index #1 out of range}}
  %0 = vector.shuffle %a, %b [2] : vector<f32>, vector<f32>
  return
}

// -----

func.func @shuffle(%arg0: vector<i8>, %arg1: vector<i8>) {
  // expected-error @below {{'vector.shuffle' op failed to verify that first operand v1 and result have same element type}}
  %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 1>}> : (vector<i8>, vector<i8>) -> vector<1xf32>
  return
}

// -----

func.func @shuffle(%arg0: vector<f32>, %arg1: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op rank mismatch}}
  %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 1>}> : (vector<f32>, vector<f32>) -> vector<1x1xf32>
  return
}

// -----

func.func @shuffle(%arg0: vector<f32>, %arg1: vector<i1>) {
  // expected-error @below {{'vector.shuffle' op failed to verify that second operand v2 and result have same element type}}
  %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 1>}> : (vector<f32>, vector<i1>) -> vector<1xf32>
  return
}

// -----

func.func @shuffle(%arg0: vector<2x4xf32>, %arg1: vector<3x4xf32>) {
  // expected-error @below {{'vector.shuffle' op dimension mismatch}}
  %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 4, -1, 0>}> : (vector<2x4xf32>, vector<3x4xf32>) -> vector<3x3xf32>
  return
}

// -----

func.func @shuffle(%a: vector<f32>, %b: vector<f32>) {
  // expected-error @below {{'vector.shuffle' op invalid mask length}}
  %0 = vector.shuffle %a, %b [] : vector<f32>, vector<f32>
  return
}

// -----

func.func @store(%arg0: vector<4xf32>, %arg1: memref<8xf64>, %arg2: index) {
  // expected-error @below {{'vector.store' op base and valueToStore element type should match}}
  "vector.store"(%arg0, %arg1, %arg2) : (vector<4xf32>, memref<8xf64>, index) -> ()
  return
}

// -----

func.func @store(%a: vector<4xf32>, %b: memref<8xvector<4xf32>>, %c: index) {
  // expected-error @below {{'vector.store' op requires 1 indices}}
  vector.store %a, %b[] : memref<8xvector<4xf32>>, vector<4xf32>
  return
}

// -----

func.func @store(%arg0: vector<f32>, %arg1: memref<8xvector<4xf32>>, %arg2: index) {
  // expected-error @below {{'vector.store' op base memref and valueToStore vector types should match}}
  "vector.store"(%arg0, %arg1, %arg2) : (vector<f32>, memref<8xvector<4xf32>>, index) -> ()
  return
}

// -----

func.func @store(%arg0: vector<4xf32>, %arg1: memref<vector<4xf32>>, %arg2: index) {
  // expected-error @below {{'vector.store' op source memref has lower rank than the vector to store}}
  "vector.store"(%arg0, %arg1, %arg2) : (vector<4xf32>, memref<vector<4xf32>>, index) -> ()
  return
}

// -----

func.func @to_elements(%arg0: vector<i8>) {
  // expected-error @below {{'vector.to_elements' op failed to verify that shaped type 'source' matches 'elements' element count and types}}
  %0:3 = "vector.to_elements"(%arg0) : (vector<i8>) -> (i8, i8, i8)
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op masked attribute has been removed. Use in_bounds instead.}}
  %0 = vector.transfer_read %a[%b], %c {masked = [false]} : memref<4xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires permutation_map without symbols}}
  %0 = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i)[s] -> (i)>} : memref<4xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> (i, i)>} : memref<4xf32>, vector<4x4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xvector<4xf32>>, %b: index, %c: vector<4xf32>, %d: vector<2xi1>) {
  // expected-error @below {{custom op 'vector.transfer_read' does not support masks with vector element type}}
  %0 = vector.transfer_read %a[%b], %c, %d : memref<4xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xvector<4xf32>>, %b: index, %c: vector<4xf32>, %d: vector<2xi1>) {
  // expected-error @below {{'vector.transfer_read' op does not support masks with vector element type}}
  %0 = "vector.transfer_read"(%a, %b, %c, %d) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<4xvector<4xf32>>, index, vector<4xf32>, vector<2xi1>) -> vector<2x4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' requires vector type}}
  %0 = vector.transfer_read %a[%b], %c : memref<4xf32>, f32
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %a[%b], %c : memref<4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{custom op 'vector.transfer_read' expected the same rank for the vector and the results of the permutation map}}
  %0 = vector.transfer_read %a[%b], %c, %c {permutation_map = affine_map<(i) -> (i)>} : memref<4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xf32>, %b: index, %c: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with input dims of the same rank as the source type}}
  %0 = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i, j) -> (i)>} : memref<4xf32>, vector<2xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<4xvector<2x2xf32>>, %b: index, %c: vector<2x2xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires source vector element and vector result ranks to match.}}
  %0 = vector.transfer_read %a[%b], %c {permutation_map = affine_map<(i) -> (i)>} : memref<4xvector<2x2xf32>>, vector<2xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<?x?xf32>, %b: index, %c: index, %d: f32, %e: vector<4x2xi1>) {
  // expected-error @below {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (0, d1, d0)> vs inBounds of size: 2}}
  %0 = vector.transfer_read %a[%b, %c], %d, %e {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, j, i)>} : memref<?x?xf32>, vector<3x2x4xf32>
  return
}

// -----

func.func @transfer_read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: tensor<2xf32>, %arg4: vector<4x2xi1>) {
  // expected-error @below {{'vector.transfer_read' op requires valid padding vector elemental type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg2, %arg3, %arg4) <{in_bounds = [true, false, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d1, d0)>}> : (memref<?x?xf32>, index, index, tensor<2xf32>, vector<4x2xi1>) -> vector<3x2x4xf32>
  return
}

// -----

func.func @transfer_read(%arg0: memref<?x?xi32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: vector<4x2xi1>) {
  // expected-error @below {{'vector.transfer_read' op requires formal padding and source of the same elemental type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg2, %arg3, %arg4) <{in_bounds = [true, false, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d1, d0)>}> : (memref<?x?xi32>, index, index, f32, vector<4x2xi1>) -> vector<3x2x4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<?x?xf32>, %b: index, %c: index, %d: f32, %e: vector<4x2xi1>) {
  // expected-error @below {{'vector.transfer_read' op requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  %0 = vector.transfer_read %a[%b, %c], %d, %e {in_bounds = [true, false, false], permutation_map = affine_map<(i, j) -> (3, j, i)>} : memref<?x?xf32>, vector<3x2x4xf32>
  return
}

// -----

func.func @transfer_read(%arg0: memref<?xvector<4xf32>>, %arg1: index, %arg2: tensor<f32>) {
  // expected-error @below {{'vector.transfer_read' op requires source element type and padding type to match.}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, tensor<f32>) -> vector<2x4xf32>
  return
}

// -----

func.func @transfer_read(%a: memref<?xvector<4xf32>>, %b: index, %c: vector<4xf32>) {
  // expected-error @below {{custom op 'vector.transfer_read' requires two types}}
  %0 = vector.transfer_read %a[%b], %c : f32<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_read(%arg0: vector<4xf32>, %arg1: index, %arg2: vector<4xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires source to be a memref or ranked tensor type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, index, vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @transfer_write(%a: memref<4xf32>, %b: index, %c: vector<4xf32>) {
  // expected-error @below {{'vector.transfer_write' op should not have broadcast dimensions}}
  vector.transfer_write %c, %a[%b] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<4xf32>
  return
}

// -----

func.func @transfer_write(%arg0: vector<2xf32>, %arg1: memref<f32>) {
  // expected-error @below {{'vector.transfer_write' op requires a permutation_map with result dims of the same rank as the vector type}}
  "vector.transfer_write"(%arg0, %arg1) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<2xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @transfer_write(%arg0: vector<1xf32>, %arg1: tensor<2x?xf32>, %arg2: index, %arg3: index, %arg4: vector<4xi1>) {
  // expected-error @below {{'vector.transfer_write' op inferred mask type ('vector<1xi1>') and mask operand type ('vector<4xi1>') don't match}}
  %0 = "vector.transfer_write"(%arg0, %arg1, %arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (vector<1xf32>, tensor<2x?xf32>, index, index, vector<4xi1>) -> tensor<2x?xf32>
  return
}

// -----

func.func @transfer_write(%arg0: vector<i8>, %arg1: memref<f32>) {
  // expected-error @below {{'vector.transfer_write' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  "vector.transfer_write"(%arg0, %arg1) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<i8>, memref<f32>) -> ()
  return
}

// -----

func.func @transfer_write(%arg0: vector<4xf32>, %arg1: tensor<2x?xf32>, %arg2: index, %arg3: index, %arg4: vector<4xi1>) {
  // expected-error @below {{'vector.transfer_write' op expected type of operand #1 ('tensor<2x?xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %0 = "vector.transfer_write"(%arg0, %arg1, %arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (vector<4xf32>, tensor<2x?xf32>, index, index, vector<4xi1>) -> tensor<?xf32>
  return
}

// -----

func.func @transfer_write(%arg0: vector<4xf32>, %arg1: tensor<2x?xf32>, %arg2: index, %arg3: index, %arg4: vector<4xi1>) {
  // expected-error @below {{'vector.transfer_write' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  "vector.transfer_write"(%arg0, %arg1, %arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (vector<4xf32>, tensor<2x?xf32>, index, index, vector<4xi1>) -> ()
  return
}

// -----

func.func @transpose(%a: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.transpose' op transposition length mismatch: 2}}
  %0 = vector.transpose %a, [2, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
  return
}

// -----

func.func @transpose(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.transpose' op vector result rank mismatch: 3}}
  %0 = "vector.transpose"(%arg0) <{permutation = array<i64: 2, 0, 1>}> : (vector<3x4xf32>) -> vector<4x2x3xf32>
  return
}

// -----

func.func @transpose(%a: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.transpose' op dimension size mismatch at: 1}}
  %0 = vector.transpose %a, [1, 0, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
  return
}

// -----

func.func @transpose(%a: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.transpose' op transposition index out of range: 7}}
  %0 = vector.transpose %a, [2, 7, 1] : vector<2x3x4xf32> to vector<4x2x3xf32>
  return
}

// -----

func.func @transpose(%a: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.transpose' op duplicate position index: 2}}
  %0 = vector.transpose %a, [2, 0, 2] : vector<2x3x4xf32> to vector<4x2x3xf32>
  return
}

// -----

func.func @type_cast(%a: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{'vector.type_cast' op expects operand to be a memref with identity layout}}
  %0 = vector.type_cast %a : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast(%a: memref<4xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result to be a memref with identity layout}}
  %0 = vector.type_cast %a : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @type_cast(%a: memref<4xf32, 1>) {
  // expected-error @below {{'vector.type_cast' op expects result in same memory space}}
  %0 = vector.type_cast %a : memref<4xf32, 1> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast(%arg0: memref<2x4xf32>) {
  // expected-error @below {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<f32>'}}
  %0 = "vector.type_cast"(%arg0) : (memref<2x4xf32>) -> memref<f32>
  return
}

// -----

func.func @type_cast(%arg0: memref<2x4xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<i8>'}}
  %0 = "vector.type_cast"(%arg0) : (memref<2x4xf32>) -> memref<i8>
  return
}

// -----

func.func @type_cast(%a: memref<2xf32>) {
  // expected-error @below {{expects concatenated result and operand shapes to be equal}}
  %0 = vector.type_cast %a : memref<2xf32> to memref<memref<2xf32>>
  return
}
