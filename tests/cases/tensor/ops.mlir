// What: making tensors, and reading and writing elements
// Input: i32=7
// Input: index=3
// Expect: 3xi32=7,2,7
// Expect: 3xindex=3,1,0
func.func @main(%x: i32, %n: index) -> (tensor<?xi32>, tensor<3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sevens = tensor.splat %x[%n] : tensor<?xi32>
  %counted = tensor.generate %n {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    %element = arith.index_cast %next : index to i32
    tensor.yield %element : i32
  } : tensor<?xi32>
  %two = tensor.extract %counted[%c1] : tensor<?xi32>
  %result = tensor.insert %two into %sevens[%c1] : tensor<?xi32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %extent = tensor.dim %empty, %c0 : tensor<?xf32>
  %rank = tensor.rank %empty : tensor<?xf32>
  %facts = tensor.from_elements %extent, %rank, %c0 : tensor<3xindex>
  return %result, %facts : tensor<?xi32>, tensor<3xindex>
}

// -----

// What: reshapes and casts keep the order of the elements
// Input: 2x3xf32=0,1,2,-0,-2,1
// Expect: 1x6xi32=0,1065353216,1073741824,-2147483648,-1073741824,1065353216
func.func @main(%x: tensor<2x3xf32>) -> tensor<1x6xi32> {
  %c3 = arith.constant 3 : index
  %shape = arith.constant dense<[1, 6]> : tensor<2xi32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %any = tensor.cast %flat : tensor<6xf32> to tensor<?xf32>
  %pairs = tensor.expand_shape %any [[0, 1]] output_shape [%c3, 2] : tensor<?xf32> into tensor<?x2xf32>
  %row = tensor.reshape %pairs(%shape) : (tensor<?x2xf32>, tensor<2xi32>) -> tensor<1x6xf32>
  %bits = tensor.bitcast %row : tensor<1x6xf32> to tensor<1x6xi32>
  return %bits : tensor<1x6xi32>
}

// -----

// What: strided slices that drop a dimension, padding and concatenation
// Input: 2x3xi8=1,2,3,4,5,6
// Input: index=1
// Expect: 2x3xi8=1,4,3,4,6,6
// Expect: 5xi8=9,4,6,4,6
func.func @main(%x: tensor<2x3xi8>, %one: index) -> (tensor<2x3xi8>, tensor<?xi8>) {
  %nine = arith.constant 9 : i8
  %ends = tensor.extract_slice %x[%one, 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
  %column = tensor.insert_slice %ends into %x[0, %one] [2, 1] [1, 1] : tensor<2xi8> into tensor<2x3xi8>
  %padded = tensor.pad %ends nofold low[%one] high[0] {
  ^bb0(%i: index):
    tensor.yield %nine : i8
  } : tensor<2xi8> to tensor<?xi8>
  %joined = tensor.concat dim(0) %padded, %ends : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>
  return %column, %joined : tensor<2x3xi8>, tensor<?xi8>
}

// -----

// What: rows are gathered, and scattered elsewhere
// Input: 3x2xi8=1,2,3,4,5,6
// Expect: 3x2xi8=5,6,1,2,5,6
func.func @main(%x: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %rows = tensor.gather %x[%from] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %moved = tensor.scatter %rows into %x[%to] scatter_dims([0]) unique : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xi32>) -> tensor<3x2xi8>
  return %moved : tensor<3x2xi8>
}
