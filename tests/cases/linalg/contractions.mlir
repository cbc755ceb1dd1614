// What: linalg.quantized_matmul
// Passes: --linalg-generalize-named-ops
// Input: 2x3xi8=-5,9,-7,-1,-6,6
// Input: 3x2xi8=5,6,3,-3,-6,6
// Input: i32=-9
// Input: i32=3
// Input: 2x2xi32=4,-9,5,-1
// Expect: 2x2xi32=-6,-99,-114,50
func.func @main(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %az: i32, %bz: i32, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.quantized_matmul
    ins(%a, %b, %az, %bz : tensor<2x3xi8>, tensor<3x2xi8>, i32, i32) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: linalg.mmt4d
// Passes: --linalg-generalize-named-ops
// Input: 2x2x2x2xi8=-2,9,-6,1,-9,-9,-9,8,-9,3,-3,4,-9,7,-2,5
// Input: 2x2x2x2xi8=6,8,-2,2,-2,-2,5,0,-9,4,8,-6,-4,0,-6,1
// Input: 2x2x2x2xi32=7,4,7,-3,0,0,9,6,7,3,9,-8,6,-2,3,4
// Expect: 2x2x2x2xi32=103,-19,-19,-34,90,-25,103,14,-19,-18,17,-4,135,-31,54,-27
func.func @main(%a: tensor<2x2x2x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32> {
  %r = linalg.mmt4d
    ins(%a, %b : tensor<2x2x2x2xi8>, tensor<2x2x2x2xi8>) outs(%c : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}

// -----

// What: linalg.batch_mmt4d
// Passes: --linalg-generalize-named-ops
// Input: 2x2x2x2x2xi8=-4,2,8,2,-7,5,7,-6,-4,7,3,2,6,-9,6,-8,0,9,9,3,-4,-4,7,-2,-9,-3,8,8,-2,3,7,2
// Input: 2x2x2x2x2xi8=9,2,5,-1,8,-9,3,7,-5,7,8,-3,4,-8,6,2,9,8,-3,7,4,6,2,4,2,-9,8,8,1,5,-9,-2
// Input: 2x2x2x2x2xi32=-4,8,9,-4,-7,8,-1,-8,-7,-7,-9,5,-9,-1,-2,-1,-6,-4,2,0,-7,-4,-4,-1,7,-4,-1,0,5,1,6,6
// Expect: 2x2x2x2x2xi32=-137,0,195,13,-41,-62,49,80,100,-79,142,-20,156,-36,85,37,26,35,123,0,-112,112,-16,36,-88,10,175,54,27,-83,-33,67
func.func @main(%a: tensor<2x2x2x2x2xi8>, %b: tensor<2x2x2x2x2xi8>, %c: tensor<2x2x2x2x2xi32>) -> tensor<2x2x2x2x2xi32> {
  %r = linalg.batch_mmt4d
    ins(%a, %b : tensor<2x2x2x2x2xi8>, tensor<2x2x2x2x2xi8>) outs(%c : tensor<2x2x2x2x2xi32>) -> tensor<2x2x2x2x2xi32>
  return %r : tensor<2x2x2x2x2xi32>
}

// -----

// What: linalg.quantized_batch_matmul
// Passes: --linalg-generalize-named-ops
// Input: 2x2x3xi8=-6,-9,0,3,1,4,-3,-1,-6,-1,7,-3
// Input: 2x3x2xi8=4,-9,-2,-9,3,-5,-8,-4,5,7,4,8
// Input: i32=-2
// Input: i32=7
// Input: 2x2x2xi32=5,-2,7,-9,3,9,1,4
// Expect: 2x2x2xi32=72,150,-59,-209,28,16,-29,-8
func.func @main(%a: tensor<2x2x3xi8>, %b: tensor<2x3x2xi8>, %az: i32, %bz: i32, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.quantized_batch_matmul
    ins(%a, %b, %az, %bz : tensor<2x2x3xi8>, tensor<2x3x2xi8>, i32, i32) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.matvec
// Passes: --linalg-generalize-named-ops
// Input: 2x3xi8=-8,0,-5,-3,-8,0
// Input: 3xi8=-7,-7,0
// Input: 2xi32=0,-4
// Expect: 2xi32=56,73
func.func @main(%a: tensor<2x3xi8>, %b: tensor<3xi8>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.matvec
    ins(%a, %b : tensor<2x3xi8>, tensor<3xi8>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// What: linalg.vecmat
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=4,9,-1
// Input: 3x2xi8=-5,-9,8,-8,9,-3
// Input: 2xi32=9,5
// Expect: 2xi32=52,-100
func.func @main(%a: tensor<3xi8>, %b: tensor<3x2xi8>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.vecmat
    ins(%a, %b : tensor<3xi8>, tensor<3x2xi8>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// What: linalg.batch_matvec
// Passes: --linalg-generalize-named-ops
// Input: 2x2x3xi8=-4,7,-8,3,-3,2,-6,-3,9,4,9,-3
// Input: 2x3xi8=6,-6,3,0,7,6
// Input: 2x2xi32=-9,1,3,0
// Expect: 2x2xi32=-99,43,36,45
func.func @main(%a: tensor<2x2x3xi8>, %b: tensor<2x3xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.batch_matvec
    ins(%a, %b : tensor<2x2x3xi8>, tensor<2x3xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: linalg.batch_vecmat
// Passes: --linalg-generalize-named-ops
// Input: 2x3xi8=-9,-4,-3,1,9,-5
// Input: 2x3x2xi8=1,4,-3,-1,-6,3,8,2,8,6,8,-2
// Input: 2x2xi32=-7,-8,-7,-5
// Expect: 2x2xi32=14,-49,33,61
func.func @main(%a: tensor<2x3xi8>, %b: tensor<2x3x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.batch_vecmat
    ins(%a, %b : tensor<2x3xi8>, tensor<2x3x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: linalg.dot
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=-4,-4,8
// Input: 3xi8=-3,-1,1
// Input: i32=7
// Expect: i32=31
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.dot
    ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%c : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// What: linalg.matmul, plain and with a transposed operand
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi32=1,2,3,4
// Expect: 2x2xi32=8,12,18,26
// Expect: 2x2xi32=11,16,17,24
func.func @main(%m: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %p = linalg.matmul ins(%m, %m : tensor<2x2xi32>, tensor<2x2xi32>) outs(%m : tensor<2x2xi32>) -> tensor<2x2xi32>
  %t = linalg.matmul
    indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%m, %m : tensor<2x2xi32>, tensor<2x2xi32>) outs(%m : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %p, %t : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

// What: linalg.batch_matmul and linalg.batch_reduce_matmul
// Passes: --linalg-generalize-named-ops
// Input: 2x1x2xi32=1,2,3,4
// Input: 2x2x1xi32=5,6,7,8
// Input: 2x1x1xi32=0,1
// Input: 1x1xi32=100
// Expect: 2x1x1xi32=17,54
// Expect: 1x1xi32=170
func.func @main(%a: tensor<2x1x2xi32>, %b: tensor<2x2x1xi32>, %c: tensor<2x1x1xi32>, %d: tensor<1x1xi32>) -> (tensor<2x1x1xi32>, tensor<1x1xi32>) {
  %p = linalg.batch_matmul ins(%a, %b : tensor<2x1x2xi32>, tensor<2x2x1xi32>) outs(%c : tensor<2x1x1xi32>) -> tensor<2x1x1xi32>
  %s = linalg.batch_reduce_matmul ins(%a, %b : tensor<2x1x2xi32>, tensor<2x2x1xi32>) outs(%d : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %p, %s : tensor<2x1x1xi32>, tensor<1x1xi32>
}

// -----

// What: linalg.contract with unsigned casts
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi8=-1,1,2,3
// Input: 2xi8=1,-2
// Input: 2xi32=10,-20
// Expect: 2xi32=519,744
func.func @main(%a: tensor<2x2xi8>, %b: tensor<2xi8>, %v: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
    {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x2xi8>, tensor<2xi8>) outs(%v : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
