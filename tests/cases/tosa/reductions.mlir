// What: sums, products and extremes
// Input: 2x3xi32=1,-2,3,4,5,-6
// Expect: 2x1xi32=2,3
// Expect: 1x3xi32=4,-10,-18
// Expect: 2x1xi32=3,5
// Expect: 1x3xi32=1,-2,-6
// Expect: 2xi32=2,1
func.func @main(%x: tensor<2x3xi32>) -> (tensor<2x1xi32>, tensor<1x3xi32>, tensor<2x1xi32>, tensor<1x3xi32>, tensor<2xi32>) {
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %1 = tosa.reduce_product %x {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %2 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %3 = tosa.reduce_min %x {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %4 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2xi32>
  return %0, %1, %2, %3, %4 : tensor<2x1xi32>, tensor<1x3xi32>, tensor<2x1xi32>, tensor<1x3xi32>, tensor<2xi32>
}

// -----

// What: all and any
// Input: 3x2xi1=0,0,0,1,1,1
// Expect: 3x1xi1=0,0,1
// Expect: 3x1xi1=0,1,1
func.func @main(%p: tensor<3x2xi1>) -> (tensor<3x1xi1>, tensor<3x1xi1>) {
  %0 = tosa.reduce_all %p {axis = 1 : i32} : (tensor<3x2xi1>) -> tensor<3x1xi1>
  %1 = tosa.reduce_any %p {axis = 1 : i32} : (tensor<3x2xi1>) -> tensor<3x1xi1>
  return %0, %1 : tensor<3x1xi1>, tensor<3x1xi1>
}

// -----

// What: both NaN modes, and a row of nothing else
// Input: 3x3xf32=nan,-inf,-inf,2,nan,5,nan,nan,nan
// Expect: 3x1xf32=nan,nan,nan
// Expect: 3x1xf32=-inf,5,nan
// Expect: 3x1xf32=-inf,2,nan
// Expect: 3xi32=0,1,0
// Expect: 3xi32=1,2,0
func.func @main(%x: tensor<3x3xf32>) -> (tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>, tensor<3xi32>, tensor<3xi32>) {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  %1 = tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  %2 = tosa.reduce_min %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3x1xf32>
  %3 = tosa.argmax %x {axis = 1 : i32} : (tensor<3x3xf32>) -> tensor<3xi32>
  %4 = tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<3x3xf32>) -> tensor<3xi32>
  return %0, %1, %2, %3, %4 : tensor<3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>, tensor<3xi32>, tensor<3xi32>
}

// -----

// What: a bf16 sum accumulates in f32
// Input: 3xbf16=256,1,1
// Expect: 1xbf16=258
func.func @main(%x: tensor<3xbf16>) -> tensor<1xbf16> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<3xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

// -----

// What: unsigned extremes, and an argmax to rank 0
// Input: 3xui8=130,255,7
// Expect: 1xui8=7
// Expect: i32=1
func.func @main(%x: tensor<3xui8>) -> (tensor<1xui8>, tensor<i32>) {
  %0 = tosa.reduce_min %x {axis = 0 : i32} : (tensor<3xui8>) -> tensor<1xui8>
  %1 = tosa.argmax %x {axis = 0 : i32} : (tensor<3xui8>) -> tensor<i32>
  return %0, %1 : tensor<1xui8>, tensor<i32>
}
