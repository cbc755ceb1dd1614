// What: a dynamic broadcast that stretches the first operand
// Input: 1x2xi32=1,2
// Input: 2x2xi32=10,20,30,40
// Expect: 2x2xi32=11,22,31,42
func.func @main(%x: tensor<?x2xi32>, %y: tensor<?x?xi32>) -> tensor<?x2xi32> {
  %0 = tosa.add %x, %y : (tensor<?x2xi32>, tensor<?x?xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

// -----

// What: a dynamic broadcast that stretches neither operand
// Input: 2x2xi32=1,2,3,4
// Input: 2x2xi32=10,20,30,40
// Expect: 2x2xi32=11,22,33,44
func.func @main(%x: tensor<?x2xi32>, %y: tensor<?x?xi32>) -> tensor<?x2xi32> {
  %0 = tosa.add %x, %y : (tensor<?x2xi32>, tensor<?x?xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

// -----

// What: shapes flow through unranked results
// Input: 2x2xf32=1,3,8,4
// Expect: 2x2xf32=-2,0,0,-4
func.func @main(%x: tensor<2x2xf32>) -> tensor<*xf32> {
  %top = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<*xf32>
  %gap = tosa.sub %x, %top : (tensor<2x2xf32>, tensor<*xf32>) -> tensor<*xf32>
  %0 = tosa.transpose %gap {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// What: an unranked operand takes the rank of the result
// Input: 2xi8=1,-2
// Expect: 2xi8=1,2
func.func @main(%x: tensor<*xi8>) -> tensor<2xi8> {
  %0 = tosa.abs %x : (tensor<*xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// What: arithmetic on the extents of a dynamic tensor
// Input: 5xi8=0,0,0,0,0
// Expect: 7xi8=1,1,1,1,1,1,1
// Expect: 3xi8=1,1,1
// Expect: 10xi8=1,1,1,1,1,1,1,1,1,1
// Expect: 1xi8=1
// Expect: 5xi8=1,1,1,1,1
// Expect: 2xi8=1,1
// Expect: 2xi8=1,1
// Expect: 3xi8=1,1,1
// Expect: 2xi8=1,1
// Expect: 3xi8=1,1,1
// Expect: 8xi8=1,1,1,1,1,1,1,1
func.func @main(%x: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>) {
  %k = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
  %add = tosa.add_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.tile %k, %add : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %sub = tosa.sub_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %1 = tosa.tile %k, %sub : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %mul = tosa.mul_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %2 = tosa.tile %k, %mul : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %mod = tosa.mod_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %3 = tosa.tile %k, %mod : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %max = tosa.max_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %4 = tosa.tile %k, %max : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %min = tosa.min_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %5 = tosa.tile %k, %min : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %div_floor = tosa.div_floor_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %6 = tosa.tile %k, %div_floor : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %div_ceil = tosa.div_ceil_shape %n, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %7 = tosa.tile %k, %div_ceil : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %log2_floor = tosa.log2_floor_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %8 = tosa.tile %k, %log2_floor : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %log2_ceil = tosa.log2_ceil_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %9 = tosa.tile %k, %log2_ceil : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %exp2 = tosa.exp2_shape %log2_ceil : (!tosa.shape<1>) -> !tosa.shape<1>
  %10 = tosa.tile %k, %exp2 : (tensor<1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>, tensor<?xi8>
}

// -----

// What: a reshape to extents taken from another tensor
// Input: 6xi8=1,2,3,4,5,6
// Input: 3x1xi8=0,0,0
// Expect: 2x3xi8=1,2,3,4,5,6
func.func @main(%x: tensor<?xi8>, %like: tensor<?x1xi8>) -> tensor<?x?xi8> {
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %rest = tosa.const_shape {values = dense<[9, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %n = tosa.dim %like {axis = 0 : i32} : (tensor<?x1xi8>) -> !tosa.shape<1>
  %all = tosa.concat_shape %rest, %n : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %to = tosa.slice_shape %all, %one, %two : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %to : (tensor<?xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
