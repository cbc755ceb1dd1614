// What: a comparison gets a new destination with dynamic sizes, and keeps its predicate
// Passes: --convert-elementwise-to-linalg
// Input: 1x2xi8=-1,1
// Input: 1x2xi8=2,2
// Expect: 1x2xi1=0,1
func.func @main(%a: tensor<?x2xi8>, %b: tensor<?x2xi8>) -> tensor<?x2xi1> {
  %r = arith.cmpi ult, %a, %b : tensor<?x2xi8>
  return %r : tensor<?x2xi1>
}

// -----

// What: a scalar condition is broadcast
// Passes: --convert-elementwise-to-linalg
// Input: i1=0
// Input: 1x2xi8=1,2
// Input: 1x2xi8=3,4
// Expect: 1x2xi8=3,4
func.func @main(%c: i1, %a: tensor<?x2xi8>, %b: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %r = arith.select %c, %a, %b : tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}

// -----

// What: both results may share one destination
// Passes: --convert-elementwise-to-linalg
// Input: 2xi8=-128,3
// Expect: 2xi8=0,9
// Expect: 2xi8=64,0
func.func @main(%a: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %low, %high = arith.mulsi_extended %a, %a : tensor<2xi8>
  return %low, %high : tensor<2xi8>, tensor<2xi8>
}

// -----

// What: a tensor of rank 0
// Passes: --convert-elementwise-to-linalg
// Input: f32=9
// Expect: f32=3
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = math.sqrt %a : tensor<f32>
  return %r : tensor<f32>
}

// -----

// What: a scalar condition chooses between tensors of different extents
// Passes: --convert-elementwise-to-linalg
// Input: i1=0
// Input: 3xi1=1,1,1
// Input: 2xi1=0,1
// Expect: 2xi1=0,1
func.func @main(%c: i1, %x: tensor<?xi1>, %y: tensor<?xi1>) -> tensor<?xi1> {
  %0 = arith.select %c, %x, %y : tensor<?xi1>
  return %0 : tensor<?xi1>
}
