// What: tensor.gather, with and without its unit dimension
// Passes: --decompose
// Input: 2x3xi8=1,2,3,4,5,6
// Input: 2x1xi32=2,0
// Expect: 2x2x1xi8=3,6,1,4
// Expect: 2x2xi8=3,6,1,4
func.func @main(%x: tensor<2x3xi8>, %i: tensor<2x1xi32>) -> (tensor<2x2x1xi8>, tensor<2x2xi8>) {
  %k = tensor.gather %x[%i] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x2x1xi8>
  %d = tensor.gather %x[%i] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x2xi8>
  return %k, %d : tensor<2x2x1xi8>, tensor<2x2xi8>
}

// -----

// What: tensor.scatter
// Passes: --decompose
// Input: 2x3xi8=1,2,3,4,5,6
// Input: 2x2xi32=1,0,0,2
// Input: 2xi8=-1,-2
// Expect: 2x3xi8=1,2,-2,-1,5,6
func.func @main(%x: tensor<2x3xi8>, %i: tensor<2x2xi32>, %u: tensor<2xi8>) -> tensor<2x3xi8> {
  %r = tensor.scatter %u into %x[%i] scatter_dims([0, 1]) unique : (tensor<2xi8>, tensor<2x3xi8>, tensor<2x2xi32>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}
