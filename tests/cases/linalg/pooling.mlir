// What: linalg.pooling_nhwc_sum
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=0,8,-1,4,-9,0,-7,6,-6,7,-2,-1,4,2,-2,-8,-6,7,7,7,-4,-5,0,-8,-7,-3,-9,-8,4,-9,-7,-8
// Input: 2x2xi8=-9,-8,8,1
// Input: 1x2x2x2xi32=1,-9,-9,8,-3,6,-3,-1
// Expect: 1x2x2x2xi32=1,17,-29,1,-27,1,-4,-24
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nhwc_sum {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nchw_sum
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x4xi8=0,9,8,7,-1,-2,-4,-3,3,-8,-2,8,5,-8,1,1,4,-6,-9,9,-4,7,-7,-4,-3,-2,-4,0,-6,-8,1,-5
// Input: 2x2xi8=-7,5,-5,-2
// Input: 1x2x2x2xi32=-8,0,2,-8,9,-7,5,-3
// Expect: 1x2x2x2xi32=-4,21,-4,-13,2,-11,-6,-18
func.func @main(%a: tensor<1x2x4x4xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nchw_sum {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x4x4xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nhwc_max
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=-2,-4,-6,-8,-3,-8,-6,-7,-2,0,-1,7,4,-2,-8,-1,-3,1,2,2,5,3,3,-7,4,-2,6,1,-4,-6,-2,-7
// Input: 2x2xi8=4,-1,8,0
// Input: 1x2x2x2xi32=1,2,4,5,2,2,1,3
// Expect: 1x2x2x2xi32=2,2,5,5,6,7,4,3
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nhwc_max {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nhwc_max_unsigned
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=6,7,-9,2,-5,0,-4,0,9,-5,8,-5,-4,5,-5,-5,-4,-7,-1,-2,2,1,-4,-1,6,0,-7,4,-5,8,2,5
// Input: 2x2xi8=-6,-5,1,-7
// Input: 1x2x2x2xi32=-4,6,8,-8,-8,-3,2,2
// Expect: 1x2x2x2xi32=-4,254,252,-8,-8,-3,252,251
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nhwc_max_unsigned {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nchw_max
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x4xi8=7,2,7,2,1,-6,-4,3,-8,-1,-3,-8,-2,0,1,9,3,-2,2,-8,-2,0,9,-9,-3,-6,-5,-2,2,7,-1,-5
// Input: 2x2xi8=-4,-2,-7,0
// Input: 1x2x2x2xi32=9,7,7,8,8,4,5,9
// Expect: 1x2x2x2xi32=9,7,7,9,8,4,7,9
func.func @main(%a: tensor<1x2x4x4xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nchw_max {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x4x4xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nhwc_min
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=7,6,-4,7,2,-3,4,-7,-1,-3,-2,-5,-5,-3,-9,-4,6,2,-4,-8,2,-7,-2,-3,-7,5,-3,1,-4,9,-9,-3
// Input: 2x2xi8=1,6,8,-8
// Input: 1x2x2x2xi32=-8,2,6,8,2,-5,6,-7
// Expect: 1x2x2x2xi32=-8,-8,-2,-7,-7,-5,-9,-7
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nhwc_min {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nhwc_min_unsigned
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=7,1,9,0,1,9,-7,6,1,4,-7,-1,-7,1,-9,-4,1,-2,1,-1,-1,0,6,4,-9,0,-4,0,-8,-6,4,4
// Input: 2x2xi8=-3,-1,2,9
// Input: 1x2x2x2xi32=6,9,0,-1,-4,1,-5,2
// Expect: 1x2x2x2xi32=1,0,0,0,1,0,4,1
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.pooling_nhwc_min_unsigned {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.pooling_nwc_sum
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=-6,3,2,7,9,-3,3,5,-5,6,-2,-8,-2,-7,-7,-8,7,7,6,9,6,1,7,-4,9,6,3,-9
// Input: 3xi8=3,8,8
// Input: 2x2x2xi32=5,-4,9,9,2,-8,2,2
// Expect: 2x2x2xi32=3,2,11,5,8,-11,18,-2
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_ncw_sum
// Passes: --linalg-generalize-named-ops
// Input: 2x2x7xi8=5,-2,8,0,-7,5,2,-3,-4,-5,5,-8,2,9,1,-4,9,6,6,-9,9,-2,-8,5,-4,7,-3,3
// Input: 3xi8=5,-6,1
// Input: 2x2x2xi32=-1,-5,-4,1,-5,-4,7,0
// Expect: 2x2x2xi32=5,-2,-20,-3,11,20,17,15
func.func @main(%a: tensor<2x2x7xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x2x7xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_nwc_max
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=-2,8,4,5,5,7,8,0,-4,7,7,0,9,-3,0,-5,-9,1,-6,4,3,7,-4,5,5,8,5,2
// Input: 3xi8=-3,-8,-7
// Input: 2x2x2xi32=-6,-6,8,3,-5,5,3,-4
// Expect: 2x2x2xi32=5,8,9,7,0,5,5,5
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_nwc_max_unsigned
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=6,5,7,9,-8,9,-3,9,5,6,3,0,2,-4,-1,-4,-9,8,-8,-7,8,-2,5,1,5,1,-6,3
// Input: 3xi8=-8,5,-1
// Input: 2x2x2xi32=4,5,1,7,-6,-4,3,8
// Expect: 2x2x2xi32=248,9,248,252,-6,-4,250,249
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_ncw_max
// Passes: --linalg-generalize-named-ops
// Input: 2x2x7xi8=4,6,7,-5,1,-5,2,-5,-3,-2,-3,5,-5,-6,-6,4,-8,5,-5,2,8,1,-1,3,-9,3,6,5
// Input: 3xi8=0,0,9
// Input: 2x2x2xi32=3,1,0,-4,-6,6,-4,5
// Expect: 2x2x2xi32=7,7,5,5,-5,8,3,5
func.func @main(%a: tensor<2x2x7xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x2x7xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_nwc_min
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=-5,5,-6,8,-6,8,1,1,6,8,1,9,1,8,9,5,1,6,3,8,-3,-4,-2,8,-3,-2,-8,1
// Input: 3xi8=-8,1,4
// Input: 2x2x2xi32=-9,2,2,2,4,-3,0,-2
// Expect: 2x2x2xi32=-9,2,-6,2,-2,-3,-8,-2
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_nwc_min_unsigned
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=1,3,3,-4,-9,3,2,-2,-2,-7,1,3,-3,0,-6,4,-9,2,-7,4,-5,-6,8,-4,1,-5,3,4
// Input: 3xi8=1,8,7
// Input: 2x2x2xi32=-1,-3,-3,-4,-4,8,-4,-5
// Expect: 2x2x2xi32=1,3,247,0,8,4,3,4
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.pooling_ndhwc_sum
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x4x2xi8=-5,4,-5,1,1,-5,-9,2,-4,-2,-2,6,9,6,-8,-7,-5,8,6,9,-5,-3,2,-5,-1,2,-7,3,6,-9,7,5
// Input: 2x1x2xi8=-3,-2,-3,-9
// Input: 1x1x2x2x2xi32=0,-8,-1,7,-3,-7,-6,-6
// Expect: 1x1x2x2x2xi32=-9,14,-12,-4,-17,2,8,-11
func.func @main(%a: tensor<1x2x2x4x2xi8>, %b: tensor<2x1x2xi8>, %c: tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32> {
  %r = linalg.pooling_ndhwc_sum {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x2x4x2xi8>, tensor<2x1x2xi8>) outs(%c : tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32>
  return %r : tensor<1x1x2x2x2xi32>
}

// -----

// What: linalg.pooling_ndhwc_max
// Passes: --linalg-generalize-named-ops
// Input: 1x2x3x4x2xi8=5,9,7,6,-1,-5,4,2,2,3,4,4,2,8,-3,-3,-7,-5,-2,-2,-9,-2,3,5,5,9,-6,-8,-4,7,-9,-8,4,-1,4,-5,-2,2,4,1,9,-8,7,5,-5,7,2,9
// Input: 1x2x2xi8=-8,2,-6,-2
// Input: 1x2x1x2x2xi32=-6,4,-5,-9,2,-5,-5,0
// Expect: 1x2x1x2x2xi32=7,9,4,5,9,9,2,9
func.func @main(%a: tensor<1x2x3x4x2xi8>, %b: tensor<1x2x2xi8>, %c: tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32> {
  %r = linalg.pooling_ndhwc_max {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x3x4x2xi8>, tensor<1x2x2xi8>) outs(%c : tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32>
  return %r : tensor<1x2x1x2x2xi32>
}

// -----

// What: linalg.pooling_ndhwc_min
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x4x2xi8=6,-7,9,4,-7,6,8,7,-6,-5,8,3,8,4,-2,7,3,6,1,5,-6,-7,-3,9,2,-6,-6,2,-6,-3,-6,9
// Input: 2x1x2xi8=-7,-9,7,4
// Input: 1x1x2x2x2xi32=-2,-7,0,6,-8,9,4,8
// Expect: 1x1x2x2x2xi32=-2,-7,-7,-7,-8,-6,-6,-3
func.func @main(%a: tensor<1x2x2x4x2xi8>, %b: tensor<2x1x2xi8>, %c: tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32> {
  %r = linalg.pooling_ndhwc_min {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x2x4x2xi8>, tensor<2x1x2xi8>) outs(%c : tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32>
  return %r : tensor<1x1x2x2x2xi32>
}
