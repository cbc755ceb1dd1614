// What: classes of floats, at their edges
// Passes: --decompose
// Input: 7xf32=-inf,nan,3.4028235e38,-1.17549435e-38,1.1754942e-38,0,1
// Expect: 7xi1=1,0,0,0,0,0,0
// Expect: 7xi1=0,0,1,1,0,0,1
func.func @main(%x: tensor<?xf32>) -> (tensor<?xi1>, tensor<?xi1>) {
  %infinite = math.isinf %x : tensor<?xf32>
  %normal = math.isnormal %x : tensor<?xf32>
  return %infinite, %normal : tensor<?xi1>, tensor<?xi1>
}

// -----

// What: math.clampf keeps a NaN
// Passes: --decompose
// Input: 3xf32=nan,-5,5
// Input: 3xf32=0,0,0
// Input: 3xf32=1,1,1
// Expect: 3xf32=nan,0,1
func.func @main(%x: tensor<?xf32>, %min: tensor<?xf32>, %max: tensor<?xf32>) -> tensor<?xf32> {
  %r = math.clampf %x to [%min, %max] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// What: one dimension expands into two dynamic ones
// Passes: --decompose
// Input: 4xf32=1,2,3,4
// Input: index=2
// Expect: 2x2xf32=1,2,3,4
func.func @main(%x: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// What: x ^ x has the dynamic shape of x
// Passes: --decompose
// Input: 2xi8=1,2
// Expect: 2xi8=0,0
func.func @main(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.xori %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
